"""Compile a master's cells for the judge."""

import ast
import copy
import types
from typing import NamedTuple

from grader.judge.feedback.assertions import KeepOperands
from grader.notebooks.master import CellTest
from grader.sandbox.remote.proxy import is_same, real_class
from grader.source.cells import CellReader, open_cell

# Names that no code can spell.
LAST_VALUE, HOLDER, _CLASS_OF, _IS_SAME = "@last", "@holder", "@class", "@same"
FOR_PROXIES = {_CLASS_OF: real_class, _IS_SAME: is_same}  # what the rewritten code calls
TRUE = ("True", "np.True_", None)  # with None, the master was saved without running the test


class CompiledTest(NamedTuple):
    code: types.CodeType
    function: str = ""  # to call afterwards, for a test that is a function
    asserts_its_value: bool = False


class RealClasses(ast.NodeTransformer):
    """`type(table) == Table` must hold of a proxy, whose own class only mirrors `Table`."""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id == "type" and len(node.args) == 1:
            return ast.Call(ast.Name(_CLASS_OF, ast.Load()), [node], [])
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        """The same goes for `kind is Table`."""
        self.generic_visit(node)
        match node:
            case ast.Compare(
                ast.Name(), [ast.Is() | ast.IsNot() | ast.Eq() | ast.NotEq()], [ast.Name() | ast.Attribute()]
            ):
                node.left, node.comparators[0] = (
                    ast.Call(ast.Name(_CLASS_OF, ast.Load()), [side], []) for side in (node.left, *node.comparators)
                )
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        is_class = node.attr == "__class__" and isinstance(node.ctx, ast.Load)
        return ast.Call(ast.Name(_CLASS_OF, ast.Load()), [node], []) if is_class else node


class SameObjects(ast.NodeTransformer):
    """`activation is np.tanh` must hold, though each process has its own. This goes after `KeepOperands`."""

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Compare(left, [ast.Is() | ast.IsNot() as operator], [right]) if type(right) is not ast.Constant:
                same = ast.Call(ast.Name(_IS_SAME, ast.Load()), [left, right], [])
                return ast.copy_location(same if type(operator) is ast.Is else ast.UnaryOp(ast.Not(), same), node)
        return node


class _Patches(ast.NodeTransformer):
    """Send each attribute that the code sets or deletes through `LibraryPatches.holder`, also where it is read."""

    def __init__(self, tree: ast.AST) -> None:
        attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
        self._set = {ast.unparse(node) for node in attributes if not isinstance(node.ctx, ast.Load)}

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        is_set = bool(self._set) and ast.unparse(node) in self._set
        self.generic_visit(node)
        if is_set:
            node.value = ast.Call(ast.Name(HOLDER, ast.Load()), [node.value, ast.Constant(node.attr)], [])
        return node


def compile_test(test: CellTest, filename: str) -> CompiledTest:
    """Raises SyntaxError for a cell that would not run in a notebook either."""
    body = ast.parse(CellReader().python(open_cell(test.source).body), filename).body
    if test.style == "function":
        return CompiledTest(_compile(body[:1], filename), getattr(body[0], "name", ""))
    last = body[-1] if body else None
    if not isinstance(last, ast.Expr) or (test.style == "cell" and test.source.rstrip().endswith(";")):
        return CompiledTest(_compile(body, filename))
    # As an assertion, a comparison can tell the student what its two sides were.
    claim = _as_claim(last.value) if test.style == "doctest" and test.shown in TRUE else None
    asserts = claim is not None
    made = ast.Assert(claim) if claim else ast.Assign([ast.Name(LAST_VALUE, ast.Store())], last.value)
    return CompiledTest(_compile([*body[:-1], ast.copy_location(made, last)], filename), "", asserts)


def _as_claim(value: ast.expr) -> ast.expr | None:
    """A call must show as True, as the doctest asks. To be truthy, as an array of one item is, is not enough."""
    match value:
        case ast.Compare():
            return value
        case ast.Call(ast.Attribute(ast.Name("np" | "numpy" | "math"), "isclose" | "allclose" | "array_equal" | "all")):
            shown = ast.JoinedStr([ast.FormattedValue(value, ord("r"))])
            return ast.Compare(shown, [ast.In()], [ast.Tuple([*map(ast.Constant, ("True", "np.True_"))], ast.Load())])
    return None


def compile_helper(statement: ast.stmt, filename: str) -> types.CodeType:
    return _compile([copy.deepcopy(statement)], filename)


def compile_expression(source: str, filename: str) -> types.CodeType:
    tree = SameObjects().visit(RealClasses().visit(ast.parse(source.strip(), filename, "eval")))
    return compile(ast.fix_missing_locations(tree), filename, "eval", dont_inherit=True)


def _compile(body: list[ast.stmt], filename: str) -> types.CodeType:
    tree = ast.Module(body, [])
    tree = SameObjects().visit(KeepOperands().visit(RealClasses().visit(_Patches(tree).visit(tree))))
    return compile(ast.fix_missing_locations(tree), filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
