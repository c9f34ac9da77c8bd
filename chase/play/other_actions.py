"""The actions that the track does not call for, such as using a thing, as a person takes them."""

from collections.abc import Iterator

from attrs import Factory, evolve, frozen

from chase.engine.action import ActionKind, Choice, Situation, staying
from chase.engine.actions import action_kinds
from chase.engine.referee import items_of
from chase.engine.upkeep import spending
from chase.play.action_records import WELL, action_record
from chase.play.dice import called_face
from chase.play.game import Game
from chase.play.record import Correction, Event
from chase.play.visibility import sight_of


@frozen
class Lettered:
    """The choices that share a letter, and the reasons why there are no more of them."""

    kind: ActionKind
    choices: list[Choice] = Factory(list)
    refusals: list[str] = Factory(list)


def by_letter(game: Game, runner: int) -> dict[str, Lettered]:
    """All that a runner can do besides moving on, in the order of the alphabet."""
    acts = game.acting == runner and not game.underway
    on_track = game.referee.choices(game.chase, runner) if acts else ()
    found: dict[str, Lettered] = {}
    for kind, offer in (*((it.kind, it) for it in on_track), *other_actions(game, runner)):
        offers = found.setdefault(kind.key, Lettered(kind))
        if isinstance(offer, str):
            offers.refusals.append(offer)
        elif all(offer.key != choice.key for choice in offers.choices):
            offers.choices.append(offer)
    return {letter: found[letter] for letter in sorted(found) if letter}


def other_actions(game: Game, runner: int) -> Iterator[tuple[ActionKind, Choice | str]]:
    """Each choice that a runner has, or the reason why it cannot use a thing just now."""
    seen = sight_of(game.events, game.cursor, game.scenario.runners[runner].side).runners
    situation = Situation(game.referee, game.chase, runner, seen, bool(_mishap(game, runner)))
    for kind in action_kinds().values():
        if not game.underway and (game.acting == runner or kind.takes_back):
            yield from ((kind, offer) for offer in game.referee.offers(kind, situation))
        elif kind in items_of(situation.state):
            yield kind, "Wait for your own action."


def take(game: Game, runner: int, choice: Choice) -> None:
    """Take one of the other actions. One that cancels a roll is placed before that roll."""
    if not (choice.kind.takes_back and (mishap := _mishap(game, runner))):
        game.choose(choice, decided=True)
        return
    number, which = mishap
    before, rolls = game.events[number - 1], list(game.events[number].rolls)
    face, called = called_face(rolls[which].check, "pass")
    rolls[which] = evolve(rolls[which], face=face, called=called)
    state = before.chase.states[runner]
    event = Event(
        track=before.track,
        chase=before.chase.with_state(runner, spending(choice.kind, state)),
        time=before.time,
        runner=runner,
        action=action_record(game.referee.courses[runner], state, staying(choice.kind, state)),
        path=(state.node,),
        decided=True,
        correction=Correction(game.events[number].id, tuple(rolls)),
    )
    game.add(event)


def _mishap(game: Game, runner: int) -> tuple[int, int] | None:
    """The event and the roll that went wrong, if that came of the runner's last choice."""
    for number in reversed(game.story):
        event = game.events[number]
        failed = [n for n, roll in enumerate(event.rolls) if not (roll.passed or roll.at_contact)]
        if event.runner == runner and failed and event.outcome not in WELL:
            return number, failed[-1]
        if event.decided or event.ruling:
            break
    return None
