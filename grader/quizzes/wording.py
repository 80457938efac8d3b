"""See an answer through the words around it: "it is a binary classification problem" says "binary".

Only words that are known to add nothing are dropped, as "logistic regression" does not say "regression".
"""

import re

from grader.quizzes.typed_text import clean

_LEAD_IN = re.compile(r"^(?:(?:it|this|that|the answer)(?: is|'s) )?(?:(?:an?|the) (?=\w\w))?")
_EMPTY_NOUNS = {"problem", "task"}
_ASKED_FOR = re.compile(r"\b(?:which|what|name the)(?: (?:kind|type|sort) of)?(?: \w+-\w+)? (\w{4,})")
# A term, and the words that name a sort of it.
_SORTS = {
    "classification": r"binary|two[- ]?class|multi[- ]?(?:class|label)|multinomial",
    "regression": r"(?:simple |multiple )?linear",
    "learning": r"(?:un|semi[- ]?)?supervised|reinforcement",
}


def plainer_wordings(text: str, prompt: str, *, or_broader: bool = False) -> list[str]:
    """`or_broader` also reads "binary classification" as "classification"."""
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
