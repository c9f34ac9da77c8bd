"""The tuner's suggestions and the what-if tables, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from chase.odds.results import Escape, Progress
from chase.planning import whatif
from chase.planning.goal import EACH_NEAR, NEAR
from chase.planning.parameters import Parameter
from chase.planning.parts import parts, title_of
from chase.planning.scenario_odds import share
from chase.planning.tuning import Suggestion, Tuning
from chase.planning.whatif import PartEffect, Trial
from chase.report.planning.words import chance_words, feet, points
from chase.report.text_styles import TextStyles
from chase.scenario.model import Scenario, Side, Style
from rules.figures import figure
from rules.systems import SYSTEMS

_NAMES = {
    "start": "head start",
    "spd": "Spd",
    "ps": "P.S.",
    "perception": "Perception",
    "fly": "flying Spd",
    "horror_factor": "Horror Factor",
    "delay": "actions late",
    "chance": "chance to get past",
    "target": "goes for",
    "count": "how many",
}
_TRIALS = {
    Trial.TAKEN_AWAY: "taken away",
    Trial.CLEARED: "made easy",
    Trial.HALVED: "half as long",
    Trial.CLOSED: "closed",
}
_BAR = 14


def parameter_name(parameter: Parameter) -> str:
    return f"{parameter.owner}: {_key_name(parameter)}"


def _key_name(parameter: Parameter) -> str:
    chasing = parameter.key == "start" and parameter.settings[0][0][0] == Side.PURSUER
    return "start" if chasing else _NAMES.get(parameter.key, parameter.key)


def setting(parameter: Parameter, value: Any, metres: bool) -> str:
    """A setting in words. For runners whose numbers differ it is a range, such as `14–22`."""
    new = sorted({new for _, new in parameter.changes(value)})
    return "–".join(_amount(parameter, end, metres) for end in dict.fromkeys((new[0], new[-1])))


def _amount(parameter: Parameter, value: Any, metres: bool) -> str:
    if parameter.key == "target":
        return str(value or "the nearest")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value.replace("-", " ")
    if parameter.key in ("start", "length", "height", "width"):
        return feet(value, metres)
    return figure(value) + ("%" if parameter.key in ("dodge", "chance") else "")


def change_words(found: Suggestion, metres: bool) -> str:
    """More than two changes are gathered by key, such as `Head start: Dana 40 ft, Sam 90 ft`."""
    if len(found.changes) <= 2:
        return ", and ".join(_change(*change, metres) for change in found.changes)
    by_key: dict[str, list[str]] = {}
    for parameter, value in found.changes:
        amount = _amount(parameter, value, metres)
        by_key.setdefault(_key_name(parameter), []).append(f"{parameter.owner} {amount}")
    return ". ".join(f"{key[0].upper()}{key[1:]}: {', '.join(it)}" for key, it in by_key.items())


def _change(parameter: Parameter, value: Any, metres: bool) -> str:
    """Runners whose numbers differ are each named."""
    steps = [
        f"{_amount(parameter, old, metres)} → {_amount(parameter, new, metres)}"
        for old, new in parameter.changes(value)
    ]
    if len(set(steps)) == 1:
        return f"{parameter_name(parameter)} {steps[0]}"
    named = (f"{step} ({title_of(who)})" for step, who in zip(steps, parameter.owners, strict=True))
    return f"{parameter_name(parameter)} {', '.join(named)}"


def suggestion_rows(tuning: Tuning, ink: TextStyles, metres: bool) -> Iterator[Table]:
    """Each suggestion with its number and its chance. In a party, each runner's is beneath."""
    for number, found in enumerate(tuning.suggestions, 1):
        near = tuning.goal.is_met(found.escape)
        chance = f"{chance_words(found.escape, found.chance):>4} {'✓' if near else ' '}"
        words = Text(change_words(found, metres))
        if tuning.is_party:
            words.append(f"\n{_each_runner(tuning, found.escape)}", ink.faint)
        row = Table.grid(Column(no_wrap=True), Column(), padding=(0, 1))
        style = f"bold {ink.good}" if near else "bold"
        row.add_row(Text.assemble(f" {number}  ", (chance, style)), words)
        yield row


def _each_runner(tuning: Tuning, escape: Escape) -> str:
    runners = tuning.scenario.runners
    own = (
        f"{runners[n].name} {chance_words(escape, it.escaped)}" for n, it in escape.fates.items()
    )
    return f"{', '.join(own)}; everyone gets away {chance_words(escape, escape.all_escape)}"


