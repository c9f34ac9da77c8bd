"""The kinds of value that a key can hold, and how each is read and written back."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from fractions import Fraction
from typing import Any
from unicodedata import normalize

from attrs import Factory, frozen

from chase.scenario import limits, quantities
from chase.scenario.quantities import AmbiguousError, ValidationError, quantity
from rules.check import Dice
from rules.figures import Number, figure

# Control characters would reach the terminal as commands; direction marks would scramble it.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SLIP = 0.8
BACKSLASH = "a backslash is special in double quotes: write / in a path, or use 'single quotes'"


_ITEM = re.compile(r"""(?:(?<![^\s,=:])"(?:[^"\\]|\\.)*"|[^,])+""")
_ENTRY = re.compile(
    r"""("(?:[^"\\]|\\.)*"|.+?)"""  # the name, then its value after =, :, ( or a space
    r"""(?:\s*=\s*(.+)|\s*:\s*(?!\D+\s\d+%)([^=]+)|\s*\((\d.*)\)|\s+(\d[^=]*))?"""
)


@frozen
class Interpreted:
    """What a kind reads when the text says more than the key's own value, or needs explaining.

    `ps = "24 (supernatural)"` has the value 24 and also sets `supernatural`.
    """

    written: object
    """What goes back into a file."""
    value: Any = None
    also: Mapping[str, Any] = Factory(dict)
    """Other attributes that it sets."""
    read_as: str = ""
    """If the user should be told, the end of the sentence "… is read as …"."""


@frozen
class Kind:
    """A type of value. `read` parses what a person wrote, and `hint` describes it in help."""

    hint: str
    read: Callable[[object], Any]
    _write: Callable[[Any], object] = lambda value: value
    options: tuple[str, ...] = ()

    def write(self, value: Any) -> object:
        """What `read` gave, as something that TOML and JSON can hold."""
        return value.written if isinstance(value, Interpreted) else self._write(value)


def printable(text: str) -> str:
    """Text with its control characters replaced by spaces, so that it is safe to print."""
    return _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))


def bare(word: str) -> str:
    """A key or a word without its case, spaces, dots and dashes: `P.S.` is `ps`."""
    return re.sub(r"[\s._\-‐-–]+", "", normalize("NFKC", word).casefold())


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The mend for an unknown word: the one that it is a slip or short for, or else the list."""
    names = list(dict.fromkeys(known))
    holding = [name for name in names if bare(word) in map(bare, name.split()[1:])]
    if meant := mistyped(word, names) or (len(holding) == 1 and holding[0]):
        return f'did you mean "{meant}"?'
    return otherwise or f"use one of: {', '.join(names)}"


def mistyped(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is a typing slip for.

    Mere likeness is not enough, since "light" is like "night" and "careless" like "careful".
    """
    typed = bare(word)[: limits.NAME_LETTERS]

    def likeness(name: str) -> float:
        if (other := bare(name))[:1] != typed[:1]:
            return 0
        swapped = len(typed) > 3 and sorted(typed) == sorted(other)
        return max(SequenceMatcher(None, typed, other).ratio(), _SLIP if swapped else 0)

    best = max(known, key=likeness, default=None)
    return best if best and likeness(best) >= _SLIP else None


