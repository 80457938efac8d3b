"""The history of what staff did: their overrides, and a log of all else."""

from datetime import datetime
from typing import NamedTuple

from msgspec import msgpack

from grader.course.times import now
from grader.gradebook.database import Database
from grader.gradebook.records import Override


class Action(NamedTuple):
    at: datetime
    by: str
    what: str
    student: str | None = None


def note_action(database: Database, by: str, what: str) -> None:
    with database.writing() as db:
        db.execute("INSERT INTO actions VALUES (NULL, ?, ?, ?)", (now().isoformat(), by, what))


def latest_actions(database: Database, most: int) -> list[Action]:
    """The newest first."""
    with database.reading() as db:
        rows = db.execute("SELECT at, author, what FROM actions ORDER BY id DESC LIMIT ?", [most])
        actions = [Action(datetime.fromisoformat(at), by, what) for at, by, what in rows]
        for (packed,) in db.execute("SELECT override FROM overrides ORDER BY id DESC LIMIT ?", [most]):
            override = msgpack.decode(packed, type=Override)
            actions.append(Action(override.at, override.by, override.describe(), override.student))
    return sorted(actions, key=lambda action: -action.at.timestamp())[:most]
