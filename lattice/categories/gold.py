"""Scoring categories against gold tags, or against other categories."""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lattice.categories.categories import Categories
from lattice.categories.vectors import Floats
from lattice.corpus.conllu import read_conllu
from lattice.corpus.lines import numbered_lines
from lattice.errors import InputError
from lattice.files import FilePath, read_text, suffix

HEADER = re.compile(r"(word|form|token)s?\t.*(tag|pos|categor|class|cluster|label|gold).*", re.I)


class Score(NamedTuple):
    """Shares from 0 to 1, over the ``words`` that have a tag.

    The accuracies are many-to-one: each cluster is given its commonest tag. The V-measure
    (Rosenberg & Hirschberg 2007) is by token, and also marks down a tag split over clusters.
    """

    by_token: float
    by_type: float
    v_measure: float
    words: int


def score_categories(categories: Categories, gold: Mapping[str, Hashable]) -> Score:
    """How well the clusters match some tags."""
    tags: dict[Hashable, int] = {}
    tagged = [rank for rank, word in enumerate(categories) if word in gold]
    if not tagged:
        way_out = "The gold file needs a word, then its tag, on each line."
        raise InputError("none of the clustered words has a gold tag.", way_out)
    columns = [tags.setdefault(gold[categories.words[rank]], len(tags)) for rank in tagged]
    types, tokens = np.zeros((2, len(categories.clusters), len(tags)))
    np.add.at(types, (categories.labels[tagged], columns), 1)
    np.add.at(tokens, (categories.labels[tagged], columns), categories.frequencies[tagged])
    return Score(_many_to_one(tokens), _many_to_one(types), _v_measure(tokens), len(tagged))


def cluster_tags(categories: Categories, gold: Mapping[str, str]) -> list[str]:
    """The commonest tag among each cluster's words, or "" if none has one."""
    counts = (
        Counter(gold[word] for word in words if word in gold) for words in categories.clusters
    )
    return [max(tags, key=tags.__getitem__, default="") for tags in counts]


def _many_to_one(table: Floats) -> float:
    return float(table.max(axis=1).sum() / table.sum())


def _v_measure(table: Floats) -> float:
    apart = _entropy(table.sum(axis=0)) + _entropy(table.sum(axis=1))
    return max(0, 2 * (apart - _entropy(table)) / apart) if apart else 1.0


def _entropy(counts: Floats) -> float:
    probabilities = counts[counts > 0] / counts.sum()
    return float(-probabilities @ np.log(probabilities))


def read_gold(path: FilePath, lowercase: bool = False) -> dict[str, str]:
    """Each word's commonest tag: in a list of words and tags, a treebank, or a folder of those."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in _tagged_words(Path(path)):
        counts[unicodedata.normalize("NFC", word.lower() if lowercase else word)][tag] += 1
    if not counts:
        way_out = "Give a .conllu treebank, or a word and its tag on each line."
        raise InputError("found no tagged words.", way_out, path=path)
    return {word: max(tags, key=tags.__getitem__) for word, tags in counts.items()}


def _tagged_words(path: Path) -> Iterator[tuple[str, str]]:
    if not path.is_dir() and suffix(path) != ".conllu":
        yield from _listed_tags(path)
        return
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if suffix(file) == ".conllu":
            for words in read_conllu(file):
                yield from ((word.form, word.tag) for word in words if word.tag != "_")


def _listed_tags(path: Path) -> list[tuple[str, str]]:
    lines = [(number, line) for number, line in numbered_lines(read_text(path)) if line.strip()]
    separator = next((mark for mark in "\t;," if all(mark in line for _, line in lines[-3:])), " ")
    pairs = []
    for number, line in lines:
        cells = [cell.strip() for cell in _cells(line, separator) if cell.strip()]
        if len(cells) not in (0, 2):
            cause = f'expected a word and its tag, found "{line[:40]}".'
            raise InputError(cause, "Keep to those two columns.", path=path, line=number)
        if cells:
            pairs.append((cells[0], cells[1]))
    return pairs[1:] if pairs and HEADER.fullmatch("\t".join(pairs[0])) else pairs


def _cells(line: str, separator: str) -> list[str]:
    """A spreadsheet quotes its cells, but in a plain list a quotation mark is a word."""
    try:
        return next(csv.reader([line], delimiter=separator, strict=True))
    except csv.Error:
        return line.split(separator)
