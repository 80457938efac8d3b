"""Say what was wrong with a line, from the small change that mends it.

The words quote the student's own code. Of the change they give at most a name: never a formula, a number or a text.
"""

import ast
from collections.abc import Sequence
from typing import Any

from grader.judge.feedback.causes import Cause
from grader.judge.feedback.describe import clean
from grader.judge.feedback.mended_kinds import WRONG_VARIABLE, fault_of_kind
from grader.source.edits.expressions import SIGNS
from grader.source.edits.suggestions import REWRITE
from grader.source.edits.text import Splice

WRONG_FORMULA = "wrong_formula"  # says where, and not what
MATRIX_PRODUCT = Cause("wrong_operator", "`*` multiplies item by item. A matrix product is written `@`.")
ONLY_COMPARES = Cause("comparison_for_assignment", "`==` only compares. To store a value, write one `=`.")
_VERBS = {"+": ("adds", "add"), "-": ("subtracts", "subtract"), "*": ("multiplies", "multiply")}
_VERBS |= {"/": ("divides", "divide"), "**": ("takes a power", "take a power")}
_STEPS = {"+": "something must be added to {}", "-": "something must be subtracted from {}"}
_STEPS |= {"*": "{} must be multiplied by something", "/": "{} must be divided by something"}
_STEPS |= {"%": "{} must wrap round at the end, with `%`"}
_STEPS |= {"**": "{} must be raised to a power", "&": "{} must be joined by a second condition"}
_STEPS |= {"and": _STEPS["&"], "or": "{} covers only one of the cases", "|": "{} covers only one of the cases"}
_EXTREMES = {"min", "max", "argmin", "argmax", "idxmin", "idxmax"}
_STATISTICS = {"sum": "total", "mean": "mean", "median": "median", "var": "variance", "std": "standard deviation"}
_DISTINCT = Cause("wrong_statistic", "`nunique` counts the different values, and not the rows.")
_MIX_UPS = {
    ("//", "/"): Cause("floor_division", "`//` rounds down to a whole number. To divide, write `/`."),
    ("/", "//"): Cause("wrong_operator", "`/` keeps the fraction. To divide and round down, write `//`."),
    ("|", "&"): Cause("or_for_and", "`|` means that either condition holds. For both, write `&`."),
    ("or", "and"): Cause("or_for_and", "`or` means that either condition holds. For both, write `and`."),
    ("&", "|"): Cause("and_for_or", "`&` means that both conditions hold. For either, write `|`."),
    ("and", "or"): Cause("and_for_or", "`and` means that both conditions hold. For either, write `or`."),
    ("*", "**"): Cause("wrong_operator", "`*` multiplies. For a power, write `**`."),
    ("*", "@"): MATRIX_PRODUCT,
    ("sorted", "list"): Cause("wrong_order", "`sorted` changes the order, which must stay as it is given."),
    ("Normalizer", "StandardScaler"): Cause("wrong_function", "`Normalizer` scales each row, and not each column."),
    ("nunique", "count"): _DISTINCT,
    ("nunique", "size"): _DISTINCT,
    ("pvalues", "params"): Cause("wrong_function", "`pvalues` are the p-values. The coefficients are in `params`."),
    ("sort_index", "sort_values"): Cause(
        "wrong_function", "`sort_index` sorts by label. For the values, use `sort_values`."
    ),
    ("plot", "scatter"): Cause(
        "wrong_function", "`plot` joins the points with a line. For points alone, use `scatter`."
    ),
    ("int", "float"): Cause("rounded", "`int` cuts off the fraction, which counts here."),
    ("ones", "zeros"): Cause("wrong_start", "This starts from ones, where zeros are wanted."),
    ("log10", "log"): Cause("wrong_logarithm", "`log10` is to base 10. The natural logarithm is `log`."),
    ("log2", "log"): Cause("wrong_logarithm", "`log2` is to base 2. The natural logarithm is `log`."),
    ("count", "sum"): Cause(
        "wrong_statistic", "`count` says how many values there are, whatever they are. `sum` adds them."
    ),
    ("pdf", "cdf"): Cause("wrong_function", "`pdf` is the height of the curve. The area below it is `cdf`."),
    ("cdf", "ppf"): Cause("wrong_function", "`cdf` turns a value into a probability. For the way back, use `ppf`."),
    ("ppf", "cdf"): Cause("wrong_function", "`ppf` turns a probability into a value. For the way back, use `cdf`."),
    ("argmax", "idxmax"): Cause("position_for_item", "`argmax` gives a position. The label comes from `idxmax`."),
    ("count", "len"): Cause("wrong_function", "`count` gives a count for each column. `len` gives the number of rows."),
    ("max", "idxmax"): Cause("count_for_label", "`max` gives the largest value. Its label comes from `idxmax`."),
    ("len", "sum"): Cause(
        "counts_every_row",
        "`len` counts all the values, whatever they are. `sum` adds them up, and so counts True ones.",
    ),
    ("loc", "iloc"): Cause("labels_for_positions", "`.loc` goes by the index's labels. For positions, use `.iloc`."),
    ("append", "extend"): Cause("wrong_function", "`append` adds a list as one item. `extend` adds each of its items."),
    ("fit_transform", "transform"): Cause(
        "fitted_again", "`fit_transform` learns afresh from these rows. To apply what was learnt, use `transform`."
    ),
}


