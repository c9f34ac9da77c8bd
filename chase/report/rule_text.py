"""Putting an action into words: its name, its rolls and the rule at work."""

from collections.abc import Iterator
from string import Template

from chase.engine.action import ActionKind, Choice
from chase.engine.actions.jumping import JUMP
from chase.engine.actions.wind import FOCUS_RULE, SPRINT, is_focused
from chase.engine.effects import Cause
from chase.engine.state import Dropped
from chase.engine.track import Track
from chase.play.record import ActionRecord, Event, RollRecord
from chase.play.visibility import Sight
from chase.report.formatting import counted, inside, length, sentence, the
from chase.scenario.model import Finish, Outcome
from rules.check import Check, total, working
from rules.figures import figure, signed

_OUTCOMES = {
    Outcome.FELL: "A runner who trips gets only as far as a careful move, and must then get up.",
    Outcome.STEADIED: "Sense of Balance saves the fall.",
    Outcome.FELL_SHORT: "A failed jump ends at the bottom.",
    Outcome.LANDED_HARD: "A failed landing does its damage, and costs the next action.",
    Outcome.BAITED: "A pursuer that comes to bait rolls once to see if it stops for it.",
}
_IN_STRIDE = "The obstacle is taken in stride."
_CHECKS = {"chance": "Percentile", "bait": "Takes the bait", "attack": "To hit"}
_PURPOSES = {
    "attack": "to hit",
    "bait": "to see if it takes the bait",
    "chance": "percentile dice",
    "dodge": "to dodge",
    "jump": "to jump",
    "leap": "to leap",
    "save": "to save",
    "strike": "to strike",
}


def action_name(action: ActionRecord | Choice, track: Track, sight: Sight | None = None) -> str:
    """An action's label. With `sight`, it names only a runner that the viewer knows of."""
    target = "something"
    if action.target is not None and (sight is None or action.target in sight.known):
        target = inside(track.scenario.runners[action.target].name)
    name = filled_label(action.kind, target, track[action.node].name, action.detail)
    name += " with Focus" * is_focused(action.kind, action.detail)
    return f"Drop, {name[:1].lower()}{name[1:]}" if action.drops is not Dropped.NOTHING else name


def filled_label(kind: ActionKind, target: str, piece: str, detail: str = "") -> str:
    """The label of a kind of action, with every blank filled in."""
    blanks = {"piece": piece, "place": the(piece), "target": target, "detail": detail}
    return Template(kind.label).substitute(blanks)


def route_names(routes: tuple[int, ...], track: Track) -> str:
    return ", then ".join(route.name for entry in routes if (route := track[entry].route))


def check_name(check: Check) -> str:
    name = _CHECKS.get(check.name) or sentence(check.name)
    if check.name == "damage":
        return f"{sentence(check.about)} damage"
    if check.name == "healing":
        return name
    return f"{name} {check.about}".rstrip()


def rolls_for(check: Check) -> str:
    """What follows `Joe rolls`, such as `to dodge` or `Perception`."""
    if purpose := _PURPOSES.get(check.name):
        return f"{purpose} {check.about}".rstrip()
    return check_name(check)


def needs(check: Check) -> str:
    """The dice and the target of a check, such as `d100, 78 or under`."""
    if check.target is None:
        return str(check.dice)
    return f"{check.dice}, {check.target} or {'more' if check.high else 'under'}"


