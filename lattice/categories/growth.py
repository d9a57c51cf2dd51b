"""More and more of a corpus, to watch its categories form."""

from collections.abc import Iterator

import numpy as np

from lattice.corpus.corpus import Corpus

HALVINGS = 7


def growing(corpus: Corpus) -> Iterator[Corpus]:
    """The first 128th of the corpus, the first 64th, and so on up to its first half.

    >>> [len(part) for part in growing(Corpus.of(["a b"] * 16))]
    [1, 2, 4, 8]
    """
    words = len(corpus.ids) >> np.arange(HALVINGS, 0, -1)
    for sentences in np.unique(np.searchsorted(corpus.offsets, words[words > 0])).tolist():
        if sentences < len(corpus):
            yield corpus[:sentences]