def fault_mended_by(
    kind: str, splice: Splice, source: str, olds: Sequence[ast.stmt], news: Sequence[ast.stmt]
) -> Cause:
    """`olds` and `news` are the top-level statements before and after a change that starts with `splice`."""
    replaced = source[splice.start : splice.end]
    if cause := fault_of_kind(kind, splice, source, olds):
        return cause
    if kind == "nesting":
        return Cause("wrong_nesting", f"Two steps are in the wrong order: {_out_of_order(replaced)}.")
    found = _differences(ast.Module(list(olds), []), ast.Module(list(news), []), None)
    old, new, parent = found[0]
    if len(found) % 2 == 0 and _same(old, found[1][1]) and _same(new, found[1][0]):
        return _swapped(old, new, parent)
    if len(found) == 2 and [_word(old), _word(new)] in (["min", "max"], ["max", "min"]) and kind == "swapped":
        return Cause("swapped", "`min` and `max` have changed places.")
    are_names = all(isinstance(one, ast.Name) for pair in found for one in pair[:2])
    if len(found) == 2 and are_names and not _same(old, found[1][0]):
        used, wanted = (" and ".join(_quote(pair[side]) for pair in found) for side in (0, 1))
        return Cause(WRONG_VARIABLE, f"This uses {used}, where {wanted} belong.")
    causes = [_fault_in(*one) for one in found]
    if causes[0].code == WRONG_FORMULA and isinstance(old, ast.Name) and (setting := _last_setting(old, olds)):
        causes[0] = Cause(WRONG_FORMULA, f"{_quote(old)} does not hold what is needed here. Check {_quote(setting)}.")
    is_one_fault = len(found) == 1 or (kind != REWRITE and len({cause.code for cause in causes}) == 1)
    if kind == "operator" and not is_one_fault and replaced.strip() in _VERBS:  # the new one binds otherwise
        following = clean(source[splice.end :].split()[0], 30)
        does, should = _VERBS[replaced.strip()][0], _VERBS.get(splice.text.strip(), ("", "not"))[1]
        return Cause(
            "wrong_operator", f"The `{replaced.strip()}` before `{following}` {does}, where it should {should}."
        )
    return causes[0] if is_one_fault else Cause(WRONG_FORMULA, "The fault is on this line: check its formula.")


def _last_setting(name: ast.Name, statements: Sequence[ast.stmt]) -> ast.Assign | None:
    around = (node for one in statements if name in ast.walk(one) for node in ast.walk(one))
    earlier = (node for node in around if isinstance(node, ast.Assign) and node.lineno < name.lineno)
    settings = [node for node in earlier if ast.unparse(node.targets[0]) == name.id]
    return settings[0] if len(settings) == 1 and not isinstance(settings[0].value, ast.List | ast.Dict) else None


