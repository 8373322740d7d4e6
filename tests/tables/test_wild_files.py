"""Real files as people downloaded or saved them, each with its known fit."""

import json
import os
from pathlib import Path

import pytest

from lrviz.tables.reading import read_table
from lrviz.tables.table import ReadOptions

# The cases are needed before any fixture runs. Without them, the test is skipped.
FOLDER = os.environ.get("LRVIZ_REFERENCE_DATA")
EXPECTED = json.loads(Path(FOLDER, "wild/expected.json").read_bytes()) if FOLDER else {}


@pytest.mark.parametrize("name", EXPECTED)
def test_wild_file_gives_its_known_fit(fit, reference, name):
    expected, path = EXPECTED[name], reference / "wild" / name
    features = [f"--feature=@{column['position'] + 1}" for column in expected["features"]]
    result = fit(path, f"--target=@{expected['target']['position'] + 1}", *features)

    assert result["rows"] == {"read": expected["rows"], "used": expected["usable_rows"]}
    exact = result["normal_equation"]
    assert [exact["b"], *exact["w"]] == pytest.approx([expected["intercept"], *expected["slopes"]], rel=1e-7)
    for column, given in zip(read_table(path).columns, expected["columns"] or (), strict=False):
        assert column.name == given or not given


def test_skipping_the_first_row_of_a_file_without_header(reference):
    table = read_table(reference / "course/houses.txt", ReadOptions(skip_rows=1))
    assert (table.row_count, table.read_as.header_row, table.notes) == (99, 0, ())
