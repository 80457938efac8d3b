"""Mistakes that raise no error. Each is only a suspect, until the task passes with the code put right."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeGuard

from grader.judge.feedback.describe import clean
from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.suspects.brackets import Findings, missing_brackets, undivided_term
from grader.judge.feedback.suspects.classes import EMPTY_CONTAINERS, class_suspects, misspelt_attributes
from grader.judge.feedback.suspects.scene import Scene, Suspect, Vocabulary, gives_both_classes, word_of
from grader.source.edits.scope import functions_in
from grader.source.edits.statements import changes_in_place
from grader.source.edits.text import ParsedSource, SourceLines, Splice

_GIVES_A_COPY = """drop dropna fillna replace sort_values sort_index reset_index set_index rename astype map apply clip
    round reshape drop_duplicates assign strip lower upper ravel flatten""".split()  # noqa: SIM905
_GIVES_NEW = (
    "sorted",
    "round",
    "abs",
    "clip",
    "array",
    "asarray",
    "get_dummies",
    "add_constant",
    "append",
    "transform",
)
_AXES_SETTINGS = ("xlabel", "ylabel", "title", "xlim", "ylim", "set_xlabel", "set_ylabel", "set_title")
_METHODS = "mean sum median max min std count tolist copy to_numpy to_dict idxmax sort reverse".split()  # noqa: SIM905
_METHODS += "lower upper title strip split isalpha isdigit isupper islower isalnum isspace".split()  # noqa: SIM905


def classic_suspects(scene: Scene) -> list[Suspect]:
    """What is seldom right in any code."""
    work, lines, statements, own, model = scene.work, scene.code, scene.statements, scene.own, scene.model
    found: defaultdict[tuple[str, str], list[Splice]] = defaultdict(list)
    methods = {*_METHODS, *(one.name for one in functions_in(work.body) if one.col_offset and not one.decorator_list)}
    methods -= {node.attr for node in scene.nodes if _is_stored_attribute(node)}
    for statement in statements:
        called = {node.func for node in ast.walk(statement) if isinstance(node, ast.Call)}
        for node in ast.walk(statement):
            for code, text, *changes in (
                *_in_statement(node, lines, work),
                *_in_expression(node, lines, called, methods),
                *missing_brackets(node, lines),
                *_in_prediction(node, lines, own, model),
                *(undivided_term(node, lines) if model.divides_a_sum and not own.divides_a_sum else ()),
            ):
                found[code, text] += changes
    if any(isinstance(one, ast.ClassDef) for one in work.body):
        for code, text, *changes in misspelt_attributes(statements, lines, work):
            found[code, text] += changes
    if changes := _respelt(statements, lines, model):
        found["wrong_case", "Capitals count when texts are compared. Spell this as the data or the task does."] = (
            changes
        )
    return [Suspect(code, text, changes) for (code, text), changes in found.items()]


def _is_stored_attribute(node: ast.AST) -> TypeGuard[ast.Attribute]:
    return isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)


def _respelt(statements: Sequence[ast.stmt], lines: SourceLines, model: Vocabulary) -> list[Splice]:
    """Texts that the model has in other capitals, and the other keys of a dict that holds one, as "no" beside "yes"."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    texts = {node: node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    texts = {node: text for node, text in texts.items() if text not in model.texts and "%" not in text}
    spellings = {text.lower(): text for text in sorted(model.texts)}
    right = {node: spellings[text.lower()] for node, text in texts.items() if text.lower() in spellings}
    for keys in (texts.keys() & node.keys for node in nodes if isinstance(node, ast.Dict)):
        if any(right[key].istitle() for key in keys & right.keys()):
            right |= {key: texts[key].title() for key in keys - right.keys()}
    if not right and any(label.istitle() for label in model.labels):  # it names only one of the labels
        users = (node for node in nodes if isinstance(node, ast.Compare | ast.Call | ast.IfExp))
        labels = texts.keys() & (part for node in users for part in ast.iter_child_nodes(node))
        right = {node: texts[node].title() for node in labels if texts[node].isalpha() and texts[node].islower()}
    return sorted(lines.replace(node, repr(text)) for node, text in right.items())


