"""Steps that beginners leave out, put back in the function's own terms. No right answer need have them in that form."""

import ast
import itertools
from collections import defaultdict
from collections.abc import Iterator

from grader.source.edits.expressions import Found, is_quotient
from grader.source.edits.scope import NamesInScope, scope_of
from grader.source.edits.text import ParsedSource, Splice

_MOST_OF_A_SORT = 6
_GIVES_POSITIONS = {"argsort", "lexsort", "argmin", "argmax", "range", "enumerate"}


def omissions(code: ParsedSource, function: ast.FunctionDef) -> Found:
    nodes = list(ast.walk(function))
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    # What stands for a value, and is not just the first part of `table.column` or `items[0]`.
    values = [
        node
        for node in nodes
        if isinstance(getattr(node, "ctx", None), ast.Load) and isinstance(node, ast.expr)
        if not isinstance(parents[node], ast.Attribute | ast.Subscript) and getattr(parents[node], "func", 0) != node
    ]
    names = [node for node in values if isinstance(node, ast.Name)]
    scope = scope_of(function, [])
    yield from _terms(code, nodes, values)
    yield from _divisions(code, function, nodes, names)
    yield from _unread_terms(code, scope, nodes)
    yield from _picks(code, scope, nodes, names)
    yield from _other_keys(code, nodes)
    yield from _prepared(code, nodes, values)
    for node in nodes:
        match node:
            case ast.Compare(left, [_], [ast.Constant(float())]) if isinstance(parents[node], ast.Call | ast.Return):
                yield "unwrap", 3, code.replace(node, code.text(left))
            case ast.Call(ast.Attribute(ast.Compare(left, [_], [ast.Constant(float())]), "astype")):
                yield "unwrap", 3, code.replace(node, code.text(left))
            case ast.BinOp(ast.Name() | ast.Call(), ast.Div()) if _has_a_square(nodes):
                yield "root", 2, code.replace(node, f"({code.text(node)}) ** 0.5")


def _terms(code: ParsedSource, nodes: list[ast.AST], values: list[ast.expr]) -> Found:
    """As `slope`, for `intercept + slope`: the other term is a part of the same whole."""
    wholes = defaultdict[object, dict[str, None]](dict)
    for node in nodes:
        match node:
            case ast.Assign([ast.Tuple(parts)]):
                wholes[node] = dict.fromkeys(map(code.text, parts))
            case ast.Subscript(whole, ast.Constant(int())):
                wholes[code.text(whole)] |= dict.fromkeys([code.text(node), f"{code.text(whole)}[0]"])
            case ast.Subscript(whole, ast.Constant(str())) | ast.Attribute(whole) if node in values:
                wholes[code.text(whole)][code.text(node)] = None
    for terms, node in itertools.product(wholes.values(), values):
        if len(terms) <= _MOST_OF_A_SORT and (own := code.text(node)) in terms:
            yield from (("term", 1, code.replace(node, f"({other} + {own})")) for other in terms if other != own)


def _divisions(code: ParsedSource, function: ast.FunctionDef, nodes: list[ast.AST], names: list[ast.Name]) -> Found:
    """A total where its mean is wanted: one that a loop adds up, or one beside an answer that is divided."""
    counts = [f"len({one.arg})" for one in function.args.args[:1]]
    for loop in (node for node in function.body if isinstance(node, ast.For)):
        added = (node.target for node in ast.walk(loop) if isinstance(node, ast.AugAssign))
        totals = {code.text(target).partition("[")[0] for target in added}
        for name in (name for name in names if name.id in totals and code.start(name) > code.end(loop)):
            yield from (("mean", 20, code.replace(name, f"({name.id} / {count})")) for count in counts)
    for parts in (getattr(node, "values", getattr(node, "elts", [])) for node in nodes):
        shares = [one for one in parts if is_quotient(one)]
        for share, total in itertools.product(shares[:2], (one for one in parts if one in names)):
            yield "mean", 20, code.replace(total, f"{code.text(total)} / {code.operand(share.right)}")


