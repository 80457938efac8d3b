"""Sum up a graded class in the terminal: first what needs the instructor, then the scores."""

from collections import Counter
from pathlib import Path

from rich.console import Console
from rich.table import Table

from grader.course.model import Exercise
from grader.gradebook.records import Alert, Grade, Gradebook, Item, StudentRecord
from grader.gradebook.run import GradingRun
from grader.gradebook.statistics import WrongAnswer, handed_in, results_of, spread, wrong_answers
from grader.reports.terminal.text import Prose, make_console
from grader.result import NOT_WRITTEN
from grader.words import fraction, plural, printable

MOST_ITEMS = 12  # of one alert; report.html has them all
MOST_ROWS = 40
MOST_COLUMNS = 4
LONGEST_LABEL = 30
LONGEST_ITEM = 400


def print_class_summary(book: Gradebook, run: GradingRun, out: Path, console: Console | None = None) -> None:
    console = console or make_console()
    console.print(Prose(f"{book.title}: {plural(len(book.students), 'student')}", "bold"))
    if not book.alerts and not run.notes:
        console.print("No grade needs you.")
    for alert in filter(None, [*book.alerts, _moves(book, run.shown_up_to)]):
        _print_alert(console, alert, out)
    for note in run.notes:
        console.print()
        console.print(Prose(note, "yellow"))
    console.print()
    console.print(_exercise_table(book))
    if len(book.students) <= MOST_ROWS:
        console.print()
        console.print(_student_table(book))
    console.print()
    if not run.graded:
        console.print("Nothing needed grading again.")
    for label, name in (("Report", "report.html"), ("Grades", "gradebook.csv"), ("Feedback", "feedback")):
        console.print(printable(f"{label:9} {out / name}"), soft_wrap=True)


def _print_alert(console: Console, alert: Alert, out: Path) -> None:
    console.print()
    console.print(Prose(f"{alert.title} ({len(alert.items)})", "bold yellow"))
    for item in alert.items[:MOST_ITEMS]:
        text = item.text if len(item.text) <= LONGEST_ITEM else f"{item.text[:LONGEST_ITEM]}..."
        console.print(Prose(text.replace("→", "->") if console.options.ascii_only else text, indent=2))
    if len(alert.items) > MOST_ITEMS:
        console.print(f"  and {len(alert.items) - MOST_ITEMS} more, in the report")
    if alert.advice:
        console.print(Prose(alert.advice.replace("DIR", str(out)), "dim", indent=2))


def _moves(book: Gradebook, after_grading: int) -> Alert | None:
    moves = [
        (
            move.after - move.before,
            f"{s.label}, {g.exercise}: {move.before:g} → {move.after:g} ({move.cause})",
        )
        for s in book.students
        for g in s.grades.values()
        if (move := g.move) and move.grading > after_grading
    ]
    return Alert("moved", "Scores that moved", "", [Item(text) for _, text in sorted(moves)]) if moves else None


def _table(*headings: str, numbers: range) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    for at, heading in enumerate(headings):
        table.add_column(heading, justify="right" if at in numbers else "left", no_wrap=at < numbers.stop)
    return table


def _exercise_table(book: Gradebook) -> Table:
    table = _table("Exercise", "Graded", "Mean", "Commonest mistake", numbers=range(1, 3))
    mistakes = {answer.exercise.id: answer for answer in reversed(wrong_answers(book)[0])}
    for number, exercise in enumerate(book.exercises, 1):
        complete = [grade for _, grade in handed_in(book, exercise) if not grade.held]
        shares, most = (
            spread(book, exercise),
            max((s.grades[exercise.id].result.max_score for s in book.students), default=0),
        )
        mean = "-"
        if shares:
            mean = (
                f"{shares.mean:.0%} so far" if shares.unmarked_tasks else fraction(round(shares.mean * most, 1), most)
            )
        table.add_row(
            printable(f"{number} {exercise.id}" if _has_columns(book) else exercise.id),
            str(len(complete)),
            mean,
            _mistake(mistakes.get(exercise.id)) or _cause(book, exercise),
        )
    return table


def _mistake(answer: WrongAnswer | None) -> str:
    if answer is None:
        return ""
    question = f"{answer.example.id}: " if answer.exercise.has_answer_sheet else ""
    return printable(f"{question}{answer.example.mistake} ({len(answer.students)})")


def _cause(book: Gradebook, exercise: Exercise) -> str:
    """Where the course names no mistake."""
    causes = ({task.cause for task in result.tasks} - {"", NOT_WRITTEN} for result in results_of(book, exercise))
    commonest = Counter(cause for own in causes for cause in sorted(own)).most_common(1)
    return "".join(f"{cause} ({count})" for cause, count in commonest)


def _has_columns(book: Gradebook) -> bool:
    """Whether the students' table has a column for each exercise, headed by its number."""
    return len(book.students) <= MOST_ROWS and 1 < len(book.exercises) <= MOST_COLUMNS


def _student_table(book: Gradebook) -> Table:
    ids = [exercise.id for exercise in book.exercises] if _has_columns(book) else []
    numbers = [str(number + 1) for number in range(len(ids))]
    sums = ["Total", "Term"] if book.course.categories else ["Total"]
    table = _table("Student", *numbers, *sums, "", numbers=range(1, len(ids) + len(sums) + 1))
    for student in book.students:
        label = printable(student.label if len(student.label) <= LONGEST_LABEL else student.id)
        total = fraction(student.points, student.max_points) if student.counted else "-"
        share = student.standing.share
        totals = [total, "-" if share is None else f"{round(100 * share, 2):g}%"][: len(sums)]
        table.add_row(label, *(_cell(student.grades[id]) for id in ids), *totals, _remark(student))
    return table


def _cell(grade: Grade) -> str:
    if not (grade.counts or grade.excused):
        return "not yet"
    if grade.excused or grade.held:
        return "excused" if grade.excused else "held"
    return "missing" if grade.result.status == "missing" else fraction(grade.points, grade.result.max_score)


def _remark(student: StudentRecord) -> str:
    """One or two words; gradebook.csv says more."""
    is_late = any(grade.late and grade.late.percent for grade in student.grades.values())
    states = {"excused": student.excused, "held back": student.held, "late": is_late}
    return next((word for word, holds in states.items() if holds), "")
