"""Repairs of whole statements: a `return`, an indent, a result that is thrown away, a line too many."""

import ast
from collections.abc import Iterator

from grader.source.edits.expressions import SIGNS, Found, off_by_one
from grader.source.edits.scope import NamesInScope
from grader.source.edits.text import Edit, ParsedSource, Splice
from grader.source.statements import Function

_IN_PLACE = {"append", "extend", "insert", "remove", "sort", "reverse", "add", "update"}
_JUMPS = ast.Return | ast.Raise | ast.Break | ast.Continue  # what is put after one never runs
_Loop = ast.For | ast.While


def statement_repairs(code: ParsedSource, node: ast.AST, scope: NamesInScope) -> Found:
    match node:
        case ast.Return(value):
            yield from _returns(code, node, value, scope)
        case ast.Expr(ast.Call(ast.Name("print"), [*_, shown])):
            yield "print", 15, code.replace(node, f"return {code.text(shown)}")
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield "assignment", 15, code.replace_between(left, right, "==", "=")
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            yield from _unused_results(code, node, value)
        case ast.Assign([target], value):
            if changes_in_place(value):
                yield "in_place", 15, code.replace(node, code.text(value))
            if isinstance(value, ast.Name):
                yield "copy", 3, code.replace(value, f"{value.id}.copy()")
                yield "swapped", 1, code.swap(target, value)
            if code.text(value) not in ("0", "''", '""', "[]"):  # to add nothing is only to leave the line out
                yield "assignment", 1, code.replace_between(target, value, "=", "+=")
        case ast.AugAssign(target, operator, value) if type(operator) in SIGNS:
            sign = f"{SIGNS[type(operator)]}="
            for other in ("=", "+=", "-=", "*="):
                yield "assignment", 1.5, code.replace_between(target, value, sign, other)
            if not isinstance(value, ast.Constant):
                yield "brackets", 4, code.replace(value, f"[{code.text(value)}]")
        case ast.For(iter=ast.Name(name) as over):
            yield "loop", 3, code.replace(over, f"range(len({name}))")
            yield "loop", 1, code.replace(over, f"range({name})")
            yield "copy", 2, code.replace(over, f"{name}[:]")
        case ast.For(iter=ast.Call(ast.Name("len")) as over):
            yield "loop", 15, code.replace(over, f"range({code.text(over)})")
        case ast.For(iter=ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [items])]) as over):
            yield "loop", 1, code.replace(over, code.text(items))
        case ast.If(test):
            yield "condition", 2, code.replace(test, f"not {code.operand(test)}")
            start = code.start(node)
            yield from _branches_exchanged(code, node)
            if code.source.startswith("elif", start):
                yield "branch", 2, Splice(start, start + 2, "")
            else:
                yield "branch", 1, Splice(start, start, "el")
                yield "branch", 0.3, Splice(start, start + 2, "while")
        case ast.Break() | ast.Continue():
            yield "branch", 3, code.replace(node, "continue" if isinstance(node, ast.Break) else "break")


def _branches_exchanged(code: ParsedSource, node: ast.If) -> Found:
    match node.orelse:
        case [ast.If() as below] if code.source.startswith("elif", code.start(below)):
            (a, b), (c, d) = ((code.start(one.test), code.end(one.body[-1])) for one in (node, below))
            yield "branch_order", 3, Splice(a, d, code.source[c:d] + code.source[b:c] + code.source[a:b])


def changes_in_place(value: ast.AST) -> bool:
    return isinstance(value, ast.Call) and getattr(value.func, "attr", "") in _IN_PLACE


def _unused_results(code: ParsedSource, node: ast.AST, value: ast.expr) -> Found:
    if changes_in_place(value):
        return
    yield "no_return", 8, code.replace(node, f"return {code.text(value)}")
    names = sorted((part for part in ast.walk(value) if isinstance(part, ast.Name)), key=code.start)
    targets: list[ast.AST] = [*names[:3]]
    targets += [part for part in ast.walk(value) if isinstance(part, ast.Subscript)][:1]
    for target in targets:
        yield "unassigned", 10, code.replace(node, f"{code.text(target)} = {code.text(value)}")


def _results(scope: NamesInScope) -> Iterator[tuple[str, float]]:
    """What a function might have been meant to return."""
    for name in scope.variables[:12]:
        yield name, 0.7 if name in scope.parameters else 1
    for name in scope.parameters:
        yield f"len({name})", 1
    yield from [("False", 0.8), ("True", 0.5), ("0", 0.8), ("[]", 0.3)]


