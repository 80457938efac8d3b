"""Changes that bring a student's code nearer to right answers, the likeliest first. Only running one can tell."""

import ast
import contextlib
import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.source.edits.clues import Clue, Clues, Signs
from grader.source.edits.flow import DICT, LIST, MOST_PLACES, Flow, Value
from grader.source.edits.omissions import omissions
from grader.source.edits.own_terms import OwnTerms
from grader.source.edits.repairs import is_literal_answer, repairs_of
from grader.source.edits.right_answers import RightAnswers
from grader.source.edits.scope import functions_in, names_read
from grader.source.edits.statements import block_repairs
from grader.source.edits.substitutions import Substitutions
from grader.source.edits.suggestions import Suggester
from grader.source.edits.text import ParsedSource, Splice
from grader.source.statements import defined_by

SUSPECT = "suspect "  # in front of its code, as the kind of a change
_MOST_WEIGHED = 24
_OF_ARITHMETIC = ("operator", "power", "grouping", "ungrouping")  # these guess no number of a literal answer


class Change(NamedTuple):
    kind: str
    likelihood: float  # once it is ranked, the chance that it is the repair if none before it is
    splices: tuple[Splice, ...]
    borrowed: Value | None = None  # what it takes from a right answer


class GuidedSearch:
    """`statements` are those of `code` that the task rests on, and `suspects` the ones that may be changed."""

    def __init__(
        self,
        code: ParsedSource,
        statements: Sequence[ast.stmt],
        suspects: Sequence[ast.stmt],
        right: RightAnswers,
        signs: Signs,
    ) -> None:
        self._code, self._statements, self._right, self._known = code, statements, right, dict(right.known)
        self._unused, self._unread = (
            signs.unused,
            {*_variables_in(code.tree)} - names_read(code.tree) - {*signs.answers},
        )
        self._flow = Flow(statements, right.names, self._known)
        self._traits = self._flow.traits()
        # A constant that is not itself asked for may be at fault.
        asked = [one for one in suspects if not isinstance(one, ast.Assign) or {*defined_by(one)} & {*right.names}]
        self._literal = [one for one in asked if is_literal_answer(one) and not _is_a_name(one)]
        self._suspects = [one for one in suspects if one not in self._literal]
        nodes = (node for statement in self._suspects for node in ast.walk(statement))
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._places = {place.node: place for place in reversed(self._flow.places) if place.node in self._parents}
        self._clues = Clues(code, self._suspects, self._flow, self._places, right, signs)
        self._own_terms = OwnTerms(code, statements, self._unread, self._clues.share)

    def ranked(self, others: Iterable[Change]) -> list[Change]:
        """With `others` among them. Their chances leave room for none being the repair."""
        if len(self._flow.places) > MOST_PLACES:
            return [change._replace(likelihood=0.05) for change in others]
        ordered = _likeliest_first(
            alike[0]._replace(likelihood=self._clues.weight_of(self.clues_for(alike)))
            for alike in self.proposals(others)
        )
        odds = [
            math.exp(self._clues.weight_of(self.further_clues_for(change, is_weighed=number < _MOST_WEIGHED)))
            for number, change in enumerate(ordered)
        ]
        ordered = _likeliest_first(one._replace(likelihood=own) for one, own in zip(ordered, odds, strict=True))
        rest = list(itertools.accumulate((one.likelihood for one in reversed(ordered)), initial=1.0))[:0:-1]
        return [one._replace(likelihood=one.likelihood / left) for one, left in zip(ordered, rest, strict=True)]

    def proposals(self, others: Iterable[Change]) -> Iterable[list[Change]]:
        """Each change, in all the ways in which it is proposed."""
        source, found = self._code.source, defaultdict[tuple[Splice, ...], list[Change]](list)
        changes, literal = list(self._single_changes()), list(self._literal_answers())
        for change in (*others, *changes, *self._everywhere(changes), *self._exchanges()):
            if self._unused and change.splices[0].first_line(source) in self._unused:
                continue
            if change.likelihood and any(source[one.start : one.end] != one.text for one in change.splices):
                start, end, _ = change.splices[0]
                if change.kind.startswith(SUSPECT) or not any(a <= start and end <= b for a, b in literal):
                    found[change.splices].append(change)
        return found.values()

    def clues_for(self, alike: list[Change]) -> Iterator[Clue]:
        kinds = dict.fromkeys(change.kind for change in alike)
        yield from ((kind, 1) for kind in kinds)
        yield "any change", 1
        yield "any suspect", alike[0].kind.startswith(SUSPECT)
        yield "proposed in several ways", math.log(len(kinds))
        likeliest = max(alike, key=lambda change: change.likelihood)
        yield "proposer's likelihood", math.log(likeliest.likelihood)
        yield from self._clues.in_text(alike[0].kind, alike[0].splices)

    def further_clues_for(self, change: Change, is_weighed: bool) -> Iterator[Clue]:
        yield "first weight", change.likelihood
        yield "any change, in the end", 1
        if is_weighed:
            yield "weighed suspect", change.kind.startswith(SUSPECT)
            with contextlib.suppress(SyntaxError):
                after = Flow(self.changed(change), self._right.names, self._known)
                yield from self._clues.in_effect(after, change.borrowed)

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
        texts, old = self.changed_texts(change), enumerate(self._statements)
        return [new for number, one in old for new in (ast.parse(texts[number]).body if number in texts else [one])]

    def changed_texts(self, change: Change) -> dict[int, str]:
        """Of the statements that it is in, by their positions."""
        texts: dict[int, str] = {}
        for number, (start, text) in enumerate(self._stretches):
            for one in sorted((one for one in change.splices if 0 <= one.start - start < len(text)), reverse=True):
                texts[number] = Splice(one.start - start, one.end - start, one.text).apply(texts.get(number, text))
            if number and texts.get(number, "").startswith(" "):  # it has moved into the statement above
                texts[number - 1], texts[number] = (
                    texts.get(number - 1, self._stretches[number - 1][1]) + texts[number],
                    "",
                )
        return texts

    def texts(self) -> list[str]:
        return [text for _, text in self._stretches]

    @functools.cached_property
    def _stretches(self) -> list[tuple[int, str]]:
        """Where each statement's lines start, and their text."""
        code, found = self._code, []
        for statement in self._statements:
            first = min(one.lineno for one in (statement, *getattr(statement, "decorator_list", ())))
            found.append((code.offset(first), "\n".join([*code.lines[first - 1 : statement.end_lineno], ""])))
        return found

    def _literal_answers(self) -> Iterator[tuple[int, int]]:
        """Constants that stand in an answer which takes no argument. To try others would be to guess it."""
        fixed = [] if "$0" in self._traits else self._flow.results
        parts = {*fixed, *(part for one in fixed if one.head in (LIST, DICT) for _, part in one.parts)}
        for node, place in self._places.items():
            is_a_part = isinstance(
                self._parents[node], ast.Subscript | ast.BinOp | ast.Call | ast.keyword | ast.Compare
            )
            if isinstance(node, ast.Constant) and place.values[node] in parts and not is_a_part:
                yield self._code.start(node), self._code.end(node)

    def _single_changes(self) -> Iterator[Change]:
        code, share = self._code, self._clues.share
        suggester = Suggester(code, self._flow, self._right, share)
        substitutions = Substitutions(code, self._statements, self._flow, share)
        suggestions = [one for place in self._places.values() for one in suggester.at(place)]
        own = [one for node, place in self._places.items() for one in substitutions.at(place, self._parents[node])]
        for statement in self._suspects:
            yield from (
                Change(edit.kind, edit.likelihood, (edit.splice,)) for edit in repairs_of(code, statement, self._unread)
            )
            suggestions += suggester.special_cases(statement) if isinstance(statement, ast.FunctionDef) else ()
        for edit in (edit for statement in self._literal for edit in repairs_of(code, statement, set())):
            own += [(edit.kind, edit.likelihood, edit.splice)] if edit.kind in _OF_ARITHMETIC else []
        for edit in block_repairs(code, code.tree, code.tree.body) if self._has_loose_statements else ():
            is_own = any(one.lineno <= edit.line <= (one.end_lineno or 0) for one in self._suspects)
            own += [(edit.kind, edit.likelihood, edit.splice)] if is_own and edit.kind != "extra_line" else []
        for function in (one for one in functions_in(self._suspects) if one.lineno not in self._unused):
            own += (*omissions(code, function), *self._own_terms.in_function(function))
        for kind, likelihood, splice, borrowed in suggestions:
            yield Change(kind, likelihood, (splice,), borrowed)
        yield from (Change(kind, likelihood, (splice,)) for kind, likelihood, splice in own)

    @property
    def _has_loose_statements(self) -> bool:
        return any(isinstance(one, ast.For | ast.While | ast.If) for one in self._suspects)

    def _everywhere(self, changes: list[Change]) -> Iterator[Change]:
        """One habit, in several places: all over the code, or on one line."""
        source, groups = self._code.source, defaultdict[tuple[str, str, int], list[Change]](list)
        for change in _likeliest_first(change for change in changes if change.likelihood > 1):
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
        """Two variables or texts of one line, each in the other's place; and other slips that come in pairs."""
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
        for function in functions_in(self._suspects):
            yield from (Change(kind, 1, pair) for kind, pair in self._own_terms.in_pairs(function))


def _variables_in(tree: ast.Module) -> Iterator[str]:
    return (name for one in tree.body if isinstance(one, ast.Assign) for name in defined_by(one))


def _is_a_name(statement: ast.stmt) -> bool:
    return isinstance(getattr(statement, "value", None), ast.Name)


def _likeliest_first(changes: Iterable[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: (-change.likelihood, change.splices))
