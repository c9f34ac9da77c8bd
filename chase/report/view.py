"""Everything that the chase screen shows to one viewer, as plain data with no secrets in it.

`Controller.view_for` makes a `View`, and a widget is given nothing else.
"""

from attrs import Factory, evolve, frozen

from chase.play.badges import Badge
from chase.play.track_view import Motion, TrackView
from chase.report.audience_text import Audience
from chase.report.log_text import Entry, RollLine
from chase.report.odds_display import OddsDisplay
from chase.scenario.model import Side

POINT_OF_WIND = "●"
SPRINT_KEY, FOCUS_KEY, BREATH_KEY = ">", "*", "<"
WIND_KEYS = {SPRINT_KEY: "Sprint", FOCUS_KEY: "Focus", BREATH_KEY: "Breath"}


@frozen(kw_only=True)
class RosterRow:
    """A runner that the viewer knows of, in sight or not; or a group that keeps together."""

    runners: tuple[int, ...]
    """The leader comes first."""
    name: str
    side: Side
    badge: Badge
    status: str
    """Whatever is out of the ordinary, such as `down` or `4 hp`."""
    effects: tuple[str, ...]
    """What it is under, and what ties it to others, such as `Levitate (3)` or `carrying Ann`."""
    place: str
    to_go: str
    """The distance to a finish, for the GM only."""


@frozen(kw_only=True)
class ChoiceRow:
    """One choice, with the text of each of its columns."""

    key: str
    """What takes it: a digit, a letter, `i` and a letter, or a wind key and a digit."""
    wind_key: str
    """The wind key that it answers to, if it is a move that spends or regains wind."""
    wind: int
    """The points of wind that it gains, or below zero spends."""
    prominent: bool
    """It is a move or cannot wait, and so has a line to itself however little room there is."""
    name: str
    route: str
    route_facts: str
    """The route's length and worst footing, as far as the viewer can see."""
    amount: str
    chance: str
    risk: str
    gain: str
    """What it wins, in a word or two. It is shown if there is no risk to show."""
    peril: bool
    """It leads to a foe or to no way on, even if every roll passes."""
    warning: str
    """What hangs on it, in full."""
    sum: str
    has_figures: bool
    routes: tuple[int, ...]
    """The first node of each route that it takes."""
    nodes: frozenset[int]
    """What it covers of those routes."""


@frozen(kw_only=True)
class ChoiceList:
    """The choices of the runner whose action it is."""

    title: str
    rows: tuple[ChoiceRow, ...]
    """First those that the odds weigh, and then one for each other letter that applies."""
    refusals: tuple[str, ...]
    """Why some actions are not among them."""
    highlighted: int | None


@frozen
class Notice:
    """A message in place of the choices, with any answers to it, each after its key."""

    title: str
    words: str
    answers: tuple[tuple[str, str], ...] = ()


@frozen(kw_only=True)
class RollRequest:
    """A roll of real dice that a person is asked for."""

    title: str
    heading: str
    needs: str
    """The dice and, if the viewer may know it, the target."""
    has_bonus: bool
    can_fail: bool
    sum: str
    stakes: str
    last_roll: str


Prompt = ChoiceList | Notice | RollRequest


@frozen(kw_only=True)
class View:
    """One moment of a chase, for the GM or for the players of one side."""

    viewer: Side | None
    """None for the GM."""
    event_id: int
    """The id of the last event that has happened."""
    title: str
    clock: str
    conditions: str
    track: TrackView
    motion: Motion | None
    """The action that led to this moment, if the viewer saw it."""
    focus: int
    """The runner to keep in the picture."""
    roster: tuple[RosterRow, ...]
    turn_order: tuple[int, ...]
    """The runners in sight, in the order in which they will act."""
    gap: str
    gap_history: tuple[int | None, ...]
    last_rolls: tuple[RollLine, ...]
    """The rolls of the players' latest action."""
    prompt: Prompt
    log: tuple[Entry, ...]
    """The latest entries, oldest first."""
    log_is_whole: bool
    odds: OddsDisplay = Factory(OddsDisplay)
    audience: Audience | None = None
    """Those who are watching on screens of their own."""

    def with_odds(self, odds: OddsDisplay) -> "View":
        """The odds rest on things that players cannot see, so only the GM's view takes them."""
        return evolve(self, odds=odds) if self.viewer is None else self
