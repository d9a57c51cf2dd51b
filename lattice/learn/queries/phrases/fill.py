"""Filling rows and columns of the table without asking about every cell.

Slots that hold much the same forms will agree on one more. So a form is tried in a slot only if
the most similar slot that took it is about as similar as those that refused it. Columns are filled
in the same way, from the forms' rows.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from lattice.learn.queries import settings
from lattice.learn.queries.phrases.forms import Cell, Form, Slot
from lattice.learn.queries.phrases.hypothesis import Hypothesis


def fill(hypothesis: Hypothesis, slots: Iterable[Slot], forms: Iterable[Form]) -> list[Cell]:
    """Fill the columns of these slots and then the rows of these forms. Return the new crosses."""
    crosses: list[Cell] = []
    if slots := list(slots):
        all_forms = list(hypothesis.forms)
        similarity = _similarities(_matrix(hypothesis).T)
        for slot in slots:
            crosses += _fill_line(hypothesis, [(slot, form) for form in all_forms], similarity)
    if forms := list(forms):
        all_slots = hypothesis.slots
        similarity = _similarities(_matrix(hypothesis))
        for form in forms:
            crosses += _fill_line(hypothesis, [(slot, form) for slot in all_slots], similarity)
    return crosses


def _matrix(hypothesis: Hypothesis) -> NDArray[np.float32]:
    """The crosses, as slots × forms."""
    number = {form: n for n, form in enumerate(hypothesis.forms)}
    slots = hypothesis.slots
    matrix = np.zeros((len(slots), len(number)), np.float32)
    for line, slot in zip(matrix, slots, strict=True):
        line[[number[form] for form in slot.forms]] = 1
    return matrix


def _similarities(matrix: NDArray[np.float32]) -> NDArray[np.float32]:
    """Jaccard's index of each two lines of a matrix."""
    shared, sizes = matrix @ matrix.T, matrix.sum(axis=1)
    return np.asarray(shared / np.maximum(1, sizes[:, None] + sizes - shared))


def _fill_line(
    hypothesis: Hypothesis, cells: Sequence[Cell], similarity: NDArray[np.float32]
) -> list[Cell]:
    """Ask about the cells of one row or column, from its crosses outwards.

    `similarity` is that of the lines which meet this one in the cells.
    """
    hypothesis.teacher.budget.check(len(cells) // 16)
    is_crossed = np.array([form in slot.forms for slot, form in cells], bool)
    is_open = ~is_crossed & np.array([_may_add(hypothesis, cell) for cell in cells], bool)
    is_plausible = np.array([_is_plausible(hypothesis, cell) for cell in cells], bool)
    is_basic = np.array([_is_basic(hypothesis, cell) for cell in cells], bool)
    nearest_yes = similarity[is_crossed].max(axis=0, initial=0)
    # The similarities of the nearest few lines that refused, in rising order.
    nearest_no = np.zeros((settings.REFUSALS_HEEDED, len(cells)), np.float32)
    typicality, unlike_left = similarity.sum(axis=0), settings.UNLIKE_TRIED
    crosses: list[Cell] = []
    while True:
        lead = nearest_yes + settings.SLACK - nearest_no[0]
        is_near = nearest_yes > np.where(is_plausible, 0, settings.VERY_SIMILAR)
        likely = np.flatnonzero(is_open & ((lead > 0) & is_near | is_basic))
        asked = likely[np.argsort(-lead[likely], kind="stable")[: settings.CELLS_AT_ONCE]]
        if not len(asked):
            is_unlike = np.maximum(nearest_yes, nearest_no[-1]) < settings.UNLIKE
            unlike = np.flatnonzero(is_open & is_plausible & is_unlike)
            if not len(unlike) or not unlike_left:
                return crosses
            asked, unlike_left = unlike[[typicality[unlike].argmax()]], unlike_left - 1
        crosses += hypothesis.cross(cells[n] for n in asked)
        is_open[asked] = False
        for n in asked:
            slot, form = cells[n]
            if form in slot.forms:
                np.maximum(nearest_yes, similarity[n], out=nearest_yes)
            else:
                np.maximum(nearest_no[0], similarity[n], out=nearest_no[0])
                nearest_no.sort(axis=0)


def _is_basic(hypothesis: Hypothesis, cell: Cell) -> bool:
    """Whether it is always asked: in the root, or for the empty form or a class of tokens."""
    slot, form = cell
    is_class = len(form.body) == 1 and form.body[0] in hypothesis.teacher.lexicon.classes
    return slot is hypothesis.root or not form.body or is_class


def _may_add(hypothesis: Hypothesis, cell: Cell) -> bool:
    """Not if two tokens would run together, or the slot takes the keyword as a name already."""
    (slot, form), teacher = cell, hypothesis.teacher
    name = teacher.lexicon.also.get(form.example[0]) if len(form.example) == 1 else None
    if name and any(other.body == (name,) for other in slot.forms):
        return False
    left, right = slot.contexts[0]
    return teacher.stay_apart(left, form.example, right)


def _is_plausible(hypothesis: Hypothesis, cell: Cell) -> bool:
    slot, form = cell
    left, right = slot.contexts[0]
    return hypothesis.teacher.is_plausible(left, form.example, right)
