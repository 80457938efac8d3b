"""Suspects in how a model is fitted and used: its features, its intercept, and the rows that it is asked about."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import product

from grader.judge.feedback.describe import clean
from grader.judge.feedback.mended_kinds import MISSING_TERM
from grader.judge.feedback.suspects.libraries import MOST_COLUMNS, assigned_in, is_call_of
from grader.judge.feedback.suspects.scene import Scene, Suspect, Vocabulary
from grader.source.edits.text import SourceLines, Splice

_FIRST_SLOPE = re.compile(r"\.coef_\[0(\]\[|, ?)0\]$")
_BY_TERM = ("params", "bse", "pvalues", "tvalues")
_INTERCEPT_FIRST = "The first of these values is the intercept's, so each name gets the value of the one before it."


def model_suspects(scene: Scene) -> Iterator[Suspect]:
    lines, nodes = scene.code, scene.nodes
    values = assigned_in(nodes)
    new_rows, words = _new_rows(nodes), scene.own.words
    for node in nodes:
        yield from _in_terms(node, lines, values)
        yield from _raw_outcome(node, lines)
    yield from _prepared_unlike(nodes, lines, values, new_rows)
    yield from _helper_left_out(nodes, lines, new_rows)
    yield from _no_constant(nodes, lines, new_rows)
    if "StandardScaler" in words:
        yield from _still_standardised(nodes, lines, values, words)
    yield from _terms_left_out(nodes, lines, scene.model)
    yield from _fitted_on_others(nodes, lines)
    yield from _fitted_twice(nodes, lines)
    yield from _first_slope_twice(nodes, lines)


def _raw_outcome(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.Constant(str(formula)) if outcome := re.match(r"(\w+) *~", formula):
            made = re.findall(rf"\b(l(?:og|n)?_?{outcome[1]})\b", lines.source)
            for name in made[:1]:
                text = clean(f"This formula explains `{outcome[1]}`, where `{name}` is wanted.", 200)
                yield Suspect(
                    "wrong_column", text, [lines.replace(node, repr(name + formula.removeprefix(outcome[1])))]
                )


def _in_terms(node: ast.AST, lines: SourceLines, values: dict[str, ast.expr]) -> Iterator[Suspect]:
    match node:
        case ast.Constant(str(formula)) if ("~" in formula or formula.strip() == "*") and (
            change := re.search(r"[*:]", lines.text(node))
        ):
            text = f"In a formula, `{change[0]}` brings in an interaction. Columns are joined by `+`."
            yield Suspect("interaction_term", text, [lines.replace(node, re.sub(r"[*:]", "+", lines.text(node)))])
        case ast.Call(ast.Name("zip"), [_, terms]) if _is_by_term(terms, values):
            yield Suspect("off_by_one", _INTERCEPT_FIRST, [lines.replace(terms, f"list({lines.text(terms)})[1:]")])
        case ast.Subscript(terms, ast.Name(name) as position) if _is_by_term(terms, values):
            if re.search(rf"for {name}\b.* in (range|enumerate)", lines.source):
                yield Suspect("off_by_one", _INTERCEPT_FIRST, [lines.replace(position, f"{name} + 1")])
        case ast.Constant(str(formula)) if "~" in formula and (
            minus := re.search(r"-(?= *[A-Za-z])", lines.text(node))
        ):
            text, at = "In a formula, `-` takes a column out. Join them all by `+`.", lines.start(node) + minus.start()
            yield Suspect(MISSING_TERM.code, text, [Splice(at, at + 1, "+")])
        case ast.Call(ast.Attribute(both, "max")) if is_call_of(values.get(lines.text(both), both), "predict_proba"):
            text = "The larger probability is that of whichever class is predicted. The positive one's is `[:, 1]`."
            yield Suspect("wrong_probability_column", text, [lines.replace(node, f"{lines.text(both)}[:, 1]")])
        case ast.Tuple([ast.Subscript() as one, ast.Subscript() as two]):
            table = lines.text(one).partition("[")[0]
            if is_call_of(values.get(table, one), "predict_proba") and lines.text(two).startswith(f"{table}["):
                text = "`predict_proba` has a row for each case and a column for each class. Take column 1 of each row."
                changes = [lines.replace(one, f"{table}[0, 1]"), lines.replace(two, f"{table}[1, 1]")]
                yield Suspect("row_for_column", text, changes)
        case ast.Subscript(ast.Attribute(model, "intercept_"), ast.Constant(0)):
            text = "This takes the intercept. The slopes are in `coef_`."
            yield Suspect("intercept_for_slope", text, [lines.replace(node, f"{lines.text(model)}.coef_[0][0]")])


def _is_by_term(node: ast.expr, values: dict[str, ast.expr]) -> bool:
    """Whether it holds a value for each term of a statsmodels fit."""
    match node:
        case ast.Attribute(whole, "iloc" | "values"):
            node = whole
    return getattr(values.get(getattr(node, "id", ""), node), "attr", "") in _BY_TERM


def _prepared_unlike(
    nodes: list[ast.AST], lines: SourceLines, values: dict[str, ast.expr], new_rows: list[ast.expr]
) -> Iterator[Suspect]:
    """The last step that the fitted rows went through, which the new ones lack."""
    calls = [node for node in nodes if isinstance(node, ast.Call) and node.args]
    for call in (call for call in calls if ast.unparse(call.func).rpartition(".")[2] in ("fit", "Logit", "OLS", "GLM")):
        fitted = call.args[0 if ast.unparse(call.func).endswith("fit") else -1]
        step = values.get(ast.unparse(fitted), fitted)
        if is_call_of(step, "get_dummies"):
            text = "`get_dummies` makes a column only for each label that it meets, and these new rows lack one."
            aligned = f".reindex(columns=({lines.text(fitted)}).columns, fill_value=0)"
            for new in new_rows:
                change = lines.replace(new, f"({lines.text(new)}){aligned}")
                yield Suspect("dummies_differ", f"{text} Give them the fitted columns, with `reindex`.", [change])
        match step:
            case ast.BinOp(rows) | ast.Subscript(rows) | ast.Call(_, [rows]):
                before = lines.source[lines.start(step) : lines.start(rows)]
                after = lines.source[lines.end(rows) : lines.end(step)]
                shown = clean(f"{before}...{after}", 60)
                text = f"The rows that the model was fitted on went through `{shown}`, but these new ones do not."
                for new in new_rows:
                    same = f"({before.replace('fit_transform', 'transform')}({lines.text(new)}){after})"
                    yield Suspect("new_rows_not_transformed", text, [lines.replace(new, same)])


def _helper_left_out(nodes: list[ast.AST], lines: SourceLines, new_rows: list[ast.expr]) -> Iterator[Suspect]:
    """A function of the student's that prepares one table, and not the one that is predicted from."""
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    for helper in (node for node in nodes if isinstance(node, ast.FunctionDef) and len(node.args.args) == 1):
        if new_rows and helper.name in called:
            text = clean(f"These new rows have not been through `{helper.name}`, as the fitted ones have.", 200)
            changes = [lines.replace(rows, f"{helper.name}({lines.text(rows)})") for rows in new_rows]
            yield Suspect("new_rows_not_transformed", text, changes)


