from itertools import chain

import pytest
from cfg.brute_force import language, small_grammar

from lattice import Grammar
from lattice.cfg.probes import Prober
from lattice.cfg.transform import trim


@pytest.mark.parametrize("seed", [seed for seed in range(20) if trim(small_grammar(seed)).rules])
def test_probes_are_sentences(seed):
    grammar = trim(small_grammar(seed))
    prober = Prober(grammar)
    probes = chain(prober.characteristic(), *prober.rounds(4, 5, seed))
    assert {sentence for sentence in probes if len(sentence) <= 6} <= language(grammar, 6)


def test_each_rule_gets_its_shortest_sentence_unless_that_is_too_long():
    grammar = Grammar.from_text("S -> 'a' S 'b' | '(' T ')'\nT -> 'x' | 'y' 'y' 'y'")
    assert list(map("".join, Prober(grammar).characteristic())) == ["a(x)b", "(x)", "(x)", "(yyy)"]
    assert list(map("".join, Prober(grammar, 4).characteristic())) == ["(x)", "(x)"]


def test_probes_go_as_deep_as_asked():
    prober = Prober(Grammar.from_text("S -> 'a' S 'b' | 'c'"))
    assert max(map(len, chain(*prober.rounds(4, 101, seed=0)))) == 101
