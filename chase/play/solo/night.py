"""The rules of a solo night: four chases against one opponent, with wounds carried over."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from chase.engine.course import Course
from chase.engine.referee import items_of
from chase.engine.state import Dropped, Status
from chase.engine.track import Track
from chase.odds.results import Progress
from chase.planning.generating.match_speed import matched
from chase.planning.generating.seen import NOTHING_SEEN, Seen
from chase.play.dice import thrown
from chase.play.game import Game
from chase.play.seating import Seating
from chase.play.solo.heroes import USUAL_HP, nemesis_for, on_side
from chase.scenario.model import Runner, Scenario, Side, Style
from rules.check import Dice
from rules.conditions import Light

if TYPE_CHECKING:
    from chase.planning.generating.themes import Theme

THINGS = ("flare", "wind", "coin", "stone")
"""The actions that a night's one-use things allow."""
CHASES = 4
LOSSES = 2
"""So many lost chases end the night, as does losing the last."""
HARDER = 6
"""Points off the player's odds with each chase."""
STRAIN = -5
"""The pressure that each wound adds."""
MAULING = Dice(1, 6)
LIGHTS = (
    (Light.DUSK, Light.FOG),
    (Light.NIGHT, Light.FOG),
    (Light.NIGHT,),
    (Light.NIGHT, Light.DAWN),
)
"""The lights that each chase may have, so that a night only darkens until it ends in dawn."""


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


# How the other side plays, and the odds that the first chase is built for.
LEVELS = {
    Difficulty.EASY: (Style.RECKLESS, 82),
    Difficulty.NORMAL: (Style.SENSIBLE, 68),
    Difficulty.HARD: (Style.BEST, 55),
}


class Boon(StrEnum):
    """What the player does between two chases."""

    NONE = "none"
    HURRY = "hurry"
    REST = "rest"
    SEARCH = "search"


SHIFTS = {Boon.NONE: 0, Boon.HURRY: 6, Boon.REST: -4, Boon.SEARCH: -4}
"""The points of odds that each gains or costs."""


@frozen
class Passage:
    """One option for the next chase: its theme, the boon before it and any item found."""

    theme: str
    boon: Boon = Boon.NONE
    thing: str = ""


@frozen
class Result:
    """How one finished chase went. `hurt` is the hit points lost."""

    title: str
    won: bool
    hurt: int = 0


@frozen(kw_only=True)
class Night:
    """Everything stored about a night. The chase under way has a save of its own."""

    name: str
    seed: int
    hero: Runner
    nemesis: Runner
    """Both as they began the night."""
    difficulty: Difficulty = Difficulty.NORMAL
    undo: bool = True
    real_dice: bool = False
    hp: int
    wounds: int = 0
    nemesis_wounds: int = 0
    dropped: Dropped = Dropped.NOTHING
    kit: tuple[str, ...] = ()
    passage: Passage | None = None
    """The chase under way, if one is."""
    visited: tuple[str, ...] = ()
    results: tuple[Result, ...] = ()
    seen: Seen = NOTHING_SEEN
    """What the player had seen when the night began, and in its finished chases."""

    @property
    def flees(self) -> bool:
        return self.hero.side is Side.QUARRY

    @property
    def full_hp(self) -> int:
        return self.hero.hp or USUAL_HP

    @property
    def losses(self) -> int:
        return sum(not result.won for result in self.results)

    @property
    def over(self) -> bool:
        return len(self.results) == CHASES or self.losses >= LOSSES or not self.hp

    @property
    def won(self) -> bool:
        return len(self.results) == CHASES and self.results[-1].won

    @property
    def label(self) -> str:
        """The name by which the current chase's save refers to this night."""
        return f"{self.name}/{len(self.results) + 1}"

    def odds(self, passage: Passage) -> int:
        """The percentage that the next chase is built for, before wounds and gear."""
        return LEVELS[self.difficulty][1] - HARDER * len(self.results) + SHIFTS[passage.boon]

    def pick(self, count: int, salt: int) -> int:
        """A number below `count`, fixed by the seed, the current chase and `salt`."""
        return thrown(Dice(1, count), self.seed, 100 * len(self.results) + salt) - 1


def nightfall(
    name: str,
    seed: int,
    hero: Runner,
    difficulty: Difficulty,
    *,
    undo: bool,
    real_dice: bool,
    seen: Seen = NOTHING_SEEN,
) -> Night:
    """Begin a night, picking its opponent and the starting items."""
    hero = evolve(hero, hp=hero.hp or USUAL_HP)
    other = Side.PURSUER if hero.side is Side.QUARRY else Side.QUARRY
    # A dodge makes a hunt several times slower to build, and robs the hunter of a fair catch.
    nemesis = evolve(on_side(nemesis_for(hero, seed), other), dodge=0, dodge_bonus=None)
    things = [thing for thing in THINGS if thing != "wind"]
    return Night(
        name=name,
        seed=seed,
        hero=hero,
        nemesis=evolve(matched(nemesis, hero), style=LEVELS[difficulty][0]),
        difficulty=difficulty,
        undo=undo,
        real_dice=real_dice,
        seen=seen,
        hp=hero.hp or USUAL_HP,
        kit=("wind", things[seed % len(things)]),
    )


