"""The clock, the catch, the finish, crowds, tricks and hiding. Strides are 60 ft unless changed."""

import pytest

from chase.engine.units import SECOND
from tests.chases import game
from tests.engine.tables import acts, do, ending, fork, ground, offered, piece, turn, where

NOW = {"delay": 0}
CLIFF = piece("barrier", height=30, climbable=False)


def test_a_quarry_acts_as_its_action_starts_and_a_pursuer_as_its_ends():
    run = game([ground(2000)], {"start": 500}, {"actions": 3})
    run.run_to_end()
    order = [(event.runner, event.time / SECOND) for event in run.events[1:10]]
    assert order == [(0, 0), (0, 3), (1, 5), (0, 6), (0, 9), (1, 10), (0, 12), (1, 15), (0, 15)]


@pytest.mark.parametrize("mine", [3, 4, 7])
@pytest.mark.parametrize("its", [2, 5, 7])
def test_turn_order_never_lets_an_equal_pursuer_catch_up(mine, its):
    run = game([ground(900)], {"start": 1, "actions": mine}, {"actions": its})
    assert ending(run) == [(0, "finished")]


@pytest.mark.parametrize(("lead", "caught"), [(60, True), (61, False)])
def test_level_is_caught(lead, caught):
    run = game([ground(900)], {"start": lead}, NOW)
    do(run, "wait")
    do(run, "run", 1)
    assert (run.chase.states[0].status == "caught") is caught


def test_a_delayed_pursuer_is_off_the_track():
    run = game([ground(900)], None, {"delay": 2})
    for _ in range(3):
        do(run, "wait")
    assert ending(run) == [(0, "grabbed")]
    assert acts(run, 1) == ["delay", "delay", "run"]


def test_a_fall_catches_no_one_but_getting_up_does():
    run = game([ground(900)], {"start": 20}, NOW, weather="slick")
    do(run, "wait")
    do(run, "flat-out", 1, running=99)
    assert run.chase.states[0].status == "running"
    do(run, "wait")
    do(run, "get-up", 1)
    assert run.chase.states[0].status == "caught"


@pytest.mark.parametrize(("climb", "status"), [(9.5, "caught"), (10, "running")])
def test_a_climber_ten_feet_up_is_out_of_reach(climb, status):
    track = [ground(60), piece("barrier", height=30), ground(60)]
    run = game(track, {"start": 60, "climb": climb}, NOW)
    do(run, "climb")
    do(run, "run", 1)
    assert run.chase.states[0].status == status


def test_a_pursuer_that_goes_over_takes_the_climber():
    track = [ground(50), piece("barrier", height=30), ground(60)]
    assert ending(game(track, {"start": 50, "climb": 20}, {"leap": 30})) == [(0, "grabbed")]


def test_the_edge_and_the_inside_of_a_gap_are_different_places():
    run = game([ground(60), piece("gap", width=20), ground(60)], {"start": 60}, NOW)
    do(run, "climb")
    do(run, "run", 1)
    assert run.chase.states[0].status == "running"
    assert ending(run) == [(0, "grabbed")]


@pytest.mark.parametrize(("face", "status"), [(40, "running"), (41, "caught")])
def test_a_dodge_halts_the_pursuer_and_costs_it_an_action(face, status):
    run = game([ground(900)], {"start": 20, "dodge": 40}, NOW)
    do(run, "wait")
    assert do(run, "run", 1, dodge=face) == [("dodge", 40)]
    assert (run.chase.states[0].status, where(run, 1)) == (status, ("Ground", 20))
    assert run.chase.states[1].activity.stall == (status == "running")


@pytest.mark.parametrize(("relentless", "second"), [(False, "cut-off"), (True, "grabbed")])
def test_a_pursuer_takes_the_first_quarry_that_it_reaches(relentless, second):
    slow = [{"name": "Far", "start": 30, "spd": 1}, {"name": "Near", "start": 20, "spd": 1}]
    run = game([ground(900)], slow, {"relentless": relentless})
    assert ending(run) == [(1, "grabbed"), (0, second)]
    assert acts(run, 1 + 1).count("recover") == 5 * relentless


def test_a_pursuer_that_starts_ahead_waits():
    run = game([ground(900)], None, {"start": 150})
    assert ending(run) == [(0, "ambushed")]
    assert (acts(run, 1), where(run)) == (["ambush"] * 2, ("Ground", 150))


def test_a_pursuer_that_comes_out_of_a_fork_ahead_waits():
    ways = fork(long=[ground(400)], short={"track": [ground(20)], "only": "pursuer"})
    track = [ground(30), ways | {"name": "Corner"}, ground(200, "After")]
    run = game(track, {"start": 20}, {"orders": {"Corner": "short"}})
    assert ending(run) == [(0, "ambushed")]
    assert where(run)[0] == "After"


def test_no_catch_across_routes():
    own_way = {"track": [ground(100)], "only": "quarry"}
    run = game([ground(30), fork(a=own_way, b=[ground(100)]), ground(99)], {"start": 20}, NOW)
    do(run, "run", route="a")
    do(run, "run", 1)
    do(run, "wait")
    do(run, "run", 1)
    assert run.chase.states[0].status == "running"


@pytest.mark.parametrize(("actions", "cause"), [(0, "finished"), (1, "finished"), (2, "grabbed")])
def test_a_tie_at_the_finish_goes_to_the_quarry(actions, cause):
    run = game([ground(120)], {"start": 60}, NOW, finish={"actions": actions})
    assert ending(run) == [(0, cause)]


def test_a_quarry_can_be_caught_until_its_last_action_ends():
    run = game([ground(60)], {"start": 30, "actions": 2}, NOW)
    assert ending(run) == [(0, "grabbed")]


