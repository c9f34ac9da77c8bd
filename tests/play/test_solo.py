"""Nights, one-use things, sight and the review."""

import shutil
from pathlib import Path

import pytest
from attrs import evolve

from chase.engine.referee import items_of
from chase.engine.units import feet
from chase.odds.forecast import Forecaster
from chase.planning.generating.decisions import count_decisions
from chase.planning.generating.seeded_random import SeededRandom
from chase.planning.generating.seen import Seen
from chase.planning.generating.themes import themes
from chase.play.data_folder import home
from chase.play.game import Game
from chase.play.other_actions import other_actions
from chase.play.other_actions import take as take_other
from chase.play.save_file import load as load_save
from chase.play.scripted_replay import replayed
from chase.play.seating import Seating
from chase.play.skipping import foregone_result
from chase.play.solo import night_files
from chase.play.solo.gains import GAINS, ITEMS, equipped, new_to
from chase.play.solo.heroes import distinct, on_side, rolled_up
from chase.play.solo.nemeses import NEMESES, lessons_of, nemesis_for
from chase.play.solo.night import (
    Boon,
    Difficulty,
    nightfall,
    passages,
    reckon,
    take,
)
from chase.play.solo.night_chases import set_off
from chase.play.visibility import sight_of
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.report.phrase_book import phrases
from chase.report.prompt_text import prompt_for
from chase.scenario.characters import cast
from chase.scenario.library import find
from chase.scenario.model import Side
from chase.scenario.reading import parse
from chase.scenario.writing import to_toml
from rules.conditions import Light
from rules.pace import Pace, stride
from tests.benchmarks.solo_nights import draw
from tests.chases import scenario

ROUGH = [{"length": 900, "terrain": "obstructed", "weather": "slick"}]


def solo_game(track=ROUGH, quarry=None, pursuer=None, **keys):
    game = Game.begin(scenario(track, quarry, pursuer, light="night", **keys), 0, ITEMS)
    game.seating = Seating(solo=True, players_view=True)
    return game


def spend(game, name):
    """Use a thing, or give the reason why not."""
    [offer] = [offer for kind, offer in other_actions(game, 0) if kind.name == name]
    return offer if isinstance(offer, str) else take_other(game, 0, offer)


def things(game):
    return [kind.name for kind in items_of(game.chase.states[0])]


def take_choice(game, act, *faces):
    faces = list(faces)
    choice = next(choice for choice in game.prompt().choices if choice.kind.word == act)
    game.choose(choice, decided=True, dealer=lambda _: faces.pop(0) if faces else None)


def test_joe_does_not_notice_the_yards_fence_until_he_is_near():
    game = replayed(find("joe"))
    [fence] = [node.index for node in game.now.track.nodes if node.name == "Yard fence"]
    noticed = [n for n in range(1, 15, 2) if fence in sight_of(game.events, n, Side.QUARRY).nodes]
    assert noticed[0] == 9


def test_a_pursuer_out_of_sight_is_only_heard():
    game = solo_game(quarry={"start": 100}, pursuer={"spd": 20})
    assert (sight_of(game.events, 0, Side.QUARRY).runners, game.cursor) == ((0,), 0)
    assert sight_of(game.events, 0, Side.QUARRY).heard == (1,)
    assert "cannot see" in spend(game, "stone")
    spend(game, "flare")
    assert game.now.track[0].conditions.light is Light.DAY
    spend(game, "stone")
    assert (game.chase.states[1].activity.stall, things(game)) == (1, ["wind", "coin"])
    game.undo()
    assert "stone" in things(game)


def test_a_second_wind_takes_no_time_and_the_coin_undoes_a_fall():
    game = solo_game()
    spend(game, "wind")
    assert (feet(game.chase.states[0].offset), game.acting) == (30, 0)
    take_choice(game, "flat-out", 20, 99)
    game.choose(game.by_style())
    spend(game, "coin")
    assert (feet(game.chase.states[0].offset), game.chase.states[0].activity.prone) == (90, False)
    story = [game.events[n].action.kind.name for n in game.story[1:]]
    assert story[:3] == ["wind", "coin", "flat-out"] and things(game) == ["flare", "stone"]
    assert not any(event.ruling for event in game.events)


def test_a_second_wind_wins_back_no_wind():
    game = solo_game(wind=True)
    take_choice(game, "sprint", 20, 1)
    game.choose(game.by_style())
    spend(game, "wind")
    assert game.chase.states[0].resources.wind == 2


def test_with_something_to_use_a_forced_move_is_asked_about_two_strides_from_the_foe():
    for items, asked in ((ITEMS, True), ((), False)):
        game = Game.begin(scenario([{"length": 900}], {"start": 100}), 0, items)
        game.seating = Seating(solo=True, deciding=frozenset(["Joe"]))
        assert game.needs_a_person() is asked


