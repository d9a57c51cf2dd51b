"""Optional white space is taken out of the seeds, so that structure is learnt without it."""

from collections.abc import Sequence
from itertools import pairwise

from lattice.learn.queries.lexis import BLANKS, least_space, tight
from lattice.learn.queries.teacher import Teacher


def tightened(teacher: Teacher, seeds: Sequence[str]) -> list[str]:
    """The seeds with as little white space as the oracle allows, but with their words apart."""
    needed: set[tuple[str, ...]] = set()
    return [_tighten(teacher, seed, needed) for seed in seeds]


def _tighten(teacher: Teacher, text: str, needed: set[tuple[str, ...]]) -> str:
    if teacher.accepts(tightest := tight(text)):
        return tightest
    for blank in reversed(list(BLANKS.finditer(text))):
        left, right = text[: blank.start()], text[blank.end() :]
        around = teacher.lexis.pieces(left[-30:])[-1:], teacher.lexis.pieces(right[:30])[:1]
        setting = tuple(teacher.lexis.kind("".join(piece)) for piece in around)
        for less in (least_space(blank), " ", "\n"):
            if less == blank[0]:
                break
            if (*setting, blank[0], less) not in needed:
                if teacher.accepts(left + less + right):
                    text = left + less + right
                    break
                needed.add((*setting, blank[0], less))
    return text


class Spacing:
    """The keywords that need a space before or after them when a word is their neighbour."""

    def __init__(self, teacher: Teacher, tight_seeds: Sequence[str]) -> None:
        self.teacher = teacher
        keywords = teacher.lexis.keywords
        pairs = [
            (left, right)
            for pieces in map(teacher.lexis.pieces, tight_seeds)
            for left, space, right in zip(pieces, pieces[1:], pieces[2:], strict=False)
            if space == " " and left.isalnum() and right.isalnum()
        ]
        self.before = {right for left, right in pairs if right in keywords and left not in keywords}
        self.after = {
            left for left, right in pairs if left in keywords and right not in self.before
        }

    def loosened(self, text: str) -> str:
        """The sentence with those spaces put in, so that its rule will let a word stand there."""
        pieces = self.teacher.lexis.pieces(text)
        loose = "".join(pieces[:1])
        for left, right in pairwise(pieces):
            is_tight = not left.isspace() and not right.isspace()
            loose += " " * (is_tight and (left in self.after or right in self.before)) + right
        return loose if self.teacher.spaced and self.teacher.accepts(loose) else text
