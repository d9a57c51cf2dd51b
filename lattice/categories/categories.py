"""Word categories as a value: a mapping from words to cluster numbers, and the tree above them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lattice.categories.tree import cut
from lattice.categories.vectors import Floats, Integers
from lattice.files import FilePath, by_suffix, write_text
from lattice.wording import counted

FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False, repr=False)
class Categories(Mapping[str, int]):
    """Each word's cluster. Words go commonest first, and clusters by their commonest word.

    ``tree`` is a scipy linkage matrix over the first ``len(vectors)`` words, the focus words.
    Any further words were placed in the clusters afterwards. At other levels the "words" are
    characters or phrases, and ``item`` says so.
    """

    words: tuple[str, ...]
    frequencies: Integers
    labels: Integers
    vectors: Floats
    tree: Floats
    method: str
    item: str = "word"

    @cached_property
    def _clusters_by_word(self) -> dict[str, int]:
        return dict(zip(self.words, self.labels.tolist(), strict=True))

    def __getitem__(self, word: str) -> int:
        return self._clusters_by_word[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Categories: {self.summary}>"

    @property
    def summary(self) -> str:
        """How many words there are, in how many clusters."""
        return f"{counted(len(self), self.item)} in {counted(len(self.clusters), 'cluster')}"

    @cached_property
    def clusters(self) -> tuple[tuple[str, ...], ...]:
        """The words of each cluster, commonest first."""
        members: list[list[str]] = [[] for _ in range(self.labels.max() + 1)]
        for word, label in self.items():
            members[label].append(word)
        return tuple(map(tuple, members))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A token to stand for each cluster, made of its commonest words: ``⟨car/book/ball⟩``."""
        return tuple(f"⟨{'/'.join(words[:3])}⟩" for words in self.clusters)

    def cut(self, clusters: int) -> "Categories":
        """The focus words in more clusters or fewer, from the same tree."""
        focus = len(self.vectors)
        words, frequencies = self.words[:focus], self.frequencies[:focus]
        return replace(self, words=words, frequencies=frequencies, labels=cut(self.tree, clusters))

    def as_json(self) -> dict[str, Any]:
        """The clusters as lists of words, with each word's frequency."""
        return {
            "version": FORMAT_VERSION,
            "method": self.method,
            "clusters": self.clusters,
            "frequencies": dict(zip(self.words, self.frequencies.tolist(), strict=True)),
        }

    def save(self, path: FilePath) -> None:
        """Write ``.tsv`` (a word and its cluster on each line) or ``.json``."""
        write_text(path, by_suffix(path, TEXT_FORMATS)(self))


def _as_tsv(categories: Categories) -> str:
    # Only under --tokens chars is white space a word; escaped, it keeps to its line and column.
    escapes = str.maketrans({"\t": r"\t", "\n": r"\n", "\r": r"\r"})
    rows = (f"{word.translate(escapes)}\t{cluster}\n" for word, cluster in categories.items())
    return "word\tcluster\n" + "".join(rows)


def _as_json(categories: Categories) -> str:
    return json.dumps(categories.as_json(), ensure_ascii=False) + "\n"


TEXT_FORMATS = {".tsv": _as_tsv, ".json": _as_json}
