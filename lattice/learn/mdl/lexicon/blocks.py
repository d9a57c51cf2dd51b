"""New word classes: the blocks of the table of words against places.

A block is a set of places with one list of words, as a concept is. Two blocks become one when the
words or the rules that they share save more bits than their difference is worth. So a class whose
places hold different words falls apart, and a word that stands in two blocks has two classes.
"""

import math
from typing import NamedTuple

import numpy as np

from lattice.learn.mdl import settings
from lattice.learn.mdl.latent import Floats, Ints
from lattice.learn.mdl.lexicon.classes import pooled
from lattice.learn.mdl.lexicon.places import FIRST_PLACE, PlaceTable
from lattice.learn.mdl.lexicon.tagged import Tagged
from lattice.learn.mdl.rules import Rules, summed, terminal, tidy


class Classified(NamedTuple):
    """Rules over the new classes, each word's (row) uses in each class, and the corpus retagged."""

    rules: Rules
    lexicon: Floats
    tagged: Tagged


def reclassified(tagged: Tagged, table: PlaceTable) -> Classified:
    """Make a class of each block."""
    words = tagged.corpus.ids
    counts = np.array([np.bincount(words, chances) for chances in table.chances.T], float)
    counts[counts.sum(axis=1) < settings.LEAST_USES] = 0
    block_of = _blocks(counts, _contexts(table) * counts.sum(axis=1, keepdims=True))
    in_block = np.eye(block_of.max() + 1)[block_of] * counts.any(axis=1, keepdims=True)
    lexicon = counts.T @ in_block
    lexicon[(lexicon < settings.LEAST_USES) & (lexicon < lexicon.max(axis=1, keepdims=True))] = 0
    named = {FIRST_PLACE + place: terminal(block) for place, block in enumerate(block_of.tolist())}
    used = [(*rule, uses) for rule, uses in table.rules.items() if uses >= settings.LEAST_USES]
    rules = tidy(summed((lhs, rhs.translate(named), uses) for lhs, rhs, uses in used))

    # In a sentence that is not derived, a word gets the block that is most like its old class.
    tags, lost = block_of[table.chances.argmax(axis=1)], ~table.chances.any(axis=1)
    became = np.eye(tagged.counts.shape[1])[table.tags].T @ (in_block * counts.sum(axis=1)[:, None])
    likeness = (lexicon[words[lost]] + 1e-9) * (became[tagged.tags[lost]] + 1e-3)
    tags[lost] = likeness.argmax(axis=1)
    unlisted = (lexicon.sum(axis=1) == 0)[words]
    np.add.at(lexicon, (words[unlisted], tags[unlisted]), 1)
    return Classified(rules, lexicon, Tagged(tagged.corpus, tags))


def _contexts(table: PlaceTable) -> Floats:
    """For each place (row), a 1 in the column of its context A → l □ r."""
    old = {FIRST_PLACE + place: terminal(tag) for place, tag in enumerate(table.tags.tolist())}
    contexts = [
        (lhs, rhs[:at].translate(old), rhs[at + 1 :].translate(old))
        for lhs, rhs in table.rules
        for at, symbol in enumerate(rhs)
        if ord(symbol) >= FIRST_PLACE
    ]
    columns = [contexts.index(context) for context in contexts]
    return np.eye(len(contexts))[columns]


def _blocks(words: Floats, contexts: Floats) -> Ints:
    """The block of each place, by merging the two that save most for as long as any do."""
    counts = np.hstack([words, contexts])
    prices = np.repeat(
        [math.log(words.shape[1]), settings.RULE_NATS], [words.shape[1], contexts.shape[1]]
    )
    totals = words.sum(axis=1)
    block_of = np.arange(len(counts))

    def savings(one: int) -> Floats:
        held = np.flatnonzero(counts[one] > settings.NEGLIGIBLE_USES)
        own, others = counts[one, held], counts[:, held]
        shared = np.minimum(np.minimum(own, others), 1) @ prices[held]
        saved = shared + pooled(own, others).sum(axis=1) - pooled(totals[one], totals)
        saved[one] = 0
        return np.asarray(saved * (totals > 0) * (totals[one] > 0))

    saved = np.array([savings(one) for one in range(len(counts))])
    while saved.max() > 1:
        kept, lost = np.unravel_index(saved.argmax(), saved.shape)
        block_of[block_of == lost] = kept
        counts[kept] += counts[lost]
        totals[kept] += totals[lost]
        counts[lost] = totals[lost] = saved[lost] = saved[:, lost] = 0
        saved[kept] = saved[:, kept] = savings(int(kept))
    block_of[totals[block_of] == 0] = totals.argmax()
    return np.unique(block_of, return_inverse=True)[1]
