"""The party screen: the members of the remembered party, and the ways to change them."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import OptionList, Static

from chase.play import parties
from chase.play.parties import Member, Party
from chase.report.character_card import sheet_table
from chase.report.formatting import counted, listed, sentence
from chase.report.planning.words import speed
from chase.scenario.characters import cast, locate_sheet
from chase.scenario.faults import BadFileError
from chase.scenario.files import is_bundled
from chase.scenario.key import Key
from chase.scenario.model import Side
from chase.scenario.quantities import ValidationError
from chase.scenario.reading_notes import runner_remarks
from chase.scenario.stat_blocks.importing import Character
from chase.scenario.values import NAME, printable
from chase.tui.base_app import in_metres
from chase.tui.full_screen import FullScreen
from chase.tui.keys import quiet
from chase.tui.party.file_dialog import ask_for_sheet
from chase.tui.party.paste_dialog import PasteDialog
from chase.tui.scene.portrait import portrait
from chase.tui.screens.dialogs import Item, Menu, call_picked, numbered
from chase.tui.screens.fix_dialog import offer_fixes
from chase.tui.screens.form_dialog import FormDialog
from chase.tui.themes import inks
from chase.tui.widgets.buttons import KeyButton, key_button
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.status_bar import StatusBar

_NAME = Key("name", NAME, "What the party is called")
_PORTRAIT, _WIDE = (22, 11), 100
"""The portrait's columns and rows, and the least width of a screen that has room for it."""
_BUTTONS = {
    "Members": (
        quiet("p", "paste", "Paste sheet"),
        quiet("f", "add_file", "Add a file"),
        quiet("c", "add_cast", "Ready-made"),
        quiet("x,delete", "remove", "Remove"),
    ),
    "Party": (
        quiet("s", "switch", "Switch"),
        quiet("n", "new", "New party"),
        quiet("r", "rename", "Rename"),
        quiet("d", "delete", "Delete"),
    ),
}
_EMPTY = (
    "Nobody is in this party yet.\n\nPaste your players’ stat blocks as they are written, one at a"
    " time or all together. The party is saved as you go, and remembered next time."
)


