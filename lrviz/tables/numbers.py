"""One cell as a number, in the ways that people write numbers."""

import re
from math import nan

# Two units that are no words.
CLOCK = ":"  # 1:30 is 90
FLAG = "*"  # a statistics office's flag, a footnote mark or an uncertainty follows the number

_SIGNS = "$€£¥₹₩₽₺₪₫฿¢"
_TO_ASCII = {
    **{ord(dash): "-" for dash in "−–‐‑‒"},
    **{ord(space): " " for space in "\u00a0\u2007\u2009\u202f"},
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **{ord(invisible): "" for invisible in "\u200b\u200e\u200f\ufeff"},
    ord("’"): "'",
}
_PLAINEST = re.compile(r"-?([0-9]+(?:\.[0-9]+)?)")  # most cells
_NUMBER = re.compile(
    rf"""([-+]?)\ ?
    ([A-Z]{{0,2}}[{_SIGNS}]|USD|EUR|GBP|CHF|Rs\.?|)\ *
    ([-+(]?)
    ([.,]?\d(?:[\d.,']|\ (?=\d))*)
    (?:(?:[eE]|[dD](?=[-+])|\ ?[x×*·]\ ?10\^)([-+]?\d+))?\ *
    ([%{_SIGNS}]|(?:°|[^\W\d_²³])(?:[^\W\d_]|[/°]){{0,11}}(?:(?<=m)[23]|\.)?|)
    ([-)]?)""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"(?:(\d{1,4}):(?=\d\d:))?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)")
_FLAGGED = re.compile(r"(.*[\d%])(?: [bcdefnpruz]{1,2}| ?(?:\[\w{1,4}\])+|\*{1,3}|\+| ?(?:±|\+/-) ?[\d.,]+)")
_ACCOUNTING_ZERO = re.compile(rf"[{_SIGNS}] *-|- +[{_SIGNS}]")
# The second grouping is India's: 12,34,567.
_WITH_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?")
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d*)?")


def parse_number(cell: str) -> tuple[float, float, str] | None:
    """The value with a decimal point, the value with a decimal comma (NaN if it has none), and the unit."""
    if plain := _PLAINEST.fullmatch(cell):
        return float(cell), float(cell.replace(".", "")) if _WITH_COMMA.fullmatch(plain[1]) else nan, ""
    text = (cell if cell.isascii() else cell.translate(_TO_ASCII)).strip()
    if match := _CLOCK.fullmatch(text):
        hours, minutes, seconds = (float(part.replace(",", ".")) for part in match.groups("0"))
        value = (hours * 60 + minutes) * 60 + seconds
        return value, value, CLOCK
    if _ACCOUNTING_ZERO.fullmatch(text):
        return 0, 0, ""
    if match := _FLAGGED.fullmatch(text):
        number = _parse_amount(match[1])
        return number and (number[0], number[1], FLAG)
    return _parse_amount(text)


def _parse_amount(text: str) -> tuple[float, float, str] | None:
    if text.startswith("(") and text.endswith(")"):  # an accountant's negative
        text = "-" + text[1:-1].strip()
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    sign, currency, inner_sign, digits, exponent, unit, last_sign = match.groups("")
    exponent = exponent and "e" + exponent
    signs = sign + inner_sign + last_sign
    if signs not in ("", "+", "-", "()") or unit in ("st", "nd", "rd", "th"):  # 1st is a label
        return None
    sign = "-" if signs in ("-", "()") else ""
    bare = digits.replace(" ", "").replace("'", "")
    point = comma = nan
    # A number with an exponent has no thousands separators.
    if _WITH_POINT.fullmatch(digits) and not (exponent and "," in digits):
        point = float(sign + bare.replace(",", "") + exponent)
    if _WITH_COMMA.fullmatch(digits) and not (exponent and "." in digits):
        comma = float(sign + bare.replace(".", "").replace(",", ".") + exponent)
    return (point, comma, unit or currency) if point == point or comma == comma else None


def is_sign(unit: str) -> bool:
    """Flags, percent and currency signs may be left off some cells. A word such as `k` may change the scale."""
    return not unit or unit[-1] in _SIGNS + "%" + FLAG