def _out_of_order(expression: str) -> str:
    outer = ast.parse(f"({expression})", mode="eval").body
    match outer:
        case ast.BinOp(ast.Call(), _, ast.Call()):
            return f"the `{_word(outer)}` in {_quote(outer)} belongs inside a call's brackets"
        case ast.BinOp(ast.Call() as call, _, right):
            return f"{_step_of(outer, right)} must come before `{_word(call)}`, and here it comes after"
        case ast.BinOp(left, _, call):
            return f"{_step_of(outer, left)} belongs inside the brackets of `{_word(call)}`"
        case ast.Call(_, [ast.BinOp(_, _, right) as inner]):
            return f"{_step_of(inner, right)} belongs outside the brackets of `{_word(outer)}`"
    return f"`{_word(outer)}` must come before `{_word(_parts(outer)[-1])}`, and here it comes after"


def _step_of(operation: ast.BinOp, operand: ast.expr) -> str:
    """As `** 2` or `1 -`."""
    words = [_word(operation), f"({ast.unparse(operand)})" if isinstance(operand, ast.BinOp) else ast.unparse(operand)]
    return f"`{clean(' '.join(words if operand is operation.right else words[::-1]), 60)}`"


def _fault_in(old: ast.AST, new: ast.AST, parent: ast.AST) -> Cause:
    if _is_reciprocal(old, new):
        return _upside_down(old)
    if isinstance(parent, ast.keyword) and not isinstance(old, ast.BinOp | ast.Call | ast.Subscript):
        axes = " Axis 0 runs down the rows, and axis 1 across the columns." * (parent.arg == "axis")
        return Cause("wrong_setting", f"{_quote(parent)} has the wrong value.{axes}")
    if undone := [step for step in (old, parent) if isinstance(step, ast.BinOp) and _undoes(new, old, step)]:
        old, new = undone[0], undone[0].left
    match new:
        case ast.BinOp(left, ast.Mult() | ast.Div() | ast.Pow(), ast.Constant(1)):
            new = left
    cause = _other_word(old, new) or _other_settings(old, new) or _other_steps(old, new)
    if cause and cause.code == "boundary" and isinstance(parent, ast.While):
        return one_round_off(_word(old))
    if cause and cause.code == "off_by_one" and _word(parent) in ("range", "arange") and "small" in cause.text:
        return cause._replace(text=f"{cause.text} `{_word(parent)}` stops short of its end.")
    return cause or _other_value(old, new, parent)


def is_other_bound(sign: str, other: str) -> bool:
    return {sign, other} in ({"<", "<="}, {">", ">="})


def one_round_off(sign: str) -> Cause:
    return Cause("off_by_one", f"With `{sign}`, this loop runs one round too {'many' if '=' in sign else 'few'}.")


def _differences(old: Any, new: Any, parent: Any) -> list[tuple[Any, Any, Any]]:
    """The smallest parts that differ, each with its parent."""
    if _same(old, new):
        return []
    ours, theirs = _parts(old), _parts(new)
    is_step = any(_same(old, part) for part in theirs) or any(_same(new, part) for part in ours)
    if is_step or type(old) is not type(new) or _word(old) != _word(new) or len(ours) != len(theirs) or not ours:
        return [(old, new, parent)]
    if isinstance(old, ast.Call) and [one.arg for one in old.keywords] != [one.arg for one in new.keywords]:
        return [(old, new, parent)]
    is_an_index = isinstance(parent, ast.Subscript) and old is parent.slice and isinstance(old, ast.Tuple | ast.Slice)
    inner = (_differences(a, b, parent if is_an_index else old) for a, b in zip(ours, theirs, strict=True))
    return [found for some in inner for found in some] or [(old, new, parent)]


def _swapped(old: ast.AST, new: ast.AST, parent: ast.AST) -> Cause:
    if _word(parent) in ("plot", "scatter", "polyfit"):
        return Cause("arguments_swapped", "x and y have changed places. What goes across comes first.")
    if _is_reciprocal(parent, new):
        return _upside_down(parent)
    code = "arguments_swapped" if isinstance(parent, ast.Call) else "swapped"
    return Cause(code, f"{_quote(old)} and {_quote(new)} have changed places.")


def _is_reciprocal(whole: ast.AST, part: ast.AST) -> bool:
    match whole:
        case ast.BinOp(ast.Constant(1), ast.Div(), below):
            return _same(below, part)
    return False


