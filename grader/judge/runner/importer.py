"""Import a course's modules afresh for each student, and the student's file as a stand-in."""

import ast
import builtins
import sys
import types
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from typing import Any

from grader.judge.runner import guards
from grader.judge.runner.evaluation import STAND_INS
from grader.judge.runner.student_module import StudentImport, StudentModule
from grader.judge.runner.suite import PreparedSuite


def _compiled(suite: PreparedSuite, path: str) -> types.CodeType:
    if path not in suite.compiled:
        with guards.lifted():
            tree = ast.parse(Path(path).read_bytes(), path)
        suite.compiled[path] = compile(
            ast.fix_missing_locations(suite.rewritten(tree)), path, "exec", dont_inherit=True
        )
    return suite.compiled[path]


class _CourseLoader(SourceFileLoader):
    suite: PreparedSuite

    def get_code(self, fullname: str) -> types.CodeType:
        return _compiled(self.suite, self.path)

    def exec_module(self, module: types.ModuleType) -> None:
        vars(module).update(STAND_INS, **self.suite.names_for_modules)
        super().exec_module(module)


class Importer:
    """A finder for `sys.meta_path`, and the loader of the student's module."""

    def __init__(self, suite: PreparedSuite, importing: StudentImport) -> None:
        exercise = suite.exercise
        self._stem, self._suite, self._importing = exercise.module, suite, importing
        self._own_files = (str(exercise.reference), str(exercise.stub))
        self._halves = (str(exercise.folder.parent), str(exercise.secret_folder.parent))
        self._imported = {self._stem}
        self._edited = suite.edited_modules

    @contextmanager
    def installed(self, first: list[str], last: list[str]) -> Iterator[None]:
        path, shadowed = sys.path[:], sys.modules.pop(self._stem, None)
        sys.path[:] = [*first, *path, *last]
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            sys.path[:] = path
            for name in self._imported:
                sys.modules.pop(name, None)
            if shadowed:
                sys.modules[self._stem] = shadowed

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: Any = None) -> ModuleSpec | None:
        spec = None if name == self._stem else PathFinder.find_spec(name, path)
        if name == self._stem or name in self._edited or (spec and spec.origin in self._own_files):
            self._imported.add(name)
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        home = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), ""))
        if not (spec and home and home.startswith(self._halves)):
            return None
        self._imported.add(name)
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _CourseLoader(name, home)
            spec.loader.suite = self._suite
        return spec

    def load_file(self, name: str, path: Path, **given: Any) -> types.ModuleType:
        """A module that is not found by name: a conftest, or the reference."""
        module = sys.modules[name] = types.ModuleType(name)
        self._imported.add(name)
        vars(module).update(STAND_INS, __file__=str(path), **given)
        exec(_compiled(self._suite, str(path)), vars(module))
        return module

    def load_answer(self, path: Path) -> types.ModuleType:
        """The reference, which imports the author's copies of the modules that students fill in."""
        exercise = self._suite.exercise
        paths = {name: file for file in exercise.files for name in (Path(file).stem, file[:-3].replace("/", "."))}
        tops = {name.partition(".")[0] for name in paths}

        def load(name: str) -> types.ModuleType:
            if module := sys.modules.get(f"reference_{name}"):
                return module
            relative = name.replace(".", "/")
            files = (paths.get(name, f"{relative}.py"), f"{relative}/__init__.py")
            found = [half / file for half in (exercise.secret_folder, exercise.folder) for file in files]
            self._imported.add(f"reference_{name}")
            if file := next(filter(Path.is_file, found), None):
                module = self.load_file(f"reference_{name}", file, **given)
            else:
                module = sys.modules[f"reference_{name}"] = types.ModuleType(f"reference_{name}")
            package, _, last = name.rpartition(".")
            if package:
                setattr(load(package), last, module)
            return module

        def import_(name: str, names: Any = None, local: Any = None, fromlist: Any = (), level: int = 0) -> Any:
            if level:
                parts = names["__name__"].removeprefix("reference_").split(".")
                parts += ["__init__"] * names["__file__"].endswith("__init__.py")
                name = ".".join(filter(None, [*parts[:-level], name]))
            if name.partition(".")[0] not in tops:
                return builtins.__import__(name, names, local, fromlist)
            module = load(name)
            for member in (member for member in fromlist or () if member != "*" and not hasattr(module, member)):
                load(f"{name}.{member}")
            return module if fromlist else load(name.partition(".")[0])

        given = {"__builtins__": vars(builtins) | {"__import__": import_}} if paths else {}
        return self.load_file(f"reference_{path.stem}", path, **given)

    def create_module(self, spec: ModuleSpec) -> types.ModuleType:
        return StudentModule(spec.name)

    def exec_module(self, module: types.ModuleType) -> None:
        if module.__name__ in self._edited:
            self._importing.fill_helper(module, self._edited[module.__name__])
        else:
            self._importing.fill(module)
