"""One-use things. Spending one is an event, so the record says what is left."""

from collections.abc import Callable

from attrs import evolve, frozen

from chase.engine.referee import Action
from chase.engine.roll_tree import Roll
from chase.engine.state import Dropped, Status
from chase.engine.verdict import Step
from chase.play import rulings, track_rulings
from chase.play.action_records import WELL
from chase.play.game import Game
from chase.play.manual_rolls import called_face
from chase.play.visibility import sight_of
from chase.scenario.model import Act, Side
from chase.scenario.quantities import ValidationError
from rules.conditions import Light


@frozen
class Thing:
    title: str
    help: str
    use: Callable[[Game, int], None]


def _flare(game: Game, hero: int) -> None:
    if all(node.conditions.light is Light.DAY for node in game.now.track.nodes):
        raise ValidationError("It is light already.")
    track_rulings.change_light(game, Light.DAY, everywhere=True)


def _second_wind(game: Game, hero: int) -> None:
    """The safe move on offer, with the clock put back after it."""
    chase = game.chase
    safe = [c for c in game.referee.choices(chase, hero) if c.act in (Act.RUN, Act.CAREFUL)]
    if not safe:
        raise ValidationError("There is no open ground to use it on.")
    if len(safe) > 1:
        raise ValidationError("Choose your way at the fork first.")
    ends = game.referee.follow(Action(chase, hero, safe[0], safe[0].tree))  # type: ignore[arg-type]
    if isinstance(ends, Roll) or ends.verdicts:
        raise ValidationError("That last stretch has to be run in earnest.")
    game.add(
        rulings.ruling_event(game, "", Step(ends.chase._replace(taken=chase.taken)), runner=hero)
    )


def _mishap(game: Game, hero: int) -> tuple[int, int] | None:
    """The event and the roll that went wrong, if that came of the hero's last choice."""
    for number in reversed(game.story):
        event = game.events[number]
        failed = [
            n for n, rolled in enumerate(event.rolls) if not (rolled.passed or rolled.at_contact)
        ]
        if event.runner == hero and failed and event.outcome not in WELL:
            return number, failed[-1]
        if event.decided or event.ruling:
            break
    return None


def _lucky_coin(game: Game, hero: int) -> None:
    if (mishap := _mishap(game, hero)) is None:
        raise ValidationError("Keep it for just after something has gone wrong.")
    check = game.events[mishap[0]].rolls[mishap[1]].check
    rulings.change_roll(game, *mishap, *called_face(check, "pass"))


def _stone(game: Game, hero: int) -> None:
    seen = sight_of(game.events, game.cursor, game.seating.side).runners
    if not (foes := [runner for runner in seen if runner != hero]):
        raise ValidationError("You cannot hit what you cannot see.")
    rulings.stall(game, foes[0], 1)


THINGS = {
    "flare": Thing("A flare", "Daylight for the rest of a chase, for both of you", _flare),
    "wind": Thing("A second wind", "One safe move that takes no time", _second_wind),
    "coin": Thing(
        "A lucky coin", "Turns a roll that you have just failed into a pass", _lucky_coin
    ),
    "stone": Thing("Half a brick", "A foe in sight loses its next action", _stone),
}


def left(game: Game) -> list[str]:
    """A second wind is the only thing that cannot be dropped with the load."""
    kit = list(game.seating.kit)
    for number in game.story:
        if (spent := game.events[number].spent) in kit:
            kit.remove(spent)
    hero = game.scenario.on(game.seating.side)[0]
    dropped = game.chase.states[hero].dropped & Dropped.LOAD
    return [name for name in kit if name in THINGS and (name == "wind" or not dropped)]


def coin_could_help(game: Game) -> bool:
    """A fall is often the end before there is another choice, so the coin is offered then."""
    hero, quarry = (game.scenario.on(side)[0] for side in (game.seating.side, Side.QUARRY))
    lost = (game.chase.states[quarry].status is Status.ESCAPED) != (hero == quarry)
    return lost and "coin" in left(game) and _mishap(game, hero) is not None


def spend(game: Game, name: str) -> None:
    hero = game.scenario.on(game.seating.side)[0]
    if game.underway or (game.acting != hero and name != "coin"):
        raise ValidationError("Wait for your own action.")
    at, thing = game.cursor + 1, THINGS[name]
    thing.use(game, hero)
    words = f"{game.scenario.runners[hero].name} uses {thing.title.lower()}"
    game.events[at] = evolve(game.events[at], ruling=words, runner=hero, spent=name, decided=True)
