"""Suspects in what is not there: a statement or a term that the code around it calls for.

The line of a suspect's first splice is the one to blame, so most begin with a splice that changes nothing.
"""

import ast
import re
from collections.abc import Iterator
from itertools import islice, pairwise, permutations
from typing import NamedTuple

from grader.judge.feedback.describe import clean
from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.suspects.classes import EMPTY_CONTAINERS
from grader.judge.feedback.suspects.scene import Scene, Suspect
from grader.source.edits.expressions import SIGNS
from grader.source.edits.scope import names_read, scope_of
from grader.source.edits.statements import changes_in_place
from grader.source.edits.text import ParsedSource, Splice

_MOST_OF_A_SORT, _MOST_OF_A_KIND = 4, 24
_Loop = ast.For | ast.While


def left_out_suspects(scene: Scene) -> Iterator[Suspect]:
    code = scene.code
    for node in scene.nodes:
        if isinstance(node, ast.ClassDef):
            yield from islice(_attribute_not_updated(node, code), 2 * _MOST_OF_A_KIND)
            yield from islice(_attribute_not_emptied(node, code), _MOST_OF_A_KIND)
        if isinstance(node, ast.FunctionDef):
            yield from islice(_one_of_a_pair(node, code), _MOST_OF_A_KIND)
            yield from islice(_term_of_other_cases(node, code), _MOST_OF_A_KIND)
            yield from _run_never_ends(node, code)
            yield from _kept_between_calls(node, scene.work, code)
        if isinstance(node, _Loop):
            yield from _last_group_lost(node, code)


def _attribute_not_updated(kind: ast.ClassDef, code: ParsedSource) -> Iterator[Suspect]:
    """One that another method keeps up to date, in a method that changes the object too."""
    methods = [one for one in kind.body if isinstance(one, ast.FunctionDef) and one.name != "__init__"]
    settings = {method: list(_settings_of_self(method, code)) for method in methods}
    for method in methods:
        match method.body[-1]:
            case ast.Return(ast.BinOp(ast.Attribute(ast.Name("self")) as kept) as new):
                text = clean(f"This gives back a new value, but `{code.text(kept)}` keeps its old one.", 200)
                stored = f"{code.text(kept)} = {code.text(new)}; return {code.text(kept)}"
                yield Suspect("result_not_assigned", text, [code.replace(method.body[-1], stored)])
        if not (changing := [one for one in ast.walk(method) if isinstance(one, ast.stmt) and _changes_an_object(one)]):
            continue
        own = {name for name, _ in settings[method]}
        others = dict.fromkeys(one for found in settings.values() for one in found if one[0] not in own)
        variables = [name for name in scope_of(method, []).variables if name != "self"][:_MOST_OF_A_SORT]
        last = next(one for one in reversed(method.body) if not isinstance(one, ast.Return))
        for name, is_a_tally in others:
            text = clean(f"`{method.name}` leaves `{name}` as it was. It must be kept up to date here too.", 200)
            steps = [f"{sign}= {step}" for step in ("1", *variables) for sign in "-+"]
            for place in dict.fromkeys([last, changing[-1]]):
                for rest in steps if is_a_tally else [f"= {one}" for one in variables]:
                    yield Suspect("never_updated", text, [_heading(method, code), code.below(place, f"{name} {rest}")])


def _attribute_not_emptied(kind: ast.ClassDef, code: ParsedSource) -> Iterator[Suspect]:
    """In a method that hands on what the object held."""
    methods = {one.name: one for one in kind.body if isinstance(one, ast.FunctionDef)}
    starts = (one for one in getattr(methods.pop("__init__", None), "body", ()) if isinstance(one, ast.Assign))
    for start in (one for one in starts if code.text(one.value) in (*EMPTY_CONTAINERS, "0")):
        name = code.text(start.targets[0])
        for method in (one for one in methods.values() if one.name[0] != "_" and len(one.body) > 1):
            if name in code.text(method) and isinstance(method.body[-1], ast.Return):
                text = clean(f"`{method.name}` leaves `{name}` as it was. It must start afresh here.", 200)
                yield Suspect(
                    "not_reset", text, [_heading(method, code), code.above(method.body[-1], code.text(start))]
                )


