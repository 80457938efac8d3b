"""Undo what a file did to its process, for a kernel or for a child that runs several."""

import ast
import gc
import linecache
import logging
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from copy import deepcopy
from types import ModuleType

from grader.sandbox import figures, internals
from grader.sandbox.patching import Patcher, restore_environment

_RESTORED_SETTINGS = {"rcParams", "options", "environ"}


class Snapshot:
    """The modules, and the settings that a file's top level may change. NumPy's and decimal's lie in context variables.

    A template takes one for all its children: in each of them, merely reading all this would copy many pages.
    """

    def __init__(self) -> None:
        self.modules = dict(sys.modules)
        self.restoring_settings = stack = ExitStack()
        stack.callback(gc.collect)  # closes the files that were left open
        stack.callback(linecache.clearcache)
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        stack.callback(logging.disable, logging.NOTSET)
        stack.callback(setattr, logging.root, "handlers", logging.root.handlers[:])
        if pandas := sys.modules.get("pandas"):
            options = internals.pandas_options(pandas)
            stack.callback(options.update, deepcopy(options))
        if sklearn := sys.modules.get("sklearn"):
            stack.enter_context(sklearn.config_context())
        if matplotlib := sys.modules.get("matplotlib"):
            stack.enter_context(matplotlib.rc_context())


@contextmanager
def restoring_the_process(modules: dict[str, ModuleType], work: str, *other_folders: str) -> Iterator[Patcher]:
    """Afterwards `modules` are put back, and new ones from these folders are forgotten."""
    with ExitStack() as stack:
        stack.callback(_forget_modules, (work, *other_folders), modules)
        stack.callback(logging.root.setLevel, logging.root.level)
        stack.callback(restore_environment, dict(os.environ))
        stack.enter_context(chdir(work))
        stack.enter_context(warnings.catch_warnings())
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            stack.callback(pyplot.close, "all")
        stack.callback(figures.stop_watching)
        patcher = Patcher()
        stack.callback(patcher.undo)
        yield patcher


def patches_a_library(tree: ast.Module) -> bool:
    """Whether the code assigns to a part of something that it imports, as in `np.random.seed = 1`."""
    nodes = list(ast.walk(tree))
    imported = {node.asname or node.name.partition(".")[0] for node in nodes if isinstance(node, ast.alias)}
    for node in nodes:
        match node:
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del(), value=owner)
                | ast.Subscript(ctx=ast.Store() | ast.Del(), value=owner)
                | ast.Call(func=ast.Name(id="setattr" | "delattr"), args=[owner, *_])
            ):
                first, *parts = ast.unparse(owner).split(".")
                if first in imported and _RESTORED_SETTINGS.isdisjoint([first, *parts]):
                    return True
    return False


def _forget_modules(folders: tuple[str, ...], before: dict[str, ModuleType]) -> None:
    """Also a notebook, which stands under its exercise's name and as `__main__`."""
    inside = tuple(os.path.join(folder, "") for folder in folders)
    for name, module in list(sys.modules.items()):
        if module is not before.get(name):
            own = getattr(module, "__dict__", {})  # a lazy module would import whatever it is asked for
            if name in before:
                sys.modules[name] = before[name]
            elif str(own.get("__file__")).startswith(inside) or own.get("__name__") == "__main__":
                del sys.modules[name]
    for folder in [folder for folder in sys.path_importer_cache if os.path.join(folder, "").startswith(inside)]:
        del sys.path_importer_cache[folder]
