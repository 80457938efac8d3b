"""The running grader as a wheel with no course in it. It is on no registry, so handouts carry it."""

import base64
import functools
import hashlib
from importlib import metadata
from pathlib import Path

from grader.files import files_under, zipped

_PACKAGE = Path(__file__).resolve().parents[1]
_WITH_ANSWERS = ("bundled", "cli/demo_class.yaml", "authoring/templates")
_WHEEL = b"Wheel-Version: 1.0\nGenerator: oddsgrader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_name() -> str:
    return f"oddsgrader-{metadata.version('oddsgrader')}-py3-none-any.whl"


@functools.cache
def engine_wheel() -> bytes:
    own = metadata.distribution("oddsgrader")
    info = f"oddsgrader-{own.version}.dist-info"
    code = [path for path in files_under(_PACKAGE) if not any(path.is_relative_to(_PACKAGE / p) for p in _WITH_ANSWERS)]
    files = {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in code}
    # Without the README, which quotes the bundled course's feedback.
    files[f"{info}/METADATA"] = (own.read_text("METADATA") or "").partition("\n\n")[0].encode() + b"\n"
    files |= {f"{info}/WHEEL": _WHEEL, f"{info}/entry_points.txt": (own.read_text("entry_points.txt") or "").encode()}
    record = [f"{name},sha256={_hash(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return zipped(files)


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
