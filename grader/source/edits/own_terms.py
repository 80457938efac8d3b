"""Slips of the pen, put right with what the code itself has. They serve where it is unlike every right answer."""

import ast
import itertools
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence

from grader.source.edits.expressions import Found, off_by_one
from grader.source.edits.scope import names_read, scope_of
from grader.source.edits.text import ParsedSource, Splice

_MOST_OF_A_SORT, _NEAREST = 6, 3
_Arithmetic = ast.Add | ast.Sub | ast.Mult | ast.Div | ast.Mod | ast.FloorDiv
_PART_OF_DATA = re.compile(r"(?i)train|test|_?[12]$")


class OwnTerms:
    """A task rests on `statements`. The file's `unread` variables serve nothing, and right answers have `traits`."""

    def __init__(
        self, code: ParsedSource, statements: Sequence[ast.stmt], unread: set[str], traits: Iterable[Hashable]
    ) -> None:
        self._code, self._idle = code, unread
        nodes = [node for statement in statements for node in ast.walk(statement)]
        numbers = (node.value for node in nodes if isinstance(node, ast.Constant) and type(node.value) in (int, float))
        self._numbers = list(dict.fromkeys(repr(one) for one in numbers if one not in (0, 1, 2)))[:_MOST_OF_A_SORT]
        stored = (node for node in ast.walk(code.tree) if isinstance(node, ast.Attribute))
        self._attributes = list(dict.fromkeys(node.attr for node in stored if isinstance(node.ctx, ast.Store)))
        loose = (one.targets for one in code.tree.body if isinstance(one, ast.Assign))
        self._globals = [node.id for targets in loose for node in ast.walk(targets[0]) if isinstance(node, ast.Name)]
        settings = (one for one in code.tree.body if isinstance(one, ast.Assign) and type(one.value) is ast.Constant)
        self._constants = [code.text(one.targets[0]) for one in settings][-_MOST_OF_A_SORT:]
        heads = sorted(one for one in traits if isinstance(one, str) and one[0].isdigit() and one not in ("0", "1"))
        self._factors = [one for one in heads if one not in self._numbers][:_MOST_OF_A_SORT]

    def in_function(self, function: ast.FunctionDef) -> Found:
        scope, is_loose = scope_of(function, []), function.name == "_"
        self._variables = [name for name in scope.variables if name != "self"]
        self._unread = [name for name in self._variables if name in scope.unread]
        if is_loose:
            self._unread = [name for name in self._globals if name in self._idle][-_MOST_OF_A_SORT:]
        nodes = list(ast.walk(function))
        self._settings = sorted(
            (one.lineno, one.id) for one in nodes if isinstance(one, ast.Name) and type(one.ctx) is ast.Store
        )
        self._parts = dict.fromkeys(
            (one.value.id, self._code.text(one))
            for one in nodes
            if isinstance(one, ast.Subscript) and isinstance(one.value, ast.Name) and names_read(one.slice)
        )
        calls = (node.func for node in nodes if isinstance(node, ast.Call))
        self._itself = function.name if any(getattr(one, "id", "") == function.name for one in calls) else ""
        pending: list[tuple[ast.AST, list[str]]] = [(function, scope.parameters)]
        while pending:
            parent, near = pending.pop()
            if isinstance(parent, ast.For | ast.comprehension):
                near = [node.id for node in ast.walk(parent.target) if isinstance(node, ast.Name)] + near
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.expr) and getattr(parent, "func", None) is not node:
                    yield from self._in_place_of(node, parent, [name for name in near if name != "self"])
                    yield from self._around(node, parent) if type(getattr(node, "ctx", 0)) is not ast.Store else ()
                if not isinstance(node, ast.Raise | ast.Assert | ast.arguments):
                    pending.append((node, near))

    def _set_above(self, node: ast.expr) -> list[str]:
        """The last few variables to get a value, the nearest first."""
        return [name for line, name in reversed(self._settings) if line < node.lineno][:_NEAREST]

    def _in_place_of(self, node: ast.expr, parent: ast.AST, near: list[str]) -> Found:
        code = self._code
        match node:
            case ast.Constant(int() | float() as value) if not isinstance(value, bool):
                may_be_a_power = value == 2 and isinstance(getattr(parent, "op", None), ast.Mult)  # `x * 2`
                for rank, name in enumerate(
                    ()
                    if may_be_a_power
                    else dict.fromkeys([*self._unread, *near[:_MOST_OF_A_SORT], *self._set_above(node)])
                ):
                    yield "own_variable", 4 / (1 + rank), code.replace(node, name)
                for other in self._numbers if value not in (0, 1) else ():
                    yield "own_number", 2, code.replace(node, other)
                for other in (f"{value * 10:g}", f"{value / 10:g}") if value not in (0, 1, 2) else ():
                    yield "a_zero", 2, code.replace(node, other)
                if isinstance(parent, ast.Subscript) and value >= 0:
                    yield "to_the_end", 1, code.replace(node, f"{value}:")
            case ast.UnaryOp(_, ast.Constant(int())) if isinstance(parent, ast.Subscript):
                yield "to_the_end", 3, code.replace(node, f"{code.text(node)}:")
            case ast.Constant(bool()) if isinstance(parent, ast.Return):
                yield from (("own_variable", 1, code.replace(node, name)) for name in self._unread)
            case ast.Name(name, ast.Load()) if name in self._variables:
                numbers = ["1", "0"] if isinstance(parent, ast.Return) else self._numbers[:3] * _is_arithmetic(parent)
                yield from (("fixed_number", 1, code.replace(node, number)) for number in numbers)
                parts = [part for whole, part in self._parts if whole == name and not isinstance(parent, ast.Subscript)]
                yield from (("own_part", 3, code.replace(node, part)) for part in parts[:_NEAREST])
            case ast.Attribute(_, name) if name in self._attributes:
                for other in self._attributes[: 2 * _MOST_OF_A_SORT]:
                    yield "own_attribute", 2, Splice(code.end(node) - len(name), code.end(node), other)
            case ast.BinOp():
                yield from (("grouping", 3, code.bracketed(*ends)) for ends in _wider_groups(node, code))
            case ast.Compare(ast.Call(function, [inner], []) as left, [_], [_]):  # mean(a >= b)
                compared = code.text(inner) + code.source[code.end(left) : code.end(node)]
                yield "compared_outside", 2, code.replace(node, f"{code.text(function)}({compared})")

    def _around(self, node: ast.expr, parent: ast.AST) -> Found:
        """A step that is left out."""
        code, is_value = self._code, getattr(parent, "value", None) is node
        is_result = is_value and isinstance(parent, ast.Assign | ast.AugAssign | ast.Return)
        is_passed = isinstance(parent, ast.Call | ast.Tuple | ast.Dict | ast.List)
        if isinstance(node, ast.Constant | ast.List | ast.Tuple | ast.Dict | ast.Slice | ast.Starred | ast.Lambda):
            return

        def steps(kind: str, likelihood: float, *forms: str) -> Found:
            return ((kind, likelihood, code.replace(node, form.replace("_X_", code.operand(node)))) for form in forms)

        if (is_result or is_passed) and isinstance(node, ast.Name | ast.Subscript):
            yield from (*steps("converted", 1.5, "int(_X_)"), *steps("converted", 1, "float(_X_)"))
        if (is_result or isinstance(parent, ast.Compare) or is_passed) and self._may_be_negative(node, parent):
            yield from steps("absolute", 1, "abs(_X_)")
        if is_result and isinstance(node, ast.Call | ast.BinOp) and "log" in code.text(node):
            yield from steps("negated", 2, "-_X_")
        if is_result or (_is_arithmetic(parent) and not isinstance(node, ast.Name)):
            for name in self._unread[-3:]:
                yield from steps("unread_term", 1, *(f"(_X_ {sign} {name})" for sign in "*-+/"))
        if is_result and isinstance(parent, ast.Assign) and not parent.col_offset:  # a unit, as in `grams = kilos`
            likelihood = 6 if isinstance(node, ast.Name) else 1
            yield from steps("factor", likelihood, *(f"_X_ {sign} {one}" for one in self._factors for sign in "*/"))
            yield from steps(
                "constant",
                likelihood,
                *(f"_X_ {sign} {one}" for one in self._constants for sign in "*/-" if one != code.text(node)),
            )
        if is_result and isinstance(node, ast.Subscript | ast.Attribute) and ".str." in code.source:
            yield from steps("tidied", 1, "_X_.str.lower()", "_X_.str.strip()")
        if is_result and isinstance(node, ast.Name):
            owners = [name for name in (*self._variables, *self._globals) if name.endswith("s")][:_MOST_OF_A_SORT]
            yield from steps("item_at", 1, *(f"{name}[_X_]" for name in owners if name != node.id))
            yield from steps("of_attribute", 1, *(f"_X_.{name}" for name in self._attributes[:_MOST_OF_A_SORT]))
        if isinstance(parent, ast.Subscript) and not is_value and isinstance(node, ast.Name | ast.Call | ast.Attribute):
            yield from steps("turned_round", 1, "~_X_")
        if isinstance(parent, ast.Subscript) and not is_value and isinstance(node, ast.BinOp):
            yield from steps("wrapped", 3, f"_X_ % len({code.text(parent.value)})")
            yield from off_by_one(code, node, 3)
        elif is_result and isinstance(getattr(node, "op", None), ast.Add):
            limits = [
                *self._numbers[:3],
                *(f"self.{name}" for name in self._attributes[:4] if "self." in code.text(node)),
            ]
            yield from steps("wrapped", 0.5, *(f"_X_ % {limit}" for limit in limits))
        if isinstance(parent, ast.Call | ast.keyword | ast.FormattedValue) and self._is_a_count(node, parent):
            yield from off_by_one(code, node, 2)
        if self._itself and isinstance(node, ast.Name | ast.Subscript) and (is_passed or _is_arithmetic(parent)):
            yield from steps("recursion", 1, f"{self._itself}(_X_)")
        match node:
            case ast.Call(ast.Name("len"), [ast.Name() as rows]) if re.search(
                rf"\b{rows.id}\[|in {rows.id}:", code.source
            ):
                yield "first_row", 1, code.replace(rows, f"{rows.id}[0]")
            case ast.Attribute(attr=name) if (
                "_" in name.strip("_") and name not in self._attributes and not isinstance(parent, ast.Attribute)
            ):
                yield from steps("not_called", 2, "_X_()")  # as `day_name`
            case ast.Call(ast.Attribute(attr="pop"), []):
                yield "other_end", 3, Splice(code.end(node) - 1, code.end(node) - 1, "0")
            case ast.Call(ast.Attribute(attr="norm")) | ast.Call(ast.Name("abs")) if _is_arithmetic(parent):
                yield from steps("squared", 2, "_X_ ** 2")
            case ast.Subscript(_, ast.Tuple([ast.Constant(row), ast.Constant(column)])) if row == column:
                yield from steps("root", 1, "_X_ ** 0.5")

    def _may_be_negative(self, node: ast.expr, parent: ast.AST) -> bool:
        is_a_tail = getattr(getattr(parent, "func", None), "attr", "") in ("cdf", "sf")
        is_a_gap = isinstance(getattr(node, "op", None), ast.Sub)
        is_compared = isinstance(parent, ast.Compare) and isinstance(parent.ops[0], ast.Gt | ast.GtE | ast.Lt | ast.LtE)
        return is_a_tail or is_a_gap or (is_compared and node is getattr(parent, "left", None))

    def _is_a_count(self, node: ast.expr, parent: ast.AST) -> bool:
        is_recursive = getattr(getattr(parent, "func", None), "id", None) == self._itself
        is_length = getattr(getattr(node, "func", None), "id", "") == "len"
        return is_length or (isinstance(node, ast.Name) and (is_recursive or isinstance(parent, ast.FormattedValue)))

    def in_pairs(self, function: ast.FunctionDef) -> Iterator[tuple[str, tuple[Splice, ...]]]:
        """Two slips that go together."""
        code = self._code
        known = [*scope_of(function, []).variables, *self._globals]
        blocks = (node.body for node in ast.walk(function) if isinstance(node, ast.FunctionDef | ast.For | ast.If))
        for block in blocks:
            for one, two in itertools.pairwise(block):
                if isinstance(one, ast.Assign) and isinstance(two, ast.Assign) and type(one.value) is type(two.value):
                    first, second = one.value, two.value
                    yield (
                        "lines_exchanged",
                        (code.replace(first, code.text(second)), code.replace(second, code.text(first))),
                    )
            for statement in (one for one in block if isinstance(one, ast.Assign | ast.Return | ast.Expr)):
                yield from self._other_part_of_data(statement, known)

    def _other_part_of_data(self, statement: ast.stmt, known: list[str]) -> Iterator[tuple[str, tuple[Splice, ...]]]:
        """As `X_test` and `y_test`, for `X_train` and `y_train`."""
        code, parts = self._code, [name for name in dict.fromkeys(known) if _PART_OF_DATA.search(name)]
        if len(parts) < 4 or not re.search(r"fit|predict|score", code.text(statement)):
            return
        owners = {node.value for node in ast.walk(statement) if isinstance(node, ast.Attribute)}
        names = (node for node in ast.walk(statement) if isinstance(node, ast.Name) and type(node.ctx) is ast.Load)
        used = sorted((node for node in names if node.id in known and node not in owners), key=code.start)
        for others in itertools.permutations(parts[:8], 2) if len(used) == 2 else ():
            are_alike = all(new[0] == old.id[0] for old, new in zip(used, others, strict=True) if old.id[0] in "Xy")
            if are_alike and len({_PART_OF_DATA.findall(name)[0] for name in others}) == 1:
                yield "other_part", tuple(map(code.replace, used, others))


def _wider_groups(node: ast.BinOp, code: ParsedSource) -> Iterator[tuple[int, int]]:
    """Where brackets may be missing, in a formula of more than two steps."""
    match node:
        case ast.BinOp(ast.BinOp(_, ast.Add(), first), ast.Sub() | ast.Add(), ast.BinOp(second, ast.Mult())):
            yield code.start(first), code.end(second)  # a + (b - c) * d
        case ast.BinOp(first, ast.Add() | ast.Sub(), ast.BinOp() as rest):
            while isinstance(rest.left, ast.BinOp) and code.start(rest.left) == code.start(rest):
                rest = rest.left
                yield code.start(first), code.end(rest.left)  # (a - b) * c / d
        case ast.BinOp(
            ast.BinOp(_, ast.Pow(), power) | ast.BinOp(_, _, ast.BinOp(_, ast.Pow(), power)), ast.Mult() | ast.Div()
        ):
            yield code.start(power), code.end(node)  # a ** (b * c)


def _is_arithmetic(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, _Arithmetic)
