"""Suspects in the use of lists, dicts and tables: the wrong key, index or way of adding an item."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise, permutations

from grader.judge.feedback.describe import clean
from grader.judge.feedback.mended_kinds import WRONG_VARIABLE
from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.suspects.scene import Scene, Suspect
from grader.source.edits.repairs import KINDS
from grader.source.edits.text import SourceLines, Splice
from grader.source.statements import called_name

_COLUMN = re.compile(r"""\[["'](\w+)["']]""")
_INTERCEPTS = {"const": "Intercept", "Intercept": "const"}
_CHANGES = ("append", "extend", "insert", "pop", "remove", "sort", "reverse", "add", "update")
_OF_MANY = ("mean", "median", "sum", "std", "min", "max")
_BETWEEN_TEXTS = re.compile(r"""(\w["'])(\s*["'])""")


def container_suspects(scene: Scene) -> Iterator[Suspect]:
    lines = scene.code
    for node in scene.nodes:
        yield from _in_key(node, lines)
        yield from _in_index(node, lines)
        yield from _in_picking(node, lines)
        yield from _in_adding(node, lines)
        yield from _of_another_kind(node, lines)
        yield from _in_rows(node, lines)
        yield from _in_unpacking(node, scene.work, lines)
        if isinstance(node, ast.FunctionDef):
            yield from _set_twice(node.body, lines)
            yield from _column_never_used(node, lines)
            yield from _no_copy(node, lines)
            yield from _argument_changed(node, lines)
            yield from _counted_from_one(node, lines)
            yield from _in_another_order(node, lines)
            yield from _argument_misread(node, lines)


def _in_key(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.Subscript(_, ast.Constant("const" | "Intercept" as name) as key):
            text = "statsmodels calls the intercept `Intercept` in a formula, and `const` after `add_constant`."
            yield Suspect("intercept_name", text, [lines.replace(key, repr(_INTERCEPTS[name]))])
        case ast.Constant(str(words)) if re.search(r"{\w+}", words) and lines.text(node)[0] in "'\"":
            text = "Without an `f` in front of this text, what is in curly brackets is not filled in."
            yield Suspect("missing_f", text, [Splice(lines.start(node), lines.start(node), "f")])
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("zip" | "map" | "filter")) | ast.GeneratorExp() as once):
            text = clean(f"`{name}` can be gone through only once, and is empty after that. Make it a `list`.", 200)
            yield Suspect("iterator_used_up", text, [lines.replace(once, f"list({lines.text(once)})")])
        case ast.List(items) | ast.Tuple(items):
            text = "A comma is missing between two texts, so Python joins them into one."
            for item in (item for item in items if isinstance(item, ast.Constant)):
                if (apart := _BETWEEN_TEXTS.sub(r"\1,\2", lines.text(item))) != lines.text(item):
                    yield Suspect("missing_comma", text, [lines.replace(item, apart)])
        case ast.Dict(keys, values):
            yield from _names_out_of_step(values, lines)
            texts = {key: key.value for key in keys if isinstance(key, ast.Constant) and isinstance(key.value, str)}
            if changes := [lines.replace(key, text) for key, text in texts.items() if text.isdecimal()]:
                yield Suspect("text_for_number", "In quotation marks, these keys are text and not numbers.", changes)


def _names_out_of_step(values: list[ast.expr], lines: SourceLines) -> Iterator[Suspect]:
    """Three positions of one array, in any other order."""
    items = [one for one in values if isinstance(one, ast.Subscript)]
    items = [one for one in items if ast.dump(one.value) == ast.dump(items[-1].value)]
    for others in list(permutations(map(lines.text, items)))[1:] if len(items) == 3 else ():
        moved = [f"`{lines.text(one)}`" for one, other in zip(items, others, strict=True) if lines.text(one) != other]
        text = (
            f"{clean(' and '.join(moved), 150)} stand under the wrong names. Follow the order in which they were made."
        )
        yield Suspect("wrong_order", text, list(map(lines.replace, items, others)))


def _in_index(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.Subscript(ast.Subscript(whole, ast.Slice(None, None, None)), index):
            text = "`[:]` is the whole of it, so the next `[...]` takes a row. A column needs one pair: `[:, n]`."
            column = f"{lines.text(whole)}[:, {lines.text(index)}]"
            yield Suspect("row_for_column", text, [lines.replace(node, column)])
        case ast.Subscript(ast.Attribute(attr="loc"), ast.Slice(upper=end) | ast.Tuple([ast.Slice(upper=end), _])) if (
            end
        ):
            text = "A slice in `.loc` takes in its end, unlike other slices. Use `.head` or `.iloc`."
            yield Suspect("loc_takes_the_end", text, [lines.replace(end, f"({lines.text(end)}) - 1")])
        case ast.Subscript(ast.Attribute(attr="coef_") | ast.Subscript(ast.Attribute(attr="coef_")), ast.Slice()):
            text = "`coef_` holds no intercept to cut off: scikit-learn keeps that in `intercept_`."
            yield Suspect("intercept_not_in_coef", text, [lines.replace(node, lines.text(node.value))])
        case ast.Subscript(ast.Attribute(attr="coef_"), ast.Tuple([ast.Slice(), ast.Constant(0)]) as column):
            text = "`coef_` has one row, with a column for each feature. `[:, 0]` takes only the first feature's."
            yield Suspect("column_for_row", text, [lines.replace(column, "0")])
        case ast.Subscript(_, ast.Slice(None, ast.UnaryOp(ast.USub(), ast.Constant(1)), None) as part):
            text = "`[:-1]` leaves out the last item. The one to leave out here is the first."
            yield Suspect("wrong_index", text, [lines.replace(part, "1:")])
            text = "`[:-1]` leaves out the last item. To reverse the order, write `[::-1]`."
            yield Suspect("wrong_order", text, [lines.replace(part, "::-1")])
        case ast.BinOp(
            ast.Call(ast.Name("sum"), [ast.Name(added)]), ast.Div(), ast.Call(ast.Name("len"), [ast.Name() as counted])
        ):
            text = clean(f"This adds up `{added}`, but divides by the number of `{counted.id}`.", 200)
            yield Suspect(WRONG_VARIABLE, text, [lines.replace(counted, added)])
        case ast.Call(ast.Attribute(attr="select"), [ast.List() | ast.Name() as tests, choices, *_]):
            text = "`select` takes the first condition that holds, and a wider one comes before a narrower one."
            turned = [lines.replace(one, f"{lines.text(one)}[::-1]") for one in (tests, choices)]
            yield Suspect("branch_order", text, turned)
        case ast.Call(ast.Name("sorted"), [ast.Subscript(whole, ast.Slice(None, ast.expr() as end)) as part]):
            text = "This cuts the list short before it is sorted. Sort all of it, and then take the first ones."
            cut = Splice(lines.end(node), lines.end(node), f"[:{lines.text(end)}]")
            yield Suspect("wrong_nesting", text, [lines.replace(part, lines.text(whole)), cut])
        case ast.Subscript(ast.Subscript(_, ast.Constant(str())) as column, ast.Constant(0), ast.Load()):
            text = "On a column, `[0]` looks for the label 0, wherever that row now is. The first is `.iloc[0]`."
            yield Suspect("labels_for_positions", text, [lines.replace(node, f"{lines.text(column)}.iloc[0]")])
        case (
            ast.For(iter=ast.Subscript(_, ast.Name() as end))
            | ast.comprehension(iter=ast.Subscript(_, ast.Name() as end))
        ):
            text = clean(
                f"`[{end.id}]` takes the one item at that position. For all before it, write `[:{end.id}]`.", 200
            )
            yield Suspect("item_for_slice", text, [lines.replace(end, f":{end.id}")])
        case ast.Call(ast.Attribute(attr="arange"), [_, end, step]):
            text = "`arange` stops short of its end, so the last value is missing. `linspace` takes it in."
            further = f"{lines.text(end)} + ({lines.text(step)}) / 2"
            yield Suspect("end_left_out", text, [lines.replace(end, further)])


def _in_picking(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.Slice(ast.Constant(int(start)), ast.Constant(int(end)), None) if start > 0:
            text = "This slice starts one place too late. Positions count from 0."
            yield Suspect("off_by_one", text, [lines.replace(node, f"{start - 1}:{end - 1}")])
        case ast.Subscript(
            _,
            ast.List([ast.Constant(int()), _, *_] as items)
            | ast.Tuple([ast.Slice(), ast.List([ast.Constant(int()), _, *_] as items)]),
        ):
            text = "Each of these positions is one too large. Positions count from 0."
            yield Suspect("off_by_one", text, [lines.replace(one, f"{lines.text(one)} - 1") for one in items])
        case (
            ast.Call(ast.Attribute(attr="isin"), [ast.List([ast.Constant(int()), *_] as items)])
            | ast.Compare(
                comparators=[
                    ast.List([ast.Constant(int()), *_] as items) | ast.Tuple([ast.Constant(int()), *_] as items)
                ]
            )
        ):
            text = "Each of these numbers is one too large. See whether the counting starts at 0."
            yield Suspect("off_by_one", text, [lines.replace(one, f"{lines.text(one)} - 1") for one in items])
        case ast.Call(ast.Name("sorted"), [items], [ast.keyword("key"), *_]):
            text = "Items with the same key stay in the order in which they came. Ties need an order of their own."
            yield Suspect("ties_not_ordered", text, [lines.replace(items, f"sorted({lines.text(items)})")])
        case ast.Call(ast.Attribute(attr="Series"), [ast.Name(name) as values], [ast.keyword("index")]):
            text = "Given a Series, `index=` picks rows by label, and does not rename them. Pass its `.to_numpy()`."
            yield Suspect("indexes_differ", text, [lines.replace(values, f"{name}.to_numpy()")])
        case ast.Slice(ast.Name(start), ast.Name() | ast.Constant() as end, None):
            text = "The second number of a slice is where it ends, and not how long it is."
            yield Suspect("length_for_end", text, [lines.replace(end, f"{start} + {lines.text(end)}")])
        case ast.Call(_, [ast.Subscript(_, ast.Name() as index), *_]) if called_name(node.func) in _OF_MANY:
            text = "This takes one item, where all up to there are wanted. That needs a `:`."
            yield Suspect("item_for_slice", text, [lines.replace(index, f":{index.id}")])


def _in_adding(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.AugAssign(_, ast.Add(), ast.Constant(str()) | ast.Name() as word):
            text = "`+=` adds a text to a list letter by letter. To add it whole, use `append`."
            if isinstance(word, ast.Constant) or f"{lines.text(node.target)} = []" in lines.source:
                only_text = f"['' + {lines.text(word)}]"  # fails for anything else
                yield Suspect("letters_added", text, [lines.replace(word, only_text)])
        case ast.BinOp(left, ast.Add(), ast.List()):
            text = "On an array or a column, `+` adds to each value and appends nothing. Use `np.append`, or a list."
            yield Suspect("added_not_appended", text, [lines.replace(left, f"list({lines.text(left)})")])
        case ast.For(iter=ast.Name() | ast.Attribute() as items):
            if any(isinstance(one, ast.Attribute) and one.attr in ("remove", "pop") for one in ast.walk(node)):
                text = (
                    "This removes items from the list that it is going through, so some are skipped. Build a new one."
                )
                yield Suspect("changed_while_looping", text, [lines.replace(items, f"list({lines.text(items)})")])


def _of_another_kind(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.Dict([]):
            yield Suspect(
                "dict_for_set", "`{}` is an empty dict. An empty set is `set()`.", [lines.replace(node, "set()")]
            )
        case ast.Assign(
            [ast.Name(name)],
            ast.Call(ast.Attribute(rows, "copy"), [])
            | ast.Subscript(rows, ast.Slice(None, None, None))
            | ast.Call(ast.Name("list"), [rows]) as copy,
        ):
            if re.search(rf"\b{name}\[\w+\]\[", lines.source):
                text = "This copies only the outer list. Its rows are still shared with the original: copy each."
                yield Suspect("shallow_copy", text, [lines.replace(copy, f"[list(row) for row in {lines.text(rows)}]")])
        case ast.Call(ast.Name("list" | "set" as kind_name), [ast.Name(name)]):
            alone = f"[{name}]" if kind_name == "list" else f"{{{name}}}"
            text = clean(f"`{kind_name}({name})` takes it apart. To keep it as one item, write `{alone}`.", 200)
            yield Suspect("taken_apart", text, [lines.replace(node, alone)])
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "clear"))):
            text = "`clear` empties the very list that was kept or handed on. Start a new one instead."
            yield Suspect("shared_object", text, [lines.replace(node, f"{name} = []")])
        case ast.Assign([ast.Name()], ast.Name(name) as kind) if re.fullmatch(r"([A-Z][a-z]+){2,}", name):
            text = clean(f"This is the class itself. To make an object of it, write `{name}()`.", 200)
            yield Suspect("class_for_object", text, [lines.replace(kind, f"{name}()")])


def _in_rows(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    """Of a table."""
    match node:
        case ast.Call(ast.Attribute(ast.Subscript(_, ast.Name() as chosen) as values, "any"), []):
            text = "This asks whether any of these values is not 0. To ask whether there are any, test the condition."
            yield Suspect("values_for_condition", text, [lines.replace(values, chosen.id)])
        case ast.Call(
            ast.Name("int"), [ast.Compare(ast.Constant(str()) as label, [ast.In()], [ast.Subscript() as cells])]
        ):
            text = "On a column, `in` looks once among the index's labels. To test each row, write `==`."
            yield Suspect(
                "in_for_equal", text, [lines.replace(node, f"({lines.text(cells)} == {lines.text(label)}) * 1")]
            )
        case ast.Call(ast.Attribute(column, "isin"), [ast.List([low, high])]):
            text = "`isin` takes only the two values that it is given. For all between them, use `between`."
            between = f"{lines.text(column)}.between({lines.text(low)}, {lines.text(high)})"
            yield Suspect("ends_for_range", text, [lines.replace(node, between)])
        case ast.Assign([ast.Subscript(table, ast.Compare() as rows) as target]):
            text = "This names no column, so it overwrites the whole of each row. Write `.loc[rows, column]`."
            for name in list(dict.fromkeys(_COLUMN.findall(lines.source, 0, lines.end(rows))))[-3:]:
                some = f"{lines.text(table).removesuffix('.loc')}.loc[{lines.text(rows)}, {name!r}]"
                yield Suspect("whole_rows_set", text, [lines.replace(target, some)])


def _in_unpacking(node: ast.AST, work: ParsedWork, lines: SourceLines) -> Iterator[Suspect]:
    """Names that say which value they are for, in another order than those come in."""
    match node:
        case ast.Assign([ast.Tuple(names)], ast.Call(ast.Attribute(attr="ravel" | "flatten"))):
            order, source = ["tn", "fp", "fn", "tp"], "A confusion matrix"
        case ast.Assign([ast.Tuple([first, second] as names)], ast.Attribute(attr="shape")):
            order = [lines.text(second), lines.text(first)] if "col" in lines.text(first) else []
            source = "`shape`"
        case ast.Assign([ast.Tuple(names)], ast.Call(ast.Name(called))) if function := work.function(called):
            returned = getattr(getattr(function.body[-1], "value", None), "elts", [])
            order, source = list(map(lines.text, returned)), f"`{called}`"
        case _:
            return
    spelt = {name.lower(): name for name in map(lines.text, names)}
    if sorted(spelt) == sorted(map(str.lower, order)):
        text = clean(f"These names are in the wrong order. {source} gives {', '.join(order)}.", 200)
        yield Suspect("wrong_order", text, list(map(lines.replace, names, (spelt[one.lower()] for one in order))))


def _set_twice(body: list[ast.stmt], lines: SourceLines) -> Iterator[Suspect]:
    for one, two in pairwise(body):
        match one, two:
            case ast.Assign([first]), ast.Assign([ast.Subscript(_, ast.Constant(str()) as key) as second], value):
                if ast.dump(first) == ast.dump(second) and lines.text(second) not in lines.text(value):
                    text = "This replaces what the line above put under the same name. Give each its own."
                    yield Suspect("overwritten", text, [Splice(lines.end(key) - 1, lines.end(key) - 1, "_2")])


def _column_never_used(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    """A helper column that nothing reads may belong where the one that it was made from is read."""
    nodes = list(ast.walk(function))
    keys = [node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    for node in nodes:
        match node:
            case ast.Assign([ast.Subscript(_, ast.Constant(str(name)))], value):
                sources = {part.value for part in ast.walk(value) if isinstance(part, ast.Constant)}
                is_unread = [key.value for key in keys].count(name) == 1
                text = clean(f"The column `{name!r}` is worked out above, but this line does not use it.", 200)
                for key in (key for key in keys if is_unread and key.value in sources and key.lineno > node.lineno):
                    yield Suspect("value_never_used", text, [lines.replace(key, repr(name))])


def _counted_from_one(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    positions = defaultdict[str, dict[ast.expr, int]](dict)
    for node in ast.walk(function):
        match node:
            case ast.Subscript(whole, ast.Constant(int(position)) as index):
                positions[ast.dump(whole)][index] = position
    for taken in (taken for taken in positions.values() if {1, 2} <= {*taken.values()} and 0 not in taken.values()):
        changes = sorted(lines.replace(index, str(position - 1)) for index, position in taken.items())
        yield Suspect("off_by_one", "These positions count from 1. In Python the first item is `[0]`.", changes)


def _in_another_order(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    lists = [node for node in ast.walk(function) if isinstance(node, ast.List) and len(node.elts) > 1]
    for first, second in combinations(sorted(lists, key=lines.start)[:8], 2):
        if sorted(map(ast.dump, first.elts)) == sorted(map(ast.dump, second.elts)):
            text = f"These are in another order than in `{clean(lines.text(first), 80)}` above, and the order counts."
            yield Suspect("wrong_order", text, [lines.replace(second, ast.unparse(first))])


def _argument_misread(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    """A list that is taken for an array, or 0s and 1s that are taken for True and False."""
    arguments, lists, flags = {one.arg for one in function.args.args}, [], []
    made = [node for node in ast.walk(function) if isinstance(node, ast.Assign)]
    arguments |= {lines.text(one.targets[0]) for one in made if lines.text(one.value) in arguments}
    numbers = arguments | {lines.text(one.targets[0]) for one in made if lines.text(one).endswith(".astype(int)")}
    for node in ast.walk(function):
        match node:
            case ast.Compare(ast.Name(name) as whole, [ast.Eq() | ast.NotEq()], [ast.Constant()]) if name in arguments:
                lists.append(lines.replace(whole, f"__import__('numpy').asarray({name})"))
            case ast.Subscript(ast.Name(whole), ast.Name(name) as index) if {whole, name} <= numbers:
                flags.append(lines.replace(index, f"{name} == 1"))
    if lists:
        text = "A list is compared as a whole, which gives one False. To compare each item, make it an array first."
        yield Suspect("list_for_array", text, sorted(lists))
    if flags:
        text = "Inside `[...]`, 0s and 1s are positions. To pick the rows that hold a 1, write `== 1` there."
        yield Suspect("numbers_for_mask", text, sorted(flags))


def _argument_changed(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    """A column of an argument is worked out anew from itself, so a second call starts from other values."""
    for node in function.body:
        match node:
            case ast.Assign([ast.Subscript(ast.Name(name)) as column], value):
                if name in {one.arg for one in function.args.args} and lines.text(column) in lines.text(value):
                    text = f"This changes the caller's `{name}`, so the next use gets other values. Work on a copy."
                    copied = Splice(lines.start(node), lines.start(node), f"{name} = {name}.copy(); ")
                    yield Suspect("shared_object", clean(text, 200), [copied])


def _no_copy(function: ast.FunctionDef, lines: SourceLines) -> Iterator[Suspect]:
    nodes = list(ast.walk(function))
    changed = {
        ast.unparse(node.value) for node in nodes if isinstance(node, ast.Subscript) and type(node.ctx) is ast.Store
    }
    changed |= {ast.unparse(node.value) for node in nodes if isinstance(node, ast.Attribute) and node.attr in _CHANGES}
    copies = []
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Name() as original) if {name, original.id} & changed:
                copies.append(lines.replace(original, f"{original.id}.copy()"))
            case ast.Assign([ast.Name()], ast.Subscript(ast.Name(original), ast.Slice(None, None, None)) as view):
                text = "`[:]` copies a list, but of an array it gives a view of the same numbers. Use `.copy()`."
                yield Suspect("shared_object", text, [lines.replace(view, f"{original}.copy()")])
    if copies:
        yield Suspect("shared_object", KINDS["copy"], copies)
