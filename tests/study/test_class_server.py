"""`grader submit` against a stand-in for the class server, on loopback."""

import io
import json
import os
import socket
import zipfile

import pytest
from click.testing import CliRunner
from study_support import RESULT, class_server, flat
from support import RIGHT, tiny_course, write

from grader.cli import cli


@pytest.fixture
def server():
    with class_server() as server:
        yield server


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tiny_course(tmp_path), {"exercises/sums/sums.py": RIGHT}))
    return tmp_path


def submit(*args):
    return CliRunner().invoke(cli, ["submit", *args], catch_exceptions=False)


def test_sends_the_file_and_remembers_the_server_privately(server, course):
    first = submit("sums", "--server", f"{server.url}/", "--token", "secret")
    again = submit("sums", "--json")

    assert server.received == [("/api/submissions/sums?filename=sums.py", "Bearer secret", RIGHT.encode())] * 2
    assert first.exit_code == 0 and "Passed: 5/5" in first.output and "received sums" in first.output
    assert json.loads(again.stdout) == RESULT
    assert "secret" not in first.output + again.output
    if os.name == "posix":
        assert (course / ".grader/server.json").stat().st_mode & 0o077 == 0
    assert (course / ".grader/.gitignore").read_text().startswith("*\n")


def test_helpers_go_in_a_zip(server, course):
    write(course, {"mine/sums (1).py": "from tools import *\n", "mine/tools.py": RIGHT})
    submit("sums", "--file", "mine/sums (1).py", "--server", server.url, "--token", "t")

    path, _, body = server.received[0]
    assert path.endswith("filename=sums.zip")
    assert sorted(zipfile.ZipFile(io.BytesIO(body)).namelist()) == ["sums/sums.py", "sums/tools.py"]


def test_received_but_not_graded_has_no_score(server):
    server.reply = 202, {"message": "It is in the queue."}
    run = submit("sums", "--server", server.url, "--token", "t", "--json")

    result = json.loads(run.stdout)
    assert (run.exit_code, result["status"], result["score"]) == (0, "not_graded", None)
    assert "received sums. It is in the queue." in flat(run.stderr)


@pytest.mark.parametrize(
    "reply, message",
    [
        ((401, {"error": "Unknown token.\x1b[2J"}), r"did not accept sums: Unknown token.\x1b[2J"),
        ((None, None), "It is not known whether your work was received"),
        ((502, b"<h1>Bad gateway</h1>"), "It is not known whether your work was received"),
        ((200, b"<h1>Sign in to the Wi-Fi</h1>"), "did not answer as a class server"),
        ((307, b""), "Nothing was received"),
    ],
)
def test_no_false_receipt(server, course, reply, message):
    server.reply = reply
    run = submit("sums", "--server", server.url, "--token", "t")

    assert run.exit_code == 2 and message in flat(run.output)
    assert len(server.received) == 1
    assert not (course / ".grader/server.json").exists()


def test_a_server_that_is_down():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        run = submit("sums", "--server", f"http://127.0.0.1:{unheard.getsockname()[1]}", "--token", "t")
    assert run.exit_code == 2 and "Nothing was received" in flat(run.output)


def test_a_remembered_token_goes_to_no_other_address(server):
    submit("sums", "--server", server.url, "--token", "secret")
    run = submit("sums", "--server", f"{server.url}/other")

    assert run.exit_code == 2 and "needs your personal token" in flat(run.output)
    assert len(server.received) == 1


def test_a_blank_file_uses_no_attempt_unless_it_is_named(server, course):
    tiny_course(course)
    run = submit("--server", server.url, "--token", "t")

    assert run.exit_code == 2 and "you have not begun sums" in flat(run.output)
    assert server.received == []


def test_bad_addresses_and_tokens_are_refused_before_sending(server):
    for url in (server.url.removeprefix("http://"), f"{server.url}/?token=t", f"{server.url}x", ""):
        assert "should look like" in flat(submit("sums", "--server", url, "--token", "t").output)
    assert "no spaces" in flat(submit("sums", "--server", server.url, "--token", "a\r\nX-Role: b").output)
    assert "add --server" in flat(submit("sums", "--token", "t").output)
    assert server.received == []
