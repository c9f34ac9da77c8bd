"""The rules of a solo night: four chases against one opponent, with wounds and gains kept."""

from collections.abc import Mapping
from enum import StrEnum
from math import ceil

from attrs import evolve, field, frozen

from chase.engine.referee import items_of
from chase.engine.state import Dropped, RunnerState, Status
from chase.planning.generating.match_speed import matched
from chase.planning.generating.seen import NOTHING_SEEN, Seen
from chase.play.dice import thrown
from chase.play.game import Game
from chase.play.solo.gains import GAINS, ITEMS, Sort, new_to
from chase.play.solo.heroes import USUAL_HP, on_side
from chase.play.solo.nemeses import nemesis_for
from chase.scenario.model import Runner, Scenario, Side, Style
from rules.check import Dice

CHASES = 4
LOSSES = 2
"""So many lost chases end the night, as does losing the last."""
HARDER = 7
"""Points off the player's odds with each chase, which its gains must make up."""
HUNTING = 8
"""Points off a hunter's odds, since one well-timed thing is enough for a catch."""
STRAIN = -5
"""The pressure that each wound adds."""
QUARTERS = 4
"""Each quarter of its hit points that the hero has lost is a wound."""
STRUGGLE = {Side.QUARRY: Dice(1, 6, 2), Side.PURSUER: Dice(1, 4)}
"""The twelfths of its hit points that a catch costs the hero, by the side that it plays."""
ROAD = 2
"""The actions that the better road gains."""
OFFERED = 3


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


# How the other side plays, and the odds that the first chase is built for.
LEVELS = {
    Difficulty.EASY: (Style.RECKLESS, 78),
    Difficulty.NORMAL: (Style.SENSIBLE, 62),
    Difficulty.HARD: (Style.BEST, 50),
}


def first_odds(difficulty: Difficulty, side: Side) -> int:
    return LEVELS[difficulty][1] - HUNTING * (side is Side.PURSUER)


class Boon(StrEnum):
    """What the player does between two chases."""

    NONE = "none"
    HURRY = "hurry"
    """Takes the better road."""
    REST = "rest"
    SEARCH = "search"


@frozen
class Passage:
    """One option for the next chase: its theme, the boon before it and any gain picked."""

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
    repeatable: bool = False
    """Its seed was asked for, so its chases must not depend on how fast the player is."""
    hp: int
    wounds: int = 0
    dropped: Dropped = Dropped.NOTHING
    kit: tuple[str, ...] = ()
    """The gains that the hero has."""
    passage: Passage | None = None
    """The chase under way, if one is."""
    visited: tuple[str, ...] = ()
    results: tuple[Result, ...] = ()
    drawn: Mapping[int, Scenario] = field(factory=dict, hash=False)
    """The chases that have been generated and not yet finished, by their numbers from 0."""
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

    def odds(self, number: int) -> int:
        """The percentage that a chase is built for, before wounds and gains."""
        return first_odds(self.difficulty, self.hero.side) - HARDER * number

    def pick(self, count: int, salt: int, number: int | None = None) -> int:
        """A number below `count`, fixed by the seed, `salt` and a chase, or else the next one."""
        number = len(self.results) if number is None else number
        return thrown(Dice(1, count), self.seed, 100 * number + salt) - 1

    def theme(self, number: int, themes: list[str]) -> str:
        """The theme of a chase. For one still to come, it is an unused one of those seen least."""
        if number < len(self.visited):
            return self.visited[number]
        used = [self.theme(earlier, themes) for earlier in range(number)]
        rarest = self.seen.least([it for it in themes if it not in used] or themes)
        return rarest[self.pick(len(rarest), 10, number)]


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
    nemesis = evolve(on_side(nemesis_for(hero, seed, seen), other), dodge=0, dodge_bonus=None)
    things = [thing for thing in ITEMS if thing != "wind"]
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
    """The options before the next chase: three gains, the better road, and rest if it is needed."""
    theme = night.theme(len(night.results), themes)
    if not night.results:
        return [Passage(theme)]
    lacking = new_to(night.hero, night.kit)
    found = [lacking.pop(night.pick(len(lacking), salt)) for salt in range(OFFERED)]
    rest = [Passage(theme, Boon.REST)] if night.hp < night.full_hp or night.wounds else []
    return [*(Passage(theme, Boon.SEARCH, it) for it in found), Passage(theme, Boon.HURRY), *rest]


def take(night: Night, passage: Passage) -> Night:
    """The night after the player picks a passage."""
    night = evolve(night, passage=passage, visited=(*night.visited, passage.theme))
    if passage.boon is Boon.REST:
        return evolve(night, hp=night.full_hp, wounds=0)
    return evolve(night, kit=(*night.kit, passage.thing)) if passage.thing else night


def reckon(night: Night, game: Game) -> Night:
    """The night after a finished chase. Whoever is caught tears free, which hurts the hero."""
    hero, quarry = game.scenario.on(night.hero.side)[0], game.scenario.on(Side.QUARRY)[0]
    state, ending = game.chase.states[hero], game.chase.states[quarry].status
    escaped = ending is Status.ESCAPED
    hp = night.hp if state.resources.hp is None else state.resources.hp
    if hp and not escaped and (night.flees or ending is Status.CAUGHT):
        twelfths = thrown(
            dice := STRUGGLE[night.hero.side], night.seed, 100 * len(night.results) + 30
        )
        hp = max(1, hp - ceil(night.full_hp * (twelfths + dice.plus) / 12))
    results = (*night.results, Result(game.scenario.title, escaped == night.flees, night.hp - hp))
    return evolve(
        night,
        hp=hp,
        wounds=QUARTERS * (night.full_hp - hp) // night.full_hp,
        dropped=night.dropped | state.resources.dropped,
        kit=tuple(name for name in night.kit if _is_kept(name, state)),
        passage=None,
        results=results,
        drawn={number: it for number, it in night.drawn.items() if number >= len(results)},
    )


def _is_kept(name: str, state: RunnerState) -> bool:
    if name in ITEMS:
        return name in (kind.name for kind in items_of(state))
    return GAINS[name].sort is not Sort.THING or GAINS[name].name not in state.resources.used
