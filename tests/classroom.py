"""A small made-up class with its course and output folder, driven through the command line.

Its exercises are quizzes, which start no processes, so that tests of the gradebook's rules stay quick.
"""

import csv
import io
import json
import shutil

from click.testing import CliRunner
from support import write

from grader.cli import cli

COURSE = {
    "exercises/capitals/exercise.yaml": """
        title: Capitals
        file: capitals.yaml
        questions:
          - {id: australia, type: choice, points: 4, prompt: Australia, options: [Sydney, Canberra]}
          - {id: canada, type: choice, points: 6, prompt: Canada, options: [Toronto, Ottawa]}
    """,
    "solutions/capitals/key.yaml": "australia: {answer: Canberra}\ncanada: {answer: Ottawa}\n",
    "exercises/essay/exercise.yaml": """
        title: Essay
        file: essay.yaml
        questions:
          - {id: peru, type: choice, points: 2, prompt: Peru, options: [Cusco, Lima]}
          - {id: why, type: written, points: 3, prompt: Why build a capital}
    """,
    "solutions/essay/key.yaml": "peru: {answer: Lima}\nwhy: {answer: To settle a rivalry.}\n",
}
TEN = "australia: Canberra\ncanada: Ottawa\n"
SIX = "australia: Sydney\ncanada: Ottawa\n"
FOUR = "australia: Canberra\ncanada: Toronto\n"
ESSAY = "peru: Lima\nwhy: Two cities could not agree.\n"
LATE_POLICY = """
    assignments:
      - {id: week1, title: Week 1, exercises: [capitals], due: 2026-09-14 23:59}
    late: {time_zone: America/New_York, grace_minutes: 15, percent_per_day: 10, cutoff_days: 3}
"""


class Classroom:
    def __init__(self, root):
        self.root, self.inbox, self.out = root, root / "inbox", root / "out"
        self.course = write(root / "course", COURSE)
        self.inbox.mkdir()

    def hand_in(self, files, replace=False):
        if replace:
            shutil.rmtree(self.inbox)
        write(self.inbox, files)

    def edit(self, files):
        write(self.course, files)

    def file(self, name, content):
        return write(self.root, {name: content}) / name

    def run(self, *args, exit_code=0):
        run = CliRunner().invoke(cli, list(map(str, args)), catch_exceptions=False, env={"COLUMNS": "200"})
        assert run.exit_code == exit_code, run.output
        return run

    def grade(self, *args, inbox=None, exit_code=0):
        command = ["grade", inbox or self.inbox, "--out", self.out, "--course", self.course, *args]
        return self.run(*command, exit_code=exit_code)

    def override(self, *args, exit_code=0):
        return self.run("override", self.out, *args, exit_code=exit_code)

    def export(self, to, *args, exit_code=0):
        return self.run("export", self.out, "--to", to, *args, exit_code=exit_code)

    def results(self):
        return json.loads((self.out / "results.json").read_bytes())

    def scores(self, exercise="capitals"):
        return {r["student"]: r["score"] for r in self.results() if r["exercise"] == exercise}

    def rows(self):
        return {row["student"]: row for row in read_csv((self.out / "gradebook.csv").read_bytes())}

    def totals(self):
        return {student: row["total"] for student, row in self.rows().items()}


def read_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def blackboard(student, time, name="capitals.yaml"):
    """The name of a file in Blackboard's download, which carries the time of handing in."""
    return f"Week 1_{student}_attempt_{time}_{name}"
