"""A party that acts like one, played by its keys."""

import json

import pytest

from chase.engine.state import Status
from chase.engine.units import feet
from chase.play import save_file, save_index
from chase.play.prompts import Contact
from chase.scenario.faults import BadFileError
from tests.chases import scenario
from tests.pilots import driving, playing

ROAD = [{"name": "Road", "length": 2000}]
ROUGH = [{"name": "Lot", "length": 2000, "terrain": "obstructed", "light": "night"}]
REVOLVER = {"name": "Revolver", "on": "foe", "range": 300, "uses": 2, "strike": 2, "lose": 1}
SLOW = {"spd": 2, "hp": 30}


def party(track=ROAD, ann=None, bob=None, foe=SLOW, start=100, **keys):
    quarry = [
        {"name": "Ann", "start": start} | (ann or {}),
        {"name": "Bob", "start": start} | (bob or {}),
    ]
    return scenario(track, quarry, foe, **keys)


async def keys(app, typed):
    """Each key in turn, once the chase is waiting for it. A new line is Enter."""
    for key in typed:
        await app.burst({"\n": "enter", "\t": "down"}.get(key, key))
        if app.screen is app.chase and not app.game.underway:
            await app.rests()
    await app.pilot.pause()


def done(app, runner=0):
    return [e.action.kind.name for e in app.game.past if e.action and e.runner == runner]


def state(app, runner):
    return app.game.chase.states[runner]


async def test_a_digit_that_does_not_apply_does_nothing_and_the_letters_are_listed():
    async with driving(
        playing(party(ann={"hands": 1, "load": "10 lb", "held": "5 lb"}, bob={"spd": 5}))
    ) as app:
        for words in (
            "1 Run",
            "k Attack",
            "c Carry Bob",
            "z Wait",
            "i e Empty hands",
            "i g Go back",
        ):
            assert words in app.text
        assert "Help" not in app.text.replace("? Help", "")
        await keys(app, "23f")
        assert app.game.cursor == 0
        assert "Nobody within 10 ft of Ann is held." in app.text
        assert "? Help" in app.text
        await keys(app, "i")
        assert "k Attack Thing 1 action 65% or miss" in app.text


async def test_an_attack_is_rolled_or_called_and_remembers_its_damage():
    armed = party(ann={"Damage": "2d6"})
    async with driving(playing(armed, names=["Ann"], rolling=frozenset(["Ann"]))) as app:
        await keys(app, "k")
        assert "1 Thing 100 ft, 30 hp" in app.text
        await keys(app, "1")
        assert "Damage 2d6" in app.text
        await keys(app, "\n")
        assert "d20, 8 or more" in app.text
        assert "If it fails: the attack misses." in app.text
        await keys(app, "15\n7\n")
        assert state(app, 2).resources.hp == 23
        await keys(app, "k1lots\n")
        assert "✗ write up to 20 dice" in app.text
        await keys(app, "4h")
        assert state(app, 2).resources.hp == 19
        await keys(app, "k1")
        assert "Damage 4" in app.text
        await keys(app, "m")
        assert (state(app, 2).resources.hp, done(app)) == (19, ["attack"] * 3)
        await keys(app, "uu")
        assert state(app, 2).resources.hp == 23
        await keys(app, "r")
        assert state(app, 2).resources.hp == 19


async def test_the_gm_can_say_that_an_attack_misses_which_no_roll_could():
    async with driving(playing(party(ann={"strike": 9}))) as app:
        await keys(app, "k15m")
        assert (app.game.now.outcome, state(app, 2).resources.hp) == ("failed", 30)


async def test_an_attack_goes_on_from_a_save_and_its_roll_can_be_changed():
    async with driving(playing(party(), rolling=frozenset(["Ann"]))) as app:
        await keys(app, "k11d6h")
    async with driving() as app:
        await keys(app, "c5\n")
        assert state(app, 2).resources.hp == 25
        await keys(app, "gr1fail\n")
        assert (state(app, 2).resources.hp, app.game.now.outcome) == (30, "failed")


