"""A small course, a real kernel and a stand-in class server, for the tests of the learner's side."""

import json
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpec
from nbformat.v4 import output_from_msg
from support import tiny_course, write


def study_course(root):
    """`tiny_course` with shared data, an optional exercise and a quiz whose last answer is written."""
    tiny_course(root)
    for half in ("exercises", "solutions"):
        shutil.copytree(root / half / "sums", root / half / "extra")
    with (root / "exercises/extra/exercise.yaml").open("a") as file:
        file.write("optional: true\n")
    return write(
        root,
        {
            "course.yaml": """
                title: Arithmetic
                units:
                  - {title: Basics, exercises: [sums, extra]}
                  - {title: Theory, exercises: [words]}
                assignments:
                  - {id: week1, exercises: [sums, words]}
            """,
            "exercises/sums/own.txt": "beside the stub",
            "exercises/data/numbers.txt": "41",
            "exercises/course_data.py": """
                from pathlib import Path

                def load():
                    return int((Path(__file__).parent / "data/numbers.txt").read_text())
            """,
            "exercises/words/exercise.yaml": """
                title: Words
                file: words.yaml
                prompt: Names for numbers.
                questions:
                  - {id: parity, type: choice, prompt: What is 4?, options: [odd, even], hints: [Halve it.]}
                  - {id: reason, type: written, prompt: Why?}
            """,
            "solutions/words/key.yaml": """
                parity: {answer: even, why: Two divides it., wrong: {odd: Nothing is left over.}}
                reason: {answer: It is twice two.}
            """,
        },
    )


def handout_of(course, root):
    shutil.copytree(course, root, ignore=shutil.ignore_patterns("solutions", ".grader"))
    return root


def flat(text):
    return " ".join(text.split())


@contextmanager
def kernel(python, cwd, env):
    """Gives `run(code, answers=(), id=None)`, which returns the cell's outputs as a notebook would save them."""
    manager = KernelManager()
    manager._kernel_spec = KernelSpec(argv=[str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"])
    manager.start_kernel(cwd=str(cwd), env=env)
    client = manager.blocking_client()
    client.start_channels()

    def run(code, answers=(), id=None):
        outputs, answers = [], iter(answers)
        client.session.metadata = {"cellId": id} if id else {}  # as JupyterLab names the cell

        def keep(message):
            if message["msg_type"] in ("stream", "display_data", "execute_result", "error"):
                outputs.append(output_from_msg(message))

        client.execute_interactive(
            code,
            timeout=400,
            output_hook=keep,
            allow_stdin=True,
            stdin_hook=lambda _: client.input(next(answers)),
        )
        return outputs

    try:
        client.wait_for_ready(timeout=120)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def text_of(outputs):
    parts = [o.get("text") or o.get("data", {}).get("text/plain") or "\n".join(o["traceback"]) for o in outputs]
    return flat("\n".join(parts))


RESULT = {
    "exercise": "sums",
    "suite": "hidden",
    "status": "passed",
    "score": 5,
    "max_score": 5,
    "tasks": [{"id": "double", "status": "passed", "score": 5, "max_score": 5, "feedback": "", "mistake": None}],
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append((self.path, self.headers["Authorization"], body))
        status, reply = self.server.reply
        if status is None:
            return
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        pass


@contextmanager
def class_server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.reply = [], (200, RESULT)
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
