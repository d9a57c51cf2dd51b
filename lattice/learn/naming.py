"""Readable names for nonterminals, taken from the strings that they derive."""

import re
import string
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import chain, count, groupby, islice

from lattice.cfg.analysis import children, shortest_derivations
from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Terminal
from lattice.cfg.labels import is_helper
from lattice.cfg.transform import trim
from lattice.graphs import reachable
from lattice.learn.heads import head_words
from lattice.tokens import Sentence, Tokens, show

EXAMPLES = 4
LONGEST_EXAMPLE = 40
LONGEST_NAME = 20

# A class of characters takes the name of the one of these that it is most like.
_CLASSES = {
    "Space": string.whitespace[:4],
    "NonZero": string.digits[1:],
    "Digit": string.digits,
    "HexDigit": string.hexdigits,
    "Lower": string.ascii_lowercase,
    "Upper": string.ascii_uppercase,
    "Letter": string.ascii_letters,
    "Alphanumeric": string.ascii_letters + string.digits,
    "Char": string.printable,
}
# Other marks go by the first word of their Unicode name.
_MARKS = {
    "(": "Paren", ")": "Close", "[": "Bracket", "]": "CloseBracket", "{": "Brace",
    "}": "CloseBrace", "-": "Minus", "*": "Star", "/": "Slash", "\\": "Backslash", ".": "Dot",
    "!": "Bang", '"': "Quote", "&": "And", "|": "Bar", "^": "Caret", "#": "Hash", "@": "At",
    "_": "Underscore", "\t": "Tab", "\n": "Newline",
}  # fmt: skip


def named(grammar: Grammar) -> Grammar:
    """The grammar with S as its start, a readable name for the rest, and examples of each.

    A grammar with helpers is left as it is, since its names say how to show its trees.
    """
    if any(map(is_helper, grammar.nonterminals)):
        return grammar
    grammar = _top_down(trim(grammar))
    examples = _examples(grammar)
    heads = head_words(grammar) if grammar.tokens == "words" else {}
    names = {grammar.start: "S"}
    taken = {"S", *grammar.terminals}
    # Children come first, so that a list can be named after its items.
    for old in examples:
        if old not in names:
            candidates = _candidates(grammar, old, examples[old], names)
            candidates = chain(_phrase_names(grammar, old, heads.get(old, [])), candidates)
            names[old] = next(name for name in candidates if name not in taken)
            taken.add(names[old])
    shown = {name: tuple(show(s, grammar.tokens) for s in examples[name]) for name in examples}
    return replace(grammar, examples=shown).renamed(names)


def unused_name(stem: str, taken: Container[str]) -> str:
    """The stem itself, or else with the lowest number after it that is not taken."""
    return next(name for name in _numbered(stem) if name not in taken)


def _numbered(stem: str) -> Iterator[str]:
    return chain([stem], (f"{stem}{number}" for number in count(2)))


def _phrase_names(grammar: Grammar, old: str, heads: list[str]) -> Iterator[str]:
    """Names for a phrase of words, which one example would misrepresent. Letters get none."""
    if not heads or len(heads[0]) == 1 or not _is_alphanumeric(heads[0][0]):
        return
    own, whole = ({rule.rhs for rule in grammar.rules_of[name]} for name in (old, grammar.start))
    if any(len(rhs) > 1 for rhs in own & whole) or whole == {(Nonterminal(old),)}:
        yield "Clause"
    first, *others = (spelled((head,), "words") for head in heads)
    yield f"{first}Phrase"
    yield from (f"{first}Or{other}Phrase" for other in others[:3])
    yield from _numbered(f"{first}Phrase")


def _top_down(grammar: Grammar) -> Grammar:
    """The rules in the order in which a reader meets their nonterminals."""
    order = reachable(
        grammar.start, lambda name: chain.from_iterable(map(children, grammar.rules_of[name]))
    )
    return replace(grammar, rules=[rule for name in order for rule in grammar.rules_of[name]])


