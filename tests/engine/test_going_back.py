"""Going back the way that a runner came."""

import pytest

from chase.engine.state import Stage, Status
from chase.engine.units import feet
from chase.play import rulings
from tests.chases import game
from tests.engine.tables import do, fork, ground, other_choices, others, piece, take, turn, where

BO = {"name": "Bo"}


def back(run):
    turn(run)
    return {c.kind.name: feet(c.distance) for c in other_choices(run) if c.kind.backward}


def test_it_is_careful_or_flat_out_by_the_usual_rules():
    run = game([ground(300, "Lot", terrain="obstructed")], {"start": 200}, light="night")
    forward = {c.kind.name: feet(c.distance) for c in run.referee.choices(run.chase, 0)}
    assert back(run) == {"run-back": forward["flat-out"], "go-back": forward["careful"]}
    take(run, "run-back", perception=1, running=100)
    assert where(run) == ("Lot", 200 - forward["careful"])
    assert run.chase.states[0].activity.prone


def test_it_stops_at_a_friend_at_an_obstacle_and_at_the_start():
    track = [ground(20, "Yard"), piece("barrier", height=9), ground(100, "Lot")]
    run = game(track, [{"start": 70}, BO | {"start": 45}])
    rulings.stall(run, 1, 50)
    take(run, "go-back")
    assert where(run) == ("Lot", 25)
    take(run, "go-back")
    assert where(run) == ("Lot", 0)
    assert set(back(run)) == {"climb-back"}
    for _ in range(4):
        assert where(run) == ("Lot", 0)
        take(run, "climb-back")
    assert where(run) == ("Barrier", 0)
    take(run, "go-back")
    assert (where(run), back(run)) == (("Yard", 0), {})


def test_a_drop_is_climbed_as_a_ledge_and_a_ledge_jumped_as_a_drop():
    run = game([ground(20), piece("drop", height=10), ground(200, "Low")], {"start": 21})
    take(run, "go-back")
    take(run, "climb-back")
    assert run.chase.states[0].position.stage is Stage.DOWN
    assert feet(run.now.track.spot(run.chase.states[0]).height) == -7.5
    for _ in range(3):
        take(run, "climb-back")
    assert run.chase.states[0].position == (1, 0, Stage.NONE, 0)

    run = game([ground(20), piece("ledge", height=30), ground(200)], {"start": 21, "hp": 50})
    take(run, "go-back")
    assert ("damage", "3d6") in take(run, "jump-back", leap=100)
    assert where(run) == ("Ledge", 0)


def test_a_gap_is_jumped_with_its_sides_swapped():
    def chance(run, name):
        choice = next(c for c in (*turn(run), *other_choices(run)) if c.kind.name == name)
        return float(choice.tree.check.chance)

    def at(start, **side):
        track = [ground(50), piece("gap", width=14, **side), ground(50)]
        return game(track, {"start": start, "ps": 10, "pp": 10}, jumps="dragon45")

    down, up = at(64, drop=2), at(50, rise=2)
    assert chance(down, "jump-back") == pytest.approx(chance(up, "jump"))


def test_it_follows_its_own_route_and_can_then_take_another():
    track = [ground(60, "Yard"), fork(Left=[ground(30, "Lane")], Right=[ground(20, "Alley")])]
    run = game([*track, ground(500, "Road")], {"start": 60})
    do(run, "run", route="Right")
    assert where(run) == ("Road", 40)
    take(run, "go-back")
    assert where(run) == ("Fork", 0)
    assert len({choice.routes for choice in turn(run)} - {()}) == 2
    take(run, "go-back")
    assert (where(run), run.chase.trails[0]) == (("Yard", 0), frozenset())


def test_a_pursuer_that_goes_back_catches_the_quarry_that_it_stops_at():
    run = game([ground(500)], {"start": 0, "spd": 1}, {"start": 50, "delay": 0})
    take(run, "go-back", 1)
    assert run.chase.states[0].status is Status.CAUGHT


def test_a_shut_door_must_be_opened_again_and_an_open_one_is_nothing():
    for stays_open, expected in ((False, "open-back"), (True, "go-back")):
        run = game([ground(9), piece("door", stays_open=stays_open), ground(500)], {"start": 0})
        do(run, "run")
        do(run, "open")
        assert others(run, expected)
