"""One cell as a date, with or without a time of day."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import chain
from math import nan

import numpy as np
from numpy.typing import NDArray

_EPOCH = datetime(1970, 1, 1)
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, len(name))
} | {"q1": 1, "q2": 4, "q3": 7, "q4": 10}
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_PLAIN_ISO_LINES = re.compile(
    r"(?:[12]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?Z?)?\n|\n)*+", re.ASCII
)
_BEFORE_TIME = re.compile(r"(?:, +| +|t)(?=\d\d?:)")
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|([-+])(\d\d):?(\d\d)?)?")
_YEAR, _DAY, _NAME = r"(?P<year>\d{4}|\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})\.?"
_EITHER_ORDER = re.compile(rf"(?P<day>\d\d?)([-/.]) ?(?P<month>\d\d?)\2 ?{_YEAR}")
_FORMS = (
    _EITHER_ORDER,
    re.compile(r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)"),
    re.compile(r"(?P<year>(?:19|20)\d\d)(?:[-/]|-?m)(?P<month>\d\d)"),
    re.compile(r"(?P<year>\d{4})[- ]?(?P<month>q[1-4])"),
    re.compile(r"(?P<month>q[1-4])[- ](?P<year>\d{4})"),
    re.compile(r"(?P<month>\d\d?)/(?P<year>(?:19|20)\d\d)"),
    re.compile(rf"{_DAY}\.?[- /]?{_NAME}[-, /]*{_YEAR}"),
    re.compile(rf"{_NAME}[- ]{_DAY}[-, ]+{_YEAR}"),
    re.compile(rf"{_NAME}[- ](?P<year>\d{{4}})"),
    re.compile(rf"{_NAME}-(?P<year>\d\d)"),  # Excel's month and year; it writes a day as 20-Jan
)


def parse_date(cell: str) -> tuple[float, float] | None:
    """Seconds since 1970 if the month comes first, and if the day does (NaN if it cannot)."""
    text = cell.strip()
    if _ISO.match(text):
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            pass
        else:
            seconds = (moment - (_EPOCH.replace(tzinfo=UTC) if moment.tzinfo else _EPOCH)).total_seconds()
            return seconds, seconds
    if not 6 <= len(text) <= 50:
        return None
    day, *time = _BEFORE_TIME.split(text.lower(), 1)
    (month_first, day_first), seconds = _midnights(day), _seconds(*time) if time else 0
    month_first, day_first = month_first + seconds, day_first + seconds
    return (month_first, day_first) if month_first == month_first or day_first == day_first else None


def parse_dates(cells: list[str]) -> NDArray[np.float64]:
    """A row of `parse_date` for each cell, NaN where it is no date. Plain ISO dates are read all at once."""
    text = "\n".join(cells)
    if _PLAIN_ISO_LINES.fullmatch(text + "\n") and text.count("\n") < len(cells):
        with suppress(ValueError):  # 30 February
            moments = np.array(text.replace("Z", "").split("\n"), "datetime64[us]")
            seconds = (moments - np.datetime64(_EPOCH)) / np.timedelta64(1, "s")
            return np.column_stack([seconds, seconds])
    return np.fromiter(chain.from_iterable(parse_date(cell) or (nan, nan) for cell in cells), float).reshape(
        -1, 2
    )


def iso_date(seconds: float) -> str:
    latest = (datetime(9999, 12, 31) - _EPOCH).total_seconds()
    earliest = (datetime.min - _EPOCH).total_seconds()
    moment = _EPOCH + timedelta(seconds=min(max(seconds, earliest), latest))  # a time zone can overstep them
    return moment.isoformat().removesuffix("T00:00:00")


@lru_cache(maxsize=1024)  # in a log, many rows share a day
def _midnights(text: str) -> tuple[float, float]:
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if not match:
        return nan, nan
    year, day = int(match["year"]), int(match.groupdict().get("day", 1))
    if len(match["year"]) == 2:
        year += 1900 if year >= 69 else 2000  # as strptime does
    month = int(match["month"]) if match["month"].isdigit() else _MONTH_NUMBERS.get(match["month"], 0)
    day_first = _midnight(year, month, day)
    return _midnight(year, day, month) if match.re is _EITHER_ORDER else day_first, day_first


@lru_cache(maxsize=24 * 60)
def _seconds(time: str) -> float:
    match = _TIME.fullmatch(time)
    if not match:
        return nan
    hour, minute, second, half, zone_sign, zone_hours, zone_minutes = match.groups("0")
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "pm")
    zone = (int(zone_hours) * 60 + int(zone_minutes)) * (-1 if zone_sign == "-" else 1)
    return (hours * 60 + int(minute) - zone) * 60 + float(second)


def _midnight(year: int, month: int, day: int) -> float:
    try:
        return (datetime(year, month, day) - _EPOCH).total_seconds()
    except ValueError:
        return nan
