"""Build the autograder, then run its two scripts in Gradescope's layout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import jsonschema
import pytest
from quiz_support import DRAWN, DRAWN_KEY
from support import HALF_RIGHT, RIGHT, grader, tiny_course, write

from grader.authoring.scaffold import from_template

pytestmark = pytest.mark.skipif(sys.platform != "linux" or not shutil.which("uv"), reason="needs Linux and uv")
ROOT = sys.platform == "linux" and os.geteuid() == 0

VISIBILITY = {"enum": ["visible", "hidden", "after_due_date", "after_published"]}
TEXT, NUMBER, PLAIN = {"type": "string"}, {"type": "number"}, {"const": "text"}
TEST = {"name": TEXT, "output": TEXT, "score": NUMBER, "max_score": NUMBER, "visibility": VISIBILITY}
TEST |= {"status": {"enum": ["passed", "failed"]}}
RESULTS_JSON = {
    "required": ["score", "tests", "output_format"],
    "additionalProperties": False,
    "properties": {
        "score": NUMBER,
        "output": TEXT,
        "tests": {"type": "array", "items": {"properties": TEST, "additionalProperties": False}},
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], PLAIN),
        **dict.fromkeys(["visibility", "stdout_visibility"], VISIBILITY),
    },
}
ESSAY = {
    "exercises/essay/exercise.yaml": """
        title: Essay
        file: essay.yaml
        questions: [{id: why, type: written, points: 4, prompt: Say why.}]
    """,
    "solutions/essay/key.yaml": "why: {answer: Because.}",
}
DEPTH = {
    "exercises/depth/exercise.yaml": "title: Depth\nfile: depth.py\n",
    "exercises/depth/depth.py": "def depth(n):\n    raise NotImplementedError\n",
    "solutions/depth/depth.py": "def depth(n):\n    return n\n",
    "solutions/depth/test_depth.py": """
        import pytest
        from depth import depth

        @pytest.mark.parametrize(("n", "want"), [(3000, 3000), (0, 0)])
        def test_depth(n, want):
            assert depth(n) == want
    """,
}
SETTINGS = """
    packages: [not_on_this_machine]
    assignments: [{id: week, exercises: [sums], due: 2026-10-31 23:59}]
    late: {time_zone: America/New_York, percent_per_day: 10}
"""


def python_for_everyone():
    """One that another user can read, unlike a Python in root's home."""
    for python in (Path(sys.executable).resolve(), Path("/usr/bin/python{}.{}".format(*sys.version_info))):
        if python.exists() and (not ROOT or all(folder.stat().st_mode & 1 for folder in python.parents)):
            return python
    return pytest.skip("no Python of this version that another user can read")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    course = write(tiny_course(tmp_path_factory.mktemp("course")), ESSAY)
    write(course, {"course.yaml": SETTINGS} | DEPTH)
    write(course, {"exercises/sampler/exercise.yaml": DRAWN, "solutions/sampler/key.yaml": DRAWN_KEY})
    from_template(course, "recap", "quiz")
    out = tmp_path_factory.mktemp("zip")
    said = " ".join(grader("handout", out, "--for", "gradescope", cwd=course).stdout.split())
    assert "autograder points to 15." in said
    assert "manual grading: essay: why." in said
    assert "lacks not_on_this_machine" in said
    # Not in tmp_path, whose own permissions would keep the other user out whatever the scripts did.
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(out / "autograder.zip") as archive:
        root = Path(folder)
        root.chmod(0o755)
        archive.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(archive.getinfo("run_autograder").external_attr >> 16)
        env = {key: value for key, value in os.environ.items() if key != "XDG_CACHE_HOME"}  # uv's own cache
        env |= {
            "AUTOGRADER_ROOT": folder,
            "UV_PYTHON": str(python_for_everyone()),
            "UV_COMPILE_BYTECODE": "0",
        }
        setup = subprocess.run(["bash", root / "source/setup.sh"], env=env, capture_output=True, text=True)
        assert setup.returncode == 0, setup.stdout + setup.stderr
        yield root


def submit(root, files, metadata=None, **env):
    """Returns what the instructor sees, and results.json if there is one."""
    shutil.rmtree(root / "submission", ignore_errors=True)
    write(root / "submission", files)
    write(root, {"submission_metadata.json": json.dumps(metadata or {"users": [{"email": "made-up@example.edu"}]})})
    env = os.environ | env | {"AUTOGRADER_ROOT": str(root)}
    run = subprocess.run(root / "run_autograder", cwd=root, env=env, capture_output=True, text=True)
    assert "Traceback" not in run.stderr, run.stderr
    if run.returncode:
        assert not (root / "results/results.json").exists()
        return run.stdout, None
    results = json.loads((root / "results/results.json").read_text())
    jsonschema.validate(results, RESULTS_JSON)
    return run.stdout, results


