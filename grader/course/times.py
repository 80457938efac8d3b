"""Read a date and time as people type it, without guessing."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

END_OF_DAY = time(23, 59)
_ADVICE = "Write it like 2026-09-14 23:59."


def read_time(value: object, if_date_only: time | None = END_OF_DAY) -> datetime:
    """Raises ValueError with the cause. The result is naive unless `value` gives an offset."""
    moment = value if isinstance(value, date) else _parse(str(value).strip())
    if not 1990 <= moment.year <= 2999:
        raise ValueError(f"{value!r} is not a likely date. {_ADVICE}")
    if isinstance(moment, datetime):
        return moment
    if if_date_only is None:
        raise ValueError(f"{str(value)!r} has no time of day. {_ADVICE}")
    return datetime.combine(moment, if_date_only)


def in_zone(moment: datetime, zone: tzinfo | None) -> datetime:
    """`moment` on the clocks of `zone` (None: this machine's), which a naive one is taken to be on.

    Its offset is fixed: Python compares and subtracts times of one zone by the wall clock, which jumps twice a year.
    """
    placed = moment.replace(tzinfo=zone) if zone and not moment.tzinfo else moment
    local = placed.astimezone(UTC).astimezone(zone)
    return local.replace(tzinfo=timezone(local.utcoffset() or timedelta(), local.tzname() or ""), fold=0)


def now() -> datetime:
    return datetime.now(UTC)


def _parse(text: str) -> date:
    for iso in (date, datetime):
        try:
            return iso.fromisoformat(text)
        except ValueError:
            continue
    return _parse_spelling(text)


def _parse_spelling(text: str) -> date:
    from dateutil import parser

    def zone(name: str | None, offset: int | None) -> int | None:
        # CST alone names three zones, and dateutil reads GMT+2 as two hours west.
        if name not in (None, "UTC") or (offset and any(word in text.upper() for word in ("GMT", "UTC"))):
            raise ValueError
        return offset

    def read(default: datetime, dayfirst: bool = False) -> datetime:
        return parser.parse(text, default=default, dayfirst=dayfirst, tzinfos=zone)

    try:
        # Whatever differs between two readings with different defaults is not in the text.
        first, second = read(datetime(2000, 1, 1, 0)), read(datetime(2004, 3, 2, 1))
        day_first = first if text[:4].isdigit() else read(datetime(2000, 1, 1, 0), dayfirst=True)
        first.utcoffset()
    except (ValueError, ArithmeticError):
        raise ValueError(f"{text!r} cannot be read as a date and time. {_ADVICE}") from None
    if first.date() != second.date() or str(first.year) not in text:
        raise ValueError(f"{text!r} needs a day, a month and a year of four digits. {_ADVICE}")
    if day_first != first:
        raise ValueError(f"{text!r} could be {first:%d %B} or {day_first:%d %B}. {_ADVICE}")
    return first if first.hour == second.hour else first.date()
