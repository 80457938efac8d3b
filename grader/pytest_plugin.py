"""Let plain `pytest solutions/<id>` run a suite against the reference, so authors keep their debugger."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "task(id): the task of exercise.yaml that this test belongs to")


def _exercise_file(test: Path) -> Path | None:
    for folder in test.parents:
        if folder.parent.name in ("solutions", "exercises"):
            path = folder.parents[1] / "exercises" / folder.name / "exercise.yaml"
            if path.is_file():
                return path
    return None


def pytest_pycollect_makemodule(module_path: Path) -> None:
    if path := _exercise_file(module_path):
        root = path.parents[2]
        own = next(folder for folder in module_path.parents if folder.name == path.parent.name)
        sys.path.insert(0, str(own))
        sys.path += [str(folder) for folder in (path.parent, root / "solutions", root / "exercises")]


def pytest_runtest_call() -> None:
    """`drawn` also reads figures that were saved and closed."""
    if figures := sys.modules.get("grader.sandbox.figures"):
        figures.watch_publishing()


@pytest.fixture(scope="module")
def reference(request: pytest.FixtureRequest) -> ModuleType:
    """The reference solution."""
    from grader.course.yaml_file import YamlFile

    path = _exercise_file(request.path)
    if path is None:
        pytest.fail("the `reference` fixture works only inside a course's solutions/<id>/")
    return importlib.import_module(Path(YamlFile(path).data["file"]).stem)
