"""Repairs inside one expression: an operator, a number, a name, an index or an argument."""

import ast
import difflib
import itertools
import math
import re
from collections.abc import Iterator
from typing import TypeGuard

from grader.source.edits.library_names import (
    ALONG_AN_AXIS,
    ATTRIBUTES,
    FOR_SHOW,
    FORGOTTEN_OPTIONS,
    KNOWN_ATTRIBUTES,
    METHODS,
    OTHER_FUNCTIONS,
)
from grader.source.edits.opposites import FUNCTIONS, OPERATORS
from grader.source.edits.scope import BUILT_IN, NamesInScope, names_read
from grader.source.edits.text import ParsedSource, Splice

Found = Iterator[tuple[str, float, Splice]]  # the kind, likelihood and change of an Edit

SIGNS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.And: "and",
    ast.Or: "or",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.MatMult: "@",
}
_ORDERINGS = ["<", "<=", ">", ">=", "==", "!="]
_OTHER_SIGNS = {
    "/": ["//", "-"],
    "-": ["/"],
    "//": ["%"],
    "*": ["**", "+", "@"],
    "+": ["*"],
    "&": ["=="],
    "is": ["=="],
    "is not": ["!="],
}
_SIGN_IN_A_QUERY = re.compile(r"[<>=!]=|[<>]")
_AN_END = re.compile(r"\b(?:min|max)(?=\()")
_MOST_NAMES, _MOST_TO_SWAP = 12, 5


def expression_repairs(code: ParsedSource, node: ast.AST, parent: ast.AST, scope: NamesInScope) -> Found:
    match node:
        case ast.Compare():
            yield from _comparisons(code, node)
        case ast.BinOp():
            yield from _arithmetic(code, node)
            yield from _edges(code, node)
        case ast.BoolOp():
            yield from _logic(code, node)
            yield from _edges(code, node)
        case ast.UnaryOp(op, operand) if not isinstance(operand, ast.Constant):
            yield "condition" if isinstance(op, ast.Not) else "operator", 3, code.replace(node, code.operand(operand))
            if isinstance(op, ast.Not):
                yield "elementwise", 1, code.replace(node, f"~{code.operand(operand)}")
            if isinstance(op, ast.Not | ast.Invert) and isinstance(operand, ast.BinOp | ast.BoolOp):
                sign = "not " if isinstance(op, ast.Not) else "~"  # ~(a & b), for ~a & b
                yield "ungrouping", 8, code.replace(node, f"({sign}{code.text(operand)})")
        case ast.Constant(str(name)) if name in scope.variables and isinstance(
            parent, ast.Subscript | ast.Call | ast.Compare
        ):
            yield "name", 8, code.replace(node, name)
            yield from _constants(code, node, parent)
        case ast.Constant() | ast.UnaryOp() if not isinstance(parent, ast.UnaryOp):
            yield from _constants(code, node, parent)
        case ast.Name(ctx=ast.Load()):
            yield from _names(code, node, parent, scope)
        case ast.Attribute():
            yield from _attributes(code, node, parent, scope)
        case ast.Subscript():
            yield from _subscripts(code, node)
        case ast.Call():
            yield from _calls(code, node, scope)
        case ast.Tuple(elements, ast.Store()):
            is_short = len(elements) <= _MOST_TO_SWAP
            for first, second in itertools.combinations(elements, 2) if is_short else itertools.pairwise(elements):
                yield "swapped", 2, code.swap(first, second)
        case ast.Tuple(elements, ast.Load()) | ast.List(elements, ast.Load()):
            yield from _sequences(code, node, elements)
        case ast.Dict(_, items) if len(items) <= _MOST_TO_SWAP:
            for first, second in itertools.combinations(items, 2):
                yield "swapped", 3 if type(first) is type(second) else 0.5, code.swap(first, second)


