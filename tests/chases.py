"""Scenarios for tests: short ones written by hand, and seeded random ones."""

from itertools import count
from random import Random

from chase.play.game import Game
from chase.scenario.reading import from_table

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


def random_scenario(seed, pieces=6, quarry=1, pursuers=1):
    return from_table(random_table(seed, pieces, quarry, pursuers), f"seed {seed}")


def random_table(seed, pieces=6, quarry=1, pursuers=1):
    """A valid scenario that may use any kind of piece and any rule."""
    dice, names = Random(seed), count(1)

    def some(chance, **keys):
        return {key: dice.choice(values) for key, values in keys.items() if dice.random() < chance}

    def hindrance():
        return dice.choice([{}, {"actions": 2}, {"chance": 60}, {"skill": "climbing"}])

    def piece(depth):
        kinds = ["ground"] * 6 + ["barrier", "barrier", "ledge", "gap", "drop", "water", "door"]
        kind = dice.choice(kinds + ["fork", "fork"] * (depth < 2))
        made = {"kind": kind, "name": f"{kind} {next(names)}"}
        if kind == "fork":
            return made | {"route": [route(n, depth) for n in range(dice.choice([2, 2, 3]))]}
        made |= some(0.08, hazard=["1d4"], trick=[{"name": "Trick", **hindrance()}])
        return made | details(kind)

    def details(kind):
        if kind == "ground":
            return {
                "length": dice.choice([10, 25, 40, 60, 90, 120]),
                **some(0.4, terrain=["obstructed", "dense"], weather=["dry", "slick", "flooded"]),
                **some(0.12, light=["day", "dusk", "black"], hide=[{"name": "Bin", "cover": 3}]),
            }
        if kind == "water":
            return {"length": dice.choice([15, 30])}
        if kind == "door":
            return hindrance() | some(0.5, stays_open=[True])
        extra = some(0.12, climbable=[False], runup=[0, 30])
        if kind != "gap":
            return extra | {"height": dice.choice([3, 4, 6, 8, 12, 15])}
        extra |= some(0.25, bottom=["water"], wall=[2], **{dice.choice(["rise", "drop"]): [2, 4]})
        return extra | {"width": dice.choice([5, 9, 11, 14]), "fall": dice.choice([5, 10, 20])}

    def route(number, depth):
        made = {
            "name": f"Way {next(names)}",
            "track": [piece(depth + 1) for _ in range(dice.randint(1, 2))],
        }
        if number:
            made |= dice.choice([{}, {}, {}, {"dead_end": True}, {"finish": {"name": "Exit"}}])
            made |= some(0.2, only=["quarry", "pursuer"])
        return made

    def runner(name):
        return {
            "name": name,
            "ps": dice.randint(10, 22),
            "pp": dice.randint(8, 18),
            "spd": dice.choice([12, 16, 20, 24]),
            "actions": dice.choice([3, 4, 4, 5]),
            "style": dice.choice(["careful", "reckless", "sensible"]),
            **some(0.3, vision=["flashlight", "night-vision"], perception=[2, 5], hp=[4, 9]),
            **some(0.15, climb=[0, 5], swim=[0], load=["45 lb"], hands=[1], pressure=[-10]),
            "skills": some(0.4, climbing=[60], swimming=[70], balance=[45]),
        }

    fleeing = [
        runner(f"Q{n}") | {"start": dice.choice([30, 60, 90])} | some(0.25, dodge=[40])
        for n in range(quarry)
    ]
    chasing = [
        runner(f"P{n}") | some(0.25, delay=[1, 2], relentless=[True], target=["Q0"])
        | some(0.1, start=[100])
        for n in range(pursuers)
    ]  # fmt: skip
    return {
        "quarry": fleeing,
        "pursuer": chasing,
        "track": [{"name": "Start", "length": 110}, *(piece(0) for _ in range(pieces - 1))],
        "finish": some(0.5, actions=[1, 2], shared=[True]),
        **some(0.6, light=["dusk", "night"], jumps=["dragon45", "dragon93", "dragon93-toned"]),
        **some(0.2, weather=["light-rain"], escape_gap=[150]),
        **some(0.1, pace=["adnd"], perception_waives_roll=[False], double_on_clear=[False]),
    }
