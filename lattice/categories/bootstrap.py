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
from lattice.categories.vectors import Floats, Integers, nearest, principal_components, shares, unit

CONTEXT_WORDS = 1000
# Words past this rank serve as nobody's context; they are too rare to repay the memory.
VOCABULARY = 50_000
ROUNDS = 2
CONTEXT_CLASSES = 48
DIMENSIONS = 60

# Powers of counts. Damped, many different neighbours outweigh one fixed phrase, and whether a
# word can stand in a context matters more than how often it does.
WORD_DAMPING = 0.65
CLASS_DAMPING = 0.35
# The weights of the other evidence, where the neighbours' classes have 1.
WORD_WEIGHT = 0.6
ENDING_WEIGHT = 0.65
PARADIGM_WEIGHT = 0.6
# Spelling has half its weight in a vocabulary of this size: few words teach no morphology.
SPELLING_VOCABULARY = 100
# Each principal axis is stretched by this power of its spread: the main ones are the syntactic.
SHARPENING = 0.3

NEAREST = 8
NEAREST_WEIGHT = 4
# In a small vocabulary a category has few words, and so each word fewer true neighbours.
WORDS_PER_NEIGHBOUR = 30


def bootstrap(text: RankedText, focus: int) -> tuple[Floats, Floats]:
    """Unit vectors for the commonest words, and their tree."""
    words = text.words[:VOCABULARY]
    frequencies = text.frequencies.astype(np.float32)
    before, after = (_among_first(side, len(words)) for side in text.neighbours)
    # Even when few words are asked for, classes of more words make better contexts.
    count = max(focus, int(np.count_nonzero(frequencies[:CONTEXT_WORDS] > 1)))
    weights = np.sqrt(frequencies[:count])
    by_words = np.hstack([_word_contexts(side[:count]) for side in (before, after)])
    by_words = principal_components(by_words, DIMENSIONS, weights)
    endings = Endings(words)
    inflections = np.cbrt(paradigms(words, frequencies)[:count])
    trust = len(words) / (len(words) + SPELLING_VOCABULARY)

    vectors, memberships = unit(by_words), None
    for _ in range(ROUNDS):
        tree = weighted_ward(_towards_nearest(vectors), frequencies[:count])
        memberships = spread(cut(tree, CONTEXT_CLASSES), (before, after), endings, memberships)
        by_ending = endings.expected(memberships)[:count]
        evidence = [
            *(_class_contexts(side[:count], memberships, by_ending) for side in (before, after)),
            WORD_WEIGHT * by_words,
            ENDING_WEIGHT * trust * np.sqrt(by_ending),
            PARADIGM_WEIGHT * trust * inflections,
        ]
        vectors = principal_components(np.hstack(evidence), DIMENSIONS, weights)
        vectors = unit(vectors * vectors.std(axis=0) ** SHARPENING)
    vectors = _towards_nearest(vectors[:focus])
    return vectors, weighted_ward(vectors, frequencies[:focus])


def by_hellinger_distance(counts: Floats, frequencies: Integers) -> tuple[Floats, Floats]:
    """Unit vectors and a tree for things whose contexts, at -2, -1, +1 and +2, are classes."""
    roots = np.sqrt(counts / frequencies[:, None, None]) * np.array([0.5, 1, 1, 0.5])[:, None]
    flat = roots.reshape(len(counts), -1)
    vectors = unit(flat - flat.mean(axis=0))
    return vectors, weighted_ward(vectors, np.sqrt(frequencies))


def _among_first(neighbours: csr_array, words: int) -> csr_array:
    """The counts among the commonest words and the edge."""
    return neighbours[:words][:, np.append(np.arange(words), neighbours.shape[1] - 1)]


def _word_contexts(neighbours: csr_array) -> Floats:
    """Roots of each word's distribution over common neighbours, for Hellinger's distance."""
    damped = neighbours.power(WORD_DAMPING)
    common = np.hstack([damped[:, :-1][:, :CONTEXT_WORDS].toarray(), damped[:, -1:].toarray()])
    return np.asarray(np.sqrt(common / np.maximum(damped.sum(axis=1), 1)[:, None]))


def _class_contexts(neighbours: csr_array, memberships: Floats, by_ending: Floats) -> Floats:
    """Each word's distribution over its neighbours' classes, with one more use imagined.

    That use is typical of the classes that its ending suggests, and steadies the rare words.
    """
    counts = class_contexts(neighbours, memberships)
    typical = shares(memberships[: len(counts)].T @ shares(counts))
    return unit(shares(counts + by_ending @ typical) ** CLASS_DAMPING)


def _towards_nearest(vectors: Floats) -> Floats:
    """One step of mean shift: it evens out the noise within a category, and spares loners."""
    closest, likeness = nearest(vectors, min(NEAREST, len(vectors) // WORDS_PER_NEIGHBOUR))
    pulls = likeness.clip(0)[..., None] ** 2 / max(closest.shape[1], 1)
    return unit(vectors + NEAREST_WEIGHT * (vectors[closest] * pulls).sum(axis=1))
