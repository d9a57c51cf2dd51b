import random
from dataclasses import replace
from itertools import permutations

import pytest
from cfg.brute_force import language, small_grammar

from lattice import Grammar, Rule, Terminal, compare
from lattice.cfg.isomorphism import renaming
from lattice.cfg.renaming import rename
from lattice.cfg.structure import same_structures
from lattice.cfg.transform import binarise


def with_brackets(grammar):
    """Its sentences are the unlabelled trees of the other."""
    rules = [Rule(r.lhs, (Terminal("["), *r.rhs, Terminal("]"))) for r in grammar.rules]
    return replace(grammar, rules=rules)


def less_a_rule(grammar):
    return replace(grammar, rules=grammar.rules[:-1])


def cycles(*lengths):
    """Grammars in which every nonterminal but the start looks like every other."""
    rules = [f"S -> A{c}_{n}" for c, length in enumerate(lengths) for n in range(length)]
    rules += [
        f"A{c}_{n} -> 'a' A{c}_{(n + 1) % length} | 'b'"
        for c, length in enumerate(lengths)
        for n in range(length)
    ]
    return Grammar.from_text("\n".join(rules))


def test_the_witness_is_the_first_sentence_on_which_they_differ():
    for grammar in map(small_grammar, range(60)):
        other = less_a_rule(grammar)
        differences = language(grammar, 4) ^ language(other, 4)
        expected = min(differences, key=lambda sentence: (len(sentence), sentence), default=None)
        assert compare(grammar, other, max_length=4).witness == expected


def test_renamed_and_shuffled_grammars_are_isomorphic():
    for seed, names in enumerate(permutations("WXYZ")):
        grammar = small_grammar(seed, names="SABC")
        other = rename(grammar, dict(zip("SABC", names, strict=True)))
        other = replace(other, rules=random.Random(seed).sample(other.rules, len(other.rules)))
        assert set(rename(grammar, renaming(grammar, other)).rules) == set(other.rules)


def test_isomorphism_is_not_fooled_by_nonterminals_that_look_alike():
    assert renaming(cycles(6), cycles(3, 3)) is None
    assert renaming(cycles(2, 4), cycles(4, 2)) is not None


def test_structural_equivalence_is_that_of_the_bracketed_languages():
    for grammar in map(small_grammar, range(40)):
        other = less_a_rule(grammar)
        bracketed = compare(with_brackets(grammar), with_brackets(other), max_length=22)
        assert same_structures(grammar, other) == (bracketed.witness is None)


def test_structural_is_weaker_than_isomorphic():
    result = compare(cycles(6), cycles(3, 3))
    assert (result.isomorphic, result.structural, result.agree_up_to) == (False, True, None)


def test_weak_equivalence_states_its_length():
    left, right = map(Grammar.from_text, ["S -> 'a' S | 'a'", "S -> S 'a' | 'a'"])
    result = compare(left, right, max_length=9)
    assert (result.structural, result.agree_up_to, result.witness) == (False, 9, None)


def test_finite_languages_are_compared_whole():
    grammar = Grammar.from_text("S -> 'a' 'b' 'c' | 'd'")
    assert compare(grammar, binarise(grammar)).agree_up_to is None


def test_a_large_lexicon_does_not_hide_a_long_witness():
    words = "\nW -> " + " | ".join(f"'w{n}'" for n in range(100))
    endless, bounded = "S -> W S | W", "S -> " + " | ".join("W " * n for n in range(1, 12))
    result = compare(Grammar.from_text(endless + words), Grammar.from_text(bounded + words))
    assert (result.witness, result.witness_is_shortest) == (("w0",) * 12, True)


@pytest.mark.parametrize("rare", [" | " + "'c' " * 30, " | " + "'c' " * 29 + "S"])
def test_a_witness_beyond_the_exhaustive_search_is_found_and_not_called_shortest(rare, monkeypatch):
    monkeypatch.setattr("lattice.cfg.compare.DEFAULT_WORK", 2000)
    monkeypatch.setattr("lattice.cfg.compare.MAX_WORK", 4000)
    monkeypatch.setattr("lattice.cfg.witness.RANDOM_SENTENCES", 5)
    common = "S -> 'a' S | 'b' S | 'b'"
    result = compare(Grammar.from_text(common), Grammar.from_text(common + rare))
    assert (len(result.witness), result.witness_is_shortest) == (30, False)


def test_a_long_witness_earns_the_work_that_shows_it_is_the_shortest(monkeypatch):
    monkeypatch.setattr("lattice.cfg.compare.DEFAULT_WORK", 200)
    monkeypatch.setattr("lattice.cfg.witness.RANDOM_SENTENCES", 5)
    common = "S -> 'a' S | 'b' S | 'b'"
    result = compare(Grammar.from_text(common), Grammar.from_text(common + " | " + "'c' " * 10))
    assert (result.witness, result.witness_is_shortest) == (("c",) * 10, True)
