"""The private interfaces of Python and of libraries that the sandbox needs. Each has a test, as any may change.

Two more stand where they are replaced: `_multiprocessing.SemLock` in child/semaphores.py, and NumPy's file opener in
child/paths.py. No library is imported here: this module must not slow a child's start.
"""

import contextlib
import importlib
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any


def wrap_module_loading(wrap: Callable[[Any], Any], patch: Callable[[Any, str, Any], None]) -> None:
    """Wrap the function `(name, importer)` that both `import` and `import_module` call. No public hook sees its end."""
    bootstrap = vars(importlib)["_bootstrap"]
    patch(bootstrap, "_find_and_load", wrap(bootstrap._find_and_load))


def undecoded_environment() -> dict[Any, Any]:
    """The dictionary behind `os.environ`, which is far quicker to compare."""
    return vars(os.environ)["_data"]


@contextlib.contextmanager
def no_running_loop() -> Iterator[bool]:
    """Hide this thread's event loop, which would refuse to let another one run. Gives whether there was one."""
    import asyncio

    running = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        yield running is not None
    finally:
        asyncio._set_running_loop(running)


def shield_psutil_from_mocks(psutil: Any) -> None:
    """A suite may have replaced `open` with a mock while the polling thread reads /proc."""
    psutil._common.open = io.open


def close_landlock_ruleset(ruleset: Any) -> None:
    os.close(ruleset._fd)


def last_monkeypatch(monkeypatch: Any) -> tuple[Any, str, Any]:
    """The target, name and original value of the latest `monkeypatch.setattr`."""
    return monkeypatch._setattr[-1]


def mock_patcher_class(mock: Any) -> type:
    """The class of what `mock.patch` returns."""
    return mock._patch


def last_mock_patch(patcher: Any) -> tuple[Any, str, Any]:
    """The target, name and original value of a `mock.patch` that has been entered."""
    return patcher.target, patcher.attribute, patcher.temp_original


def open_figures() -> list[Any]:
    """pyplot's figures in order. `pyplot.figure(number)` would change which one is current."""
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    managers = helpers.Gcf.get_all_fig_managers() if helpers else []
    return [manager.canvas.figure for manager in sorted(managers, key=lambda manager: manager.num)]


def column_arrays(value: Any) -> Any:
    """The array behind each column of a frame or Series. A public accessor may give a new view or a copy."""
    return [value._values] if value.ndim == 1 else value._iter_column_arrays()


def block_arrays(value: Any) -> list[Any]:
    """The arrays in which pandas keeps a frame's columns, several to an array."""
    return [block.values for block in value._mgr.blocks]


def pandas_options(pandas: Any) -> dict[str, Any]:
    """The nested dictionary behind `pandas.options`. Nothing public reads or sets them all at once."""
    return vars(pandas.options)["d"]


def nullable_dtype_class(pandas: Any) -> Any:
    """The common base of `Int64`, `Float64`, `boolean` and their like."""
    return pandas.core.dtypes.dtypes.BaseMaskedDtype
