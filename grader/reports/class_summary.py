"""Sum up a graded class in the terminal: first what needs the instructor, then the scores."""

from collections import Counter
from pathlib import Path
from statistics import fmean, median

from rich.console import Console
from rich.table import Table

from grader.gradebook.records import Concern, Gradebook, Item, StudentRecord
from grader.gradebook.run import Run
from grader.reports.plural import plural
from grader.reports.tables import remarks
from grader.reports.terminal_text import Prose, fraction, make_console, printable

MOST_ITEMS = 12  # of one concern; report.html has them all
MOST_ROWS = 40
MOST_COLUMNS = 4
LONGEST_ITEM = 400


def print_class_summary(book: Gradebook, run: Run, out: Path, console: Console | None = None) -> None:
    console = console or make_console()
    console.print(Prose(f"{book.title}: {plural(len(book.students), 'student')}", "bold"))
    if not book.concerns and not run.notes:
        console.print("Nothing needs you.")
    for concern in filter(None, [*book.concerns, _moves(book, run.shown_up_to)]):
        _print_concern(console, concern, out)
    for note in run.notes:
        console.print()
        console.print(Prose(note, "yellow"))
    if len(book.students) <= MOST_ROWS:
        console.print()
        console.print(_student_table(book))
    console.print()
    console.print(_exercise_table(book))
    console.print()
    if not run.graded:
        console.print("Nothing needed grading again.")
    for label, name in (("Report", "report.html"), ("Grades", "gradebook.csv"), ("Feedback", "feedback")):
        console.print(printable(f"{label:9} {out / name}"), soft_wrap=True)


def _print_concern(console: Console, concern: Concern, out: Path) -> None:
    console.print()
    console.print(Prose(f"{concern.title} ({len(concern.items)})", "bold yellow"))
    for item in concern.items[:MOST_ITEMS]:
        text = item.text if len(item.text) <= LONGEST_ITEM else f"{item.text[:LONGEST_ITEM]}..."
        console.print(Prose(text.replace("→", "->") if console.options.ascii_only else text, indent=2))
    if len(concern.items) > MOST_ITEMS:
        console.print(f"  and {len(concern.items) - MOST_ITEMS} more, in the report")
    if concern.advice:
        console.print(Prose(concern.advice.replace("DIR", str(out)), "dim", indent=2))


def _moves(book: Gradebook, after_grading: int) -> Concern | None:
    moves = [
        (
            move.after - move.before,
            f"{s.label}, {g.exercise}: {move.before:g} → {move.after:g} ({move.cause})",
        )
        for s in book.students
        for g in s.grades.values()
        if (move := g.move) and move.grading > after_grading
    ]
    return (
        Concern("moved", "Scores that moved", "", [Item(text) for _, text in sorted(moves)])
        if moves
        else None
    )


def _table(*headings: str, numbers: range) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    for number, heading in enumerate(headings):
        table.add_column(
            printable(heading), justify="right" if number in numbers else "left", overflow="fold"
        )
    return table


def _student_table(book: Gradebook) -> Table:
    ids = [exercise.id for exercise in book.exercises] if 1 < len(book.exercises) <= MOST_COLUMNS else []
    # A heading may then break between its words.
    headings = [id.replace("-", " ") for id in ids]
    table = _table("Student", *headings, "Total", "", numbers=range(1, len(ids) + 2))
    for student in book.students:
        results = [student.grades[id].result for id in ids]
        scores = [fraction(result.score, result.max_score) for result in results]
        table.add_row(printable(student.label), *scores, _total(student), printable(remarks(student)))
    return table


def _total(student: StudentRecord) -> str:
    return "-" if student.excused else fraction(student.points, student.max_points)


def _exercise_table(book: Gradebook) -> Table:
    table = _table("Exercise", "Graded", "Mean", "Median", "Commonest mistake", numbers=range(1, 4))
    for exercise in book.exercises:
        grades = [student.grades[exercise.id] for student in book.students]
        results = [grade.result for grade in grades if grade.attempt and not grade.held]
        scores, most = (
            [result.score or 0 for result in results],
            max((r.max_score for r in results), default=0),
        )
        middles = [fraction(round(middle(scores), 1), most) if scores else "-" for middle in (fmean, median)]
        mistakes = Counter(name for g in grades for name in {task.mistake for task in g.result.tasks} if name)
        commonest = [
            f"{name} ({count})" for name, count in sorted(mistakes.items(), key=lambda m: (-m[1], m[0]))[:1]
        ]
        table.add_row(printable(exercise.id), str(len(scores)), *middles, printable("".join(commonest)))
    return table
