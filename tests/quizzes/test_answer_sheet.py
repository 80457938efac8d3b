import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from quiz_support import DRAWN, DRAWN_KEY, RIGHT, mark, quiz, task

from grader.quizzes.answer_sheet import read_sheet, write_sheet
from grader.quizzes.solution import right_answers
from grader.quizzes.variants import draw

CLEAN = "".join(f"{id}: {answer}\n" for id, answer in RIGHT.items())
LOSING_NOTHING = ["passed"] * 6 + ["not_started"]


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    return quiz(tmp_path_factory.mktemp("sampler"))


@pytest.mark.parametrize(
    "sheet",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper(),
        CLEAN.replace(": ", ":"),
        CLEAN.replace(": ", " :\t"),
        CLEAN.replace(": ", ":\u00a0"),
        CLEAN.replace(": ", "："),
        CLEAN.replace(": ", " = "),
        CLEAN.replace(": ", ":\n  "),
        CLEAN.replace(": ", ":\n"),
        CLEAN.replace(": ", ": >-\n  "),
        CLEAN.replace("\n", "  # I think\n\n"),
        CLEAN.replace("kind", "ki\u200bnd").replace("odds", "   odds"),
        CLEAN.replace("a, c", "\n  - a\n  - c").replace("1-d, 2-a, 3-c", "\n  1: d\n  2: a\n  3: c"),
        CLEAN.replace("1-d, 2-a, 3-c", "{France: Paris, Peru: Lima, Kenya: Nairobi}"),
        CLEAN + "kind: Regression\nodds:\n",
        "---\nanswers:\n" + "".join(f'  - {id}: "{answer}"\n' for id, answer in RIGHT.items()),
        "".join(f"{n}. {id}: “{answer}”\n" for n, (id, answer) in enumerate(RIGHT.items(), 1)),
        "{\n" + ",\n".join(f'  "{id}": "{answer}"' for id, answer in RIGHT.items()) + "\n}",
        yaml.dump(RIGHT | {"essay": None, "sizes": ["ant", "dog", "whale"], "odds": 3 / 7}),
        yaml.dump(RIGHT | {"sizes": ["ant", "dog", "whale"]}, default_flow_style=True, width=999),
        json.dumps(RIGHT | {"kind": "“regression”"}, ensure_ascii=False),
    ],
)
def test_a_sheet_as_people_type_it_reads_like_a_clean_one(exercise, sheet):
    result = mark(exercise, sheet)
    assert [task.status for task in result.tasks] == LOSING_NOTHING
    assert result.notes == []


@pytest.mark.parametrize("line", ["what is this?", "  {{{ oops", "\tcolour: [red", '"', "*alias", "- x"])
@pytest.mark.parametrize("place", range(6))
def test_one_broken_line_is_named_and_costs_no_other_answer(exercise, line, place):
    lines = ["essay: |", *CLEAN.splitlines()]
    lines.insert(place + 2, line)
    result = mark(exercise, "\n".join(lines))
    assert [task.status for task in result.tasks] == LOSING_NOTHING
    assert [note[:7] for note in result.notes] == [f"Line {place + 3} "]


@pytest.mark.parametrize("line", ["curve sigmoid", "curve - sigmoid", "curve;sigmoid", "curves: sigmoid"])
def test_a_slip_in_a_lines_start_is_read_as_meant_and_named(exercise, line):
    result = mark(exercise, CLEAN.replace("curve: sigmoid", line))
    assert task(result, "curve").status == "passed"
    assert result.notes == ["Line 4 should start with `curve:`, and was read as if it did."]


def test_an_answer_under_an_unknown_id_is_not_taken_for_a_blank(exercise):
    lost = task(mark(exercise, CLEAN.replace("curve:", "q4:")), "curve")
    assert lost.status == "error" and "sampler.yaml, line 4" in lost.feedback


def test_a_title_that_starts_with_an_id_is_no_answer(exercise):
    assert task(mark(exercise, "Odds and ends\n" + CLEAN), "odds").status == "passed"


def test_two_answers_to_one_question_earn_nothing(exercise):
    hedged = task(mark(exercise, CLEAN + "kind: classification\n"), "kind")
    assert (hedged.status, hedged.score) == ("error", 0)
    assert "line 1" in hedged.feedback and "Line 7" in hedged.feedback


def test_a_written_answer_keeps_its_lines(exercise):
    text = "Reason #1: odds are not chances.\nodds matter, and\n\n  curve: it bends"
    sheet = read_sheet(exercise, f"essay: {text}\n\n# A comment\n{CLEAN}")
    assert sheet.answers["essay"].text == text
    assert sheet.answers["odds"].text == "0.43"


@given(st.lists(st.sampled_from(["kind: b", "# no", "  x", "", '"a"', "|", "drawn: v9.", "é:"]), max_size=6))
def test_nothing_in_a_written_answer_is_taken_for_another_answer(exercise, lines):
    essay = "\n".join(["Start", *lines, "end"])
    text = write_sheet(exercise, draw(exercise), RIGHT | {"essay": essay})
    assert {id: entry.text for id, entry in read_sheet(exercise, text).answers.items()} == RIGHT | {"essay": essay}


