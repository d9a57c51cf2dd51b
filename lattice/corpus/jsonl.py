"""JSON Lines of strings: the format for empty sentences and those of several lines."""

import re

from lattice.errors import InputError
from lattice.files import FilePath, parse_json
from lattice.lines import Lines

SURROGATE = re.compile("[\ud800-\udfff]")


def parse_jsonl(lines: Lines, path: FilePath) -> Lines:
    """The string on each line that is not blank."""
    return [(n, _string(line.strip(), path, n)) for n, line in lines if line.strip()]


def _string(line: str, path: FilePath, number: int) -> str:
    if not line.startswith('"'):
        way_out = 'Write each sentence as one JSON string, such as "the man died".'
        raise InputError(f"expected a string, found {line[:40]}", way_out, path=path, line=number)
    sentence: str = parse_json(line, path, number)
    if SURROGATE.search(sentence):
        cause = "the string holds half of a surrogate pair."
        raise InputError(cause, "Escape both halves.", path=path, line=number)
    return sentence
