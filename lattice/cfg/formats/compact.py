"""Rules as a person would write them: with character classes, repetition and optional parts.

The language stays the same. The trees need not.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import astuple

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Terminal
from lattice.cfg.labels import is_helper
from lattice.cfg.lexer import Lexer
from lattice.cfg.regular.expressions import Characters, Group, Part, Phrase
from lattice.graphs import reachable

SMALLEST_CLASS = 3
# Alternatives are compared at every position, which would cost the square of a long one's length.
LONGEST_COMPARED = 12
# A class of more ranges than this keeps its name.
MOST_INLINED_RANGES = 4
# Within a token, a nonterminal of up to so many parts is written out at its one use, or at each.
MOST_PARTS_ONCE, MOST_PARTS_EACH = 40, 4

Rules = dict[str, list[Phrase]]
# Whether to inline a nonterminal, given its name, its alternatives and the number of its uses.
Inlines = Callable[[str, Sequence[Phrase], int], bool]


def compact_rules(grammar: Grammar, nests: bool = False) -> Rules:
    """Each nonterminal's alternatives. Classes are inlined, and helpers too if it `nests`."""
    kept = {grammar.start, *(name for tie in grammar.ties for name in astuple(tie))}

    def inlines(name: str, own: Sequence[Phrase], uses: int) -> bool:
        is_short = uses == 1 or _size(own) <= MOST_PARTS_EACH
        return name not in kept and (_is_class(own) or (nests and is_helper(name) and is_short))

    rules: Rules = {name: [rule.rhs for rule in own] for name, own in grammar.rules_of.items()}
    return _compacted(rules, inlines, kept, has_classes=grammar.tokens == "chars")


def compact_phrases(start: str, rules: Sequence[Rule], nests: bool = False) -> Rules:
    """The same for a lexer's phrases, in which each terminal is a whole token."""
    grouped = _grouped(rules, [start])
    return _compacted(grouped, lambda name, _, __: nests and is_helper(name), {start})


def compact_tokens(lexer: Lexer, start: str) -> Rules:
    """A lexer's tokens and skipped text, each in one rule as far as that can be read."""
    whole = [*lexer.tokens, *lexer.skipped, start]
    marks = {s.name for s in lexer.not_before if isinstance(s, Nonterminal)} - set(whole)

    def inlines(name: str, own: Sequence[Phrase], uses: int) -> bool:
        is_single = uses == 1 and name not in whole
        return name not in marks and _size(own) <= (
            MOST_PARTS_ONCE if is_single else MOST_PARTS_EACH
        )

    grouped = _grouped(lexer.lexical, whole)
    return _compacted(grouped, inlines, set(whole), has_classes=True, always_loops=True)


def _grouped(rules: Sequence[Rule], roots: Sequence[str]) -> Rules:
    """The alternatives of the roots, and after them of what they lead to."""
    grouped: Rules = {}
    for rule in rules:
        grouped.setdefault(rule.lhs, []).append(rule.rhs)
    below = {name: list(names_in(own)) for name, own in grouped.items()}
    used = set(reachable(None, lambda name: roots if name is None else below.get(name, ())))
    return {name: grouped[name] for name in (*roots, *grouped) if name in grouped and name in used}


def _compacted(
    rules: Rules,
    inlines: Inlines,
    kept: Collection[str],
    has_classes: bool = False,
    always_loops: bool = False,
) -> Rules:
    def tidied(name: str, own: list[Phrase]) -> list[Phrase]:
        own = _as_list(Nonterminal(name), _with_classes(own) if has_classes else own)
        return _as_loop(Nonterminal(name), own) if always_loops else own

    rules = {name: tidied(name, own) for name, own in rules.items()}
    below = {name: list(names_in(own)) for name, own in rules.items()}
    while True:
        uses = Counter(name for own in below.values() for name in own)
        wanted = {
            name: own
            for name, own in rules.items()
            if own and uses[name] and name not in below[name] and inlines(name, own, uses[name])
        }
        if not wanted:
            return {name: _with_options(Nonterminal(name), own) for name, own in rules.items()}
        # From the bottom up, and one at a time where they use each other.
        chosen = {
            name: own for name, own in wanted.items() if wanted.keys().isdisjoint(below[name])
        }
        chosen = chosen or dict([wanted.popitem()])
        for name in list(rules):
            if name in chosen and name not in kept:
                del rules[name], below[name]
            elif not chosen.keys().isdisjoint(below[name]):
                rules[name] = tidied(name, _inlined(name, rules[name], chosen, has_classes))
                below[name] = list(names_in(rules[name]))


def parts_of(alternatives: Sequence[Phrase]) -> Iterator[Part]:
    """The symbols and classes in some alternatives, at any depth, repeats included."""
    for phrase in alternatives:
        for part in phrase:
            yield from parts_of(part.alternatives) if isinstance(part, Group) else [part]


def names_in(alternatives: Sequence[Phrase]) -> Iterator[str]:
    """The nonterminals among them."""
    return (part.name for part in parts_of(alternatives) if isinstance(part, Nonterminal))


def _size(alternatives: Sequence[Phrase]) -> int:
    return sum(
        1 + len(part.named) // (MOST_INLINED_RANGES + 2) * MOST_PARTS_EACH
        if isinstance(part, Characters)
        else 1
        for part in parts_of(alternatives)
    )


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
    return [(*group[0][:place], Characters.of(characters), *group[0][place + 1 :])]


