"""The numbers of a chase that can be turned up or down, and the sensible values for each."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from attrs import frozen

from chase.planning.parts import Address, Edit, Part, parts, title_of
from chase.scenario.keys import KEYS, Key, Nested
from chase.scenario.model import Door, Finish, Piece, Runner, Scenario, Side
from chase.scenario.quantities import ValidationError
from chase.scenario.validation import start_of
from chase.scenario.values import Kind
from rules.conditions import Light, Weather
from rules.figures import Number
from rules.pace import Pace


class _Notches(NamedTuple):
    step: int
    down: int
    up: int


_NOTCHES = {
    "start": _Notches(15, 12, 12),
    "delay": _Notches(1, 6, 6),
    "spd": _Notches(1, 8, 8),
    "move": _Notches(1, 6, 6),
    "ps": _Notches(1, 6, 6),
    "perception": _Notches(1, 5, 5),
    "actions": _Notches(1, 4, 4),
    "dodge": _Notches(5, 10, 10),
    "chance": _Notches(5, 8, 8),
    "height": _Notches(1, 6, 6),
    "width": _Notches(1, 6, 6),
}
_LENGTH_STEPS = (2, 5, 10, 15, 20, 30, 60, 150, 300, 600, 1500, 3000)
_LIGHTS = (Light.DAY, Light.DUSK, Light.NIGHT, Light.BLACK)
_WEATHERS = (Weather.DRY, Weather.LIGHT_RAIN, Weather.HEAVY_RAIN)


@frozen
class Parameter:
    """One key of one part, or of a whole side, which then moves together."""

    owner: str
    key: Key
    settings: tuple[tuple[Address, Any], ...]
    """Each part that it turns, and what that part has now."""
    values: tuple[Any, ...]
    """The values to try, in order, with the present one among them."""
    owners: tuple[Part, ...] = ()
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
        edits = [Edit(at, self.key.name, _kind(self.key).write(new)) for (at, _), (_, new) in pairs]
        # The file may say this only in the value that is replaced: ps = "24 (supernatural)".
        for (address, _), owner in zip(self.settings, self.owners, strict=False):
            if self.key.name == "ps" and getattr(owner, "supernatural", False):
                edits.append(Edit(address, "supernatural", True))
        return edits

    def nudged(self, step: int) -> list[Edit]:
        place = self.values.index(self.now) + step
        if not 0 <= place < len(self.values):
            raise ValidationError(f"{self.key.name} can go no {'higher' if step > 0 else 'lower'}")
        return self.edits(self.values[place])


def dials_of(scenario: Scenario, address: Address, part: Part) -> list[Parameter]:
    """The one that matters most comes first."""
    found = (
        _dial(scenario, title_of(part), name, {address: part}) for name in _names(scenario, part)
    )
    return [dial for dial in found if len(dial.values) > 1]


def all_dials(scenario: Scenario) -> list[Parameter]:
    everything = parts(scenario).items()
    own = [
        dial
        for address, part in everything
        if address
        for dial in dials_of(scenario, address, part)
    ]
    return [*(dial for dial in side_dials(scenario) if len(dial.settings) > 1), *own]


def side_dials(scenario: Scenario) -> list[Parameter]:
    """The head start, the pursuers' delay, and the speed of the side that the GM plays."""
    dials = (
        _together(scenario, Side.QUARRY, "start"),
        _together(scenario, Side.PURSUER, "delay"),
        _together(scenario, scenario.players.other, _speed(scenario)),
    )
    return [dial for dial in dials if len(dial.values) > 1]


def strength_dial(scenario: Scenario) -> Parameter:
    return _together(scenario, scenario.players.other, "ps")


def _together(scenario: Scenario, side: Side, name: str) -> Parameter:
    runners = {a: part for a, part in parts(scenario).items() if a[:1] == (side,)}
    first, *others = map(title_of, runners.values())
    return _dial(scenario, f"Every {side}" if others else first, name, runners)


def sky_dials(scenario: Scenario) -> Iterator[Parameter]:
    for name, usual in ("light", _LIGHTS), ("weather", _WEATHERS):
        now = getattr(scenario, name)
        values = tuple(word for word in type(now) if word in (*usual, now))
        yield Parameter("The chase", _key(scenario, name), (((), now),), values)


def _speed(scenario: Scenario) -> str:
    return "move" if scenario.pace is Pace.ADND else "spd"


def _names(scenario: Scenario, part: Part) -> list[str]:
    if isinstance(part, Runner):
        first, last = ("start", "dodge") if part.side is Side.QUARRY else ("delay", "start")
        names = [first, _speed(scenario), "ps", "perception", last]
        # A dodge that is a d20 bonus has no percentage to vary.
        return names if part.dodge_bonus is None else names[:-1]
    if isinstance(part, Door):
        return ["chance"] if part.chance else ["actions"] if part.actions or not part.skill else []
    if isinstance(part, Piece):
        return [name for name in ("length", "height", "width") if getattr(part, name, 0)]
    return ["actions"] if isinstance(part, Finish) else []


def _dial(scenario: Scenario, owner: str, name: str, turned: dict[Address, Part]) -> Parameter:
    key = _key(next(iter(turned.values())), name)
    settings = tuple((address, _present(part, name)) for address, part in turned.items())
    now = min(value for _, value in settings)
    values = [value for value in _about(name, now) if _reads(key, value)]
    if name == "start":
        starts = {
            v: [start_of(scenario.track, Fraction(old + v - now)) for _, old in settings]
            for v in values
        }
        values = [v for v in values if not any(isinstance(at, str) for at in starts[v])]
    return Parameter(owner, key, settings, tuple(sorted({now, *values})), tuple(turned.values()))


def _present(part: Part, name: str) -> Number:
    """With what stands in for a key that is left out."""
    if isinstance(part, Runner) and name in ("spd", "ps"):
        return round(part.speed) if name == "spd" else part.physical_strength
    value: Number | None = getattr(part, name)
    return 1 if value is None else value


def _about(name: str, now: Number) -> list[Number]:
    """Round values on both sides. A length runs from about half to double."""
    if name == "length":
        step = next(step for step in _LENGTH_STEPS if step * 10 >= now)
        notches = _Notches(step, int(now / 2 / step), int(now / step) + 1)
    else:
        notches = _NOTCHES[name]
    middle = round(Fraction(now) / notches.step)
    return [n * notches.step for n in range(middle - notches.down, middle + notches.up + 1)]


def _reads(key: Key, value: Number) -> bool:
    try:
        _kind(key).read(value)
    except ValidationError:
        return False
    return True


def _key(part: Part, name: str) -> Key:
    return next(key for key in KEYS[type(part)] if key.name == name)


def _kind(key: Key) -> Kind:
    assert not isinstance(key.kind, Nested)
    return key.kind
