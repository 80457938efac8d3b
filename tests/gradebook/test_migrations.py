"""An older grades.db becomes a current one, whole or not at all."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import msgpack

from grader.gradebook.migrations import VERSION
from grader.gradebook.store import Store
from grader.result import REDRAWN, Result

DIES_BEFORE_COMMITTING = """
import os, sys
from pathlib import Path
from grader.gradebook import database, migrations

def migrate(db):
    db.execute("PRAGMA cache_size = 1")  # so that changed pages reach the file
    migrations.migrate(db)
    os._exit(9)

database.migrate = migrate
database.Database(Path(sys.argv[1]))
"""


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / "grades.db")) as db:
        db.executescript(Path(__file__).with_name("grades_v1.sql").read_text(encoding="utf-8"))
    return tmp_path


def contents(folder):
    with closing(sqlite3.connect(folder / "grades.db")) as db:
        tables = {}
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            rows = db.execute(f"SELECT * FROM {name}")
            columns = [column[0] for column in rows.description]
            tables[name] = dict(zip(columns, list(zip(*rows, strict=True)) or [()] * len(columns), strict=True))
        return db.execute("PRAGMA user_version").fetchone()[0], tables


def test_version_1_keeps_every_value_and_gains_what_a_new_database_has(old):
    _, before = contents(old)
    Store(old).close()
    Store(old / "new", create=True).close()
    (version, after), (_, new) = contents(old), contents(old / "new")
    assert version == VERSION == 2
    assert {name: list(columns) for name, columns in after.items()} == {name: list(c) for name, c in new.items()}
    assert {name: {column: after[name][column] for column in columns} for name, columns in before.items()} == before


def test_a_killed_migration_changes_nothing_and_is_done_again(old):
    before = contents(old)
    assert subprocess.run([sys.executable, "-c", DIES_BEFORE_COMMITTING, old], check=False).returncode == 9
    assert contents(old) == before
    Store(old).close()
    assert contents(old)[0] == VERSION


def test_a_sheet_that_version_1_noted_as_redrawn_gains_the_code(old):
    note = "The sheet records another draw of odds than this student's variant gives today."
    with closing(sqlite3.connect(old / "grades.db")) as db, db:
        id, stored = db.execute("SELECT id, result FROM results ORDER BY id").fetchone()
        noted = msgpack.encode(msgpack.decode(stored) | {"notes": [note]})
        db.execute("UPDATE results SET result = ? WHERE id = ?", [noted, id])
    Store(old).close()
    first, *others = (msgpack.decode(stored, type=Result) for stored in contents(old)[1]["results"]["result"])
    assert (first.notes, first.note_codes) == ([note], [REDRAWN])
    assert not any(result.note_codes for result in others)