def test_scores_and_advice_show_at_once_and_the_rest_after_publishing(root):
    files = {
        "sums/Sums (1).py": HALF_RIGHT,
        "recap.yaml": "outliers: median",
        "essay.yaml": "why: It just is.",
        "depth.py": "def depth(n):\n    return 0\n",
    }
    _, results = submit(root, files)
    tests = {test["name"]: test for test in results["tests"]}
    assert results["score"] == 4
    assert (tests["sums: double"]["score"], tests["sums: double"]["status"]) == (2, "passed")
    assert tests["sums: square"]["output"] == "Failed. Squaring multiplies; this adds."
    assert "score" not in tests["essay: why"]
    showing_input = [test for test in results["tests"] if "square(7)" in test["output"]]
    assert [test["visibility"] for test in showing_input] == ["after_published"]
    at_once = {name: test for name, test in tests.items() if "visibility" not in test}
    assert [name for name in at_once if not name.startswith("sums")] == [
        "depth: test_depth[case 1]",
        "depth: test_depth[case 2]",
    ]
    assert "3000" not in json.dumps([at_once, results["output"]])
    assert tests["recap: outliers"]["score"] == 1 and "recap:\nYou answered 1 of 2" in results["output"]


def test_a_cause_that_the_public_checks_show_is_given_at_once(root):
    _, results = submit(root, {"sums.py": RIGHT.replace("x * x", "x ^ 2")})
    [output] = [test["output"] for test in results["tests"] if test["name"] == "sums: square"]
    assert "`^` is not a power" in output and "square(7)" not in output


@pytest.mark.parametrize(("own_due", "score"), [("2026-10-31T20:59:00-07:00", 4.5), ("2026-11-02T20:59:00-08:00", 5)])
def test_the_late_policy_holds_across_a_change_of_the_clocks_and_follows_an_extension(root, own_due, score):
    metadata = {
        "created_at": "2026-11-01T20:30:32.365935-08:00",  # 24.5 hours late, but within one day on the wall
        "assignment": {"due_date": "2026-10-31T20:59:00.000000-07:00"},
        "users": [{"email": "made-up@example.edu", "assignment": {"due_date": own_due}}],
    }
    _, results = submit(root, {"sums.py": RIGHT}, metadata)
    assert (results["score"], "1 day at 10%" in results["output"]) == (score, score < 5)


def test_a_classmates_sheet_is_left_to_the_instructor(root):
    log, results = submit(root, {"sampler.yaml": "variant: classmate\nlargest: whale\n"})
    assert results is None and 'the questions of "classmate"' in log
    assert submit(root, {"sampler.yaml": "variant: made-up\nlargest: whale\n"})[1]["score"] == 1


def test_a_missing_file_is_named(root):
    _, results = submit(root, {"recap.yaml": "outliers: median"})
    assert results["score"] == 1
    assert "sums.py was not handed in" in results["output"]


def test_two_equal_candidates_are_left_to_the_instructor(root):
    log, results = submit(root, {"sums (1).py": RIGHT, "sums (2).py": HALF_RIGHT})
    assert results is None
    assert "sums (1).py and sums (2).py" in log


def test_work_that_is_not_graded_gets_no_score_and_no_stale_one(root):
    write(root, {"results/results.json": '{"score": 0}'})
    log, results = submit(
        root, {"sums.py": "import not_on_this_machine as m\n" + RIGHT.replace("x * x", "m.square(x)")}
    )
    assert results is None
    assert "not_on_this_machine" in log


@pytest.mark.skipif(not ROOT, reason="only root can switch users")
def test_without_landlock_another_user_id_keeps_the_suites_from_the_student(root):
    secrets = ["source/course/solutions/sums/test_sums.py", "submission_metadata.json", "submission/sums.py"]
    source = f"""
        import os

        def refused(name, mode):
            try:
                open({str(root)!r} + "/" + name, mode).close()
            except PermissionError:
                return True
            return False

        def double(x):  # right only if all of these are refused
            unread = all(refused(name, "r") for name in {secrets})
            return 2 * x * (unread and refused("results/results.json", "w"))

        def square(x):  # right only as another user, and with Landlock really off
            return x * x * (os.getuid() != 0 and "source" in os.listdir({str(root)!r}))
    """
    log, results = submit(root, {"sums.py": source}, GRADER_NO_LANDLOCK="1")
    assert results["score"] == 5, log
