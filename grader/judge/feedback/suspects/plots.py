"""Suspects in what a function draws."""

import ast
from collections.abc import Iterator

from grader.judge.feedback.suspects.libraries import MOST_COLUMNS, assigned_in, is_call_of
from grader.judge.feedback.suspects.scene import Scene, Suspect, Vocabulary
from grader.source.edits.text import SourceLines, Splice


def plot_suspects(scene: Scene) -> Iterator[Suspect]:
    lines, nodes = scene.code, scene.nodes
    yield from _unlabelled_axes(nodes, lines)
    for node in nodes:
        match node:
            case ast.Expr(
                ast.Call(ast.Attribute(ast.Name("plt" | "pyplot"), "close") | ast.Attribute(attr="clf" | "cla"))
            ):
                yield Suspect(
                    "figure_closed", "This throws the figure away. Leave it open.", [lines.replace(node, "pass")]
                )
            case ast.Call(ast.Attribute(attr="plot"), [up] | [up, ast.Constant(str())]):
                text = "Given only the y values, `plot` draws them against 0, 1, 2, ... Pass the x values first."
                for across in _could_go_across(up, assigned_in(nodes), scene.model)[:MOST_COLUMNS]:
                    yield Suspect("x_left_out", text, [Splice(lines.start(up), lines.start(up), f"{across}, ")])


def _could_go_across(up: ast.expr, values: dict[str, ast.expr], model: Vocabulary) -> list[str]:
    """Another column of the same table, a variable that the y values are made from, or one that is set with them."""
    if isinstance(up, ast.Subscript):
        return [f"{ast.unparse(up.value)}[{name!r}]" for name in model.columns]
    behind = ast.walk(values.get(ast.unparse(up), up))
    made_from = [node.id for node in behind if isinstance(node, ast.Name) and node.id in values]
    together = (names.strip("()").split(", ") for names in values if ", " in names)
    return made_from + [names[0] for names in together if ast.unparse(up) in names[1:]]


def _unlabelled_axes(nodes: list[ast.AST], lines: SourceLines) -> Iterator[Suspect]:
    words = {word.removeprefix("set_") for node in nodes if (word := getattr(node, "attr", getattr(node, "arg", "")))}
    drawn = [node for node in nodes if isinstance(node, ast.Expr) and is_call_of(node.value, "plot", "scatter", "bar")]
    labels = [node for node in nodes if getattr(node, "attr", "").removeprefix("set_") in ("xlabel", "ylabel")]
    if len(labels) == 2 and len(words & {"xlabel", "ylabel"}) == 1:
        for label in sorted(labels, key=lines.start, reverse=True):
            at, other = lines.end(label) - len("xlabel"), "y" if "xlabel" in words else "x"
            text = f"Both labels go to the same axis, so the {other} axis has none."
            yield Suspect("missing_label", text, [Splice(at, at + 1, other)])
    elif drawn and (lacking := [axis for axis in "xy" if f"{axis}label" not in words]):
        text = f"This plot has no label on its {' or '.join(lacking)} axis."
        calls = "".join(f"; __import__('matplotlib.pyplot').pyplot.{axis}label('{axis}')" for axis in lacking)
        yield Suspect("missing_label", text, [Splice(lines.end(drawn[0]), lines.end(drawn[0]), calls)])
