"""Send the same jobs to a Dask cluster. Each worker runs an Engine of its own, on a copy of the course."""

import atexit
import hashlib
import tempfile
import threading
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.course.load import load_course
from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.files import files_under
from grader.judge.engine import Engine, Job
from grader.judge.fingerprint import engine_digest, package_versions
from grader.result import Result, Suite
from grader.sandbox.host.scratch import remove_tree
from grader.sandbox.template.preload import worth_preloading
from grader.submissions.submission import Submission

_JOBS_IN_FLIGHT = 2000


class Parcel(msgspec.Struct):
    """All that a worker needs, since it shares no disk with the instructor."""

    files: dict[str, bytes]
    exercises: list[str]
    imports: str
    must_confine: bool
    versions: dict[str, str]
    engine: list[bytes]


class ClusterEngine(Engine):
    """`grade_all` runs on the cluster; all else stays on this machine."""

    def __init__(
        self,
        address: str,
        course: Course,
        exercises: Iterable[Exercise],
        *,
        sources: Iterable[str] = (),
        must_confine: bool = False,
        **options: Any,
    ) -> None:
        exercises = list(exercises)
        options["jobs"] = 1
        super().__init__(course, exercises, **options)
        self._address = address
        self._client: Any = None
        tops = [course.root / name for name in ("course.yaml", "conftest.py", "exercises", "solutions")]
        self._parcel = Parcel(
            {p.relative_to(course.root).as_posix(): p.read_bytes() for top in tops for p in files_under(top)},
            [exercise.id for exercise in exercises],
            "".join(f"import {name}\n" for name in worth_preloading(sources, course.packages)),
            must_confine,
            package_versions(course),
            engine_digest(),
        )

    def warm(self) -> None:
        pass

    def ready(self) -> None:
        if self._client:
            return
        try:
            from distributed import Client
        except ImportError:
            raise UserError("--cluster needs Dask. Install this package with its `cluster` extra.") from None
        try:
            self._client = Client(self._address, timeout=10)
            self._client.wait_for_workers(1, timeout=60)
        except (OSError, ValueError) as error:
            raise UserError(f"No Dask scheduler with a worker answers at {self._address}: {error}") from None

    def grade_all(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        self.ready()
        from distributed import KilledWorker, as_completed

        packed = msgspec.msgpack.encode(self._parcel)
        name = hashlib.sha256(packed).hexdigest()
        # A task, not scattered data, so that Dask can make it again if the workers that hold it die.
        parcel = self._client.submit(bytes, packed, key=f"course-{name}")
        jobs, running, finished = iter(jobs), {}, as_completed()

        def send(count: int) -> None:
            for job in islice(jobs, count):
                work = msgspec.msgpack.encode((job.exercise.id, job.submission, job.student, job.suite))
                future = self._client.submit(_grade_on_worker, name, parcel, work, pure=False)
                running[future] = job
                finished.add(future)

        send(_JOBS_IN_FLIGHT)
        for future in finished:
            job = running.pop(future)
            try:
                result = msgspec.msgpack.decode(future.result(), type=Result)
            except KilledWorker:
                result = self.uniform(job.exercise, "not_graded", "Not graded: each worker that took it died.")
            yield job, replace(result, student=job.student)
            send(1)

    def close(self) -> None:
        if self._client:
            self._client.close()
        super().close()


class _Worker:
    """One Engine in each worker process, kept until another course or version of it arrives."""

    lock = threading.Lock()
    name = ""
    engine: Engine | None = None
    folder: Path | None = None
    course: Course

    @classmethod
    def engine_for(cls, name: str, packed: bytes) -> tuple[Engine, Course]:
        from distributed import get_worker

        with cls.lock:
            if cls.engine is None or cls.name != name:
                cls.clear()
                parcel = msgspec.msgpack.decode(packed, type=Parcel)
                cls.folder = Path(tempfile.mkdtemp(prefix="grader-course-"))
                for relative, content in parcel.files.items():
                    (cls.folder / relative).parent.mkdir(parents=True, exist_ok=True)
                    (cls.folder / relative).write_bytes(content)
                cls.course = load_course(cls.folder)
                _refuse_other_versions(parcel, cls.course)
                exercises = map(cls.course.exercise, parcel.exercises)
                threads = get_worker().state.nthreads
                cls.name, cls.engine = (
                    name,
                    Engine(
                        cls.course,
                        exercises,
                        sources=[parcel.imports],
                        jobs=threads,
                        must_confine=parcel.must_confine,
                    ),
                )
            return cls.engine, cls.course

    @classmethod
    def clear(cls) -> None:
        if cls.engine:
            cls.engine.close()
        if cls.folder:
            remove_tree(cls.folder)
        cls.engine = cls.folder = None


atexit.register(_Worker.clear)


def _refuse_other_versions(parcel: Parcel, course: Course) -> None:
    own = package_versions(course)
    different = [name for name in own | parcel.versions if own.get(name) != parcel.versions.get(name)]
    if different or parcel.engine != engine_digest():
        raise UserError(
            f"A worker has another version of {', '.join(different) or 'oddsgrader'}, so its scores could differ. "
            "Install the same versions everywhere."
        )


def _grade_on_worker(name: str, parcel: bytes, work: bytes) -> bytes:
    engine, course = _Worker.engine_for(name, parcel)
    id, *rest = msgspec.msgpack.decode(work, type=tuple[str, Submission, str | None, Suite | None])
    return msgspec.msgpack.encode(engine.grade(Job(course.exercise(id), *rest)))  # type: ignore[arg-type]
