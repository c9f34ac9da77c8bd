"""Joe's chase, watched and played."""

import pytest

from chase.play.save_file import Saver
from chase.play.scripted_replay import replayed
from chase.play.seating import Seating
from chase.play.settings import Settings
from chase.report.ending import outcomes
from chase.scenario import library
from chase.scenario.library import find
from chase.tui.app import ChaseApp
from chase.tui.home.chase_list import GROUPS
from chase.tui.open_chase import opened
from chase.tui.screens.chase import ChaseScreen
from tests.chases import game as new_game
from tests.chases import scenario
from tests.pilots import Driver, driving, playing


def joes_replay():
    return ChaseScreen.replaying(replayed(find("joe")))


async def test_from_the_home_screen_to_the_end_and_another_go():
    async with driving(hints_seen=False) as app:
        await app.sees("Something woke on the fifth floor")
        await app.press("enter")
        assert "This is a replay" in app.text
        while not app.game.now.is_last:
            await app.press("space")
        await app.sees("Joe escapes")
        assert "Joe reached Joe's car and got away, with the creature 30 ft behind." in app.text
        assert "Joe tripped at the sidewalk: Running 91 > 78" in app.text
        scene, box = app.chase.panels.scene, app.screen.query_one(".dialog")
        await app.until(lambda: 8 < scene.region.bottom <= box.region.y)
        await app.click("Try it yourself")
        assert (app.game.cursor, app.game.seating.deciding) == (0, {"Joe"})
        while not app.game.now.is_last:
            await app.press("1")
            await app.rests()
        await app.sees("Another go")
        await app.press("q")
        await app.sees("Past chases")
        await app.click("Watch Joe")
        assert app.chase.controller.replaying
        assert "This is a replay" not in app.text
    assert Settings.load().hints_seen


def test_a_screen_opened_from_home_is_laid_out_when_the_app_runs_its_own_loop():
    """From Python 3.12, `App.run` schedules tasks otherwise than Pilot's `run_test` does."""

    async def open_joe(pilot):
        await (app := Driver(pilot)).press("p")
        pilot.app.exit(app.text)

    assert "Flat out" in ChaseApp().run(headless=True, size=(80, 24), auto_pilot=open_joe)


async def test_one_click_shows_a_chase_and_a_second_opens_it():
    assert {name for group in GROUPS.values() for name in group} == set(library.bundled())
    async with driving() as app:
        await app.sees("Nothing")
        await app.click("The tiles of Karsk")
        await app.sees("AD&D adventurers chase two thieves")
        await app.click("  The tiles of Karsk")
        assert app.game.scenario.title == "The tiles of Karsk"


async def test_the_replay_shows_the_rule_the_sum_and_the_odds_of_each_step():
    async with driving(joes_replay, size=(140, 50), odds=True) as app:
        await app.press("space")
        assert "Flat out covers 60 ft. Only 30 ft is safe" in app.text
        await app.press("space", "space", "space", "space")
        assert "Running 52 ≤ 78 ✓ 44 base" in app.text
        assert "Note: The source’s rule gives wet ground" in app.text
        await app.sees("Chance of escape:")
        await app.press("u", "u")
        await app.sees("A better choice: Climb")


async def test_each_choice_shows_its_distance_its_chance_and_what_failure_costs():
    async with driving(joes_replay) as app:
        app.chase.controller.go_to(14)
        await app.press("t", "1")
        assert "Through the yard:" in app.text
        assert "1 Flat out 60 ft 24% or trip" in app.text
        assert "3 Flat out 60 ft 68% or trip" in app.text
        assert "2 Careful 30 ft sure" in app.text
        assert "gap 150 ft" in app.text
        assert "Joe · Get up" in app.text and "The creature · Flat out" in app.text
        await app.press("w")
        assert "Running: d100, 34 or under" in app.text


async def test_undo_redo_and_any_moment():
    async with driving(joes_replay) as app:
        await app.press("space", "space", "space", "u")
        assert app.game.cursor == 2
        await app.press("r")
        assert app.game.cursor == 3
        await app.press("m", "down", "down", "enter")
        assert app.game.cursor == 5


