"""Other libraries' arrays, such as a polars Series or a torch tensor, as the data that they hold."""

from typing import Any

_PROTOCOLS = ("__array__", "__array_interface__", "__array_struct__")
_MOST_ITEMS = 1_000_000


def is_array_like(kind: type) -> bool:
    return kind is memoryview or any(vars(base).get(name) is not None for base in kind.__mro__ for name in _PROTOCOLS)


def as_array(value: Any, dtype: Any = None, copy: bool | None = None) -> Any:
    import numpy as np

    try:
        return np.asarray(value, dtype)
    except RuntimeError:  # a tensor that takes part in gradients
        return np.asarray(value.tolist(), dtype)


def contents(value: Any) -> Any:
    """An array, a number or, for a table with named columns, a frame. None if it holds anything but plain data."""
    try:
        array = as_array(value)
        if array.size > _MOST_ITEMS or (array.dtype.hasobject and not all(map(_is_plain, array.flat))):
            return None
        if array.ndim == 2 and hasattr(type(value), "columns"):
            import pandas as pd

            return pd.DataFrame({name: as_array(value[name]) for name in value.columns})
        return array.copy() if array.ndim else array[()]
    except Exception:
        return None


def _is_plain(item: Any) -> bool:
    return item is None or type(item) in (str, int, float, bool)
