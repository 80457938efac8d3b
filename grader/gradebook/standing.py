"""Add a student's grades up by the term's policy: assignments, dropped scores, categories and weights."""

from collections.abc import Container, Mapping
from fractions import Fraction

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.gradebook.records import AssignmentScore, CategoryScore, Grade, ScoreState, TermStanding
from grader.result import tidy


def term_standing(
    course: Course,
    assignments: Mapping[str, Assignment | None],
    grades: Mapping[str, Grade],
    slip_days_left: int,
    sealed: Container[str] = (),
) -> TermStanding:
    """`sealed` exercises have marks that the student may not see yet, so their assignments wait like held ones."""
    parts: dict[tuple[str, str], list[Grade]] = {}
    for id, grade in grades.items():
        assignment = assignments[id]
        parts.setdefault((assignment.id, "") if assignment else ("", id), []).append(grade)
    order = {assignment.id: number for number, assignment in enumerate(course.assignments)}
    scores = [
        _assignment_score(course, assignments[own[0].exercise], own, sealed)
        for _, own in sorted(parts.items(), key=lambda part: order.get(part[0][0], len(order)))
    ]
    if course.categories:
        categories = [
            _category_score(name, rule.weight, rule.drop_lowest, [score for score in scores if score.category == name])
            for name, rule in course.categories.items()
        ]
    else:
        categories = [_category_score("", 100, 0, scores)]
    return TermStanding(categories, scores, slip_days_left)


def _assignment_score(
    course: Course, assignment: Assignment | None, grades: list[Grade], sealed: Container[str]
) -> AssignmentScore:
    owed = [grade for grade in grades if not grade.excused]
    state: ScoreState = "counted"
    if not owed:
        state = "excused"
    elif not any(grade.counts for grade in owed):
        state = "not_due"
    elif any(grade.held or grade.exercise in sealed for grade in owed):
        state = "waiting"
    return AssignmentScore(
        id=assignment.id if assignment else grades[0].exercise,
        title=assignment.title if assignment else course.exercise(grades[0].exercise).title,
        category=assignment.category if assignment else "",
        exercises=[grade.exercise for grade in grades],
        state=state,
        points=tidy(sum(grade.points or 0 for grade in owed)) if state == "counted" else None,
        max_points=tidy(sum(grade.result.max_score for grade in owed)),
        slip_days=max(grade.slip_days for grade in grades),
    )


def _category_score(name: str, weight: float, drop_lowest: int, scores: list[AssignmentScore]) -> CategoryScore:
    for score in _to_drop([score for score in scores if score.state == "counted" and score.max_points], drop_lowest):
        score.state = "dropped"
    kept = [score for score in scores if score.state == "counted"]
    points, most = sum(score.points or 0 for score in kept), sum(score.max_points for score in kept)
    return CategoryScore(name, weight, drop_lowest, scores, tidy(points), tidy(most))


def _to_drop(scores: list[AssignmentScore], count: int) -> list[AssignmentScore]:
    """Those whose loss leaves the highest share. Where sizes differ, that is not always the lowest percentage.

    One score always stays. This is Dinkelbach's method: rank by the points lost against the share so far,
    and repeat while the share rises.
    """
    count = min(count, len(scores) - 1)
    if count <= 0:
        return []
    exact = [(Fraction(str(score.points)), Fraction(str(score.max_points)), score) for score in scores]
    share = Fraction(-1)
    while True:
        ranked = sorted(exact, key=lambda one: one[0] - share * one[1])
        reached = Fraction(sum(one[0] for one in ranked[count:]), sum(one[1] for one in ranked[count:]))
        if reached == share:
            return [score for _, _, score in ranked[:count]]
        share = reached
