"""The planner's screen, and the action behind each of its keys."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from chase.planning import editing
from chase.planning.draft import Draft
from chase.planning.parameters import parameters_of
from chase.planning.parts import parts, title_of
from chase.play.dice import fresh_seed
from chase.play.game import Game
from chase.play.seating import seated
from chase.report.planning.form import FormSession
from chase.report.track_map import LEGEND
from chase.scenario.faults import BadFileError
from chase.scenario.model import Runner, Side
from chase.tui.planner import add_menus, file_dialogs, sheet_dialogs
from chase.tui.planner.draft_screen import DraftScreen
from chase.tui.planner.editor import Editor
from chase.tui.planner.keys import BINDINGS, IN_A_FORM, WITH_FAULTS
from chase.tui.screens.dialogs import Item, numbered
from chase.tui.screens.fix_dialog import offer_fixes
from chase.tui.widgets.minimap import Minimap

_WATCH_SECONDS = 0.4


class PlannerScreen(DraftScreen):
    CSS_PATH = "planner.tcss"
    AUTO_FOCUS = "Outline"
    HELP = f"""Click a part in the list or on the map to choose it, and again to edit it. The red
    bars under the map show where runners get caught. In the list, ▸ marks those who flee and ◂
    those who chase.

    If you edit the file in another program, the planner shows each change when you save it.

    {LEGEND}"""
    BINDINGS: ClassVar[list[BindingType]] = BINDINGS

    def __init__(self, path: Path | None = None, text: str | None = None) -> None:
        super().__init__(path, text)
        self._sheet_edits = sheet_dialogs.SheetEdits(self)
        self._earlier: list[Draft] = []
        self._later: list[Draft] = []
        """The drafts that undo and redo lead to, on either side of a generated chase."""

    def on_mount(self) -> None:
        self.redraw()
        self.set_interval(_WATCH_SECONDS, self._watch)
        self.action_fix()
        if self._recovery:
            file_dialogs.offer_recovery(self, self._recovery.found())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not any(action == b.action.partition("(")[0] for b in Binding.make_bindings(BINDINGS)):
            return True
        if action == "fix":
            return bool(self.draft.fixable)
        if self._editor or self.draft.faults:
            return action in (IN_A_FORM if self._editor else WITH_FAULTS)
        return action != "done" and (action != "keep" or isinstance(self._part, Runner))

    def on_minimap_picked(self, event: Minimap.Picked) -> None:
        if self.plan and (address := self.plan.address_of(event.node)) == self.chosen:
            self.action_edit()
        elif self.plan:
            if self._editor:
                self.action_done()
            self._go_to(address)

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

    @on(OptionList.OptionSelected, "#outline")
    def action_edit(self) -> None:
        if self._editor or self.draft.faults:
            return
        with self.changing():
            self.redraw(editing.made_editable(self.draft, self.chosen))
            self._editor = Editor(FormSession(self.draft, self.chosen))
            self._sheet_edits.form_opened()
            self._outline.disabled = True
            self.query_one("#desk").mount(self._editor, after=self._outline)
            self.set_class(isinstance(self._part, Runner), "-runner").add_class("-editing")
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
        self._sheet_edits.form_closed()

    def action_party(self) -> None:
        add_menus.ask_party(self)

    def action_add(self) -> None:
        add_menus.ask_what_to_add(self)

    def action_copy(self) -> None:
        self.edit(editing.copy)

    def action_delete(self) -> None:
        delete = partial(self.edit, editing.delete)
        with self.changing():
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
        with self.changing():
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
            sheet_dialogs.keep_runner(self, runner)

    def action_generate(self) -> None:
        add_menus.ask_theme(self, self.start_from)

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
