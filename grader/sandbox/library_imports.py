"""Tell when a library is being imported. That time is not the student's: preloading would have spared it."""

import sys
import threading
from collections.abc import Callable
from importlib.machinery import PathFinder
from typing import Any

from grader.sandbox import internals


def report_library_imports(
    report: Callable[[bool], None], report_failure: Callable[[str], None], patch: Callable[..., None] = setattr
) -> None:
    """Call `report(True)` and `report(False)` around each. Libraries are what the import path holds now."""
    libraries, busy = list(sys.path), threading.Lock()

    def reporting(load: Callable[[str, Any], Any]) -> Callable[[str, Any], Any]:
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

        return find_and_load

    internals.wrap_module_loading(reporting, patch)


def _is_library(name: str, libraries: list[str]) -> bool:
    top = name.partition(".")[0]
    return top not in sys.stdlib_module_names and PathFinder.find_spec(top, libraries) is not None
