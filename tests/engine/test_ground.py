"""Stretches, worse ground ahead, hazards, shared light and tricks.

Joe's stride is 60 ft, and his running roll 44%.
"""

import pytest

from chase.scenario.model import Style
from tests.chases import game
from tests.engine.tables import checks, do, fork, ground, offered, turn, where

ROUGH = {"terrain": "obstructed"}


def perception_rolls(run, moves, route=None):
    """The moves, counted from 1, on which a runner going flat out rolls Perception."""
    rolled = []
    for _ in range(moves):
        forks = any(choice.routes for choice in turn(run))
        rolled.append(do(run, "flat-out", route=route if forks else None, perception=20, running=1))
    return [n for n, rolls in enumerate(rolled, 1) if "perception" in dict(rolls)]


@pytest.mark.parametrize("lengths", [[420], [70] * 6, [60] * 7, [290, 130]])
def test_one_perception_roll_covers_300_feet_of_a_stretch_however_it_is_cut(lengths):
    assert perception_rolls(game([ground(length, **ROUGH) for length in lengths]), 7) == [1, 6]


@pytest.mark.parametrize("change", [{"light": "dusk"}, {"modifier": -5}, {"terrain": "dense"}])
def test_ground_that_differs_is_a_new_stretch(change):
    run = game([ground(120, **ROUGH), ground(120, **ROUGH | change)])
    assert perception_rolls(run, 4) == [1, 3]


@pytest.mark.parametrize("before", [90, 120])
def test_a_stretch_goes_on_into_a_route_and_starts_afresh_where_routes_rejoin(before):
    ways = fork(a=[ground(180 - before, **ROUGH)], b=[ground(200)])
    run = game([ground(before, **ROUGH), ways, ground(120, **ROUGH)])
    assert perception_rolls(run, 5, "a") == [1, 4]


def before_a_thicket(feet, **sheet):
    return game(
        [ground(feet, **ROUGH), ground(200, "Thicket", terrain="dense", modifier=-20)], sheet
    )


def test_a_runner_may_go_flat_out_to_the_edge_of_worse_ground():
    run = before_a_thicket(55)
    assert offered(run) == {"flat-out": 60, "careful": 30, "to-the-edge": 55}
    assert checks(run, "flat-out") == {("perception", 8), ("running", 24)}
    assert checks(run, "to-the-edge") == {("perception", 8), ("running", 44)}
    do(run, "to-the-edge", perception=8)
    assert where(run) == ("Thicket", 0)


@pytest.mark.parametrize("feet", [20, 30, 60])
def test_the_edge_is_offered_only_between_a_careful_move_and_a_stride(feet):
    assert "to-the-edge" not in offered(before_a_thicket(feet))


@pytest.mark.parametrize(
    ("style", "act"),
    [("careful", "careful"), ("reckless", "flat-out"), ("sensible", "to-the-edge")],
)
def test_careful_and_reckless_runners_never_stop_at_the_edge(style, act):
    """Joe cannot miss seeing the rubble, but is almost sure to fall in the dark nettles."""
    nettles = ground(5, terrain="dense", light="black", modifier=-40)
    run = game([ground(55, **ROUGH), nettles, ground(55)], {"perception": 7})
    assert run.chooser.choose(run.chase, 0, Style(style)).kind.word == act


def test_an_order_to_take_care_rules_out_hurrying_to_the_edge():
    track = [ground(55, "Rubble", **ROUGH), ground(5, terrain="dense", light="black"), ground(55)]
    run = game(track, {"perception": 7, "orders": {"Rubble": "careful"}})
    assert "to-the-edge" in offered(run)
    assert run.by_style().kind.word == "careful"


@pytest.mark.parametrize(
    ("start", "lands", "hp"), [(0, ("Path", 30), 19), (45, ("Coals", 5), 8), (30, ("Coals", 0), 8)]
)
def test_a_fall_takes_the_hazard_of_the_piece_where_the_runner_lands(start, lands, hp):
    """The path does 1 point, and the coals 12. Their near edge is part of them."""
    path = ground(55, "Path", hazard="1d2", **ROUGH)
    coals = ground(100, "Coals", terrain="dense", modifier=-5, hazard="12d2")
    run = game([path, coals], {"start": start, "hp": 20})
    flat_out = next(choice for choice in turn(run) if choice.kind.word == "flat-out")
    run.choose(flat_out, dealer=lambda c: 100 if c.name == "running" else c.dice.faces[0])
    assert (where(run), run.chase.states[0].resources.hp) == (lands, hp)


def test_damage_that_comes_to_less_than_nothing_does_not_heal():
    run = game([ground(900, terrain="obstructed", hazard="1d6-3")], {"hp": 5})
    for face, hp in (5, 3), (1, 3), (3, 3), (4, 2):
        do(run, "flat-out", perception=1, running=100, damage=face)
        assert run.chase.states[0].resources.hp == hp
        do(run, "get-up")


@pytest.mark.parametrize("lamp_first", [True, False])
@pytest.mark.parametrize(("lamp_at", "target"), [(160, 14), (161, 17), (40, 14), (39, 17)])
def test_a_flashlight_is_shared_by_where_both_stood_before_either_acted(
    lamp_first, lamp_at, target
):
    quarry = [{"name": "Lamp", "start": lamp_at, "vision": "flashlight"}, {"start": 100}]
    run = game([ground(900, **ROUGH)], quarry if lamp_first else quarry[::-1], light="night")
    if lamp_first:
        do(run, "flat-out", perception=20)
    assert do(run, "flat-out", int(lamp_first), perception=20) == [("perception", target)]


@pytest.mark.parametrize(
    ("trick", "pursuer", "friend", "springs"),
    [
        ({"actions": 2}, {}, None, True),
        ({"actions": 1}, {}, None, False),
        ({"actions": 1}, {"actions": 4}, None, True),
        ({"actions": 2}, {"actions": 10}, None, False),
        ({"chance": 50}, {}, None, True),
        ({"chance": 50}, {"actions": 10}, None, False),
        ({"actions": 2}, {"start": 300}, None, False),
        ({"actions": 2}, {}, 20, False),
        ({"actions": 2}, {}, 200, True),
    ],
)
def test_a_sensible_runner_springs_a_trick_that_pays(trick, pursuer, friend, springs):
    """Springing it takes Joe 3 s. The trick is 100 ft along, and he is just past it."""
    track = [ground(100), ground(900, trick={"name": "Shelves"} | trick)]
    quarry = [{"start": 110}, *([{"name": "Bo", "start": friend}] if friend else [])]
    run = game(track, quarry, {"delay": 0} | pursuer)
    assert (run.by_style().kind.word == "trick") is springs


def test_a_trick_need_only_pay_against_one_pursuer():
    track = [ground(100), ground(900, trick={"name": "Shelves", "actions": 1})]
    pursuers = [{"name": "Quick", "actions": 10}, {"name": "Slow", "actions": 2}]
    assert game(track, {"start": 110}, pursuers).by_style().kind.word == "trick"


def test_a_friend_in_hiding_is_no_reason_to_spare_a_trick():
    track = [ground(100, hide={"name": "Bin"}), ground(900, trick={"name": "Rack", "actions": 2})]
    run = game(track, [{"name": "Bo", "start": 90}, {"start": 110}])
    do(run, "hide")
    assert run.by_style().kind.word == "trick"


@pytest.mark.parametrize("style", ["careful", "reckless"])
def test_careful_and_reckless_runners_spring_no_trick(style):
    track = [ground(100), ground(900, trick={"name": "Shelves", "actions": 5})]
    assert game(track, {"start": 110, "style": style}).by_style().kind.word == "run"
