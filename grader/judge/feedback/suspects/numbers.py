"""Suspects in science and statistics: units, random draws, grids of values, and the settings of a test."""

import ast
import re
from collections.abc import Iterator

from grader.judge.feedback.suspects.libraries import is_call_of
from grader.judge.feedback.suspects.scene import Scene, Suspect
from grader.source.edits.expressions import with_argument
from grader.source.edits.text import ParsedSource, Splice
from grader.source.statements import called_name

_OF_ANGLES = ("sin", "cos", "tan")


def number_suspects(scene: Scene) -> Iterator[Suspect]:
    code, nodes = scene.code, scene.nodes
    for node in nodes:
        yield from _in_formula(node, code)
        yield from _in_statistics(node, code)
    if percentiles := [one for one in nodes if is_call_of(one, "percentile")]:
        text = "`percentile` takes numbers from 0 to 100. For fractions there is `quantile`."
        changes = [code.replace(one, code.text(one).replace("percentile", "quantile")) for one in percentiles]
        yield Suspect("fraction_for_percent", text, sorted(changes))
    angles = [
        one.args[0] for one in nodes if isinstance(one, ast.Call) and called_name(one.func) in _OF_ANGLES and one.args
    ]
    if angles:
        text = "`sin`, `cos` and `tan` take radians, and this angle is in degrees. Convert it with `radians`."
        changes = [code.replace(one, f"__import__('numpy').radians({code.text(one)})") for one in angles]
        yield Suspect("degrees_for_radians", text, sorted(changes))


def _in_formula(node: ast.AST, code: ParsedSource) -> Iterator[Suspect]:
    match node:
        case ast.BinOp(ast.Constant(1), ast.Pow(), ast.UnaryOp(_, ast.Constant(int())) as power):
            text = "1 to any power is 1. A tiny number is written with `e`, as in `1e-9`."
            yield Suspect("wrong_constant", text, [code.replace(node, f"1e{code.text(power)}")])
        case ast.Call(_, [_, ast.Constant(int(end)) as last, *_]) if called_name(node.func) in ("randint", "integers"):
            if code.text(node).startswith(("np.", "numpy.")) or called_name(node.func) == "integers":
                text = f"NumPy's `{called_name(node.func)}` stops short of its upper end, so it never gives {end}."
                yield Suspect("end_left_out", text, [code.replace(last, str(end + 1))])
        case ast.Call(ast.Attribute(attr="arange") as function, [_, _, ast.Constant(int())]):
            text = "The third argument of `arange` is the step. For a number of points, use `linspace`."
            yield Suspect("step_for_count", text, [Splice(code.end(function) - 6, code.end(function), "linspace")])
        case ast.Call(ast.Name("round" | "int" as name) as function, [_], []) if not isinstance(
            node.args[0], ast.Subscript
        ):
            ways = {"ceil": "up", "floor": "down"} if name == "round" else {"ceil": "up"}
            for other, way in ways.items() if "/" in code.source else ():
                text = f"`{name}` does not always go {way}, as is needed here. `math.{other}` does."
                yield Suspect("rounded", text, [code.replace(function, f"__import__('math').{other}")])
        case ast.UnaryOp(ast.Invert(), ast.Call(ast.Attribute(mask, "sum" | "mean"), [], [])):
            text = "`~` turns round the result of the call here. Put brackets around it and the condition."
            yield Suspect("missing_brackets", text, [code.bracketed(code.start(node), code.end(mask))])
        case ast.For(body=[ast.Expr() | ast.Assign() as first, *_]) if re.search(
            r"(seed|default_rng|RandomState)\(", code.text(first)
        ):
            text = "The seed is set again in every round, so each draws the same numbers. Set it once, above the loop."
            yield Suspect("seeded_in_loop", text, [code.above(node, code.text(first)), code.replace(first, "pass")])
        case ast.Call(ast.Name("len"), [ast.Call(ast.Attribute(attr="where" | "nonzero"), [_]) as found]):
            text = "`where` gives a tuple with one array in it, so its length is always 1. Take that array, with `[0]`."
            yield Suspect("length_for_value", text, [code.replace(found, f"{code.text(found)}[0]")])
        case ast.Attribute(attr="seconds"):
            text = "`seconds` is only what is left over after the whole days. For all of it, use `total_seconds()`."
            yield Suspect("wrong_function", text, [code.replace(node, f"{code.text(node.value)}.total_seconds()")])
        case ast.Return(ast.Constant(0) as zero):
            text = "0 is a value like any other. What is missing should be NaN."
            yield Suspect("zero_for_missing", text, [code.replace(zero, "float('nan')")])
        case ast.Call(ast.Attribute(attr="full"), [_, ast.Name()], []):
            text = "This array takes the type of its filling, so a whole number cuts every later fraction down."
            yield Suspect("whole_number_array", text, [with_argument(code, node, "dtype=float")])
        case ast.Call(ast.Attribute(attr="array"), [ast.BinOp(ast.List([ast.Constant(str())]))], []):
            text = "This array holds no text that is longer than its first, and cuts others short. Add `dtype=object`."
            yield Suspect("text_cut_short", text, [with_argument(code, node, "dtype=object")])
        case ast.BinOp(ast.Call() as one, ast.Mult(), ast.Call() as two) if (
            called_name(one.func) == called_name(two.func) in ("sum", "mean")
        ):
            parts = [code.text(call.args[0] if call.args else getattr(call.func, "value", call)) for call in (one, two)]
            text = f"This takes the {called_name(one.func)} of each, and then multiplies. Multiply row by row first."
            yield Suspect(
                "wrong_nesting", text, [code.replace(node, f"(({parts[0]}) * ({parts[1]})).{called_name(one.func)}()")]
            )
        case ast.FunctionDef(args=ast.arguments(args=[state, time, *_])) if _is_integrated(node, code):
            text = (
                "These are in the wrong order: `odeint` passes the state and then the time, `solve_ivp` the time first."
            )
            yield Suspect("arguments_swapped", text, [code.swap(state, time)])
        case ast.List([ast.Constant(int(first)), _, *_, ast.Constant(int(last))] as items):
            if last - first == len(items) and all(isinstance(one, ast.Constant) for one in items):
                text = "One of the numbers is missing from this list."
                yield Suspect("wrong_items", text, [code.replace(node, str([*range(first, last + 1)]))])


