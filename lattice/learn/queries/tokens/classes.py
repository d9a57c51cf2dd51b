"""From one token to the pattern of its class: a word, a number, text, a comment or white space.

Each function is given `fits`, which says whether a string may stand where the token does.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits, punctuation

from lattice.learn.queries.tokens import common, settings
from lattice.learn.queries.tokens.bounded import bounded_number
from lattice.learn.queries.tokens.lexicon import JUNK
from lattice.learn.queries.tokens.patterns import either, matches, one_of, samples, varied

Fits = Callable[[str], bool]
BLANKS = " \t\r\n"
PRINTABLE = ascii_letters + digits + punctuation + " \t"
_LONG = settings.LONGEST_BOUNDED + 1


def within(fits: Fits, left: str, right: str) -> Fits:
    """The test of what may stand between two strings."""
    return lambda text: fits(left + text + right)


def word_pattern(fits: Fits, word: str, unusual: str = "") -> str:
    """A set of characters for each place that a word must have, and one for those that may follow.

    `unusual` are letters from outside ASCII that are worth trying.
    """
    groups = [ascii_lowercase, ascii_uppercase, digits, "_", *filter(None, [unusual])]
    stem = next((word[:size] for size in range(1, len(word)) if fits(word[:size])), word)
    last = word[-1]
    if not fits(word + last * _LONG):
        return _bounded_word(fits, word, stem, groups)
    rest = {last}.union(*(_together(within(fits, stem, ""), group) for group in groups))
    tail = max(rest) * 2 + min(rest)
    marks = [
        mark
        for mark in common.NAME_MARKS
        if all(fits(stem + end) for end in (mark * 3 + last, mark, mark + last + mark))
    ]
    groups += ["$"] if "$" in marks else []
    # Where a fraction may stand too, a lone digit is a number and no name.
    if len(stem) == 1 and stem.isalpha() and fits("1") and fits("1.5"):
        groups.remove(digits)
    sets = [
        _in_place(lambda text: fits(text) and fits(text + tail), stem, place, groups)
        for place in range(len(stem))
    ]
    more = one_of(rest.union(marks)) + "*"
    pattern = "".join(map(one_of, sets)) + more
    if "1" not in sets[0] and fits(f"1{stem}{tail}") and not fits(f"1 {stem}"):
        # A name may begin with digits, unless it then looks like a number: 0X1, 1E1 or 1K.
        letters = [c for c in sorted(sets[0]) if fits(f"1{c}") and fits(f"0{c}1")]
        pattern += f"|[0-9]+{one_of(letters)}{more}" if letters else ""
    return pattern


def _bounded_word(fits: Fits, word: str, stem: str, groups: list[str]) -> str:
    """The pattern of a word that cannot grow at will, such as a colour."""
    if not all(fits(word[:size]) for size in range(len(stem), len(word))):
        stem = word
    if len(word) == 1 and not word.isdigit():
        groups.remove(digits)
    longest, optional = stem, ""
    while len(longest) < _LONG and fits(longest + word[-1]):
        longest += word[-1]
    for size in range(len(longest), len(stem), -1):
        optional = f"({one_of(_in_place(fits, longest[:size], size - 1, groups))}{optional})?"
    return "".join(one_of(_in_place(fits, stem, n, groups)) for n in range(len(stem))) + optional


def number_pattern(fits: Fits, number: str) -> str | None:
    """The integers that fit, with each common way to write other numbers that fits too."""
    if not fits("1" * _LONG):
        sizes = range(1, _LONG)
        longest = max((n for n in sizes if fits("1" * n) or fits("1".zfill(n))), default=0)
        return bounded_number(fits, max(longest, min(len(number), _LONG)))

    def whole_part(end: str) -> str:
        if not fits("0" + end):
            return "[1-9][0-9]*"
        return "[0-9]+" if fits("09" + end) and fits("01" + end) else "(0|[1-9][0-9]*)"

    integers, whole = [whole_part("")], whole_part(".5")
    # Where there may be a second full stop, as in a version, it only separates integers.
    fractions = () if fits("1.5.1") and not fits("1.5e1") else common.FRACTIONS
    floats = _holding(fits, (form.replace("I", whole) for form in fractions))
    if letters := [letter for letter in "eE" if fits(f"1{letter}1")]:
        signs = [sign for sign in "+-" if fits(f"1{letters[0]}{sign}1")]
        exponent = one_of(letters) + (one_of(signs) + "?" if signs else "") + "[0-9]+"
        floats += _holding(fits, [either([whole if floats else integers[0], *floats]) + exponent])
    integers += _holding(fits, common.OTHER_INTEGERS, integers)
    floats += _holding(fits, common.OTHER_FRACTIONS, integers)
    if fits("1q") or fits("1Q"):
        # A name may follow a number directly, so a suffix cannot be told from one.
        return either(integers + floats)
    return either(_with_suffixes(fits, integers, "1") + _with_suffixes(fits, floats, "1.5"))


def _with_suffixes(fits: Fits, forms: list[str], example: str) -> list[str]:
    """The forms of a number, with an optional suffix such as `L` on those that take one."""
    ends = _holding(within(fits, example, ""), common.NUMBER_SUFFIXES) if forms else []
    taking = [form for form in forms if ends and _holds(fits, form + either(ends))]
    others = [form for form in forms if form not in taking]
    return [either(taking) + either(ends) + "?", *others] if taking else others


def text_item(fits: Fits, closer: str = "", unusual: str = "", filler: str = "a") -> str | None:
    """The pattern of one character or escape, in a string or comment that ends with `closer`.

    `filler` is a character that may stand there.
    """
    may_repeat = fits(filler * 2 * _LONG)
    pad = filler if may_repeat else ""

    def fit(*items: str) -> bool:
        return fits("".join(items)) if may_repeat else all(map(fits, filter(None, items)))

    usual = [c for c in PRINTABLE + unusual if c not in "\\" + closer[:1]]
    plain = _together(lambda t: fit(*t, *t), "".join(filter(str.isalnum, usual)))
    plain |= _together(lambda t: fit(pad, *t, pad), "".join(c for c in usual if not c.isalnum()))
    special = "\\" if closer == "\n" else "\\\n\r"
    plain |= {c for c in special if fit(pad, c) and fit(c, "q", c, c, c, pad)}
    # Some marks pass only as one of a pair, or as the start of an escape.
    plain -= {c for c in sorted(plain.intersection("{}[]<>%$&")) if not fit(pad, c)}
    if not plain:
        return None
    items = [one_of(plain)]
    for mark in common.ESCAPE_MARKS:
        if mark not in plain and mark not in closer and (fits(mark * 2) or fits(mark + "n")):
            escaped = _together(lambda t: fit(*(mark + c for c in t)), PRINTABLE + "\n")  # noqa: B023
            items += [re.escape(mark) + one_of(escaped)] if escaped else []
            break
    else:
        mark = "\\"
    escapes = [escape.replace(r"\\", re.escape(mark)) for escape in common.ESCAPES]
    escapes = [escape for escape in escapes if samples(escape)[0][0] not in plain]
    if len(closer) > 1:
        escapes.append(re.escape(closer[0]) + one_of(plain - set(closer)))
    elif closer.strip():
        escapes.append(re.escape(closer * 2))
    for escape in escapes:
        if _is_new(escape, [either(items) + "*"]) and _holds(
            lambda t: fit(t, t) and fit(t, pad), escape
        ):
            items.append(escape)
    return either(items)


def string_pattern(fits: Fits, opener: str, closer: str, example: str, unusual: str) -> str | None:
    """A string of any length, of pairs of characters as in X'0A', or of one character."""
    inside = within(fits, opener, closer)
    filler = "a" if inside("a") or inside("aa") else example[len(opener)]
    item = text_item(inside, closer, unusual, filler)
    if item and inside(filler * 2 * _LONG):
        item = (item if inside(filler) else f"({item}{item})") + ("*" if inside("") else "+")
    return item and re.escape(opener) + item + re.escape(closer)


def comment_patterns(accepts: Fits, seed: str, unusual: str) -> dict[str, str]:
    """For each common opener, the pattern of the comments that may stand before or after a seed."""
    found: dict[str, str] = {}
    for opener, closer in common.COMMENTS:
        if any(matches(pattern, opener + JUNK) for pattern in found.values()):
            continue
        for fits in (within(accepts, "", closer + seed), within(accepts, seed + " ", closer)):
            junk = (JUNK, " ))", JUNK if closer == "\n" else "\n" + JUNK)
            if not all(fits(opener + text) for text in junk) or fits(JUNK):
                continue
            if item := text_item(within(fits, opener + " ", ""), closer, unusual):
                found[opener] = re.escape(opener) + item + "*" + re.escape(closer.strip())
                if opener != (bare := opener.strip()) and fits(bare):
                    found[opener] += "|" + re.escape(bare)
                break
    return found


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
    halves = (characters[:half], characters[half:]) if half else ()
    return set().union(*map(partial(_together, fits), halves))


def _in_place(fits: Fits, word: str, place: int, groups: Iterable[str]) -> set[str]:
    """The characters for one place. A group is tried in full only if a few of it disagree."""
    found = {word[place]}
    may_stand = within(fits, word[:place], word[place + 1 :])
    for group in groups:
        verdicts = {may_stand(c) for c in group[:2] + group[-1] + word[place] if c in group}
        if True in verdicts:
            found.update(filter(may_stand, group) if False in verdicts else group)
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
    edges = (text for text in common.EDGE_CASES if matches(pattern, text))
    return all(map(fits, [strings[0], *edges, *varied(strings, settings.PATTERN_TRIALS, str)]))
