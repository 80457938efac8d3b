"""nbgrader's AUTOTEST lines. Each lists expressions that must give what they give in the solution.

The templates in autotests.yml say what is compared for each type of value.
"""

import re
from pathlib import Path

import msgspec
import yaml
from msgspec import Struct

from grader.errors import UserError

AUTOTEST = "__autotest__"
TEMPLATES_FILE = "autotests.yml"
_LINE = re.compile(r"^[ \t]*#[# \t]*(?:HASHED[ \t]+)?AUTOTEST\b(.*)", re.M)


class Template(Struct):
    test: str
    fail: str


class Templates(Struct):
    templates: dict[str, list[Template]]
    dispatch: str = "type({{snippet}})"
    normalize: str = "str({{snippet}})"
    setup: str | None = None


def as_calls(source: str) -> str:
    return _LINE.sub(
        lambda line: f"{AUTOTEST}({[part.strip() for part in line[1].split(';') if part.strip()]})", source
    )


def without_autotests(source: str) -> str:
    return "\n".join(line for line in source.split("\n") if not _LINE.match(line))


def templates_near(folder: Path) -> str | None:
    """nbgrader looks in the assignment's folder, and then in the course's."""
    return next((name for name in (TEMPLATES_FILE, f"../../{TEMPLATES_FILE}") if (folder / name).is_file()), None)


def read_templates(path: Path) -> Templates:
    try:
        kernels = msgspec.convert(yaml.safe_load(path.read_bytes()), dict[str, dict])
        found = msgspec.convert(kernels.get("python3") or kernels.get("python") or {}, Templates)
    except (OSError, yaml.YAMLError, msgspec.ValidationError) as error:
        cause = " ".join(str(error).split())
        raise UserError(f"{path}: its templates for python3 cannot be read ({cause}). Correct them.") from None
    if "default" not in found.templates:
        raise UserError(f"{path}: it has no `default` among its templates. Add one.")
    return found
