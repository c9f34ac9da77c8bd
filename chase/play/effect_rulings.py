"""The GM's rulings on effects: putting one on a runner, and taking one off."""

from chase.engine.effects import Begin, Step
from chase.engine.state import Ongoing
from chase.play.game import Game
from chase.play.rulings import in_actions, ruling_event
from chase.scenario.quantities import ValidationError
from rules.figures import signed


def effect_name(effect: Ongoing) -> str:
    """What an effect does, in a few words, such as `Spd +10, flight 20`."""
    parts = (
        effect.spd and f"Spd {effect.spd.replace('x', '×').replace('-', '−')}",
        effect.bonus and f"{signed(effect.bonus)}%",
        effect.fly and f"flight {effect.fly}",
        effect.vision and effect.vision.replace("-", " ").replace("normal", "normal sight"),
    )
    return ", ".join(str(part) for part in parts if part)


def give(game: Game, runner: int, effect: Ongoing, reason: str = "") -> None:
    """Put an effect on a runner. One with no name is named for what it does."""
    if not (does := effect_name(effect)):
        raise ValidationError("give it something to do: spd, bonus, fly or vision")
    words = f"gets {effect.name} ({does})" if effect.name else f"gets {does}"
    words += f" for {in_actions(effect.left)}" if effect.left else ""
    step = Step(game.chase).with_effects(Begin(runner, effect._replace(name=effect.name or does)))
    _rule(game, runner, words, step, reason)


def end(game: Game, runner: int, effect: Ongoing, reason: str = "") -> None:
    state = game.chase.states[runner]
    state = state.having(ongoing=tuple(it for it in state.resources.ongoing if it != effect))
    _rule(game, runner, f"loses {effect.name}", Step(game.chase.with_state(runner, state)), reason)


def _rule(game: Game, runner: int, words: str, step: Step, reason: str) -> None:
    sheet = game.scenario.runners[runner]
    secret = sheet.side is not game.seating.side
    game.add(ruling_event(game, f"{sheet.name} {words}", step, reason, runner, secret=secret))
