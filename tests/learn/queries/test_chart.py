"""The learner's own parser and rewrites, against the project's parser."""

from itertools import product

from hypothesis import assume, given
from hypothesis import strategies as st

from lattice.learn.queries.chart import generates, parses
from lattice.learn.queries.draft import ROOT, SOFT, Class, Draft, Production
from lattice.learn.queries.export import as_grammar
from lattice.learn.queries.lexis import Lexis
from lattice.learn.queries.polish import polished
from lattice.learn.queries.script import Script
from lattice.learn.queries.simplify import tidy
from lattice.learn.queries.split import split

TEXTS = ["".join(letters) for size in range(5) for letters in product("a()", repeat=size)]
WORDS = [Class(frozenset("a(")), Class(frozenset("a"), frozenset("a)"))]
symbols = st.sampled_from([1, 2, 3, 1, 2, 3, "a", "(", ")", "aa", *WORDS])
rules = st.builds(Production, st.integers(1, 3), st.lists(symbols, max_size=3).map(tuple))
drafts = st.lists(rules, min_size=4, max_size=9).map(
    lambda found: Draft([Production(ROOT, (1,)), *found]).trimmed()
)


def language(draft):
    return as_grammar(draft, Script("a()", words=False)).accepts_all(TEXTS)


@given(drafts)
def test_the_chart_agrees_with_the_parser(draft):
    assert [parses(draft, text) for text in TEXTS] == language(draft)


@given(drafts)
def test_tidying_and_polishing_keep_the_language(draft):
    assume(draft.rules)
    assert language(tidy(draft)) == language(polished(draft, Lexis())) == language(draft)
    assert tidy(draft).size <= draft.size


@given(drafts, st.data())
def test_a_split_keeps_the_language_and_gives_the_forms_a_category(draft, data):
    assume(draft.rules and not any(rule.is_unit for rule in draft.rules[1:]))
    forms = data.draw(st.lists(st.sampled_from(draft.forms[1]), min_size=1, unique=True))
    finer = split(draft, 1, forms)
    assert language(finer) == language(draft)
    assert {form.body for form in forms} in [{f.body for f in fs} for fs in finer.forms.values()]


def test_a_soft_space_may_be_left_out_only_beside_a_mark():
    draft = Draft([Production(ROOT, ("do", SOFT, Class(frozenset("x;"))))])
    texts = ["do x", "do ;", "do;", "dox"]
    assert [parses(draft, text) for text in texts] == [True, True, True, False]
    assert [generates(draft, text) for text in texts] == [True, True, False, False]
