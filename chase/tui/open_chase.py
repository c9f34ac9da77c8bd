"""From a file to the chase screen."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve
from textual.screen import Screen

from chase.play import save_index
from chase.play.dice import fresh_seed
from chase.play.game import Game
from chase.play.scripted_replay import replayed
from chase.play.seating import seated
from chase.scenario.model import Scenario
from chase.scenario.reading import load
from chase.tui.screens.chase import ChaseScreen

if TYPE_CHECKING:
    from chase.play.save_file import Saver


def played(scenario: Scenario) -> Screen[Any]:
    """The screen for a new chase, in which people play the players' side."""
    game = Game.begin(scenario, fresh_seed())
    game.seating = seated(scenario)
    return ChaseScreen(game, auto=True)


def resumed(saver: "Saver") -> Screen[Any]:
    """The screen that goes on with a save: its solo night, or else the chase itself."""
    if night := saver.game.seating.night:
        from chase.tui.solo.setup import SoloScreen

        return SoloScreen(resume=night.partition("/")[0])
    return ChaseScreen(saver.game, saver)


def opened(path: Path, replay: bool | None, *, players: bool = False) -> Screen[Any]:
    """With `replay` None: a recorded or finished chase is watched, and any other is played.

    With `players`, a chase that is played starts in the players' view.
    """
    if save_index.is_save(path):
        from chase.play import save_file

        saver = save_file.load(path)
        if saver.game.now.is_last if replay is None else replay:
            return ChaseScreen.replaying(saver.game, auto=True)
        if players:
            saver.game.seating = evolve(saver.game.seating, players_view=True)
        return resumed(saver)
    scenario = load(path)
    watch = bool(scenario.replay) if replay is None else replay
    if watch and scenario.replay:
        return ChaseScreen.replaying(replayed(scenario), auto=True)
    game = Game.begin(scenario, fresh_seed())
    if not watch:
        game.seating = evolve(seated(scenario), players_view=players)
    return ChaseScreen(game, auto=True)
