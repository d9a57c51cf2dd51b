"""How many bits a sample takes under a weighted grammar, and the weights that make them fewest.

Real samples are not plain draws from a probabilistic grammar, and a learner that assumes so spends
rules on imitating the difference. Four allowances prevent that:

- Long sentences are left out. So a sentence of length n has the probability
  inside(sentence) * exposure[n] * exp(tilt * n) / Z, where Z sums over every sentence of the
  grammar. It comes from a second circuit, of the sentences "any n tokens".
- Frequencies stray. So repeats come from a Pólya urn whose base is the grammar (Goldwater,
  Griffiths and Johnson 2006), and whose concentration is the `scale`.
- Repeats are removed. Then the sample is the set of what turned up in `scale` draws.
- Some sentences are mistakes. So a sentence's probability as one is added to the grammar's.

Each gives every sentence an effective count, on which inside-outside (Baker 1979) runs as usual.
"""

import math
from typing import NamedTuple

import numpy as np

from lattice.compiled import hot_step, kernel, step
from lattice.learn.mdl import settings
from lattice.learn.mdl.circuit import FIRST_RULE, TERMINAL, Circuit, form
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.settings import CUTOFF_BITS, MOST_ROUNDS, SETTLED_BITS, STRAYING_COST
from lattice.learn.mdl.spans import Floats, Ints

# The circuit of the sample, and that of the sentences "any n tokens".
Circuits = tuple[Circuit, Circuit]


class Observed(NamedTuple):
    """All that the likelihood needs of a sample, beside its circuit."""

    counts: Floats
    lengths: Ints
    noise: Floats
    log_exposure: Floats
    longest: int
    least_log_scale: float
    most_log_scale: float
    distinct: bool
    is_tiny: bool


class Estimate(NamedTuple):
    """The sample's bits, each rule's expected uses, the log of the scale, and the steps taken."""

    bits: float
    uses: Floats
    log_scale: float
    work: int


def observed(sample: Sample, urn: bool, log_exposure: Floats | None) -> Observed:
    """A sample in numbers. Without `urn` the scale is held so high that draws are independent."""
    counts = np.array(list(sample.counts.values()), float)
    lengths = np.array([len(sentence) for sentence in sample.counts], np.int32)
    longest, draws = int(lengths.max()), counts.sum()
    reach = max(longest, min(longest + settings.BEYOND_LONGEST, settings.USUAL_CUTOFF))
    exposure = np.zeros(reach) if log_exposure is None else log_exposure[:reach].copy()
    most = math.log(draws * (settings.MOST_REPEATS if sample.distinct else settings.MOST_SCALE))
    least = math.log(draws) if sample.distinct else 0.0 if urn else most
    noise = np.array([sample.noise.get(sentence, 0.0) for sentence in sample.counts])
    return Observed(
        counts, lengths, noise, exposure, longest, least, most, sample.distinct, sample.is_tiny
    )


def estimate(
    circuits: Circuits,
    seen: Observed,
    lhs: Ints,
    weights: Floats,
    log_scale: float | None,
    bound: float,
) -> Estimate:
    """Re-estimate weights and a scale until they settle, or seem sure to stay above `bound` bits.

    The bits are infinite if a sentence has no derivation of any weight.
    """
    if log_scale is None:
        log_scale = math.log(seen.counts.sum()) + 1
    work = 3 * (len(circuits[0].edges) + len(circuits[1].edges)) + 40 * len(seen.counts)
    run = form(_estimate, seen.is_tiny)
    bits, uses, log_scale, rounds = run(*circuits, seen, lhs, weights, log_scale, bound)
    if seen.is_tiny:
        # Rounding makes the result the same whether or not the kernel was compiled.
        bits, uses, work = round(float(bits), 6), uses.round(8), work * settings.UNCOMPILED
    return Estimate(bits, uses, log_scale, rounds * work)