def _returns(code: ParsedSource, node: ast.stmt, value: ast.expr | None, scope: NamesInScope) -> Found:
    is_empty = value is None or (isinstance(value, ast.Constant) and not isinstance(value.value, int | float))
    for result, likelihood in _results(scope):
        yield "returned", likelihood * (6 if is_empty else 2), code.replace(node, f"return {result}")
    if value is None or isinstance(value, ast.Constant):
        return
    text, operand = code.text(value), code.operand(value)
    yield from off_by_one(code, value, 1.5)
    yield "returned", 1.5, code.replace(value, f"list({text})")
    yield "order", 2, code.replace(value, f"{operand}[::-1]")
    yield "returned", 0.7, code.replace(value, f"1 - {operand}")
    yield "returned", 0.7, code.replace(value, f"-{operand}")
    match value:
        case ast.Call(ast.Attribute(changed)) if changes_in_place(value):
            lines = f"{text}\n{code.indent(node.lineno)}return {code.text(changed)}"
            yield "in_place", 15, code.replace(node, lines)
        case ast.Call(ast.Name("print"), [shown]):
            yield "print", 15, code.replace(value, code.text(shown))


def function_repairs(code: ParsedSource, function: Function, scope: NamesInScope) -> Iterator[Edit]:
    """A last `return`, or a first line for empty input, that the function lacks."""
    first, last = function.body[ast.get_docstring(function) is not None :][:1], function.body[-1]
    indent, end = code.indent(function.body[0].lineno), last.end_lineno or last.lineno
    if not isinstance(last, ast.Return | ast.Raise):
        for result, likelihood in _results(scope):
            yield Edit("no_return", 8 * likelihood, end, code.insert_after(end, [f"{indent}return {result}"]))
    step = indent.removeprefix(code.indent(function.lineno))
    for line in (statement.lineno for statement in first):
        for name in scope.parameters:
            for result in ("0", "[]", "False"):
                guard = [f"{indent}if len({name}) == 0:", f"{indent}{step}return {result}"]
                yield Edit("empty", 3 if result == "0" else 2, line, code.insert_after(line - 1, guard))


def block_repairs(code: ParsedSource, owner: ast.AST, block: list[ast.stmt]) -> Iterator[Edit]:
    """Statements of `block` that belong further in, further out, in another order, or nowhere."""
    for before, node in zip([None, *block], block, strict=False):
        first, last = node.lineno, node.end_lineno or node.lineno
        is_return = isinstance(node, ast.Return)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue
        if not isinstance(node, Function | ast.ClassDef | _Loop):
            stand_in = [] if len(block) > 1 else [f"{code.indent(first)}pass"]
            yield Edit("extra_line", 2, first, code.replace_lines(first, last, stand_in))
        if before:
            for inner in (one for one in _last_blocks(before) if not isinstance(one[-1], _JUMPS)):
                lines = code.moved(node, node, code.indent(inner[0].lineno))
                yield Edit("indent", 0.3 if is_return else 2, first, code.replace_lines(first, last, lines))
            if not is_return and not isinstance(owner, ast.Module):
                between = code.lines[before.end_lineno : first - 1]
                lines = [*code.lines_of(node), *between, *code.lines_of(before)]
                yield Edit("line_order", 0.8, first, code.replace_lines(before.lineno, last, lines))
        yield from _moved_out(code, node)
        if isinstance(node, _Loop) and len(node.body) > 1 and isinstance(reset := node.body[0], ast.Assign):
            lines = [*code.moved(reset, reset, code.indent(first)), *code.lines[first - 1 : reset.lineno - 1]]
            yield Edit("line_order", 2, reset.lineno, code.replace_lines(first, reset.end_lineno or first, lines))


def _last_blocks(node: ast.stmt) -> Iterator[list[ast.stmt]]:
    """The blocks that end where `node` does, from the outermost in."""
    while isinstance(node, ast.If | _Loop | ast.With):
        block = getattr(node, "orelse", None) or node.body
        yield block
        node = block[-1]


def _moved_out(code: ParsedSource, node: ast.stmt) -> Iterator[Edit]:
    """What ends a block inside `node`, put after `node`: above all, a `return` that ends a loop in its first round."""
    end, indent = node.end_lineno or node.lineno, code.indent(node.lineno)
    for block in _last_blocks(node):
        is_return = isinstance(block[-1], ast.Return)
        kind, likelihood = ("early_return", 10) if is_return and isinstance(node, _Loop) else ("indent", 3)
        for start in block[1:][-3:]:
            lines = code.moved(start, block[-1], indent)
            share = 1 if start is block[-1] else 0.4
            yield Edit(kind, likelihood * share, start.lineno, code.replace_lines(start.lineno, end, lines))
        header = next((n for n in range(block[0].lineno - 1, node.lineno, -1) if code.lines[n - 1].strip()), 0)
        if header and code.lines[header - 1].strip().startswith("else"):
            lines = code.moved(block[0], block[-1], indent)
            yield Edit(kind, likelihood, block[0].lineno, code.replace_lines(header, end, lines))
