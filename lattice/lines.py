"""The lines of a file, whichever system ended them."""

from collections.abc import Iterable, Iterator

from lattice.files import FilePath, read_text
from lattice.progress import report

BLOCK_CHARACTERS = 1 << 16

Lines = Iterable[tuple[int, str]]


def with_plain_line_ends(text: str) -> str:
    r"""The text with \n for every line end, less the byte-order marks that `cat` left within."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n")


def blocks_of_lines(text: str) -> Iterator[tuple[int, str]]:
    """A few thousand lines at a time, with the first one's number: all at once fill the memory."""
    start, line = 0, 1
    while start < len(text):
        end = text.find("\n", start + BLOCK_CHARACTERS) + 1 or len(text)
        yield line, text[start:end].removesuffix("\n")
        if end < len(text):
            report("Reading", end, len(text))
        start, line = end, line + text.count("\n", start, end)


def numbered_lines(text: str) -> Lines:
    """Each line of a text with plain line ends, and its number."""
    for first, block in blocks_of_lines(text):
        yield from enumerate(block.split("\n"), first)


def read_lines(path: FilePath) -> Lines:
    """Each line of a file, with its number."""
    return numbered_lines(with_plain_line_ends(read_text(path)))


def filled_lines(path: FilePath) -> list[tuple[int, str]]:
    """The lines of a file that are not blank, with their numbers."""
    return [(number, line) for number, line in read_lines(path) if line.strip()]
