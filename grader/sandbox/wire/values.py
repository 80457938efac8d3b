"""Standard-library values that cross by their parts."""

import datetime as dt
from array import array
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import EllipsisType, GenericAlias, MappingProxyType, NotImplementedType
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

# A few bytes must not stand for more work than a reply of the largest size could.
MOST_IMPLIED_ITEMS = 10_000_000
_MOST_DIGITS = 100_000
_LARGEST_EXPONENT = 1_001_000  # just past what the default decimal context can give


class Form(NamedTuple):
    tag: str
    split: Callable[[Any], tuple[Any, ...]]
    join: Callable[..., Any]


class NotData(Exception):
    """This value has no faithful form on the wire, so it stays behind a handle."""


def _range_parts(value: range) -> tuple[int, int, int]:
    if value[MOST_IMPLIED_ITEMS:]:
        raise NotData
    return value.start, value.stop, value.step


def bounded_range(start: int, stop: int, step: int) -> range:
    return range(*_range_parts(range(start, stop, step)))


def _decimal(text: str) -> Decimal:
    value = Decimal(str(text))
    if abs(value.adjusted()) > _LARGEST_EXPONENT:
        raise ValueError("the exponent is too large")
    return value


def _fraction(numerator: int, denominator: int) -> Fraction:
    if max(numerator.bit_length(), denominator.bit_length()) > 4 * _MOST_DIGITS:
        raise ValueError("the fraction is too long to reduce")
    return Fraction(numerator, denominator)


def zone_of(value: Any) -> dt.tzinfo | None:
    """The value's time zone as one of the standard library's, whichever library made it."""
    zone = value.tzinfo
    if zone is None or type(zone) in (dt.timezone, ZoneInfo):
        return zone
    if name := getattr(zone, "zone", None):
        return ZoneInfo(name)
    return dt.timezone(value.utcoffset() or dt.timedelta())


def _clock(value: Any) -> tuple[Any, ...]:
    return value.hour, value.minute, value.second, value.microsecond, zone_of(value)


def _zone_key(zone: ZoneInfo) -> tuple[str]:
    if zone.key is None:
        raise NotData
    return (zone.key,)


FORMS: dict[type, Form] = {
    complex: Form("complex", lambda v: (v.real, v.imag), complex),
    range: Form("range", _range_parts, bounded_range),
    slice: Form("slice", lambda v: (v.start, v.stop, v.step), slice),
    frozenset: Form("frozenset", tuple, lambda *items: frozenset(item for item in items)),
    EllipsisType: Form("...", lambda v: (), lambda: ...),
    NotImplementedType: Form("NotImplemented", lambda v: (), lambda: NotImplemented),
    Decimal: Form("Decimal", lambda v: (str(v),), _decimal),
    Fraction: Form("Fraction", lambda v: (v.numerator, v.denominator), _fraction),
    dt.date: Form("date", lambda v: (v.year, v.month, v.day), dt.date),
    dt.time: Form("time", lambda v: (v.fold, *_clock(v)), lambda fold, *parts: dt.time(*parts, fold=fold)),
    dt.datetime: Form(
        "datetime",
        lambda v: (v.fold, v.year, v.month, v.day, *_clock(v)),
        lambda fold, *parts: dt.datetime(*parts, fold=fold),
    ),
    dt.timedelta: Form("timedelta", lambda v: (v.days, v.seconds, v.microseconds), dt.timedelta),
    dt.timezone: Form("timezone", lambda v: v.__getinitargs__(), dt.timezone),
    ZoneInfo: Form("ZoneInfo", _zone_key, ZoneInfo),
    GenericAlias: Form("alias", lambda v: (v.__origin__, v.__args__), GenericAlias),
    UUID: Form("UUID", lambda v: (v.bytes,), lambda data: UUID(bytes=data)),
    type(Path()): Form("Path", lambda v: (str(v),), Path),
    PurePosixPath: Form("PurePosixPath", lambda v: (str(v),), PurePosixPath),
    PureWindowsPath: Form("PureWindowsPath", lambda v: (str(v),), PureWindowsPath),
    array: Form("array", lambda v: (v.typecode, v.tobytes()), array),
    type({}.keys()): Form("keys", tuple, lambda *keys: {key: None for key in keys}.keys()),  # noqa: C420
    type({}.values()): Form("values", tuple, lambda *values: dict(enumerate(values)).values()),
    type({}.items()): Form("items", tuple, lambda *items: dict(item for item in items).items()),
    MappingProxyType: Form(
        "mappingproxy", lambda v: tuple(v.items()), lambda *items: MappingProxyType(dict(i for i in items))
    ),
}
JOIN = {form.tag: form.join for form in FORMS.values()}
