"""Mark an answer sheet into a Result."""

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.errors import UserError
from grader.quizzes.answer_sheet import OversizeSheet, Sheet, UnreadableSheet, read_sheet
from grader.quizzes.answers import Answer, as_typed, in_words, read_answer
from grader.quizzes.credit import credit
from grader.quizzes.key import Key, read_key
from grader.quizzes.numbers import Unreadable
from grader.quizzes.questions import Question
from grader.quizzes.readings import could_be_right
from grader.quizzes.solution import Solution, solve, statement
from grader.quizzes.typed_text import quoted
from grader.quizzes.variants import Asked, draw, variant_for
from grader.result import (
    AMBIGUOUS,
    OUTDATED,
    REDRAWN,
    Result,
    Status,
    Suite,
    TaskResult,
    digest_of,
    tidy,
    total,
    unscored,
)
from grader.submissions.submission import Submission

NOT_THE_GRADE = "This only checks that your answers can be read. It is not the grade: your instructor has the key."
_QUESTION_GONE = (
    "The quiz no longer has this question as the sheet records it, so it is not marked. "
    "Take the quiz again, or ask your instructor to mark it."
)
_MOST_STRAY_LINES = 5  # in which a missing answer is looked for
_NOT_MARKED = "The quiz has a fault, so this was not marked. For its author: "


def mark_quiz(exercise: Exercise, submission: Submission, student: str | None, suite: Suite) -> Result:
    result = _mark_sheet(exercise, submission, student, suite)
    return replace(result, notes=[*result.notes, NOT_THE_GRADE]) if suite == "public" else result


def _mark_sheet(exercise: Exercise, submission: Submission, student: str | None, suite: Suite) -> Result:
    notes = [*submission.notes]
    codes: list[str] = []
    variant = None
    try:
        key = read_key(exercise) if suite == "hidden" else None
        sheet = read_sheet(exercise, submission.source)
        tasks = [_mark(asked, sheet, key, submission, student) for asked in sheet.paper.questions]
        remarks, codes = _variant_notes(exercise, sheet, student)
        notes += sheet.notes + remarks
        variant = sheet.paper.variant
    except UnreadableSheet as error:
        status: Status = "not_graded" if isinstance(error, OversizeSheet) else "error"
        tasks = [_unmarked(question, status, str(error), str(error)) for question in exercise.questions]
    except UserError as error:
        tasks = [_unmarked(question, "not_graded", f"{_NOT_MARKED}{error}") for question in exercise.questions]
    return replace(total(exercise.id, suite, tasks, notes), student=student, variant=variant, note_codes=codes)


def how_it_was_read(exercise: Exercise, submission: Submission, student: str | None) -> list[str]:
    """What a student is told of an open quiz. The public marking never opens the key, so it cannot give it away."""
    read = _mark_sheet(exercise, submission, student, "public")
    tasks, notes = read.tasks, read.notes
    unreadable = [f"{task.id}: {task.feedback}" for task in tasks if task.status == "error"]
    return [f"You answered {sum(task.waiting for task in tasks)} of {len(tasks)} questions.", *notes, *unreadable]


def mark_answer(asked: Asked, solution: Solution, answer: Answer, *, in_class: bool = False) -> TaskResult:
    read = in_words(asked, answer)
    if asked.type == "written":
        feedback = "A person marks written answers: this one waits for your instructor."
        if not in_class:
            feedback = f"Compare your answer with this one.\n{statement(asked, solution)}\n{solution.why}"
        return replace(_unmarked(asked, "not_graded", feedback.strip()), answer=read, waiting=True)

    earned = credit(asked, solution, answer)
    advice = "\n".join(mistake.why for mistake in earned.mistakes)
    passed = earned.share == 1
    long_fraction = isinstance(answer, float) and abs(answer) < 1000
    typed = as_typed(asked, float(f"{answer:.6g}") if long_fraction else answer)
    correction = f"You answered {quoted(typed)}. {statement(asked, solution)}"
    parts = [advice, earned.remark, "" if passed else correction, solution.why]
    # What is asked under one id of a pool differs between students, so a report must keep them apart.
    source = "" if asked.id == asked.question.id else f"{asked.question.id}: "
    return TaskResult(
        asked.id,
        "passed" if passed else "failed",
        tidy(asked.points * earned.share),
        tidy(asked.points),
        "\n".join(part for part in parts if part),
        source + earned.mistakes[0].id if earned.mistakes else None,
        advice=advice,
        answer=source + read,
        evidence="" if passed else digest_of(source, asked.prompt, read),  # the prompt holds a variant's numbers
        mistakes={source + one.id: one.why for one in earned.mistakes} if len(earned.mistakes) > 1 else {},
    )


