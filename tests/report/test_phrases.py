"""The narrator's lines fit the body, the place and the dice, and never run out."""

import re

import pytest

from chase.play.game import Game
from chase.report.log_entries import ChaseLog
from chase.report.phrase_book import needs_of, phrases
from chase.report.phrase_facts import BODIES, NAMED
from chase.scenario.looks import Goal, Look
from chase.scenario.model import Outcome, Side, Style
from rules.conditions import Light, Weather
from tests.chases import scenario

LINES = [line for keys in phrases().values() for lines in keys.values() for line in lines]
BODY = {fact for facts in BODIES.values() for fact in facts}
PLACE = {*NAMED, *Look, *Goal, *Light, *Weather, "indoors", "outdoors", "rain", "cluttered"}
HANDS = r"\b(hands?|handprint|arms?|elbows?|fingers?|fist|fistful|wrists?)\b"
TWO_LEGS = r"\b(knees?|heels?|toes?|ankles?|both feet)\b"
CLOTHES = r"\b(sleeve|collar|boots|clothes|pocket|button|swears|shouts)\b"


def told(track, side=None, seeds=3, style=Style.RECKLESS, look="person", **keys):
    """Each entry with its event, from a few chases in which the pursuer never catches up."""
    runner = {"spd": 20, "style": style, "look": look}
    chase = scenario(track, runner | {"start": 600}, runner | {"spd": 15}, **keys)
    opening = Game.begin(chase, 0).now
    for seed in range(seeds):
        game = Game([opening], seed)
        game.run_to_end()
        yield from ((it, game.events[it.number]) for it in ChaseLog(game, side).entries())


def story(track, **keys):
    return " ".join(entry.story for entry, _ in told(track, **keys))


def test_every_need_is_a_fact_that_can_be_true():
    known = BODY | {f"other-{fact}" for fact in BODY} | PLACE | {"roll", "hurt", "afoot"}
    assert {need for line in LINES for need in needs_of(line)} <= known
    assert set(phrases()["colour"]) <= PLACE | {"breath", "near", "far"}


def test_every_key_has_a_line_that_needs_nothing():
    keys = [it for name, keys in phrases().items() if name != "colour" for it in keys.items()]
    assert [key for key, lines in keys if all(map(needs_of, lines))] == []


@pytest.mark.parametrize(
    ("words", "needs"),
    [(HANDS, {"hands"}), (TWO_LEGS, {"two-legs"}), (CLOTHES, {"person"})],
)
def test_a_line_that_names_a_part_of_the_body_says_that_it_needs_it(words, needs):
    needs = needs | {f"other-{need}" for need in needs}
    of_places = {line for lines in phrases()["colour"].values() for line in lines}
    named = [line for line in LINES if re.search(words, line, re.I) and line not in of_places]
    assert named and [line for line in named if not needs & needs_of(line)] == []


def test_a_boar_has_no_hands_and_a_person_has():
    track = [{"length": 2500, "terrain": "obstructed", "weather": "slick"}]
    assert re.search(HANDS, story(track))
    assert not re.search(f"{HANDS}|{TWO_LEGS}|{CLOTHES}", story(track, look="beast"))


@pytest.mark.parametrize(("name", "lights"), [("Canal Street", True), ("Logging road", False)])
def test_traffic_lights_are_only_on_a_street(name, lights):
    assert ("traffic light" in story([{"name": name, "length": 4000, "look": "street"}])) is lights


@pytest.mark.parametrize("indoors", [True, False])
def test_the_sky_is_not_seen_from_indoors(indoors):
    words = story([{"length": 3000, "indoors": indoors}], light="dusk")
    assert any(line in words for line in phrases()["colour"]["dusk"]) is not indoors


def test_flat_out_is_a_near_thing_only_if_there_was_a_running_roll():
    plain = ("goes flat out.", "at full speed.")
    found = {
        (any(it.check.name != "perception" for it in event.rolls), entry.story.split(". ")[0])
        for entry, event in told([{"length": 2500, "terrain": "obstructed"}])
        if event.action and event.action.kind.name == "flat-out" and event.outcome is Outcome.DONE
    }
    assert {(rolled, f"{line.rstrip('.')}.".endswith(plain)) for rolled, line in found} == {
        (True, False),
        (False, True),
    }


def test_a_foe_out_of_sight_is_still_heard_when_every_line_has_been_used():
    entries = [it for it, _ in told([{"length": 9000}], Side.QUARRY, seeds=1, light="night")]
    heard = [entry.story for entry in entries if not entry.who]
    assert len(heard) >= len(entries) // 2 - 1 > len(set(heard))
