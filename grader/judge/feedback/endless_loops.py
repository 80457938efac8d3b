"""Why a `while` loop that ran out of time could never have ended, where its source shows that."""

import ast
from collections.abc import Collection, Iterator

from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.describe import clean
from grader.judge.feedback.explain import quote_lines
from grader.judge.feedback.reading import ParsedWork
from grader.source.edits.scope import BUILT_IN, names_read
from grader.source.statements import called_name

OUT_OF_BOUNDS = ("time_limit", "memory_mb")  # the causes that an endless loop is first given
_WAYS_OUT = ast.Break | ast.Return | ast.Raise | ast.Yield | ast.YieldFrom | ast.Await
_CHANGE_NOTHING = ("len", "abs", "print", "str", "int", "float", "round", "min", "max", "sum", "range")


def loops_at(work: ParsedWork, lines: Collection[int]) -> list[ast.While]:
    """Those that were running at one of these lines, the innermost first."""
    loops = (node for node in ast.walk(work.code.tree) if isinstance(node, ast.While))
    return [one for one in loops if any(one.lineno <= line <= (one.end_lineno or 0) for line in lines)][::-1]


def never_ends(loop: ast.While, work: ParsedWork) -> Cause:
    nodes, tested = list(ast.walk(loop)), names_read(loop.test) - {*_CHANGE_NOTHING}
    called = {node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}
    may_end = any(isinstance(node, _WAYS_OUT) for node in nodes) or tested & {*_may_change(loop)}
    if may_end or called - BUILT_IN:  # a function of the student's own can change anything
        return NO_CAUSE
    heading = quote_lines(work.submission, [loop.lineno])
    if not tested:
        return Cause("endless_loop", f"{heading}\nThis test always holds, and the loop has no `break` or `return`.")
    names = " or ".join(f"`{clean(name, 40)}`" for name in sorted(tested)[:3])
    text = f"{heading}\nNothing inside this loop changes {names}, so its test holds for ever."
    below = (node for node in ast.walk(work.code.tree) if isinstance(node, ast.stmt) and node.lineno > loop.lineno)
    after = min((one for one in below if one not in nodes), key=work.code.start, default=None)
    if (
        isinstance(after, ast.Assign | ast.AugAssign)
        and tested & {*_may_change(after)}
        and after.col_offset == loop.col_offset
    ):
        text += f" `{clean(work.code.text(after), 60)}` stands below the loop: does it belong inside?"
    return Cause("endless_loop", text)


def _may_change(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(ctx=ast.Store() | ast.Del()):
                yield node.id
            case ast.Subscript(whole, ctx=ast.Store() | ast.Del()) | ast.Attribute(whole, ctx=ast.Store()):
                yield from names_read(whole)
            case ast.Call(ast.Attribute(owner, "append" | "add")):
                yield from names_read(owner)
            case ast.Call() if called_name(node.func) not in _CHANGE_NOTHING:
                yield from names_read(node)
