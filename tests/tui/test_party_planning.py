"""From a party's sheets to a chase: the runner's form, character files and the quick chase."""

from pathlib import Path

import pytest

from chase.planning.draft import STARTER
from chase.play import parties
from chase.scenario.characters import load_sheet
from chase.scenario.library import locate
from chase.tui.planner.screen import PlannerScreen
from chase.tui.screens.chase import ChaseScreen
from tests.pilots import driving

DANA = """\
# Played by Alex
name = "Dana"
"P.S." = 12
speed = 18  # since March
level = 3
vision = "flashlight"
"""
CHASE = STARTER.read_text("utf-8").replace('"courier"', '"dana.toml"')
TO_SPD = ["down"] * 6


@pytest.fixture
def dana():
    Path("dana.toml").write_text(DANA, "utf-8")
    Path("mine.toml").write_text(CHASE, "utf-8")
    return Path("dana.toml")


@pytest.fixture
def crew(dana):
    Path("sam.toml").write_text('name = "Sam"\nstr = 14\nmove = 12\n', "utf-8")
    for path in dana, Path("sam.toml"):
        parties.add_file("Friday crew", path)


def planning(name="mine.toml"):
    return driving(lambda: PlannerScreen(locate(name)))


def quarry(scenario):
    return [runner.name for runner in scenario.runners if runner.side == "quarry"]


async def test_the_form_shows_the_sheets_own_game_and_unfolds_the_rest(crew):
    async with planning() as app:
        await app.press("down", "enter", "up")
        await app.sees("1 of them set")
        assert "Attacks per melee" in app.text and "DEX" not in app.text
        await app.press("enter", *"horror f", "enter", *"12", "enter", "c")
        assert app.screen.draft.scenario.runners[0].horror_factor == 12
        await app.press("a", "q", "b", "enter")
        await app.sees("STR 12")
        assert "Class" in app.text and "Attacks per melee" not in app.text


async def test_a_level_up_reaches_the_file_after_one_question(dana):
    async with planning() as app:
        await app.press("down", "enter", "down", "down", *"70", *TO_SPD[2:], *"21", "enter")
        await app.sees("You changed Spd, and Dana")
        await app.press("f", "enter", *TO_SPD, "down", "down", "4", "enter")
        await app.sees("Saved Level in dana.toml")
        assert app.screen.draft.text == CHASE.replace("start = 60", "start = 70")
    assert dana.read_text("utf-8") == DANA.replace("18", "21").replace("= 3", "= 4")


async def test_a_change_for_one_chase_leaves_the_file_until_the_runner_is_kept(dana):
    async with planning() as app:
        await app.press("down", "enter", *TO_SPD, *"21", "enter", "c")
        assert dana.read_text("utf-8") == DANA and "spd = 21" in app.screen.draft.text
        await app.press("k", "u", "k")
        await app.sees("dana.toml is up to date")
    assert load_sheet(dana).spd == 21 and not Path("dana-2.toml").exists()


async def test_the_planner_takes_a_party_and_a_pasted_block(crew):
    async with planning("hospital") as app:
        await app.press("y", "1")
        assert quarry(app.screen.draft.scenario) == ["Dana", "Sam"]
        await app.press("u", "y", "2", "a", "s")
        app.screen.query_one("TextArea").text = "Thing\nP.S. 20, Spd 30. +3 to dodge"
        await app.press("ctrl+s", "c")
        scenario = app.screen.draft.scenario
        assert quarry(scenario) == ["Marcus", "Pilar", "Dr. Okafor", "Dana", "Sam"]
        assert (scenario.runners[-1].name, scenario.runners[-1].side) == ("Thing", "pursuer")


async def test_home_plays_a_chase_with_the_party_and_leaves_its_file(crew):
    async with driving() as app:
        for words in ("g Run a chase", "y Your party", "j Jumps", "w With party", "? Help"):
            assert words in app.text
        await app.press("end", "w")
        assert quarry(app.game.scenario) == ["Dana", "Sam"]
    assert Path("mine.toml").read_text("utf-8") == CHASE


async def test_a_chase_right_now_is_played_saved_remembered_and_planned(crew):
    async with driving() as app:
        await app.press("g", "1", "1", "3", "2", "3", "enter")
        await app.until(lambda: isinstance(app.screen, ChaseScreen))
        scenario = app.game.scenario
        assert quarry(scenario) == ["Dana", "Sam"] and len(scenario.runners) == 5
        await app.rests()
        await app.press("enter")
        await app.rests()
        await app.press("q", "end", "e")
        assert app.screen.draft.scenario == scenario
    async with driving() as app:
        await app.press("g")
        await app.sees("Dana and Sam, chased by the boar ×3. Each runner gets away about 50%")
        await app.burst("1", "2", "6", "enter", "escape")
        await app.pilot.pause()
        assert "Making" not in app.text and "A chase right now" in app.text


async def test_with_no_party_a_chase_right_now_offers_the_cast_or_a_paste():
    async with driving() as app:
        await app.press("g")
        await app.sees("1 Ready-made")
        await app.press("2")
        app.screen.query_one("TextArea").text = "Ann\nP.S. 12, Spd 15"
        await app.press("ctrl+s")
        await app.sees("Ann, chased by")
    assert [member.name for member in parties.remembered().members()] == ["Ann"]
