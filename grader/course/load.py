"""Find a course on disk and load it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec.structs import asdict, replace

from grader.course.model import (
    PUBLIC_CHECKS,
    Course,
    CourseFile,
    Exercise,
    ExerciseFile,
    Limits,
    did_you_mean,
    is_test_file,
)
from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.files import entries_in

_PACKAGE = Path(__file__).resolve().parents[1]
# In a checkout it lies beside the package. The wheel that handouts carry has none.
BUNDLED = _PACKAGE.parent if (_PACKAGE.parent / "course.yaml").is_file() else _PACKAGE / "bundled"


def enclosing_course(start: Path) -> Path | None:
    start = start.resolve()
    for folder in (start, *start.parents):
        with suppress(PermissionError):  # somebody else's
            if _exercise_files(folder):
                return folder
    return None


def find_course(named: Path | None = None) -> Course:
    """The named course, else the nearest enclosing one, else the bundled one."""
    return load_course(named or enclosing_course(Path.cwd()) or BUNDLED)


def load_course(root: Path) -> Course:
    root = root.resolve()
    paths = _exercise_files(root)
    if not paths and root == BUNDLED:
        raise UserError("There is no course here, and this grader came without one. Go into your handout's folder.")
    if not paths:
        raise UserError(f"{root} is not a course: it has no exercises/<id>/exercise.yaml.")
    settings = CourseFile()
    if (root / "course.yaml").exists():
        file = YamlFile(root / "course.yaml", names_under=("sections", "categories"))
        settings = _read_settings(file, [path.parent.name for path in paths])
    order = [*settings.order, *(id for unit in settings.units for id in unit.exercises)]
    rank = {id: number for number, id in enumerate(dict.fromkeys(order))}
    paths.sort(key=lambda path: rank.get(path.parent.name, len(rank)))
    exercises = [_read_exercise(YamlFile(path), settings.limits) for path in paths]
    packages = list(dict.fromkeys([*settings.packages, *(name for one in exercises for name in one.packages)]))
    settings = replace(settings, title=settings.title or root.name, packages=packages)
    return Course(**asdict(settings), root=root, exercises=exercises)


def _exercise_files(root: Path) -> list[Path]:
    return [path for folder in entries_in(root / "exercises") if (path := folder / "exercise.yaml").is_file()]


def _read_settings(file: YamlFile, ids: list[str]) -> CourseFile:
    settings = file.read(CourseFile)
    lists: list[tuple[tuple[str | int, ...], list[str]]] = [(("order",), settings.order)]
    lists += [(("units", n, "exercises"), unit.exercises) for n, unit in enumerate(settings.units)]
    lists += [(("assignments", n, "exercises"), a.exercises) for n, a in enumerate(settings.assignments)]
    for place, named in lists:
        _refuse_duplicates(file, named, *place)
        for number, id in enumerate(named):
            if id not in ids:
                advice = did_you_mean(id, ids) or "Remove it, or add its folder to exercises/."
                raise file.fault(f"there is no exercise {id!r}. {advice}", *place, number)
    for number, unit in enumerate(settings.units):
        if problem := unit.lesson and _lesson_problem(file.path.parent / "exercises", PurePosixPath(unit.lesson)):
            raise file.fault(problem, "units", number, "lesson")
    _refuse_duplicates(file, [assignment.id for assignment in settings.assignments], "assignments")
    _check_term_policy(file, settings)
    return settings


def _check_term_policy(file: YamlFile, settings: CourseFile) -> None:
    """Each of these would leave work out of everyone's percentage, or count it twice, without a word."""
    names = list(settings.categories)
    if names and not any(category.weight for category in settings.categories.values()):
        raise file.fault("every weight is 0. Give at least one category a weight.", "categories")
    holders: dict[str, str] = {}
    for number, one in enumerate(settings.assignments):
        if one.category and one.category not in names:
            advice = did_you_mean(one.category, names) or "Add it under `categories`, with its weight."
            raise file.fault(f"there is no category {one.category!r}. {advice}", "assignments", number, "category")
        if names and not one.category:
            advice = f"Give it one of: {', '.join(names)}. Practice work can have a category of weight 0."
            raise file.fault(f"{one.id} has no `category`. {advice}", "assignments", number)
        if one.slip_days and not (settings.late and settings.late.slip_days):
            advice = "Say how many each student has for the term, with `slip_days` under `late`."
            raise file.fault(f"there are no slip days to spend. {advice}", "assignments", number, "slip_days")
        for id in one.exercises if names else ():
            if holders.setdefault(id, one.id) != one.id:
                raise file.fault(f"{id} is also in {holders[id]}. Keep it in one.", "assignments", number, "exercises")