def passages(night: Night, themes: list[str]) -> list[Passage]:
    """The options for the next chase, each with its own unused theme, the least seen first."""
    fresh = [theme for theme in themes if theme not in night.visited] or list(themes)
    lacking = [thing for thing in THINGS if thing not in night.kit] or list(THINGS)
    found = [lacking.pop(night.pick(len(lacking), n)) for n in range(min(2, len(lacking)))]
    boons = [(Boon.HURRY, ""), *((Boon.SEARCH, thing) for thing in found)]
    if night.hp < night.full_hp or night.wounds:
        boons[2:] = [(Boon.REST, "")]
    ways = []
    for number, (boon, thing) in enumerate(boons if night.results else [(Boon.NONE, "")]):
        rarest = night.seen.least(fresh)
        theme = rarest[night.pick(len(rarest), 10 + number)]
        fresh = [other for other in fresh if other != theme] or fresh
        ways.append(Passage(theme, boon, thing))
    return ways


def take(night: Night, passage: Passage) -> Night:
    """The night after the player picks a passage."""
    night = evolve(night, passage=passage, visited=(*night.visited, passage.theme))
    if passage.boon is Boon.REST:
        return evolve(night, hp=night.full_hp, wounds=0)
    return evolve(night, kit=(*night.kit, passage.thing)) if passage.thing else night


def set_off(night: Night, themes: "Mapping[str, Theme]", progress: Progress | None = None) -> Game:
    """Generate the night's next chase. The app runs this as a job in the worker process.

    It is built for the hero as the night began, so that wounds and lost gear really count.
    It allows for the nemesis's wounds, or a hunt would get easier as it went.
    """
    from chase.planning.generating.generate import build
    from chase.planning.generating.themes import theme_for

    assert night.passage
    odds = night.odds(night.passage) / 100
    nemesis = _wounded(night.nemesis, night.nemesis_wounds)
    quarry, pursuer = (night.hero, nemesis)[:: 1 if night.flees else -1]
    escape = odds if night.flees else 1 - odds
    seed, side = night.pick(10**6, 40), night.hero.side
    theme = theme_for(themes.get(night.passage.theme), seed)
    theme = evolve(theme.lit_by(LIGHTS[len(night.results)]), seen=night.seen)
    built = build(
        theme, seed, escape, quarry=quarry, pursuer=pursuer, players=side, progress=progress
    ).scenario
    game = Game.begin(_with_hero_state(night, built), night.pick(10**6, 21), night.kit)
    game.seen = night.seen
    names = frozenset([night.hero.name])
    game.seating = Seating(
        side=side,
        deciding=names,
        rolling=names if night.real_dice else frozenset(),
        players_view=True,
        solo=True,
        undo=night.undo,
        night=night.label,
    )
    return game


def _wounded(runner: Runner, wounds: int) -> Runner:
    return evolve(runner, pressure=max(-100, runner.pressure + STRAIN * wounds))


def _with_hero_state(night: Night, scenario: Scenario) -> Scenario:
    """Apply the hero's wounds, hit points and dropped gear to a generated chase."""

    def updated(runner: Runner) -> Runner:
        if runner.side is not night.hero.side:
            return runner
        runner = _wounded(runner, night.wounds)
        return evolve(Course(Track(scenario), runner).laden(night.dropped), hp=night.hp)

    return evolve(scenario, runners=tuple(map(updated, scenario.runners)))


def reckon(night: Night, game: Game) -> Night:
    """The night after a finished chase. Whoever is caught tears free, and is wounded doing it."""
    hero, quarry = game.scenario.on(night.hero.side)[0], game.scenario.on(Side.QUARRY)[0]
    state = game.chase.states[hero]
    escaped = game.chase.states[quarry].status is Status.ESCAPED
    hp = night.hp if state.resources.hp is None else state.resources.hp
    mauled = night.flees and not escaped
    if mauled and hp:
        hp = max(1, hp - thrown(MAULING, night.seed, 100 * len(night.results) + 30))
    return evolve(
        night,
        hp=hp,
        wounds=night.wounds + mauled,
        nemesis_wounds=night.nemesis_wounds + (not night.flees and not escaped),
        dropped=night.dropped | state.resources.dropped,
        kit=tuple(kind.name for kind in items_of(state)),
        passage=None,
        results=(
            *night.results,
            Result(game.scenario.title, escaped == night.flees, night.hp - hp),
        ),
    )
