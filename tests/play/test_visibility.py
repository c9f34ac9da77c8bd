"""What the players' side can see."""

import pytest

from chase.engine.state import Status
from chase.engine.units import units
from chase.play import rulings
from chase.play.visibility import sight_of
from chase.scenario.model import Side
from tests.chases import game as new_game


def sight(game, side=Side.QUARRY):
    return sight_of(game.events, game.cursor, side)


def take(game, act):
    game.choose(next(choice for choice in game.prompt().choices if choice.kind.word == act))


def test_hunters_do_not_see_a_hiding_quarry():
    track = [{"length": 200, "hide": {"name": "Bin"}}, {"length": 900}]
    game = new_game(track, {"start": 190}, {"spd": 5})
    assert 0 in sight(game, Side.PURSUER).runners
    take(game, "hide")
    assert game.chase.states[0].status is Status.HIDING
    assert 0 not in sight(game, Side.PURSUER).runners


def test_nobody_sees_past_a_door_until_it_is_open():
    track = [{"length": 20}, {"kind": "door", "stays_open": True}, {"length": 900}]
    game = new_game(track, [{}, {"name": "Bo", "delay": 50}], {"start": 100, "delay": 0, "spd": 1})
    assert (2 in sight(game).nodes, 2 in sight(game).runners) == (False, False)
    game = new_game(track)
    while not game.chase.marks:
        assert 2 not in sight(game).nodes
        game.choose(game.by_style())
    assert 2 in sight(game).nodes


@pytest.mark.parametrize(("terrain", "feet"), [("obstructed", 300), ("dense", 150)])
def test_dense_terrain_halves_the_range_of_sight(terrain, feet):
    for lead, seen in ((feet, True), (feet + 5, False)):
        game = new_game([{"length": 900, "terrain": terrain}], {"start": lead}, {"spd": 20})
        assert (1 in sight(game).runners) == seen


def test_a_pursuer_is_known_from_when_it_is_first_seen():
    game = new_game([{"length": 2000}], {"start": 900}, {"spd": 20})
    known = [1 in sight(game).known]
    for far in (800, -800):
        rulings.move(game, 1, units(far))
        known.append(1 in sight(game).known)
    assert (known, 1 in sight(game).runners) == ([False, True, True], False)
