"""Classes that only ever merge, as the papers' learners need them."""


class Partition:
    """The numbers below `size`, in classes. A class is known by its least member.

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
