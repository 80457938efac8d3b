"""A quiz as course platforms keep one: groups of fixed questions, from which each student gets some."""

from xml.etree.ElementTree import Element, indent, tostring

from msgspec import Struct

from grader.course.model import Exercise
from grader.markdown import markdown_html
from grader.quizzes.formulas import FormulaError
from grader.quizzes.key import read_key
from grader.quizzes.questions import Number, Pool, Question
from grader.quizzes.solution import Solution, solve
from grader.quizzes.typed_text import visible
from grader.quizzes.variants import Asked, Draw, Option, ask, draw_question, question_fault

_VERSIONS = 20  # of a question with drawn numbers


class Version(Struct):
    name: str
    asked: Asked
    solution: Solution

    @property
    def prompt(self) -> str:
        question = self.asked.question
        if not isinstance(question, Number):
            return html(self.asked.prompt)
        # Neither platform reads 3/7 or 20%.
        return html(f"{self.asked.prompt}\n\n{self.asked.instruction} Type digits only, like 12.5.")

    @property
    def right_ids(self) -> list[str]:
        answer = self.solution.answer
        return list(answer) if isinstance(answer, list) else [str(answer)]

    @property
    def pairs(self) -> list[tuple[str, Option]]:
        """For matching, and for ordering, which is exported as matching each place to its option."""
        options = {option.id: option for option in self.asked.options}
        if isinstance(answer := self.solution.answer, dict):
            return [(item.text, options[answer[item.id]]) for item in self.asked.items]
        return [(f"Place {place}", options[id]) for place, id in enumerate(self.right_ids, 1)]

    def explanation(self, option: Option) -> str:
        reasons = [mistake.why for mistake in self.solution.mistakes if mistake.id == option.id]
        return "" if option.id in self.right_ids else html("".join(reasons))


class Group(Struct):
    slot: Question
    versions: list[Version]
    pick: int = 1


def groups(exercise: Exercise) -> list[Group]:
    key = read_key(exercise)
    found: list[Group] = []
    for number, slot in enumerate(exercise.questions):
        if shared := next((group for group in found if _same_pool(group.slot, slot)), None):
            shared.pick += 1
            continue
        try:
            questions = [ask(slot, drawn) for drawn in _draws(slot)]
        except FormulaError as error:
            raise question_fault(exercise, str(error), number) from None
        numbered = len(questions) > 1 and not isinstance(slot, Pool)
        versions = [
            Version(asked.question.id + f"-{count}" * numbered, asked, solve(key, asked))
            for count, asked in enumerate(questions, 1)
        ]
        found.append(Group(slot, versions))
    return found


def html(text: str) -> str:
    return str(markdown_html(text)).strip()


def node(tag: str, *content: Element | str, **attributes: str) -> Element:
    element = Element(tag, {name.rstrip("_"): visible(value) for name, value in attributes.items()})
    element.text = visible("".join(part for part in content if isinstance(part, str))) or None
    element.extend([part for part in content if isinstance(part, Element)])
    return element


def document(root: Element) -> bytes:
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"


def _same_pool(one: Question, other: Question) -> bool:
    if isinstance(one, Pool) and isinstance(other, Pool):
        return (one.questions, one.points, one.prompt) == (other.questions, other.points, other.prompt)
    return False


def _draws(slot: Question) -> list[Draw]:
    if isinstance(slot, Pool):
        return [draw_question(question, "export") for question in slot.questions]
    draws = (draw_question(slot, f"export-{number}") for number in range(3 * _VERSIONS))
    return list({repr(drawn.values): drawn for drawn in draws}.values())[:_VERSIONS]
