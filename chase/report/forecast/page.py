"""The odds of a whole chase, in words and as JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen
from rich.console import RenderableType
from rich.text import Text

from chase.engine.track import Track
from chase.odds.arrival import Arrivals, at_finish
from chase.odds.results import Escape, Forecast, Method, is_crowd
from chase.play.track_view import place_name
from chase.report.forecast import charts
from chase.report.formatting import listed
from chase.report.odds_display import OUTRIGHT
from chase.report.text_styles import TextStyles
from chase.scenario.model import Side, Style


@frozen
class Odds:
    """Everything that `chase odds` reports on one chase."""

    track: Track
    forecast: Forecast
    by_style: Mapping[Style, Escape]
    side: Side
    """Whose chances are spoken of, and whose styles are compared."""

    def name(self, runner: int) -> str:
        return self.track.scenario.runners[runner].name


def chance_words(chance: float, escape: Escape) -> str:
    """A chance as a percentage. It shows as 0% or 100% only if that is exactly so."""
    if escape.method is Method.SAMPLED:
        least = max(0.001, escape.margin if escape.margin > 0.01 else 0)
        if not least <= chance <= 1 - least:
            return f"<{least:.1%}" if chance < least else f">{1 - least:.1%}"
    elif chance <= 0 or chance >= 1:
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def method_words(escape: Escape) -> str:
    if escape.method is Method.EXACT:
        return "exact odds"
    return f"estimated from {escape.samples:,} chases, to within {escape.margin * 100:.1f} points"


def as_json(odds: Odds, arrivals: Mapping[int, Arrivals]) -> dict[str, Any]:
    forecast = odds.forecast
    return {
        **_figures(odds, forecast.escape),
        "arrival": {odds.name(n): at_finish(odds.track, arrivals[n]) for n in sorted(arrivals)},
        "catches": [
            {"node": node, "name": odds.track[node].name, "expected": expected}
            for node, expected in sorted(forecast.catches.items())
        ],
        "seconds": {"mean": forecast.mean_seconds, "median": forecast.over_by(0.5)},
        "endings": [{"seconds": s, "chance": c} for s, c in forecast.endings.items() if c > 1e-9],
        "gap": [band._asdict() for band in forecast.gaps],
        "styles_of": odds.side,
        "styles": {style: _figures(odds, escape) for style, escape in odds.by_style.items()},
    }


def _figures(odds: Odds, escape: Escape) -> dict[str, Any]:
    fates = {odds.name(quarry): fate for quarry, fate in escape.fates.items()}
    return {
        "method": escape.method,
        "margin": escape.margin,
        "samples": escape.samples,
        "best_gave_way": escape.best_gave_way,
        "all_escape": escape.all_escape,
        "any_escape": escape.any_escape,
        "escape": {name: fate.escaped for name, fate in fates.items()},
        "caught": {name: fate.caught for name, fate in fates.items()},
        "out": {name: fate.out for name, fate in fates.items()},
        "capture": {name: round(1 - fate.escaped, 12) for name, fate in fates.items()},
    }


def as_text(odds: Odds, width: int, ink: TextStyles, metres: bool) -> Iterator[RenderableType]:
    escape = odds.forecast.escape
    whose = " (the chance for each quarry, on average)" if len(escape.fates) > 1 else ""
    yield Text.assemble((odds.track.scenario.title, "bold"), f" · {method_words(escape)}")
    yield ""
    yield _fates(odds, width, ink)
    for title, body in (
        (f"If the {_SIDES[odds.side]} style were…", _styles(odds, ink)),
        (f"Where catches happen{whose}", _catches(odds, width, ink)),
        ("How long it lasts", charts.duration_chart(odds.forecast, width, ink)),
        (
            "The gap over time, in chases that are still going",
            charts.gap_chart(odds.forecast.gaps, width, ink, metres),
        ),
    ):
        if parts := list(body):
            yield from ("", Text(title, "bold"), *parts)


_SIDES = {Side.QUARRY: "quarry's", Side.PURSUER: "pursuers'"}


def _fates(odds: Odds, width: int, ink: TextStyles) -> RenderableType:
    escape, fleeing = odds.forecast.escape, odds.side is Side.QUARRY
    heads = "Escape" if fleeing else "Capture", "Caught", "Put out"
    table = charts.grid(ink, "", "", *heads, left=2)
    rows: list[tuple[Text, float, tuple[float, ...]]] = [
        (Text(label, "bold"), chance, ()) for label, chance in _together(odds.side, escape)
    ]
    rows += [
        (Text(odds.name(n), ink.quarry), it.won(odds.side), it[1:])
        for n, it in escape.fates.items()
    ]
    room = max(8, min(40, width - max(len(name) for name, _, _ in rows) - 32))
    for name, won, lost in rows:
        bar = Text(charts.bar(won, room).ljust(room, "·"), ink.good)
        rest = (chance_words(chance, escape) for chance in lost)
        table.add_row(name, bar, Text(chance_words(won, escape), "bold"), *rest)
    return table


def _together(side: Side, escape: Escape) -> list[tuple[str, float]]:
    """For a party: a side's chance of winning outright, and of winning at all."""
    partly = "Someone gets away" if side is Side.QUARRY else "Someone is stopped"
    lost = escape.outright(Side.PURSUER if side is Side.QUARRY else Side.QUARRY)
    both = [(OUTRIGHT[side].capitalize(), escape.outright(side)), (partly, 1 - lost)]
    return both if len(escape.fates) > 1 else []


