"""Phrases in a stream of word classes, found by where sentences can end.

A word that hardly ever ends a sentence is waiting for something: `from`, `the`, `san`. It forms a
phrase with a following word that can end one. It takes in a whole phrase only if it tends to begin
where the sentence could have stopped, as `from` does in `from [san francisco]`. The cue is that of
Aslin and others (1996) for finding words, one level up.
"""

from typing import NamedTuple

import numpy as np

from lattice.learn.mdl.text.classes import Floats, Ints

# A class that ends sentences less often than this is waiting.
WAITING = 0.04
# The share of its uses after a possible end that lets a class take in a phrase.
OPTIONAL = 0.3
MOST_PHRASES = 50
FEWEST_USES = 5


class Phrase(NamedTuple):
    """A class followed by a class or an earlier phrase."""

    first: int
    rest: int
    uses: int


def find_phrases(stream: Ints, ending: Floats) -> tuple[list[Phrase], Ints]:
    """The commonest phrases, numbered after the classes; and the stream with them in it.

    In the stream 0 stands between sentences. `ending` is the share of each class's uses that end a
    sentence, and is NaN for the edge and for punctuation, which join no phrase.
    """
    classes, phrases = len(ending), list[Phrase]()
    while len(phrases) < MOST_PHRASES:
        pairs = count_pairs(stream[:-1], stream[1:], len(ending))
        complete = ending >= WAITING
        optional = complete @ pairs > OPTIONAL * pairs.sum(axis=0)
        pairs[~(ending < WAITING)] = pairs[:, ~complete] = pairs[~optional, classes:] = 0
        first, rest = divmod(int(pairs.argmax()), len(ending))
        if pairs[first, rest] < FEWEST_USES:
            break
        places = np.flatnonzero((stream[:-1] == first) & (stream[1:] == rest))
        phrases.append(Phrase(first, rest, len(places)))
        stream = np.delete(stream, places + 1)
        stream[places - np.arange(len(places))] = len(ending)
        ending = np.append(ending, ending[rest])
    return phrases, stream


def count_pairs(firsts: Ints, seconds: Ints, symbols: int) -> Ints:
    """How often each symbol comes before each."""
    return np.bincount(firsts * symbols + seconds, minlength=symbols**2).reshape(symbols, symbols)
