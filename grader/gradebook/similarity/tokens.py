"""Reduce Python to what survives a disguise, and fingerprint it."""

import functools
import keyword
import re
import zlib

import numpy as np
from numpy.typing import NDArray

Prints = NDArray[np.int64]

RUN = 12  # tokens in a row that make one fingerprint
_NEW_FUNCTION = "\n"
_BUILTINS = ("abs", "dict", "enumerate", "float", "int", "len", "list", "max", "min", "range", "sum", "zip")
_KEPT_NAMES = frozenset([*keyword.kwlist, *_BUILTINS])
# A regular expression is far quicker than a full lexer. Attributes are kept: `a.fit(b)` is not `a.mean(b)`.
# Nothing here needs a closing mark, so broken code is still read in one pass.
_TOKEN = re.compile(
    r"""\s*+(
        [()\[\],=:]
      | def\ +\w+\([^()]{0,400}+\)[^:\n]{0,100}+:
      | (?:from\ +[\w.]{1,100}+\ +)?import\ .*
      | \.?\w+
      | \#.*
      | \"\"\"(?:[^"]++|"(?!""))*+"{0,3} | '''(?:[^']++|'(?!''))*+'{0,3}
      | "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'?
      | \S | \Z
    )""",
    re.VERBOSE,
)


def skeleton(source: str) -> str:
    """One character per token. Names, layout, comments, docstrings, imports and signatures leave no trace."""
    return "".join(map(_symbol, _TOKEN.findall(source)))


@functools.lru_cache(maxsize=8192)
def _symbol(token: str) -> str:
    if not token or token.startswith(("#", '"""', "'''", "import ", "from ")):
        return ""
    if token.startswith("def "):
        return _NEW_FUNCTION
    if token.isidentifier() and token not in _KEPT_NAMES:
        return "V"
    if token[0] in "\"'":
        token = f'"{token[1:-1]}"'
    return chr(0x100 + zlib.crc32(token.encode(errors="replace")) % 0xD000)


def fingerprints(skeleton: str) -> Prints:
    """Sorted and distinct. None spans two functions, so their order does not matter."""
    bodies = [_body_prints(body) for body in skeleton.split(_NEW_FUNCTION) if len(body) >= RUN]
    prints = np.sort(np.concatenate([np.zeros(0, np.int64), *bodies]))
    return np.concatenate([prints[:1], prints[1:][prints[1:] != prints[:-1]]])


@functools.lru_cache(maxsize=1024)
def _body_prints(body: str) -> Prints:
    return _hash_runs(body)


def _hash_runs(skeleton: str) -> Prints:
    """A hash of the `RUN` tokens that start at each place. Python's hashes hold for one process: never store them."""
    return np.array([hash(skeleton[start : start + RUN]) for start in range(len(skeleton) - RUN + 1)], np.int64)


def lines_holding(source: str, prints: Prints) -> set[int]:
    """The numbers, from 1, of the lines that these fingerprints came from."""
    lines, line, seen = [], 1, 0
    for match in _TOKEN.finditer(source):
        if _symbol(match[1]):
            line += source.count("\n", seen, match.start(1))
            seen = match.start(1)
            lines.append(line)
    starts = np.flatnonzero(np.isin(_hash_runs(skeleton(source)), prints))
    return {line for start in starts.tolist() for line in lines[start : start + RUN]}