def _in_statement(node: ast.AST, lines: SourceLines, work: ParsedWork) -> Findings:
    match node:
        case ast.Assign([ast.Attribute(attr=name) as target], value) if name in _AXES_SETTINGS:
            text = "This is a function, and `=` replaces it. Call it with round brackets, as in `plt.xlabel(text)`."
            yield "assigned_to_function", text, lines.replace(node, f"{ast.unparse(target)}({ast.unparse(value)})")
        case ast.Expr(ast.Call(ast.Attribute(ast.Subscript() | ast.Attribute() as column)) as call) if _in_place(call):
            text = "`inplace=True` on a column changes a copy, not the table. Leave it out, and assign the result back."
            yield "inplace_on_column", text, lines.replace(node, f"{ast.unparse(column)} = {_not_in_place(call)}")
        case ast.Assign(value=ast.Call() as call) | ast.Return(ast.Call() as call) if _in_place(call):
            text = "With `inplace=True` the call gives None. Leave that out to get the result."
            yield "inplace_gives_none", text, lines.replace(call, _not_in_place(call))
        case ast.Assign([target], ast.Call(ast.Attribute(changed, name)) as call) if changes_in_place(call):
            if ast.unparse(changed) not in ("np", "numpy"):
                text = f"`{name}` changes the list itself, and gives None. That None is what this line keeps."
                own = ast.unparse(target)
                copied = (
                    f"{own} = list({ast.unparse(changed)}); {own}{lines.source[lines.end(changed) : lines.end(call)]}"
                )
                yield "inplace_gives_none", text, lines.replace(node, copied)
        case ast.Assign([ast.Subscript(ast.Subscript(table, rows), ast.Constant(str()) as column) as target]) if (
            isinstance(rows, ast.Compare)
        ):
            text = "Two pairs of `[...]` in a row set the value in a copy. Use one: `.loc[rows, column]`."
            both = f"{lines.text(table)}.loc[{lines.text(rows)}, {lines.text(column)}]"
            yield "set_on_a_copy", text, lines.replace(target, both)
        case ast.Assign([target], ast.UnaryOp(ast.UAdd(), step)):
            text = "`=+` sets the value afresh. To add to it, write `+=`."
            yield "plus_after_equals", text, lines.replace(node, f"{ast.unparse(target)} += {ast.unparse(step)}")
        case ast.Assign([target], value) if lines.source.startswith("=- ", lines.end(target) + 1):
            text = "`=-` sets the value afresh, to a negative one. To subtract from it, write `-=`."
            yield "minus_after_equals", text, lines.replace(node, f"{ast.unparse(target)} += {ast.unparse(value)}")
        case ast.Assign([ast.Name(), ast.Name()] as names, ast.List() | ast.Dict() | ast.Call() as value):
            text = "Both names now stand for one and the same object, so a change shows in both. Give each its own."
            apart = "; ".join(f"{ast.unparse(name)} = {ast.unparse(value)}" for name in names)
            yield "one_list_two_names", text, lines.replace(node, apart)
        case ast.BinOp(ast.List([ast.List() | ast.BinOp(ast.List()) as row]), ast.Mult(), n) as rows:
            text = "`*` repeats one and the same inner list, so a change to one row shows in all. Make each row afresh."
            yield (
                "one_list_for_all_rows",
                text,
                lines.replace(rows, f"[{ast.unparse(row)} for _ in range({ast.unparse(n)})]"),
            )
        case ast.ExceptHandler(ast.Name(name) as caught) if name != "Exception":
            text = "This `except` names another kind of error than the one that is raised, so it does not catch it."
            expected = (
                "(ArithmeticError, LookupError, OSError, ValueError)"  # any other is a fault, which catching would hide
            )
            yield "wrong_exception_caught", text, lines.replace(caught, expected)
        case ast.For(ast.Tuple(), ast.Tuple([ast.Name(), ast.Name()]) as both):
            text = "This loops over the two lists themselves. To take an item of each at a time, use `zip`."
            yield "missing_zip", text, lines.replace(both, f"zip{ast.unparse(both)}")
        case ast.For(
            ast.Tuple([ast.Name(at), ast.Name(item)]),
            ast.Call(ast.Name("enumerate"), [items]),
            [*_, ast.Assign([ast.Name(name) as target])],
        ) if name == item:
            text = "This changes only the loop's variable, and not the list. Assign to the item, by its position."
            yield "loop_variable_assigned", text, lines.replace(target, f"{lines.text(items)}[{at}]")
        case ast.Return(ast.Call(ast.Name(name)) | ast.Name(name) as error) if name.endswith("Error"):
            text = "`return` hands the error back like any value. To stop with it, write `raise`."
            yield "returned_not_raised", text, lines.replace(node, f"raise {ast.unparse(error)}")
        case ast.Expr(ast.Call(ast.Name(name))) if name.endswith("Error"):
            text = "This only makes the error. To stop with it, put `raise` in front."
            yield "not_raised", text, Splice(lines.start(node), lines.start(node), "raise ")
        case ast.Expr(value) if subject := _subject_of_lost(value):
            text = "This works out a new value, and nothing keeps it: the old one is unchanged. Assign it, with `=`."
            yield (
                "result_not_assigned",
                text,
                Splice(lines.start(node), lines.start(node), f"{ast.unparse(subject)} = "),
            )
        case ast.For(body=[*_, last]) | ast.While(body=[*_, last]) if not node.orelse:
            text = (
                "This `return` is inside the loop, so it ends the function in the first round. Move it after the loop."
            )
            if isinstance(last, ast.Return) and len(node.body) > 1 and last.lineno > node.body[-2].lineno:
                yield (
                    "return_in_loop",
                    text,
                    Splice(lines.offset(last.lineno), lines.start(last), " " * node.col_offset),
                )
            elif isinstance(last, ast.If) and len(last.orelse) == 1 and isinstance(last.orelse[0], ast.Return):
                line = last.orelse[0].lineno - 1  # as the loop's own `else`, it runs when the loop is over
                indent = Splice(lines.offset(line), lines.offset(line, last.col_offset), " " * node.col_offset)
                yield "return_in_loop", text.replace("This `return`", "The `return` under this `else`"), indent
            yield from _reset_in_loop(node, lines) if isinstance(node, ast.For) else ()  # a `while` might never end
        case ast.ClassDef():
            yield from class_suspects(node, lines, work)
        case ast.FunctionDef():
            yield from _broken_lines(node, lines)
            yield from _not_called(node, lines, work)
            yield from _unused_arguments(node, lines, work)
            yield from _extreme_keys(node, lines)
            yield from _shared_defaults(node, lines)
        case ast.Tuple([ast.Call(ast.Name("round"), [value], []), ast.Constant(int(digits))]):
            text = "The bracket of `round` closes too early, so this is a pair. The digits belong inside it."
            yield "wrong_nesting", text, lines.replace(node, f"round({lines.text(value)}, {digits})")


