"""The lexer stage, against Python's `re` and Python's own parsers."""

import ast
import json
import re
import sqlite3
import tomllib
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lattice
from lattice.learn.queries.tokens import classes, common, is_formal, learn_tokens
from lattice.learn.queries.tokens.bounded import bounded_number
from lattice.learn.queries.tokens.lexicon import DEDENT, INDENT, NEWLINE, SPECIAL, VARIANT, Lexicon
from lattice.learn.queries.tokens.patterns import pattern_of, rules_of, samples

NAME, NUMBER, STRING = (SPECIAL + kind for kind in ("Name", "Number", "String"))


def matching(pattern):
    return lambda text: re.fullmatch(pattern, text, re.DOTALL) is not None


def is_python(text):
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (SyntaxError, ValueError):
        return False
    return True


def parses(parser):
    def accepts(text):
        try:
            parser(text)
        except ValueError:
            return False
        return True

    return accepts


def is_sql(text):
    try:
        sqlite3.connect(":memory:").execute(text)
    except sqlite3.Error as error:
        return "no such" in str(error)
    return True


def is_sum(text):
    """Spaces are optional around an infix operator, and forbidden elsewhere."""
    operand = r"-*(?:[0-9]+|[a-z]+)"
    while text != (
        text := re.sub(rf"(?<![\w)])\({operand}(?: *[-+] *{operand})*\)(?![\w(])", "0", text)
    ):
        pass
    return re.fullmatch(rf"{operand}( *[-+] *{operand})*", text) is not None


def tokens_of(accepts, *seeds):
    lexicon = Lexicon()
    found = learn_tokens(lexicon, accepts, sorted(seeds, key=len)).seeds
    return lexicon, *(found[seed] for seed in seeds)


def learnt(accepts, *seeds, **options):
    return lattice.learn(lattice.Corpus.of(seeds, "chars"), oracle=accepts, **options)


def assert_same_strings(found, target):
    assert all(map(matching(target), samples(found)))
    assert all(map(matching(found), samples(target)))


@pytest.mark.parametrize("pattern", [*common.ESCAPES[::4], *common.OTHER_FRACTIONS, "(a|b*)+c?"])
def test_the_rules_of_a_pattern_have_its_strings(pattern):
    grammar = rules_of(pattern).grammar("chars")
    assert all(matching(pattern)("".join(sentence)) for sentence in grammar.generate(30))
    assert_same_strings(pattern_of(rules_of(pattern), 0), pattern)


@pytest.mark.parametrize(
    ("target", "word"),
    [
        ("[a-z_][a-z0-9_]*", "ab"),
        ("[A-Z][a-z]+", "Red"),
        ("[0-9a-f]{3}", "a1c"),
        ("[a-e]", "b"),
        ("[$a-z][$a-z0-9]*", "ab"),
        ("[A-Z][A-Z0-9]*|[0-9]+[A-DF-Z][A-Z0-9]*", "AB"),
    ],
)
def test_a_word_gives_its_class(target, word):
    assert_same_strings(classes.word_pattern(matching(target), word), target)


@pytest.mark.parametrize(
    "target", ["[0-9]+", r"(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+\-]?[0-9]+)?", "[0-9]+[lL]?|0b[01]+"]
)
def test_a_number_gives_its_class(target):
    assert_same_strings(classes.number_pattern(matching(target), "7"), target)


@given(st.integers(0, 120), st.integers(0, 130))
def test_a_range_of_numbers_is_found_exactly(low, span):
    numbers = {str(number) for number in range(low, low + span + 10)}
    if pattern := bounded_number(numbers.__contains__, 3):
        found = set(filter(matching(pattern), map(str, range(1000))))
        assert found == numbers or low > 1


def test_a_string_has_its_escapes():
    target = r'([a-z ]|\\[nt\\"]|\\u[0-9a-fA-F]{4})*'
    assert_same_strings(classes.text_item(matching(target), '"') + "*", target)


@pytest.mark.parametrize(
    ("target", "example"),
    [
        (r"'([a-z+]|\\[n'\\])'", "'a'"),
        ("'([0-9A-F][0-9A-F])+'", "'E1'"),
        ("'([a-z]|`[n`])*'", "''"),
    ],
)
def test_a_string_gives_its_class(target, example):
    assert_same_strings(classes.string_pattern(matching(target), "'", "'", example, ""), target)


def test_a_comment_may_need_a_space_after_its_opener():
    accepts = matching(r"(go| |\n|--( [^\n]*)?(\n|$))*")
    [pattern] = classes.comment_patterns(accepts, "go", "é").values()
    assert [*map(matching(pattern), ["--", "-- é", "--x"])] == [True, True, False]


def test_letters_that_the_parser_drops_are_no_part_of_a_name():
    def accepts(text):
        return matching(r" *USE +[A-Z]+( *, *[A-Z]+)* *")(re.sub("[a-z]", " ", text))

    lexicon, tokens = tokens_of(accepts, "USE AB , CD")
    assert tokens == ("USE", NAME, ",", NAME)
    assert_same_strings(lexicon.pattern(NAME), "[A-Z]+")


