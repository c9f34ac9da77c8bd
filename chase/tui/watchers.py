"""The GM's side of being watched: saying which chase to follow, and counting who follows it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.screen import Screen

from chase.controller import Controller
from chase.engine.state import IN_PLAY
from chase.play.visibility import Sight, sight_of
from chase.report.audience_text import Audience
from chase.report.formatting import inside
from chase.tui.base_app import chase_app
from chase.watch import audience, current

_COUNT_SECONDS = 1


class Watchers:
    """Keeps the count for one chase screen, and calls `changed` when it is different."""

    def __init__(self, screen: Screen[Any], changed: Callable[[], object]) -> None:
        self._screen, self._changed = screen, changed
        self._controller: Controller | None = None
        self._announced: Path | None = None
        self._count = 0

    def follow(self, controller: Controller) -> None:
        """Have watchers follow this chase. The screen is mounted, and may have had another."""
        if self._controller is None:
            self._screen.set_interval(_COUNT_SECONDS, self._recount)
            chase_app(self._screen.app).page_changed.subscribe(self._screen, self._page_changed)
        self._controller, self._announced = controller, None
        controller.subscribe(lambda _: self._announce())
        self._screen.call_after_refresh(self._announce)
        self._screen.call_after_refresh(self._recount)

    def audience(self) -> Audience | None:
        """Who is watching and what they can see; None if no one is, and no page is served."""
        server, controller = chase_app(self._screen.app).page_server, self._controller
        if not (controller and (self._count or server.addresses)):
            return None
        game = controller.game
        if not controller.is_recorded:
            return Audience(self._count, following=False)
        if game.seating.players_view:
            return Audience(self._count)
        return _seeing(self._count, sight_of(game.events, game.cursor, game.seating.side))

    def _announce(self) -> None:
        controller = self._controller
        if controller and controller.is_recorded:
            save = controller.saver.path if controller.saver else None
            if controller.saver is None or save not in (None, self._announced):
                current.announce(controller.game, save)
                self._announced = save

    def _recount(self) -> None:
        if (count := audience.watching(self._announced)) != self._count:
            self._count = count
            self._changed()

    def _page_changed(self, _: None) -> None:
        self._changed()


def _seeing(count: int, sight: Sight) -> Audience:
    """The audience that has the players' `sight`."""
    sheets, states = sight.track.scenario.runners, sight.chase.states
    groups_seen = {sheets[runner].group for runner in sight.runners}
    unseen = (
        inside(sheet.name if sheet.group in groups_seen else sheet.group or sheet.name)
        for runner, sheet in enumerate(sheets)
        if runner not in sight.runners and states[runner].status in IN_PLAY
    )
    return Audience(
        count,
        runners=frozenset(sight.runners),
        nodes=frozenset(n for n in sight.nodes if not sight.conceals(sight.track[n])),
        unseen=tuple(dict.fromkeys(unseen)),
    )
