"""The globals of a master's tests. Each name is the judge's own, the student's, or one that a test has bound."""

import ast
import builtins
import importlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any

from grader.judge.feedback.assertions import KEPT_OF_AN_ASSERTION
from grader.judge.feedback.calls import CallLog
from grader.judge.feedback.describe import clean
from grader.judge.runner.evaluation import STAND_INS
from grader.judge.runner.notebook.compiling import FOR_PROXIES, HOLDER
from grader.judge.runner.notebook.library_patches import LibraryPatches
from grader.judge.runner.notebook.suite import NotebookSuite
from grader.judge.runner.student import StudentProcess
from grader.judge.runner.student_module import StudentImport
from grader.notebooks.master import CellTest
from grader.notebooks.names import Scope
from grader.sandbox.remote.proxy import handle_of, is_special
from grader.source.statements import IMPORTS

_UNBOUND = object()


class NotWritten(BaseException):
    """A test needs a variable that is still `...`."""


class _Builtins(dict[str, Any]):
    """The body of a class looks in its globals directly, and only then here."""

    names: "Globals"

    def __missing__(self, name: str) -> Any:
        return self.names[name]


class Globals(dict[str, Any]):
    """As a dict it holds what tests have bound. It lasts as long as one child."""

    def __init__(self, suite: NotebookSuite, student: StudentProcess, importing: StudentImport) -> None:
        self._suite, self._student, self._importing = suite, student, importing
        self._builtins = _Builtins({**STAND_INS, **FOR_PROXIES, "__import__": builtins.__import__})
        self._builtins.update(display=_show_nothing, __build_class__=builtins.__build_class__)
        self._patches = LibraryPatches(self._ask_child, str(suite.course.root))
        self._builtins[HOLDER] = self._patches.holder
        self._builtins.names = self
        super().__init__(self._fixed())
        self._made: dict[int, Any] = {}  # the judge's own, by the statement that made each
        self._fetched: dict[str, Any] = {}
        self._requests = 0
        self._displaced: dict[str, Any] = {}  # the student's values that a test has rebound or deleted
        self._bound: set[str] = set()
        self._deleted: set[str] = set()  # of the judge's own, by the running test
        self._test: CellTest | None = None

    def _fixed(self) -> dict[str, Any]:
        return {"__builtins__": self._builtins, "__name__": "__main__"}

    def provide(self, names: dict[str, Any]) -> None:
        self._builtins.update(names)

    def of_tests(self) -> list[str]:
        return [name for name in (*dict.keys(self), *self._scope.own) if not is_special(name)]

    def patch(self, name: str, value: Any = _UNBOUND) -> None:
        """Set or delete a name for the student's code too, until the test ends."""
        self._displace(name, value)
        self.pop(name, None) if value is _UNBOUND else super().__setitem__(name, value)

    def move_to(self, scope: Scope, module: Any) -> None:
        self._scope, self._module = scope, module
        for name in scope.rebound:
            self.pop(name, None)

    @contextmanager
    def for_test(self, test: CellTest, print_: Callable[..., None]) -> Iterator[None]:
        self._test, self._builtins["print"], self._bound = test, print_, set()
        self._fetched.clear()
        for name in KEPT_OF_AN_ASSERTION:
            self.pop(name, None)
        try:
            self._fetch_answers_in_modules(test)
            yield
        finally:
            self._deleted.clear()
            if not self._student.connection.ended:
                self._tidy_up(test)

    def _fetch_answers_in_modules(self, test: CellTest) -> None:
        """After a solution's `settings.RATE = 2`, that one name of the module is the student's."""
        for cell, module, name in self._suite.answers_in_modules:
            if cell < test.cell and (own := _imported(module)):
                try:
                    with self._unquoted():
                        theirs = self._ask_child("run", "importlib", "import_module", module)
                        vars(own)[name] = getattr(theirs, name)
                except (AttributeError, ImportError):
                    vars(own).pop(name, None)

    def _tidy_up(self, test: CellTest) -> None:
        """In nbgrader, later cells see what a test has bound. Here they see it only if the test is no secret."""
        self._patches.undo()
        shown = self._suite.names_shown_by(test) & self._bound
        while self._displaced:
            name, value = self._displaced.popitem()
            if name not in shown:
                is_in_child = name in self._bound and not dict.__contains__(self, name)
                if is_in_child and (latest := self._students(name)) is not _UNBOUND:
                    super().__setitem__(name, latest)  # for later tests
                self._set_in_child(name, value)
        for name in sorted(shown & self._suite.names_used_after(test, self._student.submission)):
            if dict.__contains__(self, name):
                self._set_in_child(name, self.pop(name))
        if test.style != "cell":  # each of Otter's tests starts afresh
            compared = {name: value for name, value in dict.items(self) if name in KEPT_OF_AN_ASSERTION}
            self.clear()
            self.update(self._fixed() | compared)

    def __missing__(self, name: str) -> Any:
        scope = self._scope
        if name in self._deleted:
            raise NameError(f"name {name!r} is not defined")
        if name in scope.own:
            return self._own(name, scope.own[name])
        if name in scope.if_bound:
            return self._imported_by_student(name)
        if name not in scope.students:
            if dict.__contains__(self._builtins, name):
                return self._builtins[name]
            for module in map(_imported, reversed(scope.stars)):
                if name in getattr(module, "__all__", [name] * (name[0] != "_")) and hasattr(module, name):
                    return getattr(module, name)
            if name in vars(builtins):
                return vars(builtins)[name]
        value = self._students(name)
        if value is _UNBOUND:
            self._student.lacks.add(name)
            self._importing.last_lacked = name
            # A KeyError would send Python on to the built-ins, and an unwritten `sum` would be found there.
            raise NameError(f"name {name!r} is not defined")
        if value is ... and name in self._suite.answer_names:
            raise NotWritten(name)
        return value

    def argument(self, name: str) -> Any:
        """Otter gives a test None for a name that is missing."""
        try:
            return self[name]
        except NameError:
            return None

    def _own(self, name: str, statements: list[ast.stmt]) -> Any:
        key = hash((name, *map(id, statements)))
        if key not in self._made:
            made: dict[str, Any] = {}
            for statement in statements:
                exec(self._suite.code_of(statement), self, made)
            self._made[key] = made[name]
        return self._made[key]

    def _imported_by_student(self, name: str) -> Any:
        """The judge's copy stands in, provided that the student has imported the same thing."""
        own, theirs = self._own(name, [self._scope.if_bound[name]]), self._students(name)
        if theirs is _UNBOUND:
            self._importing.last_lacked = name
            raise NameError(f"name {name!r} is not defined")
        if not (isinstance(own, ModuleType) or callable(own)):
            return theirs
        wanted, found = getattr(own, "__name__", None), getattr(theirs, "__name__", None)
        if wanted and found != wanted:
            raise AssertionError(f"{name} should stand for {wanted}, but stands for {clean(str(found), 60)}.")
        return own

    def _students(self, name: str) -> Any:
        """A data set is fetched once, until the student's code has run and may have bound the name anew."""
        log = self._student.log
        if self._requests != log.requests:
            self._fetched.clear()
        if name not in self._fetched:
            try:
                self._fetched[name] = _UNBOUND if is_special(name) else self._student.look_up(self._module, name)
                log.names[name] = None
            except AttributeError:
                self._fetched[name] = _UNBOUND
                log.forget_failed_lookup()
        self._requests = log.requests
        return self._fetched[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self._bound.add(name)
        # `sorted = None` forbids it, and so does a function that raises.
        is_imported = any(isinstance(node, IMPORTS) for node in self._scope.own.get(name, ()))
        replaces_tool = (name in vars(builtins) or is_imported) and (value is None or callable(value))
        is_for_child = name in self._suite.globals_of_answers or (replaces_tool and not _is_a_librarys(value))
        if name in self._displaced or (self._reaches_child and is_for_child):
            self._displace(name, value)
            if name in self._suite.set_by_answers:  # as with `global count`, so the child's is the one to read
                self.pop(name, None)
                return
        super().__setitem__(name, value)

    def __delitem__(self, name: str) -> None:
        was_bound = self.pop(name, _UNBOUND) is not _UNBOUND
        if name in self._scope.own:
            was_bound = True
            self._deleted.add(name)
        if self._reaches_child and self._students(name) is not _UNBOUND:
            self._displace(name, _UNBOUND)
        elif not was_bound and name not in self:
            raise KeyError(name)

    @property
    def _reaches_child(self) -> bool:
        return self._test is not None and self._test.style != "doctest"  # a doctest works on a copy of the globals

    def _displace(self, name: str, value: Any) -> None:
        self._displaced.setdefault(name, self._students(name))
        self._set_in_child(name, value)

    def _set_in_child(self, name: str, value: Any) -> None:
        self._student.forget(name)
        self._fetched.pop(name, None)
        with self._unquoted():
            self._send(name, value)

    def catch_up(self) -> None:
        """Bring the child up to date with what the test has done around itself."""
        if not self._student.connection.ended:
            self._ask_child("catch up")

    def _ask_child(self, operation: str, *args: Any) -> Any:
        with self._unquoted():
            return self._student.connection.ask(operation, None, args)

    @contextmanager
    def _unquoted(self) -> Iterator[None]:
        """Feedback is not to quote these requests."""
        log, self._student.log = self._student.log, CallLog()
        try:
            yield
        finally:
            self._student.log = log

    def _send(self, name: str, value: Any) -> None:
        if value is _UNBOUND:
            with suppress(AttributeError):
                delattr(self._module, name)
        elif type(value) is not ModuleType and not any(value is own for own in self._made.values()):
            setattr(self._module, name, value)
        elif (original := self._displaced.get(name, _UNBOUND)) is not _UNBOUND and handle_of(original):
            setattr(self._module, name, original)  # the test has put back the judge's copy of a given function

    # Tests look for names with `dir()`, `locals()` and `vars()`.
    def keys(self) -> Any:
        names = {str(name): None for name in dir(self._module) if not is_special(name)} | dict.fromkeys(super().keys())
        return (names | dict.fromkeys(self._scope.own)).keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __contains__(self, name: object) -> bool:
        if super().__contains__(name) or (name in self._scope.own and name not in self._deleted):
            return True
        if not isinstance(name, str) or self._students(name) is _UNBOUND:
            self._importing.last_lacked = name if name in self._suite.answer_names else None
            return False
        return True

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def copy(self) -> Any:
        """`DataFrame.query` copies its caller's globals, and a true copy would fetch all of the student's data."""
        return self

    def items(self) -> Any:
        return [(name, self[name]) for name in self if not is_special(name)]

    def values(self) -> Any:
        return [value for _, value in self.items()]


def _is_a_librarys(value: Any) -> bool:
    """As when a test imports something again."""
    return (
        value is not None
        and not handle_of(value)
        and getattr(value, "__module__", "") not in ("__main__", "unittest.mock")
    )


def _imported(name: str) -> ModuleType | None:
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def _show_nothing(*values: Any, **options: Any) -> None:
    pass
