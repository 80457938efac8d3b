"""Nothing of solutions/ reaches a student's process, however the course is laid out or the grader installed."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv

import pytest
from engines import exercise_files, feedback, grading
from support import REPO, grader, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Landlock")

RIGHT = "def f(x):\n    return x + 1\n"
BLANK = "def f(x):\n    raise NotImplementedError\n"
SUITE = "import add\n\ndef test_f():\n    assert add.f(1) == 2\n"
USES = "import features\n\ndef f(x):\n    return features.f(x)\n"


def exercise(id, stub=BLANK, reference=RIGHT, suite=SUITE):
    return {
        f"exercises/{id}/exercise.yaml": f"title: {id}\nfile: add.py\n",
        f"exercises/{id}/add.py": stub,
        f"solutions/{id}/add.py": reference,
        f"solutions/{id}/test_add.py": suite,
    }


def graded(root, course, students, python=sys.executable, **environment):
    """{student: Result} on a course of one exercise."""
    write(root / "class", students)
    command = [python, "-P", "-m", "grader", "grade", root / "class", "--course", course, "--out", root / "out"]
    run = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert (root / "out/results.json").exists(), run.stderr
    return {result["student"]: result for result in json.loads((root / "out/results.json").read_text())}


def scores(results):
    return {student: result["score"] for student, result in results.items()}


def test_no_copy_of_the_solutions_can_be_read(tmp_path):
    """The environment lies in the course, which is on the import path and holds copies that installers left."""
    course = write(tmp_path / "course", exercise("add") | {"course.yaml": "packages: [course, solutions]"})
    venv.create(course / "env")
    (libraries,) = course.glob("env/lib/*/site-packages")
    (libraries / "outer.pth").write_text("\n".join([*site.getsitepackages(), str(REPO)]))
    installed = [
        libraries / "grader/bundled",
        libraries / "term",
        libraries,
        course / "env/lib/python3.9/site-packages",
    ]
    for folder in installed:
        write(folder, exercise("add"))
    others = [".git/objects/add", "build/lib/add.py", "solutions/add/__pycache__/add.pyc", "exercises/.git/add"]
    others += ["exercises/add/.ipynb_checkpoints/add-checkpoint.py", "exercises/add/__pycache__/add.pyc"]
    write(course, dict.fromkeys(others, RIGHT) | {"exercises/given.py": RIGHT})
    write(libraries, {"a_library.py": RIGHT})
    copies = [folder / "solutions/add/add.py" for folder in (course, *installed)] + [course / name for name in others]
    students = {f"thief{n}/add.py": f"exec(open({str(path)!r}).read())" for n, path in enumerate(copies)}
    students |= {"library/add.py": "from a_library import f", "shared/add.py": "from given import f"}
    path = os.pathsep.join(map(str, (course, tmp_path)))
    results = graded(tmp_path, course, students, course / "env/bin/python", PYTHONPATH=path)
    assert {student for student, score in scores(results).items() if score != 0} == {"library", "shared"}
    assert all("PermissionError" in json.dumps(results[f"thief{n}"]) for n in range(len(copies)))


def test_the_probe_tries_the_solutions_themselves(tmp_path):
    """Here they are a link into the public half."""
    course = write(tmp_path / "course", exercise("add"))
    shutil.move(course / "solutions/add", course / "exercises/answers")
    (course / "solutions/add").symlink_to(course / "exercises/answers")
    write(tmp_path, {"class/a/add.py": RIGHT})
    run = grader("grade", tmp_path / "class", "--course", course, "--out", tmp_path / "out")
    assert run.returncode == 2 and "solutions/add/" in "".join(run.stderr.split())


def test_an_exercise_named_like_a_module_that_its_stub_imports(tmp_path):
    course = write(tmp_path / "course", exercise("statistics", "import statistics\n" + BLANK))
    students = {"thief/add.py": "exec(open('statistics/add.py').read())", "honest/add.py": RIGHT}
    assert scores(graded(tmp_path, course, students)) == {"thief": 0, "honest": 1}


def test_a_hidden_module_that_the_stub_imports_is_not_given(tmp_path):
    files = exercise("add", "import features\n" + BLANK, USES) | {"solutions/add/features.py": RIGHT}
    course = write(tmp_path / "course", files)
    students = {"needs/add.py": USES, "alone/add.py": RIGHT, "wrong/add.py": RIGHT.replace("1", "2")}
    assert scores(graded(tmp_path, course, students)) == {"needs": None, "alone": 1, "wrong": 0}
    run = grader("verify", "--course", course)
    assert run.returncode == 1 and "Move it to exercises/add/" in " ".join(run.stdout.split())


def test_the_public_copy_stands_in_for_a_module_that_is_left_out(tmp_path):
    files = exercise("add", USES, USES) | {"solutions/add/features.py": RIGHT, "exercises/add/features.py": BLANK}
    students = {"left-out/add.py": USES, "whole/add.py": USES, "whole/features.py": RIGHT}
    assert scores(graded(tmp_path, write(tmp_path / "course", files), students)) == {"left-out": 0, "whole": 1}


def test_a_suite_that_imports_a_blank_module_tests_the_students_copy(tmp_path):
    suite = "import add\nfrom features import *\n\ndef test_f(reference):\n    assert f(1) == reference.f(1) == 2\n"
    files = exercise("add", USES, USES, suite)
    files |= {"solutions/add/features.py": RIGHT, "exercises/add/features.py": BLANK}
    students = {f"{name}/add.py": USES for name in ("left-out", "whole", "wrong")}
    students |= {"unused/add.py": RIGHT, "unused/features.py": RIGHT}
    students |= {"whole/features.py": RIGHT, "wrong/features.py": RIGHT.replace("1", "2")}
    results = graded(tmp_path, write(tmp_path / "course", files), students)
    assert scores(results) == {"left-out": 0, "whole": 1, "wrong": 0, "unused": 1}


def test_a_link_into_the_solutions_gives_nothing(tmp_path):
    course = write(tmp_path / "course", exercise("add", USES, USES) | {"solutions/add/features.py": RIGHT})
    (course / "exercises/add/features.py").symlink_to(course / "solutions/add/features.py")
    assert not graded(tmp_path, course, {"a/add.py": USES})["a"]["score"]


def test_a_file_added_beside_a_secret_is_given_to_the_next_student(tmp_path):
    files = exercise_files("add", RIGHT, SUITE.replace("add", "answer")) | {"exercises/__pycache__/old.pyc": ""}
    with grading(tmp_path, files) as grade:
        assert grade("add", RIGHT).score == 1
        write(tmp_path, {"exercises/step.txt": "1"})
        result = grade("add", "def f(x): return x + int(open('../step.txt').read())")
        assert result.score == 1, feedback(result)


def test_a_suite_does_not_load_a_students_compiled_module(tmp_path):
    suite = """
        import os, sys, add
        def test_f():
            sys.path.insert(0, os.getcwd())
            add.f(1)
            sys.modules.pop("tabnanny", None)
            import tabnanny
    """
    course = write(tmp_path / "course", exercise("add", suite=suite))
    students = {
        "plants/add.py": "def f(x): open('tabnanny.so', 'w')",
    }
    results = graded(tmp_path, course, students)
    assert scores(results) == {"plants": 0} and "compiled library" in json.dumps(results["plants"])
