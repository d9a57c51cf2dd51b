"""Finding the word categories of a corpus, and letting them stand in for its rare words."""

from dataclasses import replace

import numpy as np

from lattice.categories.bootstrap import WORD_DAMPING, bootstrap, by_hellinger_distance
from lattice.categories.categories import Categories
from lattice.categories.levels import common_phrases, spelled_out
from lattice.categories.membership import spread
from lattice.categories.network import by_kohonen_map
from lattice.categories.redington import by_rank_correlation, context_counts
from lattice.categories.settings import CLUSTERS, FOCUS, Level, Method
from lattice.categories.spelling import Endings
from lattice.categories.text import RankedText
from lattice.categories.tree import clearest_cut, cut
from lattice.categories.vectors import Floats, Integers, one_thread
from lattice.corpus.corpus import Corpus, as_corpus
from lattice.errors import InputError, LimitError, check_choice

# Fewer words than this cannot fill so many clusters, and the data choose the number.
FEW_WORDS = 200
MAX_FOCUS = 10_000


def find_categories(
    corpus: Corpus,
    method: Method = "bootstrap",
    focus: int = FOCUS,
    clusters: int | None = None,
    *,
    level: Level = "words",
    all_words: bool = False,
) -> Categories:
    """Cluster the commonest words, letters or phrases by the contexts in which they occur.

    Parameters
    ----------
    corpus : Corpus
        The text. Its case is taken as it is.
    method : {"bootstrap", "redington", "network"}
        The default is the most accurate. The others are the 1993 paper's method, and the
        Kohonen map of its second footnote.
    focus : int
        How many of the commonest items to cluster.
    clusters : int, optional
        By default 42, or for fewer than 200 items the number with the best silhouette.
    level : {"words", "letters", "phrases"}
        What to cluster.
    all_words : bool
        Whether each rarer word then joins the cluster that suits it best.

    Returns
    -------
    Categories

    Raises
    ------
    InputError
        If the corpus has no words, or an option has no such value.
    LimitError
        If more than 10,000 items are to be clustered.

    References
    ----------
    Redington, M., Chater, N. and Finch, S. (1993). Distributional information and the acquisition
    of linguistic categories: a statistical approach. *Cognitive Science Society*.

    Examples
    --------
    >>> corpus = Corpus.of(["the cat runs", "a cat sleeps", "the dog sleeps", "a dog runs"])
    >>> find_categories(corpus).clusters
    (('a', 'the'), ('cat', 'dog'), ('runs', 'sleeps'))
    """
    check_choice("level", level, Level)
    corpus = as_corpus(corpus)
    text = RankedText(spelled_out(corpus) if level == "letters" else corpus)
    if level == "phrases":
        if all_words:
            raise InputError("--all-words does not apply to phrases.", "Leave it out.")
        return _cluster_phrases(text, method, focus, clusters)
    categories = cluster_words(text, method, focus, clusters)
    return with_all_words(categories, text) if all_words else categories


def cluster_words(text: RankedText, method: Method, focus: int, clusters: int | None) -> Categories:
    """The categories of a text's commonest words."""
    check_choice("method", method, Method)
    focus = min(focus, len(text.words))
    _check_sizes(text, focus, clusters)
    words, frequencies = tuple(text.words[:focus]), text.frequencies[:focus]
    with one_thread():
        if method == "bootstrap":
            (vectors, tree), units = bootstrap(text, focus), None
        else:
            vectors, tree, units = _by_counts(method, context_counts(text, focus), frequencies)
    labels = _labels(tree, vectors, clusters)
    item = "word" if text.corpus.tokens == "words" else "character"
    return Categories(words, frequencies, labels, vectors, tree, method, item, units)


def _cluster_phrases(
    text: RankedText, method: Method, focus: int, clusters: int | None
) -> Categories:
    _check_sizes(text, focus, clusters)
    of_words = with_all_words(cluster_words(text, method, FOCUS, None), text)
    names, frequencies, counts = common_phrases(text, of_words, focus)
    with one_thread():
        vectors, tree, units = _by_counts(method, counts, frequencies)
    labels = _labels(tree, vectors, clusters)
    return Categories(names, frequencies, labels, vectors, tree, method, "phrase", units)


def _by_counts(
    method: Method, counts: Floats, frequencies: Integers
) -> tuple[Floats, Floats, Integers | None]:
    """Vectors and a tree from counts of contexts, and the units if the method makes a map."""
    if method == "network":
        return by_kohonen_map(counts, frequencies)
    if method == "redington":
        return *by_rank_correlation(counts), None
    return *by_hellinger_distance(counts, frequencies), None


def _labels(tree: Floats, vectors: Floats, clusters: int | None) -> Integers:
    if clusters is None:
        clusters = CLUSTERS if len(vectors) >= FEW_WORDS else clearest_cut(tree, vectors, CLUSTERS)
    return cut(tree, clusters)


def _check_sizes(text: RankedText, focus: int, clusters: int | None) -> None:
    if not text.words:
        raise InputError("the corpus has no words.")
    if focus < 1 or (clusters is not None and clusters < 1):
        raise InputError("the numbers of focus words and of clusters must be at least 1.")
    if focus > MAX_FOCUS:
        raise LimitError(
            f"at most {MAX_FOCUS:,} words can be clustered, not {focus:,}.",
            "Lower --focus, and add --all-words to place the other words in those clusters.",
        )


def with_all_words(categories: Categories, text: RankedText) -> Categories:
    """The categories with every other word of the text placed in its likeliest cluster."""
    endings = Endings(text.words)
    before, after = (side.power(WORD_DAMPING) for side in text.neighbours)
    with one_thread():
        first = spread(categories.labels, (before, after), endings)
        labels = spread(categories.labels, (before, after), endings, first).argmax(axis=1)
    return replace(categories, words=tuple(text.words), frequencies=text.frequencies, labels=labels)


def with_categories_for_rare_words(corpus: Corpus, min_count: int) -> Corpus:
    """Replace each rare word by a token for its category, as ``--rare`` does.

    Parameters
    ----------
    corpus : Corpus
        Sentences of words.
    min_count : int
        Words seen fewer times than this are replaced.

    Returns
    -------
    Corpus
        A category's token names its commonest words, such as ``⟨car/book/ball⟩``. The corpus's
        ``preprocessing`` records which token replaced which word.

    Raises
    ------
    InputError
        If the tokens are characters.

    Examples
    --------
    >>> corpus = Corpus.of(["the cat runs", "a cat sleeps", "the dog sleeps", "a yak runs"])
    >>> with_categories_for_rare_words(corpus, 2)[3]
    ('a', '⟨cat/dog/yak⟩', 'runs')
    """
    corpus = as_corpus(corpus)
    rare = [corpus.vocabulary[word] for word in np.flatnonzero(corpus.frequencies < min_count)]
    if not rare:
        return corpus
    if corpus.tokens == "chars":
        raise InputError("categories stand in for words, not characters.", "Leave out --rare.")
    categories = find_categories(corpus, all_words=True)
    stand_ins = {word: categories.names[categories[word]] for word in rare}
    return replace(
        corpus.respell(stand_ins.get(word, word) for word in corpus.vocabulary),
        preprocessing=replace(corpus.preprocessing, rare=min_count, stand_ins=stand_ins),
    )
