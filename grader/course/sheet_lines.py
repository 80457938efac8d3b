"""Split an answer sheet into one text for each question.

A sheet looks like YAML, but a YAML parser would read 1:4 as 64, and lose every answer to one broken line.
"""

import difflib
import re
import textwrap
from collections.abc import Iterator, Sequence

import yaml
from msgspec import Struct

from grader.course.questions import SHEET_KEYS, Matching, Question, Written, singles
from grader.course.typed_text import clean, gist, quoted, visible

_MAX_NOTES = 10
_MAX_STRAYS_TO_GUESS = 100
_MAX_BRACKETS = 500  # YAML's composer recurses without a limit
_FOLDED_AFTER = 60  # an answer this long may have been wrapped by an editor
_LEAD = r"\s*(?:[-*•]\s+|\d+[.)]\s+)?"
_KEYED = re.compile(_LEAD + r"""["'*`]{0,2}(\w[\w\- ]{0,70}?)["'*`]{0,2}\s{0,40}[:：=](.*)""")
_UNKEYED = re.compile(_LEAD + r"(\w[\w-]{0,70})(?:\s*[,;]|\s+[-–—]>?\s|\s|$)(.*)")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'),?\s*(?:#.*)?""", re.DOTALL)
_BLOCK = re.compile(r"[|>][-+\d]{0,2}\s*(#.*)?")
_NOTHING = {"", "null", "~", "?", "??", "???", "...", "todo", "___", "____"}


class Entry(Struct):
    text: str
    line: int
    problem: str = ""


class Lines(Struct):
    entries: dict[str, Entry] = {}
    strays: list[int] = []
    notes: list[str] = []


class _Open(Struct):
    """An answer whose lines are being gathered."""

    id: str
    line: int
    indent: int
    first: str
    prose: bool
    pairs: bool
    more: list[str] = []

    def holds_as_block(self, line: str) -> bool:
        return bool(_BLOCK.fullmatch(self.first)) and (not line.strip() or _indent(line) > self.indent)

    def continues_with(self, line: str) -> bool:
        if self.prose:
            return True
        inside = _indent(line) > self.indent or line.lstrip().startswith("- ")
        if re.search(r":(\s|$)", line) and not self.pairs:
            return False
        first = _without_comment(self.first)
        if not first:
            return inside or self.pairs or not self.more
        next_pair = self.pairs and line.lstrip()[:1].isdigit()
        return inside and (next_pair or first.endswith((",", "[", "{")) or len(first) > _FOLDED_AFTER)

    def text(self) -> str:
        rest = textwrap.dedent("\n".join(self.more))
        if _BLOCK.fullmatch(self.first):
            return rest.strip()
        whole = f"{self.first}\n{rest}".strip()
        if in_quotes := _QUOTED.fullmatch(whole):
            try:
                return visible(yaml.load(in_quotes[1], yaml.CBaseLoader)).strip()
            except (yaml.YAMLError, ValueError):
                return in_quotes[1][1:-1]
        if not self.prose:
            whole = "\n".join(map(_without_comment, whole.splitlines())).strip()
        return "" if whole.lower() in _NOTHING else whole


def read_lines(text: str, questions: Sequence[Question]) -> Lines:
    found = Lines()
    for answer in _gather(text, questions, found):
        new, old = Entry(answer.text(), answer.line), found.entries.get(answer.id)
        if old is None or not old.text:
            found.entries[answer.id] = new
        elif new.text and gist(new.text) != gist(old.text):
            old.problem = f"Line {new.line} gives another answer to the same question. Keep one of the two."
    if len(found.notes) > _MAX_NOTES:
        found.notes[_MAX_NOTES:] = [f"There are {len(found.notes) - _MAX_NOTES:,} more lines like these."]
    return found


def spelling(id: str) -> str:
    """Equal for `units_sold` and `Units sold`, but not for `q1_2` and `q12`."""
    return re.sub(r"(?<!\d)_|_(?!\d)", "", re.sub(r"[-_ ]+", "_", clean(id).casefold()))


def _gather(text: str, questions: Sequence[Question], found: Lines) -> Iterator[_Open]:
    ids = {spelling(id): id for id in (*SHEET_KEYS, *(question.id for question in questions))}
    kinds = {question.id: {type(single) for single in singles([question])} for question in questions}
    plain = [visible(line).replace("\xa0", " ").expandtabs(4).rstrip() for line in text.splitlines()]
    lines = _from_braces("\n".join(plain)) or list(enumerate(plain, 1))
    keyed = [_KEYED.fullmatch(line) for _, line in lines]
    unused = ids.keys() - {spelling(match[1]) for match in keyed if match}
    current: _Open | None = None
    for (number, line), match in zip(lines, keyed, strict=True):
        if current and current.holds_as_block(line):
            current.more.append(line)
            continue
        if not line and current and current.prose:
            current.more.append(line)
        if re.fullmatch(r"\s*(#.*|---|\.\.\.|[{}]|```\w*|answers:)?", line):
            continue
        id = ids.get(spelling(match[1])) if match else None
        if id and current and _is_pair(current, line, id):
            id = None
        if id is None and not (current and current.prose and _indent(line) > current.indent):
            match = match or _UNKEYED.fullmatch(line)
            if match and len(found.strays) < _MAX_STRAYS_TO_GUESS:
                in_prose = bool(current and current.prose)
                id = _meant_id(match, ids, unused, in_prose)
            if id:
                found.notes.append(f"Line {number} should start with `{id}:`, and was read as if it did.")
        if id and match:
            if current:
                yield current
            kind = kinds.get(id, set())
            current = _Open(id, number, _indent(line), match[2].strip(), Written in kind, Matching in kind)
        elif current and current.continues_with(line):
            current.more.append(line)
        else:
            found.strays.append(number)
            found.notes.append(
                f"Line {number} is not `question_id: answer`, and was left out: {quoted(line)}"
            )
    if current:
        yield current


def _from_braces(text: str) -> list[tuple[int, str]]:
    """A sheet that a program wrote as `{id: answer, ...}`, as numbered `id: answer` lines."""
    if not text.lstrip().startswith("{") or text.count("{") + text.count("[") > _MAX_BRACKETS:
        return []
    try:
        root = yaml.compose(text, yaml.CBaseLoader)
    except yaml.YAMLError:
        return []
    lines = []
    for key, value in root.value if isinstance(root, yaml.MappingNode) else []:
        name, answer = (text[node.start_mark.index : node.end_mark.index] for node in (key, value))
        lines.append((key.start_mark.line + 1, " ".join(f"{name}: {answer}".split())))
    return lines


def _is_pair(current: _Open, line: str, id: str) -> bool:
    """Under a matching question, an indented `2: b` is a pair even if a question has the id 2."""
    return current.pairs and id.isdigit() and _indent(line) > current.indent


def _meant_id(match: re.Match[str], ids: dict[str, str], unused: set[str], in_prose: bool) -> str | None:
    """The question meant by a line that lacks its colon or misspells its id."""
    typed = spelling(match[1])
    if match.re is _UNKEYED:
        # A sentence may well start with a word that is also an id.
        is_id = typed in ids and (typed in unused or not in_prose) and ids[typed] not in SHEET_KEYS
        return ids[typed] if is_id and not typed.isdigit() else None
    same_number = [id for id in unused if re.findall(r"\d+", id) == re.findall(r"\d+", typed)]
    close = difflib.get_close_matches(typed, same_number, 2, cutoff=0.85)
    return ids[close[0]] if len(close) == 1 else None


def _without_comment(text: str) -> str:
    return re.split(r"(?:^|\s)#", text, maxsplit=1)[0].strip()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
