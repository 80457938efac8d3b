import io
import stat
import tarfile
import zipfile
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_files import DOWNLOADS, IDS, ROSTERS, notebook, zipped
from support import HALF_RIGHT, RIGHT, STUB, write

from grader.course.load import load_course
from grader.errors import UserError
from grader.platforms import PLATFORMS
from grader.platforms.dates import written_time
from grader.submissions import inventory
from grader.submissions.download import read_download
from grader.submissions.roster import parse_roster

HALF = "def half(x):\n    return x / 2\n"


@pytest.fixture
def read(tmp_path, course):
    def read(files, roster=None, name="class", course=course):
        if name.endswith(".zip"):
            write(tmp_path, {name: zipped(files)})
        else:
            write(tmp_path / name, files)
        roster = roster and parse_roster(roster.encode(), "roster.csv")
        return read_download(tmp_path / name, course, course.exercises, roster)

    return read


def latest(download, exercise="sums"):
    return {h.student.id: h.work[exercise][-1] for h in download.handins if exercise in h.work}


def absent(download):
    return [handin.student.id for handin in download.handins if not handin.files and not handin.work]


def sources(download, exercise="sums"):
    return {id: w.problem or w.read().source.strip() + "\n" for id, w in latest(download, exercise).items()}


@pytest.mark.parametrize("platform", DOWNLOADS)
@pytest.mark.parametrize(("name", "wrapper"), [("class", ""), ("class.zip", ""), ("class.zip", "Week 1/")])
def test_a_platforms_download_is_recognised_and_matched(platform, name, wrapper, read):
    download = read({wrapper + path: text for path, text in DOWNLOADS[platform].items()}, ROSTERS[platform], name)
    zoe, sam, other_sam, nia = IDS[platform]
    assert download.platform == platform
    assert sources(download) == {zoe: RIGHT, sam: HALF_RIGHT, other_sam: RIGHT}
    assert absent(download) == [nia]
    assert ["stranger" in unmatched.path.lower() for unmatched in download.unmatched] == [True]
    assert [exercise.id for exercise in download.handed_in] == ["sums"]


@pytest.mark.parametrize(
    ("platform", "attempts"),
    [
        ("canvas", [(None, True)]),
        ("moodle", [("2026-09-14 21:05:00", True)]),
        ("blackboard", [("2026-09-14 09:05:33", False), ("2026-09-14 21:05:33", False)]),
        ("brightspace", [("2026-09-14 11:30:00", False), ("2026-09-14 13:15:00", False)]),
    ],
)
def test_attempts_keep_their_times_and_late_marks(platform, attempts, read):
    zoe, sam = read(DOWNLOADS[platform], ROSTERS[platform]).handins[:2]
    assert [(work.time and str(work.time), work.late) for work in zoe.work["sums"]] == attempts
    assert not sam.work["sums"][-1].late


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_without_a_roster_everyone_keeps_the_platforms_id(platform, read):
    found = sources(read(DOWNLOADS[platform]))
    assert len(found) == 4
    assert found["60122" if platform == "brightspace" else IDS[platform][1]] == HALF_RIGHT


def test_a_later_attempt_replaces_only_the_exercises_that_it_holds(read):
    first, second = "1-2 - Ada Ek - Sep 1, 2026 900 AM", "1-2 - Ada Ek - Sep 2, 2026 900 AM"
    download = read({f"{first}/sums.py": RIGHT, f"{second}/halves.py": HALF})
    assert (sources(download), sources(download, "halves")) == ({"1": RIGHT}, {"1": HALF})


def test_attempts_whose_dates_cannot_be_read_are_not_ordered_by_guess(read):
    files = {
        "1-2 - Ada Ek - 9 Maj 2026 0900/sums.py": RIGHT,
        "1-2 - Ada Ek - 10 Maj 2026 0900/sums.py": HALF_RIGHT,
    }
    assert "Keep one" in sources(read(files))["1"]