def _undoes(new: ast.AST, old: ast.AST, step: ast.BinOp) -> bool:
    """Whether what the change adds to `old` only cancels that step, as `* k` does beside `/ k`."""
    if not isinstance(new, ast.BinOp) or {_word(new), _word(step)} not in ({"*", "/"}, {"+", "-"}):
        return False
    orders = [(new.left, new.right), (new.right, new.left)][: 1 + (_word(new) in "*+")]
    return old is not step.right and any(_same(kept, old) and _same(added, step.right) for kept, added in orders)


def _upside_down(quotient: ast.AST) -> Cause:
    return Cause("upside_down", f"{_quote(quotient)} is upside down: it is 1 over what is wanted.")


def _other_word(old: Any, new: Any) -> Cause | None:
    """Another operator or function, on the same things."""
    wrong, right = _word(old), _word(new)
    if isinstance(old, ast.Compare) and isinstance(new, ast.Compare):  # of a chain, the first sign that differs
        signs = ((SIGNS[type(a)], SIGNS[type(b)]) for a, b in zip(old.ops, new.ops, strict=False))
        wrong, right = next(((a, b) for a, b in signs if a != b), (wrong, right))
    is_operation = isinstance(old, ast.BinOp | ast.BoolOp | ast.Compare | ast.AugAssign | ast.Call | ast.Attribute)
    if not is_operation or not right or wrong == right or _holds(old, new) or _holds(new, old):
        return None
    if wrong in ("float", "list") and isinstance(new, ast.Call):  # the conversion is not at fault
        return _missing_step(old.args[0], new) if old.args and _holds(new, old.args[0]) else None
    if not all(any(_same(a, b) for b in _parts(new)) for a in _operands(old)) or not _parts(new):
        return None
    if isinstance(old, ast.Call) and isinstance(new, ast.BinOp) and len(old.args) == 1:  # a formula for a function
        return None
    if (wrong, right) in _MIX_UPS:
        return _MIX_UPS[wrong, right]
    if is_other_bound(wrong, right):
        does, counts = ("takes in", "does not count") if "=" in wrong else ("leaves out", "counts")
        return Cause("boundary", f"`{wrong}` {does} a value that is exactly at the boundary, and here it {counts}.")
    if {wrong[0], right[0]} in ({"<", ">"}, {"=", "!"}):
        return Cause("comparison_reversed", f"The comparison {_quote(old)} is the wrong way round.")
    if isinstance(old, ast.Compare):
        return Cause("wrong_comparison", f"`{wrong}` is not the comparison that is needed in {_quote(old)}.")
    if wrong in _VERBS and right in _VERBS:
        return Cause("wrong_operator", f"{_quote(old)} {_VERBS[wrong][0]} where it should {_VERBS[right][1]}.")
    if wrong in SIGNS.values() and right in SIGNS.values():
        return Cause("wrong_operator", f"`{wrong}` is not the operator that is needed in {_quote(old)}.")
    if wrong in _STATISTICS and right in _STATISTICS:
        return Cause(
            "wrong_statistic", f"This takes the {_STATISTICS[wrong]}, where the {_STATISTICS[right]} is wanted."
        )
    if {wrong, right} <= _EXTREMES and wrong[-3:] != right[-3:]:
        return Cause("wrong_extreme", f"`{wrong}` picks the wrong end in {_quote(old)}.")
    return Cause("wrong_function", clean(f"`{wrong}` does not do what is needed here. Look up `{right}`.", 200))


def _other_settings(old: Any, new: Any) -> Cause | None:
    if not (isinstance(old, ast.Call) and isinstance(new, ast.Call) and _same(old.func, new.func)):
        return None
    if _holds(old, new) or _holds(new, old) or not all(map(_same, old.args, new.args)):
        return None
    name, own, wanted = clean(_word(old), 40), {one.arg: one for one in old.keywords}, [one.arg for one in new.keywords]
    extra, lacking = [own[key] for key in own if key not in wanted], [key for key in wanted if key not in own]
    if extra and lacking:
        return Cause("wrong_setting", f"{_quote(extra[0])} is not the setting that you need. Look up `{lacking[0]}`.")
    if len(extra) > 1:
        return Cause("wrong_setting", f"Not all of {' and '.join(map(_quote, extra[:3]))} suit `{name}` here.")
    if extra:
        return Cause("wrong_setting", f"`{name}` should not have the setting {_quote(extra[0])} here.")
    if lacking:
        return Cause(
            "missing_setting", f"`{name}` is left to its default for `{lacking[0]}`, which does not suit here."
        )
    more = "lacks an argument" if len(old.args) < len(new.args) else "has an argument too many"
    return Cause("wrong_arguments", f"The call {_quote(old)} {more}.")


