"""Choosing a grammar's format by its file's extension."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lattice.cfg.formats.antlr import as_antlr
from lattice.cfg.formats.ebnf import as_ebnf
from lattice.cfg.formats.json import as_json, from_json
from lattice.cfg.formats.lark import as_lark
from lattice.cfg.formats.nltk import as_cfg
from lattice.cfg.grammar import Grammar
from lattice.cfg.suffixes import GRAMMAR_SUFFIXES
from lattice.errors import InputError
from lattice.files import FilePath, by_suffix, parse_json, read_text, suffix, write_text
from lattice.tokens import Tokens

# Each takes a grammar and the file's name, less its extension.
WRITERS: dict[str, Callable[[Grammar, str], str]] = {
    ".json": lambda grammar, _: as_json(grammar),
    ".cfg": lambda grammar, _: as_cfg(grammar),
    ".pcfg": lambda grammar, _: as_cfg(grammar, shows_probabilities=True),
    ".lark": lambda grammar, _: as_lark(grammar),
    ".ebnf": lambda grammar, _: as_ebnf(grammar),
    ".g4": as_antlr,
}


def read_grammar(
    path: FilePath,
    tokens: Tokens | None = None,
    *,
    format: str | None = None,
    start: str | None = None,
) -> Grammar:
    """Read a grammar: JSON, NLTK's notation, a textbook's, BNF, EBNF, lark's or ANTLR's.

    Parameters
    ----------
    path : str or path
        A file, perhaps gzipped, or "-" for standard input. Its contents tell its notation.
    tokens : {"words", "chars"}, optional
        The token mode, unless the file shows its own.
    format : str, optional
        An extension, such as "lark" or "g4", to go by in place of the file's own.
    start : str, optional
        The start symbol, in place of the one that the file gives.

    Returns
    -------
    Grammar

    Raises
    ------
    InputError
        If the file cannot be read, or is no grammar. The message names the line.

    Examples
    --------
    >>> print(read_grammar("fixtures/languages/anbn/target.cfg"))
    S → a S b | a b
    """
    return grammar_reader(path, format, start)(tokens)


def grammar_reader(
    path: FilePath, format: str | None = None, start: str | None = None
) -> Callable[[Tokens | None], Grammar]:
    """Read the file once, as it may be standard input, and leave the token mode open."""
    from lattice.cfg.formats.reading.text import parse_text

    if format is not None:
        by_suffix(path, dict.fromkeys([".json", ".txt", *GRAMMAR_SUFFIXES]), format)
    text, extension = read_text(path), suffix(path, format)
    if not text.strip():
        raise InputError("the file is empty.", path=path)
    if extension == ".json" or text.lstrip().startswith("{"):
        return partial(from_json, parse_json(text, path), path=path, start=start)
    return partial(parse_text, text, path=path, extension=extension, start=start)


def write_grammar(grammar: Grammar, path: FilePath) -> None:
    """Write the format that the extension names."""
    write_text(
        path, by_suffix(path, WRITERS)(grammar, Path(Path(path).name.removesuffix(".gz")).stem)
    )
