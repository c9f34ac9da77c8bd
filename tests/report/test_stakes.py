"""What the choices say hangs on them, to the GM and to the players."""

import pytest
from attrs import evolve

from chase.controller import Controller
from chase.engine.units import feet
from chase.play.seating import Seating
from chase.play.skipping import Skip, styled_choices
from chase.report.odds_display import OddsDisplay
from chase.scenario.model import Side
from tests.chases import game
from tests.engine.tables import do, fork, ground, piece, turn

VIEWERS = pytest.mark.parametrize("players", [False, True])


def view(run, side=None):
    return Controller(run, saved=False).view_for(side)


def rows(run, side=None):
    return {row.key: row for row in view(run, side).prompt.rows}


def highlighted(run, runner=0):
    run.seating = Seating(deciding=frozenset({run.scenario.runners[runner].name}))
    prompt = view(run).prompt
    return prompt.rows[prompt.highlighted].key


def hunt_past_a_pool(bank, **keys):
    pool = [ground(bank), piece("water", name="Pool", length=30)]
    track = [ground(10), fork(Pool=pool, Logs=[ground(bank, terrain="dense")]), ground(900)]
    run = game(track, {"start": 10}, {"swim": 0, "start": 0}, **keys)
    do(run, "careful", route="Logs")
    return run


@VIEWERS
def test_a_route_that_a_pursuer_cannot_finish_is_marked_and_does_lose(players):
    run = hunt_past_a_pool(80)
    swim = rows(run, Side.PURSUER if players else None)["1"]
    assert (swim.chance, swim.risk, swim.peril) == ("loses:", "cannot swim", True)
    assert swim.warning.startswith("Thing cannot swim the pool.")
    assert highlighted(run, 1) in ("3", "4")
    do(run, "run", 1, route="Pool")
    assert [verdict.cause for verdict in run.now.verdicts] == ["cut-off"]


def test_players_are_told_only_of_the_part_of_a_route_that_they_can_see():
    run = hunt_past_a_pool(400)
    ours, gms = rows(run, Side.PURSUER)["1"], rows(run)["1"]
    assert (ours.peril, ours.route_facts) == (False, "400+ ft, clear")
    assert (gms.peril, gms.route_facts) == (True, "430 ft, clear, water")


def test_running_into_a_pursuer_is_warned_of_unless_it_is_hidden():
    for hidden in (False, True):
        run = game([ground(900)], {}, {"start": 40, "hidden": hidden})
        assert (rows(run)["1"].chance, rows(run)["1"].risk) == ("loses:", "caught")
        assert rows(run, Side.QUARRY)["1"].peril is not hidden
    assert view(run, Side.QUARRY).gap == "no one in sight"


@pytest.mark.parametrize(("modifier", "key"), [(-40, "2"), (50, "1")])
def test_the_highlighted_move_is_no_gamble(modifier, key):
    run = game([ground(900, terrain="dense", light="black", modifier=modifier)])
    assert highlighted(run) == key


def test_a_hiding_place_has_its_chance_and_players_learn_nothing_of_the_searcher():
    seen = set()
    for perception in (0, 6):
        track = [ground(200, hide={"name": "Bin", "cover": 5}), ground(900)]
        run = game(track, {"start": 190}, {"perception": perception})
        gms = rows(run)["8"].chance
        seen.add(rows(run, Side.QUARRY)["8"])
        do(run, "hide")
        search = run.referee.search(run.referee.courses[1], run.chase.states[0].node)
        assert gms == f"{1 - float(search.chance):.0%}"
    [ours] = seen
    assert ours.chance.startswith("~") and ours.risk == "or caught"


