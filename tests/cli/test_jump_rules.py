"""Missed gaps, steep jumps, walls, edges, run-ups, hands and loads, through `chase jump`.

The jumper has STR 12 and DEX 12: no modifier in Dragon #45, and a jump number of 7½ in #93.
"""

import json

import pytest


@pytest.fixture
def jump(chase):
    def asked(system, flags):
        return json.loads(chase("jump", "--str", 12, "--dex", 12, "--json", *flags.split()).output)[
            system
        ]

    return asked


@pytest.mark.parametrize("system", ["bts", "dragon45", "dragon93"])
@pytest.mark.parametrize("drop", [0, 0.5, 8])
def test_missing_a_gap_is_an_ordinary_fall_even_toward_a_lower_side(jump, system, drop):
    failure = jump(system, f"--width 18 --drop {drop} --fall 30")["failure"]
    assert failure == {"damage": "3d6", "save": None}


def test_a_jump_that_succeeds_and_a_drop_are_chosen_descents(jump):
    assert jump("dragon93", "--width 10 --drop 20 --fall 30")["landing"]["damage"] == "1d6"
    drop = "--kind drop --height 30 --width 18"
    assert jump("dragon93", f"{drop} --runup 0")["failure"] == {"damage": "2d6", "save": None}
    # 100, less 5 for each 2 ft down.
    assert jump("dragon45", drop)["failure"] == {"damage": "3d6", "save": 0.25}


@pytest.mark.parametrize("kind", ["barrier", "ledge"])
def test_dragon45_takes_ten_for_the_steepness_of_a_plain_wall(jump, kind):
    assert jump("dragon45", f"--kind {kind} --height 3")["chance"] == 0.6  # 100 − 30 − 10


def test_a_jump_straight_into_the_air_is_not_steep_and_catches_no_edge(jump):
    assert jump("dragon45", "--class thief")["sure_up"] == 2  # A thief's +20 pays for 2 ft.
    assert jump("dragon93", "")["sure_up"] == 3.75


@pytest.mark.parametrize(
    ("wall_at", "number", "chance"), [("start", 12.5, 1), ("middle", 6.5, 0), ("end", 6.5, 0)]
)
def test_only_a_wall_at_the_start_leaves_the_bonus_for_a_lower_landing(
    jump, wall_at, number, chance
):
    """A 6 inch kerb is −1, and 6 ft down is +6."""
    found = jump("dragon93", f"--width 22 --drop 6 --wall 0.5 --wall-at {wall_at}")
    assert (found["jump_number"], found["chance"]) == (number, chance)


@pytest.mark.parametrize(
    ("race", "highest"), [("human", 9.5), ("dwarf", 8), ("gnome", 7.5), ("halfling", 7.5)]
)
def test_a_free_hand_catches_an_edge_at_own_height_plus_the_high_jump(jump, race, highest):
    """Jump number 8 is a high jump of 4 ft, and each ½ of extension adds 3 inches."""
    flags = f"--jump-number 8 --race {race} --height"
    chances = [jump("dragon93", f"{flags} {highest + more}")["chance"] for more in (0, 0.25, 1.25)]
    assert chances == [1, 0.8, 0]


@pytest.mark.parametrize(
    ("hands", "chance"),
    [
        ("--hands 1", 1),
        ("--missing-hands 1", 1),
        ("--hands 2", 0),
        ("--missing-hands 2", 0),
        ("--hands 1 --missing-hands 1", 0),
    ],
)
def test_catching_an_edge_needs_a_free_hand(jump, hands, chance):
    assert jump("dragon93", f"--height 7 {hands}")["chance"] == chance


@pytest.mark.parametrize(
    ("runup", "manner", "chance"),
    [(0, "standing jump", 0.1), (4.9, "standing jump", 0.1), (5, "running jump", 1)],
)
def test_a_running_jump_needs_five_feet_of_run_up(jump, runup, manner, chance):
    """Standing, 9 ft needs an extension of 1½. With 5 ft the number is 6, which runs to 12 ft."""
    found = jump("dragon93", f"--width 9 --runup {runup}")
    assert (found["manner"], found["chance"]) == (manner, chance)


def test_only_dragon45_charges_for_a_missing_hand(jump):
    for hands, number in ("--hands 1", 6.5), ("--missing-hands 1", 7.5):
        assert jump("dragon45", f"--width 10 {hands}")["chance"] == 0.6  # 100 − 50 + 20 − 10
        assert jump("dragon93", f"--width 10 {hands}")["jump_number"] == number


@pytest.mark.parametrize(
    ("flags", "pounds"),
    [("18 --supernatural", 900), ("17 --supernatural", 340), ("18", 360), ("16", 160)],
)
def test_supernatural_strength_carries_fifty_pounds_a_point_from_18(jump, flags, pounds):
    swimming = jump("bts", f"--ps {flags}")["swimming"]
    assert swimming["deadweight_lb"] == pytest.approx(pounds / 7)
