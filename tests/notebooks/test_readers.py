"""Properties of the readers of masters, and of finding questions in a student's notebook."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from master_support import answer, code, filled, graded, hidden, question, raw, text, write_notebook

from grader.errors import UserError
from grader.notebooks.names import answer_cells
from grader.notebooks.places import PlaceFinder
from grader.notebooks.read import read_master
from grader.notebooks.student_copy import public_checks, student_notebook
from grader.source.notebook import read_cell

seeded = settings(derandomize=True, deadline=None, max_examples=150)
LINES = [
    *(
        f"# {side} {block}"
        for side in ("BEGIN", "END")
        for block in ("QUESTION", "SOLUTION", "TESTS", "PROMPT", "IGNORE")
    ),
    *(
        "name: q",
        "name: [",
        "points: 2",
        "points: [1]",
        "points: {each: 1}",
        "points: .inf",
        "manual: true",
        "```",
        "```otter",
    ),
    *(
        "BEGIN QUESTION",
        "# ASSIGNMENT CONFIG",
        "## Test ##",
        "x = 1 # SOLUTION",
        "### BEGIN HIDDEN TESTS",
        "%%time",
        "é\0",
        "",
    ),
]
SOURCES = st.lists(st.sampled_from(LINES), max_size=4).map("\n".join)
CELLS = st.builds(
    lambda make, source: make(source), st.sampled_from([raw, code, text, lambda s: graded("t", s)]), SOURCES
)


@seeded
@given(st.lists(CELLS, max_size=3), st.integers(0, 9))
def test_any_cells_give_a_master_or_a_message(tmp_path_factory, cells, at):
    whole = question("first", "x = 1 # SOLUTION", "assert x")
    for notebook in (cells, whole[:at] + cells + whole[at:]):
        try:
            master = read_master(write_notebook(tmp_path_factory.getbasetemp() / "any.ipynb", notebook))
        except UserError as error:
            assert "any.ipynb" in str(error)
        else:
            assert (
                json.loads(student_notebook(master, "id"))["cells"] and json.loads(public_checks(master))["questions"]
            )


SOLUTIONS = [
    "x = SECRET # SOLUTION",
    "x, y = SECRET #SOLUTION",
    "f(a=SECRET) # SOLUTION",
    "x[SECRET == 1] # SOLUTION NO PROMPT",
    "# BEGIN SOLUTION\nSECRET\n# END SOLUTION",
    "SECRET # IGNORE",
    "seed(SECRET) # SEED",
]


@seeded
@given(
    st.lists(st.sampled_from([*SOLUTIONS, "given = 1", "# a comment"]), min_size=1, max_size=4),
    st.sampled_from(["", "    "]),
)
def test_nothing_that_is_marked_reaches_students(tmp_path_factory, lines, indent):
    source = "\n".join(indent + line for line in "\n".join(lines).split("\n"))
    otter = [
        code(source),
        *question("q", source, "# HIDDEN\nassert SECRET"),
        *question("m", text("SECRET"), settings="manual: true"),
    ]
    nbgrader = [
        answer("a", "x = SECRET"),
        graded("t", "assert x\n" + hidden("assert SECRET")),
        graded("m", "SECRET", kind="markdown", solution=True),
    ]
    for cells in (otter, nbgrader):
        master = read_master(write_notebook(tmp_path_factory.getbasetemp() / "marked.ipynb", cells))
        assert b"SECRET" not in student_notebook(master, "id") + public_checks(master)


@seeded
@given(st.data(), st.booleans())
def test_each_answer_lies_before_its_own_check_and_after_the_last_one(tmp_path_factory, data, keeps_ids):
    cells = [cell for n in range(4) for cell in question(f"q{n}", f"x = {n} # SOLUTION", f"assert x == {n}")]
    master = read_master(write_notebook(tmp_path_factory.getbasetemp() / "placed.ipynb", cells))
    copy = json.loads(student_notebook(master, "id"))["cells"]
    copy = filled([one | {"source": "".join(one["source"])} for one in copy], *(f"x = {n} + 0" for n in range(4)))
    edited = []
    for one in copy:  # checks are deleted or repeated, and scratch cells come between
        times = data.draw(st.integers(0, 2)) if "grader." in one["source"] else 1
        edited += [one if keeps_ids else one | {"id": None}] * times + [code("print(x)")] * data.draw(st.integers(0, 1))
    places = PlaceFinder(master, answer_cells(master)).find([read_cell(one) for one in edited]).questions
    answers = [number for number, one in enumerate(edited, 1) if "+ 0" in one["source"]]
    for n, (own, following) in enumerate(zip(answers, [*answers[1:], len(edited) + 1], strict=True)):
        assert own < places[f"q{n}"].before <= following
        assert not places[f"q{n}"].is_untouched
