"""The tables and their referee, held to a brute-force walk over the engine."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from chase.engine.referee import Referee
from chase.engine.state import Status
from chase.engine.track import Track
from chase.odds import exact
from chase.odds.chooser import Chooser
from chase.odds.forecast import Forecaster
from chase.odds.results import Method
from chase.play.game import Game
from chase.play.offers import choices_for
from chase.scenario.library import find
from chase.scenario.model import Act, Style
from chase.scenario.overrides import overridden
from chase.scenario.reading import from_table
from tests.chases import random_table, scenario, tables
from tests.odds.walking import TooLongError, game_value, walk

BEST = st.sets(st.sampled_from(["Q0", "P0"]), max_size=1)


def with_best(table, names):
    """The referee of a table in which the named runners play their best."""
    return Referee(Track(overridden(from_table(table, "x"), [f"{n}.style=best" for n in names])))


def referee_of(seed, pieces, quarry=1, best=0.0):
    table, dice = random_table(seed, pieces, quarry), Random(seed)
    runners = table["quarry"] + table["pursuer"]
    return with_best(table, [runner["name"] for runner in runners if dice.random() < best])


def agrees(referee, chase, most=400):
    """False where the walk would take too long to say."""
    try:
        fates, catches, seconds = walk(referee, chase, most)
    except TooLongError:
        return False
    forecast = Forecaster(referee).forecast(chase)
    assert forecast.escape.method is Method.EXACT
    for quarry, fate in forecast.escape.fates.items():
        assert list(fate) == pytest.approx(fates[quarry], abs=1e-9)
    for node in {*catches, *forecast.catches}:
        assert forecast.catches.get(node, 0) == pytest.approx(catches[node], abs=1e-8)
    if referee.acting(chase) is not None:
        # The tables date an ending by a power from the action before it.
        powers = any(power.auto for runner in referee.runners for power in runner.powers)
        assert forecast.mean_seconds == pytest.approx(seconds, abs=6 if powers else 1e-6)
    return True


@settings(max_examples=40)
@given(tables(6), BEST)
def test_duels_match_the_walk(table, best):
    referee = with_best(table, best)
    assume(agrees(referee, referee.start().chase))


@settings(max_examples=30)
@given(tables(4, 3, 2), BEST)
def test_crowds_match_the_walk(table, best):
    assume(len(table["quarry"] + table["pursuer"]) > 2)
    referee = with_best(table, best)
    assume(agrees(referee, referee.start().chase, 250))


def test_odds_hold_from_a_chase_that_the_gm_has_altered():
    checked = 0
    for seed in range(100, 124):
        game, dice = Game.begin(referee_of(seed, 4, 1 + seed % 2).scenario, seed), Random(seed)
        for _ in range(dice.randrange(5)):
            if game.acting is not None:
                game.choose(dice.choice(game.prompt().choices))
        who = dice.randrange(len(game.chase.states))
        if (state := game.chase.states[who]).status is Status.RUNNING:
            changed = state.doing(stall=2, prone=True).having(hp=3 if state.resources.hp else None)
            checked += agrees(game.referee, game.chase.with_state(who, changed), 250)
    assert checked >= 12


def test_best_play_has_the_value_of_the_game():
    checked = 0
    for seed in range(200, 228):
        referee = referee_of(seed, 5, best=0.7)
        try:
            value = game_value(referee, start := referee.start().chase, 500)
        except TooLongError:
            continue
        assert Forecaster(referee).escape(start).mean == pytest.approx(value, abs=1e-9), seed
        checked += 1
    assert checked >= 12


@pytest.mark.parametrize(("runner", "sign"), [(0, 1), (1, -1)])
def test_best_is_never_worse_than_another_style(runner, sign):
    for seed in range(300, 305):
        start = (referee := referee_of(seed, 7)).start().chase
        odds = {s: sign * Forecaster(referee, {runner: s}).escape(start).mean for s in Style}
        assert odds[Style.BEST] >= max(odds.values()) - 1e-9, seed


def test_the_best_choice_is_the_one_with_the_best_odds():
    game = Game.begin(find("joe"), 3)
    forecaster = Forecaster(game.referee, {0: Style.BEST})
    while (runner := game.acting) is not None:
        choice = game.chooser.choose(game.chase, runner, None if runner else Style.BEST)
        choices = game.referee.choices(game.chase, runner)
        after, *others = forecaster.by_choice(game.chase, runner, [choice, *choices])
        assert after.mean == pytest.approx(forecaster.escape(game.chase).mean, abs=1e-9)
        assert runner or after.mean >= max(other.mean for other in others) - 1e-9
        game.choose(choice)
    assert forecaster.escape(game.chase).mean == (game.chase.states[0].status is Status.ESCAPED)


def test_best_obeys_orders():
    track = [{"name": "Mud", "length": 300, "terrain": "dense"}]
    for orders, act in ({}, Act.FLAT_OUT), ({"Mud": "careful"}, Act.CAREFUL):
        referee = Referee(Track(scenario(track, {"orders": orders}, {"delay": 2})))
        assert Chooser(referee).choose(referee.start().chase, 0, Style.BEST).kind.word == act


def test_a_person_may_wait_or_drop_gear():
    track = [{"length": 60}, {"kind": "gap", "width": 14}, {"length": 60}]
    quarry = {"load": "60 lb", "hands": 1}
    referee = Referee(Track(scenario(track, quarry, {"delay": 2}, jumps="dragon93")))
    choices = choices_for(referee, start := referee.start().chase, 0)
    assert {Act.WAIT, Act.DROP_LOAD} <= {choice.kind.word for choice in choices}
    for choice, odds in zip(choices, Forecaster(referee).by_choice(start, 0, choices), strict=True):
        steps = referee.outcomes(start, 0, choice)
        walked = sum(chance * walk(referee, step.chase)[0][0][0] for chance, step in steps)
        assert odds.mean == pytest.approx(walked, abs=1e-9)


def test_cancelling_at_any_point_leaves_the_tables_sound():
    referee = Referee(Track(find("joe")))
    start, shares = referee.start().chase, []
    whole = Forecaster(referee, {0: Style.BEST}).forecast(start, shares.append)
    assert shares == sorted(shares) and shares[0] == 0 and shares[-1] == pytest.approx(1)
    forecaster = Forecaster(referee, {0: Style.BEST})
    for calls in range(1, len(shares), 23):
        countdown = iter(range(calls))
        try:
            forecaster.forecast(start, lambda _, left=countdown: next(left, None) is None and 1 / 0)
        except ZeroDivisionError:
            continue
    assert forecaster.escape(start).mean == pytest.approx(whole.escape.mean, abs=1e-11)


def test_a_duel_too_large_for_best_play_says_so(monkeypatch):
    referee = Referee(Track(find("joe")))
    sensible = Forecaster(referee, {0: Style.SENSIBLE}).escape(start := referee.start().chase)
    monkeypatch.setattr(exact, "DUEL", exact.Budget(0, 0))
    odds = Forecaster(referee, {0: Style.BEST}).escape(start)
    assert odds.best_gave_way and odds.method is Method.SAMPLED
    assert odds.mean == pytest.approx(sensible.mean, abs=2 * odds.margin)


def test_the_longest_track_with_more_ends_than_bits():
    far = [{"length": 26_400}] * 19
    far += [{"length": 1, "hide": {"name": f"Bin {n}"}} for n in range(70)]
    routes = [{"name": "Long", "only": "pursuer", "track": far}]
    routes.append({"name": "Short", "track": [{"length": 120, "terrain": "dense"}]})
    track = [{"length": 60}, {"kind": "fork", "route": routes}]
    referee = Referee(Track(scenario(track, {"dodge": 30}, {"delay": 1})))
    assert agrees(referee, referee.start().chase)
