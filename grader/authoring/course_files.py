"""A course, or part of one, as files to be written elsewhere."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import yaml

from grader.course.model import AS_GIVEN, Course, Exercise
from grader.course.yaml_file import YamlFile
from grader.files import files_under
from grader.study.blank_file import blank_file

Files = dict[str, bytes]  # by relative POSIX path
HALVES: tuple[Literal["exercises"], Literal["solutions"]] = ("exercises", "solutions")


def _public_files(course: Course, exercises: list[Exercise]) -> list[Path]:
    own = [path for exercise in exercises for path in files_under(exercise.folder)]
    return own + course.shared_files("exercises")


def secret_files(course: Course, exercises: list[Exercise]) -> list[Path]:
    own = [path for exercise in exercises for path in files_under(exercise.secret_folder)]
    return own + course.shared_files("solutions")


def public_half(course: Course, exercises: list[Exercise]) -> Files:
    """A course of these exercises alone, without its answers."""
    settings = _settings(course, [exercise.id for exercise in exercises])
    text = yaml.safe_dump(settings, allow_unicode=True, sort_keys=False)
    files = {"course.yaml": text.encode()} | read_files(course.root, _public_files(course, exercises))
    for one in exercises:
        if one.do_not_use or one.files or any(task.do_not_use or task.manual for task in one.tasks):
            paths = (path for path in (one.file, *one.files) if path.endswith(".py"))
            files |= {f"exercises/{one.id}/{AS_GIVEN}/{path}": one.as_given(path).encode() for path in paths}
    for one in (one for one in exercises if one.files):  # some may be known only by their copies in solutions/
        if (own := YamlFile(one.folder / "exercise.yaml").data).get("files") != one.files:
            text = yaml.safe_dump(own | {"files": one.files}, allow_unicode=True, sort_keys=False)
            files[f"exercises/{one.id}/exercise.yaml"] = text.encode()
    return {f"exercises/{one.id}/{one.file}": blank_file(one) for one in exercises} | files


def read_files(root: Path, paths: Iterable[Path]) -> Files:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def write_files(root: Path, files: Files) -> list[Path]:
    """Never overwrites."""
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        with (root / name).open("xb") as file:
            file.write(content)
    return [root / name for name in files]


def _settings(course: Course, ids: list[str]) -> dict[str, Any]:
    path = course.root / "course.yaml"
    settings: dict[str, Any] = {"title": ""} | (YamlFile(path).data if path.exists() else {}) | {"title": course.title}
    if "order" in settings:
        settings["order"] = [id for id in settings["order"] if id in ids]
    for key in settings.keys() & {"units", "assignments"}:
        groups = [group | {"exercises": [id for id in group["exercises"] if id in ids]} for group in settings[key]]
        settings[key] = [group for group in groups if group["exercises"]]
    return settings
