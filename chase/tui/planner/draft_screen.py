"""The planner's panels, kept in step with the draft. Its menus and dialogs work through this."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import OptionList

from chase.planning.document import edited
from chase.planning.draft import Draft
from chase.planning.parts import Address, Edit
from chase.planning.recovery import Recovery
from chase.play.data_folder import home
from chase.report.formatting import listed, sentence
from chase.report.planning.outline import Plan
from chase.scenario.quantities import ValidationError
from chase.scenario.values import printable
from chase.tui.full_screen import FullScreen
from chase.tui.jobs import JobChannel
from chase.tui.planner.details import Details
from chase.tui.planner.editor import Editor
from chase.tui.planner.notice import Notice
from chase.tui.planner.outline import Outline
from chase.tui.planner.track_preview import TrackPreview
from chase.tui.themes import inks
from chase.tui.widgets.form import Form
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.status_bar import StatusBar


class DraftScreen(FullScreen[None]):
    # The two widgets repaint themselves, so a move of the focus need not repaint the rest.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, path: Path | None = None, text: str | None = None) -> None:
        super().__init__()
        self.draft = Draft(path, text)
        self._recovery: Recovery | None = Recovery(home() / "recovery", path)
        self._recovery_failed = False
        self.plan: Plan | None = None
        self.preview, self._outline, self._details = TrackPreview(), Outline(), Details()
        self._editor: Editor | None = None
        self.job = JobChannel(self)

    @property
    def chosen(self) -> Address:
        return self._outline.chosen

    @property
    def wrong_lines(self) -> str:
        """The names of the open form's lines that have errors."""
        if not self._editor:
            return ""
        session = self._editor.session
        return listed([key.label.strip() for key in session.keys if key.name in session.errors])

    def compose(self) -> ComposeResult:
        yield from (StatusBar(id="banner", classes="banner"), self.preview, Notice())
        yield Horizontal(self._outline, self._details, id="desk")
        yield KeyFooter()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_chosen)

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

    def on_editor_edited(self) -> None:
        """The key is shown first, and the other panels follow."""
        self.call_after_refresh(self.redraw)

    def on_form_entered(self, _: Form.Entered) -> None:
        self.preview.remember_odds()

    def edit(self, change: Callable[[Draft, Address], Address]) -> None:
        with self.changing():
            self.redraw(change(self.draft, self.chosen))

    def apply(self, edits: list[Edit] | None) -> None:
        if edits:
            self._close_form()
            with self.changing():
                self.draft.change(edited(self.draft.text, edits))
                self.redraw()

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
    def changing(self) -> Iterator[None]:
        """Around a change to the draft: a refusal is shown, and the odds are compared."""
        self.preview.remember_odds()
        try:
            yield
        except ValidationError as error:
            words = printable(sentence(str(error)))
            self.notify(words, title="Not changed", severity="warning", markup=False)
