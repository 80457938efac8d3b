"""What each value in some code is made of, whatever its variables are called and however it is cut into lines.

This is a rough reading: each branch is taken once, and a loop over items counts as work on the whole column.
It serves only to put changes in a good order.
"""

import ast
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import NamedTuple

# These change how a value is held, and not what it is.
_CONVERSIONS = {"float", "int", "bool", "list", "tuple", "array", "asarray", "astype", "copy", "values", "Series"}
_CONVERSIONS |= {"tolist", "to_list", "to_numpy", "to_dict", "item", "dict"}
_EITHER_ORDER = {"Add", "Mult", "BitAnd", "BitOr", "And", "Or", "Eq", "NotEq"}
_MIRRORED = {"Gt": "Lt", "GtE": "LtE"}
_SYNONYMS = {"dot": "MatMult", "matmul": "MatMult", "divide": "Div", "power": "Pow", "pow": "Pow", "average": "mean"}
_KEEPS_A_TABLE = ("Subscript", "assign", "iloc", "loc", "sample", "query", "groupby", "sort_values", "dropna")
_OF_A_TABLE = {*_CONVERSIONS, "shape", "size", "ndim", "columns", "index", "T", "iloc", "loc", "str", "dt", "cat"}
_NUMBERS = ("inf", "nan", "e", "pi")
_DRAWS = ("subplots", "gca")  # an Axes stands for pyplot
MOST_PLACES = 1500
_MOST_DEPTH = 4  # of calls to the file's own functions
LIST, DICT, COUNTER = "List", "Dict", "for"

Slot = int | str  # a position or a keyword
Scope = dict[str, "Value"]


class Value:
    """A `head`, such as an operator, a function or a constant, applied to its `parts`."""

    __slots__ = ("head", "inputs", "is_library", "key", "parts", "traits")

    def __init__(self, head: str, parts: Sequence[tuple[Slot, "Value"]], key: int, is_library: bool) -> None:
        self.head, self.parts, self.key, self.is_library = head, parts, key, is_library
        own = [head] if head[0] in "$'" else []  # an argument, or a text such as a column's name
        self.inputs: frozenset[str] = frozenset(own).union(*(part.inputs for _, part in parts))
        self.traits: list[Hashable] = [head, key]
        for slot, part in parts:
            self.traits += [(head, slot, part.head), (head, slot, part.key), (head, slot, part.inputs)]
            self.traits += [(head, slot, part.head, inner, one.head) for inner, one in part.parts]
            self.traits += [(head, slot, "from", name) for name in part.inputs]


class Place(NamedTuple):
    """An expression, in one call of the function that holds it."""

    node: ast.expr
    values: dict[ast.AST, Value]  # of all the expressions in that call
    scope: Scope


