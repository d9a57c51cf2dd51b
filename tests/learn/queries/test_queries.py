"""The oracle learner as a whole, against references that it can only ask yes or no."""

import json
import os
import re
import subprocess
import sys

import pytest

import lattice
from lattice.cfg.formats.files import read_grammar
from lattice.cfg.grammar import Grammar
from lattice.corpus.corpus import Corpus
from lattice.learn.queries import learn
from lattice.learn.task import Task
from lattice.oracles.functions import function_oracle, parser_oracle

JSON = ['{"name": "Ada", "tags": ["x", "y"], "age": 36}', "[1, -2.5e3, true, false, null]"]


def from_text(seeds, oracle, **options):
    return lattice.learn(Corpus.of(seeds, "chars"), oracle=oracle, **options)


def matching(pattern):
    return lambda text: re.fullmatch(pattern, text) is not None


def sample(grammar):
    return ["".join(sentence) for sentence in grammar.generate(300, seed=7)]


def assert_same_language(learnt, target):
    for one, other in ((learnt, target), (target, learnt)):
        assert all(other.accepts_all(one.shortest(200) + one.generate(200, seed=7)))


@pytest.mark.parametrize(
    ("name", "nonterminals", "rules", "queries"),
    [
        ("anbn", 4, 5, 204),
        ("ab-plus", 3, 4, 169),
        ("dyck1", 3, 5, 560),
        ("equal-ab", 3, 6, 958),
        ("lukasiewicz", 3, 4, 63),
        ("arithmetic", 6, 10, 1400),
        ("anbn-or-anc2n", 9, 12, 36000),
    ],
)
def test_binary_grammars_reach_the_known_minima(fixtures, name, nonterminals, rules, queries):
    folder = fixtures / "languages" / name
    target = read_grammar(folder / "target.cfg")
    learnt = lattice.learn(lattice.read_corpus(folder / "sample.txt"), oracle=target, binary=True)
    assert_same_language(learnt, target)
    assert (len(learnt.nonterminals), len(learnt.rules)) == (nonterminals, rules)
    assert learnt.origin.queries < queries


def test_a_handful_of_seeds_gives_the_smallest_grammar(fixtures):
    target = read_grammar(fixtures / "languages" / "propositional" / "target.cfg")
    seeds = ["open not hot close", "open rain and cold close", "open snow or hot close"]
    learnt = lattice.learn([*seeds, "open hot implies hot close"], oracle=target)
    assert_same_language(learnt, target)
    assert learnt.size <= target.size


def test_json_is_learnt_with_characters_and_spaces_that_no_seed_has():
    oracle = parser_oracle(json.loads, "chars")
    learnt = from_text(JSON, oracle)
    assert learnt.origin.queries == oracle.queries < 10_000
    assert all(oracle.ask(map(tuple, sample(learnt))))
    assert learnt.accepts('\t[{"Q ?": {"": [[], 0.07E-19]}} ,\n-40]')
    assert not any(learnt.accepts_all(["[1,]", "01", "{1: 2}", '"\n"', "[tru]"]))
    assert {"String", "Number"} <= set(learnt.lexer.tokens)


def test_an_operator_that_does_not_associate_gets_a_level_of_its_own():
    target = Grammar.from_text(
        "E -> S | S '<' S | N '=' E\n S -> T | S '+' T\n T -> N | '7' | '(' E ')'\n"
        "N -> 'v' | 'w' | 'x' | 'y' | 'z'",
        "chars",
    )
    assert_same_language(from_text(["x=y=(7+z)<w+v"], target), target)


def test_a_space_is_needed_only_between_two_words():
    def accepts(text):
        tokens = "".join(
            {"not": "!", "and": "&"}.get(token, "x" if token.isalpha() else token)
            for token in re.findall("[a-z]+|[^ ]", text)
        )
        while tokens != (tokens := re.sub(r"!x|x&x|\(x\)", "x", tokens)):
            pass
        return tokens == "x" and re.fullmatch("[a-z() ]*", text) is not None

    learnt = from_text(["not p and q", "not(rain)and ( snow )"], accepts)
    assert all(learnt.accepts_all(["(a)and(b)", "not  not(c)", "u and(v)", "(u)and  v"]))
    assert not any(learnt.accepts_all(["a andb", "aand b"]))
    assert sum(map(accepts, sample(learnt))) >= 0.98 * 300


def test_numbers_keep_to_their_ranges():
    pattern = r"([01][0-9]|2[0-3]):[0-5][0-9]"
    learnt = from_text(["09:30", "23:15"], matching(pattern))
    times = [f"{hour:02}:{minute:02}" for hour in range(40) for minute in range(70)]
    assert learnt.accepts_all(times) == list(map(matching(pattern), times))


