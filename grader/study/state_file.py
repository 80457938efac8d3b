"""Read and write the small versioned JSON files in which a workspace keeps its state."""

from pathlib import Path
from typing import TypeVar

import msgspec

from grader.errors import UserError
from grader.files import write_whole

VERSION = 1


class State(msgspec.Struct, kw_only=True):
    version: int = VERSION


S = TypeVar("S", bound=State)


def read_state(path: Path, kind: type[S]) -> S | None:
    if not path.is_file():
        return None
    content = path.read_bytes()
    try:
        if msgspec.json.decode(content, type=State).version > VERSION:
            raise UserError(f"{path} was written by a newer grader. Upgrade oddsgrader to go on with it.")
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(f"{path} is damaged ({error}). Delete it; your answers are not kept there.") from None


def write_state(path: Path, state: State) -> None:
    """Only the owner can read the file, and git leaves its folder out: one of them holds a token."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not (ignore := path.with_name(".gitignore")).exists():
        ignore.write_text("*\n!workspace.json\n", encoding="utf-8")
    write_whole(path, msgspec.json.format(msgspec.json.encode(state)) + b"\n", mode=0o600)
