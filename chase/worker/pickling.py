"""How values are pickled on their way to and from the worker process."""

import pickle
from inspect import isfunction
from io import BytesIO
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary, WeakValueDictionary

from chase.engine.action import ActionKind
from chase.engine.actions import action_kinds
from chase.engine.track import Track

_keys: WeakKeyDictionary[Track, bytes] = WeakKeyDictionary()
_tracks: WeakValueDictionary[bytes, Track] = WeakValueDictionary()


def dumps(value: object) -> bytes:
    """Pickle a value so that each `Track` and `ActionKind` keeps its identity across processes.

    The odds tables are cached by track, so the same track must arrive as the same object each time.
    """
    buffer = BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Track):
            if value not in _keys:
                _register(value, pickle.dumps((uuid4(), value.scenario)))
            return _track_for, (_keys[value],)
        if isinstance(value, ActionKind):
            return _kind_named, (value.name,)
        if isinstance(value, Exception) and isfunction(type(value).__init__):
            # Pickle would call the constructor with `args`, which a custom one need not accept.
            return type(value).__new__, (type(value), *value.args), vars(value)
        return NotImplemented


def _kind_named(name: str) -> ActionKind:
    return action_kinds()[name]


def _track_for(key: bytes) -> Track:
    """The key holds the scenario, so a restarted worker can rebuild any track."""
    if (track := _tracks.get(key)) is None:
        _register(track := Track(pickle.loads(key)[1]), key)
    return track


def _register(track: Track, key: bytes) -> None:
    _keys[track], _tracks[key] = key, track
