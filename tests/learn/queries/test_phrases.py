"""The stages of the phrase learner, one at a time."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar
from lattice.cfg.rewrite.rules import RuleSet
from lattice.learn.queries import settings
from lattice.learn.queries.phrases.concepts import as_rules
from lattice.learn.queries.phrases.derivations import Tree
from lattice.learn.queries.phrases.explain import explain
from lattice.learn.queries.phrases.fill import fill
from lattice.learn.queries.phrases.guesses import edited_forms, splices
from lattice.learn.queries.phrases.hypothesis import Hypothesis
from lattice.learn.queries.phrases.operands import Operands
from lattice.learn.queries.phrases.reduce import excerpts, reductions
from lattice.learn.queries.phrases.repair import repair
from lattice.learn.queries.phrases.search import Search
from lattice.learn.queries.phrases.teacher import Teacher
from lattice.learn.queries.resume import restore_table
from lattice.learn.queries.tokens.lexicon import Lexicon
from lattice.oracles.functions import function_oracle
from lattice.oracles.grammars import grammar_oracle

SUMS = "S -> S '+' S | '(' S ')' | '-' S | 'x'"
SHORT = [sentence for size in range(5) for sentence in product("ab", repeat=size)]
bodies = st.lists(st.sampled_from([0, 1, 2, "a", "b"]), max_size=3).map(tuple)


def table_of(rules, target=SUMS):
    """A table that has these rules, and asks a grammar."""
    lexicon = Lexicon(is_verbatim=True, closers={"(": ")"})
    hypothesis = Hypothesis(Teacher(grammar_oracle(Grammar.from_text(target)), Budget(), lexicon))
    if isinstance(rules, str):
        rules = RuleSet.of(Grammar.from_text(rules))
    restore_table(hypothesis, rules)
    hypothesis.inherited.clear()
    return hypothesis


@given(st.lists(st.tuples(st.integers(0, 2), bodies), max_size=7))
def test_the_table_its_parser_and_its_concepts_keep_a_grammars_language(productions):
    expected = RuleSet(productions).grammar().accepts_all(SHORT)
    hypothesis = table_of(RuleSet(productions))
    assert list(map(hypothesis.parser.accepts, SHORT)) == expected
    assert as_rules(hypothesis).grammar().accepts_all(SHORT) == expected


def test_a_sentence_is_cut_down_to_what_is_new_in_it():
    hypothesis = table_of("S -> S '+' S | '(' S ')' | 'x'")
    sentence = tuple("(x+x)+(x+(-x+x))")
    hypothesis.teacher.observe([sentence, ("x",)])
    assert reductions(hypothesis, sentence)[-1] == ("-", "x")


def test_one_example_gives_a_recursive_rule():
    hypothesis, sentence = table_of("S -> '(' S ')' | 'x'"), tuple("x+x")
    explain(hypothesis, Operands(hypothesis.teacher, [sentence]), sentence)
    assert hypothesis.parser.accepts(tuple("(x+(x)+x)+x"))


def test_a_counterexample_takes_out_the_cross_that_let_it_in():
    hypothesis = table_of("S -> '-' A | A\n A -> 'x' | 'y'", "S -> '-' 'x' | 'x' | 'y'")
    minus = next(form for form in hypothesis.forms if form.slots)
    wrong = next(form for form in hypothesis.forms if form.body == ("y",))
    repair(hypothesis, Tree(hypothesis.root, minus, {1: Tree(minus.slots[0], wrong, {})}))
    derived = [text for text in ("x", "y", "-x", "-y") if hypothesis.parser.accepts(tuple(text))]
    assert derived == ["x", "y", "-x"]


def test_a_very_long_seed_is_shared_out_among_shorter_ones():
    teacher = table_of("S -> 'x'", "S -> '(' L ')'\n L -> 'x' | 'y' | L ',' L").teacher
    seed = tuple(f"({'x,' * 200}y{',x' * 200})")
    parts = excerpts(teacher, seed)
    assert all(teacher(part) and len(part) <= settings.LONG_SENTENCE for part in parts)
    assert sum("y" in part for part in parts) == 1


def test_a_new_form_finds_its_slots_without_being_tried_in_most_others():
    names = "\n".join(f"S -> 'k{n}' N 'e{n}'" for n in range(40))
    values = "\n".join(f"S -> 'v{n}' V 'e{n}'" for n in range(10))
    rules = f"{names}\n{values}\n N -> 'a' | 'b'\n V -> 'a' | '1' | '2' | '3' | '4'"
    hypothesis = table_of(rules, rules + " | '5'")
    wanted = [slot for slot in hypothesis.slots if len(slot.forms) == 5]
    five = hypothesis.form(("5",), wanted[0].contexts[0])
    hypothesis.cross([(wanted[0], five)])
    fill(hypothesis, (), [five])
    assert hypothesis.slots_of[five] == wanted
    assert len(hypothesis.teacher.answers) < 20


def test_splices_recombine_sentences_within_the_trigrams_that_they_show():
    hypothesis = table_of("S -> 'x'")
    sentences = [tuple("-x+x"), tuple("x+x+(x)")]
    hypothesis.teacher.observe(sentences)
    guessed = {"".join(c.wrap(part)) for c, part in splices(hypothesis, sentences, 10_000)}
    trigrams = {f"^{text}$"[n : n + 3] for text in ("-x+x", "x+x+(x)") for n in range(len(text))}
    assert guessed - {"-x+x", "x+x+(x)"}
    assert all(f"^{text}$"[n : n + 3] in trigrams for text in guessed for n in range(len(text)))


def test_guesses_find_an_optional_part_that_no_seed_leaves_out():
    hypothesis = table_of("S -> 'drop' 'if' 'x'", "S -> 'drop' 'if' 'x' | 'drop' 'x'")
    search = Search(hypothesis, [("drop", "if", "x")])
    search.guess(edited_forms(hypothesis), queries=0)
    assert not hypothesis.parser.accepts(("drop", "x"))
    search.guess(edited_forms(hypothesis), queries=50)
    assert hypothesis.parser.accepts(("drop", "x"))


def test_a_sentence_that_the_parser_did_not_read_to_its_end_is_not_trusted():
    def accepts(text):
        # An error of meaning stops this parser before it has seen the rest.
        return text in ("go", "go home") or text.startswith("stop stop")

    teacher = Teacher(function_oracle(accepts, "chars"), Budget(), Lexicon(blanks=" "))
    teacher.observe([("go",)])
    assert teacher(("stop", "stop", "go"))
    assert not teacher.is_sure(("stop", "stop", "go"))
    assert teacher.is_sure(("go", "home"))