def _shared_defaults(function: ast.FunctionDef, lines: SourceLines) -> Findings:
    for parameter, default in zip(function.args.args[::-1], function.args.defaults[::-1], strict=False):
        if (empty := lines.text(default)) in EMPTY_CONTAINERS:
            name = parameter.arg
            text = f"The default of `{name}` is made only once, so it keeps what earlier calls put in. Start from None."
            afresh = lines.above(function.body[0], f"{name} = {empty} if {name} is None else {name}")
            yield "shared_default", clean(text, 200), lines.replace(default, "None"), afresh


def _not_called(function: ast.FunctionDef, lines: SourceLines, work: ParsedWork) -> Findings:
    own = [parameter.arg for parameter in function.args.args]
    for node in ast.walk(function):
        match node:
            case ast.Expr(ast.Name(name)) if helper := work.function(name):
                text = f"`{clean(name, 40)}` is named here, but not called. Put its arguments after it, in brackets."
                wanted = [parameter.arg for parameter in helper.args.args]
                given = wanted if {*wanted} <= {*own} else own[: len(wanted)]
                yield "method_not_called", text, lines.replace(node, f"{name}({', '.join(given)})")


def _broken_lines(function: ast.FunctionDef, lines: SourceLines) -> Findings:
    blocks = (node.body for node in ast.walk(function) if isinstance(node, ast.FunctionDef | ast.For | ast.If))
    for above, below in (pair for block in blocks for pair in pairwise(block)):
        if isinstance(below, ast.Expr) and (rest := lines.text(below))[0] in "+-":
            text = "This ends here: the line below is no part of it. To go on, put brackets around the whole formula."
            end = lines.end(above)
            yield "broken_line", text, Splice(end, end, f" {rest}"), lines.replace(below, "pass")


