"""The planner's status line: the most urgent fault, conflict, warning or note."""

from rich.text import Text

from chase.planning.draft import Draft
from chase.report.formatting import counted
from chase.report.planning.outline import Plan
from chase.tui.themes import inks
from chase.tui.widgets.status_bar import StatusBar


class Notice(StatusBar):
    def show_for(self, draft: Draft, plan: Plan | None) -> None:
        ink, found = inks(self.app), plan.warnings() if plan else []
        notes = plan.notes() if plan else []
        more = f"Press ! for all {len(found + notes)}" if len(found + notes) > 1 else ""
        if draft.faults:
            how = "press f to pick a fix" if draft.fixable else "correct it and save"
            shown = " This is its last good version." if plan else ""
            words = f"✗ The file has {counted(len(draft.faults), 'fault')}: {how}.{shown}"
            self.show(Text(words, ink.bad), Text())
        elif draft.unsaved and draft.changed_elsewhere:
            words = "! The file was changed elsewhere too. Press s to choose what to keep."
            self.show(Text(words, ink.bad), Text())
        elif found:
            self.show(Text(f"! {found[0][0]}", ink.accent), Text(more, ink.faint))
        elif notes:
            self.show(Text(notes[0][0], ink.faint), Text(more, ink.faint))
        elif plan and plan.forecast:
            self.show(Text("✓ No warnings", ink.faint), Text())

    async def on_click(self) -> None:
        await self.run_action("screen.warnings")
