"""Reading a character's values the way Palladium and AD&D sheets write them."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from attrs import evolve

from chase.scenario import limits, quantities
from chase.scenario.quantities import AmbiguousError, ValidationError, quantity, split_aside, tidy
from chase.scenario.values import (
    FLAG,
    TEXT,
    Interpreted,
    Kind,
    bare,
    exactly,
    feet,
    measure,
    percent,
    several,
    whole,
    word,
)
from rules.figures import figure
from rules.sheet import Class, Strength, Vision

OWN_ADJUSTMENT = (
    "; for any other, leave it out and give adjust45 (a percentage) and adjust93 (points)"
)
_SURELY_FEET = 20
"""No book starts Climbing or Swimming this low."""
_LIKELY_FEET = range(30, 1001, 5)
"""Movement rates as OSRIC and B/X give them. Rates in inches are lower, or 33, 36 or 48."""
_FEET_AN_INCH = 10
_DICE = re.compile(r"(\d{0,2})d(\d{1,3})(?:[x×*](\d{1,3}))?([-+]\d{1,4})?", re.ASCII)
_SUPERNATURAL = re.compile(r"(?<!not )(?<!non-)\b(supernatural|sn)\b( p\.?s\.?| strength)?")
_NIGHT_VISION = re.compile(r"(?i)\b(infra|ultra|dark|night)[- ]?vision\b")


def sheet_number(
    kind: Kind, *, slash: Callable[[list[Any]], Any] | None = None, dice: bool = False
) -> Kind:
    """`kind`, also taking an aside in brackets.

    `slash` picks one of several values such as "22/30". With `dice`, "2D6+20" is its average.
    """

    def read(value: object) -> Any:
        if not isinstance(value, str):
            return kind.read(value)
        text, aside = split_aside(tidy(value))
        if dice and (average := _average(text)) is not None:
            found = kind.read(int(average))
            rounded = ", rounded down" if average.denominator > 1 else ""
            return Interpreted(value, found, read_as=f"{found}, the average of the dice{rounded}")
        if slash and "/" in text:
            found = slash([kind.read(part) for part in text.split("/")])
        elif aside:
            found = kind.read(text)
        else:
            return kind.read(value)
        return Interpreted(value, found, read_as=str(found))

    return evolve(kind, read=read)


def first(values: list[Any]) -> Any:
    return values[0]


def _average(text: str) -> Fraction | None:
    if not (dice := _DICE.fullmatch("".join(text.split()))):
        return None
    count, sides, times, plus = dice.groups()
    return Fraction(int(count or 1) * (int(sides) + 1), 2) * int(times or 1) + int(plus or 0)


ATTRIBUTE = sheet_number(whole(1, limits.ATTRIBUTE), dice=True)


_SPEED = sheet_number(whole(1, limits.ATTRIBUTE), slash=first, dice=True)
_IN_THE_AIR = r"(?:flying|fly|flight|in flight|in the air|when flying)"
_SCORE = r"(?<![\w.+*×-])(\d[\dd+x×*-]*+)(?!\.\d| ?(?:mph|km))"
# In "22 flying 88" the word goes with the number after it, but not in "88 flying 22 running".
_AIR_SPEED = re.compile(
    rf"{_SCORE} ?\(?{_IN_THE_AIR}\b(?!:? (?:spd:? )?\d++(?! running| walking| on ))"
    rf"|\b{_IN_THE_AIR}:? (?:spd:? )?{_SCORE}"
)


def _speed(value: object) -> Any:
    """A book gives flight beside Spd: "22 (88 flying)", "22 running, 88 flying" or "88 flying"."""
    if not (isinstance(value, str) and (found := _AIR_SPEED.search(text := tidy(value[:200])))):
        return _SPEED.read(value)
    fly = _plain(ATTRIBUTE.read(found[1] or found[2]))
    rest = re.sub(r"\(.*?\)", "", text[: found.start()] + text[found.end() :])
    if not (on_foot := re.search(_SCORE, rest)):
        usual = "flight at Spd {}, with the usual Spd on foot"
        return Interpreted(value, also={"fly": fly}, read_as=usual.format(fly))
    spd = _plain(_SPEED.read(on_foot[0]))
    return Interpreted(value, spd, {"fly": fly}, f"{spd} on foot and {fly} in the air")


def _plain(read: Any) -> Any:
    return read.value if isinstance(read, Interpreted) else read


def or_none(kind: Kind, none: int | None) -> Kind:
    """`kind`, also taking the words that a book prints where a creature has no such score."""

    def read(value: object) -> Any:
        if re.fullmatch(r"none|n/?a|not applicable|-", tidy(str(value)).rstrip(".")):
            return Interpreted(value, none)
        return kind.read(value)

    return evolve(kind, read=read)


def _physical_strength(value: object) -> Any:
    if isinstance(value, str) and re.match(r"\s*18\s*/", value):
        raise ValidationError("exceptional strength is AD&D's: give it as str, not ps")
    text, supernatural = _SUPERNATURAL.subn("", tidy(str(value)))
    if not supernatural:
        return ATTRIBUTE.read(value)
    return evolve(_supernatural_strength(text.replace("()", "").strip(" ,")), written=value)


def _supernatural_strength(value: object) -> Interpreted:
    score = ATTRIBUTE.read(value)
    found = score if isinstance(score, Interpreted) else Interpreted(value, score)
    return evolve(found, also={"supernatural": True})


_STRENGTH_SCORE = sheet_number(whole(1, 50), dice=True)


def _strength(value: object) -> Any:
    text = tidy(value) if isinstance(value, str) else ""
    if exceptional := re.fullmatch(
        r"18\s*(?:/\s*(\d\d?|100)\s*%?|\(\s*(\d\d|100)\s*%?\s*\))\s*(\(.*\))?", text
    ):
        return Strength(18, int(exceptional[1] or exceptional[2]) or 100)
    if "/" in split_aside(str(value))[0]:
        raise ValidationError('exceptional strength runs from "18/01" to "18/00"')
    score = _STRENGTH_SCORE.read(value)
    if isinstance(score, Interpreted):
        return evolve(score, value=Strength(score.value))
    return Strength(score)


def _with_unit(unit: str) -> Callable[[Fraction], str]:
    """A writer that names the unit. 13⅓ is "13 1/3", since "40/3" would be read as two values."""

    def write(amount: Fraction) -> str:
        if isinstance(number := exactly(amount), str) and amount > 1:
            number = f"{amount // 1} {amount % 1}"
        return f"{number}{unit}"

    return write


def _bare_number(value: object) -> Fraction | None:
    """The number, if the value is a number with no unit."""
    try:
        return quantity(value, quantities.PLAIN, "")
    except ValidationError:
        return None


INCHES = measure("inches", quantities.INCHES, '\'9"\' or "90 ft"', 100, 1)


def _move(value: object) -> Any:
    """The land rate comes first in 9"/15" or "12, Fl 24"."""
    rate, rest = value, ""
    if isinstance(value, str):
        found = re.fullmatch(r"(\d+[ -]\d+/\d+[^/,;(@]*|[^/,;(@]*)(.*)", tidy(value))
        rate, rest = found.groups() if found else (value, "")
    if (number := _bare_number(rate)) in _LIKELY_FEET:
        assert number
        choices = {f"{number} ft": f"{number} feet, which is {figure(number / _FEET_AN_INCH)}″"}
        choices |= {f'{number}"': f"{number}″, as AD&D gives it"} if number <= 100 else {}
        raise AmbiguousError("feet or inches?" if number <= 100 else "is that feet?", choices)
    if isinstance(rate, str) and re.search(r"\d\s*(ft|f[eo]+t|'|m)", rate):
        rate = quantity(rate.strip(), quantities.FEET, '"90 ft"') / _FEET_AN_INCH
    inches = INCHES.read(rate)
    return Interpreted(value, inches, read_as=f"{figure(inches)}″") if rest else inches


_RATING = percent(0, 200)


def rating(value: object) -> int:
    """A skill's percentage: the first of "65%/55%", and 99 of AD&D's 99.1%."""
    if isinstance(value, str):
        value = split_aside(tidy(value))[0].partition("/")[0]
        if value.startswith("+"):
            raise ValidationError('that is a bonus: give the whole percentage, such as "60%"')
    if 0 < (number := quantity(value, quantities.PERCENT, '"60%"')) < 1:
        raise ValidationError(f'write it as a percentage: "{figure(number * 100)}%"')
    return int(_RATING.read(number // 1))


def rate_or_skill(name: str, skill: str, per: str, most: int) -> Kind:
    """For `climb` and `swim`, which hold feet, but which sheets use for the skill as well."""
    distance = feet(most)

    def read(value: object) -> Any:
        text = split_aside(tidy(value))[0] if isinstance(value, str) else ""
        if re.search(r"%|percent|^\d\d\s*/\s*\d\d$", text):
            return Interpreted(value, also={name: None, "skills": {skill: rating(value)}})
        if re.fullmatch(r'[\d. ]+"', text):
            raise ValidationError(f'an AD&D rate does not fit here: give feet {per}, as "60 ft"')
        if _SURELY_FEET < (amount := _bare_number(value) or 0) <= 100:
            number = exactly(Fraction(amount))
            choices = {
                f"{number}%": f"the {skill.capitalize()} skill",
                f"{number} ft": f"{number} feet {per}, with no roll",
            }
            raise AmbiguousError("a percentage or feet?", choices)
        return distance.read(value)

    return Kind('"10 ft", or "60%" for the skill', read, _with_unit(" ft"))


_DODGE_CHANCE = sheet_number(percent(0, 100))
D20_BONUS = sheet_number(whole(-20, 50))


def _dodge(value: object) -> Any:
    text = split_aside(tidy(str(value)))[0]
    if not text.startswith(("+", "-")) or "%" in text:
        return _DODGE_CHANCE.read(value)
    bonus = D20_BONUS.read(text)
    return Interpreted(f"{bonus:+}", 0, also={"dodge_bonus": bonus})


def _speed_change(value: object) -> str:
    text = "".join(tidy(str(value)).split()).replace("×", "x")
    text = {"double": "x2", "half": "x0.5"}.get(text, text)
    if not re.fullmatch(r"[-+]?[1-9]\d{0,2}|x\d(\.\d\d?)?", text):
        raise ValidationError(f"write {SPEED_CHANGE.hint}")
    return text


_VISION = word(Vision, dict.fromkeys(("torch", "lantern", "lamp"), "flashlight"))


def _vision(value: object) -> Any:
    seen = isinstance(value, str) and _NIGHT_VISION.search(value)
    if not seen or re.search(r"(?i)\b(no|none)\b", str(value)):
        return _VISION.read(value)
    return Vision.NIGHT_VISION


def _night_vision(value: object) -> Interpreted:
    """`infravision = 60`: a range, or yes or no."""
    if re.search(r"\d", str(value)):
        has = quantity(value, quantities.FEET, '"60 ft"') > 0
    else:
        has = bare(str(value)) != "none" and FLAG.read(value)
    return Interpreted(value, Vision.NIGHT_VISION if has else None)


_CLASS_NAMES = {
    Class.ASSASSIN: "a",
    Class.CLERIC: "c cl priest",
    Class.DRUID: "d",
    Class.FIGHTER: "f ftr fighting-man",
    Class.ILLUSIONIST: "i",
    Class.MAGIC_USER: "mu mage wizard",
    Class.PALADIN: "p",
    Class.RANGER: "r",
    Class.THIEF: "t th thief-acrobat acrobat",
}
_CLASSES = several(
    word(
        Class,
        {name: known for known, names in _CLASS_NAMES.items() for name in names.split()},
        OWN_ADJUSTMENT,
    ),
    r"[/,]|(?i:(?<!magic)(?<!\bm)-(?!user|man))",
)


def _classes(value: object) -> tuple[Class, ...]:
    if isinstance(value, str):
        # On its own M could be a monk, but monks have no second class.
        value = re.sub(r"(?i)(?<=/)\s*m\s*(?=/|$)|^m\s*(?=/)", "mu", value)
    return tuple(dict.fromkeys(_CLASSES.read(value)))


def kept_text(value: object) -> str:
    """Any value as one line of text."""
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return " ".join(TEXT.read(text).split())


def kept_under(name: str) -> Kind:
    """For a key such as `"S.D.C."`, which goes into the sheet's `other` table."""
    return Kind("text", lambda value: Interpreted(value, {name: kept_text(value)}))


SPEED = evolve(_SPEED, read=_speed)
PHYSICAL_STRENGTH = evolve(ATTRIBUTE, read=_physical_strength)
SUPERNATURAL_STRENGTH = evolve(ATTRIBUTE, read=_supernatural_strength)
STRENGTH = Kind(
    "1 to 50, or 18/01 to 18/00", _strength, lambda s: str(s) if s.percentile else s.score
)
MOVE = Kind('\'9"\' or "90 ft"', _move, _with_unit('"'))
LEVEL = sheet_number(whole(1, 100, quantities.ORDINALS), slash=max)
DODGE = Kind('"35%", or a d20 bonus: "+3"', _dodge)
VISION = evolve(_VISION, read=_vision)
NIGHT_VISION = Kind("a range, or true", _night_vision)
CLASSES = evolve(_CLASSES, read=_classes)
SPEED_CHANGE = Kind('a new Spd such as 44, or a change: "+10", "-5", "x2"', _speed_change)
