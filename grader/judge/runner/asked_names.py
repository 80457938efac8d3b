"""The names that a suite looks up in the student's file."""

import re

from grader.course.model import Exercise
from grader.source.imports import imported_by
from grader.source.statements import IMPORTS, top_level
from grader.source.syntax import parse


def asked_names(exercise: Exercise, stub: str, suite: str) -> set[str]:
    """As far as reading tells. The reference's run adds those that a suite reaches in other ways."""
    stem = re.escape(exercise.stub.stem)
    aliases = "|".join([stem, *re.findall(rf"\bimport +{stem} +as +(\w+)", suite)])
    names = set(re.findall(rf"\b(?:{aliases})\.(\w+)", "\n".join([suite, *imported_by(suite)]))) - {"py"}
    try:
        given = [s for s in top_level(parse(stub).body) if not (s.guarded or isinstance(s.node, IMPORTS))]
    except SyntaxError:
        given = []
    return names | {statement.defined_name for statement in given} - {""} | {task.id for task in exercise.tasks}
