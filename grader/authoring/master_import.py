"""Make an exercise of a master notebook, and bring it up to date when the master changes."""

import hashlib
import importlib.util
import os
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import yaml
from anyascii import anyascii

from grader.authoring.course_files import Files
from grader.course.model import PUBLIC_CHECKS, Exercise, ExerciseFile
from grader.course.rules import rules_markdown
from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.files import file_digest, write_whole
from grader.notebooks.master import Master, inside
from grader.notebooks.read import read_master
from grader.notebooks.student_copy import public_checks, student_notebook
from grader.notebooks.used_files import UsedFiles, used_files
from grader.source.imports import packages_imported_by

_RECORD = ".imported.json"
# As generous as nbgrader is with a cell. Variables can be whole data sets.
_LIMITS = {"cpu_seconds": 30, "file_seconds": 300, "memory_mb": 4096, "reply_mb": 256}
_ALWAYS_THERE = {"otter", "grader", "google", "IPython"}


class _LastImport(msgspec.Struct):
    """What the last import wrote, by digest: the next one replaces or removes only that."""

    format: int
    files: dict[str, str]


class Imported(NamedTuple):
    id: str
    master: Master
    files: UsedFiles
    changed: list[str]
    warnings: list[str]


def import_master(path: Path, root: Path, id: str | None = None) -> Imported:
    path, root = path.resolve(), root.resolve()
    master = read_master(path)
    is_in_place = path.parent.parent == root / "solutions"
    chosen, id = id, id or (path.parent.name if is_in_place else _id_from(path.stem))
    if not re.fullmatch(r"\w[\w.-]*", id, re.ASCII):
        raise UserError(f"{id!r} cannot be an exercise's id. Give --id with letters, digits and hyphens only.")
    if path.is_relative_to(root / "exercises"):
        raise UserError(f"{path}: students get all of exercises/. Move the master out of it, and import it again.")
    record = _last_import(root, id, path, master, is_chosen=bool(chosen))
    used = used_files(master, path, root / "exercises" / id)
    files = _exercise_files(master, path, used, root, id)
    sources = {f"solutions/{id}/{path.name}": path} | {f"solutions/{id}/{inside(n)}": f for n, f in used.secret.items()}
    sources |= {_public_place(name, id): file for name, file in used.public.items()}
    warnings = [*used.warnings, *_far_files(used), *_lacking_packages(master, used)]
    changed = _write(root, id, files, sources, record, warnings, keeps_the_rest=is_in_place)
    return Imported(id, master, used, changed, warnings)


def drifted_files(exercise: Exercise) -> list[str]:
    """The public files that are not what the master in solutions/ now gives."""
    master, root = read_master(exercise.reference), exercise.folder.parents[1]
    used = used_files(master, exercise.reference, exercise.folder)
    files = _exercise_files(master, exercise.reference, used, root, exercise.id)
    return [name for name, content in files.items() if not _says_the_same(root / name, content)]


def _says_the_same(path: Path, content: bytes) -> bool:
    """Git may change the ends of lines, and Jupyter rewrites a notebook that is only opened."""
    if not path.is_file():
        return False
    if path.suffix != ".ipynb":
        return path.read_bytes().splitlines() == content.splitlines()
    try:
        own, other = (
            [("".join(c["source"]), c.get("outputs") or []) for c in msgspec.json.decode(text)["cells"]]
            for text in (path.read_bytes(), content)
        )
    except (msgspec.DecodeError, KeyError, TypeError):
        return False
    return own == other