def test_a_long_seed_is_cut_down():
    seed = json.dumps([{"id": number, "v": [None, "a b"]} for number in range(60)], indent=2)
    learnt = from_text([seed], parser_oracle(json.loads, "chars"))
    assert learnt.accepts('{"k":[5,{"m":null}]}')


def test_the_empty_sentence_may_be_a_seed():
    learnt = from_text(["", "ab"], matching("(ab)*"))
    assert ["".join(sentence) for sentence in learnt.shortest(3)] == ["", "ab", "abab"]


@pytest.mark.parametrize("allowed", [1, 20, 300, 1200])
def test_running_out_of_queries_gives_a_grammar_of_the_seeds(allowed):
    oracle = parser_oracle(json.loads, "chars")
    oracle.max_queries = allowed
    learnt = from_text(JSON, oracle)
    assert all(learnt.accepts_all(JSON))
    assert oracle.queries <= allowed
    assert "cut short" in learnt.origin.basis


def test_running_out_of_time_gives_a_grammar_of_the_seeds():
    learnt = from_text(JSON, parser_oracle(json.loads, "chars"), time_limit=1e-6)
    assert all(learnt.accepts_all(JSON))
    assert "cut short" in learnt.origin.basis


def test_no_question_is_asked_twice():
    asked = []
    accepts = matching(r"[a-z]+=\d+(,[a-z]+=\d+)*")
    oracle = function_oracle(lambda text: asked.append(text) or accepts(text), "chars")
    learn(Task(Corpus.of(["width=80,h=2"], "chars"), oracle))
    assert len(asked) == len(set(asked)) > 0


def test_the_result_does_not_depend_on_the_order_of_sets():
    program = (
        "import json, lattice; from lattice.oracles.functions import parser_oracle\n"
        "seeds = lattice.Corpus.of(['[1.5, \"ab\"]'], 'chars')\n"
        "grammar = lattice.learn(seeds, oracle=parser_oracle(json.loads, 'chars'))\n"
        "print(grammar.rules, grammar.origin)"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_a_closing_name_is_tied_to_the_opening_one():
    def accepts(text):
        while text != (text := re.sub(r"<([a-z]+)>-*</\1>", "-", text)):
            pass
        return text == "-"

    learnt = from_text(["<ab><cd></cd>-</ab>", "<long>-</long>", "<x></x>"], accepts)
    assert learnt.accepts_all(["<p><q></q></p>", "<p><q></p></q>"]) == [True, False]
    assert all(map(accepts, sample(learnt)))


def commands(text):
    return (
        re.fullmatch(r" *((go|stop|wait) +[0-9]+ *(; *|! *! *))+", text, re.IGNORECASE) is not None
    )


def test_a_dictionary_offers_keywords_and_their_case_is_learnt():
    learnt = from_text(["go 1; stop 22;"], commands, dictionary=["wait", "sleep"])
    assert learnt.accepts_all(["WAIT 3;Go 4;", "sleep 3;"]) == [True, False]


def test_an_earlier_grammar_is_extended_for_few_queries():
    first = from_text(["go 1; stop 22;"], commands)
    second = from_text(["go 1;", "wait 5 ! !"], commands, grammar=first)
    assert second.accepts_all(["stop 7; WAIT 8!!go 1;", "go !"]) == [True, False]
    assert second.origin.queries < first.origin.queries / 2


def test_blocks_are_learnt_with_their_indentation():
    def accepts(text):
        depth, opens = 0, False
        for line in text.split("\n"):
            found = re.fullmatch(r"((?:  )*)(?:(when +[a-z]+ *:)|run +[a-z]+) *", line)
            level = len(found[1]) // 2 if found else None
            if level is None or (level != depth + 1 if opens else level > depth):
                return False
            depth, opens = level, bool(found[2])
        return not opens

    learnt = from_text(["run up", "when hot:\n  run fan\n  run tap\nrun on"], accepts)
    nested = "when a:\n  when b:\n    run c\n  run d"
    assert learnt.accepts_all([nested, "when a:\nrun b", "run a\n  run b"]) == [True, False, False]
    assert sum(map(accepts, sample(learnt))) >= 0.98 * 300


def test_negative_examples_stay_out():
    learnt = from_text(
        ["go 1; stop 22;"], lambda t: commands(t) and t != "go 13;", negative=["go 13;"]
    )
    assert learnt.accepts_all(["go 13;", "go 14;"]) == [False, True]
