"""Small master notebooks for tests, and students' copies of them."""

import json

from support import grader, write


def cell(kind, source, **more):
    saved = {"cell_type": kind, "metadata": {}, "source": source}
    return saved | ({"execution_count": None, "outputs": []} if kind == "code" else {}) | more


def code(source, **more):
    return cell("code", source, **more)


def text(source, **more):
    return cell("markdown", source, **more)


def raw(source):
    return cell("raw", source)


def shows(source, value=None, printed=""):
    """A cell that was run, and saved with its output."""
    outputs = [{"output_type": "stream", "name": "stdout", "text": printed}] if printed else []
    if value:
        outputs.append(
            {"output_type": "execute_result", "execution_count": 1, "metadata": {}, "data": {"text/plain": value}}
        )
    return code(source, execution_count=1, outputs=outputs)


def question(name, solution, *tests, settings=""):
    """An Otter question. A solution or a test may be given as its source."""
    solution, *tests = (code(one) if isinstance(one, str) else one for one in (solution, *tests))
    return [
        raw(f"# BEGIN QUESTION\nname: {name}\n{settings}"),
        text(f"Now answer {name}."),
        *(raw("# BEGIN SOLUTION"), solution, raw("# END SOLUTION")),
        *([raw("# BEGIN TESTS"), *tests, raw("# END TESTS")] if tests else []),
        raw("# END QUESTION"),
    ]


def answer(id, solution):
    source = f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION"
    return code(source, metadata={"nbgrader": {"grade_id": id, "solution": True}})


def graded(id, source, points=1, kind="code", **settings):
    return cell(kind, source, metadata={"nbgrader": {"grade_id": id, "grade": True, "points": points, **settings}})


def hidden(source):
    return f"### BEGIN HIDDEN TESTS\n{source}\n### END HIDDEN TESTS"


def write_notebook(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
    return path


def cells_of(path):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    return [one | {"source": "".join(one["source"])} for one in cells]


def filled(cells, *answers):
    """The copy, with its placeholders replaced in turn. None leaves one as it is."""
    left = list(answers)

    def fill(one):
        is_blank = any(mark in one["source"] for mark in ("...", "YOUR CODE HERE", "YOUR ANSWER", "Type your answer"))
        given = left.pop(0) if is_blank and left else None
        return one if given is None else one | {"source": given}

    done = [fill(one) for one in cells]
    assert not left
    return done


def without_metadata(cells):
    return [{key: value for key, value in one.items() if key != "id"} | {"metadata": {}} for one in cells]


def import_master(root, cells, files=None, name="hw"):
    """Gives the command's run. The course is root/course."""
    write(root / "source", files or {})
    return grader("import", write_notebook(root / "source" / f"{name}.ipynb", cells), "--course", root / "course")


def handed_out(root, name="hw"):
    return cells_of(root / "course/exercises" / name / f"{name}.ipynb")


def grade_class(root, notebooks, files=None, name="hw"):
    """{student: {task: its result}}, by the real command."""
    for student, cells in notebooks.items():
        write_notebook(root / "class" / student / f"{name}.ipynb", cells)
    write(root / "class", files or {})
    run = grader("grade", root / "class", "--out", root / "out", "--course", root / "course")
    assert run.returncode == 0, run.stdout + run.stderr
    results = json.loads((root / "out/results.json").read_text("utf-8"))
    return {one["student"]: {task["id"]: task for task in one["tasks"]} | {"": one} for one in results}


def scores(tasks):
    return {id: task["score"] for id, task in tasks.items() if id}