def _styles(odds: Odds, ink: TextStyles) -> Iterator[RenderableType]:
    if not odds.by_style:
        return
    escapes = odds.by_style.values()
    table = charts.grid(ink, "Escape" if odds.side is Side.QUARRY else "Capture", *odds.by_style)
    if len(odds.forecast.escape.fates) > 1:
        chances = (chance_words(each.outright(odds.side), each) for each in escapes)
        table.add_row(OUTRIGHT[odds.side].capitalize(), *chances, style="bold")
    for quarry in odds.forecast.escape.fates:
        chances = (chance_words(each.fates[quarry].won(odds.side), each) for each in escapes)
        table.add_row(Text(odds.name(quarry)), *chances)
    yield table
    methods: dict[str, list[str]] = {}
    for style, escape in odds.by_style.items():
        methods.setdefault(method_words(escape), []).append(style)
    methods.pop(method_words(odds.forecast.escape), None)
    yield from (Text(f"{listed(styles)}: {how}", ink.faint) for how, styles in methods.items())
    if is_crowd(odds.track.scenario) and any(
        it.style is Style.BEST for it in odds.track.scenario.runners if it.side is not odds.side
    ):
        yield Text(
            "To save time, any best style on the other side is played as sensible.", ink.faint
        )
    if any(escape.best_gave_way for escape in escapes):
        yield Text(
            "This chase is too long to solve, so best is partly played as sensible.", ink.faint
        )


def _catches(odds: Odds, width: int, ink: TextStyles) -> Iterator[RenderableType]:
    escape, catches = odds.forecast.escape, odds.forecast.catches
    shown = sorted(sorted(catches, key=lambda node: -catches[node])[:15])
    rows = [(_place(odds.track, node), catches[node]) for node in shown]
    if len(shown) < len(catches):
        rows.append(("Everywhere else", sum(catches.values()) - sum(c for _, c in rows)))
    if rows:
        shares = [(name, caught / len(escape.fates)) for name, caught in rows]
        yield charts.bars([(n, c, chance_words(c, escape)) for n, c in shares], width, ink.bad)


def _place(track: Track, index: int) -> str:
    node = track[index]
    route, name = track[node.lane].route, place_name(node)
    return f"{name} ({route.name})" if route and route.name != name else name
