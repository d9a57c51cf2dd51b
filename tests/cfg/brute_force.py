"""Small random grammars, and what they derive, worked out from the definitions."""

import random
from itertools import product

from lattice import Grammar, Nonterminal, Rule, Terminal


def small_grammar(seed, terminals="ab", names="SAB", tokens="words"):
    """Empty, unit, cyclic and useless rules all turn up often."""
    rng = random.Random(seed)
    symbols = [*map(Terminal, terminals), *map(Nonterminal, names)]
    rules = [
        Rule(
            name, tuple(rng.choices(symbols, k=rng.choice([0, 1, 1, 1, 2, 2, 2, 3]))), rng.random()
        )
        for name in names
        for _ in range(rng.randint(1, 4))
    ]
    return Grammar(names[0], rules, tokens)


def strings(alphabet, longest):
    return [string for n in range(longest + 1) for string in product(sorted(alphabet), repeat=n)]


def language(grammar, longest):
    """The sentences up to a length, as the least solution of the rules."""
    derived = {name: set() for name in grammar.nonterminals}
    while True:
        before = sum(map(len, derived.values()))
        for rule in grammar.rules:
            made = {()}
            for symbol in rule.rhs:
                ends = {(symbol.text,)} if isinstance(symbol, Terminal) else derived[symbol.name]
                made = {x + y for x in made for y in ends if len(x + y) <= longest}
            derived[rule.lhs] |= made
        if sum(map(len, derived.values())) == before:
            return derived[grammar.start]


def over_trees(grammar, sentence, weight, add, depth):
    """`add` over the trees up to a depth of the product of their rules' weights."""
    spans = {sentence[i:j] for j in range(len(sentence) + 1) for i in range(j + 1)}
    values = {}

    def sequence(symbols, span):
        if not symbols:
            return int(not span)
        if isinstance(symbols[0], Terminal):
            return sequence(symbols[1:], span[1:]) if span[:1] == (symbols[0].text,) else 0
        return add(
            [
                first and first * sequence(symbols[1:], span[cut:])
                for cut in range(len(span) + 1)
                for first in [values.get((symbols[0].name, span[:cut]), 0)]
            ]
        )

    for _ in range(depth):
        deeper = {
            (name, span): add([0, *(weight(rule) * sequence(rule.rhs, span) for rule in rules)])
            for name, rules in grammar.rules_of.items()
            for span in spans
        }
        if deeper == values:
            break
        values = deeper
    return values[grammar.start, sentence]