@pytest.mark.parametrize(("shared", "spent"), [(False, 3), (True, 0)])
def test_a_shared_finish_is_made_ready_once(shared, spent):
    quarry = [{"name": "First", "start": 290}, {"name": "Last"}]
    run = game([ground(300)], quarry, finish={"actions": 3, "shared": shared})
    assert ending(run) == [(0, "finished"), (1, "finished")]
    assert [acts(run, n).count("finish") for n in (0, 1)] == [3, spent]


@pytest.mark.parametrize(("gap", "actions"), [(120, 2), (121, 3)])
def test_the_escape_gap_counts_a_delayed_pursuer_at_its_start(gap, actions):
    run = game([ground(900)], escape_gap=gap)
    assert (ending(run), len(acts(run))) == ([(0, "outran")], actions)


def test_a_quarry_beyond_what_no_pursuer_can_pass_has_escaped():
    run = game([ground(30), CLIFF, ground(900)], {"leap": 30})
    assert (ending(run), len(acts(run))) == ([(0, "cut-off")], 1)


def test_a_quarry_with_no_way_out_is_caught():
    assert ending(game([ground(90), CLIFF], {"start": 30}, NOW)) == [(0, "grabbed")]


def test_a_quarry_in_a_dead_end_is_caught_even_by_going_back():
    ways = fork(on=[ground(50)], blind={"track": [ground(200)], "dead_end": True})
    run = game([ground(30), ways, ground(200)], None, {"start": 100})
    do(run, "run", route="blind")
    assert ending(run) == [(0, "cornered")]


@pytest.mark.parametrize(("start", "target"), [(60, 14), (61, 17)])
def test_a_friends_flashlight_helps_within_a_stride(start, target):
    quarry = [{"name": "Dark"}, {"name": "Lit", "start": start, "vision": "flashlight"}]
    run = game([ground(900, terrain="obstructed")], quarry, light="night")
    assert do(run, "flat-out", perception=20) == [("perception", target)]


def test_a_trick_costs_its_springer_one_action_and_those_behind_its_price():
    track = [ground(40), ground(900, trick={"name": "Shelves", "actions": 2})]
    run = game(track, None, {"delay": 2})
    assert "trick" not in offered(run)
    do(run, "run")
    do(run, "trick")
    assert "trick" not in offered(run)
    run.run_to_end()
    assert acts(run, 1)[2:6] == ["run", "open", "open", "run"]


@pytest.mark.parametrize(("faces", "cause"), [((16, 16), "missed"), ((16, 17), "found")])
def test_each_pursuer_gets_one_roll_against_the_light_and_the_cover(faces, cause):
    track = [ground(50, hide={"name": "Bin", "cover": 3}), ground(900)]
    run = game(track, None, [{"name": name, "delay": 1} for name in "AB"], light="dusk")
    do(run, "hide")
    for pursuer in (1, 2):
        do(run, "delay", pursuer)
    for pursuer, face in enumerate(faces, 1):
        assert do(run, "run", pursuer, perception=face) == [("perception", 17)]
    assert ending(run) == [(0, cause)]


def test_a_route_is_picked_when_a_move_could_pass_the_fork():
    run = game([ground(119), fork(a=[ground(50)], b=[ground(90)])])
    assert [len(c.routes) for c in turn(run) if c.kind.word == "run"] == [0]
    do(run, "run")
    assert [len(c.routes) for c in turn(run) if c.kind.word == "run"] == [1, 1]


def test_a_route_may_have_a_finish_of_its_own():
    ways = fork(on=[ground(500)], off={"track": [ground(10)], "finish": {"name": "Boat"}})
    run = game([ground(30), ways])
    assert (ending(run), where(run)) == ([(0, "finished")], ("Boat", 0))


def test_a_move_stops_at_the_fork_that_would_give_it_over_64_ways():
    run = game([fork(a=[ground(1)], b=[ground(1)])] * 7 + [ground(99)])
    moves = [c for c in turn(run) if c.kind.word == "run"]
    assert (len(moves), offered(run)) == (64, {"run": 6})


def test_the_escape_gap_must_be_opened_over_every_pursuer():
    pursuers = [{"name": "Quick", "start": 10}, {"name": "Slow", "spd": 1}]
    assert ending(game([ground(600)], {"start": 50}, pursuers, escape_gap=100)) == [(0, "finished")]


def test_no_lead_is_enough_for_a_quarry_with_no_way_out():
    run = game([ground(300), CLIFF], {"start": 200}, NOW, escape_gap=100)
    assert ending(run) == [(0, "grabbed")]


def test_a_pursuer_goes_for_its_target_before_a_nearer_quarry():
    quarry = [{"name": "Near", "start": 90}, {"name": "Far", "start": 500}]
    for target, act in ("Far", "run"), ("Near", "ambush"):
        run = game([ground(900)], quarry, {"start": 200, "target": target})
        assert turn(run, 2)[0].kind.word == act


def test_a_friend_that_has_not_arrived_lights_nobodys_way():
    quarry = [{}, {"name": "Lamp", "vision": "flashlight", "delay": 3}]
    run = game([ground(900, terrain="obstructed")], quarry, light="night")
    assert do(run, "flat-out", perception=20) == [("perception", 17)]


@pytest.mark.parametrize(("face", "hp"), [(50, 9), (51, 6)])
def test_a_failed_try_at_a_door_takes_its_hazard(face, hp):
    run = game([piece("door", chance=50, hazard="1d4"), ground(60)], {"hp": 9})
    do(run, "open", chance=face, damage=3)
    assert run.chase.states[0].resources.hp == hp
