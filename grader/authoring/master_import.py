"""Make an exercise of a master notebook, and bring it up to date when the master changes."""

import re
from pathlib import Path
from typing import NamedTuple

import msgspec
from anyascii import anyascii

from grader.authoring.course_files import Files
from grader.authoring.imported_files import write_import
from grader.authoring.master_settings import lacking_packages, settings_for
from grader.course.model import PUBLIC_CHECKS, Exercise, ExerciseFile
from grader.course.rules import rules_markdown
from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.notebooks.master import Master, inside
from grader.notebooks.read import read_master
from grader.notebooks.student_copy import public_checks, student_notebook
from grader.notebooks.used_files import UsedFiles, used_files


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
    _refuse_taken_id(root, id, path, master, is_chosen=bool(chosen))
    used = used_files(master, path, root / "exercises" / id)
    files = _exercise_files(master, path, used, root, id)
    sources = {f"solutions/{id}/{path.name}": path} | {f"solutions/{id}/{inside(n)}": f for n, f in used.secret.items()}
    sources |= {_public_place(name, id): file for name, file in used.public.items()}
    warnings = [*used.warnings, *_far_files(used), *lacking_packages(master, used)]
    changed, set_aside = write_import(root, id, files, sources, keeps_the_rest=is_in_place)
    return Imported(id, master, used, changed, warnings + set_aside)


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


def _refuse_taken_id(root: Path, id: str, path: Path, master: Master, is_chosen: bool) -> None:
    secret, public = root / "solutions" / id, root / "exercises" / id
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


def _exercise_files(master: Master, path: Path, used: UsedFiles, root: Path, id: str) -> Files:
    """The public files that are made from the master."""
    stubs = {inside(name): stub.encode() for name, stub in used.edited.items() if stub is not None}
    existing = root / "exercises" / id / "exercise.yaml"
    own = {path.name: student_notebook(master, id, _remarks(existing)), PUBLIC_CHECKS: public_checks(master), **stubs}
    own["exercise.yaml"] = settings_for(master, path, used, existing)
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


def _is_beside(name: str) -> bool:
    return name.startswith("../") and not name.startswith("../../")


def _public_place(name: str, id: str) -> str:
    """`../data/x.csv` goes to exercises/data/, where the same path finds it."""
    return f"exercises/{name[3:]}" if _is_beside(name) else f"exercises/{id}/{inside(name)}"


def _far_files(used: UsedFiles) -> list[str]:
    far = [name for name in used.public if name.startswith("../../")]
    advice = "Grading finds it by its name, but a student's own run will not. Move it beside the master."
    return [f"{name} lies far from the master, and is handed out as {inside(name)}. {advice}" for name in far[:5]]
