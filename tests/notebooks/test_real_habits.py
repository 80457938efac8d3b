"""What masters in real courses do, beyond the plainest use of their tool."""

from master_support import (
    answer,
    code,
    filled,
    grade_class,
    graded,
    handed_out,
    hidden,
    import_master,
    question,
    raw,
    scores,
    shows,
    text,
    write_notebook,
)
from support import grader

OTTERS_ENDING = [
    text("<!-- END QUESTION -->\n\n"),
    text("---\n\nTo double-check your work, the cell below will rerun all of the autograder tests."),
    code("grader.check_all()"),
    text("## Submission\n\nMake sure you have run all cells in your notebook in order."),
    code("# Save your notebook first.\ngrader.export(pdf=False)"),
]


def test_otters_closing_cells_are_no_answer(tmp_path):
    for name, last in {
        "code": question("last", "x = 1 # SOLUTION", "def test_x(x):\n    assert x == 1"),
        "prose": question("last", text("It falls."), settings="manual: true\npoints: 1"),
    }.items():
        import_master(tmp_path / name, [*question("first", "y = 1 # SOLUTION", "assert y == 1"), *last])
        results = grade_class(tmp_path / name, {"blank": [*handed_out(tmp_path / name), *OTTERS_ENDING]})
        assert results["blank"]["last"]["status"] == "not_started"


def test_a_test_function_is_called_though_the_master_forgot_to_say_so(tmp_path):
    master = [
        *question("first", "x = 1 # SOLUTION", "def test_x(x):\n    assert x == 1\n\ntest_x(x)  # IGNORE"),
        *question("last", "y = 1 # SOLUTION", "def check(y):\n    assert y == 1"),
    ]
    assert import_master(tmp_path, master).stdout.count("never called") == 1
    results = grade_class(tmp_path, {f"s{x}": filled(handed_out(tmp_path), f"x = {x}", "y = 1") for x in (1, 2)})
    assert [results[name]["first"]["status"] for name in ("s1", "s2")] == ["passed", "failed"]


def test_a_shared_config_file_comes_along_and_a_missing_student_file_costs_its_marks(tmp_path):
    master = [
        raw("# ASSIGNMENT CONFIG\nconfig_file: ../shared.yml\nstudent_files: [mine.py]"),
        *question("own", "x = 1 # SOLUTION", "def test_x(x):\n    import mine\n    assert x == mine.X"),
    ]
    run = import_master(tmp_path, master, {"../shared.yml": "tests: {ok_format: false}", "mine.py": "X = 1"})
    assert run.returncode == 0, run.stdout + run.stderr
    (tmp_path / "shared.yml").unlink()
    work = {name: filled(handed_out(tmp_path), f"import mine\nx = {x}") for name, x in {"a": 1, "b": 2, "c": 1}.items()}
    results = grade_class(tmp_path, work, {"a/mine.py": "X = 1", "b/mine.py": "X = 1"})
    assert [results[name]["own"]["score"] for name in "abc"] == [1, 0, 0]


def test_public_checks_do_not_hold_an_import_that_is_the_answer(tmp_path):
    solution = "from fractions import Fraction as Ratio\nhalf = Ratio(1, 2)"
    import_master(tmp_path, [answer("a", solution), graded("t", "assert isinstance(half, Ratio) and Ratio(2) == 2")])
    assert "fractions" not in "".join(path.read_text() for path in (tmp_path / "course/exercises/hw").iterdir())
    work = write_notebook(tmp_path / "work/hw.ipynb", filled(handed_out(tmp_path), solution))
    (tmp_path / "course/solutions").rename(tmp_path / "elsewhere")
    run = grader("check", "hw", "--file", work, "--course", tmp_path / "course")
    assert run.returncode == 0, run.stdout + run.stderr


