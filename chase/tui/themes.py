"""The app's dark and light themes, and access to the current theme's colours."""

from functools import cache
from typing import Any

from textual.app import App
from textual.color import Color
from textual.theme import Theme

from chase.report.text_styles import TextStyles

# A terminal with 256 colours has many greys and few tints. The backgrounds and the text are
# close enough to grey to become one there, where a warmer paper would turn yellow or pink.
DARK = Theme(
    name="chase-dark",
    primary="#6fa8dc",
    secondary="#949caa",
    accent="#f2b84b",
    success="#7fd18b",
    warning="#f2b84b",
    error="#f0716b",
    foreground="#dfe1e4",
    background="#14161a",
    surface="#1d2025",
    panel="#2b2f37",
)
LIGHT = Theme(
    name="chase-light",
    primary="#24598f",
    secondary="#5f6672",
    accent="#a85d00",
    success="#1c7a35",
    warning="#a85d00",
    error="#b52a25",
    foreground="#24262b",
    background="#f7f6f5",
    surface="#edebe8",
    panel="#dcd9d3",
    dark=False,
)
_INKS = "primary", "error", "success", "secondary", "accent"


def colour(app: App[Any], name: str) -> Color:
    return Color.parse(app.theme_variables[name])


def inks(app: App[Any]) -> TextStyles:
    """Rich text styles in the colours of the current theme."""
    colours = (app.theme_variables[name] for name in _INKS)
    return _inks(*colours, ours=app.theme in (DARK.name, LIGHT.name), dark=app.current_theme.dark)


@cache
def _inks(*colours: str, ours: bool, dark: bool) -> TextStyles:
    primary, error, success, secondary, accent = (Color.parse(it).rich_color.name for it in colours)
    return TextStyles(
        quarry=f"bold {primary}",
        pursuer=f"bold {error}",
        good=success,
        bad=error,
        faint=secondary if ours else "dim",
        accent=accent,
        dark=dark,
    )