def _characters(part: Part) -> frozenset[str]:
    if isinstance(part, Terminal) and len(part.text) == 1:
        return frozenset(part.text)
    return part.members() if isinstance(part, Characters) else frozenset()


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
        return [(Group(tuple(bases), "+"),)]
    if len(bases) > 1:
        return alternatives
    return [_followed_by(bases[0], tails) if tails else _preceded_by(bases[0], fronts)]


def _joined_by(separators: list[Phrase], bases: list[Phrase], head: Nonterminal) -> list[Phrase]:
    """X → X , X | β is β (, β)*. Nothing if the bases nest X, or are too many to write twice."""
    if head in parts_of(bases):
        return []
    if separators == [()]:
        items = tuple(base for base in bases if base)
        return [(Group(items, "*" if () in bases else "+"),)] if items else []
    if len(bases) > 1 or not bases[0]:
        return []
    return [_followed_by(bases[0], [separator + bases[0] for separator in separators])]


def _followed_by(base: Phrase, tails: list[Phrase]) -> Phrase:
    if len(tails) == 1 and base[-len(tails[0]) :] == tails[0]:
        return *base[: -len(tails[0])], Group(tuple(tails), "+")
    return *base, Group(tuple(tails), "*")


def _preceded_by(base: Phrase, fronts: list[Phrase]) -> Phrase:
    if len(fronts) == 1 and base[: len(fronts[0])] == fronts[0]:
        return Group(tuple(fronts), "+"), *base[len(fronts[0]) :]
    if base and all(front[: len(base)] == base for front in fronts):
        return _followed_by(base, [front[len(base) :] + base for front in fronts])
    return Group(tuple(fronts), "*"), *base


def _is_class(alternatives: Sequence[Phrase]) -> bool:
    """Whether this is a short class, or a run of one.

    One that may be empty is not inlined, as lark doubles a rule for each such part.
    """
    match alternatives:
        case [(Characters() as characters,)]:
            return len(characters.named) <= MOST_INLINED_RANGES
        case [(Group(inner, "+"),)]:
            return _is_class(inner)
    return False


def _as_loop(head: Nonterminal, alternatives: list[Phrase]) -> list[Phrase]:
    """Arden's rule wherever it applies: X → α X | X γ | β is α* β γ*."""
    alternatives = [phrase for phrase in alternatives if phrase != (head,)]
    tails = [phrase[1:] for phrase in alternatives if phrase[:1] == (head,)]
    fronts = [phrase[:-1] for phrase in alternatives if phrase[-1:] == (head,)]
    bases = [phrase for phrase in alternatives if head not in phrase[:1] + phrase[-1:]]
    if not bases or bases == alternatives or head in parts_of([*tails, *fronts, *bases]):
        return alternatives
    before, after = ((Group(tuple(own), "*"),) if own else () for own in (fronts, tails))
    return [before + as_phrase(bases) + after]


def as_phrase(alternatives: Sequence[Phrase]) -> Phrase:
    """One phrase for several alternatives."""
    filled = tuple(phrase for phrase in alternatives if phrase)
    if len(alternatives) == 1 or not filled:
        return alternatives[0]
    if len(filled) == len(alternatives):
        return (Group(filled),)
    return (_optional(filled[0][0]) if [*map(len, filled)] == [1] else Group(filled, "?"),)


def _inlined(
    head: str,
    alternatives: Sequence[Phrase],
    bodies: Mapping[str, Sequence[Phrase]],
    has_classes: bool,
) -> list[Phrase]:
    def in_place(part: Part) -> Phrase:
        if not isinstance(part, Group):
            is_chosen = isinstance(part, Nonterminal) and part.name in bodies
            return as_phrase(bodies[part.name]) if is_chosen else (part,)  # type: ignore[union-attr]
        inner = _inlined(head, part.alternatives, bodies, has_classes)
        filled = [phrase for phrase in inner if phrase]
        mark = part.mark if filled == inner else "?" if part.mark in ("", "?") else "*"
        filled = _with_classes(filled) if has_classes else filled
        if not filled or (not mark and len(filled) == 1):
            return filled[0] if filled else ()
        return (Group(tuple(filled), mark),)

    phrases = []
    for phrase in alternatives:
        last = bodies.get(phrase[-1].name, ()) if phrase and type(phrase[-1]) is Nonterminal else ()
        # Left outside a group, recursion at the end can become a loop.
        if last and (len(phrase) == 1 or head in names_in(last)):
            front = tuple(own for part in phrase[:-1] for own in in_place(part))
            phrases += [front + ending for ending in last]
        else:
            phrases.append(tuple(own for part in phrase for own in in_place(part)))
    return list(dict.fromkeys(map(_with_plus, phrases)))


def _with_plus(phrase: Phrase) -> Phrase:
    """x x* is x+."""
    parts: list[Part] = []
    for part in phrase:
        if parts and part == Group(((parts[-1],),), "*"):
            parts[-1] = Group(((parts[-1],),), "+")
        else:
            parts.append(part)
    return tuple(parts)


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


def _optional(part: Part) -> Group:
    if isinstance(part, Group):
        return Group(part.alternatives, "?" if part.mark in ("", "?") else "*")
    return Group(((part,),), "?")
