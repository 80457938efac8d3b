"""The instructor's page about the teaching team: who has which sections, their tokens, and who did what."""

from starlette.responses import Response

from grader.gradebook.actions import latest_actions, note_action
from grader.gradebook.credentials import Holder
from grader.gradebook.schedule import on_course_clock
from grader.server.refusal import Refusal
from grader.server.web.visit import Visit, link

_MOST_ACTIONS = 200


def staff(visit: Visit) -> Response:
    room = visit.room
    taught = {member: room.roster.students_of(member) for member in room.roster.staff}
    assisted = {student for member, students in taught.items() if not member.is_instructor for student in students}
    actions = latest_actions(room.store, _MOST_ACTIONS)
    return visit.page(
        "staff.html",
        taught=taught,
        unassisted=[student for student in room.roster.students if assisted and student not in assisted],
        actions=[action._replace(at=on_course_clock(room.course, action.at)) for action in actions],
        is_cut=len(actions) == _MOST_ACTIONS,
        tokens_file=room.tokens.staff_file.name,
        new_link=None,
    )


def replace_staff_token(visit: Visit) -> Response:
    tokens = visit.room.tokens
    member = next((member for member in visit.room.roster.staff if member.id == visit.field("id")), None)
    if member is None:
        raise Refusal(404, "No member of staff on the roster has that id.")
    new_link = tokens.link(tokens.replace(Holder(staff=member.id)))
    note_action(visit.room.store, visit.signature, f"Replaced the token of {member.label}")
    return visit.then(link("class", "staff"), new_link=(member.label, new_link))
