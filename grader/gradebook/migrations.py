"""Bring grades.db to the current version. A new one takes the same steps, so old and new cannot differ."""

import sqlite3
from pathlib import Path

from msgspec import msgpack

from grader.result import REDRAWN

_TO_VERSION_2 = """
-- Browsers that are signed in. Replacing a token ends its sessions.
CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    token TEXT NOT NULL REFERENCES tokens ON DELETE CASCADE,
    expires REAL NOT NULL         -- in seconds since 1970
);
CREATE INDEX sessions_by_token ON sessions (token);

-- Since when the server's full feedback, which gives answers away, has been open to a student.
CREATE TABLE disclosures (
    student TEXT NOT NULL REFERENCES students,
    exercise TEXT NOT NULL,
    at TEXT NOT NULL,
    PRIMARY KEY (student, exercise)
);

-- A token with neither a student nor a member of staff belongs to the instructor who runs the server.
ALTER TABLE tokens ADD COLUMN staff TEXT;

-- What staff did that is no override: releases, exports, new tokens, changed rubrics.
CREATE TABLE actions (id INTEGER PRIMARY KEY, at TEXT NOT NULL, author TEXT NOT NULL, what TEXT NOT NULL);

CREATE TABLE rubrics (exercise TEXT NOT NULL, task TEXT NOT NULL, rubric BLOB NOT NULL, PRIMARY KEY (exercise, task));
-- A marker's comment on an answer that has no score yet. The student does not see it.
CREATE TABLE draft_comments (
    student TEXT NOT NULL REFERENCES students,
    exercise TEXT NOT NULL,
    task TEXT NOT NULL,
    comment TEXT NOT NULL,
    PRIMARY KEY (student, exercise, task)
);

-- Partial credit for a shared wrong answer. Rows are only ever added.
CREATE TABLE credits (id INTEGER PRIMARY KEY, credit BLOB NOT NULL);
-- The students that a credit was given to, or that an assistant's credit may reach.
CREATE TABLE credited (
    student TEXT NOT NULL REFERENCES students,
    credit INTEGER NOT NULL REFERENCES credits,
    attempt INTEGER REFERENCES attempts,  -- the one that was in the group at the time
    PRIMARY KEY (student, credit)
);

CREATE TABLE regrade_requests (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL REFERENCES students,
    is_open INTEGER NOT NULL,
    request BLOB NOT NULL
);
CREATE INDEX regrade_requests_by_student ON regrade_requests (student);

-- A team's work is one attempt for each member, so a later change of teams moves no grade.
ALTER TABLE attempts ADD COLUMN team TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN sent_by TEXT NOT NULL DEFAULT '';
CREATE INDEX attempts_by_exercise ON attempts (exercise, student);
CREATE INDEX attempts_by_sender ON attempts (sent_by, exercise) WHERE sent_by != '';
"""
_MIGRATIONS = [_TO_VERSION_2]
VERSION = 1 + len(_MIGRATIONS)


def migrate(db: sqlite3.Connection) -> None:
    """Call it inside one write transaction: a process that is killed then leaves the file as it was."""
    [[version]] = db.execute("PRAGMA user_version")  # read under the lock, as another process may have been first
    steps = [Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"), *_MIGRATIONS]
    for reached, step in enumerate(steps[version:], version + 1):
        for statement in step.split(";\n"):  # executescript would commit
            db.execute(statement)
        if reached == 2:
            _add_note_codes(db)
        db.execute(f"PRAGMA user_version = {reached}")


def _add_note_codes(db: sqlite3.Connection) -> None:
    """Version 1 had only a note's words to say that a sheet was redrawn, which holds its grade back."""
    words = "The sheet records another draw"
    for id, stored in db.execute("SELECT id, result FROM results WHERE instr(result, ?)", [words.encode()]).fetchall():
        result = msgpack.decode(stored)
        if any(note.startswith(words) for note in result.get("notes", [])):
            coded = msgpack.encode(result | {"note_codes": [REDRAWN]})
            db.execute("UPDATE results SET result = ? WHERE id = ?", [coded, id])
