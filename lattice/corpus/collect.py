"""Turning text into a corpus a block at a time, with no Python loop over words or lines.

Each sentence is closed by the mark END, a whole block is split at once, and the tokens are
numbered by C-level dictionary look-ups. The marks' positions then give the sentence offsets.
"""

from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from lattice.corpus.corpus import Corpus, numbering
from lattice.progress import report
from lattice.tokens import Tokens, split

# A lone surrogate, which no decoded text holds.
END = "\ud800"
BLOCK_CHARACTERS = 1 << 18


class Collector:
    """Gathers sentences from any number of files into one corpus."""

    def __init__(self, tokens: Tokens, lowercase: bool) -> None:
        self._tokens = tokens
        self._lowercase = lowercase
        self._numbers = numbering()
        self._end = self._numbers[END]
        self._ids = array("i")
        self._offsets = array("q", [0])

    def add_lines(self, text: str) -> None:
        """Add one sentence for each line that is not blank."""
        for block in _blocks(text):
            lines = block.replace("\r", "\n").split("\n")
            self.add(list(filter(str.strip, lines)))

    def add(self, sentences: Sequence[str]) -> None:
        """Add each of these as one sentence, be it empty or of several lines."""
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


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK_CHARACTERS) + 1 or len(text)
        yield text[start:end]
        if end < len(text):
            report("Reading", end, len(text))
        start = end
