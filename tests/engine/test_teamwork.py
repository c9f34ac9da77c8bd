"""What friends do for each other, and to their foes. Joe has P.S. 20, and a stride of 60 ft."""

import pytest

from chase.engine.encounters import UNTIL_FREED
from chase.engine.state import Status
from chase.engine.units import feet
from chase.odds.forecast import Forecaster
from chase.play import rulings
from chase.play.prompts import Contact
from chase.play.seating import Seating
from tests.chases import game
from tests.engine.tables import acts, do, ending, ground, offered, others, piece, take, turn, where

BO = {"name": "Bo", "ps": 10, "weight": 150}
NOW = {"delay": 0}


def state(run, runner):
    return run.chase.states[runner]


@pytest.mark.parametrize(("start", "helps"), [(50, True), (40, True), (39, False)])
def test_a_friend_within_ten_feet_is_helped_up_and_keeps_its_action(start, helps):
    run = game([ground(500)], [{"start": start}, BO | {"start": 50}])
    run.events[0] = run.now.__class__(
        track=run.now.track, chase=run.chase.with_state(1, state(run, 1).doing(prone=True))
    )
    assert bool(others(run, "help-up")) == helps
    if helps:
        take(run, "help-up")
        assert offered(run, 1) == {"run": 60}


def test_a_boost_takes_four_feet_off_one_climb():
    def climbs(boosts):
        run = game(
            [ground(50), piece("barrier", height=14), ground(50)],
            [BO | {"start": 50}, {"start": 50}],
        )
        for _ in range(20):
            if where(run, 1)[0] == "Barrier":
                offer = others(run, "boost") if boosts else []
                run.choose(
                    offer[0] if offer else next(c for c in turn(run) if c.kind.name == "wait")
                )
                do(run, "climb", 1)
        return acts(run, 0).count("boost"), acts(run, 1).count("climb")

    assert (climbs(False), climbs(True)) == ((0, 6), (1, 4))


def test_a_haul_from_the_top_lets_a_friend_take_a_ledge_in_stride():
    run = game(
        [ground(50), piece("ledge", height=8), ground(50)],
        [{"start": 55}, {"name": "Bo", "start": 50}],
    )
    assert not run.referee.course(run.chase, 1).leap(1, 0).in_stride
    take(run, "boost")
    assert offered(run, 1)["run"] == 50


@pytest.mark.parametrize(("weight", "stride"), [(100, 60), (200, 45), (400, 30), (800, 15)])
def test_a_carried_friend_slows_its_carrier_and_shares_its_escape(weight, stride):
    run = game([ground(200)], [{}, BO | {"weight": weight}])
    take(run, "carry")
    assert offered(run) == {"run": stride}
    assert ending(run) == [(0, "finished"), (1, "carried")]
    assert (state(run, 1).status, acts(run, 1)) == (Status.ESCAPED, [])


def test_nobody_can_carry_more_than_twice_their_limit():
    assert not others(game([ground(200)], [{}, BO | {"weight": 801}]), "carry")


def test_putting_down_is_free_and_the_friend_gets_no_backlog_of_actions():
    run = game([ground(900)], [{}, BO | {"carried_by": "Joe"}])
    for _ in range(3):
        do(run, "run")
    take(run, "put-down")
    assert (run.acting, where(run, 1)[1]) == (0, 135)
    do(run, "run")
    do(run, "run", 1)
    assert run.acting != 1


def test_someone_who_is_out_can_be_carried_to_safety_with_exact_odds():
    run = game([ground(100)], [{"dodge": 40}, BO | {"hp": 3}], {"delay": 2})
    rulings.hurt(run, 1, 3)
    take(run, "carry")
    escape = Forecaster(run.referee).escape(run.chase)
    assert escape.method == "exact"
    assert escape.fates[1] == escape.fates[0] and escape.fates[0].escaped > 0


def at_a_door(*quarry, **door):
    track = [ground(30), piece("door", **door), ground(900)]
    return game(track, [each | {"start": 35} for each in quarry], NOW | {"start": 30})


def test_a_foe_must_beat_those_who_hold_the_door_for_as_long_as_they_hold_it():
    run = at_a_door({}, BO)
    take(run, "hold-door")
    take(run, "hold-door", 1)
    assert do(run, "force", 2, strength=100) == [("strength", 50 + 5 * (22 - 20 - 5))]
    take(run, "hold-door")
    assert do(run, "force", 2, strength=100) == [("strength", 60)]
    do(run, "run")
    assert list(offered(run, 2)) == ["open"]


