"""The changes that right answers suggest: a step or a setting that they have, or another function or value."""

import ast
import contextlib
import math
import re
import sys
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from grader.source.edits.expressions import with_argument
from grader.source.edits.flow import COUNTER, DICT, LIST, Flow, Place, Value, is_column, table_behind, values_in
from grader.source.edits.right_answers import RightAnswers, TooMuch
from grader.source.edits.text import ParsedSource, Splice
from grader.source.imports import packages_imported_by

REWRITE = "rewrite"  # the kind of change that puts one whole expression for another
_MOST_IN_A_STEP, _MOST_IN_A_PART = 12, 5  # borrowed expressions: more would be a new answer, and no repair
_LIKELY, _NEGLIGIBLE = 8.0, 0.4  # beside the likelihoods of `repairs`
_WORD = re.compile(r"[A-Za-z_]\w*")
_PACKAGE = re.compile(r"__import__\('(\w+)")
_SAME, _CLOSE, _AKIN = 1.0, 0.7, 0.3


class Suggestion(NamedTuple):
    kind: str
    likelihood: float
    splice: Splice
    borrowed: Value | None = None  # what it takes from a right answer


class Suggester:
    """`flow` is of the student's `code`, and `share` says how many of the right answers have each trait."""

    def __init__(self, code: ParsedSource, flow: Flow, right: RightAnswers, share: Mapping[Hashable, float]) -> None:
        self._code, self._flow, self._right, self._share = code, flow, right, share
        self._traits, self._used = flow.traits(), values_in(*flow.results)
        self._lacking = [(right.known[key], one) for key, one in right.origins.items() if key not in self._traits]
        words = {word for value in flow.values.values() for word in re.findall(r"[\w.]+", value.head)}
        # The names and numbers that the right answers have and the student lacks, each with a likelihood.
        lacking = {value.head.strip("'"): value for value, _ in self._lacking if not value.parts}
        new = {word: _LIKELY * share.get(value.head, 0) ** 2 for word, value in lacking.items() if word not in words}
        self._texts = {word: new[word] for word in new if lacking[word].inputs and word.isidentifier()}
        self._numbers = {word: new[word] for word in new if word[:1].isdigit() and not lacking[word].inputs}
        indexed = (
            one.values.get(one.node.value) for one in flow.places if isinstance(one.node, ast.Subscript | ast.Attribute)
        )
        self._tables = {value for value in indexed if value and value.head[0] == "$"}  # as `train` and `test`
        self._packages = packages_imported_by(code.source) | sys.stdlib_module_names
        self._packages |= {"numpy"} if "pandas" in self._packages else set()
        self._variables: dict[int, dict[int, ast.Name]] = {}  # of each scope, by their values' keys
        self._compared = {
            part for node, *_ in flow.places if isinstance(node, ast.Compare) for part in ast.iter_child_nodes(node)
        }

    def at(self, place: Place) -> Iterator[Suggestion]:
        node, value = place.node, place.values[place.node]
        yield from self._other_words(place)
        if value.is_library or isinstance(node, ast.Constant | ast.Slice):
            return
        is_open = not isinstance(node, ast.Name) and not self._calls_own_helper(node)
        yield from self._extra_steps(place, value) if is_open else self._neighbours(place, value)
        for other, origin in self._lacking:
            if value.inputs & other.inputs:
                yield from self._missing_step(place, value, other, origin)
            if is_open:
                compare = self._other_parts if other.head == value.head else self._other_head
                yield from compare(place, value, other, origin)

    def special_cases(self, function: ast.FunctionDef) -> Iterator[Suggestion]:
        """An `if` with which a right answer deals with some input at once."""
        code, inside = self._code, set(ast.walk(function))
        if not (start := next((place for place in self._flow.places if place.node in inside), None)):
            return
        line = function.body[ast.get_docstring(function) is not None :][0].lineno
        for test, answer in (case for flow in self._right.flows for case in flow.special_cases.get(function.name, [])):
            value = test.values[test.node]
            for condition, _ in self._borrowed(start, test, {}, _MOST_IN_A_STEP):
                for text, _ in self._borrowed(start, answer, {}, _MOST_IN_A_PART):
                    case = f"{code.indent(line)}if {condition}: {'raise' if 'Error' in text else 'return'} {text}"
                    likelihood = 0.5 if value.key in self._traits else _LIKELY / 2
                    yield Suggestion("special_case", likelihood, code.insert_after(line - 1, [case]), value)

    def _other_words(self, place: Place) -> Iterator[Suggestion]:
        """Another column, label or number, also inside a formula."""
        code, stretches = self._code, []
        is_a_limit = place.node in self._compared and place.values[place.node].head[0] == "$"
        is_a_number = type(getattr(place.node, "value", None)) in (int, float)
        for word, likelihood in self._numbers.items() if is_a_limit or is_a_number else ():
            factor = 0.1 if is_a_number and place.values[place.node].head in self._share else 0.5
            yield Suggestion("part", factor * likelihood, code.replace(place.node, word))
        match place.node:
            case ast.Constant(str(text)) if text.isidentifier() or "~" in text:
                start, end = code.start(place.node), code.end(place.node)
                stretches = [found.span() for found in _WORD.finditer(code.source, start, end)]
                for word, likelihood in self._texts.items() if "~" in text else ():
                    yield Suggestion("missing_term", likelihood / 2, Splice(end - 1, end - 1, f" + {word}"))
            case ast.Attribute(owner, name) if owner in place.values and is_column(name, place.values[owner]):
                stretches = [(code.end(place.node) - len(name), code.end(place.node))]
        for start, end in stretches:
            factor = 0.2 if f"'{code.source[start:end]}'" in self._share else 0.6
            for word, likelihood in self._texts.items():
                yield Suggestion("column", factor * likelihood, Splice(start, end, word))

    def _neighbours(self, place: Place, value: Value) -> Iterator[Suggestion]:
        """A variable in place of one of the same sort, above all of one that the answer owes nothing to."""
        code, node = self._code, place.node
        for name, other in place.scope.items() if isinstance(node, ast.Name) else ():
            if other is not value and other.inputs and (_are_of_a_sort(value, other) or {value, other} <= self._tables):
                yield Suggestion("variable", 3 if other in self._used else 12, code.replace(node, name))
        for sign in "+-" if value.head == COUNTER else ():
            yield Suggestion("off_by_one", 2, code.replace(node, f"({code.text(node)} {sign} 1)"))

    def _extra_steps(self, place: Place, value: Value) -> Iterator[Suggestion]:
        code, node, parts = self._code, place.node, _operands(place)
        likelihood = 0.3 if value.key in self._share else 1.5 if value.head in self._share else 6
        match node:
            case ast.List(items) if len(items) > 1:
                for item in items:
                    rest = ", ".join(code.text(other) for other in items if other is not item)
                    yield Suggestion("unwrap", likelihood / 2, code.replace(node, f"[{rest}]"))
                for text in self._texts if all(part.head[0] == "'" for _, part in value.parts) else ():
                    more = f"{code.text(items[-1])}, {text!r}"
                    yield Suggestion("part", self._texts[text], code.replace(items[-1], more))
            case ast.Call() | ast.Attribute(attr="T") | ast.BinOp() if value.head not in ("append", "sort", "fit"):
                if sum(bool(place.values[part].inputs) for part in parts) > 1:
                    likelihood = min(likelihood, 1.5)
                for part in parts if isinstance(node, ast.BinOp) else parts[:1]:
                    if not isinstance(part, ast.Constant):
                        yield Suggestion("unwrap", likelihood, code.replace(node, code.operand(part)))

    def _missing_step(self, place: Place, value: Value, step: Value, origin: Place) -> Iterator[Suggestion]:
        if place.node in self._compared and isinstance(origin.node, ast.Compare):
            return
        is_new = step.head not in self._traits
        for slot, part in step.parts if step.head not in (DICT, LIST) else ():
            if (step.head, slot, value.key) in self._traits:  # it is taken already, somewhere else
                continue
            likeness = _likeness(value, part)
            if not likeness and is_new and part.inputs == step.inputs and part.inputs & value.inputs:
                likeness = 0.2 * self._share[step.head]
            if (likelihood := _LIKELY * likeness * self._share[step.head, slot, part.head] ** 0.5) >= 1.5:
                most = _MOST_IN_A_STEP if likeness > _AKIN else _MOST_IN_A_PART
                for text, factor in self._borrowed(place, origin, {part.key: place.node}, most):
                    # Every right answer starts from the arguments, so each has some long step that fits on one.
                    likelihood *= factor ** (1.5 if value.head[0] == "$" else 0.5) * (1 if is_new else 0.6)
                    yield Suggestion("step", likelihood, self._code.replace(place.node, text), step)

    def _other_head(self, place: Place, value: Value, other: Value, origin: Place) -> Iterator[Suggestion]:
        """Another operator or function, on the same parts."""
        code, node, wanted = self._code, place.node, origin.node
        if not isinstance(wanted, ast.Call | ast.BinOp | ast.Attribute) or not value.inputs & other.inputs:
            return
        likeness = max((_likeness(a, b) for _, a in value.parts for _, b in other.parts), default=0)
        likelihood = _LIKELY * likeness * self._share[other.head] ** 0.5
        likelihood *= (0.3 if value.head in self._share else 1) * (0.4 if other.head in self._traits else 1)
        likelihood *= 10 if value.head.lower() == other.head.lower() else 1
        if likelihood < _NEGLIGIBLE or len(ours := _operands(place)) != len(theirs := _operands(origin)):
            return
        own: Any = getattr(node, "func", node)
        new: Any = getattr(wanted, "func", wanted)
        are_attributes = type(node) is type(wanted) and isinstance(own, ast.Attribute) and hasattr(new, "attr")
        if are_attributes and (own.value in ours or new.value in theirs or other.head in ("plot", "scatter")):
            yield Suggestion("head", likelihood, Splice(code.end(own) - len(own.attr), code.end(own), new.attr))
        elif isinstance(node, ast.Call) and isinstance(wanted, ast.Call) and node.keywords:
            for text, _ in self._borrowed(place, origin._replace(node=new), {}, 1):
                yield Suggestion("head", likelihood, code.replace(own, text))
        elif isinstance(node, ast.Call | ast.BinOp):
            for text, _ in self._borrowed(place, origin, dict(zip(theirs, ours, strict=True)), _MOST_IN_A_PART):
                yield Suggestion("head", likelihood, code.replace(node, text))

    def _other_parts(self, place: Place, value: Value, other: Value, origin: Place) -> Iterator[Suggestion]:
        """The same operator or function, with one part as a right answer has it."""
        code, node = self._code, place.node
        ours, theirs = ({one.values[n]: n for n in _children(one.node) if n in one.values} for one in (place, origin))
        same = {*other.parts} & {*value.parts}
        is_near = bool(same) or not value.parts
        for slot, wanted in (one for one in other.parts if one not in same and one[1] in theirs):
            likelihood = _LIKELY * (1 if is_near else 0.4) * self._share[value.head, slot, wanted.head] ** 0.5
            likelihood *= 0.4 if value.key in self._share and value.inputs else 1
            if likelihood < _NEGLIGIBLE:
                continue
            piece = origin._replace(node=theirs[wanted])
            olds = [part for at, part in value.parts if at == slot and (at, part) not in same]
            for part in (part for part in olds if part in ours):
                yield from self._in_place_of(place._replace(node=ours[part]), piece, likelihood)
            if is_near and not olds and isinstance(node, ast.Call):
                named = f"{slot}=" if isinstance(slot, str) else ""
                for text, _ in self._borrowed(place, piece, {}, _MOST_IN_A_PART):
                    yield Suggestion("setting", likelihood, with_argument(code, node, named + text))
                for word in node.keywords if named else ():
                    if word.arg and word.arg not in dict(other.parts):
                        at = code.start(word)
                        yield Suggestion("setting", likelihood, Splice(at, at + len(word.arg), str(slot)))

    def _in_place_of(self, place: Place, piece: Place, likelihood: float) -> Iterator[Suggestion]:
        part, wanted = place.values[place.node], piece.values[piece.node]
        for name, known in place.scope.items():
            if (likeness := _likeness(known, wanted)) > (_AKIN if part.parts else 0):
                yield Suggestion("variable", likelihood * likeness, self._code.replace(place.node, name))
        if part.head[0] == "'" and " " in part.head:  # a formula, or a query: see `_other_words`
            return
        # With the same head, the fault lies further in.
        if (part.head != wanted.head or part.head == LIST) and not any(
            map(self._calls_own_helper, ast.walk(place.node))
        ):
            most = _MOST_IN_A_PART if part.inputs or wanted.head == LIST else 3
            inside = {place.values[node].key: node for node in ast.walk(place.node) if node in place.values}
            kind = REWRITE if part.parts and wanted.parts and wanted.head != LIST else "part"
            for text, factor in self._borrowed(place, piece, inside, most):
                yield Suggestion(kind, likelihood * factor, self._code.replace(place.node, text), wanted)

    def _calls_own_helper(self, node: ast.AST) -> bool:
        """To go round the student's own function would hide a fault in it, not find one."""
        name = getattr(getattr(node, "func", None), "id", None)
        return name in self._flow.functions and name not in self._right.functions

    def _borrowed(self, place: Place, piece: Place, own: dict[Any, Any], most: int) -> Iterator[tuple[str, float]]:
        """The piece as it could stand in that place, if it can, with a factor of likelihood for its size."""
        if (variables := self._variables.get(id(place.scope))) is None:
            variables = self._variables[id(place.scope)] = {v.key: ast.Name(name) for name, v in place.scope.items()}
        with contextlib.suppress(TooMuch):
            text, size = self._right.borrow(piece, variables | own, self._flow.functions, most)
            # To load another library takes longer than the whole search, and its names mean nothing to the student.
            if self._packages.issuperset(_PACKAGE.findall(text)):
                yield text, math.exp(-0.2 * (size - 1))


def _likeness(one: Value, other: Value) -> float:
    if not one.inputs & other.inputs:
        return 0
    if one.key == other.key:
        return _SAME
    if one.inputs == other.inputs and one.parts and other.parts:
        return _CLOSE if one.head == other.head else _AKIN
    return _AKIN if one.head == other.head else 0


def _are_of_a_sort(one: Value, other: Value) -> bool:
    """Made in the same way, or each an argument, some of its rows, or a list of names."""
    roots = [table_behind(value).head for value in (one, other)]
    are_given = all(root[0] == "$" or root == LIST for root in roots)
    return one.head == other.head or (are_given and bool(one.parts or other.parts))


def _operands(place: Place) -> list[ast.expr]:
    """What a call, an attribute or an operator works on, without its settings."""
    node = place.node
    parts = [*ast.iter_child_nodes(node.func), *node.args] if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    found = (one for one in parts if isinstance(one, ast.expr) and one in place.values)
    return [one for one in found if not place.values[one].is_library]


def _children(node: ast.AST) -> Iterator[ast.expr]:
    """The expressions whose values are the parts of this one's."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            yield child
        if isinstance(child, ast.keyword | ast.Tuple) or child is getattr(node, "func", None):
            yield from _children(child)
