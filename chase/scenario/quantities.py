"""Numbers as people write them: 6½, 5'6", 18 m, 130 gp, 60%, 2d6."""

import re
from collections.abc import Mapping
from fractions import Fraction
from math import gcd, isfinite
from unicodedata import normalize

from rules.check import Dice
from rules.figures import Number
from rules.sheet import GP_A_POUND


class ValidationError(ValueError):
    """A value is not acceptable. The message tells the user how to mend it."""


class AmbiguousError(ValidationError):
    """A bare number could mean more than one thing. `choices` maps spellings to their meanings."""

    def __init__(self, question: str, choices: Mapping[str, str]) -> None:
        offers = " or ".join(f"{quoted(text)} for {meaning}" for text, meaning in choices.items())
        super().__init__(f"{question} Write {offers}")
        self.question, self.choices = question, choices


def quoted(text: str) -> str:
    """A short value in the quotes that TOML needs for it."""
    return f"'{text}'" if '"' in text else f'"{text}"'


def _units(table: Mapping[str, Number]) -> dict[str, Number]:
    return {name: size for names, size in table.items() for name in names.split()}


METRE = Fraction(1250, 381)
FEET = _units({
    "ft foot feet '": 1,
    'in inch inches "': Fraction(1, 12),
    "yd yds yard yards": 3,
    "m metre metres meter meters": METRE,
    "cm": METRE / 100,
    "km": METRE * 1000,
    "mi mile miles": 5280,
})  # fmt: skip
POUNDS = _units({
    "lb lbs pound pounds #": 1,
    "gp gpw cn coins": Fraction(1, GP_A_POUND),
    "kg kilo kilos": Fraction(100_000_000, 45_359_237),
})  # fmt: skip
INCHES = _units({'" in inch inches': 1})
PERCENT = _units({"% percent": 1})
ORDINALS = _units({"st nd rd th": 1})
PLAIN: dict[str, Number] = {}

_LONGEST = 80
_SIGNS = str.maketrans("−–’‘′”“⁄", "--'''\"\"/")
# 1,200 m is left out, since whoever writes metres may well mean 1.2.
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?(?![\d,.]|\s*(k|c?m(?!i))).*")
_PART = re.compile(
    r"""\s*(?:(?:(?P<whole>\d+)(?:\s+|-))?(?P<over>\d+)\s*/\s*(?P<under>\d+)|(?P<plain>\d+\.?\d*|\.\d+))
        \s*(?P<unit>[a-z]+|['"%\#])?\.?""",
    re.VERBOSE | re.ASCII,
)


def quantity(value: object, units: Mapping[str, Number], example: str) -> Fraction:
    """Parse a number with an optional unit, converting it to the unit whose size is 1.

    A bare number is already in that unit. `example` is shown in error messages.
    """
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return Fraction(value)
    if isinstance(value, float) and isfinite(value):
        return Fraction(repr(value))
    if not isinstance(value, str) or len(value) > _LONGEST:
        raise ValidationError(f"write a number, such as {example}")
    text = split_aside(tidy(value))[0]
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    if re.search(r"\d,\d", text):
        raise ValidationError("a comma could mean decimals or thousands: write 1.5 or 1500")
    amount = _sum_of_parts(text[1:] if text[:1] in "+-" else text, units, example)
    return -amount if text.startswith("-") else amount


def split_aside(text: str) -> tuple[str, str]:
    """The value and the brackets after it, as in "44 (30 mph)"."""
    value, bracket, rest = text.partition("(")
    return (value.strip(), bracket + rest) if value and rest.endswith(")") else (text, "")


def tidy(value: str) -> str:
    """Lower case, with plain digits, quotes and minus signs."""
    # The space keeps 6½ from becoming 61/2.
    spaced = re.sub(r"([¼-¾⅐-⅞])", r" \1", value)
    return normalize("NFKC", spaced).translate(_SIGNS).replace("''", '"').lower().strip()


def _sum_of_parts(text: str, units: Mapping[str, Number], example: str) -> Fraction:
    """Parse one number with its unit, or feet followed by inches."""
    first = _PART.match(text)
    second = first and _PART.fullmatch(text[first.end() :].lstrip().removeprefix("-"))
    if first and first.end() == len(text):
        unit = first["unit"]
        if unit and unit not in units:
            raise ValidationError(f'the unit "{unit}" does not fit here: write it like {example}')
        return _number(first) * (units[unit] if unit else 1)
    if first and second and units is FEET and FEET.get(first["unit"]) == 1:
        inch = FEET["in"]
        if FEET.get(second["unit"] or "in") == inch:
            return _number(first) + _number(second) * inch
    raise ValidationError(f"write a number, such as {example}")


def _number(part: re.Match[str]) -> Fraction:
    if part["plain"]:
        return Fraction(part["plain"].removesuffix("."))
    if not int(part["under"]):
        raise ValidationError("a fraction cannot be over 0")
    if not part["whole"] and gcd(int(part["over"]), int(part["under"])) > 1:
        raise ValidationError('that looks like two values: write one, such as 6 or "6 1/2"')
    return int(part["whole"] or 0) + Fraction(int(part["over"]), int(part["under"]))


def dice(value: object) -> Dice:
    """Parse damage dice such as "2d6" or "1d4-2". A total below 0 does no damage."""
    match = isinstance(value, str) and re.fullmatch(
        r"(\d{0,2})d(\d{1,2})([-+]\d{1,2})?", "".join(tidy(value).split())
    )
    if not match or not (1 <= int(match[1] or 1) <= 20 and 2 <= int(match[2]) <= 20):
        raise ValidationError('write up to 20 dice of up to 20 sides, such as "2d6" or "1d8+2"')
    return Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))
