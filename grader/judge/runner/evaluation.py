"""A suite's `eval`, `exec`, `compile` and doctests: a student's text runs in the child, the author's here."""

import ast
import builtins
import functools
import re
import sys
import types
from typing import Any, NamedTuple

from grader.judge.runner import context, guards
from grader.sandbox.remote.proxy import handle_of

_NAME = re.compile(r"[^\W\d]\w*")


class CodeForChild(NamedTuple):
    """What `compile` gives in place of code that could run here."""

    text: str
    filename: str
    mode: str


def _compile(source: Any, filename: Any, mode: str, flags: int = 0, *more: Any, **options: Any) -> Any:
    guard = guards.active()
    with guards.lifted():
        code = compile(source, filename, mode, flags, *more, **options)
        text = guards.text_of(source)
        if guard and not flags & ast.PyCF_ONLY_AST and guard.text_origin.is_students(text):
            return CodeForChild(text, "<string>", mode)
    return code


def _eval(source: Any, /, globals: Any = None, locals: Any = None) -> Any:
    return _run(source, "eval", globals, locals, sys._getframe(1))


def _exec(source: Any, /, globals: Any = None, locals: Any = None) -> None:
    _run(source, "exec", globals, locals, sys._getframe(1))


STAND_INS = {"compile": _compile, "eval": _eval, "exec": _exec}


def _run(code: Any, mode: str, outer: Any, inner: Any, caller: types.FrameType) -> Any:
    is_implicit = outer is None or any(caller.f_locals is scope for scope in (outer, inner))
    if inner is None:
        inner = caller.f_locals if outer is None else outer
    outer = caller.f_globals if outer is None else outer
    if isinstance(code, str | bytes):
        text = guards.text_of(code)
        code = _compile(text.lstrip(" \t") if mode == "eval" else text, "<string>", mode)
    if type(code) is not CodeForChild:
        return builtins.eval(code, outer, inner)
    guard = guards.active()
    is_implicit |= bool(guard and guard.is_course_file(str(outer.get("__file__"))))
    found = in_child(code, {**outer, **inner}, is_implicit)
    if code.mode == "eval":
        return found
    if is_implicit:  # or the text could give the suite another `abs` or `expected`
        found = {name: value for name, value in found.items() if _reference_did_too(f"binds {name}")}
    inner.update(found)
    return None


def _reference_did_too(key: str) -> bool:
    guard = guards.active()
    return bool(guard and guard.text_origin.reference_did_too(key))


def in_child(code: CodeForChild, scope: dict[str, Any], is_implicit: bool) -> Any:
    """Of a test's own variables, such as `expected`, the text gets only those that the reference's text names."""
    values, importable = [], []
    for name in sorted((scope.keys() & _NAME.findall(code.text)) - {"__builtins__", *STAND_INS}):
        value = scope[name]
        if handle_of(value) is not None:
            values.append((name, value))
        elif address := _address(value):
            importable.append((name, address))
        elif not is_implicit or _reference_did_too(f"reads {name}"):
            values.append((name, value))
    ask_child = context.current.ask_child
    assert ask_child
    return ask_child("run", "grader.sandbox.child.evaluate", "evaluate", *code, (*values,), (*importable,))


def _address(value: Any) -> str:
    """Where a child can import this for itself, if it is a module or belongs to a library."""
    if isinstance(value, types.ModuleType):
        return value.__name__
    home, name = getattr(value, "__module__", None), getattr(value, "__name__", None)
    module, guard = sys.modules.get(str(home)), guards.active()
    if not (module and guard) or guard.is_course_file(getattr(module, "__file__", None) or ""):
        return ""
    return f"{home}:{name}" if vars(module).get(str(name)) is value else ""


@functools.cache
def confine_sqlite() -> None:
    """A student's SQL gets the suite's database and no other file, and the time limit can interrupt it."""
    import sqlite3

    def authorise(action: int, file: str | None, *_: object) -> int:
        is_foreign = action == sqlite3.SQLITE_ATTACH and file not in ("", ":memory:")
        return sqlite3.SQLITE_DENY if is_foreign else sqlite3.SQLITE_OK

    def connect(*args: Any, **options: Any) -> sqlite3.Connection:
        database = original(*args, **options)
        database.set_authorizer(authorise)
        database.set_progress_handler(lambda: 0, 100_000)
        return database

    original = sqlite3.connect
    for module in (sqlite3, sqlite3.dbapi2):
        vars(module)["connect"] = connect


def redirect_doctests() -> None:
    import doctest

    vars(doctest).update(compile=_compile_example, exec=_run_example)


def _compile_example(source: str, filename: str, mode: str, *flags: Any) -> Any:
    guard, test = guards.active(), sys._getframe(1).f_locals["test"]
    if guard and not guard.is_course_file(str(test.filename)):
        return CodeForChild(source, filename, mode)
    return _compile(source, filename, mode, *flags)


def _run_example(code: Any, names: dict[str, Any]) -> None:
    _run(code, "exec", names, None, sys._getframe(1))