def _extreme_keys(function: ast.FunctionDef, lines: SourceLines) -> Findings:
    nodes = list(ast.walk(function))
    assignments = (node for node in nodes if isinstance(node, ast.Assign))
    dicts = {ast.unparse(one.targets[0]) for one in assignments if isinstance(one.value, ast.Dict | ast.DictComp)}
    for node in nodes:
        match node:
            case ast.Call(ast.Name("min" | "max" as pick), [ast.Name(name) as table], []) if name in dicts:
                text = f"`{pick}` of a dict compares its keys. To go by its values, add `key={clean(name, 40)}.get`."
                yield "keys_for_values", text, lines.replace(table, f"{name}, key={name}.get")


def _reset_in_loop(loop: ast.For, lines: SourceLines) -> Findings:
    match loop.body[0]:
        case ast.Assign([ast.Name(name)], ast.List([]) | ast.Constant(0) as empty) as reset:
            text = f"`{clean(name, 40)}` starts afresh in every round. Set it once, above the loop."
            once = f"{name} = locals().get({name!r}, {ast.unparse(empty)})"
            yield "reset_in_loop", text, lines.replace(reset, once)


def _unused_arguments(function: ast.FunctionDef, lines: SourceLines, work: ParsedWork) -> Findings:
    names = [node for statement in function.body for node in ast.walk(statement) if isinstance(node, ast.Name)]
    parameters = [parameter.arg for parameter in function.args.args]
    local = {*parameters, *(node.id for node in names if isinstance(node.ctx, ast.Store))}
    outside = (n.id for n in names if isinstance(work.definitions.get(n.id, [None])[-1], ast.Assign))
    idle = [name for name in parameters if all(node.id != name for node in names)]
    for variable in sorted(set(outside) - local):
        for unused in idle:
            text = clean(f"This uses `{variable}`, from outside the function, in place of its argument `{unused}`.")
            yield "global_for_argument", text, *(lines.replace(node, unused) for node in names if node.id == variable)
    for unused in idle:
        quoted = [node for node in ast.walk(function) if isinstance(node, ast.Constant) and node.value == unused]
        if quoted:
            text = clean(f"`'{unused}'` in quotation marks is only text. For the argument, leave them off.")
            yield "quoted_name", text, *(lines.replace(node, unused) for node in quoted)
    for statement in function.body:
        match statement:
            case ast.Assign([ast.Name(name) as target]) if name in parameters:
                if not any(n.id == name and n is not target and lines.start(n) < lines.end(statement) for n in names):
                    text = clean(f"This replaces the argument `{name}` before it is used. Work with what is passed in.")
                    yield "argument_replaced", text, lines.replace(statement, "pass")


