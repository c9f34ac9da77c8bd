"""What the chase screen opens over itself. Each is imported only when it is first wanted."""

from typing import TYPE_CHECKING

from rich.console import Group
from rich.text import Text

from chase.play.dice import fresh_seed
from chase.play.game import Game
from chase.play.seating import seated
from chase.report import why as reasons
from chase.report.ending import ending as ending_of
from chase.report.moments import moment_lines
from chase.scenario.model import Obstacle, Side
from chase.tui.screens.dialogs import Item, Menu, Page, numbered
from chase.tui.themes import inks

if TYPE_CHECKING:
    from chase.tui.screens.chase import ChaseScreen


def moments(screen: "ChaseScreen") -> None:
    lines = list(moment_lines(screen.table.chronicle, inks(screen.app)))
    start = max(n for n, (number, _) in enumerate(lines) if number <= screen.game.cursor)
    menu = Menu("Go to a moment", [Item("", text, number) for number, text in lines], start=start)
    screen.app.push_screen(menu, lambda number: None if number is None else screen.go_to(number))


def take_over(screen: "ChaseScreen") -> None:
    sight = screen.table.sight
    known = [sight.track.scenario.runners[runner] for runner in sight.runners + sight.heard]
    sides = [[sheet.name for sheet in known if sheet.side is side] for side in Side]
    groups = [
        (f"Every {side}", names) for side, names in zip(Side, sides, strict=True) if names[1:]
    ]
    groups += [(f"{sheet.name}, {sheet.side}", [sheet.name]) for sheet in known]

    def taken(names: list[str] | None) -> None:
        if names:
            screen.take_over(names)
            screen.moved(False)

    screen.app.push_screen(Menu("Take over as", numbered(groups)), taken)


def why(screen: "ChaseScreen") -> None:
    table = screen.table
    parts = reasons.why(table.chronicle, table.choices.offers, table.outlook, inks(screen.app))
    screen.app.push_screen(Page("Why?", *parts))


def overrule(screen: "ChaseScreen") -> None:
    from chase.tui.screens.overruling import Overruling

    screen.run_worker(Overruling(screen).open(), group="dialogs")


def write(screen: "ChaseScreen") -> None:
    from chase.tui.screens.overruling import Overruling

    screen.run_worker(Overruling(screen).write(), group="dialogs")


def seats(screen: "ChaseScreen") -> None:
    from chase.tui.screens.seats import SeatsDialog

    dialog = SeatsDialog(screen.game, screen.table.sight)
    screen.app.push_screen(dialog, lambda _: screen.moved(False))


def calculator(screen: "ChaseScreen") -> None:
    """Filled in for whoever acts, and for the next obstacle in sight."""
    from chase.tui.screens.calculator import CalculatorScreen

    game, sight = screen.game, screen.table.sight
    runner = game.acting
    if runner is None or not (sight.gm or game.scenario.runners[runner].side is sight.side):
        runner = game.scenario.on(game.seating.side)[0]
    state = game.chase.states[runner]
    ahead = (node.piece for node in sight.track.nodes[state.node :] if node.index in sight.nodes)
    obstacle = next((piece for piece in ahead if isinstance(piece, Obstacle)), None)
    sheet = game.referee.courses[runner].laden(state.dropped)
    screen.app.push_screen(CalculatorScreen(sheet, obstacle))


def ending(screen: "ChaseScreen") -> None:
    game, ink = screen.game, inks(screen.app)
    end = ending_of(screen.table.chronicle)
    about = Group(
        *(Text(fate) for fate in end.fates),
        *(Text(line, ink.faint) for line in (*end.mishaps, end.summary)),
        Text(),
    )

    def again() -> None:
        fresh = Game.begin(game.events[0].scenario, fresh_seed())
        fresh.seating = game.seating if game.seating.deciding else seated(fresh.scenario)
        screen.desk.close()
        screen.begin(fresh)
        screen.refresh_bindings()
        screen.moved(False)

    items = [
        Item(
            "a", "Try it yourself" if screen.pacer.replaying else "Another go, with new dice", again
        ),
        Item("m", "Go back to any moment", screen.action_moments),
        Item("e", "Export the journal", screen.action_export),
        Item("q", "Leave", screen.action_leave),
    ]
    menu = Menu(end.headline, items, about, leave="esc to look around", classes="-low")
    screen.app.push_screen(menu, lambda action: action() if action else None)