def test_an_open_door_can_be_held_shut_and_friends_still_pass():
    track = [ground(30), piece("door", stays_open=True), ground(900)]
    run = game(track, [{"start": 30}, BO | {"start": 25}], {"delay": 1, "spd": 10})
    do(run, "open")
    do(run, "wait", 1)
    take(run, "hold-door")
    do(run, "run", 1)
    assert where(run, 1) == ("Ground", 55)
    take(run, "hold-door")
    assert list(offered(run, 2)) == ["force"]


def test_a_door_with_a_strength_is_forced_and_a_friend_adds_half_of_its_own():
    track = [ground(30), piece("door", strength=22), ground(90)]
    run = game(track, [BO | {"start": 30}, {"start": 30}])
    assert list(offered(run)) == ["force"]
    take(run, "lend")
    assert do(run, "force", 1, strength=100) == [("strength", 40 + 25)]
    assert do(run, "force", 1, strength=100) == [("strength", 40)]


def held(*friends, **pursuer):
    run = game([ground(900)], [{"start": 10, "spd": 1}, *friends], NOW | pursuer)
    run.seating = Seating(pause_at_contact=True)
    while not isinstance(run.prompt(), Contact):
        run.choose(run.by_style())
    run.rule(UNTIL_FREED)
    return run


def test_one_who_is_held_for_a_melee_is_caught():
    run = held()
    assert Forecaster(run.referee).escape(run.chase).fates[0].caught == 1
    assert ending(run) == [(0, "held"), (0, "overpowered")]
    assert acts(run)[1:] == ["recover"] * 5


def test_breaking_free_is_a_contest_that_costs_the_holder_an_action():
    run = held(supernatural=True, ps=12)
    assert take(run, "break-free", strength=31) == [("strength", 30)]
    assert state(run, 0).activity.held
    take(run, "break-free", strength=30)
    assert (state(run, 0).ready, state(run, 1).activity.stall) == (True, 1)


def test_a_failed_last_try_is_a_catch():
    run = held()
    for _ in range(5):
        take(run, "break-free", strength=100)
    assert state(run, 0).status is Status.CAUGHT


def test_a_friend_can_pull_one_free_or_shoot_the_holder_down():
    run = held(BO | {"start": 15, "spd": 1})
    assert take(run, "pull-free", 1, strength=1) == [("strength", 1)]
    assert not state(run, 0).activity.held

    run = held(BO | {"start": 15, "spd": 1}, hp=4)
    take(run, "attack", 1, "4", attack=8)
    assert (state(run, 2).status, state(run, 0).status) == (Status.OUT, Status.ESCAPED)


@pytest.mark.parametrize(("face", "hp", "stall"), [(5, 20, 0), (6, 13, 1)])
def test_an_attack_hits_on_eight_does_its_damage_and_costs_an_action(face, hp, stall):
    run = game([ground(900)], {"start": 200, "strike": 2}, NOW | {"hp": 20})
    take(run, "attack", detail="2d6", attack=face, damage=7)
    assert (state(run, 1).resources.hp, state(run, 1).activity.stall) == (hp, stall)
    assert feet(state(run, 0).offset) == 200


def test_those_who_wait_can_be_caught_and_leave_together_on_the_word():
    def waiting(**pursuer):
        run = game([ground(100)], [{"start": 90}, BO | {"start": 0}], pursuer)
        take(run, "wait-for-others")
        do(run, "run")
        return run

    run = waiting()
    assert not others(run, "wait-for-others", 1)
    do(run, "wait")
    take(run, "wait-for-others", 1)
    do(run, "run", 1)
    assert [state(run, n).status for n in (0, 1)] == [Status.RUNNING] * 2
    do(run, "leave-together")
    assert [state(run, n).status for n in (0, 1)] == [Status.ESCAPED] * 2

    run = waiting(delay=0, start=70, target="Joe")
    assert (0, "grabbed") in ending(run)


@pytest.mark.parametrize("ruling", [UNTIL_FREED, 2, 0])
def test_one_who_is_found_but_not_caught_is_out_of_hiding(ruling):
    run = game([ground(50, hide={"name": "Bin"}), ground(900)], {"start": 45}, NOW)
    run.seating = Seating(pause_at_contact=True)
    do(run, "hide")
    do(run, "run", 1, perception=20)
    run.rule(ruling)
    assert state(run, 0).status is Status.RUNNING
    run.seating = Seating()
    assert len(ending(run)) == 2


def test_a_second_holder_takes_over_and_the_first_is_free_to_go_on():
    run = game([ground(900)], {"start": 10, "spd": 1}, [NOW, NOW | {"name": "Other"}])
    run.seating = Seating(pause_at_contact=True)
    for pursuer in (1, 2):
        do(run, "run", pursuer)
        run.rule(UNTIL_FREED)
    assert state(run, 0).activity.holder == "Other"
    assert [state(run, n).activity.stall for n in range(3)] == [5, 0, 5]
