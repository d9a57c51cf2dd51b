"""Which substrings occur in which contexts, found by sorting numbers and never by spelling out.

The distinct sentences are laid end to end, with an edge mark after each, so that every gap
between tokens is one position. Equal strings get equal ranks: substrings one token at a time, as
in a trie, and the two sides of a context by prefix doubling (Manber and Myers 1993). Ranks follow
the alphabet, so the table does not depend on the order of the sentences.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from lattice import progress
from lattice.corpus.corpus import Corpus
from lattice.errors import InputError, LimitError
from lattice.fca import sets
from lattice.fca.sets import Numbers
from lattice.syntax.spans import Contexts, Spans

MAX_CROSSES = 10_000_000
MAX_OCCURRENCES = 200_000_000

WAY_OUT = "Take short substrings and contexts: --max-length 3 --window 1 --min-count 10."


class Cells(NamedTuple):
    """Rows and columns, shortest first, and a (row, column) pair for each cross."""

    strings: Spans
    contexts: Contexts
    rows: Numbers
    columns: Numbers


def tabulate(corpus: Corpus, max_length: int | None, window: int | None, min_count: int) -> Cells:
    """Cross each substring with each context that it is seen in at least `min_count` times.

    Only with a `min_count` of 1 has the empty string a row: it is frequent wherever words are.
    """
    stream = _Stream.of(corpus, min_count if window is None else 1)
    _refuse_if_too_large(stream, max_length, pruned=window is not None and min_count > 1)
    levels = list(_levels(stream, max_length, window, min_count))
    if not levels:
        raise InputError(
            f"nothing occurs {min_count:,} times in the same context.",
            "Lower --min-count" + ("." if window else ", or cut the contexts with --window 1."),
        )
    starts, lengths, strings, contexts = map(np.concatenate, zip(*levels, strict=True))
    ends = starts + lengths
    reach = len(stream.tokens) if window is None else window
    before, after = np.minimum(stream.before[starts], reach), np.minimum(stream.after[ends], reach)
    rows, shown_rows = _shortest_first(_ranks(lengths, strings), lengths)
    columns, shown = _shortest_first(np.unique(contexts, return_inverse=True)[1], before + after)
    return Cells(
        Spans(corpus, stream.origins[starts[shown_rows]], lengths[shown_rows]),
        Contexts(
            Spans(corpus, stream.origins[starts[shown]] - before[shown], before[shown]),
            Spans(corpus, stream.origins[ends[shown]], after[shown]),
        ),
        rows,
        columns,
    )


@dataclass(frozen=True)
class _Stream:
    """For each gap: the token after it (0 at the edge), and where it lies."""

    tokens: Numbers
    before: Numbers  # tokens of its sentence before it
    after: Numbers  # and after it
    origins: Numbers  # its position in the corpus
    weights: Numbers  # how often its sentence occurs

    @staticmethod
    def of(corpus: Corpus, min_count: int) -> "_Stream":
        chosen, weights = _distinct_sentences(corpus)
        chosen, weights = chosen[weights >= min_count], weights[weights >= min_count]
        lengths = np.diff(corpus.offsets)[chosen].astype(np.int32)
        bounds = sets.offsets(lengths + 1)
        sentence = sets.owners(bounds)
        before = (np.arange(bounds[-1]) - bounds[sentence]).astype(np.int32)
        after = lengths[sentence] - before
        origins = corpus.offsets[chosen][sentence] + before
        alphabetical = sorted(range(len(corpus.vocabulary)), key=corpus.vocabulary.__getitem__)
        tokens = np.zeros(len(before), np.int32)
        tokens[after > 0] = np.argsort(alphabetical)[corpus.ids[origins[after > 0]]] + 1
        return _Stream(tokens, before, after, origins, weights[sentence])


def _distinct_sentences(corpus: Corpus) -> tuple[Numbers, Numbers]:
    """One position in the corpus for each distinct sentence, and how often it occurs."""
    packed, bounds = corpus.ids.tobytes(), (corpus.offsets * corpus.ids.itemsize).tolist()
    sentences = [packed[start:end] for start, end in pairwise(bounds)]
    positions = dict(zip(sentences, count()))
    counts = Counter(sentences)
    return np.array(list(positions.values()), np.int64), np.array(list(counts.values()), np.int32)


def _refuse_if_too_large(stream: _Stream, max_length: int | None, pruned: bool) -> None:
    longest = stream.after if max_length is None else np.minimum(stream.after, max_length)
    occurrences = int(longest.sum(dtype=np.int64)) + len(longest)
    limit = MAX_OCCURRENCES if pruned else MAX_CROSSES
    if occurrences > limit:
        cause = f"the sentences hold {occurrences:,} substrings, and the limit is {limit:,}."
        raise LimitError(cause, WAY_OUT)


def _levels(
    stream: _Stream, max_length: int | None, window: int | None, min_count: int
) -> Iterator[tuple[Numbers, Numbers, Numbers, Numbers]]:
    """Length by length, each cross: a start, the length, its string's rank and its context's."""
    lefts = _side_ranks(np.roll(stream.tokens, 1), stream.before, -1, window)
    rights = _side_ranks(stream.tokens, stream.after, +1, window)
    starts = np.arange(len(stream.tokens), dtype=np.int32)
    strings: Numbers = np.zeros(len(starts), np.int32)
    crosses = 0
    for length in count():
        progress.report("Substrings in contexts", crosses)
        contexts = lefts[starts].astype(np.int64) << 32 | rights[starts + length]
        cells = _ranks(_ranks(strings, lefts[starts]), rights[starts + length])
        frequent = np.bincount(cells, stream.weights[starts]) >= min_count
        if not frequent.any():
            return
        one_each = _witnesses(cells)[frequent]
        if (crosses := crosses + len(one_each)) > MAX_CROSSES:
            raise LimitError(f"the table has more than {MAX_CROSSES:,} crosses.", WAY_OUT)
        lengths = np.full(len(one_each), length, np.int32)
        if length > 0 or min_count == 1:
            yield starts[one_each], lengths, strings[one_each], contexts[one_each]
        if length == max_length:
            return
        # A string is no commoner in its context than its own beginning is in its.
        growing = frequent[cells] & (stream.after[starts] > length)
        starts = starts[growing]
        strings = _ranks(strings[growing], stream.tokens[starts + length])


def _side_ranks(nearest: Numbers, room: Numbers, direction: int, window: int | None) -> Numbers:
    """Rank what each gap sees in one direction, up to the window or its sentence's edge."""
    longest = int(room.max(initial=0))
    reach = longest if window is None else min(window, longest)
    ranks, seen = nearest, 1
    while seen < reach:
        further = min(seen, reach - seen)
        ranks = _ranks(ranks, ranks[np.arange(len(ranks)) + direction * np.minimum(room, further)])
        seen += further
    return ranks


def _ranks(firsts: Numbers, seconds: Numbers) -> Numbers:
    """Number the distinct pairs from 0, in their order."""
    pairs = firsts.astype(np.int64) << 32 | seconds
    return np.unique(pairs, return_inverse=True)[1].astype(np.int32)


def _witnesses(ranks: Numbers) -> Numbers:
    """One position for each rank."""
    positions = np.empty(ranks.max() + 1, np.int64)
    positions[ranks] = np.arange(len(ranks))
    return positions


def _shortest_first(ranks: Numbers, lengths: Numbers) -> tuple[Numbers, Numbers]:
    """Renumber by length, then by falling number of crosses; and give a position for each."""
    positions = _witnesses(ranks)
    order = np.lexsort((-np.bincount(ranks), lengths[positions]))
    return np.argsort(order)[ranks], positions[order]
