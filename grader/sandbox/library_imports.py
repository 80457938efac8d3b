"""Tell when a library is being imported. That time is not the student's: preloading would have spared it."""

import importlib
import sys
import threading
from collections.abc import Callable
from importlib.machinery import PathFinder
from typing import Any

_bootstrap: Any = vars(importlib)["_bootstrap"]


def report_library_imports(report: Callable[[bool], None], report_failure: Callable[[str], None]) -> None:
    """Call `report(True)` and `report(False)` around each. Libraries are what the import path holds now."""
    libraries, load, busy = list(sys.path), _bootstrap._find_and_load, threading.Lock()

    def find_and_load(name: str, importer: Any) -> Any:
        is_new = name not in sys.modules and not busy.locked()
        if not (is_new and _is_library(name, libraries) and busy.acquire(blocking=False)):
            return load(name, importer)
        try:
            report(True)
            return load(name, importer)
        except Exception:
            report_failure(name)
            raise
        finally:
            busy.release()
            report(False)

    _bootstrap._find_and_load = find_and_load


def _is_library(name: str, libraries: list[str]) -> bool:
    top = name.partition(".")[0]
    return top not in sys.stdlib_module_names and PathFinder.find_spec(top, libraries) is not None
