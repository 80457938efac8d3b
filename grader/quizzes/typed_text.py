"""See through the differences between two ways of typing the same thing."""

import re
import unicodedata
from functools import lru_cache

_LOOKALIKES = str.maketrans("−‐‑‒–—‘’‚“”„⁄∕∶", "------'''\"\"\"//:")
_LETTER = r"[^\W\d_]"
# Between words, and beside a sign. The hyphen in p-q is a minus, and stays.
_LOOSE_JOINT = re.compile(
    rf"(?<={_LETTER * 2})[- ]{{1,3}}(?={_LETTER})|(?<={_LETTER})[- ]{{1,3}}(?={_LETTER * 2})| (?=\W)|(?<=\W) "
)
_LEAD_IN = re.compile(r"^(?:(?:it|this|that|the answer)(?: is|'s) )?(?:(?:an?|the) (?=\w\w))?")
_EMPTY_NOUNS = {"problem", "task"}
_ASKED_FOR = re.compile(r"\b(?:which|what|name the)(?: (?:kind|type|sort) of)?(?: \w+-\w+)? (\w{4,})")
# A term, and the words that name a sort of it.
_SORTS = {
    "classification": r"binary|two[- ]?class|multi[- ]?(?:class|label)|multinomial",
    "regression": r"(?:simple |multiple )?linear",
    "learning": r"(?:un|semi[- ]?)?supervised|reinforcement",
}


def visible(text: str) -> str:
    """Without zero-width and control characters, but for line ends and tabs."""
    if text.isprintable():
        return text
    return "".join(c for c in text if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def clean(text: str) -> str:
    """One line, with plain spaces, dashes, quotes and digits."""
    if text.isascii():
        return " ".join(visible(text).split())
    # Left to NFKC, 2½ would become 21/2, and 10² would become 102.
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", visible(text))
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", text)
    return " ".join(unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).split())


@lru_cache(maxsize=4096)  # a class's answers are all compared with the same options
def gist(text: str) -> str:
    """Equal for "Multi-class." and "multiclass", but not for -1 and 1."""
    words = clean(text).replace("`", "").casefold().rstrip(".,; ") or clean(text)
    return _LOOSE_JOINT.sub("", re.sub(r"""^(["'])(.+?)\.?\1$""", r"\2", words))


def plainer_wordings(text: str, prompt: str, *, or_broader: bool = False) -> list[str]:
    """An answer without the words around it: "it is a binary classification problem" says "binary".

    Only words that are known to add nothing are dropped, as "logistic regression" does not say "regression".
    `or_broader` also reads "binary classification" as "classification".
    """
    words = _LEAD_IN.sub("", clean(text).casefold().rstrip(".! "))
    wordings = [words]
    nouns = _EMPTY_NOUNS | set(_ASKED_FOR.findall(clean(prompt).casefold()))
    rest, _, last = words.rpartition(" ")
    if rest and last in nouns:
        wordings.append(rest)
    for term, sorts in _SORTS.items():
        form = re.compile(rf"({sorts}) \(?{term}\)?|{term} ?[-,:(] ?({sorts})\)?")
        if found := form.fullmatch(wordings[-1]) or form.fullmatch(words):
            return [*wordings, found[1] or found[2], *([term] if or_broader else [])]
    return wordings


def quoted(text: str) -> str:
    """A student's words, short enough for a message."""
    text = clean(text[:200])
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'
