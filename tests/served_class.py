"""Run the real `grader serve` on a free loopback port, and talk to it."""

import csv
import http.client
import json
import re
import subprocess
from typing import NamedTuple
from urllib.parse import urlencode

from quiz_support import DRAWN, DRAWN_KEY, KEY, QUESTIONS
from support import GRADER, grader, tiny_course, wait_for, write

STUDENTS = ["ada", "007", "bo", "cy", "di", "ed", "flo", "gus", "a/b <i>"]
# The last student is alone in section B.
ROSTER = (
    "id,name,section,role\n"
    + "".join(f"{id},Made-up {id.title()},{'B' if id == STUDENTS[-1] else 'A'},\n" for id in STUDENTS)
    + "ta-a,Made-up Assistant A,A,TA\nta-b,Made-up Assistant B,B,TA\n"
)
HIDDEN_INPUT = "48271"


def mixed_course(root, settings=""):
    """`sums`, a two-line exercise `halves`, and the quizzes `sampler` and `drawn`."""
    suite = f"""
        import pytest
        from halves import half

        @pytest.mark.parametrize("x", [{HIDDEN_INPUT}, 0])
        def test_half(x):
            assert half(x) == x / 2
    """
    files = {
        "course.yaml": f"title: Made-up course\n{settings}",
        "exercises/halves/exercise.yaml": "title: Halves\nfile: halves.py\n",
        "exercises/halves/halves.py": "def half(x):\n    raise NotImplementedError\n",
        "solutions/halves/halves.py": "def half(x):\n    return x / 2\n",
        "solutions/halves/test_halves.py": suite,
        "exercises/sampler/exercise.yaml": QUESTIONS,
        "solutions/sampler/key.yaml": KEY,
        "exercises/drawn/exercise.yaml": DRAWN.replace("sampler.yaml", "drawn.yaml"),
        "solutions/drawn/key.yaml": DRAWN_KEY,
    }
    return write(tiny_course(root), files)


class Reply(NamedTuple):
    status: int
    text: str
    headers: http.client.HTTPMessage

    @property
    def json(self):
        return json.loads(self.text)


class Server:
    def __init__(self, folder, course, *options):
        self.course, self.out, self.log_file = course, folder / "out", folder / "server.log"
        self.roster = folder / "roster.csv"
        if not self.roster.exists():
            self.roster.write_text(ROSTER)
        self.arguments = ["serve", "--roster", self.roster, "--out", self.out, "--course", course]
        with self.log_file.open("wb") as log:
            command = [*GRADER, *map(str, self.arguments), "--port", "0", *options]
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_for(lambda: "Your own link" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.url = re.search(r"Serving on (\S+)", self.log)[1]
        self.instructor, self.instructor_link = (self.out / "instructor-token.txt").read_text().split()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(120)
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def rows(self):
        return self._table("tokens.csv", "student")

    @property
    def staff_rows(self):
        return self._table("staff-tokens.csv", "staff")

    def _table(self, name, key):
        with (self.out / name).open(newline="") as file:
            return {row[key]: row for row in csv.DictReader(file)}

    def token(self, who):
        return self.instructor if who == "instructor" else (self.rows.get(who) or self.staff_rows[who])["token"]

    def request(self, method, path, who=None, body=None, headers=()):
        sent = {"Authorization": f"Bearer {self.token(who)}"} if who else {}
        if isinstance(body, dict):
            body, sent["Content-Type"] = urlencode(body, doseq=True), "application/x-www-form-urlencoded"
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=120)
        try:
            connection.request(method, path, body, sent | dict(headers))
            reply = connection.getresponse()
            return Reply(reply.status, reply.read().decode(errors="replace"), reply.headers)
        finally:
            connection.close()

    def get(self, path, who=None):
        return self.request("GET", path, who)

    def post(self, path, who, **fields):
        return self.request("POST", path, who, fields)

    def submit(self, who, exercise, content, name=""):
        body = content.encode() if isinstance(content, str) else content
        return self.request("POST", f"/api/submissions/{exercise}?{urlencode({'filename': name})}", who, body)

    def results(self, exercise):
        """By student, from the real `grader export`."""
        exported = json.loads(grader("export", self.out, "--to", "json", "--only", exercise).stdout)
        return {result["student"]: result for result in exported}
