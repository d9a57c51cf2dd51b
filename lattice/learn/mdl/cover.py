"""New rules for sentences that a grammar does not derive."""

from collections.abc import Sequence

import numpy as np

from lattice.learn.mdl import settings
from lattice.learn.mdl.circuit import Parser
from lattice.learn.mdl.description import NO_FIT, Evidence, Fit, symbol_bits
from lattice.learn.mdl.rules import (
    FIRST_TERMINAL,
    START,
    Production,
    Rules,
    alternatives,
    plus,
    tidy,
    under_new_start,
)
from lattice.learn.mdl.spans import spans_of

# Auxiliary nonterminals, which let any string of symbols be a right-hand side.
_WORD, _SYMBOL, _STRING = map(chr, range(0xD000, 0xD003))


def covering(rules: Rules, evidence: Evidence) -> Fit:
    """Extend the rules to all the evidence, by listing or by patching: whichever is shorter."""
    missing = evidence.underived(rules)
    best = evidence.fit(listed(rules, missing))
    if best is NO_FIT:
        best = evidence.fit(listed_apart(rules, missing))
    if rules and missing:
        fit = evidence.fit(tidy(patched(rules, missing, evidence)), best)
        best = min(best, fit, key=lambda fit: fit.bits)
    return best


def listed(rules: Rules, sentences: Sequence[str]) -> Rules:
    """Add each sentence as a rule of the start symbol, and so wherever that recurs."""
    return rules | {(START, sentence): 1.0 for sentence in sentences}


def listed_apart(rules: Rules, sentences: Sequence[str]) -> Rules:
    """Add these sentences and no others."""
    return tidy(listed(under_new_start(rules), sentences)) if sentences else rules


def patched(rules: Rules, sentences: Sequence[str], evidence: Evidence) -> Rules:
    """Add the cheapest rules that derive each sentence.

    This is error-correcting parsing (Aho and Peterson 1972): the grammar gets every possible rule,
    at a weight that stands for its bits, and keeps those of the likeliest derivations.
    """
    weights = _with_every_rule(rules, sorted(set("".join(sentences))))
    parser, spans = Parser(weights, evidence.is_tiny), spans_of(sentences)
    circuit = parser.parse(spans)
    evidence.budget.spend(
        2 * circuit.work + spans.work + 10 * settings.STEPS_PER_CALL * len(sentences)
    )
    counted = []
    for derivation in parser.best_derivations(circuit, np.array(list(weights.values()))):
        counted += [(*rule, 1.0) for rule in _new_rules(derivation)]
    return plus(rules, counted)


def _with_every_rule(rules: Rules, words: list[str]) -> Rules:
    symbol = 2 ** -symbol_bits(rules)
    sides = alternatives(rules)
    weights = {
        (lhs, rhs): (uses / sum(side.values())) ** settings.RULE_DAMPING
        for lhs, side in sides.items()
        for rhs, uses in side.items()
    }
    weights |= {(_WORD, word): symbol * settings.WORD_FACTOR for word in words}
    weights |= {(_SYMBOL, lhs): symbol for lhs in sides} | {(_SYMBOL, _WORD): 1.0}
    weights |= {(_STRING, _SYMBOL + _SYMBOL): 1.0, (_STRING, _STRING + _SYMBOL): 1.0}
    weights |= {
        (host, side): symbol**settings.NEW_RULE_SYMBOLS
        for host in (START, *sides)
        for side in (_WORD, _STRING)
    }
    return weights


def _new_rules(derivation: list[Production]) -> list[Production]:
    """The rules that a leftmost derivation spells out through the auxiliary nonterminals."""
    steps, new = iter(derivation), []

    def spelt(symbol: str) -> str:
        if symbol >= FIRST_TERMINAL:
            return symbol
        lhs, rhs = next(steps)
        string = "".join([spelt(child) for child in rhs])
        if lhs >= _WORD:
            return string
        if rhs in (_WORD, _STRING):
            new.append((lhs, string))
        return lhs

    if derivation:
        spelt(START)
    return new
