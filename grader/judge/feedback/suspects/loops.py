"""Suspects in loops and recursion: a statement that is left out, or a range that starts in the wrong place.

The line of a suspect's first splice is the one to blame, so some begin with a splice that changes nothing.
"""

import ast
from collections.abc import Iterator
from itertools import pairwise

from grader.judge.feedback.describe import clean
from grader.judge.feedback.suspects.left_out import adding_in
from grader.judge.feedback.suspects.scene import Scene, Suspect
from grader.source.edits.scope import names_bound, names_read
from grader.source.edits.text import SourceLines, Splice
from grader.source.statements import called_name

_MOST_OF_A_SORT = 3
_Loop = ast.For | ast.While


def loop_suspects(scene: Scene) -> Iterator[Suspect]:
    lines = scene.code
    for function in (node for node in scene.nodes if isinstance(node, ast.FunctionDef)):
        nodes = list(ast.walk(function))
        for loop in (node for node in nodes if isinstance(node, _Loop)):
            yield from _never_changed(loop, function, lines)
            yield from _left_out_of(loop, lines)
            yield from _no_step(loop, lines) if scene.is_endless and isinstance(loop, ast.While) else ()
            yield from _in_heading(loop, lines) if isinstance(loop, ast.For) else ()
        for block in (node.body for node in nodes if isinstance(node, ast.FunctionDef | _Loop)):
            for before, after in pairwise(block):
                yield from _drawn_once(before, after, lines)
        if any(_calls(node, function) for node in nodes):
            yield from _in_recursion(function, nodes, lines)


def _never_changed(loop: _Loop, function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    """A variable that starts from a constant above the loop, as a counter does, and that nothing sets again."""
    stores = [node.id for node in ast.walk(function) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store]
    changing, last = names_bound(ast.walk(loop)), loop.body[-1]
    steps = ["1", *(one.arg for one in function.args.args if one.arg in names_read(loop))][: 1 + _MOST_OF_A_SORT]
    for statement in (one for one in function.body if one.lineno < loop.lineno):
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(None | 0 | 1 as start)) if stores.count(name) == 1:
                text = clean(f"`{name}` keeps this first value: nothing in the loop below changes it.", 200)
                blamed = lines.same(statement)
                for step in steps if start is not None else ():
                    yield Suspect("never_updated", text, [blamed, lines.below(last, f"{name} += {step}")])
                for other in changing[:_MOST_OF_A_SORT] if start is None else ():
                    yield Suspect("never_updated", text, [blamed, lines.above(last, f"{name} = {other}")])


def _no_step(loop: ast.While, lines: SourceLines) -> Iterator[Suspect]:
    """A bound that is set to a place already tried, or a variable of the test that only an inner loop changes."""
    for node in ast.walk(loop):
        match node:
            case ast.Assign([ast.Name(name)], ast.Name(place) as value) if name in names_read(loop.test):
                text = clean(f"`{name}` may be `{place}` already, and then it never moves. It must go past it.", 200)
                yield from (Suspect("off_by_one", text, [lines.replace(value, f"{place} {sign} 1")]) for sign in "+-")
    inner = {name for one in loop.body if isinstance(one, _Loop) for name in names_bound(ast.walk(one))}
    own = {name for one in loop.body if not isinstance(one, _Loop) for name in names_bound(ast.walk(one))}
    for name in sorted(names_read(loop.test) & inner - own)[:_MOST_OF_A_SORT]:
        text = clean(f"Some rounds of this loop leave `{name}` as it was. Each must move it on.", 200)
        for sign in "+-":
            yield Suspect(
                "never_updated", text, [lines.same(loop.test), lines.below(loop.body[-1], f"{name} {sign}= 1")]
            )


def _left_out_of(loop: _Loop, lines: SourceLines) -> Iterator[Suspect]:
    tests = [one for one in loop.body if isinstance(one, ast.If)]
    for test in tests:
        match test:
            case ast.If(_, [ast.Assign([flag], ast.Constant(bool()))], [ast.Assign([same], ast.Constant(bool()))]) if (
                lines.text(flag) == lines.text(same)
            ):
                text = f"`{lines.text(flag)}` is set anew in every round, so only the last item counts."
                for branch in (test.orelse, test.body):
                    yield Suspect("overwritten_in_loop", clean(text, 200), [lines.replace(branch[0], "pass")])
        blamed, chain = lines.same(test.test), test
        if not test.orelse and all(isinstance(one, ast.Assign) for one in test.body):
            text = "The loop goes on after this has held, so a later round replaces what was found. Add a `break`."
            yield Suspect("missing_break", text, [blamed, lines.below(test.body[-1], "break")])
        while len(chain.orelse) == 1 and isinstance(chain.orelse[0], ast.If):
            chain = chain.orelse[0]
        if isinstance(loop, ast.For) and not chain.orelse and (adding := adding_in(chain.body[-1])):
            text = "This `if` has no `else`, so whatever fails its tests is left out of the result."
            kept = adding.before + lines.text(loop.target) + adding.after
            yield Suspect("missing_else", text, [blamed, lines.below(test, f"else: {kept}")])