@kernel
def _estimate(
    sample: Circuit, language: Circuit, seen: Observed,
    lhs: Ints, weights: Floats, log_scale: float, bound: float,
) -> tuple[float, Floats, float, int]:  # fmt: skip
    """Each round finds the tilt and the scale, then the bits, then better weights.

    `own` is the chance that a sentence is the grammar's and no mistake. `derived` is its effective
    count times that, and `shares` has the probability of each length.
    """
    effective, uses = seen.counts.copy(), np.zeros(len(weights))
    logs, shares = np.zeros(len(effective)), np.zeros(seen.longest)
    derived, own = np.zeros(len(effective)), np.ones(len(effective))
    tilt, best, rounds = 0.0, np.inf, 0
    while rounds < MOST_ROUNDS:
        rounds += 1
        weights = _normalised(weights, lhs)
        inside = inside_weights(sample, weights)
        for k, root in enumerate(sample.roots):
            if not inside[root] > 1e-300:
                if not seen.noise[k]:
                    return best, uses, log_scale, rounds
                own[k] = 0.0
            derived[k] = effective[k] * own[k]
        totals = inside_weights(language, weights)
        for _ in range(2 if rounds == 1 else 1):
            tilt, log_total = _tilt(totals, language.roots, seen, derived, tilt, shares)
            for k, length in enumerate(seen.lengths):
                log_factor = seen.log_exposure[length - 1] + tilt * length - log_total
                chance = inside[sample.roots[k]] * math.exp(min(log_factor, 600.0))
                logs[k] = math.log(chance + seen.noise[k] + 1e-320)
                own[k] = 1 - seen.noise[k] / (chance + seen.noise[k] + 1e-320)
            log_scale = _better_scale(logs, seen, log_scale, effective)
            bits = _bits(logs, seen, log_scale, effective)
            for k in range(len(own)):
                derived[k] = effective[k] * own[k]
        bits += _cutoff_bits(totals, language.roots, seen, tilt, log_total)
        gain = best - bits
        if not gain > 0:
            break
        best, uses = bits, expected_uses(sample, inside, derived, len(weights))
        if gain < SETTLED_BITS or bits - 5 * gain > bound:
            break
        # Plain EM would take `uses` as the weights. This does the same when no length is hidden.
        found = _normalised(uses, lhs)
        predicted = _normalised(expected_uses(language, totals, shares, len(weights)), lhs)
        for rule in range(len(weights)):
            weights[rule] *= found[rule] / (predicted[rule] + 1e-300)
    return best, uses, log_scale, rounds


@hot_step
def _cutoff_bits(
    totals: Floats, roots: Ints, seen: Observed, tilt: float, log_total: float
) -> float:
    """The bits to say that no longer sentence came: by chance or by a cutoff, whichever is less."""
    beyond = 0.0
    for n in range(seen.longest, len(roots)):
        log_factor = seen.log_exposure[n] + tilt * (n + 1) - log_total
        beyond += totals[roots[n]] * math.exp(min(log_factor, 600.0))
    draws = 0.0
    for count in seen.counts:
        draws += count
    return min(draws * math.log2(1 + min(beyond, 1.0)), CUTOFF_BITS)


@step
def _normalised(weights: Floats, lhs: Ints) -> Floats:
    """The weights scaled to sum to 1 for each nonterminal."""
    sums, shares = np.zeros(lhs.max() + 1), np.zeros(len(lhs))
    for rule in range(len(lhs)):
        sums[lhs[rule]] += weights[rule]
    for rule in range(len(lhs)):
        shares[rule] = weights[rule] / (sums[lhs[rule]] + 1e-300)
    return shares


@step
def inside_weights(circuit: Circuit, weights: Floats) -> Floats:
    """The inside weight of each item."""
    edges, _, items, _ = circuit
    inside = np.zeros(items)
    inside[TERMINAL] = 1.0
    for rule in range(len(weights)):
        inside[FIRST_RULE + rule] = weights[rule]
    for edge in range(len(edges)):
        inside[edges[edge, 0]] += inside[edges[edge, 1]] * inside[edges[edge, 2]]
    return inside


