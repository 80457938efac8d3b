"""Ask a quiz's questions one by one. It reads with `input()`, so it works in a notebook too."""

from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from grader.course.model import Exercise
from grader.errors import UserError
from grader.quizzes.answers import Answer, as_saved, read_answer
from grader.quizzes.key import read_key
from grader.quizzes.marking import mark_answer
from grader.quizzes.numbers import Unreadable
from grader.quizzes.solution import solve
from grader.quizzes.typed_text import clean
from grader.quizzes.variants import PRACTICE, Asked, redraw, varies
from grader.reports.terminal.prompt import Markdown
from grader.reports.terminal.result import summary
from grader.reports.terminal.text import Prose, mark, status_style
from grader.result import Result, TaskResult
from grader.study.quiz_sheet import OpenSheet
from grader.study.workspace import Workspace, shown
from grader.words import fraction, printable

_KEYS = "Type ? for a hint, Enter alone to skip, or quit to stop."


def take_quiz(workspace: Workspace, exercise: Exercise, console: Console, student: str | None = None) -> Result:
    """Ask, save the sheet and record the progress. With the key at hand, each answer is explained."""
    refuse_code(exercise)
    return _QuizRun(workspace, exercise, console).run(student)


def review_missed(workspace: Workspace, quizzes: list[Exercise], console: Console) -> None:
    """Ask again what was missed in these quizzes. A question leaves the list once it is got right here."""
    if any(quiz.suite != "hidden" for quiz in quizzes):
        raise UserError("Quizzes are not marked here, as your instructor has the key, so none has a missed question.")
    runs = [_QuizRun(workspace, quiz, console) for quiz in quizzes]
    todo = [(run, asked) for run in runs for asked in run.missed()]
    if not todo:
        console.print(Prose("There is no missed question to go back over."))
        return
    console.print(Prose(_KEYS, "dim"))
    try:
        for number, (run, asked) in enumerate(todo, 1):
            run.review(asked, f"Missed question {number} of {len(todo)}, from {run.exercise.title}")
    except (EOFError, KeyboardInterrupt):
        console.print()
    left = sum(len(run.missed()) for run in runs)
    again = f" `grader quiz --missed` asks the other {left} again." * bool(left)
    console.print("", Prose(f"{len(todo) - left} of {len(todo)} put right.{again}", "bold"))


def refuse_code(exercise: Exercise) -> None:
    if not exercise.has_answer_sheet:
        raise UserError(f"{exercise.id} is a code exercise, not a quiz. Try `grader show {exercise.id}`.")


class _Given(NamedTuple):
    answer: Answer
    saved: str  # as it is written on the sheet


