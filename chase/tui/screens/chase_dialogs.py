"""The menus and dialogs that the chase screen opens over itself."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from attrs import evolve
from rich.text import Text
from textual.screen import Screen

from chase.controller import Controller, Reason
from chase.play.game import Game
from chase.play.record import Event
from chase.report.timeline import moment_lines, set_aside_lines
from chase.scenario.model import Obstacle, Side
from chase.tui.screens.dialogs import Item, Menu, call_picked, numbered
from chase.tui.themes import inks

Command = Item[Callable[[], object]]


def moments(screen: Screen[Any], controller: Controller) -> None:
    """The menu of every moment in the record, and then of any other way that the chase went."""

    def restore(record: list[Event]) -> None:
        with controller.changing(Reason.REWIND):
            game.restore(record)

    game, lines = controller.game, list(moment_lines(controller.log, inks(screen.app)))
    start = max(n for n, (number, _) in enumerate(lines) if number <= game.cursor)
    items = [Item("", text, partial(controller.go_to, number)) for number, text in lines]
    items += [Item("", Text(text), partial(restore, old)) for old, text in set_aside_lines(game)]
    screen.app.push_screen(Menu("Go to a moment", items, start=start), call_picked)


def take_over(screen: Screen[Any], controller: Controller) -> None:
    """The menu of runners that a person can play from this moment of a replay."""
    sight = controller.log.sight(controller.game.cursor)
    known = [sight.track.scenario.runners[runner] for runner in sight.known]
    sides = {side: [sheet.name for sheet in known if sheet.side is side] for side in Side}
    groups = [(f"Every {side}", names) for side, names in sides.items() if len(names) > 1]
    groups += [(f"{sheet.name}, {sheet.side}", [sheet.name]) for sheet in known]
    items = numbered([(label, partial(controller.take_over, names)) for label, names in groups])
    screen.app.push_screen(Menu("Take over as", items), call_picked)


def seats(screen: Screen[Any], controller: Controller) -> None:
    from chase.tui.screens.seats import SeatsDialog

    screen.app.push_screen(SeatsDialog(controller))


def calculator(screen: Screen[Any], controller: Controller) -> None:
    """The jump calculator, filled in for whoever acts and for the next obstacle in sight."""
    from chase.tui.screens.calculator import CalculatorScreen

    game = controller.game
    sight, runner = controller.log.sight(game.cursor), game.acting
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
    screen.app.push_screen(CalculatorScreen(sheet, obstacle, game.scenario.jumps))


def player(game: Game) -> int:
    """Whose other actions are listed: the acting runner's, unless those are secret from players."""
    ours = game.scenario.on(game.seating.side)
    if game.acting is None or (game.seating.players_view and game.acting not in ours):
        return ours[0]
    return game.acting
