"""Finding the word categories of a corpus, and letting them stand in for its rare words."""

from dataclasses import replace

import numpy as np

from lattice.categories.bootstrap import bootstrap
from lattice.categories.categories import Categories
from lattice.categories.membership import spread
from lattice.categories.redington import redington
from lattice.categories.spelling import Endings
from lattice.categories.text import RankedText
from lattice.categories.tree import clearest_cut, cut
from lattice.corpus.corpus import Corpus
from lattice.errors import InputError, LimitError
from lattice.wording import listed

METHODS = {"bootstrap": bootstrap, "redington": redington}

# The paper's numbers.
FOCUS = 1000
CLUSTERS = 42
# Fewer words than this cannot fill so many clusters, and the data choose the number.
FEW_WORDS = 200
MAX_FOCUS = 10_000


def find_categories(
    corpus: Corpus,
    method: str = "bootstrap",
    focus: int = FOCUS,
    clusters: int | None = None,
    all_words: bool = False,
) -> Categories:
    """Cluster the ``focus`` commonest words by the contexts in which they occur.

    With ``all_words``, each rarer word then joins the cluster that suits it best.

    >>> corpus = Corpus.of(f"{a} {b} {c}" for a in ("a", "the") for b in ("cat", "dog")
    ...                    for c in ("runs", "sleeps"))
    >>> find_categories(corpus).clusters
    (('a', 'the'), ('cat', 'dog'), ('runs', 'sleeps'))
    """
    text = RankedText(corpus)
    categories = cluster_words(text, method, focus, clusters)
    return with_all_words(categories, text) if all_words else categories


def cluster_words(text: RankedText, method: str, focus: int, clusters: int | None) -> Categories:
    """The categories of a text's commonest words."""
    if method not in METHODS:
        raise InputError(f'there is no method "{method}".', f"Choose {listed(METHODS)}.")
    if focus < 1 or (clusters is not None and clusters < 1):
        raise InputError("the numbers of focus words and of clusters must be at least 1.")
    if not text.words:
        raise InputError("the corpus has no words.")
    focus = min(focus, len(text.words))
    if focus > MAX_FOCUS:
        raise LimitError(
            f"at most {MAX_FOCUS:,} words can be clustered, not {focus:,}.",
            "Lower --focus, and add --all-words to place the other words in those clusters.",
        )
    vectors, tree = METHODS[method](text, focus)
    if clusters is None:
        clusters = CLUSTERS if focus >= FEW_WORDS else clearest_cut(tree, vectors, CLUSTERS)
    words, frequencies = tuple(text.words[:focus]), text.frequencies[:focus]
    return Categories(words, frequencies, cut(tree, clusters), vectors, tree, method)


def with_all_words(categories: Categories, text: RankedText) -> Categories:
    """The categories with every other word of the text placed in its likeliest cluster."""
    endings = Endings(text.words)
    first = spread(categories.labels, text.neighbours, endings)
    labels = spread(categories.labels, text.neighbours, endings, first).argmax(axis=1)
    return replace(categories, words=tuple(text.words), frequencies=text.frequencies, labels=labels)


def with_categories_for_rare_words(corpus: Corpus, min_count: int) -> Corpus:
    """The corpus with each word seen fewer than ``min_count`` times replaced by its category.

    A category's token names its commonest words, such as ``⟨car/book/ball⟩``.
    """
    rare = corpus.frequencies < min_count
    if not np.any(rare):
        return corpus
    if corpus.tokens == "chars":
        raise InputError("categories stand in for words, not characters.", "Leave out --rare.")
    categories = find_categories(corpus, all_words=True)
    return corpus.respell(
        categories.names[categories[word]] if is_rare else word
        for word, is_rare in zip(corpus.vocabulary, rare, strict=True)
    )
