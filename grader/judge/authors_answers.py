"""The author's own answers as submissions: the reference, alone or under a mistake or an alternative."""

import ast
import os
from pathlib import Path

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.files import files_under, read_python
from grader.notebooks.overlay import solved_cells
from grader.notebooks.read import master_of
from grader.result import Suite
from grader.source.imports import packages_imported_by
from grader.source.notebook import NotebookCell
from grader.source.statements import defined_by, defined_names
from grader.submissions.notebooks import from_cells
from grader.submissions.submission import Submission

STUDENTS_CODE = "# grader: a student's code, for the task "  # starts a line in a file of mistakes/


def task_of_students_code(source: str) -> str:
    """Empty for a file that the author wrote."""
    marked = (line for line in map(str.strip, source.split("\n")) if line.startswith(STUDENTS_CODE))
    return next(marked, "").removeprefix(STUDENTS_CODE)


def authors_submission(exercise: Exercise, path: Path | None = None) -> Submission:
    """The reference, with the definitions in `path` taking the place of its own."""
    changes = read_python(path) if path else ""
    if task_of_students_code(changes):
        # A stranger wrote it, so its child gets neither the reference nor a hidden module.
        if exercise.has_master:
            return replace(from_cells([changes], exercise.file, exercise), notebook=[NotebookCell("code", changes)])
        return Submission(changes, exercise.file)
    others = {name: _solved(exercise, name) for name in exercise.files}
    source = "" if exercise.has_master else read_python(exercise.reference)
    by_file = _changes_by_file(changes, source, others)
    changes = by_file.get("", "")
    if exercise.has_master:
        cells = solved_cells(master_of(exercise, "hidden"), changes, path.stem if path else "")
        submission = from_cells([cell.source if cell.kind == "code" else "" for cell in cells], exercise.file, exercise)
        submission.notebook = cells
    else:
        submission = Submission(f"{source}\n\n{changes}" if path else source, exercise.file)
    others = {name: f"{text}\n\n{by_file[name]}" if name in by_file else text for name, text in others.items()}
    submission.helpers |= hidden_helpers("\n".join([submission.source, *others.values()]), exercise)
    submission.helpers |= {name: text.encode() for name, text in others.items() if text}
    return submission


def edited_modules(exercise: Exercise, suite: Suite) -> dict[str, list[str]]:
    """The exercise's `files` by the names that import them, each with the names that it defines."""
    found = {}
    for path in map(Path, exercise.files):
        source = (
            _solved(exercise, path.as_posix()) if suite == "hidden" else _as_written(exercise, path.as_posix(), suite)
        )
        for module in (path.stem, ".".join(path.with_suffix("").parts)):
            found[module] = [name for name in defined_names(source) if not name.startswith("_")]
    return dict(sorted(found.items()))


def _solved(exercise: Exercise, path: str) -> str:
    solved = exercise.secret_folder / path
    return read_python(solved) if solved.is_file() else _as_written(exercise, path, "hidden")


def _as_written(exercise: Exercise, path: str, suite: Suite) -> str:
    """What the master's `%%writefile` cells make of it, or else the stub."""
    cells = (
        [cell.source for cell in master_of(exercise, suite).cells if cell.kind == "code"] if exercise.has_master else []
    )
    written = from_cells(cells, exercise.file, exercise).modules if any("%%" in cell for cell in cells) else {}
    return written.get(path) or exercise.as_given(path)


def _changes_by_file(changes: str, main: str, others: dict[str, str]) -> dict[str, str]:
    """Each definition goes to the file that has the name, with the imports and new helpers. The main file is ""."""
    if not others:
        return {"": changes}
    homes = {name: path for path, source in (*others.items(), ("", main)) for name in defined_names(source)}
    try:
        statements = ast.parse(changes).body
    except SyntaxError:  # `verify` reports it
        statements = []
    own = [next((homes[name] for name in defined_by(node) if name in homes), None) for node in statements]
    if not any(own):
        return {"": changes}
    return {
        path: "\n".join(ast.unparse(node) for node, home in zip(statements, own, strict=True) if home in (path, None))
        for path in own
        if path is not None
    }


def hidden_helpers(source: str, exercise: Exercise) -> dict[str, bytes]:
    """The hidden modules that an author's answer imports. They go to its process, and never to a student's."""
    helpers: dict[str, bytes] = {}
    pending = [source]
    while pending:
        for name in packages_imported_by(pending.pop()):
            for home in _modules_named(name, exercise, exercise.secret_folder):
                for path in files_under(home):
                    relative = path.relative_to(home.parent).as_posix()
                    if path.suffix == ".py" and relative not in helpers:
                        helpers[relative] = path.read_bytes()
                        pending.append(read_python(path))
    return helpers


def misplaced_modules(exercise: Exercise) -> dict[str, Path]:
    """By name, what students' files import and only `solutions/` has."""
    misplaced, pending = {}, [] if exercise.has_master else [exercise.stub]
    seen: set[str] = set()
    while pending:
        for name in packages_imported_by(pending.pop().read_text("utf-8", "replace")) - seen:
            seen.add(name)
            if public := [
                home for home in _modules_named(name, exercise, exercise.folder) if not exercise.is_secret(home)
            ]:
                pending += [path for path in files_under(public[0]) if path.suffix == ".py"]
            elif hidden := _modules_named(name, exercise, exercise.secret_folder):
                misplaced[name] = hidden[0]
    return misplaced


def _modules_named(name: str, exercise: Exercise, folder: Path) -> list[Path]:
    """The modules and packages of this name, in one half of an exercise or shared beside it."""
    if name == exercise.module:
        return []
    found = [folder / f"{name}.py", folder / name, folder.parent / f"{name}.py"]
    if not any(map(os.path.exists, (*found, folder.parent / name))):  # a library, as most are
        return []
    if not (exercise.folder.parent / name / "exercise.yaml").exists():  # an exercise's folder is no package
        found.append(folder.parent / name)
    return [home for home in found if any(path.suffix == ".py" for path in files_under(home))]
