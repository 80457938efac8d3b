"""Turn IPython's magics and shell lines into plain Python, and keep every line where it is.

Most become `pass`. Those that later code may rest on become calls of `get_ipython()`.
"""

import re
import warnings

from IPython.core.inputtransformer2 import TransformerManager, classic_prompt, ipython_prompt, leading_indent

from grader.source.cells import GIVES_TIMINGS, TooManyMagics

# IPython reads the whole cell again after each magic; this bounds the characters read for one file.
_MOST_WORK = 2_000_000
_TIMED = re.compile(r"^(\s*(?:[^%!\s][^%!=]*=\s*)?)%(?:time|prun) +(?=[^\s-])")
_KEPT = re.compile(rf"\s*%(run|cd|env|pylab)\b|[^%!]*%timeit +{GIVES_TIMINGS.pattern}")
_BARE_COMMAND = re.compile(r"^(?:pip3?|conda|mamba|uv pip) +install\b")


class Translator(TransformerManager):
    def __init__(self) -> None:
        super().__init__()
        self._work = 0

    def plain_python(self, cell: str) -> str:
        lines = [f"{line}\n" for line in cell.split("\n")]
        blank = next((number for number, line in enumerate(lines) if line.strip()), 0)
        lines = lines[blank:]
        for tidy in (leading_indent, classic_prompt, ipython_prompt):
            lines = tidy(lines)
        lines = [f"!{line}" if _BARE_COMMAND.match(line) else line for line in lines]
        try:
            return "\n" * blank + "".join(self.do_token_transforms(lines))
        except RuntimeError:
            raise TooManyMagics from None
        except (SyntaxError, ValueError, IndexError, AssertionError):
            return cell  # IPython cannot read it either; Python's parser will say why

    def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
        self._work += sum(map(len, lines))
        if self._work > _MOST_WORK:
            raise TooManyMagics
        with warnings.catch_warnings(action="ignore"):  # it takes a first line that is blank for a fault
            changed, after = super().do_one_token_transform(lines)
        if not changed:
            return False, lines
        at = next(number for number, line in enumerate(lines) if after[number : number + 1] != [line])
        if _TIMED.match(lines[at]):
            return True, [*lines[:at], _TIMED.sub(r"\1", lines[at]), *lines[at + 1 :]]
        indent = lines[at][: -len(lines[at].lstrip())]
        continued = len(lines) - len(after)
        line = after[at] if _KEPT.match(lines[at]) else f"{indent}pass\n"
        return True, [*lines[:at], line, *["\n"] * continued, *after[at + 1 :]]
