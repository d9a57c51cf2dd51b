"""Phrases in real text, found by where sentences can end.

A class of words that hardly ever ends a sentence is incomplete: `from`, `the`, `san`. The cue is
that of Aslin and others (1996) for finding words, one level up. It gives two kinds of phrase.

- A modifier begins with an incomplete word that often comes where the sentence could have ended,
  and runs to the next place where it could: `flights [from san francisco] [on monday]`.
- Any other incomplete word begins a phrase that runs to the end: `show me [the flights to boston]`.

The punctuation that ends a sentence belongs to the sentence, and is outside all its phrases.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lattice.corpus.corpus import Corpus
from lattice.learn.mdl import settings
from lattice.learn.mdl.latent import Flags, Floats, Ints

COMPLETE, INCOMPLETE, OPENS_MODIFIER, PUNCTUATION = "ciop"
_CHUNK = re.compile("(?!^)(?:oi*cc?|(?P<opens_phrase>[io]))|.")


class Chunk(NamedTuple):
    """A word or a modifier, which is joined to the rest of the sentence.

    If it `opens_phrase`, the two make a phrase. If it `comes_last`, it stands after that rest.
    """

    words: list[int]
    opens_phrase: bool = False
    comes_last: bool = False


def is_head_final(corpus: Corpus) -> bool:
    """Whether sentences vary less at their end than at their beginning, as when verbs come last."""
    stream = _spoken(corpus)

    def entropy_of_first(words: Ints) -> float:
        counts = np.unique(words[1:][words[:-1] < 0], return_counts=True)[1]
        return float(counts @ np.log(counts.sum() / counts))

    return entropy_of_first(stream[::-1]) < entropy_of_first(stream)


def chunked(corpus: Corpus, classes: Ints, mirrored: bool) -> Iterator[list[Chunk]]:
    """Each sentence as its final punctuation, and then its chunks: backwards if `mirrored`."""
    step = -1 if mirrored else 1
    kinds = _kinds(corpus, _spoken(corpus)[::step], classes)
    for sentence in np.split(corpus.ids, corpus.offsets[1:-1]):
        words, chunks = sentence.tolist(), []
        while words and kinds[words[-1]] == PUNCTUATION:
            chunks.append(Chunk([words.pop()], comes_last=not mirrored))
        words = words[::step]
        for match in _CHUNK.finditer("".join([kinds[word] for word in words])):
            chunks.append(Chunk(words[match.start() : match.end()], bool(match["opens_phrase"])))
        yield chunks


def _is_word(corpus: Corpus) -> Flags:
    return np.array([any(map(str.isalnum, token)) for token in corpus.vocabulary])


def _spoken(corpus: Corpus) -> Ints:
    """The text without punctuation, which says nothing of where it can end. An edge is -1."""
    stream = np.insert(corpus.ids, corpus.offsets, -1)
    return np.asarray(stream[np.append(_is_word(corpus), True)[stream]], np.int64)


def _kinds(corpus: Corpus, stream: Ints, classes: Ints) -> list[str]:
    """For each word, the letter that `_CHUNK` reads it as."""
    places = np.flatnonzero(stream >= 0)
    tags = classes[stream[places]]
    uses = np.bincount(tags, minlength=classes.max() + 1)

    def share(of_tokens: Flags) -> Floats:
        """For each word, the share of the tokens of its class that are among these."""
        return np.asarray(np.bincount(tags, of_tokens, len(uses)) / np.maximum(uses, 1))[classes]

    is_last = stream[places + 1] < 0
    complete = share(is_last) * len(is_last) >= settings.RARELY_LAST * is_last.sum()
    optional = share(np.append(complete, False)[stream[places - 1]]) > settings.OFTEN_OPTIONAL
    conditions = [~_is_word(corpus), complete, optional]
    return list(np.select(conditions, [PUNCTUATION, COMPLETE, OPENS_MODIFIER], INCOMPLETE))
