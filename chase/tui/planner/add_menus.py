"""The menus of things to add, of other commands, and of generated chases."""

from collections.abc import Callable, Mapping
from functools import partial
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any

from rich.text import Text

from chase.odds.results import Progress
from chase.planning import editing, templates
from chase.planning.draft import Draft
from chase.planning.parts import Address, parts, title_of
from chase.planning.recasting import Members, add_party, recast
from chase.play.dice import fresh_seed
from chase.play.parties import Party
from chase.report.formatting import listed
from chase.report.planning.words import power_facts, size_of
from chase.scenario.characters import cast
from chase.scenario.model import Fork, Piece, Power, Route, Runner, Side
from chase.scenario.reading import structure
from chase.scenario.toml_text import parse_toml
from chase.scenario.values import printable
from chase.scenario.writing import to_toml
from chase.tui.base_app import in_metres
from chase.tui.keys import commands_of
from chase.tui.planner.draft_screen import DraftScreen
from chase.tui.screens.dialogs import Item, Menu, numbered
from chase.tui.themes import inks

if TYPE_CHECKING:
    from chase.scenario.stat_blocks.importing import Character

Callback = Callable[[], object]
_BLANK_SHEETS: dict[str, dict[str, Any]] = {
    "Palladium": {"name": "Someone", "ps": 12, "pp": 12, "spd": 18},
    "AD&D": {"name": "Someone", "str": 12, "dex": 12, "move": 12},
}


def show_menu(
    screen: DraftScreen,
    title: str,
    items: list[Item[Callback]],
    about: str = "",
    *,
    wrap: bool = False,
) -> None:
    """Show a menu, and call the function of the item that is picked."""
    menu = Menu(
        title, items, Text(f"{about}\n") if about else None, classes="" if wrap else "planning"
    )

    def chosen(callback: Callback | None) -> None:
        if callback:
            screen.call_later(callback)

    screen.app.push_screen(menu, chosen)


def ask_more(screen: DraftScreen) -> None:
    """Show a clickable menu of the commands that the footer has no room for."""
    hidden = [b for node, b in commands_of(screen) if node is screen and not b.show]
    items: list[Item[Callback]] = [
        Item(key, binding.tooltip, partial(screen.run_action, binding.action))
        for binding in hidden
        if (key := screen.app.get_key_display(binding)) != "→"
    ]
    show_menu(screen, "More", items)


def ask_what_to_add(screen: DraftScreen) -> None:
    scenario, chosen = editing.valid_scenario(screen.draft), screen.chosen
    items: list[Item[Callback]] = [
        Item("p", "A piece: ground, a fence, a gap, a door, a fork…", partial(_ask_piece, screen)),
        Item("q", "A quarry: someone who flees", partial(_ask_runner, screen, Side.QUARRY)),
        Item("c", "A pursuer: something that chases", partial(_ask_runner, screen, Side.PURSUER)),
        Item("y", "Your party", partial(ask_party, screen)),
        Item("s", "A stat block, pasted as it is written", partial(_ask_paste, screen)),
    ]
    if runner := editing.enclosing(scenario, chosen, Runner):
        whose = Text(f"A power for {title_of(parts(scenario)[runner])}: a spell, a weapon…")
        items.append(Item("w", whose, partial(_ask_power, screen)))
    if editing.enclosing(scenario, chosen, Fork):
        items.append(Item("r", "A route at this fork", partial(screen.edit, editing.add_route)))
    if (way := editing.enclosing(scenario, chosen, Route)) and screen.plan:
        route = screen.plan.parts[way]
        if isinstance(route, Route) and route.rejoins:
            items.append(
                Item("f", "A finish for this route", partial(screen.edit, editing.add_finish))
            )
    show_menu(screen, "Add", items)


def _ask_piece(screen: DraftScreen) -> None:
    def item(table: Mapping[str, Any]) -> tuple[Text, Callback]:
        piece = structure(Piece, table, "pieces")
        size = size_of(piece, in_metres(screen.app))
        about = f"{piece.kind:<8}{size:>9}  {piece.text or 'A short cut and a long way.'}"
        return _row(screen, piece.name, about), partial(
            screen.edit, partial(editing.add_piece, table=table)
        )

    show_menu(screen, "Add a piece", _lettered([item(table) for table in templates.ready_made()]))


