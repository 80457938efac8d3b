"""A quiz as a QTI 1.2 package, in the dialect that Canvas imports."""

import hashlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from grader.course.model import Exercise
from grader.files import zipped
from grader.quizzes.exports.bank import Group, Version, document, groups, html, node
from grader.quizzes.formulas import plain_number
from grader.quizzes.questions import Number, max_score
from grader.quizzes.solution import accepted_range
from grader.quizzes.variants import Option

_TYPES = {
    "choice": "multiple_choice_question",
    "choices": "multiple_answers_question",
    "number": "numerical_question",
    "text": "short_answer_question",
    "matching": "matching_question",
    "ordering": "matching_question",
    "written": "essay_question",
}
_RESPONSE = "response1"


def qti_zip(exercise: Exercise) -> bytes:
    ident = _ident(exercise.id)
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    parts = [part for group in groups(exercise) for part in _group(group, ident)]
    assessment = node("assessment", node("section", *parts, ident="root_section"), ident=ident, title=exercise.title)
    files = {
        "imsmanifest.xml": _manifest(ident, questions, settings),
        questions: node("questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"),
        settings: node(
            "quiz",
            node("title", exercise.title),
            node("description", html(exercise.prompt)),
            node("quiz_type", "assignment"),
            node("points_possible", plain_number(max_score(exercise.questions))),
            node("available", "false"),
            identifier=ident,
            xmlns="http://canvas.instructure.com/xsd/cccv1p0",
        ),
    }
    return zipped({name: document(root) for name, root in files.items()})


def _manifest(ident: str, questions: str, settings: str) -> Element:
    about = f"{ident}_settings"
    needs = node("dependency", identifierref=about)
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    return node(
        "manifest",
        node("metadata", node("schema", "IMS Content"), node("schemaversion", "1.1.3")),
        node("organizations"),
        node(
            "resources",
            node("resource", node("file", href=questions), needs, identifier=ident, type="imsqti_xmlv1p2"),
            node("resource", node("file", href=settings), identifier=about, type=kind, href=settings),
        ),
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def _group(group: Group, quiz: str) -> list[Element]:
    ident = _ident(quiz, group.slot.id)
    items = [_item(version, _ident(ident, version.name)) for version in group.versions]
    if len(items) == 1:
        return items
    points = node("selection_extension", node("points_per_item", plain_number(group.slot.points)))
    rule = node("selection_ordering", node("selection", node("selection_number", str(group.pick)), points))
    return [node("section", rule, *items, ident=ident, title=group.slot.id)]


def _item(version: Version, ident: str) -> Element:
    asked, solution = version.asked, version.solution
    facts = {"question_type": _TYPES[asked.type], "points_possible": plain_number(asked.points)}
    fields = [node("qtimetadatafield", node("fieldlabel", k), node("fieldentry", v)) for k, v in facts.items()]
    general = f"{solution.answer}\n\n{solution.why}" if asked.type == "written" else solution.why
    feedback = {"general_fb": (node("other"), html(general))}
    if asked.type in ("choice", "choices"):
        for option in asked.options:
            feedback[f"{_option_id(version, option)}_fb"] = (
                _chose(version, option),
                version.explanation(option),
            )
    feedback = {name: (when, text) for name, (when, text) in feedback.items() if text}
    score = node("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return node(
        "item",
        node("itemmetadata", node("qtimetadata", *fields)),
        node("presentation", _material(version.prompt), *_inputs(version)),
        node(
            "resprocessing",
            node("outcomes", score),
            *(
                _rule([when], node("displayfeedback", feedbacktype="Response", linkrefid=name), last=False)
                for name, (when, _) in feedback.items()
            ),
            *_scoring(version),
        ),
        *(node("itemfeedback", node("flow_mat", _material(text)), ident=n) for n, (_, text) in feedback.items()),
        ident=ident,
        title=version.name,
    )


def _inputs(version: Version) -> Iterator[Element]:
    asked = version.asked
    in_a_menu = asked.type in ("matching", "ordering")  # where Canvas shows no HTML

    def options() -> Element:
        texts = [_material(o.text, "text/plain") if in_a_menu else _material(html(o.text)) for o in asked.options]
        pairs = zip(asked.options, texts, strict=True)
        return node("render_choice", *(node("response_label", t, ident=_option_id(version, o)) for o, t in pairs))

    if in_a_menu:
        for place, (item, _) in enumerate(version.pairs, 1):
            yield node("response_lid", _material(item, "text/plain"), options(), ident=f"response_{place}")
    elif asked.options:
        count = "Single" if asked.type == "choice" else "Multiple"
        yield node("response_lid", options(), ident=_RESPONSE, rcardinality=count)
    else:
        kind = {"fibtype": "Decimal"} if asked.type == "number" else {}
        box = node("render_fib", node("response_label", ident="answer1"), **kind)
        yield node("response_str", box, ident=_RESPONSE, rcardinality="Single")


def _scoring(version: Version) -> Iterator[Element]:
    asked, solution = version.asked, version.solution
    full = node("setvar", "100", action="Set", varname="SCORE")
    right = [option for option in asked.options if option.id in version.right_ids]
    if isinstance(asked.question, Number) and isinstance(solution.answer, float):
        low, high = map(plain_number, accepted_range(asked.question, solution.answer))
        yield _rule([node("vargte", low, respident=_RESPONSE), node("varlte", high, respident=_RESPONSE)], full)
    elif asked.type == "text":
        texts = (str(solution.answer), *solution.also_right)
        yield _rule([node("varequal", text, respident=_RESPONSE) for text in texts], full)
    elif asked.type == "choice":
        yield _rule([_chose(version, right[0])], full)
    elif asked.type == "choices":
        each = [_chose(version, o) if o in right else node("not", _chose(version, o)) for o in asked.options]
        yield _rule([node("and", *each)], full)
    elif asked.type == "written":
        yield _rule([node("other")])
    else:
        pairs = version.pairs
        for place, (_, option) in enumerate(pairs, 1):
            share = node("setvar", f"{100 / len(pairs):.2f}", action="Add", varname="SCORE")
            yield _rule([_chose(version, option, f"response_{place}")], share, last=False)


def _rule(conditions: list[Element], *effects: Element, last: bool = True) -> Element:
    return node("respcondition", node("conditionvar", *conditions), *effects, continue_="No" if last else "Yes")


def _chose(version: Version, option: Option, response: str = _RESPONSE) -> Element:
    return node("varequal", _option_id(version, option), respident=response)


def _option_id(version: Version, option: Option) -> str:
    """Canvas takes an id's first run of digits, so it is a number. Its order tells nothing of the answer."""
    shuffled = sorted((o.id for o in version.asked.options), key=lambda id: _ident(version.asked.id, version.name, id))
    return str(1001 + shuffled.index(option.id))


def _material(text: str, kind: str = "text/html") -> Element:
    return node("material", node("mattext", text, texttype=kind))


def _ident(*names: str) -> str:
    """The same at every export, and telling nothing of the answer."""
    return "g" + hashlib.sha256("\0".join(names).encode()).hexdigest()[:24]
