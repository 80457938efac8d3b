"""Every small change that might mend a student's file, the likeliest first. Only running one can tell."""

import ast
import re
from collections.abc import Collection, Iterator

from grader.source.edits.expressions import expression_repairs
from grader.source.edits.scope import NamesInScope, names_bound, names_read, scope_of, top_level_names
from grader.source.edits.statements import block_repairs, function_repairs, statement_repairs
from grader.source.edits.text import Edit, ParsedSource, SourceLines, Splice
from grader.source.statements import DEFINITIONS, Function
from grader.source.syntax import parse

# What a learner is told of a change before they are shown it.
KINDS = {
    "assignment": "Check how the value is assigned.",
    "axis": "Check the axis: is this meant to work down the columns or along the rows?",
    "base": "Check the base of the power.",
    "brackets": "Check the brackets: which kind, and how many?",
    "branch": "Check the keyword that decides what runs next.",
    "branch_order": "Check the order of the tests: only the first that holds is taken.",
    "call": "Check what is called with `()`, and what is not.",
    "cells": "`size` counts all the cells of a table. `len` counts its rows.",
    "comparison": "Check the comparison.",
    "condition": "Check the logic of the condition.",
    "copy": "Two names share one object here, so a change to one is a change to both.",
    "early_return": "This `return` ends the loop before it has seen every item.",
    "edges": "Check which end of the interval takes in a value that lies exactly on it.",
    "elementwise": "`and`, `or` and `not` take single values. Whole columns have operators of their own.",
    "empty": "Think about what happens when the input is empty.",
    "exponent": "A number such as `1e6` is huge. A tiny one has a minus after the `e`.",
    "extra": "Something here is done that is not needed.",
    "extra_line": "Ask what this statement is for.",
    "function": "Check that this is the function or method that you mean.",
    "grouping": "Check the order in which the arithmetic is done.",
    "import": "A name is used here that was never imported.",
    "in_place": "A method here changes its object in place, and gives back `None`.",
    "indent": "Check the indent: which block should this belong to?",
    "index": "Check the index: which item or column do you need?",
    "line_order": "This line runs at the wrong moment.",
    "log_odds": "`decision_function` gives log-odds. The probabilities come from `predict_proba`.",
    "loop": "Check what the loop runs over.",
    "name": "Check the names: one is not the one that you mean.",
    "nesting": "Check what belongs inside the brackets of the call, and what outside.",
    "no_return": "A `return` is missing.",
    "off_by_one": "Something is off by one.",
    "operator": "Check the arithmetic operators.",
    "option": "Check the options of the call.",
    "order": "Check the order of the result.",
    "power": "Check how Python writes a power.",
    "print": "The answer is printed, so the caller never gets it.",
    "probabilities": "Do you need predicted classes here, or probabilities?",
    "query": "Check the comparison inside the text.",
    "returned": "Check what is returned.",
    "spelling": "Check the capital letters in the text.",
    "swapped": "Two things are the wrong way round.",
    "syntax": "Python cannot read this line: check its punctuation.",
    "unassigned": "A result is worked out here, and then thrown away.",
    "ungrouping": "A pair of brackets takes in too much, so the steps are done in the wrong order.",
    "argument_order": "The arguments are in another order than the function's `def` has them.",
    "value": "Check the `True` or `False`.",
}
_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "sm": "import statsmodels.api as sm",
    "smf": "import statsmodels.formula.api as smf",
    **{name: f"import {name}" for name in ("math", "random", "statistics", "re", "itertools", "collections")},
    **{name: f"from math import {name}" for name in ("exp", "log", "sqrt", "pi", "inf")},
    **{name: f"from sklearn.linear_model import {name}" for name in ("LinearRegression", "LogisticRegression")},
}
_CONTAINERS = {"np", "make_array", "list", "tuple", "set", "dict", "int", "float"}  # which leave a literal one
_UNRELATED, _BLAMED = 0.02, 4  # factors of likelihood
_MOST_EDITS = 20_000


def repairs(source: str, names: Collection[str] = (), blamed: Collection[int] = ()) -> list[Edit]:
    """`names` are those that the failing check uses, and `blamed` the lines at which it raised an error."""
    try:
        code = ParsedSource(source, parse(source))
    except SyntaxError as error:
        return list(_syntax_repairs(SourceLines(source), error))
    outer = list(dict.fromkeys(name for statement in code.tree.body for name in top_level_names(statement)))
    related = _related(code.tree.body, {*names} & {*outer})
    edits: list[Edit] = []
    for statement in sorted(code.tree.body, key=lambda statement: statement not in related):
        factor = 1 if statement in related else _UNRELATED
        is_literal = is_literal_answer(statement)
        nearby = [] if isinstance(statement, DEFINITIONS) else _variables_before(statement, related)
        try:
            for edit in _repairs_in(code, statement, code.tree, NamesInScope([], nearby, outer, set())):
                if edit.likelihood and (not is_literal or edit.kind in ("power", "print")):
                    boost = _BLAMED if edit.line in blamed else 1
                    edits.append(edit._replace(likelihood=edit.likelihood * factor * boost))
        except RecursionError:
            continue
        if len(edits) > _MOST_EDITS:
            break
    lines = {statement.lineno for statement in related if not is_literal_answer(statement)}
    moves = (edit for edit in block_repairs(code, code.tree, code.tree.body) if edit.kind == "indent")
    edits += [edit for edit in moves if edit.line in lines or code.indent(edit.line)]
    distinct: dict[Splice, Edit] = {}
    for edit in sorted(edits, key=lambda edit: -edit.likelihood):
        if source[edit.splice.start : edit.splice.end] != edit.splice.text:
            distinct.setdefault(edit.splice, edit)
    return list(distinct.values())


