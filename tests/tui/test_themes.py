import pytest
from rich.color import Color, ColorSystem

from chase.tui.themes import DARK, LIGHT


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=lambda theme: theme.name)
def test_at_256_colours_the_backgrounds_and_the_text_are_different_greys(theme):
    colours = theme.background, theme.surface, theme.panel, theme.foreground, theme.secondary
    few = {Color.parse(it).downgrade(ColorSystem.EIGHT_BIT).get_truecolor() for it in colours}
    assert len(few) == len(colours)
    assert all(red == green == blue for red, green, blue in few)
