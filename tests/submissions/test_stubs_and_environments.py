"""What comes along with a student's work never takes its place."""

import io
import json
import stat
import zipfile

from made_up_files import notebook
from study_support import study_course
from support import RIGHT, grader, tiny_course, write

BODIES = [
    "return None",
    "y = ...\n    return y",
    "return pow(..., ...)",
    "# YOUR CODE HERE\n    raise NotImplementedError()",
    "total = 0\n    # To do\n    return total",  # only the course's own stub shows that this is one
]
ENVIRONMENTS = {
    "venv": {"myenv/pyvenv.cfg": "", "myenv/bin/python": None, "myenv/lib64": None, "myenv/bin/sums.py": "x = 1"},
    "conda": {"ds/conda-meta/history": "", "ds/lib/libz.so": None, "ds/lib/python3.11/sums.py": "def square(): 1"},
    "unmarked": {"e/bin/activate": "", "e/bin/python": None},
    "in_place": {"pyvenv.cfg": "", "bin/python": None},
    "node": {"node_modules/x/cli": None},
    "stray_link": {"latest": None},
}


def stub(body):
    return f"def double(x):\n    {body}\n\n\ndef square(x):\n    {body}\n"


def zip_with_links(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFLNK if content is None else stat.S_IFREG) << 16
            archive.writestr(entry, content or "elsewhere")
    return buffer.getvalue()


def test_the_work_is_graded_or_held_back(tmp_path):
    course = write(tiny_course(tmp_path / "course"), {"exercises/sums/sums.py": stub(BODIES[-1])})
    begun = stub("pass").replace("pass", "return 2 * x", 1)
    right = {f"stub{n}": {"sums.py": stub(body), "Untitled.ipynb": notebook(RIGHT)} for n, body in enumerate(BODIES)}
    right |= {name: {"w.zip": zip_with_links({"sums.py": RIGHT, **files})} for name, files in ENVIRONMENTS.items()}
    right["inside"] = {"venv/pyvenv.cfg": "", "venv/sums.py": RIGHT}
    right["went_on"] = {"sums.py": begun, "sums.ipynb": notebook(RIGHT)}
    held = {
        "differs": {"sums.py": begun.replace("2 * x", "x"), "sums.ipynb": notebook(RIGHT)},
        "unopened": {"sums.py": stub("pass"), "work.rar": "Rar!"},
        "linked": {"w.zip": zip_with_links({"sums.py": None})},
    }
    for student, files in (right | held).items():
        write(tmp_path / "class" / f"s_{student}", files)
    write(tmp_path / "class", {"venv/pyvenv.cfg": "", "venv/bin/activate": ""})

    grader("grade", tmp_path / "class", "--out", tmp_path / "out", "--course", course)

    scores = {r["student"][2:]: r["score"] for r in json.loads((tmp_path / "out/results.json").read_text())}
    assert scores == dict.fromkeys(right, 5) | dict.fromkeys(held)


def test_a_quiz_notebook_whose_outputs_were_cleared_is_held_back(tmp_path):
    write(tmp_path, {"class/ada/words.ipynb": notebook('grader.quiz("words")')})
    grader("grade", tmp_path / "class", "--out", tmp_path / "out", "--course", study_course(tmp_path / "course"))
    (result,) = json.loads((tmp_path / "out/results.json").read_text())
    assert result["score"] is None and "holds no answers" in result["notes"][0]