def _unread_terms(code: ParsedSource, scope: NamesInScope, nodes: list[ast.AST]) -> Found:
    """A variable that nothing reads, as `start` beside `step * x`."""
    unread = sorted(scope.unread - {"_"})[:2]
    for name, node in itertools.product(unread, nodes):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            yield "term", 2, code.replace(node, f"({name} + {code.text(node)})")


def _picks(code: ParsedSource, scope: NamesInScope, nodes: list[ast.AST], names: list[ast.Name]) -> Found:
    """Positions in place of the items there, and a whole table in place of the rows that were picked out for it."""
    bound = list(_bindings(nodes))
    positions = {target for target, value in bound if _called(value) in _GIVES_POSITIONS}
    positions |= {target for target, value in bound if getattr(value, "id", "") in positions}
    masks = [target for target, value in bound if isinstance(value, ast.Compare)]
    counters = {
        code.text(one.target) for one in nodes if isinstance(one, ast.AugAssign) and code.text(one.value) == "1"
    }
    items = [name for name in scope.variables if name in scope.parameters or name in scope.unread]
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name() as owner, "tolist") if owner.id in positions:
                names = [*names, owner]
            case ast.Call(ast.Name("len")):
                yield from (("variable", 2, code.replace(node, name)) for name in sorted(scope.unread | counters))
            case ast.Call(ast.Attribute(ast.Subscript(ast.Name() as table, ast.Constant(str()))), []):
                yield from (("pick", 3, code.replace(table, f"{table.id}[{mask}]")) for mask in masks[:2])
    for name in names:
        picks = [f"{other}[{name.id}]" for other in items[:_MOST_OF_A_SORT] if name.id in positions]
        if name.id in scope.variables and name.id not in {*positions, *masks}:
            picks += [f"{name.id}[~{mask}]" for mask in masks[:2]]
        if name.id in scope.parameters:
            picks += [f"{name.id}{way}[{rows}]" for rows in sorted(scope.unread)[:2] for way in ("", ".iloc")]
        yield from (("pick", 1, code.replace(name, text)) for text in picks)


def _prepared(code: ParsedSource, nodes: list[ast.AST], values: list[ast.expr]) -> Found:
    """What a variable was made from, as `data.x` after `xs = sorted(data.x)`, where the variable belongs."""
    for name, made in _bindings(nodes):
        match made:
            case ast.Call(_, [ast.Attribute() | ast.Subscript() as raw, *_]):
                later = (node for node in values if code.start(node) > code.end(made))
                likelihood = 30 if _called(made).startswith("sort") else 6
                for one in (one for one in later if code.text(one) == code.text(raw)):
                    yield "variable", likelihood, code.replace(one, name)


def _other_keys(code: ParsedSource, nodes: list[ast.AST]) -> Found:
    """A line that was copied, with the column of the line above; or another key of a dict that the file makes."""
    dicts = [[getattr(key, "value", None) for key in one.keys] for one in ast.walk(code.tree) if type(one) is ast.Dict]
    for node in nodes:
        match node:
            case ast.Subscript(ast.Name(), ast.Constant(str(name)) as key, ast.Load()):
                others = next((keys for keys in dicts if name in keys), [])[:_MOST_OF_A_SORT]
                yield from (("column", 20, code.replace(key, repr(other))) for other in others if other)
            case ast.Assign([ast.Subscript(_, ast.Constant(str(made)))], value):
                for part, name in itertools.product(ast.walk(value), dict.fromkeys([made, made.partition("_")[0]])):
                    match part:
                        case ast.Subscript(_, ast.Constant(str()) as column):
                            yield "column", 4, code.replace(column, repr(name))
                        case ast.Compare(ast.Attribute(_, read) as column) if name.isidentifier():
                            yield "column", 4, Splice(code.end(column) - len(read), code.end(column), name)


def _bindings(nodes: list[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.For(ast.Name(name) | ast.Tuple([ast.Name(name), _]), value):
                yield name, value


def _called(node: ast.AST) -> str:
    function = getattr(node.value if isinstance(node, ast.Subscript) else node, "func", None)
    return getattr(function, "attr", getattr(function, "id", ""))


def _has_a_square(nodes: list[ast.AST]) -> bool:
    return any(isinstance(node, ast.Pow) for node in nodes)
