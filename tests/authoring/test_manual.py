"""Do what docs/authoring.md says, block by block, in an empty folder."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from support import REPO, write

# A block is either commands with some of their output, or the file named just before it.
BLOCK = re.compile(r"(?:`(?P<file>[^`\s]+)`:\n\n)?```(?P<language>\w+)\n(?P<text>.*?)```", re.DOTALL)


def test_an_exercise_on_another_subject_is_written_verified_handed_out_and_graded(tmp_path):
    here = tmp_path / "chemistry"
    here.mkdir()
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = {}
    for block in BLOCK.finditer((REPO / "docs/authoring.md").read_text("utf-8")):
        if block["language"] != "console":
            write(here, {block["file"]: block["text"]} if block["file"] else {})
            continue
        for step in block["text"].split("$ ")[1:]:
            command, *shown = step.splitlines()
            if command.startswith("cd "):
                here = (here / command[3:]).resolve()
                continue
            run = subprocess.run(command, shell=True, cwd=here, env=env, capture_output=True, text=True)
            printed[command] = run.stdout
            assert run.returncode == command.startswith("grader check"), run.stdout + run.stderr
            assert set(shown) <= set(run.stdout.splitlines()), run.stdout

    assert "not your grade" in " ".join(printed["grader check dilution"].split())
    (result,) = json.loads((tmp_path / "graded/results.json").read_text())
    assert (result["student"], result["score"], result["max_score"]) == ("student-1", 2, 5)
    assert result["tasks"][1]["mistake"] == "final_volume"
    assert result["tasks"][1]["feedback"].startswith("That is the final volume.")
