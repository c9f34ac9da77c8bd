"""A person's attack: its damage, and whether it is rolled or the GM says that it hits."""

from chase.engine.action import Choice
from chase.engine.actions.attacking import ATTACK, MISS, damage_of
from chase.engine.roll_tree import Roll
from chase.play.action_rolls import Underway
from chase.play.dice import called_face
from chase.play.game import Game
from chase.play.record import Event, RollRecord
from chase.scenario.quantities import ValidationError


def usual_damage(game: Game, now: Event, runner: int) -> str:
    """The damage of a runner's last attack up to `now`, or else its sheet's, if that is dice."""
    sheet, until = now.scenario.runners[runner], game.events.index(now)
    for event in (game.events[number] for number in reversed(game.story) if number <= until):
        action = event.action
        attacked = action and action.kind is ATTACK and action.detail != MISS
        if action and attacked and event.runner == event.scenario.named(sheet.name):
            return action.detail
    kept = next((text for name, text in sheet.other.items() if name.lower() == "damage"), "")
    try:
        damage_of(kept)
    except ValidationError:
        return ""
    return "" if kept.isdecimal() else kept


def with_damage(game: Game, attack: Choice, damage: str) -> Choice:
    """A copy of an attack that does this damage. Raises ValidationError if it is unreadable."""
    choice = game.choice_with(attack._replace(detail=damage).key)
    assert choice is not None
    return choice


def called(game: Game, attack: Choice, *, hits: bool) -> Underway:
    """An attack that is not rolled, because the GM has said how it goes."""
    tree = attack.tree
    if not (isinstance(tree, Roll) and tree.check.target is not None):
        return Underway(attack if hits else with_damage(game, attack, MISS), decided=True)
    assert game.acting is not None
    face, _ = called_face(tree.check, "pass" if hits else "fail")
    return Underway(attack, decided=True, rolls=(RollRecord(game.acting, tree.check, face, True),))
