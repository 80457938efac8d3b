"""Suspects in how values flow through a function: a step in the wrong place, or a value that is never used."""

import ast
import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from grader.judge.feedback.describe import clean
from grader.judge.feedback.mended_faults import ONLY_COMPARES
from grader.judge.feedback.mended_kinds import WRONG_KEYWORD, WRONG_VARIABLE
from grader.judge.feedback.suspects.scene import Scene, Suspect, Vocabulary
from grader.source.edits.text import SourceLines, Splice

_MOST_STATEMENTS = 60
_SIMPLE = ast.Assign | ast.AugAssign | ast.Expr  # another statement can join these on their line, after a `;`


def flow_suspects(scene: Scene) -> Iterator[Suspect]:
    """The likeliest first."""
    lines, nodes = scene.code, scene.nodes
    sound = (one for one in scene.work.body if isinstance(one, ast.FunctionDef) and one not in scene.statements)
    of_arrays = {one.name for one in sound if one.args.args and f"array({one.args.args[0].arg}" in lines.text(one)}
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.For | ast.While):
            for before, after in pairwise(node.body):
                yield from _if_after_if(before, after, lines)
                yield from _else_left_out(before, after, lines)
                yield from _total_wiped(before, after, lines)
            for before, after in combinations(node.body[:_MOST_STATEMENTS], 2):
                yield from _set_before_loop(before, after, lines)
                if isinstance(before, ast.Assign) and isinstance(after, ast.For | ast.While):
                    yield from _overwritten(ast.unparse(before.targets[0]), before.value, after, lines)
            yield from _all_set_before_loop(node.body, lines)
        if isinstance(node, ast.Call) and (function := scene.work.function(getattr(node.func, "id", ""))):
            yield from _like_arguments(node, function, lines)
        if isinstance(node, ast.Expr):
            yield from _only_compared(node, lines)
        if isinstance(node, ast.If):
            yield from _branch_suspects(node, lines)
            yield from _else_for_elif(node, lines, scene.model)
        if isinstance(node, ast.For | ast.While):
            yield from _best_not_updated(node, lines)
            yield from _last_round_only(node, scene.statements, lines)
        if isinstance(node, ast.For):
            yield from _round_left_out(node, lines)
            yield from _item_typed_in(node, lines)
            yield from _order_taken_on_trust(node, lines)
            yield from _else_of_the_loop(node, lines)
            yield from _input_overwritten(node, lines)
            yield from _cell_overwritten(node, lines)
            yield from _counter_left_out(node, lines)
            yield from _previous_not_kept(node, nodes, lines)
        if isinstance(node, ast.FunctionDef):
            yield from _never_used(node, lines)
            yield from _set_under_another_name(node, lines)
            yield from _helper_too_many(node, of_arrays, lines)
            yield from _share_of_another(node, lines)
            yield from _best_starts_unbeaten(node, lines)
            yield from _argument_taken_over(node, lines)