def test_dropping_the_load_drops_all_but_the_second_wind():
    game = solo_game(quarry={"load": "10 lb"})
    take_choice(game, "drop-load")
    assert things(game) == ["wind"]


def test_a_save_in_format_1_keeps_its_things_its_swim_and_its_door():
    game = load_save(Path(__file__).parent / "kept" / "solo-things-1.chase").game
    assert things(game) == ["stone"] and game.chase.states[0].activity.worked == 1
    assert "swim" in {event.action.kind.name for event in game.events if event.action}
    assert "Joe uses a lucky coin" in journal(ChaseLog(game))
    game.go_to(1)
    assert things(game) == ["coin", "flare", "stone"]


@pytest.mark.parametrize("side", Side)
def test_a_night_runs_to_its_end_and_carries_its_wounds(side):
    hero = on_side(rolled_up(3), side)
    night = nightfall("n", 3, hero, Difficulty.NORMAL, undo=False, real_dice=False)
    known = themes()
    while not night.over:
        ways = passages(night, list(known))
        assert len({way.thing for way in ways if way.thing}) == 3 * bool(night.results)
        assert any(way.boon is Boon.REST for way in ways) == (night.hp < night.full_hp)
        number = len(night.results)
        night = evolve(night, drawn={number: draw(night, number, known, quick=True)})
        night = take(night, ways[0])
        night_files.keep(night)
        assert night_files.shelf().unfinished == [night]
        game = set_off(night, night.drawn[number])
        ours = game.scenario.runners[game.scenario.on(side)[0]]
        assert (ours.hp, ours.pressure) == (night.hp, -5 * night.wounds)
        assert game.scenario.has_wind(ours)
        theirs = game.scenario.runners[game.scenario.on(side.other)[0]]
        [power] = theirs.powers
        assert (theirs.name, power.name) == (night.nemesis.name, night.nemesis.powers[0].name)
        assert side is Side.PURSUER or (power.near or power.range) > stride(theirs, Pace.BTS)
        game.run_to_end()
        night = reckon(night, game)
        assert not night.drawn
    assert len(set(night.visited)) == len(night.results) > 1


def test_a_drawn_chase_has_its_odds_and_more_dilemmas_than_ties():
    night = nightfall("n", 6, rolled_up(6), Difficulty.NORMAL, undo=False, real_dice=False)
    game = set_off(evolve(night, kit=()), draw(night, 1, themes()))
    odds = Forecaster(game.referee)
    assert odds.escape(game.chase).mean == pytest.approx(0.55, abs=0.05)
    counted = count_decisions(odds, game.chase, SeededRandom(1, "other dice"), None)
    assert counted.dilemmas > counted.idle and counted.dilemmas / counted.asked > 0.3


def short_night(hp, **keys):
    night = nightfall(
        "n", 3, evolve(rolled_up(3), hp=hp), Difficulty.NORMAL, undo=True, real_dice=False
    )
    chase = scenario([{"length": 900}], {"start": 60}, {"spd": 60, "delay": 1}, wind=True)
    night = evolve(night, **keys)
    return night, evolve(chase, runners=(evolve(night.hero, start=60), chase.runners[1]))


@pytest.mark.parametrize("hp", [12, 40])
def test_a_catch_costs_a_share_of_any_hit_points_and_rest_mends_it(hp):
    night, drawn = short_night(hp)
    (game := set_off(night, drawn)).run_to_end()
    night = reckon(night, game)
    assert hp / 3 - 1 < night.hp <= hp * 3 / 4 and night.wounds == 4 * (hp - night.hp) // hp > 0
    assert set_off(night, drawn).scenario.runners[0].pressure == -5 * night.wounds
    *_, road, rest = passages(night, ["woods"])
    assert (take(night, rest).hp, take(night, rest).wounds) == (hp, 0)
    assert set_off(take(night, road), drawn).scenario.runners[1].delay == 3


def test_a_thing_is_used_up_and_a_spell_comes_back_in_the_next_chase():
    night, drawn = short_night(12, kit=("adrenaline", "fleet", "smoke", "lungs"))
    game = set_off(night, drawn)
    assert game.chase.states[0].resources.wind == 5
    for name in ("Adrenaline", "Fleet feet"):
        offers = (it for _, it in other_actions(game, 0) if getattr(it, "detail", "") == name)
        take_other(game, 0, next(offers))
    game.run_to_end()
    assert reckon(night, game).kit == ("fleet", "smoke", "lungs")


