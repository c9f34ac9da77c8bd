"""A scenario in a few lines, for choosing one."""

from collections.abc import Iterator

from rich.text import Text

from chase.play.visibility import Sight
from chase.report.formatting import length
from chase.report.text_styles import TextStyles
from chase.scenario.model import Side
from rules.conditions import Weather
from rules.systems import SYSTEMS


def blurb(sight: Sight, ink: TextStyles, metres: bool) -> Iterator[Text]:
    scenario = sight.track.scenario
    if scenario.text:
        yield Text(scenario.text)
    fleeing, chasing = (
        Text(", ").join(
            Text(r.name, ink.of(side)) for r in scenario.runners if r.side is side and not r.hidden
        )
        for side in Side
    )
    yield Text.assemble(fleeing, (" chased by ", ink.faint), chasing or "something")
    facts = (
        length(max(0, sight.track[0].left), metres) if sight.gm else "",
        scenario.light.words,
        scenario.weather.words * (scenario.weather is not Weather.DRY),
        SYSTEMS[scenario.jumps].title,
    )
    yield Text(" · ".join(filter(None, facts)), ink.faint)
