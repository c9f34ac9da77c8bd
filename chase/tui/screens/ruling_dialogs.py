"""The GM's menu: each ruling asks its few questions, and hands the answers to the game."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from attrs import NOTHING, evolve, fields
from textual.screen import Screen

from chase.controller import Controller, Reason
from chase.engine.actions.holding_door import HOLDING
from chase.engine.node import Kind, Node
from chase.engine.state import IN_PLAY, Ongoing, Status
from chase.engine.units import units
from chase.play import effect_rulings, rulings, track_rulings
from chase.play.dice import called_face
from chase.report.planning.form import usual_keys
from chase.report.rule_text import roll_as_seen
from chase.report.status_text import status_words
from chase.scenario import keys, limits, values
from chase.scenario.characters import cast
from chase.scenario.form_text import typed_from
from chase.scenario.key import Key, Nested
from chase.scenario.keys import KEYS
from chase.scenario.model import PIECES, Fork, Piece, Power, Runner, Side
from chase.scenario.quantities import ValidationError
from chase.tui.screens.dialogs import Item, Menu, numbered
from chase.tui.screens.form_dialog import FormDialog
from rules.check import Term, percentile

T = TypeVar("T")
Answers = dict[str, Any]

REASON = Key("reason", values.TEXT, "Optional. It goes in the GM’s log and journal")
ACTIONS = Key("actions", values.whole(0, limits.WAITING_ACTIONS), "How many actions it costs")
FEET = Key("feet", values.feet(limits.PIECE_FEET, -limits.PIECE_FEET), "On, or with a minus back")
DAMAGE = Key("damage", values.whole(-10_000, 10_000), "Hit points lost, or with a minus regained")
ROLLED = Key("rolled", values.NAME, "What the die shows, or pass or fail")
LABEL = Key("label", values.NAME, "What the runner does")
CHANCE = Key("chance", values.percent(1, 99), "Optional: a percentage to roll at or under")
EVERYWHERE = Key("everywhere", values.FLAG, "Also indoors, and on pieces that name their own")
LINE = Key("line", values.TEXT, "It goes in the log and the journal, for everyone")
_OF_POWERS = {key.name: key for key in KEYS[Power]}
EFFECT = [
    evolve(_OF_POWERS[name], help=words)
    for name, words in (
        ("spd", "A new Spd such as 44, or a change: +10, -5, x2, half"),
        ("lasts", "How many of the runner’s actions it lasts. If left empty, to the end"),
        ("bonus", "Added to percentage rolls, or with a minus taken off"),
        ("fly", "Flight at this Spd"),
        ("vision", "What the runner sees by"),
        ("name", "Optional: what the roster calls it"),
    )
]


class CancelledError(Exception):
    """The GM closed a menu."""


class RulingDialogs:
    """The menus and forms of the rulings. They offer only what the present viewer can see."""

    def __init__(self, screen: Screen[Any], controller: Controller) -> None:
        self._screen, self._controller, self._game = screen, controller, controller.game
        self._sight, self._metres = controller.log.sight(self._game.cursor), controller.metres

    async def open(self) -> None:
        items: list[Item[Callable[[], Awaitable[None]]]] = [
            Item("m", "Move a runner", self._move),
            Item("s", "Stall a runner", self._stall),
            Item("h", "Hurt or heal a runner", self._hurt),
            Item("f", "Free a runner: up, uncaught, owing nothing", self._free),
            Item("c", "Cast an effect on a runner: Spd, a bonus, flight, sight", self._effect),
            Item("o", "Take an effect off", self._end_effect),
            Item("a", "Add a runner", self._add),
            Item("x", "Remove a runner", self._remove),
            Item("r", "Change a roll", self._change_roll),
            Item("l", "Change the light", partial(self._conditions, "light")),
            Item("w", "Change the weather", partial(self._conditions, "weather")),
            Item("p", "Change a piece ahead", self._change_piece),
            Item("n", "Add a new piece ahead", self._add_piece),
            Item("e", "Something else", self._something_else),
        ]
        try:
            await (await self._pick("The GM’s last word", items))()
        except CancelledError:
            return

    async def write(self) -> None:
        apply: Callable[[Answers], None] = lambda a: rulings.write(self._game, a["line"])  # noqa: E731
        await self._ask("Write in the journal", [LINE], apply, needed=["line"], reason=False)

    async def _pick(self, title: str, items: Sequence[Item[T]], start: int = 0) -> T:
        if not items:
            self._screen.notify(f"{title}: there is none just now.", markup=False)
            raise CancelledError
        boxed = [Item(key, label, [value]) for key, label, value in items]
        picked = await self._screen.app.push_screen_wait(Menu(title, boxed, start=start))
        if picked is None:
            raise CancelledError
        return picked[0]

    async def _ask(
        self,
        title: str,
        asked: Sequence[Key],
        apply: Callable[[Answers], object],
        typed: Mapping[str, str] | None = None,
        *,
        needed: Sequence[str] = (),
        reason: bool = True,
        folded: Sequence[str] = (),
    ) -> None:
        def applied(answers: Answers) -> None:
            with self._controller.changing(Reason.RULING):
                apply({"reason": ""} | answers)

        keys = [*asked, REASON] if reason else asked
        dialog = FormDialog(title, keys, applied, typed, needed, folded)
        await self._screen.app.push_screen_wait(dialog)

    def _name(self, runner: int) -> str:
        return self._game.scenario.runners[runner].name

    def _runners(self, *, in_play: bool = True) -> list[tuple[str, int]]:
        states = self._game.chase.states
        return [
            (
                f"{self._name(runner)}  {status_words(self._sight, runner, self._metres)}",
                runner,
            )
            for runner in sorted(self._sight.known)
            if states[runner].status in IN_PLAY | {Status.CARRIED} or not in_play
        ]

    async def _who(self, title: str, *, in_play: bool = True) -> int:
        listed = self._runners(in_play=in_play)
        acting = next((n for n, (_, r) in enumerate(listed) if r == self._game.acting), 0)
        return await self._pick(title, numbered(listed), acting)

    def _places(self, nodes: Sequence[Node]) -> list[tuple[str, Node]]:
        track = self._game.now.track
        return [
            (node.name + (f"  ({route.name})" if (route := track[node.lane].route) else ""), node)
            for node in nodes
            if node.index in self._sight.nodes
        ]

    async def _move(self) -> None:
        game, runner = self._game, await self._who("Move whom?")
        nodes = [
            n
            for n in game.now.track.nodes
            if n.kind not in (Kind.TRICK, Kind.HIDE) and (n.before or not n.index)
        ]
        places: list[tuple[str, Node | None]] = [("So many feet on or back", None)]
        places += [(f"To {label}", node) for label, node in self._places(nodes)]
        node = await self._pick(f"Move {self._name(runner)}", numbered(places))

        def by_feet(answers: Answers) -> None:
            far = units(answers["feet"])
            rulings.move(game, runner, far, answers["reason"])

        title = f"Move {self._name(runner)}"
        if node is None:
            await self._ask(title, [FEET], by_feet, needed=["feet"])
        else:
            await self._ask(
                title, [], lambda a: rulings.move_to(game, runner, node.index, a["reason"])
            )

    async def _stall(self) -> None:
        runner = await self._who("Stall whom?")
        await self._ask(
            f"Stall {self._name(runner)}",
            [ACTIONS],
            lambda a: rulings.stall(self._game, runner, a["actions"], a["reason"]),
            {"actions": "1"},
            needed=["actions"],
        )

    async def _hurt(self) -> None:
        runner = await self._who("Hurt whom?")
        await self._ask(
            f"Hurt {self._name(runner)}",
            [DAMAGE],
            lambda a: rulings.hurt(self._game, runner, a["damage"], a["reason"]),
            needed=["damage"],
        )

    async def _free(self) -> None:
        runner = await self._who("Free whom?", in_play=False)
        title = f"Free {self._name(runner)}"
        await self._ask(title, [], lambda a: rulings.free(self._game, runner, a["reason"]))

    async def _remove(self) -> None:
        runner = await self._who("Remove whom?")
        title = f"Remove {self._name(runner)}"
        await self._ask(title, [], lambda a: rulings.remove(self._game, runner, a["reason"]))

    async def _effect(self) -> None:
        runner = await self._who("An effect on whom?")

        def apply(answers: Answers) -> None:
            reason, name, left = (answers.pop(key, None) for key in ("reason", "name", "lasts"))
            effect_rulings.give(self._game, runner, Ongoing(name or "", left, **answers), reason)

        await self._ask(f"An effect on {self._name(runner)}", EFFECT, apply)

    async def _end_effect(self) -> None:
        listed = [
            (f"{self._name(runner)}: {effect.name}", (runner, effect))
            for runner in self._sight.runners
            for effect in self._game.chase.states[runner].resources.ongoing
            if effect.name and effect != HOLDING and self._sight.shows_sheet(runner)
        ]
        runner, effect = await self._pick("Take off which effect?", numbered(listed))
        end = partial(effect_rulings.end, self._game, runner, effect)
        await self._ask(f"End {effect.name}", [], lambda a: end(a["reason"]))

    async def _add(self) -> None:
        sheets = self._game.scenario.runners
        known = [sheets[n] for n in self._sight.runners if self._sight.shows_sheet(n)]
        models = [
            (f"A new {side}", Runner(name=side.capitalize(), side=side, ps=12, spd=16))
            for side in Side
        ]
        models += [
            (f"Another like {name}", evolve(sheet, name=name, delay=0, orders={}))
            for name, sheet in {sheet.group or sheet.name: sheet for sheet in known}.items()
        ]
        models += [(f"{sheet.name}, {sheet.side}", sheet) for sheet in cast().values()]
        model = await self._pick("Add whom?", numbered(models))
        places: list[tuple[str, int | None]] = [("At its start, in feet along the track", None)]
        places += [(f"Beside {self._name(n)}", n) for _, n in self._runners()]
        beside = await self._pick("Where?", numbered(places))
        asked = [key for key in KEYS[Runner] if isinstance(key.kind, values.Kind)]
        unasked = ("sheet", "carried_by", *(() if beside is None else ("start",)))
        asked = [key for key in asked if key.name not in unasked]
        usual = (*usual_keys(model), "count")
        asked.sort(key=lambda key: key.name not in usual)
        folded = [key.name for key in asked if key.name not in usual]

        def join(answers: Answers) -> None:
            reason = answers.pop("reason")
            rulings.add(
                self._game, Runner(side=model.side, powers=model.powers, **answers), beside, reason
            )

        await self._ask(
            "Add a runner", asked, join, typed_from(asked, model), needed=["name"], folded=folded
        )

    async def _change_roll(self) -> None:
        game, log = self._game, self._controller.log
        rolls = [
            (roll_as_seen(rolled, log.sight(number)), (number, which))
            for number in rulings.rolled_lately(game)
            for which, rolled in enumerate(game.events[number].rolls)
            if log.sight(number).shows_roll(rolled)
        ]
        number, which = await self._pick(
            "Change which roll? Later dice and choices are kept", numbered(rolls)
        )
        check = game.events[number].rolls[which].check

        def change(answers: Answers) -> None:
            face, called = called_face(check, answers["rolled"])
            rulings.change_roll(game, number, which, face, called, answers["reason"])

        await self._ask("Change the roll", [ROLLED], change, needed=["rolled"])

    async def _conditions(self, what: str) -> None:
        kind: values.Kind = keys.LIGHT if what == "light" else keys.WEATHER
        word = await self._pick(f"The {what} becomes", numbered([(w, w) for w in kind.options]))
        change = track_rulings.change_light if what == "light" else track_rulings.change_weather

        def apply(answers: Answers) -> None:
            everywhere = answers.get("everywhere", False)
            change(self._game, kind.read(word), everywhere=everywhere, reason=answers["reason"])

        typed = {"everywhere": "true"}
        await self._ask(
            f"The {what} becomes {word}", [REASON, EVERYWHERE], apply, typed, reason=False
        )

    async def _change_piece(self) -> None:
        node = await self._pick(
            "Change which piece?", numbered(self._places(track_rulings.pieces_ahead(self._game)))
        )
        old = node.piece
        assert isinstance(old, Piece)
        await self._describe(
            f"Change {node.name}",
            type(old),
            old,
            partial(track_rulings.change_piece, self._game, node),
        )

    async def _add_piece(self) -> None:
        shapes = [(kind.capitalize(), shape) for kind, shape in PIECES.items() if shape is not Fork]
        shape = await self._pick("Add what?", numbered(shapes))
        ahead = [
            *track_rulings.pieces_ahead(self._game),
            *filter(lambda n: n.before, self._game.now.track.nodes[-1:]),
        ]
        node = await self._pick("Just before which piece?", numbered(self._places(ahead)))
        await self._describe(
            f"A new {shape.kind}", shape, None, partial(track_rulings.add_piece, self._game, node)
        )

    async def _describe(
        self, title: str, shape: type[Piece], old: Piece | None, use: Callable[[Piece, str], None]
    ) -> None:
        nested = [key for key in KEYS[shape] if isinstance(key.kind, Nested)]
        kept: Answers = {key.attribute: getattr(old, key.attribute, None) for key in nested}
        needed = [field.name for field in fields(shape) if field.default is NOTHING]
        open_to_us = [key for key in KEYS[shape] if key.name != "notes" or self._sight.gm]
        kept |= {} if self._sight.gm else {"notes": old.notes if old else ""}
        asked = sorted(
            (k for k in open_to_us if k not in nested),
            key=lambda k: k.name not in (*needed, "name"),
        )

        def apply(answers: Answers) -> None:
            reason = answers.pop("reason")
            use(shape(**kept, **answers), reason)

        await self._ask(title, asked, apply, typed_from(asked, old) if old else {}, needed=needed)

    async def _something_else(self) -> None:
        runner = await self._who("Who does something else?")

        def apply(answers: Answers) -> None:
            check, face = None, None
            if "chance" in answers:
                check = percentile("chance", (Term(answers["chance"], "set by the GM"),), (1, 99))
                face = called_face(check, answers["rolled"]) if "rolled" in answers else None
            elif "rolled" in answers:
                raise ValidationError("give the chance that it was rolled against")
            label, cost = answers["label"], answers["actions"]
            rulings.something_else(self._game, runner, label, cost, check, face, answers["reason"])

        asked = [
            LABEL,
            ACTIONS,
            CHANCE,
            evolve(ROLLED, help="Real dice; if left empty, the app rolls"),
        ]
        await self._ask(
            f"{self._name(runner)} does something else",
            asked,
            apply,
            {"actions": "1"},
            needed=["label", "actions"],
        )