def _in_expression(node: ast.AST, lines: SourceLines, called: set[ast.expr], methods: set[str]) -> Findings:
    if change := _swap_operator(node, lines, "^", "**"):
        yield "caret_for_power", "In Python `^` is not a power. Write `**`, as in `x ** 2`.", change
    match node:
        case ast.Call(ast.Name("len"), [ast.Attribute(attr="n_iter_") as rounds]):
            text = "`n_iter_` is an array of one number, so its length is always 1. Take that number."
            yield "length_for_value", text, lines.replace(node, f"{lines.text(rounds)}[0]")
        case ast.Call(ast.Attribute(attr="ppf"), [ast.BinOp(ast.BinOp(ast.Constant(1), ast.Sub()), ast.Div())]):
            text = "This is the cut-off of the lower tail, which is negative. The upper tail's is needed here."
            yield "lower_tail", text, lines.replace(node, f"(-{lines.text(node)})")
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in methods and node not in called:
            text = f"`{name}` is named here, but not called. Write `{name}()`."
            yield "method_not_called", text, Splice(lines.end(node), lines.end(node), "()")
        case ast.Call(_, arguments) if changes := [one for part in arguments for one in _as_a_new_list(part, lines)]:
            text = "`append` changes the list itself, and gives None. That None is what this line passes on."
            yield "inplace_gives_none", text, *changes
        case ast.Compare(left, [ast.Eq()], [ast.Attribute(attr="nan") | ast.Call(_, [ast.Constant("nan")])]):
            text = "NaN equals nothing, not even itself. Use `.isna()` or `np.isnan`."
            yield "compared_with_nan", text, lines.replace(node, f"({ast.unparse(left)} != {ast.unparse(left)})")
        case ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()]), other, *_] as values) if _is_literal(other):
            text = "`x == a or b` is always true, as `b` is tested alone. Write `x == a or x == b`."
            starts = (lines.start(one) for one in values if _is_literal(one))
            yield "or_without_comparison", text, *(Splice(at, at, f"{ast.unparse(left)} == ") for at in starts)
        case ast.BoolOp(_, [ast.Name() as first, ast.Compare(ast.Name(), [ast.In() | ast.NotIn()]) as second]):
            text = "The `in` holds only for what stands next to it. Write the test out for both."
            rest = lines.source[lines.end(second.left) : lines.end(second)]
            yield "half_a_comparison", text, Splice(lines.end(first), lines.end(first), rest)
        case ast.BoolOp(_, [ast.Name() | ast.Subscript() as one, ast.Compare(_, [ast.Eq()], [ast.Constant() as both])]):
            text = "The `==` holds only for what stands next to it. Write the comparison out on both sides."
            yield "half_a_comparison", text, Splice(lines.end(one), lines.end(one), f" == {ast.unparse(both)}")
        case ast.Compare(low, [ast.Gt(), ast.Gt()], [value, high]) if _is_below(low, high):
            text = "No value is below the one limit and above the other at once. Write two tests, joined by `or`."
            either = f"({ast.unparse(value)} < {ast.unparse(low)} or {ast.unparse(value)} > {ast.unparse(high)})"
            yield "and_for_or", text, lines.replace(node, either)
        case ast.Call(
            ast.Name("min" | "max" as outer),
            [_, ast.Call(ast.Name("min" | "max" as inner)) as part]
            | [ast.Call(ast.Name("min" | "max" as inner)) as part, _],
        ):
            if outer != inner:
                text = "`min` and `max` have changed places: `max` sets the lower limit, and `min` the upper one."
                yield "swapped", text, lines.replace(node.func, inner), lines.replace(part.func, outer)
        case ast.BoolOp(ast.And(), [ast.Compare(one, [ast.Lt()], [low]), ast.Compare(two, [ast.Gt()], [high])] as both):
            if ast.dump(one) == ast.dump(two) and _is_below(low, high):
                text = "No value is below the one limit and above the other at once. For either, write `or`."
                yield "and_for_or", text, lines.replace(node, " or ".join(map(ast.unparse, both)))


def _is_literal(node: ast.expr) -> bool:
    return isinstance(getattr(node, "operand", node), ast.Constant)


def _as_a_new_list(node: ast.expr, lines: SourceLines) -> Iterator[Splice]:
    match node:
        case ast.Call(ast.Attribute(items, "append"), [item]):
            yield lines.replace(node, f"[*{lines.text(items)}, {lines.text(item)}]")


def _is_below(low: ast.expr, high: ast.expr) -> bool:
    match low, high:
        case ast.Constant(int(a) | float(a)), ast.Constant(int(b) | float(b)):
            return a <= b
    return False


