"""The chase screen: its keys, and what each of them asks of the game."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from string import digits
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import OptionList

from chase.controller import LOG_ENTRIES, Change, Controller, Reason
from chase.play.action_rolls import Underway
from chase.play.dice import called_face, fresh_seed
from chase.play.game import Game
from chase.play.prompts import HOLDS, Choosing, Contact, Rolling
from chase.play.seating import for_another_go
from chase.play.settings import SPEEDS
from chase.report.choice_keys import DIRECT
from chase.report.view import WIND_KEYS, View
from chase.report.view_builder import action_seconds
from chase.report.why import why
from chase.scenario.quantities import ValidationError
from chase.tui.autoplay import AutoPlayer
from chase.tui.base_app import chase_app
from chase.tui.live_odds import LiveOdds
from chase.tui.screens import chase_dialogs, chase_keys, save_dialogs
from chase.tui.screens.dialogs import Item, Page
from chase.tui.themes import inks
from chase.tui.watchers import Watchers
from chase.tui.widgets.chase_panels import ChasePanels
from chase.tui.widgets.dice_prompt import DicePrompt
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.log import Log
from chase.tui.widgets.minimap import Minimap

if TYPE_CHECKING:
    from chase.play.save_file import Saver
    from chase.tui.screens.action_dialogs import ActionDialogs

_LETTERS_A_SECOND = 45


class ChaseScreen(Screen[Game]):
    """Turns keys into changes through a `Controller`, and gives its views to the panels."""

    CSS_PATH = "chase.tcss"
    AUTO_FOCUS = None
    HELP = chase_keys.HELP
    BINDINGS: ClassVar[list[BindingType]] = chase_keys.BINDINGS

    def __init__(
        self, game: Game, saver: "Saver | None" = None, *, saved: bool = True, auto: bool = False
    ) -> None:
        super().__init__()
        self.panels, self._watchers = ChasePanels(), Watchers(self, self._show_figures)
        self._in_dialogs = False
        """Between one dialog of a series and the next, no key or timer may move the game."""
        self._begin(Controller(game, saver, saved=saved))
        self.autoplay.auto |= auto

    @classmethod
    def replaying(cls, game: Game, *, players: bool = False, auto: bool = False) -> "ChaseScreen":
        """The screen for watching a recorded chase from its start."""
        screen = cls(game)
        screen.controller.start_replay(players=players)
        screen.autoplay.auto = auto
        screen._ending_due = screen._was_over = game.now.is_last
        return screen

    def _begin(self, controller: Controller) -> None:
        self.controller, self.game = controller, controller.game
        controller.subscribe(self._changed)
        self._odds = LiveOdds(self, self.game, self._show_figures)
        self.autoplay = AutoPlayer(self, controller)
        self.autoplay.auto = bool(self.game.seating.deciding) and not self.game.has_future
        self._ending_due = self._was_over = self.game.now.is_last
        self._paused_by_undo = False

    def compose(self) -> ComposeResult:
        yield self.panels
        yield KeyFooter()

    def on_mount(self) -> None:
        self.controller.save()
        self._watchers.follow(self.controller)
        self.redraw()

    def on_screen_resume(self) -> None:
        if self.panels.unsaved and not self.controller.save_error:
            self.redraw()
        self._go_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        command = str(parameters[0]) if action == "dialog" else action
        replaying = self.controller.replaying
        return not self._in_dialogs and chase_keys.applies(command, self.game, replaying=replaying)

    def redraw(self) -> None:
        self.panels.show(self._new_view())
        self._go_on()

    def on_scene_finished(self) -> None:
        if not self.panels.scene.playing:
            self.redraw()

    def on_key(self, event: events.Key) -> None:
        """End any animation. A key that would pick a choice not yet shown only hurries play."""
        if self.panels.scene.finish():
            self.redraw()
            choosing = event.key == "space" and not self.autoplay.can_go_on
            picking = event.character in ("y", *digits, *DIRECT, *WIND_KEYS, ".", ",")
            if choosing or picking or event.key == "enter":
                event.stop()
                self._hurry()

    def on_mouse_down(self) -> None:
        self.panels.scene.finish()

    def on_option_list_option_highlighted(self) -> None:
        if not self.panels.scene.playing:
            self.panels.show_way()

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

    def on_log_picked(self, event: Log.Picked) -> None:
        if self.game.seating.undo:
            self.controller.go_to(event.number)

    def on_log_ran_out(self) -> None:
        self.panels.view = self._view(len(self.panels.view.log) + LOG_ENTRIES)
        self.panels.story.add_earlier(self.panels.view)

    def on_minimap_picked(self, event: Minimap.Picked) -> None:
        self.panels.look_at(event.node)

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
                    return self.notify("A solo chase can only be watched here.")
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

    def action_auto(self) -> None:
        self.autoplay.halt()
        self.autoplay.auto = not self.autoplay.auto
        self.redraw()
        if self.autoplay.auto:
            self.autoplay.step()

    def action_speed(self, change: int) -> None:
        app = chase_app(self.app)
        at = SPEEDS.index(app.settings.speed) + change
        app.keep(speed=SPEEDS[max(0, min(len(SPEEDS) - 1, at))])

    def action_skip(self) -> None:
        self.autoplay.skip(far=True)

    def action_run_on(self) -> None:
        if self.game.needs_a_person(really=True):
            self.notify("There is a decision to make here.")
        else:
            self.autoplay.auto |= self._paused_by_undo
            self._paused_by_undo = False
            self.action_skip()

    def action_undo(self) -> None:
        with self.controller.changing(Reason.REWIND) as game:
            game.undo(to_decision=self._by_decisions)

    def action_redo(self) -> None:
        with self.controller.changing(Reason.REWIND) as game:
            game.redo(to_decision=self._by_decisions)

    def action_cancel(self) -> None:
        if self.panels.choices.narrowed and not self.game.underway:
            self.panels.choices.narrow("")
        elif self.game.underway and self.game.seating.undo:
            with self.controller.changing(Reason.REWIND) as game:
                game.cancel()

    def action_players_view(self) -> None:
        self.app.clear_notifications()
        with self.controller.changing(Reason.SEATING) as game:
            game.seating = evolve(game.seating, players_view=not game.seating.players_view)

    def action_hint(self) -> None:
        if len(self.panels.choices.rows) > 1:
            self._odds.hint(self._hint_came)

    def action_read(self) -> None:
        self.panels.toggle_class("-reading")

    def action_page(self, pages: int) -> None:
        log = self.panels.story
        log.scroll_relative(y=pages * max(1, log.size.height - 1), animate=False)

    def action_dialog(self, name: str) -> None:
        getattr(chase_dialogs, name)(self, self.controller)

    def action_why(self) -> None:
        parts = why(self.controller.log, self.panels.view.odds, inks(self.app))
        self.app.push_screen(Page("Why?", *parts))

    def action_overrule(self) -> None:
        from chase.tui.screens.ruling_dialogs import RulingDialogs

        if self.game.underway:
            self.notify("Finish this action first, or take it back with Esc.")
        else:
            self._in_series(RulingDialogs(self, self.controller).open)

    def action_write(self) -> None:
        from chase.tui.screens.ruling_dialogs import RulingDialogs

        self._in_series(RulingDialogs(self, self.controller).write)

    def action_debrief(self) -> None:
        from chase.tui.screens.debrief import DebriefScreen

        self.app.push_screen(DebriefScreen(self.controller.log), self._try_again_from)

    def action_export(self) -> None:
        save_dialogs.export(self, self.controller.log)

    def action_leave(self) -> None:
        self.autoplay.pause()
        self.before_quitting(lambda: self.dismiss(self.game))

    def before_quitting(self, leave: Callable[[], object]) -> None:
        save_dialogs.before_leaving(self.app, self.controller, leave)

    def _changed(self, change: Change) -> None:
        """Adjust auto-play to what has happened, and show it."""
        game, reason, settings = self.game, change.reason, chase_app(self.app).settings
        if reason is Reason.REWIND:
            self._paused_by_undo, self._ending_due = self._by_decisions, False
            self.autoplay.pause()
        elif reason in (Reason.RULING, Reason.TAKE_OVER):
            self.autoplay.halt()
            self.autoplay.auto |= reason is Reason.TAKE_OVER
        if reason in (Reason.ACTION, Reason.SKIP, Reason.RULING):
            self._ending_due = game.now.is_last
        if game.now.is_last != self._was_over or reason in (Reason.SEATING, Reason.TAKE_OVER):
            self._was_over = game.now.is_last
            self.refresh_bindings()
        if reason is Reason.ACTION and settings.animate and game.now.action and not game.underway:
            view = self._new_view()
            self.panels.animate_action(view, action_seconds(game.now, view) / settings.speed)
        else:
            self.redraw()

    @property
    def _by_decisions(self) -> bool:
        """Whether undo goes back to a person's decision, as it must while auto-play is on."""
        return (self.autoplay.auto or self._paused_by_undo) and not self.controller.replaying

    def _hurry(self) -> None:
        autoplay = self.autoplay
        if autoplay.auto and not (autoplay.skipping or self.controller.replaying):
            autoplay.skip()

    def _view(self, entries: int = LOG_ENTRIES) -> View:
        gaps = max(8, self.app.size.width // 7)
        view = self.controller.view_for(self.game.seating.viewer, entries=entries, gaps=gaps)
        return self._with_figures(view)

    def _with_figures(self, view: View) -> View:
        return evolve(view.with_odds(self._odds.odds), audience=self._watchers.audience())

    def _new_view(self) -> View:
        """Apply the settings, ask for the odds, and make the view of the present moment."""
        settings, controller = chase_app(self.app).settings, self.controller
        controller.metres, self.panels.story.rules = settings.metres, settings.rules
        self.panels.set_class(controller.replaying, "-replay")
        self.panels.mode = " · ".join(self._modes(settings.speed))
        self._report_saving()
        if settings.odds and not self.game.seating.players_view:
            self._odds.ask(remarks=controller.replaying)
        else:
            self._odds.hide()
        return self._view()

    def _modes(self, speed: float) -> Iterator[str]:
        seating, replaying, auto = self.game.seating, self.controller.replaying, self.autoplay.auto
        if replaying:
            yield "replay"
        if seating.players_view and (replaying or not seating.solo):
            yield "players’ view"
        if auto and (replaying or speed != 1):
            yield f"auto ×{speed:g}"
        if not (auto or replaying or self._paused_by_undo):
            yield "paused"

    def _report_saving(self) -> None:
        """Say so when saving begins to fail, and when it works again."""
        error = self.controller.save_error
        if error and not self.panels.unsaved:
            words = "Not saved. Play goes on, and each action tries again."
            save_dialogs.complain(self, f"{words} {save_dialogs.reason(error)}")
        elif self.panels.unsaved and not error:
            self.notify("Saved again, with nothing missing.")
        self.panels.unsaved = bool(error)

    def _go_on(self) -> None:
        """Once the screen is at rest, show the ending or let auto-play take the next action."""
        if not self.is_active or self._in_dialogs or self.panels.scene.playing:
            return
        if self._ending_due and self.game.now.is_last:
            self._ending_due = self.autoplay.skipping = False
            self._show_ending()
            return
        settings = chase_app(self.app).settings
        story = self.controller.log.entry(self.game.cursor).story
        reading = len(story) / _LETTERS_A_SECOND if self.controller.replaying else 0.05
        self.autoplay.settled((reading + (0 if settings.animate else 0.3)) / settings.speed)

    def _in_series(self, dialogs: Callable[[], Awaitable[None]]) -> None:
        """Run several dialogs in a row, with the game held still until the last is closed."""

        async def run() -> None:
            await dialogs()
            self._in_dialogs = False
            self.refresh_bindings()
            self.redraw()

        self.autoplay.halt()
        self._in_dialogs = True
        self.run_worker(run(), group="dialogs")

    def _show_ending(self) -> None:
        seating, commands = self.game.seating, list[chase_dialogs.Command]()
        if seating.night:
            commands.append(Item("n", "Go on into the night", self.action_leave))
        else:
            label = "Try it yourself" if self.controller.replaying else "Another go"
            commands.append(Item("a", label, partial(self.before_quitting, self._start_again)))
        if self.check_action("debrief", ()):
            commands.append(Item("b", "Debrief: luck or judgement?", self.action_debrief))
        if seating.undo:
            moments = partial(self.action_dialog, "moments")
            commands.append(Item("m", "Go back to any moment", moments))
        commands.append(Item("e", "Export the journal", self.action_export))
        if not seating.night:
            commands.append(Item("q", "Leave", self.action_leave))
        chase_dialogs.ending(self, self.controller, commands)

    def _start_again(self) -> None:
        fresh = Game.begin(self.game.events[0].scenario, fresh_seed())
        fresh.seating = for_another_go(self.game.seating, fresh.scenario)
        self._odds.hide()
        self._begin(Controller(fresh))
        self._watchers.follow(self.controller)
        self.panels.unsaved = False
        self.refresh_bindings()
        self.redraw()

    def _try_again_from(self, number: int | None) -> None:
        """Go back to the moment picked in the debrief; with undo off, only for practice."""
        if number is None:
            self._show_ending()
        elif self.game.seating.undo:
            self.controller.go_to(number)
        else:
            practice = Game(self.game.events[: number + 1], self.game.seed, self.game.seen)
            practice.seating = evolve(self.game.seating, undo=True, night="")
            self.app.push_screen(ChaseScreen(practice, saved=False), lambda _: self._show_ending())

    def _show_figures(self) -> None:
        # An answer can come while the screen is being taken down.
        if self.panels.choices.is_attached and not self.panels.scene.playing:
            self.panels.show_figures(self._with_figures(self.panels.view))

    def _hint_came(self, row: int | str, words: str) -> None:
        self.panels.choices.star(row)
        self.notify(words, title="Hint", markup=False, timeout=12)
