"""The smallest grammar of a grammar's language."""

from dataclasses import replace

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Origin
from lattice.cfg.transform import trim
from lattice.errors import InputError
from lattice.learn.naming import named
from lattice.syntax.oracles.grammars import grammar_oracle
from lattice.syntax.smallest.agreement import (
    LONGEST_COUNTED,
    count_alike,
    longest_unpumped,
    tests_of,
)
from lattice.syntax.smallest.search import STEPS, cost_of, fits_search, rewritten, smallest_grammar
from lattice.wording import counted

# Past this, a difference could hide in sentences too long to test, so only safe rewrites are made.
LONGEST_UNPUMPED = 150
ATTEMPTS = 3

REWRITTEN = "Made only by rewrites that cannot change the language."


def minimise(
    grammar: Grammar, *, binary: bool = False, seed: int = 0, time_limit: float | None = None
) -> Grammar:
    """The smallest grammar found for the same language. Its `origin` says what was checked.

    With `binary` it has rules X → Y Z and X → a only, and the fewest nonterminals, then rules.

    >>> print(minimise(Grammar.from_text("S -> 'a' S 'b' | 'a' 'a' S 'b' 'b' | 'a' 'b'")))
    S → a S b | a b
    """
    grammar = trim(grammar)
    if not grammar.rules:
        raise InputError("the grammar derives no sentence, so there is nothing to minimise.")
    safe = rewritten(grammar, binary)
    compact = rewritten(grammar, False) if binary else safe
    if not fits_search(compact) or (depth := longest_unpumped(compact)) > LONGEST_UNPUMPED:
        return _finished(safe, Origin("minimal", f"{REWRITTEN} It is too large to search further."))
    oracle, budget = grammar_oracle(grammar), Budget(STEPS, time_limit)
    horizon = max(2 * depth + 8, 40)
    own_tests = tests_of(compact, horizon, seed)
    for _ in range(ATTEMPTS):
        found, proven, _ = smallest_grammar(
            [], oracle, binary=binary, seed=seed, budget=budget, start_from=grammar
        )
        if cost_of(found, binary) >= cost_of(safe, binary):
            return _finished(safe, Origin("minimal", REWRITTEN, proven))
        tests = list(dict.fromkeys([*own_tests, *tests_of(found, horizon, seed)]))
        # The oracle keeps its answers, so the next attempt is held to any that this one fails.
        if oracle.ask(tests) == found.accepts_all(tests) and count_alike(compact, found):
            basis = (
                f"It agrees with the grammar it came from on {counted(len(tests), 'string')} of up "
                f"to {max(map(len, tests)):,} tokens, chosen by the rules of both, and on which "
                f"lengths and numbers of each token are possible, up to {LONGEST_COUNTED:,}. "
                "That is a test, not a proof."
            )
            return _finished(found, Origin("minimal", basis, proven))
    return _finished(safe, Origin("minimal", f"{REWRITTEN} Smaller grammars failed the tests."))


def _finished(grammar: Grammar, origin: Origin) -> Grammar:
    return named(replace(grammar, origin=origin))
