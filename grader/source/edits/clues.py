"""What speaks for or against a change being the repair, short of running it. The weights are in `clues.toml`."""

import ast
import functools
import keyword
import math
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.source.edits.flow import DICT, LIST, Flow, Place, Value, values_in
from grader.source.edits.right_answers import RightAnswers
from grader.source.edits.scope import functions_in, scope_of
from grader.source.edits.text import ParsedSource, Splice, lines_of
from grader.source.statements import DEFINITIONS

Clue = tuple[str, float]  # its name, and how strongly it holds
_AT_THE_END = ("step", "unwrap", "name")  # kinds of change that the answer's own line often needs
_WORD = re.compile(r"""__import__\([^)]*\)|["'][^"'\n]*["']|\d[\d.]*(?:e-?\d+)?|\w+=(?!=)|\w+""")


class Signs(NamedTuple):
    """What the student's own run says about where the fault is."""

    blamed: Collection[int] = ()  # lines that raised an error
    proven: Collection[int] = ()  # lines that have served another task well
    wrong_parts: Sequence[bool] = ()  # of an answer that has a few
    unused: Collection[int] = ()  # lines that the failed tests never reach
    answers: Collection[str] = ()  # the names that any test asks for


@functools.cache
def _weights() -> dict[str, list[float]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Clues:
    """`flow` is of the student's `code`, and `places` are its expressions in the statements that may be changed."""

    def __init__(
        self,
        code: ParsedSource,
        suspects: Sequence[ast.stmt],
        flow: Flow,
        places: Mapping[ast.expr, Place],
        right: RightAnswers,
        signs: Signs,
    ) -> None:
        self._code, self._flow, self._right, self._signs = code, flow, right, signs
        self._traits, self._used = flow.traits(), values_in(*flow.results)
        self.share, likeness = right.shares(self._traits)
        self._trust = min(1, 0.3 + 2 * likeness)  # in what the right answers suggest
        self.likeness = near = min(1, 2 * likeness)
        self._weights = {name: far + near * (close - far) for name, (close, far) in _weights().items()}
        self._own_words = Counter(word for one in suspects for word in _words(code.text(one)))
        self._reads = _reads_by_line(suspects)
        self._last_lines = {one.end_lineno for one in suspects if getattr(one, "name", "") in right.names}
        self._in_classes = lines_of(one for one in suspects if isinstance(one, ast.ClassDef))
        self._loose = lines_of(one for one in suspects if not isinstance(one, DEFINITIONS))
        self._on_line = defaultdict[int, list[tuple[int, int, Place]]](list)
        for node, place in places.items():
            for line in range(node.lineno, (node.end_lineno or 0) + 1):
                self._on_line[line].append((code.start(node), code.end(node), place))
        self._users = defaultdict[Value, list[tuple[Value, Hashable]]](list)
        for value in flow.values.values():
            for slot, part in value.parts:
                self._users[part].append((value, slot))
        self._sound = values_in(*(one for one in flow.values.values() if one.parts and one.key in self.share))
        self._behind_right, self._behind_wrong, self._wrong = _behind_the_parts(flow, signs.wrong_parts)
        self._names = {(code.start(n), code.end(n)): one for n, one in places.items() if isinstance(n, ast.Name)}
        self._uses, self._made_of = _uses_by_name(suspects), functools.cache(values_in)
        self._at_stretch: dict[tuple[int, int], list[Clue]] = {}

    def weight_of(self, clues: Iterator[Clue]) -> float:
        weights = self._weights
        return sum(weights.get(name, 0) * strength for name, strength in clues)

    def in_text(self, kind: str, splices: Sequence[Splice]) -> Iterator[Clue]:
        """Quick to find, from the words that come and go and from where that happens."""
        start, end, text = splices[0]
        line = splices[0].first_line(self._code.source)
        if (start, end) not in self._at_stretch:
            self._at_stretch[start, end] = list(self._about_stretch(start, end, line))
        yield from self._at_stretch[start, end]
        yield "in several places", len(splices) > 1
        yield f"{kind} on the last line", line in self._last_lines and kind in _AT_THE_END
        reads, gone, new = self._reads.get(line, {}), [*_words(self._code.source[start:end])], []
        for word in _words(text):
            if word in gone:
                gone.remove(word)
            else:
                new.append(word)
        yield "words added", math.log1p(len(new))
        yield "words removed", math.log1p(len(gone))
        yield "one word for another", len(new) == len(gone) == 1
        found: dict[str, float] = {}
        for word in gone:
            share, is_last = self.share.get(word, 0), self._own_words[word] <= gone.count(word) * len(splices)
            if word in reads:
                found |= {"removes a variable's last use": 1} if reads[word] <= gone.count(word) else {}
            elif share:
                found["removes the last of a right word" if is_last else "removes a right word"] = share
            else:
                found[f"removes an odd {_sort_of(word)}"] = self._trust if is_last else self._trust / 2
        for word in new:
            share = self.share.get(word, 0)
            if reads.get(word) in (0, 1):
                found["adds a variable that is read once" if reads[word] else "adds an unread variable"] = 1
            elif word not in self._own_words:
                found[f"adds a lacking {_sort_of(word)}" if share else "adds an odd word"] = share or 1
        yield from found.items()
        if (place := self._names.get((start, end))) and text.isidentifier():
            yield from self._about_variable(place, self._code.source[start:end], text)
        elif len(new) == len(gone) == 1 and new[0][0] == "'":
            yield "text is used just above", any(new[0][1:-1] in one for one in self._code.lines[line - 3 : line - 1])

    def _about_variable(self, place: Place, old: str, new: str) -> Iterator[Clue]:
        """For one variable in place of another."""
        if not (other := place.scope.get(new)):
            yield "variable is not set yet", 1
            return
        value, share = place.values[place.node], self.share
        yield "variable for a module", value.is_library
        yield "variable is made alike", value.head == other.head or value.head[0] == other.head[0] == "$"
        yield "variable is made from the old", value in self._made_of(other)
        yield "variable has a like name", _are_alike(old, new)
        yield "variable is used alike", bool(self._uses[old] & self._uses[new])
        yield "variable is idle", other not in self._used
        yield "variable is on this line", new in _words(self._code.lines[place.node.lineno - 1])
        yield "old variable is twice on this line", _words(self._code.lines[place.node.lineno - 1]).count(old) > 1
        before, after = (
            max((share.get((user.head, slot, one.inputs), 0) for user, slot in self._users[value]), default=0)
            for one in (value, other)
        )
        yield "variable's inputs fit better", after - before

    def in_effect(self, after: Flow, borrowed: Value | None) -> Iterator[Clue]:
        """Slow to find: whether the code comes to be made up more as the right answers are."""
        share, trust, traits = self.share, self._trust, after.traits()
        new, gone = traits - self._traits, self._traits - traits
        yield "weighed", 1
        yield "no effect", not new and not gone
        # A borrowed piece is bound to look right, and what only some right answers have is a matter of style.
        given = {trait for value in values_in(borrowed) for trait in value.traits}
        yield "right traits won", trust * math.asinh(math.fsum(share.get(trait, 0) ** 2 for trait in new - given))
        yield "right traits lost", trust * math.asinh(math.fsum(share.get(trait, 0) for trait in gone))
        for name, some in (("lost", gone), ("won", new)):
            links = [trait for trait in some if type(trait) is tuple and len(trait) == 3 and type(trait[2]) is str]
            yield f"odd links {name}", math.asinh(sum(link not in share for link in links))
        yield "right result", any(one.key in share and one.key not in self._traits for one in after.results)
        idle = _idle(after, values_in(*after.results)) - _idle(self._flow, self._used)
        yield "more is idle", math.asinh(max(idle, 0))

    def _about_stretch(self, start: int, end: int, line: int) -> Iterator[Clue]:
        share, here = self.share, self._on_line[line]
        yield "line raised", line in self._signs.blamed
        yield "line is in a class", line in self._in_classes
        yield "line is in no function", line in self._loose
        yield "line is proven", line in self._signs.proven
        yield "line is below the error", bool(self._signs.blamed) and line > max(self._signs.blamed)
        on_line = {place.values[place.node] for *_, place in here}
        if self._behind_right:
            yield "line feeds only wrong parts", bool(on_line & self._behind_wrong - self._behind_right)
            yield "line feeds no wrong part", not on_line & self._behind_wrong
        around = sorted(((b - a, n) for n, (a, b, _) in enumerate(here) if a <= start and end <= b))
        values = [here[n][2].values[here[n][2].node] for _, n in around]
        if not values:
            yield "a whole statement", 1
            return
        if self._behind_right:
            made = [value for value in values if value.parts]
            yield "in a wrong part", any(value in self._wrong for value in made)
            yield "in a right part", any(value in self._behind_right - self._behind_wrong for value in made)
        value, users = values[0], self._users[values[0]]
        yield "feeds a right value", any(one in self._sound for one in values[1:2])
        links = [(user.head, slot, value.head) for user, slot in users if user.head in share]
        yield "odd use", self._trust * any(link not in share for link in links)
        links = [(value.head, slot, part.head) for slot, part in value.parts if value.head in share]
        yield "odd part", self._trust * any(link not in share for link in links)


@functools.lru_cache(2048)
def _words(text: str) -> tuple[str, ...]:
    """Texts and numbers as `Flow` spells them."""
    found = (word for word in _WORD.findall(text) if not keyword.iskeyword(word))
    return tuple(word.replace('"', "'").removesuffix(".0") for word in found)


def _are_alike(one: str, other: str) -> bool:
    """As `fp` and `fn`, or `odds` and `new_odds`."""
    if len(one) == len(other) > 1 and sum(a != b for a, b in zip(one, other, strict=True)) == 1:
        return True
    return bool(set(re.findall("[a-z]+", one.lower())) & set(re.findall("[a-z]+", other.lower())))


def _uses_by_name(statements: Sequence[ast.stmt]) -> dict[str, set[tuple[type, str]]]:
    """Whether a variable is indexed, looped over, added up and so on hints at its type."""
    uses = defaultdict[str, set[tuple[type, str]]](set)
    for node in (node for one in statements for node in ast.walk(one)):
        for field in ("value", "iter", "slice", "left", "right") if not isinstance(node, ast.stmt) else ("iter",):
            if isinstance(name := getattr(node, field, None), ast.Name):
                uses[name.id].add((ast.BinOp, "") if field in ("left", "right") else (type(node), field))
    return uses


def _sort_of(word: str) -> str:
    return "text" if word[0] == "'" else "number" if word[0].isdigit() else "setting" if word[-1] == "=" else "name"


def _idle(flow: Flow, used: set[Value]) -> int:
    """How many values the answer owes nothing to."""
    return sum(bool(value.inputs) and value not in used for value in flow.values.values())


def _reads_by_line(statements: Sequence[ast.stmt]) -> dict[int, dict[str, int]]:
    """For each line of a function: how often the function reads each of its variables."""
    found: dict[int, dict[str, int]] = {}
    for function in reversed(functions_in(statements)):
        names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
        reads = Counter(node.id for node in names if isinstance(node.ctx, ast.Load))
        scope = scope_of(function, [])
        own = {name: reads[name] for name in scope.variables if reads[name] or name in scope.unread}
        found |= dict.fromkeys(range(function.lineno, (function.end_lineno or 0) + 1), own)
    return found


def _behind_the_parts(flow: Flow, wrong_parts: Sequence[bool]) -> tuple[set[Value], set[Value], set[Value]]:
    """What the answer's right parts are made of, what its wrong ones are made of, and those wrong ones."""
    result = flow.results[-1] if flow.results else None
    if not result or result.head not in (LIST, DICT) or len(result.parts) != len(wrong_parts):
        return set(), set(), set()
    wrong = {part for (_, part), is_wrong in zip(result.parts, wrong_parts, strict=True) if is_wrong}
    return values_in(*(part for _, part in result.parts if part not in wrong)), values_in(*wrong), wrong
