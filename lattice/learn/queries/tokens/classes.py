"""From one token to the pattern of its class: a word, a number, text, or white space.

Each function is given `fits`, which says whether a string may stand where the token does.
"""

import re
from collections.abc import Callable, Iterable
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits, punctuation

from lattice.learn.queries.tokens import common, settings
from lattice.learn.queries.tokens.bounded import bounded_number
from lattice.learn.queries.tokens.patterns import either, matches, one_of, samples, varied

Fits = Callable[[str], bool]
BLANKS = " \t\r\n"
PRINTABLE = ascii_letters + digits + punctuation + " \t"
_LONG = settings.LONGEST_BOUNDED + 1


def word_pattern(fits: Fits, word: str, unusual: str = "") -> str:
    """A set of characters for each place that a word must have, and one for those that may follow.

    `unusual` are letters from outside ASCII that are worth trying.
    """
    groups = [ascii_lowercase, ascii_uppercase, digits, "_", *filter(None, [unusual])]
    grows = fits(word + word[-1] * _LONG)
    stem = next((word[:size] for size in range(1, len(word)) if fits(word[:size])), word)
    pattern, tail = "", ""
    if grows:
        rest = {word[-1]}.union(*(_together(lambda t: fits(stem + t), group) for group in groups))
        tail = max(rest) * 2 + min(rest)
        probes = ("{0}", "{0}{0}{0}{1}", "{0}{1}{0}")
        rest |= {
            mark
            for mark in common.NAME_MARKS
            if all(fits(stem + probe.format(mark, word[-1])) for probe in probes)
        }
        pattern = one_of(rest) + "*"
    else:
        stem = word if not all(fits(word[:n]) for n in range(len(stem), len(word))) else stem
        longest = stem
        while len(longest) < _LONG and fits(longest + word[-1]):
            longest += word[-1]
        for size in range(len(longest), len(stem), -1):
            pattern = f"({one_of(_in_place(fits, longest[:size], size - 1, groups))}{pattern})?"
    # A lone digit where a name may stand is a number, and no name.
    first = [g for g in groups if g != digits or tail or stem[1:] or word[0] in g or word[1:]]
    sets = [_in_place(fits, stem + tail, at, groups if at else first) for at in range(len(stem))]
    return "".join(map(one_of, sets)) + pattern


def number_pattern(fits: Fits, number: str) -> str | None:
    """The integers that fit, with each common way to write other numbers that fits too."""
    if not fits("1" * _LONG):
        sizes = range(1, _LONG)
        longest = max((n for n in sizes if fits("1" * n) or fits("1".zfill(n))), default=0)
        return bounded_number(fits, max(longest, min(len(number), _LONG)))
    integer = common.INTEGERS[0 if fits("09") and fits("0") else 1 if fits("0") else 2]
    fractions = _holding(fits, (form.replace("I", integer) for form in common.FRACTIONS))
    mantissa = either([integer, *fractions])
    floats = fractions + _holding(fits, (mantissa + end for end in common.EXPONENTS))[:1]
    integers = [integer, *_holding(fits, common.OTHER_INTEGERS, [integer])]
    floats += _holding(fits, common.OTHER_FRACTIONS, integers)
    if fits("1q"):
        # A name may follow a number directly, so a suffix cannot be told from one.
        return either(integers + floats)
    kinds = []
    for kind in filter(None, (integers, floats)):
        example = "1" if kind is integers else "1.5"
        ends = _holding(lambda end: fits(example + end), common.NUMBER_SUFFIXES)  # noqa: B023
        taking = [form for form in kind if ends and _holds(fits, form + either(ends))]
        kinds += [either(taking) + either(ends) + "?"] if taking else []
        kinds += [form for form in kind if form not in taking]
    return either(kinds)


def text_item(fits: Fits, closer: str = "", unusual: str = "") -> str | None:
    """The pattern of one character or escape, in a string or comment that ends with `closer`."""
    special = "\\\n\r" + closer[:1]
    usual = [c for c in PRINTABLE + unusual if c not in special]
    plain = set().union(
        _together(fits, "".join(c for c in usual if c.isalnum())),
        _together(lambda t: fits(f"a{t}a"), "".join(c for c in usual if not c.isalnum())),
        (c for c in "\\\n\r" if c not in closer and fits(f"a{c}") and fits(f"{c}q{c}{c}{c}a")),
    )
    # Some marks pass only as one of a pair, or as the start of an escape.
    plain -= {c for c in sorted(plain.intersection("{}[]<>%$&")) if not fits(f"a{c}")}
    if not plain:
        return None
    items = [one_of(plain)]
    if "\\" not in plain and (fits("\\\\") or fits("\\n")):
        escaped = _together(lambda t: fits("".join(f"\\{c}" for c in t)), PRINTABLE + "\n")
        items += ["\\\\" + one_of(escaped)] if escaped else []
    mark = re.escape(closer[:1])
    inner = [mark + one_of(plain - set(closer))] if closer[1:] else [mark * 2] * len(closer.strip())
    for escape in (*(e for e in common.ESCAPES if samples(e)[0][0] not in plain), *inner):
        if _is_new(escape, [either(items) + "*"]) and _holds(
            lambda t: fits(t + t) and fits(t + "a"), escape
        ):
            items.append(escape)
    return either(items)


def blank_pattern(fits: Fits, blank: str) -> str:
    """The kinds of white space that may stand for some, and whether there may be more of it."""
    if not fits(blank * 3):
        return re.escape(blank)
    kinds = {kind for kind in BLANKS if fits(kind) and fits(blank + kind)}
    return one_of(kinds) + "+" if kinds.issuperset(blank) else f"({re.escape(blank)})+"


def _together(fits: Fits, characters: str) -> set[str]:
    """Those of the characters that fit, found by asking about many at once and halving."""
    if not characters or fits(characters):
        return set(characters)
    half = len(characters) // 2
    return (
        _together(fits, characters[:half]) | _together(fits, characters[half:]) if half else set()
    )


def _in_place(fits: Fits, word: str, place: int, groups: Iterable[str]) -> set[str]:
    """The characters for one place. A group is tried in full only if a few of it disagree."""
    found = {word[place]}

    def may_stand(character: str) -> bool:
        return fits(word[:place] + character + word[place + 1 :])

    for group in groups:
        verdicts = {*map(may_stand, group[:2] + group[-1]), *[True] * (word[place] in group)}
        found.update(filter(may_stand, group) if len(verdicts) > 1 else group * verdicts.pop())
    return found


def _holding(fits: Fits, patterns: Iterable[str], known: Iterable[str] = ()) -> list[str]:
    """The patterns whose strings fit, less any that adds nothing to those before it."""
    found: list[str] = []
    for pattern in patterns:
        if _is_new(pattern, [*known, *found]) and _holds(fits, pattern):
            found.append(pattern)
    return found


def _is_new(pattern: str, known: list[str]) -> bool:
    return not known or not all(matches(either(known), text) for text in samples(pattern))


def _holds(fits: Fits, pattern: str) -> bool:
    strings = samples(pattern)
    return all(map(fits, [strings[0], *varied(strings, settings.PATTERN_TRIALS, str)]))
