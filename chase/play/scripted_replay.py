"""Playing a scenario's `replay`, with its recorded choices and dice, through the engine."""

from collections import deque

from attrs import evolve

from chase.engine.action import Choice
from chase.play.action_rolls import Dealer
from chase.play.game import Game
from chase.play.offers import choices_for
from chase.play.record import Event
from chase.scenario.model import Act, Scenario, ScriptedAction, fold
from rules.check import Check

_PACES = (Act.CAREFUL, Act.FLAT_OUT)


def replayed(scenario: Scenario, seed: int = 0) -> Game:
    """The finished game. If play leaves the script, the script's narration stops there."""
    game, on_script = Game.begin(scenario, seed), True
    cues: dict[int | None, deque[ScriptedAction]] = {}
    for each in scenario.replay:
        cues.setdefault(scenario.named(each.runner), deque()).append(each)
    while (runner := game.acting) is not None:
        if not cues.get(runner):
            game.choose(game.by_style())
            continue
        cue = cues[runner].popleft()
        choice = _cued(game, runner, cue)
        game.choose(choice or game.by_style(), dealer=_dealer(cue))
        on_script = on_script and choice is not None and _as_told(game.now, cue)
        if on_script:
            game.events[-1] = evolve(game.now, text=cue.text, note=cue.note)
    return game


def _cued(game: Game, runner: int, cue: ScriptedAction) -> Choice | None:
    if cue.do is None and not cue.route:
        return game.by_style()
    named = {fold(name) for name in cue.route}

    def fits(choice: Choice) -> bool:
        routes = (game.now.track[entry].route for entry in choice.routes)
        taken = {fold(route.name) for route in routes if route}
        same_act = cue.do in (None, word := choice.kind.word) or (
            word == Act.RUN and cue.do in _PACES
        )
        return same_act and named <= taken

    fitting = [choice for choice in choices_for(game.referee, game.chase, runner) if fits(choice)]
    if len(fitting) > 1 and (preferred := game.by_style()).key in [c.key for c in fitting]:
        return preferred
    return fitting[0] if fitting else None


def _dealer(cue: ScriptedAction) -> Dealer:
    faces = {name: deque(listed) for name, listed in cue.rolls.items()}

    def deal(check: Check) -> int | None:
        face = faces[check.name].popleft() if faces.get(check.name) else None
        return face if face in check.dice.faces else None

    return deal


def _as_told(event: Event, cue: ScriptedAction) -> bool:
    assert event.runner is not None
    ends_at = event.track[event.chase.states[event.runner].node]
    return event.outcome is cue.outcome and (not cue.at or fold(cue.at) == fold(ends_at.name))
