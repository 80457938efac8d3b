"""Turn a student's wrong answer into a file of `mistakes/`, with nothing in it that says whose it was."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from grader.course.model import Exercise, is_test_file
from grader.errors import UserError
from grader.files import read_python
from grader.judge.authors_answers import STUDENTS_CODE
from grader.notebooks.read import master_of
from grader.result import TaskResult
from grader.source.excerpts import statements_behind
from grader.source.imports import packages_imported_by
from grader.source.statements import defined_names
from grader.submissions.people import spellings
from grader.submissions.submission import Submission

_WORD = re.compile(r"[^\W\d_]+|\d+")
_SHORTEST = 3  # letters or digits: a shorter part of a name is as likely a variable's


class TelltaleWords:
    """The words by which students could be recognised: parts of their names, ids and addresses."""

    def __init__(self, texts: Iterable[str], course_text: str) -> None:
        """A word that the exercise itself uses, such as `long` or `price`, gives nobody away."""
        texts = list(texts)
        parts = {word for text in texts for word in _words(text)}
        self._words = {word for word in parts if len(word) >= _SHORTEST} - set(_words(course_text))
        self._whole = {text.casefold() for text in texts if len(text) >= _SHORTEST and not text.isalpha()}

    def found_in(self, text: str) -> bool:
        is_whole = any(re.search(rf"(?<![^\W_]){re.escape(one)}(?![^\W_])", text.casefold()) for one in self._whole)
        return is_whole or not self._words.isdisjoint(_words(text))


def _words(text: str) -> list[str]:
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return [word for part in _WORD.findall(apart) for spelling in spellings(part) for word in spelling]


def telltale_words(exercise: Exercise, texts: Iterable[str]) -> TelltaleWords:
    stub = exercise.stub.read_text("utf-8", "replace")
    return TelltaleWords(texts, "\n".join([stub, exercise.prompt, *(task.id for task in exercise.tasks)]))


def anonymous_code(exercise: Exercise, submission: Submission, task: TaskResult, people: TelltaleWords) -> str:
    """Only what the task rests on, with no comments or docstrings, and with telltale names and texts replaced."""
    statements = statements_behind(submission.source, _asked_names(exercise, task))
    if not statements:
        raise UserError(f"the code behind {task.id} cannot be picked out of this file.")
    tree = ast.parse(ast.unparse(ast.Module(statements, [])))
    own_modules = {Path(name).parts[0].removesuffix(".py") for name in submission.helpers}
    if used := own_modules & packages_imported_by(ast.unparse(tree)):
        raise UserError(f"this code needs the student's own module {min(used)}, and a mistake is one file.")
    return ast.unparse(ast.fix_missing_locations(_Anonymiser(tree, people).visit(tree)))


def _asked_names(exercise: Exercise, task: TaskResult) -> set[str]:
    names = {task.id, *(found[0] for check in task.checks if (found := re.match(r"\w+", check.call)))}
    if exercise.has_master:
        cells = master_of(exercise, "hidden").cells
        return names | {name for cell in cells if cell.question == task.id for name in cell.answers}
    # A check's call is only its last: it may be a method of one of the stub's classes.
    stubs = defined_names(read_python(exercise.stub))
    return names if names.intersection(stubs) else names | set(stubs)


class _Anonymiser(ast.NodeTransformer):
    _FIELDS = ("id", "arg", "name", "asname", "attr")

    def __init__(self, tree: ast.AST, people: TelltaleWords) -> None:
        self._people = people
        # Only what the file itself binds: a student called Max must not break max().
        binding = (
            node
            for node in ast.walk(tree)
            if isinstance(getattr(node, "ctx", None), ast.Store)
            or isinstance(node, ast.arg | ast.FunctionDef | ast.ClassDef | ast.ExceptHandler)
        )
        bound = {getattr(node, field, None) for node in binding for field in self._FIELDS}
        bound |= {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias)}
        telltale = sorted(name for name in bound if name and people.found_in(name))
        self._new_names = {name: f"renamed_{number}" for number, name in enumerate(telltale, 1)}

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return ast.Pass() if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        is_text = isinstance(node.value, str | bytes)
        is_id = type(node.value) is int and node.value > 9999
        if (is_text or is_id) and self._people.found_in(str(node.value)):
            return ast.Constant("(removed)" if is_text else 0)
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        for field in self._FIELDS:
            if (name := getattr(node, field, None)) in self._new_names:
                setattr(node, field, self._new_names[name])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [self._new_names.get(name, name) for name in node.names]
        super().generic_visit(node)
        if isinstance(body := getattr(node, "body", None), list) and len(body) > 1:
            body[:] = [statement for statement in body if not isinstance(statement, ast.Pass)] or body[:1]
        return node


def keep_mistake(exercise: Exercise, task: str, name: str, message: str, code: str) -> Path:
    stem = "_".join(re.split(r"[\s-]+", name.strip().lower().removesuffix(".py")))
    path = exercise.secret_folder / "mistakes" / f"{stem}.py"
    # Plain pytest would import a file that is named like a test, with nothing to confine it.
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", stem) or is_test_file(path) or stem == "conftest":
        raise UserError("name it in a few plain words, such as odds_upside_down, and not as a test is named.")
    if not message:
        raise UserError("write the message that students with this mistake will read.")
    docstring = ast.unparse(ast.Module([ast.Expr(ast.Constant(" ".join(message.split())))], []))
    path.parent.mkdir(exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(f"{STUDENTS_CODE}{task}\n# Keep that line: it makes this run alone, and only confined.\n")
            file.write(f"{docstring}\n\n{code}\n")
    except FileExistsError:
        raise UserError(f"there is a mistakes/{path.name} already. Choose another name.") from None
    return path
