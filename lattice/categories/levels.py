"""The same analysis below the word and above it (Finch & Chater 1991, 1992, as the paper tells)."""

import numpy as np

from lattice.categories.categories import Categories
from lattice.categories.redington import POSITIONS
from lattice.categories.text import REACH, RankedText
from lattice.categories.vectors import Floats, Integers
from lattice.corpus.corpus import Corpus
from lattice.progress import note
from lattice.tokens import join

LONGEST_PHRASE = 3
# A few dozen letters are well described by this many words.
WORDS_FOR_LETTERS = 500_000


def spelled_out(corpus: Corpus) -> Corpus:
    """The corpus as characters, with a space between words."""
    stride = -(-len(corpus.ids) // WORDS_FOR_LETTERS)
    if stride > 1:
        note(f"Counting letters in one sentence of every {stride}, which is plenty.")
        corpus = corpus[::stride]
    return Corpus.of((join(sentence, corpus.tokens) for sentence in corpus), "chars")


def common_phrases(
    text: RankedText, categories: Categories, focus: int
) -> tuple[tuple[str, ...], Integers, Floats]:
    """The commonest runs of one to three categories: their names, frequencies and contexts.

    Contexts are counts of the categories in the paper's four positions; the edge comes last.
    ``categories`` must hold every word of the text.
    """
    edge = len(categories.clusters)
    labels = np.append(categories.labels, edge)
    base = edge + 1
    totals = np.zeros(base**LONGEST_PHRASE, np.int64)
    for block in text.blocks():
        for length in range(1, LONGEST_PHRASE + 1):
            totals += np.bincount(_runs(labels[block], length, edge)[1], minlength=len(totals))
    codes = np.argsort(-totals, kind="stable")[: min(focus, np.count_nonzero(totals))]
    rows = np.full(len(totals), len(codes))  # the other phrases share one spare row
    rows[codes] = np.arange(len(codes))
    counts = np.zeros((len(codes) + 1, len(POSITIONS), base))
    for block in text.blocks():
        _count_contexts(labels[block], rows, counts)
    heads = [f"⟨{words[0]}⟩" for words in categories.clusters]
    runs = np.transpose(np.unravel_index(codes, (base,) * LONGEST_PHRASE))
    names = tuple(" ".join(heads[digit - 1] for digit in run if digit) for run in runs)
    return names, totals[codes], counts[:-1]


def _runs(stream: Integers, length: int, edge: int) -> tuple[Integers, Integers]:
    """Where each run within a sentence starts, and its code: a digit from 1 for each category."""
    starts = np.arange(REACH, len(stream) - REACH - length + 1)
    codes = np.zeros(len(starts), np.int64)
    within = np.ones(len(starts), bool)
    for offset in range(length):
        codes = codes * (edge + 1) + stream[starts + offset] + 1
        within &= stream[starts + offset] != edge
    return starts[within], codes[within]


def _count_contexts(stream: Integers, rows: Integers, counts: Floats) -> None:
    phrases, _, base = counts.shape
    for length in range(1, LONGEST_PHRASE + 1):
        starts, codes = _runs(stream, length, base - 1)
        for slot, position in enumerate(POSITIONS):
            neighbours = stream[starts + position + (length - 1) * (position > 0)]
            cells = np.bincount(rows[codes] * base + neighbours, minlength=phrases * base)
            counts[:, slot] += cells.reshape(phrases, base)