@given(st.text("ab1 :#'\"\\|>-[]{},é?.", min_size=1, max_size=12).map(lambda text: " ".join(text.split())))
def test_any_short_answer_comes_back_as_it_was_written(exercise, answer):
    text = write_sheet(exercise, draw(exercise), {"curve": answer})
    assert read_sheet(exercise, text).answers["curve"].text == answer


@given(
    st.lists(
        st.sampled_from([*RIGHT, "essay", "\n", "\n", ": ", " ", "1", "a", ",", '"', "|", "-"]) | st.text(max_size=3)
    )
)
def test_any_text_is_marked_without_a_crash(exercise, parts):
    result = mark(exercise, "".join(parts))
    assert result.max_score == 11
    assert all(task.waiting or 0 <= task.score <= task.max_score for task in result.tasks)


def test_a_sheet_past_the_limit_is_held(exercise):
    result = mark(exercise, "x" * 500_001)
    assert result.score is None and "limit of 500,000" in result.tasks[0].feedback


class TestWhatWasAsked:
    @pytest.fixture
    def drawn(self, tmp_path):
        return quiz(tmp_path, DRAWN, DRAWN_KEY)

    def sheet(self, exercise, variant):
        paper = draw(exercise, variant)
        letter = next(option.label for option in paper.questions[1].options if option.id == "whale")
        return write_sheet(exercise, paper, right_answers(exercise, paper) | {"largest": letter})

    def test_a_sheet_outlives_a_larger_pool_a_wider_range_and_a_new_option(self, drawn, tmp_path):
        sheets = {f"s{number}": self.sheet(drawn, f"s{number}") for number in range(12)}
        more = "".join(f"      - {{id: new{n}, type: text, prompt: New.}}\n" for n in range(9))
        questions = DRAWN.replace("      - {id: green", more + "      - {id: green")
        questions = questions.replace("to: 99", "to: 500").replace("[cat,", "[bee, cat,")
        grown = quiz(tmp_path, questions, DRAWN_KEY + "".join(f"new{n}: {{answer: x}}\n" for n in range(9)))
        for student, sheet in sheets.items():
            result = mark(grown, sheet, student)
            assert (result.score, result.max_score) == (6, 6)
            assert "the quiz has changed" in result.notes[0]

    def test_a_question_that_is_gone_costs_no_other(self, drawn, tmp_path):
        sheet = self.sheet(drawn, "s001")
        changed = quiz(tmp_path, DRAWN.replace("from: 10, to: 99", "from: 100, to: 200"), DRAWN_KEY)
        assert [task.status for task in mark(changed, sheet).tasks] == ["not_graded"] + ["passed"] * 3

    @pytest.mark.parametrize("n", [5, 50, 20.5, "x", 1e308])
    def test_a_draw_that_the_quiz_never_gives_is_left_to_a_person(self, tmp_path, n):
        questions = DRAWN.replace("    prompt: What is twice", "    where: n != 50\n    prompt: What is twice")
        exercise = quiz(tmp_path, questions, DRAWN_KEY.replace("n / 2", "1 / (n - 50) / (n - 20.5)"))
        paper = draw(exercise, "s001")
        answers = right_answers(exercise, paper)
        paper.questions[0].draw.values["n"] = n
        result = mark(exercise, write_sheet(exercise, paper, answers), "s001")
        assert (result.score, result.tasks[0].waiting) == (None, True)

    def test_another_students_variant_is_marked_and_pointed_out(self, drawn):
        sheet = self.sheet(drawn, "s001")
        own, copied = mark(drawn, sheet, "S001"), mark(drawn, sheet, "s002")
        assert (own.score, own.variant, own.notes) == (6, "s001", [])
        assert (copied.score, copied.variant) == (6, "s001")
        assert '"s001", not this student\'s own, "s002"' in copied.notes[0]

    def test_a_copy_with_the_variant_changed_is_marked_against_the_new_one(self, drawn):
        result = mark(drawn, self.sheet(drawn, "s001").replace("variant: s001", "variant: s002"), "s002")
        assert result.variant == "s002" and task(result, "double").status == "failed"

    @pytest.mark.parametrize("lost", [["variant"], ["drawn"], ["variant", "drawn"]])
    def test_a_lost_line_loses_no_marks(self, drawn, lost):
        lines = [line for line in self.sheet(drawn, "s001").splitlines() if line.split(":")[0] not in lost]
        assert [mark(drawn, "\n".join(lines), student).score for student in ("s001", None)] == [6, 6]

    def test_bare_answers_are_to_the_stubs_questions_whoever_hands_them_in(self, drawn):
        answers = right_answers(drawn, draw(drawn))
        assert [mark(drawn, answers, student).score for student in ("s001", None)] == [6, 6]

    def test_a_damaged_record_gives_way_to_the_variant(self, drawn):
        result = mark(drawn, self.sheet(drawn, "s001")[:-20])
        assert result.score == 6 and "damaged" in result.notes[0]

    def test_a_newer_record_gives_way_to_the_variant(self, drawn):
        result = mark(drawn, self.sheet(drawn, "s001").replace("drawn: v1.", "drawn: v2."))
        assert result.score == 6 and "newer version" in result.notes[0]
