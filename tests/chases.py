"""Scenarios for tests: short ones written by hand, and random ones.

One recipe, `_table`, makes every random scenario. `tables` and `scenarios` run it as Hypothesis
strategies; `random_table` and `random_scenario` run it from a seed. To cover a new key, add it to
`OPTIONAL`.
"""

from functools import cache
from itertools import count
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.play.game import Game
from chase.scenario.reading import from_table

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

JOE = {"name": "Joe", "ps": 20, "pp": 14, "spd": 20, "level": 5, "actions": 5}
THING = {"name": "Thing", "ps": 22, "pp": 9, "spd": 20, "actions": 5}


def scenario(track, quarry=None, pursuer=None, **keys):
    """Joe against a thing that is a long time coming, unless the sheets say otherwise."""

    def sheets(given, usual):
        return [usual | sheet for sheet in (given if isinstance(given, list) else [given or {}])]

    late = THING if pursuer else THING | {"delay": 100}
    table = {"quarry": sheets(quarry, JOE), "pursuer": sheets(pursuer, late), "track": track}
    return from_table(table | keys, "test")


def game(*args, seed=0, **keys):
    return Game.begin(scenario(*args, **keys), seed)


def escape_of(chase):
    """The odds of a scenario from its start, worked out from nothing."""
    referee = Referee(Track(chase))
    return Forecaster(referee).escape(referee.start().chase)


POWERS = [
    {"on": "foe", "uses": 2, "strike": 2, "damage": "1d4", "lose": 1},
    {"on": "foe", "range": 100, "chance": 50, "lose": 2},
    {"on": "foe", "actions": 0, "uses": 2, "save": 12, "spd": "half", "lasts": 2},
    {"on": "foes", "range": 120, "uses": 1, "save": 12, "lose": 1},
    {"on": "foes", "actions": 0, "uses": 1, "damage": "1d6"},
    {"on": "friend", "range": 40, "uses": 1, "bonus": 20, "vision": "night-vision"},
    {"on": "friend", "range": 60, "heal": "1d4"},
    {"uses": 1, "fly": 10, "lasts": 3},
    {"actions": 2, "spd": "+10", "lasts": 2},
    {"actions": 0, "uses": 1, "chance": 50, "bonus": 30},
    {"actions": 0, "uses": 1, "near": 80, "spd": "x2", "lasts": 1},
    {"on": "foe", "actions": 0, "uses": 1, "vision": "blind", "lasts": 2},
]
# For each kind of table: key = (about how many in 100 have it, its values with the plainest first).
OPTIONAL = {
    "scenario": {
        "light": (60, ["dusk", "night"]),
        "jumps": (60, ["dragon45", "dragon93", "dragon93-toned"]),
        "weather": (20, ["light-rain"]),
        "escape_gap": (20, [150]),
        "wind": (15, [True]),
        "pace": (10, ["adnd"]),
        "perception_waives_roll": (10, [False]),
        "double_on_clear": (10, [False]),
    },
    "finish": {"actions": (50, [1, 2]), "shared": (50, [True])},
    "runner": {
        "vision": (30, ["flashlight", "night-vision"]),
        "perception": (30, [2, 5]),
        "hp": (30, [4, 9]),
        "climb": (15, [0, 5]),
        "swim": (15, [0]),
        "load": (15, ["45 lb", "250 lb"]),
        "hands": (15, [1]),
        "missing_hands": (10, [1]),
        "pressure": (15, [-10]),
        "fly": (8, [10, 30]),
        "horror_factor": (12, [12, 15]),
        "horror_save": (10, [3]),
        "hidden": (8, [True]),
        "power": (20, [[power | {"name": "Power", "auto": True}] for power in POWERS]),
    },
    "skills": {"climbing": (40, [60]), "swimming": (40, [70]), "balance": (40, [45])},
    "quarry": {"dodge": (30, [40, "+3"])},
    "pursuer": {
        "delay": (25, [1, 2]),
        "relentless": (25, [True]),
        "target": (25, ["Q0"]),
        "strike": (25, [2]),
        "start": (10, [100]),
    },
    "piece": {"hazard": (8, ["1d4", "1d4-3"])},
    "ground": {
        "terrain": (40, ["obstructed", "dense"]),
        "weather": (40, ["dry", "slick", "flooded"]),
        "light": (12, ["day", "dusk", "black"]),
        "hide": (12, [{"name": "Bin", "cover": 3}]),
    },
    "obstacle": {"climbable": (12, [False]), "runup": (12, [0, 30])},
    "gap": {"bottom": (25, ["water"]), "wall": (25, [2])},
    "door": {"stays_open": (50, [True]), "strength": (25, [18])},
    "trick": {"bait": (30, [40])},
    "side route": {"only": (20, ["quarry", "pursuer"])},
}
# Keys that exclude each other: a table gets one entry of the list.
HINDRANCES = [{}, {"actions": 2}, {"chance": 60}, {"skill": ["climbing", "balance"]}]
FAR_SIDES = [{}] * 12 + [{"rise": 2}, {"rise": 4}, {"drop": 2}, {"drop": 4}]
ROUTE_ENDS = [{}, {}, {}, {"dead_end": True}, {"finish": {"name": "Exit"}}]
KINDS = ["ground"] * 6 + ["barrier", "barrier", "ledge", "gap", "drop", "water", "door"]


