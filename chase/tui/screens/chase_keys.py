"""The chase screen's keys, and when each applies."""

from textual.binding import Binding, BindingType

from chase.play.game import Game
from chase.report.track_map import LEGEND
from chase.tui.keys import quiet

HELP = f"""Any key ends an animation at once. Click a choice to take it, the map to look at a place,
and an entry of the log twice to go back to it.

In the scene, [ ] is who acts, ↱ is someone on another route, and ! is a hazard.
◀ and ▶ point to someone out of the picture, with the distance from the one who acts.

Each runner has one token and one colour everywhere: a capital for quarry, small for a pursuer.
In a group, g2 is the second of them, and g×3 is three who keep together.
{LEGEND}"""

NO_WIND = {
    ">": "A sprint needs a point of wind, and more than a stride of open ground.",
    "*": "Focus needs a point of wind, and a roll to add to.",
    "<": "There is no breath to catch on the move just now. A wait also wins back a spent point.",
}
"""Why each wind key does nothing."""

BINDINGS: list[BindingType] = [
    Binding("space", "step", "Step", tooltip="Take the next action"),
    quiet("1", "digit('1')", "Move", "Move: 1 is quick and 2 slow; or ↑ ↓ and Enter", "1-9"),
    *(quiet(digit, f"digit('{digit}')", "") for digit in "234567890"),
    quiet("greater_than_sign,full_stop", "wind('>')", "Sprint", "Sprint, for a point of wind", ">"),
    quiet("asterisk", "wind('*')", "Focus", "Focus, for a point of wind: +30 on the roll", "*"),
    quiet("less_than_sign,comma", "wind('<')", "Catch breath", "Catch breath, to regain wind", "<"),
    Binding("y", "party", "All", tooltip="Move the whole party once, as its styles would"),
    quiet("k", "letter('k')", "Attack", "Attack a foe in sight"),
    quiet("p", "letter('p')", "Power", "Use a spell, a weapon or another power"),
    quiet("c", "letter('c')", "Carry", "Carry a friend, or put one down"),
    quiet("f", "letter('f')", "Free", "Break free, or pull a friend free"),
    quiet("z", "letter('z')", "Wait", "Wait for one action"),
    Binding("a", "auto", "Auto", tooltip="Auto-play on or off; it waits for people"),
    quiet("plus,equals_sign", "speed(1)", "Faster", shown_as="+"),
    quiet("minus", "speed(-1)", "Slower", shown_as="-"),
    quiet("s", "skip", "Skip", "Skip to the next real decision"),
    Binding("s", "run_on", "Run on", tooltip="Take every move that cannot fail, up to a decision"),
    Binding("u,left", "undo", "Undo", tooltip="Undo; also ←"),
    quiet("r,right", "redo", "Redo", "Redo; also →"),
    quiet("m", "dialog('moments')", "Moments", "Go to any moment"),
    Binding("t", "dialog('take_over')", "Take over", tooltip="Play on from here, as either side"),
    Binding("w", "why", "Why", tooltip="The sums behind every number on the screen"),
    Binding("h", "hint", "Hint", tooltip="What best play would do"),
    Binding("i", "other_actions", "More", tooltip="Every action that is not a move"),
    Binding("b", "debrief", "Debrief", tooltip="Luck against judgement"),
    quiet("o", "app.switch('odds')", "Odds", "Show or hide the odds"),
    quiet("x", "app.switch('rules')", "Sums", "Show or hide the log’s sums and rules"),
    Binding("g", "overrule", "GM", tooltip="The GM’s last word: move, stall, hurt, add…"),
    quiet("d", "dialog('seats')", "Dice", "Who decides, and who rolls real dice"),
    quiet("v", "players_view", "Players’ view", "Hide notes, odds and the unseen"),
    quiet("n", "write", "Write", "Add a line of your own to the journal"),
    quiet("e", "export", "Export", "Save the journal as Markdown"),
    quiet("j", "dialog('calculator')", "Jumps", "The jump calculator"),
    quiet("l", "read", "Log", "Give the log the screen, or put it back"),
    Binding("pageup", "page(-1)", "Scroll the log back", show=False, priority=True),
    Binding("pagedown", "page(1)", "Scroll the log on", show=False, priority=True),
    quiet("escape", "cancel", ""),
    Binding("q", "leave", "Leave", tooltip="Leave; it asks first if the chase is not saved"),
]


def applies(command: str, game: Game, *, replaying: bool) -> bool:
    """Whether a command of the chase screen can be used just now."""
    seating, over = game.seating, game.now.is_last
    at_the_table = not (replaying or seating.solo)
    return {
        "take_over": replaying and not seating.solo,
        "hint": not (replaying or seating.players_view or over),
        **dict.fromkeys(("other_actions", "letter"), not (over or replaying)),
        "skip": replaying or not seating.solo,
        "run_on": seating.solo and not (replaying or over),
        "wind": game.scenario.wind and not over,
        "party": at_the_table and not over,
        "debrief": over and (seating.solo or not seating.players_view),
        "write": not replaying,
        "overrule": at_the_table,
        "seats": at_the_table,
        "players_view": not seating.solo,
        **dict.fromkeys(("undo", "redo", "moments"), seating.undo),
    }.get(command, True)
