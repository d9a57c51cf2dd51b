"""FIMI's transaction files: one object a line, listing the numbers of its attributes.

The attributes are the numbers that occur, and the objects are numbered from 1. A blank line is an
object with no attributes. Lines that start with ``#``, ``%`` or ``@`` are comments, as in SPMF,
whose ``@ITEM=1=bread`` names an attribute.
"""

import re

import numpy as np

from lattice.errors import InputError
from lattice.fca.names import distinct_names
from lattice.fca.number_text import Field, Words, scan_lines, spell_lines
from lattice.fca.sets import Numbers, Sets
from lattice.fca.table import Numbered, Table
from lattice.files import FilePath, read_text, writing
from lattice.lines import with_plain_line_ends
from lattice.progress import note
from lattice.wording import counted

COMMENT = re.compile(rb"^[ \t]*[#%@].*\n", re.MULTILINE)
ITEM_NAME = re.compile(rb"^[ \t]*@ITEM=([0-9]{1,17})=(.*)", re.MULTILINE)
NOT_A_NUMBER = re.compile(rb"[^0-9\s]|[1-9][0-9]{17}")
NUMBER = re.compile(r"0|[1-9][0-9]{0,16}")


def read_dat(path: FilePath) -> Table:
    """The table in a ``.dat`` file."""
    text = with_plain_line_ends(read_text(path)).encode()
    if text and not text.endswith(b"\n"):
        text += b"\n"
    plain, names = text, {}
    if _has_more_than_numbers(text):
        _check_numbers(text, path)
        plain = COMMENT.sub(b"", text)
        names = {int(item): name.decode().strip() for item, name in ITEM_NAME.findall(text)}
    if not plain:
        raise InputError("the file is empty.", path=path)
    try:
        lines = scan_lines(plain, b"\n", 0, len(plain))
    except OverflowError:
        _check_numbers(text, path)
        raise
    items, columns = _renumber(lines.indices)
    rows = Sets(lines.indptr, columns)
    if not rows.is_ascending():
        _check_not_a_matrix(items, rows, path)
        rows = rows.ascending()
    named = (names.get(item) or str(item) for item in items.tolist())
    attributes = distinct_names(named, "attribute") if names else Numbered(items)
    return Table(*rows, Numbered(range(1, rows.height + 1)), attributes)


def write_dat(table: Table, path: FilePath) -> None:
    """Write a ``.dat`` file. Attributes named by numbers keep them; others count from 1."""
    width = len(table.attributes)
    if all(map(NUMBER.fullmatch, table.attributes)) and len(set(table.attributes)) == width:
        items = np.array(list(map(int, table.attributes)), np.int64)
    else:
        items = np.arange(1, width + 1)
    items, columns = np.unique(items, return_inverse=True)
    rows = Sets(table.indptr, columns[table.indices]).ascending()
    if unused := width - np.count_nonzero(np.bincount(rows.indices)):
        note(f"A .dat file leaves out the {counted(int(unused), 'attribute')} that no object has.")
    with writing(path) as file:
        file.write(spell_lines([Field(rows, Words.of(map(str, items.tolist()))), "\n"], " "))


def _has_more_than_numbers(text: bytes) -> bool:
    codes = np.frombuffer(text, np.uint8)
    allowed = np.count_nonzero(codes >= ord("0")) + sum(
        np.count_nonzero(codes == space) for space in b" \t\n"
    )
    return bool(allowed < len(codes) or codes.max(initial=0) > ord("9"))


def _check_numbers(text: bytes, path: FilePath) -> None:
    text = COMMENT.sub(b"\n", text)
    if not (wrong := NOT_A_NUMBER.search(text)):
        return
    start = text.rfind(b"\n", 0, wrong.start()) + 1
    words = text[start : text.index(b"\n", start)].split()
    word = next(filter(NOT_A_NUMBER.search, words)).decode()
    line = text.count(b"\n", 0, start) + 1
    raise InputError(
        f"found {word[:30]!r}, but a .dat line lists attribute numbers between spaces: "
        "whole, not negative, and of at most 17 digits.",
        "For names, values or commas, add --format csv.",
        path=path,
        line=line,
    )


def _check_not_a_matrix(items: Numbers, rows: Sets, path: FilePath) -> None:
    if items[-1] <= 1 and rows.sizes.max() > 2:
        raise InputError(
            "this is a matrix of 0s and 1s, but a .dat line lists the numbers of its attributes.",
            "To read it so, add --format csv.",
            path=path,
        )


def _renumber(numbers: Numbers) -> tuple[Numbers, Numbers]:
    """The numbers that occur, and the place of each occurrence among them."""
    largest = int(numbers.max(initial=0))
    if largest > 4 * len(numbers):
        return np.unique(numbers, return_inverse=True)
    occurs = np.zeros(largest + 1, np.bool_)
    occurs[numbers] = True
    items = np.flatnonzero(occurs)
    if len(items) and items[0] + len(items) > largest:
        return items, numbers - int(items[0])
    return items, (occurs.cumsum(dtype=np.int32) - 1).take(numbers)
