"""See through the differences between two ways of typing the same thing."""

import re
import unicodedata

_LOOKALIKES = str.maketrans("−‐‑‒–—‘’‚“”„⁄∕∶", "------'''\"\"\"//:")


def visible(text: str) -> str:
    """Without zero-width and control characters, but for line ends and tabs."""
    return "".join(c for c in text if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def clean(text: str) -> str:
    """One line, with plain spaces, dashes, quotes and digits."""
    # Left to NFKC, 2½ would become 21/2, and 10² would become 102.
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", visible(text))
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", text)
    return " ".join(unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).split())


def gist(text: str) -> str:
    """Equal for "Multi-class." and "multiclass", but not for -1 and 1."""
    text = clean(text).replace("`", "").casefold().lstrip("\"'*_ ").rstrip("\"'*_.!,; ") or clean(text)
    return re.sub(r"(?<=[^\W\d_])[-_ ]+(?=[^\W\d_])| (?=\W)|(?<=\W) ", "", text)


def quoted(text: str) -> str:
    """A student's words, short enough for a message."""
    text = clean(text[:200])
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'
