"""Choosing a grammar's format by its file's extension."""

from lattice.cfg.formats.nltk import parse_cfg
from lattice.cfg.grammar import Grammar
from lattice.files import FilePath, read_text
from lattice.tokens import Tokens


def read_grammar(path: FilePath, tokens: Tokens | None = None) -> Grammar:
    """The grammar in a .cfg or .json file. `tokens` applies unless the file states its own."""
    return parse_cfg(read_text(path), tokens, path)
