"""The order in which work is graded."""

import queue
import threading
from collections import defaultdict

from grader.gradebook.store import Ungraded
from grader.server import fair_queue
from grader.server.fair_queue import FairQueue


class Jobs:
    """Each job runs until it is told to finish."""

    def __init__(self, workers):
        self._started, self._ends, self._futures = queue.Queue(), defaultdict(threading.Event), {}
        self.queue = FairQueue(self._run, 1, workers)

    def _run(self, work):
        self._started.put(work.digest)
        self._ends[work.digest].wait()

    def put(self, *names, live=True):
        for name in names:
            self._ends[name].clear()
            self._futures[name] = self.queue.put(Ungraded(0, name[0], "sums", name, ""), live=live)

    def next_started(self):
        return self._started.get(timeout=60)

    def finish(self, name):
        self._ends[name].set()
        self._futures[name].result(60)


def test_live_work_goes_before_a_regrade_and_students_take_turns(monkeypatch):
    monkeypatch.setattr(fair_queue, "SLOW_SECONDS", 1000)
    jobs = Jobs(workers=2)
    jobs.put("x1")
    order = [jobs.next_started()]
    jobs.put("a1", "a2", "b1", live=False)
    jobs.put("c1")
    for _ in range(4):
        jobs.finish(order[-1])
        order.append(jobs.next_started())
    assert order == ["x1", "c1", "a1", "b1", "a2"]
    jobs.finish("a2")
    jobs.queue.close()


def test_one_job_a_student_and_a_worker_kept_from_those_known_to_be_slow(monkeypatch):
    monkeypatch.setattr(fair_queue, "SLOW_SECONDS", 1e-9)
    jobs = Jobs(workers=2)
    jobs.put("a1", "a2", "b1", "b2")
    assert {jobs.next_started(), jobs.next_started()} == {"a1", "b1"}
    jobs.finish("b1")
    jobs.put("c1")
    assert jobs.next_started() == "c1"
    jobs.queue.close()
    jobs.finish("a1")
    jobs.finish("c1")
