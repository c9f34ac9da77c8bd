"""The user's parties: named lists of character files, kept in `parties.toml` in the data folder.

`remembered()` is the party that was used last. Its `members` give the runners and their files.
Every function reads the file afresh, and raises BadFileError if it cannot be read or written.
A change that is not allowed raises ValidationError.
"""

from collections.abc import Sequence
from contextlib import suppress
from os.path import isfile
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from chase.play.data_folder import home
from chase.scenario import limits
from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.files import is_bundled, refusal, unused, write_or_refuse
from chase.scenario.model import Runner, fold
from chase.scenario.quantities import ValidationError
from chase.scenario.sheet_lookup import in_cast, name_of
from chase.scenario.toml_text import parse_toml, read_text
from chase.scenario.values import NAME
from chase.scenario.writing import laid_out

FIRST_NAME = "My party"
_VERSION = 1


@frozen
class Member:
    """One of a party. It has either a `runner`, or the `error` that kept its file from loading."""

    sheet: str
    """As stored: a name from the cast, or a path that is absolute or from the data folder."""
    path: Path
    runner: Runner | None = None
    error: BadFileError | None = None

    @property
    def name(self) -> str:
        return self.runner.name if self.runner else name_of(self.path)

    @property
    def was_pasted(self) -> bool:
        return self.path.parent == _pasted_folder()


@frozen
class Party:
    name: str
    sheets: tuple[str, ...] = ()

    def members(self) -> list[Member]:
        """Load each member's file as it is now."""
        return list(map(_member, self.sheets))

    def runners(self) -> dict[Path, Runner]:
        """The runners by their files. Raises BadFileError if a file has gone or is faulty."""
        members = self.members()
        for error in (member.error for member in members if member.error):
            raise error
        return {member.path: member.runner for member in members if member.runner}

    def namesake(self, name: str) -> Member | None:
        return next((member for member in self.members() if fold(member.name) == fold(name)), None)


def saved() -> list[Party]:
    """Every party, beginning with the one that was used last."""
    if not _file().exists():
        return []
    table = parse_toml(read_text(_file()), str(_file()))
    version, listed = table.get("version", _VERSION), table.get("party", [])
    if not isinstance(version, int):
        raise refusal(_file(), f"version must be a whole number: write version = {_VERSION}")
    if version > _VERSION:
        raise refusal(_file(), "a newer Chase Scene wrote it: upgrade to open it")
    tables = listed if isinstance(listed, list) else [None]
    return [_read_party(number, each) for number, each in enumerate(tables, 1)]


def _read_party(number: int, table: Any) -> Party:
    with suppress(KeyError, TypeError, ValidationError):
        name, sheets = NAME.read(table["name"]), table["members"]
        if isinstance(sheets, list) and all(isinstance(sheet, str) for sheet in sheets):
            return Party(name, tuple(sheets))
    mend = "it needs a name and a list of members: mend the file, or move it away"
    raise BadFileError(str(_file()), [Fault(f"[[party]] number {number}", mend)])


def remembered() -> Party | None:
    """The party that was used last, if there is any."""
    return next(iter(saved()), None)


def named(name: str) -> Party:
    """The party with this name in any case, or else an empty one that is not saved yet."""
    name = NAME.read(name)
    return next((party for party in saved() if fold(party.name) == fold(name)), Party(name))


def remember(name: str) -> None:
    """Make this the party that was used last, creating it if need be."""
    _store(named(name))


def create(name: str) -> None:
    _store(Party(_unused_name(name, saved())))


def rename(old: str, new: str) -> None:
    others = _others(old)
    _write_all([evolve(named(old), name=_unused_name(new, others)), *others])


def delete(name: str) -> None:
    """Forget a party. Its members' files stay where they are."""
    _write_all(_others(name))


def add_file(name: str, path: Path, *, replace: bool = False) -> None:
    """Add a character file to a party. With `replace`, it takes the place of any namesake."""
    party, runner = named(name), load_sheet(path)
    path = path.resolve()
    old = party.namesake(runner.name)
    if old and not replace:
        raise ValidationError(f"{party.name} has {old.name} already")
    if not old and len(party.sheets) >= limits.RUNNERS:
        raise ValidationError(f"a party holds no more than {limits.RUNNERS} members")
    # These two forms still lead to the file after an upgrade, or a move of the data folder.
    if is_bundled(path):
        sheet = path.stem
    else:
        sheet = (
            path.relative_to(_folder()) if path.parent == _pasted_folder() else path
        ).as_posix()
    sheets = [sheet if old and each == old.sheet else each for each in party.sheets]
    _store(evolve(party, sheets=tuple(dict.fromkeys([*sheets, sheet]))))


def add_pasted(name: str, character: str, toml: str) -> Path:
    """Write a character file in the data folder, and add it in place of any namesake.

    An earlier paste is overwritten, so that chases which name its file follow a level-up.
    """
    old = named(name).namesake(character)
    path = old.path if old and old.was_pasted else unused(_pasted_folder(), character, ".toml")
    write_or_refuse(path, toml)
    add_file(name, path, replace=True)
    return path


def remove(name: str, member: Member) -> None:
    """Take a member out of a party. Its file stays where it is."""
    party = named(name)
    _store(evolve(party, sheets=tuple(sheet for sheet in party.sheets if sheet != member.sheet)))


def _member(sheet: str) -> Member:
    path = in_cast(sheet) or _folder() / sheet
    if not isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name
        mend = "this file has gone: put it back, or remove this member and add it again"
        return Member(sheet, path, error=refusal(path, mend))
    try:
        return Member(sheet, path, load_sheet(path))
    except BadFileError as error:
        return Member(sheet, path, error=error)


def _folder() -> Path:
    return home().resolve()


def _file() -> Path:
    return _folder() / "parties.toml"


def _pasted_folder() -> Path:
    return _folder() / "characters"


def _others(name: str) -> list[Party]:
    return [party for party in saved() if fold(party.name) != fold(name)]


def _unused_name(name: str, parties: Sequence[Party]) -> str:
    name = str(NAME.read(name))
    if any(fold(party.name) == fold(name) for party in parties):
        raise ValidationError(f'there is a party called "{name}" already: choose another name')
    return name


def _store(party: Party) -> None:
    _write_all([party, *_others(party.name)])


def _write_all(parties: Sequence[Party]) -> None:
    tables = [{"name": party.name, "members": list(party.sheets)} for party in parties]
    text = laid_out({"version": _VERSION, "party": tables})
    write_or_refuse(_file(), f"# The first party is the one that was used last.\n{text}")
