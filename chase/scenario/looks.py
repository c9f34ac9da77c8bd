"""What a file can say about how ground, barriers, runners and finishes are drawn."""

from enum import StrEnum


class Look(StrEnum):
    """The scenery drawn for a piece of ground."""

    STREET = "street"
    LOT = "lot"
    ALLEY = "alley"
    YARD = "yard"
    FIELD = "field"
    WOODS = "woods"
    ROCKS = "rocks"
    ROOFTOP = "rooftop"
    TOWN = "town"
    STAIRS = "stairs"
    HALL = "hall"
    WARD = "ward"
    SEWER = "sewer"
    ROAD = "road"
    SNOW = "snow"
    SAND = "sand"
    TOMB = "tomb"
    DECK = "deck"
    FAIR = "fair"


class Build(StrEnum):
    """What a barrier is made of."""

    CHAIN_LINK = "chain-link"
    FENCE = "fence"
    WALL = "wall"
    HEDGE = "hedge"
    CRATES = "crates"


class Figure(StrEnum):
    """The shape that a runner is drawn as."""

    PERSON = "person"
    CREATURE = "creature"
    HOUND = "hound"
    BEAST = "beast"
    BOAR = "boar"
    CRAWLER = "crawler"
    GHOUL = "ghoul"
    GARGOYLE = "gargoyle"
    DROWNED = "drowned"
    REVENANT = "revenant"
    SPRINGHEEL = "springheel"
    CULTIST = "cultist"
    STALKER = "stalker"
    WATCHMAN = "watchman"

    @property
    def human(self) -> bool:
        return self in (Figure.PERSON, Figure.CULTIST, Figure.STALKER, Figure.WATCHMAN)

    @property
    def on_all_fours(self) -> bool:
        return self in (Figure.HOUND, Figure.BEAST, Figure.BOAR, Figure.CRAWLER)


class Goal(StrEnum):
    """The picture that the scene shows for a finish."""

    FLAG = "flag"
    CAR = "car"
    DOOR = "door"
    BOAT = "boat"
