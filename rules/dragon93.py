"""Stephen Inniss's jump numbers, from Dragon #93, with the letters in #96 and #105."""

from bisect import bisect_left
from fractions import Fraction
from math import ceil

from attrs import frozen

from rules.bts.rolls import bonus
from rules.check import Term, effective, falling_dice, percentile, total
from rules.figures import HALF, Number, figure
from rules.jump import Attempt, Descent, Jump, Surface, WallAt
from rules.pace import ROUND, SEGMENT
from rules.sheet import GP_A_POUND, USUAL_MOVE, Class, Race, Sheet

# Extra jump number: the chance of it, and the seconds of recovery after trying.
EXTENSIONS: dict[Number, tuple[int, int]] = {
    HALF: (80, 2 * SEGMENT),
    1: (30, 4 * SEGMENT),
    1 + HALF: (10, 8 * SEGMENT),
    2: (2, ROUND),
}
SURFACES: dict[Surface, Number] = {
    Surface.CONCEALED: -HALF,
    Surface.SLIPPERY: -1,
    Surface.UNEVEN: -1,
    Surface.UNSTABLE: -2,
}
SURFACES |= {Surface(f"very-{name}"): 2 * penalty for name, penalty in SURFACES.items()}

# The article's own tables are lost; its examples vouch only for the KNOWN entries.
RACES: dict[Race, Number] = {
    Race.GNOME: -1,
    Race.HALF_ELF: HALF,
    Race.HALFLING: -1,
    Race.ELF: HALF,
    Race.DWARF: -1,
}
CLASSES = {Class.THIEF: 1, Class.ASSASSIN: 1, Class.MONK: 1}
KNOWN = {Race.HUMAN, Race.GNOME, Race.HALF_ELF, Class.FIGHTER, Class.DRUID}
KNOWN_PAIRS = {(Race.HALFLING, Class.THIEF), (Race.ELF, Class.THIEF)}

HEIGHTS: dict[Race, Number] = {Race.DWARF: 4, Race.GNOME: 3 + HALF, Race.HALFLING: 3 + HALF}
USUAL_HEIGHT = 5 + HALF
LEAST_RUNUP = 5
FREE_DESCENT = 10
"""The feet that a jumper can drop on purpose before the rest counts as a fall."""
TONED_LIMIT = 37
"""The most STR + DEX that counts when jump numbers are toned down."""
_STEEPEST = 12
"""Half-feet of rise past which the doubling stops: the penalty is beyond any jumper by then."""


@frozen
class JumpStyle:
    """One way to make a jump, such as running or standing, and how far it goes."""

    name: str
    feet_a_point: Number
    """The feet covered for each point of jump number."""
    feet: Number
    """The feet that must be covered."""
    terms: tuple[Term, ...]
    """The sum that gives the jump number."""
    reach: Number = 0
    """The jumper's own height, where the jump only has to catch an edge."""

    @property
    def number(self) -> Number:
        return total(self.terms)

    @property
    def extension(self) -> Fraction:
        """The extra jump number needed, rounded up to a half."""
        return max(0, ceil((Fraction(self.feet) / self.feet_a_point - self.number) * 2)) * HALF

    @property
    def summary(self) -> str:
        if self.extension > 2 and self.number < 0:
            return "The penalties take the jump number below zero."
        number, sure = figure(self.number), figure(self.covers())
        said = f"Jump number {number} makes a {self.name} of {sure} ft"
        if self.extension:
            said += f"; {figure(self.feet)} ft needs an extension of {figure(self.extension)}"
        said += ", and 2 is the most." if self.extension > 2 else "."
        if self.reach:
            said += (
                f" A free hand reaches {figure(self.reach)} ft higher; pulling up takes an action."
            )
        return said

    def covers(self, rolled: int = 100) -> Number:
        """The feet covered when the d100 for an extension shows `rolled`."""
        made = [extra for extra, (chance, _) in EXTENSIONS.items() if rolled <= chance]
        return max(0, (self.number + max(made, default=0)) * self.feet_a_point)


