"""Write an answer sheet, and learn from one which paper its author saw."""

import base64
import json
import re
import textwrap
import zlib
from collections.abc import Mapping
from contextlib import suppress

import msgspec
from msgspec import Struct

from grader.course.model import Exercise
from grader.errors import UserError
from grader.quizzes.sheet_lines import Entry, Lines, read_lines
from grader.quizzes.typed_text import quoted, visible
from grader.quizzes.variants import PRACTICE, Asked, Draw, Paper, can_ask, draw, variant_for, varies

FORMAT = 1
MAX_CHARACTERS = 500_000
MAX_LINES = 10_000
_HEADING = "# These are the questions of variant "


class Sheet(Struct):
    paper: Paper
    answers: dict[str, Entry]  # by question id, blank ones included
    notes: list[str]
    stray_lines: list[int] = []  # lines that belong to no question
    outdated: list[str] = []  # questions whose recorded draw the quiz no longer gives, or that the sheet lacks


class UnreadableSheet(Exception):
    """No answer on this sheet can be read."""


class OversizeSheet(UnreadableSheet):
    """Its answers may be right, so it is held back for a person."""


class _Record(Struct, array_like=True):
    variant: str
    draws: dict[str, Draw]


def write_sheet(exercise: Exercise, paper: Paper, answers: Mapping[str, str] = {}) -> str:
    """A sheet that shows the paper's questions, filled in with `answers` as a person would type them."""
    blocks = [_comment(f"{exercise.title}\n\nType each answer after its colon, or run: grader quiz {exercise.id}")]
    if paper.variant == PRACTICE:
        blocks[0] += "\n" + _comment("In a class, run that command: it gives you questions of your own.")
    elif paper.variant:
        blocks[0] += f"\n{_HEADING}{paper.variant}"
    if paper.variant:
        blocks.append(_line("variant", paper.variant))
    for asked in paper.questions:
        listed = [f"  {option.label}) {option.text}" for option in (*asked.items, *asked.options)]
        question = _comment("\n".join([_unwrapped(asked.prompt), *listed, asked.instruction]))
        blocks.append(f"{question}\n{_answer_lines(asked, answers.get(asked.id, ''))}")
    if paper.variant:
        record = _Record(paper.variant, {asked.id: asked.draw for asked in paper.questions})
        packed = base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(record))).decode()
        blocks.append(f"# This records what you were asked. Leave it as it is.\ndrawn: v{FORMAT}.{packed}")
    return "\n\n".join(blocks) + "\n"


def read_sheet(exercise: Exercise, text: str) -> Sheet:
    """The text alone decides the paper, so that a sheet gets one score whoever hands it in.

    Raises UnreadableSheet for a fault of the sheet as a whole, and UserError for one of the quiz.
    """
    if len(text) > MAX_CHARACTERS or len(text.splitlines()) > MAX_LINES:
        limit = f"{MAX_CHARACTERS:,} characters or {MAX_LINES:,} lines"
        raise OversizeSheet(f"The sheet is longer than the limit of {limit}.")
    lines = read_lines(text, exercise.questions)
    stated, packed = lines.entries.pop("variant", None), lines.entries.pop("drawn", None)
    variant = variant_for(stated.text) if stated and stated.text else None
    recorded: dict[str, Draw] = {}
    heading = re.search(f"^{_HEADING}(.+)", text, re.MULTILINE)
    if varies(exercise):
        record = _unpack(packed, lines) if packed and packed.text else None
        if record and variant in (None, record.variant):
            variant, recorded = record.variant, record.draws
        if variant is None:
            variant = variant_for(heading[1]) if heading else None
            if any(entry.text for entry in lines.entries.values()):
                lines.notes.append(f"The sheet has no `variant:` line, so {quoted(variant or PRACTICE)} was used.")
    paper = _paper(exercise, variant or PRACTICE, recorded)
    outdated = [asked.id for asked in paper.questions if recorded.get(asked.id, asked.draw) != asked.draw]
    answered = {id for id, entry in lines.entries.items() if entry.text}
    if recorded and answered:  # a question that was added since was never put to this student
        outdated += [asked.id for asked in paper.questions if asked.id not in recorded.keys() | answered]
    return Sheet(paper, lines.entries, lines.notes, lines.strays, outdated)


def _paper(exercise: Exercise, variant: str, recorded: dict[str, Draw]) -> Paper:
    """Anyone can edit the record, so only draws that the quiz could have given are kept."""
    kept: dict[str, Draw] = {}
    for slot in exercise.questions:
        drawn = recorded.get(slot.id)
        if drawn and can_ask(slot, drawn) and all(other.question != drawn.question for other in kept.values()):
            kept[slot.id] = drawn
    try:
        return draw(exercise, variant, kept)
    except UserError:  # the record has used up another question's pool; a fault of the quiz is raised again
        return draw(exercise, variant)


def _unpack(entry: Entry, lines: Lines) -> _Record | None:
    version, _, packed = entry.text.partition(".")
    problem = "is damaged"
    if re.fullmatch(r"v\d{1,3}", version) and int(version[1:]) > FORMAT:
        problem = "is from a newer version of the grader (upgrade to read it)"
    else:
        with suppress(ValueError, zlib.error, msgspec.DecodeError, RecursionError):
            unpacker = zlib.decompressobj()
            content = unpacker.decompress(base64.urlsafe_b64decode(packed), MAX_CHARACTERS)
            if unpacker.eof:
                return msgspec.json.decode(content, type=_Record)
    lines.notes.append(f"Line {entry.line} (`drawn`) {problem}, so the variant alone says what was asked.")
    return None


def _answer_lines(asked: Asked, answer: str) -> str:
    answer = visible("\n".join(answer.splitlines())).strip()
    if not asked.is_long or not answer:
        return _line(asked.id, " ".join(answer.split()))
    return f"{asked.id}: |\n{textwrap.indent(answer, '  ')}"


def _line(key: str, text: str) -> str:
    if re.search(r"""^[^\w.+-]|^- |: |:$| #""", text):
        text = json.dumps(text, ensure_ascii=False)
    return f"{key}: {text}"


def _unwrapped(markdown: str) -> str:
    """Join the lines of plain paragraphs, which are wrapped anew, and drop the marks of bold type."""
    paragraphs = re.sub(r"(?<!\S)\*\*(\S.*?)\*\*", r"\1", markdown, flags=re.DOTALL).split("\n\n")
    laid_out = re.compile(r"^(\s|[-*|>] |\d+\. |```)", re.MULTILINE)
    return "\n\n".join(part if laid_out.search(part) else part.replace("\n", " ") for part in paragraphs)


def _comment(text: str) -> str:
    lines = []
    for line in text.splitlines():
        indent = "     " if line.startswith("  ") else ""
        lines += textwrap.wrap(line, 77, subsequent_indent=indent, break_on_hyphens=False) or [""]
    return "\n".join(f"# {line}".rstrip() for line in lines)
