"""Joe leaps 5 ft up and 10 across, and swims 36 ft an action flat out."""

import pytest

from tests.chases import game
from tests.engine.tables import acts, chances, do, ending, fork, ground, offered, piece, where


def at(obstacle, sheet=None, **keys):
    """Joe at the near edge, with a run-up behind him."""
    run = game([ground(60), obstacle, ground(200, "Beyond")], sheet, **keys)
    do(run, "run")
    return run


@pytest.mark.parametrize(
    ("before", "obstacle", "end"),
    [
        (59, piece("barrier", height=5), ("Beyond", 1)),
        (60, piece("barrier", height=5), ("Barrier", 0)),
        (20, piece("gap", width=10), ("Beyond", 30)),
        (55, piece("gap", width=10), ("Beyond", 0)),
        (20, piece("drop", height=10), ("Beyond", 40)),
        (20, piece("drop", height=11), ("Drop", 0)),
        (20, piece("barrier", height=6), ("Barrier", 0)),
        (9, piece("barrier", height=5), ("Barrier", 0)),
        (9, piece("barrier", height=5, runup=10), ("Beyond", 51)),
    ],
)
def test_a_sure_obstacle_is_taken_in_stride_and_any_other_ends_the_move(before, obstacle, end):
    run = game([ground(before), obstacle, ground(200, "Beyond")])
    assert (do(run, "run"), where(run)) == ([], end)


def test_a_sure_obstacle_at_ones_feet_costs_no_action():
    run = at(piece("barrier", height=5))
    do(run, "run")
    assert where(run) == ("Beyond", 60)


def test_the_feet_carried_over_a_gap_count_against_nothing():
    run = game([ground(25, terrain="obstructed"), piece("gap", width=10), ground(99, "Beyond")])
    assert (do(run, "careful"), where(run)) == ([], ("Beyond", 0))


def test_the_runup_is_the_ground_since_the_last_obstacle_by_the_shortest_route():
    hurdle = piece("barrier", height=2)
    track = [ground(20), fork(a=[ground(50)], b=[hurdle, ground(4)]), ground(3), hurdle]
    assert game(track).now.track[-2].jump.runup == 7


@pytest.mark.parametrize("kind", ["barrier", "ledge"])
def test_a_failed_jump_leaves_the_runner_at_the_foot(kind):
    run = at(piece(kind, height=10, hazard="1d4"), {"skills": {"climbing": 60}})
    assert chances(run, "jump") == {"done": 0.44 * 0.6, "balked": 1 - 0.44 * 0.6}
    assert do(run, "jump", leap=45) == [("leap", 44), ("damage", "1d4")]
    assert where(run) == (kind.capitalize(), 0) and "jump" in offered(run)


@pytest.mark.parametrize(
    ("sheet", "face", "actions"),
    [
        ({}, 1, 4),
        ({"climb": 5}, 1, 2),
        *(({"skills": {"climb": 60}}, f, n) for f, n in [(60, 2), (61, 4)]),
    ],
)
def test_climbing_ten_feet(sheet, face, actions):
    run = at(piece("barrier", height=10), sheet)
    for _ in range(actions - 1):
        do(run, "climb", climbing=face)
        assert list(offered(run)) == ["climb"]
    do(run, "climb", climbing=face)
    assert where(run) == ("Beyond", 0)


def test_who_cannot_climb():
    assert list(offered(at(piece("barrier", height=7, climbable=False)))) == ["jump"]
    assert list(offered(at(piece("barrier", height=7), {"climb": 0}))) == ["jump"]


def test_a_gap_is_climbed_down_crossed_and_climbed_up():
    run = game([ground(60), piece("gap", width=20, fall=5, rise=2.5)])
    run.run_to_end()
    assert acts(run) == ["run", *["climb"] * 2, "cross", *["climb"] * 3]


def test_falling_into_a_gap():
    run = at(piece("gap", width=12, fall=29, hazard="1d4"), {"hp": 20})
    assert do(run, "jump", leap=45, damage=3)[1:] == [("damage", "2d6"), ("damage", "1d4")]
    assert (run.chase.states[0].resources.hp, where(run)) == (14, ("Gap", 6))
    run.run_to_end()
    assert acts(run)[2:16] == ["get-up", "cross", *["climb"] * 12]


