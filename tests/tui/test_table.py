"""A party's chase as a GM runs it: real dice, rulings, the players' view and saving."""

import pytest
from textual import events

from chase.engine.state import Status
from chase.engine.units import feet
from chase.play import save_file, save_index
from chase.play.prompts import Contact, Rolling
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from tests.chases import scenario
from tests.pilots import driving, playing

WET = [
    {"name": "Lot", "length": 600, "terrain": "obstructed", "weather": "slick", "light": "night"}
]
JOE = frozenset(["Joe"])


async def test_real_dice_take_a_number_a_call_or_nothing_and_a_typo_costs_nothing():
    async with driving(playing(scenario(WET), rolling=JOE)) as app:
        await app.press("1")
        assert "Joe rolls Perception: d20, 17 or more" in app.text
        await app.press("2", "1", "enter")
        assert "Type 1 to 20, pass or fail." in app.text
        await app.press(*"pass", "enter")
        assert "Joe rolls Running: d100, 34 or under" in app.text
        await app.press("0", "0", "enter")
        await app.rests()
        first = app.game.events[1]
        assert [(r.passed, r.called) for r in first.rolls] == [(True, True), (False, False)]
        assert (first.rolls[1].face, first.outcome) == (100, "fell")
        await app.press("1", "enter")
        assert [rolled.check.name for rolled in app.game.underway.rolls] == ["perception"]


async def test_cancelling_a_prompt_costs_nothing_and_other_screens_change_nothing():
    async with driving(playing(scenario(WET), rolling=JOE)) as app:
        before = app.game.chase
        await app.press("1", "5", "enter", "f1", "escape")
        await app.pilot.resize_terminal(120, 40)
        assert isinstance(app.game.prompt(), Rolling)
        await app.press("escape")
        for keys in ("g", "gs", "gs1", "ga1", "n", "d"):
            await app.press(*keys, "escape")
        assert (app.game.cursor, app.game.chase, app.game.underway) == (0, before, None)
        assert "1 Flat out" in app.text


async def test_seats_are_changed_at_the_table():
    async with driving(playing(scenario(WET))) as app:
        await app.press("d", "down", "space", "right", "space", "c", "escape")
        seating = app.game.seating
        assert (seating.deciding, seating.rolling) == ({"Joe", "Thing"}, {"Thing"})
        assert seating.pause_at_contact


@pytest.mark.parametrize(
    ("key", "status", "stalls"),
    [("1", Status.CAUGHT, [0, 0]), ("2", Status.RUNNING, [0, 1]), ("4", Status.RUNNING, [2, 2])],
)
async def test_contact_pauses_for_the_gm(key, status, stalls):
    close = scenario(WET, {"start": 10}, {"weight": 200, "spd": 60})
    async with driving(playing(close, pause_at_contact=True)) as app:
        await app.press("2")
        await app.rests()
        assert isinstance(app.game.prompt(), Contact)
        assert "Thing reaches Joe." in app.text
        await app.press(key)
        after = app.game.events[2].chase.states
        assert (after[0].status, [state.activity.stall for state in after]) == (status, stalls)


async def test_each_ruling_is_an_event_with_a_reason_and_can_be_undone():
    track = [
        {"name": "Lot", "length": 300},
        {"kind": "barrier", "name": "Fence", "height": 4},
        *WET,
    ]
    async with driving(playing(scenario(track, {"hp": 9})), size=(120, 40)) as app:
        game, start = app.game, app.game.chase
        await app.press("a")
        await app.press(*"gm11", "4", "0", "down", *"pushed", "enter")
        assert (feet(game.chase.states[0].offset), game.now.text) == (40, "pushed")
        await app.press(*"gh1", "4", "enter", *"gs1", "enter")
        assert (game.chase.states[0].resources.hp, game.chase.states[0].activity.stall) == (5, 1)
        await app.press(*"gf1", "enter", *"gl5", "enter")
        assert (game.chase.states[0].activity.stall, game.now.track[0].conditions.light) == (
            0,
            "night",
        )
        await app.press(*"gp1", "down", "9", "enter")
        assert game.scenario.track[1].height == 9
        await app.press(*"gn71", *"Gate", "enter")
        assert [piece.name for piece in game.scenario.track] == ["Lot", "Gate", "Fence", "Lot"]
        await app.press(*"ga41", "enter")
        assert game.scenario.runners[-1].name == "Thing 2"
        await app.press(*"gx3", "enter")
        assert game.chase.states[2].status is Status.GONE
        await app.press(*"ge1", *"Shout", "down", "down", "5", "0", "down", "7", "enter")
        assert "Joe: Shout (1 action) " in app.text
        assert "Percentile 7 ≤ 50 ✓" in app.text
        assert game.cursor == 10
        await app.press(*"u" * 10)
        assert (game.chase, game.scenario.track[1].height) == (start, 4)


