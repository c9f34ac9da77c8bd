"""Putting a party into a chase, beside the runners of one side or in their place."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from chase.planning.document import Document
from chase.planning.draft import Draft
from chase.planning.editing import unused_name, valid_scenario
from chase.planning.parts import Edit, parts
from chase.scenario.files import is_bundled
from chase.scenario.model import Route, Runner, Scenario, Side, fold
from chase.scenario.quantities import ValidationError
from chase.scenario.values import exactly

Members = Mapping[Path, Runner]
"""A party's runners, by their character files."""


def add_party(draft: Draft, members: Members) -> None:
    """Add those who are not in the chase yet, starting with the last of the players' side."""
    scenario, document = valid_scenario(draft), Document(draft.text)
    written = scenario.as_written(scenario.players)
    present = {fold(runner.name) for runner in written}
    new = [(path, one) for path, one in members.items() if fold(one.name) not in present]
    if not new:
        raise ValidationError("everyone in that party is in the chase already")
    for number, (path, member) in enumerate(new, len(written)):
        table = _table(draft, path, member, written[-1])
        document.insert((str(scenario.players), number), table)
    draft.change(document.text)


def recast(draft: Draft, members: Members) -> list[str]:
    """Put a party in place of the players' side. Returns a sentence on each thing that changed.

    The members take over the starts, and whatever names the old runners, in order of speed.
    """
    scenario, document = valid_scenario(draft), Document(draft.text)
    side = scenario.players
    old = [scenario.runners[number] for number in scenario.on(side)]
    new = list(members.values())
    heirs = {one.name: _name(scenario, _counterpart(one, old, new)) for one in old}
    changes = list(_references(scenario, heirs))
    for edit, _ in changes:
        document.set(*edit)
    replaced = len(scenario.as_written(side))
    for number, (path, member) in enumerate(members.items(), replaced):
        table = _table(draft, path, member, _counterpart(member, new, old))
        document.insert((str(side), number), table)
    for number in reversed(range(replaced)):
        document.remove((str(side), number))
    draft.change(document.text)
    return [words for _, words in changes]


def _counterpart(runner: Runner, own: list[Runner], others: list[Runner]) -> Runner:
    """Its namesake in `others`, or else whoever has the rank for speed that it has in `own`."""
    for other in (other for other in others if fold(other.name) == fold(runner.name)):
        return other
    rank = sorted(own, key=lambda one: one.speed).index(runner) / max(1, len(own) - 1)
    return sorted(others, key=lambda one: one.speed)[round(rank * (len(others) - 1))]


def _name(scenario: Scenario, member: Runner) -> str:
    """The member's name, numbered if someone on the other side has it."""
    foes = {fold(scenario.runners[n].name) for n in scenario.on(scenario.players.other)}
    taken = fold(member.name) in foes
    return unused_name(scenario, (), member.name) if taken else member.name


def _table(draft: Draft, path: Path, member: Runner, beside: Runner) -> dict[str, Any]:
    """The member as the chase's file gives it: by its sheet, and starting with `beside`."""
    table: dict[str, Any] = {
        "name": _name(valid_scenario(draft), member),
        "sheet": _sheet_name(path, draft.folder.resolve()),
    }
    if beside.start != member.start:
        table["start"] = exactly(beside.start)
    if beside.delay != member.delay:
        table["delay"] = beside.delay
    return table


def _sheet_name(path: Path, folder: Path) -> str:
    if is_bundled(path):
        return path.stem
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _references(scenario: Scenario, heirs: Mapping[str, str]) -> Iterator[tuple[Edit, str]]:
    """The edits to whatever names a runner who is leaving, each with a sentence about it."""

    def heirs_of(name: str) -> list[str]:
        named = [] if fold(name) in (*Side, "pursuers") else scenario.called(name)
        return [heirs.get(scenario.runners[n].name, name) for n in named] or [name]

    for address, part in parts(scenario).items():
        if isinstance(part, Runner) and part.name not in heirs and part.target:
            if (target := heirs_of(part.target)[0]) != part.target:
                yield Edit(address, "target", target), f"{part.name} goes for {target}."
        elif isinstance(part, Route):
            only = list(dict.fromkeys(heir for name in part.only for heir in heirs_of(name)))
            if only != list(part.only):
                yield (
                    Edit(address, "only", only),
                    f"“{part.name}” is only for {' and '.join(only)}.",
                )
    if scenario.replay:
        yield Edit((), "replay", None), "The recorded replay is left out."
