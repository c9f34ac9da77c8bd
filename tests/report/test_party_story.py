"""The log tells all that a party does, and what it did to whom."""

import json
import re
from itertools import pairwise
from string import Template

import pytest

from chase.engine.actions import action_kinds
from chase.engine.effects import Cause
from chase.report import transcript
from chase.report.ending import ending
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.report.odds_display import OddsDisplay
from chase.report.phrase_book import phrases
from chase.report.text_styles import TextStyles
from chase.report.why import why
from chase.scenario.model import Side
from chase.tui.scene.poses import Gait
from tests.chases import game
from tests.engine.tables import do, take
from tests.party_play import LEVITATE, REVOLVER, SLEEP, party_chases, party_game

ROAD = [{"length": 2000}]


def latest(chase, side=None):
    return next(ChaseLog(chase, side).latest())


def why_text(chase, side=None):
    parts = why(ChaseLog(chase, side), OddsDisplay(), TextStyles())
    return "\n".join(getattr(part, "renderable", part).plain for part in parts)


@pytest.mark.parametrize("kind", action_kinds().values(), ids=repr)
def test_every_action_has_phrases_and_a_pose(kind):
    assert phrases()["action"].get(kind.name) or phrases()["action"].get(kind.word)
    assert kind.pose.upper() in Gait.__members__


def test_every_verdict_has_phrases_and_every_blank_can_be_filled():
    assert set(Cause) <= set(phrases()["verdict"])
    of_actions = {"who", "place", "target", "victim", "effect", "action", "detail"}
    for section, keys in phrases().items():
        known = of_actions if section in ("action", "routine", "result") else {"who", "foe"}
        for line in (line for lines in keys.values() for line in lines):
            assert set(Template(line).get_identifiers()) <= known, line


def test_narration_never_runs_out_or_says_one_thing_twice_running():
    taken = set()
    for chase in party_chases():
        told = json.loads(json.dumps(transcript.as_json(ChaseLog(chase))))["actions"]
        taken |= {event.action.kind.name for event in chase.events[1:]}
        assert all(action["text"] for action in told)
        assert all(a["text"] != b["text"] for a, b in pairwise(told))
    assert {
        kind.name for kind in action_kinds().values() if kind.offer and not kind.item
    } - taken <= {"drop-held", "drop-load"}


def test_players_read_none_of_the_other_sides_figures_or_unused_powers():
    for chase in party_chases():
        log = ChaseLog(chase, Side.QUARRY)
        words = journal(log) + json.dumps(transcript.as_json(log), ensure_ascii=False)
        words += "\n".join(str(line) for line in transcript.as_text(log))
        assert not re.search(r"Deathgaze|against 1[47]|(bat|Cultist \d)[^.]* hp|\$", words)
    assert any("against 17" in json.dumps(transcript.as_json(ChaseLog(c))) for c in party_chases())


def test_a_shot_says_what_it_did_to_whom():
    chase = game(ROAD, {"start": 50, "power": [REVOLVER | {"lose": 1}]}, {"hp": 20})
    take(chase, "power", attack=15, damage=7)
    for side, knows in ((None, True), (Side.QUARRY, False)):
        entry = latest(chase, side)
        assert [r.words for r in entry.rolls] == ["To hit 15+2 ≥ 8 ✓", "Revolver damage 2d6: 7"]
        assert "Joe has 2 uses of Revolver left" in entry.results[0]
        assert "loses an action" in entry.results[0]
        assert ("down to 13 hp" in entry.results[0]) == knows
    action = transcript.as_json(ChaseLog(chase))["actions"][0]
    assert (action["do"], action["power"], action["target"]) == ("power", "Revolver", "Thing")


def test_a_powers_text_is_read_out_and_its_effect_is_told_from_start_to_end():
    chase = game(ROAD, {"power": [LEVITATE | {"text": "Up, for $5."}]})
    take(chase, "power")
    assert latest(chase).story == "Up, for $5."
    assert "has flight at Spd 14 for 2 actions" in latest(chase).results[0]
    assert "Levitate gives flight at Spd 14 for 2 actions." in why_text(chase)
    do(chase, "run")
    assert not latest(chase).results
    do(chase, "run")
    assert "Levitate" in latest(chase).results[0]


def test_tiring_is_told_once():
    chase = game([{"length": 1200}], {"pe": 1})
    chase.run_to_end()
    assert len([e for e in ChaseLog(chase).entries() if "stride" in "".join(e.results)]) == 1


def test_a_spell_from_out_of_sight_is_felt_but_its_caster_is_not_named():
    zork = {"name": "Zork", "power": [SLEEP | {"range": 900}], "hidden": True}
    chase = game(ROAD, {"start": 600}, zork)
    take(chase, "power", runner=1)
    chase.choose(chase.by_style(), dealer=lambda check: 1)
    words = journal(ChaseLog(chase, Side.QUARRY))
    assert "Joe · Resist Sleep" in words and "loses an action" in words and "Zork" not in words


