"""Find what would make a quiz unfair, for `grader verify`."""

import itertools
import math
from collections.abc import Iterator

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.errors import UserError
from grader.quizzes.answer_sheet import UnreadableSheet, read_sheet, write_sheet
from grader.quizzes.answers import as_typed, read_answer
from grader.quizzes.credit import credit, same
from grader.quizzes.formulas import FormulaError, evaluate, for_values, plain_number
from grader.quizzes.key import Key, MatchingKey, OptionsKey, OrderingKey, read_key
from grader.quizzes.marking import mark_quiz
from grader.quizzes.numbers import Unreadable
from grader.quizzes.questions import Choice, Matching, Number, Ordering, Range, Single, singles
from grader.quizzes.sheet_lines import spelling
from grader.quizzes.solution import Solution, right_answers, rounded, solve
from grader.quizzes.variants import PRACTICE, Asked, Draw, ask, draw, draw_question, question_fault, varies
from grader.submissions.submission import Submission

_ALL_UP_TO = 1000  # combinations of one question's values; past that, a sample
_SAMPLE = 200
_WHOLE_SHEETS = 10


def quiz_problems(exercise: Exercise) -> list[str]:
    """Each names the file, the line and the fix. Empty for a sound quiz."""
    problems = list(_clashing_ids(exercise))
    if problems:
        return problems
    try:
        key = read_key(exercise)
        checked = set()
        for number, slot in enumerate(exercise.questions):
            for question in singles([slot]):
                if question.id not in checked:
                    checked.add(question.id)
                    problems += _question_problems(exercise, number, question, key)
        problems += _answers_come_first(exercise, key)
        return problems or [*_sheet_problems(exercise), *_stub_problems(exercise)]
    except UserError as error:
        return [*problems, str(error)]


def _clashing_ids(exercise: Exercise) -> Iterator[str]:
    on_sheet: dict[str, str] = {}
    in_key: dict[str, Single] = {}
    for number, slot in enumerate(exercise.questions):
        clash = on_sheet.setdefault(spelling(slot.id), slot.id) != slot.id
        if clash or any(in_key.setdefault(question.id, question) != question for question in singles([slot])):
            problem = "an id here is the same, or nearly, as that of an earlier question. Rename one."
            yield str(question_fault(exercise, problem, number))


def _question_problems(exercise: Exercise, number: int, question: Single, key: Key) -> list[str]:
    def in_key(problem: str) -> list[str]:
        return [str(key.file.fault(problem, question.id))]

    unexplained = set()
    try:
        for drawn in _draws(question):
            asked = ask(question, drawn)
            solution = solve(key, asked)
            if problem := _unfair(asked, solution):
                fix = "Change the question or its key" + ", or rule that out with `where`" * bool(drawn.values)
                return in_key(f"{problem}{for_values(drawn.values)}. {fix}.")
            unexplained |= _wrong_options(asked, solution) - {m.id for m in solution.mistakes if m.why}
    except FormulaError as error:
        return [str(question_fault(exercise, str(error), number))]
    except UserError as error:
        return [str(error)]

    problems = []
    entry = key.entries[question.id]
    if unexplained:
        names = ", ".join(map(repr, sorted(unexplained)))
        problems += in_key(f"a wrong option has no explanation. Under `wrong`, add one for {names}.")
    if unfilled := [
        name for name in question.values if f"{{{name}}}" in question.prompt and "{{" not in repr(question)
    ]:
        problem = f"{question.id} never shows its values. Write {{{{ {unfilled[0]} }}}}, with two braces on each side."
        problems.append(str(question_fault(exercise, problem, number)))
    if _listed_in_answer_order(question, entry):
        problem = f"{question.id} lists its options in the order of the answer, which students can read. Mix them."
        problems.append(str(question_fault(exercise, problem, number)))
    return problems


def _draws(question: Single) -> Iterator[Draw]:
    """Every combination of values, or a sample where there are too many."""
    first = draw_question(question, PRACTICE)
    sources = question.values.values()
    if math.prod(source.size if isinstance(source, Range) else len(source) for source in sources) > _ALL_UP_TO:
        yield from (draw_question(question, f"verify-{number}") for number in range(_SAMPLE))
        # Faults gather at the ends of ranges, which a sample may miss.
        columns = [[s.at(0), s.at(s.size - 1)] if isinstance(s, Range) else s for s in sources]
    else:
        columns = [[s.at(n) for n in range(s.size)] if isinstance(s, Range) else s for s in sources]
    for combination in itertools.islice(itertools.product(*columns), _ALL_UP_TO):
        values = dict(zip(question.values, combination, strict=True))
        if not question.where or evaluate(question.where, values):
            yield replace(first, values=values)