def off_by_one(code: ParsedSource, node: ast.expr, likelihood: float) -> Found:
    if not isinstance(node, ast.Constant | ast.UnaryOp | ast.Tuple | ast.List | ast.Slice | ast.Compare):
        for change in (" - 1", " + 1"):
            yield "off_by_one", likelihood, code.replace(node, code.text(node) + change)


def with_argument(code: ParsedSource, call: ast.Call, text: str) -> Splice:
    arguments = [*call.args, *call.keywords]
    at = max(map(code.end, arguments)) if arguments else code.end(call) - 1
    return Splice(at, at, f", {text}" if arguments else text)


def without_keywords(code: ParsedSource, call: ast.Call, keywords: list[ast.keyword]) -> Splice:
    """Where it can, it touches nothing else, so that it is the same change in each call that has these settings."""
    others, start = [one for one in (*call.args, *call.keywords) if one not in keywords], code.start(keywords[0])
    comma = max((code.end(one) for one in others if code.end(one) <= start), default=0)
    if comma and code.source[comma:start].strip() == ",":
        return Splice(comma, code.end(keywords[-1]), "")
    return code.replace(call, f"{code.text(call.func)}({', '.join(map(code.text, others))})")


def _other_signs(operator: ast.AST) -> list[str]:
    opposite = [SIGNS[OPERATORS[type(operator)]]] if type(operator) in OPERATORS else []
    return opposite + _OTHER_SIGNS.get(SIGNS.get(type(operator), ""), [])


def _edges(code: ParsedSource, node: ast.AST) -> Found:
    """An interval that is closed at the wrong end."""
    tests = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.Compare) and len(part.ops) == 1]
    signs = [SIGNS[type(test.ops[0])] for test in tests]
    if len(tests) == 2 and {*signs} in ({">=", "<"}, {">", "<="}):
        first, second = (
            code.replace_between(test.left, test.comparators[0], sign, sign[0] if "=" in sign else f"{sign}=")
            for test, sign in zip(tests, signs, strict=True)
        )
        yield (
            "edges",
            9,
            Splice(first.start, second.end, first.text + code.source[first.end : second.start] + second.text),
        )


def _comparisons(code: ParsedSource, node: ast.Compare) -> Found:
    for operator, (left, right) in zip(node.ops, itertools.pairwise([node.left, *node.comparators]), strict=True):
        sign = SIGNS[type(operator)]
        is_of_text = sign in ("==", "!=") and isinstance(getattr(right, "value", None), str)  # `>=` could pass by luck
        for other in _other_signs(operator)[: 1 if is_of_text else None]:
            yield "comparison", 4 if sign == "==" else 9, code.replace_between(left, right, sign, other)
        if sign in _ORDERINGS and not is_of_text:
            for other in _ORDERINGS:
                yield "comparison", 1 if other == "!=" else 4, code.replace_between(left, right, sign, other)
            for side in (left, right):
                yield from off_by_one(code, side, 0.5)
            if isinstance(left, ast.Name) and isinstance(right, ast.Name):
                for index in (1, 0):
                    yield "index", 2, code.replace(node, f"{left.id}[{index}] {sign} {right.id}[{index}]")
        if sign in ("==", "!=") and isinstance(right, ast.Name):
            yield "comparison", 1, code.replace_between(left, right, sign, "in" if sign == "==" else "not in")
        if ends := _ends_exchanged(code, left, right):
            yield "swapped", 9, ends
        if sign in ("in", "not in"):
            yield "swapped", 1, code.swap(left, right)
    match node:
        case ast.Compare(left, [ast.Eq()], [ast.List([]) | ast.Tuple([]) | ast.Constant(None | False | "")]):
            yield "empty", 7, code.replace(node, f"len({code.text(left)}) == 0")