def _other_steps(old: Any, new: Any) -> Cause | None:
    if isinstance(old, ast.Constant) or not isinstance(old, ast.expr):
        return None
    if _holds(new, old) and not isinstance(new, ast.Tuple):
        return _missing_step(old, new)
    if not _holds(old, new):
        return None
    match old:
        case ast.Compare():
            return Cause("extra_step", f"{_quote(old)} gives only True or False, where {_quote(new)} itself is needed.")
        case ast.Call(_, [ast.List(items) | ast.Tuple(items), *_]) if len(items) > 1 and _same(items[0], new):
            return Cause("extra_step", f"{_quote(old)} brings in {_quote(items[1])}, which must play no part here.")
        case ast.Call() | ast.UnaryOp() | ast.BinOp() if not any(_same(part, new) for part in _parts(old)):
            pass  # several steps go, so none is named
        case ast.UnaryOp(ast.USub()):
            return Cause("flipped_sign", f"The minus in {_quote(old)} should not be there.")
        case ast.UnaryOp():
            return Cause("condition_reversed", f"{_quote(old)} tests for the opposite of what is wanted.")
        case ast.BinOp(left, _, right):
            extra = _step_of(old, left if _holds(right, new) else right)
            return Cause("extra_step", f"{extra} is a step too many in {_quote(old)}.")
        case ast.Call() | ast.Attribute():
            return Cause("extra_step", f"`{clean(_word(old), 40)}` is a step too many in {_quote(old)}.")
        case ast.Subscript(_, index) if _holds(index, new):
            return Cause("wrong_index", f"This uses what {_quote(new)} picks, where {_quote(new)} itself is needed.")
        case ast.Subscript():
            return Cause("wrong_index", f"{_quote(old)} takes only a part, where {_quote(new)} itself is needed.")
    return Cause("extra_step", f"{_quote(old)} has steps in it that spoil the answer: {_quote(new)} is enough.")


