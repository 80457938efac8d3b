"""Start an exercise that already verifies: from a template, or as a copy of a bundled one."""

import importlib.util
import keyword
import re
from pathlib import Path
from string import Template

import yaml

from grader.authoring.course_files import HALVES, Files, read_files, write_files
from grader.authoring.master_import import import_master
from grader.authoring.python_file import PythonFile
from grader.course.load import BUNDLED, load_course
from grader.course.model import Course, CourseFile, Exercise
from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.files import files_under

TEMPLATES = Path(__file__).with_name("templates")


def from_template(root: Path, id: str, kind: str) -> list[Path]:
    """Write the exercise, and return its files."""
    _check_place(root, id)
    if not TEMPLATES.is_dir():
        raise UserError("This grader came with a handout, and has no templates. Install the whole of oddsgrader.")
    words = {"id": id, "module": _module_name(id), "title": re.sub("[-_]+", " ", id).capitalize()}
    files = {}
    for half in HALVES:
        folder = TEMPLATES / kind / half
        for path in files_under(folder):
            name = path.relative_to(folder).with_suffix("").as_posix().replace("MODULE", words["module"])
            files[f"{half}/{id}/{name}"] = Template(path.read_text("utf-8")).substitute(words).encode()
    paths = write_files(root, files)
    for master in (path for path in list(paths) if path.suffix == ".ipynb"):
        paths += [root / name for name in import_master(master, root, id).changed]
    return paths


def from_bundled(root: Path, id: str, original_id: str) -> tuple[list[Path], list[str]]:
    """Copy the exercise, with the data and modules that it shares. Returns its files, and notes."""
    bundled = load_course(BUNDLED)
    original = bundled.exercise(original_id)
    _check_place(root, id)
    command = re.compile(rb"(grader[ .]\w+[ (]\\?['\"]?)%s(?![\w-])" % re.escape(original.id).encode())
    files = {}
    for half, folder in zip(HALVES, (original.folder, original.secret_folder), strict=True):
        for name, content in read_files(folder, files_under(folder)).items():
            files[f"{half}/{id}/{name}"] = command.sub(rb"\g<1>" + id.encode(), content)
    notes = [f"Edit the master in solutions/{id}/, then run `grader import` on it."] * original.has_master
    for name, content in _shared_files(bundled, original).items():
        if not (root / name).exists():
            files[name] = content
        elif (root / name).read_bytes() != content:
            notes.append(f"Kept your {name}, which differs from the bundled one that this exercise expects.")
    if original.runs_code:
        settings = root / "course.yaml"
        if not settings.exists():
            files[settings.name] = yaml.safe_dump({"packages": bundled.packages}).encode()
        elif lacking := [p for p in bundled.packages if p not in YamlFile(settings).read(CourseFile).packages]:
            notes.append(f"Add these to `packages` in {settings.name}: {', '.join(lacking)}.")
    return write_files(root, files), notes


def _shared_files(course: Course, exercise: Exercise) -> Files:
    shared = [path for half in HALVES for path in course.shared_files(half)]
    own = [*files_under(exercise.folder), *files_under(exercise.secret_folder)]
    imports = {name for path in own if path.suffix == ".py" for name in PythonFile(path).imports}
    needed = any(path.suffix == ".py" and path.stem in imports for path in shared)
    return read_files(course.root, shared) if needed else {}


def _check_place(root: Path, id: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}", id):
        raise UserError(f"{id!r} cannot be an id. Use up to 80 letters, digits and hyphens: my-exercise.")
    for half in HALVES:
        for taken in root.glob(f"{half}/*"):
            if taken.name.lower() == id.lower():  # one folder on Windows and macOS
                raise UserError(f"{taken} exists already. Choose another id.")
    if any(root.glob("exercises/*/exercise.yaml")) and not (root / "solutions").is_dir():
        raise UserError(
            f"{root} has no solutions/ folder, so it is a student's copy of a course. Name your own with --course DIR."
        )


def _module_name(id: str) -> str:
    """A name that can be imported, hides no other module, and does not look like a test's."""
    name = id.lower().replace("-", "_")
    if name[0].isdigit() or f"{name}_".startswith("test_"):
        name = f"exercise_{name}"
    taken = keyword.iskeyword(name) or name in ("conftest", "examples", "reference", "values")
    return f"{name}_work" if taken or name.endswith("_test") or importlib.util.find_spec(name) else name