def _mark(asked: Asked, sheet: Sheet, key: Key | None, file: Submission, student: str | None) -> TaskResult:
    entry = sheet.answers.get(asked.id)
    class_key = None if student is None else key  # someone who studies alone has no instructor to ask
    if asked.id in sheet.outdated and any(one.text for one in sheet.answers.values()):
        # An edited record looks just like a changed quiz, so a person must decide.
        typed = entry.text if entry else ""
        feedback = f"{_QUESTION_GONE} The answer was {quoted(typed)}." if typed else _QUESTION_GONE
        return replace(
            _unmarked(asked, "not_graded", feedback, _QUESTION_GONE), answer=typed, waiting=True, cause=OUTDATED
        )
    if entry is None and sheet.stray_lines:
        problem = f"No line starts with `{asked.id}:`, and {file.place(sheet.stray_lines[0])} cannot be read."
        lines = file.source.splitlines()
        stray = [line for number in sheet.stray_lines[:_MOST_STRAY_LINES] for line in lines[number - 1 : number]]
        return _unread(asked, problem, stray, class_key)
    if entry is None or not entry.text:
        how = f"Type it after `{asked.id}:` in {file.name}."
        if file.name.lower().endswith(".ipynb"):
            how = f"Run the quiz's cell in {file.name}, and save the notebook with its output."
        return _unmarked(asked, "not_started", f"No answer yet. {how}")
    try:
        if entry.problem:
            raise Unreadable(entry.problem)
        answer = read_answer(asked, entry.text)
    except Unreadable as error:
        problem = f"{file.place(entry.line)}: {quoted(entry.text)} cannot be read. {error}"
        return _unread(asked, problem, [entry.text, entry.other_text], class_key)
    if key is None:
        read = in_words(asked, answer)
        return replace(_unmarked(asked, "not_graded", f"Read as {quoted(read)}."), answer=read, waiting=True)
    try:
        return mark_answer(asked, solve(key, asked), answer, in_class=student is not None)
    except UserError as error:
        return _unmarked(asked, "not_graded", f"{_NOT_MARKED}{error}")


def _unread(asked: Asked, problem: str, texts: list[str], key: Key | None) -> TaskResult:
    """An answer with no single meaning scores 0, unless it could be right: then it waits for the instructor."""
    texts = [text for text in texts if text]
    try:
        if key and (asked.type == "written" or any(could_be_right(asked, solve(key, asked), text) for text in texts)):
            held = _unmarked(asked, "not_graded", f"{problem} It waits for your instructor.", problem)
            return replace(held, answer="\n".join(texts), waiting=True, cause=AMBIGUOUS)
    except UserError as error:
        return _unmarked(asked, "not_graded", f"{_NOT_MARKED}{error}")
    return _unmarked(asked, "error", problem, problem)


def _unmarked(question: Question | Asked, status: Status, feedback: str, advice: str = "") -> TaskResult:
    return unscored(question.id, question.points, status, feedback, advice)


def _variant_notes(exercise: Exercise, sheet: Sheet, student: str | None) -> tuple[list[str], list[str]]:
    """What an instructor should know about whose questions were answered: the notes, and their codes."""
    variant, own = sheet.paper.variant, variant_for(student)
    if student is None or variant is None or not any(entry.text for entry in sheet.answers.values()):
        return [], []
    if variant != own:
        return [
            f"The sheet answers variant {quoted(variant)}, not this student's own, {quoted(own)}. "
            "It was marked against the questions that it shows."
        ], []
    today = draw(exercise, own).questions
    differ = [asked.id for asked, now in zip(sheet.paper.questions, today, strict=True) if asked.draw != now.draw]
    if differ:
        return [
            f"The sheet records another draw of {', '.join(differ)} than this student's variant gives today: "
            "the quiz has changed, or they were drawn again. It was marked as it records."
        ], [REDRAWN]
    return [], []
