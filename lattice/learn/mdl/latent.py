"""Inside-outside on given trees whose nodes have hidden states (Matsuzaki, Miyao and Tsujii 2005).

A node has a label, which is seen, and one of that label's states, which is not. Each place for a
child is a slot. Given the state of its node, each slot chooses its child's label and state,
independently of the other slots (Liu, Yang, Kim and Tu 2023). A word is a label with one state.

The weights are one flat array. It has a block for each slot and label that occur together, with a
row for each state of the parent and a column for each state of the child.
"""

from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from lattice.compiled import kernel
from lattice.corpus.corpus import numbering

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

NO_PARENT = -1


class Trees:
    """Trees that grow node by node, each parent before its children."""

    def __init__(self) -> None:
        self.labels: dict[Hashable, int] = numbering()  # type: ignore[assignment]
        self.slots: dict[Hashable, int] = numbering()  # type: ignore[assignment]
        self.nodes: list[tuple[int, int, int]] = []

    def add(self, label: Hashable, parent: int = NO_PARENT, slot: Hashable = None) -> int:
        """Add a node in a slot of its parent, and return its number. A root has one state."""
        self.nodes.append((self.labels[label], parent, self.slots[slot]))
        return len(self.nodes) - 1


class LatentTrees:
    """Trees with so many `states` for each label, and the layout of their weights.

    Each weight has a `slot`, a `row` (the parent's state), a `label` and a `column` (its state).
    `chooser` numbers the pairs of a slot and a row: the weights of each form a distribution.
    """

    def __init__(self, trees: Trees, states: Ints) -> None:
        labels, self._parents, slots = np.array(trees.nodes).T.copy()
        self._first = np.concatenate([[0], np.cumsum(states[labels])])
        _, example, blocks = np.unique(
            slots * len(states) + labels, return_index=True, return_inverse=True
        )
        parents = self._parents[example]
        rows = np.where(parents == NO_PARENT, 0, states[labels[parents]])
        columns = states[labels[example]]
        self._sizes, self._uses = rows * columns, np.bincount(blocks).astype(float)
        starts = np.cumsum(self._sizes) - self._sizes
        self._block_start = starts[blocks]
        self.slot, self.label = self._spread(slots[example]), self._spread(labels[example])
        in_block = np.arange(len(self.slot), dtype=np.int32) - self._spread(starts)
        self.row, self.column = np.divmod(in_block, self._spread(columns))
        self.chooser = self.slot.astype(np.int64) * states.max() + self.row
        self._outside = np.zeros(self._first[-1])

    @property
    def seen(self) -> Floats:
        """How often each weight's slot holds its label, in any state."""
        return np.repeat(self._uses, self._sizes)

    def _spread(self, of_blocks: Ints) -> NDArray[np.int32]:
        """A number of each block, for each of its weights. There are millions, hence 32 bits."""
        return np.repeat(of_blocks.astype(np.int32), self._sizes)

    def normalised(self, counts: Floats) -> Floats:
        """The counts as shares of their choosers' totals."""
        return np.asarray(counts / (np.bincount(self.chooser, counts) + 1e-300)[self.chooser])

    def expected_counts(self, weights: Floats) -> Floats:
        """How often each weight is used in all the trees."""
        run = _expected_counts.for_work(8 * len(self._outside))
        return run(self._parents, self._first, self._block_start, weights, self._outside)

    def predicted(self, nodes: Ints, states: int) -> Floats:
        """For some nodes of so many states, how likely the rest of its tree last made each one."""
        outside = self._outside[self._first[nodes, None] + np.arange(states)]
        return np.asarray(outside / outside.sum(axis=1, keepdims=True))


@kernel
def _expected_counts(
    parents: Ints, first: Ints, block_start: Ints, weights: Floats, outside: Floats
) -> Floats:
    """Node n has the states first[n]:first[n + 1]. Inside and outside are scaled node by node."""
    inside, counts = np.ones(len(outside)), np.zeros(len(weights))
    for node in range(len(parents) - 1, -1, -1):
        own = inside[first[node] : first[node + 1]]
        total = 1e-300
        for column in range(len(own)):
            total += own[column]
        for column in range(len(own)):
            own[column] /= total
            outside[first[node] + column] = parents[node] == NO_PARENT
        if parents[node] != NO_PARENT:
            at = block_start[node]
            for above in range(first[parents[node]], first[parents[node] + 1]):
                message = 0.0
                for column in range(len(own)):
                    message += weights[at + column] * own[column]
                inside[above] *= message
                at += len(own)
    for node in range(len(parents)):
        if parents[node] != NO_PARENT:
            at, begin, width = block_start[node], first[node], first[node + 1] - first[node]
            for above in range(first[parents[node]], first[parents[node] + 1]):
                message = 1e-300
                for column in range(width):
                    message += weights[at + column] * inside[begin + column]
                share = outside[above] * inside[above] / message
                for column in range(width):
                    outside[begin + column] += share * weights[at + column]
                    counts[at + column] += share * weights[at + column] * inside[begin + column]
                at += width
    return counts
