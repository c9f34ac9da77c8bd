"""The tempo of a chase on screen: what happens next without a person, and when."""

from collections.abc import Callable
from threading import Lock
from time import monotonic

from textual.screen import Screen
from textual.timer import Timer

from chase.engine.action import Choice
from chase.engine.state import ChaseState
from chase.play.game import Game
from chase.play.prompts import Choosing
from chase.play.record import Event

_THINKING = Lock()
_BURST = 0.02
"""Seconds of skipping between one redraw and the next."""


class AutoPlayer:
    """Styles think on a worker thread; an answer about a moment that has passed is dropped."""

    def __init__(self, screen: Screen[Game], game: Game, moved: Callable[[bool], None]) -> None:
        self.game, self._screen, self._moved = game, screen, moved
        self.auto = False
        self.replaying = False
        """Whether the next action comes from the record, and not from a choice."""
        self.skipping = self._far = False
        self._timer: Timer | None = None
        self._asked: Event | None = None

    @property
    def can_go_on(self) -> bool:
        if self.replaying:
            return self.game.has_future
        return not (self.game.now.is_last or self.game.needs_a_person(really=self._far))

    def halt(self) -> None:
        """Forget whatever was about to happen."""
        if self._timer:
            self._timer.stop()
        self._timer = self._asked = None
        self.skipping = self._far = False

    def pause(self) -> None:
        self.halt()
        self.auto = False

    def settled(self, pause: float) -> None:
        """The screen has caught up: go on after `pause` seconds, if anything is to."""
        if not self.can_go_on:
            self.skipping = self._far = False
        if self._timer:
            self._timer.stop()
        if self.skipping:
            self._screen.call_after_refresh(self._burst)
        elif self.auto and self.can_go_on:
            self._timer = self._screen.set_timer(max(pause, 0.001), self.step)

    def skip(self, *, far: bool = False) -> None:
        """On to a person's next choice with no animation; if `far`, to the next real decision."""
        self.halt()
        self.skipping, self._far = True, far
        self._burst()

    def step(self) -> None:
        game = self.game
        if not (self._screen.is_active and self.can_go_on):
            return
        if self.replaying:
            game.redo()
            self._moved(True)
        elif choice := self._only_choice():
            game.choose(choice)
            self._moved(True)
        elif self._asked is not game.now:
            self._think()

    def _burst(self) -> None:
        if not self.skipping:
            return
        if self.replaying:
            self.game.go_to(len(self.game.events))
            self._moved(False)
        elif self.can_go_on:
            self._think()
        else:
            self.halt()

    def _only_choice(self) -> Choice | None:
        prompt = self.game.prompt()
        return (
            prompt.choices[0] if isinstance(prompt, Choosing) and len(prompt.choices) == 1 else None
        )

    def _think(self) -> None:
        """When skipping, a scratch copy of the game runs on, and its choices are then taken."""
        asked = self._asked = self.game.now
        ahead, skipping, far = self.game.scratch(), self.skipping, self._far

        def work() -> None:
            made, until = [], monotonic() + _BURST
            with _THINKING:
                while True:
                    made.append((ahead.chase, choice := ahead.by_style()))
                    ahead.choose(choice)
                    if (
                        not skipping
                        or monotonic() > until
                        or ahead.now.is_last
                        or ahead.needs_a_person(really=far)
                    ):
                        break
            self._screen.call_later(self._thought, asked, made)

        self._screen.run_worker(work, thread=True, group="styles")

    def _thought(self, asked: Event, made: list[tuple[ChaseState, Choice]]) -> None:
        if asked is not self._asked or asked is not self.game.now:
            return
        self._asked = None
        if self._screen.is_active and self.can_go_on:
            for chase, choice in made:
                # Dice kept from before a correction can take the game another way than its copy.
                if self.game.underway or self.game.chase != chase:
                    break
                self.game.choose(choice)
            self._moved(not self.skipping)
