"""What a GM should know about how a file was read, although nothing in it is wrong."""

from collections.abc import Collection, Iterator

from chase.scenario.model import Runner, Scenario
from chase.scenario.skills import SKILLS
from chase.scenario.validation import skills_asked_for
from rules.sheet import Sheet


def remarks(scenario: Scenario) -> list[str]:
    """Plain sentences, each beginning with a runner's name. Show them as text, not as markup.

    They tell of values that had to be interpreted (such as dice, taken at their average), skills
    that nothing in this chase uses, and keys that are kept but not used.
    """
    return [
        f"{runner.name}: {sentence}"
        for runner in scenario.runners
        for sentence in runner_remarks(runner, scenario)
    ]


def runner_remarks(runner: Runner, scenario: Scenario | None = None) -> list[str]:
    """The same for one runner, without its name. A character file on its own has no scenario."""
    asked_for = skills_asked_for(scenario.track) if scenario else ()
    where = "in this chase" if scenario else "unless a door or a trick asks for it"
    return [*runner.interpretations.values(), *_unused(runner, asked_for, where)]


def _unused(sheet: Sheet, asked_for: Collection[str], where: str) -> Iterator[str]:
    if skills := [f'"{name}"' for name in sheet.skills if name not in (*SKILLS, *asked_for)]:
        yield f"nothing uses the skill {_listed(skills, 'or')} {where}."
    if kept := list(sheet.other):
        yield f"{_listed(kept, 'and')} {'are' if len(kept) > 1 else 'is'} kept but not used."


def _listed(names: list[str], last: str) -> str:
    return f" {last} ".join(filter(None, (", ".join(names[:-1]), names[-1])))
