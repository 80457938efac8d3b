"""Build a Gradescope autograder: its two scripts, the course with its answers, and the grader itself."""

import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from grader.authoring.course_files import Files, public_half, read_files, secret_files
from grader.authoring.handout import refuse_inside_course
from grader.authoring.scaffold import TEMPLATES
from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.files import files_under, write_whole, zipped
from grader.judge.engine import Engine
from grader.notebooks.read import master_of
from grader.quizzes.questions import written_ids
from grader.result import tidy
from grader.source.imports import packages_imported_by
from grader.study.engine_wheel import engine_wheel, wheel_name

ZIP_NAME = "autograder.zip"
SCRIPTS = ("setup.sh", "run_autograder")


def write_autograder(course: Course, exercises: list[Exercise], folder: Path) -> list[str]:
    """Write the zip into `folder`. Returns the declared packages that it leaves out."""
    refuse_inside_course(course, folder)
    if folder.exists() and any(path.name != ZIP_NAME for path in files_under(folder)):
        raise UserError(f"{folder} holds other files, and the autograder holds your answers. Name a new folder.")
    installed = metadata.packages_distributions()
    # `import` declares only what students see a master use, but its solutions and tests must run too.
    cells = [cell for one in exercises if one.has_master for cell in master_of(one, "hidden").cells]
    code = [cell.source for cell in cells if cell.kind == "code" and cell.role in ("answer", "test")]
    used = packages_imported_by(*code) - {"grader", "otter"}
    declared = [name for package in (*course.packages, *sorted(used)) for name in installed.get(package, ())]
    own_course = public_half(course, exercises) | read_files(course.root, secret_files(course, exercises))
    # Read as text: a checkout on Windows may have given the scripts CRLF, which Bash cannot run.
    files = {name: (TEMPLATES / "gradescope" / name).read_text("utf-8").encode() for name in SCRIPTS}
    files |= {f"course/{name}": content for name, content in own_course.items()}
    files |= _environment(declared) | {wheel_name(): engine_wheel()}
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / ZIP_NAME, zipped(files, SCRIPTS))
    return [name for name in course.packages if name not in installed and name not in sys.stdlib_module_names]


def autograder_points(course: Course, exercises: list[Exercise]) -> tuple[float, list[str]]:
    """What the autograder can award, and the written questions that it leaves to a person."""
    with Engine(course, exercises) as engine:
        points = sum(engine.uniform(exercise, "missing", "", None).max_score for exercise in exercises)
    written = {
        f"{exercise.id}: {id}": exercise.declared_tasks[id]
        for exercise in exercises
        for id in [*(task.id for task in exercise.tasks if task.manual), *written_ids(exercise.questions, always=True)]
    }
    return tidy(points - sum(written.values())), list(written)


def _environment(declared: list[str]) -> Files:
    """This machine's versions, so that a file scores there what it scores here."""
    pinned = {name: _version(name) for name in [*_requirements("oddsgrader"), *declared]}
    # What a declared package asks for but works without here, such as gigabytes of PyTorch.
    unused = {name for package in declared for name in _requirements(package) if not _version(name)}
    return {
        "python-version": "{}.{}\n".format(*sys.version_info).encode(),
        "requirements.txt": "".join(f"{name}=={v}\n" for name, v in sorted(pinned.items()) if v).encode(),
        "excludes.txt": "".join(f"{name}\n" for name in sorted(unused)).encode(),
    }


def _requirements(distribution: str) -> list[str]:
    """Those that hold on every system."""
    return [need.name for need in map(Requirement, metadata.requires(distribution) or ()) if not need.marker]


def _version(distribution: str) -> str:
    try:
        return metadata.version(distribution).partition("+")[0]
    except metadata.PackageNotFoundError:
        return ""
