"""The default method: contexts of words give classes, and contexts of classes better ones.

"The □ barks" and "a □ sleeps" share no word, but they share their classes. So a first
clustering, on neighbouring words alone, is extended to the whole vocabulary, and each word is
then described again by its neighbours' classes (Schütze 1995) and its spelling (Clark 2003).
"""

import numpy as np
from scipy.sparse import csr_array

from lattice.categories.membership import class_contexts, spread
from lattice.categories.spelling import Endings, paradigms
from lattice.categories.text import RankedText
from lattice.categories.tree import cut, weighted_ward
from lattice.categories.vectors import Floats, one_hot, principal_components, shares, unit

CONTEXT_WORDS = 1000
# Words past this rank serve as nobody's context; they are too rare to repay the memory.
VOCABULARY = 50_000
ROUNDS = 2
CONTEXT_CLASSES = 40
DIMENSIONS = 60
NEAREST = 8

# Counts are damped, so that many different neighbours outweigh one fixed phrase.
DAMPING = 0.65
CLASS_POWER = 0.4
WORD_WEIGHT = 0.6
ENDING_WEIGHT = 0.65
PARADIGM_WEIGHT = 0.4
NEAREST_WEIGHT = 3.0
# Spelling has half its weight in a vocabulary of this size: few words teach no morphology.
SPELLING_VOCABULARY = 100
PCA_POWER = 0.5
SHARPEN = 0.0
SM = 1.0
INNER = 0


def bootstrap(text: RankedText, focus: int) -> tuple[Floats, Floats]:
    """Unit vectors for the commonest words, and their tree."""
    words = text.words[:VOCABULARY]
    frequencies = text.frequencies.astype(np.float32)
    before, after = (_among_first(side, len(words)) for side in text.neighbours)
    # Even when few words are asked for, classes of more words make better contexts.
    count = max(focus, int(np.count_nonzero(frequencies[:CONTEXT_WORDS] > 1)))
    weights = frequencies[:count] ** PCA_POWER
    by_words = np.hstack([_word_contexts(side[:count]) for side in (before, after)])
    by_words = principal_components(by_words, DIMENSIONS, weights)
    endings = Endings(words)
    trust = len(words) / (len(words) + SPELLING_VOCABULARY)
    inflections = np.cbrt(paradigms(words, frequencies, count))
    vectors, memberships = unit(by_words), None
    for _ in range(ROUNDS):
        tree = weighted_ward(
            _towards_nearest(vectors) if INNER else vectors, frequencies[:count] ** INNER_POWER
        )
        labels = cut(tree, CONTEXT_CLASSES)
        memberships = spread(labels, (before, after), endings, memberships)
        expected = endings.expected(memberships)[:count]
        features = [
            *(_class_contexts(side[:count], memberships, expected) for side in (before, after)),
            WORD_WEIGHT * by_words,
            ENDING_WEIGHT * trust * np.sqrt(expected),
            PARADIGM_WEIGHT * trust * inflections,
        ]
        vectors = principal_components(np.hstack(features), DIMENSIONS, weights)
        vectors = unit(vectors * vectors.std(axis=0) ** SHARPEN)
    vectors = _towards_nearest(vectors[:focus])
    return vectors, weighted_ward(vectors, frequencies[:focus])


INNER_POWER = 0.7


def _among_first(neighbours: csr_array, words: int) -> csr_array:
    """The counts among the commonest words and the edge."""
    return neighbours[:words][:, np.append(np.arange(words), neighbours.shape[1] - 1)]


def _word_contexts(neighbours: csr_array) -> Floats:
    """Roots of each word's distribution over common neighbours, for Hellinger's distance."""
    damped = neighbours.power(DAMPING)
    common = np.hstack([damped[:, :-1][:, :CONTEXT_WORDS].toarray(), damped[:, -1:].toarray()])
    return np.asarray(np.sqrt(common / np.maximum(damped.sum(axis=1), 1)[:, None]))


def _class_contexts(neighbours: csr_array, memberships: Floats, expected: Floats) -> Floats:
    """Each word's distribution over its neighbours' classes, with one more use imagined.

    That use is typical of the classes that its ending suggests, and steadies the rare words.
    """
    counts = class_contexts(neighbours, memberships)
    typical = shares(memberships[: len(counts)].T @ shares(counts))
    return unit(shares(counts + SM * expected @ typical) ** CLASS_POWER)


def _towards_nearest(vectors: Floats) -> Floats:
    """One step of mean shift: it evens out the noise within a category, and spares loners."""
    nearest = min(NEAREST, len(vectors) // 30)
    moved = vectors.copy()
    for start in range(0, len(vectors) if nearest else 0, 1000):
        likeness = vectors[start : start + 1000] @ vectors.T
        np.fill_diagonal(likeness[:, start:], -1)
        chosen = np.argpartition(-likeness, nearest, axis=1)[:, :nearest]
        pulls = np.take_along_axis(likeness, chosen, axis=1).clip(0) ** 2
        moved[start : start + 1000] += NEAREST_WEIGHT * (vectors[chosen] * pulls[..., None]).mean(1)
    return unit(moved)
