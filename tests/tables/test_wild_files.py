"""Real files as people downloaded or saved them, each with its known fit."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from lrviz.tables.reading import read_table
from lrviz.tables.table import ReadOptions

DATA = Path(os.environ.get("LRVIZ_REFERENCE_DATA", ""))
IS_SET = bool(os.environ.get("LRVIZ_REFERENCE_DATA"))
EXPECTED = json.loads((DATA / "wild/expected.json").read_text(encoding="utf-8")) if IS_SET else {}

pytestmark = pytest.mark.skipif(not IS_SET, reason="LRVIZ_REFERENCE_DATA is not set")


@pytest.mark.parametrize("name", EXPECTED)
def test_wild_file_gives_its_known_fit(name):
    expected = EXPECTED[name]
    table = read_table(DATA / "wild" / name)
    chosen = [expected["target"], *expected["features"]]
    data = np.column_stack([table.columns[column["position"]].values for column in chosen])
    data = data[~np.isnan(data).any(axis=1)]
    design = np.column_stack([np.ones(len(data)), data[:, 1:]])

    assert table.row_count == expected["rows"]
    assert len(data) == expected["usable_rows"]
    fit = np.linalg.lstsq(design, data[:, 0])[0]
    assert fit == pytest.approx([expected["intercept"], *expected["slopes"]], rel=1e-7)
    for column, given in zip(table.columns, expected["columns"] or (), strict=False):
        assert column.name == given or not given


def test_skipping_the_first_row_of_a_file_without_header():
    table = read_table(DATA / "course/houses.txt", ReadOptions(skip_rows=1))
    assert (table.row_count, table.read_as.header_row, table.notes) == (99, 0, ())