def _heading(function: ast.FunctionDef, code: ParsedSource) -> Splice:
    return Splice(code.start(function), code.start(function) + len("def"), "def")


def _kept_between_calls(function: ast.FunctionDef, work: ParsedWork, code: ParsedSource) -> Iterator[Suspect]:
    for name in sorted(names_read(function) - {*scope_of(function, []).variables}):
        match work.definitions.get(name):
            case [ast.Assign(value=empty) as start] if code.text(empty) in EMPTY_CONTAINERS:
                text = f"`{name}` is made once, outside the function, so it keeps what earlier calls put in."
                afresh = code.above(function.body[0], code.text(start))
                yield Suspect("kept_between_calls", clean(text, 200), [_heading(function, code), afresh])


def _settings_of_self(method: ast.FunctionDef, code: ParsedSource) -> Iterator[tuple[str, bool]]:
    """Each attribute that is set, and whether that builds on its old value."""
    for node in ast.walk(method):
        match node:
            case ast.AugAssign(ast.Attribute(ast.Name("self")) as target):
                yield code.text(target), True
            case ast.Assign([ast.Attribute(ast.Name("self")) as target], value):
                yield code.text(target), isinstance(value, ast.BinOp) and code.text(value.left) == code.text(target)


def _changes_an_object(node: ast.AST) -> bool:
    match node:
        case ast.Assign([ast.Attribute() | ast.Subscript()]) | ast.AugAssign(ast.Attribute() | ast.Subscript()):
            return True
        case (
            ast.Expr(ast.Call(ast.Attribute(attr=name)) as call)
            | ast.Assign(value=ast.Call(ast.Attribute(attr=name)) as call)
        ):
            return changes_in_place(call) or name in ("pop", "clear")
    return isinstance(node, ast.Delete)


def _one_of_a_pair(function: ast.FunctionDef, code: ParsedSource) -> Iterator[Suspect]:
    """A step that is taken for one of two things that the code otherwise treats alike, as `left` and `right`."""
    twins = _twins(function, code)
    statements = [node for node in ast.walk(function) if isinstance(node, ast.stmt) and node is not function]
    texts = {code.text(one) for one in statements}
    for statement in statements if twins else ():
        used = [word for word in re.findall(r"\w+", code.text(statement)) if word in twins]
        is_a_step = isinstance(statement, _Loop | ast.AugAssign) or _changes_an_object(statement)
        mirrored = re.sub(r"\w+", lambda word: twins.get(word[0], word[0]), code.text(statement))
        if used and is_a_step and mirrored not in texts:
            text = clean(f"This deals with `{used[0]}`, but nothing does the same for `{twins[used[0]]}`.", 200)
            yield Suspect("half_done", text, [code.same(statement), code.below(statement, mirrored)])


def _twins(function: ast.FunctionDef, code: ParsedSource) -> dict[str, str]:
    """Each name with its counterpart: they come as a pair, or start from one value on neighbouring lines."""
    pairs = [[one.arg for one in function.args.args if one.arg != "self"]]
    for node in ast.walk(function):
        match node:
            case ast.Tuple([ast.Name(one), ast.Name(two)], ast.Store()):
                pairs.append([one, two])
            case ast.Assign([ast.Name(one), ast.Name(two)]):
                pairs.append([one, two])
            case ast.Attribute(attr="left" | "right"):
                pairs.append(["left", "right"])
    for first, second in pairwise(function.body):
        match first, second:
            case ast.Assign([ast.Name(one)], start), ast.Assign([ast.Name(two)], other):
                pairs += [[one, two]] * (code.text(start) == code.text(other))
    return {one: two for pair in pairs if len(pair) == 2 for one, two in permutations(pair)}


