"""The values in a chase that the tuner, the what-if chart and the + and - keys can vary."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from attrs import frozen

from chase.planning.parts import Address, Edit, Part, parts, title_of
from chase.scenario.form_text import kind_of
from chase.scenario.keys import KEYS
from chase.scenario.model import Door, Finish, Piece, Power, Runner, Scenario, Side
from chase.scenario.quantities import ValidationError
from chase.scenario.validation import start_of
from chase.scenario.values import Kind
from rules.conditions import Light, Weather
from rules.figures import Number
from rules.pace import Pace


class _Steps(NamedTuple):
    """The size of one step, and how many steps to try down and up."""

    step: int
    down: int
    up: int


_STEPS = {
    "start": _Steps(15, 12, 12),
    "delay": _Steps(1, 6, 6),
    "spd": _Steps(1, 8, 8),
    "move": _Steps(1, 6, 6),
    "ps": _Steps(1, 6, 6),
    "perception": _Steps(1, 5, 5),
    "actions": _Steps(1, 4, 4),
    "dodge": _Steps(5, 10, 10),
    "fly": _Steps(2, 8, 8),
    "horror_factor": _Steps(1, 6, 6),
    "strength": _Steps(1, 6, 6),
    "uses": _Steps(1, 4, 4),
    "lasts": _Steps(1, 4, 4),
    "chance": _Steps(5, 8, 8),
    "height": _Steps(1, 6, 6),
    "width": _Steps(1, 6, 6),
}
_LENGTH_STEPS = (2, 5, 10, 15, 20, 30, 60, 150, 300, 600, 1500, 3000)
_IMPLIED = {"ps": "supernatural", "spd": "fly"}
_BALANCING = ("start", "delay", "relentless", "target")
_LIGHTS = (Light.DAY, Light.DUSK, Light.NIGHT, Light.BLACK)
_WEATHERS = (Weather.DRY, Weather.LIGHT_RAIN, Weather.HEAVY_RAIN)


@frozen
class Parameter:
    """One key of one part, or of every runner on a side, with the values to try for it."""

    owner: str
    key: str
    settings: tuple[tuple[Address, Any], ...]
    """The address and the present value of each part that it changes."""
    values: tuple[Any, ...]
    """The values to try, in order, with the present one among them."""
    owners: tuple[Part, ...]
    """The part at each address in `settings`."""

    @property
    def now(self) -> Any:
        return min(value for _, value in self.settings)

    def changes(self, value: Any) -> list[tuple[Any, Any]]:
        """Each part's old and new value. The lowest becomes `value`, and all move by as much."""
        return [
            (old, value if old == self.now else old + value - self.now) for _, old in self.settings
        ]

    def edits(self, value: Any) -> list[Edit]:
        pairs = zip(self.settings, self.changes(value), strict=True)
        write = _kind(self.owners[0], self.key).write
        edits = [Edit(at, self.key, write(new)) for (at, _), (_, new) in pairs]
        # The file may say this only in the value that is replaced: ps = "24 (supernatural)".
        for (address, _), owner in zip(self.settings, self.owners, strict=True):
            if (implied := _IMPLIED.get(self.key)) and (held := getattr(owner, implied, None)):
                edits.append(Edit(address, implied, held))
        return edits

    def nudged(self, step: int) -> list[Edit]:
        place = self.values.index(self.now) + step
        if not 0 <= place < len(self.values):
            raise ValidationError(f"{self.key} can go no {'higher' if step > 0 else 'lower'}")
        return self.edits(self.values[place])


def parameters_of(scenario: Scenario, address: Address, part: Part) -> list[Parameter]:
    """A part's parameters, the most important first."""
    found = (
        _parameter(scenario, title_of(part), name, {address: part})
        for name in _names(scenario, part)
    )
    return [parameter for parameter in found if len(parameter.values) > 1]


def all_parameters(scenario: Scenario) -> list[Parameter]:
    everything = parts(scenario).items()
    own = [p for at, part in everything if at for p in parameters_of(scenario, at, part)]
    return [*(p for p in side_parameters(scenario) if len(p.settings) > 1), *own]


def side_parameters(scenario: Scenario) -> list[Parameter]:
    """The head start, the pursuers' delay, and the speed of the side that the GM plays."""
    parameters = (
        _side_parameter(scenario, Side.QUARRY, "start"),
        _side_parameter(scenario, Side.PURSUER, "delay"),
        _side_parameter(scenario, scenario.players.other, _speed(scenario)),
    )
    return [parameter for parameter in parameters if len(parameter.values) > 1]


