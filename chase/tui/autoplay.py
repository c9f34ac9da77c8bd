"""Auto-play: taking the actions that need no person, at the pace of the screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.screen import Screen
from textual.timer import Timer

from chase.controller import Controller, Reason
from chase.engine.action import Choice
from chase.engine.actions.waiting import DELAY
from chase.engine.state import ChaseState
from chase.play.prompts import Choosing, Rolling
from chase.play.record import Event
from chase.play.skipping import Skip, foregone_result, styled_choices
from chase.tui.jobs import JobChannel

_BURST = 0.02
"""Seconds of skipping between one redraw and the next."""


class AutoPlayer:
    """Plays the next action of a replay, or has the worker choose one by a runner's style."""

    def __init__(
        self, screen: Screen[Any], controller: Controller, on_coasting: Callable[[], object]
    ) -> None:
        self._on_coasting = on_coasting
        self._screen, self._controller, self.game = screen, controller, controller.game
        self._job = JobChannel(screen, urgent=True)
        self._check = JobChannel(screen)
        self._checked: Event | None = None
        self.auto = False
        self.skipping, self._skip = False, Skip()
        self._timer: Timer | None = None
        self._asked: Event | None = None

    @property
    def can_go_on(self) -> bool:
        if self._controller.replaying:
            return self.game.has_future
        return not self._skip.stops(self.game)

    def halt(self) -> None:
        """Forget whatever was about to happen."""
        if self._timer:
            self._timer.stop()
        self._job.cancel()
        self._timer = self._asked = None
        self.skipping, self._skip = False, Skip()

    def pause(self) -> None:
        self.halt()
        self.auto = False

    def settled(self, pause: float) -> None:
        """The screen is at rest: take the next automatic action after `pause` seconds."""
        # A real die is no reason to leave the party half moved.
        rolling = (
            self._skip.party and self.game.underway and isinstance(self.game.prompt(), Rolling)
        )
        if not (self.can_go_on or rolling):
            self.skipping, self._skip = False, Skip()
        if self._timer:
            self._timer.stop()
        if self.skipping and not rolling:
            self._screen.call_after_refresh(self._burst)
        elif self.auto and self.can_go_on:
            self._timer = self._screen.set_timer(max(pause, 0.001), self.step)

    def check_for_result(self) -> None:
        """At a solo player's choice, find out whether the rest of the chase can play itself."""
        game = self.game
        # With real dice, a person would be asked to roll for moves that they had not chosen.
        may_coast = game.seating.solo and not game.seating.rolling
        asking = may_coast and not game.underway and game.needs_a_person()
        if not (asking and self.auto) or self._controller.replaying or self._checked is game.now:
            return
        checked = self._checked = game.now

        def answered(won: bool | None) -> None:
            if won is not None and checked is game.now and self.auto and not game.underway:
                game.coasting = True
                words = f"You cannot {'lose' if won else 'win'} now, so the rest will play itself."
                self._screen.notify(words, timeout=3)
                self._on_coasting()

        self._check.start(partial(foregone_result, game.scratch()), answered)

    def skip(self, *, far: bool = False) -> None:
        """Play on unanimated to a person's next choice, or with `far` to a real decision."""
        skip = Skip(far=True) if far else self._skip
        self.halt()
        self.skipping, self._skip = True, skip
        self._burst()

    def move_party(self, runner: int) -> None:
        """Have the styles take an action for each of a runner's side, and any that come between."""
        self.halt()
        self.skipping, self._skip = True, Skip.moving_party(self.game, runner)
        self._ask_styles(decided=True)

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
                while (choice := self._next_of_waiting_group()) and self.can_go_on:
                    game.choose(choice)
        elif self._asked is not game.now:
            self._ask_styles()

    def _burst(self) -> None:
        if not self.skipping or self._asked is self.game.now:
            return
        if self._controller.replaying:
            with self._controller.changing(Reason.SKIP) as game:
                game.go_to(len(game.events))
        elif self.can_go_on:
            self._ask_styles()
        else:
            self.halt()

    def _only_choice(self) -> Choice | None:
        """A solo player's routine move, or a runner's only choice if it has no automatic power."""
        if move := self.game.routine_move():
            return move
        prompt = self.game.prompt()
        if not isinstance(prompt, Choosing) or prompt.choices[1:]:
            return None
        powers = self.game.scenario.runners[prompt.runner].powers
        return None if any(power.auto for power in powers) else prompt.choices[0]

    def _next_of_waiting_group(self) -> Choice | None:
        """A group that has yet to arrive waits, or arrives, in one step."""
        now, acting = self.game.now, self.game.acting
        if now.runner is None or acting is None or not (now.action and now.action.kind is DELAY):
            return None
        sheets, choice = now.scenario.runners, self._only_choice()
        same_turn = now.runner < acting and sheets[acting].group == sheets[now.runner].group
        waits = choice and choice.kind is DELAY and sheets[acting].group
        return choice if same_turn and waits else None

    def _ask_styles(self, *, decided: bool = False) -> None:
        """Have the worker choose the next action, or when skipping the next several.

        With `decided`, the first of them is taken at a person's word, so undo comes back to it.
        """
        asked = self._asked = self.game.now
        job = partial(
            styled_choices, self.game.scratch(), _BURST if self.skipping else 0, self._skip
        )
        self._job.start(job, partial(self._take, asked, decided))

    def _take(self, asked: Event, decided: bool, made: list[tuple[ChaseState, Choice]]) -> None:
        self._asked = None
        if not (asked is self.game.now and self._screen.is_active and (decided or self.can_go_on)):
            return
        with self._controller.changing(Reason.SKIP if self.skipping else Reason.ACTION) as game:
            for chase, choice in made:
                # Dice kept from before a correction can take the game another way than its copy.
                if game.underway or game.chase != chase:
                    break
                game.choose(choice, decided=decided and game.now is asked)
