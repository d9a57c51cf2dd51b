"""A least support as users give it: a number of objects, or a percentage of them."""

import re
from fractions import Fraction
from math import ceil
from numbers import Integral

from lattice.errors import InputError

_PERCENTAGE = re.compile(r"\s*([0-9]{1,3}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})\s*%\s*")


def least_support(min_support: int | str, objects: int) -> int:
    """The fewest of so many objects that reach `min_support`.

    >>> least_support(3, 200), least_support("7%", 100), least_support("2.5%", 50)
    (3, 7, 2)
    """
    if isinstance(min_support, Integral) and int(min_support) >= 0:
        return int(min_support)
    found = _PERCENTAGE.fullmatch(min_support) if isinstance(min_support, str) else None
    if found and (share := Fraction(found[1]) / 100) <= 1:
        return ceil(share * objects)
    raise InputError(
        f"--min-support cannot be {min_support!r}.",
        "Give a number of objects, such as 20, or a percentage of them, such as '2.5%'.",
    )
