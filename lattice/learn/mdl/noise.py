"""How likely each sentence is as a mistake: as a typical sentence with one token out of place.

A typical sentence is one of the sample's own bigram model, so that the figure needs no grammar. The
mistakes are Damerau's (1964): a token is left out, added, replaced, or swapped with the next.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from lattice.learn.mdl import settings
from lattice.learn.mdl.rules import Rules
from lattice.learn.mdl.spans import Floats, code_points
from lattice.learn.mdl.spelling import rule_set

S = TypeVar("S", bound=Sequence[str])


class Noise(NamedTuple):
    """What a grammar leaves to mistakes: their `rate`, and each sentence's chance of being one.

    `advantage` is the nats a token by which the grammar beats the bigram model on the rest.
    """

    rate: float
    advantage: float
    chances: dict[str, float]

    def is_slight(self, leniency: float = 1) -> bool:
        """Whether the grammar derives most sentences, and not by deriving nearly everything."""
        is_rare = self.rate <= leniency * settings.MOST_OUTLIERS
        return is_rare and self.advantage > -leniency * settings.MOST_DISADVANTAGE


def are_mistakes(apart: Mapping[S, int], counts: Mapping[S, int]) -> bool:
    """Whether some of a sample's sentences look like its mistakes, and not like a grammar's.

    Mistakes are few, and none is common. Nor are they just the longest sentences, as those are that
    a grammar without the right recursion fails on.
    """
    total, mistaken = sum(counts.values()), sum(apart.values())
    if total < settings.FEWEST_FOR_NOISE or mistaken > settings.MOST_OUTLIERS * total:
        return False
    longest = sorted(Counter(counts).elements(), key=len, reverse=True)[:mistaken]
    are_the_longest = (
        mistaken > 2 and sum(s in apart for s in longest) > settings.LONG_SHARE * mistaken
    )
    return not are_the_longest and max(apart.values(), default=0) <= settings.COMMON_SHARE * total


def measured_noise(counts: Mapping[str, int], rules: Rules) -> Noise:
    """The noise in a sample, if what was meant is a sentence of these rules."""
    times, lengths = np.array([(n, len(sentence)) for sentence, n in counts.items()]).T
    logs = np.array(rule_set(rules).grammar("chars", weighted=True).log_probabilities(counts))
    if not (derived := logs > -math.inf).any():
        return Noise(1.0, -math.inf, {})
    typical, mistaken = as_mistakes(counts)
    rate = (times[~derived].sum() + 1) / times.sum()
    gained = (logs - np.log(typical + 1e-300))[derived] @ times[derived]
    advantage = gained / (lengths[derived] @ times[derived])
    chances = rate * mistaken * np.exp(advantage * lengths)
    return Noise(rate, advantage, dict(zip(counts, chances.tolist(), strict=True)))


def as_mistakes(counts: Mapping[str, int]) -> tuple[Floats, Floats]:
    """The probability of each sentence (none is empty) as a typical one, and as a mistake."""
    lengths = np.array([len(sentence) for sentence in counts])
    # Symbol 0 is the edge of a sentence.
    symbols, text = np.unique(code_points("\0" + "\0".join(counts) + "\0\0"), return_inverse=True)
    pairs = np.full((len(symbols), len(symbols)), settings.PSEUDOCOUNT)
    before, token, after = text[:-2], text[1:-1], text[2:]
    np.add.at(pairs, (before, token), np.repeat(list(counts.values()), lengths + 1))
    follows = pairs / pairs.sum(axis=1, keepdims=True)
    share = pairs.sum(axis=0) / pairs.sum()
    skips = follows[:, 1:] @ follows[1:]

    # Each is the odds of a sentence that was meant against the one that came, at each position.
    into, out_of = follows[before, token], follows[token, after]
    left_out = skips[before, token] / into
    added = follows[before, after] * (share[token] + (token == before)) / (2 * into * out_of)
    replaced = skips[before, after] * share[token] / (into * out_of)
    beyond = np.roll(after, -1)
    swapped = follows[before, after] * follows[after, token] * follows[token, beyond]
    swapped *= (after > 0) / (into * out_of * follows[after, beyond])
    odds = (left_out + (token > 0) * (added + replaced + swapped)) / 4

    starts = np.cumsum(lengths + 1) - lengths - 1
    typical = np.multiply.reduceat(into, starts)
    return typical, typical * np.add.reduceat(odds, starts) / lengths