@pytest.mark.parametrize(("damage", "cause"), [(5, "finished"), (6, "hurt")])
def test_out_at_no_hit_points(damage, cause):
    run = at(piece("gap", width=12), {"hp": 6})
    do(run, "jump", leap=99, damage=damage)
    assert ending(run) == [(0, cause)]


def test_out_at_the_bottom_of_a_gap_that_cannot_be_climbed():
    run = at(piece("gap", width=12, climbable=False))
    assert do(run, "jump", leap=99)[1:] == [("damage", "1d6")]
    assert ending(run) == [(0, "trapped")]


def test_deep_water_does_no_damage():
    run = at(piece("gap", width=12, fall=50, bottom="water"))
    assert do(run, "jump", leap=99) == [("leap", 44)]
    run = game([ground(20), piece("drop", height=50), piece("water", length=30)])
    assert (do(run, "run"), where(run)) == ([], ("Water", 0))


def test_falling_short_of_a_lower_side_is_a_chosen_descent():
    run = at(piece("drop", height=50, width=42, runup=99), {"jump_number": 5}, jumps="dragon93")
    assert do(run, "jump", jump=87) == [("jump", 30), ("damage", "4d6")]
    assert where(run) == ("Drop", 40)


def test_a_failed_downward_save_leaves_the_runner_across_and_down():
    run = at(piece("drop", height=20), {"ps": 10, "pp": 10, "jumps": "dragon45"})
    assert do(run, "jump", jump=51) == [("jump", 50), ("damage", "2d6")]
    assert (where(run), offered(run)) == (("Beyond", 0), {"get-up": 0})


@pytest.mark.parametrize(
    ("face", "end"), [(10, ("Beyond", 0)), (30, ("Gap", 12)), (81, ("Gap", 10))]
)
def test_one_roll_decides_the_extension_and_recovery_is_owed_either_way(face, end):
    run = at(piece("gap", width=13), {"jump_number": 5}, jumps="dragon93")
    do(run, "jump", jump=face)
    assert (where(run), run.chase.states[0].activity.stall) == (end, 48 / 3)


def test_wet_and_rough_ground_are_the_surfaces_of_a_jump():
    track = [ground(30, weather="slick"), piece("gap", width=5), ground(9, terrain="dense")]
    jump = game(track).now.track[1].jump
    assert (jump.takeoff, jump.landing) == (("slippery",), ("uneven",))


def test_water_ends_a_move_both_ways():
    run = game([ground(20), piece("water", length=40), ground(99)], {"skills": {"swimming": 50}})
    do(run, "run")
    assert offered(run) == {"flat-out": 36, "careful": 18}
    do(run, "flat-out", swimming=51)
    assert where(run) == ("Water", 0)
    do(run, "flat-out", swimming=50)
    assert offered(run) == {"run": 4}


@pytest.mark.parametrize(
    ("sheet", "swum"),
    [
        ({}, ["run"] * 2),
        ({"load": "57 lb"}, ["run"] * 2),
        ({"load": "58 lb"}, ["shed", "run", "run"]),
        ({"tow": 301}, ["run"] * 4),
    ],
)
def test_swimming_18_feet_without_the_skill(sheet, swum):
    run = game([piece("water", length=18)], sheet)
    run.run_to_end()
    assert acts(run) == swum


@pytest.mark.parametrize(("stays_open", "paid"), [(False, 3), (True, 0)])
def test_a_door_costs_its_actions(stays_open, paid):
    track = [ground(60), piece("door", actions=3, stays_open=stays_open), ground(600)]
    run = game(track, None, {"delay": 4})
    run.run_to_end()
    assert (acts(run, 0).count("open"), acts(run, 1).count("open")) == (3, paid)


def test_a_door_is_tried_at_a_skill_or_else_at_its_chance():
    door = piece("door", skill="locks", chance=20)
    assert do(at(door), "open") == [("chance", 20)]
    skilled = at(door, {"skills": {"locks": 70}, "pressure": -10})
    assert chances(skilled, "open") == {"done": 0.6, "balked": 0.4}


def test_a_hazard_under_a_drop_adds_to_a_failed_landing():
    run = at(piece("drop", height=20, hazard="1d4"), {"ps": 10, "pp": 10}, jumps="dragon45")
    assert do(run, "jump", jump=51)[1:] == [("damage", "2d6"), ("damage", "1d4")]
