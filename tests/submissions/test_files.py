import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_files import notebook, zipped
from support import HALF_RIGHT, RIGHT, STUB, write

from grader.errors import UserError
from grader.submissions.files import find_work, read_submission, submission_from_bytes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_change_nothing(encoding, line_end, sums):
    source = f"# Zoë's café, déjà vu\n{RIGHT}"
    assert submission_from_bytes(source.replace("\n", line_end).encode(encoding), "sums.py", sums).source == source


@pytest.mark.parametrize(
    "name",
    [
        "sums (1).py",
        "Sums.PY",
        "sums-2.py",
        "sums.py.txt",
        "sums.py.py",
        "sums - Copy (2).py",
        "Copy of sums.ipynb",
    ],
)
def test_a_changed_name_is_found_with_a_note(name, tmp_path, sums):
    write(tmp_path, {name: notebook("x = 1") if name.endswith("ipynb") else "x = 1", "._sums.py": b"\0"})
    assert find_work(tmp_path, sums) == tmp_path / name
    assert read_submission(tmp_path / name, sums).notes == [f"Graded {name} as sums.py."]


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"sums.py": RIGHT, "sums (1).py": HALF_RIGHT}, "sums.py"),
        ({"sums.py": STUB, "sums.ipynb": notebook(RIGHT)}, "sums.ipynb"),
        ({"sums.py": RIGHT, "sums.ipynb": notebook(STUB)}, "sums.py"),
        ({"sums.py": STUB, "sums.ipynb": notebook(STUB)}, "sums.py"),
        ({"sums.py": STUB, "Untitled.ipynb": notebook(RIGHT)}, "Untitled.ipynb"),
        ({"a.ipynb": notebook('grader.check("sums")'), "b.ipynb": notebook("x = 1")}, "a.ipynb"),
        ({"sums (1).py": RIGHT, "sums (2).py": RIGHT}, "sums (1).py"),
        ({"homework.py": RIGHT, "test_mine.py": HALF_RIGHT}, "homework.py"),
        ({"notes.py": "x = 1", "sums.pdf": "", "sums.txt": ""}, None),
    ],
)
def test_which_file_is_the_work(files, chosen, tmp_path, sums):
    assert find_work(write(tmp_path, files), sums) == (chosen and tmp_path / chosen)


def test_two_equal_candidates_are_reported(tmp_path, sums):
    write(tmp_path, {"sums (1).py": RIGHT, "sums (2).py": HALF_RIGHT})
    with pytest.raises(UserError, match=r"sums \(1\).py and sums \(2\).py"):
        find_work(tmp_path, sums)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\x89PNG\0\0\0\xff", "not a text file"), (b"#" * 1_000_001, "limit of 1 MB")],
    ids=["png", "big"],
)
def test_an_unreadable_file_is_refused_with_the_cause(content, cause, sums):
    with pytest.raises(UserError, match=f"sums.py.*{cause}"):
        submission_from_bytes(content, "sums.py", sums)


def test_only_what_the_code_imports_or_names_comes_along(tmp_path, sums):
    needed = {
        "tools.py": "from pack.inner import deep",
        "pack/__init__.py": "",
        "pack/inner.py": "open('data/rates.csv')",
        "data/rates.csv": "1,2",
    }
    others = {"diary.txt": "", "data/tax.csv": "", "pack/unused.py": "", "bob.py": "", "solutions/key.py": ""}
    source = "import tools, linked, shared_data\nfrom solutions import key\n# bob.py\nopen('../outside.txt')"
    write(tmp_path, {"outside.txt": ""})
    folder = write(tmp_path / "home", needed | others | {"sums.py": source, "shared_data.py": "SIZE = 3\r\n"})
    (folder / "linked.py").symlink_to(folder / "bob.py")
    assert read_submission(folder / "sums.py", sums).helpers.keys() == needed.keys()


def test_a_file_in_solutions_brings_no_helpers(sums):
    write(sums.secret_folder, {"probe.py": "import secret"})
    assert read_submission(sums.secret_folder / "probe.py", sums).helpers == {}


def test_helpers_past_the_limit_are_left_out_with_a_note(tmp_path, sums):
    write(
        tmp_path,
        {"sums.py": "import tools\nopen('big.csv')", "tools-1.py": "x = 1", "big.csv": b"0" * 20_000_001},
    )
    submission = read_submission(tmp_path / "sums.py", sums)
    assert submission.helpers == {"tools.py": b"x = 1"}
    assert "big.csv is past the limit of 20 MB" in submission.notes[0]


def test_a_zip_reads_as_the_folder_that_it_was_made_from(tmp_path, sums):
    files = {"sums/sums.py": "import tools", "sums/tools.py": "x = 1"}
    from_folder = read_submission(write(tmp_path, files) / "sums/sums.py", sums)
    assert submission_from_bytes(zipped(files), "work.zip", sums) == from_folder


@given(at=st.integers(0, 120), byte=st.integers(0, 255))
def test_a_damaged_zip_gives_the_same_work_or_a_refusal(at, byte, sums):
    content = bytearray(zipped({"sums.py": RIGHT}))
    content[-at] = byte
    try:
        assert submission_from_bytes(bytes(content), "work.zip", sums).source == RIGHT
    except UserError as error:
        assert "work.zip" in str(error) or "sums.py" in str(error)


def test_reading_plain_work_imports_nothing_heavy(tmp_path, course):
    write(tmp_path, {"ada/sums.py": RIGHT, "bo/a.ipynb": notebook(f"%%time\n{RIGHT}"), "r.csv": "id\nada\nbo"})
    script = f"""
import sys
from pathlib import Path
from grader.course.load import load_course
from grader.submissions import download, files, roster
course = load_course(Path({str(course.root)!r}))
found = download.read_download(Path(), course, course.exercises, roster.read_roster(Path("r.csv")))
assert all(handin.work["sums"][-1].read().source for handin in found.handins)
print(sys.modules.keys() & {{"pandas", "IPython", "nbformat", "openpyxl", "charset_normalizer"}})
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) == "set()\n"