async def test_taking_over_as_the_creature():
    async with driving(joes_replay) as app:
        app.chase.controller.go_to(5)
        await app.press("t", "2")
        await app.rests()
        assert "The creature’s action" in app.text
        await app.press("1")
        assert app.game.events[6].decided
        assert app.game.events[6].action.kind.word == "flat-out"
        assert not app.game.events[6].text


async def test_undo_goes_back_to_your_own_choice_and_does_not_re_roll():
    async with driving(playing("joe")) as app:
        await app.press("1")
        await app.rests()
        first = app.game.past
        await app.press("u")
        assert app.game.cursor == 0
        await app.press("1")
        await app.rests()
        assert [event.rolls for event in app.game.past] == [event.rolls for event in first]


async def test_trying_a_players_replay_yourself_keeps_the_players_view():
    async with driving(lambda: ChaseScreen.replaying(replayed(find("joe")), players=True)) as app:
        await app.press("s")
        await app.sees("Try it yourself")
        await app.press("a")
        await app.sees("players’ view")
        assert (app.game.cursor, app.game.seating.deciding) == (0, {"Joe"})


async def test_the_replay_of_a_solo_chase_has_no_way_into_the_gms_view():
    game = new_game([{"length": 900, "terrain": "dense"}], {"start": 500}, {"name": "Zork"})
    game.seating = Seating(deciding=frozenset(["Joe"]), players_view=True, solo=True)
    for _ in range(2):
        game.choose(game.by_style())
    (saver := Saver(game)).save()
    async with driving(lambda: opened(saver.path, replay=True), size=(170, 50)) as app:
        for key in "svt1g":
            await app.press(key)
            await app.rests()
            assert "Zork" not in app.text, key
        assert (app.screen, len(app.game.events)) == (app.chase, 3)


async def test_a_finished_chase_survives_a_click_on_the_debrief_and_a_second_try():
    short = scenario([{"length": 90, "terrain": "dense"}])
    async with driving(playing(short), size=(100, 40)) as app:
        while not app.game.now.is_last:
            await app.press("2" if app.game.needs_a_person(really=True) else "1")
            await app.rests()
        end = app.game.now
        await app.sees("Debrief")
        await app.press("b")
        await app.sees("with best play")
        await app.pilot.click("OptionList", offset=(5, 1))
        assert app.game.now is end
        await app.press("enter", "1")
        await app.rests()
        assert end not in app.game.events
        await app.press("escape", "m", "end")
        assert "Set aside: the way it went from 0:00 to the end" in app.text
        await app.press("enter")
        assert app.game.now is end


async def test_a_click_takes_a_choice():
    async with driving(playing(scenario([{"length": 600, "terrain": "dense"}]))) as app:
        await app.pilot.click("Choices", offset=(5, 1))
        assert app.game.events[1].action.kind.word == "careful"


async def test_a_key_ends_an_animation_and_a_resize_in_mid_move_changes_nothing():
    async with driving(joes_replay, animate=True, speed=0.5) as app:
        await app.pilot.press("space")
        assert app.chase.panels.scene.playing
        before = app.game.chase
        await app.pilot.resize_terminal(140, 44)
        await app.pilot.press("z")
        assert not app.chase.panels.scene.playing
        assert (app.game.cursor, app.game.chase) == (1, before)


async def test_auto_play_runs_a_chase_of_styles_to_its_end():
    track = [{"length": 200}]
    async with driving(playing(scenario(track), deciding=frozenset())) as app:
        await app.press("a")
        await app.sees("Joe escapes")
        assert outcomes(app.game.now) == {"Joe": "escaped"}


async def test_skip_passes_choices_that_are_no_decision():
    track = [{"length": 240}, {"length": 200, "terrain": "dense"}]
    async with driving(playing(scenario(track))) as app:
        await app.press("s")
        await app.rests()
        assert app.game.chase.taken[0] == 4
        assert "Careful" in app.text


async def test_odds_beside_each_choice_a_hint_and_hiding_them():
    async with driving(playing("joe"), odds=True) as app:
        await app.until(lambda: app.chase.panels.view.odds.by_choice)
        await app.sees("chance · if it fails · escape")
        await app.press("h")
        await app.sees("★")
        await app.sees("Hint")
        app.app.clear_notifications()
        await app.press("o")
        await app.until(lambda: "escape" not in app.text)


