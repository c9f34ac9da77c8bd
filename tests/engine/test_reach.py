"""Who can get at whom: edges, heights, the gap and the dodge. Strides are 60 ft unless changed."""

import pytest
from attrs import evolve

from chase.engine.units import feet
from chase.play import rulings
from chase.play.gaps import gap
from chase.play.visibility import gm_sight
from tests.chases import game
from tests.engine.tables import acts, checks, do, ending, fork, ground, offered, piece, where


def status(run, runner=0):
    return run.chase.states[runner].status


def lead(run):
    found = gap(gm_sight(run.now))
    return feet(found.lead), found.other_route


def at_a_wall(height, **sheet):
    """Jump number 8 clears 4 ft, and catches an edge at 9½."""
    track = [ground(60), piece("barrier", name="Wall", height=height), ground(200, "Yard")]
    return game(track, {"start": 60, "jump_number": 8} | sheet, jumps="dragon93")


def test_a_runner_that_catches_an_edge_hangs_there_and_pulls_up_in_one_action():
    run = at_a_wall(9, skills={"climbing": 60})
    assert do(run, "jump") == []
    assert (where(run)[0], feet(run.chase.states[0].position.climbed)) == ("Wall", 9)
    assert list(offered(run)) == ["climb"]
    assert do(run, "climb") == []
    assert where(run) == ("Yard", 0)


def test_a_wall_that_is_sure_to_be_cleared_is_still_taken_in_stride():
    assert offered(at_a_wall(4)) == {"run": 60}


def test_a_runner_that_cannot_climb_catches_no_edge():
    assert "jump" not in offered(at_a_wall(9, climb=0))


def test_dropping_things_frees_a_full_hand_and_grows_no_missing_one():
    track = [ground(60), piece("gap", width=10), ground(60)]
    sheet = {"start": 60, "str": 12, "dex": 12, "hands": 1, "missing_hands": 1}
    run = game(track, sheet, jumps="dragon45")
    assert checks(run, "jump") >= {("jump", 50)}  # 100 − 50 + 20, and −10 for each hand
    do(run, "drop-held")
    assert checks(run, "jump") >= {("jump", 60)}


def two_ways(own, other, **keys):
    """Joe is 20 ft into a route of his own, and the thing 10 ft short of the fork."""
    routes = fork(own={"track": own, "only": "quarry"}, other={"track": other, "only": "pursuer"})
    track = [ground(50), routes, ground(900)]
    run = game(track, {"start": 10}, {"start": 40, "delay": 100}, **keys)
    do(run, "run")
    return run


def test_on_different_routes_the_gap_is_measured_to_where_they_join():
    assert lead(two_ways([ground(100)], [ground(300)])) == (310 - 80, True)
    assert lead(two_ways([ground(100)], [ground(30)])) == (40 - 80, True)


def test_the_gap_goes_by_a_way_that_is_open_to_the_pursuer():
    wall = piece("barrier", height=30, climbable=False)
    track = [ground(50), fork(short=[ground(20), wall], long=[ground(200)]), ground(900)]
    for leap, feet_to_go in (5, 50 + 200 + 30), (30, 50 + 20 + 30):
        assert lead(game(track, {"start": 100}, {"leap": leap})) == (feet_to_go, False)


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        (ground(10), "escaped"),
        (piece("barrier", height=2), "escaped"),
        (piece("barrier", height=20), "running"),
        (piece("door", chance=5), "running"),
        (piece("water", length=10), "running"),
    ],
)
def test_a_lead_on_another_route_ends_the_chase_only_if_the_way_is_clear(between, expected):
    run = two_ways([ground(50), between, ground(40)], [ground(300)], escape_gap=200)
    do(run, "delay", 1)
    assert status(run) == expected


def test_a_pursuer_goes_for_quarry_on_the_track_before_one_that_is_yet_to_come():
    quarry = [{"name": "Late", "delay": 20}, {"name": "Early", "start": 100, "spd": 5}]
    run = game([ground(900)], quarry, {"start": 10, "target": "Late"})
    assert ending(run)[0] == (1, "grabbed")
    assert acts(run, 2) == ["run"] * 2  # 10 + 120 ft against 100 + 30


@pytest.mark.parametrize(("down", "expected"), [(9.5, "caught"), (10, "running"), (60, "running")])
def test_a_pursuer_that_leaps_a_pit_misses_anyone_ten_feet_down(down, expected):
    track = [ground(50), piece("gap", width=12, fall=60), ground(200)]
    run = game(track, {"start": 50, "climb": f"{down} ft"}, {"leap_across": 20})
    do(run, "climb")
    do(run, "run", 1)
    assert status(run) == expected


