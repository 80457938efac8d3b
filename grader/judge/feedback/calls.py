"""A log of what one test asked of the student's code, and what came back."""

from collections import deque
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from typing import Any

from grader.judge.feedback.describe import clean, describe, describe_error
from grader.judge.feedback.summaries import RAISES, summarize, summarize_plots
from grader.judge.records import Answer
from grader.sandbox.remote.operations import NEXT_ITEMS
from grader.sandbox.remote.proxy import handle_of

_MOST_KEPT, _MOST_WARNINGS = 40, 2
_IDLE_WARNINGS = ("DeprecationWarning", "PendingDeprecationWarning", "FutureWarning", "ResourceWarning")
_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**"}
_SYMBOLS |= {"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "matmul": "@", "and": "&", "or": "|"}
_UNLOGGED = ("load", "__iter__", "equals anything", "dir", "signature", "has figures", "run", "subclass", "inherited")
_BY_NAME = ("getattr", "__call__")
# The type alone tells most errors apart; these mean too many things.
_VAGUE_ERRORS = ("TypeError", "KeyError", "AttributeError", "NameError")


@dataclass(slots=True)
class Call:
    text: str
    operation: str
    name: str  # of the function or attribute
    number: int = -1  # among the test's answers, if it is one of them
    value: Any = None
    shown: str = ""
    raised: bool = False
    finished: bool = False
    printed: str = ""
    lines: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    is_of_an_object: bool = False  # and not of the student's file itself
    target: Any = None  # these three are of a function's call
    args: Any = ()
    kwargs: dict[str, Any] = field(default_factory=dict)


class CallLog:
    def __init__(self) -> None:
        self.recent: deque[Call] = deque(maxlen=_MOST_KEPT)
        self.first: list[Call] = []  # those that `answers` tells of
        self.answers: list[Answer] = []
        self.names: dict[str, None] = {}
        self.requests = 0
        self.is_whole = True  # whether `recent` holds every answer in full
        self.current: Call | None = None
        self._methods: set[str] = set()

    def before(self, operation: str, target: Any, args: Any, kwargs: Any) -> Call | None:
        self.requests += 1
        operation, args = ("__next__", ()) if operation == NEXT_ITEMS else (operation, args)
        if operation in _UNLOGGED:
            return None
        handle = handle_of(target)
        name = str(handle.place[0]).removeprefix(".") if handle else operation
        if operation == "getattr":
            name = text = args[0]
        elif operation == "__call__":
            self.names[name] = None
            shown = [
                *map(describe, args),
                *(f"{key}={describe(value)}" for key, value in (kwargs or {}).items()),
            ]
            text = f"{name}({', '.join(shown)})"
        elif operation == "script":
            text = "Your program"
        elif operation == "figures":
            text = next((call.text for call in reversed(self.recent)), "the plot")
        else:
            text = _operation_text(operation, describe(target), [describe(arg) for arg in args])
        self.current = Call(clean(text, 240), operation, name)
        if operation == "getattr" and handle and handle.place[0] != "load":
            self._methods.add(name)
        self.current.is_of_an_object = name in self._methods or bool(handle and operation not in _BY_NAME)
        if operation == "__call__":
            self.current.target, self.current.args, self.current.kwargs = target, args, kwargs or {}
        return self.current

    def note_warning(self, text: str, kinds: list[Any]) -> None:
        """`kinds` has the module and name of the warning's class and its bases."""
        call = self.current
        if not call or call.finished or len(call.warnings) >= _MOST_WARNINGS or text in call.warnings:
            return
        if not any(["builtins", name] in kinds for name in _IDLE_WARNINGS):
            call.warnings.append(text)

    def leading_up_to(self, call: Call) -> list[Call]:
        """For a question to an object: the calls that made it what it is."""
        earlier = [one for one in takewhile(lambda one: one is not call, self.recent) if one.operation == "__call__"]
        return list(dropwhile(lambda one: not handle_of(one.value), earlier)) if call.is_of_an_object else []

    def forget_failed_lookup(self) -> None:
        """A name that the student lacks is no error of their code's."""
        if self.recent and self.recent[-1].raised and self.recent[-1].operation == "getattr":
            self.recent.pop()

    def after(self, call: Call | None, raised: bool, value: Any, printed: str, lines: list[int]) -> None:
        if call is None or (call.operation == "getattr" and (handle_of(value) or call.name.startswith("__"))):
            return
        call.value, call.raised, call.printed, call.lines, call.finished = value, raised, printed, lines, True
        if call.operation == "figures":
            call.shown, self.is_whole = "a figure", False
        elif call.operation == "script" and not raised:
            call.value, call.shown = printed, f"the output {describe(printed)}"
            self.recent.append(call)
        else:
            call.shown = describe_error(value) if raised else describe(value)
            self.recent.append(call)
        if len(self.answers) < _MOST_KEPT:
            call.number = len(self.answers)
            self.first.append(call)
            self.answers.append(Answer(call.text, call.shown, _summary_of(call)))
        else:
            self.is_whole = False


def _summary_of(call: Call) -> Any:
    if call.raised:
        name = type(call.value).__name__
        return f"{RAISES}{call.shown[:40] if name in _VAGUE_ERRORS else clean(name, 40)}"
    try:
        return summarize_plots(call.value) if call.operation == "figures" else summarize(call.value)
    except Exception:  # a summary only serves to name a mistake, and the value is of the student's making
        return "unreadable"


def _operation_text(operation: str, target: str, args: list[str]) -> str:
    name = operation.strip("_")
    if name in _SYMBOLS and args:
        return f"{target} {_SYMBOLS[name]} {args[0]}"
    if name == "getitem":
        return f"{target}[{args[0]}]"
    if name == "contains":
        return f"{args[0]} in {target}"
    return f"{name}({', '.join([target, *args])})"
