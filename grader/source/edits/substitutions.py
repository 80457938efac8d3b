"""A word, a number or a small piece in place of another that the code itself or a right answer has."""

import ast
import re
from collections.abc import Hashable, Mapping, Sequence

from grader.source.edits.expressions import Found, with_argument, without_keywords
from grader.source.edits.flow import Flow, Place, is_column
from grader.source.edits.scope import names_read
from grader.source.edits.text import ParsedSource, Splice

_MOST_OF_A_SORT = 8
_NUMBER = re.compile(r"\d[\d.e-]*")
_TERM_OF_A_FORMULA = re.compile(r" ?[-+] ?\w+")


class Substitutions:
    """`flow` is of the `statements` of `code`, and `share` says how many of the right answers have each trait."""

    def __init__(
        self, code: ParsedSource, statements: Sequence[ast.stmt], flow: Flow, share: Mapping[Hashable, float]
    ) -> None:
        self._code, self._share, self._read = code, share, names_read(*statements)
        heads = sorted((head for head in share if isinstance(head, str)), key=lambda head: (-share[head], head))
        own = dict.fromkeys(value.head for value in flow.values.values())
        own |= {f"'{slot}'": None for one in flow.values.values() if one.head == "assign" for slot, _ in one.parts[1:]}
        self._numbers = [head for head in heads if _NUMBER.fullmatch(head)][:_MOST_OF_A_SORT]
        self._texts, self._lacking_texts = _names_among([*own]), _names_among([h for h in heads if h not in own])
        self._lacking_words = [head for head in heads if head not in own and head.isidentifier() and head[-1].islower()]
        self._lacking_words += [head for head in heads if head not in own and head.endswith("_")]

    def at(self, place: Place, parent: ast.AST) -> Found:
        match node := place.node:
            case ast.Constant(str(text)):
                yield from self._other_texts(node, text, parent)
            case ast.Constant(int() | float()):
                yield from self._other_numbers(place, parent)
            case ast.Attribute(owner, name) if owner in place.values and is_column(name, place.values[owner]):
                yield from (("own_column", 1, self._renamed(node, text)) for text in self._texts)
            case ast.Attribute():
                yield from self._other_words(node)
            case ast.Call():
                yield from self._other_calls(place, node)
            case ast.List([*_, ast.Constant(str()) as last]):
                for text in [one for one in self._texts if repr(one) not in ast.unparse(node)]:
                    yield "own_item", 1, self._code.replace(last, f"{self._code.text(last)}, {text!r}")
            case ast.List([*_, ast.Subscript(whole, ast.Constant(str()))] | [ast.Subscript(whole), *_] as items):
                yield from self._one_more_column(whole, items)
        if isinstance(node, ast.BinOp | ast.Call | ast.Attribute | ast.UnaryOp) and not isinstance(parent, ast.Expr):
            yield from self._in_place_of_a_piece(place, parent)

    def _other_texts(self, node: ast.expr, text: str, parent: ast.AST) -> Found:
        code = self._code
        if text.isidentifier() or text.isdecimal():
            kind = "own_label" if isinstance(parent, ast.Compare | ast.IfExp | ast.Assign) else "own_column"
            yield from ((kind, 1, code.replace(node, repr(other))) for other in self._texts)
            others = [*self._lacking_texts, *self._lacking_words[:_MOST_OF_A_SORT]]  # as `table.area` has it
            is_a_key = isinstance(parent, ast.Subscript | ast.keyword)
            yield from (("lacking_column", 1, code.replace(node, repr(other))) for other in others * is_a_key)
        elif "~" in text or "+" in text:
            for term in _TERM_OF_A_FORMULA.finditer(code.source, code.start(node), code.end(node)):
                yield "extra_term", 1, Splice(*term.span(), "")
            rest = code.source[code.start(node) : code.end(node)].partition("+")[0].rstrip()
            if text.count("+") > 1:
                yield "extra_term", 1, Splice(code.start(node) + len(rest), code.end(node) - 1, "")

    def _other_numbers(self, place: Place, parent: ast.AST) -> Found:
        code, node = self._code, place.node
        if isinstance(parent, ast.Subscript | ast.Tuple | ast.UnaryOp):
            return
        yield from (("number", 1, code.replace(node, number)) for number in self._numbers)
        yield from (("typed_in", 1, code.replace(node, name)) for name in self._unread(place))
        arguments = [name for name, value in place.scope.items() if value.head[0] == "$"]
        if place.values[node].head not in self._share:
            for name in arguments[:_MOST_OF_A_SORT]:
                for text in (name, f"len({name})", f"{name}.shape[1]"):
                    yield "typed_in", 1, code.replace(node, text)

    def _other_words(self, node: ast.Attribute) -> Found:
        if node.attr not in self._share or node.attr.endswith("_"):
            for word in self._lacking_words[:_MOST_OF_A_SORT]:
                if word.endswith("_") == node.attr.endswith("_"):
                    yield "word", 1, self._renamed(node, word)

    def _other_calls(self, place: Place, call: ast.Call) -> Found:
        code = self._code
        if isinstance(call.func, ast.Attribute):
            yield from self._other_words(call.func)
        if len(call.keywords) > 1:
            for keywords in (call.keywords[1:], call.keywords):
                yield "options", 1, without_keywords(code, call, keywords)
        for name in self._unread(place) if not call.keywords or call.args else ():
            if not call.args:
                yield "argument", 1, with_argument(code, call, name)
            elif len(call.args) == 1:
                yield "argument", 1, Splice(code.start(call.args[0]), code.start(call.args[0]), f"{name}, ")

    def _one_more_column(self, whole: ast.expr, items: list[ast.expr]) -> Found:
        last = [item for item in items if isinstance(item, ast.Subscript)][-1]
        for text in self._lacking_texts:
            end = self._code.end(last)
            yield "item", 1, Splice(end, end, f", {self._code.text(whole)}[{text!r}]")

    def _in_place_of_a_piece(self, place: Place, parent: ast.AST) -> Found:
        code, node, value = self._code, place.node, place.values[place.node]
        # A variable that began as this very piece, and has been changed since.
        since = [name for name, other in place.scope.items() if any(part is value for _, part in other.parts)]
        if isinstance(node, ast.BinOp) or not value.inputs or len(code.text(node)) < 20:
            yield from (
                ("piece", 1, code.replace(node, name)) for name in dict.fromkeys([*self._unread(place), *since])
            )
        if isinstance(parent, ast.Compare) and node is not parent.left:
            yield from (("number", 1, code.replace(node, number)) for number in self._numbers[:4])

    def _unread(self, place: Place) -> list[str]:
        return [name for name in place.scope if name not in self._read and name != "_"][:_MOST_OF_A_SORT]

    def _renamed(self, node: ast.Attribute, name: str) -> Splice:
        return Splice(self._code.end(node) - len(node.attr), self._code.end(node), name)


def _names_among(heads: list[str]) -> list[str]:
    """The texts that could name a column or a label."""
    return [head[1:-1] for head in heads if head[0] == "'" and re.fullmatch(r"\w+", head[1:-1])][:_MOST_OF_A_SORT]
