"""Whose each name in a master's tests is: the student's, or the judge's own.

What the master imports, and the helpers that it defines for its tests, are the judge's, so redefining one
gains nothing. All else is looked up in the student's notebook.
"""

import ast
import builtins
import re
from collections.abc import Collection
from typing import NamedTuple

from grader.notebooks.master import Master, MasterCell
from grader.notebooks.solutions import statements_in
from grader.source.statements import FUNCTIONS, IMPORTS, Statement

_LOOKS_AT_FILES = re.compile(r"""\b(open|os|Path|glob)\b|\w\.[A-Za-z]\w{0,7}["']""")


class Scope(NamedTuple):
    """The names as they stand at one question."""

    own: dict[str, list[ast.stmt]]  # the judge's, each with the statements that make it
    if_bound: dict[str, ast.stmt]  # imports that the student is to write
    stars: list[str]  # modules from which the master imports `*`
    students: set[str]
    rebound: set[str]  # since the question before


def scopes_of(master: Master, edited: dict[str, set[str]]) -> dict[str, Scope]:
    """`edited` has the modules that students write, each with the names that it defines."""
    in_ordinary_code = _used_outside_tests(master)
    scope, scopes = Scope({}, {}, [], set(), set()), {}
    for cell in master.cells:
        if cell.role == "test" and cell.question and cell.question not in scopes:
            scopes[cell.question] = scope
            scope = Scope(dict(scope.own), dict(scope.if_bound), list(scope.stars), set(scope.students), {"_"})
        elif cell.kind == "code" and cell.role in ("given", "answer"):
            _add_cell(scope, cell, edited, in_ordinary_code)
    return scopes


def _add_cell(scope: Scope, cell: MasterCell, edited: dict[str, set[str]], in_ordinary_code: set[str]) -> None:
    students = set(cell.answers) - {name for name, made in scope.own.items() if isinstance(made[-1], IMPORTS)}
    for statement in _with_nested_imports(statements_in(cell.handed_out or "") or statements_in(cell.source)):
        node, binds = statement.node, statement.names.binds
        module = _module_of(node)
        if isinstance(node, ast.ImportFrom) and not binds:
            students |= edited.get(module, set())
            scope.stars.extend([] if module in edited else [node.module or ""])
        elif module not in edited and binds and _is_the_judges(statement, in_ordinary_code):
            for name in binds - set(cell.answers):
                adds_to = scope.own.get(name, []) if isinstance(node, ast.Import) else []  # as `import a.b` does
                scope.own[name] = [*adds_to, node]
                scope.students.discard(name)
                students.discard(name)
        else:
            students |= binds
        scope.rebound.update(binds)
    students |= {name for name in cell.answers if _binds(cell, name)}
    for name, text in cell.imports.items():
        node = ast.parse(text).body[0]
        if _module_of(node) in edited:
            students.add(name)
        elif name not in scope.own:
            scope.if_bound[name] = node
    for name in students:
        scope.own.pop(name, None)
        scope.if_bound.pop(name, None)
    scope.students.update(students)
    scope.rebound.update(students)


def _binds(cell: MasterCell, name: str) -> bool:
    """A solution that calls `plt.plot` or `np.random.seed` has not made the module its own."""
    return any(name in s.names.binds and not isinstance(s.node, IMPORTS) for s in statements_in(cell.source))


def _bound_in(cell: MasterCell) -> set[str]:
    return {name for s in statements_in(cell.source) if not isinstance(s.node, IMPORTS) for name in s.names.binds}


def _with_nested_imports(statements: list[Statement]) -> list[Statement]:
    """An import under `try` or `with` is an import all the same."""
    found = []
    for statement in statements:
        inner = statement.node.body if isinstance(statement.node, ast.Try | ast.With) else []
        imports = [node for node in inner if isinstance(node, IMPORTS)]
        found += [statement, *(s for node in imports for s in statements_in(ast.unparse(node)))]
    return found


def _module_of(node: ast.stmt) -> str:
    if isinstance(node, ast.Import):
        return node.names[0].name.rpartition(".")[2]
    return (node.module or "").rpartition(".")[2] if isinstance(node, ast.ImportFrom) else ""