def _text(longest: int, tidy: Callable[[str], str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise ValidationError("write it as text, in quotes")
        if len(text := str(value)) > longest:
            raise ValidationError(f"keep it to {longest:,} characters")
        return tidy(normalize("NFC", printable(text)))

    return read


def _one_line(text: str) -> str:
    if not text.split():
        raise ValidationError("write a name between the quotes")
    return " ".join(text.split())


def _paragraphs(text: str) -> str:
    return "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip()))


def _path(value: object) -> str:
    # TOML has by now made a tab of the \t in "party\tom.toml".
    if isinstance(value, str) and re.search(r"[\b\t\n\f\r]", value.strip(" ")):
        raise ValidationError(BACKSLASH)
    return _text(limits.PATH_LETTERS, str.strip)(value)


def _flag(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise ValidationError("write true or false")
    return word in ("true", "yes", "on")


NAME = Kind("a name", _text(limits.NAME_LETTERS, _one_line))
PATH = Kind("a name from the cast, or a path", _path)
TEXT = Kind("text", _text(limits.TEXT_LETTERS, _paragraphs), lambda t: t.replace("\n", "\n\n"))
FLAG = Kind("true or false", _flag, options=("true", "false"))
DICE = Kind(
    "dice, such as 2d6",
    quantities.dice,
    lambda d: f"{d.count}d{d.sides}{d.plus:+}".removesuffix("+0"),
)


def _points(value: object) -> Dice:
    if re.fullmatch(r"\s*[1-9]\d{0,2}\s*", str(value), re.ASCII):
        return Dice(0, 1, int(str(value)))
    try:
        return quantities.dice(value)
    except ValidationError as mend:
        raise ValidationError(f"{mend}, or a whole number from 1 to 999") from None


POINTS = Kind(
    "dice such as 2d6, or a number", _points, lambda d: DICE.write(d) if d.count else d.plus
)


def whole(low: int, high: int, units: Mapping[str, Number] = quantities.PLAIN) -> Kind:
    """A kind for whole numbers from `low` to `high`."""
    span = f"{figure(low)} to {figure(high)}"

    def read(value: object) -> int:
        # A slash between whole numbers parts two values, and is never a division.
        if isinstance(value, str) and "/" in quantities.split_aside(value)[0]:
            raise ValidationError(f"write just one whole number from {span}")
        number = quantity(value, units, figure(max(low, min(high, 10))))
        if number.denominator != 1 or not low <= number <= high:
            raise ValidationError(f"write a whole number from {span}")
        return int(number)

    return Kind(span, read)


def percent(low: int, high: int) -> Kind:
    return whole(low, high, quantities.PERCENT)


def measure(
    unit: str, units: Mapping[str, Number], example: str, high: int, low: Number = 0
) -> Kind:
    """A kind for exact amounts, with an optional unit out of `units`."""

    def read(value: object) -> Fraction:
        amount = quantity(value, units, example)
        if not low <= amount <= high:
            raise ValidationError(f"keep it from {figure(low)} to {figure(high)} {unit}".rstrip())
        return amount

    return Kind(f"{unit or 'a number'}, up to {figure(high)}", read, exactly)


def exactly(amount: Fraction) -> object:
    """A number for a file, as text such as "40/3" where a decimal would not be exact."""
    if amount.denominator == 1:
        return int(amount)
    return float(amount) if Fraction(repr(float(amount))) == amount else str(amount)


def feet(high: int, low: Number = 0) -> Kind:
    return measure("feet", quantities.FEET, '60, "6 1/2 ft" or "18 m"', high, low)


def pounds(low: int = 0) -> Kind:
    return measure("pounds", quantities.POUNDS, '"35 lb" or "130 gp"', limits.POUNDS, low)


def burden() -> Kind:
    """A weight that must name its unit, since AD&D counts coins and Palladium pounds."""
    weight = pounds()

    def read(value: object) -> Fraction:
        amount: Fraction = weight.read(value)
        if re.search(r"^\s*\d+\s*/\s*\d{1,3}0(?!\d)", str(value)):
            raise ValidationError("give what is carried, without the most that could be")
        if amount and not re.search(r"[a-zA-Z#]", quantities.split_aside(str(value))[0]):
            choices = {f"{exactly(amount)} lb": "pounds", f"{exactly(amount)} gp": "gold pieces"}
            raise AmbiguousError("pounds or gold pieces?", choices)
        return amount

    return Kind('a weight: "35 lb", "130 gp" or "16 kg"', read, lambda lb: f"{exactly(lb)} lb")


def word(known: Iterable[str], also: Mapping[str, str] | None = None, otherwise: str = "") -> Kind:
    """A kind for one of the `known` words. `also` maps other spellings to them."""
    options = tuple(known)
    table = {bare(name): name for name in options}
    table |= {bare(other): table[bare(name)] for other, name in (also or {}).items()}
    listed = ", ".join(options)

    def read(value: object) -> str:
        if (found := table.get(bare(str(value)))) is None:
            mend = f"use one of: {listed}{otherwise}"
            raise ValidationError(suggest(str(value), [*options, *(also or ())], mend))
        return found

    return Kind(listed, read, str, tuple(map(str, options)))


def several(kind: Kind, between: str | None = None, *, lone: bool = False) -> Kind:
    """A kind for a list of values. It also takes one value, or text that `between` splits.

    With `lone`, a list of one is written as that one value.
    """

    def read(value: object) -> tuple[object, ...]:
        if isinstance(value, str) and between:
            value = re.split(between, value)
        return tuple(map(kind.read, value if isinstance(value, list) else [value]))

    def write(items: tuple[object, ...]) -> object:
        return kind.write(items[0]) if lone and len(items) == 1 else list(map(kind.write, items))

    return Kind(f"one or a list: {kind.hint}", read, write)


def table(names: Callable[[str], str], kind: Kind, example: str) -> Kind:
    """A kind for an inline table whose keys are read by `names` and whose values by `kind`."""

    def read(value: object) -> dict[str, object]:
        entries, mends = {}, []
        for name, entry in entries_of(value, example).items():
            if entry is None:
                raise ValidationError(f"write it like {example}")
            try:
                if (key := names(name)) in entries:
                    raise ValidationError("it is given twice: keep one")
                entries[key] = kind.read(entry)
            except ValidationError as mend:
                mends.append(f'"{printable(name)}": {mend}')
        if mends:
            raise ValidationError("; ".join(mends))
        return entries

    return Kind(example, read, lambda found: {k: kind.write(v) for k, v in found.items()})


def entries_of(value: object, example: str) -> dict[str, Any]:
    """A table as it is, or one made from text such as `climbing = 60, Prowl 45%` or a list of such.

    A name with no value has None.
    """
    if isinstance(value, dict):
        return value
    items = _ITEM.findall(value.strip("{ }")) if isinstance(value, str) else value
    if not isinstance(items, list) or len(str(value)) > limits.TEXT_LETTERS:
        raise ValidationError(f"write it like {example}")
    entries = {}
    for item in items:
        if not isinstance(item, str):
            raise ValidationError(f"write it like {example}")
        if found := _ENTRY.fullmatch(" ".join(item.split())):
            name, *entry = (_unquoted(part) for part in found.groups() if part)
            if name in entries:
                raise ValidationError(f'"{name}" is given twice: keep one')
            entries[name] = entry[0] if entry else None
    return entries


def split_list(text: str) -> list[str]:
    """The items between commas. An item in double quotes may hold commas of its own."""
    return [_unquoted(item.strip()) for item in _ITEM.findall(text)]


def _unquoted(text: str) -> str:
    if text.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(text))
    return text
