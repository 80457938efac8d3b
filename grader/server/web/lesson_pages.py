"""A unit's lesson, for a student. It opens with the first of the unit's exercises."""

from starlette.responses import Response

from grader.server.refusal import Refusal
from grader.server.web.visit import Visit, attachment
from grader.study.lessons import Lesson, lessons_of


def lesson_page(visit: Visit) -> Response:
    lesson = _opened(visit)
    exercises = [visit.room.exercises[id] for id in _open_exercises(visit, lesson)]
    return visit.page("lesson.html", lesson=lesson, exercises=exercises)


def download(visit: Visit) -> Response:
    path = _opened(visit).path
    return attachment(path.name, path.read_bytes())


def _opened(visit: Visit) -> Lesson:
    for lesson in lessons_of(visit.room.course):
        if lesson.id == visit.request.path_params["id"] and _open_exercises(visit, lesson):
            return lesson
    raise Refusal(404, "No lesson of that name is open.")


def _open_exercises(visit: Visit, lesson: Lesson) -> list[str]:
    served = (id for id in lesson.unit.exercises if id in visit.room.exercises)
    return [id for id in served if visit.room.timetable.terms(id, visit.student).has_opened]