class _QuizRun:
    def __init__(self, workspace: Workspace, exercise: Exercise, console: Console) -> None:
        self.workspace, self.exercise, self.console = workspace, exercise, console
        self.key = read_key(exercise) if exercise.suite == "hidden" else None
        self.sheet = OpenSheet(workspace, exercise)

    def run(self, student: str | None) -> Result:
        try:
            self._choose_variant(student)
            self.console.print(Prose(_KEYS, "dim"))
            if self.key:
                self._practise()
            else:
                self._ask_all(self.sheet.paper.questions)
        except (EOFError, KeyboardInterrupt):
            self.console.print()
        result = self.sheet.mark()
        if self.sheet.answers:
            self.workspace.record(self.exercise, result)
        self._sum_up(result)
        return result

    def missed(self) -> list[Asked]:
        """With those that are wrong on the sheet, which may have been filled in by hand."""
        ids = self.workspace.progress().missed.get(self.exercise.id, set())
        wrong = self._with_status("failed")
        return [asked for asked in self.sheet.paper.questions if asked.id in ids or asked in wrong]

    def review(self, earlier: Asked, heading: str) -> None:
        """Only a right answer reaches the sheet, so a review never costs a pass."""
        asked = redraw(self.exercise, self.sheet.paper, earlier.id)
        if (given := self._ask(asked, heading)) and self._explain(asked, given.answer):
            if earlier not in self._with_status("passed"):
                self.sheet.answer(asked, given.saved)
                self.workspace.record(self.exercise, self.sheet.mark())
            with self.workspace.changing_progress() as progress:
                progress.missed.get(self.exercise.id, set()).discard(asked.id)

    def _choose_variant(self, student: str | None) -> None:
        if student is None and not self.key and varies(self.exercise):
            known = self.sheet.paper.variant if self.sheet.paper.variant != PRACTICE else None
            self.console.print(Prose("Your questions depend on your student id, as it is on the class list."))
            question = f"Student id [{printable(known)}]: " if known else "Student id: "
            while not (student := clean(input(question)) or known):
                self.console.print(Prose(f"Type your id, or {PRACTICE} if you are not in a class."))
        if student:
            self.sheet.change_variant(student)

    def _practise(self) -> None:
        unanswered = self._with_status("not_started", "error")
        if unanswered:
            self._ask_all(unanswered)
        elif not self._with_status("failed"):
            if not self._agrees("You have finished this quiz. Take it again?", default=False):
                return
            self._ask_all(self.sheet.paper.questions, again=True)
        while missed := self._with_status("failed"):
            which = "the one" if len(missed) == 1 else f"the {len(missed)}"
            drawn = any(asked.draw.values or asked.id != asked.question.id for asked in missed)
            if not self._agrees(f"Try {which} you missed again{', drawn anew' * drawn}?", default=True):
                return
            self._ask_all(missed, again=True)

    def _with_status(self, *statuses: str) -> list[Asked]:
        pairs = zip(self.sheet.paper.questions, self.sheet.mark().tasks, strict=True)
        return [asked for asked, task in pairs if task.status in statuses]

    def _agrees(self, question: str, default: bool) -> bool:
        self.console.print()
        reply = input(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
        return reply.startswith("y") if reply else default

    def _ask_all(self, questions: list[Asked], again: bool = False) -> None:
        for earlier in questions:
            number = self.sheet.paper.questions.index(earlier) + 1
            asked = redraw(self.exercise, self.sheet.paper, earlier.id) if again else earlier
            if given := self._ask(asked, f"Question {number} of {len(self.exercise.questions)}"):
                self.sheet.answer(asked, given.saved)
                self._explain(asked, given.answer)

    def _ask(self, asked: Asked, heading: str) -> _Given | None:
        self._print_question(asked, heading)
        hints = iter(asked.hints)
        while text := self._read(asked):
            if text == "?":
                hint = next(hints, None)
                self.console.print(Markdown(f"**Hint:** {hint}" if hint else "There are no more hints.", 2))
                continue
            try:
                answer = read_answer(asked, text)
            except Unreadable as error:
                self.console.print(Prose(f"{error} Try again.", "yellow", indent=2))
                continue
            return _Given(answer, as_saved(asked, text, answer))
        return None

    def _print_question(self, asked: Asked, heading: str) -> None:
        self.console.print("", Prose(heading, "bold"))
        self.console.print(Markdown(asked.markdown()))
        if asked.is_long:
            self.console.print(Prose("End with an empty line.", "dim"))
        if not self.key and (earlier := self.sheet.answers.get(asked.id)):
            self.console.print(Prose(f"Enter keeps your answer: {earlier}", "dim"))

    def _read(self, asked: Asked) -> str:
        lines = [input("> ").strip()]
        word = lines[0].lower()
        if word == "quit" or (word == "q" and not asked.could_be_answered("q")):
            raise EOFError
        try:
            while asked.is_long and word != "?" and lines[-1]:
                lines.append(input("  ").strip())
        except (EOFError, KeyboardInterrupt):
            # What was typed so far is the learner's work.
            self.sheet.answer(asked, "\n".join(lines))
            raise
        return "\n".join(lines).strip()

    def _explain(self, asked: Asked, answer: Answer) -> bool:
        """Whether the answer is known to be right."""
        if not self.key:
            return False
        task = mark_answer(asked, solve(self.key, asked), answer)
        if not task.waiting:
            verdict = (f" {_verdict(task)}", status_style(task.status))
            self.console.print(Text.assemble(mark(task.status, self.console), verdict))
        if task.feedback:
            self.console.print(Prose(task.feedback, indent=2))
        if task.status == "failed":
            with self.workspace.changing_progress() as progress:
                progress.missed.setdefault(self.exercise.id, set()).add(asked.id)
        return task.status == "passed"

    def _sum_up(self, result: Result) -> None:
        self.console.print()
        blank = sum(task.status in ("not_started", "error") for task in result.tasks)
        if self.key:
            self.console.print(Prose(summary(result), f"bold {status_style(result.verdict)}"))
        if self.sheet.answers:
            self.console.print(Prose(f"Your answers are in {shown(self.sheet.path)}."))
        if self.sheet.backup:
            self.console.print(Prose(f"The sheet as it was before is in {shown(self.sheet.backup)}.", "dim"))
        if blank:
            left = f"{blank} of {len(result.tasks)} still to answer: take the quiz again to go on."
            self.console.print(Prose(left, "yellow"))
        elif not self.key:
            self.console.print(Prose("They are not marked here: your instructor has the key."))


def _verdict(task: TaskResult) -> str:
    if task.status == "passed":
        return "Right."
    return f"Partly right: {fraction(task.score, task.max_score)}." if task.score else "Not right."
