"""The rules of an exercise's `do_not_use`, and their words in a prompt."""

import builtins
import sys
from collections.abc import Sequence
from typing import Literal, NamedTuple

RULE_PATTERN = r"^\.?[^\W\d]\w*(\.[^\W\d]\w*)*(\(\))?$"
_USUAL_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "sns": "seaborn", "sm": "statsmodels.api"}


class Rule(NamedTuple):
    # "path": a module or one of its members, by its full name. "method": whatever has the name after a dot.
    # "word": a library, or a library's function or method, of that name.
    kind: Literal["built-in", "path", "method", "word"]
    name: str

    @classmethod
    def of(cls, text: str) -> "Rule":
        *owners, last = parts = text.removesuffix("()").removeprefix("builtins.").split(".")
        if not owners:
            is_module = last in sys.stdlib_module_names
            return cls("built-in" if hasattr(builtins, last) else "path" if is_module else "word", last)
        # Source does not show an object's class, so `list.sort` and `DataFrame.sort_values` go by the method.
        if not owners[0] or owners[-1][0].isupper() or isinstance(getattr(builtins, owners[0], None), type):
            return cls("method", last)
        return cls("path", ".".join([_USUAL_ALIASES.get(parts[0], parts[0]), *parts[1:]]))

    @property
    def words(self) -> str:
        if self.kind == "path" and "." not in self.name:
            return f"the module `{self.name}`"
        return {"built-in": "the built-in `{}`", "method": "`.{}`"}.get(self.kind, "`{}`").format(self.name)


def rules_markdown(rules: Sequence[str]) -> str:
    if not rules:
        return ""
    *others, last = dict.fromkeys(Rule.of(rule).words for rule in rules)
    listed = f"{', '.join(others)} or {last}" if others else last
    return f"**Do not use** {listed}. An answer that does earns no points."