def test_namesakes_are_held_until_the_roster_tells_them_apart(read):
    files = {
        "61-2 - Sam Lee - Sep 1, 2026 900 AM/sums.py": RIGHT,
        "63-2 - Zoe Muller - Sep 1, 2026 900 AM/sums.py": RIGHT,
    }
    download = read(files, 'id,name\n01,Sam Lee\n02,Sam Lee\n61,"Müller, Zoë"')
    assert [bool(work.problem) for work in latest(download).values()] == [True, True, False]
    assert "Sam Lee (01) or Sam Lee (02)" in download.unmatched[0].reason
    assert sources(read(files, "id,name,platform id\n01,Sam Lee,\n02,Sam Lee,61")) == {"02": RIGHT}


def test_a_namesake_who_is_not_on_the_roster_gives_nobody_a_grade(read):
    files = {f"Sam Lee_{n}_assignsubmission_file/sums.py": RIGHT for n in (1, 2)}
    download = read(files, "id,name\ns1,Sam Lee")
    assert len(download.unmatched) == 2 and latest(download)["s1"].problem


@pytest.mark.parametrize("path", ["ekada_4101_88_sums.py", "7/sums.py", "Ada Maria Ek/sums.py"])
def test_a_near_match_is_neither_taken_nor_given_a_zero(path, read):
    download = read({path: RIGHT}, "id,name\n007,Ada Ek\n008,Bo Li")
    assert latest(download)["007"].problem
    assert "Ada Ek (007)" in download.unmatched[0].reason
    assert absent(download) == ["008"]


def test_a_moodle_teams_number_is_not_taken_for_a_participants(read):
    roster = "Identifier,Full name,Group,Grade,Maximum Grade\n"
    roster += "Participant 5,Ada Ek,Blue,,10\nParticipant 6,Bo Li,Red,,10\nParticipant 7,Cy Ng,Red,,10"
    download = read({"Red_5_assignsubmission_file/sums.py": RIGHT}, roster)
    assert sources(download) == {"6": RIGHT, "7": RIGHT}
    assert download.handins[1].feedback_name.startswith("Red_5_")


@pytest.mark.parametrize("group_column", ["Group", "Notes"])
def test_an_unknown_moodle_team_is_not_credited_to_the_participant_with_its_number(group_column, read):
    roster = f"Identifier,Full name,{group_column},Grade,Maximum Grade\nParticipant 5,Ada Ek,Blue,,10"
    download = read({"Red_5_assignsubmission_file/sums.py": RIGHT}, roster)
    assert len(download.unmatched) == 1 and latest(download)["5"].problem


def test_moodle_feedback_bears_the_downloads_own_number(read):
    [handin] = read({"Ada Ek_5_assignsubmission_file/sums.py": RIGHT}, "id,name\ns1,Ada Ek").handins
    assert handin.feedback_name == "Ada Ek_5_assignsubmission_file_/feedback.html"


def test_a_canvas_groups_members_are_held_until_the_roster_names_them(read):
    files = {"teamred_2_88_sums.py": RIGHT, "teamblue_3_89_sums.py": HALF_RIGHT}
    rows = ["Ada Ek,1,A,Team Red", "Bo Li,2,A,Team Red", "Cy Ng,3,A,Blue", "Di Oz,4,A,Blue", "Ed Ko,5,A,"]
    unknown = sources(read(files, "\n".join(["Student,ID,Section,Notes", *rows])))
    assert [id for id, source in unknown.items() if "may be in a group" in source] == ["1", "4", "5"]
    known = read(files, "\n".join(["Student,ID,Section,group", *rows]))
    assert sources(known) == {"1": RIGHT, "2": RIGHT, "3": HALF_RIGHT, "4": HALF_RIGHT}
    assert [handin.student.id for handin in known.handins if handin.feedback_name] == ["2", "3"]


def test_a_group_column_makes_a_canvas_download_teamwork(read):
    files = {"ekada_1_88_sums.py": RIGHT, "libo_2_89_sums.py": RIGHT}
    download = read(files, "Student,ID,Section,group\nAda Ek,1,A,Red\nBo Li,2,A,Red\nCy Ng,3,A,Red")
    assert sources(download) == dict.fromkeys("123", RIGHT)


