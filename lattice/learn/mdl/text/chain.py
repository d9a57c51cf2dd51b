"""A sentence as a chain of words and phrases, in which each class limits the next.

    after_Me    → The_onward | … | λ                what may follow a word of the class of "me"
    The_onward  → The after_The | The_Flight after_Flight | …
    The_Flight  → The Flight | The Cheapest_Flight  the phrases from one class to another

The chain hangs from the end at which sentences vary least: for English the beginning, and for a
language that puts its verbs last the end, where all is mirrored.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from scipy.special import entr

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.corpus.corpus import Corpus
from lattice.learn.mdl.text.classes import Floats, Ints
from lattice.learn.mdl.text.phrases import count_pairs, find_phrases
from lattice.learn.mdl.text.rectangles import factored

Counted = tuple[str, Sequence[str], int]


def chain_grammar(corpus: Corpus, classes: Ints, names: Sequence[str]) -> Grammar:
    """A grammar whose terminals are the `names` of the classes. Class 0 is the sentence's edge."""
    words = np.insert(corpus.ids, corpus.offsets, -1)
    # Punctuation says nothing about which words can end a sentence.
    is_word = np.array([*(any(map(str.isalnum, word)) for word in corpus.vocabulary), True])
    spoken = words[is_word[words]]
    if mirrored := _entropy_of_first(spoken[::-1]) < _entropy_of_first(spoken):
        words = words[::-1]
    stream = np.append(classes, 0)[words]
    counted = list(_rules(stream, _ending(stream[is_word[words]], len(names)), names, mirrored))
    totals = Counter[str]()
    for lhs, _, uses in counted:
        totals[lhs] += uses

    def symbols(rhs: Sequence[str]) -> tuple[Symbol, ...]:
        spelled = [Nonterminal(name) if name in totals else Terminal(name) for name in rhs]
        return tuple(spelled[::-1] if mirrored else spelled)

    counted.sort(key=lambda rule: -rule[2])
    return Grammar("S", [Rule(lhs, symbols(rhs), uses / totals[lhs]) for lhs, rhs, uses in counted])


def _entropy_of_first(words: Ints) -> float:
    counts = np.bincount(words[1:][words[:-1] < 0] + 1)
    return float(entr(counts / counts.sum()).sum())


def _ending(stream: Ints, classes: int) -> Floats:
    pairs = count_pairs(stream[:-1], stream[1:], classes)
    uses = pairs.sum(axis=1).astype(float)
    uses[0] = uses[uses == 0] = np.nan
    return np.asarray(pairs[:, 0] / uses)


def _rules(stream: Ints, ending: Floats, names: Sequence[str], mirrored: bool) -> Iterator[Counted]:
    phrases, stream = find_phrases(stream, ending)
    # Each class or phrase by its outer classes, which are all that its neighbours see.
    firsts, lasts, units = list(range(len(names))), list(range(len(names))), list(names)
    for first, rest, uses in phrases:
        firsts.append(first)
        lasts.append(lasts[rest])
        ends = names[first], names[lasts[rest]]
        units.append("_".join(ends[::-1] if mirrored else ends))
        yield units[-1], (units[first], units[rest]), uses
    past, onward = ("before_{}", "up_to_{}") if mirrored else ("after_{}", "{}_onward")
    for unit, uses in enumerate(np.bincount(stream).tolist()):
        if unit and uses:
            rhs = units[unit], past.format(names[lasts[unit]])
            yield onward.format(names[firsts[unit]]), rhs, uses
    pairs = count_pairs(np.take(lasts, stream[:-1]), np.take(firsts, stream[1:]), len(names))
    table = factored(pairs)
    shared = [f"rest_{number + 1}" for number in range(len(table) - len(names))]
    heads = ["S", *map(past.format, names[1:]), *shared]
    sides = [(), *((name,) for name in chain(map(onward.format, names[1:]), shared))]
    for row, column in np.argwhere(table):
        yield heads[row], sides[column], int(table[row, column])
