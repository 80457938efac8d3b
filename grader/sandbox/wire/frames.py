"""pandas values by their parts. Imported only when one crosses."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from grader.sandbox import internals
from grader.sandbox.wire.arrays import join_array, split_array
from grader.sandbox.wire.values import NotData, bounded_range, zone_of

_NULLABLE = internals.nullable_dtype_class(pd)
_MASKED = (pd.arrays.IntegerArray, pd.arrays.FloatingArray, pd.arrays.BooleanArray)


def split(value: Any) -> tuple[Any, ...]:
    if isinstance(value, pd.DataFrame):
        columns = tuple(map(_split_values, internals.column_arrays(value)))  # a Series for each would cost more
        return "frame", columns, _split_index(value.index), _split_index(value.columns)
    if isinstance(value, pd.Series):
        return "series", _split_column(value), _split_index(value.index), value.name
    if isinstance(value, pd.Index):
        return _split_index(value)
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return _split_extension(value)
    if isinstance(value, pd.CategoricalDtype):
        categories = None if value.categories is None else _split_index(value.categories)
        return "category dtype", categories, value.ordered
    if isinstance(value, pd.api.extensions.ExtensionDtype):
        return "dtype", _split_extension(pd.array([], dtype=value))
    if value is pd.NA or value is pd.NaT:
        return "missing", value is pd.NA
    if isinstance(value, pd.Timestamp):
        return "timestamp", value.asm8, zone_of(value)
    if isinstance(value, pd.Timedelta):
        return "timedelta", value.asm8
    if isinstance(value, pd.Period):
        return "period", value.ordinal, value.freqstr
    if isinstance(value, pd.Interval):
        return "interval", value.left, value.right, value.closed
    raise NotData


def join(kind: str, *parts: Any) -> Any:
    return _JOIN[kind](*parts)


def unmasked(value: Any) -> Any:
    """With NaN for the NA of nullable numbers, or None if there is none."""
    if isinstance(value, pd.DataFrame):
        if not any(isinstance(values, _MASKED) for values in internals.block_arrays(value)):
            return None
        nullable = [at for at, dtype in enumerate(value.dtypes.values) if isinstance(dtype, _NULLABLE)]
        columns = {at: plain for at in nullable if (plain := unmasked(value.iloc[:, at])) is not None}
        value = value.copy() if columns else None
        for at, column in columns.items():
            value.isetitem(at, column)
        return value
    is_nullable = isinstance(value, (pd.Series, pd.Index, *_MASKED)) and isinstance(value.dtype, _NULLABLE)
    return value.astype(float) if is_nullable and value.isna().any() else None


def _split_column(column: Any) -> tuple[Any, ...]:
    if isinstance(column.dtype, np.dtype):
        return "numpy", *split_array(column.to_numpy())
    return _split_extension(column.array)


def _split_values(values: Any) -> tuple[Any, ...]:
    return (
        ("numpy", *split_array(np.asarray(values))) if isinstance(values.dtype, np.dtype) else _split_extension(values)
    )


def _split_extension(values: Any) -> tuple[Any, ...]:
    if isinstance(values, pd.Categorical):
        return "categorical", split_array(values.codes), _split_index(values.categories), values.ordered
    if isinstance(values, _MASKED):
        numbers = values.to_numpy(values.dtype.numpy_dtype, na_value=values.dtype.type(0))
        return "masked", split_array(numbers), split_array(values.isna())
    if isinstance(values.dtype, pd.StringDtype):
        texts = tuple(np.asarray(values, object).tolist())
        if set(map(type, texts)) - {str}:
            texts = tuple(text if isinstance(text, str) else None for text in texts)
        return "text", texts, values.dtype.storage, values.dtype.na_value is pd.NA
    if isinstance(values.dtype, pd.DatetimeTZDtype):
        zone = zone_of(pd.Timestamp(0, tz=values.tz))
        return "zoned", split_array(values.tz_convert(None).to_numpy()), zone
    if isinstance(values, pd.arrays.PeriodArray):
        return "periods", split_array(values.asi8), str(values.dtype)
    if isinstance(values, pd.arrays.IntervalArray):
        return "intervals", _split_index(values.left), _split_index(values.right), values.closed
    if isinstance(values, pd.arrays.NumpyExtensionArray) or isinstance(values.dtype, np.dtype):
        return "wrapped", split_array(values.to_numpy())
    return "other", tuple(values.tolist()), str(values.dtype)


def _split_index(index: pd.Index) -> tuple[Any, ...]:
    if isinstance(index, pd.RangeIndex):
        return "range index", index.start, index.stop, index.step, index.name
    if isinstance(index, pd.MultiIndex):
        levels = tuple(_split_index(level) for level in index.levels)
        return "multi index", levels, tuple(split_array(codes) for codes in index.codes), tuple(index.names)
    timed = isinstance(index, pd.DatetimeIndex | pd.TimedeltaIndex)
    return "index", _split_column(index), index.name, index.freqstr if timed else None


def _index(column: Any, name: Any, frequency: str | None) -> pd.Index:
    values = join(*column)
    index = pd.Index(values, dtype=values.dtype, name=name, tupleize_cols=False, copy=False)
    if frequency:
        try:
            return type(index)(index, freq=frequency)
        except ValueError:  # a custom calendar, which its name does not describe
            pass
    return index


def _series(column: Any, index: Any, name: Any) -> pd.Series:
    values = join(*column)
    return pd.Series(values, join(*index), values.dtype, name, copy=False)


def _frame(columns: Any, index: Any, names: Any) -> pd.DataFrame:
    rows = join(*index)
    arrays = [join(*column) for column in columns]
    if any(len(values) != len(rows) for values in arrays):
        raise ValueError("a column does not fit the index")
    # A bare object array would have its type guessed.
    kept = [pd.Series(values, dtype=object) if values.dtype == object else values for values in arrays]
    frame = pd.DataFrame(dict(enumerate(kept)), index=pd.RangeIndex(len(rows)), copy=False)
    frame.index, frame.columns = rows, _known_words(names).copy(deep=True) if _is_few_words(names) else join(*names)
    return frame


def _categorical(codes: Any, categories: Any, ordered: Any) -> pd.Categorical:
    if _is_few_words(categories) and type(ordered) is bool:
        dtype = _known_categories(categories, ordered)
    else:
        dtype = pd.CategoricalDtype(join(*categories), ordered)
    return pd.Categorical.from_codes(join_array(*codes), dtype=dtype)


def _is_few_words(index: Any) -> bool:
    """The same few labels come with nearly every frame, and pandas is slow to check them."""
    match index:
        case ("index", ("text", tuple(labels), str(), bool()), None, None) if len(labels) <= 50:
            is_hashable = type(index) is tuple and type(index[1]) is tuple
            return is_hashable and all(type(label) is str and len(label) <= 100 for label in labels)
    return False


@functools.lru_cache(64)
def _known_words(index: Any) -> pd.Index:
    return join(*index)


@functools.lru_cache(64)
def _known_categories(categories: Any, ordered: bool) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(join(*categories), ordered)


def _masked(number_parts: Any, mask: Any) -> Any:
    numbers = join_array(*number_parts)
    kind = _MASKED[{"i": 0, "u": 0, "f": 1, "b": 2}[numbers.dtype.kind]]
    return kind(numbers, join_array(*mask))


def _text(texts: tuple[str | None, ...], storage: Any, nullable: bool) -> Any:
    dtype = pd.StringDtype(storage) if nullable else pd.StringDtype(storage, na_value=np.nan)
    return pd.array(list(texts), dtype=dtype)


def _in_zone(utc: Any, zone: Any) -> Any:
    if isinstance(zone, str):  # pandas would read a file of that name
        raise ValueError("not a time zone")
    return utc if zone is None else utc.tz_localize("UTC").tz_convert(zone)


def _range_index(start: int, stop: int, step: int, name: Any) -> pd.RangeIndex:
    return pd.RangeIndex.from_range(bounded_range(start, stop, step), name=name)


_JOIN: dict[str, Callable[..., Any]] = {
    "frame": _frame,
    "series": _series,
    "index": _index,
    "range index": _range_index,
    "multi index": lambda levels, codes, names: pd.MultiIndex(
        [join(*level) for level in levels], [join_array(*parts) for parts in codes], names=names
    ),
    "numpy": join_array,
    "categorical": _categorical,
    "masked": _masked,
    "text": _text,
    "zoned": lambda utc, zone: _in_zone(pd.array(join_array(*utc)), zone),
    "periods": lambda ordinals, dtype: pd.arrays.PeriodArray(join_array(*ordinals), pd.PeriodDtype(dtype)),
    "intervals": lambda left, right, closed: pd.arrays.IntervalArray.from_arrays(join(*left), join(*right), closed),
    "wrapped": lambda parts: pd.Series(values := join_array(*parts), dtype=values.dtype).array,
    "other": lambda items, dtype: pd.array(list(items), dtype=str(dtype)),
    "category dtype": lambda categories, ordered: pd.CategoricalDtype(categories and join(*categories), ordered),
    "dtype": lambda empty: join(*empty).dtype,
    "missing": lambda is_na: pd.NA if is_na else pd.NaT,
    "timestamp": lambda moment, zone: _in_zone(pd.Timestamp(np.datetime64(moment)), zone),
    "timedelta": pd.Timedelta,
    "period": lambda ordinal, frequency: pd.Period(ordinal=ordinal, freq=frequency),
    "interval": pd.Interval,
}
