"""The lines of a file, whichever system ended them."""

import re
from collections.abc import Iterable, Iterator

from lattice.files import FilePath, decode, read_bytes
from lattice.progress import report

BLOCK_BYTES = 1 << 16
LINE_END = re.compile(rb"\r\n?|\n")

Lines = Iterable[tuple[int, str]]


def blocks_of_lines(path: FilePath) -> Iterator[str]:
    r"""A few thousand lines at a time, joined by \n: decoded whole, a corpus fills the memory."""
    content = read_bytes(path)
    start, line = 0, 1
    while start < len(content):
        found = LINE_END.search(content, start + BLOCK_BYTES)
        end = found.end() if found else len(content)
        block = content[start:end].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        # Files joined by `cat` keep their byte-order marks.
        yield decode(block, path, line).replace("\n\ufeff", "\n").removesuffix("\n")
        if end < len(content):
            report("Reading", end, len(content))
        start, line = end, line + block.count(b"\n")


def numbered_lines(blocks: Iterable[str]) -> Lines:
    """Each line of some blocks, with its number."""
    return enumerate((line for block in blocks for line in block.split("\n")), 1)


def read_lines(path: FilePath) -> Lines:
    """Each line of a file, with its number."""
    return numbered_lines(blocks_of_lines(path))
