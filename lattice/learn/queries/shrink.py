"""Cutting a string down to the least part that still shows what the draft gets wrong.

This is delta debugging (Zeller and Hildebrandt 2002), with cuts chosen to save questions.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from operator import itemgetter

from lattice.learn.queries.chart import Chart, generates
from lattice.learn.queries.draft import Draft
from lattice.learn.queries.lexis import CLOSERS, OPENERS
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell

# A cut that has failed is not tried again among the same neighbours, which is its setting.
Setting = tuple[str, str, str, str]
Cut = tuple[str, Setting]

# Every cut is considered in a text of up to the first number of pieces, and few past the second.
_SHORT, _LONG = 40, 150
_NEAR = 9
_LONG_SHOTS = 30


def shrink_sentence(teacher: Teacher, draft: Draft, text: str) -> list[str]:
    """Ever shorter sentences that the draft does not derive, beginning with this one."""
    refused: set[Setting] = set()

    def is_missing(shorter: str, cut: Setting) -> bool:
        if teacher.answers.get(shorter) is False or cut in refused:
            return False
        if not teacher.is_missing(draft, shorter) or not teacher.accepts(shorter):
            refused.add(cut)
            return False
        return True

    return _descend(
        text, lambda whole: _likely_first(teacher, _cuts(teacher, draft, whole)), is_missing
    )


def shrink_counterexample(teacher: Teacher, draft: Draft, text: str, effort: int = 6) -> str:
    """A short string that the draft derives and the oracle rejects, like this one."""
    failures = 0

    def is_wrong(shorter: str, _: Setting) -> bool:
        nonlocal failures
        if failures >= 5 * effort:
            return False
        teacher.spend(len(shorter))
        if not generates(draft, shorter):
            return False
        failures += shorter not in teacher.answers and teacher.accepts(shorter)
        return not teacher.accepts(shorter)

    return _descend(
        text, lambda whole: _doubtful_first(teacher, _cuts(teacher, draft, whole)), is_wrong
    )[-1]


def _descend(
    text: str, cuts: Callable[[str], Iterable[Cut]], keeps: Callable[[str, Setting], bool]
) -> list[str]:
    trail = [text]
    while (shorter := next((cut[0] for cut in cuts(trail[-1]) if keeps(*cut)), None)) is not None:
        trail.append(shorter)
    return trail


def _likely_first(teacher: Teacher, cuts: Iterable[Cut]) -> Iterator[Cut]:
    """The cuts that look like sentences, and then a few of the others."""
    doubtful = []
    for cut in cuts:
        if teacher.is_unusual(cut[0]):
            doubtful.append((_odds_against(teacher, cut), cut))
        else:
            yield cut
    doubtful.sort(key=itemgetter(0))
    untried = (cut for _, cut in doubtful if teacher.answers.get(cut[0], True))
    yield from islice(untried, _LONG_SHOTS)


def _odds_against(teacher: Teacher, cut: Cut) -> float:
    """They grow with the strangeness of the result, and with how much is taken away."""
    shorter, (_, taken, filling, _) = cut
    pieces = len(teacher.lexis.shape(taken)) - len(teacher.lexis.shape(filling))
    unbalanced = not teacher.lexis.is_balanced(shorter)
    return min(teacher.doubt(shorter), 3) + min(pieces, 6) / 2 + 3 * unbalanced


def _doubtful_first(teacher: Teacher, cuts: Iterable[Cut]) -> Iterator[Cut]:
    """The cuts that still look wrong, and then the others."""
    likely = []
    for cut in cuts:
        if teacher.is_unusual(cut[0]):
            yield cut
        else:
            likely.append(cut)
    yield from likely


def _cuts(teacher: Teacher, draft: Draft, text: str) -> Iterator[Cut]:
    """Shorter strings, the shortest first."""
    edits = sorted(set(_edits(teacher, draft, text)), key=lambda e: (len(e[2]) - e[1] + e[0], e))
    for start, end, filling in edits:
        left, right = text[:start], text[end:]
        if teacher.spaced and not filling and left[-1:].isalnum() and right[:1].isalnum():
            filling = " " if end - start > 1 and not text[start:end].isalnum() else ""
        teacher.spend(1 + len(text) // 8)
        yield left + filling + right, (left[-8:], text[start:end], filling, right[:8])


def _edits(teacher: Teacher, draft: Draft, text: str) -> Iterator[tuple[int, int, str]]:
    """Spans, and simpler strings to put in their place."""
    boundaries = teacher.lexis.boundaries(text)
    for start, end in _phrases(text, boundaries):
        yield start, end, ""
        is_bracketed = teacher.lexis.closers.get(text[start]) == text[end - 1]
        if is_bracketed and end - start > 2:
            yield start, end, text[start + 1 : end - 1]
        if start > 0 and end < len(text) and (is_bracketed or len(boundaries) <= _LONG):
            yield 0, len(text), text[start:end]
        if end - start > 1 and text[start:end].isalnum():
            yield from _within_word(teacher, text, start, end)
    if len(boundaries) <= _LONG:
        # Zero is often a case of its own, which is best learnt last.
        yield from ((place, place + 1, "1") for place, c in enumerate(text) if c == "0")
        shortest = {category: spell(leaves) for category, leaves in draft.shortest.items()}
        cuts = set(boundaries)
        for category, start, end in Chart(draft, text).spans():
            is_gain = len(shortest[category]) < end - start and {start, end} <= cuts
            if is_gain and teacher.lexis.is_balanced(text[start:end]):
                yield start, end, shortest[category]


def _phrases(text: str, boundaries: list[int]) -> Iterator[tuple[int, int]]:
    """Spans with balanced brackets. A long run of siblings offers only some from each start."""
    for level in _levels(text, boundaries):
        alike: dict[str, list[int]] = {}
        for number in reversed(range(len(level) - 1)):
            start = level[number]
            if len(boundaries) <= _SHORT:
                yield from ((start, end) for end in level[number + 1 :])
                continue
            # Cutting from one mark to the next of its kind leaves the neighbours as they were.
            same = alike.setdefault("a" if text[start].isalnum() else text[start], [])
            ends = [same[-(1 << power)] for power in range(len(same).bit_length())]
            ends += level[number + 1 : number + _NEAR] + level[-2:]
            yield from ((start, end) for end in ends if end > start)
            same.append(start)
    # A bracket in a string or a comment has no partner.
    yield from pairwise(boundaries)


def _levels(text: str, boundaries: list[int]) -> Iterator[list[int]]:
    """For the whole text and for the inside of each pair of brackets, the cuts at that depth."""
    unclosed = [[0]]
    for start, end in pairwise(boundaries):
        if text[start] in OPENERS:
            unclosed.append([])
        elif text[start] in CLOSERS and len(unclosed) > 1:
            yield unclosed.pop()
        unclosed[-1].append(end)
    yield from unclosed


def _within_word(
    teacher: Teacher, text: str, start: int, end: int
) -> Iterator[tuple[int, int, str]]:
    # A keyword too may be mere letters here, as in a string.
    yield start + 1, end, ""
    if text[start:end] not in teacher.lexis.keywords:
        for keep in {1, 2, (end - start) // 2, end - start - 1} - {end - start}:
            yield start + keep, end, ""
            yield start, end - keep, ""
        if end - start <= _SHORT:
            for place in range(start + 1, end - 1):
                yield from ((place, place + size, "") for size in (1, 2, 3) if place + size < end)