def _ask_power(screen: DraftScreen) -> None:
    def item(table: Mapping[str, Any]) -> tuple[Text, Callback]:
        power = structure(Power, table, "powers")
        about = " · ".join(power_facts(power, in_metres(screen.app)))
        add = partial(screen.edit, partial(editing.add_power, table=table))
        return _row(screen, power.name, about), add

    rows = [item(table) for table in templates.ready_made("power")]
    show_menu(screen, "Add a power", _lettered(rows), "Pick one like yours, and then edit it.")


def _ask_runner(screen: DraftScreen, side: Side) -> None:
    def adding(table: Mapping[str, Any]) -> Callback:
        def add(draft: Draft, _: Address) -> Address:
            return editing.add_runners(draft, side, table)

        return partial(screen.edit, add)

    def item(sheet: str, runner: Runner) -> tuple[Text, Callback]:
        return _row(screen, runner.name, runner.notes or printable(sheet)), adding(
            {"name": runner.name, "sheet": sheet}
        )

    sheets = [*templates.own_sheets(screen.draft.folder), *cast().items()]
    sheets.sort(key=lambda pair: pair[1].side is not side)
    blanks = [
        (_row(screen, f"New {game} sheet", "An average character, for you to edit."), adding(table))
        for game, table in _BLANK_SHEETS.items()
    ]
    show_menu(screen, f"Add a {side}", _lettered([*blanks, *(item(*pair) for pair in sheets)]))


def _ask_paste(screen: DraftScreen) -> None:
    from chase.tui.party.paste_dialog import PasteDialog

    def ask_side(characters: "list[Character] | None") -> None:
        if not characters:
            return
        tables = [parse_toml(each.toml, "") for each in characters]

        def adding(side: Side) -> Callback:
            return partial(screen.edit, lambda draft, _: editing.add_runners(draft, side, *tables))

        items = [
            Item("q", "A quarry: someone who flees", adding(Side.QUARRY)),
            Item("c", "A pursuer: something that chases", adding(Side.PURSUER)),
        ]
        show_menu(screen, f"Add {listed([each.runner.name for each in characters])} as", items)

    screen.app.push_screen(PasteDialog("Add to the chase"), ask_side)


def ask_party(screen: DraftScreen) -> None:
    from chase.tui.party.choosing import members_of, party_row, with_parties

    side = editing.valid_scenario(screen.draft).players

    def put(party: Party, change: Callable[[Draft, Members], list[str] | None]) -> None:
        if members := members_of(screen.app, party):
            with screen.changing():
                if changes := change(screen.draft, members):
                    screen.notify("\n".join(changes), markup=False, timeout=8)
                screen.redraw((str(side), 0))

    def ask(parties: list[Party]) -> None:
        whom = "quarry" if side is Side.QUARRY else "pursuers"
        ways = {f" in place of the {whom}": recast, f" as well as the {whom}": add_party}
        rows: list[tuple[str | Text, Callback]] = [
            (party_row(party, words), partial(put, party, change))
            for party in parties
            for words, change in ways.items()
        ]
        show_menu(screen, "Put your party in", numbered(rows))

    with_parties(screen.app, ask)


def ask_theme(screen: DraftScreen, start_from: Callable[[str], None]) -> None:
    """Ask where to set a generated chase, and give its text to `start_from`."""
    from chase.planning.generating.themes import themes

    def generate(theme: str | None) -> None:
        screen.notify("Making a chase…", timeout=1)
        screen.job.start(partial(_generated_text, theme, fresh_seed()), start_from)

    choices: list[tuple[str | Text, Callback]] = [("Anywhere", partial(generate, None))]
    for name, theme in themes().items():
        choices.append((_row(screen, theme.title, theme.text), partial(generate, name)))
    about = "It will be a new chase, with its own file. Undo brings this one back."
    show_menu(screen, "Start from a generated chase", numbered(choices), about)


def _generated_text(theme: str | None, seed: int, progress: Progress) -> str:
    from chase.planning.generating.generate import build

    return to_toml(build(theme, seed, progress=progress).scenario)


def _lettered(rows: list[tuple[Text, Callback]]) -> list[Item[Callback]]:
    return [Item(ascii_lowercase[n : n + 1], *row) for n, row in enumerate(rows)]


def _row(screen: DraftScreen, name: str, about: str) -> Text:
    left = Text(name)
    left.truncate(19, overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", (about.replace("\n", " "), inks(screen.app).faint))