async def test_those_who_chase_are_told_of_capture():
    async with driving(playing("joe", names=["the CREATURE"]), odds=True) as app:
        await app.sees("capture")


async def test_an_impossible_jump_is_shown_with_its_reason():
    track = [{"kind": "barrier", "name": "Wall", "height": 30, "runup": 20}, {"length": 50}]
    async with driving(playing(scenario(track)), size=(160, 50)) as app:
        assert "Climb 12 actions sure" in app.text
        assert "Cannot jump the wall." in app.text


async def test_a_jump_shows_its_actions_its_sum_and_any_estimate():
    canal = [{"kind": "gap", "width": 13, "runup": 40, "bottom": "water"}, {"length": 50}]
    dwarf = {"str": 15, "dex": 8, "race": "dwarf"}
    chase = scenario(canal, dwarf, jumps="dragon93", pace="adnd")
    async with driving(playing(chase), size=(170, 50)) as app:
        assert "1 Jump 3 actions ~80% or fall in, lose 8 actions" in app.text
        assert "Jump number 6 makes a running jump of 12 ft" in app.text
        await app.press("a", "1")  # With auto-play on, later actions would scroll the jump away.
        assert "J Joe · Jump" in app.text


async def test_the_calculator_leads_with_the_jump_rules_of_the_chase():
    chase = scenario([{"length": 10}, {"kind": "gap", "width": 9}], jumps="dragon45")
    async with driving(playing(chase), size=(120, 40)) as app:
        await app.press("j")
        assert app.text.index("Dragon #45") < app.text.index("Dragon #93")


async def test_help_palette_and_settings():
    async with driving(playing("joe"), size=(120, 60)) as app:
        await app.press("question_mark")
        assert "Go to any moment" in app.text
        await app.press("escape", "ctrl+t", "ctrl+f")
        assert "18 m" in app.text
        assert (Settings.load().theme, Settings.load().metres) == ("chase-light", True)
        await app.press("ctrl+f")
        assert "Undo" in [command.title for command in app.app.get_system_commands(app.screen)]


async def test_a_bad_file_of_your_own_shows_its_faults_on_the_home_screen(tmp_path):
    (tmp_path / "mine.toml").write_text('light = "nigt"', encoding="utf-8")
    async with driving() as app:
        await app.press("end")
        assert 'light "nigt": did you mean "night"?' in app.text
        await app.press("enter")
        assert "mine.toml cannot be opened" in app.text


@pytest.mark.painted
async def test_names_stay_text():
    track = [{"name": "[red]a|b", "length": 70, "text": "[/]\x1b[2J", "terrain": "dense"}]
    named = scenario(
        track, {"name": "[/] <script>", "start": 20}, {"name": "[b]猫🙂"}, title="[/x]"
    )
    async with driving(playing(named), size=(160, 50)) as app:
        assert "[/] <script>’s action" in app.text
        for keys in ("w", "m", "d", "gs", "gm1"):
            await app.press(*keys, "escape")
        await app.press("2")
        await app.sees("[/] <script> is caught")
        assert "[b]猫🙂" in app.text
        assert "\x1b" not in app.text


async def test_other_actions_are_offered_in_a_chase_with_a_gm():
    async with driving(playing(scenario([{"length": 900}], {"start": 200}))) as app:
        await app.rests()
        await app.press("i")
        assert "Other actions for Joe" in app.text
        await app.press("z")
        assert "wait" in [event.action.kind.word for event in app.game.past[1:]]


async def test_the_log_scrolls_back_past_what_the_first_view_held():
    screen = playing(scenario([{"length": 9000}], {"start": 900}, text="Once upon a time"))()
    for _ in range(120):
        screen.game.choose(screen.game.by_style())
    async with driving(lambda: screen, size=(80, 40)) as app:
        await app.rests()
        assert not screen.panels.view.log_is_whole
        await app.press("l")
        for _ in range(20):
            await app.press("pageup")
            if "Once upon a time" in app.text:
                break
        assert "Once upon a time" in app.text