def _like_arguments(call: ast.Call, function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    """Two parts of one table, given to a function of the student's own."""
    match call.args, function.args.args:
        case [one, two, *_], [first, second, *_]:
            wholes = {ast.dump(part.value) if isinstance(part, ast.Subscript) else part for part in (one, two)}
            if len(wholes) == 1 or ("train" in first.arg and "test" in second.arg and "train" not in lines.text(one)):
                text = f"Two arguments have changed places: `{function.name}` takes `{first.arg}`, then `{second.arg}`."
                changes = [lines.replace(one, lines.text(two)), lines.replace(two, lines.text(one))]
                yield Suspect("arguments_swapped", clean(text, 200), changes)


def _helper_too_many(function: ast.FunctionDef, helpers: set[str], lines: SourceLines) -> Iterator[Suspect]:
    """An argument that goes through one of the `helpers`, which also make an array of it."""
    for node in ast.walk(function):
        match node:
            case ast.Call(ast.Name(name) as helper, [ast.Name(given)], []) if name in helpers:
                if given in {one.arg for one in function.args.args}:
                    text = clean(f"`{name}` is a step too many: `{given}` is needed here as it is given.", 200)
                    yield Suspect("extra_step", text, [lines.replace(helper, "__import__('numpy').asarray")])


def _share_of_another(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    """Of a function's two tables, the one is counted in and the other divided by."""
    for node in ast.walk(function) if len(function.args.args) == 2 else ():
        match node:
            case ast.BinOp(_, ast.Div(), ast.Call(ast.Name("len"), [ast.Name(name) as counted])):
                for other in (one.arg for one in function.args.args if one.arg != name):
                    text = f"This divides by the length of `{name}`, where that of `{other}` belongs."
                    yield Suspect(WRONG_VARIABLE, clean(text, 200), [lines.replace(counted, other)])


def _else_for_elif(node: ast.If, lines: SourceLines, model: Vocabulary) -> Iterator[Suspect]:
    match node:
        case ast.If(ast.Compare(value, [_]) as test, _, [ast.AugAssign() | ast.Expr() as first]):
            at = lines.source.rindex("else", 0, lines.start(first))
            text = "This `else` takes in all that the test above leaves, and only some of that counts. Use `elif`."
            for limit in sorted(model.limits):
                if (other := f"{lines.text(value)} {limit}") != ast.unparse(test):
                    yield Suspect("else_for_elif", text, [Splice(at, at + len("else"), f"elif {other}")])


def _only_compared(statement: ast.Expr, lines: SourceLines) -> Iterator[Suspect]:
    match statement.value:
        case ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value]):
            assigned = lines.replace(statement, f"{lines.text(target)} = ({lines.text(value)})")
            yield Suspect(*ONLY_COMPARES, [assigned])


