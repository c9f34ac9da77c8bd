"""Seeded chases to time the odds on."""

from random import Random

from chase.scenario.reading import from_table


def ground(dice):
    terrain = dice.choice(["clear", "clear", "obstructed", "obstructed", "dense"])
    return {"length": dice.choice([40, 60, 80, 100, 120, 150]), "terrain": terrain}


def obstacle(dice):
    return dice.choice(
        [
            {"kind": "barrier", "height": dice.choice([6, 8, 10])},
            {"kind": "gap", "width": 12, "fall": 10},
            {"kind": "door", "chance": 60},
        ]
    )


def sheet(name, **keys):
    usual = {"ps": 20, "pp": 14, "spd": 20, "level": 5, "actions": 5, "perception": 3}
    return {"name": name, **usual, "skills": {"climbing": 60}} | keys


def chase(pieces, every, seed, quarry, pursuers):
    """A wet night's track on which every so-manyth piece is an obstacle."""
    dice = Random(seed)
    track = [obstacle(dice) if n % every == every - 1 else ground(dice) for n in range(pieces)]
    table = {"light": "night", "weather": "light-rain", "track": track, "finish": {"actions": 2}}
    return from_table(table | {"quarry": quarry, "pursuer": pursuers}, "benchmark")


def duel(pieces, every, seed, style="sensible"):
    quarry = sheet("Quarry", vision="flashlight", style=style)
    pursuer = sheet("Pursuer", ps=22, spd=22, vision="flashlight", delay=3)
    pursuer |= {"style": style} if style == "reckless" else {}
    return chase(pieces, every, seed, [quarry], [pursuer])


def crowd(pieces, every, seed):
    quarry = [sheet(f"Q{spd}", spd=spd, vision="flashlight") for spd in (16, 20, 22, 24)]
    pursuers = [sheet(f"P{n}", spd=18 + 2 * n, actions=4, delay=3 + n) for n in range(3)]
    return chase(pieces, every, seed, quarry, pursuers)