class Flow:
    """Of a file's top level, and of one call to each method and each function in `names`.

    `known` saves work between two flows.
    """

    def __init__(self, body: Iterable[ast.stmt], names: Collection[str], known: dict[int, Value]) -> None:
        self._known, self._names, self._depth = known, names, 0
        self.functions: dict[str, ast.FunctionDef] = {}
        self.values: dict[int, Value] = {}
        self.results: list[Value] = []
        self.places: list[Place] = []
        self.origins: dict[int, Place] = {}  # where each value is first worked out
        self.special_cases: dict[str, list[tuple[Place, Place]]] = {}  # by function: a test, and its answer or error
        self._scope: Scope = {}
        self._here: dict[ast.AST, Value] = {}
        self._returned: list[Value] = []
        self._block(body)
        for name in names:
            if function := self.functions.get(name):
                self._call_with_arguments(function)
            elif name in self._scope:
                self._result(self._scope[name])

    def traits(self) -> set[Hashable]:
        return set().union(*(value.traits for value in self.values.values() if not value.is_library))

    def _call_with_arguments(self, function: ast.FunctionDef) -> None:
        for result in self._call(function, [self._make(f"${n}") for n in range(len(function.args.args))], {}):
            self._result(result)

    def _result(self, value: Value) -> None:
        self.results.append(value)
        self._make("return", value)

    def _make(self, head: str, *parts: Value, named: Scope | None = None, is_library: bool = False) -> Value:
        if head in _MIRRORED:
            head, parts = _MIRRORED[head], parts[::-1]
        slots: list[tuple[Slot, Value]] = [*enumerate(parts), *sorted((named or {}).items())]
        if head in _EITHER_ORDER:
            slots = [(0, part) for part in sorted(parts, key=lambda part: part.key)]
        key = hash((head, is_library, *[(slot, part.key) for slot, part in slots]))
        if key not in self._known:
            self._known[key] = Value(head, slots, key, is_library)
        self.values[key] = value = self._known[key]
        return value

    def _call(self, function: ast.FunctionDef, arguments: Sequence[Value], named: Scope) -> list[Value]:
        outer = self._scope, self._here, self._returned
        self._scope = self._scope | {one.arg: value for one, value in zip(function.args.args, arguments, strict=False)}
        self._scope, self._here, self._returned, self._depth = self._scope | named, {}, [], self._depth + 1
        self._block(function.body)
        for node in function.body:
            match node:
                case ast.If(test, [ast.Return(answer) | ast.Raise(ast.Call(answer))]) | ast.Return(
                    ast.IfExp(test, answer)
                ):
                    places = [Place(one, self._here, self._scope) for one in (test, answer) if one]
                    self.special_cases.setdefault(function.name, []).append((places[0], places[-1]))
        results = self._returned
        (self._scope, self._here, self._returned), self._depth = outer, self._depth - 1
        return results

    def _block(self, body: Iterable[ast.AST]) -> None:
        for node in body:
            match node:
                case ast.Assign(targets, value):
                    found = self._read(value)
                    if not self._depth and _is_data(found, targets[0]):
                        found = self._make(f"${found.key}")  # it is to a cell as an argument is to a function
                    for target in targets:
                        self._bind(target, found)
                case ast.Return(ast.expr() as value):
                    self._returned.append(self._read(value))
                case ast.Expr(ast.Call(ast.Attribute(ast.Name() as owner, method), arguments) as call):
                    found = self._read(call)
                    if method == "append" and arguments:
                        self._bind(owner, self._here[arguments[0]])
                    elif method in ("fit", "sort"):
                        self._bind(owner, found)
                case ast.Expr(value) if not isinstance(value, ast.Constant):
                    self._read(value)
                case ast.AugAssign(target, operator, value):
                    before, step = self._read(target), self._read(value)
                    is_total = before.head == "0" and isinstance(operator, ast.Add)
                    total = self._make("sum", step) if is_total else self._make(type(operator).__name__, before, step)
                    self._bind(target, total)
                case ast.AnnAssign(target, _, ast.expr() as value):
                    self._bind(target, self._read(value))
                case ast.If(test) | ast.While(test):
                    self._make("IfExp", self._read(test))
                    self._block([*node.body, *node.orelse])
                case ast.For(target, over):
                    self._bind(target, self._item(self._read(over)))
                    self._block([*node.body, *node.orelse])
                case ast.With(items, inner):
                    for item in items:
                        self._bind(item.optional_vars or ast.Name("_"), self._read(item.context_expr))
                    self._block(inner)
                case ast.Try(inner, handlers, otherwise, last):
                    self._block([*inner, *(one for handler in handlers for one in handler.body), *otherwise, *last])
                case ast.ClassDef(body=members):
                    for member in (one for one in members if isinstance(one, ast.FunctionDef)):
                        self._call_with_arguments(member)
                case ast.FunctionDef(name):
                    self.functions[name] = node

    def _bind(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self._scope = self._scope | {name: value}  # the places so far keep the old one
            case ast.Tuple(targets) | ast.List(targets):
                for position, one in enumerate(targets):
                    self._bind(one, self._part(value, self._make(str(position))))
            case ast.Subscript(owner, ast.Constant(str(column)) as index):
                key, whole = self._read(index).head, self._read(owner)
                if whole.head == DICT:
                    entries = {slot: part for slot, part in whole.parts if isinstance(slot, str)}
                    self._bind(owner, self._make(DICT, named=entries | {key: value}))
                else:
                    self._bind(owner, self._make("assign", whole, named={column: value}))
            case ast.Attribute(owner, name):
                self._bind(owner, self._make("assign", self._read(owner), named={name: value}))
            case ast.Subscript(owner, index):
                self._bind(owner, self._make(DICT, self._read(index), value))

    def _item(self, items: Value) -> Value:
        parts = [part for slot, part in items.parts if isinstance(slot, int)]
        if items.head in ("range", "enumerate"):
            counter = self._make(COUNTER, items)
            return counter if items.head == "range" else self._make(LIST, counter, *parts[:1])
        return self._make(LIST, *parts) if items.head == "zip" else items

    def _part(self, whole: Value, index: Value) -> Value:
        if whole.is_library:
            return whole
        parts = dict(whole.parts)
        if whole.head == "assign" and index.head[0] == "'" and 0 in parts:
            return parts.get(index.head[1:-1]) or self._part(parts[0], index)
        if whole.head == LIST and index.head.isdigit() and int(index.head) in parts:
            return parts[int(index.head)]
        if whole.head == DICT and index.head in parts:
            return parts[index.head]
        if index.head == COUNTER:
            return whole
        return self._make("Subscript", whole, index)

    def _read(self, node: ast.expr) -> Value:
        self._here[node] = value = self._value_of(node)
        self.places.append(place := Place(node, self._here, self._scope))
        if not isinstance(node, ast.Name):
            self.origins.setdefault(value.key, place)
        return value

    def _value_of(self, node: ast.expr) -> Value:
        read, make = self._read, self._make
        match node:
            case ast.Name(name):
                return self._scope.get(name) or make(name, is_library=True)
            case ast.Constant(value):
                return make(
                    f"'{value}'" if isinstance(value, str) else repr(value).removesuffix(".0").replace("False", "0")
                )
            case ast.Call():
                return self._value_of_call(node)
            case ast.Attribute(owner, name):
                if (whole := read(owner)).is_library:
                    return make(name, is_library=name not in _NUMBERS)
                if is_column(name, whole):
                    return self._part(whole, make(f"'{name}'"))
                return whole if name in _CONVERSIONS else make(name, whole)
            case ast.Subscript(owner, index):
                whole = read(owner)
                for one in index.elts if isinstance(index, ast.Tuple) else [index]:
                    whole = self._part(whole, read(one))
                return whole
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return make(type(operator).__name__, read(left), read(right))
            case ast.Dict(keys, items) if all(isinstance(key, ast.Constant) for key in keys):
                return make(DICT, named={read(k).head: read(v) for k, v in zip(keys, items, strict=True) if k})
            case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                outer = self._scope
                for loop in node.generators:
                    self._bind(loop.target, self._item(read(loop.iter)))
                    for test in loop.ifs:
                        make("IfExp", read(test))
                made = list(map(read, _expressions_in(node)))
                self._scope = outer
                return make(DICT, *made) if len(made) > 1 else made[0]
        head = type(getattr(node, "op", node)).__name__
        return make(LIST if head == "Tuple" else head, *map(read, _expressions_in(node)))

    def _value_of_call(self, call: ast.Call) -> Value:
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "call")
        if name == "__import__" or name in _DRAWS:
            return self._make("library", is_library=True)
        owner = self._read(call.func.value) if isinstance(call.func, ast.Attribute) else None
        arguments = [*([owner] if owner and not owner.is_library else []), *map(self._read, call.args)]
        named = {str(word.arg): self._read(word.value) for word in call.keywords}
        if name in _CONVERSIONS and arguments:
            return arguments[0]
        value = self._make(_SYNONYMS.get(name, name.removeprefix("set_") or name), *arguments, named=named)
        if not owner and name in self.functions and self._depth < _MOST_DEPTH and len(self.places) < MOST_PLACES:
            self.origins.setdefault(value.key, Place(call, self._here, self._scope))
            return [value, *self._call(self.functions[name], arguments, named)][-1]
        return value


def _is_data(value: Value, target: ast.expr) -> bool:
    is_a_number = value.head[0].isdigit() and value.head not in ("0", "1")
    is_typed_in = is_a_number or (value.head == LIST and bool(value.parts) and not value.inputs)
    return isinstance(target, ast.Name) and (is_typed_in or value.head.startswith(("read_", "load")))


def table_behind(value: Value) -> Value:
    """What this is some rows or columns of. A single column is no table."""
    while value.head in _KEEPS_A_TABLE and value.parts:
        if value.head == "Subscript" and value.parts[-1][1].head[0] == "'":
            break
        value = value.parts[0][1]
    return value


def is_column(attribute: str, whole: Value) -> bool:
    """As in `data.income`."""
    return attribute not in _OF_A_TABLE and table_behind(whole).head[0] == "$"


def values_in(*wholes: Value | None) -> set[Value]:
    """These values, and all that they are made of."""
    found, pending = set[Value](), [value for value in wholes if value]
    while pending:
        if (value := pending.pop()) not in found:
            found.add(value)
            pending += (part for _, part in value.parts)
    return found


def _expressions_in(node: ast.AST) -> list[ast.expr]:
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
