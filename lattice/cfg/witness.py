"""Looking for a sentence that one grammar derives and the other does not."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Terminal
from lattice.cfg.parsing.parser import expect
from lattice.cfg.probes import Prober
from lattice.cfg.shortest import SentencesByLength, by_length
from lattice.errors import LimitError
from lattice.progress import report
from lattice.tokens import Sentence

RANDOM_SENTENCES = 2000
LONGEST_PROBE = 500
LONGEST_CUT = 12
PARSING_STEPS = 100_000_000
# Terminals in a longer rule are not compared, which would cost the square of its length.
LONGEST_TWIN_RULE = 12


def twins(*grammars: Grammar) -> list[list[str]]:
    """The terminals, in sorted classes that each grammar allows in just the same places."""
    places = defaultdict(set)
    for side, grammar in enumerate(grammars):
        for rule in grammar.rules:
            for index, symbol in enumerate(rule.rhs):
                if isinstance(symbol, Terminal):
                    rest = (
                        rule.rhs[:index] + rule.rhs[index + 1 :]
                        if len(rule.rhs) <= LONGEST_TWIN_RULE
                        else symbol
                    )
                    places[symbol.text].add((side, rule.lhs, index, rest))
    alike = defaultdict(list)
    for text in sorted(places):
        alike[frozenset(places[text])].append(text)
    return list(alike.values())


def without_twins(first: Grammar, second: Grammar) -> tuple[Grammar, Grammar]:
    """Keep one of each set of terminals that both grammars allow in just the same places.

    Putting one such terminal for another never changes either verdict, so this loses no shortest
    witness, and it leaves far fewer sentences of each length.
    """
    dropped = {Terminal(text) for texts in twins(first, second) for text in texts[1:]}
    one, other = (
        replace(grammar, rules=[rule for rule in grammar.rules if dropped.isdisjoint(rule.rhs)])
        for grammar in (first, second)
    )
    return one, other


def first_difference(
    first: Grammar, second: Grammar, max_length: int, max_work: int
) -> tuple[Sentence | None, int | None]:
    """Compare all sentences, length by length, while the work lasts.

    The result is the shortest witness if one turned up, and the length up to which the grammars
    agree: None if both languages ran out, so that they agree altogether.
    """
    most = max_work // 8
    languages = [SentencesByLength(grammar, max_work) for grammar in (first, second)]
    while lengths := [n for language in languages if (n := language.next_length) is not None]:
        length = min(lengths)
        if length > max_length:
            return None, max_length
        report("lengths compared", length)
        try:
            ours, theirs = (
                each.take(most) if each.next_length == length else [] for each in languages
            )
        except LimitError:
            return None, length - 1
        # Both lists are in order, so the first difference is real even if they were cut short.
        if ours != theirs:
            return min(set(ours) ^ set(theirs)), length - 1
        if len(ours) == most:
            return None, length - 1
    return None, None


def longer_difference(
    first: Grammar, second: Grammar, seed: int, max_length: int | None
) -> Sentence | None:
    """A witness among random sentences and one for each rule, cut down as far as it will go."""
    longest = LONGEST_PROBE if max_length is None else max_length
    probes: set[Sentence] = set()
    for grammar in first, second:
        probes.update(Prober(grammar, longest).characteristic())
        with suppress(LimitError):
            probes.update(grammar.generate(RANDOM_SENTENCES, seed, max_length))
    expect(probes)
    budget = Budget(PARSING_STEPS)
    witness = None
    while (shorter := _shortest_witness(first, second, probes, budget)) is not None:
        witness = shorter
        probes = {
            witness[:start] + witness[start + cut :]
            for start in range(len(witness))
            for cut in range(1, LONGEST_CUT)
        }
    return witness


def _shortest_witness(
    first: Grammar, second: Grammar, probes: Iterable[Sentence], budget: Budget
) -> Sentence | None:
    for probe in sorted(probes, key=by_length):
        if budget.exhausted:
            break
        if first.parser.accepts(probe, budget) != second.parser.accepts(probe, budget):
            return probe
    return None
