"""An evening of solo play."""

from functools import partial
from time import sleep

import pytest
from attrs import evolve

from chase.play.solo import night_files, seen_file
from chase.play.solo.heroes import rolled_up
from chase.play.solo.night import Difficulty, Result, nightfall
from chase.play.solo.night_chases import drafts
from chase.tui.screens.chase import ChaseScreen
from chase.tui.solo.setup import SoloOptions, SoloScreen
from tests.pilots import driving


@pytest.fixture(autouse=True)
def quick_chases(monkeypatch):
    monkeypatch.setattr("chase.tui.solo.night.drafts", partial(drafts, quick=True))


async def into_the_chase(app, *keys):
    await app.press(*keys)
    await app.until(lambda: isinstance(app.screen, ChaseScreen))
    await app.rests()


async def test_a_chase_with_no_undo_is_left_resumed_debriefed_and_recorded(tmp_path):
    async with driving(lambda: SoloScreen(SoloOptions(seed=4, undo=False)), odds=True) as app:
        await app.press("enter")
        assert "is after you" in app.text and "You have a second wind" in app.text
        await into_the_chase(app, "enter")
        await app.press("1")
        await app.rests()
        left_at = app.game.chase
        await app.press("u", "v", "g", "h", "m")
        assert (app.game.chase, app.screen) == (left_at, app.chase)
        assert "escape" not in app.text
    async with driving() as app:
        await into_the_chase(app, "c")
        assert app.game.chase == left_at
        while not app.game.now.is_last:
            await app.press("1")
            await app.rests()
        ended = app.game.chase
        await app.press("b")
        await app.sees("Turning point")
        await app.press("e")
        assert len(list(tmp_path.glob("*-journal-players.md"))) == 1
        await app.press("enter")
        assert not app.game.now.is_last
        await app.press("q")
        assert app.game.chase == ended
        await app.press("n")
        await app.sees("chase 2 of 4")
        assert "A better road" in app.text
        await app.until(lambda: 1 in app.screen.night.drawn)
    [night] = night_files.shelf().unfinished
    assert len(night.results) == night.seen.times(night.visited[0]) == 1
    assert seen_file.load() == night.seen and min(night.drawn) == 1
    async with driving() as app:
        await app.press("end", "enter")
        assert "replay · players’ view" in app.text


async def test_rolling_up_a_hunter_and_bringing_a_sheet(tmp_path):
    (tmp_path / "me.toml").write_text('name = "Me"\nps = 14\nspd = 17', encoding="utf-8")
    async with driving() as app:
        await app.press("s", "r")
        assert "Rolled up tonight." in app.text
        await app.press("f", *"nope.toml", "enter")
        assert "nope.toml" in app.text
        await app.press("escape", "f", *"me.toml", "enter", "down", "down", "right")
        assert "Who ‹ Me ›" in app.text
        assert "Side ‹ hunt ›" in app.text
        await into_the_chase(app, "home", "enter", "enter")
        assert app.game.scenario.runners[1].name == "Me"
        assert app.game.acting == 1 and "Flat out" in app.text


def stored_night(name, hero, chases):
    night = nightfall(name, 1, hero, Difficulty.NORMAL, undo=True, real_dice=False)
    night_files.keep(night := evolve(night, results=(Result("A chase", True),) * chases))
    return night


async def test_a_night_is_open_in_one_window_and_always_as_it_now_stands():
    night = stored_night("a", rolled_up(3), 1)
    async with driving(SoloScreen) as app:
        with night_files.opened(night):
            await app.press("enter")
            assert "open in another window" in next(iter(app.app._notifications)).message
            stored_night("a", night.hero, 3)
        await app.press("enter")
        assert "You must win this one" in app.text
        with pytest.raises(night_files.NightInUseError), night_files.opened(night):
            pass
        await app.press("q")
        with night_files.opened(night) as latest:
            assert len(latest.results) == 3


async def test_every_unfinished_night_and_every_namesake_is_offered():
    stored_night("a", evolve(rolled_up(3), name="Alma", ps=5), 1)
    stored_night("b", evolve(rolled_up(4), name="Alma", ps=17), 2)
    async with driving(SoloScreen) as app:
        assert "P.S. 17" in app.text
        await app.press("down", "down", "right")
        assert "P.S. 5" in app.text
        await app.press("end", "enter")
        assert (app.screen.night.name, "chase 2 of 4" in app.text) == ("a", True)


def first_draft_and_then_forever(night, number, themes, progress):
    yield from drafts(night, number, themes, quick=True)
    while True:
        progress(0)
        sleep(0.02)


async def test_a_player_who_is_ready_gets_the_best_draft_so_far(monkeypatch):
    monkeypatch.setattr("chase.tui.solo.night.drafts", first_draft_and_then_forever)
    night = stored_night("a", rolled_up(3), 1)
    night_files.keep(evolve(night, visited=("woods",), hp=3, wounds=3))
    async with driving(SoloScreen) as app:
        await app.press("enter")
        assert "5 Bind your wounds" in app.text
        await into_the_chase(app, "5")
        assert app.game.chase.states[0].resources.hp == night.full_hp
