"""Write an output folder from its grades.db: results.json, gradebook.csv and the pages."""

import hashlib
import os
from pathlib import Path

import msgspec

from grader.course.model import Course
from grader.files import files_under, write_whole
from grader.gradebook.book import read_gradebook
from grader.gradebook.lock import STATE_FOLDER, taking_turns
from grader.gradebook.records import Gradebook
from grader.gradebook.store import Store
from grader.reports.pages.file_names import file_names
from grader.reports.pages.site import write_pages
from grader.reports.tables import gradebook_csv, results_json

_pack = msgspec.msgpack.Encoder(enc_hook=str).encode


class _Stamps(msgspec.Struct):
    """Hashes of what the pages on disk were made from. If they cannot be read, all are stale."""

    version: int = 1
    whole: bytes = b""
    students: dict[str, bytes] = {}


def write_folder(out: Path, course: Course) -> Gradebook:
    """Bring the folder up to date, rendering only the pages whose content may have changed."""
    # The store is read inside the turn, so whoever writes last writes the newest grades.
    with Store(out) as store, taking_turns(out, "writing"):
        book = read_gradebook(store, course)
        write_whole(out / "results.json", results_json(book))
        write_whole(out / "gradebook.csv", gradebook_csv(book))
        stamp_file = out / STATE_FOLDER / "pages"
        old, new = _read_stamps(stamp_file), _stamps(book)
        if old != new or not _all_pages_exist(out, book):
            stamp_file.unlink(missing_ok=True)  # a kill from here on leaves no page vouched for
            write_pages(out, book, {id for id, stamp in new.students.items() if old.students.get(id) != stamp})
            write_whole(stamp_file, _pack(new))
    return book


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