@pytest.mark.parametrize("folder", ["hw-1-submissions", "clones"])
def test_git_clones_match_by_github_login(folder, read):
    files = {
        "hw-1-ada-ek/exercises/sums/sums.py": RIGHT,
        "hw-1-ek/sums.py": HALF_RIGHT,
        "hw-1-ek/.git/HEAD": "",
    }
    roster = '"identifier","github_username","github_id","name"\n"s1","Ada-Ek","1",""\n"s2","ek","2",""'
    assert sources(read(files, roster, folder)) == {"s1": RIGHT, "s2": HALF_RIGHT}


def test_plain_folders_and_zips_keep_their_names(read):
    files = {"007/sums.py": RIGHT, "7/week 1/sums.py": HALF_RIGHT, "bo.zip": zipped({"sums/sums.py": RIGHT})}
    download = read(files | {"sums.py": RIGHT, "cy/essay.pdf": ""})
    assert sources(download) == {"007": RIGHT, "7": HALF_RIGHT, "bo": RIGHT}
    assert [unmatched.path for unmatched in download.unmatched] == ["sums.py"]
    assert download.handins[3].files == ["essay.pdf"]


def test_clutter_and_the_courses_solutions_are_ignored(read):
    clutter = [
        "__MACOSX/sums.py",
        "._sums.py",
        ".ipynb_checkpoints/sums.py",
        ".venv/lib/sums.py",
        "solutions/sums/sums.py",
    ]
    files = dict.fromkeys(clutter, RIGHT) | {"exercises/sums/sums.py": STUB}
    download = read({f"ada/{path}": text for path, text in files.items()} | {"bo/all.zip": zipped(files)})
    assert sources(download) == {"ada": STUB, "bo": STUB}


def test_a_zip_in_a_zip_and_a_tar_are_opened(read):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        info = tarfile.TarInfo("./work/sums.py")
        info.size = len(RIGHT)
        archive.addfile(info, io.BytesIO(RIGHT.encode()))
    download = read({"ada/a.zip": zipped({"b.zip": zipped({"sums.py": RIGHT})}), "bo/a.tar.gz": packed.getvalue()})
    assert sources(download) == {"ada": RIGHT, "bo": RIGHT}
    assert latest(download)["ada"].read().notes == ["Graded a.zip/b.zip/sums.py as sums.py."]


def test_an_old_copy_loses_but_equal_folders_are_reported(read):
    found = sources(
        read(
            {
                "ada/sums.py": RIGHT,
                "ada/old/sums.py": HALF_RIGHT,
                "bo/a/sums.py": RIGHT,
                "bo/b/c/sums.py": HALF_RIGHT,
            }
        )
    )
    assert found["ada"] == RIGHT
    assert "a/sums.py and b/c/sums.py" in found["bo"]


def test_one_notebook_can_hold_several_exercises(read):
    download = read({"ada/week1.ipynb": notebook(RIGHT, HALF), "bo/sums.ipynb": notebook(RIGHT, HALF)})
    assert latest(download).keys() == latest(download, "halves").keys() == {"ada", "bo"}


def test_a_stray_function_does_not_add_an_exercise_to_the_assignment(read):
    download = read({"ada/halves.ipynb": notebook(HALF, "def square(x): return x * x")})
    assert [exercise.id for exercise in download.handed_in] == ["halves"]


def test_a_damaged_notebook_is_reported_under_any_name(read):
    with pytest.raises(UserError, match="Untitled.ipynb cannot be read"):
        latest(read({"ada/Untitled.ipynb": notebook(RIGHT)[:50]}))["ada"].read()


def test_exercises_that_share_a_file_name_are_told_apart(read, tmp_path):
    files = {f"exercises/{id}/exercise.yaml": "title: T\nfile: main.py" for id in "ab"}
    twins = load_course(write(tmp_path / "twins", files | {"exercises/a/main.py": STUB, "exercises/b/main.py": HALF}))
    download = read({"ada/a/main.py": "x = 1\n", "ada/b/main.py": "x = 2\n", "bo/main.py": RIGHT}, course=twins)
    assert (sources(download, "a"), sources(download, "b")) == (
        {"ada": "x = 1\n", "bo": RIGHT},
        {"ada": "x = 2\n"},
    )


def test_helpers_come_only_from_the_same_student(read):
    files = {
        "ada_1_10_sums.py": "import tools, bos",
        "ada_1_11_tools-2.py": "A",
        "bo_2_12_bos.py": "B",
        "bo_2_13_tools.py": "C",
    }
    assert latest(read(files))["1"].read().helpers == {"tools.py": b"A"}


