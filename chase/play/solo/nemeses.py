"""The opponents of solo play: the signature power of each, and what beating it teaches."""

from attrs import evolve, frozen

from chase.planning.generating.seen import Seen
from chase.play.dice import thrown
from chase.play.solo.powers import FLIGHT, fitted, on_foe, on_self
from chase.scenario.characters import cast
from chase.scenario.model import Power, Runner, fold
from rules.check import Dice
from rules.sheet import Vision


@frozen
class Nemesis:
    """What solo play adds to one of the cast."""

    power: Power
    """Its distances are in the hero's strides, until `fitted` changes them."""
    lessons: tuple[str, ...]
    """One is learned with each chase that is won against it."""


NEMESES = {
    "ghoul": Nemesis(
        on_foe(
            "Shriek", "The noise goes in at the ears and straight to the knees.", 1, save=10, lose=1
        ),
        (
            "It cannot swim. Put water behind you, and it must find another way or give up.",
            "It goes up a wall at 10 ft an action, so a climb gains you nothing.",
        ),
    ),
    "hound": Nemesis(
        on_self("Lunge", "It gathers its hind legs under it.", 1.25, spd="x1.5", lasts=1),
        (
            "It cannot climb at all, so a wall that it cannot leap stops it dead.",
            "It swims well and is at home in a thicket, so neither will shake it off.",
        ),
    ),
    "boar": Nemesis(
        on_self(
            "Charge",
            "It stops, paws the ground and lowers its head.",
            1.5,
            actions=1,
            spd="x2",
            lasts=2,
        ),
        (
            "It cannot climb, and is a poor jumper. Look for high walls and wide gaps.",
            "It charges only once a chase, so draw it out just before a wall or a door.",
        ),
    ),
    "stalker": Nemesis(
        on_foe(
            "Lights out", "Every light goes out, yours too.", 1.25, vision=Vision.BLIND, lasts=1
        ),
        (
            "It climbs, swims and picks locks, so no way is closed to it. Take the quickest.",
            "Darkness does not slow a door, a climb or a swim. Let it come close at one of those.",
        ),
    ),
    "gargoyle": Nemesis(
        on_self("Stoop", "It folds its wings, and drops.", 1.25, fly=FLIGHT, lasts=1),
        (
            "It cannot fly under a roof or in a thicket, and there its stoop is wasted.",
            "It takes walls, gaps and water in its stride, but a door or a trick still stops it.",
        ),
    ),
    "crawler": Nemesis(
        on_foe(
            "Web",
            "Something wet and grey lands across the ankles.",
            1.25,
            strike=0,
            spd="x0.5",
            lasts=2,
        ),
        (
            "It cannot jump or swim. It must climb down and up every gap, and water stops it.",
            "The web slows only your legs. It costs little at a door or on a wall.",
        ),
    ),
    "drowned": Nemesis(
        on_foe("High tide", "Black water wells up out of the ground.", 1.5, bonus=-30, lasts=3),
        (
            "Nothing outswims him. Never take the way through the water.",
            "The tide spoils your rolls, and a careful move needs none.",
        ),
    ),
    "revenant": Nemesis(
        on_foe("Grave chill", "The cold gets into the long bones.", 1, spd="x0.75", lasts=3),
        (
            "It almost never falls, so do not wait for it to. It climbs only 5 ft an action.",
            "It misses nothing, but it can barely leap. Make it cross every gap that you can.",
        ),
    ),
    "springheel": Nemesis(
        on_foe(
            "Blue fire",
            "It breathes out, and the air burns blue.",
            1.25,
            save=14,
            vision=Vision.BLIND,
            lasts=2,
        ),
        (
            "Walls and gaps are nothing to it. No jump of yours will leave it behind.",
            "It is clumsy on the ground. Slick, cluttered footing is where it falls.",
        ),
    ),
    "cultist": Nemesis(
        on_foe("Hex", "Three words, and your name is one of them.", 1.25, save=15, bonus=-15),
        (
            "The hex lasts to the end of the chase, so it does the most harm at the start.",
            "He needs his torch to see by, and is a poor climber. Lead him up a wall in the dark.",
        ),
    ),
    "watchman": Nemesis(
        on_foe(
            "Halt!",
            "It is a voice that has been obeyed for thirty years.",
            1,
            save=6,
            lose=1,
            uses=2,
        ),
        (
            "He has no lamp and poor eyes. The darker the way, the more he stumbles.",
            "He is the easiest of them all to hide from.",
        ),
    ),
    "burglar": Nemesis(
        on_foe(
            "Smoke pellet",
            "There is a small crack, and then no street.",
            1,
            vision=Vision.BLIND,
            lasts=1,
        ),
        (
            "Locks and drainpipes barely slow her, but she has never learned to swim well.",
            "She has one pellet a chase. Make her throw it while you have time to catch up.",
        ),
    ),
    "courier": Nemesis(
        on_self("Kick", "She hears you, and finds another gear.", 1, spd="x1.5", lasts=1),
        (
            "She seldom falls, but she is a poor swimmer. Water is where you gain.",
            "She kicks once, when you first come close. Keep a point of wind for afterwards.",
        ),
    ),
    "firefighter": Nemesis(
        on_foe("Heave", "Whatever is nearest comes flying back.", 1, save=11, lose=1),
        (
            "He hurdles what you must climb, but has poor balance. Wait for bad footing.",
            "He throws only when you are close. A sprint from further off gives him no time.",
        ),
    ),
    "nurse": Nemesis(
        on_foe("Dazzle", "The flashlight comes round, full in the eyes.", 1.25, bonus=-30, lasts=2),
        (
            "She swims well and sees everything, but she is no climber.",
            "The dazzle spoils your rolls for two actions. Spend them catching your breath.",
        ),
    ),
    "professor": Nemesis(
        on_foe(
            "Word of warding",
            "He reads it off the page without slowing.",
            1.25,
            save=14,
            spd="x0.5",
            lasts=2,
        ),
        (
            "He is weak, and has a book in one hand. He loses time at every wall and gap.",
            "The ward slows only your legs. It costs little at a door or on a wall.",
        ),
    ),
    "ranger": Nemesis(
        on_foe(
            "Bolas",
            "Three weights and a cord come whirring out of the dark.",
            1.25,
            strike=-2,
            lose=1,
        ),
        (
            "Thickets and rivers hardly slow her, but her pack drags at every jump.",
            "She has one throw a chase. After it, nothing stops you closing in.",
        ),
    ),
}
"""By their names in the cast."""


def nemesis_for(hero: Runner, seed: int, seen: Seen) -> Runner:
    """The night's opponent, with its power: one of the other side that has been met least."""
    everyone = cast()
    others = [
        evolve(sheet, powers=(evolve(fitted(nemesis.power, hero), auto=True),))
        for name, nemesis in NEMESES.items()
        if (sheet := everyone[name]).side is not hero.side and fold(sheet.name) != fold(hero.name)
    ]
    rarest = seen.least(others, lambda sheet: sheet.name)
    return rarest[thrown(Dice(1, len(rarest)), seed, 0) - 1]


def lessons_of(nemesis: Runner) -> tuple[str, ...]:
    known = (it.lessons for name, it in NEMESES.items() if cast()[name].name == nemesis.name)
    return next(known, ())
