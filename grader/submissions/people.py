"""Compare people's names, as rosters, platforms and keyboards spell them."""

import re
import unicodedata

from anyascii import anyascii

# Letters that people also spell out, where their keyboard lacks them.
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def words(name: str) -> tuple[str, ...]:
    """A name in plain letters, whichever way round and however it is punctuated."""
    return tuple(sorted(_plain_words(name)))


def spellings(name: str) -> list[tuple[str, ...]]:
    """Müller as Muller, and as Mueller."""
    return [words(name), words(name.lower().translate(_SPELT_OUT))]


def exact_words(name: str) -> list[str]:
    """With its own letters, which tell Lê from Le."""
    return sorted(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name.casefold())))


def run_together(name: str) -> str:
    return "".join(_plain_words(name))


def letters(text: str) -> str:
    """Alike for `007` and `7`, and for `Ada Example` and Canvas's `exampleada`. Enough only for a doubt."""
    joined = "".join(words(text))
    return "".join(sorted(joined)) if joined.isalpha() else joined.lstrip("0")


def is_made_of(written: str, name: str) -> bool:
    """Whether `written`, which may be run together, holds nothing but parts of `name`."""
    rest = run_together(written)
    if sorted(rest) == sorted(run_together(name)):
        return True
    for part in sorted(words(name), key=len, reverse=True):
        rest = rest.replace(part, "", 1)
    return not rest


def is_someone_else(written: str, name: str) -> bool:
    """No part of `name` is in `written`, which may be run together."""
    joined, parts = run_together(written), [part for spelling in spellings(name) for part in spelling]
    return joined not in ("", "participant") and bool(parts) and not any(part in joined for part in parts)


def _plain_words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub("['`]", "", anyascii(name).lower()))