def _no_constant(nodes: list[ast.AST], lines: SourceLines, new_rows: list[ast.expr]) -> Iterator[Suspect]:
    text = "statsmodels adds no intercept by itself. Pass the features through `sm.add_constant`."
    if not any(is_call_of(node, "add_constant") for node in nodes):
        for call in (node for node in nodes if is_call_of(node, "Logit", "OLS", "GLM")):
            added = "__import__('statsmodels.api').api.add_constant({})".format
            for features in getattr(call, "args", [])[1:2]:
                for tables in ([features], [features, *new_rows]):
                    yield Suspect("no_intercept", text, [lines.replace(one, added(lines.text(one))) for one in tables])


def _new_rows(nodes: list[ast.AST]) -> list[ast.expr]:
    calls = (node for node in nodes if isinstance(node, ast.Call) and node.args)
    return [call.args[0] for call in calls if is_call_of(call, "predict", "predict_proba", "score")]


def _still_standardised(
    nodes: list[ast.AST], lines: SourceLines, values: dict[str, ast.expr], words: set[str]
) -> Iterator[Suspect]:
    if "scale_" not in words:
        part, code, mended = "coef_", "per_deviation", "({model}.coef_ / {scaler}.scale_)"
        text = "After a scaler, these coefficients are per standard deviation. Divide them by the scaler's `scale_`."
    elif "mean_" not in words:
        part, code = "intercept_", "intercept_at_the_mean"
        mended = "({model}.intercept_ - {model}.coef_ @ ({scaler}.mean_ / {scaler}.scale_))"
        text = "After a scaler, this intercept holds at the mean, not at 0. Take the slope times `mean_` off it."
    else:
        return
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr == part:
            scalers = [name for name, value in values.items() if ast.unparse(value).startswith("StandardScaler(")]
            if isinstance(step := values.get(ast.unparse(node.value), node.value), ast.Subscript):
                scalers.append(ast.unparse(step.value).removesuffix(".named_steps") + "[0]")
            for scaler in scalers:
                change = lines.replace(node, mended.format(model=lines.text(node.value), scaler=scaler))
                yield Suspect(code, text, [change])


