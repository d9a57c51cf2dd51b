"""Splitting a class whose words stand in the same places, but in different trees.

Neighbours cannot tell a singular verb from a plural one if its subject is elsewhere. The grammar's
trees can. Every node gets a hidden bit, which at first it inherits from its parent, and
re-estimation makes the bits predict the words. A class is split by the bits of its words.
"""

from collections.abc import Iterator

import numpy as np

from lattice.learn.mdl import settings
from lattice.learn.mdl.circuit import Parser
from lattice.learn.mdl.latent import Floats, Ints, LatentTrees, Trees
from lattice.learn.mdl.lexicon.tagged import Tagged
from lattice.learn.mdl.rewrites import fold
from lattice.learn.mdl.rules import FIRST_TERMINAL, Production, Rules, fresh, normalised, terminal
from lattice.learn.mdl.spans import spans_of
from lattice.progress import report

SENTENCES_AT_A_TIME = 500


def split_classes(tagged: Tagged, rules: Rules, seed: int) -> tuple[Tagged, Rules]:
    """Split each class in two where that pays. The rules let either half stand for the class."""
    trees, tokens, nodes = _trees(tagged, rules)
    if not len(tokens):
        return tagged, rules
    predicted = _predicted_bits(trees, nodes, seed)
    words, tags = tagged.corpus.ids, tagged.tags.copy()
    for tag in np.unique(tagged.tags[tokens]):
        own = np.flatnonzero(tagged.tags[tokens] == tag)
        members, rows = np.unique(words[tokens[own]], return_inverse=True)
        # The nats that each word saves if it has the one bit, or the other.
        gains = np.zeros((len(members), 2))
        np.add.at(gains, rows, np.log(predicted[own] / predicted[own].mean(axis=0)))
        saved, leaving = gains.max(axis=1).sum(), gains[:, 1] > gains[:, 0]
        if saved > settings.SPLIT_NATS * (len(members) + settings.SPLIT_OVERHEAD):
            old, new = terminal(tag), terminal(tags.max() + 1)
            tags[(tagged.tags == tag) & np.isin(words, members[leaving])] = tags.max() + 1
            rules = fold(rules, head := fresh(rules), [old])
            rules[head, new] = rules[head, old] = rules[head, old] / 2
    return tagged if (tags == tagged.tags).all() else Tagged(tagged.corpus, tags), rules


def _trees(tagged: Tagged, rules: Rules) -> tuple[Trees, Ints, Ints]:
    """The likeliest trees of the derived sentences; their tokens; and the node above each."""
    offsets, words = tagged.corpus.offsets.tolist(), tagged.corpus.ids.tolist()
    strings = tagged.strings[: int(np.searchsorted(offsets, settings.SPLITTING_TOKENS))]
    distinct = [
        string for string in dict.fromkeys(strings) if 0 < len(string) <= settings.LONGEST_RETAGGED
    ]
    parser, weights = Parser(rules), np.array(list(normalised(rules).values()))
    derivations: dict[str, list[Production]] = {}
    for start in range(0, len(distinct), SENTENCES_AT_A_TIME):
        some = distinct[start : start + SENTENCES_AT_A_TIME]
        found = parser.best_derivations(parser.parse(spans_of(some)), weights)
        derivations.update(zip(some, found, strict=True))
    trees, tokens, nodes = Trees(), list[int](), list[int]()

    def grow(steps: Iterator[Production], parent: int, slot: object, token: int) -> int:
        rule = next(steps)
        node = trees.add(rule, parent, slot)
        for position, symbol in enumerate(rule[1]):
            if symbol < FIRST_TERMINAL:
                token = grow(steps, node, (rule, position), token)
            else:
                tokens.append(token)
                nodes.append(trees.add(symbol, node, (rule, position)))
                trees.add(words[token], nodes[-1], symbol)
                token += 1
        return token

    for start, string in zip(offsets, strings, strict=False):
        if derivation := derivations.get(string):
            grow(iter(derivation), trees.add(-1), "sentence", start)
    return trees, np.array(tokens, int), np.array(nodes, int)


def _predicted_bits(trees: Trees, nodes: Ints, seed: int) -> Floats:
    """For each node, the probabilities that the rest of its tree gives its two states."""
    states = np.array([1 if isinstance(label, int) else 2 for label in trees.labels])
    model, random = LatentTrees(trees, states), np.random.default_rng(seed)
    is_passed_on = (states[model.label] == 2) & (model.slot != trees.slots["sentence"])
    inherited = np.where(model.row == model.column, settings.INHERITANCE, 1 - settings.INHERITANCE)
    at_random = random.uniform(0.5, 1.5, len(inherited))
    counts = model.seen * np.where(is_passed_on, inherited, at_random)
    for done in range(settings.AGREEMENT_ROUNDS):
        report("Looking for agreement", done, settings.AGREEMENT_ROUNDS)
        counts = model.expected_counts(model.normalised(counts + settings.PSEUDOCOUNT))
    return model.predicted(nodes, 2).clip(settings.LEAST_CHANCE, 1 - settings.LEAST_CHANCE)
