"""Telling several events as one entry: a mob's turn, or everyone's roll against one foe."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain

from attrs import evolve

from chase.engine.actions.horror import FACE_HORROR
from chase.engine.actions.powers import FACE_POWER
from chase.play.record import Event, RollRecord
from chase.play.visibility import Sight
from chase.report.formatting import inside, listed, sentence
from chase.report.log_text import Entry, RollLine
from chase.report.rule_text import roll_line, sum_as_seen

_MOST_NAMED = 2
_FACING = (FACE_HORROR, FACE_POWER)

Told = Sequence[tuple[Event, Entry]]


def batch_of(event: Event, entry: Entry) -> Hashable:
    """Something that is equal for entries that are told as one, if they come together."""
    if event.action is None or event.runner is None or not entry.who:
        return entry.number
    if event.action.kind in _FACING:
        return event.action.kind, event.action.target, event.action.detail
    group = event.scenario.runners[event.runner].group
    return (group, entry.side, event.time) if group else entry.number


def merged(told: Told, sight: Sight) -> Entry:
    """One entry in place of several. It keeps every roll, result and verdict."""
    (event, first), entries = told[0], [entry for _, entry in told]
    facing = event.action is not None and event.action.kind in _FACING

    def every(field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(chain(*(getattr(entry, field) for entry in entries))))

    return evolve(
        first,
        number=entries[-1].number,
        who=_names([event.runner or 0 for event, _ in told], sight),
        action=", ".join(dict.fromkeys(filter(None, (entry.action for entry in entries)))),
        story=first.story if facing else " ".join(_stories(told, sight)),
        rolls=tuple(_rolls(told, sight)),
        setting=every("setting"),
        aloud=every("aloud"),
        results=every("results"),
        notes=every("notes"),
        verdicts=tuple(chain(*(entry.verdicts for entry in entries))),
    )


def _names(runners: list[int], sight: Sight) -> str:
    """Such as `Ann and Bo`, or `Cultist ×9` for more than two of a group."""
    groups = defaultdict(list)
    for runner in dict.fromkeys(runners):
        groups[sight.track.scenario.runners[runner].group].append(inside(sight.name_of(runner)))
    parts = (
        [f"{inside(group)} ×{len(names)}"] if group and len(names) > _MOST_NAMED else names
        for group, names in groups.items()
    )
    return sentence(listed(list(chain(*parts))))


def _stories(told: Told, sight: Sight) -> Iterator[str]:
    """The story of the first to do each thing, and if they differ, who else did it."""
    alike = defaultdict(list)
    for event, entry in told:
        alike[entry.action, event.outcome].append((event.runner or 0, entry.story))
    for (_, story), *others in alike.values():
        yield story
        if len(others) > _MOST_NAMED and len(alike) > 1:
            yield f"The same goes for {len(others)} more."
        elif others and len(alike) > 1:
            yield f"The same goes for {listed([inside(sight.name_of(n)) for n, _ in others])}."


def _rolls(told: Told, sight: Sight) -> Iterator[RollLine]:
    """A line for each check and result, with the dice of all who rolled it."""
    alike: dict[Hashable, list[RollRecord]] = defaultdict(list)
    for rolled in (r for event, _ in told for r in event.rolls if sight.shows_roll(r)):
        # Parting the lines by a secret target would tell the viewer that the targets differ.
        check = rolled.check if sight.shows_sheet(rolled.runner) else rolled.check.name
        alike[check, rolled.passed, rolled.called].append(rolled)
    for rolls in alike.values():
        first, who = rolls[0], _names([rolled.runner for rolled in rolls], sight)
        yield RollLine(
            f"{who}: {roll_line(*rolls, figures=sight.shows_sheet(first.runner))}",
            None if first.check.target is None else first.passed,
            sum_as_seen(first.check, sight, first.runner),
        )