def verdict(tuning: Tuning) -> str:
    """The sentences above the tuner's suggestions."""
    goal, escape = tuning.goal, tuning.now.escape
    now, wanted = chance_words(escape, tuning.now.chance), f"{goal.wanted:.0%}"
    within, state = f"within {NEAR * 100:.0f} points of {wanted}", f"The chance of escape is {now}"
    if tuning.is_party and goal.everyone:
        state = f"The chance that everyone gets away is {now}"
    elif tuning.is_party and goal.quarry is None:
        own = sorted(fate.escaped for fate in escape.fates.values())
        state = (
            f"The chances of escape are {chance_words(escape, own[0])}"
            f" to {chance_words(escape, own[-1])}"
        )
        within += f" on average, with each runner within {EACH_NEAR * 100:.0f}"
    if not tuning.suggestions and tuning.reached:
        return f"{state} already, and no small change comes closer to {wanted}."
    if tuning.reached:
        return f"{state} now. Pick one change. Those marked ✓ are {within}."
    rest = "These come closest." if tuning.suggestions else "Change the track or the runners."
    return f"{state} now, and no small change brings it {within}. {rest}"


def as_json(tuning: Tuning, metres: bool) -> dict[str, Any]:
    def odds(found: Suggestion) -> dict[str, Any]:
        runners, escape = tuning.scenario.runners, found.escape
        each = {runners[number].name: fate.escaped for number, fate in escape.fates.items()}
        return {"escape": found.chance, "all_escape": escape.all_escape, "each": each}

    suggestions = [
        {
            "change": change_words(found, metres),
            **odds(found),
            "method": found.escape.method,
            "edits": [edit._asdict() for edit in found.edits],
        }
        for found in tuning.suggestions
    ]
    totals = {"wanted": tuning.goal.wanted, **odds(tuning.now), "reached": tuning.reached}
    return totals | {"suggestions": suggestions}


def systems_page(scenario: Scenario, ink: TextStyles, progress: Progress) -> Group:
    """The odds under each jump system, and for each pair of styles."""
    systems = whatif.by_system(scenario, share(progress, 0, 6))
    styles = whatif.by_style(scenario, share(progress, 0.2, 1.2))
    return Group(
        Text("Escape under each set of jump rules", ink.faint),
        _systems_table(scenario, systems, ink),
        Text("\nBy style: quarry at left, pursuers on top", ink.faint),
        _styles_table(styles, ink),
    )


def effects_page(scenario: Scenario, ink: TextStyles, progress: Progress) -> Group:
    """The pieces and routes, ranked by how much they affect the odds."""
    heading = Text("What each change would do to the odds", ink.faint)
    return Group(heading, *_effect_lines(scenario, whatif.part_effects(scenario, progress), ink))


def _systems_table(scenario: Scenario, found: Mapping[str, Escape], ink: TextStyles) -> Table:
    table = Table.grid(padding=(0, 1))
    for name, escape in found.items():
        bar = Text("■" * round(escape.mean * _BAR), ink.accent)
        title = Text(SYSTEMS[name].title + (" (now)" if name == scenario.jumps else ""))
        table.add_row(title, Text(f"{chance_words(escape, escape.mean):>4}", "bold"), bar)
    return table


def _styles_table(found: Mapping[tuple[Style, ...], Escape], ink: TextStyles) -> Table:
    table = Table(box=None, padding=(0, 1, 0, 0), header_style=ink.pursuer)
    table.add_column()
    styles = list(dict.fromkeys(fleeing for fleeing, _ in found))
    for style in styles:
        table.add_column(str(style), justify="right")
    for fleeing in styles:
        row = (found[fleeing, chasing] for chasing in styles)
        cells = (chance_words(e, e.mean) + ("*" if e.best_gave_way else "") for e in row)
        table.add_row(Text(fleeing, ink.quarry), *cells)
    if any(escape.best_gave_way for escape in found.values()):
        table.caption = "* Too large a chase to find best play all the way."
    return table


def _effect_lines(scenario: Scenario, effects: list[PartEffect], ink: TextStyles) -> Iterator[Text]:
    everything, most = parts(scenario), max((abs(w.change) for w in effects), default=0) or 1
    for address, trial, change in effects:
        colour = ink.good if change > 0 else ink.bad
        yield Text.assemble(
            (
                f"{points(change) or '0':>4} {'■' * round(abs(change) / most * 8):<8} ",
                colour if points(change) else ink.faint,
            ),
            title_of(everything[address]),
            (f" {_TRIALS[trial]}", ink.faint),
            no_wrap=True,
            overflow="ellipsis",
        )
