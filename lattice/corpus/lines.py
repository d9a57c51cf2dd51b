"""The lines of a text, whichever system ended them."""

import re
from collections.abc import Iterator

from lattice.progress import report

BLOCK_CHARACTERS = 1 << 16
LINE_END = re.compile(r"\r\n?|\n")


def blocks_of_lines(text: str) -> Iterator[str]:
    r"""A few thousand lines at a time, joined by \n: split all at once, they fill the memory."""
    start = 0
    while start < len(text):
        found = LINE_END.search(text, start + BLOCK_CHARACTERS)
        end = found.end() if found else len(text)
        yield text[start:end].replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
        if end < len(text):
            report("Reading", end, len(text))
        start = end


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    r"""Each line with its number.

    >>> list(numbered_lines("a\r\n\rb\n"))
    [(1, 'a'), (2, ''), (3, 'b')]
    """
    return enumerate((line for block in blocks_of_lines(text) for line in block.split("\n")), 1)
