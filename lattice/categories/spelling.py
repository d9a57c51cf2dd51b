"""What a word's spelling says of its category, with nothing built in about any language."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from lattice.categories.vectors import Floats, Integers
from lattice.corpus.corpus import numbering

LONGEST_ENDING = 4
# An ending's own evidence outweighs the next shorter one's once this many words have it.
BACK_OFF = 3
PARADIGM_ENDINGS = 30


class Endings:
    """Words grouped by their kind of characters, then by their last one, two… letters."""

    def __init__(self, words: Sequence[str]) -> None:
        kinds = np.array([_kind(word) for word in words])
        self._groupings: list[Integers] = [kinds]
        for length in range(1, LONGEST_ENDING + 1):
            numbers = numbering()
            # A word no longer than the ending stands alone, and so keeps the last estimate.
            endings = [word[-length:] if len(word) > length else f"{word} " for word in words]
            groups = np.array([numbers[ending] for ending in endings]) + kinds.max() + 1
            self._groupings.append(np.where(kinds == 0, groups, kinds))

    def expected(self, rows: Floats) -> Floats:
        """For each word, the mean row of the other words that end like it (Brants 2000)."""
        means = np.tile(rows.mean(axis=0), (len(rows), 1))
        words = np.arange(len(rows))
        for groups in self._groupings:
            members = csr_array((np.ones(len(rows), np.float32), (groups, words)))
            others = np.bincount(groups).astype(np.float32)[groups, None] - 1
            means *= BACK_OFF
            means += (members @ rows)[groups]
            means -= rows
            means /= others + BACK_OFF
        return means.clip(0)


def _kind(word: str) -> int:
    """0 for an ordinary word, 1 for a number, 2 for punctuation."""
    if word.isalpha():
        return 0
    return 1 if any(map(str.isdigit, word)) else 0 if any(map(str.isalpha, word)) else 2


def paradigms(words: Sequence[str], frequencies: Floats) -> Floats:
    """How readily each word takes each common ending: walk → walks, walking."""
    ranks = {word: rank for rank, word in enumerate(words)}
    pairs: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for length in range(1, LONGEST_ENDING + 1):
        for rank, word in enumerate(words):
            if len(word) >= length + 2 and word[:-length] in ranks:
                pairs[word[-length:]].append((ranks[word[:-length]], rank))
    commonest = sorted(pairs.values(), key=len, reverse=True)[:PARADIGM_ENDINGS]
    readiness = np.zeros((len(words), len(commonest)), np.float32)
    for ending, found in enumerate(commonest):
        stem, inflected = np.array(found).T
        readiness[stem, ending] = frequencies[inflected] / frequencies[found].sum(axis=1)
    return readiness
