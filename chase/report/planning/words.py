"""The parts of a chase, and the planner's warnings, in words."""

from collections.abc import Iterable, Iterator

from chase.engine.node import Kind, Node
from chase.engine.referee import Referee
from chase.engine.state import Dropped
from chase.engine.units import units
from chase.odds.results import Escape, Method
from chase.planning.parts import Part
from chase.planning.warnings import (
    CertainOutcome,
    Concern,
    Impassable,
    UselessRoute,
    fates_as_written,
    starting_course,
)
from chase.report.changes import SIGHT
from chase.report.formatting import counted, inside, length, listed, percent, roughly, sentence, the
from chase.report.odds_display import OUTRIGHT, WORDS
from chase.scenario import model
from chase.scenario.values import POINTS
from rules.bts.rolls import TO_HIT
from rules.bts.strength import CRAWL, FEET_A_POINT_OF_PE
from rules.conditions import Terrain, Weather
from rules.figures import Number, figure, signed
from rules.pace import Pace
from rules.sheet import GP_A_POUND, Vision
from rules.systems import SYSTEMS


def feet(amount: Number, metres: bool) -> str:
    return length(units(amount), metres)


def chance_words(escape: Escape, chance: float) -> str:
    return roughly(chance, sampled=escape.method is Method.SAMPLED)


def party_odds(escape: Escape, scenario: model.Scenario, side: model.Side) -> str:
    """A side's chance of winning outright, and then its chance with each quarry."""
    each = ", ".join(
        f"{name_in_file(scenario.runners[quarry])} {chance_words(escape, fate.won(side))}"
        for quarry, fate in fates_as_written(escape, scenario).items()
    )
    outright = chance_words(escape, escape.outright(side))
    return f"{OUTRIGHT[side]} {outright} ({WORDS[side]}: {each})"


def points(change: float) -> str:
    """A change in percentage points, such as `▲12`. Empty if it rounds to zero."""
    moved = round(change * 100)
    return f"{'▲' if moved > 0 else '▼'}{abs(moved)}" if moved else ""


def size_of(part: Part, metres: bool) -> str:
    """The one figure that stands beside a part's name."""
    if isinstance(part, model.Power):
        return counted(part.uses, "use") if part.uses else ""
    if isinstance(part, model.Runner):
        if part.carried_by:
            return "carried"
        if part.delay:
            return "joins late"
        return f"at {feet(part.start, metres)}" if part.start else speed(part)
    if isinstance(part, model.Door | model.Finish):
        tried = isinstance(part, model.Door) and (part.chance or part.skills)
        if isinstance(part, model.Door) and part.strength and not (tried or part.actions):
            return f"P.S. {part.strength}"
        return "a roll" if tried else counted(part.actions) if part.actions else ""
    sizes = (getattr(part, name, 0) for name in ("length", "height", "width"))
    return next((feet(size, metres) for size in sizes if size), "")


def scenario_facts(scenario: model.Scenario, metres: bool) -> Iterator[str]:
    yield from (scenario.light.words, scenario.weather.words, SYSTEMS[scenario.jumps].title)
    if scenario.pace is Pace.ADND:
        yield "6-second segments"
    if scenario.wind:
        yield "the players have wind to spend"
    if scenario.escape_gap:
        yield f"a lead of {feet(scenario.escape_gap, metres)} ends the chase"


def statistics(runner: model.Runner) -> str:
    """The figures that matter most in a chase, as the runner's own game writes them."""
    if not runner.is_adnd:
        strength, prowess = runner.physical_strength, runner.physical_prowess
        return f"P.S. {strength}, P.P. {prowess}, Spd {figure(runner.speed)}"
    who = f"level {runner.level} {runner.race} {'/'.join(runner.classes)}"
    return (
        f"{sentence(who if runner.classes else runner.race)},"
        f" STR {runner.strength or runner.adnd_strength}, DEX {runner.dexterity}, {speed(runner)}"
    )


def speed(runner: model.Runner) -> str:
    return f'move {figure(runner.speed)}"' if runner.is_adnd else f"Spd {figure(runner.speed)}"


def load_words(runner: model.Runner) -> str:
    """What a runner carries, such as `32½ lb (325 gp), with one hand full`. It may be empty."""
    load = runner.load or 0
    coins = f" ({figure(load * GP_A_POUND)} gp)" if runner.is_adnd else ""
    hands = ("", "one hand full", "both hands full")[runner.hands]
    return ", ".join(_said((load and f"{figure(load)} lb{coins}", hands)))


