"""Cutting a string down to the least part that still shows what the draft gets wrong.

This is delta debugging (Zeller and Hildebrandt 2002), with cuts chosen to save questions.
"""

from collections.abc import Callable, Iterator

from lattice.learn.queries.chart import Chart, parses
from lattice.learn.queries.draft import Draft
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell

# Up to this many pieces, every cut is considered.
_SHORT = 40
_LONG_SHOTS = 25


def shrink_sentence(teacher: Teacher, draft: Draft, text: str) -> list[str]:
    """Ever shorter sentences that the draft does not derive, beginning with this one."""
    refused: set[tuple[str, ...]] = set()

    def is_missing(shorter: str, cut: tuple[str, ...]) -> bool:
        if teacher.answers.get(shorter) is False or cut in refused:
            return False
        if not teacher.is_missing(draft, shorter) or not teacher.accepts(shorter):
            refused.add(cut)
            return False
        return True

    return _descend(teacher, draft, text, is_missing)


def shrink_counterexample(teacher: Teacher, draft: Draft, text: str) -> str:
    """A short string that the draft derives and the oracle rejects, like this one."""

    def is_wrong(shorter: str, _: tuple[str, ...]) -> bool:
        teacher.spend(len(shorter))
        return parses(draft, shorter) and not teacher.accepts(shorter)

    return _descend(teacher, draft, text, is_wrong)[-1]


def _descend(
    teacher: Teacher, draft: Draft, text: str, keeps: Callable[[str, tuple[str, ...]], bool]
) -> list[str]:
    trail = [text]
    while True:
        cuts = _cuts(teacher, draft, trail[-1])
        shorter = next((result for result, cut in cuts if keeps(result, cut)), None)
        if shorter is None:
            return trail
        trail.append(shorter)


def _cuts(teacher: Teacher, draft: Draft, text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Shorter strings, the likeliest gains first, each with a key for the cut in its setting."""
    edits = sorted(set(_edits(teacher, draft, text)), key=lambda e: (len(e[2]) - e[1] + e[0], e))
    doubtful = []
    for start, end, filling in edits:
        left, right = text[:start], text[end:]
        if teacher.spaced and not filling and left[-1:].isalnum() and right[:1].isalnum():
            filling = " " if end - start > 1 and not text[start:end].isalnum() else ""
        shorter = left + filling + right
        cut = shorter, (left[-8:], text[start:end], filling, right[:8])
        teacher.spend(1 + len(shorter) // 8)
        if doubt := teacher.doubt(shorter):
            doubtful.append((doubt + 3 * (not teacher.lexis.is_balanced(shorter)), cut))
        else:
            yield cut
    doubtful.sort(key=lambda pair: pair[0])
    yield from (cut for _, cut in doubtful[:_LONG_SHOTS])


def _edits(teacher: Teacher, draft: Draft, text: str) -> Iterator[tuple[int, int, str]]:
    """Spans, and shorter strings to put in their place."""
    boundaries = teacher.lexis.boundaries(text)
    for start, end in _phrases(text, boundaries):
        yield start, end, ""
        if text[start] in "([{" and end - start > 2:
            yield start, end, text[start + 1 : end - 1]
        if 0 < start and end < len(text):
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
