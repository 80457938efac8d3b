"""Suspects in a class: what `self` holds, the special methods, and what is left to the parent."""

import ast
import difflib
from collections.abc import Iterator, Sequence

from grader.judge.feedback.describe import clean
from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.suspects.brackets import Findings
from grader.source.edits.text import SourceLines, Splice

_SPECIAL = [f"__{name}__" for name in "init str repr eq lt len add sub mul iter next contains getitem hash".split()]  # noqa: SIM905
EMPTY_CONTAINERS = ("[]", "{}", "list()", "dict()", "set()")


def class_suspects(kind: ast.ClassDef, lines: SourceLines, work: ParsedWork) -> Findings:
    methods = {one.name: one for one in kind.body if isinstance(one, ast.FunctionDef)}
    parents = [work.definitions.get(ast.unparse(base), [kind])[-1] for base in kind.bases]
    attributes = {node.attr for one in (kind, *parents) for node in _of_self(one)}
    for method in methods.values():
        yield from _in_heading(method, methods, lines)
        yield from _locals_for_attributes(method, attributes, lines)
        yield from _left_to_the_parent(method, parents, lines)
    for statement in kind.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) if lines.text(value) in EMPTY_CONTAINERS:
                text = f"`{name}` stands in the class, so all objects share one. Set `self.{name}` in `__init__`."
                each = f"def __new__(cls, *a, **k): o = object.__new__(cls); o.{name} = {lines.text(value)}; return o"
                yield "shared_by_all_objects", clean(text, 200), lines.replace(statement, each)


def misspelt_attributes(statements: Sequence[ast.stmt], lines: SourceLines, work: ParsedWork) -> Findings:
    """One that the whole file names only once, and that is like one which the file sets."""
    nodes = [node for one in work.body for node in ast.walk(one) if isinstance(node, ast.Attribute)]
    names, stored = [node.attr for node in nodes], {node.attr for node in nodes if isinstance(node.ctx, ast.Store)}
    for node in (node for one in statements for node in ast.walk(one) if isinstance(node, ast.Attribute)):
        others = sorted(stored - {node.attr}) if names.count(node.attr) == 1 else []
        for other in difflib.get_close_matches(node.attr, others, 1, 0.72):
            text = clean(f"`.{node.attr}` is named nowhere else. Did you mean `.{other}`?", 200)
            yield "misspelt_name", text, Splice(lines.end(node) - len(node.attr), lines.end(node), other)


def _in_heading(method: ast.FunctionDef, methods: dict[str, ast.FunctionDef], lines: SourceLines) -> Findings:
    name, at = method.name, lines.source.index(method.name, lines.start(method) + len("def"))
    if name[0] == "_" and name[-1] == "_" and (name not in _SPECIAL or name == "__int__"):
        for other in difflib.get_close_matches(name, [one for one in _SPECIAL if one not in methods], 1, 0.7):
            text = clean(f"Python looks for `{other}`, with two underscores on each side, and not for `{name}`.", 200)
            yield "misspelt_name", text, Splice(at, at + len(name), other)
    if (
        not method.decorator_list
        and "self" not in [one.arg for one in method.args.args]
        and (any(_of_self(method)) or f"self.{name}(" in lines.source)
    ):
        text = clean(f"A method is given its object first. Put `self` first in the brackets of `def {name}`.", 200)
        opening = lines.source.index("(", at) + 1
        yield "missing_self", text, Splice(opening, opening, "self, ")
    if name == "__eq__" and len(method.args.args) == 2 and "isinstance" not in lines.text(method):
        text = "This takes the other value to be of the same class, but `==` may be given anything. Test that first."
        guard = f"if type({method.args.args[1].arg}) is not type(self): return False"
        yield "missing_case", text, lines.above(method.body[0], guard)


def _locals_for_attributes(method: ast.FunctionDef, attributes: set[str], lines: SourceLines) -> Findings:
    names = [node for node in ast.walk(method) if isinstance(node, ast.Name) and node.id in attributes]
    for node in (node for node in names if isinstance(node.ctx, ast.Store)):
        if not any(one.id == node.id and one.lineno > node.lineno for one in names):
            text = f"Without `self.` in front, `{node.id}` is a variable of this call alone. The object never gets it."
            yield "local_for_attribute", clean(text, 200), lines.replace(node, f"self.{node.id}")


def _left_to_the_parent(method: ast.FunctionDef, parents: list[ast.stmt], lines: SourceLines) -> Findings:
    inherited = (one for parent in parents for one in getattr(parent, "body", ()) if isinstance(one, ast.FunctionDef))
    if not (theirs := next((one for one in inherited if one.name == method.name and one is not method), None)):
        return
    shared = [one.arg for one in theirs.args.args[1:] if one.arg in [own.arg for own in method.args.args]]
    calls = [node for node in ast.walk(method) if getattr(getattr(node, "func", 0), "attr", "") == method.name]
    if method.name == "__init__" and not calls:
        text = "This `__init__` takes the place of the parent's, which never runs. Call it, with `super().__init__`."
        yield "parent_not_started", text, lines.above(method.body[0], f"super().__init__({', '.join(shared)})")
    for call in calls:
        match call:
            case ast.Call(ast.Attribute(ast.Name("self") as owner)):
                text = clean(f"`self.{method.name}` is this very method. The parent's is `super().{method.name}`.", 200)
                yield "self_for_super", text, lines.replace(owner, "super()")
            case ast.Call(_, [*_, last], []) if shared and shared[-1] not in lines.text(call):
                text = clean(f"`{shared[-1]}` is not passed on, so the parent uses its default.", 200)
                yield "wrong_arguments", text, Splice(lines.end(last), lines.end(last), f", {shared[-1]}")


def _of_self(tree: ast.AST) -> Iterator[ast.Attribute]:
    return (one for one in ast.walk(tree) if isinstance(one, ast.Attribute) and getattr(one.value, "id", "") == "self")
