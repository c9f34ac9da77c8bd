"""Telling several events as one entry: a mob's turn, or everyone's roll against one foe."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, groupby

from attrs import evolve

from chase.engine.actions.horror_factor import FACE_HORROR
from chase.engine.actions.powers import FACE_POWER
from chase.play.badges import shared
from chase.play.record import Event, RollRecord
from chase.play.visibility import Sight
from chase.report.formatting import inside, listed, sentence
from chase.report.log_text import Entry, RollLine
from chase.report.rule_text import roll_line, sum_as_seen

_MOST_NAMED = 2
_MOST_RESULTS = 3
"""When more than this face one foe, those who fare alike share a result."""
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
    """One entry in place of several. It keeps every roll."""
    (event, first), entries = told[0], [entry for _, entry in told]
    facing = event.action is not None and event.action.kind in _FACING

    def every(field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(chain(*(getattr(entry, field) for entry in entries))))

    results = every("results")
    if facing and len(told) > _MOST_RESULTS:
        results = tuple(_shared(told, sight, lambda entry: " ".join(entry.results)))
    return evolve(
        first,
        number=entries[-1].number,
        who=_names([event.runner or 0 for event, _ in told], sight),
        badge=shared([entry.badge for entry in entries if entry.badge]),
        action=", ".join(dict.fromkeys(filter(None, (entry.action for entry in entries)))),
        story=first.story if facing else " ".join(_shared(told, sight, lambda it: it.story)),
        rolls=tuple(_rolls(told, sight)),
        setting=every("setting"),
        aloud=every("aloud"),
        results=results,
        went_well=first.went_well if len({it.went_well for it in entries}) == 1 else None,
        routine=all(entry.routine for entry in entries),
        rule=" ".join(filter(None, (entry.rule for entry in entries))),
        new_sums=every("new_sums"),
        notes=every("notes"),
        verdicts=tuple(_verdicts(told, sight)),
    )


def _verdicts(told: Told, sight: Sight) -> Iterator[str]:
    """Every verdict, with one line for all who joined in a hold that the GM had already ruled."""

    def joins_hold_on(part: tuple[Event, Entry]) -> str:
        event, entry = part
        joins = event.contact and not event.decided and len(entry.verdicts) == 1
        return event.contact.quarry if event.contact and joins else ""

    for quarry, run in groupby((part for part in told if part[1].verdicts), joins_hold_on):
        parts = list(run)
        if not quarry:
            yield from chain(*(entry.verdicts for _, entry in parts))
            continue
        last = inside(sight.name_of(parts[-1][0].runner or 0))
        crowd = f"{len(parts)} more pile on, and now {last}" if parts[1:] else f"Now {last}"
        yield f"{crowd} has hold of {inside(quarry)}."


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


def _shared(told: Told, sight: Sight, words: Callable[[Entry], str]) -> Iterator[str]:
    """The words for the first runner to fare each way, and who else fared the same."""
    alike = defaultdict(list)
    for event, entry in told:
        alike[entry.action, event.outcome, entry.change].append((event.runner or 0, words(entry)))
    for (_, first), *others in alike.values():
        yield first
        if len(others) > _MOST_NAMED:
            yield f"The same goes for {f'{len(others)} more' if len(alike) > 1 else 'the rest'}."
        elif others:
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