def _missing_step(old: ast.expr, new: ast.expr) -> Cause:
    own, word = _quote(old), _word(new)
    match new:
        case ast.Call(ast.Name("float" | "int" | "list"), [inner]) if _holds(inner, old) and not _same(inner, old):
            return _missing_step(old, inner)  # the conversion only came along with the step
        case ast.Call(_, [ast.BinOp(op=ast.Sub())]) if word == "abs":
            return Cause(
                "flipped_sign", f"{own} comes out negative. Turn it round, or if only its size counts, use `abs`."
            )
        case ast.UnaryOp(ast.USub()):
            return Cause("flipped_sign", f"{own} has the wrong sign: a minus is missing.")
        case ast.UnaryOp():
            return Cause("condition_reversed", f"{own} tests for the opposite of what is wanted.")
        case ast.BinOp(ast.Constant(1), ast.Sub()):
            return Cause("one_minus", f"{own} is the share or probability of the other outcome.")
        case ast.BinOp(_, ast.Add() | ast.Sub(), ast.Constant(1)):
            return Cause("off_by_one", f"{own} is off by one: it is too {'small' if word == '+' else 'large'}.")
        case ast.BinOp(left) if word in ("-", "/") and not _holds(left, old):
            step = f"{own} must be subtracted from something" if word == "-" else f"something must be divided by {own}"
        case ast.BinOp() | ast.BoolOp() if word in _STEPS:
            step = _STEPS[word].format(own)
        case ast.Compare():
            step = f"{own} must be compared with something, to give True or False"
        case ast.IfExp():
            return Cause("missing_case", f"{own} does not hold for every input: one needs a case of its own.")
        case ast.Subscript(_, ast.Slice(step=ast.UnaryOp())):
            return Cause("wrong_order", f"{own} is in the reverse order.")
        case ast.Subscript(whole, ast.Tuple([ast.Slice(), ast.Constant(int())])) if _same(whole, old):
            return Cause("missing_index", f"{own} has several columns, and only one of them is wanted.")
        case ast.Subscript(whole, ast.Compare()) if _same(whole, old):
            return Cause("missing_filter", f"This uses all of {own}, where only those that meet a condition count.")
        case ast.Subscript(whole, ast.Name() | ast.List()) if _holds(whole, old):
            return Cause("missing_index", f"This uses {own} as it stands. Pick what is needed from it, with `[...]`.")
        case ast.Subscript(whole) if _holds(whole, old):
            return Cause("missing_index", f"This uses the whole of {own}, where only a part of it is wanted.")
        case ast.Subscript():
            return Cause(
                "missing_filter" if isinstance(old, ast.Compare) else "missing_index",
                f"{own} is only an index or a condition. It is used in place of what it picks.",
            )
        case ast.List() | ast.Tuple():
            step = f"{own} must be one item of a list"
        case ast.Attribute(attr="iloc") if isinstance(old, ast.Subscript) and isinstance(old.slice, ast.Constant):
            return Cause("labels_for_positions", f"`[...]` on {own} goes by label. For positions, use `.iloc[...]`.")
        case ast.Attribute(attr="loc" | "iloc"):
            return Cause("columns_for_rows", f"`[...]` on {own} looks among its columns. For rows, use `.{word}[...]`.")
        case ast.Attribute(attr="str" | "dt"):
            step = f"on the column {own}, this stands behind `.{word}`"
        case ast.Attribute(attr="T"):
            step = f"{own} must be transposed"
        case ast.Call() if word == _word(old):
            return Cause("missing_step", f"{own} does only a part of what `{word}` is needed for here.")
        case ast.Call() | ast.Attribute():
            step = f"{own} must be sorted" if word == "sort" else f"{own} must go through `{word}`"
        case _:
            return Cause(WRONG_FORMULA, f"{own} is not what is needed here.")
    return Cause("missing_step", f"A step is missing: {step}.")


