"""Files that choose a table's rows and columns by hand: one string or context to a line."""

from collections.abc import Callable
from typing import TypeVar

from lattice.corpus.corpus import Corpus
from lattice.errors import InputError, errors_in
from lattice.files import FilePath
from lattice.lines import read_lines
from lattice.syntax.notation import Notation
from lattice.syntax.spans import Context
from lattice.tokens import Sentence

T = TypeVar("T")


def read_strings(path: FilePath, corpus: Corpus) -> list[Sentence]:
    """The strings in a file, cut into tokens as the corpus is. `λ` is the empty one."""
    return _read(path, corpus, Notation.read_string)


def read_contexts(path: FilePath, corpus: Corpus) -> list[Context]:
    """The contexts in a file, such as `the □ died`."""
    return _read(path, corpus, Notation.read_context)


def _read(path: FilePath, corpus: Corpus, read: Callable[[Notation, str], T]) -> list[T]:
    notation = Notation.of(corpus, window=None)
    items = []
    for number, line in read_lines(path):
        if line if corpus.tokens == "chars" else line.strip():
            with errors_in(path, number):
                items.append(read(notation, line))
    if not items:
        raise InputError("the file is empty.", path=path)
    return items
