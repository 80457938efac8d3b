"""Make a workspace, or bring one up to date without touching the learner's work."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.load import BUNDLED, enclosing_course, load_course
from grader.course.model import PUBLIC_CHECKS, Course, Exercise
from grader.errors import UserError
from grader.files import file_digest, files_under, write_whole
from grader.judge.fingerprint import public_files
from grader.reports.terminal.prompt import exercise_markdown
from grader.study.blank_file import blank_file
from grader.study.state_file import read_state, write_state
from grader.study.workspace import MARKER, Workspace, WorkspaceState, open_workspace

FORWARDER = Path(__file__).with_name("forwarder.py.txt")


@dataclass
class Changes:
    workspace: Workspace
    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)  # changed both by the learner and in the course


def start(root: Path, course_dir: Path | None, notebooks: bool) -> Changes:
    root = root.resolve()
    if enclosing_course(root) == root:
        return _equip_course_folder(root, course_dir, notebooks)
    marker = read_state(root / MARKER, WorkspaceState)
    if course_dir or not marker:
        course = load_course(course_dir) if course_dir else open_workspace().course
    else:
        course = load_course(marker.course_root)
    if any(root.is_relative_to(course.root / half) for half in ("exercises", "solutions")):
        raise UserError(f"{root} is inside the course's own files. Choose another folder.")
    marker = marker or WorkspaceState()
    marker.course = None if course.root == BUNDLED else str(course.root)
    marker.notebooks |= notebooks
    changes = Changes(Workspace(course, root))
    for name, content in _files(course, marker.notebooks).items():
        path, new = root / name, hashlib.sha256(content).hexdigest()
        present, given = file_digest(path), marker.given.get(name.as_posix())
        if present != new and present in ("", given):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
            (changes.updated if present else changes.added).append(path)
        elif new not in (present, given):
            changes.kept.append(path)
        marker.given[name.as_posix()] = new
    write_state(root / MARKER, marker)
    return changes


def write_forwarders(course: Course, root: Path) -> list[Path]:
    """Let each exercise under `root` import the course's shared modules when run with plain Python."""
    paths = [root / name for name in _forwarders(course) if not (root / name).exists()]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, FORWARDER.read_bytes())
    return paths


def _equip_course_folder(root: Path, course_dir: Path | None, notebooks: bool) -> Changes:
    """A handout or a course is a workspace already."""
    if course_dir and course_dir.resolve() != root:
        raise UserError(f"{root} holds a course of its own. Choose another folder.")
    course = load_course(root)
    changes = Changes(Workspace(course, root), write_forwarders(course, root))
    if notebooks:
        from grader.study.notebook_writer import notebook_name, write_notebook

        lacking = [e for e in course.exercises if not (e.folder / notebook_name(e)).exists()]
        changes.added += [write_notebook(course, exercise, exercise.folder) for exercise in lacking]
    return changes


def _files(course: Course, notebooks: bool) -> dict[Path, bytes]:
    """What a workspace holds. With an exercise.yaml it would be taken for a handout, so that stays behind."""
    public = course.shared_files("exercises")
    for exercise in course.exercises:
        public += [
            path for path in (*public_files(exercise), *files_under(exercise.stub)) if path.name != PUBLIC_CHECKS
        ]
    files = {name: FORWARDER.read_bytes() for name in _forwarders(course)}
    for exercise in course.exercises:
        files[_folder(exercise) / "README.md"] = exercise_markdown(exercise).encode()
        files[_folder(exercise) / exercise.file] = blank_file(exercise)
    files |= {path.relative_to(course.root): path.read_bytes() for path in public}
    if notebooks:
        from grader.study.notebook_writer import notebook_name, notebook_text

        for exercise in course.exercises:
            text = notebook_text(course, exercise, self_study=course.root == BUNDLED)
            files[_folder(exercise) / notebook_name(exercise)] = text.encode()
    return files


def _forwarders(course: Course) -> list[Path]:
    shared = {path.relative_to(course.root / "exercises") for path in course.shared_files("exercises")}
    modules = {path.stem for path in shared if path.suffix == ".py" and len(path.parts) == 1}
    modules |= {path.parts[0] for path in shared if path.parts[1:] == ("__init__.py",)}
    code = [exercise for exercise in course.exercises if exercise.runs_code]
    return [_folder(e) / f"{name}.py" for e in code for name in sorted(modules - {"conftest", e.stub.stem})]


def _folder(exercise: Exercise) -> Path:
    return Path("exercises", exercise.id)