def _ends_exchanged(code: ParsedSource, left: ast.expr, right: ast.expr) -> Splice | None:
    """As in `max(a) < min(b)`, for `min(a) < max(b)`."""
    start, end = code.start(left), code.end(right)
    if sorted(_AN_END.findall(code.source, start, end)) != ["max", "min"]:
        return None
    return Splice(start, end, _AN_END.sub(lambda found: FUNCTIONS[found[0]], code.source[start:end]))


def is_quotient(node: ast.AST) -> TypeGuard[ast.BinOp]:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)


def _arithmetic(code: ParsedSource, node: ast.BinOp) -> Found:
    left, right, sign = node.left, node.right, SIGNS.get(type(node.op), "")
    if sign == "^":
        yield "power", 20, code.replace_between(left, right, "^", "**")
    for rank, other in enumerate(_other_signs(node.op)):
        yield "operator", 3 / (1 + rank), code.replace_between(left, right, sign, other)
    if sign not in ("*", "&", "|"):
        yield (
            "swapped",
            1 if sign == "+" else 3,
            code.replace(node, f"{code.operand(right)} {sign} {code.operand(left)}"),
        )
    if isinstance(right, ast.Constant):
        yield "off_by_one" if right.value == 1 else "extra", 5, code.replace(node, code.operand(left))
    if isinstance(left, ast.Constant):
        yield "extra", 3, code.replace(node, code.operand(right))
    if sign == "**" and isinstance(left, ast.Constant) and names_read(right):
        yield "base", 20, code.replace(left, repr(math.e))
    if isinstance(left, ast.UnaryOp) and sign in ("+", "-"):  # -a + b, for -(a + b)
        yield "grouping", 4, code.bracketed(code.start(left) + 1, code.end(node))
    if sign == "+":
        yield "brackets", 1, code.replace(right, f"[{code.text(right)}]")
    if isinstance(left, ast.Call) and len(left.args) == 1 and not left.keywords:  # f(a) ** 2, for f(a ** 2)
        inside = f"{code.operand(left.args[0])} {sign} {code.operand(right)}"
        yield "nesting", 3, code.replace(node, f"{code.text(left.func)}({inside})")
        if isinstance(left.args[0], ast.BinOp):  # f(a + b) * c, for f(a + b * c)
            inside = f"{code.text(left.args[0])} {sign} {code.operand(right)}"
            yield "nesting", 3, code.replace(node, f"{code.text(left.func)}({inside})")
    match left:
        case ast.Call(_, [inner], [_, *_]) if sign == "**":  # for f(a ** 2, axis=0)
            power = code.replace(inner, f"{code.operand(inner)} ** {code.operand(right)}")
            yield "nesting", 3, code.replace(node, power.apply(code.source[: code.end(left)])[code.start(left) :])
        case ast.Call(ast.Attribute(owner, "sum" | "mean" as name), [], []) if sign == "**":  # for (a ** 2).sum()
            yield "nesting", 6, code.replace(node, f"({code.operand(owner)} ** {code.operand(right)}).{name}()")
    if isinstance(right, ast.Call) and len(right.args) == 1 and not right.keywords:  # 1 - f(a), for f(1 - a)
        inside = f"{code.operand(left)} {sign} {code.operand(right.args[0])}"
        yield "nesting", 2, code.replace(node, f"{code.text(right.func)}({inside})")
    if isinstance(left, ast.BinOp) and code.start(left) == code.start(node):  # a / b + c, for a / (b + c)
        yield "grouping", 3, code.bracketed(code.start(left.right), code.end(node))
    elif isinstance(left, ast.BinOp):  # (a + b) * c, for a + b * c
        yield "ungrouping", 2, code.replace(node, f"({code.text(left)} {sign} {code.operand(right)})")
    if isinstance(right, ast.BinOp) and code.end(right) == code.end(node):  # a + b / c, for (a + b) / c
        yield "grouping", 3, code.bracketed(code.start(node), code.end(right.left))
    elif isinstance(right, ast.BinOp):  # a * (b - c), for a * b - c
        yield "ungrouping", 2, code.replace(node, f"({code.operand(left)} {sign} {code.text(right)})")