@pytest.mark.parametrize(
    ("trick", "gms", "ours"),
    [
        ({"actions": 2}, "2-action delay", "2-action delay"),
        ({"chance": 40}, "~2.5-action delay", "~2.5-action delay"),
        ({"chance": 25, "skill": "climbing"}, "~2-action delay", "~4-action delay"),
        ({"bait": 60}, "60% to lure off", "60% to lure off"),
    ],
)
def test_a_trick_has_its_expected_delay(trick, gms, ours):
    track = [ground(200), ground(900, trick={"name": "Crates", **trick})]
    run = game(track, {"start": 210}, {"skills": {"climbing": 50}})
    assert [rows(run, side)["i t"].gain for side in (None, Side.QUARRY)] == [gms, ours]


def test_the_finish_says_how_many_actions_it_takes():
    run = game([ground(50)], finish={"name": "Van", "actions": 3})
    assert rows(run)["1"].gain == "then 3 actions"
    do(run, "run")
    do(run, "finish")
    turn(run)
    assert rows(run)["1"].amount == "2 actions"


def test_a_failed_jump_costs_what_it_says():
    run = game([ground(50), piece("gap", width=11, fall=10), ground(50)], {"start": 50})
    risk = rows(run)["1"].risk
    do(run, "jump", leap=100)
    while run.chase.states[0].node == 1:
        run.choose(run.by_style())
    assert risk.endswith(f", lose {run.chase.taken[0] - 1} actions")


def test_an_unseen_foe_is_placed_roughly_by_ear_and_a_seen_one_has_its_reach_marked():
    far = view(game([ground(900)], {"start": 170}, {"start": 0}, light="night"), Side.QUARRY)
    assert (far.gap, far.track.foe_reach) == ("a sound, about 150 ft behind", ())
    near = view(game([ground(900)], {"start": 170}, {"start": 20}), Side.QUARRY)
    assert [feet(end.offset) for end in near.track.foe_reach] == [80]


def test_the_status_line_says_a_tiny_chance_in_words():
    class Plain:
        good = bad = ""

    odds = OddsDisplay(word="escape", chance=0.0, sampled=True)
    assert odds.headline(Plain).plain.strip() == "escape under 1%"


def test_solo_play_asks_only_at_a_decision_or_with_a_foe_close():
    def solo(pursuer, **rough):
        run = game([ground(300, **rough), ground(900, terrain="dense")], {"start": 100}, pursuer)
        run.seating = Seating(deciding=frozenset({"Joe"}), solo=True, players_view=True)
        return run

    assert not solo({"start": 0}).needs_a_person()
    assert solo({"start": 60}).needs_a_person(really=True)
    run = solo({"delay": 50}, terrain="obstructed")
    do(run, "flat-out", perception=20)
    turn(run)
    assert run.needs_a_person() and not run.needs_a_person(really=True)
    made = styled_choices(run, 60, Skip(far=True), None)
    assert [it.kind.word for _, it in made if it.kind.travels] == ["flat-out"] * 3
    assert run.needs_a_person(really=True)


def test_a_move_that_reaches_the_finish_or_the_quarry_is_flagged():
    run = game([ground(100, terrain="obstructed")], {"start": 50}, {"delay": 0, "spd": 28})
    assert [row.amount for row in rows(run).values()][:2] == ["⚑ 50 ft", "30 ft"]
    do(run, "careful")
    assert [row.amount for row in rows(run).values()][:2] == ["⚑ 84 ft", "42 ft"]


def test_a_dash_that_stops_at_a_fork_is_listed_once():
    worse = [ground(200, terrain="dense", modifier=-20)]
    run = game([ground(50, terrain="obstructed"), fork(Left=worse, Right=worse), ground(50)])
    assert [row.name for row in rows(run).values()].count("Short dash") == 1


def test_a_quarry_just_beyond_a_door_sounds_ahead_of_its_hunter():
    run = game([ground(60), piece("door", actions=2), ground(600)], {"start": 30}, {"delay": 0})
    quarry, hunter = run.chase.states
    run.events[0] = evolve(run.now, chase=run.chase._replace(states=(quarry.at(2), hunter.at(1))))
    assert view(run, Side.PURSUER).gap == "a sound, about 25 ft ahead"
