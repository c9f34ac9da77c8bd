"""What the GM is told of those who are watching."""

from attrs import frozen
from rich.text import Text

from chase.report.text_styles import TextStyles


@frozen
class Audience:
    """How many are watching. For the GM's view, it also says what they can see."""

    count: int
    following: bool = True
    """False in a replay or a practice run, which watchers are not shown."""
    runners: frozenset[int] = frozenset()
    nodes: frozenset[int] = frozenset()
    unseen: tuple[str, ...] = ()
    """The names of the runners and groups in play that they cannot see."""

    def line(self, ink: TextStyles) -> Text:
        line = Text.assemble((f"◉ {self.count or 'No one'} watching", f"bold {ink.accent}"))
        if not self.following:
            line.append(" · this is not shown to them")
        elif self.runners:
            line.append(" · players see what is ").append("underlined", f"underline {ink.good}")
        if self.unseen:
            line.append(f" · unseen: {', '.join(self.unseen)}", ink.faint)
        return line
