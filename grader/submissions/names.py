"""File names as browsers, platforms and people change them."""

import functools
import re
import unicodedata
from typing import Literal, NamedTuple

Form = Literal["python", "notebook", "sheet", "text"]
_FORMS: dict[str, Form] = {
    "py": "python",
    "ipynb": "notebook",
    "yaml": "sheet",
    "yml": "sheet",
    "txt": "text",
}
_COPY_MARK = r" ?\(\d+\)|[- ]\d{1,2}|-[0-9a-f]{8}-[-0-9a-f]{27}|(?: - |[ _-])copy(?: \d+)?"
_LAST_COPY_MARK = re.compile(rf"(?:{_COPY_MARK})$", re.IGNORECASE)
_COPY_OF = re.compile(r"^(?:(?:copy[ _]of|copia[ _]de|copie[ _]de|kopie[ _]von)[ _])+", re.IGNORECASE)
_ENDINGS = re.compile(r"(?:\.(?:py|ipynb|ya?ml|txt|json)(?: ?\(\d+\)|-\d+)?)+$", re.IGNORECASE)
_LONGEST = 255


class Name(NamedTuple):
    form: Form | None
    stems: tuple[str, ...]  # as written, then with one copy mark after another taken off


@functools.lru_cache(maxsize=1024)
def parse_name(name: str) -> Name:
    endings = _ENDINGS.search(name) if len(name) <= _LONGEST else None
    if not endings:
        return Name(None, ())
    forms = [_FORMS[word] for word in re.findall("[a-z]+", endings[0].lower()) if word in _FORMS]
    stem = name[: endings.start()].strip()
    stems = [stem, _COPY_OF.sub("", stem)]
    while (shorter := _LAST_COPY_MARK.sub("", stems[-1])) != stems[-1]:
        stems.append(shorter)
    return Name(forms[0] if forms else None, tuple(map(loose, stems)))


def without_copy_mark(name: str) -> str:
    """`helper.py` for `helper-1.py` or `helper (2).py`."""
    stem, dot, ending = name.rpartition(".")
    return _LAST_COPY_MARK.sub("", stem) + dot + ending


def loose(text: str) -> str:
    """Text without the differences that nobody means: letter case, and what stands between words."""
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", text).casefold()).strip()
