"""Strings near the draft's own that may be sentences too, though no seed shows them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, permutations
from random import Random
from string import ascii_lowercase

from lattice.learn.queries.draft import ROOT, Class, Draft, Production, as_class
from lattice.learn.queries.lexis import CLOSERS, OPENERS, Lexis
from lattice.learn.queries.trials import spell, spell_frame

_LONGEST_PART = 6
_SPLICED = 600
_FEW_FORMS = 3
_COMPOUNDING = "=<>!"
_SIGNS = "!#$%&*+,-./:;<=>?@^|~"
_PAIRS = [*zip(OPENERS, CLOSERS, strict=True), ('"', '"'), ("'", "'")]


def guesses(draft: Draft, lexis: Lexis, new: Collection[Production]) -> Iterator[str]:
    """Rules with a part dropped, doubled or exchanged, in each way that involves a new rule."""
    forms = [rule for rule in draft.rules if not rule.is_unit]
    typical = list(map(draft.typical, draft.forms))
    optional = [form for category in sorted(draft.nullable) for form in draft.forms[category]]
    recent = [
        _strings(draft, (form for form in kind if form in new))
        for kind in (forms, typical, optional)
    ]
    every = [_strings(draft, kind) for kind in (forms, typical, optional)]
    for rule in draft.rules:
        if rule.is_unit and rule.head != ROOT:
            continue
        for_symbol, for_part, for_nothing = every if rule in new else recent
        for first, last in _parts(rule, lexis):
            left, right = spell_frame(draft.frame(rule, first, last))
            fillings = (
                for_nothing if first == last else for_symbol if last == first + 1 else for_part
            )
            if rule in new:
                part = draft.present(rule.body[first:last])
                fillings = ["", spell(part + part), *fillings]
            yield from (left + filling + right for filling in fillings)


def novelties(draft: Draft, lexis: Lexis) -> Iterator[str]:
    """Signs, operators and contents that no seed need have shown, and keywords in new places."""
    for rule in draft.rules:
        if len(rule.body) == 1 and not rule.is_unit:
            left, right = spell_frame(draft.frames[rule.head])
            token = as_class(rule.body[0])
            others = _relatives(token) if token.first else sorted(lexis.keywords)
            yield from (left + other + right for other in others)
        yield from _with_two_choices(draft, rule)
        yield from _with_more_inside(draft, rule)


def _relatives(token: Class) -> list[str]:
    """What may well stand where a word or an operator does."""
    example = spell((token,))
    if not token.rest:
        longer = [pair for mark in _COMPOUNDING for pair in (example + mark, mark + example)]
        return [] if example.isalnum() else longer
    others = ["0", "1", "g", "G", *(opener + example + closer for opener, closer in _PAIRS)]
    others += [stem + mark + example for mark in _SIGNS for stem in ("", example)]
    return others + [example + letter + example for letter in ascii_lowercase if example.isdigit()]


def _with_more_inside(draft: Draft, rule: Production) -> Iterator[str]:
    """A word in an empty pair of brackets or quotes, and a list in one that has a single item."""
    for place, (before, after) in enumerate(pairwise(rule.body), 1):
        if (before, after) in _PAIRS:
            left, right = spell_frame(draft.frame(rule, place, place))
            yield from (left + word + right for word in "g1")
        elif before in OPENERS and isinstance(after, int):
            left, right = spell_frame(draft.frame(rule, place, place + 1))
            item = draft.present((after,))
            yield from (left + spell((*item, comma, *item)) + right for comma in (",", ", "))


def _with_two_choices(draft: Draft, rule: Production) -> Iterator[str]:
    """A rule's ending twice over, with two different forms: 1.5 and 1e5 suggest 1.5e5."""
    left, right = draft.frames[rule.head]
    for place, symbol in enumerate(rule.body):
        if isinstance(symbol, int) and len(draft.forms[symbol]) <= _FEW_FORMS:
            endings = [draft.leaves(f.body + rule.body[place + 1 :]) for f in draft.forms[symbol]]
            for one, other in permutations(endings, 2):
                yield spell(left + draft.leaves(rule.body[:place]) + one + other + right)


def splices(sentences: Sequence[str], lexis: Lexis, random: Random) -> Iterator[str]:
    """The start of one sentence with the end of another, joined where the two look alike."""
    halves: dict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
    for text in random.sample(sentences, min(len(sentences), _SPLICED)):
        brackets, kinds = "", list(map(lexis.kind, lexis.pieces(text)))
        for (before, after), cut in zip(pairwise(kinds), lexis.boundaries(text)[1:], strict=False):
            if before in OPENERS:
                brackets += before
            elif before in CLOSERS:
                brackets = brackets[:-1]
            halves[brackets, before, after].append((text[:cut], text[cut:]))
    alike = [found for found in halves.values() if len(found) > 1]
    for found in (
        random.choices(alike, [len(found) ** 0.5 for found in alike], k=_SPLICED) if alike else ()
    ):
        yield random.choice(found)[0] + random.choice(found)[1]


def _parts(rule: Production, lexis: Lexis) -> Iterator[tuple[int, int]]:
    yield from ((place, place) for place in range(len(rule.body) + 1))
    for first, last in combinations(range(len(rule.body) + 1), 2):
        is_whole = last - first == len(rule.body)
        if (is_whole or last - first <= _LONGEST_PART) and lexis.is_balanced(rule.body[first:last]):
            yield first, last


def _strings(draft: Draft, forms: Iterable[Production]) -> list[str]:
    return list(dict.fromkeys(spell(draft.leaves(form.body)) for form in forms))
