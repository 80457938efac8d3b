"""A class that hands in to the server all at once."""

import csv
import json
import re
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import workloads
from benchmarks.timing import ENVIRONMENT, GRADER, row, run

STUDENTS, WINDOW_SECONDS = 300, 60


def rush(scratch: Path) -> Iterator[str]:
    workload = workloads.bundled()["income-only-model"]
    roster = scratch / "roster.csv"
    roster.write_text("id,name\n" + "".join(f"s{n},Made-up Student {n}\n" for n in range(STUDENTS)))
    command = [GRADER, "serve", "--roster", roster, "--out", scratch / "out", "--port", "0"]
    process = subprocess.Popen(command, cwd=scratch, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True)
    try:
        address = next(found[0] for line in process.stdout or () if (found := re.search(r"http://[\d.]+:\d+", line)))
        with (scratch / "out/tokens.csv").open(encoding="utf-8-sig") as file:
            tokens = [line["token"] for line in csv.DictReader(file)]
        time.sleep(30)  # a server is started well before the deadline
        opening = time.perf_counter()

        def submit(number: int) -> float:
            time.sleep(max(opening + number * WINDOW_SECONDS / STUDENTS - time.perf_counter(), 0))
            url = f"{address}/api/submissions/{workload.exercise.id}?filename={workload.exercise.file}"
            headers = {"Authorization": f"Bearer {tokens[number]}"}
            start = time.perf_counter()
            with urllib.request.urlopen(
                urllib.request.Request(url, workload.answer(number).encode(), headers)
            ) as reply:
                assert (json.load(reply)["status"] == "passed") == (number % 4 != 3)
            return time.perf_counter() - start

        with ThreadPoolExecutor(STUDENTS) as pool:
            waits = list(pool.map(submit, range(STUDENTS)))
    finally:
        process.terminate()
        process.wait()
    stored = json.loads(run(GRADER, "export", scratch / "out", "--to", "json").stdout)
    assert sum(r["status"] != "missing" for r in stored if r["exercise"] == workload.exercise.id) == STUDENTS
    slow, plain = statistics.quantiles(waits, n=20)[-1], workload.one_pytest_run(scratch)
    figures = f"95th percentile {slow:.2f} s, median {statistics.median(waits):.2f} s, plain pytest {plain:.2f} s"
    yield row(f"{STUDENTS} students submit within a minute", figures, slow / plain, at_most=1)