@frozen
class Dragon93:
    """The jump system in which a jump number gives a sure distance, and a roll may extend it."""

    toned: bool = False
    """Use the optional lower jump numbers."""
    charges = True

    @property
    def title(self) -> str:
        return "Dragon #93, toned down" if self.toned else "Dragon #93"

    def attempt(self, sheet: Sheet, jump: Jump) -> Attempt:
        if not (jump.width or jump.height):
            return Attempt(manner="jump", summary="There is nothing to clear.")
        manner = self.manner(sheet, jump)
        extension = manner.extension
        chance, recovery = EXTENSIONS.get(extension, (0, 0))
        terms = (Term(chance, f"for an extension of {figure(extension)}"), *bonus(sheet))
        check = percentile("jump", terms, (0, 100))
        faces = [face for face, _ in reversed(EXTENSIONS.values()) if face > check.cut] + [100]
        return Attempt(
            manner=manner.name,
            summary=manner.summary,
            checks=(check,) if chance else (),
            impossible=extension > 2,
            terms=manner.terms,
            recovery=recovery,
            pull_up=bool(manner.reach),
            shortfalls=tuple((face, manner.covers(face)) for face in faces if jump.width),
            jump_number=manner.number,
        )

    def descent(self, sheet: Sheet, feet: Number, landing: tuple[Surface, ...]) -> Descent:
        return Descent(falling_dice(feet - FREE_DESCENT))

    def manner(self, sheet: Sheet, jump: Jump) -> JumpStyle:
        """The kind of jump that this takes; the better one, where there is a choice."""
        terms = self.basic(sheet) + effective(
            *_burden(sheet),
            *_surfaces(jump.takeoff, "take-off"),
            # A hurdle is cleared whatever lies beyond it.
            *_surfaces(jump.landing if jump.width or jump.rise else (), "landing"),
            Term(1 if jump.competition else 0, "in competition"),
        )
        if not jump.width:
            return _high_jump(sheet, jump, terms)
        terms += effective(*_elevation(jump))
        if jump.backward:
            return JumpStyle("backward jump", HALF, jump.width, terms)
        standing = JumpStyle("standing jump", 1, jump.width, terms)
        if jump.runup is not None and jump.runup < LEAST_RUNUP:
            return standing
        running = JumpStyle("running jump", 2, jump.width, terms + effective(*_runup(sheet, jump)))
        return min(running, standing, key=lambda way: (way.extension, -way.covers()))

    def basic(self, sheet: Sheet) -> tuple[Term, ...]:
        """The basic jump number, before the circumstances of any one jump."""
        if sheet.jump_number is not None:
            terms: tuple[Term, ...] = (Term(sheet.jump_number, "from the sheet"),)
        else:
            combined = _strength(sheet) + sheet.dexterity
            combined = min(combined, TONED_LIMIT) if self.toned else combined
            first = Term(1 + HALF + HALF * (combined // 2), f"for STR + DEX {combined}")
            terms = (first, *_race_and_class(sheet))
        terms += effective(Term(sheet.adjust93, "for the sheet’s own adjustment"))
        if self.toned:
            full = total(terms)
            terms += effective(Term((full * 4 // 3) * HALF - full, "for the toned-down rule"))
        return terms


def _high_jump(sheet: Sheet, jump: Jump, terms: tuple[Term, ...]) -> JumpStyle:
    """Clearing the top if that is sure, and otherwise catching the edge if a hand is free."""
    clearing = JumpStyle("high jump", HALF, jump.height, terms)
    can_grasp = sheet.hands + sheet.missing_hands < 2 and sheet.climb != 0
    if not clearing.extension or jump.in_the_open or not can_grasp:
        return clearing
    reach = HEIGHTS.get(sheet.race, USUAL_HEIGHT)
    return JumpStyle("high jump", HALF, max(0, jump.height - reach), terms, reach)


def _strength(sheet: Sheet) -> int:
    """Strength for the jump number, where each band from 18/01 to 18/00 adds a point."""
    if sheet.strength is None:
        return sheet.physical_strength
    if sheet.strength.score > 18:
        return sheet.strength.score + 5
    return sheet.strength.score + bisect_left((0, 50, 75, 90, 99), sheet.strength.percentile)


def _race_and_class(sheet: Sheet) -> list[Term]:
    """The modifiers for race and for the best class."""
    best = max(sheet.classes, key=lambda c: (CLASSES.get(c, 0), c in KNOWN), default=Class.FIGHTER)
    known = KNOWN | ({sheet.race, best} if (sheet.race, best) in KNOWN_PAIRS else set())
    terms = [
        Term(RACES.get(sheet.race, 0), f"for {sheet.race} race", estimated=sheet.race not in known),
        Term(CLASSES.get(best, 0), f"for {best} class", estimated=best not in known),
    ]
    return [term for term in terms if term.value or term.estimated]


def _burden(sheet: Sheet) -> list[Term]:
    """The penalties for full hands and for the load carried."""
    coins = (sheet.load or 0) * GP_A_POUND
    hundreds = 0 if coins < 100 else (coins + 50) // 100
    return [
        Term(-sheet.hands, "with one hand full" if sheet.hands == 1 else "with both hands full"),
        Term(-HALF * hundreds, f"for a load of {figure(coins)} gp"),
    ]


def _surfaces(surfaces: tuple[Surface, ...], end: str) -> list[Term]:
    return [Term(SURFACES.get(s, 0), f"for the {s.replace('-', ' ')} {end}") for s in surfaces]


def _runup(sheet: Sheet, jump: Jump) -> list[Term]:
    """A running jump's modifiers for movement rate and for too short a run-up."""
    missing = 0 if jump.runup is None else max(0, 2 * jump.width - jump.runup)
    return [
        Term((sheet.movement - USUAL_MOVE) / 2, f"for a move of {figure(sheet.movement)}″"),
        Term(-HALF * ceil(Fraction(missing) / 5), f"for a run-up {figure(missing)} ft too short"),
    ]


def _elevation(jump: Jump) -> list[Term]:
    """The modifiers for height. A lower landing helps, unless a wall follows the take-off."""
    feet = jump.drop // 1
    bonus = min(feet, 10) + HALF * max(0, min(feet, 20) - 10)
    lower = Term(bonus, f"for {figure(jump.drop)} ft down")
    if not jump.height:
        return [lower]
    return [_height_penalty(jump), *([lower] if jump.wall_at is WallAt.START else [])]


def _height_penalty(jump: Jump) -> Term:
    """A wall counts as a landing half a foot above it, or above half of it in mid-jump."""
    wall = jump.wall * (HALF if jump.wall_at is WallAt.MIDDLE else 1) + HALF if jump.wall else 0
    steps = ceil(2 * max(wall, jump.rise))
    penalty = -HALF * 2 ** (min(steps, _STEEPEST) - 1)
    cause = "or worse for" if steps > _STEEPEST else "for"
    if wall > jump.rise:
        return Term(penalty, f"{cause} a wall of {figure(jump.wall)} ft at the {jump.wall_at}")
    return Term(penalty, f"{cause} {figure(jump.rise)} ft up")
