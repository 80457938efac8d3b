"""Tell whether a text that is about to be compiled in the judge is the author's or a student's.

The reference's run shows which texts a suite and its libraries compile. In a student's run, any other text counts
as the student's unless it plainly is not, so it does not matter how it travelled or what was done to it on the way.
"""

import ast
import contextlib
import hashlib
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import Any

from grader.judge.runner.student import StudentProcess

_WORD, _NUMBER = re.compile(r"\w+"), re.compile(r"(?<![\w.])\d+\.?\d*(e-?\d+)?")
_MOST_ITEMS, _MOST_CHARACTERS = 200, 100_000
_INERT = (
    *(ast.Module, ast.Expr, ast.Constant, ast.List, ast.Tuple, ast.Subscript, ast.UnaryOp, ast.BoolOp, ast.Compare),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context),
)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class TextOrigin:
    def __init__(self, student: StudentProcess, suite_text: str, of_reference: bool) -> None:
        self._student, self._suite_text, self._of_reference = student, suite_text, of_reference
        self.authors: set[str] = student.baseline.authors_texts if student.baseline else set()
        self.files: set[str] = set()  # in the scratch folder, that this test has opened
        self._earlier_answers: set[str] = set()

    def end_test(self) -> None:
        """A fixture may keep an answer for a later test."""
        if not self._student.baseline:
            self._earlier_answers.update(map(_words, self.answered_texts()))
        self.files.clear()

    def reference_did_too(self, key: str) -> bool:
        """Whether the reference's run did this too. That run records it, and public checks have none to ask."""
        if self._of_reference:
            self.authors.add(key)
        return key in self.authors or not self._student.baseline

    def is_students(
        self, text: str, library_was_given: Iterable[str] | None = None, literals: Iterable[str] = ()
    ) -> bool:
        """`literals` are those of the texts given to a library that are constants of the suite's."""
        key = hashlib.sha256(_NUMBER.sub("0", text).encode(errors="replace")).hexdigest()[:32]
        if key in self.authors and not self._of_reference:
            return False
        if library_was_given is None and any(quote + text + quote in self._suite_text for quote in "'\""):
            return False
        is_written_out = not self._student.baseline and any(_words(text) in _words(one) for one in literals)
        if not is_written_out and self._echoes_an_answer(text, library_was_given):
            return True
        if self._of_reference:
            return not self.reference_did_too(key)
        # A library may write a function only once in a process, so the reference's run can have missed it.
        is_generated = library_was_given is not None and has_definitions(text)
        return not (is_generated or is_written_out or _is_inert(text) or _bare(text) in _bare(self._suite_text))

    def _echoes_an_answer(self, text: str, given: Iterable[str] | None) -> bool:
        said = {*self._earlier_answers, *map(_words, self.answered_texts()), *map(_words, self._file_texts())}
        words = _words(text)
        if given is None and words in said:
            return True
        # A number, or one word such as a column's name, may well be in both by chance.
        whole = [words, *map(_words, given or ())]
        if any(answer in one for answer in filter(_is_phrase, said) for one in whole):
            return True
        return _is_phrase(words) and any(words in answer for answer in said)

    def answered_texts(self) -> Iterator[str]:
        """The texts and paths in this test's latest answers, and in their first items."""
        for call in tuple(self._student.log.recent):
            yield from _texts_in(call.value)
            yield from call.printed.splitlines()

    def _file_texts(self) -> Iterator[str]:
        for path in tuple(self.files):
            with contextlib.suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
                yield file.read(_MOST_CHARACTERS)


def _texts_in(answer: Any) -> Iterator[str]:
    values = [answer]
    for value in values:
        kind = type(value)
        if issubclass(kind, str | PurePath) and kind.__module__.partition(".")[0] in ("builtins", "pathlib", "numpy"):
            yield str(value)[:_MOST_CHARACTERS]
        elif kind in (dict, list, tuple, set):
            items = chain(value.values(), value) if kind is dict else value
            values += islice(items, _MOST_ITEMS - len(values))


def _words(text: str) -> str:
    """Without case, layout or operators, which libraries and suites rewrite."""
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def _bare(text: str) -> str:
    return "".join(text.split())


def _is_phrase(words: str) -> bool:
    return " " in words.strip() and any(map(str.isalpha, words))


def _tree(text: str) -> ast.Module | None:
    try:
        return ast.parse(text.strip()) if len(text) <= _MOST_CHARACTERS else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def has_definitions(text: str) -> bool:
    tree = _tree(text)
    return bool(tree and any(isinstance(node, _DEFINITIONS) for node in tree.body))


def _is_inert(text: str) -> bool:
    """Whether it calls nothing and builds nothing large, like `age > 30` or the annotation `list[np.ndarray]`."""

    def is_inert(node: ast.AST) -> bool:
        match node:
            case ast.Name(name) | ast.Attribute(ast.Name(), name):
                return not name.startswith("_")
            case ast.BinOp(left, operator, right):
                literals = [getattr(side, "value", 0) if not hasattr(side, "elts") else "" for side in (left, right)]
                return not isinstance(operator, ast.Pow | ast.LShift) and not {str, bytes} & set(map(type, literals))
        return isinstance(node, _INERT)

    tree = _tree(text)
    return bool(tree and all(map(is_inert, ast.walk(tree))))
