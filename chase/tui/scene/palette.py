"""Colours, as 0xRRGGBB with flags above, and what each light does to them."""

from functools import lru_cache
from math import dist

from rules.conditions import Light

RGB = 0xFFFFFF
GLOW = 1 << 24
"""Has its own light."""
SOLID = 1 << 25
"""Matters to the chase, so it stays legible in the dark and without colour."""
EARTH = 1 << 26
"""Underfoot: shaded in when there is no colour."""
FAR = 1 << 27
"""Scenery, which daylight pales so that the runners stand out."""

BRIGHTEST = 3
DARK = frozenset({Light.DUSK, Light.NIGHT, Light.BLACK})
LAMPLIT = frozenset({Light.DUSK, Light.NIGHT, Light.FOG})

INK = 0x10131A | GLOW
CHALK = 0xE4E8F0 | GLOW
AMBER = 0xF2B84B | GLOW
WATER = 0x2F74B5
FOAM = 0xCFE8FF | SOLID

_TINTS = {
    Light.DAY: 0xFFFFFF,
    Light.DUSK: 0x946C78,
    Light.DAWN: 0xE6CCD0,
    Light.FOG: 0xE0E0E0,
    Light.NIGHT: 0x34426C,
    Light.BLACK: 0x0E0E14,
}
_HAZE = 0xDCE4EC
_CUBE = (0, 95, 135, 175, 215, 255)
_GREYS = range(8, 239, 10)
_FOG = 0xB4BAC0
_LAMP = 0xFFF8DC
_BEAM = 0xD8E8FF


def _channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


@lru_cache(maxsize=4096)
def mix(colour: int, other: int, share: float) -> int:
    """`share` of the way to `other`, keeping the first one's flags."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    red, green, blue = (round(a + (b - a) * share) for a, b in pairs)
    return colour & ~RGB | red << 16 | green << 8 | blue


def _tinted(colour: int, tint: int) -> int:
    pairs = zip(_channels(colour), _channels(tint), strict=True)
    red, green, blue = (a * b // 255 for a, b in pairs)
    return red << 16 | green << 8 | blue


@lru_cache(maxsize=2048)
def shade(colour: int, light: Light, beam: int) -> int:
    """What is seen of a colour in this light, with a beam of 0 to `BRIGHTEST` on it."""
    seen, strength = colour & RGB, beam / BRIGHTEST
    if not colour & GLOW:
        tint = mix(_TINTS[light], RGB, 0.55 if colour & SOLID else 0.25 if colour & EARTH else 0)
        lit = strength if colour & (SOLID | EARTH) else strength**1.4 * 0.75
        seen = _tinted(colour, mix(tint, _LAMP, lit))
        if colour & FAR and light in (Light.DAY, Light.DAWN):
            seen = mix(seen, _HAZE, 0.38)
        if light is Light.FOG:
            seen = mix(seen, _FOG, 0.15 if colour & SOLID else 0.4 if colour & EARTH else 0.72)
    # A beam hardly shows against the sky: it is seen in what it falls on.
    return mix(seen, _BEAM, strength**1.5 * 0.26) if not colour & (SOLID | EARTH) else seen


def nearest_of_256(colour: int) -> int:
    """Rich rounds each channel alone, which turns dark colours garish; a grey is often nearer."""
    channels = _channels(colour)
    cube = [min(_CUBE, key=lambda level: abs(level - channel)) for channel in channels]
    grey = [min(_GREYS, key=lambda level: abs(level - sum(channels) / 3))] * 3
    red, green, blue = min(cube, grey, key=lambda near: dist(near, channels))
    return red << 16 | green << 8 | blue


@lru_cache(maxsize=4096)
def scatter(*seeds: int) -> int:
    """A number that looks random, and is the same for the same place every time."""
    value = 0x9E3779B9
    for seed in seeds:
        value = (value ^ seed) * 0x85EBCA6B & 0xFFFFFFFF
        value ^= value >> 15
    return value * 0xC2B2AE35 >> 12 & 0xFFFFF
