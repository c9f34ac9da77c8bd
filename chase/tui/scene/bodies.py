"""How each look is drawn: its shape in a pose, and the colours that are its own."""

from typing import NamedTuple

from chase.scenario.looks import Figure
from chase.tui.scene import four_legged, two_legged
from chase.tui.scene.bones import Bone
from chase.tui.scene.palette import GLOW, SOLID, mix
from chase.tui.scene.poses import Pose


class Drawing(NamedTuple):
    """One look. All that has none of these colours has the runner's own."""

    body: four_legged.Body
    skin: int = 0xFFDCB8
    trim: int = 0xE4E8F0
    eye: int = 0xFFF4A0


_BONE, _EMBER = 0xF4F0E0, 0xFF2820
_DRAWINGS = {
    Figure.PERSON: Drawing(two_legged.person),
    Figure.CREATURE: Drawing(two_legged.creature),
    Figure.HOUND: Drawing(four_legged.hound),
    Figure.BEAST: Drawing(four_legged.beast),
    Figure.BOAR: Drawing(four_legged.boar, _BONE),
    Figure.CRAWLER: Drawing(four_legged.crawler, 0xE8E4F0, eye=0x201828),
    Figure.GHOUL: Drawing(two_legged.ghoul, 0xC4D0A8, _BONE, _EMBER),
    Figure.GARGOYLE: Drawing(two_legged.gargoyle, 0xA4ACB8),
    Figure.DROWNED: Drawing(two_legged.drowned, 0x9CCCD4, 0x40B058, 0x201828),
    Figure.REVENANT: Drawing(two_legged.revenant, _BONE, 0xA4ACB8, 0x201828),
    Figure.SPRINGHEEL: Drawing(two_legged.springheel, _BONE, 0x80E0FF, _EMBER),
    Figure.CULTIST: Drawing(two_legged.cultist, 0x48282C, 0xFFA020),
    Figure.STALKER: Drawing(two_legged.stalker, 0xFFFFFF),
    Figure.WATCHMAN: Drawing(two_legged.watchman, trim=0xD8B060),
}


def bones(figure: Figure, pose: Pose, armed: bool) -> list[Bone]:
    armed = armed and figure is Figure.PERSON
    return list((two_legged.armed_person if armed else _DRAWINGS[figure].body)(pose))


def inks(figure: Figure, coat: int, dark: bool) -> tuple[int, ...]:
    """A colour for each `Part` of a figure: bright against the dark, and deep by day."""
    _, skin, trim, eye = _DRAWINGS[figure]
    shades = (0.3, 0.14, 0) if dark else (0.66, 0.52, 0.36)
    if not dark:
        skin = mix(skin, 0x401000 if skin == Drawing._field_defaults["skin"] else 0x101018, 0.55)
        trim = trim if figure is Figure.CULTIST else mix(trim, 0, 0.45)
    colours = (*(mix(coat, 0, share) for share in shades), skin, trim, eye)
    return tuple(colour | GLOW | SOLID for colour in colours)
