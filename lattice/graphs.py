"""What a node of a graph leads to, and which nodes are connected."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def reachable(start: T, successors: Callable[[T], Iterable[T]]) -> Iterator[T]:
    """The nodes of a graph that `start` leads to, breadth first, itself included."""
    seen, queue = {start}, [start]
    for node in queue:
        yield node
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                queue.append(successor)


class Partition:
    """The numbers below `size`, in classes that only merge. A class is known by its least member.

    >>> partition = Partition(4)
    >>> partition.merge(3, 1), partition.merge(1, 3), partition.labels()
    (True, False, [0, 1, 2, 1])
    """

    def __init__(self, size: int) -> None:
        self._parents = list(range(size))

    def find(self, member: int) -> int:
        """The class of a number."""
        parents = self._parents
        while parents[member] != member:
            parents[member] = parents[parents[member]]
            member = parents[member]
        return member

    def merge(self, first: int, second: int) -> bool:
        """Join the classes of two numbers, and say whether they were different."""
        first, second = self.find(first), self.find(second)
        self._parents[max(first, second)] = min(first, second)
        return first != second

    def labels(self) -> list[int]:
        """The class of every number."""
        return list(map(self.find, range(len(self._parents))))

    def classes(self) -> list[list[int]]:
        """The members of each class, in ascending order."""
        found: dict[int, list[int]] = {}
        for member, label in enumerate(self.labels()):
            found.setdefault(label, []).append(member)
        return list(found.values())


def spread_bits(masks: dict[T, int], heirs: Mapping[T, Iterable[T]]) -> None:
    """Add each node's bits to those of every node that it leads to."""
    changed = dict.fromkeys(masks)
    while changed:
        node, _ = changed.popitem()
        for heir in heirs.get(node, ()):
            if masks[node] & ~masks[heir]:
                masks[heir] |= masks[node]
                changed[heir] = None
