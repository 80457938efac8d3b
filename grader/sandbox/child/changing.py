"""Put changed statements in force in a file that has run already, so that a test can be tried on them at once."""

import ast
import contextlib
import copy
import functools
import warnings
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any

from grader.sandbox.child.bounds import LOOPS_AND_CALLS, Rounds, compiled, counting
from grader.sandbox.seeding import seed_everything

_MOST_ROUNDS, _SPARE_ROUNDS, _FOR_A_REPAIR = 300_000, 3000, 4  # it may take that many times the student's rounds
_FOR_ENDLESS = 300


def changer(
    module: ModuleType, texts: tuple[str, ...], is_endless: bool
) -> tuple[Callable[..., int | None], Callable[[], None]]:
    """Gives `_Changer.change`, and a way to allow the change that is in force more rounds."""
    names = vars(module)

    def allow_more() -> None:
        Rounds(names, _MOST_ROUNDS)

    return _Changer(names, texts, _FOR_ENDLESS if is_endless else _MOST_ROUNDS).change, allow_more


class _Changer:
    """`texts` are the top-level statements that a task rests on. They run once more, and are watched from then on."""

    def __init__(self, names: dict[str, Any], texts: tuple[str, ...], most: int) -> None:
        self._names, self._texts, self._changed = names, texts, list[int]()
        self._compiled = functools.cache(_compile)
        self._first_run = Rounds(names, most)
        used = {name for text in texts for name in self._compiled(text)[0].co_names if not name.startswith("__")}
        self._before: list[dict[str, Any]] = []
        seed_everything()
        for text in texts:
            self._before.append({name: _fresh(names[name]) for name in used if name in names})
            self._run(text)

    def change(self, *changes: tuple[int, str]) -> int | None:
        """Each is a position and its new text. Gives the rounds that the first run took, or None if one fails."""
        rounds, new = self._first_run.used, dict(changes)
        Rounds(self._names, _SPARE_ROUNDS + _FOR_A_REPAIR * rounds)
        for position in self._changed:
            if self._compiled(self._texts[position])[1]:
                self._run(self._texts[position])
        self._changed = list(new)
        self._names.update({name: _fresh(value) for name, value in self._before[min(new)].items()})
        seed_everything()
        for position in range(min(new), len(self._texts)):
            if position in new and not self._run(new[position]):
                return None
            if position not in new and not self._compiled(self._texts[position])[1]:
                self._run(self._texts[position])
        return rounds

    def _run(self, text: str) -> bool:
        with contextlib.suppress(Exception, SystemExit), warnings.catch_warnings(action="ignore"):
            code, defined = self._compiled(text)
            old = self._names.get(defined)
            try:
                exec(code, self._names)
                _graft(self._names.get(defined), old)
            finally:
                self._names.update({defined: old} if old else {})
            return True
        return False


def _compile(text: str) -> tuple[CodeType, str]:
    """With the name of the function or class, if that is what it defines."""
    tree = counting(LOOPS_AND_CALLS, text)
    match tree.body:
        case [ast.FunctionDef(name) | ast.ClassDef(name)]:
            return compiled(tree), name
    return compiled(tree), ""


def _graft(new: Any, old: Any) -> None:
    """The suite holds on to the old function or class, so that takes the new one's code."""
    if isinstance(old, type):
        for name, member in vars(new).items():
            if callable(member) or isinstance(member, property | classmethod):
                _graft(member, vars(old)[name])
            elif not name.startswith("__"):
                setattr(old, name, member)
    elif isinstance(old, property):
        _graft(new.fget, old.fget)
        _graft(new.fset, old.fset)
    elif isinstance(old, FunctionType):
        old.__code__, old.__defaults__ = new.__code__, new.__defaults__
    elif hasattr(old, "__wrapped__"):
        _graft(new.__wrapped__, old.__wrapped__)
        getattr(old, "cache_clear", int)()


def _fresh(value: Any) -> Any:
    """A try must not change what the next one starts from."""
    with contextlib.suppress(Exception):
        if type(value) in (list, dict, set):
            return copy.deepcopy(value)
        if hasattr(type(value), "ndim"):
            return value.copy()
    return value
