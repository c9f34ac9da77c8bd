"""Recognising the skills that the rules use, under the names that the books give them."""

import re

from chase.scenario.model import fold
from chase.scenario.quantities import ValidationError
from chase.scenario.sheet_values import rating
from chase.scenario.values import NAME, Interpreted, Kind, bare, entries_of, printable

SKILLS = ("balance", "climbing", "swimming")
SHORT_NAMES = {"senseofbalance": "balance", "climb": "climbing", "swim": "swimming"}
SHORT_NAMES |= {name: name for name in SKILLS}

# The word that names each skill, and the words that may stand around it in any order.
_VOCABULARY = {
    "balance": ("balanc(e|ing)", "sense|of|maintain|acrobatics?|gymnastics?"),
    "climbing": ("climb(ing)?|scal(e|ing)", "walls?|rapp?ell?(ing)?|sheer|surfaces?|rock|and"),
    "swimming": ("swim(ming)?", "and|fatigue"),
    "cross country": ("(cross|x)country", "run(ning)?"),
}
_PATTERNS = {
    skill: f"(?=.*({core}))({core}|{others}|basic|adv(anced)?|skill)+"
    for skill, (core, others) in _VOCABULARY.items()
}
_EXAMPLE = "{ climbing = 60 }"


def plain_name(value: object) -> str:
    """A skill's name in lower case, with `climb` as climbing and `swim` as swimming."""
    name = fold(NAME.read(re.sub(r"[-_]", " ", NAME.read(value))))
    return SHORT_NAMES.get(bare(name), name)


def skill_name(value: object) -> str:
    """As `plain_name`, and "Climb/Scale Walls" and the like become the rules' own names."""
    name = plain_name(value)
    letters = re.sub(r"\W", "", name)
    return next((skill for skill, known in _PATTERNS.items() if re.fullmatch(known, letters)), name)


def _skills(value: object) -> object:
    """Of two names for one skill, such as Swimming and Advanced Swimming, the better counts."""
    entries = entries_of(value, _EXAMPLE)
    skills: dict[str, int] = {}
    seen, mends = set(), []
    for name, entry in entries.items():
        try:
            if plain_name(name) in seen:
                raise ValidationError("it is given twice: keep one")
            seen.add(plain_name(name))
            if bare(str(entry)) not in ("false", "no"):
                skill = skill_name(name)
                skills[skill] = max(skills.get(skill, 0), _percentage(skill, entry))
        except ValidationError as mend:
            mends.append(f'"{printable(name)}": {mend}')
    if mends:
        raise ValidationError("; ".join(mends))
    if skills.pop("cross country", None) is None:
        return skills
    return Interpreted(skills | {"Cross-Country Running": True}, skills, {"cross_country": True})


def _percentage(skill: str, entry: object) -> int:
    """Skills with no percentage, such as Boxing, "Expert" or a W.P.'s "+2", are kept as 0."""
    if not re.fullmatch(r"\D*|\+\d+", str(entry)):
        return rating(entry)
    if skill in SKILLS:
        raise ValidationError(f"give its percentage, as in {skill} = 60")
    return 0


def single_skill(skill: str) -> Kind:
    """For `climbing = 65` written among a sheet's other keys."""
    return Kind("a percentage", lambda value: Interpreted(value, {skill: rating(value)}))


SKILL = Kind("a skill's name", skill_name)
SKILL_TABLE = Kind(_EXAMPLE, _skills, dict)