async def test_changing_a_roll_takes_the_action_again():
    async with driving(playing(scenario(WET), rolling=JOE)) as app:
        await app.press("a", "1", "2", "0", "enter", "9", "9", "enter")
        assert app.game.now.outcome == "fell"
        await app.press(*"gr2", "3", "enter")
        assert (app.game.now.outcome, feet(app.game.chase.states[0].offset)) == ("done", 60)
        assert "Running 99" not in journal(ChaseLog(app.game))
        await app.press("u")
        assert app.game.now.outcome == "fell"


async def test_a_line_or_the_players_view_in_mid_roll_loses_nothing():
    async with driving(playing(scenario(WET), rolling=JOE)) as app:
        await app.press("1", "1", "9", "enter", "n", *"hi", "enter", "v", "g")
        assert app.game.seating.players_view
        assert (app.game.now.text, app.game.underway.rolls[0].face) == ("hi", 19)
        assert "Finish this action first" in app.text


async def test_keys_typed_ahead_of_the_gms_menu_play_no_move():
    async with driving(playing(scenario(WET))) as app:
        for key in "gs1":
            app.app.post_message(events.Key(key, key))
        await app.sees("Stall Joe")
        assert app.game.cursor == 0


async def test_the_log_can_take_the_screen_in_a_crowd():
    async with driving(playing("hospital")) as app:
        await app.press("l")
        assert app.chase.panels.story.size.height > 8


async def test_hunters_see_no_unsprung_trick_hiding_place_or_others_route():
    secret = {"name": "SECRET", "only": "quarry", "track": [{"name": "SECRET", "length": 30}]}
    track = [
        {"length": 20},
        {"length": 20, "trick": {"name": "SECRET"}, "hide": {"name": "SECRET"}},
        {"kind": "fork", "route": [secret, {"name": "Road", "track": [{"length": 60}]}]},
        {"length": 600},
    ]
    hunt = scenario(track, {"start": 200}, {"spd": 8}, players="pursuer")
    async with driving(playing(hunt, players_view=True), size=(200, 50), animate=True) as app:
        for _ in range(3):
            await app.rests()
            assert "SECRET" not in app.text
            assert not set("!○") & set(app.chase.panels.minimap.render().plain)
            await app.press("1")


def secretive():
    far = {"name": "SECRET hall", "text": "SECRET", "length": 90, "hide": {"name": "SECRET bin"}}
    routes = [
        {
            "name": f"SECRET way {n}",
            "notes": "SECRET",
            "track": [far | {"trick": {"name": "SECRET"}}],
        }
        for n in (1, 2)
    ]
    track = [
        {"name": "Lot", "length": 400, "notes": "SECRET", "terrain": "obstructed"},
        {"kind": "barrier", "name": "SECRET wall", "height": 9},
        {"kind": "fork", "name": "SECRET fork", "route": routes},
    ]
    pursuers = [{"delay": 30, "notes": "SECRET"}, {"name": "SECRET", "hidden": True, "start": 100}]
    finish = {"name": "SECRET van", "text": "SECRET"}
    return scenario(
        track, {"notes": "SECRET"}, pursuers, notes="SECRET", light="night", finish=finish
    )


async def test_no_secret_shows_on_a_player_screen_or_in_a_player_export(tmp_path, chase):
    async with driving(playing(secretive()), size=(200, 60), odds=True) as app:
        await app.sees("escape")
        assert "SECRET" in app.text
        await app.press(*"gs3", "down", *"SECRET", "enter", *"gp1", "enter", "v")
        for keys in (
            "",
            "2",
            "w",
            "m",
            "d",
            "j",
            "gm",
            "gm1",
            "ga",
            "gp",
            "gr",
            "l",
            "2",
            "h",
            "e",
        ):
            await app.press(*keys)
            await app.rests() if app.screen is app.chase else None
            assert "SECRET" not in app.text, keys
            assert "escape" not in app.text
            await app.press("escape")
        assert "SECRET" in journal(ChaseLog(app.game))
    [exported] = tmp_path.glob("*.md")
    assert "SECRET" not in exported.read_text(encoding="utf-8")
    [save] = save_index.listed()
    for form in ("--text", "--journal"):
        printed = chase("replay", save.path, form, "--players").output
        assert "Joe" in printed
        assert "SECRET" not in printed
    assert save_file.load(save.path).game.seating.players_view


