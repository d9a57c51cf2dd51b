import json
import random
import re
from dataclasses import replace

import pytest
from cfg.brute_force import language, small_grammar, strings

import lattice
from lattice import Grammar, InputError, Nonterminal, Rule, Terminal
from lattice.cfg.lexer import Lexer

LETTERS = "ab "


def lets():
    name = Nonterminal("Name")
    lexical = """
        Name -> Letter | Name Letter
        Letter -> 'x' | 'y'
        Space -> ' ' | '\t'
        Comment -> '#' | Comment Letter | Comment ' '
    """
    return Lexer(
        [
            Rule("Let", (Terminal("let"), name, Terminal(":="), Nonterminal("Sum"))),
            Rule("Sum", (name,)),
            Rule("Sum", (Nonterminal("Sum"), Terminal("+"), name)),
        ],
        Grammar.from_text(lexical, "chars").rules,
        ("Space", "Comment"),
        {Terminal("let"): "xy", name: "xy", Nonterminal("Comment"): "xy #+:l"},
    ).grammar("Let")


def test_the_plain_rules_derive_the_tokens_with_their_gaps():
    for seed in range(40):
        rng = random.Random(seed)
        phrases = small_grammar(seed, ["a", "b", "ab"])
        long = Rule("S", tuple(map(Nonterminal, rng.choices("SAB", k=6))))
        phrases = Grammar("S", [*phrases.rules, long])
        banned = {token: "".join(rng.sample(LETTERS, seed % 3)) for token in ("a", "b", "ab")}
        spaces = [Rule("Space", (Terminal(" "),))]
        lexer = Lexer(phrases.rules, spaces, ("Space",), {Terminal(t): banned[t] for t in banned})
        patterns = [
            "".join(f" *{token}(?![{banned[token]}$])" for token in sentence) + " *"
            for sentence in language(phrases, 4)
        ]
        texts = ["".join(string) for string in strings(LETTERS, 4)]
        pattern = re.compile("|".join(patterns) or "(?!)")
        assert lexer.grammar("S").accepts_all(texts) == [bool(pattern.fullmatch(t)) for t in texts]


def test_a_tree_shows_whole_tokens_and_nothing_skipped():
    parse = lets().parse(" let xy:= x +yy # x")
    assert parse.count == 1
    assert str(parse.best) == "(Let let (Name xy) := (Sum (Sum (Name x)) + (Name yy)))"


def test_a_comment_runs_as_far_as_it_can():
    assert lets().accepts_all(["let x:=# y", "let x:=#\ty"]) == [False, True]


def test_generated_text_has_few_gaps_but_the_needed_ones():
    texts = ["".join(sentence) for sentence in lets().generate(200)]
    assert sum(bool(re.fullmatch(r"let\s[xy]+:=[xy+]+", text)) for text in texts) > 140


def test_json_keeps_the_lexer_beside_plain_rules(tmp_path):
    lets().save(tmp_path / "g.json")
    again = lattice.read_grammar(tmp_path / "g.json")
    assert again == lets()
    assert again.lexer.phrases == lets().lexer.phrases
    plain = json.loads((tmp_path / "g.json").read_text())
    (tmp_path / "g.json").write_text(json.dumps({key: plain[key] for key in ("start", "rules")}))
    assert lattice.read_grammar(tmp_path / "g.json").accepts_all(["let x:=y", "letx:=y"]) == [1, 0]


def test_renaming_reaches_the_lexer():
    grammar = lets().renamed({"Name": "Id", "Let": "Start"})
    assert str(grammar.parse("let x:=y").best) == "(Start let (Id x) := (Sum (Id y)))"
    for names, cause in [({"Nam": "Id"}, "mean Name"), ({"Name": "Sum"}, "two nonterminals")]:
        with pytest.raises(InputError, match=cause):
            lets().renamed(names)


@pytest.mark.parametrize("ignores_case", [False, True])
@pytest.mark.parametrize(
    "rules",
    ["N -> L | N L", "N -> L | L N | 'ab' 'B'", "N -> L R\n R -> | R 'a' | R 'b' 'b' | R 'B'"],
)
def test_a_token_is_none_of_its_reserved_words(rules, ignores_case):
    names = Grammar.from_text(rules + "\n L -> 'a' | 'b' | 'B'", "chars")
    words = ("a", "ab", "abb", "bba")
    lexer = Lexer([Rule("S", (Nonterminal("N"),))], names.rules)
    grammar = replace(lexer, reserved={"N": words}, ignores_case=ignores_case).grammar("S")
    texts = ["".join(string) for string in strings("abB", 5)]
    fold = str.lower if ignores_case else str
    assert grammar.accepts_all(texts) == [names.accepts(t) and fold(t) not in words for t in texts]


@pytest.mark.parametrize("suffix", [".json", ".txt", ".ebnf", ".lark", ".g4"])
def test_reserved_words_are_saved(tmp_path, suffix):
    lexer = replace(lets().lexer, reserved={"Name": ("XX", "XYY")}, ignores_case=True)
    grammar, path = lexer.grammar("Let").renamed({"Name": "Id"}), tmp_path / f"g{suffix}"
    path.write_text(str(grammar), "utf-8") if suffix == ".txt" else grammar.save(path)
    texts = ["let xx:=y", "let xy:=xyy", "let xy:=xxy"]
    assert lattice.read_grammar(path).accepts_all(texts) == [False, False, True]
