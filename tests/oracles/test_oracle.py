import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from lattice import (
    Grammar,
    OracleError,
    Tie,
    asking_oracle,
    command_oracle,
    function_oracle,
    grammar_oracle,
    listening,
)
from lattice.oracles.convert import as_oracle
from lattice.oracles.oracle import OutOfQueries

A, B, AB = ("a",), ("b",), ("a", "b")


def test_no_question_is_asked_twice():
    asked = []
    oracle = as_oracle(lambda text: asked.append(text) or text == "a b")
    assert oracle.ask([AB, A, AB]) == [True, False, True]
    assert (oracle(A), oracle(B), oracle.queries) == (False, False, 3)
    assert asked == ["a b", "a", "b"]


def test_the_questions_that_fit_are_answered_before_it_runs_out():
    oracle = function_oracle(str.isalpha)
    oracle.max_queries = 2
    with pytest.raises(OutOfQueries):
        oracle.ask([A, AB, B])
    assert oracle.answers == {A: True, AB: False}
    assert oracle(A)


def test_a_grammar_judges_the_text_however_it_was_cut():
    grammar = Grammar.from_text("S -> 'ab' 'c'")
    assert grammar_oracle(grammar).ask([("ab", "c"), ("a", "b", "c")]) == [True, False]
    assert grammar_oracle(grammar, "chars").ask([tuple("ab c"), tuple("abc")]) == [True, False]


def test_an_executor_gets_the_questions_and_the_answers_keep_their_order():
    sentences = [("a",) * n for n in range(40)]
    with ThreadPoolExecutor(3) as executor:
        oracle = grammar_oracle(Grammar.from_text("S -> 'a' 'a' S |"), executor=executor)
        assert oracle.ask(sentences) == [True, False] * 20


def test_a_person_is_asked_until_the_reply_is_clear_and_may_quit():
    replies = iter(["", "perhaps", " Yes", "n", "q"])
    oracle = asking_oracle(prompt=lambda _: next(replies))
    assert oracle.ask([A, B]) == [True, False]
    for _ in range(2):
        with pytest.raises(OutOfQueries):
            oracle(AB)


def test_the_end_of_the_input_is_not_a_no():
    def closed(_):
        raise EOFError

    with pytest.raises(OracleError, match="a b"):
        asking_oracle(prompt=closed)(AB)


def test_a_branch_has_its_own_allowance_and_repeats_no_question():
    asked = []
    oracle = as_oracle(lambda text: asked.append(text) or text == "a")
    oracle.max_queries = 2
    oracle.ask([A, B])
    with oracle.branch() as branch:
        assert (branch.ask([A, AB]), branch.queries, oracle.queries) == ([True, False], 2, 2)
    assert oracle.branch().ask([AB]) == [False]
    assert asked == ["a", "b", "a b"]


def test_a_batch_that_is_stopped_does_not_harm_the_next(script):
    def stop(*_):
        raise KeyboardInterrupt

    questions = [("a",) * n for n in range(1, 6)]
    with command_oracle(script("sleep 0.05"), jobs=2) as oracle:
        with pytest.raises(KeyboardInterrupt) as stopped, listening(stop):
            oracle.branch().ask(questions)
        with listening(lambda *_: traceback.clear_frames(stopped.tb)):
            assert all(oracle.branch().ask(questions))


def test_a_grammar_answers_as_it_parses():
    plain = Grammar.from_text("S -> O C\nO -> 'a' | '?'\nC -> 'a' | '?'")
    oracle = grammar_oracle(replace(plain, ties=(Tie("O", "C"),), unknown="?"))
    assert oracle.ask([("a", "a"), ("a", "?"), ("b", "b")]) == [True, False, True]
    assert oracle.judge.identity() != grammar_oracle(plain).judge.identity()
