"""A class gets the same Results in any order and company, cold and warm, with and without fork."""

import json
import random

import pytest
from engines import exercise_files
from served_class import Server
from support import check_json, grader, wait_for, write

SUITE = "import answer\ndef test_f(): assert answer.f(1) == 2\n"
SEES_ALL = """
import hashlib, sys
def depth(n=0):
    try:
        return depth(n + 1)
    except RecursionError:
        return n
def f(x):
    libraries = sorted(name for name in sys.modules if not name.startswith(("grader", "__")))
    return depth(), len(libraries), hashlib.md5(str(libraries).encode()).hexdigest()[:8]
"""
DRAWS = """
import hashlib, os, random, secrets, uuid
import numpy as np
def draw():
    random.seed()
    np.random.seed()
    generators = random, random.Random(), random.SystemRandom(), np.random, np.random.RandomState()
    generators += np.random.default_rng(None), np.random.Generator(np.random.Philox())
    return [g.random() for g in generators], np.random.SeedSequence().entropy, secrets.token_hex(), uuid.uuid4()
at_top = draw()
def f(x): return hashlib.md5(str((at_top, draw())).encode()).hexdigest()
"""
# Each wrong answer shows in its feedback what it saw of its surroundings.
CLASS = {
    "right": "def f(x): return x + 1",
    "draws_plots": "import matplotlib.pyplot as plt\ndef f(x): return x + 1",
    "lacks_submodule": "import PIL\ndef f(x): return x + bool(PIL.Image)",
    "has_submodule": "import PIL.Image\ndef f(x): return x + bool(PIL.Image)",
    "sees_all": SEES_ALL,
    "sees_all_of_numpy": "import numpy" + SEES_ALL,
    "draws": DRAWS,
    "draws_twin": DRAWS + "# a copy",
    "unique_ids": "import uuid, random\ndef f(x): return len({(uuid.uuid4(), random.Random().random()) for _ in 'ab'})",
    "loses_seed": "import numpy as np\nnp.random.seed = 1\ndef f(x): return x + 1",
    "fits_in_memory": "def f(x): return x + bool(bytearray(150 * 2**20))",
    "outgrows_memory": "def f(x): return x + bool(bytearray(250 * 2**20))",
}
FULL_MARKS = {"right", "draws_plots", "has_submodule", "unique_ids", "loses_seed", "fits_in_memory"}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = exercise_files("add", "def f(x): return x + 1", SUITE, "limits: {memory_mb: 200}")
    files |= exercise_files("plots", "def f(x): return x + 1", "import matplotlib.pyplot\n" + SUITE)
    files["exercises/plots/exercise.yaml"] = "title: plots\nfile: plots.py\n"
    files["exercises/plots/plots.py"], files["solutions/plots/plots.py"] = "", files.pop("solutions/plots/answer.py")
    files["solutions/plots/test_answer.py"] = files["solutions/plots/test_answer.py"].replace("answer", "plots")
    del files["exercises/plots/answer.py"]
    return write(tmp_path_factory.mktemp("course"), files)


def grade(course, room, names, *options, **env):
    write(room / "in", {f"s{number:02}/answer.py": CLASS[name] for number, name in enumerate(names)})
    run = grader("grade", room / "in", "--course", course, "--out", room / "out", "--only", "add", *options, env=env)
    assert run.returncode == 0, run.stdout + run.stderr
    results = [result for result in json.loads((room / "out/results.json").read_text()) if result["exercise"] == "add"]
    return {names[int(result["student"][1:])]: (result["score"], result["tasks"]) for result in results}


@pytest.fixture(scope="module")
def together(course, tmp_path_factory):
    return grade(course, tmp_path_factory.mktemp("together"), list(CLASS))


def test_the_scores_are_those_of_plain_python(together):
    assert {name for name, (score, _) in together.items() if score} == FULL_MARKS


def test_two_copies_of_a_file_draw_the_same_numbers(together):
    assert together["draws"] == together["draws_twin"]
    assert together["draws"][1][0]["status"] == "failed"


@pytest.mark.parametrize("seed", range(4))
def test_order_company_and_cache_change_nothing(course, together, tmp_path, seed):
    chance = random.Random(seed)
    names = chance.sample(list(CLASS), chance.randint(5, len(CLASS)))
    cache = {"XDG_CACHE_HOME": str(tmp_path / "cold")} if seed == 1 else {}
    other_exercise = ["--only", "plots"] if seed >= 2 else []
    results = grade(course, tmp_path, names, "--jobs", 1 + seed % 2, *other_exercise, **cache)
    assert results == {name: together[name] for name in names}


def test_spawned_children_give_what_forked_ones_do(course, together, tmp_path):
    assert grade(course, tmp_path, list(CLASS)[::-1], GRADER_NO_FORK="1") == together


@pytest.mark.parametrize("name", ["lacks_submodule", "sees_all", "draws"])
def test_a_file_checked_alone_gets_what_it_did_in_class(course, together, tmp_path, name):
    file = write(tmp_path, {"answer.py": CLASS[name]}) / "answer.py"
    result = check_json("add", "--course", course, "--file", file)
    assert (result["score"], result["tasks"]) == together[name]


def test_the_server_gives_what_grade_does(course, together, tmp_path):
    names = {"ada": "draws_plots", "bo": "lacks_submodule", "cy": "sees_all", "di": "draws"}
    with Server(tmp_path, course) as server:
        for student, name in names.items():
            assert server.submit(student, "add", CLASS[name], "answer.py").status < 300

        def graded():
            results = server.results("add")
            return all(results[student]["score"] is not None for student in names) and results

        results = wait_for(graded)
    assert {name: (results[id]["score"], results[id]["tasks"]) for id, name in names.items()} == {
        name: together[name] for name in names.values()
    }
