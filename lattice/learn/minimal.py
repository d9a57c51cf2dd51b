"""The smallest grammar of a language, given a grammar of it or an oracle."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Origin
from lattice.cfg.probes import Prober
from lattice.cfg.rewrite.redundant import simplify
from lattice.cfg.transform import trim
from lattice.corpus.corpus import Corpus, as_corpus
from lattice.errors import InputError
from lattice.learn.naming import named
from lattice.learn.smallest import settings
from lattice.learn.smallest.agreement import agreement, longest_unpumped
from lattice.learn.smallest.alphabet import Alphabet
from lattice.learn.smallest.candidates import cost_of
from lattice.learn.smallest.search import Smallest, cheapest_binary, rewritten, search
from lattice.oracles.convert import OracleLike, as_oracle
from lattice.oracles.oracle import Oracle
from lattice.progress import note

REWRITTEN = "Only rewrites that keep the language were made."


def minimise(
    grammar: Grammar, *, binary: bool = False, seed: int = 0, time_limit: float | None = None
) -> Grammar:
    """Find a smallest grammar of the same language.

    Parameters
    ----------
    grammar : Grammar
        Any grammar that derives a sentence. One with ties is returned as it is, unless `binary`
        is asked for, which drops them.
    binary : bool
        Allow only rules X → Y Z and X → a, and seek the fewest nonterminals, then the fewest rules.
        Otherwise any rules are allowed, and the size is made least.
    seed : int
        The same seed gives the same grammar.
    time_limit : float, optional
        Seconds after which to stop searching, in place of the default number of steps.

    Returns
    -------
    Grammar
        It has no probabilities. Its `origin` says what was tested and what was proved.

    Raises
    ------
    InputError
        If the grammar derives no sentence.

    Examples
    --------
    >>> print(minimise(Grammar.from_text("S -> 'a' S 'b' | 'a' 'a' S 'b' 'b' | 'a' 'b'")))
    S → a S b | a b

    References
    ----------
    Clark (2013), "The syntactic concept lattice".
    """
    grammar = trim(grammar)
    if not grammar.rules:
        raise InputError("the grammar derives no sentence, so there is nothing to minimise.")
    if grammar.ties and not binary:
        basis = "It is left as it is, since a rewrite would lose its ties."
        return replace(grammar, origin=Origin("minimal", basis))
    if grammar.ties:
        note("Binary rules cannot hold ties, so closing names need no longer match.")
    found = _minimised(
        Grammar(grammar.start, grammar.rules, grammar.tokens), binary, seed, time_limit
    )
    return replace(found, unknown=grammar.unknown, preprocessing=grammar.preprocessing)


def _minimised(grammar: Grammar, binary: bool, seed: int, time_limit: float | None) -> Grammar:
    budget = Budget(settings.STEPS, time_limit)
    compact = simplify(grammar, time_limit)
    safe = cheapest_binary(grammar, compact) if binary else compact
    if not _fits_search(compact):
        return _finished(safe, f"{REWRITTEN} It is too large or too deep for a search.", budget)
    oracle = as_oracle(compact, compact.tokens)
    for _ in range(settings.ATTEMPTS):
        found, proven, _ = _search_by_classes(compact, safe, oracle, binary, seed, budget)
        if cost_of(found, binary) >= cost_of(safe, binary):
            return _finished(safe, REWRITTEN, budget, proven)
        # The oracle keeps its answers, so the next attempt is held to any that this one fails.
        if checked := agreement(compact, found, oracle, seed):
            return _finished(found, checked, budget, proven)
    return _finished(safe, f"{REWRITTEN} The smaller grammars found failed the tests.", budget)


def smallest_grammar(
    sentences: Corpus | Iterable[str],
    *,
    oracle: OracleLike,
    binary: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
) -> Grammar:
    """Search an oracle's lattice for a smallest grammar that derives some sentences.

    It explores no further than the sentences and their table lead, and asks many questions. For
    a large alphabet or a slow oracle, use `learn`.

    Parameters
    ----------
    sentences : Corpus or iterable of str
        Sentences of the language, which between them show all its constructions.
    oracle : Oracle, Grammar or function from str to bool
        Says whether a string is a sentence.
    binary, seed, time_limit
        As for `minimise`.

    Returns
    -------
    Grammar
        It derives every one of the sentences. Its `origin` says how far to trust it.

    Raises
    ------
    InputError
        If there is no sentence.
    OracleError
        If the oracle rejects a sentence that the table needs.

    Examples
    --------
    >>> target = Grammar.from_text("S -> 'a' S 'b' | 'a' 'b'")
    >>> smallest_grammar(["a b", "a a b b", "a a a b b b"], oracle=target).size
    7
    """
    corpus = as_corpus(sentences)
    if not corpus:
        raise InputError("there are no sentences to learn from.")
    oracle, budget = as_oracle(oracle, corpus.tokens), Budget(settings.STEPS, time_limit)
    found, proven, tested = search(list(corpus), [], oracle, binary, seed, budget)
    basis = (
        "The oracle accepted every sentence of it that was tried."
        if tested
        else "It is untested: no grammar had passed yet, so some sentences are only listed."
    )
    return _finished(found, basis, budget, proven, oracle.queries)


def _fits_search(grammar: Grammar) -> bool:
    """Whether a trimmed grammar is small enough, and its rules show in short enough sentences."""
    return (
        Alphabet(grammar).reduce(grammar).size <= settings.MAX_SIZE
        and len(Prober(grammar, settings.LONGEST_NEEDED).rules) == len(grammar.rules)
        and longest_unpumped(grammar) <= settings.LONGEST_NEEDED
    )


def _search_by_classes(
    compact: Grammar, safe: Grammar, oracle: Oracle, binary: bool, seed: int, budget: Budget
) -> Smallest:
    """Search with one token for each class of like ones, and again with all if they are few."""
    alphabet, known = Alphabet(compact), [compact, safe]
    if alphabet.classes:
        found = search([], [simplify(alphabet.reduce(compact))], oracle, binary, seed, budget)
        expanded = rewritten(alphabet.expand(found.grammar, binary), binary)
        best = min(safe, expanded, key=partial(cost_of, binary=binary))
        if not alphabet.is_small:
            return Smallest(best, proven=False)
        known = [simplify(best), best]
    return search([], known, oracle, binary, seed, budget)


def _finished(
    grammar: Grammar, basis: str, budget: Budget, proven: bool = False, queries: int = 0
) -> Grammar:
    if proven:
        basis += " The solver proved that its lattice has no smaller grammar."
    elif budget.cut_short:
        basis += " The search was cut short by one of its limits."
    return named(replace(grammar, origin=Origin("minimal", basis, proven, queries)))
