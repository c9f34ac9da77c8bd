"""Joe's stride is 60 ft, and his base 44."""

import pytest

from tests.chases import game
from tests.engine.tables import chances, checks, do, ground, offered, piece, where

ROUGH = {"terrain": "obstructed"}


def test_open_ground_needs_no_roll_even_at_night():
    run = game([ground(200)], light="night")
    assert offered(run) == {"run": 60}
    assert do(run, "run") == []


@pytest.mark.parametrize(
    ("track", "careful"),
    [
        ([ground(200, **ROUGH)], 30),
        ([ground(10), ground(200, **ROUGH)], 30),
        ([ground(40), ground(200, **ROUGH)], 40),
        ([ground(20, **ROUGH), ground(200, terrain="dense")], 20),
        ([ground(5, terrain="dense"), ground(200)], 15),
        ([ground(200, light="black")], 7.5),
        ([ground(200, indoors=True)], 30),
    ],
)
def test_a_careful_move_is_within_the_safe_distance_of_all_it_enters(track, careful):
    assert offered(game(track)) == {"flat-out": 60, "careful": careful}


def test_a_piece_that_is_only_reached_is_not_entered():
    assert offered(game([ground(60), ground(99, terrain="dense")])) == {"run": 60}


@pytest.mark.parametrize("end", [[], [piece("barrier", height=12)]])
def test_a_move_cut_short_to_a_safe_length_needs_no_roll(end):
    assert offered(game([ground(30, **ROUGH), *end])) == {"run": 30}
    assert offered(game([ground(31, **ROUGH), *end])) == {"flat-out": 31, "careful": 30}


def test_seeing_waives_the_roll_on_dry_ground():
    run = game([ground(200, **ROUGH)], light="night")
    assert chances(run, "flat-out") == {"done": 0.2 + 0.8 * 0.24, "fell": 0.8 * 0.76}
    assert do(run, "flat-out", perception=17) == [("perception", 17)]


def test_seeing_never_waives_it_on_wet_ground():
    run = game([ground(200, **ROUGH)], light="night", weather="light-rain")
    assert checks(run, "flat-out") == {("perception", 17), ("running", 34), ("running", 14)}


def test_a_move_within_the_weathers_share_is_waived():
    run = game([ground(30, terrain="dense")], weather="light-rain")
    assert do(run, "flat-out", perception=8) == [("perception", 8)]


def test_perception_that_could_change_nothing_is_not_rolled():
    assert checks(game([ground(200)], weather="slick"), "flat-out") == {("running", 78)}


def test_the_two_switches():
    run = game([ground(200, **ROUGH)], light="dusk", perception_waives_roll=False)
    assert checks(run, "flat-out") == {("perception", 14), ("running", 44), ("running", 34)}
    run = game([ground(200)], weather="slick", double_on_clear=False)
    assert checks(run, "flat-out") == {("running", 34)}


def test_the_worst_piece_sets_perception_and_a_wet_one_the_roll_after_a_pass():
    track = [ground(20, weather="slick"), ground(200, light="night", **ROUGH)]
    assert do(game(track), "flat-out", perception=16) == [("perception", 17), ("running", 24)]
    assert do(game(track), "flat-out", perception=17) == [("perception", 17), ("running", 78)]


def test_perception_stands_for_300_feet_of_a_piece():
    run = game([ground(900, **ROUGH)])
    assert [len(do(run, "flat-out", perception=20)) for _ in range(7)] == [1, 0, 0, 0, 0, 1, 0]


def test_a_fall_is_where_a_careful_move_ends_and_clears_perception():
    run = game([ground(900, hazard="1d4", **ROUGH)])
    assert do(run, "flat-out", perception=1, running=44) == [("perception", 8), ("running", 44)]
    assert do(run, "flat-out", running=45) == [("running", 44), ("damage", "1d4")]
    assert (where(run), offered(run)) == (("Ground", 90), {"get-up": 0})
    do(run, "get-up")
    assert do(run, "flat-out", perception=8) == [("perception", 8)]


def test_balance_finishes_the_move():
    run = game([ground(200)], {"skills": {"balance": 50}}, weather="heavy-rain")
    assert do(run, "flat-out", running=69, balance=40) == [("running", 68), ("balance", 40)]
    assert (run.now.outcome, where(run)) == ("steadied", ("Ground", 60))


def test_indoors_is_dry_and_an_obstacle_has_the_weather_before_it():
    wall = piece("barrier", height=7)
    run = game([ground(30, indoors=True), wall, ground(30), wall], weather="heavy-rain")
    do(run, "run")
    assert do(run, "jump", leap=1) == [("leap", 44)]
    do(run, "flat-out", running=1)
    assert do(run, "jump", leap=1) == [("leap", 24)]


@pytest.mark.parametrize("actions", [3, 5, 7])
def test_spd_10_covers_exactly_150_feet_a_melee(actions):
    run = game([ground(400)], {"spd": 10, "actions": actions})
    for _ in range(actions):
        do(run, "run")
    assert where(run) == ("Ground", 150)


def test_dropping_gear_is_free():
    run = game([ground(200)], {"load": "30 lb", "held": "5 lb", "hands": 1})
    do(run, "drop-held")
    assert (run.acting, run.chase.taken[0]) == (0, 0)
    assert offered(run) == {"run": 60, "drop-load": 0}