def _in_heading(loop: ast.For, lines: SourceLines) -> Iterator[Suspect]:
    match loop.iter:
        case ast.Call(ast.Name("range"), [ast.Constant(1), ast.BinOp(count, ast.Add(), ast.Constant(1))]):
            text = "This counts from 1, where the numbers or positions start at 0."
            yield Suspect("counted_from_one", text, [lines.replace(loop.iter, f"range({lines.text(count)})")])
        case ast.Call(ast.Name("range"), [ast.BinOp(_, ast.Sub(), ast.Call() | ast.Name()) as last]):
            text = "`range` stops short of its end, so the last position is left out. It needs a `+ 1`."
            yield Suspect("off_by_one", text, [lines.replace(last, f"{lines.text(last)} + 1")])
        case ast.Call(ast.Name("range"), [count]):
            text = "This loop starts at 0, and that round must be left out here."
            yield Suspect("counted_from_zero", text, [lines.replace(count, f"1, {lines.text(count)}")])
            text = "This counts from 0, where the numbers start at 1."
            yield Suspect("counted_from_zero", text, [lines.replace(count, f"1, {lines.text(count)} + 1")])
        case ast.Name() | ast.Attribute() if isinstance(loop.target, ast.Tuple):
            text = "A loop over a dict gives only its keys. For each key with its value, add `.items()`."
            yield Suspect("missing_items", text, [lines.replace(loop.iter, f"{lines.text(loop.iter)}.items()")])
    match loop:
        case ast.For(ast.Name(one), ast.Name(ones), [ast.For(ast.Name(two), ast.Name(twos)) as inner]) if ones != twos:
            text = "Two loops, one inside the other, pair every item with every other. For matching pairs, use `zip`."
            both = Splice(lines.start(loop.target), lines.end(loop.iter), f"{one}, {two} in zip({ones}, {twos})")
            yield Suspect("missing_zip", text, [both, lines.replace(inner.iter, f"[{two}]")])


def _drawn_once(before: ast.stmt, after: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    match before, after:
        case ast.Assign([ast.Name(name)], ast.Call() | ast.List([]) as value), ast.For(body=[first, *_]):
            changes = [lines.same(before), lines.above(first, lines.text(before))]
            if name in names_read(after) and any(word in lines.text(value) for word in ("random.", "rng.")):
                text = clean(f"`{name}` is drawn once, so every round gets the same. Draw it inside the loop.", 200)
                yield Suspect("stale_in_loop", text, changes)
            elif isinstance(value, ast.List) and isinstance(first, ast.For) and name in names_read(first):
                text = clean(f"`{name}` carries over from one round to the next. Start it afresh inside the loop.", 200)
                yield Suspect("not_reset", text, changes)


def _in_recursion(function: ast.FunctionDef, nodes: list[ast.AST], lines: SourceLines) -> Iterator[Suspect]:
    starts = [lines.text(one.targets[0]) for one in function.body if isinstance(one, ast.Assign)][:_MOST_OF_A_SORT]
    for node in nodes:
        if isinstance(node, ast.Expr) and _calls(node.value, function):
            text = "What this call gives back is thrown away. Add it to the result."
            yield from (
                Suspect("result_not_assigned", text, [lines.replace(node, f"{name} += {lines.text(node)}")])
                for name in starts
            )
        match node:
            case ast.Return(ast.List([]) as empty):
                text = "This base case gives no results, so nothing is built on it. It has one: the empty one."
                yield from (Suspect("empty_base_case", text, [lines.replace(empty, one)]) for one in ("['']", "[[]]"))
            case ast.For(body=[*_, ast.Return(call) as last] | [*_, ast.If(body=[ast.Return(call) as last])]):
                if call and _calls(call, function):
                    text = "This `return` ends the loop at its first try, even if that fails. Return only on success."
                    tried = f"if found := {lines.text(call)}: return found"
                    yield Suspect("return_in_loop", text, [lines.replace(last, tried)])
            case ast.Call(ast.Attribute(ast.Name(name), "append"), [item]):
                text = "`append` adds at the end, and this belongs at the front."
                yield Suspect("wrong_order", text, [lines.replace(node, f"{name}.insert(0, {lines.text(item)})")])
            case ast.Expr(ast.Call(_, [ast.Attribute() as part, *_]) as call) if _calls(call, function):
                text = "What this call gives back is thrown away. Store it where its first argument came from."
                yield Suspect(
                    "result_not_assigned", text, [lines.replace(call, f"{lines.text(part)} = {lines.text(call)}")]
                )


def _calls(node: ast.AST, function: ast.FunctionDef) -> bool:
    return isinstance(node, ast.Call) and called_name(node.func) == function.name
