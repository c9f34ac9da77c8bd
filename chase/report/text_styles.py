"""The few styles that text is set in."""

from attrs import frozen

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

    def of(self, side: Side | None) -> str:
        return {Side.QUARRY: self.quarry, Side.PURSUER: self.pursuer, None: self.accent}[side]
