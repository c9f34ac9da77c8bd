"""One line for whatever most needs the GM's attention."""

from rich.text import Text

from chase.planning.draft import Draft
from chase.report.formatting import counted
from chase.report.planning.outline import Plan
from chase.tui.themes import inks
from chase.tui.widgets.status_bar import StatusBar


class Notice(StatusBar):
    def tell(self, draft: Draft, plan: Plan | None) -> None:
        ink, found = inks(self.app), plan.warnings() if plan else []
        if draft.faults:
            shown = " This is the last good picture." * bool(plan)
            words = (
                f"✗ The file has {counted(len(draft.faults), 'fault')}: mend and save it.{shown}"
            )
            self.show(Text(words, ink.bad), Text())
        elif draft.unsaved and draft.changed_elsewhere:
            words = "! The file was changed elsewhere too. Press s to choose what to keep."
            self.show(Text(words, ink.bad), Text())
        elif found:
            more = f"! lists all {len(found)}" if len(found) > 1 else ""
            self.show(Text(f"! {found[0][0]}", ink.accent), Text(more, ink.faint))
        elif plan and plan.forecast:
            self.show(Text("✓ No warnings", ink.faint), Text())

    async def on_click(self) -> None:
        await self.run_action("screen.warnings")