def _logic(code: ParsedSource, node: ast.BoolOp) -> Found:
    sign = SIGNS[type(node.op)]
    for left, right in itertools.pairwise(node.values):
        yield "condition", 4, code.replace_between(left, right, sign, _other_signs(node.op)[0])
        yield "swapped", 2, code.swap(left, right)
    for value in node.values:
        yield "condition", 2, code.replace(node, f" {sign} ".join(code.text(v) for v in node.values if v is not value))
    yield "elementwise", 4, code.replace(node, (" & " if sign == "and" else " | ").join(map(code.operand, node.values)))


def _constants(code: ParsedSource, node: ast.expr, parent: ast.AST) -> Found:
    try:
        value = ast.literal_eval(node)
    except ValueError:
        return
    if isinstance(parent, ast.keyword) and parent.arg == "axis":
        yield "axis", 12, code.replace(node, "0" if value in (1, "columns") else "1")
    elif isinstance(value, bool):
        yield "value", 4, code.replace(node, str(not value))
    elif isinstance(value, int):
        is_index = isinstance(parent, ast.Subscript | ast.Tuple)
        for other in (value - 1, value + 1):
            likelihood = (10 if isinstance(parent, ast.Tuple) else 6 if is_index else 4) / (1 if other in (0, 1) else 3)
            yield "index" if is_index else "off_by_one", likelihood, code.replace(node, str(other))
        if value < 0 and isinstance(parent, ast.Call):
            yield "off_by_one", 4, code.replace(node, str(-value))
        for other in (value - 2, value + 2) if isinstance(parent, ast.Subscript | ast.Tuple) else ():
            yield "index", 2.5 if other >= 0 else 0, code.replace(node, str(other))
    elif isinstance(value, float) and re.search(r"e\d", text := code.text(node)):
        yield "exponent", 200, code.replace(node, text.replace("e", "e-"))
    elif isinstance(value, str) and isinstance(parent, ast.Compare | ast.Subscript):
        for spelling in (value.capitalize(), value.lower(), value.upper()):
            yield "spelling", 2, code.replace(node, code.text(node).replace(value, spelling))
    elif isinstance(value, str):  # pandas takes a function by its name
        for name in OTHER_FUNCTIONS.get(value, []):
            yield "function", 4, code.replace(node, repr(name))
        for found in _SIGN_IN_A_QUERY.finditer(code.source, code.start(node), code.end(node)):
            for sign in _ORDERINGS:
                yield "query", 4, Splice(*found.span(), sign)


def _names(code: ParsedSource, node: ast.Name, parent: ast.AST, scope: NamesInScope) -> Found:
    name, variables = node.id, [one for one in scope.variables[-_MOST_NAMES:] if one != "_"]
    if not scope.knows(name):
        for other in difflib.get_close_matches(name, [*scope.variables, *scope.outer, *sorted(BUILT_IN)], 2):
            yield "name", 20, code.replace(node, other)
    if isinstance(parent, ast.Call) and parent.func is node:
        for other in OTHER_FUNCTIONS.get(name, []):
            yield "function", 3 if other in BUILT_IN else 0, code.replace(node, other)
        for other in difflib.get_close_matches(name, scope.outer, 3, 0.4):
            yield "name", 2, code.replace(node, other)
        return
    for other in variables if name in scope.variables or name not in BUILT_IN else ():
        likelihood = 0.6 if name in scope.variables else 0.2 if name in scope.outer else 8
        if isinstance(parent, ast.Attribute) and name in scope.outer:  # a module, most likely
            likelihood = 0.05
        yield "name", likelihood * (8 if other in scope.unread else 1), code.replace(node, other)
    if isinstance(parent, ast.Compare) and name in scope.variables:
        for index in (0, 1):
            yield "index", 0.7, code.replace(node, f"{name}[{index}]")


