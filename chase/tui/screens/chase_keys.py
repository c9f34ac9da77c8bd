"""The chase screen's keys, and when each applies."""

from textual.binding import Binding, BindingType

from chase.play.game import Game
from chase.report.track_map import LEGEND
from chase.tui.keys import quiet

HELP = f"""Any key ends an animation at once. Click a choice to take it, or the map to look at a
place. Double-click an entry in the log to go back to that moment.

In the scene, [ ] marks whose turn it is, ↱ a runner on another route, and ! a hazard.
◀ and ▶ point to someone out of the picture, with the distance from the one who acts.

Each runner has one token and one colour everywhere: a capital for quarry, small for a pursuer.
In a group, g2 is the second of them, and g×3 is three who keep together.
{LEGEND}"""

NO_WIND = {
    ">": "A sprint needs a point of wind, and more open ground than one move covers.",
    "*": "Focus needs a point of wind, and a roll to add to.",
    "<": "This runner cannot catch breath on the move now. Waiting also wins back spent wind.",
}
"""Why each wind key does nothing."""

BINDINGS: list[BindingType] = [
    Binding("space", "step", "Step", tooltip="Take the next action"),
    quiet("1", "digit('1')", "Move", "Pick a move: 1 is the quick way, 2 the slow", "1-9"),
    *(quiet(digit, f"digit('{digit}')", "") for digit in "234567890"),
    quiet(
        "greater_than_sign,full_stop", "wind('>')", "Sprint", "Spend a point of wind to sprint", ">"
    ),
    quiet("asterisk", "wind('*')", "Focus", "Spend a point of wind for +30 on the roll", "*"),
    quiet("less_than_sign,comma", "wind('<')", "Catch breath", "Catch breath, to regain wind", "<"),
    Binding("y", "party", "All", tooltip="Let the app move each of the party once"),
    quiet("k", "letter('k')", "Attack", "Attack a foe in sight"),
    quiet("p", "letter('p')", "Power", "Use a spell, a weapon or another power"),
    quiet("c", "letter('c')", "Carry", "Carry a friend, or put one down"),
    quiet("f", "letter('f')", "Free", "Break free, or pull a friend free"),
    quiet("z", "letter('z')", "Wait", "Wait for one action"),
    Binding("a", "auto", "Auto", tooltip="Play or pause; play stops when you must choose"),
    quiet("plus,equals_sign", "speed(1)", "Faster", "Play faster", shown_as="+"),
    quiet("minus", "speed(-1)", "Slower", "Play slower", shown_as="-"),
    quiet("s", "skip", "Skip", "Skip to the next real decision"),
    Binding("s", "run_on", "Run on", tooltip="Run on until there is something to decide"),
    Binding("u,left", "undo", "Undo", tooltip="Undo; also ←"),
    quiet("r,right", "redo", "Redo", "Redo; also →"),
    quiet("m", "dialog('moments')", "Moments", "Go to any moment of the chase"),
    Binding("t", "dialog('take_over')", "Take over", tooltip="Play on from here, as either side"),
    Binding("w", "why", "Why", tooltip="Explain every number on the screen"),
    Binding("h", "hint", "Hint", tooltip="Show the choice with the best odds"),
    Binding("i", "other_actions", "More", tooltip="List every action that is not a move"),
    Binding("b", "debrief", "Debrief", tooltip="See how much was luck, and how much judgement"),
    quiet("o", "app.switch('odds')", "Odds", "Show or hide the odds"),
    quiet("x", "app.switch('rules')", "Sums", "Show or hide the log’s sums and rules"),
    Binding("g", "overrule", "GM", tooltip="Make a ruling: move, delay, hurt or add someone"),
    quiet("d", "dialog('seats')", "Dice", "Choose who decides, and who rolls real dice"),
    quiet("v", "players_view", "Players’ view", "Show only what the players may see"),
    quiet("n", "write", "Write", "Add a line of your own to the journal"),
    quiet("e", "export", "Export", "Save the story of the chase as a Markdown file"),
    quiet("j", "dialog('calculator')", "Jumps", "Work out the chance of a jump"),
    quiet("l", "read", "Log", "Make the log large, or small again"),
    Binding("pageup", "page(-1)", "Scroll the log up", show=False, priority=True),
    Binding("pagedown", "page(1)", "Scroll the log down", show=False, priority=True),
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
