import math
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import nltk
import pytest
from cfg.brute_force import language, over_trees, small_grammar, strings

import lattice
from lattice import Grammar, LimitError, Nonterminal, Terminal, Tree
from lattice.cfg.parsing import chart

MANY = 10**12


@pytest.fixture(params=["always", "never"])
def seeds(request, monkeypatch):
    """The plain and the compiled kernels each get grammars of their own."""
    monkeypatch.setenv("LATTICE_COMPILE", request.param)
    monkeypatch.setattr(chart, "_spare", [])
    return range(30) if request.param == "always" else range(30, 45)


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.setenv("LATTICE_COMPILE", "always")


def accepted(seeds):
    for grammar in map(small_grammar, seeds):
        for sentence in sorted(language(grammar, 3))[-2:]:
            yield grammar, sentence


def probability(tree, grammar):
    """Fails unless the tree is made of the grammar's rules."""
    shares = {(rule.lhs, rule.rhs): share for rule, share in grammar.probabilities.items()}
    return math.prod(
        shares[
            node.label,
            tuple(
                Terminal(c) if isinstance(c, str) else Nonterminal(c.label) for c in node.children
            ),
        ]
        for node in tree.walk()
        if isinstance(node, Tree)
    )


def test_accepts_the_language(seeds):
    candidates = strings("ab", 4)
    for grammar in map(small_grammar, seeds):
        sentences = language(grammar, 4)
        expected = [candidate in sentences for candidate in candidates]
        assert grammar.accepts_all(candidates) == expected
        assert list(map(grammar.accepts, candidates[:7])) == expected[:7]


def test_counts_trees_or_finds_them_endless(seeds):
    for grammar, sentence in accepted(seeds):
        shallow, deep = (
            over_trees(grammar, sentence, lambda _: 1, lambda x: min(MANY, sum(x)), depth)
            for depth in (13, 17)
        )
        assert grammar.parse(sentence).count == (deep if shallow == deep < MANY else None)


def test_probability_is_the_sum_over_trees(seeds):
    for grammar, sentence in accepted(seeds):
        weight = grammar.probabilities.get
        expected = over_trees(grammar, sentence, weight, lambda x: float(f"{sum(x):.6g}"), 500)
        assert math.exp(grammar.parse(sentence).log_probability) == pytest.approx(expected, 1e-3)


def test_trees_are_distinct_derivations_and_the_likeliest_come_first(seeds):
    for grammar, sentence in accepted(seeds):
        parse = grammar.parse(sentence)
        trees = list(islice(parse.trees(), 8))
        assert len(set(trees)) == min(8, parse.count or 8)
        assert {(tree.label, tree.leaves) for tree in trees} == {("S", sentence)}
        assert trees[0] == parse.best
        shares = [probability(tree, grammar) for tree in trees]
        assert shares == pytest.approx(sorted(shares, reverse=True))
        best = over_trees(grammar, sentence, grammar.probabilities.get, max, 20)
        assert shares[0] == pytest.approx(best)


@pytest.mark.parametrize("name", ["arithmetic", "english-can", "equal-ab", "propositional"])
def test_trees_are_those_of_nltk(fixtures, name):
    path = fixtures / "languages" / name / "target.cfg"
    grammar, peer = (
        lattice.read_grammar(path),
        nltk.ChartParser(nltk.CFG.fromstring(path.read_text())),
    )

    def as_list(tree):
        return tree if isinstance(tree, str) else [tree.label(), *map(as_list, tree)]

    for sentence in grammar.generate(8, max_length=8):
        ours = [tree.as_list() for tree in grammar.parse(sentence).trees()]
        assert sorted(ours, key=str) == sorted(map(as_list, peer.parse(sentence)), key=str)


def test_a_large_count_is_exact(compiled):
    catalan = math.comb(2 * 59, 59) // 60
    assert Grammar.from_text("S -> S S | 'a'").parse(["a"] * 60).count == catalan


