"""A file of keywords and operators for the queries learner to try."""

import re

from lattice.errors import InputError
from lattice.files import FilePath
from lattice.lines import filled_lines

_AFL_ENTRY = re.compile(r'(?:\w+(?:@\d+)?\s*=\s*)?"(.+)"')
_AFL_ESCAPE = re.compile(rb'\\(?:x([0-9a-fA-F]{2})|(["\\]))')


def read_dictionary(path: FilePath) -> tuple[str, ...]:
    """The keywords and operators in a file, for `learn`.

    Parameters
    ----------
    path : str or path
        One entry to a line, or a dictionary in the format of the fuzzer AFL: lines such as
        `kw_if="if"`. In both, a line that starts with "# " is a comment.

    Returns
    -------
    tuple of str

    Raises
    ------
    InputError
        If the file holds no entry, or mixes the two formats.

    Examples
    --------
    >>> read_dictionary("fixtures/examples/keywords.dict")
    ('true', 'null', '\\t"')
    """
    lines = {n: line.strip() for n, line in filled_lines(path) if not line.strip().startswith("# ")}
    if any(map(_AFL_ENTRY.fullmatch, lines.values())):
        entries = [_afl_entry(line, path, n) for n, line in lines.items() if line[0] != "#"]
    else:
        entries = list(lines.values())
    if not entries:
        raise InputError("the dictionary is empty.", path=path)
    return tuple(dict.fromkeys(entries))


def _afl_entry(line: str, path: FilePath, number: int) -> str:
    if not (entry := _AFL_ENTRY.fullmatch(line)):
        raise InputError(
            "other lines are in AFL's format, and this one is not.",
            'Write each entry as name="text", or all of them without quotes.',
            path=path,
            line=number,
        )
    raw = _AFL_ESCAPE.sub(lambda m: m[2] or bytes.fromhex(m[1].decode()), entry[1].encode())
    return raw.decode(errors="replace")
