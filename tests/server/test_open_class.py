"""A class with no assignments: every exercise is open, with limited feedback."""

import base64
import io
import json
import os
import re
import stat
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from served_class import HIDDEN_INPUT, STUDENTS, Server, mixed_course
from study_support import kernel, text_of
from support import HALF_RIGHT, REPO, RIGHT, STUB, check_json, grader, wait_for, write

from grader.course.load import load_course
from grader.quizzes.answer_sheet import write_sheet
from grader.quizzes.solution import right_answers
from grader.quizzes.variants import draw
from grader.server.limits import MAX_UPLOAD
from grader.server.web.app import ROUTES

# web/test_marking.py walks these again, with an answer, a group and a request of another section.
NEED_A_TARGET = [f"/class/marking/{page}" for page in ("next", "answer", "review")]
NEED_A_TARGET += ["/class/mistakes/group", "/class/requests/one"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("open")
    with Server(folder, mixed_course(folder / "course")) as server:
        yield server


def sign_in(server, who):
    cookie = server.post("/sign-in", None, token=server.token(who)).headers["Set-Cookie"]
    headers = {"Cookie": cookie.partition(";")[0]}
    page = server.request("GET", "/sign-in", headers=headers).text
    return headers, re.search(r'name="form_key" value="(\w+)"', page)[1]


def test_every_page_works_before_anything_is_handed_in(tmp_path):
    with Server(tmp_path, mixed_course(tmp_path / "course")) as empty:
        for method, path, role, _ in ROUTES:
            has_no_target = path.count("{") > 1 or "lessons" in path or path in NEED_A_TARGET
            if method == "GET" and role != "anyone" and not has_no_target:
                who = {"student": "ada", "staff": "ta-a"}.get(role, role)
                assert empty.get(f"{path.format(id='sums')}?id=ada", who).status == 200, path
    assert len(empty.log.splitlines()) == 6


def test_a_file_gets_one_score_here_and_through_check_and_grade(server, tmp_path):
    file = write(tmp_path, {"class/ada/sums.py": HALF_RIGHT}) / "class/ada/sums.py"
    course = ("--course", server.course)
    token = ("--server", server.url, "--token", server.token("ada"))
    run = grader("submit", "sums", "--file", file, *token, "--json", *course, cwd=tmp_path)
    grader("grade", tmp_path / "class", "--out", tmp_path / "out", *course)
    results = [
        json.loads(run.stdout),
        check_json("sums", "--file", file, *course),
        json.loads((tmp_path / "out/results.json").read_text())[0],
        server.results("sums")["ada"],
    ]
    for result in results:
        assert [(task["score"], task["mistake"]) for task in result["tasks"]] == [(2, None), (0, "adds")]
    assert results[0]["tasks"][1]["feedback"] == "Squaring multiplies; this adds."
    assert "square(7)" in results[3]["tasks"][1]["feedback"]


def test_a_served_notebook_hands_in_from_a_real_kernel(server, tmp_path):
    cells = json.loads(server.get("/exercises/sums/sums.ipynb", "gus").text)["cells"]
    with kernel(sys.executable, tmp_path, dict(os.environ)) as run:
        run("".join(next(cell for cell in cells if cell["cell_type"] == "code")["source"])), run(HALF_RIGHT)
        shown = text_of(run(f'grader.submit("sums", server="{server.url}")', [server.token("cy")]))
    assert "2/5" in shown and "Squaring multiplies" in shown and "received sums" in shown
    assert "return x + x" in server.get("/attempts/sums/1", "cy").text


def test_a_served_notebook_names_no_path_on_the_servers_disk(server):
    notebook = server.get("/exercises/sums/sums.ipynb", "gus").text
    assert ".whl" in notebook
    assert not [path for path in (REPO, server.course, "file://") if str(path) in notebook]


def test_a_zip_brings_its_helper_modules(server):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("sums/sums.py", "from working import double, square\n")
        archive.writestr("sums/working.py", RIGHT)
    assert server.submit("007", "sums", packed.getvalue(), "sums.zip").json["score"] == 5


def test_hidden_inputs_stay_hidden_until_the_release_which_ends_hand_ins(server):
    tells = "def half(x):\n    print(x)\n    if x:\n        raise ValueError(x)\n    return 0\n"
    reply = server.submit("bo", "halves", tells)
    assert [(task["id"], task["status"]) for task in reply.json["tasks"]] == [
        ("test_half[case 1]", "error"),
        ("test_half[case 2]", "passed"),
    ]
    paths = ["/assignments", "/exercises/halves/", "/attempts/halves/1"]
    for text in [reply.text, *(server.get(path, "bo").text for path in paths)]:
        assert HIDDEN_INPUT not in text

    server.post("/class/release", "instructor", assignment="halves", released="yes")
    assert HIDDEN_INPUT in server.get("/attempts/halves/1", "bo").text
    refused = server.submit("bo", "halves", tells)
    assert refused.status == 403 and "closed" in refused.json["error"]

    server.post("/class/release", "instructor", assignment="halves", released="no")
    assert HIDDEN_INPUT not in server.get("/attempts/halves/1", "bo").text


def test_a_syntax_error_is_named_although_feedback_is_limited(server):
    tasks = server.submit("007", "sums", "x = 1\ndef double(x)\n").json["tasks"]
    assert "sums.py, line 2: expected ':'" in tasks[0]["feedback"]


def test_nothing_tells_a_right_quiz_answer_from_a_wrong_one(server):
    def seen(student, answer):
        reply = server.submit(student, "sampler", f"kind: {answer}\n")
        pages = [server.get(path, student).text for path in ("/attempts/sampler/1", "/exercises/sampler/")]
        pages.append(re.search(r"(?s)>Sampler<.*?<li", server.get("/assignments", student).text)[0])
        own = rf'{answer}|Made-up \w+|\d\d:\d\d|value="\w{{64}}"|data-typist="\w+"| checked|classification|regression'
        return reply.status, re.sub(own, "", "".join([reply.text, *pages]))

    right, wrong = seen("cy", "regression"), seen("di", "classification")
    assert right == wrong and right[0] == 202
    results = server.results("sampler")
    assert (results["cy"]["score"], results["di"]["score"]) == (1, 0)


def test_a_classmates_sheet_is_refused_and_uses_no_attempt(server):
    quiz = load_course(server.course).exercise("drawn")
    adas, own = draw(quiz, "ada"), draw(quiz, "ed")
    assert server.get("/exercises/drawn/drawn.yaml", "ed").text == write_sheet(quiz, own)
    sheet = write_sheet(quiz, adas, right_answers(quiz, adas))
    refused = server.submit("ed", "drawn", sheet)
    assert refused.status == 422 and 'the questions of "ada", not yours' in refused.json["error"]
    assert server.submit("ed", "drawn", re.sub("(?m)^(variant|drawn): .*", "", sheet)).status == 422
    assert server.get("/attempts/drawn/1", "ed").status == 404
    assert server.submit("ada", "drawn", sheet).status == 202

    adas.variant = "bo"  # the student's own name on other draws, as after a pool has grown
    server.submit("bo", "drawn", write_sheet(quiz, adas, right_answers(quiz, adas)))
    wait_for(lambda: server.results("drawn")["bo"]["score"] == 6)
    report = server.get("/class/report", "instructor").text
    assert "(bo), drawn: their own variant" in report
    assert "Handed in nothing" in report and "grader override" not in report


def test_a_form_from_before_the_quiz_changed_is_not_marked_against_the_new_questions(server):
    paper = re.search(r'name="paper" value="(\w+)"', server.get("/exercises/drawn/", "gus").text)[1]
    fields = {"as": "quiz", "answer:double": "4321"}
    stale = server.post("/exercises/drawn/", "gus", paper=paper[::-1], **fields)
    assert stale.status == 409 and "4321" in stale.text
    assert server.post("/exercises/drawn/", "gus", paper=paper, **fields).headers["Location"] == "/attempts/drawn/1"


def test_every_route_as_each_role(server):
    server.submit("a/b <i>", "sums", f"{RIGHT}# private to its author\n")
    values = {"{id}": "sums", "{name:path}": "sums.py", "{number}": "1"}
    secrets = ["private to its author", "return x * x", "A price is an amount", *map(server.token, STUDENTS)]
    people = {None: {}, "wrong": {"Authorization": f"Bearer {'a' * 32}"}}
    people |= {who: {"Authorization": f"Bearer {server.token(who)}"} for who in ("flo", "instructor", "ta-a", "ta-b")}
    roles = {"instructor": {"instructor", "staff"}, "ta-a": {"staff"}, "ta-b": {"staff"}}
    roles |= {"flo": {"student"}, "flo's browser": {"student"}}
    for method, path, role, _ in ROUTES:
        people["flo's browser"] = sign_in(server, "flo")[0]  # anew, as one route signs out
        assert role in ("instructor", "staff") or not path.startswith("/class")
        for name, value in values.items():
            path = path.replace(name, value)
        for who, headers in people.items():
            reply = server.request(method, f"{path}?id=a%2Fb+%3Ci%3E", None, None, headers)
            if role == "anyone":
                assert reply.status in (200, 303) or (method, path) == ("POST", "/sign-in")
            elif role not in roles.get(who, ()):
                assert reply.status in ((401, 403) if who in roles else (401, 429)), (method, path, who)
            elif who == "ta-a" and path in ("/class/student", "/class/override"):  # the student is in section B
                assert reply.status == 404
            elif method == "GET":
                assert reply.status == (
                    404 if path.startswith(("/attempts", "/lessons")) or path in NEED_A_TARGET else 200
                ), (
                    path,
                    who,
                )
            assert reply.status < 500 and "<i>" not in reply.text
            assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
            if who == "ta-a":
                assert "Made-up A/B" not in reply.text and "a%2Fb" not in reply.text, (method, path)
            if who not in ("instructor", "ta-b"):
                assert not [secret for secret in secrets if secret in reply.text], (method, path, who)
    assert secrets[0] in server.get("/class/student?id=a%2Fb+%3Ci%3E", "instructor").text


@pytest.mark.parametrize(
    "name",
    ["../../solutions/sums/sums.py", "..%2F..%2Fsolutions%2Fsums%2Fsums.py", "exercise.yaml", "%00", "/etc"],
)
def test_only_an_exercises_own_files_are_served(server, name):
    assert server.get(f"/exercises/sums/{name}", "ada").status == 404


def test_a_stub_that_holds_the_answer_is_held_back(server):
    stub = server.course / "exercises/sums/sums.py"
    stub.write_text(RIGHT)
    try:
        replies = [server.get(f"/exercises/sums/sums.{ending}", "ada") for ending in ("py", "ipynb", "zip")]
    finally:
        stub.write_text(STUB)
    assert [reply.status for reply in replies] == [503] * 3


def test_cross_site_posts_change_nothing(server):
    (student, key), (instructor, own_key) = sign_in(server, "gus"), sign_in(server, "instructor")
    elsewhere = [{"Origin": "http://elsewhere.invalid"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
    for cookie, right_key, path in (
        (student, key, "/exercises/sums/"),
        (instructor, own_key, "/class/token"),
    ):
        fields = {"code": RIGHT, "id": "gus"}
        for wrong_key in {"", "é", key, own_key} - {right_key}:
            assert server.request("POST", path, None, fields | {"form_key": wrong_key}, cookie).status == 403
        for headers in elsewhere:
            signed = fields | {"form_key": right_key}
            assert server.request("POST", path, None, signed, cookie | headers).status == 403
    assert server.request("POST", "/sign-in", None, {"token": server.token("gus")}, elsewhere[0]).status == 403
    assert server.request("POST", "/api/submissions/sums", None, RIGHT, student).status == 401
    assert server.get("/attempts/sums/1", "gus").status == 404

    own_page = student | {"Origin": server.url}
    accepted = server.request("POST", "/exercises/sums/", None, {"code": RIGHT, "form_key": key}, own_page)
    assert accepted.headers["Location"] == "/attempts/sums/1"


def test_bad_uploads_get_a_clear_refusal_and_use_no_attempt(server):
    path = "/api/submissions/sums"
    declared = server.request("POST", path, "di", None, {"Content-Length": str(MAX_UPLOAD + 1)})
    chunked = server.request("POST", path, "di", (bytes(10**6) for _ in range(26)))
    refusals = [
        (declared, 413, "limit of 25 MB"),
        (chunked, 413, "limit of 25 MB"),
        (server.submit("di", "sums", "#" * 1_000_001), 422, "limit of 1 MB"),
        (server.submit("di", "sums", " \n"), 422, "empty"),
        (server.submit("di", "sums", b"%PDF\0\1", "C:\\work\\sums.pdf"), 422, "sums.pdf is not a text file"),
        (server.submit("di", "sums", "not a zip", "sums.zip"), 422, "damaged"),
        (server.submit("di", "sums", "{", "sums.ipynb"), 422, "sums.ipynb"),
        (server.submit("di", "nothing", RIGHT), 404, "no exercise"),
        (server.get(path, "di"), 405, "no such"),
    ]
    for reply, status, words in refusals:
        assert reply.status == status and words in reply.json["error"]
    broken = {"Content-Type": "multipart/form-data; boundary=x"}
    assert server.request("POST", "/exercises/sums/", "di", b"junk", broken).status == 400
    assert server.post("/sign-in", None, token="x" * 5000).status == 413
    assert server.get("/attempts/sums/1", "di").status == 404


def test_rate_limits_hold_one_student_and_not_their_address(server):
    refused = wait_for(lambda: (reply := server.submit("ed", "sums", "")).status == 429 and reply)
    assert "30 submissions a minute" in refused.json["error"] and int(refused.headers["Retry-After"]) > 0
    wrong = {"Authorization": "Bearer wrong"}
    wait_for(lambda: server.request("GET", "/assignments", headers=wrong).status == 429)
    with ThreadPoolExecutor(2) as threads:
        replies = list(threads.map(lambda who: server.submit(who, "sums", RIGHT), ["bo", "cy"]))
    assert [reply.json["score"] for reply in replies] == [5, 5]


def test_a_replaced_token_stops_working_at_once(server):
    before, cookie = server.rows, sign_in(server, "007")[0]
    page = server.get(server.post("/class/token?id=007", "instructor").headers["Location"], "instructor").text
    after = server.rows
    assert after["007"]["link"] in page
    assert [student for student in STUDENTS if before[student] != after[student]] == ["007"]
    for old in (cookie, {"Authorization": f"Bearer {before['007']['token']}"}):
        assert server.request("GET", "/assignments", headers=old).status in (401, 429)
    assert server.get("/assignments", "007").status == 200


def test_tokens_are_only_in_their_two_private_files(server):
    token = server.token("ada")
    cookie = server.post("/sign-in", None, token=server.rows["ada"]["link"]).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    server.get(f"/{token}?token={token}", "ada")
    server.submit("ada", "sums", HALF_RIGHT)
    wait_for((server.out / "report.html").exists)
    assert list(server.rows) == STUDENTS
    tokens = [server.token(who).encode() for who in [*STUDENTS, "instructor"]]
    files = [server.log_file, *(path for path in server.out.glob("**/[!.]*") if path.is_file())]
    holders = [path for path in files if any(token in path.read_bytes() for token in tokens)]
    assert {path.name: stat.S_IMODE(path.stat().st_mode) for path in holders} == {
        "tokens.csv": 0o600,
        "instructor-token.txt": 0o600,
    }
    assert server.url.startswith("http://127.0.0.1:")


def test_unfit_arguments_are_refused_before_anything_is_written(server, tmp_path):
    def error(*more):
        run = grader(*server.arguments, "--port", "0", *more)
        assert run.returncode == 2
        return run.stderr

    assert "Another `grader serve`" in error()
    assert "Cannot listen" in error("--port", server.url.rpartition(":")[2])
    assert "would be overwritten" in error("--out", write(tmp_path, {"tokens.csv": "mine"}))
    assert (tmp_path / "tokens.csv").read_text() == "mine"
    unconfined = grader(*server.arguments, "--port", "0", "--out", tmp_path / "new", env={"GRADER_NO_LANDLOCK": "1"})
    assert "--trust" in unconfined.stderr and not (tmp_path / "new/tokens.csv").exists()


def test_an_export_for_a_platform_fills_in_its_sheet_and_says_what_it_did(server):
    sheet = "Student,ID,SIS User ID,Section,Sums (1)\nPoints Possible,,,,5\nMade-up Ada,ada,1,A,\n"
    fields = {'"to"': "canvas", '"assignment"': "sums", '"roster"; filename="canvas.csv"': sheet}
    parts = [f"--x\r\nContent-Disposition: form-data; name={name}\r\n\r\n{v}\r\n" for name, v in fields.items()]
    server.submit("ada", "sums", HALF_RIGHT)
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    page = server.request("POST", "/class/export", "instructor", "".join([*parts, "--x--\r\n"]), headers).text
    assert "Filled in the column" in page
    assert "as the grade sheet below" in server.post("/class/export", "instructor", to="moodle").text
    assert b"Made-up Ada,ada,1,A,2" in base64.b64decode(re.search(r'base64,([^"]+)', page)[1])
