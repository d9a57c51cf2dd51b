"""Token classes are regular expressions. Here they are written, sampled and turned into rules.

Only this much of `re`'s notation is used: characters, `[...]`, groups, `|`, `*`, `+`, `?`, `{n}`.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random

from lattice.cfg.rewrite.rules import START, Body, RuleSet

_ITEM = re.compile(r"\[(?:\\.|[^\]\\])+\]|\{\d+\}|\\.|.", re.DOTALL)
_RANGE = re.compile(r"(\\.|.)(?:-(\\.|.))?", re.DOTALL)
_DRAWN = 60


def one_of(characters: Iterable[str]) -> str:
    """The pattern of any one of these characters."""
    escaped = list(map(re.escape, sorted(set(characters))))
    return f"[{''.join(escaped)}]" if escaped[1:] else escaped[0]


def either(patterns: Iterable[str]) -> str:
    """The union of some patterns, as one group."""
    return f"({'|'.join(patterns)})"


def matches(pattern: str, text: str) -> bool:
    """Whether the whole text is a string of the pattern."""
    return re.fullmatch(pattern, text) is not None


@lru_cache(maxsize=512)
def rules_of(pattern: str) -> RuleSet[str]:
    """Rules over characters for a pattern. The only recursion is X → X Y | Y, for Y+."""
    rules = RuleSet[str]()
    items = _ITEM.findall(pattern)[::-1]
    known: dict[tuple[Body[str], ...], int] = {}

    def choice(*bodies: Body[str]) -> int:
        if bodies not in known:
            known[bodies] = name = rules.fresh()
            for body in bodies:
                rules.add(name, tuple(name if symbol == START else symbol for symbol in body))
        return known[bodies]

    def alternatives() -> list[Body[str]]:
        bodies: list[list[Body[str]]] = [[]]
        while items and (item := items.pop()) != ")":
            parts = bodies[-1]
            if item == "|":
                bodies.append([])
            elif item == "(":
                inner = alternatives()
                parts.append((choice(*inner),) if inner[1:] else inner[0])
            elif item in "*+":
                more = choice(parts[-1] if item == "+" else (), (START, *parts[-1]))
                parts[-1] = (more,)
            elif item == "?":
                parts[-1] = (choice((), parts[-1]),)
            elif item[0] == "{":
                parts[-1] *= int(item[1:-1])
            elif item[0] == "[":
                ranges = ((a[-1], (b or a)[-1]) for a, b in _RANGE.findall(item[1:-1]))
                codes = [code for a, b in ranges for code in range(ord(a), ord(b) + 1)]
                parts.append((choice(*((chr(code),) for code in codes)),))
            else:
                parts.append((item[-1],))
        return [tuple(symbol for part in parts for symbol in part) for parts in bodies]

    for body in alternatives():
        rules.add(START, body)
    match list(rules.bodies[START]):
        case [(int(only),)] if len(rules.uses(only)) == 1:
            rules.inline(only)
    return rules


def pattern_of(rules: RuleSet[str], name: int) -> str:
    """The pattern of a nonterminal whose only recursion is on the left."""

    def spelt(body: Body[str]) -> str:
        return "".join(pattern_of(rules, s) if isinstance(s, int) else re.escape(s) for s in body)

    bodies = list(rules.bodies[name])
    if all(len(body) == 1 and isinstance(body[0], str) for body in bodies):
        return one_of(str(body[0]) for body in bodies)
    tails = [spelt(body[1:]) for body in bodies if body[:1] == (name,)]
    bases = either(spelt(body) for body in bodies if body[:1] != (name,))
    return bases + (either(tails) + "*" if tails else "")


@lru_cache(maxsize=512)
def samples(pattern: str) -> tuple[str, ...]:
    """Different strings of a pattern, shortest first, and the same on every run."""
    groups: dict[int, dict[object, list[Body[str]]]] = {}
    for name, body in rules_of(pattern):
        # Each kind of character is as likely as any other, so that rare ones such as `_` show.
        match body:
            case (str(character),):
                key: object = kind_of(character) if character.isalnum() else "mark"
            case _:
                key = body
        groups.setdefault(name, {}).setdefault(key, []).append(body)
    choice = Random(0).choice

    def drawn(symbol: int | str) -> str:
        if isinstance(symbol, str):
            return symbol
        return "".join(map(drawn, choice(choice(list(groups[symbol].values())))))

    return tuple(sorted({drawn(START) for _ in range(_DRAWN)}, key=lambda text: (len(text), text)))


@lru_cache(maxsize=512)
def richest(pattern: str) -> str:
    """A string of a pattern that shows many kinds of character."""
    return varied(samples(pattern), 1)[0]


def kind_of(character: str) -> str:
    """`a` for a small letter, `A` for a capital, `1` for a digit but 0, or else the character."""
    if character.isascii() and character.isalnum() and character != "0":
        return "1" if character.isdigit() else "A" if character.isupper() else "a"
    return character


def varied(strings: Iterable[str], most: int, kind: Callable[[str], str] = kind_of) -> list[str]:
    """A few strings that together show the most kinds of character: first, last or within."""
    features = {
        text: {*map(kind, text), "^" + kind(text[:1]), kind(text[-1:]) + "$", str(len(text) > 1)}
        for text in strings
    }
    chosen: list[str] = []
    shown: set[str] = set()
    while len(chosen) < most and features:
        best = max(features, key=lambda text: len(features[text] - shown))
        if features[best] <= shown:
            break
        shown |= features[best]
        chosen.append(best)
    return chosen