async def test_powers_keep_their_numbers_and_show_their_uses_and_effects():
    powers = [REVOLVER | {"uses": 1}, {"name": "Levitate", "fly": 10, "lasts": 4}]
    async with driving(playing(party(ann={"power": powers}), names=["Ann"])) as app:
        await keys(app, "p")
        assert "1 Revolver (1 left) 1 action 75% or no effect" in app.text
        await keys(app, "11p1")
        assert done(app) == ["power"]
        await keys(app, "p2")
        assert "Levitate (4 actions)" in app.text
        await keys(app, "1")
        assert "Levitate (3 actions)" in app.text


async def test_going_back_to_help_a_friend_up_and_carrying():
    async with driving(
        playing(party(ROUGH, {"start": 120}, {"weight": 150}), rolling=frozenset(["Bob"]))
    ) as app:
        await keys(app, "z1f\nf\n")
        assert "down" in app.text
        await keys(app, "iu")
        assert not state(app, 1).activity.prone
        await keys(app, "zc")
        assert all(words in app.text for words in ("carrying Bob", "carried", "speed"))
        await keys(app, "2")
        far = state(app, 1).offset
        await keys(app, "ig2")
        assert state(app, 0).offset == state(app, 1).offset < far
        await keys(app, "c")
        assert state(app, 1).status is Status.RUNNING


async def test_boosting_and_holding_a_door_outlast_a_change_to_the_track():
    track = [
        {"length": 200},
        {"kind": "door", "name": "Gate"},
        {"kind": "barrier", "height": 12},
        *ROAD,
    ]
    async with driving(playing(party(track, start=200))) as app:
        await keys(app, "11ib")
        assert "Boosted" in app.text
        await keys(app, "ih")
        assert "holding the door" in app.text
        await keys(app, "gn11\t40\n")
        assert len(app.game.scenario.track) == 5
        [boost] = [it for it in state(app, 1).resources.ongoing if it.boosted_at]
        assert boost.boosted_at == state(app, 1).node


def grabbed():
    return party(ann={"start": 20}, bob={"start": 25}, foe={"spd": 20, "relentless": True})


async def test_a_runner_held_until_freed_is_asked_to_break_free_and_can_be_pulled_free():
    async with driving(playing(grabbed(), rolling=frozenset(["Ann", "Bob"]))) as app:
        await keys(app, "zz")
        assert "0 Held until freed" in app.text
        await keys(app, "0")
        assert all(
            w in app.text
            for w in ("f Break free", "40% or still held", "held (5 actions)", "holding Ann")
        )
        await keys(app, "v")
        assert "holding Ann" not in app.text
        await keys(app, " fail\n")
        assert done(app)[-1] == "break-free"
        assert "f Pull Ann free" in app.text
        await keys(app, "fpass\n")
        assert not state(app, 0).activity.held


@pytest.mark.parametrize("ruling", ["gf1\n", "gm1130\n", "gx1\n", "gf3\n"])
async def test_a_ruling_ends_a_hold_for_both(ruling):
    async with driving(playing(grabbed())) as app:
        await keys(app, "zz0a" + ruling)
        assert app.game.now.ruling
        assert not state(app, 0).activity.held
        assert state(app, 2).activity.stall <= 1


async def test_rulings_on_a_carried_friend():
    async with driving(playing(party(bob={"carried_by": "Ann", "hp": 9}))) as app:
        await keys(app, "gh24\ngm1150\n")
        assert (state(app, 1).resources.hp, feet(state(app, 1).offset)) == (5, 150)
        await keys(app, "gm2110\n")
        assert (state(app, 0).resources.carrying, state(app, 1).status) == ("", Status.RUNNING)


async def test_waiting_at_the_finish_until_the_word_is_given():
    async with driving(playing(party([{"length": 300}], {"start": 290}, {"start": 200}))) as app:
        await keys(app, "iw11")
        assert all(words in app.text for words in ("waiting", "z Wait", "i v Give the word"))
        await keys(app, "1 iw1iv")
        assert [state(app, n).status for n in (0, 1)] == [Status.ESCAPED] * 2


