"""Rules as a person would write them: with character classes, repetition and optional parts.

The language stays the same. The trees need not.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from lattice.cfg.grammar import Grammar, Nonterminal, Symbol, Terminal

SMALLEST_CLASS = 3
# Alternatives are compared at every position, which would cost the square of a long one's length.
LONGEST_COMPARED = 12
# A class of more ranges than this keeps its name.
MOST_INLINED_RANGES = 4


@dataclass(frozen=True)
class CharacterClass:
    """Any one of some characters."""

    characters: frozenset[str]

    def ranges(self) -> list[tuple[str, str]]:
        """The first and the last character of each run. A run of two counts as two runs."""
        runs: list[list[str]] = []
        for character in sorted(self.characters):
            if runs and ord(character) == ord(runs[-1][-1]) + 1:
                runs[-1].append(character)
            else:
                runs.append([character])
        return [
            pair
            for run in runs
            for pair in ([(run[0], run[-1])] if len(run) > 2 else zip(run, run, strict=True))
        ]


@dataclass(frozen=True)
class Repeat:
    """Any of some alternatives: any number of times, at least once, or at most once."""

    alternatives: tuple["Phrase", ...]
    mark: Literal["*", "+", "?"]


Part = Symbol | CharacterClass | Repeat
Phrase = tuple[Part, ...]


def compact_rules(grammar: Grammar) -> dict[str, list[Phrase]]:
    """Each nonterminal's alternatives. One that is no more than a class may have been inlined."""
    rules: dict[str, list[Phrase]] = {
        name: [rule.rhs for rule in own] for name, own in grammar.rules_of.items()
    }
    while True:
        if grammar.tokens == "chars":
            rules = {name: _with_classes(own) for name, own in rules.items()}
        rules = {name: _as_list(Nonterminal(name), own) for name, own in rules.items()}
        classes = {
            name: own[0][0]
            for name, own in rules.items()
            if name != grammar.start and _is_class(own)
        }
        if not classes:
            return {name: _with_options(Nonterminal(name), own) for name, own in rules.items()}
        rules = {name: _inlined(own, classes) for name, own in rules.items() if name not in classes}


def parts_of(alternatives: Sequence[Phrase]) -> Iterator[Part]:
    """The symbols and classes in some alternatives, at any depth."""
    for phrase in alternatives:
        for part in phrase:
            yield from parts_of(part.alternatives) if isinstance(part, Repeat) else [part]


def _with_classes(alternatives: list[Phrase]) -> list[Phrase]:
    """Merge alternatives that differ in one character."""
    for place in range(min(LONGEST_COMPARED, max(map(len, alternatives), default=0))):
        groups: dict[object, list[Phrase]] = {}
        for phrase in alternatives:
            varies = place < len(phrase) and _characters(phrase[place])
            key = (phrase[:place], phrase[place + 1 :]) if varies else phrase
            groups.setdefault(key, []).append(phrase)
        alternatives = [phrase for group in groups.values() for phrase in _merged(group, place)]
    return alternatives


def _merged(group: list[Phrase], place: int) -> list[Phrase]:
    if len(group) == 1:
        return group
    characters = frozenset[str]().union(*(_characters(phrase[place]) for phrase in group))
    if len(characters) < SMALLEST_CLASS:
        return group
    return [(*group[0][:place], CharacterClass(characters), *group[0][place + 1 :])]


def _characters(part: Part) -> frozenset[str]:
    if isinstance(part, Terminal):
        return frozenset(part.text)
    return part.characters if isinstance(part, CharacterClass) else frozenset()


