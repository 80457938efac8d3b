"""Let `f() is WIN` hold across the wire, by giving equal immutable answers one identity."""

from typing import Any

_ATOMS = frozenset({str, bytes, int, float, bool, type(None)})
_MOST_KEPT, _LONGEST = 256, 200


class Identities:
    def __init__(self) -> None:
        self._known: dict[str, Any] = {}

    def first_seen(self, value: Any) -> Any:
        kind = type(value)
        if kind is tuple:
            is_small = len(value) < 20 and all(map(_is_small_atom, value))
        else:
            is_small = kind is not bool and value is not None and _is_small_atom(value)
        if not is_small:
            return value
        if len(self._known) > _MOST_KEPT:
            self._known = dict(list(self._known.items())[: _MOST_KEPT // 2])  # constants come first
        return self._known.setdefault(repr(value), value)


def _is_small_atom(value: Any) -> bool:
    kind = type(value)
    return kind in _ATOMS and (len(value) < _LONGEST if kind in (str, bytes) else kind is not int or abs(value) < 1e60)
