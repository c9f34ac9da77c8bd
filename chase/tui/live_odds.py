"""The odds on the chase screen: asking the worker process for them, and keeping its answers."""

from collections.abc import Callable
from functools import partial

from attrs import evolve
from textual.widget import Widget

from chase.play.game import Game
from chase.play.options import Options
from chase.play.record import Event
from chase.report.odds_commentary import hint, lead_words, live_odds
from chase.report.odds_display import WORDS, OddsDisplay
from chase.scenario.model import Side
from chase.tui.jobs import JobChannel

_REMARKED = 40
"""How many of a replay's latest events get a remark."""


class LiveOdds:
    """Calls `on_answer` whenever `odds` has more in it. A new moment drops the last question."""

    def __init__(self, owner: Widget, game: Game, on_answer: Callable[[], object]) -> None:
        self._game, self._on_answer = game, on_answer
        self._questions, self._hints = JobChannel(owner), JobChannel(owner, urgent=True)
        self._asked: tuple[Event, Side, bool] | None = None
        self._remarks: dict[Event, str] = {}
        self.odds = OddsDisplay()

    def ask(self, *, remarks: bool) -> None:
        """Ask about the present moment, and with `remarks` about each action that led to it."""
        game, side = self._game, self._game.seating.side
        if self._asked == (game.now, side, remarks):
            return
        self._asked = game.now, side, remarks
        first = max(0, game.cursor - (_REMARKED if remarks else 1))
        events = dict(enumerate(game.events[first : game.cursor + 1], first))
        known = {n: self._remarks[e] for n, e in events.items() if remarks and e in self._remarks}
        ours = [n for n, e in events.items() if e.action and e.runner in e.scenario.on(side)]
        wanted = {
            n: Options.at(game, n - 1, events[n].runner or 0)
            for n in ours
            if remarks and n > first and n not in known
        }
        options = None if game.acting is None else Options.at(game, game.cursor, game.acting)

        def answered(odds: OddsDisplay) -> None:
            self._remarks |= {events[n]: words for n, words in odds.remarks.items()}
            self.odds = evolve(odds, remarks=known | dict(odds.remarks))
            self._on_answer()

        self.odds = OddsDisplay(word=WORDS[side], lead=lead_words(game.now, side), remarks=known)
        job = partial(live_odds, events, side, options, wanted)
        self._questions.start(job, lambda _: None, on_partial=answered)

    def hide(self) -> None:
        """Drop any question, and show no odds."""
        self._questions.cancel()
        self._asked, self.odds = None, OddsDisplay()

    def hint(self, on_hint: Callable[[int | str, str], object]) -> None:
        """Ask for the best choice and the reason, ahead of the odds."""
        game, asked = self._game, self._game.now

        def answered(answer: tuple[int | str, str]) -> None:
            if asked is game.now and not game.seating.players_view:
                on_hint(*answer)

        assert game.acting is not None
        self._hints.start(partial(hint, Options.at(game, game.cursor, game.acting)), answered)
