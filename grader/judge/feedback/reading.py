"""Causes that are found by reading the source. They owe nothing to a run, so they can carry no hidden input out."""

import ast
import builtins
import difflib
import functools
import re
import warnings
from collections.abc import Collection, Iterator

from grader.judge.feedback.causes import MISSPELT, NO_CAUSE, NO_RETURN, NOT_DEFINED, PRINTED, SYNTAX_ERROR, Cause
from grader.judge.feedback.describe import clean
from grader.judge.feedback.known_errors import known_error
from grader.source.dependencies import StatementGraph
from grader.source.edits.text import ParsedSource
from grader.source.placeholders import is_placeholder
from grader.source.statements import DEFINITIONS, FUNCTIONS, defined_by, top_level
from grader.source.syntax import parse
from grader.submissions.submission import Submission

_MOST_CHARACTERS = 200_000
_GIVEN = {*vars(builtins), "display", "get_ipython", "__file__", "__class__"}
_HIDES_NAMES = re.compile(r"import \*|\b(exec|globals|locals|vars|setattr|run_line_magic)\(|__getattr__|builtins")
_CONDITIONAL = (ast.If, ast.While, ast.Match, ast.Try, ast.IfExp, ast.BoolOp, ast.Lambda, ast.Assert, ast.arguments)
_IMPORTS = {"np": "import numpy as np", "pd": "import pandas as pd", "plt": "import matplotlib.pyplot as plt"}
_IMPORTS |= {"sm": "import statsmodels.api as sm", "smf": "import statsmodels.formula.api as smf"}
_IMPORTS |= {name: f"import {name}" for name in ("math", "random", "statistics", "re", "numpy", "pandas", "json")}
_HOMES = {
    "math": "exp log sqrt inf pi e",
    "collections": "Counter defaultdict",
    "scipy.special": "expit logit",
    "sklearn.linear_model": "LogisticRegression LinearRegression",
    "sklearn.preprocessing": "StandardScaler MinMaxScaler OneHotEncoder",
    "sklearn.pipeline": "Pipeline make_pipeline",
    "sklearn.model_selection": "train_test_split cross_val_score KFold",
    "sklearn.metrics": "accuracy_score confusion_matrix log_loss precision_score recall_score roc_auc_score roc_curve",
}
_IMPORTS |= {name: f"from {home} import {name}" for home, names in _HOMES.items() for name in names.split()}


