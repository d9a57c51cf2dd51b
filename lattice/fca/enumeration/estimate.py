"""How large a search is, without doing it: stratified sampling of its tree (Chen 1992).

Subtrees with about as many candidates and rows form a stratum. One of them, chosen at random, is
expanded on behalf of them all. The estimate is unbiased, so by Markov's inequality it exceeds the
truth k-fold with a chance below 1/k.
"""

from __future__ import annotations

from random import Random
from typing import NamedTuple

import numpy as np

from lattice.fca.enumeration.search import advance
from lattice.fca.enumeration.stack import Search, Stack
from lattice.fca.sets import Numbers

STRATA_PER_DOUBLING = 16
HEIGHT_STRATA = 64


class Estimate(NamedTuple):
    """The size of a search."""

    concepts: float
    steps: float


def estimate(search: Search, stack: Stack, seed: int = 0) -> Estimate:
    """The concepts under a stack that `begin` returned, and the steps to find them."""
    random = Random(seed)
    concepts = steps = 0.0
    # For each stratum: how many subtrees it stands for, and the stack and branch of its sample.
    strata: dict[int, tuple[float, Stack, int]] = {}
    weight, rest = 1.0, stack
    while True:
        for stratum, branches in _by_stratum(search, rest):
            share = weight * len(branches)
            earlier, *sample = strata.get(stratum, (0.0, rest, 0))
            if random.random() * (earlier + share) < share:
                sample = [rest, random.choice(branches)]
            strata[stratum] = (earlier + share, *sample)
        if not strata:
            return Estimate(concepts, steps)
        weight, parent, branch = strata.pop(max(strata))
        harvest, rest = advance(search, parent.only(branch), 1)
        concepts += weight * harvest.concepts
        steps += weight * harvest.steps


def _by_stratum(search: Search, stack: Stack | None) -> list[tuple[int, list[int]]]:
    if stack is None:
        return []
    branches, candidates, heights = stack.branches(search)
    strata = HEIGHT_STRATA * _scale(candidates, STRATA_PER_DOUBLING) + _scale(heights, 1)
    return [(stratum, branches[strata == stratum].tolist()) for stratum in set(strata.tolist())]


def _scale(sizes: Numbers, per_doubling: int) -> Numbers:
    scaled: Numbers = (per_doubling * np.log2(sizes)).astype(np.int64)
    return scaled
