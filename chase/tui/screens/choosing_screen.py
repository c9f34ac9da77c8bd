"""Taking a choice or giving a roll, by key or by click."""

from collections.abc import Callable
from functools import partial
from string import digits
from typing import TYPE_CHECKING

from textual import events
from textual.widgets import OptionList

from chase.controller import Reason
from chase.play.action_rolls import Underway
from chase.play.dice import called_face
from chase.play.prompts import HOLDS, Choosing, Contact, Rolling
from chase.report.choice_keys import DIRECT
from chase.report.view import WIND_KEYS
from chase.scenario.quantities import ValidationError
from chase.tui.screens import chase_dialogs, chase_keys
from chase.tui.screens.game_screen import GameScreen
from chase.tui.widgets.dice_prompt import DicePrompt

if TYPE_CHECKING:
    from chase.tui.screens.action_dialogs import ActionDialogs


class ChoosingScreen(GameScreen):
    """The part of `ChaseScreen` that answers the game's prompt."""

    def on_key(self, event: events.Key) -> None:
        """End any animation. A key that would pick a choice not yet shown only hurries play."""
        if self.panels.scene.finish():
            self.redraw()
            choosing = event.key == "space" and not self.autoplay.can_go_on
            picking = event.character in ("y", *digits, *DIRECT, *WIND_KEYS, ".", ",")
            if choosing or picking or event.key == "enter":
                event.stop()
                self._hurry()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option.id and self.panels.offered_at == self.game.now.id and not self._in_dialogs:
            self.action_pick(int(event.option.id))

    def on_dice_prompt_answered(self, event: DicePrompt.Answered) -> None:
        if not isinstance(prompt := self.game.prompt(), Rolling):
            return
        try:
            face, called = called_face(prompt.check, event.typed) if event.typed else (None, False)
        except ValidationError as error:
            self.panels.dice.show_error(str(error))
            return
        self.panels.dice.accept()
        with self.controller.changing(Reason.ACTION) as game:
            game.roll(face, called=called)

    def action_step(self) -> None:
        if self.game.now.is_last and not self.game.has_future:
            self._show_ending()
        elif self.autoplay.can_go_on:
            self.autoplay.auto &= not self.controller.replaying
            self.autoplay.step()
        elif (picked := self.panels.choices.picked) is not None:
            self.action_pick(picked)

    def action_digit(self, digit: str) -> None:
        prompt = self.game.prompt()
        keys = list(HOLDS) if isinstance(prompt, Contact) else self.panels.choices.keys
        if digit in keys:
            self.action_pick(keys.index(digit))
        else:
            self._hurry()

    def action_wind(self, key: str) -> None:
        """Take the move that has this wind key, or list them if there are several."""
        choices = self.panels.choices
        if not self._is_our_move():
            return
        numbers = [n for n, row in enumerate(choices.rows) if row.wind_key == key]
        if len(numbers) == 1:
            self.action_pick(numbers[0])
        elif numbers:
            choices.narrow("" if choices.narrowed == key else key)
        else:
            self.notify(chase_keys.NO_WIND[key])

    def action_pick(self, number: int) -> None:
        """Take a choice or give an answer, by its place in the list."""
        game, prompt, rows = self.game, self.game.prompt(), self.panels.choices.rows
        if isinstance(prompt, Contact) and number < len(HOLDS):
            self._answer(partial(game.rule, list(HOLDS.values())[number]))
        elif not isinstance(prompt, Choosing) or number >= len(rows):
            self._hurry()
        elif number >= len(prompt.choices):
            self.action_letter(rows[number].key[-1])
        else:
            choice = prompt.choices[number]
            if self.controller.replaying:
                if game.next_action and game.next_action.key == choice.key:
                    return self.action_step()
                if game.seating.solo:
                    return self.notify("You can watch a past solo chase, but not take it over.")
                self.controller.take_over([game.scenario.runners[prompt.runner].name])
            self._take(Underway(choice, decided=len(rows) > 1))
        return None

    def action_letter(self, letter: str) -> None:
        if self._is_our_move():
            self._actions().press(letter)

    def action_other_actions(self) -> None:
        if self.game.seating.solo or self._is_our_move():
            self._actions().menu()

    def action_party(self) -> None:
        if self._is_our_move():
            self.autoplay.auto |= self._paused_by_undo
            self._paused_by_undo = False
            self.autoplay.move_party(chase_dialogs.player(self.game))

    def action_run_on(self) -> None:
        if self.game.needs_a_person(really=True):
            self.notify("There is a decision to make here.")
        else:
            self.autoplay.auto |= self._paused_by_undo
            self._paused_by_undo = False
            self.autoplay.skip(far=True)

    def action_cancel(self) -> None:
        if self.panels.choices.narrowed and not self.game.underway:
            self.panels.choices.narrow("")
        elif self.game.underway and self.game.seating.undo:
            with self.controller.changing(Reason.REWIND) as game:
                game.cancel()

    def action_hint(self) -> None:
        if len(self.panels.choices.rows) > 1:
            self._odds.hint(self._hint_came)

    def _hint_came(self, row: int | str, words: str) -> None:
        self.panels.choices.star(row)
        self.notify(words, title="Hint", markup=False, timeout=12)

    def _is_our_move(self) -> bool:
        """Whether choices are on show and waiting. If they are still to come, play is hurried."""
        autoplay = self.autoplay
        if (autoplay.auto or autoplay.skipping) and autoplay.can_go_on:
            self._hurry()
            return False
        return bool(self.panels.choices.rows)

    def _actions(self) -> "ActionDialogs":
        from chase.tui.screens.action_dialogs import ActionDialogs

        runner = chase_dialogs.player(self.game)
        return ActionDialogs(self, self.controller, runner, self._take, self.panels.view.odds)

    def _take(self, action: Underway) -> None:
        self.autoplay.halt()
        self.autoplay.auto |= self._paused_by_undo
        self._answer(partial(self.game.carry_on, action))

    def _answer(self, answer: Callable[[], object]) -> None:
        self._paused_by_undo = False
        self.app.clear_notifications()
        with self.controller.changing(Reason.ACTION):
            answer()

    def _hurry(self) -> None:
        autoplay = self.autoplay
        if autoplay.auto and not (autoplay.skipping or self.controller.replaying):
            autoplay.skip()
