"""Suspects in the use of NumPy, pandas and other libraries: a call that runs, but does not do what was meant."""

import ast
import re
from collections.abc import Iterator
from itertools import product

from grader.judge.feedback.describe import clean
from grader.judge.feedback.mended_faults import MATRIX_PRODUCT
from grader.judge.feedback.suspects.scene import Scene, Suspect, Vocabulary
from grader.source.edits.text import SourceLines, Splice

MOST_COLUMNS = 4
_INFINITE = ("inf", "-inf", "infinity")
_TEXT_IS_TRUE = 'Any text counts as true here, even "No". Compare it with the label that you mean.'


def library_suspects(scene: Scene) -> Iterator[Suspect]:
    lines, nodes = scene.code, scene.nodes
    values = assigned_in(nodes)
    for node in nodes:
        yield from _in_call(node, lines, values)
        yield from _of_another_type(node, lines, values)
    yield from _all_at_once(nodes, lines, scene.model)
    yield from _labels_misread(nodes, lines, values, scene.model)
    yield from _not_seeded(nodes, lines)
    yield from _in_a_share(nodes, lines, scene.model)


def _in_call(node: ast.AST, lines: SourceLines, values: dict[str, ast.expr]) -> Iterator[Suspect]:
    def origin(value: ast.expr) -> ast.expr:
        return values.get(value.id, value) if isinstance(value, ast.Name) else value

    def is_mask(value: ast.expr) -> bool:
        made = origin(value)
        return isinstance(made.left if isinstance(made, ast.BinOp) else made, ast.Compare)

    match node:
        case ast.Call(ast.Name("len"), [mask]) | ast.Call(ast.Attribute(mask, "count"), []) if is_mask(mask):
            text = "This counts all the rows, True or not. `.sum()` counts the True ones."
            yield Suspect("counts_every_row", text, [lines.replace(node, f"({ast.unparse(mask)}).sum()")])
        case ast.BinOp(_, ast.Div(), divisor):
            text = "The row totals form a flat array, which NumPy lines up with the columns. Add `keepdims=True`."
            if "var" in getattr(divisor, "id", ""):
                root = [lines.replace(divisor, f"({lines.text(divisor)} ** 0.5)")]
                yield Suspect("missing_step", "This divides by the variance, and not by its square root.", root)
            for part in (origin(one) for one in ast.walk(origin(divisor)) if isinstance(one, ast.expr)):
                match part:
                    case ast.Call(ast.Attribute(attr="sum"), _, [ast.keyword("axis", ast.Constant(1))]):
                        end = lines.end(part) - 1
                        yield Suspect("totals_along_columns", text, [Splice(end, end, ", keepdims=True")])
        case ast.BinOp(left, ast.Mult(), right) if is_call_of(origin(left), "inv", "pinv"):
            product = f"({lines.text(left)}) @ ({lines.text(right)})"
            yield Suspect(*MATRIX_PRODUCT, [lines.replace(node, product)])
        case ast.Assign([ast.Subscript(ast.Name(name) | ast.Subscript(ast.Name(name)))], value) | ast.AugAssign(
            ast.Subscript(ast.Name(name)), _, value
        ) if name in values and (
            isinstance(getattr(value, "op", None), ast.Div) or is_call_of(values[name], "copy", "zeros_like", "array")
        ):
            text = "This array holds whole numbers, so each fraction that is put in it is cut down. Make it of floats."
            yield Suspect(
                "whole_number_array", text, [lines.replace(values[name], f"({lines.text(values[name])}) * 1.0")]
            )
        case ast.Compare(left, [ast.Eq()], [right]):
            if any(is_mask(getattr(side, "operand", side)) for side in (left, right)):
                text = "`==` also holds where both sides are False. For the rows where both are True, write `&`."
                both = f"(({lines.text(left)}) & ({lines.text(right)}))"
                yield Suspect("equal_for_and", text, [lines.replace(node, both)])
            text = "This compares probabilities with the outcomes, so nothing is equal. Cut them at a threshold first."
            for side in (side for side in (left, right) if is_call_of(origin(side), "predict")):
                yield Suspect("probabilities_for_classes", text, [lines.replace(side, f"({lines.text(side)} >= 0.5)")])
        case ast.Call(ast.Attribute(attr="ppf" | "inv_cdf"), [share, *_]) if "2" not in lines.text(origin(share)):
            text = "This leaves the whole rest in one tail. An interval with two ends leaves half of it in each."
            yield Suspect("one_tail", text, [lines.replace(share, f"(1 + ({lines.text(share)})) / 2")])
        case ast.Call(keywords=settings) if "shuffle=True" in map(ast.unparse, settings):
            text = "`shuffle=True` mixes the rows, which must keep their order here."
            off = {"shuffle": "False", "random_state": "None"}
            changes = [lines.replace(one.value, off[one.arg]) for one in settings if one.arg in off]
            yield Suspect("wrong_setting", text, changes)
        case ast.Call(ast.Attribute(attr="polyval"), [ast.List([_, _]) | ast.Tuple([_, _]) | ast.Name() as terms, _]):
            text = "`polyval` takes the highest power first: the slope, and then the intercept."
            yield Suspect("wrong_order", text, [lines.replace(terms, f"{lines.text(terms)}[::-1]")])
        case ast.keyword("observed", ast.Constant(False) as flag):
            text = "`observed=False` keeps a row for each empty group."
            yield Suspect("empty_groups_kept", text, [lines.replace(flag, "True")])
        case ast.keyword("average", ast.Constant("weighted" | "macro" | "micro") as way):
            text = "This `average` mixes the scores of both classes. For the positive one alone, it is `binary`."
            yield Suspect("both_classes_averaged", text, [lines.replace(way, "'binary'")])
        case ast.FunctionDef(args=arguments, body=[*_, ast.Return(ast.expr() as answer)]):
            found = ast.walk(values.get(ast.unparse(answer), answer))
            text = "This gives the position of the best one. Use it to look the item itself up."
            lists = [name for name, value in values.items() if isinstance(value, ast.List) and value.elts]
            names = [*(given.arg for given in arguments.args), *lists]
            for name in names if any(is_call_of(one, "argmin", "argmax", "index") for one in found) else ():
                yield Suspect("position_for_item", text, [lines.replace(answer, f"{name}[{lines.text(answer)}]")])
        case ast.Call(ast.Attribute(ast.BinOp(left, ast.Sub(), right), "mean"), []):
            text = "This subtracts row by row, but the two hold different rows. Take the mean of each first."
            apart = f"(({lines.text(left)}).mean() - ({lines.text(right)}).mean())"
            yield Suspect("indexes_differ", text, [lines.replace(node, apart)])
        case ast.Call(ast.Attribute(attr="log") | ast.Name("log"), [value, ast.Constant() as base]):
            text = "The second argument of `log` is its base. Without one, it is the natural logarithm."
            yield Suspect("wrong_logarithm", text, [Splice(lines.end(value), lines.end(base), "")])
        case ast.Call(ast.Attribute(attr="log") | ast.Name("log"), [value, below]):
            text = "After a comma, `log` takes its base. To divide, write `/`."
            divided = f"({lines.text(value)}) / ({lines.text(below)})"
            yield Suspect("wrong_logarithm", text, [Splice(lines.start(value), lines.end(below), divided)])
        case ast.Call(ast.Attribute(attr="dot"), [row, ast.Attribute(same, "T")] | [ast.Attribute(same, "T"), row]) if (
            ast.dump(row) == ast.dump(same)
        ):
            text = "`.T` does nothing to a flat row, so this is one number. For the matrix, use `np.outer`."
            yield Suspect("inner_for_outer", text, [Splice(lines.end(node.func) - 3, lines.end(node.func), "outer")])
        case ast.Call(ast.Attribute(ast.Name("np" | "numpy"), "median" | "mean" | "std" | "max" | "min") as function):
            if function.attr == "median" or re.search(r"nan\b|isna|fillna", lines.source):
                text = f"One missing value makes `np.{function.attr}` give nan. `np.nan{function.attr}` skips them."
                at = lines.end(function) - len(function.attr)
                yield Suspect("not_a_number", text, [Splice(at, at, "nan")])
        case ast.keyword("fill_value", ast.Constant(1) as filler):
            text = "`fill_value=1` fills what is absent with 1s, as if every row had it."
            yield Suspect("wrong_setting", text, [lines.replace(filler, "0")])
        case ast.Attribute(mask, "index") if is_mask(mask):
            text = "A condition has a row for every label, True or False. Pick the True ones first, with `[condition]`."
            yield Suspect("missing_filter", text, [lines.replace(node, f"({lines.text(mask)}).loc[lambda m: m].index")])
        case ast.BinOp(matrix, ast.Pow(), ast.UnaryOp(ast.USub(), ast.Constant(1))):
            yield _not_the_inverse(node, matrix, lines)
        case ast.BinOp(left, ast.MatMult()):
            match origin(left):
                case ast.BinOp(ast.Constant(1), ast.Div(), matrix) as quotient:
                    yield _not_the_inverse(quotient, matrix, lines)
        case ast.Call(ast.Attribute(attr="drop" | "rename" | "reindex" as method), [names]):
            text = f"`{method}` looks among the labels of the rows. For columns, write `{method}(columns=...)`."
            yield Suspect("rows_for_columns", text, [lines.replace(names, f"columns={lines.text(names)}")])
        case ast.Compare(value, [sign], [ast.Constant(None)]) if re.search("pandas|numpy|nan", lines.source):
            other = "!=" if isinstance(sign, ast.Is | ast.Eq) else "=="
            text = "A missing number is NaN, and NaN is not None. Use `.isna()` or `np.isnan`."
            yield Suspect(
                "none_for_nan", text, [lines.replace(node, f"({lines.text(value)} {other} {lines.text(value)})")]
            )