def test_every_gain_and_every_nemesis_is_one_that_a_file_could_hold():
    hero, seen, met = rolled_up(3), Seen(), []
    assert set(new_to(hero, ())) == set(GAINS) - {"coin"} and len(GAINS) > 15
    grown = equipped(hero, GAINS)
    assert "eyes" not in new_to(grown, ()) and "smoke" not in new_to(grown, ())
    for side in (Side.QUARRY,) * 11 + (Side.PURSUER,) * 6:
        ours = on_side(grown, side)
        met.append(foe := nemesis_for(ours, 0, seen))
        seen = seen.plus([foe.name])
        runners = tuple(sorted((ours, foe), key=lambda it: it.side is Side.PURSUER))
        runners = runners[0], evolve(runners[1], delay=1)
        chase = evolve(scenario([{"length": 300}]), runners=runners)
        assert parse(to_toml(chase), "night").runners == runners
        assert len(lessons_of(foe)) == 2
    assert len({foe.powers[0].name for foe in met}) == len(NEMESES)
    assert len({foe.look for foe in met[:11]}) == 11


def test_the_rest_plays_itself_only_when_the_result_is_certain():
    def won(track, delay):
        return foregone_result(solo_game(track, pursuer={"delay": delay, "spd": 30}))

    ground, wall = {"length": 450, "terrain": "obstructed"}, {"kind": "drop", "height": 30}
    assert (
        won([ground], 40)
        and not won([ground], 1)
        and not won([{"length": 30}, wall, {"length": 30}], 90)
    )
    doomed = solo_game([{"length": 450}], {"start": 10}, {"spd": 200})
    assert foregone_result(doomed) is None
    assert foregone_result(Game.begin(doomed.scenario, 0)) is False
    game = solo_game([ground], pursuer={"delay": 20})
    game.seating = evolve(game.seating, deciding=frozenset([game.scenario.runners[0].name]))
    game.coasting = True
    assert not game.needs_a_person()
    take_choice(game, "wait")
    assert not game.coasting


def test_a_move_that_ends_in_range_of_the_nemesis_s_power_is_marked():
    shriek = {"name": "Shriek", "on": "foe", "range": 70, "lose": 1, "uses": 1, "auto": True}
    game = solo_game(quarry={"start": 30}, pursuer={"power": [shriek]})
    asked = prompt_for(ChaseLog(game, Side.QUARRY))
    assert asked.title.endswith("beware Shriek, 70 ft")
    warned = {row.name: "enough for Shriek" in row.warning for row in asked.rows}
    assert (warned["Flat out"], warned["Careful"]) == (False, True)


def test_the_kept_night_of_format_1_opens_and_a_damaged_one_is_left_alone():
    (folder := home() / "nights").mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "kept" / "night-1.json", folder)
    (folder / "spoilt.json").write_text("{", encoding="utf-8")
    shelf = night_files.shelf()
    [night] = shelf.nights
    assert (night.hero, night.kit, len(night.results)) == (
        on_side(rolled_up(3), Side.QUARRY),
        ("wind", "flare"),
        1,
    )
    assert "spoilt.json: this night is damaged" in shelf.faults[0]


def test_a_rolled_up_character_never_takes_a_name_in_use():
    names = []
    for _ in range(40):
        names.append(rolled_up(3, names).name)
    assert len(set(names)) == 40


@pytest.mark.parametrize("side", Side)
def test_a_character_is_listed_once_however_it_has_played_and_a_namesake_stays(side):
    for seed, sheet in enumerate([*cast().values(), rolled_up(3)]):
        options = {"undo": True, "real_dice": False}
        night_files.keep(nightfall("n", seed, on_side(sheet, side), Difficulty.EASY, **options))
        played, namesake = night_files.shelf().nights[0].hero, evolve(sheet, ps=2)
        assert distinct([played, namesake, sheet]) == [played, namesake]


@pytest.mark.parametrize(
    ("side", "start", "delay", "lines"),
    [
        (Side.QUARRY, 400, 3, "heard-coming"),
        (Side.QUARRY, 400, 0, "heard"),
        (Side.QUARRY, 85, 0, "heard-near"),
        (Side.PURSUER, 400, 0, "trail"),
    ],
)
def test_a_foe_out_of_sight_is_told_by_how_near_it_is(side, start, delay, lines):
    game = solo_game([{"length": 900}], {"start": start, "spd": 20}, {"spd": 20, "delay": delay})
    game.seating = evolve(game.seating, side=side)
    for _ in range(2):
        game.choose(game.by_style())
    [unseen] = [entry for entry in ChaseLog(game, side).entries() if not entry.who]
    assert unseen.story in phrases()["action"][lines]
