"""The app's dark and light themes, and access to the current theme's colours."""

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


def colour(app: App[Any], name: str) -> Color:
    return Color.parse(app.theme_variables[name])


def inks(app: App[Any]) -> TextStyles:
    """Rich text styles in the colours of the current theme."""

    def ink(name: str) -> str:
        return colour(app, name).rich_color.name

    return TextStyles(
        quarry=f"bold {ink('primary')}",
        pursuer=f"bold {ink('error')}",
        good=ink("success"),
        bad=ink("error"),
        faint=ink("secondary") if app.theme in (DARK.name, LIGHT.name) else "dim",
        accent=ink("accent"),
        dark=app.current_theme.dark,
    )