def _in_prediction(node: ast.AST, lines: ParsedSource, own: Vocabulary, model: Vocabulary) -> Findings:
    match node:
        case ast.Call(ast.Attribute(attr="predict") as method) if "predict_proba" in model.words - own.words:
            text = "`predict` gives classes. For probabilities, use `predict_proba(...)[:, 1]`."
            ends = (
                Splice(lines.end(method), lines.end(method), "_proba"),
                Splice(lines.end(node), lines.end(node), "[:, 1]"),
            )
            yield "classes_for_probabilities", text, *ends
        case ast.Subscript(_, ast.Tuple([_, ast.Constant(0) as column])) if _may_be_probabilities(node.value, own):
            text = "Column 0 of `predict_proba` is for the first class (0, or No). The positive class is in column 1."
            yield "wrong_probability_column", text, lines.replace(column, "1")
        case ast.Subscript(ast.Subscript(whole, ast.Constant(1) as row), ast.Constant(0) as column) if (
            word_of(whole) in own.probabilities
        ):
            text = "These two positions have changed places: in `predict_proba` the row comes first, then the class."
            yield "swapped", text, lines.replace(row, "0"), lines.replace(column, "1")
        case ast.Subscript(whole, ast.Constant(1) as row) if word_of(whole) in own.probabilities or gives_both_classes(
            whole
        ):
            text = "`[1]` takes a row of `predict_proba`. The positive class is a column: `[:, 1]`."
            yield "row_for_column", text, lines.replace(row, ":, 1")
        case ast.Call(_, [ast.Name(one) as first, ast.Name(two) as second, *_]) if (
            "pred" in one and re.search("true|test|actual", two) and re.search("matrix|score", word_of(node.func))
        ):
            text = "scikit-learn's measures take the true values first, and then the predictions."
            yield "arguments_swapped", text, lines.swap(first, second)
        case ast.Attribute(attr="fittedvalues") if own.words & {"Logit", "logit"}:
            text = "The `fittedvalues` of a `Logit` are log-odds. The probabilities come from `predict()`."
            yield "log_odds_for_probability", text, lines.replace(node, f"{lines.text(node.value)}.predict()")
        case ast.Return(ast.Call() as call) if gives_both_classes(call):
            text = "`predict_proba` gives a column for each class. Take the positive one, with `[:, 1]`."
            yield "both_probability_columns", text, Splice(lines.end(call), lines.end(call), "[:, 1]")


def _may_be_probabilities(value: ast.expr, own: Vocabulary) -> bool:
    return "predict_proba" in own.words and isinstance(value, ast.Name | ast.Call)


def _subject_of_lost(value: ast.expr) -> ast.expr | None:
    """What an expression that stands alone was probably meant to change."""
    subject = None
    match value:
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("np" | "pd" | "sm"), name), [first, *_]):
            subject = first if name in _GIVES_NEW else None
        case ast.Call(ast.Attribute(attr="transform" | "fit_transform" | "permutation"), [first]):
            subject = first
        case ast.Call(ast.Attribute(owner, name)) if name in _GIVES_A_COPY and not _in_place(value):
            subject = owner
        case ast.BinOp(left):
            subject = left
    return subject if isinstance(subject, ast.Name | ast.Subscript) else None


def _in_place(call: ast.Call) -> bool:
    return any(word.arg == "inplace" for word in call.keywords)


def _not_in_place(call: ast.Call) -> str:
    return ast.unparse(ast.Call(call.func, call.args, [word for word in call.keywords if word.arg != "inplace"]))


def _swap_operator(node: ast.AST, lines: SourceLines, wrong: str, right: str) -> Splice | None:
    match node:
        case ast.BinOp(left, operator) | ast.Compare(left, [operator]) if word_of(operator) == wrong:
            at = lines.source.find(wrong, lines.end(left), lines.end_of_line(left.end_lineno or left.lineno))
            return Splice(at, at + len(wrong), right) if at >= 0 else None
    return None
