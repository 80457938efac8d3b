"""What a judge works out once about a suite, and keeps for the whole class."""

import re
from pathlib import Path

from grader import result
from grader.course.model import Course, Exercise
from grader.files import files_under
from grader.judge.fingerprint import public_files
from grader.judge.pytest_session import idle_plugins
from grader.judge.reference import Memory
from grader.sandbox.scratch import Layout


class Suite:
    def __init__(self, course: Course, exercise: Exercise, name: result.Suite, fingerprint: str, temp: Path) -> None:
        self.course, self.exercise, self.name, self.fingerprint = course, exercise, name, fingerprint
        self.folder, self.files = exercise.suite_folder(name), exercise.test_files(name)
        self.stub = exercise.stub.read_text("utf-8-sig", "replace")
        self.data_sets: dict[object, object] = {}
        self.reference_memory = Memory()
        public = [str(exercise.folder), str(exercise.folder.parent)]
        secret = [str(exercise.secret_folder.parent)] if name == "hidden" else []
        self.import_path = [str(self.folder)], [*public, *secret]
        own = {path.relative_to(exercise.folder).as_posix(): path.read_bytes() for path in public_files(exercise)}
        tops = {path.relative_to(exercise.folder.parent).parts[0] for path in course.shared_files("exercises")}
        self.layout = Layout(exercise.id, own, [exercise.folder.parent / top for top in sorted(tops)], public[1:])
        data = [path for path in files_under(self.folder) if path.suffix not in (".py", ".md")]
        self.hidden_data = data if name == "hidden" else []
        answers = {exercise.reference, exercise.stub, *exercise.mistakes, *exercise.alternatives}
        everything = (*files_under(self.folder), *self.conftests(self.folder), *course.shared_files("solutions"))
        modules = [path for path in everything if path not in answers]
        self.text = "\n".join(path.read_text("utf-8", "replace") for path in modules if path.suffix == ".py")
        self.idle_plugins = idle_plugins(self.text)
        self.scratch_pattern = re.compile(re.escape(str(temp)) + r"[/\\]\w+[/\\](exercises[/\\][^/\\]+[/\\])?")

    def conftests(self, folder: Path) -> list[Path]:
        folders = (self.course.root, folder.parent, folder) if folder == self.folder else (folder,)
        return [path for folder in folders if (path := folder / "conftest.py").is_file()]