def _id_from(stem: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", anyascii(stem).lower()).strip("-") or "notebook"


def _last_import(root: Path, id: str, path: Path, master: Master, is_chosen: bool) -> _LastImport:
    secret, public = root / "solutions" / id, root / "exercises" / id
    try:
        record = msgspec.json.decode((secret / _RECORD).read_bytes(), type=_LastImport)
    except (OSError, msgspec.DecodeError):
        record = _LastImport(1, {})
    taken = f"{public}: there is another exercise of that name. Give this one its own with --id."
    if (public / "exercise.yaml").exists():
        file = str(YamlFile(public / "exercise.yaml").data.get("file"))
        if not file.endswith(".ipynb"):
            raise UserError(taken)
        if not is_chosen and (secret / file).is_file() and not (secret / file).samefile(path):
            # Two assignments may both have a problem1.ipynb.
            old, new = (
                {c.handed_out for c in one.cells if c.handed_out} for one in (read_master(secret / file), master)
            )
            if len(old & new) < len(old) / 2:
                raise UserError(f"{taken} To replace it, give --id {id}.")
    return record


def _exercise_files(master: Master, path: Path, used: UsedFiles, root: Path, id: str) -> Files:
    """The public files that are made from the master."""
    stubs = {inside(name): stub.encode() for name, stub in used.edited.items() if stub is not None}
    existing = root / "exercises" / id / "exercise.yaml"
    own = {path.name: student_notebook(master, id, _remarks(existing)), PUBLIC_CHECKS: public_checks(master), **stubs}
    own["exercise.yaml"] = _settings(master, path, used, existing)
    return {f"exercises/{id}/{name}": content for name, content in own.items()}


def _remarks(existing: Path) -> dict[str | None, str]:
    """What students must know of the instructor's settings, by question. None stands for the whole notebook."""
    if not existing.exists():
        return {}
    settings = YamlFile(existing).read(ExerciseFile)
    remarks: dict[str | None, str] = {None: rules_markdown(settings.do_not_use)}
    for task in (task for task in settings.tasks if not task.manual):
        remarks[task.id] = f"{'*Extra credit.* ' * task.extra}{rules_markdown(task.do_not_use)}".strip()
    return remarks


def _settings(master: Master, path: Path, used: UsedFiles, existing: Path) -> bytes:
    """What the instructor has added to exercise.yaml, such as hints or limits, is kept."""
    old: dict[str, Any] = YamlFile(existing).data if existing.exists() else {}
    old_tasks = {task.get("id"): task for task in old.get("tasks") or () if isinstance(task, dict)}
    tasks = []
    for question in master.questions:
        kept = {k: v for k, v in old_tasks.get(question.id, {}).items() if k not in ("manual", "partial")}
        is_partial = not (question.manual or question.all_or_nothing)
        points = round(question.points, 6)
        task = kept | {"id": question.id, "points": int(points) if points == int(points) else points}
        tasks.append(task | ({"manual": True} if question.manual else {"partial": True} if is_partial else {}))
    new = {"title": _title(master, path), "file": path.name, "limits": _LIMITS} | old | {"file": path.name}
    new |= {"files": sorted(map(inside, used.edited))} if used.edited or "files" in old else {}
    if packages := sorted({*_packages(master, used), *old.get("packages", ())} - _local_modules(used, existing.parent)):
        new["packages"] = packages
    has_secrets = used.secret or any(test.hidden for question in master.questions for test in question.tests)
    if has_secrets or (master.seed and master.seed.variable):
        new.pop("hidden_tests", None)
    else:
        new.setdefault("hidden_tests", False)
    new["tasks"] = tasks
    if new == old:
        return existing.read_bytes()
    return yaml.safe_dump(new, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100).encode()


def _title(master: Master, path: Path) -> str:
    prose = "\n".join(cell.handed_out or "" for cell in master.cells[:6] if cell.kind == "markdown")
    # A lesser heading at the very top is a title too. Further down it names a part.
    heading = re.search(r"(?m)^# +(.+)", prose) or re.match(r"\s*#{2,3} +(.+)", prose)
    return (re.sub(r"<[^>]*>|[*`#]", "", heading[1]).strip()[:100] if heading else "") or path.stem


def _packages(master: Master, used: UsedFiles) -> set[str]:
    """What the students' own copy imports. The libraries of a solution would be a hint."""
    shown = [cell.handed_out or "" for cell in master.cells if cell.kind == "code"]
    return _libraries([*shown, *(f.read_text("utf-8", "replace") for f in used.public.values() if f.suffix == ".py")])


def _libraries(sources: list[str]) -> set[str]:
    lines = [line for source in sources for line in re.findall(r"(?m)^\s*(?:import|from) .*", source)]
    names = packages_imported_by(*(line.partition("#")[0] for line in lines))
    return names - {*sys.stdlib_module_names, *_ALWAYS_THERE}


def _local_modules(used: UsedFiles, folder: Path) -> set[str]:
    names = [*used.public, *used.secret, *(path.relative_to(folder).as_posix() for path in folder.rglob("*.py"))]
    return {part.removesuffix(".py") for name in names if name.endswith(".py") for part in name.split("/")}


def _lacking_packages(master: Master, used: UsedFiles) -> list[str]:
    code = [cell.source for cell in master.cells if cell.kind == "code" and cell.role != "ignored"]
    names = _libraries([*code, *used.texts]) - _local_modules(used, Path(os.devnull))
    lacking = sorted(name for name in names if not importlib.util.find_spec(name))
    return [f"The master imports {', '.join(lacking)}, which this machine lacks. Install it beside the grader."] * bool(
        lacking
    )


def _is_beside(name: str) -> bool:
    return name.startswith("../") and not name.startswith("../../")


def _public_place(name: str, id: str) -> str:
    """`../data/x.csv` goes to exercises/data/, where the same path finds it."""
    return f"exercises/{name[3:]}" if _is_beside(name) else f"exercises/{id}/{inside(name)}"


def _far_files(used: UsedFiles) -> list[str]:
    far = [name for name in used.public if name.startswith("../../")]
    advice = "Grading finds it by its name, but a student's own run will not. Move it beside the master."
    return [f"{name} lies far from the master, and is handed out as {inside(name)}. {advice}" for name in far[:5]]


def _write(
    root: Path,
    id: str,
    made: Files,
    copied: dict[str, Path],
    record: _LastImport,
    warnings: list[str],
    keeps_the_rest: bool,
) -> list[str]:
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
    return changed
