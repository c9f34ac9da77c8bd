"""Auto-play: taking the actions that need no person, at the pace of the screen."""

from functools import partial
from typing import Any

from textual.screen import Screen
from textual.timer import Timer

from chase.controller import Controller, Reason
from chase.engine.action import Choice
from chase.engine.state import ChaseState
from chase.play.game import styled_choices
from chase.play.prompts import Choosing
from chase.play.record import Event
from chase.tui.jobs import JobChannel

_BURST = 0.02
"""Seconds of skipping between one redraw and the next."""


class AutoPlayer:
    """Plays the next action of a replay, or has the worker choose one by a runner's style."""

    def __init__(self, screen: Screen[Any], controller: Controller) -> None:
        self._screen, self._controller, self.game = screen, controller, controller.game
        self._job = JobChannel(screen, urgent=True)
        self.auto = False
        self.skipping = self._far = False
        self._timer: Timer | None = None
        self._asked: Event | None = None

    @property
    def can_go_on(self) -> bool:
        if self._controller.replaying:
            return self.game.has_future
        return not (self.game.now.is_last or self.game.needs_a_person(really=self._far))

    def halt(self) -> None:
        """Forget whatever was about to happen."""
        if self._timer:
            self._timer.stop()
        self._job.cancel()
        self._timer = self._asked = None
        self.skipping = self._far = False

    def pause(self) -> None:
        self.halt()
        self.auto = False

    def settled(self, pause: float) -> None:
        """The screen is at rest: take the next automatic action after `pause` seconds."""
        if not self.can_go_on:
            self.skipping = self._far = False
        if self._timer:
            self._timer.stop()
        if self.skipping:
            self._screen.call_after_refresh(self._burst)
        elif self.auto and self.can_go_on:
            self._timer = self._screen.set_timer(max(pause, 0.001), self.step)

    def skip(self, *, far: bool = False) -> None:
        """Play on unanimated to a person's next choice, or with `far` to a real decision."""
        self.halt()
        self.skipping, self._far = True, far
        self._burst()

    def step(self) -> None:
        game = self.game
        if not (self._screen.is_active and self.can_go_on):
            return
        if self._controller.replaying:
            with self._controller.changing(Reason.ACTION):
                game.redo()
        elif choice := self._only_choice():
            with self._controller.changing(Reason.ACTION):
                game.choose(choice)
        elif self._asked is not game.now:
            self._ask_styles()

    def _burst(self) -> None:
        if not self.skipping:
            return
        if self._controller.replaying:
            with self._controller.changing(Reason.SKIP) as game:
                game.go_to(len(game.events))
        elif self.can_go_on:
            self._ask_styles()
        else:
            self.halt()

    def _only_choice(self) -> Choice | None:
        prompt = self.game.prompt()
        return (
            prompt.choices[0] if isinstance(prompt, Choosing) and len(prompt.choices) == 1 else None
        )

    def _ask_styles(self) -> None:
        """Have the worker choose the next action, or when skipping the next several."""
        asked = self._asked = self.game.now
        job = partial(
            styled_choices, self.game.scratch(), _BURST if self.skipping else 0, self._far
        )
        self._job.start(job, partial(self._take, asked))

    def _take(self, asked: Event, made: list[tuple[ChaseState, Choice]]) -> None:
        self._asked = None
        if not (asked is self.game.now and self._screen.is_active and self.can_go_on):
            return
        with self._controller.changing(Reason.SKIP if self.skipping else Reason.ACTION) as game:
            for chase, choice in made:
                # Dice kept from before a correction can take the game another way than its copy.
                if game.underway or game.chase != chase:
                    break
                game.choose(choice)