class PartyScreen(FullScreen[None]):
    DEFAULT_CSS = """
    PartyScreen #panels { height: 1fr; }
    PartyScreen #members { width: 36; height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
    PartyScreen #card { width: 1fr; padding: 0 1; }
    PartyScreen .buttons { height: 1; margin: 0 1 1 1; }
    PartyScreen .buttons Static { width: 8; color: $text-muted; }
    PartyScreen KeyButton { width: 1fr; min-width: 0; max-width: 24; margin-left: 1; }
    """
    HELP = """A party is a named list of character files. Every change is saved at once, and the
    party that you used last is remembered. Removing a member or deleting a party deletes no
    character file. To bring a member up to date, paste the new sheet under the same name."""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(binding for row in _BUTTONS.values() for binding in row),
        Binding("tab", "app.focus_next", "Next"),
        Binding("escape,q", "dismiss", "Back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._parties: list[Party] = []
        self._members: list[Member] = []
        self._error: BadFileError | None = None
        """Why the list of parties cannot be read."""
        self._list = OptionList(id="members", classes="plain panel")
        self._card = Static(markup=False)

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        with Horizontal(id="panels"):
            yield self._list
            yield VerticalScroll(self._card, id="card", classes="panel")
        for heading, row in _BUTTONS.items():
            with Horizontal(Static(heading), classes="buttons"):
                yield from map(key_button, row)
        yield KeyFooter()

    def on_mount(self) -> None:
        self._reload()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        # A button that was clicked would otherwise keep the arrow keys from the list.
        self._list.focus()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        if (member := self._member) and member.error:
            offer_fixes(self.app, member.error, member.path, self._reload)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs = {"remove": self._members, "switch": self._parties[1:], "delete": self._parties}
        return action == "dismiss" or (not self._error and bool(needs.get(action, True)))

    def redraw(self) -> None:
        title = Text.assemble(("Party  ", inks(self.app).faint), (self._party.name, "bold"))
        others = f"one of {len(self._parties)} parties" if self._parties[1:] else ""
        self.query_one(StatusBar).show(title, Text(others))
        self._card.update(Group(*self._card_lines()))

    def action_paste(self) -> None:
        def add(characters: list[Character] | None) -> None:
            for each in characters or ():
                self._change(parties.add_pasted, each.runner.name, each.toml)

        self.app.push_screen(PasteDialog("Add to the party", self._confirm_replacing), add)

    def action_add_file(self) -> None:
        def add(name: str) -> None:
            parties.add_file(self._party.name, locate_sheet(name))
            self._reload()

        ask_for_sheet(self.app, add)

    def action_add_cast(self) -> None:
        people_first = sorted(cast().items(), key=lambda pair: pair[1].side is not Side.QUARRY)
        rows = [
            (Text(runner.name), partial(self._change, parties.add_file, locate_sheet(stem)))
            for stem, runner in people_first
            if all(member.sheet != stem for member in self._members)
        ]
        self.app.push_screen(Menu("Add a ready-made character", numbered(rows)), call_picked)

    def action_remove(self) -> None:
        if member := self._member:
            about = f"The character file is kept:\n{member.path}"
            remove = partial(self._change, parties.remove, member)
            self._ask(f"Remove {member.name} from the party?", about, "Remove", remove)

    def action_switch(self) -> None:
        def switch(name: str | None) -> None:
            if name:
                self._attempt(partial(parties.remember, name))

        rows = [
            (Text.assemble(p.name, (f"  {counted(len(p.sheets), 'member')}", "dim")), p.name)
            for p in self._parties[1:]
        ]
        self.app.push_screen(Menu("Switch to", numbered(rows)), switch)

    def action_new(self) -> None:
        self._ask_name("New party", parties.create, {})

    def action_rename(self) -> None:
        old = self._party.name
        self._ask_name("Rename the party", partial(parties.rename, old), {"name": old})

    def action_delete(self) -> None:
        about = "Its members’ character files are kept."
        delete = partial(self._change, parties.delete)
        self._ask(f"Delete the party {self._party.name}?", about, "Delete", delete)

    @property
    def _party(self) -> Party:
        return self._parties[0] if self._parties else Party(parties.FIRST_NAME)

    @property
    def _member(self) -> Member | None:
        return None if self._list.highlighted is None else self._members[self._list.highlighted]

    def _ask(self, title: str, about: str, verb: str, then: Callable[[], object]) -> None:
        items: list[Item[Callable[[], object]]] = [
            Item("n", "No, leave it as it is", self.redraw),
            Item("y", f"Yes, {verb.lower()}", then),
        ]
        self.app.push_screen(Menu(title, items, printable(f"{about}\n")), call_picked)

    def _confirm_replacing(self, characters: list[Character], go_on: Callable[[], object]) -> None:
        namesakes = (self._party.namesake(each.runner.name) for each in characters)
        if names := [member.name for member in namesakes if member]:
            about = f"The party has {listed(names)} already. To keep both, change the pasted name."
            self._ask("Replace the old sheet?", about, "Replace", go_on)
        else:
            go_on()

    def _ask_name(self, title: str, use: Callable[[str], None], typed: dict[str, str]) -> None:
        def apply(values: dict[str, Any]) -> None:
            try:
                use(values["name"])
            except BadFileError as error:
                raise ValidationError(str(error)) from None
            self._reload()

        self.app.push_screen(FormDialog(title, [_NAME], apply, typed, ["name"]))

    def _change(self, change: Callable[..., object], *arguments: object) -> None:
        """Call a function of `parties` on the party that is shown."""
        self._attempt(partial(change, self._party.name, *arguments))

    def _attempt(self, change: Callable[[], object]) -> None:
        try:
            change()
        except (BadFileError, ValidationError) as error:
            self.notify(str(error), title="Not changed", severity="error", markup=False)
        self._reload()

    def _reload(self) -> None:
        """Read the store again, and highlight the newest member if there is one."""
        before: set[Path] = {member.path for member in self._members}
        was, name = self._list.highlighted or 0, self._party.name
        try:
            self._parties, self._error = parties.saved(), None
        except BadFileError as error:
            self._parties, self._error = [], error
        self._members = self._party.members()
        self._list.set_options(map(self._row, self._members))
        new = [n for n, member in enumerate(self._members) if member.path not in before]
        if self._members:
            stays = min(was, len(self._members) - 1) if name == self._party.name else 0
            self._list.highlighted = new[0] if new else stays
        self._list.border_title = counted(len(self._members), "member")
        for button in self.query(KeyButton):
            button.disabled = not self.check_action(button.name or "", ())
        self.redraw()

    def _row(self, member: Member) -> Text:
        ink, name = inks(self.app), Text(f" {member.name}")
        name.truncate(23, overflow="ellipsis", pad=True)
        if not (runner := member.runner):
            return name + Text(" ✗ faulty" if member.path.exists() else " ✗ missing", ink.bad)
        return name + Text(f" {speed(runner)}", ink.faint)

    def _card_lines(self) -> Iterator[Text | Table]:
        ink, member = inks(self.app), self._member
        if not member:
            yield Text(str(self._error), ink.bad) if self._error else Text(_EMPTY)
            return
        if runner := member.runner:
            yield Text(runner.name, ink.quarry)
            yield Text(f"{runner.notes}\n" if runner.notes else "", "italic")
            sheet = Table.grid(padding=(0, 3))
            picture = [portrait(runner, *_PORTRAIT)] if self.size.width >= _WIDE else []
            sheet.add_row(*picture, sheet_table(runner, ink, in_metres(self.app)))
            yield sheet
            yield from (Text(f"\n{sentence(words)}") for words in runner_remarks(runner))
        elif member.error:
            yield Text(member.name, "bold")
            yield from (Text(printable(sentence(str(f))), ink.bad) for f in member.error.faults)
            if any(fault.fixes for fault in member.error.faults):
                yield Text("Press Enter to fix it.")
        where = "A ready-made character" if is_bundled(member.path) else member.path
        yield Text(printable(f"\n{where}"), ink.faint)
