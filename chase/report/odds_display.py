"""The odds as the chase screen shows them."""

from collections.abc import Mapping

from attrs import field, frozen
from rich.text import Text

from chase.report.formatting import percent, roughly
from chase.report.text_styles import TextStyles
from chase.scenario.model import Side

WORDS = {Side.QUARRY: "escape", Side.PURSUER: "capture"}
OUTRIGHT = {Side.QUARRY: "everyone gets away", Side.PURSUER: "nobody gets away"}


ActionId = tuple[str, int | None, str]


@frozen(kw_only=True)
class OddsDisplay:
    """The odds of one moment. With no `word` they are hidden; with no `chance`, pending."""

    word: str = ""
    lead: str = ""
    """What `chance` is the chance of, where there are several quarry."""
    chance: float | None = None
    change: float = 0.0
    """How the last event moved the chance."""
    sampled: bool = False
    each: Mapping[int, float] = field(factory=dict)
    by_choice: tuple[str, ...] = ()
    """The figure after each of the listed choices."""
    outright: tuple[str, ...] = ()
    """The chance of `lead` after each of them."""
    by_letter: Mapping[str, str] = field(factory=dict)
    """The highest figure among the other actions that share each key."""
    by_action: Mapping[ActionId, str] = field(factory=dict)
    """The figure after each lettered action, from the worst for the runner to the best."""
    column: str = ""
    """What `by_choice` is the chance of."""
    method: str = ""
    column_method: str = ""
    """How `chance` was found, and how `by_choice` was."""
    remarks: Mapping[int, str] = field(factory=dict)

    def words(self, chance: float) -> str:
        return percent(chance, sampled=self.sampled)

    def headline(self, ink: TextStyles) -> Text:
        if not self.word:
            return Text()
        if self.chance is None:
            return Text(f"  {self.lead or self.word} …       ", ink.faint)
        points = round(self.change * 100)
        moved = f"{'▲' if points > 0 else '▼'}{abs(points)}" if points else ""
        figure = roughly(self.chance, sampled=self.sampled)
        figure = figure.replace("<", "under ").replace(">", "over ")
        return Text.assemble(
            (f"  {self.lead or self.word} {figure:<4}", "bold"),
            (f"{moved:>4}", ink.good if points > 0 else ink.bad),
        )
