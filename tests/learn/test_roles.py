from lattice.cfg.grammar import Grammar
from lattice.learn.naming import named


def test_the_parts_of_a_text_format_are_named_for_their_roles():
    grammar = Grammar.from_text(
        """
        A -> B | B ';' C A
        B -> '{' D '}' | '{' '}'
        C -> | ' ' C
        D -> E | D ',' E
        E -> F '=' '"' F '"'
        F -> 'yes' | 'no' | 'maybe'
        """,
        "chars",
    )
    names = {"S", "Block", "Blank", "PairList", "Pair", "Keyword"}
    assert set(named(grammar).nonterminals) == names
