"""The app's dark and light themes, and access to the current theme's colours."""

from typing import Any

from textual.app import App
from textual.color import Color
from textual.theme import Theme

from chase.report.text_styles import TextStyles

DARK = Theme(
    name="chase-dark",
    primary="#6fa8dc",
    secondary="#8d99ae",
    accent="#f2b84b",
    success="#7fd18b",
    warning="#f2b84b",
    error="#f0716b",
    foreground="#dde3ec",
    background="#10131a",
    surface="#171c26",
    panel="#232b3a",
)
LIGHT = Theme(
    name="chase-light",
    primary="#24598f",
    secondary="#5c6678",
    accent="#a85d00",
    success="#1c7a35",
    warning="#a85d00",
    error="#b52a25",
    foreground="#23262d",
    background="#f7f3ea",
    surface="#efe9dc",
    panel="#ddd5c3",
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
