"""The hints that teach the chase screen, during the first replay of Joe's chase."""

from chase.controller import Controller
from chase.scenario import library
from chase.tui.base_app import BaseApp

_HINTS = (
    "This is a replay. Press Space for one step, or a to play or pause.",
    "↑ The map shows the whole track. J is Joe, and the flag is his car.",
    "↙ These are the runner’s choices, each with its chance of working.",
    "↘ The log tells each roll. Press w for the rule behind any number.",
    "Could you do better? Press t at any moment to take over.",
)
_ACTIONS_EACH = 3


def are_due(app: BaseApp, controller: Controller) -> bool:
    """Whether this is the first replay of Joe's chase. It is true only once."""
    if app.settings.hints_seen or not controller.replaying:
        return False
    if controller.game.scenario.title != library.title_of(library.bundled()["joe"]):
        return False
    app.call_later(app.keep, hints_seen=True)
    return True


def hint_after(actions: int) -> tuple[str, str]:
    """The hint for this point in the replay, and its place among them, as in `2 of 5`."""
    number = min(actions // _ACTIONS_EACH, len(_HINTS) - 1)
    return _HINTS[number], f"{number + 1} of {len(_HINTS)}"
