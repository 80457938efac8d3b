"""Which of the other process's classes may be taken for this process's own."""

import builtins
import sys
import types
from collections import Counter, OrderedDict, defaultdict, deque
from typing import Any

from grader.sandbox.wire.containers import CONTAINERS
from grader.sandbox.wire.values import FORMS

# A subclass of one of these crosses as its data, with a handle for the rest.
DATA_BASES = (
    OrderedDict,
    defaultdict,
    Counter,
    dict,
    list,
    set,
    deque,
    tuple,
    frozenset,
    str,
    bytes,
    int,
    float,
)
_DATA_TYPES = (*DATA_BASES, *FORMS, *CONTAINERS.values(), bool, type(None))
_PLAIN_TYPES = frozenset({*_DATA_TYPES, object, type})
_LIBRARY_DATA = {
    "numpy": ("ndarray", "generic", "dtype"),
    "pandas": ("DataFrame", "Series", "Index", "Categorical"),
}
# Their exceptions steer a test run, and their classes get special treatment in comparisons.
_TEST_MACHINERY = frozenset({"_pytest", "pytest", "pluggy", "unittest", "doctest", "bdb", "hypothesis", "grader"})
_UNNAMED = {
    kind.__name__: kind
    for kind in (*vars(types).values(), *FORMS)
    if isinstance(kind, type) and kind.__module__ == "builtins" and not hasattr(builtins, kind.__name__)
}


def find_loaded(module: Any, name: Any) -> Any:
    """`module.name`, if the module is loaded. Nothing is imported and no code runs."""
    found = sys.modules.get(module)
    if type(found) is not types.ModuleType:
        return None
    return vars(found).get(name, _UNNAMED.get(name) if module == "builtins" else None)


def addresses_of(value: Any) -> tuple[tuple[str, str], ...]:
    """Where loaded modules hold this very object: under its own name, or as a marker beside its class."""
    home = str(type(value).__module__)
    found = [(home, name) for name, held in getattr(sys.modules.get(home), "__dict__", {}).items() if held is value]
    if callable(value) and type(name := getattr(value, "__name__", None)) is str:
        found += [(module, name) for module in list(sys.modules) if find_loaded(module, name) is value]
    return tuple(found)


def find_class(module: str, name: str) -> type | None:
    found = find_loaded(module, name)
    return found if issubclass(type(found), type) and not is_machinery(found) else None


def is_machinery(kind: type) -> bool:
    return any(str(base.__module__).partition(".")[0] in _TEST_MACHINERY for base in kind.__mro__)


def is_data_type(kind: type) -> bool:
    for library, names in _LIBRARY_DATA.items():
        module = sys.modules.get(library)
        if module and issubclass(kind, tuple(getattr(module, name) for name in names)):
            return True
    return issubclass(kind, _DATA_TYPES)


def is_same_on_both_sides(kind: type) -> bool:
    """Whether a class can be handed over as itself: calling it must be harmless."""
    if kind in _PLAIN_TYPES or issubclass(kind, BaseException):
        return True
    return kind.__module__.partition(".")[0] in _LIBRARY_DATA and is_data_type(kind) and kind.__name__ != "memmap"
