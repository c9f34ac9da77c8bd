"""The events of a chase, the moment being looked at, and the ways that were set aside."""

from attrs import evolve

from chase.play import corrections
from chase.play.record import ActionRecord, Event


class History:
    """A list of events with a cursor. Nothing is lost by going back and playing differently."""

    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self.set_aside: list[list[Event]] = []
        """The record as it stood each time that play went back and took another way."""
        self.cursor = len(events) - 1
        self._last_id = max(event.id for event in events)
        self._corrected = any(event.correction for event in events)

    @property
    def now(self) -> Event:
        return self.events[self.cursor]

    @property
    def past(self) -> list[Event]:
        return self.events[: self.cursor + 1]

    @property
    def story(self) -> list[int]:
        """The positions of the past events, less those that a changed roll took back."""
        return corrections.story(self.past) if self._corrected else list(range(self.cursor + 1))

    @property
    def has_future(self) -> bool:
        return self.cursor < len(self.events) - 1

    @property
    def next_action(self) -> ActionRecord | None:
        """The action that comes next in the record, after an undo or in a replay."""
        return self.events[self.cursor + 1].action if self.has_future else None

    def go_to(self, cursor: int) -> None:
        self.cursor = max(0, min(cursor, len(self.events) - 1))

    def restore(self, record: list[Event]) -> None:
        """Go to the end of a record that was set aside. The present one is set aside in turn."""
        self._set_aside()
        self.events = list(record)
        self._last_id = max(event.id for event in record)
        self._corrected = any(event.correction for event in record)
        self.go_to(len(record))

    def _set_aside(self) -> None:
        if self.events not in self.set_aside:
            self.set_aside.append(list(self.events))

    def _append(self, event: Event) -> None:
        """Add an event. Unless it repeats the next one, what followed is set aside."""
        self._corrected |= event.correction is not None
        ahead = self.events[self.cursor + 1] if self.has_future else None
        self.cursor += 1
        if ahead is None:
            self.events.append(event)
        elif not event.repeats(ahead):
            self._set_aside()
            self.events[self.cursor :] = [event]
        elif event.decided and not ahead.decided:
            self.events[self.cursor] = evolve(ahead, decided=True)

    def _numbered(self, event: Event) -> Event:
        self._last_id += 1
        return evolve(event, id=self._last_id)

    def insert(self, note: Event) -> None:
        """Add a note at the cursor, keeping the action under way and the events that follow."""
        self.cursor += 1
        self.events.insert(self.cursor, self._numbered(note))

    def _taken_back(self) -> list[tuple[Event, Event]]:
        return corrections.taken_back(self.past) if self._corrected else []
