"""Which runners people play, and who rolls real dice."""

from collections.abc import Iterable

from attrs import evolve, frozen

from chase.scenario.model import Scenario, Side


@frozen(kw_only=True)
class Seating:
    """How a chase is being played. It names the runners, since their numbers can change."""

    side: Side = Side.QUARRY
    """The players' side."""
    deciding: frozenset[str] = frozenset()
    """The runners for whom a person chooses; styles choose for the rest."""
    rolling: frozenset[str] = frozenset()
    """The runners for whom a person rolls real dice."""
    pause_at_contact: bool = False
    players_view: bool = False
    solo: bool = False
    """There is no GM: no rulings, and no way out of the players' view before the end."""
    undo: bool = True
    night: str = ""
    """The night of solo play that this chase belongs to."""

    @property
    def viewer(self) -> Side | None:
        """The side whose view is on show, or None for the GM's."""
        return self.side if self.players_view else None


def seated(scenario: Scenario, names: Iterable[str] = (), *, real_dice: bool = False) -> Seating:
    """The seating in which people play the named runners, or else the players' side."""
    named = [scenario.runners[n] for name in names for n in scenario.called(name)]
    players = named or [scenario.runners[n] for n in scenario.on(scenario.players)]
    deciding = frozenset(runner.name for runner in players)
    return Seating(
        side=players[0].side,
        deciding=deciding,
        rolling=deciding if real_dice else frozenset(),
        pause_at_contact=not named and (real_dice or len(scenario.runners) > 2),
    )


def for_another_go(seating: Seating, scenario: Scenario) -> Seating:
    """Who decides and rolls in a rematch: as before or, after a replay, the players' side."""
    if seating.deciding:
        return seating
    ours = frozenset(sheet.name for sheet in scenario.runners if sheet.side is seating.side)
    pauses = seated(scenario).pause_at_contact and not seating.solo
    return evolve(seating, deciding=ours, pause_at_contact=pauses)
