"""The few styles that text is set in."""

from attrs import frozen
from rich.text import Text

from chase.play.badges import Badge
from chase.scenario.model import Side


@frozen
class TextStyles:
    """The Rich style for each kind of text. No meaning is carried by style alone."""

    quarry: str = "bold cyan"
    pursuer: str = "bold red"
    good: str = "green"
    bad: str = "red"
    faint: str = "dim"
    accent: str = "yellow"
    dark: bool | None = None
    """Whether the background is dark. If that is not known, runners wear their side's colour."""

    def of(self, side: Side | None) -> str:
        return {Side.QUARRY: self.quarry, Side.PURSUER: self.pursuer, None: self.accent}[side]

    def name(self, badge: Badge | None, side: Side | None) -> str:
        """The style for a runner's name: its own colour, if it has a badge."""
        if self.dark is None or side is None:
            return self.of(side)
        if badge is None:
            return "bold"
        return f"bold #{badge.colour.bright if self.dark else badge.colour.deep:06x}"

    def named(self, name: str, badge: Badge | None, side: Side | None) -> Text:
        """A runner's name after its token. A printout has no map, and so needs no token."""
        chip = (token(badge), " ") if badge and self.dark is not None else ()
        return Text.assemble(*chip, (name, self.name(badge, side)))


def token(badge: Badge) -> Text:
    """A runner's token, which looks the same on any background."""
    return Text(badge.token, f"bold #121212 on #{badge.colour.bright:06x}")