def _is_the_judges(statement: Statement, in_ordinary_code: Collection[str]) -> bool:
    node = statement.node
    if isinstance(node, IMPORTS):
        return _module_of(node) not in ("otter", "grader")
    if isinstance(node, FUNCTIONS) and not statement.names.sets_when_called and not node.decorator_list:
        return True
    if statement.names.binds & set(in_ordinary_code):
        return False
    # What only tests use: a class of assertions, a tolerance, an expected hash.
    if isinstance(node, ast.Assign):
        calls = [part for part in ast.walk(node) if isinstance(part, ast.Call)]
        is_test_case = len(calls) == 1 and ast.unparse(calls[0].func).endswith("TestCase")
        return isinstance(node.value, ast.Lambda) or is_test_case or not (calls or statement.names.uses)
    return isinstance(node, (*FUNCTIONS, ast.ClassDef))


def _used_outside_tests(master: Master) -> set[str]:
    """The names that the notebook's own code, or its narrative, gives the student reason to use."""
    used: set[str] = set()
    for cell in master.cells:
        if cell.kind == "code" and cell.role in ("given", "answer"):
            for statement in statements_in(cell.source):
                names = statement.names
                used |= names.uses | names.changes
                used |= names.uses_when_called | names.binds if cell.role == "answer" else set()
        elif cell.kind == "markdown":
            used |= set(re.findall(r"`(\w+)", cell.handed_out or ""))
    return used


def names_read_by(source: str) -> set[str]:
    """Also those that it only spells, as in `"x" in dir()`."""
    return set(re.findall(r"[^\W\d]\w*", re.sub(r"(?m)^\s*#.*", "", source)))


def answer_cells(master: Master, edited: Collection[str] = ()) -> dict[str, list[int]]:
    """Each question's answer, as positions among the master's cells. `edited` names modules that students write."""
    found: dict[str, list[int]] = {question.id: [] for question in master.questions}
    tests = {question.id: question.tests for question in master.questions}
    earlier: list[int] = []
    recent: list[int] = []  # since the last test
    last: list[int] = []  # of the last test
    for position, cell in enumerate(master.cells):
        if cell.role == "answer":
            found[cell.question].append(position) if cell.question in found else None
            earlier.append(position)
            recent.append(position)
        elif cell.role == "test" and master.tool == "nbgrader" and cell.question:
            # nbgrader does not say which answer a test is of, so go by the names that it reads.
            source = "\n".join(test.source for test in tests[cell.question])
            read = names_read_by(source)
            giving = [p for p in earlier if read & {*master.cells[p].answers, *master.cells[p].imports}]
            giving += recent[-1:] if any("_" in s.names.uses for s in statements_in(cell.source)) else []
            # A test of what was given in an answer's cell is no reason for points while that cell is untouched.
            giving = giving or [p for p in earlier[-1:] if read & _bound_in(master.cells[p])]
            if not (giving or edited) and _sees_no_answer(source, master.cells[:position]):
                # It would pass whatever was written, so it goes with the answer that it stands under.
                giving = [p for p in recent if master.cells[p].question not in tests] or last
            last = sorted({p for p in giving if p in recent}) or giving
            found[cell.question], recent = last, []
    for id, own in tests.items():
        if any(names_read_by(test.source) & set(edited) for test in own):
            found[id] = []  # the answer is in another file
    return found


def _sees_no_answer(test: str, above: list[MasterCell]) -> bool:
    """Not even by way of given code or a file. In doubt it may, so that a right answer further up keeps its marks."""
    cells = [cell for cell in above if cell.kind == "code"]
    given = [s.names for cell in cells if cell.role in ("given", "test") for s in statements_in(cell.source)]
    answers = {name for c in cells if c.role == "answer" for name in (*c.answers, *c.imports, *_bound_in(c))}
    read, behind = names_read_by(test), set[str]()
    while True:
        making = [names for names in given if (names.binds | names.changes) & (read | behind)]
        if not (more := {name for names in making for name in names.uses | names.uses_when_called} - behind):
            break
        behind |= more
    known = set(dir(builtins)).union(*(names.binds for names in given))
    is_indirect = (read | behind) & answers or behind - known or _LOOKS_AT_FILES.search(" ".join([test, *behind]))
    return not is_indirect
