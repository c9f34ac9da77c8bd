"""A party's chase in which people try every action that they are offered, the rarest first."""

from collections import Counter
from functools import cache
from random import Random

from chase.engine.encounters import UNTIL_FREED
from chase.play.other_actions import other_actions
from chase.play.prompts import Contact
from chase.play.seating import Seating
from chase.scenario.model import Side
from tests.chases import game

SEEDS = range(8)
PERSON = {"ps": 14, "pp": 12, "spd": 12, "level": 3, "actions": 4, "hp": 20, "climb": "70%"}
REVOLVER = {"name": "Revolver", "on": "foe", "range": 135, "uses": 3, "strike": 2, "damage": "2d6"}
SLEEP = {"name": "Sleep", "on": "foes", "range": 150, "uses": 1, "save": 12, "lose": 1}
LEVITATE = {"name": "Levitate", "uses": 1, "fly": 14, "lasts": 2, "text": "Cy’s heels lift."}
MEND = {"name": "Mend", "on": "friend", "uses": 1, "heal": "1d6", "actions": 0}
SECRET = {"name": "Deathgaze", "on": "foe", "range": 1, "chance": 50, "lose": 1, "uses": 1}
TRACK = [
    {"name": "Lot", "length": 170, "look": "lot", "terrain": "obstructed"},
    {"kind": "barrier", "name": "Wall", "height": 8},
    {"name": "Alley", "length": 40, "look": "alley", "trick": {"name": "Drop the ham", "bait": 30}},
    {"kind": "door", "name": "Gate", "strength": 12},
    {"name": "Yard", "length": 40, "look": "yard"},
    {"kind": "door", "name": "Shed door"},
    {"name": "Bank", "length": 30, "look": "field"},
    {"kind": "gap", "name": "Ditch", "width": 5, "fall": 6},
    {"name": "Street", "length": 40, "look": "street"},
]


def party_game(seed, cultists=3, **keys):
    quarry = [
        PERSON | {"name": "Ann", "start": 150, "power": [REVOLVER], "ps": 22, "strike": 2},
        PERSON
        | {
            "name": "Bo",
            "start": 150,
            "weight": 90,
            "spd": 9,
            "style": "reckless",
            "pressure": -20,
            "power": [MEND],
        },
        PERSON | {"name": "Cy", "start": 130, "power": [SLEEP, LEVITATE]},
    ]
    bat = {"name": "The bat", "fly": 13, "spd": 5, "horror_factor": 11, "delay": 2, "hp": 37}
    cultist = {"name": "Cultist", "count": cultists, "ps": 17, "spd": 11, "look": "person", "hp": 9}
    pursuers = [PERSON | cultist, PERSON | bat | {"power": [SECRET]}]
    return game(TRACK, quarry, pursuers, seed=seed, **keys)


def play_everything(chase, dice, tried, limit=150):
    """Play on, with the quarry often trying something new. Every catch is a hold."""
    chase.seating = Seating(pause_at_contact=True)
    while prompt := chase.prompt():
        if isinstance(prompt, Contact):
            chase.rule(UNTIL_FREED)
            continue
        choice = chase.by_style()
        ours = prompt.runner in chase.scenario.on(Side.QUARRY)
        if ours and chase.cursor < limit:
            others = [c for _, c in other_actions(chase, prompt.runner) if not isinstance(c, str)]
            whims = [c for c in (*prompt.choices, *others) if not c.kind.word.startswith("drop")]
            rarest = min(dice.sample(whims, len(whims)), key=lambda c: tried[c.kind.name, c.detail])
            if not tried[rarest.kind.name, rarest.detail] or dice.random() < 0.4:
                choice = rarest
        tried[choice.kind.name, choice.detail] += 1
        chase.choose(choice)
    return chase


@cache
def party_chases():
    """Finished chases, which tests must not change."""
    tried = Counter()
    return [play_everything(party_game(seed), Random(seed), tried) for seed in SEEDS]
