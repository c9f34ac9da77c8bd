"""Finding where each thing first came up in a chase, so that the log explains it only once."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from chase.play.record import Event


class FirstTimes:
    """`topics` gives whatever comes up in the event at a position, such as the rules it follows."""

    def __init__(self, topics: Callable[[int], Iterable[Hashable]]) -> None:
        self._topics = topics
        self._read: list[Event] = []
        self._first: dict[Hashable, int] = {}

    def is_new(self, topic: Hashable, events: Sequence[Event], number: int) -> bool:
        """Whether the event at this position is the first in which the topic comes up."""
        kept = min(len(self._read), number + 1)
        while kept and self._read[kept - 1] is not events[kept - 1]:
            kept -= 1
        if kept <= number:
            if kept < len(self._read):  # The chase was taken back, and has gone another way.
                self._first = {it: first for it, first in self._first.items() if first < kept}
            self._read[kept:] = events[kept : number + 1]
            for position in range(kept, number + 1):
                for it in self._topics(position):
                    self._first.setdefault(it, position)
        return self._first.get(topic) == number
