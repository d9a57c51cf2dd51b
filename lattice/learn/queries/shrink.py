"""Cutting a string down to the least part that still shows what the draft gets wrong.

This is delta debugging (Zeller and Hildebrandt 2002), with cuts chosen to save questions.
"""

from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter

from lattice.learn.queries.chart import Chart, generates
from lattice.learn.queries.draft import Draft
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell

# A cut that has failed is not tried again among the same neighbours, which is its setting.
Setting = tuple[str, str, str, str]
Cut = tuple[str, Setting]

# Up to this many pieces, every cut is considered.
_SHORT = 40
_LONG_SHOTS = 25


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
        if doubt := teacher.doubt(cut[0]):
            doubtful.append((doubt + 3 * (not teacher.lexis.is_balanced(cut[0])), cut))
        else:
            yield cut
    doubtful.sort(key=itemgetter(0))
    yield from (cut for _, cut in doubtful[:_LONG_SHOTS])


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
    """Spans, and shorter strings to put in their place."""
    boundaries = teacher.lexis.boundaries(text)
    for start, end in _phrases(text, boundaries):
        yield start, end, ""
        if text[start] in "([{" and end - start > 2:
            yield start, end, text[start + 1 : end - 1]
        if start > 0 and end < len(text):
            yield 0, len(text), text[start:end]
        if end - start > 1 and text[start:end].isalnum():
            yield from _within_word(teacher, text, start, end)
    if "0" in text:
        yield from ((place, place + 1, "1") for place, c in enumerate(text) if c == "0")
    at_boundary = set(boundaries)
    shortest = {category: spell(leaves) for category, leaves in draft.shortest.items()}
    for category, start, end in Chart(draft, text).spans():
        if start in at_boundary and end in at_boundary and len(shortest[category]) < end - start:
            if teacher.lexis.is_balanced(text[start:end]):
                yield start, end, shortest[category]


def _phrases(text: str, boundaries: list[int]) -> Iterator[tuple[int, int]]:
    """Spans with balanced brackets. A long text offers only some from each start."""
    for number, start in enumerate(boundaries[:-1]):
        ends, depth = [], 0
        for before, end in zip(boundaries[number:], boundaries[number + 1 :], strict=False):
            depth += (text[before] in "([{") - (text[before] in ")]}")
            if depth < 0:
                break
            if depth == 0:
                ends.append(end)
        if len(boundaries) > _SHORT:
            ends = ends[:8] + ends[8 :: 1 + len(ends) // 8] + ends[-2:]
        # A bracket in a string or comment has no partner.
        yield from ((start, end) for end in ends or [boundaries[number + 1]])


def _within_word(
    teacher: Teacher, text: str, start: int, end: int
) -> Iterator[tuple[int, int, str]]:
    if text[start:end] not in teacher.lexis.keywords:
        for keep in {1, 2, (end - start) // 2, end - start - 1} - {end - start}:
            yield start + keep, end, ""
            yield start, end - keep, ""
        if end - start <= _SHORT:
            for place in range(start + 1, end - 1):
                yield from ((place, place + size, "") for size in (1, 2, 3) if place + size < end)
