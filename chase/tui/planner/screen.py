"""The planner's screen, and the action behind each of its keys."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Footer, OptionList

from chase.planning import editing
from chase.planning.document import edited
from chase.planning.draft import Draft
from chase.planning.parameters import parameters_of
from chase.planning.parts import Address, Edit, parts, title_of
from chase.planning.recovery import Recovery
from chase.play.data_folder import home
from chase.play.dice import fresh_seed
from chase.play.game import Game
from chase.play.seating import seated
from chase.report.formatting import listed, sentence
from chase.report.planning.form import FormSession
from chase.report.planning.outline import Plan
from chase.report.track_map import LEGEND
from chase.scenario.faults import BadFileError
from chase.scenario.model import Runner, Side
from chase.scenario.quantities import ValidationError
from chase.scenario.values import printable
from chase.tui.jobs import JobChannel
from chase.tui.planner import add_menus, file_dialogs
from chase.tui.planner.details import Details
from chase.tui.planner.editor import Editor
from chase.tui.planner.keys import BINDINGS, IN_A_FORM, WITH_FAULTS
from chase.tui.planner.notice import Notice
from chase.tui.planner.outline import Outline
from chase.tui.planner.track_preview import TrackPreview
from chase.tui.screens.dialogs import Item, numbered
from chase.tui.screens.fix_dialog import offer_fixes
from chase.tui.themes import inks
from chase.tui.widgets.form import Form
from chase.tui.widgets.minimap import Minimap
from chase.tui.widgets.status_bar import StatusBar

_WATCH_SECONDS = 0.4


class PlannerScreen(Screen[None]):
    CSS_PATH = "planner.tcss"
    AUTO_FOCUS = "Outline"
    HELP = f"""Click a part in the list or on the map to choose it, and again to edit it. The red
    bars under the map show where the catches come. In the list, ▸ flees and ◂ chases.

    The planner follows every save from your own editor.

    {LEGEND}"""
    BINDINGS: ClassVar[list[BindingType]] = BINDINGS

    def __init__(self, path: Path | None = None, text: str | None = None) -> None:
        super().__init__()
        self.draft = Draft(path, text)
        self._earlier: list[Draft] = []
        self._later: list[Draft] = []
        """The drafts that undo and redo lead to, on either side of a generated chase."""
        self._recovery: Recovery | None = Recovery(home() / "recovery", path)
        self._recovery_failed = False
        self.plan: Plan | None = None
        self.preview, self._outline, self._details = TrackPreview(), Outline(), Details()
        self._editor: Editor | None = None
        self._mode = True, True, False
        self.job = JobChannel(self)

    @property
    def chosen(self) -> Address:
        return self._outline.chosen

    @property
    def wrong_lines(self) -> str:
        """The names of the open form's lines that have errors."""
        errors = self._editor.session.errors if self._editor else {}
        return listed([name.replace("_", " ") for name in errors])

    def compose(self) -> ComposeResult:
        yield from (StatusBar(id="banner", classes="banner"), self.preview, Notice())
        yield Horizontal(self._outline, self._details, id="desk")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.redraw()
        self.set_interval(_WATCH_SECONDS, self._watch)
        self.action_fix()
        if self._recovery:
            file_dialogs.offer_recovery(self, self._recovery.found())

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_chosen)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not any(action == b.action.partition("(")[0] for b in Binding.make_bindings(BINDINGS)):
            return True
        if action == "fix":
            return bool(self.draft.fixable)
        if self._editor or self.draft.faults:
            return action in (IN_A_FORM if self._editor else WITH_FAULTS)
        return action != "done" and (action != "keep" or isinstance(self._part, Runner))

    def redraw(self, chosen: Address | None = None) -> None:
        draft, ink = self.draft, inks(self.app)
        if draft.scenario and (self.plan is None or self.plan.scenario is not draft.scenario):
            self.plan = Plan(draft.scenario)
        if self.plan:
            self._outline.show(self.plan, self.chosen if chosen is None else chosen)
        name = printable(draft.path.name) if draft.path else "no file yet"
        title = Text.assemble(
            ("Planner  ", f"bold {ink.accent}"), self.plan.scenario.title if self.plan else ""
        )
        self.query_one("#banner", StatusBar).show(
            title, Text(f"{name} · unsaved" if draft.unsaved else name)
        )
        self.set_class(self.plan is None, "-bare")
        self._show_chosen()
        if self._mode != (mode := (self._editor is None, not draft.faults, bool(draft.fixable))):
            self._mode = mode
            self.refresh_bindings()

    @on(OptionList.OptionHighlighted, "#outline")
    @on(TrackPreview.Analysed)
    def _show_chosen(self) -> None:
        plan, faults = self.plan, self.draft.faults
        self.query_one(Notice).show_for(self.draft, plan)
        if plan:
            self.preview.show(plan, self.chosen)
        if faults or plan is None:
            self._details.show_faults(faults)
        else:
            self._details.show(plan, self.chosen, steps=not self._editor)

    def on_minimap_picked(self, event: Minimap.Picked) -> None:
        if self.plan and (address := self.plan.address_of(event.node)) == self.chosen:
            self.action_edit()
        elif self.plan:
            self._go_to(address)

    def on_editor_edited(self) -> None:
        self.redraw()

    def on_form_entered(self, _: Form.Entered) -> None:
        self.preview.remember_odds()

    def edit(self, change: Callable[[Draft, Address], Address]) -> None:
        with self._changing():
            self.redraw(change(self.draft, self.chosen))

    def apply(self, edits: list[Edit] | None) -> None:
        if edits:
            self._close_form()
            with self._changing():
                self.draft.change(edited(self.draft.text, edits))
                self.redraw()

    def start_from(self, text: str) -> None:
        """Go on with a generated chase, which is never saved over the file that was open."""

        def go() -> None:
            old = self.draft
            free = old.path if old.path and not old.path.exists() else None
            self._earlier, self._later = [*self._earlier, old], []
            self.switch_to(Draft(free, text, old.folder))

        if self.draft.has_unsaved_edits:
            file_dialogs.ask_to_save(self, "go on to the generated chase", go)
        else:
            go()

    def switch_to(self, draft: Draft) -> None:
        self._close_form()
        self.draft, self.plan = draft, None
        self.redraw(())

    def keep_recovery_copy(self) -> bool:
        """Bring the recovery copy up to date. False if it cannot be written."""
        try:
            if self._recovery:
                self._recovery.keep(self.draft)
        except OSError as error:
            if not self._recovery_failed:
                words = f"No recovery copy can be kept ({error.strerror}), so save often."
                self.notify(words, severity="warning", markup=False)
            self._recovery_failed = True
            return False
        return True

    def reload(self) -> None:
        self._close_form()
        self.draft.reload()
        self.redraw()

    @on(OptionList.OptionSelected, "#outline")
    def action_edit(self) -> None:
        if not (self._editor or self.draft.faults):
            self._editor = Editor(FormSession(self.draft, self.chosen))
            self._outline.disabled = True
            self.query_one("#desk").mount(self._editor, after=self._outline)
            self.add_class("-editing")
            self.redraw()

    def on_input_submitted(self) -> None:
        if self._editor and self.wrong_lines:
            self._editor.focus_error()
            self.notify(
                f"Correct {self.wrong_lines}, or press Esc to leave it as it was.", markup=False
            )
        else:
            self.action_done()

    def action_done(self) -> None:
        self._close_form()
        self.redraw()

    def action_add(self) -> None:
        add_menus.ask_what_to_add(self)

    def action_copy(self) -> None:
        self.edit(editing.copy)

    def action_delete(self) -> None:
        delete = partial(self.edit, editing.delete)
        with self._changing():
            if not (lost := editing.lost_with(editing.valid_scenario(self.draft), self.chosen)):
                delete()
                return
            items: list[Item[add_menus.Callback]] = [
                Item("k", "Keep it", self.redraw),
                Item("d", "Delete it, and those too", delete),
            ]
            about = "\n".join(
                ["These depend on it, and would go with it:", *(f"• {words}" for words in lost)]
            )
            title = f"Delete {title_of(parts(editing.valid_scenario(self.draft))[self.chosen])}?"
            add_menus.show_menu(self, title, items, about, wrap=True)

    def action_move(self, step: int) -> None:
        self.edit(partial(editing.move, step=step))

    def action_nudge(self, step: int) -> None:
        assert self.plan
        with self._changing():
            for parameter in parameters_of(
                self.plan.scenario, self.chosen, self.plan.parts[self.chosen]
            )[:1]:
                self.apply(parameter.nudged(step))

    def action_history(self, step: int) -> None:
        self._close_form()
        self.preview.remember_odds()
        source, other = (self._earlier, self._later) if step < 0 else (self._later, self._earlier)
        if self.draft.undo() if step < 0 else self.draft.redo():
            self.redraw()
        elif source and (step < 0 or not self.draft.has_unsaved_edits):
            other.append(self.draft)
            self.switch_to(source.pop())
        else:
            self.notify(f"There is nothing to {'undo' if step < 0 else 'redo'}.", timeout=2)
            self.redraw()

    def action_tune(self) -> None:
        from chase.tui.planner.tuner import Tuner

        assert self.plan
        quarry = self.plan.runner_at(self.chosen) if self.chosen[:1] == (Side.QUARRY,) else None
        self.app.push_screen(Tuner(self.plan.scenario, quarry), self.apply)

    def action_what_if(self) -> None:
        from chase.tui.planner.whatif import WhatIfScreen

        self.app.push_screen(
            WhatIfScreen(editing.valid_scenario(self.draft), self.chosen), self.apply
        )

    def action_play(self) -> None:
        from chase.tui.screens.chase import ChaseScreen

        game = Game.begin(editing.valid_scenario(self.draft), fresh_seed())
        game.seating = seated(game.scenario)
        self.app.push_screen(ChaseScreen(game, saved=False))

    def action_warnings(self) -> None:
        found = self.plan.warnings() + self.plan.notes() if self.plan else []
        items: list[Item[add_menus.Callback]] = numbered(
            [(Text(w), partial(self._go_to, at)) for w, at in found]
        )
        if items:
            add_menus.show_menu(self, "Warnings and notes", items, wrap=True)
        else:
            self.notify("There are no warnings.", timeout=2)

    def action_fix(self) -> None:
        """Ask what an ambiguous number means and rewrite its file, until none is left."""

        def fixed() -> None:
            self.draft.follow()
            self.redraw()
            self.action_fix()

        if faults := self.draft.fixable:
            offer_fixes(self.app, BadFileError("", faults), self.draft.path or Path(), fixed)

    def action_save(self) -> None:
        file_dialogs.save(self)

    def action_save_as(self) -> None:
        file_dialogs.save_as(self)

    def action_print(self) -> None:
        file_dialogs.print_sheet(self)

    def action_keep(self) -> None:
        if isinstance(runner := self._part, Runner):
            file_dialogs.keep_runner(self, runner)

    def action_generate(self) -> None:
        add_menus.ask_theme(self)

    def action_more(self) -> None:
        add_menus.ask_more(self)

    def action_scroll_details(self, step: int) -> None:
        self._details.scroll_relative(y=step * self._details.size.height, animate=False)

    def action_leave(self) -> None:
        self._leave(self.dismiss)

    def before_quitting(self, leave: Callable[[], object]) -> None:
        self._leave(leave)

    def _leave(self, close: Callable[[], object]) -> None:
        def go() -> None:
            if self._recovery:
                self._recovery.discard()
            self._recovery = None
            close()

        if self.draft.unsaved:
            file_dialogs.ask_to_save(self, "leave", go)
        else:
            go()

    @property
    def _part(self) -> object:
        return self.plan and self.plan.parts[self.chosen]

    def _go_to(self, address: Address) -> None:
        self._close_form()
        self.redraw(address)

    def _close_form(self) -> None:
        if wrong := self.wrong_lines:
            self.notify(f"Left as it was: {wrong}.", severity="warning", markup=False)
        if self._editor:
            self._editor.remove()
            self._editor, self._outline.disabled = None, False
            self.remove_class("-editing")
            self.set_focus(self._outline)

    def _watch(self) -> None:
        self.keep_recovery_copy()
        if not self.is_active:
            return
        if self.draft.follow():
            self.preview.remember_odds()
            self._close_form()
            self.redraw()
        self.query_one(Notice).show_for(self.draft, self.plan)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self.preview.remember_odds()
        try:
            yield
        except ValidationError as error:
            words = printable(sentence(str(error)))
            self.notify(words, title="Not changed", severity="warning", markup=False)
