"""The record of what the player has seen in solo play, which is kept from night to night."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from chase.planning.generating.seen import NOTHING_SEEN, Seen
from chase.play.data_folder import home
from chase.play.game import Game
from chase.play.solo.night import Night
from chase.scenario.faults import BadFileError
from chase.scenario.files import write_atomically
from chase.scenario.toml_text import read_text


def load() -> Seen:
    """The stored record. It only affects variety, so a missing or damaged one counts as empty."""
    try:
        return Seen({key: int(times) for key, times in json.loads(read_text(_path())).items()})
    except (BadFileError, ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        return NOTHING_SEEN


def remember(night: Night, game: Game, lines: Iterable[str]) -> Night:
    """Add the night's finished chase, with the lines read in it, to the stored record.

    It is added to the night's own copy too. Chases are built from that copy alone, so that other
    nights played in the meantime do not change this one.
    """
    assert night.passage
    met = [night.passage.theme, night.nemesis.name, *_places(game), *lines]
    with suppress(OSError):
        write_atomically(_path(), json.dumps(load().plus(met).counts))
    return evolve(night, seen=night.seen.plus(met))


def _places(game: Game) -> Iterator[str]:
    """The chase's title and every name on its track. A piece that the player ran counts twice."""
    track, ours = game.now.track, game.scenario.on(game.seating.side)
    run = {index for event in game.past if event.runner in ours for index in event.path}
    yield game.scenario.title
    yield from (node.name for node in track.nodes)
    yield from (track[index].name for index in sorted(run))


def _path() -> Path:
    return home() / "seen.json"
