"""The lines of a text, whichever system ended them."""

import re
from collections.abc import Iterator
from itertools import chain

from lattice.progress import report

BLOCK_CHARACTERS = 1 << 18
LINE_END = re.compile(r"\r\n?|\n")


def blocks_of_lines(text: str) -> Iterator[list[str]]:
    """The lines less their ends, some thousands at a time: all at once take too much memory."""
    start = 0
    while start < len(text):
        found = LINE_END.search(text, start + BLOCK_CHARACTERS)
        end = found.end() if found else len(text)
        block = text[start:end].replace("\r\n", "\n").replace("\r", "\n")
        yield block.removesuffix("\n").split("\n")
        if end < len(text):
            report("Reading", end, len(text))
        start = end


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    r"""Each line with its number.

    >>> list(numbered_lines("a\r\n\rb\n"))
    [(1, 'a'), (2, ''), (3, 'b')]
    """
    return enumerate(chain.from_iterable(blocks_of_lines(text)), 1)
