"""The kinds of value that a key can hold, and how each is read and written back."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from typing import Any
from unicodedata import normalize

from attrs import frozen

from chase.scenario import limits, quantities
from chase.scenario.quantities import ValidationError, quantity
from rules.figures import Number, figure

# Control characters would reach the terminal as commands; direction marks would scramble it.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
BACKSLASH = "a backslash is special in double quotes: write / in a path, or use 'single quotes'"


@frozen
class Kind:
    """`read` takes what a person wrote; `write` gives what TOML can hold; `hint` is for help."""

    hint: str
    read: Callable[[object], Any]
    write: Callable[[Any], object] = lambda value: value
    options: tuple[str, ...] = ()


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))


def bare(word: str) -> str:
    """A key or a word without its case, spaces, dots and dashes: `P.S.` is `ps`."""
    return re.sub(r"[\s._\-‐-–]+", "", normalize("NFKC", word).casefold())


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The mend for an unknown word."""
    names = {bare(name): name for name in known}
    if close := get_close_matches(bare(word)[: limits.NAME_LETTERS], names, n=1, cutoff=0.65):
        return f'did you mean "{names[close[0]]}"?'
    return otherwise or f"use one of: {', '.join(names.values())}"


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
    lambda d: f"{d.count}d{d.sides}+{d.plus}".removesuffix("+0"),
)
STRENGTH = Kind(
    "1 to 50, or 18/01 to 18/00", quantities.strength, lambda s: str(s) if s.percentile else s.score
)


def whole(low: int, high: int, units: Mapping[str, Number] = quantities.PLAIN) -> Kind:
    span = f"{figure(low)} to {figure(high)}"

    def read(value: object) -> int:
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
    def read(value: object) -> Fraction:
        amount = quantity(value, units, example)
        if not low <= amount <= high:
            raise ValidationError(f"keep it from {figure(low)} to {figure(high)} {unit}".rstrip())
        return amount

    return Kind(f"{unit or 'a number'}, up to {figure(high)}", read, _exactly)


def _exactly(amount: Fraction) -> object:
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
        if amount and not re.search(r"[a-zA-Z#]", str(value)):
            number = figure(amount)
            raise ValidationError(f'pounds or gold pieces? Write "{number} lb" or "{number} gp"')
        return amount

    return Kind('a weight: "35 lb", "130 gp" or "16 kg"', read, lambda lb: f"{_exactly(lb)} lb")


def word(known: Iterable[str], also: Mapping[str, str] | None = None, otherwise: str = "") -> Kind:
    """One of the `known` words. `also` maps other spellings to them."""
    options = tuple(known)
    table = {bare(name): name for name in options}
    table |= {bare(other): table[bare(name)] for other, name in (also or {}).items()}
    listed = ", ".join(options)

    def read(value: object) -> str:
        if (found := table.get(bare(str(value)))) is None:
            raise ValidationError(suggest(str(value), options, f"use one of: {listed}{otherwise}"))
        return found

    return Kind(listed, read, str, tuple(map(str, options)))


def several(kind: Kind, between: str | None = None) -> Kind:
    """A list, or a single one, or text that the pattern `between` splits."""

    def read(value: object) -> tuple[object, ...]:
        if isinstance(value, str) and between:
            value = re.split(between, value)
        return tuple(map(kind.read, value if isinstance(value, list) else [value]))

    return Kind(f"one or a list: {kind.hint}", read, lambda items: list(map(kind.write, items)))


def table(names: Callable[[str], str], kind: Kind, example: str) -> Kind:
    """An inline table of values of one kind."""

    def read(value: object) -> dict[str, object]:
        if not isinstance(value, dict):
            raise ValidationError(f"write it like {example}")
        entries, mends = {}, []
        for name, entry in value.items():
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