@step
def expected_uses(circuit: Circuit, inside: Floats, counts: Floats, rules: int) -> Floats:
    """How often each rule is used in deriving each root as many times as its count says."""
    edges, roots, items, _ = circuit
    outside, uses = np.zeros(items), np.zeros(rules)
    for k in range(len(counts)):
        if inside[roots[k]] > 1e-300:
            outside[roots[k]] += counts[k] / inside[roots[k]]
    for edge in range(len(edges) - 1, -1, -1):
        above, left, right = outside[edges[edge, 0]], edges[edge, 1], edges[edge, 2]
        outside[left] += above * inside[right]
        outside[right] += above * inside[left]
    for rule in range(rules):
        uses[rule] = outside[FIRST_RULE + rule] * inside[FIRST_RULE + rule]
    return uses


@hot_step
def _tilt(
    totals: Floats, roots: Ints, seen: Observed, effective: Floats, tilt: float, shares: Floats
) -> tuple[float, float]:
    """The tilt that gives the sample's mean length (by Newton's method), and log Z.

    Fills `shares` with the probability of each length.
    """
    lengths, exposure = seen.lengths, seen.log_exposure
    tokens = sentences = total = 0.0
    for k in range(len(effective)):
        tokens += effective[k] * lengths[k]
        sentences += effective[k]
    wanted, move = tokens / sentences, 0.0
    for _ in range(12):
        tilt += move
        total = mean = square = 0.0
        for n in range(len(shares)):
            shares[n] = totals[roots[n]] * math.exp(
                min(exposure[n] + tilt * (n + 1 - wanted), 600.0)
            )
            total += shares[n]
            mean += shares[n] * (n + 1 - wanted)
            square += shares[n] * (n + 1 - wanted) ** 2
        mean, square = mean / total, square / total
        move = -mean / (square + 1e-9)
        if abs(move * mean) * sentences < 0.02:
            break
    for n in range(len(shares)):
        shares[n] /= total
    return tilt, math.log(total) + tilt * wanted


@hot_step
def _better_scale(logs: Floats, seen: Observed, log_scale: float, effective: Floats) -> float:
    """One step towards the best log scale, by a parabola through three points."""
    least, greatest = seen.least_log_scale, seen.most_log_scale
    if least == greatest:
        return least
    width = 0.2
    slope = bend = 0.0
    for side in range(-1, 2):
        bits = _bits(logs, seen, log_scale + side * width, effective)
        slope += side * bits / (2 * width)
        bend += (3 * side * side - 2) * bits / width**2
    move = -slope / max(bend, abs(slope) / 2 + 1e-9)
    return min(max(log_scale + move, least), greatest)


@step
def _bits(logs: Floats, seen: Observed, log_scale: float, effective: Floats) -> float:
    """The bits of the sample, given its sentences' log probabilities. Fills `effective`."""
    counts, distinct = seen.counts, seen.distinct
    scale, nats, draws = math.exp(log_scale), 0.0, 0.0
    for k in range(len(counts)):
        draws += counts[k]
        if counts[k] == 1 and not distinct:
            nats -= logs[k] + log_scale
            continue
        mass = math.exp(max(logs[k] + log_scale, -690.0))
        if distinct:
            present = -math.expm1(-mass)
            nats -= mass + math.log(present)
            effective[k] = mass / present
        else:
            nats -= math.lgamma(mass + counts[k]) - math.lgamma(mass)
            effective[k] = 1 + mass * math.log1p((counts[k] - 1) / (mass + 0.5))
    if distinct:
        nats += scale
    else:
        nats += math.lgamma(scale + draws) - math.lgamma(scale)
        nats += STRAYING_COST * math.log1p(draws / scale)
    return nats / math.log(2)
