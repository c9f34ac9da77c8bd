"""The odds as the chase screen shows them."""

from collections.abc import Mapping

from attrs import field, frozen
from rich.text import Text

from chase.report.formatting import percent
from chase.report.text_styles import TextStyles
from chase.scenario.model import Side

WORDS = {Side.QUARRY: "escape", Side.PURSUER: "capture"}


@frozen(kw_only=True)
class OddsDisplay:
    """The odds of one moment. With no `word` they are hidden; with no `chance`, pending."""

    word: str = ""
    chance: float | None = None
    change: float = 0.0
    """How the last event moved the chance."""
    sampled: bool = False
    each: Mapping[int, float] = field(factory=dict)
    by_choice: tuple[float, ...] = ()
    column: str = ""
    """What `by_choice` is the chance of."""
    method: str = ""
    remarks: Mapping[int, str] = field(factory=dict)

    def words(self, chance: float) -> str:
        return percent(chance, sampled=self.sampled)

    def headline(self, ink: TextStyles) -> Text:
        if not self.word:
            return Text()
        if self.chance is None:
            return Text(f"  {self.word} …       ", ink.faint)
        points = round(self.change * 100)
        moved = f"{'▲' if points > 0 else '▼'}{abs(points)}" if points else ""
        return Text.assemble(
            (f"  {self.word} {'≈' if self.sampled else ''}{self.words(self.chance):<4}", "bold"),
            (f"{moved:>4}", ink.good if points > 0 else ink.bad),
        )
