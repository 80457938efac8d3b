"""A student's table is a `Table`, and a patch is seen, only if the judge had that module before the tests began."""

import ast
import contextlib
from collections.abc import Iterable
from typing import NamedTuple

from grader.notebooks.names import Scope, names_read_by
from grader.notebooks.solutions import statements_in


class WantedImport(NamedTuple):
    module: str
    names: tuple[str, ...] = ()


def imports_of(tests: Iterable[tuple[Scope, str]]) -> list[WantedImport]:
    """What these tests import, and the master's imports that they use."""
    nodes: list[ast.stmt] = []
    wanted: list[WantedImport] = []
    for scope, source in tests:
        reads = names_read_by(source)
        wanted += map(WantedImport, scope.stars)
        nodes += (node for name in sorted(reads & scope.own.keys()) for node in scope.own[name])
        nodes += (scope.if_bound[name] for name in sorted(reads & scope.if_bound.keys()))
        nodes += (statement.node for statement in statements_in(source))
    for node in (part for whole in dict.fromkeys(nodes) for part in ast.walk(whole)):
        if isinstance(node, ast.Import):
            wanted += (WantedImport(alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            wanted.append(WantedImport(str(node.module), tuple(alias.name for alias in node.names)))
    return list(dict.fromkeys(wanted))


def import_early(wanted: Iterable[WantedImport]) -> None:
    for module, names in wanted:
        with contextlib.suppress(Exception, SystemExit):  # it fails again where it is used, and is reported there
            __import__(module, fromlist=names)
