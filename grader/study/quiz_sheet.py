"""The learner's answer sheet while they take a quiz: each answer is saved as it is given."""

import hashlib
from pathlib import Path

from grader.course.model import Exercise
from grader.errors import UserError
from grader.files import write_whole
from grader.quizzes.answer_sheet import UnreadableSheet, read_sheet, write_sheet
from grader.quizzes.marking import mark_quiz
from grader.quizzes.variants import Asked, draw
from grader.result import Result
from grader.study.workspace import Workspace, shown
from grader.submissions.files import read_submission
from grader.submissions.submission import Submission


class OpenSheet:
    def __init__(self, workspace: Workspace, exercise: Exercise) -> None:
        self._workspace, self._exercise = workspace, exercise
        found = workspace.work_file(exercise)
        source = read_submission(found, exercise).source if found.exists() else ""
        self.path = found if found.suffix.lower() != ".ipynb" else found.with_name(exercise.file)
        try:
            sheet = read_sheet(exercise, source)
        except UnreadableSheet as error:
            raise UserError(f"{shown(found)}: {error}") from None
        self.paper = sheet.paper
        self.answers = {
            id: entry.text
            for id, entry in sheet.answers.items()
            if entry.text and not entry.problem and id not in sheet.outdated
        }
        self.backup: Path | None = None
        # Saving writes the sheet anew, which would lose a comment or a broken line of the learner's.
        own_lines = set(map(str.strip, source.splitlines())) - set(map(str.strip, self._text().splitlines()))
        self._needs_backup = any(line and not line.startswith("drawn:") for line in own_lines)

    def change_variant(self, variant: str) -> None:
        """Start again on other questions."""
        paper = draw(self._exercise, variant)
        if paper.variant != self.paper.variant:
            earlier = self.answers
            self.paper, self.answers = paper, {}
            if earlier:
                self._needs_backup = True  # and the file waits for a first answer: the id may be a slip
            else:
                self.save()

    def answer(self, asked: Asked, text: str) -> None:
        """`asked` may be a new draw, which then takes the old one's place."""
        self.paper.questions = [asked if old.id == asked.id else old for old in self.paper.questions]
        self.answers[asked.id] = text
        self.save()

    def save(self) -> None:
        if self._needs_backup and self.path.exists():
            content = self.path.read_bytes()
            name = f"{self._exercise.id}-{hashlib.sha256(content).hexdigest()[:8]}.txt"
            self.backup = self._workspace.state_folder / "earlier-sheets" / name
            self.backup.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.backup, content)
        self._needs_backup = False
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, self._text().encode())

    def mark(self) -> Result:
        return mark_quiz(self._exercise, Submission(self._text(), self.path.name), None, self._exercise.suite)

    def _text(self) -> str:
        return write_sheet(self._exercise, self.paper, self.answers)
