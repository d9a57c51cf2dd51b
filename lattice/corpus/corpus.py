"""A corpus: sentences held as one flat array of word numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from typing import overload

import numpy as np
from numpy.typing import NDArray

from lattice.tokens import Sentence, Tokens, split

__all__ = ["Corpus", "Sentence", "Tokens", "numbering"]

# Whole-corpus passes go by blocks of this many tokens, so that their scratch arrays stay small.
BLOCK = 1 << 20


def numbering() -> defaultdict[str, int]:
    """A mapping that numbers its keys as they are first looked up."""
    return defaultdict(count().__next__)


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Sequence[Sentence]):
    """Sentences in their order, repeats kept.

    Sentence ``i`` is ``ids[offsets[i]:offsets[i + 1]]``, as positions in ``vocabulary``.

    >>> corpus = Corpus.of(["the man died", "the dog died"])
    >>> corpus[1], corpus.vocabulary
    (('the', 'dog', 'died'), ('the', 'man', 'died', 'dog'))
    """

    vocabulary: tuple[str, ...]
    ids: NDArray[np.int32]
    offsets: NDArray[np.int64]
    tokens: Tokens = "words"

    @classmethod
    def of(cls, sentences: Iterable[str | Sequence[str]], tokens: Tokens = "words") -> "Corpus":
        """The corpus of some sentences, each a string or a sequence of tokens."""
        if isinstance(sentences, str):
            raise TypeError("Corpus.of takes a list of sentences, not one string")
        numbers = numbering()
        ids: list[int] = []
        offsets = [0]
        for sentence in sentences:
            ids.extend(map(numbers.__getitem__, split(sentence, tokens)))
            offsets.append(len(ids))
        return cls(tuple(numbers), np.array(ids, np.int32), np.array(offsets, np.int64), tokens)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> "Corpus": ...
    def __getitem__(self, index: int | slice) -> "Sentence | Corpus":
        if isinstance(index, slice):
            return self.select(np.arange(*index.indices(len(self))))
        position = range(len(self))[index]
        return self._spell(self.offsets[position], self.offsets[position + 1])

    def __iter__(self) -> Iterator[Sentence]:
        return (self._spell(start, end) for start, end in pairwise(self.offsets.tolist()))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Corpus):
            return NotImplemented
        return self.tokens == other.tokens and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} sentences, {len(self.ids):,} {self.tokens}>"

    def _spell(self, start: int, end: int) -> Sentence:
        return tuple(map(self.vocabulary.__getitem__, self.ids[start:end].tolist()))

    def counts(self) -> Counter[Sentence]:
        """How often each distinct sentence occurs."""
        return Counter(self)

    @cached_property
    def frequencies(self) -> NDArray[np.int64]:
        """How often each word of the vocabulary occurs."""
        totals = np.zeros(len(self.vocabulary), np.int64)
        for start in range(0, len(self.ids), BLOCK):
            totals += np.bincount(self.ids[start : start + BLOCK], minlength=len(totals))
        return totals

    def select(self, sentences: NDArray[np.int64]) -> "Corpus":
        """The sentences at these positions, with a vocabulary of just their words."""
        starts = self.offsets[sentences]
        lengths = self.offsets[sentences + 1] - starts
        offsets = np.concatenate([[0], np.cumsum(lengths)])
        ids = self.ids[np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])]
        used = np.bincount(ids, minlength=len(self.vocabulary)) > 0
        vocabulary = tuple(self.vocabulary[word] for word in np.flatnonzero(used))
        return Corpus(vocabulary, (np.cumsum(used, dtype=np.int32) - 1)[ids], offsets, self.tokens)

    def respell(self, spellings: Iterable[str]) -> "Corpus":
        """The corpus with a new spelling for each word of the vocabulary; equal ones merge."""
        numbers = numbering()
        renumber = np.array([numbers[word] for word in spellings], np.int32)
        return Corpus(tuple(numbers), renumber[self.ids], self.offsets, self.tokens)
