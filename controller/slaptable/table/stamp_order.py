"""Stamp order: however things are delivered, they are taken in the order they happened."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

Stamped = TypeVar("Stamped")


class StampOrder(Generic[Stamped]):
    """A queue that gives the earliest first. Equal stamps keep the order they were added in."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, int]] = []
        self._waiting: dict[int, Stamped] = {}
        self._tickets = count()

    def __contains__(self, ticket: int | None) -> bool:
        return ticket in self._waiting

    def __iter__(self) -> Iterator[Stamped]:
        """What is waiting, in no order."""
        return iter(self._waiting.values())

    def add(self, at_us: int, item: Stamped) -> int:
        """Queue an item, and return a ticket by which it can be withdrawn."""
        ticket = next(self._tickets)
        heappush(self._heap, (at_us, ticket))
        self._waiting[ticket] = item
        return ticket

    def withdraw(self, ticket: int) -> None:
        self._waiting.pop(ticket, None)

    def take_before(self, horizon_us: int) -> Stamped | None:
        heap = self._heap
        while heap and heap[0][0] < horizon_us:
            item = self._waiting.pop(heappop(heap)[1], None)
            if item is not None:
                return item
        return None