def _of_another_type(node: ast.AST, lines: SourceLines, values: dict[str, ast.expr]) -> Iterator[Suspect]:
    """What NumPy gives is not what the code takes it for."""
    match node:
        case ast.Call(ast.Name("len"), [found]) if is_call_of(values.get(lines.text(found), found), "where"):
            text = "`np.where` with one argument gives a tuple of arrays. The positions are its first item, `[0]`."
            yield Suspect("missing_index", text, [lines.replace(found, f"{lines.text(found)}[0]")])
        case ast.Call(ast.Attribute(attr="full"), [_, ast.Constant(str()) as word], []):
            text = "This array holds no text that is longer than its first, and cuts others short. Add `dtype=object`."
            yield Suspect("text_cut_short", text, [lines.replace(word, f"{lines.text(word)}, dtype=object")])
        case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Constant(str(word)) as given]) if word.lower() in _INFINITE:
            text = f"`{lines.text(given)}` is text, and no number equals it. Infinity is `math.inf`."
            yield Suspect("text_for_number", text, [lines.replace(given, f"float({word!r})")])
        case ast.Call(ast.Attribute(attr="mean"), [ast.BinOp(_, ast.MatMult(), rows) as total], []):
            text = "`@` has added up over the rows already, so `mean` mixes the columns. Divide by the number of rows."
            share = f"({lines.text(total)}) / len({lines.text(rows)})"
            yield Suspect("mean_of_columns", text, [lines.replace(node, f"({share})")])
        case ast.UnaryOp(ast.Invert(), ast.Name(name)) if not isinstance(values.get(name), ast.Compare):
            text = "`~` turns True and False round, but makes -1 and -2 of the numbers 0 and 1. Write `== 0`."
            yield Suspect("tilde_on_numbers", text, [lines.replace(node, f"({name} == 0)")])
        case ast.Call(ast.Attribute(ast.BinOp(whole, ast.Mult(), ast.Name(name)), "mean")) if name in values:
            text = "Multiplying by a condition leaves a 0 for each other row, which the mean counts. Pick with `[...]`."
            yield Suspect("missing_filter", text, [lines.replace(node, f"({lines.text(whole)})[{name} == 1].mean()")])
        case ast.Call(ast.Name("list"), [ast.SetComp() as unordered]):
            text = "Curly brackets make a set, which keeps no order. Use square ones."
            yield Suspect("wrong_order", text, [lines.replace(unordered, f"[{lines.text(unordered)[1:-1]}]")])
        case ast.Call(ast.Attribute(column, "astype"), [ast.Name("bool")]):
            yield Suspect("text_as_condition", _TEXT_IS_TRUE, [lines.replace(node, f"({lines.text(column)} == 'Yes')")])


