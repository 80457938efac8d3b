"""Write an import's files into the course, and lose nothing that a person has edited."""

import hashlib
from pathlib import Path

import msgspec

from grader.authoring.course_files import Files
from grader.errors import UserError
from grader.files import file_digest, write_whole

_RECORD = ".imported.json"


class _LastImport(msgspec.Struct):
    """What the last import wrote, by digest: the next one replaces or removes only that."""

    format: int
    files: dict[str, str]


def write_import(
    root: Path, id: str, made: Files, copied: dict[str, Path], keeps_the_rest: bool
) -> tuple[list[str], list[str]]:
    """Returns the files that changed, and a warning for each edited one that was set aside."""
    record, warnings = _last_import(root / "solutions" / id), []
    digests = {name: file_digest(file) for name, file in copied.items()}
    digests |= {name: hashlib.sha256(content).hexdigest() for name, content in made.items()}
    present = {name: file_digest(root / name) for name in digests | record.files if (root / name).is_file()}
    changed = [name for name, digest in digests.items() if present.get(name) != digest]
    edited = [name for name in changed if name in present and present[name] != record.files.get(name)]
    if shared := [name for name in edited if name.split("/")[1] != id]:
        raise UserError(f"{root / shared[0]}: the course has another file of this name. Rename one of the two.")
    for name in edited:
        if not name.endswith("exercise.yaml"):  # it may be someone's work
            aside = root / "solutions" / id / ".replaced" / f"{present[name][:8]}-{Path(name).name}"
            aside.parent.mkdir(parents=True, exist_ok=True)
            (root / name).replace(aside)
            warnings.append(f"{name} had been edited. That version is now {aside.relative_to(root).as_posix()}.")
    for name in changed:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(root / name, made[name] if name in made else copied[name].read_bytes())
    for name in record.files.keys() - digests.keys():
        is_own = name.split("/")[1:2] == [id] and ".." not in name.split("/")
        if keeps_the_rest and name.replace("exercises/", "solutions/", 1) not in digests:
            digests[name] = record.files[name]
        elif is_own and present.get(name) == record.files[name]:
            (root / name).unlink()
    write_whole(root / "solutions" / id / _RECORD, msgspec.json.format(msgspec.json.encode(_LastImport(1, digests))))
    return changed, warnings


def _last_import(secret_folder: Path) -> _LastImport:
    try:
        return msgspec.json.decode((secret_folder / _RECORD).read_bytes(), type=_LastImport)
    except (OSError, msgspec.DecodeError):
        return _LastImport(1, {})
