"""Check that the stub asks for the functions that the reference defines."""

import ast
import copy
from collections.abc import Collection, Iterator

from grader.authoring.problem import Problem
from grader.authoring.python_file import PythonFile
from grader.source.statements import Function


def signature_problems(stub: PythonFile, reference: PythonFile, tasks: Collection[str]) -> Iterator[Problem]:
    for name, function in stub.functions.items():
        if name in reference.functions:
            own, other = _parameters(function), _parameters(reference.functions[name])
            if own != other:
                text = f"the stub has {name}({own}), but the reference has {name}({other}). Make them the same."
                yield Problem(stub.path, text, function.lineno)
        # A method may be inherited, and a function may be bound by an assignment or an import.
        elif "." not in name and not reference.binds(name):
            text = f"the stub has {name}(), which the reference lacks. Add it there, or correct the name."
            yield Problem(stub.path, text, function.lineno)
    for name, function in reference.functions.items():
        if name in tasks and not stub.binds(name):
            text = f"the stub lacks a task's function. Add `def {name}({_parameters(function)}):`."
            yield Problem(stub.path, text)


def _parameters(function: Function) -> str:
    """Names, kinds and defaults. Annotations do not change how a function is called."""
    arguments = copy.deepcopy(function.args)
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(arguments)
