"""Every platform installs without a compiler, and the lowest versions allowed work. Needs uv and a package index."""

import json
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from support import REPO

SET_UP = runpy.run_path(str(REPO / "run.py"))
PLATFORMS = {  # as Python names them, and as uv does
    "macosx-13.0-x86_64": "x86_64-apple-darwin",
    "macosx-13.0-arm64": "aarch64-apple-darwin",
    "win-amd64": "x86_64-pc-windows-msvc",
    "linux-x86_64": "x86_64-manylinux_2_28",
    "linux-aarch64": "aarch64-manylinux_2_28",
}


def sh(*command, cwd=REPO):
    run = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_the_pinned_versions_have_wheels():
    def resolve(platform, version):
        assert SET_UP["other_python"](version, platform) is None
        target = "--python-platform", PLATFORMS[platform], "--python-version", version
        sh("uv", "pip", "compile", "--quiet", "pyproject.toml", *SET_UP["WHAT_TO_INSTALL"], *target)

    oldest, *_, newest = SET_UP["PYTHONS"]
    cases = list(product(PLATFORMS, (oldest, newest)))
    with ThreadPoolExecutor(len(cases)) as threads:  # they mostly wait for the index
        list(threads.map(lambda case: resolve(*case), cases))


@pytest.mark.parametrize(
    "version, platform",
    [("3.9", "macosx-10.9-universal2"), ("3.15", "linux-x86_64"), ("3.14t", "win-amd64"), ("3.13", "win-arm64")],
)
def test_a_python_without_wheels_is_passed_over(version, platform):
    other = SET_UP["other_python"](version, platform)
    assert any(known in other for known in SET_UP["PYTHONS"]) and ("x86_64" in other) == platform.startswith("win")


def test_the_lowest_versions_work(tmp_path):
    python = tmp_path / "env/bin/python"
    sh("uv", "venv", "--python", sys.executable, tmp_path / "env")
    lowest = "--resolution", "lowest-direct", "--only-binary", ":all:", "--no-binary", "oddsgrader"
    sh("uv", "pip", "install", "--no-config", "--python", python, *lowest, "--editable", ".")
    every_module = """
import importlib, pkgutil, grader, statsmodels.api, statsmodels.formula.api, IPython.core.inputtransformer2
for module in pkgutil.walk_packages(grader.__path__, "grader."):
    if not module.name.endswith(("__main__", ".cluster", ".symbolic")):
        importlib.import_module(module.name)
"""
    sh(python, "-c", every_module, cwd=tmp_path)
    sh(python, "-m", "grader", "start", "work", "--notebooks", cwd=tmp_path)
    assert "report.html" in sh(python, "-m", "grader", "demo", cwd=tmp_path)
    solved = REPO / "solutions/income-only-model"
    ways = (path.read_text() for path in sorted(solved.glob("alternatives/*.py")))
    way = next(text for text in ways if "statsmodels" in text and "ISLP" not in text)
    (tmp_path / "answer.py").write_text((solved / "income_model.py").read_text() + way)
    checked = sh(python, "-m", "grader", "check", solved.name, "--file", "answer.py", "--json", cwd=tmp_path)
    assert json.loads(checked)["status"] == "passed"
