"""Gathering sentences from any number of files into one corpus."""

import re
from array import array
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from lattice.corpus.corpus import Corpus, numbering
from lattice.tokens import Tokens, split

# Stands for a line end among the words. No text file holds it.
END = "\0"
# As much as is split at once. Some corpora are one line of many million words.
STRETCH = re.compile(r".{1,100000}\S*", re.DOTALL)


class Collector:
    """A corpus in the making."""

    def __init__(self, tokens: Tokens, lowercase: bool) -> None:
        self._tokens = tokens
        self._lowercase = lowercase
        self._numbers = numbering()
        self._ids = array("i")
        self._offsets = array("q", [0])

    def add(self, sentences: Iterable[str]) -> None:
        """Add each of these as one sentence, be it empty or of several lines."""
        for sentence in sentences:
            self._ids.extend(map(self._numbers.__getitem__, self._split(sentence)))
            self._offsets.append(len(self._ids))

    def add_lines(self, text: str) -> None:
        """Add a sentence for each line that is not blank.

        Large corpora come this way, so Python loops over neither words nor lines: many lines
        are split at once, and the places of the line ends among the words give the offsets.
        """
        if self._tokens == "chars" or END in self._numbers:
            self.add(filter(str.strip, text.split("\n")))
            return
        for stretch in STRETCH.finditer(f"{text}\n"):
            marked = self._marked(stretch[0])
            marks = np.flatnonzero(marked < 0)
            ends = len(self._ids) + marks - np.arange(len(marks))
            self._offsets.frombytes(ends[np.diff(ends, prepend=self._offsets[-1]) > 0].tobytes())
            self._ids.frombytes(marked[marked >= 0].tobytes())

    def _marked(self, text: str) -> NDArray[np.int32]:
        """The number of each word, and -1 for each line end."""
        words = self._split(text.replace("\n", f" {END} "))
        self._numbers[END] = -1
        marked = np.fromiter(map(self._numbers.__getitem__, words), np.int32, len(words))
        del self._numbers[END]
        return marked

    def _split(self, text: str) -> tuple[str, ...]:
        return split(text.lower() if self._lowercase else text, self._tokens)

    def corpus(self) -> Corpus:
        """All that was added."""
        ids, offsets = np.frombuffer(self._ids, np.int32), np.frombuffer(self._offsets, np.int64)
        return Corpus(tuple(self._numbers), ids, offsets, self._tokens)
