"""What concerns one student costs one student: the same requests in a made-up term of 60 and of 600."""

import csv
import html
import http.client
import re
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode

import psutil

from benchmarks import made_up_term, workloads
from benchmarks.made_up_term import EXERCISES, WRITTEN
from benchmarks.timing import ENVIRONMENT, GRADER, row, seconds

SMALL, LARGE = 60, 600
ROUNDS = 25
WATCHED_SECONDS = 15
STAFF_PAGES = ("/class", "/class", "/class/report", "/class/students", "/class/marking")


class ServedTerm:
    def __init__(self, out: Path, address: str) -> None:
        self.out, self._address = out, address
        with (out / "tokens.csv").open(encoding="utf-8-sig") as file:
            self._tokens = {line["student"]: line["token"] for line in csv.DictReader(file)}
        self._tokens[""] = (out / "instructor-token.txt").read_text().split()[0]

    def ask(self, path: str, student: str = "", form: dict[str, str] | None = None) -> str:
        """The page, or the address that it leads on to. With no student, as the instructor."""
        headers = {
            "Authorization": f"Bearer {self._tokens[student]}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with closing(http.client.HTTPConnection(self._address, timeout=300)) as connection:
            connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
            reply = connection.getresponse()
            text = reply.read().decode()
        assert reply.status < 400, (path, reply.status, text[-2000:])
        return reply.headers.get("Location", text)

    def seconds(self, path: str, student: str = "", form: dict[str, str] | None = None) -> float:
        start = time.perf_counter()
        self.ask(path, student, form)
        return time.perf_counter() - start


def term(scratch: Path) -> Iterator[str]:
    course = made_up_term.write_course(scratch / "course")
    with ExitStack() as stack:
        small, large = (stack.enter_context(_served(course, scratch / str(size), size)) for size in (SMALL, LARGE))
        for measure, cost in _REQUESTS.items():
            yield _compared(measure, cost, small, large, ROUNDS)
        yield _with_staff_at_work(large, scratch)
    for served in (small, large):  # the server has left the folder's files up to date
        assert (served.out / "report.html").is_file()
    yield _compared("`grader override`", _override_command, small, large, 3)


def _compared(
    measure: str, cost: Callable[[ServedTerm, int], float], small: ServedTerm, large: ServedTerm, rounds: int
) -> str:
    """By turns, so that both see the same load."""
    pairs = [(cost(small, number), cost(large, number)) for number in range(rounds)]
    few, many = map(statistics.median, zip(*pairs, strict=True))
    return row(
        measure, f"{1000 * many:.0f} ms with {LARGE} students, {1000 * few:.0f} ms with {SMALL}", many / few, at_most=2
    )


def _override(served: ServedTerm, number: int, **fields: str) -> float:
    form = fields or {"action": "score", "target": f"{EXERCISES[0]}/t0", "score": "0.5", "reason": f"Round {number}"}
    return served.seconds(f"/class/override?id=s{number % SMALL}", form=form)


def _save_mark(served: ServedTerm, number: int) -> float:
    page = served.ask(served.ask(f"/class/marking/next?exercise={WRITTEN}&task=why"))
    action = re.search(r'action="(/class/marking/answer[^"]*)"', page)
    assert action
    return served.seconds(html.unescape(action[1]), form={"action": "save", "score": "4", "comment": f"Round {number}"})


def _override_command(served: ServedTerm, number: int) -> float:
    change = ["--exercise", EXERCISES[1], "--score", 1, "--reason", "Made up"]
    taken = seconds(GRADER, "override", served.out, f"s{number}", *change)
    # It leaves report.html to a process in the background, which must not slow the next round.
    writers = [one for one in psutil.process_iter(["cmdline"]) if str(served.out) in (one.info["cmdline"] or ())]
    psutil.wait_procs(writers)
    return taken


_REQUESTS: dict[str, Callable[[ServedTerm, int], float]] = {
    "a student's list of assignments": lambda served, number: served.seconds("/assignments", f"s{number}"),
    "a student's standing": lambda served, number: served.seconds("/standing", f"s{number}"),
    "a student's exercise page": lambda served, number: served.seconds(f"/exercises/{EXERCISES[-1]}/", f"s{number}"),
    "an override in the browser": _override,
    "an extension in the browser": lambda served, number: _override(
        served, number, action="extend", scope=EXERCISES[2], extension="1 day"
    ),
    "a saved mark": _save_mark,
}


def _with_staff_at_work(served: ServedTerm, scratch: Path) -> str:
    """Staff pages are loaded without a pause, and scores keep changing, so none can come from a cache."""
    done = threading.Event()

    def keep_loading(path: str) -> None:
        while not done.wait(0.5):
            served.ask(path)

    def keep_overriding() -> None:
        for number in range(100, 10_000):
            if done.wait(0.5):
                return
            _override(served, number)

    def waits(duration: float) -> list[float]:
        end, taken = time.perf_counter() + duration, list[float]()
        while time.perf_counter() < end:
            taken.append(served.seconds("/assignments", f"s{len(taken) % LARGE}"))
            time.sleep(0.05)
        return taken

    usual = statistics.median(waits(3))
    staff = [threading.Thread(target=keep_loading, args=[path]) for path in STAFF_PAGES]
    staff.append(threading.Thread(target=keep_overriding))
    for thread in staff:
        thread.start()
    try:
        busy = waits(WATCHED_SECONDS)
    finally:
        done.set()
        for thread in staff:
            thread.join()
    plain = workloads.bundled()["income-only-model"].one_pytest_run(scratch)
    longest = max(busy) - usual
    figures = (
        f"{1000 * longest:.0f} ms at most over the usual {1000 * usual:.0f} ms in {len(busy)} pages "
        f"(median {1000 * statistics.median(busy):.0f} ms), plain pytest {plain:.2f} s"
    )
    return row(f"a student's wait with {len(STAFF_PAGES)} staff pages open", figures, longest / plain, at_most=0.1)


@contextmanager
def _served(course: Path, folder: Path, size: int) -> Iterator[ServedTerm]:
    roster, out = made_up_term.write_class(course, folder, size)
    command = [GRADER, "serve", "--course", str(course), "--roster", str(roster), "--out", str(out), "--port", "0"]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as process:
        try:
            lines = process.stdout or ()
            yield ServedTerm(out, next(found[1] for line in lines if (found := re.search(r"http://(\S+)", line))))
        finally:
            process.terminate()
