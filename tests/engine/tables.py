"""Reading the engine's answers in feet and names."""

from collections import Counter

import pytest

from chase.engine.action import Situation
from chase.engine.actions import action_kinds
from chase.engine.roll_tree import leaves, rolls_in
from chase.engine.units import feet
from chase.play.offers import choices_for


def ground(length, name=None, **keys):
    return {"length": length, **({"name": name} if name else {}), **keys}


def piece(kind, **keys):
    return {"kind": kind, **keys}


def fork(**routes):
    """Each route is a list of pieces, or a whole table."""
    tables = [
        {"name": name} | (route if isinstance(route, dict) else {"track": route})
        for name, route in routes.items()
    ]
    return piece("fork", route=tables)


def where(game, state=0):
    """The piece and the feet into it, of a state or of a runner by number."""
    state = game.chase.states[state] if isinstance(state, int) else state
    return game.now.track[state.node].name, feet(state.offset)


def turn(game, runner=0):
    """The runner's choices, once the others have acted by their styles."""
    while game.acting != runner:
        game.choose(game.by_style())
    return choices_for(game.referee, game.chase, runner)


def offered(game, runner=0):
    return {c.kind.word: feet(c.distance) for c in turn(game, runner) if c.kind.word != "wait"}


def choice(game, act, runner=0, route=None):
    nodes = game.now.track.nodes
    return next(
        each
        for each in turn(game, runner)
        if each.kind.word == act
        and (not route or route in (nodes[n].route.name for n in each.routes))
    )


def do(game, act, runner=0, route=None, **faces):
    """Take an action with these faces, and give the checks that were rolled."""
    game.choose(choice(game, act, runner, route), dealer=lambda check: faces.get(check.name))
    return [(roll.check.name, roll.check.target or str(roll.check.dice)) for roll in game.now.rolls]


def checks(game, act):
    return {(r.check.name, r.check.target) for r in rolls_in(choice(game, act).tree)}


def chances(game, act):
    found = Counter()
    for chance, result in leaves(choice(game, act).tree):
        found[result.outcome] += chance
    return pytest.approx(dict(found))


def acts(game, runner=0):
    return [event.action.kind.word for event in game.events if event.runner == runner]


def ending(game):
    """Each verdict of the whole chase, as the runner's number and the cause."""
    game.run_to_end()
    return [(v.runner, v.cause) for event in game.events for v in event.verdicts]


def other_choices(game, detail=""):
    """What the acting runner could do besides the track's choices, with everyone in sight."""
    referee, everyone = game.referee, range(len(game.chase.states))
    situation = Situation(referee, game.chase, game.acting, everyone, detail=detail)
    offers = (each for kind in action_kinds().values() for each in referee.offers(kind, situation))
    return [offer for offer in offers if not isinstance(offer, str)]


def others(game, name, runner=0, detail=""):
    """The runner's choices of one other kind, once those before it have acted by their styles."""
    turn(game, runner)
    return [choice for choice in other_choices(game, detail) if choice.kind.name == name]


def take(game, name, runner=0, detail="", **faces):
    """Take the first such choice with these faces, and give the checks that were rolled."""
    game.choose(others(game, name, runner, detail)[0], dealer=lambda check: faces.get(check.name))
    return [(roll.check.name, roll.check.target or str(roll.check.dice)) for roll in game.now.rolls]
