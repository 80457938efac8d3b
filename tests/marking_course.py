"""A course with each kind of answer that a person marks, and a made-up teaching team."""

import base64
import html
import io
import re
from urllib.parse import urlencode

from classroom import COURSE
from master_support import code, filled, handed_out, import_master, question, text
from support import write

NAMES = {"ada": "Ada Quillon", "bo": "Bo Tarvik", "cy": "Cy Orlop", "di": "Di Vantor", "ed": "Ed Marlo"}
ROSTER = (
    "id,name,section,role\n"
    + "".join(f"{id},{name},{'A' if id < 'd' else 'B'},student\n" for id, name in NAMES.items())
    + "ta-a,Assistant A,A,assistant\nta-b,Assistant B,B,assistant\nta-all,Assistant C,all,assistant\n"
)
RIGHT = "def squares(n):\n    return [i * i for i in range(1, n + 1)]\n"
FROM_ZERO = "def squares(n):\n    return [i * i for i in range(n)]\n"
LISTS = {
    "exercises/lists/exercise.yaml": """
        title: Lists
        file: lists.py
        tasks:
          - {id: squares, points: 4, prompt: The first n squares.}
          - {id: describe, points: 2, prompt: Say what it does., manual: true}
    """,
    "exercises/lists/lists.py": "def squares(n):\n    raise NotImplementedError\n\n\ndef describe():\n    return ''\n",
    "solutions/lists/lists.py": f"{RIGHT}\n\ndef describe():\n    return 'Squares.'\n",
    "solutions/lists/secret_helper.py": "ANSWER = 42\n",
    "solutions/lists/test_lists.py": """
        import lists
        import pytest

        @pytest.mark.task("squares")
        @pytest.mark.parametrize("n", [3, 60])
        def test_squares(reference, n):
            assert lists.squares(n) == reference.squares(n)
    """,
}


def marking_course(root, settings=""):
    essay = {name: content for name, content in COURSE.items() if "/essay/" in name}
    return write(root / "course", {"course.yaml": f"title: Made-up course\n{settings}", **essay, **LISTS})


def add_notebook(root):
    """`hw`: `total` is checked, and `plot` and `why` are marked by a person."""
    cells = [
        *question("total", "total = 1 + 2 + 3 # SOLUTION", "assert total == 6"),
        *question("plot", "heights = [1, 4, 9] # SOLUTION", settings="manual: true\npoints: 3"),
        *question("why", text("It curves upwards, as $y = x^2$."), settings="manual: true\npoints: 2"),
    ]
    run = import_master(root, cells)
    assert run.returncode == 0, run.stdout + run.stderr


def notebook(root, total="total = 6", colour="navy", why="It bends."):
    from PIL import Image, ImageDraw

    picture, saved = Image.new("RGB", (480, 240), "white"), io.BytesIO()
    ImageDraw.Draw(picture).line([(x, 230 - x * x / 1050) for x in range(0, 480, 20)], colour, 3)
    picture.save(saved, "png")
    shown = {"text/html": "<script>alert(1)</script>", "image/svg+xml": "<svg onload='alert(1)'/>"}
    outputs = [
        {"output_type": "stream", "name": "stdout", "text": "<img src=x onerror=alert(1)>"},
        {"output_type": "display_data", "metadata": {}, "data": shown},
        {
            "output_type": "display_data",
            "metadata": {},
            "data": {"image/png": base64.b64encode(saved.getvalue()).decode()},
        },
    ]
    drawn = "heights = [x * x for x in (1, 2, 3)]"
    cells = filled(handed_out(root), total, drawn, why)
    return [code(drawn, id=one.get("id"), outputs=outputs) if one["source"] == drawn else one for one in cells]


def words(reply):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", reply.text)).split())


def address(path, **query):
    return f"{path}?{urlencode(query)}"
