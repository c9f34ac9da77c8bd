"""Works out the odds on a thread of its own, and drops whatever is about a moment gone by."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from itertools import pairwise
from time import monotonic, sleep
from typing import TYPE_CHECKING

from attrs import evolve
from textual.screen import Screen

from chase.play.game import Game
from chase.play.record import Event
from chase.report.odds_display import WORDS, OddsDisplay
from chase.scenario.model import Side

if TYPE_CHECKING:
    from chase.odds.results import Escape
    from chase.play.analysis import Analyst

_HUSH = 0.06
_REMARKED = 40
"""How many of a replay's latest events get a remark."""


class _StaleError(Exception):
    pass


class OddsDesk:
    def __init__(self, screen: Screen[Game], game: Game, came: Callable[[], None]) -> None:
        self._screen, self._game, self._came = screen, game, came
        self._thread = ThreadPoolExecutor(1, "odds")
        self._ticket = self._serving = 0
        self._quiet_until = 0.0
        self._asked: tuple[Event, Side] | None = None
        self._outlook = OddsDisplay()
        self._known: dict[Event, Escape] = {}
        self._remarks: dict[Event, str] = {}

    def outlook(self, *, wanted: bool, review: bool) -> OddsDisplay:
        """What is known so far. The screen is told when there is more."""
        game = self._game
        if not wanted:
            self._ticket, self._asked = self._ticket + (self._asked is not None), None
            return OddsDisplay()
        recent = list(enumerate(game.past[-_REMARKED:], max(0, game.cursor + 1 - _REMARKED)))
        if self._asked != (game.now, game.seating.side):
            self._asked = game.now, game.seating.side
            self._outlook = OddsDisplay(word=WORDS[game.seating.side])
            self._ticket += 1
            self.hush()
            events = [event for _, event in recent]
            self._submit(partial(self._work, events, game.seating.side, review))
        remarks = {
            n: self._remarks[event] for n, event in recent if review and event in self._remarks
        }
        return evolve(self._outlook, remarks=remarks)

    def hint(self, tell: Callable[[int, str], None]) -> None:
        """It goes ahead of the rest, which is then asked for again."""
        event, runner = self._game.now, self._game.acting
        assert runner is not None

        def told(best: int, words: str) -> None:
            if event is self._game.now and not self._game.seating.players_view:
                tell(best, words)

        def work() -> None:
            from chase.report.odds_commentary import hint

            weighed = self._analyst.weigh(event, runner)
            self._screen.call_later(told, weighed.best, hint(event, runner, weighed))

        self._ticket += 1
        self._submit(work)
        if self._asked:
            self._submit(partial(self._work, self._game.past[-2:], self._game.seating.side, False))

    def hush(self) -> None:
        """Leave the interpreter to the screen while it answers a key."""
        self._quiet_until = monotonic() + _HUSH

    def close(self) -> None:
        self._ticket += 1
        self._thread.shutdown(wait=False, cancel_futures=True)

    @cached_property
    def _analyst(self) -> "Analyst":
        from chase.play.analysis import Analyst

        return Analyst(self._still_wanted)

    def _still_wanted(self, _: float = 0) -> None:
        while (hushed := self._quiet_until - monotonic()) > 0 and self._serving == self._ticket:
            sleep(hushed)
        if self._serving != self._ticket:
            raise _StaleError

    def _submit(self, work: Callable[[], None]) -> None:
        def job(ticket: int) -> None:
            self._serving = ticket
            try:
                self._still_wanted()
                work()
            except _StaleError:
                pass
            except Exception as error:
                self._screen.call_later(_raise, error)

        self._thread.submit(job, self._ticket)

    def _work(self, events: list[Event], side: Side, review: bool) -> None:
        from chase.report.odds_commentary import outlooks, remark

        before = events[-2] if len(events) > 1 else None
        for outlook in outlooks(self._analyst, before, events[-1], side, self._known):
            self._screen.call_later(self._arrived, self._serving, outlook)
        for earlier, event in reversed(list(pairwise(events))) if review else ():
            if event not in self._remarks:
                self._remarks[event] = remark(self._analyst, earlier, event, side)
                self._screen.call_later(self._came)

    def _arrived(self, ticket: int, outlook: OddsDisplay) -> None:
        if ticket == self._ticket:
            self._outlook = outlook
            self._came()


def _raise(error: Exception) -> None:
    """A fault on the thread would otherwise pass in silence."""
    raise error
