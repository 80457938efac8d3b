-- grades.db, version 1; migrations.py has what later versions add. Times are ISO 8601 text; blobs are MessagePack.

CREATE TABLE settings (only_row INTEGER PRIMARY KEY CHECK (only_row = 1), value BLOB NOT NULL);

CREATE TABLE students (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    feedback_name TEXT NOT NULL,  -- what the platform's feedback upload must call their file
    enrolled INTEGER NOT NULL     -- 0: no longer on the roster; their work is kept
);

-- Every version of every exercise that has graded work here.
CREATE TABLE suites (
    exercise TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    packages BLOB NOT NULL,
    blank BLOB NOT NULL,          -- the Result of handing nothing in
    PRIMARY KEY (exercise, fingerprint)
);
CREATE TABLE current_suites (exercise TEXT PRIMARY KEY, fingerprint TEXT NOT NULL);

-- Data files are kept apart from the code, since a whole class may send the same one.
CREATE TABLE submissions (digest TEXT PRIMARY KEY, code BLOB NOT NULL, data_files BLOB NOT NULL);
CREATE TABLE data_files (digest TEXT PRIMARY KEY, content BLOB NOT NULL);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL REFERENCES students,
    exercise TEXT NOT NULL,
    digest TEXT REFERENCES submissions,  -- NULL: unreadable if there is a problem, else withdrawn
    problem TEXT NOT NULL,
    handed_in TEXT,               -- with no offset, it is on the course's clock
    marked_late INTEGER NOT NULL,
    origin TEXT NOT NULL,
    received TEXT NOT NULL
);
CREATE INDEX attempts_by_student ON attempts (student, exercise);

CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    reuse_key TEXT UNIQUE,        -- NULL for the grader's own faults, which are never reused
    score REAL,
    max_score REAL NOT NULL,
    result BLOB NOT NULL
);
CREATE TABLE gradings (
    id INTEGER PRIMARY KEY,
    attempt INTEGER NOT NULL REFERENCES attempts,
    result INTEGER NOT NULL REFERENCES results,
    fingerprint TEXT NOT NULL,
    at TEXT NOT NULL
);
CREATE INDEX gradings_by_attempt ON gradings (attempt);

-- Rows are only ever added: undoing an override is another override.
CREATE TABLE overrides (id INTEGER PRIMARY KEY, student TEXT NOT NULL REFERENCES students, override BLOB NOT NULL);
CREATE INDEX overrides_by_student ON overrides (student);

CREATE TABLE exports (
    student TEXT NOT NULL REFERENCES students,
    exercise TEXT NOT NULL,
    format TEXT NOT NULL,
    at TEXT NOT NULL,
    points REAL NOT NULL,
    PRIMARY KEY (student, exercise, format)
);

-- For the class server. The token with no student is the instructor's.
CREATE TABLE tokens (hash TEXT PRIMARY KEY, student TEXT UNIQUE REFERENCES students, issued TEXT NOT NULL);
CREATE TABLE releases (assignment TEXT PRIMARY KEY, at TEXT NOT NULL);