def link():
    info = zipfile.ZipInfo("sums.py")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({info: "../bo/sums.py"})


def nested(depth):
    return zipped({"again.zip": nested(depth - 1)} if depth else {"sums.py": RIGHT})


BAD_ARCHIVES = {
    "damaged": lambda: zipped({"sums.py": RIGHT})[:40],
    "is a link": link,
    "leads outside": lambda: zipped({"sums.py": RIGHT, "../escape.py": ""}),
    "outside the archive": lambda: zipped({"/escape/sums.py": RIGHT}),
    "nested deeper": lambda: nested(6),
    "10,000 files": lambda: zipped({f"{n}.txt": "" for n in range(10_001)}, zipfile.ZIP_STORED),
    "limit of 2 MB": lambda: zipped({"sums.py": RIGHT, "zeros": bytes(3_000_000)}),
    "unusual method": lambda: zipped({"sums.py": RIGHT}, zipfile.ZIP_BZIP2),
    "folders deep": lambda: zipped({"a/" * 2000 + "sums.py": RIGHT}),
}


@pytest.mark.parametrize("cause", BAD_ARCHIVES)
def test_a_bad_archive_is_refused_for_that_student_alone(cause, read, monkeypatch):
    monkeypatch.setattr(inventory, "MAX_UNPACKED", 2_000_000)
    bad = BAD_ARCHIVES[cause]()
    download = read({"ada/work.zip": bad, "bo/sums.py": RIGHT, "cy/data.zip": bad, "cy/sums.py": RIGHT}, name="all.zip")
    found = sources(download)
    assert cause in found["ada"] and "work.zip" in found["ada"]
    assert found["bo"] == found["cy"] == RIGHT
    assert cause in latest(download)["cy"].read().notes[0]


def test_a_path_in_the_download_cannot_reach_a_classmate(read):
    found = sources(read({"ada/../bo/sums.py": HALF_RIGHT, "bo/sums.py": RIGHT}, name="all.zip"))
    assert "leads outside" in found["ada"] and found["bo"] == RIGHT


def test_links_on_disk_are_not_followed(read, tmp_path):
    folder = write(tmp_path / "class", {"bo/sums.py": RIGHT, "ada/notes.md": ""})
    (folder / "ada/sums.py").symlink_to(folder / "bo/sums.py")
    (folder / "cy").symlink_to(folder / "bo")
    found = sources(read({}))
    assert "is a link" in found["ada"] and "is a link" in found["cy"]


@pytest.mark.parametrize(
    ("files", "roster", "cause"),
    [
        ({".hidden": ""}, None, "is empty"),
        ({"sums/sums.py": RIGHT}, None, "exercises, not students"),
        ({f"{id}/sums.py": RIGHT for id in "abc"}, "id\nx", "matches anyone"),
    ],
)
def test_the_wrong_folder_is_refused(files, roster, cause, read):
    with pytest.raises(UserError, match=cause):
        read(files, roster)


@given(
    name=st.from_regex(r"[A-Zë][a-zü']{1,6}(-[A-Z]a)? [A-Z][a-z]{1,6}", fullmatch=True),
    file=st.from_regex(r"[a-z][a-z0-9_ -]{0,12}\.py", fullmatch=True),
    time=st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)).map(lambda t: t.replace(second=0, microsecond=0)),
)
def test_labels_give_back_what_went_into_them(name, file, time):
    written = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
    assert written_time(f"{time:%A, %d %B %Y, %H:%M}") == time
    names = {
        "canvas": f"{name.lower().replace(' ', '')}_41_88_{file}",
        "moodle": f"{name}_41_assignsubmission_file_{file}",
        "blackboard": f"A_41_attempt_{time:%Y-%m-%d-%H-%M-%S}_{file}",
        "brightspace": f"41-88 - {name} - {written} - {file}",
    }
    for platform, entry in names.items():
        label = PLATFORMS[platform].read_name(entry)
        assert (label.id.removeprefix("A_"), label.file, label.late) == ("41", file, False)
        assert label.time == (time if platform.startswith("b") else None)
