"""Operators and functions that are easily taken for each other."""

import ast

OPERATORS: dict[type, type] = {ast.Pow: ast.Mult, ast.FloorDiv: ast.Div, ast.Mod: ast.FloorDiv}
for _one, _other in [
    (ast.Add, ast.Sub),
    (ast.Mult, ast.Div),
    (ast.BitAnd, ast.BitOr),
    (ast.And, ast.Or),
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
]:
    OPERATORS |= {_one: _other, _other: _one}

FUNCTIONS = {"mean": "median", "log": "log10", "sorted": "list"}
for _name, _opposite in [
    ("min", "max"),
    ("argmin", "argmax"),
    ("idxmin", "idxmax"),
    ("any", "all"),
    ("floor", "ceil"),
    ("lower", "upper"),
]:
    FUNCTIONS |= {_name: _opposite, _opposite: _name}