def runner_facts(runner: model.Runner, metres: bool) -> Iterator[str]:
    yield statistics(runner)
    where = f"{feet(runner.start, metres)} along" if runner.start else "at the beginning"
    yield f"carried by {runner.carried_by}" if runner.carried_by else f"starts {where}"
    optional = (
        runner.delay and f"joins {counted(runner.delay)} late",
        runner.load and f"carries {load_words(runner)}",
        runner.vision is not Vision.NORMAL and runner.vision.replace("-", " "),
        runner.dodge and f"dodge {runner.dodge}%",
        runner.dodge_bonus is not None and f"dodge {signed(runner.dodge_bonus)}",
        runner.hp and f"{runner.hp} hp",
        runner.strike and f"strike {signed(runner.strike)}",
        runner.fly and f"flies at Spd {runner.fly}",
        runner.horror_factor and f"Horror Factor {runner.horror_factor}",
        runner.horror_save and f"{signed(runner.horror_save)} to save against horror",
        runner.pe
        and f"P.E. {runner.pe}: half stride after {feet(runner.pe * FEET_A_POINT_OF_PE, metres)}",
        runner.relentless and "keeps going after a catch",
        runner.hidden and "hidden from the players at first",
        runner.target and f"goes for {runner.target}",
        runner.jumps and f"jumps by {SYSTEMS[runner.jumps].title}",
        *(f"at {the(place)}, always chooses “{order}”" for place, order in runner.orders.items()),
    )
    yield from (f"{runner.style} style", *_said(optional))


def power_facts(power: model.Power, metres: bool) -> Iterator[str]:
    """What a power does first, then whom it is used on, its rolls and its cost."""
    change = power.spd.replace("x", "×").replace("-", "−")
    lasting = (
        power.spd and f"Spd {change}",
        power.fly and f"flight at Spd {power.fly}",
        power.bonus and f"{signed(power.bonus)}% to rolls",
        power.vision and SIGHT[power.vision],
    )
    time = f"for {counted(power.lasts)}" if power.lasts else "for the rest of the chase"
    reach = f" within {feet(power.reach, metres)}"
    facts = (
        power.damage and f"{POINTS.write(power.damage)} damage",
        power.heal and f"heals {POINTS.write(power.heal)}",
        power.lose and f"the target loses {counted(power.lose)}",
        power.lasting and f"{listed(_said(lasting))} {time}",
        "used on oneself" if power.on is model.Aim.SELF else _AIMED_AT[power.on] + reach,
        power.strike is not None and f"{signed(power.strike)} to strike, needing {TO_HIT} or more",
        power.chance and f"works {power.chance}% of the time",
        power.save and f"the target saves on {power.save} or more",
        f"takes {counted(power.actions)}" if power.actions else "takes no action",
        power.uses and counted(power.uses, "use"),
        power.auto and not power.near and "used at the first chance",
        power.near and f"used once a foe is within {feet(power.near, metres)}",
    )
    yield from _said(facts)


_AIMED_AT = {
    model.Aim.FRIEND: "on a friend",
    model.Aim.FOE: "on a foe",
    model.Aim.FOES: "on every foe",
}
WHO_USES = "The odds leave this power out. To count it, set “Auto” to true."


def _said(facts: Iterable[object]) -> list[str]:
    """The facts that apply: the rest are None, 0 or empty."""
    return [words for words in facts if isinstance(words, str) and words]


def route_facts(route: model.Route) -> Iterator[str]:
    end = "rejoins the other ways" if route.rejoins else "has its own finish"
    yield "a dead end" if route.dead_end else end
    if route.only:
        yield f"only for {listed(list(route.only))}"


def detour(actions: float | None) -> str:
    if actions is None:
        return "cannot"
    return f"{actions:+.1f}".replace("-", "−") if round(actions, 1) else "none"


