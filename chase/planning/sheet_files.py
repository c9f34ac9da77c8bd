"""Taking the changes that a chase makes to a runner back to its character file."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from chase.planning.document import Document, edited
from chase.planning.draft import Draft
from chase.planning.editing import valid_scenario
from chase.planning.parts import Address, Edit, parts, reach, standard_name
from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError
from chase.scenario.files import encoded_like, is_bundled, write_or_refuse
from chase.scenario.key import Key
from chase.scenario.keys import KEYS, OF_ONE_CHASE
from chase.scenario.model import Runner, fold
from chase.scenario.quantities import ValidationError
from chase.scenario.sheet_lookup import sheet_path
from chase.scenario.skills import skill_name
from chase.scenario.toml_text import read_text
from chase.scenario.values import bare
from chase.scenario.writing import written

_OF_A_SHEET = {key.name: key for key in KEYS[Runner] if key.name not in ("name", *OF_ONE_CHASE)}


def file_of(draft: Draft, address: Address) -> Path | None:
    """The character file that a runner names, unless it is one of the cast, which never change."""
    name = Document(draft.text).table((*address, "sheet"))
    path = None if name is None else sheet_path(str(name), draft.folder)
    return path if path and not is_bundled(path) else None


def own_values(draft: Draft, address: Address) -> dict[str, Any]:
    """What the chase itself says of a runner's sheet, as written, by each key's standard name."""
    table = Document(draft.text).table(address)
    table = table[0] if isinstance(table, list) else table
    return {name: v for key, v in table.items() if (name := standard_name(key)) in _OF_A_SHEET}


def labels_of(names: Collection[str]) -> list[str]:
    return [_OF_A_SHEET[name].label for name in names]


def move_to_file(draft: Draft, address: Address, path: Path, names: Collection[str]) -> None:
    """Write these keys of a runner to its character file, and take them out of the chase."""
    runner, values = parts(valid_scenario(draft))[address], own_values(draft, address)
    assert isinstance(runner, Runner)
    update_file(path, runner, {name: values[name] for name in names if name in values})
    draft.follow_sheets()
    draft.change(edited(draft.text, [Edit(address, name, None) for name in names]))


def differences(path: Path, runner: Runner) -> dict[str, Any]:
    """The values in which a runner differs from a character file. None is a key's default."""
    old = load_sheet(path)
    values = {name: written(key, runner) for name, key in _OF_A_SHEET.items()}
    return {name: v for name, v in values.items() if v != written(_OF_A_SHEET[name], old)}


def update_file(path: Path, runner: Runner, values: Mapping[str, Any]) -> None:
    """Give a character file these values of `runner`'s, leaving its other lines as they are."""
    try:
        old, document = load_sheet(path), Document(read_text(path))
        for name, value in values.items():
            if name == "power":
                _set_powers(document, value or [])
            elif name in ("skills", "other"):
                _set_entries(document, _OF_A_SHEET[name], old, runner)
            else:
                document.set((), name, value)
        load_sheet(path, document.text)
        write_or_refuse(path, encoded_like(document.text, path.read_bytes()))
    except BadFileError as error:
        raise ValidationError(f"{path.name} was left as it is: {error.faults[0]}") from None


def _set_powers(document: Document, powers: Any) -> None:
    """Each power takes the place of the file's one of the same name, or else comes last."""
    for power in _as_list(powers):
        listed = _as_list(document.table(("power",)) or [])
        names = [fold(str(reach(one, ("name",)))) for one in listed]
        if (name := fold(str(reach(power, ("name",))))) not in names:
            document.insert(("power", len(listed)), power)
            continue
        old = listed[number := names.index(name)]
        new = {standard_name(key): value for key, value in power.items()}
        for key in dict.fromkeys([*map(standard_name, old), *new]):
            if reach(old, (key,)) != new.get(key):
                document.set(("power", number), key, new.get(key))


def _set_entries(document: Document, key: Key, old: Runner, new: Runner) -> None:
    """Change skills, or `other`, one by one, under the names that the file has for them."""
    before, after = written(key, old) or {}, written(key, new) or {}
    if not isinstance(document.table((key.name,)) or {}, dict):
        document.set((), key.name, before | after)
        return
    for name in (name for name in after if after[name] != before.get(name)):
        places = [(at, s) for at in ((key.name,), ()) for s in document.table(at) or {}]
        same = (place for place in places if _entry_name(*place) == bare(name))
        document.set(*next(same, ((key.name,), name)), after[name])


def _entry_name(within: Address, spelling: str) -> str:
    # At the top of a file, `climb` and `swim` can be distances.
    if within or standard_name(spelling) not in _OF_A_SHEET:
        with suppress(ValidationError):
            return bare(skill_name(spelling))
    return bare(spelling)


def _as_list(tables: Any) -> list[Any]:
    return tables if isinstance(tables, list) else [tables]
