"""The category of a new word, from one use."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lattice.categories.backoff import BackOff
from lattice.categories.find import cluster_words, with_all_words
from lattice.categories.redington import ClosestWords
from lattice.categories.settings import FOCUS, Guessing
from lattice.categories.text import REACH, RankedText
from lattice.categories.vectors import Integers
from lattice.corpus.corpus import Corpus, as_corpus
from lattice.errors import InputError, check_choice
from lattice.tokens import split


class Guess(NamedTuple):
    """A cluster, or None if the context gives the method nothing to go on.

    The default method gives each cluster's probability; the paper's, the closest words.
    """

    cluster: int | None
    probabilities: tuple[float, ...] = ()
    closest: tuple[str, ...] = ()


class Classifier:
    """Learns a corpus's categories once, then places new words by two words to either side.

    Parameters
    ----------
    corpus : Corpus
        The text to learn from.
    method : {"backoff", "closest", "neighbours"}
        The default gives probabilities. The others are those of Redington, Chater & Finch (1993).
    focus, clusters : int, optional
        As for `find_categories`.
    unseen : collection of str
        Words whose uses in the corpus are not taken as examples, so that they can be tried as new.

    Attributes
    ----------
    categories : Categories
        The clusters that a guess refers to.

    Raises
    ------
    InputError
        If the corpus has no words, or there is no such method.

    Examples
    --------
    >>> corpus = Corpus.of(["the cat runs", "a cat sleeps", "the dog sleeps", "a dog runs"])
    >>> classifier = Classifier(corpus)
    >>> classifier.categories.clusters[classifier.classify("the wug runs", "wug").cluster]
    ('cat', 'dog')
    """

    def __init__(
        self,
        corpus: Corpus,
        method: Guessing = "backoff",
        focus: int = FOCUS,
        clusters: int | None = None,
        unseen: Collection[str] = (),
    ) -> None:
        check_choice("method", method, Guessing)
        corpus = as_corpus(corpus)
        unseen = [unseen] if isinstance(unseen, str) else unseen
        self._text = text = RankedText(corpus)
        self._ranks = {word: rank for rank, word in enumerate(text.words)}
        self._method = method
        self.categories = cluster_words(text, "bootstrap", focus, clusters)
        hidden = np.array([self._ranks[word] for word in unseen if word in self._ranks], int)
        self._model = (
            BackOff(text, with_all_words(self.categories, text).labels, hidden)
            if method == "backoff"
            else ClosestWords(text, len(self.categories), hidden)
        )

    def classify(self, sentence: str | Sequence[str], word: str) -> Guess:
        """Guess the category of a word from its first use in a sentence.

        Parameters
        ----------
        sentence : str or sequence of str
            Text or tokens. They are treated as the corpus was when it was read.
        word : str
            One of its tokens.

        Returns
        -------
        Guess
            Its ``cluster`` is None if the method has nothing to go on. The default method gives
            each cluster's ``probabilities``, and the paper's give the ``closest`` words.

        Raises
        ------
        InputError
            If the word is not in the sentence.

        Examples
        --------
        >>> corpus = Corpus.of(["the cat runs", "a cat sleeps", "the dog sleeps", "a dog runs"])
        >>> Classifier(corpus).classify("the cat wugs", "wugs").cluster
        2
        """
        corpus = self._text.corpus
        tokens = corpus.preprocessing.split(sentence, corpus.tokens)
        word = "".join(corpus.preprocessing.split([word]))
        return self.classify_all([(tokens, position_of(word, tokens))])[0]

    def classify_all(self, uses: Iterable[tuple[Sequence[str], int]]) -> list[Guess]:
        """Guess a category for each of many uses, each on its own.

        Parameters
        ----------
        uses : iterable of (sequence of str, int)
            A sentence's tokens, and the position of the new word among them.

        Returns
        -------
        list of Guess

        Examples
        --------
        >>> corpus = Corpus.of(["the cat runs", "a cat sleeps", "the dog sleeps", "a dog runs"])
        >>> uses = [(["a", "wug", "runs"], 1)]
        >>> [guess.cluster for guess in Classifier(corpus).classify_all(uses)]
        [1]
        """
        contexts = np.array([self._context(*use) for use in uses], np.int64).reshape(-1, 2 * REACH)
        if isinstance(self._model, BackOff):
            rows = self._model.probabilities(contexts)
            return [Guess(int(row.argmax()), tuple(row.tolist())) for row in rows]
        return [self._vote(self._model.closest(context)) for context in contexts]

    def _context(self, sentence: Sequence[str], position: int) -> list[int]:
        """The neighbours' ranks. A word that the corpus lacks comes after the edge."""
        edge = self._text.edge
        return [
            self._ranks.get(sentence[at], edge + 1) if 0 <= at < len(sentence) else edge
            for at in range(position - REACH, position + REACH + 1)
            if at != position
        ]

    def _vote(self, closest: Integers) -> Guess:
        if self._method == "closest":
            closest = closest[:1]
        votes = self.categories.labels[closest].tolist()
        winner = max(votes, key=votes.count, default=None)
        return Guess(winner, closest=tuple(self.categories.words[word] for word in closest))


def position_of(word: str, tokens: Sequence[str]) -> int:
    """Where a word first stands in a sentence."""
    if (composed := "".join(split(word)) or word) not in tokens:
        raise InputError(
            f'"{word}" is not one of the words of the sentence.',
            "Give a single word, and put a space between it and any punctuation.",
        )
    return tokens.index(composed)
