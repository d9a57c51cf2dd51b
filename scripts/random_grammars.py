"""Random grammars like those of fixtures/languages in size and variety, and samples of them.

    python scripts/random_grammars.py FOLDER [--count 30] [--first-seed 0]

writes FOLDER/<family>-<seed>/target.cfg and sample.txt.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Terminal
from lattice.tokens import Sentence

# For each nonterminal its right-hand sides. Any other symbol is a terminal; S is the start.
Sketch = dict[str, list[list[str]]]

LONGEST = 20
LARGEST = 80


def formal(random: Random) -> Sketch:
    """A few nonterminals over a few letters, with no design behind them."""
    names = ["S", "A", "B", "C"][: random.randint(1, 4)]
    letters = list("abcdef"[: random.randint(2, 6)])

    def side(nested: float) -> list[str]:
        length = random.choice([1, 2, 2, 3, 3])
        return [
            random.choice(names if random.random() < nested else letters) for _ in range(length)
        ]

    return {name: [side(0), *(side(0.45) for _ in range(random.randint(1, 2)))] for name in names}


def program(random: Random) -> Sketch:
    """Expressions with operators, brackets and calls, and often statements over them."""
    atoms = [[atom] for atom in random.sample(["x", "y", "z", "0", "1"], random.randint(1, 3))]
    forms = ["E O E", "( E O E )", "( E )", "- E", "E !", "f ( L )", "[ L ]", "O E E", "E ? E : E"]
    statements = ["v = E", "if E then S", "if E then S else S fi", "while E do S end", "S ; S"]
    statements += ["{ S }", "print L", "let v = E in S", "repeat S until E"]
    top = [["E"]]
    if random.random() < 0.6:
        simple = random.choice(["skip", "return E", "call E ;"])
        top = [form.split() for form in [simple, *random.sample(statements, random.randint(2, 3))]]
    return {
        "S": top,
        "E": atoms + [form.split() for form in random.sample(forms, random.randint(1, 3))],
        "O": [[sign] for sign in random.sample("+*-<&", random.randint(2, 3))],
        "L": [["E"], ["E", ",", "L"]],
    }


def phrasal(random: Random) -> Sketch:
    """Phrases over word classes in any order, with words that belong to two classes."""
    phrases = ["S", "P", "Q", "R"][: random.randint(3, 4)]
    classes = [f"W{number}" for number in range(random.randint(3, 6))]
    words = (f"w{number}" for number in count())
    sketch = {name: [[next(words)] for _ in range(random.randint(2, 3))] for name in classes}
    for _ in range(random.randint(0, 3)):
        lender, borrower = random.sample(classes, 2)
        sketch[borrower].append(random.choice(sketch[lender]))
    for depth, name in enumerate(phrases):
        below = phrases[depth + 1 :] * 2 + classes
        sketch[name] = [random.choices(below, k=random.randint(1 if depth else 2, 3))]
        for _ in range(random.randint(0 if name == "S" else 1, 2)):
            symbols = below + phrases + [next(words), next(words)]
            sketch[name].append(random.choices(symbols, k=random.choice([1, 2, 2, 3])))
    return sketch


def agreeing(random: Random) -> Sketch:
    """Subjects that agree with their verbs, under a random word order."""
    flipped = {phrase: random.random() < 0.4 for phrase in ("S", "NP", "VP", "modifier")}

    def ordered(phrase: str, *symbols: str) -> list[str]:
        return list(reversed(symbols) if flipped[phrase] else symbols)

    modifier = random.choice(["adjective", "relative", "preposition"])
    complement = random.choice(["NP", "NP", "S"])
    sketch: Sketch = {"S": [], "NP": [["NP1"], ["NP2"]]}
    for n in "12":
        noun, verb = f"N{n}", f"VP{n}"
        sketch["S"].append(ordered("S", f"NP{n}", verb))
        sketch[f"NP{n}"] = [ordered("NP", f"det{random.choice([n, ''])}", noun), [f"pro{n}"]]
        sketch[noun] = [[f"dog{n}"], [random.choice([f"cat{n}", "sheep"])]]
        sketch[verb] = [[f"run{n}"], ordered("VP", f"V{n}", complement)]
        sketch[f"V{n}"] = [[f"see{n}"], [random.choice([f"like{n}", f"run{n}", f"dog{n}"])]]
        added = {"adjective": [f"big{n}"], "relative": ["who", verb], "preposition": ["of", "NP"]}
        sketch[noun].append(ordered("modifier", noun, *added[modifier]))
    return sketch


FAMILIES = (formal, program, phrasal, agreeing)


def grammar_of(sketch: Sketch) -> Grammar:
    """The part of a sketch that the start symbol reaches."""
    reached = ["S"]
    rules = []
    for name in reached:
        for side in dict.fromkeys(map(tuple, sketch[name])):
            reached += [s for s in dict.fromkeys(side) if s in sketch and s not in reached]
            if side != (name,):
                symbols = (Nonterminal(s) if s in sketch else Terminal(s) for s in side)
                rules.append(Rule(name, tuple(symbols)))
    return Grammar("S", tuple(rules))


def random_grammar(seed: int) -> Grammar:
    """A grammar of the family `FAMILIES[seed % 4]`, whose samples vary and are mostly short."""
    random = Random(seed)
    while True:
        grammar = grammar_of(FAMILIES[seed % len(FAMILIES)](random))
        trial = [sentence for sentence in islice(_attempts(grammar, random), 300) if sentence]
        if grammar.size <= LARGEST and len(trial) >= 180 and len(set(trial)) >= 10:
            return grammar


def sample(grammar: Grammar, size: int, seed: int = 0, longest: int = LONGEST) -> list[Sentence]:
    """Sentences with repeats, taking each rule of a nonterminal equally often."""
    attempts = _attempts(grammar, Random(seed), longest)
    return list(islice((sentence for sentence in attempts if sentence is not None), size))


def _attempts(
    grammar: Grammar, random: Random, longest: int = LONGEST
) -> Iterator[Sentence | None]:
    """Random derivations without end; None for one that grew too long."""
    sides = defaultdict(list)
    for rule in grammar.rules:
        sides[rule.lhs].append(rule.rhs[::-1])
    while True:
        words: list[str] = []
        pending: list[Terminal | Nonterminal] = [Nonterminal(grammar.start)]
        while pending and len(words) <= longest and len(pending) <= 3 * longest:
            symbol = pending.pop()
            if isinstance(symbol, Terminal):
                words.append(symbol.text)
            else:
                pending += random.choice(sides[symbol.name])
        yield None if pending or len(words) > longest else tuple(words)


def name_of(seed: int) -> str:
    """The name of a random grammar's language, such as program-5."""
    return f"{FAMILIES[seed % len(FAMILIES)].__name__}-{seed}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Write random grammars and samples of them.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    for seed in range(options.first_seed, options.first_seed + options.count):
        grammar, folder = random_grammar(seed), options.folder / name_of(seed)
        folder.mkdir(parents=True, exist_ok=True)
        grammar.save(folder / "target.cfg")
        lines = (" ".join(sentence) + "\n" for sentence in sample(grammar, 1000, seed))
        (folder / "sample.txt").write_text("".join(lines))


if __name__ == "__main__":
    main()
