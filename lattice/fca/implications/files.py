"""Files of implications: text with one to a line, CSV, or the JSON that the command prints."""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from lattice.errors import InputError, errors_in
from lattice.fca import export
from lattice.fca.implications.implication import Implication, Implications
from lattice.fca.implications.notation import (
    Written,
    as_line,
    is_in_notation,
    parse_lines,
    side_names,
)
from lattice.fca.names import composed, positions, quoted
from lattice.fca.table import Table
from lattice.files import (
    FilePath,
    by_suffix,
    opening,
    parse_json,
    peek,
    read_text,
    suffix,
    write_text,
)
from lattice.progress import note
from lattice.wording import counted

TEXT_SUFFIXES = (".imp", ".txt")
SUFFIXES = (*TEXT_SUFFIXES, *export.SEPARATORS)

_HEADER = re.compile(r'"?premise"?([,;\t])"?conclusion\b', re.IGNORECASE)
_JSON = re.compile(r'\s*\{[^\[]*"implications"\s*:\s*\[')


def read_implications(
    path: FilePath, attributes: Sequence[str] | None = None, *, format: str | None = None
) -> Implications:
    """Read implications that stand on their own, without a table.

    Parameters
    ----------
    path : str or path
        Text with a line such as ``a, b -> c`` for each, the CSV that `Implications.save` writes, or
        the output of ``lattice implications --json``.
    attributes : sequence of str, optional
        All attributes, such as a table's. Default: those that the file names.
    format : str, optional
        ``"imp"``, ``"csv"`` or ``"json"``, whatever the extension.

    Returns
    -------
    Implications
        In the order of the file. Their table has no objects.

    Raises
    ------
    InputError
        If a line is no implication, can be read in two ways, or has an unknown attribute.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "rules.imp").write_text("a -> b\\nb, c -> d\\n")
    ...     read_implications(f"{folder}/rules.imp").closure("a", "c")
    ('a', 'b', 'c', 'd')
    """
    with errors_in(path):
        if not (text := read_text(path)).strip():
            raise InputError("the file is empty.")
        if suffix(path, format) == ".json" or _JSON.match(text):
            return _resolved(_json_entries(parse_json(text, path)), attributes)
        if header := _HEADER.match(text):
            return _resolved(
                _csv_rows(text, header[1], set(attributes or ()).__contains__), attributes
            )
        return parse_implications(io.StringIO(text, newline=None), attributes)


def holds_implications(path: FilePath, format: str | None, known: Container[str]) -> bool:
    """Whether a file is one for `read_implications`, rather than a table or sentences.

    `known` holds the extensions of other kinds of input. Any other file is taken for text.
    """
    ending = suffix(path, format)
    if ending == ".imp":
        return True
    is_text = format is None and (ending == ".txt" or ending not in known)
    if os.path.isdir(path) or not (is_text or ending in (".csv", ".tsv", ".json")):
        return False
    start = opening(peek(path))
    return bool(_HEADER.match(start) or _JSON.match(start)) or (is_text and is_in_notation(start))


def parse_implications(lines: Iterable[str], attributes: Sequence[str] | None) -> Implications:
    """Implications from lines of text."""
    return _resolved(parse_lines(lines, attributes), attributes)


def write_implications(implications: Implications, path: FilePath) -> None:
    """Write them in the format that the extension names."""
    by_suffix(path, dict.fromkeys(SUFFIXES))
    check_listable(implications)
    if suffix(path) in TEXT_SUFFIXES:
        write_text(path, "".join(map(as_line, implications)) or "# No implications.\n")
        return
    header = ["premise", "conclusion"]
    header += ["support", "confidence", "lift"] if implications.table.objects else []
    rows = ([getattr(implication, key) for key in header] for implication in implications)
    export.write_rows(path, header, rows, len(implications))


def check_listable(implications: Implications) -> None:
    """Refuse implications that are too many to spell out."""
    export.check_names(
        int(implications.sizes.sum()),
        counted(len(implications), "implication"),
        "Raise --min-support, or give --top K. With --top 0 they are only counted.",
    )


def _csv_rows(text: str, separator: str, is_name: Callable[[str], bool]) -> Iterator[Written]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator)
    header, inexact = [cell.strip().lower() for cell in next(rows)], 0
    for row in filter(any, rows):
        if len(row) != len(header):
            cause = f"this row has {counted(len(row), 'cell')}, and the header {len(header)}."
            raise InputError(cause, "Put double quotes around a list.", line=rows.line_num)
        confidence = dict(zip(header, row, strict=True)).get("confidence", "1")
        if re.fullmatch(r"\s*(1([.,]0*)?|100([.,]0*)? ?%|)\s*", confidence):
            yield Written(side_names(row[0], is_name), side_names(row[1], is_name), rows.line_num)
        else:
            inexact += 1
    if inexact:
        note(f"Left out {counted(inexact, 'rule')} whose confidence is not 1.")


def _json_entries(saved: object) -> Iterator[Written]:
    if not isinstance(saved, dict) or not isinstance(saved.get("implications"), list):
        raise InputError('this JSON has no list of "implications".')
    for entry in saved["implications"]:
        match entry:
            case {"premise": list(left), "conclusion": list(right)} if (
                entry.get("confidence", 1) == 1
            ):
                yield Written(*([composed(str(name)) for name in side] for side in (left, right)))  # type: ignore[arg-type]
            case _:
                raise InputError(f"{quoted(json.dumps(entry))} is no implication.")


def _resolved(written: Iterable[Written], attributes: Sequence[str] | None) -> Implications:
    written = list(written)
    if attributes is None:
        attributes = tuple(dict.fromkeys(n for w in written for n in w.premise + w.conclusion))
    table = Table.from_rows([], (), attributes)
    column_of = {name: column for column, name in enumerate(attributes)}
    implications = []
    for premise, conclusion, line in written:
        with errors_in(None, line):
            positions(
                attributes, [n for n in premise + conclusion if n not in column_of], "attribute"
            )
        given, gained = ({column_of[name] for name in side} for side in (premise, conclusion))
        implications.append(Implication.between(table, given, gained, 0))
    return Implications.of(table, implications)
