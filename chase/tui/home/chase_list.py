"""The home screen's list: the bundled chases in groups, the user's own files and past chases."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from textual import events
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from chase.play.save_index import Listed
from chase.scenario import library
from chase.scenario.values import printable

GROUPS = {
    "Learn the rules": {"joe": "One man, one monster and every roll"},
    "For a whole party": {
        "hospital": "Three investigators flee two hounds",
        "woods": "Hunted through the woods at night",
        "rooftops": "AD&D adventurers chase two thieves",
    },
    "AD&D jumps, from Dragon": {
        "jan": "A thief, her victim and a canal (#93)",
        "calliran": "A fence to clear, sword in hand (#93)",
        "shara": "A cliff to jump with full arms (#93)",
        "raz": "Drop the silver, or risk the leap (#45)",
        "rolak": "One leap and three saving throws (#45)",
    },
}
"""What each bundled chase is, under its heading."""

Entry = tuple[Path, str, str]
"""A file, its title and a few words on what it is."""


class ChaseList(OptionList):
    """One click highlights a chase, and a click on the highlighted one opens it."""

    def __init__(self) -> None:
        super().__init__(classes="plain panel")
        self._groups: dict[str, list[Entry]] = {}
        self._roomy = False

    @property
    def path(self) -> Path | None:
        option = self.highlighted_option
        return Path(option.id) if option and option.id else None

    @property
    def about(self) -> str:
        """What the highlighted chase is, if the list has no room to say so."""
        entries = (entry for group in self._groups.values() for entry in group)
        said = (about for path, _, about in entries if path == self.path and not self._roomy)
        return next(said, "")

    def fill(self, saves: Iterable[Listed]) -> None:
        """List the files as they are now, and keep the highlight where it was."""
        bundled = library.bundled()
        self._groups = {
            heading: [(bundled[it], library.title_of(bundled[it]), about[it]) for it in about]
            for heading, about in GROUPS.items()
        }
        self._groups["Your files"] = [(path, path.name, "") for path in library.own(Path.cwd())]
        self._groups["Past chases"] = [
            (save.path, f"{save.when:%d %b} {'' if save.over else '▸ '}{save.title}", save.summary)
            for save in saves
        ]
        self._list()

    def on_resize(self) -> None:
        if self._roomy != self._has_room():
            self._list()

    def on_click(self, event: events.Click) -> None:
        clicked = event.style.meta.get("option")
        if clicked not in (None, self.highlighted) and not self.options[clicked].disabled:
            event.prevent_default()
            self.highlighted = clicked

    def _has_room(self) -> bool:
        """Whether each chase can have a second line."""
        width, height = self.app.size
        return width >= 110 and height >= 34

    def _list(self) -> None:
        was, self._roomy = str(self.path), self._has_room()
        self.set_options(self._rows())
        ids = [option.id for option in self.options]
        self.highlighted = ids.index(was) if was in ids else 1

    def _rows(self) -> Iterator[Option]:
        groups = {heading: entries for heading, entries in self._groups.items() if entries}
        # On a small screen, the user's own chases need the lines between the groups.
        spaced = self._roomy or len(groups) == len(GROUPS)
        for number, (heading, entries) in enumerate(groups.items()):
            gap = "\n" if spaced and number else ""
            yield Option(Content.styled(f"{gap} {heading}", "bold $accent"), disabled=True)
            for path, title, about in entries:
                more = f"\n  {about}" if about and self._roomy else ""
                words = Content.assemble(f"  {printable(title)}", (more, "not bold $secondary"))
                yield Option(words, str(path))
