"""Write an output folder from its grades.db: results.json, gradebook.csv and the pages."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from subprocess import DEVNULL

import msgspec

from grader.course.load import load_course
from grader.course.model import Course
from grader.files import files_under, write_whole
from grader.gradebook.book import read_gradebook
from grader.gradebook.lock import STATE_FOLDER, taking_turns
from grader.gradebook.records import Gradebook
from grader.gradebook.store import Store
from grader.reports.pages.file_names import file_names
from grader.reports.pages.site import write_own_pages, write_pages
from grader.reports.tables import gradebook_csv, results_json, with_new_results, with_new_rows

_NICENESS = 10  # any lower, and it would sit on grades.db's lock under load
_MOST_GRADES_TO_WAIT_FOR = 1000
_pack = msgspec.msgpack.Encoder(enc_hook=str).encode


class _Stamps(msgspec.Struct):
    """Hashes of what the pages on disk were made from. If they cannot be read, all are stale."""

    version: int = 1
    whole: bytes = b""
    students: dict[str, bytes] = {}


def write_folder(out: Path, course: Course) -> Gradebook:
    """Bring the folder up to date, rendering only the pages whose content may have changed."""
    # The store is read inside the turn, so whoever writes last writes the newest grades.
    with Store(out, check_all=False) as store, taking_turns(out, "writing"):
        return _write_all(store, out, course)


def update_folder(out: Path, course: Course, changed: Collection[str]) -> bool:
    """After overrides for these students. True if report.html is left to a process in the background.

    In a large class only their own rows and pages are written now, as the report takes many seconds.
    """
    with Store(out, check_all=False) as store:
        ids = list(store.names())
        is_large = len(ids) * len(store.fingerprints()) > _MOST_GRADES_TO_WAIT_FOR and 10 * len(changed) < len(ids)
        if not (is_large and _write_own(store, out, course, ids, changed)):
            write_folder(out, course)
            return False
    command = [sys.executable, "-P", "-m", __name__, str(out.resolve()), str(course.root)]
    subprocess.Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
    return True


def _write_all(store: Store, out: Path, course: Course) -> Gradebook:
    last = store.last_override()
    book = read_gradebook(store, course)
    with taking_turns(out, "tables"):
        # `update_folder` does not wait for the reading above, and what it wrote meanwhile must not be undone.
        if changed := {override.student for _, override in store.overrides_after(last)}:
            fresh = {student.id: student for student in read_gradebook(store, course, among=changed).students}
            book.students = [fresh.get(student.id, student) for student in book.students]
        write_whole(out / "results.json", results_json(book))
        write_whole(out / "gradebook.csv", gradebook_csv(book))
        write_whole(out / STATE_FOLDER / "tables", _tables_stamp(book, [student.id for student in book.students]))
    stamp_file = out / STATE_FOLDER / "pages"
    old, new = _read_stamps(stamp_file), _stamps(book)
    if old != new or not _all_pages_exist(out, book):
        stamp_file.unlink(missing_ok=True)  # a kill from here on leaves no page vouched for
        write_pages(out, book, {id for id, stamp in new.students.items() if old.students.get(id) != stamp})
        write_whole(stamp_file, _pack(new))
    return book


def _write_own(store: Store, out: Path, course: Course, ids: list[str], changed: Collection[str]) -> bool:
    """False if the files on disk are not for this class and policy, so that all must be written."""
    with taking_turns(out, "tables"):
        book = read_gradebook(store, course, among=changed)
        try:
            if (out / STATE_FOLDER / "tables").read_bytes() != _tables_stamp(book, ids):
                return False
            results = with_new_results((out / "results.json").read_bytes(), book, ids)
            table = with_new_rows((out / "gradebook.csv").read_bytes(), book, ids)
            write_own_pages(out, book, ids)
        except (FileNotFoundError, ValueError):
            return False
        write_whole(out / "results.json", results)
        write_whole(out / "gradebook.csv", table)
    return True


def lower_priority() -> None:
    """For a process whose work no one waits for. Windows has no `nice`."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _catch_up(out: Path, course: Course) -> None:
    """Many overrides in a row need one rewrite, so only one process waits for its turn."""
    lower_priority()
    with Store(out, check_all=False) as store, ExitStack() as turn:
        with taking_turns(out, "next", on_wait=sys.exit):
            turn.enter_context(taking_turns(out, "writing"))
        _write_all(store, out, course)


def _tables_stamp(book: Gradebook, ids: list[str]) -> bytes:
    return _hash([book.course, list(book.assignments), ids])


def _stamps(book: Gradebook) -> _Stamps:
    renderers = [(path.name, path.stat().st_mtime_ns) for path in files_under(Path(__file__).parent)]
    shared = _hash([book.course, book.title, renderers])
    students = {student.id: _hash([shared, student]) for student in book.students}
    return _Stamps(whole=_hash([shared, book.alerts]), students=students)


def _hash(content: object) -> bytes:
    return hashlib.sha256(_pack(content)).digest()


def _read_stamps(path: Path) -> _Stamps:
    try:
        return msgspec.msgpack.decode(path.read_bytes(), type=_Stamps)
    except (OSError, msgspec.DecodeError):
        return _Stamps()


def _all_pages_exist(out: Path, book: Gradebook) -> bool:
    names = set(file_names(student.id for student in book.students).values())
    folders = (out / "feedback", out / "disputes")
    return (out / "report.html").is_file() and all(f.is_dir() and names <= set(os.listdir(f)) for f in folders)


if __name__ == "__main__":
    _catch_up(Path(sys.argv[1]), load_course(Path(sys.argv[2])))
