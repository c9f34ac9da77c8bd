"""The form for one part. Every key that is typed goes to the draft at once."""

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Static

from chase.report.planning.form import FormSession
from chase.scenario.form_text import kind_of
from chase.scenario.key import Key
from chase.scenario.keys import FROM_SHEET
from chase.scenario.sheet_lookup import cast_paths
from chase.tui.widgets.form import Form


class Editor(Vertical):
    class Edited(Message):
        """The draft may have changed."""

    def __init__(self, session: FormSession) -> None:
        super().__init__()
        self.session = session
        self._form = Form(
            session.keys,
            session.typed,
            session.blanks,
            folded=session.folded,
            inherited=session.inherited,
        )
        self._help = Static(id="help", markup=False)
        self.border_title, self.border_subtitle = "Edit", "Enter or Esc when done"

    def compose(self) -> ComposeResult:
        yield VerticalScroll(self._form, can_focus=False)
        yield self._help

    def on_mount(self) -> None:
        next(iter(self._form.fields.values())).control.focus()

    def focus_error(self) -> None:
        self._form.fields[next(iter(self.session.errors))].control.focus()

    def on_form_entered(self, event: Form.Entered) -> None:
        self.session.settle()
        self._help.update(_help(event.key), layout=False)

    def on_form_changed(self, event: Form.Changed) -> None:
        self.session.apply(self._form.typed, event.key.name)
        self._form.show_errors(self.session.errors)
        self._form.show_blanks(self.session.blanks, self.session.inherited)
        self.post_message(self.Edited())


def _help(key: Key) -> str:
    words, kind = key.help.replace("`", ""), kind_of(key)
    if key.name == FROM_SHEET.name:
        return f"A character file, or one of these: {', '.join(cast_paths())}"
    plain = kind.options or kind.hint in ("text", "a name")
    return words if plain else f"{words} ({kind.hint.strip('{ }')})"
