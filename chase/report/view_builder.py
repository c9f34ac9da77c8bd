"""Making a `View` of the present moment from one viewer's log of the chase."""

from itertools import islice

from attrs import evolve

from chase.play.foresight import foe_reach
from chase.play.prompts import Contact, Rolling
from chase.play.record import Event
from chase.play.redaction import motion, track_view
from chase.play.visibility import Sight
from chase.report import status_text
from chase.report.ending import ending
from chase.report.log_entries import ChaseLog, is_still_coming
from chase.report.log_text import RollLine
from chase.report.prompt_text import prompt_for
from chase.report.roster_rows import roster_rows
from chase.report.view import View

_MOVE_SECONDS, _STILL_SECONDS, _UNSEEN_SECONDS = 1.1, 0.5, 0.1


def build_view(log: ChaseLog, entries: int, gaps: int) -> View:
    """The view, with at most so many of the latest log entries and gaps."""
    game = log.game
    sight, story = log.sight(game.cursor), game.story
    focus = _focus(log, sight)
    latest = tuple(islice(log.latest(), entries))[::-1]
    turns = game.referee.turns(game.chase)
    shown = _with_move_so_far(log, sight)
    rows = roster_rows(shown, game.referee, log.metres)
    return View(
        viewer=log.side,
        event_id=game.now.id,
        title=game.scenario.title,
        clock=log.clock(game.cursor),
        conditions=status_text.conditions(sight, focus),
        track=evolve(
            track_view(shown),
            metres=log.metres,
            foe_reach=()
            if game.underway
            else tuple(
                foe_reach(
                    game.referee, sight, _ours(log, focus), warned=sight.gm or game.seating.solo
                )
            ),
            ending=ending(log).headline if game.acting is None else "",
        ),
        motion=motion(log.sight(game.cursor - 1), game.now, sight) if game.cursor else None,
        focus=focus,
        roster=tuple(status_text.with_departures(rows, log)),
        turn_order=tuple(turn.runner for turn in turns if turn.runner in sight.runners),
        gap=status_text.gap_words(shown, log.metres),
        gap_history=tuple(status_text.gap_history(log, gaps)),
        last_rolls=_last_rolls(log, story),
        prompt=prompt_for(log),
        log=latest,
        log_is_whole=len(latest) < entries,
    )


def action_seconds(event: Event, view: View) -> float:
    """How long the action that led to a view is shown for, at the usual speed."""
    if (
        event.action is None
        or event.runner is None
        or event.runner not in view.track.runners
        or is_still_coming(event)
    ):
        return _UNSEEN_SECONDS
    lively = event.action.distance or event.rolls or event.verdicts
    seconds, sheets = _MOVE_SECONDS if lively else _STILL_SECONDS, event.scenario.runners
    if (group := sheets[event.runner].group) and not event.verdicts:
        # A mob's whole turn takes about as long as two runners would.
        seconds *= min(1, 2 / sum(sheet.group == group for sheet in sheets))
    return seconds


def _with_move_so_far(log: ChaseLog, sight: Sight) -> Sight:
    """While a grab waits for a roll or a ruling, its runner is shown where it has got to."""
    game = log.game
    prompt, runner = game.prompt() if game.underway else None, game.acting
    if not isinstance(prompt, Rolling | Contact) or runner is None or prompt.reached is None:
        return sight
    if runner not in sight.runners or prompt.reached.node not in sight.nodes:
        return sight
    state = sight.chase.states[runner].doing(prone=False)._replace(position=prompt.reached)
    return evolve(sight, chase=sight.chase.with_state(runner, state))


def _focus(log: ChaseLog, sight: Sight) -> int:
    """Whoever acts next, if the viewer can see them, or else one of the players' runners.

    At the end, it is the one whose fate ended the chase.
    """
    game = log.game
    ours = game.scenario.on(log.side or game.seating.side)
    last = [verdict.runner for verdict in game.now.verdicts]
    waiting = game.referee.in_play(game.chase, ours)
    over = game.acting is None
    candidates = (*last, *waiting, *ours) if over else (game.acting, *waiting, *last, *ours)
    return next(runner for runner in candidates if runner is not None and runner in sight.runners)


def _ours(log: ChaseLog, focus: int) -> int:
    """The runner in focus if it is on the players' side, or else the first of them in play."""
    game = log.game
    ours = game.scenario.on(log.side or game.seating.side)
    return focus if focus in ours else (*game.referee.in_play(game.chase, ours), *ours)[0]


def _last_rolls(log: ChaseLog, story: list[int]) -> tuple[RollLine, ...]:
    """The last two rolls of the players' side, unless a person has chosen something since."""
    for number in story[:-7:-1]:
        entry = log.entry(number)
        if entry.side is log.game.seating.side and entry.rolls:
            return entry.rolls[-2:]
        if log.game.events[number].decided:
            break
    return ()
