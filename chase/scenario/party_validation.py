"""Checks on powers, on who carries whom, and on groups of runners."""

from collections.abc import Iterator

from chase.scenario import limits
from chase.scenario.model import Aim, Power, Runner, Scenario, fold
from chase.scenario.values import suggest
from rules.bts.strength import laden_share, weight_of
from rules.bts.swimming import carrying_limit
from rules.figures import figure


def power_errors(runner: Runner) -> Iterator[str]:
    names = [fold(power.name) for power in runner.powers]
    if len(names) > limits.POWERS:
        yield f"it has {len(names)} powers with those of its sheet: keep to {limits.POWERS}"
    for number, power in enumerate(runner.powers):
        if names.index(names[number]) != number:
            yield f'power "{power.name}": another of its powers has this name: tell them apart'
        yield from (f'power "{power.name}": {mend}' for mend in _errors_in(power))


def _errors_in(power: Power) -> Iterator[str]:
    harms, helps = power.damage or power.lose, power.heal or power.lasting
    if not (harms or helps):
        yield "it has no effect: add damage, heal, lose, spd, fly, bonus or vision"
    elif power.lasts and not power.lasting:
        yield "it has lasts, but nothing that lasts: remove it, or add spd, fly, bonus or vision"
    if power.strike is not None and power.chance:
        yield "strike and chance both roll for whether it works: keep one"
    if power.auto and not power.actions and not power.uses:
        yield "it is free and has no limit, so auto would never stop: add uses, or give it actions"
    if power.near is not None and not (power.auto and power.on is Aim.SELF):
        yield "near is for an auto power that a runner uses on itself: remove it, or use range"
    if power.on is Aim.SELF:
        aimed = [key for key in ("range", "strike", "save") if getattr(power, key) is not None]
        if aimed or (harms and not helps):
            why = f"{aimed[0]} is for a power used on others" if aimed else "it only harms its user"
            yield f'{why}: say whom it is used on, as in on = "foe"'


def carrying_errors(scenario: Scenario, runner: Runner) -> Iterator[str]:
    """What is wrong with a runner's `carried_by`."""
    if not (name := runner.carried_by):
        return
    if (number := scenario.named(name)) is not None:
        mend = _carrying_error(scenario, runner, scenario.runners[number])
    elif group := scenario.called(name):
        mend = f'that is a group: name one of them, such as "{scenario.runners[group[0]].name}"'
    else:
        friends = [r.name for r in scenario.runners if r.side is runner.side and r is not runner]
        mend = f"nobody has that name: {suggest(name, friends) if friends else 'remove it'}"
    if mend:
        yield f'carried_by "{name}": {mend}'


def _carrying_error(scenario: Scenario, runner: Runner, carrier: Runner) -> str | None:
    first = next(r for r in scenario.runners if fold(r.carried_by or "") == fold(carrier.name))
    if carrier is runner:
        return "a runner cannot carry itself: name a friend, or remove it"
    if carrier.side is not runner.side:
        return f"that is a foe: name another {runner.side}, or remove it"
    if carrier.carried_by:
        return (
            f'that runner is itself carried by "{carrier.carried_by}", and a carrier must be on'
            " its own feet: remove one carried_by"
        )
    if first is not runner:
        return f'that runner already carries "{first.name}": give each a carrier of its own'
    if runner.delay or carrier.delay:
        late = runner if runner.delay else carrier
        return f'both must be on the track from the start: remove the delay of "{late.name}"'
    if not laden_share(carrier, weight := weight_of(runner)):
        return (
            f"{figure(weight)} lb is too heavy for that runner, who cannot move under more than"
            f" {figure(2 * carrying_limit(carrier))} lb in all: lower a weight or a load, or name"
            " someone stronger"
        )
    return None


def group_errors(scenario: Scenario, runner: Runner) -> Iterator[str]:
    if runner.written_as and len(runner.name) > limits.NAME_LETTERS:
        room = limits.NAME_LETTERS - len(f" {runner.written_as.count}")
        yield f"its name is too long to take a number: keep it to {room} characters"
    groups = (fold(scenario.runners[n].group) for n in scenario.on(runner.side.other))
    if runner.group and fold(runner.group) in groups:
        yield f'the other side has a group called "{runner.group}" too: rename one of them'