def test_a_rule_and_a_sum_are_told_once_and_why_has_them_again():
    chase = game([{"length": 900, "weather": "slick"}])
    log = ChaseLog(chase)

    def move(name):
        while chase.acting:
            chase.choose(chase.by_style())
        choice = next(it for it in chase.prompt().choices if it.kind.name == name)
        chase.choose(choice, dealer=lambda check: 20)
        return next(log.latest())

    first, second = move("flat-out"), move("flat-out")
    assert "Flat out covers 60 ft" in first.rule and first.rolls[-1].sum in first.new_sums
    assert (second.rule, second.new_sums) == ("", ())
    assert why_text(chase).count("Running 20 ≤ 78 ✓  44 base") == 2
    assert [entry.who for entry in log.entries()] == ["Joe", "Joe"]
    chase.go_to(0)
    move("careful")
    assert move("flat-out").rule == first.rule


@pytest.mark.parametrize("actions", [0, 1])
def test_a_known_foes_power_has_its_own_words_the_first_time_even_from_out_of_sight(actions):
    shriek = SLEEP | {"name": "Shriek", "range": 900, "uses": 2, "text": "It screams."}
    foe = {"power": [shriek | {"actions": actions}], "spd": 1}
    chase = game([{"length": 900}], {"start": 50}, foe, light="night")
    for _ in range(2):
        chase.choose(chase.by_style())
        take(chase, "power" if actions else "free-power", runner=1)
        chase.choose(chase.by_style(), dealer=lambda check: 20)
    for side in (None, *Side):
        assert journal(ChaseLog(chase, side)).count("It screams.") == 1
    assert 1 not in ChaseLog(chase, Side.QUARRY).sight(chase.cursor).runners


def test_a_mobs_turn_and_a_partys_horror_saves_are_one_entry_each():
    chase = party_game(0, cultists=8)
    while chase.cursor < 30:
        chase.choose(chase.by_style())
    entries = list(ChaseLog(chase).entries())
    mob = next(entry for entry in entries if entry.side is Side.PURSUER)
    assert mob.who == "Cultist ×8" and len(mob.rolls) <= 4
    (saves,) = (entry for entry in entries if entry.action == "Save against horror")
    assert saves.who == "Ann, Bo and Cy" and len(saves.results) == 3


def test_the_ending_says_who_was_carried():
    chase = game([{"length": 50}], [{}, {"name": "Tim", "weight": 60, "carried_by": "Joe"}])
    assert transcript.as_json(ChaseLog(chase))["outcome"]["Tim"] == "running"
    assert "Carrying Tim adds 60 lb." in why_text(chase)
    chase.run_to_end()
    assert "Tim was carried to safety by Joe." in ending(ChaseLog(chase)).fates


def test_why_explains_the_other_actions_without_a_foes_figures():
    chase = game(ROAD, {"start": 50, "power": [SLEEP | {"on": "foe"}]}, {"spd": 20})
    assert "To hit: d20, 8 or more (65%)" in why_text(chase, Side.QUARRY)
    assert "Thing: Save: d20, 12 or more" in why_text(chase)
    assert "Thing: Save\n" in why_text(chase, Side.QUARRY)


def test_a_boost_and_lent_strength_say_what_the_friend_gains():
    pair = [{"start": 30}, {"name": "Bo", "start": 30}]
    wall = game([{"length": 30}, {"kind": "barrier", "name": "Wall", "height": 12}, *ROAD], pair)
    take(wall, "boost")
    assert latest(wall).results == ("Bo has 4 ft less of the wall to get over.",)
    door = game([{"length": 30}, {"kind": "door", "strength": 30}, *ROAD], pair)
    take(door, "lend")
    assert latest(door).results == ("Bo has 10 more P.S. for the next action.",)


def test_an_action_lost_in_a_hold_or_to_horror_is_headed_with_the_reason():
    headings = {entry.action for chase in party_chases() for entry in ChaseLog(chase).entries()}
    assert {"Held", "Holding on", "Frozen with horror"} <= headings


def test_a_spell_on_a_mob_is_told_by_how_they_fared():
    chase = game(ROAD, {"start": 50, "power": [SLEEP]}, {"name": "Rat", "count": 12})
    take(chase, "power")
    for face in (1, 20) * 6:
        chase.choose(chase.by_style(), dealer=lambda check, face=face: face)
    failed, more, saved, others = latest(chase).results
    assert "Rat 1" in failed and "loses an action" in failed and "Rat 2" in saved
    assert more == others == "The same goes for 5 more."
