"""The GM's rulings on the track: its light, its weather and its pieces."""

from attrs import evolve

from chase.engine.effects import ChangeTrack, Step
from chase.engine.node import Kind, Node
from chase.engine.state import IN_PLAY
from chase.engine.track import Track
from chase.play.game import Game
from chase.play.renumbering import renumbered
from chase.play.rulings import rule, ruling_event
from chase.scenario import limits
from chase.scenario.model import Fork, Piece, all_pieces, rebuilt, relit
from chase.scenario.quantities import ValidationError
from chase.scenario.validation import piece_errors
from chase.scenario.writing import to_table
from rules.conditions import Light, Weather


def change_light(game: Game, light: Light, *, everywhere: bool, reason: str = "") -> None:
    """Change the light; with `everywhere`, also on pieces that name their own."""
    track = Track(relit(game.scenario, light) if everywhere else evolve(game.scenario, light=light))
    rule(game, f"The light is now {light.words}", ChangeTrack(track), reason=reason)


def change_weather(game: Game, weather: Weather, *, everywhere: bool, reason: str = "") -> None:
    """Change the weather; with `everywhere`, also indoors and on pieces that name their own."""
    pieces = game.scenario.track
    if everywhere:
        pieces = rebuilt(pieces, lambda p: (evolve(p, weather=weather if p.indoors else None),))
    track = Track(evolve(game.scenario, weather=weather, track=pieces))
    rule(game, f"The weather is now {weather.words}", ChangeTrack(track), reason=reason)


def pieces_ahead(game: Game) -> list[Node]:
    """The pieces that someone has still to reach, and that nobody is part-way through."""
    track, states = game.now.track, [s for s in game.chase.states if s.status in IN_PLAY]
    rear = min((state.node for state in states), default=len(track.nodes))
    begun = {id(track[s.node].piece) for s in states if s.offset or s.midway}
    begun |= {id(track[s.node].piece) for s in states if track[s.node].kind is Kind.HIDE}
    return [
        node
        for node in track.nodes[rear:]
        if isinstance(node.piece, Piece)
        and node.kind not in (Kind.TRICK, Kind.HIDE, Kind.FORK)
        and id(node.piece) not in begun
    ]


def change_piece(game: Game, node: Node, piece: Piece, reason: str = "") -> None:
    old, new = to_table(node.piece), to_table(piece)
    changed = [
        key for key in old | new if old.get(key) != new.get(key) and key not in ("text", "notes")
    ]
    words = "".join(f", {key} {new.get(key, 'as usual')}" for key in changed).replace(",", ":", 1)
    _replace(game, node, piece, (piece,), f"{node.name} is changed{words}", reason)


def add_piece(game: Game, before: Node, piece: Piece, reason: str = "") -> None:
    """Add a piece before one of the pieces ahead, or before the main finish."""
    words = f"{piece.title} is added before {before.name}"
    if isinstance(before.piece, Piece):
        _replace(game, before, piece, (piece, before.piece), words, reason)
    else:
        _restage(game, (*game.scenario.track, piece), piece, before.index, 0, words, reason)


def _replace(
    game: Game, node: Node, new: Piece, pieces: tuple[Piece, ...], words: str, reason: str
) -> None:
    own = [other.index for other in game.now.track.nodes if other.piece is node.piece]
    changed = rebuilt(game.scenario.track, lambda old: pieces if old is node.piece else (old,))
    _restage(game, changed, new, own[0], 0 if len(pieces) > 1 else len(own), words, reason)


def _restage(
    game: Game,
    pieces: tuple[Piece, ...],
    new: Piece,
    first: int,
    removed: int,
    words: str,
    reason: str,
) -> None:
    if isinstance(new, Fork):
        raise ValidationError("a fork cannot be added in the middle of a chase")
    if mends := list(piece_errors(new)):
        raise ValidationError("; ".join(mends))
    if sum(1 for _ in all_pieces(pieces)) > limits.PIECES:
        raise ValidationError(f"a track holds {limits.PIECES:,} pieces at most")
    track = Track(evolve(game.scenario, track=pieces))
    chase = renumbered(game.chase, game.now.track, track, first, removed)
    game.add(ruling_event(game, words, Step(chase, track=track), reason, secret=True))
