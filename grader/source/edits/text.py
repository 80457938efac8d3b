"""Change one stretch of a file, and leave its comments and layout as they are."""

import ast
import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

_NEEDS_BRACKETS = ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.Lambda | ast.UnaryOp | ast.NamedExpr


class Splice(NamedTuple):
    start: int  # in characters
    end: int
    text: str

    def apply(self, source: str) -> str:
        return source[: self.start] + self.text + source[self.end :]

    def first_line(self, source: str) -> int:
        return source.count("\n", 0, self.start) + 1


class Edit(NamedTuple):
    kind: str  # a key of `repairs.KINDS`
    likelihood: float  # only its order among the others matters
    line: int
    splice: Splice


class LineChange(NamedTuple):
    """Whole lines in place of others, from `line` on."""

    line: int
    old: list[str]
    new: list[str]

    def fits(self, source: str) -> bool:
        return source.split("\n")[self.line - 1 :][: len(self.old)] == self.old

    def apply(self, source: str) -> str:
        lines = source.split("\n")
        lines[self.line - 1 : self.line - 1 + len(self.old)] = self.new
        return "\n".join(lines)


def line_change(source: str, splice: Splice) -> LineChange:
    """The lines that a splice touches."""
    start = source.rfind("\n", 0, splice.start) + 1
    end = len(source) if (found := source.find("\n", splice.end)) < 0 else found
    old = source[start:end].split("\n")
    new = (source[start : splice.start] + splice.text + source[splice.end : end]).split("\n")
    line = splice.first_line(source)
    while old and new and old[0] == new[0]:
        old, new, line = old[1:], new[1:], line + 1
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return LineChange(line, old, new)


def spliced_in_place(source: str, splices: Iterable[Splice]) -> str:
    """Each line that is left stays where it is, as a notebook's cells are known by their lines."""
    for splice in sorted(set(splices), reverse=True):
        line, old, new = line_change(source, splice)
        source = LineChange(line, old, new + [""] * (len(old) - len(new))).apply(source)
    return source


def lines_of(statements: Iterable[ast.stmt]) -> set[int]:
    return {line for one in statements for line in range(one.lineno, (one.end_lineno or 0) + 1)}


class SourceLines:
    def __init__(self, source: str) -> None:
        self.source, self.lines = source, source.split("\n")
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]

    def offset(self, line: int, column: int = 0) -> int:
        """Python's parser counts a column in bytes."""
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode(errors="ignore"))

    def end_of_line(self, line: int) -> int:
        return self._starts[line] - 1

    def start(self, node: Any) -> int:
        return self.offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self.offset(node.end_lineno, node.end_col_offset)

    def text(self, node: ast.AST) -> str:
        return self.source[self.start(node) : self.end(node)]

    def replace(self, node: ast.AST, text: str) -> Splice:
        return Splice(self.start(node), self.end(node), text)

    def same(self, node: ast.AST) -> Splice:
        """It changes nothing, and marks a place."""
        return self.replace(node, self.text(node))

    def indent(self, line: int) -> str:
        return self.lines[line - 1].removesuffix(self.lines[line - 1].lstrip())

    def replace_lines(self, first: int, last: int, lines: list[str]) -> Splice:
        return Splice(
            self._starts[first - 1], min(self._starts[last], len(self.source)), "".join(f"{line}\n" for line in lines)
        )

    def above(self, statement: ast.stmt, text: str) -> Splice:
        """A new statement in the same block."""
        return Splice(self.start(statement), self.start(statement), f"{text}\n{self.indent(statement.lineno)}")

    def below(self, statement: ast.stmt, text: str) -> Splice:
        return self.insert_after(statement.end_lineno or statement.lineno, [self.indent(statement.lineno) + text])

    def insert_after(self, line: int, lines: list[str]) -> Splice:
        end = self.end_of_line(line)
        return Splice(end, end, "".join(f"\n{line}" for line in lines))


class ParsedSource(SourceLines):
    def __init__(self, source: str, tree: ast.Module) -> None:
        super().__init__(source)
        self.tree = tree

    def operand(self, node: ast.AST) -> str:
        """Its text, fit to stand beside any operator."""
        return f"({self.text(node)})" if isinstance(node, _NEEDS_BRACKETS) else self.text(node)

    def bracketed(self, start: int, end: int) -> Splice:
        return Splice(start, end, f"({self.source[start:end]})")

    def replace_between(self, left: ast.AST, right: ast.AST, old: str, new: str) -> Splice:
        """For an operator, which has no place of its own in the tree."""
        start, end = self.end(left), self.start(right)
        return Splice(start, end, self.source[start:end].replace(old, new, 1))

    def swap(self, first: ast.AST, second: ast.AST) -> Splice:
        between = self.source[self.end(first) : self.start(second)]
        return Splice(self.start(first), self.end(second), self.text(second) + between + self.text(first))

    def lines_of(self, first: Any, last: Any = None) -> list[str]:
        return self.lines[first.lineno - 1 : (last or first).end_lineno]

    def moved(self, first: Any, last: Any, indent: str) -> list[str]:
        """The lines of a run of statements, with another indent."""
        own = self.indent(first.lineno)
        return [indent + line.removeprefix(own) if line.strip() else line for line in self.lines_of(first, last)]
