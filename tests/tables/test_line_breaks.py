"""Whatever the csv module writes is read back whole, however much its text looks like rows."""

import csv
import io
import random

import pytest

from lrviz.tables.reading import read_text

LINES = [
    "12, rue de la Paix", "75002 Paris", "Flat 2", "$1,200 is too much", "", "5/5, would buy", "a; b", "2, cheap, 3",
    'say "hi"', "Leeds, LS1 4AB",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(40))
def test_cells_with_line_breaks(seed):
    chance = random.Random(seed)
    width, share = chance.randint(2, 5), chance.choice([0.05, 0.5, 1])
    place = chance.randrange(width)
    numbers = [
        [round(chance.gauss(50, 20), 2) for _ in range(width - 1)] for _ in range(chance.choice([5, 300]))
    ]
    writer = csv.writer(text := io.StringIO(), delimiter=chance.choice(",;\t"))
    writer.writerow("abcde"[:width])
    for row in numbers:
        cell = (
            "\n".join(chance.choices(LINES, k=chance.randint(2, 4))) if chance.random() < share else "plain"
        )
        writer.writerow([*row[:place], cell, *row[place:]])
    columns = [column.values.tolist() for column in read_text(text.getvalue(), "reviews").columns]
    assert list(map(list, zip(*columns[:place], *columns[place + 1 :], strict=True))) == numbers