def _not_the_inverse(node: ast.expr, matrix: ast.expr, lines: SourceLines) -> Suspect:
    text = "This takes 1 over each item. The inverse of a matrix is `np.linalg.inv(matrix)`."
    inverse = f"__import__('numpy').linalg.inv({ast.unparse(matrix)})"
    return Suspect("not_the_inverse", text, [lines.replace(node, inverse)])


def _all_at_once(nodes: list[ast.AST], lines: SourceLines, model: Vocabulary) -> Iterator[Suspect]:
    """Habits, which must be put right wherever they occur."""
    by_label, dropped, as_numbers, both_columns, series = [], [], [], [], []
    indexed = {getattr(node.value, "id", "") for node in nodes if isinstance(node, ast.Subscript)}
    for node in nodes:
        match node:
            case ast.Subscript(ast.Attribute(attr="loc") as loc, index) if not isinstance(index, ast.Tuple):
                by_label.append(Splice(lines.end(loc) - len("loc"), lines.end(loc), "iloc"))
            case ast.Call(ast.Attribute(table, "drop"), [ast.Name() as rows], []):
                dropped.append(lines.replace(rows, f"{lines.text(table)}.index[{rows.id}]"))
            case ast.Compare(ast.Subscript(_, ast.Constant(str())), [ast.Eq()], [ast.Constant(0 | 1) as flag]):
                as_numbers.append(lines.replace(flag, repr("Yes" if flag.value else "No")))
            case ast.Attribute(ast.Call(ast.Attribute(attr="predict_proba")) as call, "mean" | "sum"):
                both_columns.append(Splice(lines.end(call), lines.end(call), "[:, 1]"))
            case ast.Assign([ast.Name(name)], call) if is_call_of(call, "predict_proba") and name not in indexed:
                both_columns.append(Splice(lines.end(call), lines.end(call), "[:, 1]"))
            case ast.Call(_, arguments) if whole := [one for one in arguments if is_call_of(one, "predict_proba")]:
                both_columns += [Splice(lines.end(call), lines.end(call), "[:, 1]") for call in whole]
            case ast.Call(ast.Attribute(attr="Series"), [ast.Name(name) as given], []):
                series.append(lines.replace(given, f"list({name})"))
    if len(series) > 1:
        text = "pandas pairs two Series by their index, not by position. Use `np.asarray` on each."
        yield Suspect("indexes_differ", text, series)
    if by_label:
        text = "`.loc` goes by the index's labels, which need not be 0, 1, 2, ... For positions, use `.iloc`."
        yield Suspect("labels_for_positions", text, by_label)
        if dropped:
            yield Suspect("labels_for_positions", f"{text} `drop` goes by labels too.", by_label + dropped)
    if as_numbers and model.texts & {"Yes", "No"}:
        text = 'This column holds "Yes" and "No", so it never equals a number. Compare it with the text.'
        yield Suspect("number_for_text", text, as_numbers)
    if both_columns:
        text = "`predict_proba` gives a column for each class, and this uses both. Take `[:, 1]` first."
        yield Suspect("both_probability_columns", text, both_columns)


