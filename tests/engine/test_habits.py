"""What the fixed styles and orders choose."""

import pytest

from tests.chases import game
from tests.engine.tables import acts, do, ending, fork, ground, piece, turn, where

WAYS = fork(Long=[ground(400, "Long")], Short=[ground(200, "Short")]) | {"name": "Corner"}


def picked(run, runner=0):
    turn(run, runner)
    return run.by_style().kind.word


@pytest.mark.parametrize(
    ("style", "light", "act"),
    [
        ("careful", "day", "careful"),
        ("reckless", "night", "flat-out"),
        ("sensible", "day", "flat-out"),
        ("sensible", "night", "careful"),
    ],
)
def test_on_rough_ground(style, light, act):
    """By day 4 moves in 5 cover double; at night, and unseen, 3 in 4 cost an action more."""
    assert picked(game([ground(60, terrain="obstructed")], {"style": style}, light=light)) == act


@pytest.mark.parametrize(
    ("sheet", "act"),
    [
        ({"style": "careful"}, "climb"),
        ({"style": "careful", "climb": 0}, "jump"),
        ({"style": "reckless", "hp": 1}, "jump"),
        ({}, "jump"),
        ({"hp": 7}, "jump"),
        ({"hp": 6}, "climb"),
        ({"style": "reckless", "orders": {"Pit": "climb"}}, "climb"),
    ],
)
def test_at_a_pit_that_does_1d6(sheet, act):
    assert picked(game([piece("gap", name="Pit", width=12, runup=20), ground(9)], sheet)) == act


def test_a_tie_goes_to_file_order():
    run = game([ground(10), fork(a=[ground(90, "A")], b=[ground(70, "B")])])
    run.choose(run.by_style())
    assert where(run)[0] == "A"


@pytest.mark.parametrize(("orders", "taken"), [({}, "Long"), ({"Corner": "Short"}, "Short")])
def test_a_pursuer_follows_its_quarry_unless_it_has_orders(orders, taken):
    run = game([ground(30), WAYS], {"start": 20, "orders": {"Corner": "Long"}}, {"orders": orders})
    turn(run, 1)
    run.choose(run.by_style())
    assert where(run, 1)[0] == taken


@pytest.mark.parametrize(("keys", "taken"), [({"delay": 0}, "Short"), ({"target": "Far"}, "Long")])
def test_a_pursuer_follows_its_target_or_else_the_nearest(keys, taken):
    ways = fork(Long=[ground(210, "Long")], Short=[ground(200, "Short")])
    run = game([ground(30), ways, ground(9)], [{"name": "Far", "start": 29}, {"start": 5}], keys)
    do(run, "run", 0, "Long")
    do(run, "run", 1, "Short")
    run.choose(run.by_style())
    assert where(run, 2)[0] == taken


def test_an_order_to_drop_gear_is_obeyed_on_the_way_to_the_jump():
    sheet = {"jump_number": 6, "hands": 2, "orders": {"Pit": "drop-held"}}
    run = game([ground(40), piece("gap", name="Pit", width=12), ground(8)], sheet, jumps="dragon93")
    assert (ending(run), acts(run)) == ([(0, "finished")], ["run"])


def test_a_style_drops_its_load_only_when_stuck():
    pit = piece("gap", width=12, climbable=False)
    for load, kept in (("20 lb", True), ("100 lb", False)):
        run = game([ground(40), pit], {"jump_number": 6, "load": load}, jumps="dragon93")
        run.run_to_end()
        assert (not run.chase.states[0].resources.dropped) is kept
