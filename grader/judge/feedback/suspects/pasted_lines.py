"""Suspects in lines that were copied from above: a name that was changed in some places, and left in one."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise, product

from grader.judge.feedback.describe import clean
from grader.judge.feedback.suspects.scene import Scene, Suspect
from grader.source.edits.text import SourceLines

_MOST = 6


def pasted_suspects(scene: Scene) -> Iterator[Suspect]:
    lines = scene.code
    for statement in scene.statements:
        parts = list(_twin_parts(statement))
        twins = [(old, new) for old, new in parts if isinstance(old, ast.Name) and isinstance(new, ast.Name)]
        renamed = {old.id: new.id for old, new in twins if old.id != new.id}
        left = [new for old, new in twins if old.id == new.id and new.id in renamed and isinstance(new.ctx, ast.Load)]
        for name in left[:_MOST]:
            text = f"This uses `{name.id}`, as the line like it above does, where `{renamed[name.id]}` belongs."
            yield Suspect("wrong_variable", clean(text, 200), [lines.replace(name, renamed[name.id])])
        for old, new in [(old, new) for old, new in twins if old.id != new.id and new.id in renamed][:_MOST]:
            text = f"This uses `{new.id}`, where `{old.id}` belongs, as in the line like it above."
            yield Suspect("wrong_variable", clean(text, 200), [lines.replace(new, old.id)])
        yield from islice(_column_out_of_step(parts, lines), _MOST)
        yield from islice(_argument_out_of_step(statement, lines), _MOST)
        yield from _same_count_twice(statement, lines)
        yield from _same_item_twice(statement, lines)
        yield from _same_value_twice(statement, lines)


def _column_out_of_step(parts: list[tuple[ast.AST, ast.AST]], lines: SourceLines) -> Iterator[Suspect]:
    """Two like conditions, that should be on one column."""
    for pair in parts:
        columns = [one.left for one in pair if isinstance(one, ast.Compare)]
        keys = [one.slice for one in columns if isinstance(one, ast.Subscript) and _texts_in(one.slice)]
        for own, other in (keys, keys[::-1]) if len(keys) == 2 else ():
            text = (
                f"This tests `{lines.text(own)}`, where it should test `{lines.text(other)}` as the line like it does."
            )
            yield Suspect("wrong_column", clean(text, 200), [lines.replace(own, lines.text(other))])


def _argument_out_of_step(function: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    """Two calls of one function, which should begin alike."""
    calls = sorted((node for node in ast.walk(function) if isinstance(node, ast.Call)), key=lines.start)
    for above, below in pairwise(call for call in calls if len(call.args) > 1):
        match above.args, below.args:
            case [ast.Name(first), ast.Name(second), *_], [ast.Name(own) as given, ast.Name(other), *_]:
                if ast.dump(above.func) == ast.dump(below.func) and own == second and other != first:
                    text = f"This passes `{own}`, where `{first}` belongs, as in the call like it before."
                    yield Suspect("wrong_variable", clean(text, 200), [lines.replace(given, first)])


def _same_count_twice(function: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    """One key of a dict is added to in two places, and another in none."""
    nodes = list(ast.walk(function))
    counted = [key for node in nodes if isinstance(node, ast.AugAssign) for key in _texts_in(node.target)]
    names = [key.value for key in counted]
    given = (key for node in nodes if isinstance(node, ast.Dict) for key in node.keys if isinstance(key, ast.Constant))
    twice = [key for key in counted if names.count(key.value) > 1]
    never = [key for key in given if key.value not in names]
    for key, other in islice(product(twice, never), _MOST):
        text = f"`{lines.text(key)}` is added to in two places, and `{lines.text(other)}` in none."
        yield Suspect("wrong_column", clean(text, 200), [lines.replace(key, lines.text(other))])


def _same_item_twice(function: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    taken = set[str]()
    for node in ast.walk(function):
        values = node.values if isinstance(node, ast.Dict) else [node.value] if isinstance(node, ast.Assign) else []
        for value in values:
            match value:
                case ast.Subscript(_, ast.Constant(int(position)) as index):
                    if (item := ast.unparse(value)) in taken:
                        text = clean(f"`{item}` is taken for another value too. Check the position.", 200)
                        yield Suspect("wrong_index", text, [lines.replace(index, str(position + 1))])
                    taken.add(item)


def _same_value_twice(function: ast.stmt, lines: SourceLines) -> Iterator[Suspect]:
    """Two variables or columns that are worked out alike, down to the text."""
    first_with = dict[str, str]()
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(name) | ast.Subscript(_, ast.Constant(str(name)))] as targets, value):
                if (first := first_with.setdefault(ast.dump(value), name)) == name:
                    continue
                text = clean(f"`{name}` is worked out just as `{first}` is. A name in it was left as copied.", 200)
                others = dict.fromkeys(map(lines.text, [*_texts_in(targets[0]), *_texts_in(function)]))
                for new, old in islice(product(others, _texts_in(value)), _MOST):
                    yield Suspect("wrong_column", text, [lines.replace(old, new)])


def _texts_in(tree: ast.AST) -> list[ast.Constant]:
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [node for node in constants if isinstance(node.value, str) and node.value.isidentifier()]


def _twin_parts(function: ast.stmt) -> Iterator[tuple[ast.AST, ast.AST]]:
    """The parts that stand in the same place in two assignments of one shape."""
    alike = defaultdict[tuple[type, ...], list[ast.stmt]](list)
    for node in ast.walk(function):
        if isinstance(node, ast.Assign | ast.AugAssign) and not isinstance(node.value, ast.Constant | ast.List):
            alike[tuple(type(one) for one in ast.walk(node) if not isinstance(one, ast.cmpop))].append(node)
    for group in alike.values():
        for above, below in pairwise(sorted(group, key=lambda node: node.lineno)):
            yield from zip(ast.walk(above), ast.walk(below), strict=True)
