"""What the chase screen opens over itself. Each is imported only when it is first wanted."""

from collections.abc import Awaitable, Callable
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve
from rich.console import Group
from rich.text import Text

from chase.engine.action import Choice
from chase.engine.state import Status
from chase.play.dice import fresh_seed
from chase.play.game import Game
from chase.play.other_actions import other_actions, take
from chase.play.seating import seated
from chase.report import why as reasons
from chase.report.ending import ending as ending_of
from chase.report.odds_commentary import choice_name
from chase.report.timeline import moment_lines, set_aside_lines
from chase.scenario.model import Obstacle, Side
from chase.tui.screens.dialogs import Item, Menu, Page, numbered
from chase.tui.themes import inks

if TYPE_CHECKING:
    from chase.tui.screens.chase import ChaseScreen


def moments(screen: "ChaseScreen") -> None:
    """Every moment of the record, and then any other way that it went."""
    game, lines = screen.game, list(moment_lines(screen.table.chronicle, inks(screen.app)))
    start = max(n for n, (number, _) in enumerate(lines) if number <= game.cursor)
    items: list[Item[partial[None]]] = [
        *(Item("", text, partial(screen.go_to, number)) for number, text in lines),
        *(
            Item("", text, partial(screen.restore, record))
            for record, text in set_aside_lines(game)
        ),
    ]
    menu = Menu("Go to a moment", items, start=start)
    screen.app.push_screen(menu, lambda go: go() if go else None)


def take_over(screen: "ChaseScreen") -> None:
    sight = screen.table.sight
    known = [sight.track.scenario.runners[runner] for runner in sight.known]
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
    from chase.tui.screens.ruling_dialogs import RulingDialogs

    if screen.game.underway:
        screen.notify("Finish this action first, or take it back with Esc.")
    else:
        _in_series(screen, RulingDialogs(screen).open)


def write(screen: "ChaseScreen") -> None:
    from chase.tui.screens.ruling_dialogs import RulingDialogs

    _in_series(screen, RulingDialogs(screen).write)


def _in_series(screen: "ChaseScreen", dialogs: Callable[[], Awaitable[None]]) -> None:
    async def run() -> None:
        await dialogs()
        screen.in_dialogs = False
        screen.refresh_bindings()
        screen.redraw()

    screen.autoplay.halt()
    screen.in_dialogs = True
    screen.run_worker(run(), group="dialogs")


def seats(screen: "ChaseScreen") -> None:
    from chase.tui.screens.seats import SeatsDialog

    dialog = SeatsDialog(screen.game, screen.table.sight)
    screen.app.push_screen(dialog, lambda _: screen.moved(False))


def calculator(screen: "ChaseScreen") -> None:
    """Filled in for whoever acts, and for the next obstacle in sight."""
    from chase.tui.screens.calculator import CalculatorScreen

    game, sight = screen.game, screen.table.sight
    runner = game.acting
    if runner is None or not sight.shows_sheet(runner):
        runner = game.scenario.on(game.seating.side)[0]
    state = game.chase.states[runner]
    obstacle = None
    for node in sight.track.nodes[state.node :]:
        if node.index in sight.nodes and isinstance(piece := node.piece, Obstacle):
            jump = node.jump
            obstacle = evolve(
                piece,
                runup=Fraction(jump.runup or 0),
                takeoff=jump.takeoff,
                landing=jump.landing,
                weather=jump.weather,
            )
            break
    sheet = game.referee.courses[runner].laden(state.resources.dropped)
    screen.app.push_screen(CalculatorScreen(sheet, obstacle))


def ending(screen: "ChaseScreen") -> None:
    game, ink = screen.game, inks(screen.app)
    end = ending_of(screen.table.chronicle)
    about = Group(
        *(Text(line, "italic") for line in screen.table.chronicle.entry(game.cursor).verdicts[-1:]),
        *(Text(fate) for fate in end.fates),
        *(Text(line, ink.faint) for line in (*end.mishaps, end.summary)),
        Text(),
    )

    def again() -> None:
        fresh = Game.begin(game.events[0].scenario, fresh_seed())
        ours = (sheet.name for sheet in fresh.scenario.runners if sheet.side is game.seating.side)
        fresh.seating = game.seating
        if not game.seating.deciding:
            pauses = seated(fresh.scenario).pause_at_contact and not game.seating.solo
            fresh.seating = evolve(game.seating, deciding=frozenset(ours), pause_at_contact=pauses)
        screen.desk.close()
        screen.begin(fresh)
        screen.refresh_bindings()
        screen.moved(False)

    go_on = Item("n", "Go on into the night", screen.action_leave)
    label = "Try it yourself" if screen.autoplay.replaying else "Another go"
    another = Item("a", label, lambda: screen.autosaver.before_leaving(again))
    items = [go_on if game.seating.night else another]
    hero, quarry = _player(game), game.scenario.on(Side.QUARRY)[0]
    if (game.chase.states[quarry].status is Status.ESCAPED) != (hero == quarry):
        # A fall is often the end before there is another choice, so a coin is offered here.
        for kind, offer in other_actions(game, hero):
            if isinstance(offer, Choice):
                label = f"{kind.label}: that never happened"
                items.insert(0, Item("i", label, partial(_take, screen, hero, offer)))
    if screen.check_action("aside", ("debrief",)):
        items.append(Item("b", "Debrief: luck or judgement?", lambda: debrief(screen)))
    if game.seating.undo:
        items.append(Item("m", "Go back to any moment", lambda: moments(screen)))
    items.append(Item("e", "Export the journal", screen.action_export))
    if not game.seating.night:
        items.append(Item("q", "Leave", screen.action_leave))
    menu = Menu(end.headline, items, about, leave="esc to look around", classes="-low")
    screen.app.push_screen(menu, lambda action: action() if action else None)


def debrief(screen: "ChaseScreen") -> None:
    from chase.tui.screens.debrief import DebriefScreen

    def again(number: int | None) -> None:
        """Where there is no undo, the second try is only practice."""
        if number is None:
            ending(screen)
        elif screen.game.seating.undo:
            screen.go_to(number)
        else:
            practice = Game(screen.game.events[: number + 1], screen.game.seed)
            practice.seating = evolve(screen.game.seating, undo=True, night="")
            screen.app.push_screen(type(screen)(practice, saved=False), lambda _: ending(screen))

    screen.app.push_screen(DebriefScreen(screen.game), again)


def kit(screen: "ChaseScreen") -> None:
    """The menu of other actions, each under its own letter."""
    game, ink, items = screen.game, inks(screen.app), list[Item[Choice | str]]()
    runner = _player(game)
    for kind, offer in other_actions(game, runner):
        label = (
            Text(kind.item, ink.faint)
            if isinstance(offer, str)
            else Text(choice_name(game.now, offer))
        )
        label.append(f"  {kind.rule}", ink.faint)
        items.append(
            Item("" if any(item.key == kind.key for item in items) else kind.key, label, offer)
        )
    if items:
        screen.app.push_screen(Menu("Other actions", items), lambda it: _take(screen, runner, it))
    else:
        screen.notify("There is nothing else to do just now.")


def _player(game: Game) -> int:
    """Whose other actions are listed: the hero's in solo play, or else the acting runner's."""
    solo = game.seating.solo or game.acting is None
    return game.scenario.on(game.seating.side)[0] if solo else game.acting or 0


def _take(screen: "ChaseScreen", runner: int, offer: Choice | str | None) -> None:
    if isinstance(offer, str):
        screen.notify(offer, markup=False)
    elif offer:
        take(screen.game, runner, offer)
        screen.ruled()