async def test_saves_against_a_horror_and_its_power_take_real_dice():
    wail = {
        "name": "Wail",
        "on": "foes",
        "range": 300,
        "save": 12,
        "lose": 1,
        "uses": 1,
        "auto": True,
    }
    horror = party(foe=SLOW | {"horror_factor": 14, "power": [wail]})
    async with driving(playing(horror, rolling=frozenset(["Ann", "Bob"]))) as app:
        await app.sees("If it fails: freeze in horror")
        await keys(app, "3\n")
        assert "frozen" in app.text.replace("frozen with", "")
        await keys(app, "18\n1")
        await app.sees("If it fails: Wail takes effect.")


async def test_the_gm_adds_a_pack_whose_horror_is_faced_once():
    async with driving(playing(party(foe=SLOW | {"horror_factor": 1, "count": 2}))) as app:
        await app.rests()
        await keys(app, "ga51")
        app.screen.query_one("Form").fields["count"].control.value = "3"
        app.screen.query_one("Form").fields["horror_factor"].control.value = "12"
        await keys(app, "\n")
        assert [sheet.name for sheet in app.game.scenario.runners[-3:]] == [
            "Thing 3",
            "Thing 4",
            "Thing 5",
        ]
        assert done(app).count("horror") == 2


async def test_the_gm_puts_an_effect_on_anyone_and_the_other_sides_is_secret():
    async with driving(playing(party())) as app:
        await keys(app, "gc1\n")
        assert "give it something to do" in app.text
        await keys(app, "x2\t3\ngc3\t\t\t40\n")
        assert all(words in app.text for words in ("Spd ×2 (3 actions)", "flight 40", "120 ft"))
        await keys(app, "v")
        assert ("Spd ×2 (3 actions)" in app.text, "flight" in app.text) == (True, False)
        await keys(app, "go1\n")
        assert not state(app, 0).resources.ongoing


async def test_one_key_moves_the_party_and_stops_at_a_real_decision():
    routes = [{"name": name, "track": [{"length": 900}]} for name in ("Left", "Right")]
    track = [ROUGH[0] | {"length": 250}, {"kind": "fork", "route": routes}]
    careful = party(track, {"style": "careful"}, {"style": "careful", "start": 170})
    async with driving(playing(careful)) as app:
        await keys(app, "y")
        assert (done(app, 0), done(app, 1), app.game.acting) == (["careful"], ["careful"], 0)
        await keys(app, "y")
        assert (app.game.chase.taken[:2], "Left:" in app.text) == ((2, 1), True)
        await keys(app, "uu")
        assert app.game.cursor == 0


async def test_the_party_goes_on_moving_after_each_real_die():
    reckless = party(ROUGH, {"style": "reckless"}, {"style": "reckless"})
    async with driving(playing(reckless, rolling=frozenset(["Ann"]))) as app:
        await keys(app, "yf\np\n")
        assert (done(app, 0), done(app, 1), app.game.acting) == (["flat-out"], ["flat-out"], 0)


async def test_a_mob_is_one_group_until_it_splits_up():
    mob = party(foe={"name": "Cultist", "count": 12, "start": 30}, start=200)
    async with driving(playing(mob)) as app:
        await keys(app, "y")
        assert "Cultist ×12" in app.text
        assert "c×12" in app.chase.panels.minimap.render().plain
        await keys(app, "gm51300\n")
        assert all(words in app.text for words in ("c×11 Cultist", "c3 Cultist 3"))


