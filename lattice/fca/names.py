"""The names of objects and attributes: checking them, finding them and showing them."""

import json
import re
import unicodedata
from collections.abc import Container, Iterable, Sequence

from lattice.errors import InputError
from lattice.fca.table import _position as position

QUOTED = r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
ARROW = "->|=>|→"

_PIECE = re.compile(rf"(\s*{QUOTED}\s*|[^,]*),")
_NEEDS_QUOTES = re.compile(rf'{ARROW}|[,\x00-\x1f]|^["\s]|\s$')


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


def positions(names: Sequence[str], wanted: Sequence[str], kind: str) -> list[int]:
    """Where each wanted name stands, less repeats."""
    wanted = [wanted] if isinstance(wanted, str) else wanted
    places = {name: place for place, name in enumerate(names)} if len(wanted) > 20 else {}
    found = (places[n] if n in places else position(names, n, kind) for n in map(composed, wanted))
    return list(dict.fromkeys(found))


def name_list(names: Sequence[str], places: Sequence[int], most: int | None = None) -> str:
    """Names with commas between, quoted where `split_names` would misread them.

    >>> print(name_list(["a", "b, c", "d", "e", "f"], range(5), most=2))
    a, "b, c", … 3 more
    """
    shown = places if most is None or len(places) <= most + 1 else places[:most]
    words = [
        json.dumps(name, ensure_ascii=False) if _NEEDS_QUOTES.search(name) else name
        for name in (names[place] for place in shown)
    ]
    hidden = len(places) - len(shown)
    return ", ".join(words + [f"… {hidden:,} more"] * (hidden > 0))


def split_names(text: str, known: Container[str] = ()) -> list[str]:
    """The names in a list with commas between. One with a comma is quoted, unless it is `known`.

    >>> split_names('a, "b, c", d, e', known={"d, e"})
    ['a', 'b, c', 'd, e']
    """
    pieces, names = _PIECE.findall(composed(text) + ","), []
    while pieces:
        joined = (",".join(pieces[:count]).strip() for count in range(1, len(pieces) + 1))
        count, name = next(
            ((count, name) for count, name in enumerate(joined, 1) if name in known),
            (1, pieces[0].strip()),
        )
        if name not in known and re.fullmatch(QUOTED, name):
            name = json.loads(name, strict=False)
        names.append(name)
        del pieces[:count]
    return [name for name in names if name]