def _other_value(old: Any, new: Any, parent: Any) -> Cause:
    own = _quote(old)
    match old, new:
        case ast.Assign(), ast.AugAssign():
            return Cause("overwritten_in_loop", "`=` replaces the value so far, where this should add to it.")
        case ast.AugAssign(), ast.Assign():
            return Cause("wrong_operator", "This builds on the value so far, where it should replace it.")
        case (ast.List(ours) | ast.Tuple(ours), ast.List(theirs) | ast.Tuple(theirs)) if len(ours) != len(theirs):
            if extra := [one for one in ours if not any(_same(one, other) for other in theirs)]:
                return Cause("wrong_items", f"{_quote(extra[0])} does not belong in {own}.")
            return Cause("wrong_items", f"Something is missing from {own}.")
        case _, ast.Tuple([ast.Slice(), _]):
            return Cause("row_for_column", f"{_quote(parent)} takes a row, where a column is wanted.")
        case ast.Constant(str(text)), ast.Name(name) if text == name:
            return Cause("quoted_name", f"{own} in quotation marks is only text. For the variable, leave them off.")
        case ast.Constant(str(text)), ast.Constant(str(other)) if text.lower() == other.lower():
            return Cause("wrong_case", f"{own} has the wrong capitals, and Python counts those.")
        case ast.Constant(str(text)), ast.Constant(int(number)) if text == str(number):
            return Cause("text_for_number", f"{own} in quotation marks is text, and not a number.")
        case ast.Expr(ast.Compare()), ast.Assign():
            return ONLY_COMPARES
        case ast.Attribute(attr=name), ast.Subscript(_, ast.Name(variable)) if name == variable:
            return Cause(
                "dot_for_brackets",
                clean(f"`.{name}` looks for that very word. For what the variable holds, write `[{name}]`.", 200),
            )
        case ast.Constant(), ast.Name(name):
            return Cause("fixed_value", f"{own} is typed in, where the value of `{clean(name, 40)}` belongs.")
        case ast.Constant("nunique"), ast.Constant(str()):
            return _DISTINCT
        case ast.Constant(str(wrong)), ast.Constant(str()) if wrong in _STATISTICS:
            return Cause("wrong_statistic", f"This takes the {_STATISTICS[wrong]}, which is not what is wanted here.")
        case ast.Constant(str()), _ if isinstance(parent, ast.Compare):
            return Cause("wrong_label", f"{own} is not the label to compare with here.")
        case ast.Constant(str()), _:
            what = "column or name" if isinstance(parent, ast.Subscript | ast.List) else "text"
            return Cause("wrong_column", f"{own} is not the {what} to use here.")
        case ast.Constant(int(a)), ast.Constant(int(b)) if _word(parent) in ("range", "arange"):
            # Its start and its end often make up for each other, so neither is blamed.
            is_start = len(parent.args) > 1 and old is parent.args[0]
            if old not in parent.args[2:]:
                amount = "few" if (b < a) == is_start else "many"
                text = (
                    f"{_quote(parent)} gives too {amount} numbers. It takes in its start, and stops short of its end."
                )
                return Cause("wrong_range", text)
            return Cause("wrong_constant", f"{own} is the wrong step in {_quote(parent)}.")
        case ast.Constant(int(a)), ast.Constant(int(b)) if abs(a - b) == 1 and _word(parent)[:1] in ("<", ">"):
            return Cause("wrong_constant", f"The limit in {_quote(parent)} is one off. Check which values should pass.")
        case ast.Constant() | ast.UnaryOp(operand=ast.Constant()), _:
            is_index = isinstance(parent, ast.Subscript)
            what = "position" if is_index else "value"
            if is_index and _same(getattr(parent.value, "slice", parent), old):
                own = f"The second {own}"
            return Cause(
                "wrong_index" if is_index else "wrong_constant", f"{own} is the wrong {what} in {_quote(parent)}."
            )
        case ast.Attribute(attr="inf" | "nan"), ast.Constant():
            return Cause("wrong_constant", f"{own} is not the value that this case should give.")
        case _, ast.Name(name):
            return Cause(WRONG_VARIABLE, f"This uses {own}, where `{clean(name, 40)}` belongs.")
        case ast.Call(ast.Name("len")), _ if any(_word(one) == "sum" for one in ast.walk(new)):
            return Cause("counts_every_row", f"{own} counts them all, where only some should be counted.")
        case ast.Call(ast.Name("len")), ast.Subscript(ast.Attribute(attr="shape"), ast.Constant(1)):
            return Cause("rows_for_columns", f"{own} counts the rows, where the number of columns is wanted.")
        case ast.Attribute(), ast.Subscript(_, ast.Constant(str())):
            return Cause("wrong_column", f"{own} is not the column to use here.")
        case ast.Name(), ast.Constant() if isinstance(parent, ast.Compare):
            return Cause("wrong_limit", f"{own} is not what to compare with here. Mind the scale of the other side.")
        case ast.Name(), _:
            text = f"{own} does not hold what {_quote(parent)} needs. Check how it is worked out, and that you mean it."
            return Cause(WRONG_FORMULA, text)
    return Cause(WRONG_FORMULA, f"{own} is the part that is wrong: it does not work out what is needed here.")


def _parts(node: ast.AST) -> list[Any]:
    """A call's function is its word, and no part of it."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
        return [*_parts(node.func), *node.args, *node.keywords]
    idle = ast.expr_context | ast.operator | ast.cmpop | ast.boolop | ast.unaryop
    return [child for child in ast.iter_child_nodes(node) if not isinstance(child, idle)]


def _operands(node: ast.AST) -> list[Any]:
    return node.args if isinstance(node, ast.Call) else [] if isinstance(node, ast.Attribute) else _parts(node)


def _word(node: Any) -> str:
    node = getattr(node, "func", node)
    operator = getattr(node, "op", None) or getattr(node, "ops", [None])[0]
    return (
        SIGNS.get(type(operator))
        or getattr(node, "attr", None)
        or getattr(node, "id", None)
        or (type(operator).__name__ if operator else "")
    )


def _same(one: ast.AST, other: ast.AST) -> bool:
    return one is other or (type(one) is type(other) and ast.dump(one) == ast.dump(other))


def _holds(whole: ast.AST, part: ast.AST) -> bool:
    return any(_same(one, part) for one in ast.walk(whole))


def _quote(node: ast.AST) -> str:
    return f"`{clean(ast.unparse(node).partition(chr(10))[0], 60)}`"
