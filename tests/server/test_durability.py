"""Nothing that was acknowledged is lost: not to endless loops, SIGKILL, a full disk or an edited suite."""

import resource
from concurrent.futures import ThreadPoolExecutor

from served_class import Server
from support import HALF_RIGHT, RIGHT, grader, tiny_course, wait_for, write

ENDLESS = "import time\n\ndef double(x):\n    while True:\n        time.sleep(1)\n\nsquare = double\n"


def class_page_once_graded(server):
    def page_if_idle():
        page = server.get("/class", "instructor").text
        return "Being graded" not in page and "Grading again" not in page and page

    return wait_for(page_if_idle)


def test_loops_hold_up_no_one_and_a_restart_after_sigkill_grades_all(tmp_path):
    course = write(tiny_course(tmp_path / "course"), {"course.yaml": "limits: {wall_seconds: 1000}"})
    loopers = ["bo", "cy", "di"]
    with Server(tmp_path, course) as server, ThreadPoolExecutor(3) as threads:

        def hand_in(student, code):
            return server.post("/exercises/sums/", student, code=code).headers["Location"]

        assert set(threads.map(lambda who: hand_in(who, f"{ENDLESS}# {who}"), loopers)) == {"/attempts/sums/1"}
        behind_own_loop = threads.submit(hand_in, "bo", HALF_RIGHT)
        assert server.submit("ada", "sums", RIGHT).json["score"] == 5
        assert "safely stored" in server.get(behind_own_loop.result(), "bo").text
        tokens = [server.token(who) for who in ("ada", "007", "instructor")]
        write(course, {"course.yaml": "limits: {wall_seconds: 0.5}"})
        assert "Restart the server" in server.get("/class", "instructor").text
        server.process.kill()

    with Server(tmp_path, course, "--url", "https://grader.example.edu") as server:
        assert [server.token(who) for who in ("ada", "007", "instructor")] == tokens
        assert server.rows["ada"]["link"] == f"https://grader.example.edu/sign-in#{tokens[0]}"
        assert "Secure" in server.post("/sign-in", None, token=tokens[0]).headers["Set-Cookie"]
        class_page_once_graded(server)
        assert "Timed out" in server.get("/attempts/sums/1", "bo").text
        results = server.results("sums")
    assert [results[who]["score"] for who in ("ada", *loopers)] == [5, 2, 0, 0]
    assert server.process.returncode == 0
    assert "ada,Made-up Ada,5" in (server.out / "gradebook.csv").read_text()


def test_a_full_disk_gives_no_receipt_and_an_edited_suite_regrades_everyone(tmp_path):
    course = tiny_course(tmp_path / "course")
    with Server(tmp_path, course) as server:
        assert server.submit("ada", "sums", HALF_RIGHT).json["score"] == 2

        # The kernel now refuses to let grades.db grow, as on a full disk.
        size = (server.out / "grades.db").stat().st_size
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        large = f"{RIGHT}# {'x' * 200_000}\n"
        refused, page = server.submit("bo", "sums", large), server.post("/exercises/sums/", "bo", code=large)
        assert refused.status == page.status == 507
        assert "nothing was received" in refused.json["error"] and large in page.text
        assert server.get("/attempts/sums/1", "bo").status == 404
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert server.submit("bo", "sums", large).json["score"] == 5

        write(course, {"exercises/data/unused.csv": "x\n1\n"})
        assert grader("new", "week2", "--course", course).returncode == 0
        server.post("/class/regrade", "instructor")
        assert "No suite has changed" in server.get("/class", "instructor").text

        # With 2 as its input, the suite cannot tell adding from squaring.
        suite = course / "solutions/sums/test_sums.py"
        strict = suite.read_text()
        suite.write_text(strict.replace("7", "2"))
        assert server.submit("cy", "sums", f"{HALF_RIGHT}# cy\n").json["score"] == 5
        class_page_once_graded(server)
        assert server.results("sums")["ada"]["score"] == 5

        suite.write_text(strict)
        server.post("/class/regrade", "instructor")
        assert "is done: 3 attempts" in class_page_once_graded(server)
        results = server.results("sums")
        assert [results[who]["score"] for who in ("ada", "bo", "cy")] == [2, 5, 2]