def the_sum(check: Check) -> str:
    """The terms that add up to a check's target."""
    terms = [term.words(first=not place) for place, term in enumerate(check.terms)]
    if terms and check.name in ("chance", "bait"):
        terms[0] = f"a flat {figure(check.terms[0].value)}% chance"
    words = ", ".join(terms)
    if check.target is not None and (raw := total(check.terms) // 1) != check.target:
        limit = "over" if raw > check.target else "under"
        words += f" = {figure(raw)}, but never {limit} {check.target}"
    if check.bonus_terms:
        bonus = "the die gets " + " and ".join(term.words() for term in check.bonus_terms)
        words = f"{words}; {bonus}" if words else bonus
    return words


def sum_as_seen(check: Check, sight: Sight, roller: int) -> str:
    """A check's terms, as one viewer may read them. A contest's would give away a foe's P.S."""
    if not sight.shows_sheet(roller):
        return ""
    return "a contest of strength" if check.name == "strength" and not sight.gm else the_sum(check)


def roll_line(rolled: RollRecord, *alike: RollRecord, figures: bool = True) -> str:
    """A roll in words: `Running 91 > 78 ✗`, or without `figures`, `Running ✗`.

    `alike` are more rolls of the same check, with the same result.
    """
    check, name = rolled.check, check_name(rolled.check)
    if check.target is None:
        totals = ", ".join(str(each.total) for each in (rolled, *alike))
        return f"{name} {check.dice}: {totals}" if figures else f"{name}: {totals}"
    mark = "✓" if rolled.passed else "✗"
    if not figures:
        return f"{name} {mark}"
    if rolled.called:
        return f"{name} {check.target}: {'passed' if rolled.passed else 'failed'} {mark}"
    sign = ("<≥" if check.high else ">≤")[rolled.passed]
    bonus = signed(check.dice.plus) if check.dice.plus else ""
    faces = ", ".join(f"{each.face}{bonus}" for each in (rolled, *alike))
    return f"{name} {faces} {sign} {check.target} {mark}"


def roll_as_seen(rolled: RollRecord, sight: Sight, actor: int | None = None) -> str:
    """A roll as one viewer may read it, with the roller's name unless that is the `actor`."""
    words = roll_line(rolled, figures=sight.shows_sheet(rolled.runner))
    return words if rolled.runner == actor else f"{sight.name_of(rolled.runner)}: {words}"


def jump_account(action: ActionRecord) -> str:
    return action.summary + (f" ({working(action.terms)})" if action.terms else "")


def action_rule(action: ActionRecord, track: Track, metres: bool) -> str:
    """The rule behind a choice, before any dice."""
    return " ".join(_action_rules(action, track, metres).values())


def _action_rules(action: ActionRecord, track: Track, metres: bool) -> dict[str, str]:
    rules = {FOCUS_RULE: FOCUS_RULE} if is_focused(action.kind, action.detail) else {}
    if action.kind is JUMP:
        return rules | {(account := jump_account(action)): account}
    node = track[action.node]
    if rule := action.kind.figures or action.kind.rule:
        rules[rule] = Template(rule).substitute(
            distance=length(action.distance, metres),
            safe=length(action.safe, metres),
            limit=action.limit,
            place=the(node.name),
            actions=counted(node.piece.actions) if isinstance(node.piece, Finish) else "",
        )
    if action.summary:
        rules[_IN_STRIDE] = f"{_IN_STRIDE} {jump_account(action)}"
    return rules


def rules_at_work(event: Event, metres: bool) -> dict[str, str]:
    """The rules that an action followed, with its figures. A rule's key is the same every time."""
    if event.action is None:
        return {}
    rules = _action_rules(event.action, event.track, metres)
    return rules | {rule: rule for rule in _rules_of_the_outcome(event, event.action)}


def _rules_of_the_outcome(event: Event, action: ActionRecord) -> Iterator[str]:
    made = {rolled.check.name for rolled in event.rolls}
    if any(r.check.name == "perception" and r.passed and not r.at_contact for r in event.rolls):
        if "running" not in made:
            yield "A runner who sees the way needs no Running roll."
        elif action.kind is SPRINT:
            yield "A sprint takes a Running roll even when the way is seen."
        elif event.scenario.perception_waives_roll:
            yield "Wet ground takes a Running roll even when the way is seen."
    if action.charge and any(verdict.by == event.runner for verdict in event.verdicts):
        yield "A jump onto a foe counts as a charge."
    if any(verdict.cause is Cause.OVERPOWERED for verdict in event.verdicts):
        yield "A runner that is still held after one melee is caught."
    if event.outcome in _OUTCOMES:
        yield _OUTCOMES[event.outcome]