async def test_the_odds_the_hint_and_the_debrief_take_a_held_runner():
    duel = scenario([{"length": 140}], {"start": 20}, {"spd": 10})
    async with driving(
        playing(duel, pause_at_contact=True, rolling=frozenset(["Joe"])), odds=True
    ) as app:
        await keys(app, "k1m")
        assert isinstance(app.game.prompt(), Contact)
        await keys(app, "0h")
        await app.sees("f★Break free")
        await keys(app, "fp\n11")
        await app.sees("Debrief")
        await keys(app, "b")
        await app.sees("with best play")
        assert all(words in app.text for words in ("Attack Thing", "Break free of Thing"))


@pytest.mark.parametrize(
    "damage",
    [
        {"holder": "Nobody"},
        {"holder": "Bob"},
        {"until_freed": True},
        {"carrying": "Thing"},
        {"status": "carried"},
        {"pending": [["Thing", "Wail"]]},
        {"stamina": -1},
        {"ongoing": [["Haste", 2, "fast", None, 0, None, 0, None, None, 0]]},
        {"ongoing": [["Boosted", None, "", None, 0, None, 0, 99, None, 0]]},
    ],
)
def test_a_save_with_an_impossible_state_is_called_damaged(damage):
    game = playing(party(ann={"pe": 10}))().game
    (saver := save_file.Saver(game)).save_as(path := save_index.folder() / "party.chase")
    assert save_file.load(saver.path).game.chase == game.chase
    heading, line, *_ = path.read_text(encoding="utf-8").splitlines()
    (record := json.loads(line))["events"][0]["chase"][0][0].update(damage)
    path.write_text(f"{heading}\n{json.dumps(record)}\n", encoding="utf-8")
    with pytest.raises(BadFileError, match="this save is damaged"):
        save_file.load(path)


async def test_carrying_shows_its_cost_and_is_listed_only_where_it_could_help():
    async with driving(playing(party(ann={"ps": 10}, bob={"spd": 3}))) as app:
        assert "c Carry Bob 1 action sure ¼ speed" in app.text
    async with driving(playing(party(ann={"ps": 10}))) as app:
        assert "Carry" not in app.text
        await keys(app, "c")
        assert done(app) == ["carry"]


async def test_a_roll_prompt_says_only_what_is_true_of_that_roll():
    door = [{"length": 100}, {"kind": "door", "strength": 20}, *ROAD]
    armed = party(door, ann={"Damage": "2d6"})
    async with driving(playing(armed, names=["Ann"], rolling=frozenset(["Ann"]))) as app:
        await keys(app, "2")
        assert "If it fails: it stays shut." in app.text and "number, pass, fail;" in app.text
        await keys(app, "f\nk1\np\n")
        assert "Attack damage" in app.text and "number; Enter rolls it" in app.text


async def test_a_climb_back_shows_in_the_roster_and_is_not_skipped():
    wall = [{"length": 100}, {"kind": "barrier", "height": 20}, *ROAD]
    async with driving(playing(party(wall, start=101, bob={"start": 500}))) as app:
        await keys(app, "ig2" + "1" + "ig2" + "s")
        assert done(app) == ["go-back", "climb-back"]
        assert "Ann going back" in app.text


async def test_a_roll_can_be_undone_or_left_for_later():
    async with driving(playing(party(ROUGH), rolling=frozenset(["Ann"]))) as app:
        await keys(app, "1u")
        assert "Ann’s action" in app.text
        chase = app.chase
        await keys(app, "1")
        await app.press("q")
        await app.until(lambda: chase not in app.app.screen_stack)


async def test_the_load_of_someone_who_is_carried_is_not_shown():
    async with driving(playing(party(ann={"ps": 30}, bob={"load": "150 lb"}))) as app:
        assert "Bob ¾ speed" in app.text
        await keys(app, "c")
        assert "Bob carried" in app.text and "Bob carried ¾" not in app.text


async def test_the_cost_of_carrying_is_given_for_each_friend_where_it_differs():
    async with driving(playing("woods")) as app:
        assert "c Carry 1 action sure │" in app.text
        await keys(app, "c")
        assert (
            "Teddy 7 hp 1 action sure ¾ speed" in app.text
            and "June 15 hp 1 action sure │" in app.text
        )
