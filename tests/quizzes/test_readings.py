"""An answer with no single meaning is held for the instructor if it could be right, and scores 0 if not."""

from classroom import Classroom, read_csv
from hypothesis import given
from hypothesis import strategies as st

from grader.course.load import load_course
from grader.quizzes.key import read_key
from grader.quizzes.readings import could_be_right
from grader.quizzes.solution import solve
from grader.quizzes.variants import draw

FILES = {
    "exercises/typed/exercise.yaml": """
        title: Typed
        file: typed.yaml
        questions:
          - {id: cost, type: number, decimals: 2, prompt: What does it cost?}
          - {id: kind, type: choice, options: [regression, classification], prompt: Will they click?}
    """,
    "solutions/typed/key.yaml": "cost: {answer: 1250}\nkind: {answer: classification}\n",
}
HELD = {
    "comma": "cost: 1,250",
    "words": "cost: 1250 quid I reckon",
    "twice": "kind: regression\nkind: classification",
    "among": "kind: seems like classification to me",
    "stray": "my pick was classification\ncost: 3",
}
ZERO = {"far": "cost: 7,250", "fruit": "kind: banana", "hedge": "kind: regression or classification"}


def test_an_answer_that_could_be_right_waits_for_marks(tmp_path):
    room = Classroom(tmp_path)
    room.edit(FILES)
    room.hand_in({f"{id}/typed.yaml": f"{text}\n" for id, text in (HELD | ZERO).items()})
    said = room.grade().stdout
    assert room.scores("typed") == dict.fromkeys(HELD) | dict.fromkeys(ZERO, 0)
    assert "could be right, under one reading (5)" in said and "no single meaning (3)" in said
    assert "Written answers" not in said

    to_do = {row["student"]: row["answer"] for row in read_csv(room.override("--sheet").stdout_bytes)}
    assert to_do.keys() == HELD.keys() and to_do["comma"] == "1,250"
    room.override("comma", "--task", "cost", "--score", "1")
    assert (room.totals()["comma"], room.totals()["words"]) == ("1", "")


def test_no_text_without_the_answer_could_be_right(tmp_path):
    room = Classroom(tmp_path)
    room.edit(FILES)
    exercise = load_course(room.course).exercise("typed")
    solved = [(asked, solve(read_key(exercise), asked)) for asked in draw(exercise, "ada").questions]

    @given(st.lists(st.sampled_from([*"07,.'-:/% \n", " to ", "banana"])).map("".join))
    def check(text):
        assert not any(could_be_right(asked, solution, text) for asked, solution in solved)

    check()
