from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lrviz.ui.plot.lines import along, clipped, dashed, legible_corners, spaced


def test_a_dash_goes_round_a_corner():
    pieces = dashed(along(np.array([[0.0, 0], [7, 0], [7, 9]])), 3, 2)
    drawn = [piece for piece in pieces.tolist() if piece[0] != piece[1]]
    assert_allclose(
        drawn,
        [[[0, 0], [3, 0]], [[5, 0], [7, 0]], [[7, 0], [7, 1]], [[7, 3], [7, 6]], [[7, 8], [7, 9]]],
        atol=1e-9,
    )


def test_lines_are_cut_to_the_box():
    lines = np.array([[[-10, 0], [30, 20]], [[20, 0], [30, 5]], [[5, 5], [np.nan, 1]], [[5, 5], [5, np.inf]]])
    assert_allclose(clipped(lines, np.zeros(2), np.full(2, 10.0))[0], [[[0, 5], [10, 10]], [[5, 5], [5, 10]]])


def test_a_dense_zigzag_is_thinned_to_one_that_can_be_seen():
    steps = np.arange(200)
    corners = legible_corners(np.column_stack([100.0 * (steps % 2), 0.3 * steps]), 6)
    assert (corners[0], corners[-1]) == (0, 199)
    assert (np.diff(corners) % 2 == 1).all()  # it still goes from side to side
    assert (0.3 * (corners[2:-2] - corners[:-4]) >= 6).all()
    assert len(corners) > 15
    assert len(legible_corners(np.column_stack([100.0 * (steps % 2), 4.0 * steps]), 6)) == 200
    assert len(legible_corners(np.column_stack([0.1 * steps, 0.1 * steps]), 6)) == 200


@pytest.mark.parametrize("seed", range(5))
def test_a_thinned_line_passes_close_to_every_point(seed):
    rng = np.random.default_rng(seed)
    headings = rng.normal(0, 0.004, 400).cumsum().cumsum() / 10
    points = (rng.uniform(3, 6, (400, 1)) * np.column_stack([np.cos(headings), np.sin(headings)])).cumsum(
        axis=0
    )
    kept = spaced(points)
    assert (kept[0], kept[-1]) == (0, 399)
    assert len(kept) < 300
    for first, last in pairwise(kept):
        (right, down), between = points[last] - points[first], points[first:last] - points[first]
        assert (np.abs(between @ (down, -right)) / np.hypot(right, down)).max() < 0.5
