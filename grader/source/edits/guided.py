"""Changes that bring a student's code nearer to right answers, the likeliest first. Only running one can tell."""

import ast
import contextlib
import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.source.edits.flow import DICT, LIST, MOST_PLACES, Flow, Value, values_in
from grader.source.edits.repairs import is_literal_answer, repairs_of
from grader.source.edits.right_answers import RightAnswers
from grader.source.edits.suggestions import REWRITE, Suggester
from grader.source.edits.text import ParsedSource, Splice

_MOST_WEIGHED, _LEAST_LIKELIHOOD = 50, 0.4
# Here and in `_gain`, the figures come from a logistic fit to some 150 made-up mistakes whose repairs are known.
_BY_KIND = {"function": 5, "swapped": 5, "branch_order": 2.5, "operator": 2, "grouping": 2, "extra_line": 0.4}
_BY_KIND |= {
    "returned": 0.5,
    "off_by_one": 0.5,
    "index": 0.7,
    "axis": 0.5,
    "empty": 0.3,
    "unassigned": 0.3,
    "no_return": 0.3,
}


class Change(NamedTuple):
    kind: str
    likelihood: float
    splices: tuple[Splice, ...]
    borrowed: Value | None = None  # what it takes from a right answer


class GuidedSearch:
    """`statements` are those of `code` that the task rests on, and `suspects` the ones that may be changed."""

    def __init__(
        self, code: ParsedSource, statements: Sequence[ast.stmt], suspects: Sequence[ast.stmt], right: RightAnswers
    ) -> None:
        self._code, self._statements, self._right, self._known = code, statements, right, dict(right.known)
        self._suspects = [statement for statement in suspects if not is_literal_answer(statement)]
        self._flow = Flow(statements, right.names, self._known)
        self._traits = self._flow.traits()
        self._share, likeness = right.shares(self._traits)
        self._trust = min(1, 0.3 + 2 * likeness)  # in what the right answers suggest
        nodes = {node for statement in self._suspects for node in ast.walk(statement)}
        self._places = {place.node: place for place in reversed(self._flow.places) if place.node in nodes}

    def ranked(
        self, others: Iterable[Change], by_line: Mapping[int, float], wrong_parts: Sequence[bool]
    ) -> list[Change]:
        """With `others` among them. `by_line` has factors of likelihood, and `wrong_parts` are of the answer."""
        if len(self._flow.places) > MOST_PLACES:
            return list(others)
        source, found = self._code.source, dict[tuple[Splice, ...], Change]()
        doubt, changes = self._doubt_by_line(wrong_parts), list(self._single_changes())
        for change in (*others, *changes, *self._everywhere(changes), *self._exchanges()):
            if change.likelihood and any(source[one.start : one.end] != one.text for one in change.splices):
                line = change.splices[0].first_line(source)
                likelihood = change.likelihood * by_line.get(line, 1) * doubt.get(line, 1)
                first = found.get(change.splices, change._replace(likelihood=0))
                found[change.splices] = first._replace(likelihood=max(likelihood, first.likelihood))
        weighed: dict[Hashable, Change] = {}
        ordered = _likeliest_first(found.values())
        for change in ordered[:_MOST_WEIGHED]:
            with contextlib.suppress(SyntaxError):
                traits = Flow(self.changed(change), self._right.names, self._known).traits()
                effect = change.splices if traits == self._traits else frozenset(traits ^ self._traits)
                weighed.setdefault(effect, change._replace(likelihood=change.likelihood * self._gain(change, traits)))
        rest = (change._replace(likelihood=change.likelihood / 4) for change in ordered[_MOST_WEIGHED:])
        return _likeliest_first(one for one in (*weighed.values(), *rest) if one.likelihood >= _LEAST_LIKELIHOOD)

    def uses(self, function: str) -> bool:
        return function in self._traits

    def changed(self, change: Change) -> list[ast.stmt]:
        """The statements as they are afterwards."""
        texts = self._texts(change)
        return [new for one in self._statements for new in (ast.parse(texts[one]).body if one in texts else [one])]

    def changed_text(self, change: Change) -> str:
        return "\n".join(self._texts(change).values())

    def _texts(self, change: Change) -> dict[ast.stmt, str]:
        code, texts = self._code, dict[ast.stmt, str]()
        for statement in self._statements:
            start, end = code.offset(statement.lineno), code.end_of_line(statement.end_lineno or statement.lineno)
            for one in sorted((one for one in change.splices if start <= one.start <= end), reverse=True):
                text = texts.get(statement, code.source[start : end + 1])
                texts[statement] = Splice(one.start - start, one.end - start, one.text).apply(text)
        return texts

    def _gain(self, change: Change, traits: set[Hashable]) -> float:
        """A factor of likelihood: by how much the code comes to look more like the right answers."""
        share, new, gone = self._share, traits - self._traits, self._traits - traits
        if not new and not gone:
            return 0.2 if change.kind else 1
        # A borrowed piece is bound to look right, and what only some right answers have is a matter of style.
        given = {trait for value in values_in(change.borrowed) for trait in value.traits}
        won = math.fsum(share.get(trait, 0) ** 2 for trait in new - given)
        lost = math.fsum(share.get(trait, 0) for trait in gone)
        odd_before, odd_after = (sum(trait not in share for trait in some) for some in (gone, new))
        score = math.asinh(won) - math.asinh(lost) + math.asinh(odd_before) - 0.85 * math.asinh(odd_after)
        factor = math.exp(self._trust * score) * (0.5 if change.borrowed else 1)
        if change.kind == REWRITE:  # only where nothing smaller helps, as little can be said of it
            return min(factor / 4, 2)
        return factor if change.kind else max(factor, 0.5)

    def _doubt_by_line(self, wrong_parts: Sequence[bool]) -> dict[int, float]:
        """Less for a line that is just as in a right answer, or that feeds a part of the answer which is right."""
        keys = defaultdict[int, set[int]](set)
        for node, place in self._places.items():
            keys[node.lineno].add(place.values[node].key)
        doubt = {line: 0.2 for line in keys if keys[line] <= self._share.keys()}
        results = self._flow.results
        if results and results[-1].head in (LIST, DICT) and len(results[-1].parts) == len(wrong_parts):
            parts = list(zip(results[-1].parts, wrong_parts, strict=True))
            right, wrong = (
                {value.key for value in values_in(*(part for (_, part), is_wrong in parts if is_wrong is wanted))}
                for wanted in (False, True)
            )
            for line in keys if right else ():
                doubt[line] = 2 if keys[line] & wrong - right else 0.4 if keys[line] <= wrong else 0.1
        return doubt

    def _single_changes(self) -> Iterator[Change]:
        suggester = Suggester(self._code, self._flow, self._right, self._share)
        suggestions = [one for place in self._places.values() for one in suggester.at(place)]
        for statement in self._suspects:
            for edit in repairs_of(self._code, statement):
                yield Change(edit.kind, edit.likelihood * _BY_KIND.get(edit.kind, 1), (edit.splice,))
            if isinstance(statement, ast.FunctionDef):
                suggestions += suggester.special_cases(statement)
        yield from (Change(one.kind, one.likelihood, (one.splice,), one.borrowed) for one in suggestions)

    def _everywhere(self, changes: list[Change]) -> Iterator[Change]:
        """One habit, in several places: all over the code, or on one line."""
        source, groups = self._code.source, defaultdict[tuple[str, str, int], list[Change]](list)
        for change in _likeliest_first(change for change in changes if change.likelihood >= 1):
            (splice,) = change.splices
            old, new = source[splice.start : splice.end], splice.text
            if old and new and change.kind != "variable" and (old in new or new in old):
                old, new = old.replace(min(old, new, key=len), "_"), new.replace(min(old, new, key=len), "_")
            for group in (groups[old, new, 0], groups[old, new, splice.first_line(source)]):
                others = [one.splices[0] for one in group]
                if all(splice.end < one.start or one.end < splice.start for one in others):
                    group += [change] if not group or 2 * change.likelihood >= group[0].likelihood else []
        for group in (group for group in groups.values() if len(group) > 1):
            yield group[-1]._replace(splices=tuple(sorted(change.splices[0] for change in group)))

    def _exchanges(self) -> Iterator[Change]:
        """Two variables or texts of one line, each in the other's place."""
        code, lines = self._code, defaultdict[int, list[ast.expr]](list)
        for node, place in self._places.items():
            is_word = isinstance(node, ast.Name) or isinstance(getattr(node, "value", None), str)
            if is_word and not place.values[node].is_library:
                lines[node.lineno].append(node)
        for nodes in lines.values():
            for one, two in itertools.combinations(sorted(nodes, key=code.start)[:8], 2):
                if type(one) is type(two) and code.text(one) != code.text(two):
                    splices = code.replace(one, code.text(two)), code.replace(two, code.text(one))
                    yield Change("exchanged", 1.5, splices)


def _likeliest_first(changes: Iterable[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: (-change.likelihood, change.splices))
