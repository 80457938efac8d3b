"""The module that a suite gets when it imports the student's file."""

import sys
import types
from collections.abc import Iterator, Mapping
from typing import Any

from grader.judge.runner.student import StudentProcess
from grader.sandbox.remote.classes import find_loaded
from grader.sandbox.remote.operations import BINARY
from grader.sandbox.remote.proxy import is_special

_own = vars(types.ModuleType)["__dict__"].__get__


class MissingName(BaseException):
    """A test used something that the student has not defined."""


class StudentImport:
    """One import of the student's file by a suite."""

    def __init__(self, student: StudentProcess, of_reference: bool) -> None:
        self.student, self._of_reference = student, of_reference
        self.collecting = True
        self.missing_used: str | None = None  # the test fails for it, whatever it catches
        self.last_lacked: str | None = None
        self.looked_up: set[str] = set()
        self.is_listing = False  # the test goes through all the names, and so meets other tasks' too

    def stand_in_for_blank(self, name: str, value: Any) -> Any:
        """A test of `x = ...` is not started, even if it would pass. The reference may mean its `...`."""
        if self._of_reference:
            self.student.lacks.add(name)
        if self.is_listing or not self.is_expected(name):
            return value
        self.student.blanks.add(name)
        return MissingStandIn(name, self)._use()

    def is_expected(self, name: str) -> bool:
        baseline = self.student.baseline
        return name not in baseline.lacks if baseline else not self._of_reference

    def fill(self, module: types.ModuleType) -> None:
        _own(module)["__student__"] = self, self.student.load()
        for name in ("__doc__", "__file__"):
            _own(module).pop(name, None)

    def fill_helper(self, module: types.ModuleType, names: list[str]) -> None:
        """Another module that is the student's to write. `names` are those that `*` brings."""
        remote = self.student.connection.ask("run", None, ("importlib", "import_module", module.__name__))
        _own(module).update(__student__=(self, remote), __all__=names, __is_helper__=True)


class StudentModule(types.ModuleType):
    def __getattr__(self, name: str) -> Any:
        if "__student__" not in _own(self):
            raise AttributeError(name)
        importing, remote = _own(self)["__student__"]
        student = importing.student
        if name == "__file__":
            return str(student.connection.scratch.untouched_source)
        if name == "__all__":
            return _star_import(student, sys._getframe(1).f_globals)
        try:
            if remote is not None:
                importing.looked_up.add(name)
                value = getattr(remote, name) if "__is_helper__" in _own(self) else student.look_up(remote, name)
                return importing.stand_in_for_blank(name, value) if student.is_blank(name, value) else value
        except AttributeError:
            pass
        if not is_special(name):
            student.lacks.add(name)
            if importing.collecting and importing.is_expected(name):
                return MissingStandIn(name, importing)
            importing.last_lacked = name
        raise AttributeError(f"the module has no attribute {name!r}", name=name)

    @property
    def __doc__(self) -> Any:  # type: ignore[override]
        return _own(self)["__student__"][1].__doc__

    @property
    def __dict__(self) -> Any:  # type: ignore[override]
        return _Namespace(self) if "__student__" in _own(self) else _own(self)

    def __setattr__(self, name: str, value: Any) -> None:
        if is_special(name) or "__student__" not in _own(self):
            super().__setattr__(name, value)
        else:
            setattr(_own(self)["__student__"][1], name, value)

    def __delattr__(self, name: str) -> None:
        delattr(_own(self)["__student__"][1], name)

    def __dir__(self) -> list[str]:
        _own(self)["__student__"][0].is_listing = True
        return _names_in(self)


def _names_in(module: StudentModule) -> list[str]:
    remote = _own(module)["__student__"][1]
    return [] if remote is None else dir(remote)


class _Namespace(Mapping[str, Any]):
    """`vars(module)`. Values are fetched one by one, as a script's globals may be huge."""

    def __init__(self, module: StudentModule) -> None:
        self._module = module

    def __getitem__(self, name: str) -> Any:
        if name in _own(self._module):
            return _own(self._module)[name]
        if is_special(name) or name not in _names_in(self._module):
            raise KeyError(name)
        return getattr(self._module, name)

    def __iter__(self) -> Iterator[str]:
        return iter(["__name__", *(name for name in dir(self._module) if not is_special(name))])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def copy(self) -> dict[str, Any]:
        return dict(self)


def _star_import(student: StudentProcess, suite: dict[str, Any]) -> list[str]:
    """The reference decides the names, or a student could hand the suite their own `abs` or `pytest`."""
    names = []
    for name, home, there in student.baseline.exports if student.baseline else student.exports:
        library = (find_loaded(home, there) if there else sys.modules.get(home)) if home else None
        if library is None:
            names.append(name)
        else:
            suite[name] = library
    return names


class MissingStandIn:
    """Stands for a name that the student lacks, so that it fails the tests that use it and not the import."""

    def __init__(self, name: str, importing: StudentImport) -> None:
        self.__name__, self._importing = name, importing

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        return self._use()

    def __hash__(self) -> int:
        return id(self)

    def _use(self, *args: Any, **kwargs: Any) -> Any:
        if self._importing.collecting:
            return self
        self._importing.missing_used = self.__name__
        raise MissingName(self.__name__)


for _name in ("call", "eq", "ne", "getitem", "contains", "instancecheck", "subclasscheck", "neg", "abs"):
    setattr(MissingStandIn, f"__{_name}__", MissingStandIn._use)
for _name in BINARY:
    setattr(MissingStandIn, _name, MissingStandIn._use)


def missing_name_in(function: Any, parameters: dict[str, Any]) -> str | None:
    """A missing name that a test mentions. `f is not None` would pass without ever touching it."""
    code, suite = getattr(function, "__code__", None), getattr(function, "__globals__", {})
    mentioned = [*parameters.values(), *(suite.get(name) for name in (code.co_names if code else ()))]
    return next((value.__name__ for value in mentioned if type(value) is MissingStandIn), None)
