"""Showing a game as it changes, and letting auto-play go on whenever the screen is at rest."""

from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, Self

from attrs import evolve
from textual.app import ComposeResult

from chase.controller import LOG_ENTRIES, Change, Controller, Reason
from chase.play.game import Game
from chase.report.view import View
from chase.report.view_builder import action_seconds
from chase.tui.autoplay import AutoPlayer
from chase.tui.base_app import chase_app
from chase.tui.full_screen import FullScreen
from chase.tui.live_odds import LiveOdds
from chase.tui.screens import first_hints, save_dialogs
from chase.tui.watchers import Watchers
from chase.tui.widgets.chase_panels import ChasePanels
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.minimap import Minimap

if TYPE_CHECKING:
    from chase.play.save_file import Saver

_LETTERS_A_SECOND = 45


class GameScreen(FullScreen[Game]):
    """The part of `ChaseScreen` that gives a `Controller`'s views to the panels. It has no keys."""

    CSS_PATH = "chase.tcss"
    AUTO_FOCUS = None

    def __init__(
        self, game: Game, saver: "Saver | None" = None, *, saved: bool = True, auto: bool = False
    ) -> None:
        super().__init__()
        self.panels, self._watchers = ChasePanels(), Watchers(self, self._show_figures)
        self._hinting = False
        self._in_dialogs = False
        """Between one dialog of a series and the next, no key or timer may move the game."""
        self._begin(Controller(game, saver, saved=saved))
        self.autoplay.auto |= auto

    @classmethod
    def replaying(cls, game: Game, *, players: bool = False, auto: bool = False) -> Self:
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
        self.autoplay = AutoPlayer(self, controller, self._go_on)
        self.autoplay.auto = bool(self.game.seating.deciding) and not self.game.has_future
        self._ending_due = self._was_over = self.game.now.is_last
        self._paused_by_undo = False

    def compose(self) -> ComposeResult:
        yield self.panels.set_class(self.controller.replaying, "-replay")
        yield KeyFooter()

    def on_mount(self) -> None:
        self._hinting = first_hints.are_due(chase_app(self.app), self.controller)
        self.controller.save()
        self._watchers.follow(self.controller)
        self.redraw()
        # The players' first view reads the whole record, and no key should wait for that.
        self.call_after_refresh(self.controller.view_for, self.game.seating.side)

    def on_screen_resume(self) -> None:
        if self.panels.unsaved and not self.controller.save_error:
            self.redraw()
        self._go_on()

    def redraw(self) -> None:
        self.panels.show(self._new_view())
        self._go_on()

    def on_scene_finished(self) -> None:
        if not self.panels.scene.playing:
            self.redraw()

    def on_mouse_down(self) -> None:
        self.panels.scene.finish()

    def on_option_list_option_highlighted(self) -> None:
        if not self.panels.scene.playing:
            self.panels.show_way()

    def on_log_ran_out(self) -> None:
        self.panels.view = self._view(len(self.panels.view.log) + LOG_ENTRIES)
        self.panels.story.add_earlier(self.panels.view)

    def on_minimap_picked(self, event: Minimap.Picked) -> None:
        self.panels.look_at(event.node)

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
        self._hinting &= controller.replaying and not self.game.now.is_last
        self.panels.show_hint(first_hints.hint_after(self.game.cursor) if self._hinting else None)
        self._report_saving()
        if settings.odds and not self.game.seating.players_view:
            self._odds.ask(remarks=controller.replaying)
        else:
            self._odds.hide()
        self.autoplay.check_for_result()
        return self._view()

    def _modes(self, speed: float) -> Iterator[str]:
        seating, replaying, auto = self.game.seating, self.controller.replaying, self.autoplay.auto
        if replaying:
            yield "replay"
        if self.game.coasting and not self.game.now.is_last:
            yield "decided, and playing itself"
        if seating.players_view and (replaying or not seating.solo):
            yield "players’ view"
        if auto and (replaying or speed != 1) and not self.game.now.is_last:
            yield "playing" if speed == 1 else f"speed ×{speed:g}"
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

    def _show_figures(self) -> None:
        # An answer can come while the screen is being taken down.
        if self.panels.choices.is_attached and not self.panels.scene.playing:
            self.panels.show_figures(self._with_figures(self.panels.view))

    def _show_ending(self) -> None:
        raise NotImplementedError
