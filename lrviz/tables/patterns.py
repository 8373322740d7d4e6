"""Many cells as numbers at once. Cells that differ only in their digits are read alike, so one stands for all."""

from collections.abc import Iterator
from math import nan

import numpy as np
from numpy.typing import NDArray

from lrviz.tables.cells import Cell
from lrviz.tables.numbers import CLOCK, parse_number

_LONGEST = 24  # letters
_FEWEST_ALIKE = 20
_STAND_INS = "123456789123456"  # so many digits make an exact float, and one division then rounds correctly


def parse_numbers(cells: list[Cell], units: dict[str, int]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Each cell's two readings, as `parse_number` gives them, and its unit's code. `units` grows to hold the codes."""
    both, unit_codes = np.empty((len(cells), 2)), np.full(len(cells), -1)
    if len(cells) >= _FEWEST_ALIKE and set(map(type, cells)) == {str}:
        for rows, values, unit in _read_alike(cells):
            both[rows], unit_codes[rows] = values, units.setdefault(unit, len(units))
    if rest := np.flatnonzero(unit_codes < 0).tolist():
        parsed = [_read_alone(cells[row]) for row in rest]
        both[rest] = [number[:2] for number in parsed]
        unit_codes[rest] = [units.setdefault(number[2], len(units)) for number in parsed]
    return both, unit_codes


def _read_alone(cell: Cell) -> tuple[float, float, str]:
    return (parse_number(cell) or (nan, nan, "")) if isinstance(cell, str) else (cell, cell, "")


def _read_alike(cells: list[Cell]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.float64], str]]:
    letters = np.array(cells, f"U{_LONGEST}").view(np.uint32).reshape(-1, _LONGEST)
    digits = letters - ord("0")  # unsigned, so other letters come out above 9
    masked = np.where(digits < 10, np.uint32(ord("1")), letters)
    # A leading zero rules out a thousands separator, so it is part of the pattern.
    first = np.arange(len(cells)), (digits < 10).argmax(axis=1)
    masked[first] -= digits[first] == 0
    alike: dict[str, list[int]] = {}
    for row, pattern in enumerate(masked.view(f"U{_LONGEST}")[:, 0].tolist()):
        alike.setdefault(pattern, []).append(row)
    for pattern, members in alike.items():
        places = np.flatnonzero(digits[members[0]] < 10)
        if len(members) >= _FEWEST_ALIKE and len(pattern) < _LONGEST and (reading := _divisors(pattern)):
            rows = np.array(members)
            wholes = digits[rows][:, places] @ 10 ** np.arange(len(places), dtype=np.int64)[::-1]
            yield rows, wholes[:, None] / reading[0], reading[1]


def _divisors(pattern: str) -> tuple[list[float], str] | None:
    """What divides the digits, taken as one whole number, to give each reading. None if it is not so simple."""
    count = pattern.count("1")
    if not 0 < count <= len(_STAND_INS):
        return None
    stand_ins = iter(_STAND_INS)
    number = parse_number("".join(next(stand_ins) if letter == "1" else letter for letter in pattern))
    if number is None or number[2] == CLOCK:
        return None
    powers = [sign * 10.0**power for sign in (1, -1) for power in range(count + 1)]
    divisor_for = {int(_STAND_INS[:count]) / power: power for power in powers}
    if any(value == value and value not in divisor_for for value in number[:2]):
        return None
    return [divisor_for.get(value, nan) for value in number[:2]], number[2]