def repairs_of(code: ParsedSource, statement: ast.stmt, unread: set[str]) -> Iterator[Edit]:
    """Those inside one top-level statement, in no order. `unread` are the file's variables that serve nothing."""
    outer = [name for one in code.tree.body for name in top_level_names(one)]
    nearby = [] if isinstance(statement, DEFINITIONS) else _variables_before(statement, set(code.tree.body))
    inside = [] if isinstance(statement, DEFINITIONS + (ast.Assign,)) else top_level_names(statement)
    return _repairs_in(code, statement, code.tree, NamesInScope([], [*nearby, *inside], outer, unread))


def _related(statements: list[ast.stmt], names: set[str]) -> set[ast.stmt]:
    """The statements that `names` rest on; all of them, if there are no names to go by."""
    if not names:
        return set(statements)
    by_name: dict[str, list[ast.stmt]] = {}
    for statement in statements:
        # `table.dropna()` and `table["x"] = 1` bind nothing, but may be meant to change what they read.
        for name in top_level_names(statement) or (() if _is_a_trial(statement) else names_read(statement)):
            by_name.setdefault(name, []).append(statement)
    found: set[ast.stmt] = set()
    while names:
        new = {statement for name in names for statement in by_name.pop(name, [])} - found
        found |= new
        names = names_read(*new)
    return found


def _variables_before(statement: ast.stmt, others: set[ast.stmt]) -> list[str]:
    earlier = [one for one in others if isinstance(one, ast.Assign) and one.lineno < statement.lineno]
    return names_bound(node for one in sorted(earlier, key=lambda one: one.lineno) for node in _targets(one))


def _targets(assignment: ast.Assign) -> Iterator[ast.AST]:
    return (node for target in assignment.targets for node in ast.walk(target))


def _is_a_trial(statement: ast.stmt) -> bool:
    """Such as `print(f(3))`, by which a learner tries their function out."""
    match statement:
        case ast.Expr(ast.Call(ast.Name())) | ast.Assert():
            return True
    return False


def is_literal_answer(statement: ast.stmt) -> bool:
    """Such as `answer = 3`, or a function that returns just that. To try other values would be to guess the answer."""
    match statement:
        case ast.Assign(value=ast.Name()) | ast.AnnAssign(value=ast.Name()):
            return True
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            return names_read(value) <= _CONTAINERS
        case ast.FunctionDef(body=body) if not any(isinstance(part, ast.For | ast.While) for part in body):
            own = names_bound(node for part in body for node in ast.walk(part))
            parameters = names_bound(ast.walk(statement.args))
            return names_read(*body) <= {*own, *_CONTAINERS, "print"} - {*parameters}
    return False


def _repairs_in(code: ParsedSource, node: ast.AST, parent: ast.AST, scope: NamesInScope) -> Iterator[Edit]:
    if isinstance(node, ast.JoinedStr | ast.pattern | ast.arguments | ast.Raise | ast.Assert):
        return
    if isinstance(node, Function):
        scope = scope_of(node, [*scope.outer, *scope.variables])
        yield from function_repairs(code, node, scope)
    line = getattr(node, "lineno", 0)
    for kind, likelihood, splice in (
        *statement_repairs(code, node, scope),
        *expression_repairs(code, node, parent, scope),
    ):
        yield Edit(kind, likelihood, line + code.source.count("\n", code.start(node), splice.start), splice)
    if isinstance(node, ast.Name) and node.id in _IMPORTS and not scope.knows(node.id):
        top = next(one for one in code.tree.body if not isinstance(getattr(one, "value", None), ast.Constant))
        first = min(part.lineno for part in [top, *getattr(top, "decorator_list", [])])
        yield Edit("import", 30, line, code.replace_lines(first, first - 1, [_IMPORTS[node.id]]))
    for field, value in ast.iter_fields(node):
        if field in ("body", "orelse") and isinstance(value, list):
            yield from block_repairs(code, node, value)
        if field not in ("returns", "annotation"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _repairs_in(code, child, node, scope)


def _syntax_repairs(code: SourceLines, error: SyntaxError) -> Iterator[Edit]:
    number = min(error.lineno or 1, len(code.lines))
    line, indent = code.lines[number - 1], code.indent(number)
    statement, comment = re.findall(r"(.*?)(\s*#[^'\"]*|\s*)$", line)[0]
    tries = [("syntax", statement + end + comment) for end in (":", ")", "]")]
    for old, new in [(r"(?<![=<>!])=(?![=<>])", "=="), ("=<", "<="), ("=>", ">="), ("else if", "elif"), (r"\)$", "")]:
        tries.append(("syntax", re.sub(old, new, statement, count=1) + comment))
    above = [code.indent(n) for n in range(number - 1, 0, -1) if code.lines[n - 1].strip()]
    tries += [("indent", other + line.lstrip()) for other in dict.fromkeys([*above, f"{(above or [indent])[0]}    "])]
    for kind, text in tries:
        if text != line:
            yield Edit(kind, 1, number, Splice(code.offset(number), code.offset(number) + len(line), text))