@pytest.mark.parametrize(
    ("down", "expected"), [(9, "caught"), (10, "running"), (30, "running"), (31, "caught")]
)
def test_a_pursuer_that_jumps_off_a_cliff_reaches_only_its_top_and_its_foot(down, expected):
    track = [ground(50), piece("drop", height=40), ground(200)]
    run = game(track, {"start": 50, "climb": f"{down} ft"}, {"start": 49})
    do(run, "climb")
    rulings.move_to(run, 1, 1)
    do(run, "jump", 1)
    assert status(run) == expected


def test_a_pursuer_that_climbs_down_past_a_climber_catches_it():
    track = [ground(50), piece("gap", width=30, fall=60), ground(200)]
    run = game(track, {"start": 50, "climb": "12 ft"}, {"start": 49, "climb": "30 ft"})
    do(run, "climb")
    rulings.move_to(run, 1, 1)
    do(run, "climb", 1)
    assert status(run) == "caught"


@pytest.mark.parametrize(("fall", "expected"), [(5, "caught"), (10, "running"), (60, "running")])
def test_a_pursuer_that_gets_up_in_a_deep_pit_reaches_nobody_above(fall, expected):
    track = [ground(50), piece("gap", width=13, fall=fall), ground(900)]
    quarry = [{"name": "Behind", "start": 30}, {"name": "Ahead", "start": 200}]
    run = game(track, quarry, {"start": 50, "target": "Ahead"})
    for runner in (0, 1):
        do(run, "wait", runner)
    do(run, "jump", 2, leap=100)
    for runner in (0, 1):
        do(run, "wait", runner)
    do(run, "get-up", 2)
    assert status(run) == expected


def test_a_pursuer_that_gets_up_below_a_cliff_reaches_nobody_near_the_top():
    track = [ground(50), piece("drop", height=40), ground(200)]
    run = game(track, {"start": 50}, {"start": 49, "str": 12, "dex": 12}, jumps="dragon45")
    do(run, "climb")
    rulings.move_to(run, 1, 1)
    do(run, "jump", 1)
    do(run, "climb")
    do(run, "get-up", 1)
    assert status(run) == "running"


@pytest.mark.parametrize(
    ("sheet", "strike", "least"),
    [({}, 0, 9), ({}, 2, 11), ({"pressure": -9}, 0, 10), ({"pressure": -10}, 0, 11)],
)
def test_a_d20_dodge_must_equal_the_strike(sheet, strike, least):
    """The pursuer's die shows 12, and the dodge is +3."""
    for face, expected in (least, "running"), (least - 1, "caught"):
        run = game([ground(900)], {"start": 20, "dodge": "+3"} | sheet, {"strike": strike})
        do(run, "wait")
        do(run, "run", 1, strike=12, dodge=face)
        assert status(run) == expected


@pytest.mark.parametrize("dodge", [98, "+10"])
def test_a_held_runner_cannot_dodge_until_the_hold_ends(dodge):
    def held_for(actions):
        pursuers = [{"name": "First", "start": 10}, {"name": "Second", "delay": 1}]
        run = game([ground(900)], {"start": 20, "dodge": dodge}, pursuers)
        do(run, "wait")
        run.seating = evolve(run.seating, pause_at_contact=True)
        do(run, "run", 1, strike=20, dodge=100 if dodge == 98 else 1)
        run.rule(actions)
        run.seating = evolve(run.seating, pause_at_contact=False)
        do(run, "delay", 2)
        rolled = do(run, "run", 2, strike=1, dodge=20)
        return status(run), "dodge" in dict(rolled)

    assert held_for(2) == ("caught", False)
    assert held_for(1)[0] == "running"


@pytest.mark.parametrize("starts", [(100, 300), (300, 100)])
def test_the_nearest_pursuer_does_the_cornering(starts):
    ways = fork(on=[ground(50)], blind={"track": [ground(200)], "dead_end": True})
    pursuers = [{"name": f"At {start}", "start": start} for start in starts]
    run = game([ground(30), ways, ground(400)], None, pursuers)
    do(run, "run", route="blind")
    [verdict] = run.now.verdicts
    assert (verdict.cause, run.scenario.runners[verdict.by].name) == ("cornered", "At 100")