def _labels_misread(
    nodes: list[ast.AST], lines: SourceLines, values: dict[str, ast.expr], model: Vocabulary
) -> Iterator[Suspect]:
    """Labels that are taken for 0 and 1, for True and False, or for positions."""
    text = "One side of this `==` holds text, and the other 0 and 1, so they are never equal. Give both one form."
    for node in nodes:
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            sides = [node.left, *node.comparators]
            parts = (part for side in sides for part in ast.walk(values.get(ast.unparse(side), side)))
            for side in () if any(isinstance(side, ast.Constant) for side in sides) else parts:
                if isinstance(side, ast.Subscript) and isinstance(getattr(side.slice, "value", None), str):
                    for label in sorted(model.labels):
                        flags = lines.replace(side, f"({lines.text(side)} == {label!r})")
                        yield Suspect("number_for_text", text, [flags])
        match node:
            case ast.Subscript(ast.Call(ast.Attribute(owner, "factorize"), given), ast.Constant(0)):
                by_order = "`factorize` numbers the labels in the order in which it meets them. Name the one you mean."
                for label in sorted(model.labels):
                    named = f"({lines.text([*given, owner][0])} == {label!r}).astype(int).to_numpy()"
                    yield Suspect("label_by_position", by_order, [lines.replace(node, named)])
            case ast.Return(ast.expr() as answer):
                by_row = "`index` holds the labels of the rows. What is asked for stands in a column."
                indexes = (one for one in ast.walk(answer) if isinstance(one, ast.Attribute) and one.attr == "index")
                for index, column in product(indexes, model.columns[:MOST_COLUMNS]):
                    taken = lines.replace(index, f"{lines.text(index.value)}[{column!r}]")
                    yield Suspect("index_for_column", by_row, [taken])
            case ast.Subscript(ast.Attribute(counts, "iloc" | "values"), ast.Constant(int())):
                by_size = "`value_counts` puts the commonest label first, whichever that is. Pick yours by name."
                for label in sorted(model.labels) if is_call_of(counts, "value_counts") else ():
                    picked = lines.replace(node, f"{lines.text(counts)}.get({label!r}, 0)")
                    yield Suspect("label_by_position", by_size, [picked])
        if isinstance(node, ast.If | ast.IfExp) and isinstance(node.test, ast.Name | ast.Subscript):
            for label in sorted(model.labels) or ["Yes"]:
                test = lines.replace(node.test, f"{lines.text(node.test)} == {label!r}")
                yield Suspect("text_as_condition", _TEXT_IS_TRUE, [test])