class ParsedWork:
    """A submission's source, parsed once for all of its tasks."""

    def __init__(self, submission: Submission) -> None:
        self.submission, self.body, self._syntax_error = submission, [], None
        try:
            with warnings.catch_warnings(action="ignore"):
                self.body = ast.parse(submission.source).body if len(submission.source) <= _MOST_CHARACTERS else []
        except SyntaxError as error:
            self._syntax_error = error
        except (ValueError, RecursionError, MemoryError):
            pass
        self._statements = list(top_level(self.body))
        self._graph = StatementGraph(self._statements)
        self.definitions: dict[str, list[ast.stmt]] = {}
        for statement in self._statements:
            for name in defined_by(statement.node):
                self.definitions.setdefault(name, []).append(statement.node)

    @functools.cached_property
    def code(self) -> ParsedSource:
        return ParsedSource(self.submission.source, ast.Module(self.body, []))

    def behind(self, names: Collection[str]) -> list[ast.stmt]:
        """The statements that these names rest on."""
        return [self._statements[number].node for number in sorted(self._graph.behind(names))]

    def around(self, names: Collection[str]) -> list[ast.stmt]:
        """With the rest of the cells that set them: a fault may leave a statement with no effect on the answer."""
        behind, cell_of = self.behind(names), self.submission.cell_and_line
        setters = (one for one in behind if not isinstance(one, DEFINITIONS) and {*defined_by(one)} & {*names})
        cells = {cell_of(one.lineno)[0] for one in setters} - {0}
        near = [one.node for one in self._statements if cell_of(one.line)[0] in cells and _has_effect(one.node)]
        return sorted({*behind, *near}, key=lambda one: (one.lineno, one.col_offset))

    def function(self, name: str) -> ast.FunctionDef | None:
        last = self.definitions.get(name, [None])[-1]
        return last if isinstance(last, ast.FunctionDef) and not last.decorator_list else None

    def unreadable(self) -> Cause:
        error = self._syntax_error
        return _unreadable("your file", self.submission.place(error.lineno or 1), error) if error else NO_CAUSE

    def out_of_reach(self, name: str, may_repeat: bool) -> Cause:
        """Why an answer that the student did write never runs. `may_repeat` if the name serves several questions."""
        place, written = self.submission.place, self.definitions.get(name, [])
        if self._syntax_error:
            return self.unreadable()
        if written and not _is_stub(written[-1]):
            return NO_CAUSE
        if not may_repeat and (answer := next((node for node in written if not _is_stub(node)), None)):
            text = f"Your {name} at {place(answer.lineno)} is replaced by an unwritten copy below it."
            return Cause("stub_below_answer", f"{text} Delete the copy, at {place(written[-1].lineno)}.")
        for cell in self.submission.unread:
            if re.search(rf"^\s*(def {name}\b|class {name}\b|{name} *=)", cell.source, re.MULTILINE):
                where = f"{self.submission.name}, cell {cell.number}"
                if cell.is_text:
                    text = f"Your {name} is in a text cell ({where}), which does not run. Make that a code cell."
                    return Cause("answer_in_text_cell", text)
                try:
                    parse(re.sub(r"(?m)^[%!].*", "", cell.source))
                except SyntaxError as error:
                    return _unreadable(f"the cell with {name}", f"{where}, line {error.lineno}", error)
        return NO_CAUSE

    def replaced(self, name: str) -> Cause:
        """Of a function that could not be called."""
        match self.definitions.get(name):
            case [*_, ast.FunctionDef(), ast.Assign() as later]:
                text = f"{self.submission.place(later.lineno)} puts a value in place of your function {name}."
                return Cause("function_replaced", f"{text} Give that variable another name.")
        return NO_CAUSE

    def not_defined(self, name: str, asked: Collection[str]) -> Cause:
        if not self.body or not self._is_unknown(name):
            return NO_CAUSE
        return missing_name(self.submission.name, name, [own for own in self.definitions if own not in asked])

    def unknown_name(self, names: Collection[str]) -> Cause:
        """The first name that the code behind `names` is bound to use, though nothing defines it."""
        for statement in self.behind(names):
            for node in _always_run(statement):
                if isinstance(node, ast.Name) and self._is_unknown(node.id):
                    cause = self.explain_unknown(node.id)
                    return cause._replace(text=f"{self.submission.place(node.lineno)}: {cause.text}")
        return NO_CAUSE

    def explain_unknown(self, name: str) -> Cause:
        if not self._is_unknown(name):
            return NO_CAUSE
        if name in _IMPORTS:
            return Cause("missing_import", f"`{name}` is never imported. Add `{_IMPORTS[name]}` at the top.")
        text = f"`{clean(name, 60)}` is never defined or imported."
        known = {known.lower(): known for known in sorted({*self._bound, "True", "False", "None", "print", "range"})}
        if near := difflib.get_close_matches(name.lower(), known, 1, 0.8):
            other = clean(known[near[0]], 60)
            if isinstance(self.definitions.get(other, [None])[-1], ast.ImportFrom):
                return Cause(MISSPELT, f"{text} The `import` has `{other}`: one of the two is misspelt.")
            return Cause(MISSPELT, f"{text} Did you mean `{other}`?")
        return Cause("undefined_name", f"{text} Check its spelling. Text needs quotation marks.")

    def never_returns(self, name: str) -> Cause:
        """Of a function that should give a value."""
        if not (function := self.function(name)) or _is_stub(function) or isinstance(function.body[-1], ast.Raise):
            return NO_CAUSE
        nodes = list(ast.walk(function))
        results = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes) or not all(map(_is_print, results)):
            return NO_CAUSE
        if any(map(_is_print, nodes)):
            return Cause(PRINTED.code, f"{name} prints, but returns nothing. Use `return` in place of `print`.")
        return Cause(NO_RETURN.code, f"{name} has no `return`, so it gives None.")

    def leaves_out(self, name: str, reference: "ParsedWork") -> Cause:
        """Why a function that gives wrong answers cannot give right ones: part of its input is never looked at."""
        own, right = self.function(name), reference.function(name)
        if not own or not right or self._hides_names:
            return NO_CAUSE
        for loop in (node for node in own.body if isinstance(node, ast.For)):
            if isinstance(loop.body[-1], ast.Return) and not any(isinstance(n, ast.Continue) for n in ast.walk(loop)):
                text = "This `return` is inside the loop, so it ends the function in the first round."
                return Cause("return_in_loop", f"{self.submission.place(loop.body[-1].lineno)}: {text}")
        used, needed = ({node.id for node in ast.walk(one) if isinstance(node, ast.Name)} for one in (own, right))
        texts = [node.value for node in ast.walk(own) if isinstance(node, ast.Constant) and type(node.value) is str]
        used |= {name for text in texts for name in re.findall(r"@(\w+)", text)}  # as in pandas' `query`
        for ours, theirs in zip(own.args.args, right.args.args, strict=False):
            if used and ours.arg not in used and theirs.arg in needed:
                return Cause("argument_unused", f"{name} never uses its argument `{clean(ours.arg, 60)}`.")
        return NO_CAUSE

    def returns_a_value(self, name: str) -> bool:
        """Whether a function ends in `return something`, so that its None has another cause than a missing return."""
        function = self.function(name)
        return bool(function and _gives_a_value(function.body[-1]))

    def returns_from_a_loop(self, name: str) -> bool:
        """Whether a function ends in a loop that holds all its `return`s, each with a value."""
        function = self.function(name)
        if not function or not isinstance(loop := function.body[-1], ast.For | ast.While):
            return False
        returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
        return bool(returns) and all(_gives_a_value(one) and one.lineno >= loop.lineno for one in returns)

    def _is_unknown(self, name: str) -> bool:
        is_elsewhere = any(name in cell.source for cell in self.submission.unread)
        return name not in _GIVEN and name not in self._bound and not is_elsewhere and not self._hides_names

    @functools.cached_property
    def _hides_names(self) -> bool:
        return bool(_HIDES_NAMES.search(self.submission.source))

    @functools.cached_property
    def _bound(self) -> set[str]:
        """Every name that is given a value anywhere, in whichever scope."""
        bound = set()
        for node in ast.walk(self.code.tree):
            if isinstance(node, ast.Name):
                bound.add(node.id if isinstance(node.ctx, ast.Store) else "")
            elif isinstance(node, ast.alias):
                bound.update(defined_by(node))
            elif not isinstance(node, ast.keyword):
                bound.add(
                    getattr(node, "arg", None) or getattr(node, "name", None) or getattr(node, "rest", None) or ""
                )
        return bound - {""}


