"""Gathering sentences from any number of files into one corpus."""

import os
import re
from array import array

import numpy as np
from numpy.typing import NDArray

from lattice.corpus.corpus import Corpus, Places, numbering
from lattice.files import FilePath
from lattice.lines import Lines
from lattice.tokens import Preprocessing, Tokens

# Stands for a line end among the words. No text file holds it.
END = "\0"
# As much as is split at once. Some corpora are one line of many million words.
STRETCH = re.compile(r".{1,100000}\S*", re.DOTALL)


class Collector:
    """A corpus in the making."""

    def __init__(self, tokens: Tokens, preprocessing: Preprocessing) -> None:
        self.tokens = tokens
        self.preprocessing = preprocessing
        self._numbers = numbering()
        self._ids = array("i")
        self._offsets = array("q", [0])
        self._lines = array("i")
        self._paths: list[str] = []
        self._file_starts: list[int] = []

    def start_file(self, path: FilePath) -> None:
        """Say where the sentences come from that are added next."""
        self._paths.append(os.fspath(path))
        self._file_starts.append(len(self._lines))

    def add(self, sentences: Lines) -> None:
        """Add each of these as one sentence, be it empty or of several lines."""
        for line, sentence in sentences:
            words = self.preprocessing.split(sentence, self.tokens)
            self._ids.extend(map(self._numbers.__getitem__, words))
            self._offsets.append(len(self._ids))
            self._lines.append(line)

    def add_lines(self, first: int, text: str) -> None:
        """Add a sentence for each line that is not blank, the lines being numbered from `first`.

        Large corpora come this way, so Python loops over neither words nor lines: many lines
        are split at once, and the places of the line ends among the words give the offsets.
        """
        if self.tokens == "chars" or END in self._numbers:
            self.add(pair for pair in enumerate(text.split("\n"), first) if pair[1].strip())
            return
        for stretch in STRETCH.finditer(f"{text}\n"):
            marked = self._marked(stretch[0])
            marks = np.flatnonzero(marked < 0)
            ends = len(self._ids) + marks - np.arange(len(marks))
            filled = np.flatnonzero(np.diff(ends, prepend=self._offsets[-1]))
            self._offsets.frombytes(ends[filled].tobytes())
            self._lines.frombytes((first + filled).astype(np.int32).tobytes())
            self._ids.frombytes(marked[marked >= 0].tobytes())
            first += len(marks)

    def _marked(self, text: str) -> NDArray[np.int32]:
        """The number of each word, and -1 for each line end."""
        words = self.preprocessing.split(text.replace("\n", f" {END} "))
        self._numbers[END] = -1
        marked = np.fromiter(map(self._numbers.__getitem__, words), np.int32, len(words))
        del self._numbers[END]
        return marked

    def corpus(self) -> Corpus:
        """All that was added."""
        ids, offsets = np.frombuffer(self._ids, np.int32), np.frombuffer(self._offsets, np.int64)
        sizes = np.diff([*self._file_starts, len(self._lines)])
        files = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        places = Places(tuple(self._paths), files, np.frombuffer(self._lines, np.int32))
        return Corpus(tuple(self._numbers), ids, offsets, self.tokens, self.preprocessing, places)
