"""The labels that stat blocks use, and the key of a character file that each one stands for."""

import re
from functools import lru_cache

from chase.scenario.sheet_keys import KEPT, SHEET, SHEET_EXTRAS

# On a printed sheet these words mean something else, or nothing.
_FILE_ONLY = ("other", "hands", "held", "tow", "pressure")
_SPELLINGS = {
    "name": "Name, Character, Character Name, PC Name, NPC Name, Real Name, True Name",
    "ps": "Robotic P.S., Robot P.S., Augmented P.S., Bionic P.S.",
    "spd": "Running Speed, Spd Running",
    "move": "Base Movement, Base Move, Move Base, Movement Base, Move Rate",
    "fly": "Fl, Flying Speed, Flying Spd, Spd Flying, Flight",
    "level": "Level of Experience, Exp Level, Average Level, Average Level of Experience, Lv",
    "class": "Class/Level, Class and Level, Race/Class, Character Class",
    "actions": "No. of Attacks, No. Attacks, #AT, #ATT, Att, Attacks per Round, Attacks/Melee,"
    " Melee Attacks, Actions/Melee, Melee Actions, Number of Attacks per Melee",
    "hp": "Hits, HPs",
    "perception": "Perception Bonus, Perception Rolls",
    "dodge": "Dodge Bonus",
    "strike": "Strike Bonus",
    "horror_factor": "Horror/Awe Factor, Awe/Horror Factor",
    "horror_save": "Save vs Horror Factor, Save vs HF, Save vs Horror, vs Horror Factor",
    "climbing": "Climb Walls, Scale Walls, Climb/Scale Walls, CW",
    "skills": "Skills of Note, Thief Abilities",
    "bonuses": "Bonuses, Combat Bonuses, Combat, R.C.C. Bonuses, Saving Throws, Saves",
    "abilities": "Natural Abilities, Special Abilities, Abilities, Racial Abilities, Senses",
    "heading": "Attributes, The Eight Attributes, Stats, Statistics, Ability Scores",
}
_ALSO_KEPT = (
    "Frequency, No. Appearing, % in Lair, Treasure, Treasure Type, Damage/Attack, Special Attacks,"
    " Special Defenses, Special Defences, Magic Resistance, Psionic Ability, XP Value, AL, SA, SD,"
    " MR, ML, SZ, Dmg, Climate/Terrain, Organization, Activity Cycle, Diet, Level/XP Value,"
    " Armor Rating, Natural A.R., Description, Disposition, Appearance, Background, Notes, Gear,"
    " Vulnerabilities, Habitat, Mental Endurance, Mental Affinity, Physical Beauty"
)


def letters(label: str) -> str:
    """A label without its case, spaces or punctuation, however a line break has cut it."""
    return re.sub(r"[\W_]", "", label.casefold())


_LABELS = {
    **{
        letters(name): key.name
        for key in (*SHEET, *SHEET_EXTRAS)
        if key.name not in _FILE_ONLY
        for name in (key.name, *key.also)
    },
    **{letters(name): "kept" for name in (*KEPT, *_ALSO_KEPT.split(", "))},
    **{letters(name): key for key, names in _SPELLINGS.items() for name in names.split(", ")},
}
SECTIONS = ("skills", "bonuses", "abilities", "heading")
"""The meanings of labels that stand over several values."""


@lru_cache(maxsize=4096)
def meaning(label: str) -> str:
    """The name of the label's key, one of `SECTIONS`, "kept", or "" if the label is unknown."""
    # The books have many kinds: "Secondary Skills", "O.C.C. Related Skills".
    kind_of_skills = re.fullmatch(r"(?:[A-Z][A-Za-z.]{1,15} ){1,2}(?i:skills)", label)
    return _LABELS.get(letters(label), "skills" if kind_of_skills else "")