@pytest.mark.parametrize(
    ("sentence", "position", "expected"),
    [
        ("", 0, ("a", "c")),
        ("a a", 2, ("a", "c")),
        ("a c c", 2, ("b", "e")),
        ("a z", 1, ("a", "c")),
        ("c e b", 2, ()),
        ("d", 0, ("a", "c")),
    ],
)
def test_failure_is_where_no_sentence_can_go_on(sentence, position, expected):
    rules = "S -> 'a' S 'b' | C E | 'd' Never\nC -> 'c'\nE -> 'e' |\nNever -> 'd' Never"
    parse = Grammar.from_text(rules).parse(sentence)
    assert (bool(parse), parse.count, parse.best) == (False, 0, None)
    assert (parse.failed_at, parse.expected) == (position, expected)


@pytest.mark.parametrize("rules", ["S -> 'a' S | 'a'", "S -> S 'a' | 'a'", "S -> 'a' T\nT -> S |"])
def test_recursion_on_either_side_takes_linear_steps(rules, compiled, monkeypatch):
    monkeypatch.setattr(chart, "MAX_STEPS", 30 * 5000)
    parse = Grammar.from_text(rules).parse(["a"] * 5000)
    assert parse.count == 1
    assert parse.best.leaves == ("a",) * 5000
    assert parse.best.as_json_text().count('"S"') == 5000


def test_a_sentence_past_a_limit_is_refused_and_the_next_is_parsed(compiled, monkeypatch):
    grammar = Grammar.from_text("S -> S S | 'a'")
    monkeypatch.setattr(chart, "MAX_STEPS", 100_000)
    with pytest.raises(LimitError, match="steps"):
        grammar.accepts(["a"] * 300)
    assert grammar.parse("a a a").count == 2


def test_a_tree_of_astronomical_size_is_refused(compiled, monkeypatch):
    monkeypatch.setattr("lattice.cfg.parsing.forest.MAX_TREE_STEPS", 10_000)
    rules = [f"A{n} -> A{n + 1} A{n + 1}" for n in range(60)]
    parse = Grammar.from_text("\n".join([*rules, "A60 ->"])).parse("")
    assert parse.count == 1
    with pytest.raises(LimitError, match="nodes"):
        _ = parse.best


def test_look_ahead_is_safe_with_more_tokens_than_it_has_bits():
    words = [f"w{n}" for n in range(1100)]
    rules = [f"{name} -> '{word}'" for name, word in zip("AB" * 550, words, strict=True)]
    grammar = Grammar.from_text("\n".join(["S -> A B", *rules]))
    assert grammar.accepts_all([(w, "w1") for w in words[1000:]]) == [True, False] * 50


def test_threads_and_other_processes_can_share_a_grammar(compiled):
    grammar = Grammar.from_text("S -> S S | 'a' S 'b' | 'b' S 'a' |")
    candidates = strings("ab", 10)
    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(grammar.accepts_all, [candidates] * 3))
    answers.append(pickle.loads(pickle.dumps(grammar)).accepts_all(candidates))
    assert answers == [[c.count("a") == c.count("b") for c in candidates]] * 4


def test_a_small_job_does_not_import_numba(monkeypatch):
    monkeypatch.delenv("LATTICE_COMPILE", raising=False)
    job = """
import sys, lattice
parse = lattice.Grammar.from_text("S -> S S | 'a'").parse("a " * 8)
assert parse.count == 429 and parse.best and parse.log_probability < 0
assert "numba" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", job], check=False).returncode == 0


def test_a_count_is_exact_with_hundreds_of_digits_and_hundreds_of_splits(compiled):
    grammar = Grammar.from_text("S -> A A\nA -> A B |\nB -> 'a' | C | D\nC -> 'a'\nD -> 'a'")
    assert grammar.parse(["a"] * 400).count == 401 * 3**400
