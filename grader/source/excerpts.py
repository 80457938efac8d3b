"""The part of a file that some names rest on."""

import ast
from collections.abc import Collection

from grader.source.dependencies import StatementGraph
from grader.source.statements import top_level
from grader.source.syntax import parse


def statements_behind(source: str, names: Collection[str]) -> list[ast.stmt]:
    """In the file's order. None at all if it does not parse, or defines none of the names."""
    try:
        statements = [statement for statement in top_level(parse(source).body) if not statement.guarded]
    except SyntaxError:
        return []
    graph = StatementGraph(statements)
    needed = graph.needed_by(names) if any(map(graph.givers, names)) else ()
    return [statements[number].node for number in sorted(needed)]


def excerpt(source: str, names: Collection[str]) -> str:
    """Those statements as they were written, each with the comments just above it."""
    lines, pieces, done = source.split("\n"), [], 0
    for node in statements_behind(source, names):
        start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
        while start > done and lines[start - 1].lstrip().startswith("#"):
            start -= 1
        if (end := node.end_lineno or node.lineno) > done:
            pieces.append("\n".join(lines[max(start, done) : end]))
            done = end
    return "\n\n".join(pieces)
