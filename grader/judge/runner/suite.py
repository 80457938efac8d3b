"""What a judge works out once about a suite, and keeps for the whole class."""

import ast
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from types import CodeType

from grader import result
from grader.course.model import Course, Exercise
from grader.files import files_under
from grader.judge.authors_answers import edited_modules
from grader.judge.feedback.assertions import KeepOperands
from grader.judge.fingerprint import public_files
from grader.judge.runner.pytest_adapter import idle_plugins
from grader.judge.runner.reference import AnswerCache
from grader.sandbox.host.scratch import Layout
from grader.source.imports import imported_by
from grader.source.placeholders import placed_lines
from grader.source.statements import defined_names

_MOST_LINKS_IN_A_FOLDER = 200  # a folder with more files is linked whole, and a child cannot add to it


class PreparedSuite:
    def __init__(
        self,
        course: Course,
        exercise: Exercise,
        name: result.Suite,
        fingerprint: str,
        temp: Path,
        cells: Sequence[str] = (),
    ) -> None:
        """`cells` are tests that lie in no file of their own."""
        self.course, self.exercise, self.name, self.fingerprint = course, exercise, name, fingerprint
        self.folder, self.files = exercise.suite_folder(name), exercise.test_files(name)
        self.file_names = {path: path.relative_to(self.folder).as_posix() for path in self.files}
        self.stub = exercise.stub_text()
        self._given_lines: dict[str, set[tuple[str, str]]] = {}
        self.data_sets: dict[object, object] = {}
        self.reference_answers = AnswerCache()
        self.compiled: dict[str, CodeType] = {}  # the course's modules, by path
        self.names_for_modules: dict[str, object] = {}  # that their rewritten code needs
        self.edited_modules = edited_modules(exercise, name)
        public = [str(exercise.folder), str(exercise.folder.parent)]
        secret = [str(exercise.secret_folder.parent)] if name == "hidden" else []
        self.import_path = [str(self.folder)], [*public, *secret]
        data = [
            path
            for path in files_under(self.folder)
            if path.suffix not in (".py", ".md") and path != exercise.reference
        ]
        self.hidden_data = data if self.folder == exercise.secret_folder else []
        answers = {exercise.reference, exercise.stub, *exercise.mistakes, *exercise.alternatives}
        everything = (*files_under(self.folder), *self.conftests(self.folder), *course.shared_files("solutions"))
        modules = [path for path in everything if path not in answers]
        self.text = "\n".join([*cells, *(p.read_text("utf-8", "replace") for p in modules if p.suffix == ".py")])
        self.has_conftest = any(path.name == "conftest.py" for path in modules)
        self.asked = _asked_names(exercise, self.stub, self.text)
        self.idle_plugins = idle_plugins(self.text)
        self._layout, self._listed_at = self._own_layout(), 0
        self.scratch_pattern = re.compile(
            re.escape(str(temp)) + r"[/\\]\w+[/\\](exercises[/\\][^/\\]+[/\\]|temp[/\\](\w+[/\\])?)?"
        )

    @property
    def layout(self) -> Layout:
        """Files that the suite does not use may be added to the course without changing its fingerprint."""
        changed_at = self.exercise.folder.parent.stat().st_mtime_ns
        if changed_at != self._listed_at:
            self._layout.shared, self._listed_at = self.course.shared_entries("exercises"), changed_at
        return self._layout

    def _own_layout(self) -> Layout:
        exercise = self.exercise
        own = {path.relative_to(exercise.folder).as_posix(): path for path in public_files(exercise)}
        modules = {name: path.read_bytes() for name, path in own.items() if path.suffix == ".py"}
        data = frozenset(own.keys() - modules.keys())
        tops = {name: name.partition("/")[0] for name in data}
        counts = Counter(tops.values())
        links = {top if counts[top] > _MOST_LINKS_IN_A_FOLDER else name for name, top in tops.items()}
        text = self.text
        if self.name == "hidden" and "reference" in text and exercise.reference.is_file():
            text += exercise.reference.read_text("utf-8", "replace")
        inputs = frozenset(name for name in data if own[name].name in text)
        import_path = [str(exercise.folder.parent)]
        return Layout(exercise.id, modules, [], import_path, exercise.folder, data, sorted(links), inputs)

    def rewritten(self, module: ast.Module) -> ast.Module:
        """One of the course's modules, as the judge runs it."""
        return KeepOperands().visit(module)

    def given_lines(self, path: str) -> set[tuple[str, str]]:
        """What the author wrote in one of the student's files, and kept in the solution. The main file is ""."""
        if path not in self._given_lines:
            name = path or self.exercise.file
            given, solved = placed_lines(self.exercise.as_given(name)), self.exercise.secret_folder / name
            is_solved = self.name == "hidden" and solved.is_file()
            kept = placed_lines(solved.read_text("utf-8-sig", "replace")) if is_solved else given
            self._given_lines[path] = set(given) & set(kept)
        return self._given_lines[path]

    def conftests(self, folder: Path) -> list[Path]:
        folders = (self.course.root, folder.parent, folder) if folder == self.folder else (folder,)
        return [path for folder in folders if (path := folder / "conftest.py").is_file()]


def _asked_names(exercise: Exercise, stub: str, suite: str) -> set[str]:
    """The names that the suite's text looks up in the student's file. The reference's run may show more."""
    stem = re.escape(exercise.stub.stem)
    aliases = "|".join([stem, *re.findall(rf"\bimport +{stem} +as +(\w+)", suite)])
    names = set(re.findall(rf"\b(?:{aliases})\.(\w+)", "\n".join([suite, *imported_by(suite)]))) - {"py"}
    return names | set(defined_names(stub)) | {task.id for task in exercise.tasks}
