"""The optional rule of wind. Joe has a stride of 60 ft, and a base of 44."""

import pytest

from chase.scenario.model import Style
from tests.chases import game
from tests.engine.tables import do, ground, piece, turn, where


def wind(run):
    return run.chase.states[0].resources.wind


def named(run):
    return {(choice.kind.name, str(choice.detail)): choice for choice in turn(run)}


def play(run, name, detail="", **faces):
    run.choose(named(run)[name, detail], dealer=lambda check: faces.get(check.name))
    return [(roll.check.name, roll.check.target) for roll in run.now.rolls]


@pytest.mark.parametrize(
    ("keys", "points"), [({}, 3), ({"pe": 3}, 1), ({"pe": 19}, 4), ({"pe": 30}, 5)]
)
def test_the_players_side_starts_with_a_quarter_of_its_pe(keys, points):
    run = game([ground(900)], keys, wind=True)
    assert [state.resources.wind for state in run.chase.states] == [points, None]
    assert wind(game([ground(900)], keys)) is None


def test_a_sprint_is_a_stride_and_a_half_and_always_takes_the_running_roll():
    run = game([ground(900)], wind=True)
    assert play(run, "sprint", running=1) == [("running", 88)]
    assert (where(run)[1], wind(run)) == (90, 2)
    play(run, "sprint", running=100)
    assert (where(run)[1], wind(run), run.chase.states[0].activity.prone) == (150, 1, True)


def test_focus_adds_thirty_to_the_roll_but_not_to_balance():
    rough = [ground(900, terrain="obstructed", light="black")]
    run = game(rough, {"skills": {"balance": 40}}, wind=True)
    plain = play(run, "flat-out", running=100, balance=1)
    assert play(run, "flat-out", "focus", running=100, balance=1) == [
        ("running", plain[0][1] + 30),
        plain[1],
    ]
    run = game([piece("door", chance=50), ground(9)], wind=True)
    assert play(run, "open", "focus") == [("chance", 80)]


def test_half_a_stride_or_a_wait_wins_a_point_back_up_to_the_start():
    run = game([ground(900)], wind=True)
    assert ("catch-breath", "breath") not in named(run)
    for _ in range(3):
        play(run, "sprint", running=1)
    assert ("sprint", "") not in named(run)
    play(run, "catch-breath", "breath")
    assert (where(run)[1], wind(run)) == (300, 1)
    for _ in range(3):
        do(run, "wait")
    assert wind(run) == 3


def test_a_reckless_runner_sprints_at_once_and_a_careful_one_never():
    run = game([ground(900)], wind=True)
    picks = [run.chooser.choose(run.chase, 0, style) for style in (Style.RECKLESS, Style.CAREFUL)]
    assert [choice.kind.name for choice in picks] == ["sprint", "run"]


def test_a_flyer_is_stopped_by_a_sprung_trick_beyond_its_stride_on_foot():
    track = [ground(200), ground(500, trick={"name": "Net", "actions": 3})]
    run = game(track, {"start": 210}, {"delay": 0, "spd": 5, "fly": 100})
    do(run, "trick")
    do(run, "fly", 1)
    assert where(run, 1) == ("Net", 0)
