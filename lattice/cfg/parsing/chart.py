"""The kernel's scratch arrays: grown on demand, held to the limits, and used again."""

import numpy as np

from lattice.cfg.parsing import earley
from lattice.cfg.parsing.trie import Rows, Trie
from lattice.errors import LimitError
from lattice.progress import report

MAX_STEPS = 3_000_000_000
MAX_ROWS = 1 << 24
STEPS_PER_PAUSE = 20_000_000
# The work is not known beforehand, so the kernel starts on a short leash and is told what it took.
FIRST_STEPS = 5_000
# A step of the kernel takes as long as this many turns of a simple loop.
STEP_COST = 4
KEPT_ROWS = 1 << 20


class Chart:
    """Memory for one parse at a time. Get one from `borrow`, and `give_back` when done."""

    def __init__(self) -> None:
        self.rows = [np.zeros((1024, columns), np.int32) for columns in (4, 6, 4, 4)]
        self.buckets = np.zeros(earley.BUCKETS, np.int32)
        self.call_of = np.zeros(0, np.int32)
        self.counts = np.zeros(earley.COUNTERS, np.int64)
        self._bounds = np.zeros(2, np.int32)
        self._is_large = False

    @staticmethod
    def borrow() -> "Chart":
        """A chart that no other thread is using."""
        try:
            return _spare.pop()
        except IndexError:
            return Chart()

    def give_back(self) -> None:
        """Offer the chart for the next parse. One that was interrupted is never given back."""
        if not self._is_large:
            _spare.append(self)

    def fill(self, trie: Trie, tokens: Rows, offsets: Rows, recording: bool = False) -> Rows:
        """Parse sentences, and give for each ACCEPTED or the position at which it fails."""
        if len(self.call_of) < trie.nonterminals:
            self.call_of = np.zeros(trie.nonterminals, np.int32)
        counts = self.counts
        counts[earley.SENTENCE] = 0
        counts[earley.RECORDING] = recording
        failures = np.empty(len(offsets) - 1, np.int32)
        steps, work = FIRST_STEPS, 10 * len(tokens)
        while status := earley.recognise.for_work(STEP_COST * work)(
            trie.states, trie.edges, trie.first, tokens, offsets, failures,
            *self.rows, self.buckets, self.call_of, counts, steps,
        ):  # fmt: skip
            if status == earley.FULL:
                self._grow()
            else:
                self._check_progress(offsets)
                steps = min(2 * steps, STEPS_PER_PAUSE)
            work = steps
        return failures

    def fill_one(self, trie: Trie, tokens: Rows, recording: bool = False) -> int:
        """`fill` for one sentence, which then stays in the chart."""
        self._bounds[1] = len(tokens)
        return self.fill(trie, tokens, self._bounds, recording).item()

    def recorded(self) -> tuple[Rows, Rows, int]:
        """The items and the links, which are now the caller's, and the item of the whole."""
        counts = self.counts.tolist()
        items, links = (self.rows[n][: counts[n]] for n in (earley.N_ITEMS, earley.N_LINKS))
        if not self._is_large:
            items, links = items.copy(), links.copy()
        return items, links, counts[earley.ROOT]

    def last_states(self) -> set[int]:
        """The trie's states at the last position that was reached."""
        items = self.rows[earley.N_ITEMS]
        last = items[self.counts[earley.FIRST_ITEM] : self.counts[earley.N_ITEMS], earley.STATE]
        return set(last[last >= 0].tolist())

    def _check_progress(self, offsets: Rows) -> None:
        if self.counts[earley.STEPS] > MAX_STEPS:
            raise LimitError(
                f"parsing one sentence takes more than {MAX_STEPS:,} steps.",
                "Use a shorter sentence, or a less ambiguous grammar.",
            )
        done = offsets[self.counts[earley.SENTENCE]] + self.counts[earley.POSITION]
        report("tokens parsed", int(done), int(offsets[-1]))

    def _grow(self) -> None:
        for index, rows in enumerate(self.rows):
            needed = int(self.counts[index] + self.counts[earley.ROOM])
            if needed > MAX_ROWS:
                raise _too_large(trees=index == earley.N_LINKS)
            if needed > len(rows):
                grown = np.zeros((min(4 * needed, MAX_ROWS), rows.shape[1]), np.int32)
                grown[: len(rows)] = rows
                self.rows[index] = grown
                self._is_large |= len(grown) > KEPT_ROWS


def _too_large(trees: bool) -> LimitError:
    if trees:
        return LimitError(
            f"the trees of this sentence have more than {MAX_ROWS:,} distinct branchings.",
            "To learn only whether it is accepted, add --no-trees.",
        )
    return LimitError(
        f"parsing one sentence takes more than {MAX_ROWS:,} chart items.",
        "Use a shorter sentence, or a less ambiguous grammar.",
    )


_spare: list[Chart] = []
