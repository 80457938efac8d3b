"""What a reader of the source relies on: one meaning for each class name, and a true map."""

import ast
import re
import tomllib
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "grader"


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for name in re.findall(r"^class (\w+)", path.read_text("utf-8"), re.MULTILINE):
            homes[name].append(path.relative_to(PACKAGE).as_posix())
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_each_file_that_the_architecture_names_exists():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    named = set(re.findall(r"`(\w[\w/]*(?:/|\.py|\.sql|\.toml))`", text))
    of_a_course = {"conftest.py", "mistakes/"}
    assert len(named) > 40
    assert {
        name for name in named - of_a_course if not (PACKAGE / name).exists() and not (ROOT / name).exists()
    } == set()


def test_each_package_names_the_modules_that_its_contract_makes_public():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
    protected = [contract for contract in contracts if contract["type"] == "protected"]
    assert protected
    for contract in protected:
        package = contract["allowed_importers"][0]
        public = {line.partition(f"-> {package}.")[2] for line in contract["ignored_imports"]}
        docstring = ast.get_docstring(ast.parse((ROOT / package.replace(".", "/") / "__init__.py").read_text("utf-8")))
        assert set(re.findall(r"`(.+?)`", docstring.partition("Public modules:")[2])) == public, package
