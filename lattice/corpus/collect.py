"""Turning text into a corpus a block at a time, with no Python loop over its words.

Each sentence is closed by the mark END, a whole block is split at once, and the tokens are
numbered by C-level dictionary look-ups. The marks' positions then give the sentence offsets.
"""

from array import array
from collections.abc import Sequence

import numpy as np

from lattice.corpus.corpus import Corpus, numbering
from lattice.tokens import Tokens, split

# A lone surrogate, which no decoded text holds.
END = "\ud800"
SENTENCES_AT_ONCE = 10_000


class Collector:
    """Gathers sentences from any number of files into one corpus."""

    def __init__(self, tokens: Tokens, lowercase: bool) -> None:
        self._tokens = tokens
        self._lowercase = lowercase
        self._numbers = numbering()
        self._end = self._numbers[END]
        self._ids = array("i")
        self._offsets = array("q", [0])

    def add(self, sentences: Sequence[str]) -> None:
        """Add each of these as one sentence, be it empty or of several lines."""
        for start in range(0, len(sentences), SENTENCES_AT_ONCE):
            self._add_block(sentences[start : start + SENTENCES_AT_ONCE])

    def _add_block(self, sentences: Sequence[str]) -> None:
        text = (f" {END} " if self._tokens == "words" else END).join([*sentences, ""])
        words = split(text.lower() if self._lowercase else text, self._tokens)
        marked = np.fromiter(map(self._numbers.__getitem__, words), np.int32, len(words))
        ends = np.flatnonzero(marked == self._end)
        self._offsets.frombytes((ends - np.arange(len(ends)) + len(self._ids)).tobytes())
        self._ids.frombytes((marked[marked != self._end] - 1).tobytes())

    def corpus(self) -> Corpus:
        """All that was added."""
        ids, offsets = np.frombuffer(self._ids, np.int32), np.frombuffer(self._offsets, np.int64)
        return Corpus(tuple(self._numbers)[1:], ids, offsets, self._tokens)
