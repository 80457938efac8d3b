"""Run nbgrader's AUTOTEST lines. The reference's run records their values, and a student's must give the same."""

import functools
from types import CodeType
from typing import Any

from grader.judge.runner import guards
from grader.judge.runner.notebook.compiling import compile_expression
from grader.judge.runner.notebook.verdict import as_jupyter_shows
from grader.notebooks.autotests import Templates


class Autotest:
    """For one run of one test. `expected` is what the reference's run recorded, or None in that run itself."""

    def __init__(self, templates: Templates, names: dict[str, Any], expected: list[str] | None) -> None:
        self._templates, self._names, self._expected = templates, names, expected
        self.recorded: list[str] = []

    def __call__(self, snippets: list[str]) -> None:
        templates = self._templates
        if templates.setup and not self.recorded:
            exec(templates.setup, self._names)
        for snippet in snippets:
            kind = self._kind_of(snippet)
            self.recorded.append(kind)
            for template in templates.templates.get(kind) or templates.templates["default"]:
                value = str(self._evaluate(_filled(templates.normalize, _filled(template.test, snippet))))
                if self._expected is not None and value != self._next_expected():
                    raise AssertionError(_filled(template.fail, snippet))
                self.recorded.append(value)

    def _kind_of(self, snippet: str) -> str:
        if self._expected is not None:
            return self._next_expected()
        kind = self._evaluate(_filled(self._templates.dispatch, snippet))
        return as_jupyter_shows(kind) or str(kind)

    def _next_expected(self) -> str:
        return "".join((self._expected or [])[len(self.recorded) :][:1])

    def _evaluate(self, expression: str) -> Any:
        return eval(_compiled(expression), self._names)


@functools.cache
def _filled(template: str, snippet: str) -> str:
    with guards.lifted():
        import jinja2

        return jinja2.Template(template).render(snippet=snippet)


@functools.cache
def _compiled(expression: str) -> CodeType:
    with guards.lifted():
        return compile_expression(expression, "AUTOTEST")