def test_a_keyword_is_no_prefix_of_a_string():
    assert tokens_of(is_python, 'x = not"a"')[1] == (NAME, "=", "not", STRING)


def test_sql_has_reserved_words_in_any_case_and_keywords_that_may_be_names():
    seeds = ["select a from t limit 1", "select b, c from u where d = 2 order by e desc"]
    lexicon, *_ = tokens_of(is_sql, *seeds)
    assert lexicon.ignores_case
    assert {"FROM", "WHERE"} <= lexicon.reserved
    assert "BY" in lexicon.also


def test_a_reserved_word_is_no_name():
    def accepts(text):
        name = r"(?!(let|in)\b)[a-z]+"
        return matching(rf" *(let +{name} *= *{name} +in +)*{name} *")(text)

    grammar = learnt(accepts, "let ab = cd in ef")
    assert grammar.accepts_all(["let i = inn in le", "let in = a in b", "let"]) == [1, 0, 0]


def test_a_word_is_no_longer_reserved_once_a_seed_has_it_as_a_name():
    def accepts(text):
        return matching(r" *(go +(?!go\b)[a-z]+ *(\. *[a-z]+ *)?; *)+")(text)

    first = learnt(accepts, "go ab; go cd;")
    second = learnt(accepts, "go ab.go;", grammar=first)
    assert (first.lexer.reserved, second.origin.explained) == ({"Name": ("go",)}, 1)


def test_integers_give_way_to_fractions_where_those_may_stand():
    accepts = matching(r"#[0-9]+(=[0-9]+(\.[0-9]+)?(e[0-9]+)?)?")
    assert learnt(accepts, "#1", "#2=3").accepts_all(["#4=0.5", "#0.5"]) == [True, False]


def test_optional_space_is_padding_and_a_minus_sign_has_two_variants():
    lexicon, tokens = tokens_of(is_sum, "-a - (1+ b)", "-(2)")[:2]
    assert tokens == ("-", NAME, "-" + VARIANT, "(", NUMBER, "+", NAME, ")")
    assert set(lexicon.padding) == {"-" + VARIANT, "+"}


def test_padding_is_written_into_the_grammar_and_survives_going_on():
    first = learnt(is_sum, "-a - 1+ b", "-2")
    second = learnt(is_sum, "(a + 1)", grammar=first)
    texts = ["x  +  -3-y", "- x", " x", "(x)", "( x)"]
    assert first.accepts_all(texts[:3]) == [*map(is_sum, texts[:3])]
    assert second.accepts_all(texts) == [*map(is_sum, texts)]


def test_a_line_end_after_an_opening_bracket_is_padding():
    lexicon, tokens = tokens_of(is_python, "x = [\n  1]\ny\n")
    assert tokens == (NAME, "=", "[", NUMBER, "]", NEWLINE, NAME, NEWLINE)
    assert set(lexicon.padding) == {"["}


def test_indentation_is_found_in_seeds_that_are_added_later():
    lexicon, known = tokens_of(is_python, "x = y")
    [tokens] = learn_tokens(lexicon, is_python, ["if x:\n  y"], known=[known]).seeds.values()
    assert tokens == ("if", NAME, ":", INDENT, NAME, DEDENT)


def test_doubled_brackets_are_tokens():
    lexicon, tokens = tokens_of(parses(tomllib.loads), "[[a]]\nb = [1]\n")
    assert (tokens[0], lexicon.closers["[["]) == ("[[", "]]")


def test_a_comma_is_skipped_where_the_parser_skips_it():
    lexicon, tokens = tokens_of(matching(r"[ ,]*\[[ ,a-z]*\][ ,]*"), "[ab, cd]")
    assert ("," in lexicon.blanks, tokens) == (True, ("[", NAME, NAME, "]"))


def test_characters_outside_ascii_and_windows_line_ends_are_kept():
    seed = '[\r\n"é", "😀"\r\n]'
    assert learnt(parses(json.loads), seed).accepts('["😀é"]\r\n')
    assert tokens_of(is_python, "größe = 1  # ñ\r\n")[1] == (NAME, "=", NUMBER, NEWLINE)


def test_python_has_keywords_comments_and_indentation():
    lexicon, seed = Lexicon(), "if x >= y:  # so\n  pass\nz\n"
    tokens = learn_tokens(lexicon, is_python, [seed])
    assert tokens.seeds[seed] == (
        *("if", NAME, ">=", NAME, ":", INDENT, "pass", DEDENT, NEWLINE, NAME, NEWLINE),
    )
    assert (lexicon.indent, list(lexicon.comments)) == ("  ", ["#"])
    assert "while" in tokens.candidates
    assert "until" not in tokens.candidates


def test_a_language_is_formal_only_if_its_letters_allow_no_others():
    assert is_formal(["aabb"], matching("a+b+"))
    assert not is_formal(["aabb"], matching("[a-z]+"))


def test_a_dictionary_entry_that_opens_skipped_text_is_left_out():
    accepts = matching(r" *(asm[^;]*;| *(go|stop) +[a-z]+ *;)+ *")
    found = learn_tokens(Lexicon(), accepts, ["go home;", "go west; go east;"], ["asm", "stop"])
    assert found.candidates == ["stop"]
