"""A party's odds: on the chase screen, in a hint, in the debrief, in the planner and in print."""

import json
import re

import pytest
from click.testing import CliRunner

from chase.cli.main import cli
from chase.engine.units import SECOND
from chase.play.game import Game
from chase.play.options import Options
from chase.play.review import Ledger, review
from chase.report.odds_commentary import hint, live_odds
from chase.scenario.model import Side
from chase.scenario.writing import to_toml
from chase.tui.planner.screen import PlannerScreen
from tests.chases import scenario
from tests.pilots import driving, playing

ROAD = [{"name": "Road", "length": 400}]


def uneven():
    """Ann is sure to get away, and Bob is sure not to unless she carries him."""
    ann = {"name": "Ann", "start": 150, "spd": 30, "ps": 30}
    bob = {"name": "Bob", "start": 150, "spd": 3, "weight": 60}
    return scenario(ROAD, [ann, bob], {"spd": 12})


def shown(game, side=Side.QUARRY):
    options = Options.at(game, game.cursor, game.acting)
    return list(live_odds({game.cursor: game.now}, side, options, {}, lambda _: None))[-1]


@pytest.fixture
def path(tmp_path):
    (file := tmp_path / "uneven.toml").write_text(to_toml(uneven()), encoding="utf-8")
    return file


def printed(*args):
    result = CliRunner().invoke(cli, list(map(str, args)))
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


async def test_the_screen_leads_with_everyone_and_a_hint_names_a_team_action():
    async with driving(playing(uneven()), odds=True) as app:
        await app.sees("everyone gets away 0%")
        await app.press("h")
        await app.sees("c★Carry Bob")
        app.app.clear_notifications()
        await app.press("i")
        assert re.search(r"c Carry Bob [^│]*(>99|100)%", app.text)


def test_the_list_the_hint_and_the_debrief_agree():
    game = Game.begin(uneven(), 1)
    odds, (row, words) = shown(game), hint(Options.at(game, 0, 0), lambda _: None)
    assert row == "c"
    assert words.startswith(
        f"Carry Bob. The average chance of escape is then {odds.by_letter['c']}"
    )
    assert odds.by_choice[0] == "50%"
    game.run_to_end()
    *_, found = review(game, lambda _: None)
    first = found.decisions[0]
    assert (first.worth, first.best.kind.name, first.best_worth) == (0.5, "carry", 1)
    assert found.ledger == Ledger(50, 0, 0, 0, 0, 50)


def test_once_a_friend_is_caught_the_figure_is_for_the_rest():
    slow = [{"name": "Ann", "start": 200}, {"name": "Bob", "start": 10, "spd": 1}]
    game = Game.begin(scenario([{"length": 900}], slow, {"spd": 10, "count": 2}), 1)
    assert shown(game, Side.PURSUER).lead == "nobody gets away"
    while game.chase.states[1].status != "caught":
        game.choose(game.by_style())
    assert shown(game).lead == "the rest get away"
    assert shown(game).chance == 1


def test_the_commands_lead_with_everyone(path):
    assert re.search(r"Everyone gets away ·+ 0% Someone gets away █+ 100%", printed("odds", path))
    assert "Nobody gets away" in printed("odds", path, "--capture")
    assert "Everyone gets away" in printed("sheet", path)
    checked = printed("check", path)
    assert "everyone gets away" in checked
    assert "Ann is never in danger" in checked
    assert "Bob is doomed" in checked


def test_the_json_has_arrival_times_and_best_only_on_request(path):
    found = json.loads(printed("odds", path, "--json"))
    assert (found["all_escape"], found["any_escape"]) == (0, 1)
    game = Game.begin(uneven(), 1)
    while game.chase.states[0].node == 0:
        game.choose(game.by_style())
    assert found["arrival"]["Ann"] == pytest.approx(game.now.time / SECOND)
    assert found["arrival"]["Ann"] < found["arrival"]["Thing"] < found["arrival"]["Bob"]
    assert "best" not in found["styles"]
    assert "best" in json.loads(printed("odds", path, "--json", "--best"))["styles"]


async def test_the_planner_says_who_arrives_when_and_who_is_doomed(path):
    async with driving(lambda: PlannerScreen(path), (140, 44)) as app:
        await app.sees("If nobody stops them, they finish at: Ann 0:")
        assert "Everyone gets away" in app.text
        await app.press("down", "down")
        await app.sees("Bob is doomed")
