"""The names of objects and attributes: checking them, finding them and showing them."""

import json
import unicodedata
from collections.abc import Iterable, Sequence

from lattice.errors import InputError


def composed(name: str) -> str:
    """The name with its accents in one form (NFC), however they were typed."""
    return unicodedata.normalize("NFC", name)


def distinct_names(
    names: Iterable[str], kind: str, lines: Sequence[int] | None = None, way_out: str = ""
) -> tuple[str, ...]:
    """The names, once each is known to stand for one object or one attribute."""
    places: dict[str, int] = {}
    for place, name in enumerate(map(composed, names)):
        line = lines[place] if lines else None
        if not name:
            cause = f"{kind} {place + 1} has no name."
            raise InputError(cause, f"Name it or remove it. {way_out}".strip(), line=line)
        if name in places:
            first = lines[places[name]] if lines else None
            earlier = "" if first == line else f", here and on line {first}"
            cause = f"the {kind} name {quoted(name)} is used twice{earlier}."
            raise InputError(cause, f"Rename or remove one. {way_out}".strip(), line=line)
        places[name] = place
    return tuple(places)


def quoted(name: str, longest: int = 60) -> str:
    """A name or a cell as a message quotes it: on one line, and not too long.

    >>> print(quoted("sea\\notter"))
    "sea\\notter"
    """
    return f'"{printable(name if len(name) <= longest else name[:longest] + "…")}"'


def printable(name: str) -> str:
    """A name with its control characters spelled out, so that a terminal shows them."""
    if name.isprintable():
        return name
    return "".join(json.dumps(c)[1:-1] if unicodedata.category(c) == "Cc" else c for c in name)