def _as_list(head: Nonterminal, alternatives: list[Phrase]) -> list[Phrase]:
    """Arden's rule, X → X α | β is β α*, and its mirror image, where the result reads well."""
    tails = [phrase[1:] for phrase in alternatives if phrase[:1] == (head,)]
    fronts = [phrase[:-1] for phrase in alternatives if phrase[-1:] == (head,)]
    bases = [phrase for phrase in alternatives if head not in phrase[:1] + phrase[-1:]]
    loops = len(alternatives) - len(bases)
    if not loops or not bases or () in tails:
        return alternatives
    if len(tails) == len(fronts) == loops:
        return _joined_by([tail[:-1] for tail in tails], bases, head) or alternatives
    if tails and fronts:
        return alternatives
    if set(tails or fronts) == set(bases):
        return [(Repeat(tuple(bases), "+"),)]
    if len(bases) > 1:
        return alternatives
    return [_followed_by(bases[0], tails) if tails else _preceded_by(bases[0], fronts)]


def _joined_by(separators: list[Phrase], bases: list[Phrase], head: Nonterminal) -> list[Phrase]:
    """X → X , X | β is β (, β)*. Nothing if the bases nest X, or are too many to write twice."""
    if head in parts_of(bases):
        return []
    if separators == [()]:
        items = tuple(base for base in bases if base)
        return [(Repeat(items, "*" if () in bases else "+"),)] if items else []
    if len(bases) > 1 or not bases[0]:
        return []
    return [_followed_by(bases[0], [separator + bases[0] for separator in separators])]


def _followed_by(base: Phrase, tails: list[Phrase]) -> Phrase:
    if len(tails) == 1 and base[-len(tails[0]) :] == tails[0]:
        return *base[: -len(tails[0])], Repeat(tuple(tails), "+")
    return *base, Repeat(tuple(tails), "*")


def _preceded_by(base: Phrase, fronts: list[Phrase]) -> Phrase:
    if len(fronts) == 1 and base[: len(fronts[0])] == fronts[0]:
        return Repeat(tuple(fronts), "+"), *base[len(fronts[0]) :]
    if base and all(front[: len(base)] == base for front in fronts):
        return _followed_by(base, [front[len(base) :] + base for front in fronts])
    return Repeat(tuple(fronts), "*"), *base


def _is_class(alternatives: Sequence[Phrase]) -> bool:
    """Whether this is a short class, or a run of one.

    One that may be empty is not inlined, as lark doubles a rule for each such part.
    """
    match alternatives:
        case [(CharacterClass() as characters,)]:
            return len(characters.ranges()) <= MOST_INLINED_RANGES
        case [(Repeat(inner, "+"),)]:
            return _is_class(inner)
    return False


def _inlined(alternatives: Sequence[Phrase], classes: Mapping[str, Part]) -> list[Phrase]:
    def inlined(part: Part) -> Part:
        if isinstance(part, Repeat):
            return Repeat(tuple(_with_classes(_inlined(part.alternatives, classes))), part.mark)
        return classes.get(part.name, part) if isinstance(part, Nonterminal) else part

    return list(dict.fromkeys(tuple(map(inlined, phrase)) for phrase in alternatives))


def _with_options(head: Nonterminal, alternatives: list[Phrase]) -> list[Phrase]:
    """Merge α X β | α β into α X? β."""
    for place in range(min(LONGEST_COMPARED, max(map(len, alternatives), default=0))):
        merged = {phrase: phrase for phrase in alternatives}
        for phrase in alternatives:
            without = phrase[:place] + phrase[place + 1 :]
            if place < len(phrase) and phrase in merged and merged.get(without) == without:
                # Optional recursion hides a rule's shape, from people and from ANTLR.
                is_spared = phrase[place] == head or (place == 0 and head in without[:1])
                if not is_spared and (not without or not isinstance(phrase[place], Terminal)):
                    del merged[without]
                    merged[phrase] = (*without[:place], _optional(phrase[place]), *without[place:])
        alternatives = list(dict.fromkeys(merged.values()))
    return alternatives


def _optional(part: Part) -> Repeat:
    if isinstance(part, Repeat):
        return Repeat(part.alternatives, "?" if part.mark == "?" else "*")
    return Repeat(((part,),), "?")
