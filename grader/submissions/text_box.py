"""Notice work that was pasted into a platform's text box, which spoils its indentation."""

import html
import re
from collections.abc import Mapping, Sequence

from grader.submissions.text import text_or_nothing
from grader.submissions.tree import File

_TYPED = (".html", ".htm", ".txt")  # platforms save a text box as HTML, or inside a receipt
_GIVEN_A_VALUE = re.compile(r"\bdef\s+(\w+)|(?<![\w-])([\w-]+) *:")
_MOST_READ = 20


def pasted_work(files: Sequence[File], asked: Mapping[str, set[str]]) -> dict[str, str]:
    """`asked` has the names that each exercise asks for. Returns, by exercise, a file that shows some of them."""
    typed = [file for file in files if asked and file.name.lower().endswith(_TYPED)][:_MOST_READ]
    shown = {file.name: _names_in(text_or_nothing(file)) for file in typed}
    return {id: file for id, wanted in asked.items() for file, names in shown.items() if names & wanted}


def _names_in(text: str) -> set[str]:
    plain = html.unescape(re.sub(r"<[^<>]*>", " ", text)).replace("\xa0", " ")
    return {defined or answered for defined, answered in _GIVEN_A_VALUE.findall(plain)}
