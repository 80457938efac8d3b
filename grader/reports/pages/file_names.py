"""Turn student ids into file names that are safe and distinct on every system."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_LONGEST = 50  # characters; each may take four of the 255 bytes that a name is allowed
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$)", re.IGNORECASE)


def file_names(ids: Iterable[str]) -> dict[str, str]:
    """`<id>.html` where that is safe. Otherwise a tidied id, then `~`, which no safe id holds, and a hash."""
    stems = {id: _tidied(id) for id in ids}
    # macOS and Windows take "Ana" and "ana" for one file.
    users = Counter(stem.casefold() for id, stem in stems.items() if stem == id)
    return {
        id: f"{stem}.html" if stem == id and users[stem.casefold()] == 1 else f"{stem}~{_hash(id)}.html"
        for id, stem in stems.items()
    }


def _tidied(id: str) -> str:
    stem = re.sub(r"[^\w@+. -]", "_", unicodedata.normalize("NFKC", id))[:_LONGEST].strip(". -")
    return f"_{stem}" if not stem or _WINDOWS_DEVICE.match(stem) else stem


def _hash(id: str) -> str:
    return hashlib.sha256(id.encode(errors="surrogatepass")).hexdigest()[:12]
