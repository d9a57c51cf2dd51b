from dataclasses import replace

import pytest
from cfg.brute_force import language, small_grammar

from lattice import Grammar, InputError, Preprocessing, Tie
from lattice.learn.minimal import minimise
from lattice.learn.smallest.agreement import longest_unpumped
from lattice.learn.smallest.search import is_binary


def cfg(*lines):
    return Grammar.from_text("\n".join(lines))


def test_a_roundabout_grammar_becomes_the_textbook_one():
    grammar = cfg("S -> 'a' T", "T -> 'b' | 'a' U 'b'", "U -> 'b' | 'a' T 'b'")
    result = minimise(grammar)
    assert result.size == 7
    assert language(result, 12) == language(grammar, 12)
    assert result.origin.proven_minimal


def test_a_result_that_was_tested_and_not_proved_equal_says_so():
    result = minimise(cfg("S -> S S | '(' S ')' | '(' ')'"))
    assert result.size < 10
    assert "not a proof" in result.origin.basis


@pytest.mark.parametrize("seed", [1, 2, 5])
@pytest.mark.parametrize("binary", [False, True])
def test_the_language_is_kept(seed, binary):
    grammar = small_grammar(seed)
    result = minimise(grammar, binary=binary)
    assert language(result, 7) == language(grammar, 7)
    assert is_binary(result) if binary else result.size <= grammar.size


@pytest.mark.parametrize("doublings", [3, 30])
def test_a_bound_on_the_length_is_kept_however_far_off(doublings):
    rules = [f"A{n} -> A{n - 1} A{n - 1} | 'a'" for n in range(doublings, 0, -1)]
    result = minimise(cfg(*rules, "A0 -> 'a'"))
    assert result.accepts("a " * 8)
    assert result.accepts("a " * 9) == (doublings > 3)
    assert longest_unpumped(result) == 2**doublings


def test_a_gap_that_comes_only_every_210_tokens_is_kept():
    """The lengths that one of 2, 3, 5 and 7 does not divide."""
    rules = ["S -> P2 | P3 | P5 | P7"]
    for prime in (2, 3, 5, 7):
        rules += [f"P{prime} -> " + "'a' " * rest for rest in range(1, prime)]
        rules += [f"P{prime} -> " + "'a' " * prime + f"P{prime}"]
    assert minimise(cfg(*rules)).accepts_all(["a " * 209, "a " * 210]) == [True, False]


def test_a_grammar_without_sentences_is_refused():
    with pytest.raises(InputError, match="no sentence"):
        minimise(cfg("S -> 'a' S"))


def test_a_minimised_grammar_reads_words_as_before():
    grammar = replace(cfg("S -> 'a' T", "T -> '?'"), unknown="?", preprocessing=Preprocessing(True))
    assert minimise(grammar).accepts("A new")


def test_ties_survive_minimising():
    grammar = replace(cfg("S -> O C", "O -> 'a' | 'b'", "C -> 'a' | 'b'"), ties=(Tie("O", "C"),))
    assert minimise(grammar).accepts_all(["a a", "a b"]) == [True, False]