def missing_name(file: str, name: str, others: Collection[str]) -> Cause:
    """`others` are the student's own names, of which one may be a misspelling."""
    text, by_letters = f"{file} does not define {name}.", {other.lower(): other for other in others}
    if near := difflib.get_close_matches(name.lower(), by_letters, 1, 0.75):
        return Cause(MISSPELT, f"{text} It has {clean(by_letters[near[0]], 60)}: rename that to {name}.")
    return Cause(NOT_DEFINED, f"{text} Add it, with exactly that name.")


def _unreadable(what: str, place: str, error: SyntaxError) -> Cause:
    cause = known_error(f"{type(error).__name__}: {error.msg}", error.text or "")
    text = f"Python cannot read {what}. {place}: {clean(str(error.msg))}\n{cause.text}"
    return Cause(cause.code or SYNTAX_ERROR, text.strip())


def _is_stub(node: ast.stmt) -> bool:
    return all(map(is_placeholder, node.body if isinstance(node, FUNCTIONS) else [node]))


def _has_effect(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(_, name))):
            return name not in ("check", "show", "head")
    return isinstance(node, ast.Assign | ast.AugAssign | ast.For | ast.While | ast.If)


def _gives_a_value(node: ast.stmt) -> bool:
    return isinstance(node, ast.Return) and node.value is not None and not _is_print(node.value)


def _is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def _always_run(statement: ast.stmt) -> Iterator[ast.AST]:
    """Without what runs only on some inputs, and without annotations."""
    pending: list[ast.AST] = [statement]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, _CONDITIONAL):
            parts: list[ast.AST] = [node.test] if isinstance(node, ast.If | ast.While | ast.IfExp) else []
        else:
            skipped = getattr(node, "returns", None), getattr(node, "annotation", None)
            parts = [part for part in ast.iter_child_nodes(node) if part not in skipped]
        pending += reversed(parts)
