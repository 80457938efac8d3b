"""Many of the changes that are tried on a student's code make it endless. These bounds end such a try early."""

import ast
import itertools
import operator
import re
import signal
from types import CodeType, FrameType
from typing import Any

_FILE, _NEXT_ROUND = "<changed>", "__next_round__"
_BLOCK = r"(?m)^[ \t]*(?:{})\b.*:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*([ \t]+)".format
LOOPS, LOOPS_AND_CALLS = re.compile(_BLOCK("while|for")), re.compile(_BLOCK("while|for|def"))
_SECONDS_FOR_A_TRY = 0.5  # of CPU. It is for huge numbers and texts, which take no rounds


def counting(blocks: re.Pattern[str], source: str) -> ast.Module:
    """The code, in which each of these blocks takes a round whenever it is entered."""
    return ast.parse(blocks.sub(rf"\g<0>{_NEXT_ROUND}()\n\1", source))


def compiled(tree: ast.Module) -> CodeType:
    return compile(tree, _FILE, "exec", dont_inherit=True)


class Rounds:
    """Begins a try of code whose globals are `names`."""

    def __init__(self, names: dict[str, Any], most: int) -> None:
        self._most, self._left = most, itertools.repeat(None, most)
        names[_NEXT_ROUND] = self._left.__next__
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, _end_the_try)
            signal.setitimer(signal.ITIMER_PROF, _SECONDS_FOR_A_TRY)

    @property
    def used(self) -> int:
        return self._most - operator.length_hint(self._left)


def _end_the_try(number: int, frame: FrameType | None) -> None:
    if frame and frame.f_code.co_filename == _FILE:  # a library may take its time
        raise TimeoutError