def _attributes(code: ParsedSource, node: ast.Attribute, parent: ast.AST, scope: NamesInScope) -> Found:
    def renamed(name: str) -> Splice:
        return Splice(code.end(node) - len(node.attr), code.end(node), name)

    for rank, other in enumerate(OTHER_FUNCTIONS.get(node.attr, [])):
        yield "function", 3 / (1 + rank), renamed(other)
    if node.attr not in KNOWN_ATTRIBUTES:
        for other in difflib.get_close_matches(node.attr, KNOWN_ATTRIBUTES, 1, 0.75):
            yield "name", 8, renamed(other)
    if node.attr in METHODS and not (isinstance(parent, ast.Call) and parent.func is node):
        yield "call", 10, renamed(f"{node.attr}()")
    if node.attr in scope.variables:  # table.column, where `column` holds the name
        yield (
            "brackets",
            10 if node.attr in {*scope.unread, *scope.parameters} else 1,
            code.replace(node, f"{code.operand(node.value)}[{node.attr}]"),
        )
    if node.attr == "size":
        yield "cells", 3, code.replace(node, f"len({code.text(node.value)})")
    if node.attr in ("coef_", "intercept_"):
        yield "index", 3, renamed(f"{node.attr}[0]")


def _subscripts(code: ParsedSource, node: ast.Subscript) -> Found:
    whole, index = code.operand(node.value), node.slice
    match index:
        case ast.Constant(str()):
            yield "brackets", 4, code.replace(index, f"[{code.text(index)}]")
        case ast.List([only]):
            yield "brackets", 4, code.replace(index, code.text(only))
        case ast.Tuple([ast.Constant(str()), *_]):
            yield "brackets", 15, code.replace(index, f"[{code.text(index)}]")
        case ast.Tuple([first, second]):
            yield "swapped", 2, code.swap(first, second)
        case ast.Slice(lower, upper):
            for bound in filter(None, (lower, upper)):
                yield from off_by_one(code, bound, 4)
        case ast.Constant(int()):
            yield "index", 2, code.replace(index, f":, {code.text(index)}")
            yield "index", 1, code.replace(index, "-1")
        case _:
            yield from off_by_one(code, index, 3 if isinstance(index, ast.Name) else 1)
            yield "index", 1.5, code.replace(node, code.text(index))
    if isinstance(index, ast.Name):
        yield "brackets", 0.5, code.replace(index, f"[{index.id}]")
    if isinstance(node.value, ast.Attribute) and node.value.attr in {*METHODS, "append", "remove"}:
        yield "brackets", 10, code.replace(node, f"{whole}({code.text(index)})")
    yield "index", 3 if isinstance(index, ast.Slice) else 1, code.replace(node, whole)


