"""The ages at which liquids flow and blocks fall."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from sortedcontainers import SortedList

from blockwright.core.geometry.cells import Cell


class Timers(Mapping[Cell, int]):
    """A fork shares its parent's contents until it is changed, and never changes the parent.

    So a tick in which nothing falls due costs the same however many timers wait.
    """

    def __init__(self, parent: "Timers | None" = None) -> None:
        self._ages: dict[Cell, int] = {} if parent is None else parent._ages
        self._order: SortedList[tuple[int, Cell]] = (
            SortedList() if parent is None else parent._order
        )
        self._shared = parent is not None

    def __getitem__(self, cell: Cell) -> int:
        return self._ages[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._ages)

    def __len__(self) -> int:
        return len(self._ages)

    def _own(self) -> None:
        if self._shared:
            self._ages, self._order, self._shared = dict(self._ages), self._order.copy(), False

    def start(self, cell: Cell, age: int) -> None:
        """A timer that is already running is left alone."""
        if cell not in self._ages:
            self._own()
            self._ages[cell] = age
            self._order.add((age, cell))

    def stop(self, cell: Cell) -> None:
        if cell in self._ages:
            self._own()
            self._order.remove((self._ages.pop(cell), cell))

    def expired(self, age: int) -> list[Cell]:
        """Earliest first."""
        return [cell for _, cell in takewhile(lambda timer: timer[0] <= age, self._order)]
