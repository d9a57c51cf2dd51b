"""The names of objects and attributes: checking them, finding them and showing them."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from lattice.errors import InputError

QUOTED = r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
ARROW = "(?<![-=])[-=]+>|[→⇒⟹⟶]"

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
            raise InputError(cause, "Name it or remove it.", line=line)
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


def split_names(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """The names in a list with commas between. Quotes are needed only where it is ambiguous.

    >>> split_names('a, "b, c", d, e', lambda name: name == "d, e")
    ['a', 'b, c', 'd, e']
    """
    pieces, names = _PIECE.findall(composed(text) + ","), []
    while pieces:
        runs = [",".join(pieces[:end]).strip() for end in range(1, min(len(pieces), 8) + 1)]
        if re.fullmatch(QUOTED, runs[0]):
            unquoted = json.loads(runs[0], strict=False)
            if is_name(unquoted) or not is_name(runs[0]):
                runs = [unquoted]
        taken = next((place for place, run in enumerate(runs) if runs[0] and is_name(run)), 0)
        names.append(runs[taken])
        del pieces[: taken + 1]
    return [name for name in names if name]


def position(names: Sequence[str], name: str, kind: str) -> int:
    """The place of a name among a table's objects or attributes, or an error with a hint."""
    try:
        return names.index(name)
    except ValueError:
        from difflib import get_close_matches

        close = get_close_matches(str(name), names[:10_000], n=1)
        hint = f'Did you mean "{close[0]}"?' if close else ""
        raise InputError(f'the table has no {kind} "{name}".', hint) from None
