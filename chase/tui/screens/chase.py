"""The chase screen: its keys, and what each of them asks of the game."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from attrs import evolve
from textual.binding import BindingType

from chase.controller import Controller, Reason
from chase.play.dice import fresh_seed
from chase.play.game import Game
from chase.play.seating import for_another_go
from chase.play.settings import SPEEDS
from chase.tui.base_app import chase_app
from chase.tui.screens import chase_dialogs, chase_keys, save_dialogs
from chase.tui.screens.choosing_screen import ChoosingScreen
from chase.tui.screens.dialogs import Item, Page, call_picked
from chase.tui.themes import inks
from chase.tui.widgets.log import Log


class ChaseScreen(ChoosingScreen):
    """Adds to play the commands around it: pace, undo, the GM's dialogs and the ending."""

    HELP = chase_keys.HELP
    BINDINGS: ClassVar[list[BindingType]] = chase_keys.BINDINGS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        command = str(parameters[0]) if action == "dialog" else action
        replaying = self.controller.replaying
        return not self._in_dialogs and chase_keys.applies(command, self.game, replaying=replaying)

    def on_log_picked(self, event: Log.Picked) -> None:
        if self.game.seating.undo:
            self.controller.go_to(event.number)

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

    def action_undo(self) -> None:
        with self.controller.changing(Reason.REWIND) as game:
            game.undo(to_decision=self._by_decisions)

    def action_redo(self) -> None:
        with self.controller.changing(Reason.REWIND) as game:
            game.redo(to_decision=self._by_decisions)

    def action_players_view(self) -> None:
        self.app.clear_notifications()
        with self.controller.changing(Reason.SEATING) as game:
            game.seating = evolve(game.seating, players_view=not game.seating.players_view)

    def action_read(self) -> None:
        self.panels.toggle_class("-reading")

    def action_page(self, pages: int) -> None:
        log = self.panels.story
        log.scroll_relative(y=pages * max(1, log.size.height - 1), animate=False)

    def action_dialog(self, name: str) -> None:
        getattr(chase_dialogs, name)(self, self.controller)

    def action_why(self) -> None:
        from chase.report.why import why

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

        if self.game.seating.night and self.game.now.is_last:
            self.action_leave()  # As `n` does in the ending.
        else:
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

    def _show_ending(self) -> None:
        from chase.tui.screens.ending_dialog import EndingDialog

        seating, commands = self.game.seating, list[chase_dialogs.Command]()
        if seating.night:
            commands.append(Item("n", "See how the night stands", self.action_leave))
        else:
            label = "Try it yourself" if self.controller.replaying else "Another go"
            commands.append(Item("a", label, partial(self.before_quitting, self._start_again)))
        if self.check_action("debrief", ()):
            commands.append(Item("b", "Debrief", self.action_debrief))
        if seating.undo:
            moments = partial(self.action_dialog, "moments")
            commands.append(Item("m", "Go back", moments))
        commands.append(Item("e", "Export journal", self.action_export))
        if not seating.night:
            commands.append(Item("q", "Leave", self.action_leave))
        undo: list[chase_dialogs.Command] = (
            [Item("u", "Undo", self.action_undo)] if seating.undo else []
        )
        ending = EndingDialog(self.controller, commands, self.panels, undo)
        self.app.push_screen(ending, call_picked)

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
