"""Which columns of the design add nothing to the others, and how they follow from them."""

from dataclasses import dataclass

import numpy as np

from lrviz.regression import Flags, Floats, Indices

# Of the largest singular value. NIST's Filip set is at 2e-10, and truly dependent columns are below 4e-14.
RANK_TOLERANCE = 1e-12
COARSEST_ROUNDING = 1e-3  # of a column's length, so that no offset makes a varying column count as constant
NEGLIGIBLE_SHARE = 1e-10


@dataclass(frozen=True, eq=False)
class Rank:
    """Column `dependent[k]` of the design equals design · `relations[k]`."""

    independent: Indices
    dependent: Indices
    relations: Floats

    def null_vectors(self, most: int | None = None) -> Floats:
        """One row for each way to change the design's coefficients that changes no prediction."""
        vectors = self.relations[:most].copy()
        vectors[np.arange(len(vectors)), self.dependent[:most]] = -1.0
        return vectors


def judge_rank(design: Floats, rounding: Floats, intercept: bool) -> Rank:
    """Find the columns that follow from others. `rounding` is the length of each column's rounding errors.

    Each column is measured in its own rounding errors, so the verdict depends on no unit or scaling.
    """
    lengths = np.linalg.norm(design, axis=0)
    lengths[lengths == 0] = 1.0
    unit = design / lengths
    noise = np.clip(rounding / lengths, RANK_TOLERANCE, COARSEST_ROUNDING)
    candidates = np.arange(0 if intercept else 1, design.shape[1])
    in_noise_units = (unit / noise)[:, candidates]
    sizes = np.linalg.svd(in_noise_units, compute_uv=False)
    rank = int(np.count_nonzero(sizes > max(1.0, RANK_TOLERANCE * sizes[0])))
    if rank == len(candidates):
        return Rank(candidates, candidates[:0], np.empty((0, design.shape[1])))

    chosen = _earliest_spanning_columns(np.linalg.svd(in_noise_units, full_matrices=False).Vh[:rank])
    independent, dependent = candidates[chosen], candidates[~chosen]
    q, r = np.linalg.qr(unit[:, independent])
    shares = np.linalg.solve(r, q.T @ unit[:, dependent]).T
    shares[np.abs(shares) < np.maximum(NEGLIGIBLE_SHARE, noise[dependent, None] / 10)] = 0.0
    relations = np.zeros((len(dependent), design.shape[1]))
    relations[:, independent] = shares * lengths[dependent, None] / lengths[independent]
    return Rank(independent, dependent, relations)


def _earliest_spanning_columns(row_space: Floats) -> Flags:
    """Gram-Schmidt from the left, so that a later column is the one called redundant."""
    rank, count = row_space.shape
    chosen = np.zeros(count, dtype=bool)
    basis = np.zeros((rank, rank))
    found = 0
    for index, column in enumerate(row_space.T):
        rest = column - (basis[:found] @ column) @ basis[:found]
        size = np.linalg.norm(rest)
        # The rows are orthonormal, so any bound below 1/√count finds exactly `rank` columns.
        if found < rank and size > 0.01 / np.sqrt(count):
            basis[found] = rest / size
            chosen[index] = True
            found += 1
    return chosen


def unexplained_shares(centred_triangle: Floats) -> Floats:
    """For each column, 1 − R² of its fit on the others: the inverse of its variance inflation factor."""
    unit = centred_triangle / np.linalg.norm(centred_triangle, axis=0)
    return np.asarray(1 / np.square(np.linalg.inv(unit)).sum(axis=1))