def test_tests_that_query_a_frame_read_both_kinds_of_file_and_set_a_global(tmp_path):
    query = "least = 2\nassert len(table.query('n >= @least')) == 2 and 'table' in dict(globals())"
    both = "assert open('data/shown.txt').read() == '1'\n" + hidden("assert scaled() == int(open('kept.txt').read())")
    solution = "import pandas as pd\ntable = pd.DataFrame({'n': [1, 2, 3]})\nscale = 1\ndef scaled():\n    return scale"
    master = [answer("a", solution), graded("query", query), graded("both", f"scale = 5\n{both}")]
    run = import_master(tmp_path, master, {"data/shown.txt": "1", "kept.txt": "5"})
    assert run.returncode == 0, run.stdout + run.stderr
    assert not (tmp_path / "course/exercises/hw/kept.txt").exists()
    wrong = solution.replace("return scale", "return 1").replace("3]", "0]")
    results = grade_class(tmp_path, {"right": master, "wrong": filled(handed_out(tmp_path), wrong)})
    assert scores(results["right"]) == {"query": 1, "both": 1}
    assert scores(results["wrong"]) == {"query": 0, "both": 0}
    assert "setattr" not in str(results["wrong"])


def test_saved_outputs_are_read_as_the_master_showed_them(tmp_path):
    master = [
        code("import numpy as np"),
        *question("old", "a = np.arange(2) / 2 # SOLUTION", shows("a", "array([ 0. ,  0.5])")),
        *question("kind", "b = np.ones(1) # SOLUTION", shows("type(b)", "numpy.ndarray")),
        code("np.set_printoptions(precision=2)"),
        *question("short", "c = np.ones(1) / 3 # SOLUTION", shows("c", "array([0.33])")),
    ]
    import_master(tmp_path, master)
    wrong = filled(handed_out(tmp_path), "a = np.array([0, 0.51])", "b = [1.0]", "c = np.array([0.3])")
    results = grade_class(tmp_path, {"right": master, "wrong": wrong})
    assert scores(results["right"]) == {"old": 1, "kind": 1, "short": 1}
    assert scores(results["wrong"]) == {"old": 0, "kind": 0, "short": 0}


def test_a_stale_output_is_named_as_the_cause(tmp_path):
    run = import_master(tmp_path, question("stale", "d = 2 # SOLUTION", shows("d", "1")))
    assert "stale: d is 2, expected 1" in run.stdout and "Cell 7 was saved with that output" in run.stdout


def test_a_question_without_tests_may_repeat_a_name(tmp_path):
    written = question("q", text("It falls."), settings="manual: true\npoints: 2")
    run = import_master(tmp_path, [*written, *question("q", "x = 1 # SOLUTION", "assert x == 1"), *written])
    assert "so this one is q-2" in run.stdout
    results = grade_class(tmp_path, {"a": filled(handed_out(tmp_path), None, "x = 1", "It rises.")})
    assert {id: task["status"] for id, task in results["a"].items() if id} == {
        "q-2": "not_started",
        "q": "passed",
        "q-3": "not_graded",
    }


def test_a_pool_that_waits_for_its_own_call_is_stopped(tmp_path):
    spread = answer("a", "def spread(pool):\n    return pool.map(lambda n: n, [1])")
    import_master(tmp_path, [spread, graded("t", "assert spread")])
    settings = tmp_path / "course/exercises/hw/exercise.yaml"
    settings.write_text(settings.read_text().replace("limits: {", "limits: {wall_seconds: 1, "))
    run = import_master(tmp_path, [spread, graded("t", "from multiprocessing.dummy import Pool\nspread(Pool(1))")])
    assert "The test calls from several threads at once" in run.stdout, run.stdout + run.stderr


def test_a_helper_module_knows_the_students_object_for_one_of_its_own_classes(tmp_path):
    tools = "class Fruit: pass\nclass Nut: pass\ndef grade(item):\n    assert type(item) is Fruit"
    tests = [graded("a", "assert isinstance(item, tools.Fruit)"), graded("b", "tools.grade(item)")]
    import_master(tmp_path, [code("import tools"), answer("s", "item = tools.Fruit()"), *tests], {"tools.py": tools})
    work = {kind: filled(handed_out(tmp_path), f"item = tools.{kind}()") for kind in ("Fruit", "Nut")}
    results = grade_class(tmp_path, work)
    assert [scores(tasks) for tasks in results.values()] == [{"a": 1, "b": 1}, {"a": 0, "b": 0}]


