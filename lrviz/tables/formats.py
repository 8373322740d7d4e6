"""Choosing each column's reading: by its own cells, then by the other columns, then by custom."""

import re
from dataclasses import dataclass

from lrviz.tables.readings import Readings
from lrviz.tables.table import Kind, Mark, ReadOptions

_DOLLARS_OR_POUNDS = re.compile(r"(?<!R)[$£] ?\d+,")  # not R$, which has a decimal comma


@dataclass(frozen=True)
class Choice:
    second: bool  # decimal comma, or day first
    sure: bool = True

    @property
    def mark(self) -> Mark:
        return "," if self.second else "."


def choose_formats(columns: list[Readings], options: ReadOptions, separator: str | None) -> list[Choice]:
    forced: dict[Kind, bool | None] = {
        "number": None if options.decimal is None else options.decimal == ",",
        "date": options.day_first,
        "text": False,
    }
    shown = {
        kind: {_own_way(column) for column in columns if column.kind == kind} - {None} for kind in forced
    }
    continental = separator == ";" or shown["number"] == {True}

    def choose(column: Readings) -> Choice:
        if (way := forced[column.kind]) is not None:
            return Choice(way)
        example = column.example
        way = _own_way(column)
        if way is None and len(shown[column.kind]) == 1:
            way = True in shown[column.kind]
        if column.kind == "date":
            return Choice(continental or "/" not in example, not example) if way is None else Choice(way)
        if way is None and _DOLLARS_OR_POUNDS.search(example):
            return Choice(False, sure=separator != ";")
        if way is None:
            # Nobody doubts 1.234 unless semicolons hint at a country that writes thousands so.
            return Choice(
                separator == ";" and "," in example, "," not in example and not (example and continental)
            )
        # A slip such as one 2,5 must not quietly multiply a column of 1.234 by a thousand.
        thin = way and "." in example and separator != ";" and 10 * column.votes[1] < len(column.open_rows)
        return Choice(way, not thin)

    return [choose(column) for column in columns]


def ways_used(columns: list[Readings], choices: list[Choice], kind: Kind) -> list[bool]:
    """The choices of the columns of one kind in which the choice makes a difference."""
    pairs = zip(columns, choices, strict=True)
    return [choice.second for c, choice in pairs if c.kind == kind and (any(c.votes) or c.example)]


def _own_way(column: Readings) -> bool | None:
    first, second = column.votes
    return None if first == second == 0 else second > first
