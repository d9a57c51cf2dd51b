"""Names that are too many to spell out in advance."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Shown(Sequence[str], Generic[T]):
    """The names of some items, spelled out when asked for."""

    def __init__(self, items: Sequence[T], show: Callable[[T], str]) -> None:
        self._items = items
        self._show = show

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Shown(self._items[index], self._show)
        return self._show(self._items[index])

    def __iter__(self) -> Iterator[str]:
        return map(self._show, self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(tuple(self))