def _term_of_other_cases(function: ast.FunctionDef, code: ParsedSource) -> Iterator[Suspect]:
    """One branch lacks the last step of another that returns, or that sets the same variable."""
    branches = (block for node in ast.walk(function) if isinstance(node, ast.If) for block in (node.body, node.orelse))
    ends = [block[-1] for block in (*branches, function.body) if block]
    results = [
        (ast.unparse(one.targets[0]) if isinstance(one, ast.Assign) else "", one.value)
        for one in ends
        if isinstance(one, ast.Return | ast.Assign) and one.value
    ]
    for (name, own), (same, other) in permutations(results, 2):
        if name == same and isinstance(other, ast.BinOp) and names_read(other.right):
            step = f"{SIGNS.get(type(other.op), '+')} {code.operand(other.right)}"
            if step not in code.text(own):
                text = clean(f"Another case ends in `{step}`. This one needs that too.", 200)
                yield Suspect("missing_step", text, [code.replace(own, f"{code.operand(own)} {step}")])


def _run_never_ends(function: ast.FunctionDef, code: ParsedSource) -> Iterator[Suspect]:
    """A count of items in a row, which an item of the other kind must set back."""
    starts = {code.text(one.targets[0]): one for one in reversed(function.body) if isinstance(one, ast.Assign)}
    loops = (node for node in ast.walk(function) if isinstance(node, _Loop))
    for test in (one for loop in loops for one in loop.body if isinstance(one, ast.If)):
        for own, other in permutations((test.body, test.orelse)):
            for name in _built_up_in(own, code):
                if name in starts and name not in (*_built_up_in(other, code), *_set_in(other, code)):
                    text = f"`{name}` only ever grows. Where the run is broken, it must start afresh."
                    again = code.text(starts[name])
                    change = code.below(other[-1], again) if other else code.below(test, f"else: {again}")
                    yield Suspect("not_reset", clean(text, 200), [code.same(test.test), change])


def _built_up_in(block: list[ast.stmt], code: ParsedSource) -> Iterator[str]:
    for statement in block:
        match statement:
            case ast.AugAssign(ast.Name(name), ast.Add()):
                yield name
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"))):
                yield name
            case ast.Assign([ast.Name(name)], ast.BinOp(left, ast.Add())) if code.text(left) == name:
                yield name


def _set_in(block: list[ast.stmt], code: ParsedSource) -> list[str]:
    return [code.text(one.targets[0]) for one in block if isinstance(one, ast.Assign)]


def _last_group_lost(loop: _Loop, code: ParsedSource) -> Iterator[Suspect]:
    text = "This runs only when a new group begins, so the last group is lost. Do it once more after the loop."
    tests = (one for one in ast.walk(loop) if isinstance(one, ast.If))
    for first, *rest in (branch for test in tests for branch in (test.body, test.orelse) if len(branch) > 1):
        if adding := adding_in(first):
            again, group = code.text(first), code.text(adding.item)
            for form in [f"if {group}: {again}"] * (group in _set_in(rest, code)) + [again]:
                yield Suspect("last_group_lost", text, [code.same(first), code.below(loop, form)])


class Adding(NamedTuple):
    """A statement that adds `item` to a result, with the code that would stand around another item."""

    item: ast.expr
    before: str
    after: str = ""


def adding_in(statement: ast.stmt) -> Adding | None:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr="append") as method, [item])):
            return Adding(item, f"{ast.unparse(method)}(", ")")
        case ast.AugAssign(ast.Name(name), ast.Add(), item):
            return Adding(item, f"{name} += ")
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(), ast.Add(), item)):
            return Adding(item, f"{name} += ")
        case ast.Expr(ast.Yield(ast.expr() as item)):
            return Adding(item, "yield ")
    return None
