"""The one family of errors that the library raises."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike, fspath
from typing import get_args

from lattice.wording import listed


class LatticeError(Exception):
    """Something the user can put right. Its text names the place, the cause and the way out.

    Parameters
    ----------
    cause, way_out : str
        What is wrong, and what to do about it.
    path, line, column : optional
        Where the fault is.

    Examples
    --------
    >>> print(InputError("the row is too short.", "Add a cell.", path="a.csv", line=4))
    a.csv, line 4: the row is too short.
    Add a cell.
    """

    def __init__(
        self,
        cause: str,
        way_out: str = "",
        *,
        path: str | PathLike[str] | None = None,
        line: int | None = None,
        column: str | int | None = None,
    ) -> None:
        super().__init__(cause, way_out)
        self.cause = cause
        self.way_out = way_out
        self.path = path
        self.line = line
        self.column = column

    @property
    def place(self) -> str:
        """The file, line and column, as far as they are known."""
        parts = []
        if self.path is not None:
            parts.append("standard input" if self.path == "-" else fspath(self.path))
        if self.line is not None:
            parts.append(f"line {self.line}")
        if self.column is not None:
            shown = f'"{self.column}"' if isinstance(self.column, str) else self.column
            parts.append(f"column {shown}")
        return ", ".join(parts)

    def __str__(self) -> str:
        from lattice.keywords import with_keywords

        return with_keywords(self.with_flags)

    @property
    def with_flags(self) -> str:
        """The message for a user of the command line, with each option named by its flag."""
        first = f"{self.place}: {self.cause}" if self.place else self.cause
        return f"{first}\n{self.way_out}" if self.way_out else first


class InputError(LatticeError):
    """A file, string or option that has no single sensible reading.

    Examples
    --------
    >>> import lattice
    >>> lattice.learn([])
    Traceback (most recent call last):
    lattice.errors.InputError: there are no sentences to learn from.
    """


class LimitError(LatticeError):
    """A job past one of the stated limits.

    Examples
    --------
    >>> import lattice
    >>> lattice.count_concepts(lattice.Table.from_rows([[0], [1]]), max_concepts=3)
    Traceback (most recent call last):
    lattice.errors.LimitError: the table has more than 3 concepts.
    Count only the large ones with `min_support=N`.
    """


class OracleError(LatticeError):
    """An oracle that gave neither yes nor no, or whose answers cannot be trusted.

    Examples
    --------
    >>> import lattice
    >>> lattice.function_oracle(str.upper)(("a",))
    Traceback (most recent call last):
    lattice.errors.OracleError: the oracle returned 'A' instead of True or False, ...
    """


@contextmanager
def errors_in(path: str | PathLike[str] | None, line: int | None = None) -> Iterator[None]:
    """Name this file, and this line, in any error that names none yet."""
    try:
        yield
    except LatticeError as error:
        error.path, error.line = error.path or path, error.line or line
        raise


def check_choice(what: str, value: object, choices: object) -> None:
    """Refuse a value that is not among those of a Literal type."""
    if value not in get_args(choices):
        raise InputError(f'there is no {what} "{value}".', f"Choose {listed(get_args(choices))}.")


def refuse_given(
    options: Mapping[str, object], reason: str, way_out: str = "Leave it out."
) -> None:
    """Refuse the first of these options that has a value. The reason follows its name."""
    for option, value in options.items():
        if value is not None and value is not False:
            raise InputError(f"{option} {reason}.", way_out)
