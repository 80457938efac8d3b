"""The author's own answers as submissions: the reference, alone or under a mistake or an alternative."""

from pathlib import Path

from grader.course.model import Exercise
from grader.files import files_under, read_python
from grader.sandbox.preload import imported_by
from grader.submissions.submission import Submission


def overlay(exercise: Exercise, path: Path | None = None) -> Submission:
    """The reference, with the definitions in `path` taking the place of its own."""
    source = read_python(exercise.reference)
    if path:
        source = f"{source}\n\n{read_python(path)}"
    return Submission(source, exercise.file, hidden_helpers(source, exercise))


def hidden_helpers(source: str, exercise: Exercise) -> dict[str, bytes]:
    """The hidden modules that a source imports, since its process cannot read them where they are."""
    helpers: dict[str, bytes] = {}
    pending = [source]
    while pending:
        for name in {name.partition(".")[0] for name in imported_by(pending.pop())} - {
            exercise.stub.stem,
            "",
        }:
            for folder in (exercise.secret_folder, exercise.secret_folder.parent):
                for path in (*files_under(folder / f"{name}.py"), *files_under(folder / name)):
                    relative = path.relative_to(folder).as_posix()
                    if path.suffix == ".py" and relative not in helpers and exercise.reference != path:
                        helpers[relative] = path.read_bytes()
                        pending.append(read_python(path))
    return helpers
