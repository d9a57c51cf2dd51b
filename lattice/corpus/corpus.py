"""A corpus: sentences held as one flat array of word numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, pairwise
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from lattice.tokens import Preprocessing, Sentence, Tokens, many, split

# Whole-corpus passes go by blocks of this many tokens, so that their scratch arrays stay small.
BLOCK = 1 << 20


def numbering() -> defaultdict[str, int]:
    """A mapping that numbers its keys as they are first looked up."""
    return defaultdict(count().__next__)


class Places(NamedTuple):
    """Where the sentences were read: for each, a position in ``paths`` and a line (0 for all)."""

    paths: tuple[str, ...]
    files: NDArray[np.int32]
    lines: NDArray[np.int32]


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Sequence[Sentence]):
    """Sentences in their order, repeats kept.

    A corpus is a sequence of tuples of tokens. `read_corpus` and `Corpus.of` make one.

    Attributes
    ----------
    vocabulary : tuple of str
        The distinct tokens.
    ids, offsets : numpy.ndarray
        Sentence ``i`` is ``ids[offsets[i]:offsets[i + 1]]``, as positions in ``vocabulary``.
    tokens : {"words", "chars"}
        What the sentences are made of.
    preprocessing : Preprocessing
        How the text was treated. Its ``split`` treats a new sentence in the same way.
    places : Places or None
        Where each sentence was read; see `place`.

    Examples
    --------
    >>> corpus = Corpus.of(["the man died", "the dog died"])
    >>> corpus[1], corpus.vocabulary
    (('the', 'dog', 'died'), ('the', 'man', 'died', 'dog'))
    """

    vocabulary: tuple[str, ...]
    ids: NDArray[np.int32]
    offsets: NDArray[np.int64]
    tokens: Tokens = "words"
    preprocessing: Preprocessing = field(default_factory=Preprocessing)
    places: Places | None = None

    @classmethod
    def of(cls, sentences: Iterable[str | Sequence[str]], tokens: Tokens = "words") -> "Corpus":
        """Make a corpus of some sentences.

        Parameters
        ----------
        sentences : iterable of str, or of sequences of str
            Each sentence as text, or as its tokens.
        tokens : {"words", "chars"}
            How to cut text into tokens.

        Returns
        -------
        Corpus

        Raises
        ------
        TypeError
            If `sentences` is a single string.

        Examples
        --------
        >>> Corpus.of(["ab", "aabb"], "chars")
        <Corpus of 2 sentences, 6 chars>
        """
        numbers = numbering()
        ids: list[int] = []
        offsets = [0]
        for sentence in many(sentences):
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

    def place(self, index: int) -> str:
        """Say where a sentence comes from, for a message.

        Parameters
        ----------
        index : int
            The sentence's position in the corpus.

        Returns
        -------
        str
            Such as ``seeds.txt, line 4``; only the file, if that is one sentence; or the
            sentence's number from 1, if the corpus was not read from a file.

        Examples
        --------
        >>> Corpus.of(["a b", "c"]).place(1)
        'sentence 2'
        """
        if self.places is None:
            return f"sentence {index + 1}"
        path, line = self.places.paths[self.places.files[index]], int(self.places.lines[index])
        name = "standard input" if path == "-" else path
        return f"{name}, line {line}" if line else name

    def counts(self) -> Counter[Sentence]:
        """Count how often each distinct sentence occurs.

        Returns
        -------
        collections.Counter

        Examples
        --------
        >>> Corpus.of(["a b", "a b"]).counts()
        Counter({('a', 'b'): 2})
        """
        return Counter(self)

    @cached_property
    def frequencies(self) -> NDArray[np.int64]:
        """How often each word of the vocabulary occurs."""
        totals = np.zeros(len(self.vocabulary), np.int64)
        for start in range(0, len(self.ids), BLOCK):
            totals += np.bincount(self.ids[start : start + BLOCK], minlength=len(totals))
        return totals

    def select(self, sentences: NDArray[np.int64]) -> "Corpus":
        """Take some of the sentences.

        Parameters
        ----------
        sentences : numpy.ndarray of int
            Their positions, in the order wanted.

        Returns
        -------
        Corpus
            Those sentences, with a vocabulary of just their words.

        Examples
        --------
        >>> Corpus.of(["a b", "c"]).select(np.array([1])).vocabulary
        ('c',)
        """
        starts = self.offsets[sentences]
        lengths = self.offsets[sentences + 1] - starts
        offsets = np.concatenate([[0], np.cumsum(lengths)])
        ids = self.ids[np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])]
        used = np.bincount(ids, minlength=len(self.vocabulary)) > 0
        vocabulary = tuple(self.vocabulary[word] for word in np.flatnonzero(used))
        ids = (np.cumsum(used, dtype=np.int32) - 1)[ids]
        if places := self.places:
            places = Places(places.paths, places.files[sentences], places.lines[sentences])
        return replace(self, vocabulary=vocabulary, ids=ids, offsets=offsets, places=places)

    def respell(self, spellings: Iterable[str]) -> "Corpus":
        """Replace the words throughout.

        Parameters
        ----------
        spellings : iterable of str
            A new spelling for each word of the vocabulary. Words spelled alike become one.

        Returns
        -------
        Corpus

        Examples
        --------
        >>> Corpus.of(["A a"]).respell(["a", "a"])[0]
        ('a', 'a')
        """
        numbers = numbering()
        renumber = np.array([numbers[word] for word in spellings], np.int32)
        return replace(self, vocabulary=tuple(numbers), ids=renumber[self.ids])


def as_corpus(sentences: Iterable[str | Sequence[str]]) -> Corpus:
    """A corpus as it is, and any other sentences as a corpus of words."""
    return sentences if isinstance(sentences, Corpus) else Corpus.of(sentences)
