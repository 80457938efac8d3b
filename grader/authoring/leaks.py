"""Find answers that have strayed into the half of a course that students get."""

import ast
import contextlib
import io
import tokenize
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.problem import Problem
from grader.authoring.python_file import PythonFile, body_of
from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.files import files_under
from grader.judge.authors_answers import misplaced_modules
from grader.notebooks.read import master_of
from grader.quizzes.key import WrittenKey, key_path, read_key
from grader.source.statements import Function

LARGEST_SEARCHED = 5_000_000  # bytes; anything larger is data
# Shorter bodies, such as `return len(self.items)`, turn up by chance: they count only beside their `def`.
FEWEST_EXPRESSIONS = 5
SHORTEST_EXPLANATION = 30  # characters, without spaces


class LeakFinder:
    def __init__(self, course: Course) -> None:
        self._root = course.root
        self._shared = course.shared_files("exercises")
        self._secrets = {path.read_bytes(): path for one in course.exercises for path in _secret_files(one)}
        self._searched: dict[Path, bytes | Problem] = {}  # every exercise searches the shared files

    def leaks(self, exercise: Exercise) -> Iterator[Problem]:
        """In the files that students get with this exercise."""
        texts = {}
        for path in [*files_under(exercise.folder), *self._shared]:
            if path not in self._searched:
                self._searched[path] = self._read(path)
            if isinstance(found := self._searched[path], Problem):
                yield found
            else:
                texts[path] = found
        if exercise.has_master:
            yield from _quoted_cells(exercise, texts)
            return
        yield from (_quoted_answers if exercise.runs_code else _quoted_explanations)(exercise, texts)
        if exercise.runs_code and exercise.stub.is_file():
            yield from _out_of_reach(exercise)

    def _read(self, path: Path) -> bytes | Problem:
        """The text to search, unless the whole file is a leak."""
        if path.resolve().is_relative_to((self._root / "solutions").resolve()):
            return Problem(path, "this is a link into solutions/, so students would get that file. Remove it.")
        content = path.read_bytes() if path.stat().st_size <= LARGEST_SEARCHED else b""
        if content and (twin := self._secrets.get(content)):
            return Problem(path, f"this is a copy of {twin}, and students get it. Remove it or rewrite it.")
        return _squeezed(content)


def _out_of_reach(exercise: Exercise) -> Iterator[Problem]:
    for name, path in sorted(misplaced_modules(exercise).items()):
        half = "exercises/" if path.parent != exercise.secret_folder else f"exercises/{exercise.id}/"
        yield Problem(
            path,
            f"the stub needs {name}, but students get nothing from solutions/. "
            f"Move it to {half}, or put a blank copy there if it holds answers.",
        )


def _secret_files(exercise: Exercise) -> list[Path]:
    answers = [exercise.reference, key_path(exercise), *exercise.alternatives, *exercise.mistakes]
    tests = exercise.test_files("hidden") if exercise.hidden_tests else []
    return [path for path in (*answers, *tests) if path.is_file()]


def _quoted_explanations(exercise: Exercise, texts: dict[Path, bytes]) -> Iterator[Problem]:
    try:
        entries = read_key(exercise).entries
    except UserError:  # verify reports it on its own
        return
    for id, entry in entries.items():
        prose = [entry.why, entry.answer] if isinstance(entry, WrittenKey) else [entry.why]
        telling = [text for one in prose if len(text := _squeezed(one.encode())) >= SHORTEST_EXPLANATION]
        for path, text in texts.items():
            if any(one in text for one in telling):
                yield Problem(path, f"this quotes the key's text for {id}, and students get it. Take it out.")


def _quoted_answers(exercise: Exercise, texts: dict[Path, bytes]) -> Iterator[Problem]:
    reported = set()
    for answer, name in _answers(exercise):
        lines = _telling_lines(answer, answer.functions[name])
        for path, text in texts.items():
            if (path, name) not in reported and all(line in text for line in lines):
                reported.add((path, name))
                yield Problem(
                    path,
                    f"this holds the whole body of {name}() from {answer.path}, and students get it. "
                    "Take it out, or leave them a step to work out.",
                )


def _quoted_cells(exercise: Exercise, texts: dict[Path, bytes]) -> Iterator[Problem]:
    try:
        master = master_of(exercise, "hidden")
    except UserError:  # verify reports it on its own
        return
    # What the master itself shows students, such as a worked example, is no secret.
    shown = [cell.handed_out or "" for cell in master.cells]
    tests = [test for question in master.questions for test in question.tests]
    shown += [test.public_source if test.hidden else test.source for test in tests]
    given = _squeezed("".join(shown).encode())
    hidden = {test.cell for test in tests if test.hidden}
    for cell in master.cells:
        if cell.role != "answer" and not (cell.role == "test" and cell.number in hidden):
            continue
        lines = [line.partition("#")[0] if cell.kind == "code" else line for line in cell.source.split("\n")]
        # A notebook's JSON may spell other letters as escapes.
        secret = [text for line in lines if line.isascii() and (text := _squeezed(line.encode())) not in given]
        if sum(map(len, secret)) < SHORTEST_EXPLANATION:
            continue
        for path, text in texts.items():
            if all(line in text for line in secret):
                what = "solution" if cell.role == "answer" else "hidden test"
                fix = "Import the master again." if path == exercise.stub else "Take it out."
                yield Problem(
                    path, f"this holds the {what} in cell {cell.number} of the master, and students get it. {fix}"
                )


def _answers(exercise: Exercise) -> Iterator[tuple[PythonFile, str]]:
    """Each right way to write a function that is left to the student."""
    for name in (exercise.file, *exercise.files):
        yield from _answers_in(exercise, exercise.folder / name, exercise.secret_folder / name)


def _answers_in(exercise: Exercise, blank: Path, solved: Path) -> Iterator[tuple[PythonFile, str]]:
    files = {}
    for path in (blank, solved, *exercise.alternatives):
        with contextlib.suppress(OSError, UserError):  # verify reports these on their own
            files[path] = PythonFile(path)
    stub, reference = files.pop(blank, None), files.get(solved)
    if not stub or not reference:
        return
    written = {name for name, function in reference.functions.items() if body_of(function)}
    given = {name for name in written & stub.functions.keys() if _same(stub, reference, name)}
    # A stub may leave it to the student to declare the functions, too.
    asked = (written & stub.functions.keys() or written) - given
    asked |= written & {task.id for task in exercise.tasks}
    for file in files.values():
        yield from ((file, name) for name, f in file.functions.items() if name in asked and body_of(f))


def _same(one: PythonFile, other: PythonFile, name: str) -> bool:
    first, second = ([ast.dump(node) for node in body_of(file.functions[name])] for file in (one, other))
    return first == second


def _telling_lines(file: PythonFile, function: Function) -> list[bytes]:
    body = body_of(function)
    lines = file.source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(file.source).readline):
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = lines[token.start[0] - 1][: token.start[1]]
    telling = [_squeezed(line.encode()) for line in lines[body[0].lineno - 1 : body[-1].end_lineno]]
    expressions = sum(isinstance(node, ast.expr) for statement in body for node in ast.walk(statement))
    if expressions < FEWEST_EXPRESSIONS:
        telling.append(f"def{function.name}(".encode())
    return telling


def _squeezed(text: bytes) -> bytes:
    """Without all that changes when code is indented, commented out, or quoted in YAML or a notebook."""
    return text.translate(None, b" \t\r\n\"'\\#")