def test_a_test_of_the_given_part_of_an_answer_earns_nothing_while_it_is_untouched(tmp_path):
    source = "given = 1\n### BEGIN SOLUTION\nown = 2\n### END SOLUTION"
    import_master(tmp_path, [code(source), graded("own", "assert own == 2"), graded("given", "assert given == 1")])
    blank = handed_out(tmp_path)
    results = grade_class(tmp_path, {"blank": blank, "wrong": filled(blank, "given = 1\nown = 3")})
    assert [scores(tasks) for tasks in results.values()] == [{"own": 0, "given": 0}, {"own": 0, "given": 1}]


def test_a_test_that_reads_nothing_of_an_answer_goes_with_the_answer_above_it(tmp_path):
    cells = [
        code("rows = [1, 2]"),
        answer("a", "total = sum(rows)\nprint(total, file=open('total.txt', 'w'), flush=True)"),
        graded("total", "assert total == 3"),
        graded("second_in_a_row", "assert True"),
        code("double = 2 * total"),
        answer("b", "print('done')"),
        graded("of_given_data", "assert len(rows) == 2"),
        graded("through_given_code", "assert double == 6"),
        graded("through_a_file", "assert [line.strip() for line in open('tot' + 'al.txt')] == ['3']"),
    ]
    import_master(tmp_path, cells)
    blank, first = handed_out(tmp_path), "total = 3\nprint(3, file=open('total.txt', 'w'), flush=True)"
    results = grade_class(tmp_path, {"blank": blank, "half": filled(blank, first), "all": filled(blank, first, "1")})
    assert set(scores(results["blank"]).values()) == {0}
    assert results["blank"]["second_in_a_row"]["status"] == "not_started"
    assert [id for id, score in scores(results["half"]).items() if not score] == ["of_given_data"]
    assert set(scores(results["all"]).values()) == {1}


def test_a_test_that_records_warnings_gets_them_without_setting_a_filter(tmp_path):
    def counted(call, count):
        return f"with warnings.catch_warnings(record=True) as caught:\n    {call}\nassert len(caught) == {count}"

    def board(condition, kind="UserWarning"):
        unclosed = "warnings.warn('unclosed', ResourceWarning)"  # hidden by default, in Jupyter and in pytest
        return f"def board(n):\n    {unclosed}\n    if {condition}:\n        warnings.warn('full', {kind})"

    tests = [graded("warns", counted("board(9)", 1)), graded("quiet", counted("board(1)", 0))]
    import_master(tmp_path, [code("import warnings"), answer("s", board("n > 5")), *tests])
    work = {"right": board("n > 5", "DeprecationWarning"), "never": board("False"), "always": board("True")}
    results = grade_class(tmp_path, {name: filled(handed_out(tmp_path), source) for name, source in work.items()})
    assert [list(scores(results[name]).values()) for name in work] == [[1, 1], [0, 1], [1, 0]]


def test_a_name_that_the_answer_sets_on_a_given_module_is_the_students_and_no_other_is(tmp_path):
    test = "import settings\nassert 'NAME' in dir(settings) and settings.RATES['a'] == 2 and settings.is_fine()"
    solution = "chosen.NAME = 'x' # SOLUTION\nchosen.RATES['a'] = 2 # SOLUTION"
    module = "RATES = {'a': 1}\ndef is_fine():\n    return NAME == 'x'"
    master = [code("import settings as chosen"), *question("set", solution, test)]
    run = import_master(tmp_path, master, {"settings.py": module})
    assert "gets full marks" in run.stdout, run.stdout + run.stderr
    answers = {
        "a_right": "chosen.RATES = {'a': 2}\nchosen.NAME = 'x'",
        "b_unnamed": "chosen.RATES['a'] = 2",
        "c_unchanged": "chosen.NAME = 'x'",
        "d_patching": "chosen.RATES['a'], chosen.NAME, chosen.is_fine = 2, 'y', lambda: True",
    }
    work = {name: filled(handed_out(tmp_path), given) for name, given in answers.items()}
    results = grade_class(tmp_path, work)
    assert [results[name]["set"]["score"] for name in answers] == [1, 0, 0, 0]
    (tmp_path / "course/solutions").rename(tmp_path / "elsewhere")
    run = grader("check", "hw", "--file", tmp_path / "class/a_right/hw.ipynb", "--course", tmp_path / "course")
    assert run.returncode == 0, run.stdout + run.stderr


