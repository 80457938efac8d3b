"""nbgrader's AUTOTEST lines are checked against the solution, by the course's own templates."""

from master_support import answer, filled, grade_class, graded, handed_out, import_master, scores

TEMPLATES = """
python3:
  dispatch: "type({{snippet}})"
  normalize: "str({{snippet}})"
  templates:
    default:
      - {test: "{{snippet}}", fail: "{{snippet}} is not right"}
    float:
      - {test: "type({{snippet}})", fail: "{{snippet}} is no float"}
      - {test: "round({{snippet}}, 2)", fail: "{{snippet}} is off by a cent"}
"""
MASTER = [
    answer("share", "def share(n):\n    return 1 / n"),
    graded("near", "### AUTOTEST share(3); share(4);"),
    graded("far", "big = 77\n### HASHED AUTOTEST [share(big) > 0]"),
]


def test_autotests_go_by_the_templates(tmp_path):
    run = import_master(tmp_path, MASTER, {"autotests.yml": TEMPLATES})
    assert run.returncode == 0, run.stdout + run.stderr
    blank = handed_out(tmp_path)
    assert "share(3)" not in "".join(path.read_text() for path in (tmp_path / "course/exercises/hw").iterdir())
    answers = {"near": "return round(1 / n, 3)", "far": "return round(1 / n, 1)", "text": "return str(1 / n)"}
    work = {name: filled(blank, f"def share(n):\n    {body}") for name, body in answers.items()}
    results = grade_class(tmp_path, work | {"master": MASTER, "blank": blank})
    assert scores(results["master"]) == scores(results["near"]) == {"near": 1, "far": 1}
    assert scores(results["far"]) == scores(results["text"]) == scores(results["blank"]) == {"near": 0, "far": 0}
    assert "share(3) is off by a cent" in results["far"]["near"]["feedback"]
    assert "share(3) is no float" in results["text"]["near"]["feedback"]


def test_autotests_with_no_templates_are_refused(tmp_path):
    run = import_master(tmp_path, MASTER)
    assert run.returncode == 2
    assert "cell 2" in run.stderr and "autotests.yml" in run.stderr