def node_facts(node: Node, metres: bool) -> Iterator[str]:
    piece, here = node.piece, node.conditions
    if isinstance(piece, model.Finish):
        leaving = f"{counted(piece.actions)} to get away" if piece.actions else "safe on arriving"
        yield f"{leaving}, which one runner can spend for everyone" if piece.shared else leaving
    elif node.kind is Kind.HIDE and isinstance(piece, model.Ground) and piece.hide:
        yield f"a hiding place at the far end, {signed(piece.hide.cover)} to the Perception needed"
    elif isinstance(trick := node.hindrance, model.Trick):
        yield "it takes the quarry an action" + ", and holds up those behind" * trick.holds_up
        if trick.bait:
            yield f"each pursuer has a {trick.bait}% chance of stopping for it and giving up"
    elif isinstance(piece, model.Fork):
        yield " or ".join(route.name for route in piece.routes)
    elif isinstance(piece, model.Piece):
        yield from _shape(piece, metres)
        if node.kind is Kind.GROUND and here.terrain is not Terrain.CLEAR:
            yield here.terrain
        yield here.light.words
        if here.weather is not Weather.DRY:
            yield here.weather.words
        if piece.modifier:
            yield f"{signed(piece.modifier)}% to rolls"
        if piece.hazard:
            yield f"{piece.hazard} extra damage on a failed roll"


def who_hides(node: Node) -> str:
    """What the planner says at a hiding place, since the odds ignore it for most styles."""
    place = getattr(node.piece, "name", "")
    how = f"add “{place} = hide” to its orders" if place else "name this piece and give an order"
    return f"In the odds, only a runner with the best style hides. To make another hide, {how}."


WHO_TRICKS = (
    "In the odds, a sensible quarry uses it if that gains time and no friend is behind."
    " A careful or reckless one uses it only if its orders say so."
)


def _shape(piece: model.Piece, metres: bool) -> Iterator[str]:
    if isinstance(piece, model.Gap):
        yield f"a gap {feet(piece.width, metres)} wide"
        sizes = {
            "far side {} higher": piece.rise,
            "far side {} lower": piece.drop,
            "{} deep": piece.fall,
            "a {} wall to clear": piece.wall,
        }
        yield from (words.format(feet(size, metres)) for words, size in sizes.items() if size)
        if piece.bottom is model.Bottom.WATER:
            yield "water below"
    elif isinstance(piece, model.Barrier | model.Drop):
        out = (
            f", {feet(piece.width, metres)} out"
            if isinstance(piece, model.Drop) and piece.width
            else ""
        )
        yield f"a {piece.kind} of {feet(piece.height, metres)}{out}"
    elif isinstance(piece, model.Door):
        yield "a door that stays open" if piece.stays_open else "a door"
        if piece.strength:
            yield f"it resists forcing with P.S. {piece.strength}"
    else:
        yield size_of(piece, metres) + (" of water" if isinstance(piece, model.Water) else "")


def name_in_file(runner: model.Runner) -> str:
    """One name for all the copies that a `count` makes: Cultist ×3."""
    return model.label_of(runner.written_as or runner)


def warning(referee: Referee, concern: Concern) -> str:
    if isinstance(concern, CertainOutcome):
        return _certain(referee, concern)
    return (
        _impassable(referee, concern)
        if isinstance(concern, Impassable)
        else _useless_route(referee, concern)
    )


def _certain(referee: Referee, concern: CertainOutcome) -> str:
    name = name_in_file(referee.runners[concern.quarry])
    chance = percent(concern.escaped, sampled=concern.sampled)
    if len(referee.quarry) == 1:
        return f"The outcome is all but certain: {inside(name)} escapes {chance} of the time."
    if concern.escaped < 0.5:
        return f"{sentence(name)} is doomed ({chance} to escape). Try more of a head start."
    return f"{sentence(name)} is never in danger ({chance} to escape). Try less of a head start."


def _impassable(referee: Referee, concern: Impassable) -> str:
    node, name = referee.track[concern.node], name_in_file(referee.runners[concern.runner])
    skills = " or ".join(node.hindrance.skills if node.hindrance else ())
    why = {
        Kind.WATER: "cannot swim",
        **dict.fromkeys((Kind.DOOR, Kind.TRICK), f"no {skills} skill"),
    }
    course = starting_course(referee, concern.runner)
    then = "must go another way" if concern.way_round else "has no way round"
    laden = course.load_share(Dropped.LOAD) <= CRAWL
    cause = why.get(node.kind, "too heavily laden" if laden else "cannot jump or climb it")
    cause += ", and no room to fly" if course.flight and not node.hindrance else ""
    return f"{sentence(name)} cannot pass {the(node.name)} ({cause}), and {then}."


def _useless_route(referee: Referee, concern: UselessRoute) -> str:
    route, why = referee.track[concern.entry].route, "no one can get through it"
    assert route
    if concern.detour is not None:
        why = f"it is slower for everyone, by {counted(round(concern.detour))} or more"
    return f'No one would take the route "{route.name}": {why}.'
