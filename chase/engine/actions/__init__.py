"""Everything that a runner can do. Any `ActionKind` in a module here is picked up by itself."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from chase.engine.action import ActionKind


@cache
def action_kinds() -> dict[str, ActionKind]:
    """Every kind of action, by name."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    found = (value for module in modules for value in vars(module).values())
    return {kind.name: kind for kind in found if isinstance(kind, ActionKind)}
