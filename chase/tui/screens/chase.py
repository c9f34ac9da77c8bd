"""The chase screen: its keys, and what each of them asks of the game."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Footer, OptionList

from chase.play.game import Game
from chase.play.prompts import Choosing, Contact, Rolling
from chase.play.record import Event
from chase.play.seating import Seating
from chase.play.settings import SPEEDS
from chase.report.log_entries import ChaseLog
from chase.tui.autoplay import AutoPlayer
from chase.tui.autosave import Autosaver, export
from chase.tui.base_app import chase_app, in_metres
from chase.tui.odds_desk import OddsDesk
from chase.tui.screens import chase_dialogs, chase_keys
from chase.tui.widgets.chase_view import HOLDS, ChaseView
from chase.tui.widgets.dice_prompt import DicePrompt
from chase.tui.widgets.log import Log
from chase.tui.widgets.minimap import Minimap

if TYPE_CHECKING:
    from chase.play.save_file import Saver

_MOVE_SECONDS, _STILL_SECONDS, _LETTERS_A_SECOND = 1.1, 0.5, 45


class ChaseScreen(Screen[Game]):
    CSS_PATH = "chase.tcss"
    AUTO_FOCUS = None
    HELP = chase_keys.HELP
    BINDINGS: ClassVar[list[BindingType]] = chase_keys.BINDINGS

    def __init__(
        self, game: Game, saver: "Saver | None" = None, *, saved: bool = True, auto: bool = False
    ) -> None:
        super().__init__()
        self.table = ChaseView()
        self._saved = saved
        self.in_dialogs = False
        """Between one dialog of a series and the next, no key or timer may move the game."""
        self.begin(game, saver)
        self.autoplay.auto |= auto

    @classmethod
    def replaying(cls, game: Game, *, players: bool = False, auto: bool = False) -> "ChaseScreen":
        """A chase that is still under way keeps its secrets, and so does a night's nemesis."""
        players |= game.seating.solo or (game.seating.players_view and not game.now.is_last)
        game.go_to(0)
        game.seating = Seating(side=game.seating.side, players_view=players, solo=game.seating.solo)
        screen = cls(game)
        screen.autoplay.replaying, screen.autoplay.auto = True, auto
        return screen

    def begin(self, game: Game, saver: "Saver | None" = None) -> None:
        self.game = game
        self.table.chronicle = ChaseLog(game)
        self.autosaver = Autosaver(self, game, saver)
        self.desk = OddsDesk(self, game, self._odds_came)
        self.autoplay = AutoPlayer(self, game, self.moved)
        self.autoplay.auto = bool(game.seating.deciding) and not game.has_future
        self._ending_due = self._was_over = game.now.is_last
        self._paused_by_undo = False

    def compose(self) -> ComposeResult:
        yield self.table
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.moved(False)

    def on_unmount(self) -> None:
        self.desk.close()

    def on_screen_resume(self) -> None:
        if self.table.unsaved and not self.autosaver.failure:
            self.redraw()
        self._go_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        command = str(parameters[0]) if action == "aside" else action
        return not self.in_dialogs and chase_keys.applies(
            command, self.game, replaying=self.autoplay.replaying
        )

    def moved(self, onward: bool) -> None:
        """The game has changed; `onward` if by one new action, which is then animated."""
        game, settings = self.game, chase_app(self.app).settings
        self._set_view()
        if game.now.is_last != self._was_over:
            self._was_over = game.now.is_last
            self.refresh_bindings()
        if self._saved and not self.autoplay.replaying:
            self.autosaver.save()
        self._ending_due |= game.now.is_last and (onward or self.autoplay.skipping)
        if onward and settings.animate and game.now.action and not game.underway:
            lively = game.now.action.distance or game.now.rolls or game.now.verdicts
            seen = game.now.runner in self.table.sight.runners
            seconds = _MOVE_SECONDS if lively and seen else _STILL_SECONDS * (1 if seen else 0.2)
            self.table.animate_action(seconds / settings.speed)
            self._ask_odds()
        else:
            self.redraw()

    def redraw(self) -> None:
        self._set_view()
        self._ask_odds()
        self.table.show()
        self._go_on()

    def on_scene_finished(self) -> None:
        if not self.table.scene.playing:
            self.redraw()

    def on_key(self, event: events.Key) -> None:
        """A choice made while the screen still shows the last action would be a blind one."""
        self.desk.hush()
        if self.table.scene.finish():
            self.redraw()
            choosing = event.key == "space" and not self.autoplay.can_go_on
            if choosing or event.key == "enter" or event.key.isdigit():
                event.stop()
                self._hurry()

    def on_mouse_down(self) -> None:
        self.table.scene.finish()

    def on_option_list_option_highlighted(self) -> None:
        if not self.table.scene.playing:
            self.table.show_way()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option.id and self.table.offered_at is self.game.now and not self.in_dialogs:
            self.action_pick(int(event.option.id))

    def on_dice_prompt_rolled(self, event: DicePrompt.Rolled) -> None:
        if isinstance(self.game.prompt(), Rolling):
            self.game.roll(event.face, called=event.called)
            self.moved(True)

    def on_log_picked(self, event: Log.Picked) -> None:
        if self.game.seating.undo:
            self.go_to(event.number)

    def on_minimap_picked(self, event: Minimap.Picked) -> None:
        self.table.look_at(event.node)

    def action_step(self) -> None:
        if self.game.now.is_last and not self.game.has_future:
            chase_dialogs.ending(self)
        elif self.autoplay.can_go_on:
            self.autoplay.auto &= not self.autoplay.replaying
            self.autoplay.step()
        elif (picked := self.table.choices.picked) is not None:
            self.action_pick(picked)

    def action_pick(self, number: int) -> None:
        game, prompt = self.game, self.game.prompt()
        if isinstance(prompt, Contact) and number < len(HOLDS):
            game.rule(HOLDS[number])
        elif isinstance(prompt, Choosing) and number < len(listed := self.table.choices.offers):
            choice = listed[number].choice
            if self.autoplay.replaying:
                recorded = game.events[game.cursor + 1].action if game.has_future else None
                if recorded and recorded.key == choice.key:
                    return self.action_step()
                if game.seating.solo:
                    return self.notify("A solo chase can only be watched here.")
                self.take_over([game.scenario.runners[prompt.runner].name])
            self.autoplay.halt()
            self.autoplay.auto |= self._paused_by_undo
            game.choose(choice, decided=len(listed) > 1)
        else:
            return self._hurry()
        self._paused_by_undo = False
        self.app.clear_notifications()
        return self.moved(True)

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
        self.game.undo(to_decision=self._by_decisions)
        self._rewound()

    def action_redo(self) -> None:
        self.game.redo(to_decision=self._by_decisions)
        self._rewound()

    def action_cancel(self) -> None:
        if self.game.underway:
            self.game.cancel()
            self._rewound()

    def go_to(self, number: int) -> None:
        self.game.go_to(number)
        self._rewound()

    def restore(self, record: list[Event]) -> None:
        self.game.restore(record)
        self._rewound()

    def ruled(self) -> None:
        """The GM has had a word."""
        self.autoplay.halt()
        self._ending_due = self.game.now.is_last
        self.moved(False)

    def take_over(self, names: list[str]) -> None:
        """The record ahead is kept until play goes another way."""
        self.game.take_over(names)
        self.autoplay.halt()
        self.autoplay.replaying, self.autoplay.auto = False, True
        self.refresh_bindings()

    def action_players_view(self) -> None:
        seating = self.game.seating
        self.game.seating = evolve(seating, players_view=not seating.players_view)
        self.app.clear_notifications()
        self.refresh_bindings()
        self.moved(False)

    def action_hint(self) -> None:
        if len(self.table.choices.offers) > 1:
            self.desk.hint(self._hint_came)

    def action_read(self) -> None:
        self.table.toggle_class("-reading")

    def action_page(self, pages: int) -> None:
        log = self.table.story
        log.scroll_relative(y=pages * max(1, log.size.height - 1), animate=False)

    def action_aside(self, name: str) -> None:
        getattr(chase_dialogs, name)(self)

    def action_export(self) -> None:
        export(self, self.table.chronicle)

    def action_leave(self) -> None:
        self.autoplay.pause()
        self.autosaver.before_leaving(lambda: self.dismiss(self.game))

    def before_quitting(self, leave: Callable[[], object]) -> None:
        self.autosaver.before_leaving(leave)

    @property
    def _by_decisions(self) -> bool:
        """With auto-play on, undoing one action of the other side's would only do it again."""
        return (self.autoplay.auto or self._paused_by_undo) and not self.autoplay.replaying

    def _rewound(self) -> None:
        self._paused_by_undo = self._by_decisions
        self._ending_due = False
        self.autoplay.pause()
        self.moved(False)

    def _hurry(self) -> None:
        if self.autoplay.auto and not self.autoplay.replaying:
            self.autoplay.skip()

    def _set_view(self) -> None:
        seating, speed = self.game.seating, chase_app(self.app).settings.speed
        self.table.chronicle.side = seating.viewer
        self.table.chronicle.metres = in_metres(self.app)
        playing_solo = seating.solo and not self.autoplay.replaying
        modes = (
            "replay" * self.autoplay.replaying,
            "players’ view" if seating.players_view and not playing_solo else "",
            f"auto ×{speed:g}" * (self.autoplay.auto and (self.autoplay.replaying or speed != 1)),
            "paused"
            * (not (self.autoplay.auto or self.autoplay.replaying or self._paused_by_undo)),
        )
        self.table.unsaved = bool(self.autosaver.failure)
        self.table.set_class(self.autoplay.replaying, "-replay")
        self.table.mode = " · ".join(filter(None, modes))

    def _go_on(self) -> None:
        if not self.is_active or self.in_dialogs or self.table.scene.playing:
            return
        if self._ending_due and self.game.now.is_last:
            self._ending_due = self.autoplay.skipping = False
            chase_dialogs.ending(self)
            return
        settings = chase_app(self.app).settings
        story = self.table.chronicle.entry(self.game.cursor).story
        reading = len(story) / _LETTERS_A_SECOND if self.autoplay.replaying else 0.05
        self.autoplay.settled((reading + 0.3 * (not settings.animate)) / settings.speed)

    def _ask_odds(self) -> None:
        wanted = chase_app(self.app).settings.odds and not self.game.seating.players_view
        self.table.outlook = self.desk.outlook(wanted=wanted, review=self.autoplay.replaying)

    def _odds_came(self) -> None:
        self._ask_odds()
        if not self.table.scene.playing:
            self.table.show_figures()

    def _hint_came(self, number: int, words: str) -> None:
        self.table.choices.annotate(starred=number)
        self.notify(words, title="Hint", markup=False)
