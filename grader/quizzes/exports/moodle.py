"""A quiz as Moodle XML, for a course's question bank."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from grader.course.model import Exercise
from grader.errors import UserError
from grader.quizzes.exports.bank import Version, document, groups, html, node
from grader.quizzes.formulas import plain_number
from grader.quizzes.questions import Number
from grader.quizzes.solution import accepted_range

_TYPES = {
    "choice": "multichoice",
    "choices": "multichoice",
    "number": "numerical",
    "text": "shortanswer",
    "matching": "matching",
    "ordering": "matching",
    "written": "essay",
}
_MOST_SHARES = 10  # Moodle refuses a file with a grade that is not on its list, which has 1/10 but not 1/11


def moodle_xml(exercise: Exercise) -> bytes:
    quiz = node("quiz")
    current = None
    for group in groups(exercise):
        category = f"$course$/top/{exercise.id}"
        if len(group.versions) > 1:
            category += f"/{group.slot.id} (draw {group.pick})"
        if category != current:
            quiz.append(node("question", node("category", node("text", category)), type="category"))
        current = category
        quiz.extend([_question(version) for version in group.versions])
    return document(quiz)


def _question(version: Version) -> Element:
    asked = version.asked
    return node(
        "question",
        node("name", node("text", version.name)),
        _rich("questiontext", version.prompt),
        _rich("generalfeedback", html(version.solution.why)),
        node("defaultgrade", plain_number(asked.points)),
        *_answers(version),
        *(_rich("hint", html(hint)) for hint in asked.hints if asked.type != "written"),
        type=_TYPES[asked.type],
    )


def _answers(version: Version) -> Iterator[Element]:
    asked, solution = version.asked, version.solution
    if asked.options:
        yield node("shuffleanswers", "true" if getattr(asked.question, "shuffle", False) else "false")
    if asked.type in ("choice", "choices"):
        yield from _options(version)
    elif asked.options:
        pairs = version.pairs
        # Moodle offers a wrong option only as the answer to an empty item.
        spare = [("", option) for option in asked.options if all(option != used for _, used in pairs)]
        for item, option in pairs + spare:
            yield _rich("subquestion", html(item), node("answer", node("text", option.text)))
    elif asked.type == "written":
        yield _rich("graderinfo", html(str(solution.answer)))
    else:
        if asked.type == "text":
            yield node("usecase", "0")
        for right in (solution.answer, *solution.also_right):
            yield _typed(version, right, 100, "")
        for mistake in solution.mistakes:
            yield from (_typed(version, wrong, 0, mistake.why) for wrong in mistake.answers)


def _options(version: Version) -> Iterator[Element]:
    single = version.asked.type == "choice"
    right = len(version.right_ids)
    wrong = len(version.asked.options) - right
    if not single and max(right, wrong) > _MOST_SHARES:
        limit = f"at most {_MOST_SHARES} right and {_MOST_SHARES} wrong options"
        raise UserError(f"{version.name}: Moodle can share marks among {limit}. Split the question.")
    yield node("single", "true" if single else "false")
    for option in version.asked.options:
        percent = 100 / right if option.id in version.right_ids else 0 if single else -100 / wrong
        feedback = _rich("feedback", version.explanation(option))
        yield _rich("answer", html(option.text), feedback, fraction=plain_number(round(percent, 5)))


def _typed(version: Version, answer: object, percent: int, why: str) -> Element:
    question = version.asked.question
    if isinstance(question, Number) and isinstance(answer, float):
        low, high = accepted_range(question, answer)
        middle, tolerance = plain_number((low + high) / 2), plain_number((high - low) / 2)
        parts = [node("text", middle), node("tolerance", tolerance)]
    else:
        parts = [node("text", str(answer).replace("*", r"\*"))]  # a bare star matches anything
    return node("answer", *parts, _rich("feedback", html(why)), fraction=str(percent))


def _rich(tag: str, content: str, *more: Element, **attributes: str) -> Element:
    return node(tag, node("text", content), *more, format="html", **attributes)
