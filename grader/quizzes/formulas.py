"""Work out an author's arithmetic by walking its syntax tree. Nothing is compiled or run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

Values = Mapping[str, float | str]

MAX_LENGTH = 300
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "abs": abs,
    "ceil": math.ceil,
    "exp": math.exp,
    "floor": math.floor,
    "log": math.log,
    "log10": math.log10,
    "max": max,
    "min": min,
    "round": lambda number, places=0: round(number, int(places)),
    "sqrt": math.sqrt,
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_BLANK = re.compile(r"\{\{([^{}:]*)(?::([^{}]*))?\}\}")


class FormulaError(ValueError):
    """A formula that cannot be read, or that has no value for these numbers."""


def evaluate(formula: str | float, values: Values) -> float:
    try:
        number = float(_value(_parse(str(formula)), values))
    except FormulaError as error:
        raise FormulaError(f"in `{formula}`, {error}") from None
    except (ArithmeticError, ValueError, TypeError) as error:
        raise FormulaError(f"`{formula}` cannot be worked out{for_values(values)}: {error}.") from None
    if not math.isfinite(number):
        raise FormulaError(f"`{formula}` is not a finite number{for_values(values)}.")
    return number


def fill(text: str, values: Values) -> str:
    """Fill in each `{{ formula }}` or `{{ formula :.2f }}`. With no values, braces are only text."""

    def filled(blank: re.Match[str]) -> str:
        formula, style = blank[1].strip(), (blank[2] or "").strip()
        if isinstance(word := values.get(formula), str):
            return word
        if style and not re.fullmatch(r"\+?,?\.\d[f%]", style):
            raise FormulaError(f"{style!r} is not a number format. Use one like .2f, ,.0f or .1%.")
        number = evaluate(formula, values)
        return format(number, style) if style else plain_number(number)

    return _BLANK.sub(filled, text) if values else text


def plain_number(number: float) -> str:
    """0.3 for 0.1 + 0.2, 4 for 4.0, and 0.00001 for 1e-05."""
    digits = f"{number + 0.0:.{15 if float(number).is_integer() else 12}g}"
    return format(Decimal(digits), "f") if 1e-15 < abs(number) < 1e15 else digits


def for_values(values: Values) -> str:
    pairs = [f"{name} = {v if isinstance(v, str) else plain_number(v)}" for name, v in values.items()]
    return f" for {', '.join(pairs)}" if pairs else ""


@lru_cache(maxsize=4096)
def _parse(formula: str) -> ast.expr:
    if len(formula) > MAX_LENGTH:
        raise FormulaError(f"there are more than the limit of {MAX_LENGTH} characters.")
    try:
        return ast.parse(" ".join(formula.split()).replace("^", "**"), mode="eval").body
    except SyntaxError:
        raise FormulaError("the arithmetic cannot be read. Write it like `p / (1 - p)`.") from None


def _value(node: ast.expr, values: Values) -> float:
    # Every value is a float, so that no power or product can grow without bound.
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id=name):
            numbers = {key: value for key, value in values.items() if not isinstance(value, str)}
            if name not in numbers:
                raise FormulaError(f"{name!r} is not one of the numbers in the question's `values`.")
            return float(numbers[name])
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return float(_OPERATORS[type(op)](_value(left, values), _value(right, values)))
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return float(_OPERATORS[type(op)](_value(operand, values)))
        case ast.Compare(left, ops, rights) if all(type(op) in _OPERATORS for op in ops):
            # As printed, so that 0.1 + 0.2 == 0.3 holds.
            sides = [float(plain_number(_value(side, values))) for side in (left, *rights)]
            return float(all(_OPERATORS[type(op)](*sides[n : n + 2]) for n, op in enumerate(ops)))
        case ast.BoolOp(op, parts):
            return float((all if isinstance(op, ast.And) else any)(_value(part, values) for part in parts))
        case ast.IfExp(test, body, otherwise):
            return _value(body if _value(test, values) else otherwise, values)
        case ast.Call(ast.Name(id=name), arguments, []) if name in _FUNCTIONS:
            return float(_FUNCTIONS[name](*(_value(argument, values) for argument in arguments)))
    raise FormulaError(f"only arithmetic, comparisons and these are allowed: {', '.join(_FUNCTIONS)}.")
