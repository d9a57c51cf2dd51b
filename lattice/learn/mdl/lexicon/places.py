"""The table of words against the places in a grammar's rules where they stand.

A place is one terminal in one rule. Inside-outside, with every word allowed every class, says in
which place each token stands. So a word moves to the class that it needs, or gets several.

All sentences of one length share a circuit: that of the string "first token, second token, …" under
a grammar in which each place derives each of those. Only the weights of those rules differ.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lattice.compiled import kernel
from lattice.learn.mdl import settings
from lattice.learn.mdl.circuit import Circuit, Parser
from lattice.learn.mdl.latent import Floats, Ints
from lattice.learn.mdl.lexicon.membership import shares_of_classes
from lattice.learn.mdl.lexicon.tagged import Tagged
from lattice.learn.mdl.likelihood import expected_uses, inside_weights
from lattice.learn.mdl.rules import FIRST_TERMINAL, Rules, normalised, terminal
from lattice.learn.mdl.spans import spans_of
from lattice.progress import report

FIRST_PLACE = 0x1000
# Sentences are parsed so many at a time, which bounds the memory.
BATCH = 32


@dataclass(frozen=True)
class PlaceTable:
    """In `rules`, place p is the symbol FIRST_PLACE + p. It was a terminal for class tags[p].

    `chances` has the probability that each token (row) stands in each place (column). What a row
    lacks of 1 is the probability that its sentence is a mistake. `nats` are those of the corpus.
    """

    rules: Rules
    tags: Ints
    chances: NDArray[np.float32]
    nats: float


def place_table(tagged: Tagged, rules: Rules, noise: Mapping[str, float], seed: int) -> PlaceTable:
    """Let each word choose its classes anew. `noise` has each string's chance as a mistake."""
    parser = _PlaceParser(tagged, rules, noise)
    classes = np.eye(tagged.counts.shape[1], dtype=np.float32)[parser.tags]
    tokens = _some_of_each_word(tagged.corpus.ids, seed)
    words, frequencies = tagged.corpus.ids[tokens], tagged.corpus.frequencies[:, None]
    counts, firsts = tagged.counts, np.unique(tagged.corpus.offsets)[:-1]
    for done in range(settings.CHOOSING_ROUNDS):
        report("Correcting word classes", done, settings.CHOOSING_ROUNDS)
        # A class of many words takes in another more readily than one of few.
        openness = ((counts > settings.LEAST_USES).sum(axis=0) + 0.1) / len(counts)
        # One use is taken off, so that a token is no evidence for its own class.
        weights = np.maximum(counts - 1, 0) + settings.NEW_CLASS * openness
        weights /= counts.sum(axis=0) + 1
        table = parser.table(weights)
        chances = table.chances[tokens] @ classes
        # Each word's probability in each class, if all its uses were there.
        if_joined = frequencies / (frequencies + counts.sum(axis=0) - counts)
        likelihoods = chances * (if_joined / weights)[words]
        mistaken = np.maximum(1 - chances.sum(axis=1), 1e-9)
        # The more mistakes there are, the more often one of them looks like a new use of a word.
        surcharge = math.log(2 + (table.chances[firsts].sum(axis=1) < 0.5).sum())
        shares = shares_of_classes(words, likelihoods, mistaken, -np.log(openness), surcharge)
        counts = shares * frequencies
    return parser.table(counts / (counts.sum(axis=0) + 1e-9))


def _some_of_each_word(words: NDArray[np.int32], seed: int) -> Ints:
    """The positions of at most `TOKENS_OF_A_WORD` tokens of each word, word by word."""
    order = np.lexsort((np.random.default_rng(seed).random(len(words)), words))
    rank = np.arange(len(words)) - np.searchsorted(words[order], words[order])
    return order[rank < settings.TOKENS_OF_A_WORD]


class _PlaceParser:
    """The rules with a symbol for each place, and the circuit of each length of sentence."""

    def __init__(self, tagged: Tagged, rules: Rules, noise: Mapping[str, float]) -> None:
        self._corpus = corpus = tagged.corpus
        in_class = tagged.counts / (tagged.counts.sum(axis=0) + 1e-9)
        lengths = np.diff(corpus.offsets)
        as_mistake = np.array([noise.get(string, 0) for string in tagged.strings])
        per_token = np.repeat(as_mistake ** (1 / np.maximum(lengths, 1)), lengths)
        # The product over a sentence's tokens is its probability as a mistake.
        self._as_mistake = in_class[corpus.ids, tagged.tags] * per_token
        tags: list[int] = []

        def placed(symbol: str) -> str:
            if symbol < FIRST_TERMINAL:
                return symbol
            tags.append(ord(symbol) - ord(FIRST_TERMINAL))
            return chr(FIRST_PLACE + len(tags) - 1)

        self._rules = {(lhs, "".join(map(placed, rhs))): n for (lhs, rhs), n in rules.items()}
        self.tags = np.array(tags)
        self._batches: list[tuple[Circuit, Ints]] = []
        for n in sorted(set(lengths.tolist()) & set(range(1, settings.LONGEST_RETAGGED + 1))):
            circuit, starts = self._circuit(n), corpus.offsets[:-1][lengths == n, None]
            for first in range(0, len(starts), BATCH):
                self._batches.append((circuit, starts[first : first + BATCH] + np.arange(n)))

    def _circuit(self, length: int) -> Circuit:
        string = "".join(map(terminal, range(length)))
        fills = {(chr(FIRST_PLACE + p), at): 1.0 for at in string for p in range(len(self.tags))}
        return Parser(self._rules | fills).parse(spans_of([string]))

    def table(self, lexicon: Floats) -> PlaceTable:
        """Parse the corpus and recount the rules, given each word's probability in each class."""
        words, rules = self._corpus.ids, len(self._rules)
        chances, uses = np.zeros((len(words), len(self.tags)), np.float32), np.zeros(rules)
        in_place, shared = lexicon[:, self.tags], np.array(list(normalised(self._rules).values()))
        nats = 0.0
        for circuit, tokens in self._batches:
            fills = in_place[words[tokens]].reshape(len(tokens), -1)
            weights = np.hstack([np.tile(shared, (len(tokens), 1)), fills])
            totals = self._as_mistake[tokens].prod(axis=1) + 1e-300
            used = _uses_in_each.compiled(circuit, weights, totals)
            uses += used[:, :rules].sum(axis=0)
            chances[tokens] = used[:, rules:].reshape(*tokens.shape, -1)
            nats -= np.log(totals).sum()
        self._rules = dict(zip(self._rules, (uses + 1e-3).tolist(), strict=True))
        return PlaceTable(self._rules, self.tags, chances, nats)


@kernel
def _uses_in_each(circuit: Circuit, weights: Floats, totals: Floats) -> Floats:
    """How often each rule (column) is used in deriving the one root, under each row of weights.

    `totals` has the root's probability as a mistake. Its probability by the rules is added.
    """
    uses = np.zeros(weights.shape)
    for row in range(len(weights)):
        inside = inside_weights(circuit, weights[row])
        totals[row] += inside[circuit.roots[0]]
        derived = np.full(1, inside[circuit.roots[0]] / totals[row])
        uses[row] = expected_uses(circuit, inside, derived, weights.shape[1])
    return uses
