"""Turn values into nodes and back. A node is a msgpack atom, or a list that starts with a tag."""

import gc
import importlib
import sys
from collections import defaultdict, deque
from collections.abc import Callable
from types import MappingProxyType
from typing import Any, Protocol

from grader.sandbox.wire import containers
from grader.sandbox.wire.containers import CONTAINERS
from grader.sandbox.wire.shared_values import SharedValues
from grader.sandbox.wire.values import FORMS, JOIN, MOST_IMPLIED_ITEMS, NotData

# Where in an answer a value sits, such as (".fit", "()", 0). See `sandbox.host.reply_policy`.
Place = tuple[str | int, ...]
ANY_ITEM, CHANGED = "*", "(changed in place)"
OBJECT_TAGS = ("object", "class", "exception", "pickle", "yours")

_EXACT = frozenset({type(None), bool, float, bytes})
_ATOMS = _EXACT | {int, str}
_CONTAINER_TYPES = frozenset(CONTAINERS.values())
_LIBRARIES = {
    "numpy": "grader.sandbox.wire.arrays",
    "pandas": "grader.sandbox.wire.frames",
    "sympy": "grader.sandbox.wire.symbolic",
}
_INT_LIMIT, _LONGEST_NAME = 2**63, 40
_DICT_VIEWS: dict[str, Callable[[Any], Any]] = {
    "dict_keys": dict.keys,
    "dict_values": dict.values,
    "dict_items": dict.items,
    "mappingproxy": MappingProxyType,
}


class TooDeep(Exception):
    """A value is nested past the limit."""


class TooRepetitive(Exception):
    """A small message repeats its parts so often that it stands for a huge value."""


class Objects(Protocol):
    """Deals with all that is not data."""

    def to_node(self, value: Any, encoder: "Encoder", depth: int) -> Any: ...
    def from_node(self, node: list[Any], decoder: "Decoder", place: Place, depth: int) -> Any: ...
    def stands_in(self, value: Any) -> bool: ...

    is_open: Callable[[Place], bool]
    has_secrets: bool  # so a view must not give away more than it shows


