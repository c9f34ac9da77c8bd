"""What a GM should know about how a file was read, although nothing in it is wrong."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from chase.scenario.model import Runner, Scenario, copies, fold
from chase.scenario.quantities import ValidationError, dice
from chase.scenario.skills import SKILLS
from chase.scenario.validation import skills_asked_for
from rules.bts.strength import CRAWL, laden_share, weight_of
from rules.bts.swimming import carrying_limit
from rules.figures import figure
from rules.sheet import Sheet


def remarks(scenario: Scenario) -> list[str]:
    """Plain sentences, each beginning with a runner's name. Show them as text, not as markup.

    They tell of values that had to be interpreted (such as dice, taken at their average), loads
    that slow a runner, and skills and keys that nothing in this chase uses.
    """
    return [
        f"{runner.name}: {sentence}"
        for runner in scenario.as_written()
        for sentence in runner_remarks(runner, scenario)
    ]


def runner_remarks(runner: Runner, scenario: Scenario | None = None) -> list[str]:
    """Sentences on how one runner's sheet was read. A lone character file has no scenario."""
    asked_for = skills_asked_for(scenario.track) if scenario else ()
    where = "in this chase" if scenario else "unless a door or a trick asks for it"
    return [
        *runner.interpretations.values(),
        *_slowed(runner, scenario),
        *_unused(runner, asked_for, where),
    ]


def _slowed(runner: Runner, scenario: Scenario | None) -> Iterator[str]:
    names = {fold(copy.name) for copy in copies(runner)}
    everyone = scenario.runners if scenario else ()
    friend = next((it for it in everyone if fold(it.carried_by or "") in names), None)
    burden = weight_of(friend) if friend else 0
    if runner.carried_by or (share := laden_share(runner, burden)) == 1:
        return
    load = f"a load of {figure(burden + (runner.load or 0))} lb"
    load += f", with {friend.name}," if friend else ""
    limit = f"It runs at full speed with up to {figure(Fraction(carrying_limit(runner), 4))} lb."
    if not share:
        yield f"{load} is too heavy to move with. {limit}"
    else:
        grounded = ", with no jumping or climbing" if share <= CRAWL else ""
        yield f"{load} slows it to {figure(share)} speed{grounded}. {limit}"


def _unused(sheet: Sheet, asked_for: Collection[str], where: str) -> Iterator[str]:
    if skills := [f'"{name}"' for name in sheet.skills if name not in (*SKILLS, *asked_for)]:
        yield f"nothing uses the skill {_listed(skills, 'or')} {where}."
    # An attack's damage field starts with the sheet's Damage, if that is written as dice.
    if kept := [
        key for key, text in sheet.other.items() if not (key.lower() == "damage" and _is_dice(text))
    ]:
        yield f"{_listed(kept, 'and')} {'are' if len(kept) > 1 else 'is'} kept but not used."


def _is_dice(text: str) -> bool:
    try:
        dice(text)
    except ValidationError:
        return False
    return True


def _listed(names: list[str], last: str) -> str:
    return f" {last} ".join(filter(None, (", ".join(names[:-1]), names[-1])))
