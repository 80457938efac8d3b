"""What the right answers to one task are made of, and how to write a piece of one in a student's own terms."""

import ast
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence, Set
from typing import Any

from grader.source.edits.flow import Flow, Place, Value


class TooMuch(Exception):
    """A piece that is too large to count as a repair, or that needs something which the student's code lacks."""


class RightAnswers:
    """`files` hold the statements that `names` rest on, in the reference and in each alternative."""

    def __init__(self, files: Sequence[Sequence[ast.stmt]], names: Collection[str]) -> None:
        self.names, self.reference, self.known = names, files[0], dict[int, Value]()
        distinct: dict[frozenset[Hashable], Flow] = {}
        for body in files:
            flow = Flow(body, names, self.known)
            distinct.setdefault(frozenset(flow.traits()), flow)
        self.flows = list(distinct.values())
        self._traits = list(distinct)
        self.origins = {key: place for flow in reversed(self.flows) for key, place in flow.origins.items()}
        self.functions = {name for flow in self.flows for name in flow.functions}
        self._imports = dict(found for body in files for node in body for found in _imports(node))

    def shares(self, own: Set[Hashable]) -> tuple[dict[Hashable, float], float]:
        """For each trait, the share of right answers that have it; and how like the nearest is to code with `own`.

        An answer that takes another way than the student's counts for little.
        """
        likeness = [(len(traits & own) + 1) / (len(traits | own) + 1) for traits in self._traits]
        total, shares = sum(one**3 for one in likeness), defaultdict[Hashable, float](float)
        for traits, one in zip(self._traits, likeness, strict=True):
            for trait in traits:
                shares[trait] += one**3 / total
        return dict(shares), max(likeness)

    def sets_apart(self, own: Sequence[ast.stmt], mistaken: Sequence[ast.stmt]) -> bool:
        """Whether `own` takes the very steps at which `mistaken` parts from the reference."""
        taken, wrong = (Flow(body, self.names, dict(self.known)).values.keys() for body in (own, mistaken))
        steps = {key: value for key, value in self.flows[0].values.items() if value.parts and key not in wrong}
        first = {key for key, value in steps.items() if not any(part.key in steps for _, part in value.parts)}
        return bool(first) and first <= taken

    def borrow(
        self, piece: Place, own: Mapping[Any, ast.expr], functions: Collection[str], most: int
    ) -> tuple[str, int]:
        """The piece's text and size. `own` has the student's expressions, by the key or the node that each replaces."""
        size = 0

        def rewrite(node: Any, place: Place) -> Any:
            nonlocal size
            if isinstance(node, list):
                return [rewrite(item, place) for item in node]
            if isinstance(node, ast.comprehension | ast.arguments | ast.JoinedStr):
                raise TooMuch
            if not isinstance(node, ast.expr | ast.keyword):
                return node
            value, name = place.values.get(node), getattr(getattr(node, "func", node), "id", None)
            size += bool(value and not value.is_library)
            if size > most:
                raise TooMuch
            if found := own.get(node) or (value and value.inputs and own.get(value.key)):
                return found
            if name in place.scope or (name in self.functions and name not in functions):
                origin = self.origins.get(value.key) if value else None
                if not origin or origin.node is node:
                    raise TooMuch
                size -= 1
                return rewrite(origin.node, origin)
            if isinstance(node, ast.Name):
                return self._imports.get(node.id, node)
            return type(node)(**{field: rewrite(part, place) for field, part in ast.iter_fields(node)})

        new = rewrite(piece.node, piece)
        is_whole = isinstance(new, ast.Name | ast.Constant | ast.Call | ast.Subscript | ast.List | ast.Attribute)
        return ast.unparse(new) if is_whole else f"({ast.unparse(new)})", size


def _imports(node: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """Each name that it binds, with an expression for it that needs no import. A Name will do to hold the text."""
    for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
        if isinstance(node, ast.ImportFrom):
            text = f"__import__({node.module!r}, fromlist=[{alias.name!r}]).{alias.name}"
        else:
            text = f"__import__({alias.name!r}, fromlist={['_'] if alias.asname else []})"
        yield alias.asname or alias.name.partition(".")[0], ast.Name(text)