def strength_parameter(scenario: Scenario) -> Parameter:
    return _side_parameter(scenario, scenario.players.other, "ps")


def differences(scenario: Scenario, other: Scenario) -> Iterator[tuple[Parameter, Any]]:
    """Each key that balancing a party may change, with its value in `other` where that differs."""
    changed = parts(other)
    for key, (address, part) in product(_BALANCING, parts(scenario).items()):
        if isinstance(part, Runner):
            old, new = getattr(part, key), getattr(changed[address], key)
            if old != new:
                yield Parameter(part.name, key, ((address, old),), (old, new), (part,)), new


def _side_parameter(scenario: Scenario, side: Side, name: str) -> Parameter:
    runners: dict[Address, Part] = {
        (str(side), place): runner
        for place, runner in enumerate(scenario.as_written(side))
        if not runner.carried_by
    }
    first, *others = map(title_of, runners.values())
    return _parameter(scenario, f"Every {side}" if others else first, name, runners)


def light_and_weather(scenario: Scenario) -> Iterator[Parameter]:
    """The parameters of the whole chase, each with its common values and the present one."""
    for name, usual in ("light", _LIGHTS), ("weather", _WEATHERS):
        now = getattr(scenario, name)
        values = tuple(word for word in type(now) if word in (*usual, now))
        yield Parameter("The chase", name, (((), now),), values, (scenario,))


def _speed(scenario: Scenario) -> str:
    return "move" if scenario.pace is Pace.ADND else "spd"


def _names(scenario: Scenario, part: Part) -> list[str]:
    if isinstance(part, Runner):
        first, last = ("start", "dodge") if part.side is Side.QUARRY else ("delay", "start")
        names = [first, _speed(scenario), "ps", "perception", last]
        # A dodge that is a d20 bonus has no percentage to vary.
        names = names if part.dodge_bonus is None else names[:-1]
        names += _given(part, "fly", "horror_factor")
        return [name for name in names if not (part.carried_by and name in ("start", "delay"))]
    if isinstance(part, Power):
        return _given(part, "uses", "chance", "lasts")
    if isinstance(part, Door):
        plain = not (part.skills or part.strength or part.chance)
        return ["actions"] if plain else _given(part, "chance", "actions", "strength")
    if isinstance(part, Piece):
        return _given(part, "length", "height", "width")
    return ["actions"] if isinstance(part, Finish) else []


def _given(part: Part, *names: str) -> list[str]:
    return [name for name in names if getattr(part, name, None)]


def _parameter(scenario: Scenario, owner: str, name: str, owners: dict[Address, Part]) -> Parameter:
    kind = _kind(next(iter(owners.values())), name)
    settings = tuple((address, _present(part, name)) for address, part in owners.items())
    now = min(value for _, value in settings)
    values = [value for value in _values_near(name, now) if _is_valid(kind, value)]
    if name == "start":
        starts = {
            v: [start_of(scenario.track, Fraction(old + v - now)) for _, old in settings]
            for v in values
        }
        values = [v for v in values if not any(isinstance(at, str) for at in starts[v])]
    return Parameter(owner, name, settings, tuple(sorted({now, *values})), tuple(owners.values()))


def _present(part: Part, name: str) -> Number:
    """A key's value now, or the value that is used when the key is left out."""
    if isinstance(part, Runner) and name in ("spd", "move", "ps"):
        usual: dict[str, Number] = {"spd": round(part.speed), "move": part.movement}
        return usual.get(name, part.physical_strength)
    value: Number | None = getattr(part, name)
    return 1 if value is None else value


def _values_near(name: str, now: Number) -> list[Number]:
    """Round values on both sides of `now`. A length runs from about half to double."""
    if name == "length":
        step = next(step for step in _LENGTH_STEPS if step * 10 >= now)
        steps = _Steps(step, int(now / 2 / step), int(now / step) + 1)
    else:
        steps = _STEPS[name]
    middle = round(Fraction(now) / steps.step)
    return [n * steps.step for n in range(middle - steps.down, middle + steps.up + 1)]


def _is_valid(kind: Kind, value: Number) -> bool:
    try:
        kind.read(value)
    except ValidationError:
        return False
    return True


def _kind(part: Part, name: str) -> Kind:
    return kind_of(next(key for key in KEYS[type(part)] if key.name == name))
