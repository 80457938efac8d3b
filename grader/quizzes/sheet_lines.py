"""Split an answer sheet into one text for each question.

A sheet looks like YAML, but a YAML parser would read 1:4 as 64, and lose every answer to one broken line.
"""

import difflib
import re
import textwrap
from collections import Counter
from collections.abc import Sequence

import yaml
from msgspec import Struct

from grader.quizzes.questions import SHEET_KEYS, Matching, Question, Text, Written, singles, texts_by_id
from grader.quizzes.typed_text import clean, gist, quoted, visible

_MAX_NOTES = 10
_MAX_GUESSES = 100
_MAX_BRACKETS = 500  # YAML's composer recurses without a limit
_FOLDED_AFTER = 60  # an answer this long may have been wrapped by an editor
_LEAD = r"\s*(?:[-*•]\s+|\d+[.)]\s+)?"
_KEYED = re.compile(_LEAD + r"""["'*`]{0,2}(\w[\w\- ]{0,70}?)["'*`]{0,2}\s{0,40}[:：=](.*)""")
_UNKEYED = re.compile(_LEAD + r"(\w[\w-]{0,70})(?:\s*[,;]|\s+[-–—]>?\s|\s|$)(.*)")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'),?\s*(?:#.*)?""", re.DOTALL)
_BLOCK = re.compile(r"[|>][-+\d]{0,2}")
_NO_ANSWER = re.compile(r"\s*(#.*|---|\.\.\.|[{}]|```\w*|answers:)?")
_NOTHING = {"null", "~", "?", "??", "???", "...", "todo", "___", "____"}


class Entry(Struct):
    text: str
    line: int
    problem: str = ""
    other_text: str = ""  # a second, different answer to the same question


class Lines(Struct):
    entries: dict[str, Entry] = {}
    strays: list[int] = []
    notes: list[str] = []


class _Open(Struct):
    """An answer whose lines are being gathered."""

    id: str
    line: int
    indent: int
    first: str  # what follows the colon
    bare: str  # the same without its comment
    prose: bool = False
    pairs: bool = False
    literal: bool = False  # "null" may be a real answer
    more: list[str] = []

    @classmethod
    def of(cls, id: str, line: int, indent: int, first: str, slot: Question | None) -> "_Open":
        questions = list(singles([slot])) if slot else []
        kinds = {type(question) for question in questions}
        options = (text for q in questions for text in texts_by_id(getattr(q, "options", [])).values())
        literal = Text in kinds or any(text.lower() in _NOTHING for text in options)
        return cls(id, line, indent, first, _without_comment(first), Written in kinds, Matching in kinds, literal)

    def holds_as_block(self, line: str) -> bool:
        return bool(_BLOCK.fullmatch(self.bare)) and (not line.strip() or _indent(line) > self.indent)

    def continues_with(self, line: str) -> bool:
        if self.prose:
            return True
        inside = _indent(line) > self.indent or line.lstrip().startswith("- ")
        if re.search(r":(\s|$)", line) and not self.pairs:
            return False
        if not self.bare:
            return inside or self.pairs or not self.more
        next_pair = self.pairs and line.lstrip()[:1].isdigit()
        return inside and (next_pair or self.bare.endswith((",", "[", "{")) or len(self.bare) > _FOLDED_AFTER)

    def text(self) -> str:
        rest = textwrap.dedent("\n".join(self.more))
        if _BLOCK.fullmatch(self.bare):
            return rest.strip()
        whole = f"{self.first}\n{rest}".strip()
        if in_quotes := _QUOTED.fullmatch(whole):
            try:
                return visible(yaml.load(in_quotes[1], yaml.CBaseLoader)).strip()
            except (yaml.YAMLError, ValueError):
                return in_quotes[1][1:-1]
        if not self.prose:
            whole = "\n".join(map(_without_comment, whole.splitlines())).strip()
        return "" if whole.lower() in _NOTHING and not self.literal else whole


def read_lines(text: str, questions: Sequence[Question]) -> Lines:
    found = Lines()
    for answer in _gather(text, questions, found):
        new, old = Entry(answer.text(), answer.line), found.entries.get(answer.id)
        if old is None or not old.text:
            found.entries[answer.id] = new
        elif new.text and not old.problem and not _say_the_same(old.text, new.text):
            old.problem = f"Line {new.line} gives another answer to the same question. Keep one of the two."
            old.other_text = new.text
    if len(found.notes) > _MAX_NOTES:
        found.notes[_MAX_NOTES:] = [f"There are {len(found.notes) - _MAX_NOTES:,} more lines like these."]
    return found


def spelling(id: str) -> str:
    """Equal for `units_sold` and `Units sold`, but not for `q1_2` and `q12`."""
    return re.sub(r"(?<!\d)_|_(?!\d)", "", re.sub(r"[-_ ]+", "_", clean(id).casefold()))


def _gather(text: str, questions: Sequence[Question], found: Lines) -> list[_Open]:
    slots = {question.id: question for question in questions}
    ids = {spelling(id): id for id in (*SHEET_KEYS, *slots)}
    plain = [visible(line).replace("\xa0", " ").expandtabs(4).rstrip() for line in text.splitlines()]
    lines = _from_braces("\n".join(plain)) or list(enumerate(plain, 1))
    lines = [(number, line) for number, line in lines if not line.startswith("#")]
    keyed = [_KEYED.fullmatch(line) for _, line in lines]
    uses = Counter(ids.get(spelling(match[1])) for match in keyed if match)
    unused = {spelt: id for spelt, id in ids.items() if not uses[id]}
    answers: list[_Open] = []
    for (number, line), match in zip(lines, keyed, strict=True):
        current = answers[-1] if answers else None
        if current and (current.holds_as_block(line) or (current.prose and not line)):
            current.more.append(line)
            continue
        if _NO_ANSWER.fullmatch(line):
            continue
        id = ids.get(spelling(match[1])) if match else None
        if current and (current.prose or current.pairs) and _indent(line) > current.indent:
            # Part of a longer answer, unless it is the only line for its question.
            id = id if uses[id] == 1 and not (id or "").isdigit() else None
        elif id is None and len(found.notes) < _MAX_GUESSES:
            match = match or _UNKEYED.fullmatch(line)
            if match and (id := _meant_id(match, unused)):
                found.notes.append(f"Line {number} should start with `{id}:`, and was read as if it did.")
        if id and match:
            answers.append(_Open.of(id, number, _indent(line), match[2].strip(), slots.get(id)))
        elif current and current.continues_with(line):
            current.more.append(line)
        else:
            found.strays.append(number)
            found.notes.append(f"Line {number} is not `question_id: answer`, and was left out: {quoted(line)}")
    return answers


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


def _meant_id(match: re.Match[str], unused: dict[str, str]) -> str | None:
    """Of the questions with no line, the one meant by a line that lacks its colon or misspells its id."""
    typed = spelling(match[1])
    if match.re is _UNKEYED:
        return None if typed.isdigit() or typed in SHEET_KEYS else unused.get(typed)
    same_number = [id for id in unused if re.findall(r"\d+", id) == re.findall(r"\d+", typed)]
    close = difflib.get_close_matches(typed, same_number, 2, cutoff=0.85)
    return unused[close[0]] if len(close) == 1 else None


def _say_the_same(one: str, other: str) -> bool:
    return one == other or (max(len(one), len(other)) < 200 and gist(one) == gist(other))


def _without_comment(text: str) -> str:
    return re.split(r"(?:^|\s)#", text, maxsplit=1)[0].strip()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