def _if_after_if(before: ast.stmt, after: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    match before, after:
        case ast.If(body=[*_, ast.Assign() | ast.AugAssign() | ast.Expr()], orelse=[]), ast.If():
            yield Suspect("if_for_elif", WRONG_KEYWORD[""], [Splice(lines.start(after), lines.start(after), "el")])


def _else_left_out(before: ast.stmt, after: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    match before, after:
        case ast.If(body=[ast.Expr(ast.Call(one))], orelse=[]), ast.Expr(ast.Call(two)) if ast.dump(one) == ast.dump(
            two
        ):
            text = "This runs whether or not the test above it held. Put it under an `else`."
            yield Suspect("missing_else", text, [Splice(lines.start(after), lines.start(after), "else: ")])


def _total_wiped(before: ast.stmt, after: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    match before, after:
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)), ast.Assign([ast.Name(again)], value):
            if again == name and name not in _read_in([value]):
                text = clean(f"`=` throws away what the line above put in `{name}`. To add to it, write `+=`.", 200)
                yield Suspect("overwritten", text, [lines.replace(after, f"{name} += ({lines.text(value)})")])
                for start in sorted(_read_in([before]) & _read_in([value])):
                    text = f"This starts again from `{start}`, so what the line above put in `{name}` is lost."
                    uses = (one for one in ast.walk(value) if getattr(one, "id", "") == start)
                    yield Suspect("overwritten", clean(text, 200), sorted(lines.replace(one, name) for one in uses))


def _set_before_loop(before: ast.stmt, loop: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    match before, loop:
        case ast.Assign([ast.Name(name), *_] | [ast.Tuple([ast.Name(name), *_])], value), ast.For(
            body=body
        ) | ast.While(body=body):
            again, first = _again_in(body, [before], lines), body[0]
            if name not in _set_in(body) and _read_in([value]) & _changed_in(body):
                text = f"`{name}` is worked out once, from values that the loop changes. Move it into the loop."
                yield Suspect("stale_in_loop", clean(text, 200), again)
            elif name in _set_in(one for one in body if isinstance(one, ast.For | ast.While)) or _is_marked(
                name, first
            ):
                text = f"`{name}` carries over from one round to the next. Start it afresh inside the loop."
                yield Suspect("not_reset", clean(text, 200), again)


def _all_set_before_loop(block: list[ast.stmt], lines: SourceLines) -> Iterator[Suspect]:
    """Counters that an inner loop adds to, and that are set to 0 only once."""
    for number, loop in enumerate(block):
        if isinstance(loop, ast.For):
            added = _set_in(one for one in loop.body if isinstance(one, ast.For))
            starts = [one for one in block[:number] if isinstance(one, ast.Assign) and _set_in([one]) & added]
            if len(starts) > 1:
                names = " and ".join(f"`{ast.unparse(one.targets[0])}`" for one in starts)
                text = f"{names} carry over from one round to the next. Start them afresh inside the loop."
                yield Suspect("not_reset", clean(text, 200), _again_in(loop.body, starts, lines))


def _again_in(body: list[ast.stmt], statements: Sequence[ast.stmt], lines: SourceLines) -> list[Splice]:
    """The first splice changes nothing: it only names the line to blame."""
    at, texts = lines.start(body[0]), list(map(ast.unparse, statements))
    gap = "; " if isinstance(body[0], _SIMPLE) else "\n" + " " * body[0].col_offset
    return [lines.replace(statements[0], texts[0]), Splice(at, at, "; ".join(texts) + gap)]


def _is_marked(name: str, statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Subscript(ast.Name(marked))], ast.Constant()):
            return marked == name
    return False


def _branch_suspects(node: ast.If, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.If(_, [ast.AugAssign(total, way) as one], [ast.AugAssign(other, other_way) as two]) if ast.dump(
            total
        ) == ast.dump(other) and {type(way), type(other_way)} == {ast.Add, ast.Sub}:
            for step in (one, two):
                does, should, sign = (
                    ("adds", "subtract", "-") if type(step.op) is ast.Add else ("subtracts", "add", "+")
                )
                mended = lines.replace(step, f"{lines.text(total)} {sign}= ({lines.text(step.value)})")
                yield Suspect(
                    "flipped_sign", f"This {does}, where it should {should} as the other branch does.", [mended]
                )
        case ast.If(body=[*_, ast.If(orelse=[_, *_]) as inner], orelse=[]):
            text = "This belongs to the inner `if`, by its indent. Move it out, to match the outer one."
            numbers = range((inner.body[-1].end_lineno or 0) + 1, (inner.end_lineno or 0) + 1)
            starts = (lines.offset(number) for number in numbers if lines.lines[number - 1].strip())
            less = inner.col_offset - node.col_offset
            yield Suspect("wrong_indent", text, [Splice(start, start + less, "") for start in starts])
        case ast.If(body=[*_, ast.If(orelse=[]) as inner], orelse=[ast.AugAssign() | ast.Expr(), *_]):
            text = "This belongs to the outer `if`, by its indent. Move it in, to match the inner one."
            yield Suspect("wrong_indent", text, _indented_below(inner, node, lines))
        case ast.If(body=[ast.Break() as jump]):
            yield Suspect("wrong_keyword", WRONG_KEYWORD["break"], [lines.replace(jump, "continue")])
        case ast.If(body=[ast.Expr(ast.Call(ast.Attribute(attr="append") as append, [ast.Constant(1)]))], orelse=[]):
            text = "This `if` has no `else`, so the items that fail the test are left out of the list."
            end, rest = lines.end(node), f"\n{lines.indent(node.lineno)}else: {ast.unparse(append)}(0)"
            yield Suspect("missing_else", text, [Splice(end, end, rest)])
        case ast.If(ast.Compare(left), orelse=[ast.If(ast.Compare(other)) as below]) if ast.dump(left) != ast.dump(
            other
        ):
            if lines.source.startswith("elif", at := lines.start(below)):
                yield Suspect("elif_for_if", WRONG_KEYWORD["el"], [Splice(at, at + 2, "")])


def _overwritten(name: str, start: ast.expr, loop: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    text = clean(f"This replaces `{name}`, so what earlier rounds put in it is lost. Add to it, with `+=`.", 200)
    for statement in ast.walk(loop):
        match statement:
            case ast.Assign([target], value) if ast.unparse(target) == name and name not in map(
                ast.unparse, ast.walk(value)
            ):
                if isinstance(start, ast.Dict) and isinstance(loop, ast.For):
                    keyed = clean(f"This replaces the whole of `{name}` in every round. Store it under a key.", 200)
                    for key in sorted(_set_in([loop.target])):
                        yield Suspect("overwritten_in_loop", keyed, [lines.replace(target, f"{name}[{key}]")])
                    continue
                if ast.dump(value) == ast.dump(start):
                    again = clean(f"`{name}` starts afresh in every round. Set it only once, above the loop.", 200)
                    yield Suspect("reset_in_loop", again, [lines.replace(statement, "pass")])
                    continue
                if isinstance(value, ast.BinOp) and ast.dump(value.left) == ast.dump(start):
                    value = value.right
                yield Suspect(
                    "overwritten_in_loop", text, [lines.replace(statement, f"{name} += {ast.unparse(value)}")]
                )


def _best_not_updated(loop: ast.For | ast.While, lines: SourceLines) -> Iterator[Suspect]:
    for statement in loop.body:
        match statement:
            case ast.If(ast.Compare(ast.Name(new), [_], [ast.Name(best)]), [ast.Assign() as first, *_], []):
                if new in (changing := _set_in(loop.body)) and best not in changing:
                    text = (
                        f"`{best}` never changes, so each round is compared with its first value. Update it here too."
                    )
                    at = lines.start(first)
                    yield Suspect("best_not_updated", clean(text, 200), [Splice(at, at, f"{best} = {new}; ")])


def _previous_not_kept(loop: ast.For, nodes: list[ast.AST], lines: SourceLines) -> Iterator[Suspect]:
    """A variable that starts from a number and is set beside each round's value, as the round before's would be."""
    starts = (node for node in nodes if isinstance(node, ast.Assign) and node.lineno < loop.lineno)
    changing, end = _set_in([loop]), lines.end(loop)
    fixed = _set_in(one for one in starts if not _read_in([one.value])) - changing
    for node in ast.walk(loop):
        match node:
            case ast.BinOp(ast.Name() | ast.Subscript() as one, ast.Sub() | ast.Add(), ast.Name() as two):
                for new, old in ((one, two), (two, one)):
                    if (name := lines.text(old)) in fixed and _read_in([new]) & changing:
                        text = f"`{name}` keeps its first value. Each round must leave `{lines.text(new)}` in it."
                        update = f"\n{lines.indent(loop.body[0].lineno)}{name} = {lines.text(new)}"
                        changes = [lines.replace(old, name), Splice(end, end, update)]
                        yield Suspect("previous_not_updated", clean(text, 200), changes)


def _round_left_out(loop: ast.For, lines: SourceLines) -> Iterator[Suspect]:
    match loop.iter:
        case ast.Call(ast.Name("range"), [ast.BinOp(count, ast.Sub(), ast.Constant(1)) as end]):
            text = "This loop leaves out its last round: `range` stops short of its end by itself, with no `- 1`."
            yield Suspect("off_by_one", text, [lines.replace(end, lines.text(count))])
        case ast.Call(ast.Name("range"), [ast.Constant(1) as end]):
            text = "`range(1)` is 0 alone, as `range` stops short of its end. So this loop runs only once."
            yield Suspect("off_by_one", text, [lines.replace(end, "2")])
        case ast.Call(ast.Name("range"), [ast.Constant(1) as start, ast.Name() | ast.Call() | ast.Subscript()]):
            text = "This loop starts at 1, so it leaves out a round. Python counts from 0."
            yield Suspect("off_by_one", text, [lines.replace(start, "0")])


def _item_typed_in(loop: ast.For, lines: SourceLines) -> Iterator[Suspect]:
    match loop:
        case ast.For(ast.Name(name), ast.List(items) | ast.Tuple(items)):
            text = clean(f"This does the same in every round: a value is typed in, where `{name}` belongs.", 200)
            for node in (node for statement in loop.body for node in ast.walk(statement)):
                if isinstance(node, ast.Constant) and ast.dump(node) in map(ast.dump, items):
                    yield Suspect("fixed_value", text, [lines.replace(node, name)])


def _order_taken_on_trust(loop: ast.For, lines: SourceLines) -> Iterator[Suspect]:
    """A loop that keeps or returns one of its items, so that their order matters."""
    items = _set_in([loop.target])
    kept = (one for test in loop.body if isinstance(test, ast.If) for one in test.body)
    picks = any(isinstance(one, ast.Assign | ast.Return) and _read_in([one]) & items for one in kept)
    if picks and isinstance(loop.iter, ast.Name):
        text = f"Where several qualify, the order of `{loop.iter.id}` decides. Sort them the way that you need."
        for way in ("", ", reverse=True"):
            yield Suspect("order_matters", clean(text, 200), [lines.replace(loop.iter, f"sorted({loop.iter.id}{way})")])
    elif picks and any(isinstance(one, ast.Return | ast.Break) for one in ast.walk(loop)):
        text = "This stops at the first value that qualifies, and it starts from the wrong end."
        yield Suspect("wrong_order", text, [lines.replace(loop.iter, f"list({lines.text(loop.iter)})[::-1]")])


def _else_of_the_loop(loop: ast.For, lines: SourceLines) -> Iterator[Suspect]:
    if loop.orelse and isinstance(test := loop.body[-1], ast.If) and not test.orelse:
        text = "This `else` stands under the `for`, so it runs once, at the end. Indent it to match its `if`."
        yield Suspect("wrong_indent", text, _indented_below(test, loop, lines))


def _indented_below(inner: ast.stmt, outer: ast.stmt, lines: SourceLines) -> list[Splice]:
    """Make what follows `inner` in `outer`, its `else`, a part of `inner`."""
    starts = map(lines.offset, range((inner.end_lineno or 0) + 1, (outer.end_lineno or 0) + 1))
    return [Splice(start, start, " " * (inner.col_offset - outer.col_offset)) for start in starts]


def _input_overwritten(loop: ast.For, lines: SourceLines) -> Iterator[Suspect]:
    for statement in loop.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) if name in _read_in([value]):
                if any(isinstance(part, ast.Compare) for part in ast.walk(value)):
                    text = f"This replaces `{name}`, which the next round needs as it was. Use another name."
                    nodes = (node for one in loop.body for node in ast.walk(one) if getattr(node, "id", "") == name)
                    later = [node for node in nodes if lines.start(node) >= lines.end(value)]
                    changes = [lines.replace(node, f"{name}_2") for node in (*statement.targets, *later)]
                    yield Suspect("overwritten_in_loop", clean(text, 200), sorted(changes))


def _cell_overwritten(loop: ast.For, lines: SourceLines) -> Iterator[Suspect]:
    """An item of a table that every round of the loop sets."""
    changing = _set_in([loop.target])
    for node in ast.walk(loop):
        match node:
            case ast.Assign([ast.Subscript() as cell], value) if changing & _read_in([value]) - _read_in([cell]):
                text = "This replaces the value in every round, so only the last one counts. Add to it, with `+=`."
                yield Suspect(
                    "overwritten_in_loop", text, [lines.replace(node, f"{lines.text(cell)} += ({lines.text(value)})")]
                )
        match node:
            case ast.Assign([ast.Subscript(ast.Name(table), key)], value) if f"{table} = {{}}" in lines.source:
                text = "This replaces what an earlier round stored under the same key. Add to that."
                total = f"{table}.get({lines.text(key)}, 0) + ({lines.text(value)})"
                yield Suspect("overwritten_in_loop", text, [lines.replace(value, total)])
            case ast.Assign([ast.Name(name) as target]) if re.search(rf"\b{name} = \w+\.(zeros|empty)\(", lines.source):
                text = clean(f"This replaces the whole of `{name}`. Store the value at this round's position.", 200)
                yield Suspect(
                    "overwritten_in_loop", text, [lines.replace(target, f"{name}[{lines.text(loop.target)}]")]
                )


def _counter_left_out(loop: ast.For, lines: SourceLines) -> Iterator[Suspect]:
    """A cell of a table is set from one of its two positions alone."""
    match loop:
        case ast.For(
            ast.Name(outer), body=[*_, ast.For(ast.Name(inner), body=[*_, ast.Assign() | ast.AugAssign() as cell])]
        ):
            for used, unused in ((outer, inner), (inner, outer)):
                reads = [node for node in ast.walk(cell.value) if getattr(node, "id", "") == used]
                text = clean(f"This uses `{used}` twice, and `{unused}` not at all.", 200)
                for read in reads if len(reads) > 1 and unused not in _read_in([cell.value]) else ():
                    yield Suspect("wrong_variable", text, [lines.replace(read, unused)])


def _best_starts_unbeaten(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    tests = (node for node in ast.walk(function) if isinstance(node, ast.If) and isinstance(node.test, ast.Compare))
    bests = {name for node in tests for name in _read_in([node.test]) & _set_in(node.body)}
    for statement in function.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(int() | float()) as start) if name in bests:
                text = f"`{name}` starts at a value that the candidates do not beat. Start with one that all do."
                for far in ("1e999", "-1e999"):
                    yield Suspect("wrong_start", clean(text, 200), [lines.replace(start, far)])


def _last_round_only(
    loop: ast.For | ast.While, statements: Sequence[ast.stmt], lines: SourceLines
) -> Iterator[Suspect]:
    """Statements just below a loop that keep, or build on, what it worked out."""
    blocks = (node.body for one in statements for node in ast.walk(one) if isinstance(node, ast.FunctionDef | ast.For))
    indents = []
    for statement in next((block[block.index(loop) + 1 :] for block in blocks if loop in block), []):
        if not (_builds_up(statement) and _read_in([statement]) & _set_in([loop]) - _set_in(_totals_in(loop))):
            break
        if any(lines.text(one) == lines.text(statement) for one in ast.walk(loop) if isinstance(one, ast.stmt)):
            break  # it rightly deals with what the last round left
        at = lines.start(statement)
        indents.append(Splice(at, at, " " * (loop.body[0].col_offset - loop.col_offset)))
    if indents:
        text = "This stands after the loop, so it keeps only the last round. Indent it into the loop."
        yield Suspect("append_after_loop", text, indents)


def _builds_up(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr="append"))) | ast.AugAssign() | ast.Assign([ast.Subscript()]):
            return True
    return isinstance(statement, ast.Assign) and bool(_set_in([statement]) & _read_in([statement]))


