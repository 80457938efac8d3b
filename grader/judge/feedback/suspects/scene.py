"""What every kind of suspect is looked for in, and what a suspect is."""

import ast
import functools
from collections.abc import Sequence
from typing import NamedTuple

from grader.judge.feedback.reading import ParsedWork
from grader.source.edits.expressions import is_quotient
from grader.source.edits.text import Splice

_SYMBOLS = {ast.FloorDiv: "//", ast.Div: "/", ast.BitOr: "|", ast.BitAnd: "&", ast.BitXor: "^"}
_SYMBOLS |= {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
_SYMBOLS |= {ast.Gt: ">", ast.GtE: ">=", ast.Lt: "<", ast.LtE: "<="}  # type: ignore[dict-item]


class Suspect(NamedTuple):
    code: str
    text: str
    changes: list[Splice]


class Vocabulary:
    """The operators, names and texts that some code uses."""

    def __init__(self, statements: Sequence[ast.stmt]) -> None:
        nodes = [node for statement in statements for node in ast.walk(statement)]
        self.words = {word_of(node) for node in nodes}
        self.texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
        compared = (getattr(node.comparators[0], "value", None) for node in nodes if isinstance(node, ast.Compare))
        self.divides_a_sum = any(
            is_quotient(node) and word_of(getattr(node.left, "op", node)) in ("+", "-") for node in nodes
        )
        assignments = (node for node in nodes if isinstance(node, ast.Assign))
        self.probabilities = {ast.unparse(node.targets[0]) for node in assignments if gives_both_classes(node.value)}
        self.nodes = nodes
        self.labels = {text for text in compared if isinstance(text, str)}

    @functools.cached_property
    def limits(self) -> set[str]:
        return {limit for node in self.nodes if (limit := _limit_in(node))}

    @functools.cached_property
    def numbers(self) -> set[object]:
        return {node.value for node in self.nodes if isinstance(node, ast.Constant)}

    @property
    def columns(self) -> list[str]:
        """The texts that could name one."""
        return sorted(filter(str.isidentifier, self.texts))


class Scene:
    """The `statements` of `work` that may hold the fault. `model` is of the reference, or of the public checks."""

    def __init__(
        self, work: ParsedWork, statements: Sequence[ast.stmt], model: Vocabulary, is_endless: bool = False
    ) -> None:
        self.is_endless = is_endless
        self.work, self.code, self.statements, self.model = work, work.code, statements, model
        self.own = Vocabulary(statements)
        self.nodes = self.own.nodes


def _limit_in(node: ast.AST) -> str:
    """As `> 1`."""
    match node:
        case ast.Compare(
            _, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() as sign], [ast.Constant(int() | float() as at)]
        ):
            return f"{word_of(sign)} {at}"
    return ""


def gives_both_classes(value: ast.expr) -> bool:
    return isinstance(value, ast.Call) and word_of(value.func) == "predict_proba"


def word_of(node: ast.AST) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", None) or _SYMBOLS.get(type(node), "")  # type: ignore[arg-type]
