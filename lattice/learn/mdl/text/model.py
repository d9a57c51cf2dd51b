"""The probabilities of a text's trees, with hidden states that are learnt by inside-outside.

Counts are smoothed as by Kneser and Ney (1995): each is lowered by a discount, and what is taken
off goes to a coarser distribution, which all slots of a kind share. A count that is below the
discount, or that says little more than the coarser distribution does, needs no rule (Stolcke 1998).
"""

from typing import NamedTuple, cast

import numpy as np

from lattice.budget import Budget
from lattice.learn.mdl import settings
from lattice.learn.mdl.latent import Floats, LatentTrees, Trees
from lattice.learn.mdl.text.trees import EDGE, Label, Slot
from lattice.progress import report


class Smoothed(NamedTuple):
    """The probabilities of the two ways in which a chooser takes a label in one of its states.

    It takes them `direct`ly (an entry for each weight), or takes the `backoff` to its slot's kind
    (for each chooser). The kind then takes the label `by_kind` (for each `Model.in_kind`), and the
    label takes the state `by_label` (for each `Model.state`).
    """

    direct: Floats
    backoff: Floats
    by_kind: Floats
    by_label: Floats


class Model:
    """Hidden states for some trees: as many as a grammar of `most_rules` rules has room for.

    For each weight, `in_kind` numbers the pair of its slot's kind and its label, and `state` the
    pair of its label and that label's state.
    """

    def __init__(self, trees: Trees, most_rules: float) -> None:
        self.labels = cast(list[Label | int], list(trees.labels))
        self.slots = cast(list[Slot], list(trees.slots))
        is_node = np.array([isinstance(label, Label) for label in self.labels])
        need = np.sqrt(np.bincount([label for label, _, _ in trees.nodes])) * is_node
        wanted = need / need.sum() * most_rules / settings.RULES_PER_STATE
        self._states = np.clip(wanted.round(), 1, settings.MOST_STATES).astype(np.int64)
        self.latent = latent = LatentTrees(trees, self._states)
        kinds = np.array(
            [2 * (of_class - EDGE) + is_word for *_, (of_class, is_word) in self.slots]
        )
        pairs = kinds[latent.slot] * len(need) + latent.label
        distinct = np.unique(pairs)
        self.in_kind, self._kind_of_pair = distinct.searchsorted(pairs), distinct // len(need)
        self._is_word_pair = self._kind_of_pair % 2 == 1
        self.state = latent.label * settings.MOST_STATES + latent.column
        self._most_rules = most_rules

    def trained(self, seed: int, budget: Budget) -> Smoothed:
        """Start the states of each label nearly alike, and let re-estimation tell them apart."""
        latent, rounds = self.latent, settings.TEXT_ROUNDS
        counts = latent.seen / self._states[latent.label]
        counts *= np.random.default_rng(seed).uniform(0.5, 1.5, len(counts))
        for done in range(rounds):
            if budget.exhausted:
                break
            report("Estimating probabilities", done, rounds)
            # At first the counts are spread so thinly that none could stand the whole discount.
            discount = settings.DISCOUNT * np.interp(done, settings.DISCOUNT_RISES, (0, 1))
            kept = np.maximum(counts - discount, 0)
            if done >= settings.FIRST_PRUNING_ROUND:
                self._prune(counts, kept)
            counts = latent.expected_counts(np.add(*self._both_ways(counts, kept)))
        self._prune(counts, kept := np.maximum(counts - settings.DISCOUNT, 0))
        return self._smoothed(counts, kept)

    def _prune(self, counts: Floats, kept: Floats) -> None:
        """Set to 0 the kept counts that add least to the likelihood, until the rest have room."""
        saved = kept * np.log1p(np.divide(*self._both_ways(counts, kept)))
        # Each chooser backs off by a rule, and each state has one and is one of its label's.
        _, backoff, by_kind, _ = self._smoothed(counts, kept)
        others = np.count_nonzero(backoff) + np.count_nonzero(by_kind)
        others += 2 * self._states[self._states > 1].sum()
        room = int(max(self._most_rules - others, self._most_rules * settings.LEAST_DIRECT))
        direct = np.flatnonzero(kept)
        kept[direct[np.argsort(-saved[direct], kind="stable")[room:]]] = 0

    def _both_ways(self, counts: Floats, kept: Floats) -> tuple[Floats, Floats]:
        """Each weight's direct probability, and its probability through the back-off."""
        direct, backoff, by_kind, by_label = self._smoothed(counts, kept)
        indirect = backoff[self.latent.chooser] * by_label[self.state]
        # A kind too can back off, to any class, so the second way is never closed.
        indirect *= (by_kind + settings.KIND_BACKOFF)[self.in_kind]
        return direct, indirect

    def _smoothed(self, counts: Floats, kept: Floats) -> Smoothed:
        """The probabilities if each weight keeps so much of its count, and passes on the rest."""
        chooser, passed = self.latent.chooser, (1 + 1e-6) * counts - kept + 1e-12
        backed_off = np.bincount(chooser, passed)
        totals = backed_off + np.bincount(chooser, kept) + 1e-300
        in_kind, in_state = np.bincount(self.in_kind, passed), np.bincount(self.state, passed)
        # Every word stays in its class, but a kind does without a label that it rarely takes.
        if_common = (in_kind - settings.KIND_DISCOUNT) * (in_kind > settings.LEAST_IN_KIND)
        by_kind = np.where(self._is_word_pair, in_kind, if_common)
        by_kind /= np.bincount(self._kind_of_pair, in_kind)[self._kind_of_pair]
        labels = np.arange(len(in_state)) // settings.MOST_STATES
        by_label = in_state / (np.bincount(labels, in_state)[labels] + 1e-300)
        return Smoothed(kept / totals[chooser], backed_off / totals, by_kind, by_label)