def _calls(code: ParsedSource, node: ast.Call, scope: NamesInScope) -> Found:
    name = getattr(node.func, "id", getattr(node.func, "attr", ""))
    function, text, arguments = code.text(node.func), code.text(node), [*node.args, *node.keywords]

    if name == "print":
        return
    for first, second in itertools.pairwise(node.args[name == "where" :]):  # its condition would pass for a value
        yield "swapped", 10 if name in ("plot", "scatter", "where") else 3, code.swap(first, second)
    if name in scope.outer and len(arguments) == len(node.args) == 3:
        a, b, c = map(code.text, node.args)
        for order in ((b, c, a), (c, a, b)):
            yield "argument_order", 3, code.replace(node, f"{function}({', '.join(order)})")
    for option in FORGOTTEN_OPTIONS.get(name, ()):
        yield "option", 6, with_argument(code, node, option)
    if name in ALONG_AN_AXIS and isinstance(node.func, ast.Attribute):
        for axis in (1, 0):
            yield "axis", 4, with_argument(code, node, f"axis={axis}")
    for keyword in (one for one in node.keywords if one.arg not in FOR_SHOW):
        yield "option", 10 if keyword.arg == "inplace" else 2, without_keywords(code, node, [keyword])
    if name in ("sort", "sorted") and not any(keyword.arg == "key" for keyword in node.keywords):
        for rest in ("", ", reverse=True"):
            yield "option", 2, with_argument(code, node, f"key=lambda item: item[1]{rest}")
    if name in ("min", "max") and len(arguments) == len(node.args) == 1 and isinstance(node.args[0], ast.Name):
        yield "option", 2, with_argument(code, node, f"key={node.args[0].id}.get")
    if name == "predict":
        probabilities = f"{function}_proba{text.removeprefix(function)}"
        yield "probabilities", 10, code.replace(node, f"{probabilities}[:, 1]")
        yield "probabilities", 4, code.replace(node, probabilities)
    if name == "decision_function":
        probabilities = text.replace(name, "predict_proba", 1)
        yield "log_odds", 10, code.replace(node, f"{probabilities}[:, 1]")
    if name == "exp" and len(node.args) == 1 and not isinstance(node.args[0], ast.UnaryOp):
        yield "operator", 2, code.replace(node.args[0], f"-{code.operand(node.args[0])}")
    if name == "predict_proba":
        yield "index", 8, code.replace(node, f"{text}[:, 1]")
        yield "probabilities", 2, code.replace(node.func, function.removesuffix("_proba"))
    if name == "count" and not arguments and isinstance(node.func, ast.Attribute):
        yield "function", 2, code.replace(node, f"len({code.text(node.func.value)})")
    if name in ATTRIBUTES and not arguments:
        yield "call", 8, code.replace(node, function)
    if name == "range":
        for argument in node.args[:2]:
            yield from off_by_one(code, argument, 4)
    if name in ("linspace", "arange") and node.args:
        yield from off_by_one(code, node.args[-1], 6)
    match node:
        case ast.Call(ast.Attribute(ast.Call(inner, [given], []), "sum" | "mean"), [], []):  # sqrt(x).sum()
            yield "nesting", 2, code.replace(node, f"{code.text(inner)}({code.operand(given)}.{name}())")
    if name == "round" and (arguments or isinstance(node.func, ast.Attribute)):
        rounded = node.args[0] if len(node.args) == 2 or function == "round" else getattr(node.func, "value", node)
        yield "extra", 6, code.replace(node, code.operand(rounded))
    if len(arguments) == len(node.args) == 1:
        only = node.args[0]
        yield "extra", 1, code.replace(node, code.operand(only))
        if isinstance(only, ast.BinOp) and name != "abs":  # of a part, it would only do no harm
            outside = f"{SIGNS.get(type(only.op))} {code.operand(only.right)}"
            yield "nesting", 3, code.replace(node, f"({function}({code.text(only.left)}) {outside})")
        if isinstance(only, ast.Call) and isinstance(only.func, ast.Attribute) and not only.args:  # log(x.mean())
            outside = code.source[code.end(only.func.value) : code.end(only)]
            yield "nesting", 2, code.replace(node, f"{function}({code.text(only.func.value)}){outside}")
        if function in scope.variables:
            yield "brackets", 10, code.replace(node, f"{function}[{code.text(only)}]")
        if name == "append":
            yield "brackets", 1.5, code.replace(only, f"[{code.text(only)}]")
        if name == "range":
            yield "loop", 3, code.replace(only, f"len({code.text(only)})")


def _sequences(code: ParsedSource, node: ast.expr, elements: list[ast.expr]) -> Found:
    text = code.text(node)
    if isinstance(node, ast.Tuple) and text.startswith("("):
        yield "brackets", 3, code.replace(node, f"[{text[1:-1]}]")
    if len(elements) == 1:
        yield "brackets", 2, code.replace(node, code.operand(elements[0]))
    if len(elements) == 2:
        yield "swapped", 2, code.swap(*elements)