def _lesson_problem(folder: Path, lesson: PurePosixPath) -> str:
    if lesson.is_absolute() or ".." in lesson.parts or lesson.suffix not in (".ipynb", ".md"):
        return "give the path of a notebook or a .md file from exercises/, such as lessons/1-start.ipynb."
    return "" if (folder / lesson).is_file() else f"there is no exercises/{lesson}. Add it, or correct the path."


def _read_exercise(file: YamlFile, course_limits: Limits) -> Exercise:
    spec = file.read(ExerciseFile)
    folder = file.path.parent
    _refuse_duplicates(file, [task.id for task in spec.tasks], "tasks")
    _refuse_duplicates(file, [question.id for question in spec.questions], "questions")
    if spec.tasks and spec.questions:
        raise file.fault("an exercise has `tasks` or `questions`, not both. Remove one.", "questions")
    name = Path(spec.file)
    endings = (".yaml", ".yml") if spec.questions else (".py", ".ipynb")
    if name.name != spec.file or name.suffix not in endings:
        raise file.fault(f"give a plain file name that ends in {endings[0]}.", "file")
    if not spec.questions and not (folder / name).is_file():
        raise file.fault(f"the stub {spec.file} is missing. Add it to {folder}, or correct the name.", "file")
    if name.suffix == ".ipynb" and not (folder / PUBLIC_CHECKS).is_file():
        raise file.fault(f"a notebook exercise is made from its master. Run `grader import` on {spec.file}.", "file")
    for number, path in enumerate(map(PurePosixPath, spec.files)):
        if path.is_absolute() or ".." in path.parts or "\\" in str(path) or path.suffix != ".py":
            raise file.fault("give the path of a .py file inside the exercise's folder.", "files", number)
        if str(path) == spec.file or is_test_file(Path(path)):
            raise file.fault(f"{path} is the exercise's `file`, or a test. Remove it from `files`.", "files", number)
        if not spec.questions and name.suffix == ".py" and not (folder / path).is_file():
            raise file.fault(f"the stub {path} is missing. Add it to {folder}, or correct the name.", "files", number)
    for key in ("files", "do_not_use", "hidden_tests") if spec.questions else ():
        if key in file.data:
            raise file.fault(f"a quiz has no `{key}`. Remove it.", key)
    secret_folder = folder.parents[1] / "solutions" / folder.name
    listed = [str(PurePosixPath(path)) for path in spec.files]
    unlisted = _blank_twins(folder, secret_folder, spec.file) if name.suffix == ".py" else []
    spec.files = list(dict.fromkeys([*listed, *unlisted]))
    own_limits = {key: getattr(spec.limits, key) for key in file.data.get("limits", {})}
    return Exercise(
        **asdict(replace(spec, limits=replace(course_limits, **own_limits))),
        id=folder.name,
        folder=folder,
        secret_folder=secret_folder,
    )


def _blank_twins(folder: Path, secret_folder: Path, main: str) -> list[str]:
    """Modules with a blank public copy and a solved one. Were they not the students', all would get their marks."""
    found = []
    for stub in entries_in(folder):
        if stub.suffix != ".py" or stub.name in (main, "conftest.py") or is_test_file(stub):
            continue
        if (solved := secret_folder / stub.name).is_file() and solved.read_bytes() != stub.read_bytes():
            from grader.source.placeholders import Unwritten, has_no_code  # most courses need not wait for it

            text = stub.read_text("utf-8-sig", "replace")
            if has_no_code(text) or Unwritten(text, text).lines:
                found.append(stub.name)
    return found


def _refuse_duplicates(file: YamlFile, ids: Sequence[str], *place: str | int) -> None:
    seen = set()
    for number, id in enumerate(ids):
        if id in seen:
            raise file.fault(f"duplicate id {id!r}. Rename or remove one of the two.", *place, number)
        seen.add(id)