def _in_a_share(nodes: list[ast.AST], lines: SourceLines, model: Vocabulary) -> Iterator[Suspect]:
    for node in nodes:
        match node:
            case ast.BinOp(ast.Name(name), ast.Div(), ast.BinOp(one, ast.Add(), two)) if "inf" in model.words:
                tests = (lines.text(one.test) for one in nodes if isinstance(one, ast.If | ast.IfExp))
                has_a_case = any(name in test and "inf" in test.lower() for test in tests)
                if name in (lines.text(one), lines.text(two)) and not has_a_case:
                    text = clean(f"If `{name}` is infinite, this gives nan. That case needs an answer of its own.", 200)
                    spared = f"(1.0 if {name} == 1e999 else {lines.text(node)})"
                    yield Suspect("infinity_over_infinity", text, [lines.replace(node, spared)])
            case ast.BinOp(ast.Constant(1), ast.Div(), ast.BinOp(ast.Constant(1), ast.Add(), ast.Call(_, [power]))):
                if "exp" in lines.text(node) and not lines.text(power).startswith("-"):
                    text = "With no minus in the exponent, this curve runs downhill: it gives 1 minus the sigmoid."
                    yield Suspect("sigmoid_mirrored", text, [lines.replace(power, f"-({lines.text(power)})")])


def _not_seeded(nodes: list[ast.AST], lines: SourceLines) -> Iterator[Suspect]:
    both = "__import__('random').seed({0}); __import__('numpy').random.seed({0})".format
    for node in nodes:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(attr="Random" | "default_rng" | "RandomState"), [seed])):
                text = "This makes a seeded generator, and nothing keeps it. Give it a name, and draw from that."
                yield Suspect("not_seeded", text, [lines.replace(node, both(lines.text(seed)))])
            case ast.Expr(ast.Call(ast.Attribute(attr="seed"), [seed])):
                text = "`random` and `np.random` each have their own seed. This sets it for one, and you use the other."
                yield Suspect("not_seeded", text, [lines.replace(node, both(lines.text(seed)))])


def assigned_in(nodes: list[ast.AST]) -> dict[str, ast.expr]:
    return {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}


def is_call_of(node: ast.AST, *methods: str) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") in methods