async def test_a_chase_goes_on_from_the_middle_of_a_roll():
    async with driving(playing(scenario(WET), rolling=JOE)) as app:
        await app.press("n", *"It *rains*.", "enter", "1", "1", "9", "enter")
    async with driving() as app:
        await app.press("c")
        assert "Joe rolls Running" in app.text
        assert "So far: Perception 19 ≥ 17" in app.text
        assert "> It \\*rains\\*." in journal(ChaseLog(app.game))


async def test_a_failed_save_says_so_and_play_goes_on(tmp_path):
    (tmp_path / "home").mkdir()
    (blocker := tmp_path / "home" / "saves").write_text("", encoding="utf-8")
    async with driving(playing(scenario(WET))) as app:
        await app.press("2")
        await app.sees("Not saved.")
        await app.rests()
        app.app.clear_notifications()
        await app.sees("NOT SAVED")
        blocker.unlink()
        await app.press("2")
        await app.rests()
        assert "NOT SAVED" not in app.text
        [save] = save_index.listed()
        assert save_file.load(save.path).game.chase == app.game.chase


@pytest.mark.parametrize("key", ["q", "ctrl+q"])
async def test_leaving_an_unsaved_chase_asks_first_and_can_save_elsewhere(tmp_path, key):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "saves").write_text("", encoding="utf-8")
    async with driving(playing(scenario(WET))) as app:
        await app.press("2")
        await app.rests()
        game = app.game
        await app.press(key, "escape", key, "t")
        await app.sees("This chase is not saved")
        await app.press("s")
        await app.sees("Folder")
        await app.press("enter")
        await app.sees("To go on with it: chase resume")
        [path] = tmp_path.glob("*.chase")
        assert save_file.load(path).game.chase == game.chase


async def test_an_unsaved_chase_can_be_left_on_purpose(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "saves").write_text("", encoding="utf-8")
    async with driving() as app:
        await app.press("p")
        await app.sees("Joe’s action")
        await app.press("1", "q")
        await app.sees("This chase is not saved")
        await app.press("l")
        await app.until(lambda: type(app.screen).__name__ == "HomeScreen")


async def test_each_prompt_says_what_its_own_roll_risks():
    async with driving(playing(scenario(WET), rolling=JOE), size=(140, 40)) as app:
        await app.press("1")
        assert "If it fails: roll Running (d100, 14 or under)." in app.text
        await app.press("2", "enter")
        assert "If it fails: trip after 30 ft" in app.text


async def test_a_dodge_prompt_names_the_pursuer_and_keeps_its_figures_from_players():
    close = scenario(WET, {"start": 10, "dodge": 40}, {"spd": 30, "style": "reckless"})
    everyone = JOE | {"Thing"}
    async with driving(playing(close, rolling=everyone), size=(140, 40)) as app:
        await app.press("2")
        await app.sees("Thing rolls Perception: d20, 17 or more")
        await app.press("v")
        assert "Thing rolls Perception: d20." in app.text
        await app.press("2", "0", "enter", "1", "enter")
        assert "Joe rolls to dodge" in app.text
        assert "So far: Thing: Running ✓" in app.text


async def test_players_are_not_shown_a_pursuer_that_they_have_not_seen():
    pack = [{"name": f"Zork {n}", "delay": n} for n in range(3)]
    far = scenario(WET, {"start": 400}, pack)
    async with driving(playing(far, players_view=True), size=(170, 50)) as app:
        for keys in ("", "2", "d", "gs", "m", "w"):
            await app.press(*keys)
            await app.rests() if app.screen is app.chase else None
            assert "Zork" not in app.text, keys
            await app.press("escape")
        assert not app.chase.panels.has_class("-crowd")


async def test_twelve_runners_are_all_named_at_80_by_24():
    names = "Ann Bob Cyd Dee Eve Fay Gus Hal Ida Jon Kim Lee".split()  # noqa: SIM905
    quarry = [{"name": name, "start": 100} for name in names[:7]]
    crowd = scenario(WET, quarry, [{"name": name} for name in names[7:]])
    async with driving(playing(crowd)) as app:
        chips = " ".join(app.screen.query_one("RosterChips").render().plain.split())
        assert all(name in chips and name in app.text for name in names)
        assert "▶ Ann › Bob" in app.text