def _totals_in(loop: ast.For | ast.While) -> list[ast.stmt]:
    """What these add up is meant for use after the loop."""
    return [statement for statement in loop.body if isinstance(statement, ast.AugAssign)]


def _argument_taken_over(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    """A loop whose variable has the name of an argument that is read below it."""
    arguments = {one.arg for one in function.args.args}
    for number, loop in enumerate(function.body):
        match loop:
            case ast.For(ast.Name(name)) if name in arguments & _read_in(function.body[number + 1 :]):
                text = f"This loop's variable replaces the argument `{name}`, which is needed below. Use another name."
                inside = (node for one in (loop.target, *loop.body) for node in ast.walk(one))
                changes = [lines.replace(node, f"{name}_2") for node in inside if getattr(node, "id", "") == name]
                yield Suspect("argument_replaced", clean(text, 200), sorted(changes))


def _never_used(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    """A variable that nothing reads may belong in the `return`."""
    last = function.body[-1]
    if not isinstance(last, ast.Return) or not last.value:
        return
    assigned = (node.targets[0] for node in ast.walk(function) if isinstance(node, ast.Assign))
    unused = {target.id for target in assigned if isinstance(target, ast.Name)} - _read_in(function.body)
    arguments = [node.args[0] for node in ast.walk(last) if isinstance(node, ast.Call) and node.args]
    for name in sorted(unused):
        text = clean(f"`{name}` is worked out above, but never used. This line has something else in its place.", 200)
        for place in arguments or [last.value]:
            yield Suspect("value_never_used", text, [lines.replace(place, name)])


def _set_under_another_name(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    read = _read_in(function.body)
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and node.id not in read and len(node.id) > 3:
            for other in difflib.get_close_matches(node.id, sorted(read), 1, 0.8):
                text = clean(f"This sets `{node.id}`, which nothing reads. Did you mean `{other}`?", 200)
                yield Suspect("misspelt_name", text, [lines.replace(node, other)])


def _set_in(nodes: Iterable[ast.AST]) -> set[str]:
    return _names(nodes, ast.Store)


def _changed_in(nodes: Sequence[ast.AST]) -> set[str]:
    """With the lists and arrays of which an item is set."""
    items = (one for node in nodes for one in ast.walk(node) if isinstance(one, ast.Subscript))
    return _set_in(nodes) | _read_in(item.value for item in items if isinstance(item.ctx, ast.Store))


def _read_in(nodes: Iterable[ast.AST]) -> set[str]:
    return _names(nodes, ast.Load)


def _names(nodes: Iterable[ast.AST], use: type[ast.expr_context]) -> set[str]:
    return {n.id for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
