"""Notice a single upload that is not the work on its exercise. The file is read, never run."""

import re

from grader.course.model import Course, Exercise
from grader.source.placeholders import Unwritten
from grader.submissions.choice import Evidence, asked_for
from grader.submissions.finder import name_evidence, names_in
from grader.submissions.questions import answers_in, copied_from
from grader.submissions.submission import Submission


def rightful_exercise(course: Course, exercise: Exercise, submission: Submission) -> Exercise | None:
    """The other exercise that this is plainly the work on: it bears that one's name or answers, and none of these."""
    if copied := copied_from((cell.source for cell in submission.notebook), course.exercises):
        return None if copied.id == exercise.id else copied
    asked, defined = asked_for(exercise), names_in(submission.source)
    modules = [code.decode(errors="replace") for path, code in submission.helpers.items() if path.endswith(".py")]
    if exercise.has_answer_sheet:
        mentioned = defined
    else:  # a name may be given by an import or an assignment too
        code = re.sub(r"(?m)^\s*#.*", "", "\n".join([submission.source, *modules]))
        mentioned = set(re.findall(r"\w+", code))
    is_named_for_this = _is_named_for(submission, exercise)
    found = []
    for other in course.exercises:
        theirs = asked_for(other)
        if other.id == exercise.id or mentioned & (asked - theirs):
            continue
        is_named = _is_named_for(submission, other) and not is_named_for_this
        answers = len(defined & (theirs - asked)) if asked and not asked <= mentioned else 0
        if is_named or 2 * answers > len(theirs - asked):
            found.append((is_named, answers, other))
    return max(found, key=lambda one: one[:2])[2] if found else None


def is_untouched_stub(exercise: Exercise, submission: Submission) -> bool:
    """Only where all the work is the code of one file."""
    if exercise.has_master:
        is_copy = copied_from((cell.source for cell in submission.notebook), [exercise])
        return bool(is_copy) and not exercise.files and not answers_in(submission, exercise)
    if not exercise.runs_code or submission.helpers:
        return False
    if exercise.manual_tasks:  # a comment or a text cell may be the answer
        return not submission.notebook and submission.source.split() == exercise.stub_text().split()
    return Unwritten(submission.source, exercise.stub_text()).is_untouched(asked_for(exercise))


def _is_named_for(submission: Submission, exercise: Exercise) -> bool:
    return name_evidence(submission.name, exercise) is not Evidence.CHANGED_NAME
