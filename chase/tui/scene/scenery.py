"""What each look of ground is made of."""

from typing import NamedTuple

from chase.scenario.looks import Look
from chase.tui.scene import props as p

PUDDLE = 0x9CCCF4


class Setting(NamedTuple):
    floor: int
    earth: int
    scenery: tuple[str, ...]
    spacing: int
    """Feet from one piece of scenery to the next."""
    clutter: tuple[str, ...]
    wall: int = 0x8C8884
    """Indoors."""
    hills: bool = False
    """On the horizon, instead of a city."""
    grass: str = ""
    sea: bool = False
    """On the horizon, instead of either."""
    shine: int = PUDDLE
    """The colour of slick ground, which in a dry place is not that of water."""


_JUNK = (p.DRUM, p.CRATE, p.MATTRESS, p.STOVE, p.RUBBLE)
_GOODS = (p.CRATE, p.DRUM, p.RUBBLE)
_FURNITURE = (p.CHAIR, p.CRATE, p.MATTRESS)
_GROWTH = (p.BUSH, p.LOG, p.BUSH)
_GOLD = 0xFFF0B8
_RELICS = (p.JAR, p.MASONRY)
_ALPINE = (p.SNOWY_FIR, p.SNOWY_CRAG, p.MARKER_POLE)
_DESERT = (p.PYRAMID, p.PALM, p.OBELISK)
_SHIP = (p.FUNNEL, p.LIFEBOAT, p.VENTILATOR)
_RIDES = (p.BIG_TOP, p.STALL, p.HELTER_SKELTER, p.STALL)

SETTINGS = {
    Look.STREET: Setting(0xB4B4B8, 0x54565E, (p.BROWNSTONE, p.SHOP, p.TENEMENT), 42, _JUNK),
    Look.LOT: Setting(0x8C8C88, 0x4C4C50, (p.SHELL, p.BILLBOARD), 45, _JUNK),
    Look.ALLEY: Setting(0x888890, 0x48484E, (p.BRICKWORK,), 27, _JUNK),
    Look.YARD: Setting(0x5C9848, 0x5C4830, (p.COTTAGE, p.OAK), 36, _GROWTH, grass="w,v;"),
    Look.FIELD: Setting(
        0x88B050, 0x6C5438, (p.HAYSTACK, p.OAK, p.HAYSTACK), 55, _GROWTH, hills=True, grass=', ". '
    ),
    Look.WOODS: Setting(
        0x4C7C3C, 0x483828, (p.PINE, p.TRUNK, p.PINE, p.OAK), 14, _GROWTH, hills=True, grass=",  ."
    ),
    Look.ROCKS: Setting(0xA8A098, 0x68605C, (p.CRAG,), 30, (p.BOULDER, p.RUBBLE), hills=True),
    Look.ROOFTOP: Setting(0x70788C, 0x94604C, (p.CHIMNEY, p.AERIAL, p.TANK, p.CHIMNEY), 30, _GOODS),
    Look.TOWN: Setting(0xB0A48C, 0x686054, (p.GABLE, p.GABLE, p.TOWER), 26, _GOODS, hills=True),
    Look.STAIRS: Setting(0x9C9488, 0x504C48, (p.FLIGHT,), 60, _FURNITURE, 0xB8B4A8),
    Look.HALL: Setting(0x9C6850, 0x504038, (p.DOORWAY,), 44, _FURNITURE, 0xCCC0A4),
    Look.WARD: Setting(0xC4D0CC, 0x546064, (p.BED,), 42, (p.CHAIR, p.STOVE, p.MATTRESS), 0xACCCC0),
    Look.SEWER: Setting(0x6C8058, 0x384034, (p.CULVERT,), 48, (p.RUBBLE, p.DRUM), 0x8C987C),
    Look.ROAD: Setting(0xA49C8C, 0x585044, (p.PINE, p.POLE, p.OAK), 26, _GROWTH, hills=True),
    Look.SNOW: Setting(0xFFFFFF, 0xA8BCD4, _ALPINE, 24, (p.DRIFT, p.ICE_BLOCK), hills=True),
    Look.SAND: Setting(0xF0D8A0, 0xA88450, _DESERT, 38, _RELICS, hills=True, shine=_GOLD),
    Look.TOMB: Setting(0xC8AC74, 0x60482C, (p.PILLARS,), 50, _RELICS, 0xD8BC84, shine=_GOLD),
    Look.DECK: Setting(0xC8A470, 0x343844, _SHIP, 44, (p.CHAIR, p.CRATE, p.DRUM), sea=True),
    Look.FAIR: Setting(0x88A050, 0x5C4830, _RIDES, 28, (p.CRATE, p.DRUM, p.CHAIR), hills=True),
}