def _unfair(asked: Asked, solution: Solution) -> str:
    question, right = asked.question, solution.answer
    if isinstance(question, Number) and isinstance(right, float):
        if question.decimals is not None and right and not rounded(right, question.decimals):
            return f"the answer, {plain_number(right)}, rounds to 0"
        if question.below is not None and abs(right) > question.below:
            return f"the answer, {plain_number(right)}, is not `below` {plain_number(question.below)}"
    try:
        if credit(asked, solution, read_answer(asked, as_typed(asked, right))).share < 1:
            return "the key's own answer does not get full marks"
    except Unreadable as error:
        return f"the key's own answer cannot be read ({str(error).rstrip('.')})"
    if asked.type == "choices" and not _wrong_options(asked, solution):
        return "ticking everything gets full marks"
    for mistake in solution.mistakes:
        for wrong in mistake.answers:
            typed = [wrong]
            if isinstance(question, Number) and question.decimals is not None and isinstance(wrong, float):
                typed.append(rounded(wrong, question.decimals))
            if any(same(asked, one, accepted) for one in typed for accepted in (right, *solution.also_right)):
                return f"there is no single right answer: the mistake {mistake.id!r} gets full marks"
    return ""


def _wrong_options(asked: Asked, solution: Solution) -> set[str]:
    if asked.type not in ("choice", "choices"):
        return set()
    right = solution.answer if isinstance(solution.answer, list) else [solution.answer]
    return {option.id for option in asked.options if option.id not in right}


def _listed_in_answer_order(question: Single, entry: object) -> bool:
    if isinstance(question, Ordering) and isinstance(entry, OrderingKey):
        return len(entry.answer) > 2 and list(question.options) == entry.answer
    if isinstance(question, Matching) and isinstance(entry, MatchingKey):
        in_order = [entry.answer[item] for item in question.items]
        return len(in_order) > 2 and in_order == list(question.options)[: len(in_order)]
    return False


def _answers_come_first(exercise: Exercise, key: Key) -> Iterator[str]:
    choices = {q.id: q for q in singles(exercise.questions) if isinstance(q, Choice)}
    answers = [(q, entry.answer) for q in choices.values() if isinstance(entry := key.entries[q.id], OptionsKey)]
    if len(answers) > 3 and all(answer == next(iter(question.options)) for question, answer in answers):
        problem = "the right option is always listed first, and students can read this file. Mix them."
        yield str(question_fault(exercise, problem, 0))


def _sheet_problems(exercise: Exercise) -> Iterator[str]:
    """Whole sheets, written and marked the way a student's are."""
    for variant in (PRACTICE, *(f"verify-{number}" for number in range(_WHOLE_SHEETS * varies(exercise)))):
        paper = draw(exercise, variant)
        for answers, expected in (({}, "not_started"), (right_answers(exercise, paper), "passed")):
            sheet = Submission(write_sheet(exercise, paper, answers), exercise.file)
            for number, task in enumerate(mark_quiz(exercise, sheet, None, "hidden").tasks):
                if task.status != expected and not (answers and task.waiting):
                    which = "the key's answer" if answers else "a blank sheet"
                    problem = f"in variant {variant}, {which} is {task.status}, not {expected}: {task.feedback}"
                    yield str(question_fault(exercise, problem, number))
                    return


def _stub_problems(exercise: Exercise) -> Iterator[str]:
    if not exercise.stub.is_file():
        return
    fix = f"Delete it, or write it again with `grader quiz {exercise.id} --export sheet --out FILE`."
    try:
        sheet = read_sheet(exercise, exercise.stub.read_text("utf-8-sig", errors="replace"))
    except UnreadableSheet as error:
        yield f"{exercise.stub}: {error} {fix}"
        return
    if answered := [id for id, entry in sheet.answers.items() if entry.text]:
        yield f"{exercise.stub}: the stub must be blank, but it answers {', '.join(answered)}. {fix}"
    elif sheet.outdated or sheet.notes or len(sheet.answers) != len(exercise.questions):
        yield f"{exercise.stub}: the stub does not have the quiz's questions as they are now. {fix}"