@st.composite
def tables(draw, pieces=6, quarry=1, pursuers=1):
    """Tables with at most so many pieces and runners. They shrink to fewer of each, and no keys."""

    def several(make, most):
        return draw(st.lists(st.builds(make), min_size=1, max_size=most)) if most else []

    def pick(values):
        return values[draw(_indexes(len(values)))]

    return _table(pick, several, pieces, quarry, pursuers)


@cache
def _indexes(length):
    return st.sampled_from(range(length))


def scenarios(pieces=6, quarry=1, pursuers=1):
    return tables(pieces, quarry, pursuers).map(lambda table: from_table(table, "drawn"))


def random_table(seed, pieces=6, quarry=1, pursuers=1):
    """A table with exactly so many pieces and runners, the same for the same seed."""

    def several(make, most):
        return [make() for _ in range(most)]

    return _table(Random(seed).choice, several, pieces, quarry, pursuers)


def random_scenario(seed, pieces=6, quarry=1, pursuers=1):
    return from_table(random_table(seed, pieces, quarry, pursuers), f"seed {seed}")


def _table(pick, several, pieces, quarry, pursuers):
    """A valid scenario that may use any kind of piece and any rule.

    `pick(values)` gives one of the values, and `several(make, most)` a list of what `make` gives.
    """
    names = count(1)

    def optional(*kinds):
        made = {}
        for key, (percent, values) in (each for kind in kinds for each in OPTIONAL[kind].items()):
            absent = round(len(values) * (100 - percent) / percent)
            if (value := pick([None] * absent + values)) is not None:
                made[key] = value
        return made

    def piece(depth=0):
        kind = pick(KINDS + ["fork", "fork"] * (depth < 2))
        made = {"kind": kind, "name": f"{kind} {next(names)}"}
        if kind == "fork":
            return made | {"route": [route(n, depth) for n in range(pick([2, 2, 3]))]}
        if pick([False] * 11 + [True]):
            made["trick"] = {"name": "Trick"} | pick(HINDRANCES) | optional("trick")
        return made | optional("piece") | details(kind)

    def details(kind):
        if kind == "ground":
            return {"length": pick([10, 25, 40, 60, 90, 120])} | optional("ground")
        if kind == "water":
            return {"length": pick([15, 30])}
        if kind == "door":
            return pick(HINDRANCES) | optional("door")
        if kind != "gap":
            return {"height": pick([3, 4, 6, 8, 12, 15])} | optional("obstacle")
        size = {"width": pick([5, 9, 11, 14]), "fall": pick([5, 10, 20])}
        return size | pick(FAR_SIDES) | optional("obstacle", "gap")

    def route(number, depth):
        track = several(lambda: piece(depth + 1), pick([1, 2]))
        made = {"name": f"Way {next(names)}", "track": track}
        return made | pick(ROUTE_ENDS) | optional("side route") if number else made

    def runner(side):
        sheet = {
            "ps": pick(range(10, 23)),
            "pp": pick(range(8, 19)),
            "spd": pick([12, 16, 20, 24]),
            "actions": pick([3, 4, 4, 5]),
            "style": pick(["careful", "reckless", "sensible"]),
            "skills": optional("skills"),
        }
        lead = {"start": pick([30, 60, 90])} if side == "quarry" else {}
        return sheet | lead | optional("runner", side)

    def runners(side, most):
        sheets = enumerate(several(lambda: runner(side), most))
        named = [{"name": f"{side[0].upper()}{n}"} | sheet for n, sheet in sheets]
        if side == "quarry" and named[1:] and pick([False] * 5 + [True]):
            named[0] |= {"ps": 20, "load": "45 lb"}
            named[1] |= {"carried_by": "Q0", "start": named[0]["start"], "weight": pick([40, 150])}
        return named

    return {
        "quarry": runners("quarry", quarry),
        "pursuer": runners("pursuer", pursuers),
        "track": [{"name": "Start", "length": 110}, *several(piece, pieces - 1)],
        "finish": optional("finish"),
        **optional("scenario"),
    }