def _examples(grammar: Grammar) -> dict[str, list[Sentence]]:
    """A few strings of each nonterminal: one for each of its likeliest rules, then variations."""

    def derived(rule: Rule, known: dict[str, list[Sentence]], variant: int) -> Sentence:
        parts = (
            (s.text,) if isinstance(s, Terminal) else known[s.name][variant % len(known[s.name])]
            for s in rule.rhs
        )
        return tuple(chain.from_iterable(parts))

    def varied(name: str, known: dict[str, list[Sentence]]) -> list[Sentence]:
        rules = sorted(
            grammar.rules_of[name],
            key=lambda rule: (-(rule.probability or 0), len(derived(rule, known, 0))),
        )[:EXAMPLES]
        strings = [derived(rule, known, variant) for variant in range(EXAMPLES) for rule in rules]
        short = [s for s in dict.fromkeys(strings) if len(s) <= LONGEST_EXAMPLE]
        return sorted(short[:EXAMPLES], key=len) or known[name]

    examples: dict[str, list[Sentence]] = {}
    for name, shortest in shortest_derivations(grammar).items():
        examples[name] = [derived(shortest.rule, examples, 0)]
    for _ in range(2):
        for name in examples:
            examples[name] = varied(name, examples)
    return examples


def _candidates(
    grammar: Grammar, old: str, examples: list[Sentence], names: dict[str, str]
) -> Iterator[str]:
    """Ever more names for a nonterminal, the best first."""
    rules = grammar.rules_of[old]
    stems = [spelled(example, grammar.tokens) for example in examples if example] or ["Empty"]
    symbols = {symbol for rule in rules for symbol in rule.rhs} - {Nonterminal(old)}
    letters = {symbol.text for symbol in symbols if isinstance(symbol, Terminal)}
    is_class = len(letters) == len(symbols) > 1 and all(len(rule.rhs) == 1 for rule in rules)
    if is_class and grammar.tokens == "chars":
        stems = [*_class_name(letters), *stems]
    elif len(symbols) == 1 and any(old in children(rule) for rule in rules):
        (item,) = symbols
        known = names.get(item.name) if isinstance(item, Nonterminal) else None
        stems = [f"{known if known and known != 'S' else stems[0]}s", *stems]
    elif () in examples:
        only = [names[s.name] for s in symbols if isinstance(s, Nonterminal) and s.name in names]
        stems = [f"Maybe{stem}" for stem in (only if len(symbols) == 1 else []) + stems]
    yield stems[0]
    yield from (f"{stems[0]}Or{other}" for other in stems[1:2] if is_class and other != stems[0])
    yield from stems[1:]
    yield from _numbered(stems[0])


def _class_name(letters: set[str]) -> list[str]:
    """The name of the familiar class that these characters resemble, if there is one."""

    def likeness(name: str) -> float:
        return len(letters & set(_CLASSES[name])) / len(letters | set(_CLASSES[name]))

    best = max(_CLASSES, key=likeness)
    return [best] if likeness(best) >= 0.5 else []


def spelled(example: Sentence, tokens: Tokens) -> str:
    """The first words of a string as one identifier: `TheDog`, `WhileParen`."""
    if tokens == "chars":
        runs = groupby(example, key=_is_alphanumeric)
        example = tuple(word for alnum, run in runs for word in (["".join(run)] if alnum else run))
    words = [_word(token) for token in example]
    words = [word for word in words if word != "Space"] or words
    name = words[0]
    for word in islice(words, 1, 3):
        if len(name + word) > LONGEST_NAME:
            break
        name += word
    return name[:LONGEST_NAME] if name[0].isalpha() else f"Number{name[:LONGEST_NAME]}"


def _is_alphanumeric(character: str) -> bool:
    """Whether it is a letter, a digit, or a mark on one, such as a vowel sign of Devanagari."""
    return unicodedata.category(character)[0] in "LMN"


def _word(token: str) -> str:
    if parts := ["".join(run) for kept, run in groupby(token, _is_alphanumeric) if kept]:
        return "".join(part[0].upper() + part[1:] for part in parts)
    return "".join(
        _MARKS.get(c) or re.split("[ -]", unicodedata.name(c, "Mark"))[0].title() for c in token
    )