def _terms_left_out(nodes: list[ast.AST], lines: SourceLines, model: Vocabulary) -> Iterator[Suspect]:
    """Columns that the reference names, and these statements do not."""

    def names_in(texts: Iterable[str]) -> set[str]:
        words = (word for text in texts for word in (re.findall(r"\w+", text) if "~" in text else [text]))
        return set(filter(str.isidentifier, words))

    texts = {node: node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    lacking = sorted(names_in(model.texts) - names_in(texts.values()), key=lambda name: (name in model.labels, name))
    for formula, column in product((node for node in texts if "~" in texts[node]), lacking[:MOST_COLUMNS]):
        end = lines.end(formula) - 1
        yield Suspect(*MISSING_TERM, [Splice(end, end, f" + {column}")])


def _fitted_on_others(nodes: list[ast.AST], lines: SourceLines) -> Iterator[Suspect]:
    """Features and outcomes are made ready, and then another pair is fitted."""
    names = [node for node in nodes if isinstance(node, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    unread = [name.id for name in sorted(names, key=lines.start) if name.id not in {*read, "_"}]
    for node in nodes if len(unread) == 2 else ():
        match node:
            case ast.Call(ast.Attribute(attr="fit" | "score" as step), [_, _] as given):
                text = clean(
                    f"`{unread[0]}` and `{unread[1]}` are never used: `{step}` gets others in their place.", 200
                )
                yield Suspect("value_never_used", text, list(map(lines.replace, given, unread)))


def _first_slope_twice(nodes: list[ast.AST], lines: SourceLines) -> Iterator[Suspect]:
    """A line that reads a model of one feature is copied for a larger one."""
    slopes = [one for one in nodes if isinstance(one, ast.Subscript) and _FIRST_SLOPE.search(lines.text(one))]
    text = "This takes the first feature's coefficient, and another is wanted. `coef_` follows the fitted columns."
    for slope, position in product(sorted(slopes, key=lines.start)[1:], range(1, MOST_COLUMNS)):
        end = lines.end(slope) - 1
        yield Suspect("wrong_index", text, [Splice(end - 1, end, str(position))])


def _fitted_twice(nodes: list[ast.AST], lines: SourceLines) -> Iterator[Suspect]:
    """One model under two names."""
    fitted = {getattr(node.value, "id", "") for node in nodes if isinstance(node, ast.Attribute) and node.attr == "fit"}
    for node in nodes:
        match node:
            case ast.Assign(
                [ast.Name(name)], (ast.Name(first) as model) | ast.Call(ast.Attribute(ast.Name(first) as model, "fit"))
            ):
                if name != first and fitted & {name, first}:
                    text = f"`{name}` and `{first}` are one model, and each `fit` wipes out the last. Make a new one."
                    copied = lines.replace(model, f"__import__('copy').deepcopy({first})")
                    yield Suspect("shared_object", clean(text, 200), [copied])
