"""Which top-level statements a name rests on. In doubt, a statement counts."""

import ast
import functools
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from grader.source.statements import DEFINITIONS, GLOBAL_STATE, IMPORTS, Statement, called_name


class StatementGraph:
    """Statements are known by their position in the sequence."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements

    def behind(self, names: Iterable[str], place: int | None = None) -> set[int]:
        """The statements that give `names` the values which they have before `place`, or at the end."""
        end = len(self._statements) if place is None else place
        kept: set[int] = set()
        # (name, before which statement, before which statement its functions are called)
        pending = [(name, end, end) for name in names]
        asked = set()
        while pending:
            name, when, called = pending.pop()
            givers = self._givers.get(name, [])
            position = bisect_left(givers, when)
            request = (name, position, called if name in self._holders_of_code else 0)
            if not givers or request in asked:
                continue
            asked.add(request)
            # With no giver above, the cells were run out of order.
            number = givers[max(position - 1, 0)]
            kept.add(number)
            statement = self._statements[number]
            pending += [(used, number, number) for used in statement.names.uses]
            pending += [(used, called, called) for used in statement.names.uses_when_called]
            if position > 1 and not (name in statement.names.binds and statement.always_binds):
                pending.append((name, number, called))
        return kept

    def needed_by(self, names: Iterable[str], place: int | None = None) -> set[int]:
        """The same, with the seeds, settings and files that may bear on them."""
        return self.behind([*names, GLOBAL_STATE], place)

    def reached_from(self, names: Iterable[str]) -> set[str]:
        """These names, and all that their functions may look up when called."""
        found, pending = set[str](), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += self._holders_of_code.get(name, ())
        return found

    def givers(self, name: str) -> list[int]:
        """Every statement that may assign or change a name."""
        return self._givers.get(name, [])

    @functools.cached_property
    def _holders_of_code(self) -> dict[str, set[str]]:
        looked_up = defaultdict[str, set[str]](set)
        for names in (statement.names for statement in self._statements if statement.names.uses_when_called):
            for name in names.binds | names.changes:
                looked_up[name] |= names.uses_when_called
        return looked_up

    @functools.cached_property
    def _givers(self) -> dict[str, list[int]]:
        sets_when_called = defaultdict[str, set[str]](set)
        for names in (statement.names for statement in self._statements if statement.names.sets_when_called):
            for name in names.binds:
                sets_when_called[name] |= names.sets_when_called
        # `plt.xlabel(...)` only looks like a change to plt.
        modules = {s.defined_name for s in self._statements if isinstance(s.node, ast.Import)}
        holds: dict[str, set[str]] = {}
        givers = defaultdict(list)
        for number, statement in enumerate(self._statements):
            names = statement.names
            if not isinstance(statement.node, DEFINITIONS + IMPORTS):
                held = {inner for name in _kept_by(statement.node) for inner in (name, *holds.get(name, ()))}
                holds |= dict.fromkeys(names.binds, held - modules)
            called = self.reached_from(names.uses) if sets_when_called else ()
            changed = names.changes.union(*(sets_when_called.get(name, ()) for name in called))
            if not isinstance(statement.node, ast.Assign):
                changed -= modules
            for name in names.binds.union(changed, *(holds.get(name, ()) for name in changed)):
                givers[name].append(number)
        return givers


def _kept_by(statement: ast.stmt) -> Iterator[str]:
    """The names whose objects an assignment keeps hold of, as a pipeline does its model."""
    pending = [statement.iter] if isinstance(statement, ast.For) else [getattr(statement, "value", None)]
    while pending:
        match pending.pop():
            case ast.Name(name):
                yield name
            case ast.Attribute(value) | ast.Subscript(value):
                pending.append(value)
            case ast.List(parts) | ast.Tuple(parts) | ast.Dict(_, parts):
                pending += parts
            case ast.Call(called, parts, named):
                name = called_name(called)
                if name[:1].isupper() or name.startswith("make_"):
                    pending += [*parts, *(keyword.value for keyword in named)]
                elif name in ("items", "values", "zip", "enumerate"):
                    pending += [called, *parts]
