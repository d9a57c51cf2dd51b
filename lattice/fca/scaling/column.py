"""A column of cells as someone typed them, and what they mean: marks, numbers or words."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from unicodedata import normalize

import numpy as np

from lattice.errors import InputError
from lattice.fca.names import composed
from lattice.fca.sets import Numbers

TICKS = frozenset("✓✔☑✅√")
# These mean yes on their own, but no beside ticks.
BALLOT_CROSSES = frozenset("✗✘✖❌☒")
EXES = frozenset("x×")
_YES = {*TICKS, *BALLOT_CROSSES, *EXES, *"+*•●", "true", "yes", "wahr", "ja", "vrai", "oui"}
_YES |= {"verdadero", "sí", "si", "sim", "vero"}
_NO = {*".-–—☐○", "", "false", "no", "falsch", "nein", "faux", "non", "falso", "não", "nee"}
# A letter is a mark only beside its partner: x, y and f may well be three values.
_LETTER_PAIRS = ({"y": True, "n": False, "": False}, {"t": True, "f": False, "": False})
_UNKNOWN = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none"}

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
# For each decimal sign: a number whose thousands may be set apart.
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}([. ']\d{3})+(,\d*)?"),
}


class Column:
    """Its distinct `values` in order of appearance, and for each row the `codes` of its value."""

    def __init__(self, name: str, cells: Sequence[str], lines: Sequence[int] = ()) -> None:
        codes: dict[str, int] = {}
        code_of = {
            cell: codes.setdefault(composed(cell.strip()), len(codes))
            for cell in dict.fromkeys(cells)
        }
        self.name = name
        self.values = list(codes)
        self.codes: Numbers = np.fromiter(map(code_of.__getitem__, cells), np.int32, len(cells))
        self._lines = lines

    @cached_property
    def marks(self) -> list[bool | None]:
        """For each value: whether it is a cross, or None if it is no mark at all."""
        for pair in _LETTER_PAIRS:
            if all(value.lower() in pair for value in self.values):
                return [pair[value.lower()] for value in self.values]
        return [mark(value) for value in self.values]

    @property
    def is_binary(self) -> bool:
        """Whether every cell is a cross or the lack of one."""
        return None not in self.marks

    @cached_property
    def numbers(self) -> list[float | None]:
        """For each value: its number, NaN if it says "unknown", or None if it is a word."""
        texts = [normalize("NFKC", value).replace("−", "-").lower() for value in self.values]
        points, commas = ([_local_number(text, sign) for text in texts] for sign in ".,")
        if points.count(None) != commas.count(None):
            return min(points, commas, key=lambda reading: reading.count(None))
        # No cell tells which is meant, so 1,234 is no number: it could be either of two.
        return [
            None if "," in text and point != comma else point
            for text, point, comma in zip(texts, points, commas, strict=True)
        ]

    @property
    def is_numeric(self) -> bool:
        """Whether it holds numbers, and besides them only gaps."""
        known = [n for n in self.numbers if n is not None]
        return len(known) == len(self.numbers) and not all(map(math.isnan, known))

    def error(self, code: int, cause: str, way_out: str) -> InputError:
        """An error at the first cell that has this value."""
        line = self._lines[int(np.argmax(self.codes == code))] if self._lines else None
        return InputError(cause, way_out, line=line, column=self.name)


def symbol(value: str) -> str:
    """A mark less its case, and the selector that asks for it in colour."""
    return value.lower().removesuffix("\ufe0f")


def mark(value: str) -> bool | None:
    """Whether a cell is a cross; None if it is no mark.

    >>> mark("X"), mark("FALSE"), mark("1.0"), mark("2")
    (True, False, True, None)
    """
    if symbol(value) in _YES or symbol(value) in _NO:
        return symbol(value) in _YES
    found = number(value)
    return found == 1 if found in (0, 1) else None


def number(value: str) -> float | None:
    """The finite number that a cell spells, if any."""
    if _NUMBER.fullmatch(value) and math.isfinite(float(value)):
        return float(value)
    return None


def _local_number(text: str, decimal_sign: str) -> float | None:
    if text in _UNKNOWN:
        return math.nan
    other_sign = "," if decimal_sign == "." else "."
    if _GROUPED[decimal_sign].fullmatch(text):
        text = re.sub(f"[{other_sign} ']", "", text)
    return None if other_sign in text else number(text.replace(",", "."))