class Encoder:
    """Encodes the values of one message."""

    def __init__(self, shared: SharedValues, objects: Objects) -> None:
        self._shared, self._objects = shared, objects
        self._sent: set[int] = set()

    def encode(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in _EXACT:
            return value
        if kind is int:
            if -_INT_LIMIT <= value < _INT_LIMIT:
                return value
            return ["int", value.to_bytes(value.bit_length() // 8 + 1, signed=True)]
        if kind is str:
            if self._objects.has_secrets and 1 < len(value) < _LONGEST_NAME and _is_interned(value):
                return ["interned", value]  # so that `mode is "min"` holds of a test's literal, as in one process
            return value if value.isascii() else ["str", value.encode("utf-8", "surrogatepass")]
        if depth <= 0:
            raise TooDeep
        if kind is tuple:
            return ["tuple", self.encode_all(value, depth - 1)]
        if kind in _CONTAINER_TYPES:
            return self._container(value, depth)
        try:
            if form := FORMS.get(kind):
                if kind.__name__ in _DICT_VIEWS and (viewed := self._viewed_dict(value)) is not None:
                    return ["dict view", kind.__name__, self._container(viewed, depth)]
                return [form.tag, self.encode_all(form.split(value), depth - 1)]
            if not self._objects.stands_in(value) and (library := _library_of(kind)):
                return self._library_value(library, value, depth)
        except NotData:
            pass
        return self._objects.to_node(value, self, depth - 1)

    def encode_all(self, items: Any, depth: int) -> Any:
        if len(items) > 16:
            kinds = set(map(type, items))
            small_ints = kinds == {int} and min(items) >= -_INT_LIMIT and max(items) < _INT_LIMIT
            if kinds <= _EXACT or small_ints or (kinds == {str} and all(map(str.isascii, items))):
                return list(items)
        return [item if type(item) in _EXACT else self.encode(item, depth) for item in items]

    def encode_change(self, value: Any, depth: int) -> Any:
        if containers.is_bulk(value):
            columns = self._shared.columns_in_place(value)
            self._shared.settle(self._shared.link(value), containers.snapshot(value))
            return [*self._library_value(_library_of(type(value)), value, depth, changed=True), columns]
        return self.encode(value, depth)

    def _viewed_dict(self, view: Any) -> Any:
        """A view crosses with its dict, so that it stays live."""
        viewed = gc.get_referents(view)[0]
        hides_some = type(view).__name__ in ("dict_keys", "dict_values") and id(viewed) not in self._shared.number_of
        may_cross = type(viewed) in _CONTAINER_TYPES and not (hides_some and self._objects.has_secrets)
        return viewed if may_cross else None

    def _container(self, value: Any, depth: int) -> Any:
        number = self._shared.link(value)
        if number in self._sent:
            return ["again", number]
        self._sent.add(number)
        items = containers.items_of(value)
        self._shared.settle(number, items)
        setting = getattr(value, "default_factory", getattr(value, "maxlen", None))
        return [
            type(value).__name__,
            number,
            self.encode(setting, depth - 1),
            self.encode_all(items, depth - 1),
        ]

    def _library_value(self, library: str, value: Any, depth: int, changed: bool = False) -> Any:
        if not changed and (known := self._shared.number_of.get(id(value))):
            return ["again", known]
        # The levels that a frame's own parts take are not the student's nesting.
        forms = importlib.import_module(_LIBRARIES[library])
        parts = self.encode_all(forms.split(value), depth + 7)
        if not containers.is_bulk(value):
            return [library, None, parts, None]
        self._shared.settle_if_small(number := self._shared.link(value))
        owner = self._shared.number_of.get(id(value.base)) if library == "numpy" and not changed else None
        lies_at = owner and forms.place_in(value.base, value)
        return [library, number, parts, lies_at and [owner, *lies_at]]


def _is_interned(text: str) -> bool:
    return text.isascii() and text.isidentifier() and sys.intern(text[0] + text[1:]) is text


def _library_of(kind: type) -> str:
    for base in kind.__mro__:
        if (library := str(base.__module__).partition(".")[0]) in _LIBRARIES:
            return library
    return ""


class Decoder:
    """Decodes nodes from an untrusted peer. A malformed one raises some Exception."""

    def __init__(self, shared: SharedValues, objects: Objects) -> None:
        self._shared, self._objects = shared, objects
        self._items = 0  # as if nothing were shared, which is how a comparison or `repr` walks them
        self._items_in: dict[int, int] = {}

    def decode(self, node: Any, place: Place, depth: int) -> Any:
        if type(node) is not list:
            if type(node) not in _ATOMS:
                raise ValueError("not a node")
            return node
        tag = node[0]
        if tag == "int":
            return int.from_bytes(node[1], signed=True)
        if tag == "str":
            return node[1].decode("utf-8", "surrogatepass")
        if tag == "interned" and not self._objects.has_secrets:
            return sys.intern(node[1])
        if depth <= 0:
            raise TooDeep
        if tag == "tuple":
            return tuple(self.decode_all(node[1], place, depth - 1))
        if tag in CONTAINERS:
            return self._container(node, place, depth - 1)
        if tag == "again":
            self._items += self._items_in.get(node[1], 0)
            if self._items > MOST_IMPLIED_ITEMS:
                raise TooRepetitive
            return self._shared.values[node[1]]
        if tag in _LIBRARIES:
            return self._library_value(node, place, depth)
        if tag == "dict view":
            if node[2][0] != "again" and node[2][0] not in CONTAINERS:
                raise ValueError("not a dict")
            return _DICT_VIEWS[node[1]](self.decode(node[2], place, depth))
        if tag in JOIN:
            return JOIN[tag](*self.decode_all(node[1], place, depth - 1))
        return self._objects.from_node(node, self, place, depth - 1)

    def decode_all(self, nodes: Any, place: Place, depth: int, labels: Any = None) -> list[Any]:
        if type(nodes) is not list:
            raise ValueError("not a list of nodes")
        self._items += len(nodes)
        if _ATOMS.issuperset(map(type, nodes)):
            return nodes
        # Items that are all objects, or all data, are interchangeable; in a mixture the position counts.
        if len({type(node) is list and node[0] in OBJECT_TAGS for node in nodes if node is not None}) == 1:
            inner = (*place[:12], ANY_ITEM)
            return [node if type(node) in _ATOMS else self.decode(node, inner, depth) for node in nodes]
        steps = labels or range(len(nodes))
        return [self.decode(node, (*place[:12], step), depth) for step, node in zip(steps, nodes, strict=True)]

    def decode_items(self, nodes: Any, of_mapping: bool, place: Place, depth: int) -> list[Any]:
        if not of_mapping:
            return self.decode_all(nodes, place, depth)
        items = list(nodes)
        # Keys can go first: being hashable, they hold no container that a value mentioned before.
        items[::2] = keys = self.decode_all(nodes[::2], place, depth)
        labels = [key if type(key) is str else ANY_ITEM for key in keys]
        items[1::2] = self.decode_all(nodes[1::2], place, depth, labels)
        return items

    def _container(self, node: list[Any], place: Place, depth: int) -> Any:
        tag, number, setting_node, item_nodes = node
        kind = CONTAINERS[tag]
        setting = self.decode(setting_node, (*place, "factory"), depth)
        value = self._shared.values.get(number)
        known = value is not None
        if value is None:
            value = defaultdict(setting) if kind is defaultdict else deque((), setting) if kind is deque else kind()
            self._shared.link(value, int(number))
        elif type(value) is not kind:
            raise ValueError("a container changed its type")
        before = self._items
        items = self.decode_items(item_nodes, issubclass(kind, dict), place, depth)
        self._items_in[number] = self._items - before
        if known and self._shared.is_own(number) and containers.has_changed(value, items):
            self._shared.before_change(value)
        containers.fill(value, items)
        self._shared.settle(number, containers.items_of(value))
        return value

    def _library_value(self, node: list[Any], place: Place, depth: int) -> Any:
        library, number, parts, view, *in_place = node
        forms = importlib.import_module(_LIBRARIES[library])
        value = forms.join(*self.decode_all(parts, place, depth + 7))
        # Comparisons skip masked values, so an answer may have them only where the reference's does.
        if (unmasked := forms.unmasked(value)) is not None and not self._objects.is_open((*place, "masked")):
            value = unmasked
        if number is None:
            return value
        if view:
            value = forms.as_view_of(self._shared.values.get(view[0]), value, *view[1:])
        twin = self._shared.values.get(number)
        if not containers.is_bulk(value) or not (twin is None or containers.is_bulk(twin)):
            raise ValueError("not an array or a frame")
        if twin is not None:
            if self._shared.is_own(number):
                self._shared.before_change(twin)
            elif library == "pandas" and in_place and not self._objects.has_secrets:
                containers.write_columns(twin, value, in_place[0])
            if containers.has_changed(twin, value):
                containers.restore(twin, value)
            value = twin
        self._shared.settle(self._shared.link(value, int(number)), containers.snapshot(value))
        return value
