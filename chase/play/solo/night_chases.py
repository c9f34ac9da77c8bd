"""The chases of a solo night: drawing one ahead of time, and setting off on it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import evolve

from chase.engine.course import Course
from chase.engine.track import Track
from chase.odds.results import Progress
from chase.play.game import Game
from chase.play.seating import Seating
from chase.play.solo.gains import ITEMS, equipped
from chase.play.solo.night import ROAD, STRAIN, Boon, Night
from chase.scenario.model import Runner, Scenario, Side, Style
from rules.conditions import Light

if TYPE_CHECKING:
    from chase.planning.generating.themes import Theme

LIGHTS = (
    (Light.DUSK, Light.FOG),
    (Light.NIGHT, Light.FOG),
    (Light.NIGHT,),
    (Light.NIGHT, Light.DAWN),
)
"""The lights that each chase may have, so that a night only darkens until it ends in dawn."""


def drafts(
    night: Night,
    number: int,
    themes: "Mapping[str, Theme]",
    progress: Progress | None = None,
    *,
    quick: bool = False,
) -> Iterator[Scenario]:
    """A job for a worker process: ever better drafts of chase `number`, counting from 0.

    It is built for the hero as the night began. So wounds and gains really count, and it can be
    built before they are known. Nothing comes before the first chase, so that one is built quickly.
    """
    from chase.planning.generating.close_chase import Duel, close_chases
    from chase.planning.generating.themes import theme_for

    seed = night.pick(10**6, 40, number)
    theme = theme_for(themes.get(night.theme(number, list(themes))), seed)
    theme = evolve(theme.lit_by(LIGHTS[number]), seen=night.seen)
    hero, chance = evolve(night.hero, style=Style.SENSIBLE), Fraction(night.odds(number), 100)
    duel = Duel(theme, seed, hero, night.nemesis, chance)
    yield from close_chases(duel, progress, quick=quick or not number)


def set_off(night: Night, drawn: Scenario) -> Game:
    """Begin the chase that was drawn, with all that the hero has gained and lost since dusk."""
    items = tuple(name for name in night.kit if name in ITEMS)
    runners = tuple(_as_it_now_is(night, drawn, sheet) for sheet in drawn.runners)
    text = f"{drawn.text} {_head_start(night, runners[-1].delay)}".strip()
    game = Game.begin(evolve(drawn, runners=runners, text=text), night.pick(10**6, 21), items)
    game.seen = night.seen
    names = frozenset([night.hero.name])
    game.seating = Seating(
        side=night.hero.side,
        deciding=names,
        rolling=names if night.real_dice else frozenset(),
        players_view=True,
        solo=True,
        undo=night.undo,
        night=night.label,
    )
    return game


def _head_start(night: Night, delay: int) -> str:
    who = "You have" if night.flees else "Your quarry has"
    return f"{who} a head start of {delay} action{'s' * (delay != 1)}."


def _as_it_now_is(night: Night, drawn: Scenario, sheet: Runner) -> Runner:
    if sheet.side is Side.PURSUER and night.passage and night.passage.boon is Boon.HURRY:
        sheet = evolve(sheet, delay=max(1, sheet.delay + (ROAD if night.flees else -ROAD)))
    if sheet.side is not night.hero.side:
        return sheet
    laden = Course(Track(drawn), sheet).laden(night.dropped)
    pressure = max(-100, sheet.pressure + STRAIN * night.wounds)
    return evolve(equipped(laden, night.kit), hp=night.hp, pressure=pressure)