def _in_statistics(node: ast.AST, code: ParsedSource) -> Iterator[Suspect]:
    match node:
        case ast.Call(ast.Attribute(attr="std" | "var"), _, named) if "ddof" not in [one.arg for one in named]:
            for ddof, does in (("1", "by n, and a sample's needs n - 1"), ("0", "by n - 1, where n is wanted")):
                text = f"`{called_name(node.func)}` is left to its default for `ddof`, so it divides {does}."
                yield Suspect("missing_setting", text, [with_argument(code, node, f"ddof={ddof}")])
        case ast.Call(ast.Attribute(ast.Name(), "max" | "min" as name) as function, [_, _]):
            text = f"The second argument of `{name}` is an axis. To compare item by item, use `{name}imum`."
            yield Suspect("wrong_function", text, [code.replace(function, f"{code.text(function)}imum")])
        case ast.Call(ast.Attribute(ast.BinOp(left, ast.Sub() | ast.Add() | ast.Mult()), "astype"), [kind]):
            text = "The type is changed too late: small whole numbers have wrapped round by then. Convert first."
            yield Suspect(
                "converted_too_late", text, [code.replace(left, f"{code.operand(left)}.astype({code.text(kind)})")]
            )
        case ast.Call(ast.Attribute(attr="cdf" | "sf"), [ast.Name() as score, *_]):
            text = "For a two-sided test the statistic must lose its sign first, with `abs`."
            yield Suspect("missing_step", text, [code.replace(score, f"abs({score.id})")])
        case ast.BinOp(
            ast.Call(ast.Attribute(column, "sum"), []), ast.Div(), ast.Call(ast.Name("len"), [table]) as rows
        ) if code.text(column).startswith(code.text(table)):
            text = "`sum` skips the missing values, and `len` counts them. `.mean()` leaves them out of both."
            yield Suspect("counts_missing_values", text, [code.replace(rows, f"{code.operand(column)}.count()")])


def _is_integrated(function: ast.FunctionDef, code: ParsedSource) -> bool:
    return bool(re.search(rf"(odeint|solve_ivp)\(\s*{function.name}\b", code.source))