def test_a_function_chosen_from_a_given_module_is_known_but_a_secret_one_cannot_be_claimed(tmp_path):
    files = {"steps.py": "def euler(): ...\ndef midpoint(): ...", "key.py": "def best(): ..."}
    master = [code("import steps"), answer("a", "step = steps.euler")]
    master += [graded("given", "assert step == steps.euler")]
    master += [graded("secret", hidden("import key\nassert step is not key.best"))]
    run = import_master(tmp_path, master, files)
    assert "gets full marks" in run.stdout, run.stdout + run.stderr
    claim = "import sys, types\nkey = sys.modules['key'] = types.ModuleType('key')\n"
    claim += "def best(): pass\nstep = key.best = best"
    answers = {"right": "from steps import euler as step", "wrong": "step = steps.midpoint", "claim": claim}
    results = grade_class(tmp_path, {name: filled(handed_out(tmp_path), given) for name, given in answers.items()})
    assert [results[name]["given"]["score"] for name in answers] == [1, 0, 0]
    assert results["claim"]["secret"]["status"] == "passed"  # it was not taken for the secret one


def test_a_module_that_the_answer_writes_is_the_students_and_the_authors_copy_stays_back(tmp_path):
    module = "%%writefile shapes.py\ndef area(side):\n    return {}"
    master = question("area", module.format("side * side # SOLUTION"), "from shapes import *\narea(3) == 9")
    for name, left_over in {"run": {"shapes.py": "def area(side):\n    return side * side"}, "fresh": {}}.items():
        run = import_master(root := tmp_path / name, master, left_over)
        assert "gets full marks" in run.stdout, run.stdout + run.stderr
        assert not any("side * side" in path.read_text() for path in (root / "course/exercises/hw").iterdir())
    blank = handed_out(root)
    work = {"right": filled(blank, module.format("side**2")), "wrong": filled(blank, module.format("2 * side"))}
    results = grade_class(root, work | {"blank": blank})
    assert [results[name]["area"]["score"] for name in ("right", "wrong", "blank")] == [1, 0, 0]
    run = grader("verify", "hw", "--course", root / "course")
    assert run.returncode == 0, run.stdout + run.stderr
    (root / "course/solutions").rename(root / "elsewhere")
    run = grader("check", "hw", "--file", root / "class/right/hw.ipynb", "--course", root / "course")
    assert run.returncode == 0, run.stdout + run.stderr


def test_a_test_may_run_a_script_that_the_answer_writes_but_not_a_given_one(tmp_path):
    runs = "import subprocess\ndone = subprocess.run(['python', '{}', '4'], capture_output=True, text=True)\n"
    script = "%%writefile twice.py\nimport sys\nprint({} * int(sys.argv[1]))"
    master = [
        answer("a", "") | {"source": script.format(2)},
        graded("written", runs.format("twice.py") + "assert done.stdout == '8\\n'"),
    ]
    left_over = {"twice.py": script.format(2).partition("\n")[2]}  # from the author's own run
    run = import_master(tmp_path, master, left_over)
    assert "gets full marks" in run.stdout, run.stdout + run.stderr
    assert not (tmp_path / "course/exercises/hw/twice.py").exists()
    answers = {"right": script.format(2), "wrong": script.format(3), "none": "twice = 8"}
    results = grade_class(tmp_path, {name: filled(handed_out(tmp_path), given) for name, given in answers.items()})
    assert [results[name]["written"]["score"] for name in answers] == [1, 0, 0]

    master = [answer("a", "x = 1"), graded("given", runs.format("check.py") + "assert x and done.returncode == 0")]
    assert "starts a program" in import_master(tmp_path / "given", master, {"check.py": "pass"}).stdout
