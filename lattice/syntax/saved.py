"""A substring table inside a saved lattice. docs/saved-lattices.md describes the format."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import chain
from typing import Any

import numpy as np

from lattice.corpus.corpus import Corpus
from lattice.errors import InputError
from lattice.fca import sets
from lattice.fca.sets import Numbers, Sets
from lattice.fca.table import Table
from lattice.syntax.spans import Contexts, Spans
from lattice.syntax.table import Recipe, SubstringTable
from lattice.syntax.tabulate import Cells
from lattice.tokens import Tokens


def table_as_json(table: SubstringTable) -> dict[str, Any]:
    """Strings and contexts are saved as places in the text, a tenth the size of their names."""

    def spans(saved: Spans) -> dict[str, Any]:
        own_text = {} if saved.text is table.corpus else {"text": _text_as_json(saved.text)}
        return {"starts": saved.starts.tolist(), "lengths": saved.lengths.tolist(), **own_text}

    return {
        "tokens": table.corpus.tokens,
        "recipe": asdict(table.recipe),
        "text": _text_as_json(table.corpus),
        "strings": spans(table.strings),
        "lefts": spans(table.contexts.lefts),
        "rights": spans(table.contexts.rights),
        "rows": Sets(table.indptr, table.indices).as_lists(),
    }


def table_from_json(saved: Mapping[str, Any]) -> Table:
    """The table of whichever kind was saved."""
    if "text" not in saved:
        return Table.from_json(saved)
    try:
        if "regex" in saved:
            from lattice.syntax.regular.table import regex_table

            return regex_table(saved["regex"], saved["alphabet"])
        return _substring_table(saved)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"the saved table is damaged ({error}).", "Build it again.") from error


def _substring_table(saved: Mapping[str, Any]) -> SubstringTable:
    recipe = Recipe(**saved["recipe"])
    limits = _numbers([recipe.max_length or 1, recipe.window or 1, recipe.min_count], 2**63)
    if saved["tokens"] not in ("words", "chars") or not limits.all():
        raise ValueError("its recipe")
    corpus = _text(saved["text"], saved["tokens"])
    strings, lefts, rights = (_spans(saved[key], corpus) for key in ("strings", "lefts", "rights"))
    if len(lefts) != len(rights) or len(saved["rows"]) != len(strings):
        raise ValueError("its lists differ in length")
    indptr, columns = _packed(saved["rows"], len(lefts))
    cells = Cells(strings, Contexts(lefts, rights), sets.owners(indptr), columns)
    return SubstringTable(cells, corpus, recipe)


def _text_as_json(text: Corpus) -> dict[str, Any]:
    sentences = Sets(text.offsets, text.ids).as_lists()
    return {"vocabulary": list(text.vocabulary), "sentences": sentences}


def _text(saved: Mapping[str, Any], tokens: Tokens) -> Corpus:
    vocabulary = tuple(saved["vocabulary"])
    if not all(isinstance(word, str) for word in vocabulary):
        raise ValueError("its vocabulary holds more than words")
    offsets, ids = _packed(saved["sentences"], len(vocabulary))
    return Corpus(vocabulary, ids.astype(np.int32), offsets.astype(np.int64), tokens)


def _spans(saved: Mapping[str, Any], corpus: Corpus) -> Spans:
    text = _text(saved["text"], corpus.tokens) if "text" in saved else corpus
    starts, lengths = (_numbers(saved[key], len(text.ids) + 1) for key in ("starts", "lengths"))
    if len(starts) != len(lengths) or (starts + lengths > len(text.ids)).any():
        raise ValueError("a string lies outside its text")
    return Spans(text, starts, lengths)


def _packed(lists: list[list[int]], bound: int) -> tuple[Numbers, Numbers]:
    return sets.offsets(list(map(len, lists))), _numbers(list(chain.from_iterable(lists)), bound)


def _numbers(values: list[int], bound: int) -> Numbers:
    numbers = np.array(values) if values else np.empty(0, np.int64)
    if numbers.dtype.kind != "i" or numbers.ndim != 1 or ((numbers < 0) | (numbers >= bound)).any():
        raise ValueError(f"expected numbers from 0 to {bound - 1:,}")
    return numbers
