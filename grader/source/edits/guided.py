"""Changes that bring a student's code nearer to right answers, the likeliest first. Only running one can tell."""

import ast
import contextlib
import functools
import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.source.edits.flow import DICT, LIST, MOST_PLACES, Flow, Value, values_in
from grader.source.edits.omissions import omissions
from grader.source.edits.repairs import is_literal_answer, repairs_of
from grader.source.edits.right_answers import RightAnswers
from grader.source.edits.scope import scope_of
from grader.source.edits.suggestions import REWRITE, Suggester, Suggestion
from grader.source.edits.text import ParsedSource, Splice

_MOST_WEIGHED = 40
# A change to whole statements is the likelier to pass by some roundabout way, and so to be given the wrong words.
_LEAST_LIKELIHOOD, _LEAST_FOR_STATEMENTS = 0.08, 0.4
_OF_STATEMENTS = ("indent", "extra_line", "branch", "returned", "no_return", "unassigned", "empty", REWRITE)
# Here and in `_gain`, the factors come from a logistic fit to some 700 model-written faults whose repairs are known.
_BY_KIND = {
    kind: factor
    for factor, kinds in {
        8: "grouping",
        5: "function",
        3: "term option",
        2: "swapped branch_order pick root edges nesting copy step",
        0.6: "unwrap exchanged indent spelling order probabilities",
        0.3: "index brackets head column",
        0.2: "returned extra_line empty unassigned no_return",
    }.items()
    for kind in kinds.split()
}
_LEAVES_UNUSED, _PUTS_TO_USE = 0.25, 2  # a variable: beginners seldom work out one that the right code would not need
_WORD = re.compile(r"\w+")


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
        (doubt, by_stretch), changes = self._doubts(wrong_parts), list(self._single_changes())
        for change in (*others, *changes, *self._everywhere(changes), *self._exchanges()):
            if change.likelihood and any(source[one.start : one.end] != one.text for one in change.splices):
                line = change.splices[0].first_line(source)
                likelihood, (start, end, _) = change.likelihood * by_line.get(line, 1), change.splices[0]
                if change.kind:
                    inside = (factor for (first, last), factor in by_stretch.items() if first <= start and end <= last)
                    likelihood *= doubt.get(line, 1) * min(inside, default=1) * self._for_variables(change, line)
                first = found.get(change.splices, change._replace(likelihood=0))
                found[change.splices] = first._replace(likelihood=max(likelihood, first.likelihood))
        ordered, weighed, effects = _likeliest_first(found.values()), [], set[frozenset[Hashable]]()
        for change in ordered[:_MOST_WEIGHED]:
            with contextlib.suppress(SyntaxError):
                traits = Flow(self.changed(change), self._right.names, self._known).traits()
                effect = frozenset(traits ^ self._traits)
                factor = self._gain(change, traits) * (0.1 if effect and effect in effects else 1)
                weighed.append(change._replace(likelihood=change.likelihood * factor))
                effects.add(effect)
        rest = (change._replace(likelihood=change.likelihood / 3) for change in ordered[_MOST_WEIGHED:])
        return _likeliest_first(
            change
            for change in (*weighed, *rest)
            if change.likelihood >= (_LEAST_FOR_STATEMENTS if change.kind in _OF_STATEMENTS else _LEAST_LIKELIHOOD)
        )

    def fits(self) -> int:
        """Roughly how many models a call fits."""
        has_loop = any(isinstance(node, ast.For) for statement in self._suspects for node in ast.walk(statement))
        return 4 if "cross_val_score" in self._traits else ("fit" in self._traits) * (2 if has_loop else 1)

    def settled(self, change: Change) -> int:
        """How many of the called function's first statements do all its fitting, if the change comes after them."""
        count, rest = self._after_the_fits
        if not count or not rest:
            return 0
        start, end = self._code.start(rest[0]), self._code.end(rest[-1])
        return count if all(start <= one.start and one.end <= end for one in change.splices) else 0

    @functools.cached_property
    def _after_the_fits(self) -> tuple[int, list[ast.stmt]]:
        """The called function's body, cut after the last statement that fits a model, itself or through a helper."""
        called = (one for one in self._statements if [getattr(one, "name", "")] == self._right.names)
        body = next((one.body for one in called if isinstance(one, ast.FunctionDef)), [])
        words = {
            one: {getattr(node, "attr", getattr(node, "id", "")) for node in ast.walk(one)}
            for one in (*self._statements, *body)
        }
        fitting = {"fit", "cross_val_score"}
        while more := {getattr(one, "name", "fit") for one in self._statements if words[one] & fitting} - fitting:
            fitting |= more
        count = max((number for number, one in enumerate(body, 1) if words[one] & fitting), default=0)
        return count, body[count:]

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
            return 1 - 0.8 * self._trust if change.kind else 1
        # A borrowed piece is bound to look right, and what only some right answers have is a matter of style.
        given = {trait for value in values_in(change.borrowed) for trait in value.traits}
        won = math.fsum(share.get(trait, 0) ** 2 for trait in new - given)
        lost = math.fsum(share.get(trait, 0) for trait in gone)
        odd_before, odd_after = (sum(trait not in share for trait in some) for some in (gone, new))
        score = (
            math.asinh(won) - math.asinh(lost) + self._trust * (math.asinh(odd_before) - 0.85 * math.asinh(odd_after))
        )
        factor = math.exp(self._trust * score) * (0.5 if change.borrowed else 1)
        if change.kind == REWRITE:  # only where nothing smaller helps, as little can be said of it
            return min(factor / 4, 2)
        return factor if change.kind else max(factor, 0.5)

    def _for_variables(self, change: Change, line: int) -> float:
        """A factor of likelihood: whether it takes the last use of a variable away, or gives one its first."""
        start, end, text = change.splices[0]
        reads, old, new = self._reads.get(line, {}), _WORD.findall(self._code.source, start, end), _WORD.findall(text)
        if any(reads.get(word) == old.count(word) for word in old if word not in new):
            return _LEAVES_UNUSED
        return _PUTS_TO_USE if any(reads.get(word) == 0 for word in new if word not in old) else 1

    @functools.cached_property
    def _reads(self) -> dict[int, dict[str, int]]:
        """For each line of a function: how often the function reads each of its variables."""
        found: dict[int, dict[str, int]] = {}
        for function in (one for one in self._suspects if isinstance(one, ast.FunctionDef)):
            names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
            reads = Counter(node.id for node in names if isinstance(node.ctx, ast.Load))
            scope = scope_of(function, [])
            own = {name: reads[name] for name in scope.variables if reads[name] or name in scope.unread}
            found |= dict.fromkeys(range(function.lineno, (function.end_lineno or 0) + 1), own)
        return found

    def _doubts(self, wrong_parts: Sequence[bool]) -> tuple[dict[int, float], dict[tuple[int, int], float]]:
        """Factors of likelihood for lines, and for stretches of the source.

        Code is less likely at fault if it feeds a part of the answer that is right.
        """
        keys = defaultdict[int, set[int]](set)
        for node, place in self._places.items():
            keys[node.lineno].add(place.values[node].key)
        results, doubt, by_stretch = self._flow.results, dict[int, float](), dict[tuple[int, int], float]()
        if results and results[-1].head in (LIST, DICT) and len(results[-1].parts) == len(wrong_parts):
            parts = list(zip(results[-1].parts, wrong_parts, strict=True))
            right, wrong = (
                {value.key for value in values_in(*(part for (_, part), is_wrong in parts if is_wrong is wanted))}
                for wanted in (False, True)
            )
            for line in keys if right else ():
                doubt[line] = 2 if keys[line] & wrong - right else 0.4 if keys[line] <= wrong else 0.1
            faulty = {part.key for (_, part), is_wrong in parts if is_wrong}
            for node, place in self._places.items() if right else ():
                key, stretch = place.values[node].key, (self._code.start(node), self._code.end(node))
                if not isinstance(node, ast.Name | ast.Constant) and (key in faulty or key in right - wrong):
                    by_stretch[stretch] = 4 if key in faulty else 0.1
        return doubt, by_stretch | dict.fromkeys(self._literal_answers(), 0.0)

    def _literal_answers(self) -> Iterator[tuple[int, int]]:
        """Constants that stand in an answer which takes no argument. To try others would be to guess it."""
        fixed = [] if "$0" in self._traits else self._flow.results
        parts = {*fixed, *(part for one in fixed if one.head in (LIST, DICT) for _, part in one.parts)}
        for node, place in self._places.items():
            if isinstance(node, ast.Constant) and place.values[node] in parts:
                yield self._code.start(node), self._code.end(node)

    def _single_changes(self) -> Iterator[Change]:
        suggester = Suggester(self._code, self._flow, self._right, self._share)
        suggestions = [one for place in self._places.values() for one in suggester.at(place)]
        for statement in self._suspects:
            for edit in repairs_of(self._code, statement):
                is_unheard_of = edit.kind == "function" and edit.splice.text not in self._share
                factor = 1 if is_unheard_of else _BY_KIND.get(edit.kind, 1)
                yield Change(edit.kind, edit.likelihood * factor, (edit.splice,))
            if isinstance(statement, ast.FunctionDef):
                suggestions += suggester.special_cases(statement)
                suggestions += (Suggestion(*found) for found in omissions(self._code, statement))
        for kind, likelihood, splice, borrowed in suggestions:
            factor = _BY_KIND.get(kind, 1) * (self._trust**0.5 if borrowed else 1)
            yield Change(kind, likelihood * factor, (splice,), borrowed)

    def _everywhere(self, changes: list[Change]) -> Iterator[Change]:
        """One habit, in several places: all over the code, or on one line."""
        source, groups = self._code.source, defaultdict[tuple[str, str, int], list[Change]](list)
        for change in _likeliest_first(change for change in changes if change.likelihood >= 1):
            (splice,) = change.splices
            old, new = source[splice.start : splice.end], splice.text
            if change.kind in ("nesting", "grouping", "elementwise"):
                old, new = change.kind, str(splice.first_line(source))
            elif old and new and change.kind != "variable" and (old in new or new in old):
                old, new = old.replace(min(old, new, key=len), "_"), new.replace(min(old, new, key=len), "_")
            for group in (groups[old, new, 0], groups[old, new, splice.first_line(source)]):
                others = [one.splices[0] for one in group]
                if all(splice.end < one.start or one.end < splice.start for one in others):
                    group += [change] if not group or 2 * change.likelihood >= group[0].likelihood else []
        for group in (group for group in groups.values() if len(group) > 1):
            splices = tuple(sorted(change.splices[0] for change in group))
            yield group[-1]._replace(likelihood=0.9 * group[-1].likelihood, splices=splices)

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
                    yield Change("exchanged", 1, splices)


def _likeliest_first(changes: Iterable[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: (-change.likelihood, change.splices))
