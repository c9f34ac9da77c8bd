"""Distances, times, chances and names, as they are shown."""

import re
from collections.abc import Sequence
from fractions import Fraction

from chase.engine.units import SECOND, feet
from chase.scenario.quantities import METRE
from rules.figures import figure
from rules.pace import MELEE, ROUND, SEGMENT, Pace

_BARS = "▁▂▃▄▅▆▇█"


def length(distance: int, metres: bool) -> str:
    """A distance in feet or metres."""
    if metres:
        size = feet(distance) / METRE
        return f"{float(size):,.{1 if abs(size) < 10 else 0}f} m".replace("-", "−")
    exact = feet(distance)
    parts = 4 if abs(exact) < 20 else 2
    return f"{figure(Fraction(round(exact * parts), parts) or exact)} ft"


def percent(chance: float, *, sampled: bool = False) -> str:
    """A chance as a percentage. It shows 0% or 100% only if exactly so, and not from a sample."""
    if sampled:
        chance = min(0.999, max(0.001, chance))
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def roughly(chance: float, *, sampled: bool) -> str:
    """A percentage, marked as approximate if it comes from a sample."""
    words = percent(chance, sampled=sampled)
    return f"≈{words}" if sampled and words[0].isdigit() else words


def clock(time: int, pace: Pace) -> str:
    """The game time, such as `Melee 2 · 0:21`."""
    seconds = time // SECOND
    if pace is Pace.ADND:
        return f"Round {seconds // ROUND + 1}, segment {seconds % ROUND // SEGMENT + 1}"
    return f"Melee {seconds // MELEE + 1} · {stopwatch(time)}"


def stamp(time: int, pace: Pace) -> str:
    """The clock in brief: `0:21`, or `rd 1 seg 4` for a round and a segment."""
    if pace is Pace.ADND:
        return clock(time, pace).replace("Round ", "rd ").replace(", segment ", " seg ")
    return stopwatch(time)


def stopwatch(time: int) -> str:
    return "{}:{:02}".format(*divmod(time // SECOND, 60))


def duration(time: int) -> str:
    """A length of game time, such as `1 minute 42 seconds`."""
    minutes, seconds = divmod(time // SECOND, 60)
    parts = minutes and counted(minutes, "minute"), seconds and counted(seconds, "second")
    return " ".join(part for part in parts if part) or "no time"


def counted(number: int, thing: str = "action") -> str:
    """A number with its noun: `1 action`, `2 actions`."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


def inside(name: str) -> str:
    """A name as it stands inside a sentence: `the creature`, but for one of a group `ghoul 2`."""
    article, _, rest = name.partition(" ")
    if article not in ("The", "A", "An") or not rest:
        return name
    return (
        rest if rest.rpartition(" ")[2].isdigit() and " " in rest else f"{article.lower()} {rest}"
    )


def familiar(name: str) -> str:
    """A short name inside a sentence: `Wren` for `Wren the burglar`."""
    given, epithet, _ = name.partition(" the ")
    return given if epithet and " " not in given else inside(name)


def the(name: str) -> str:
    """A piece's name inside a sentence: `the parking lot`, but `Joe's car` and `Canal Street`."""
    first, *rest = name.split() or [""]
    proper = "'" in first or "’" in first or any(word[0].isupper() for word in rest)
    if proper or inside(name) != name or first.lower() in ("the", "a", "an"):
        return inside(name)
    return f"the {name if first[1:2].isupper() else name[:1].lower() + name[1:]}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def brief(words: str) -> str:
    """A sum without the bracket that explains its base."""
    return re.sub(r"(?<=base) \(.*?\)", "", words)


def sparkline(values: Sequence[int | None]) -> str:
    """A bar for each value, in proportion to the largest, and a dot for each None."""
    top = max((value for value in values if value), default=1)
    steps = len(_BARS) - 1
    return "".join(
        "·" if value is None else _BARS[round(steps * max(0, value) / max(1, top))]
        for value in values
    )
