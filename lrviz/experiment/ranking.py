"""How much each column would improve the present model, or what the model would lose without it.

A gain is the rise in R² to expect on new rows, by generalized cross-validation: a fit with p parameters on m rows
has its squared error divided by (1 − p/m)². So a column earns nothing merely by having many levels. λ is left aside.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lrviz.document.rules import can_be_feature
from lrviz.document.setup import Data, Feature, Settings
from lrviz.document.usable import why_passed_over
from lrviz.errors import Progress
from lrviz.experiment.design import Design, design_for
from lrviz.regression import Flags, Floats
from lrviz.regression.problem import Problem
from lrviz.regression.scaling import learn_scaling
from lrviz.regression.uncertainty import Spread
from lrviz.tables.table import Column

MOST_ROWS, FEWEST_ROWS = 20_000, 4000  # in the sample of a long table, by how wide the work is
MOST_CELLS = 2_000_000
NOTHING_NEW = 1e-10  # of a unit column's squared length


@dataclass(frozen=True)
class ColumnGain:
    column: int
    in_model: bool
    gain: float | None  # with the column, over without it. None where that cannot be judged
    missing: int  # of all the table's rows
    rows_lost: int  # of those in use, by adding the column
    passed_over: str | None  # why "all features" leaves it out


def column_gains(data: Data, settings: Settings, progress: Progress = lambda _: None) -> list[ColumnGain]:
    """Every column but the target: those in the model, then the usable ones, then the rest, each by gain."""
    # With no feature the model is the mean, which a constant term stands for.
    constant = settings.but(features=(Feature(settings.target, "power", number=0),), degree=1, intercept=True)
    model = settings if settings.features else constant
    design = design_for(data, model)
    fit, gains = _present_fit(design, model.intercept), []
    for index, column in enumerate(design.table.columns):
        progress(index / len(design.table.columns))
        if index == design.target:
            continue
        if in_model := index in design.inputs:
            gain = fit.loss_without(index)
        else:
            gain = fit.gain_with(column, settings.degree) if can_be_feature(column) else None
        lost, unusable = rows_lost(design, index), why_passed_over(data.table, settings.target, index)
        gains.append(ColumnGain(index, in_model, gain, column.missing_count, lost, unusable))
    return sorted(
        gains,
        key=lambda one: (not one.in_model, bool(one.passed_over), one.gain is None, -(one.gain or 0.0)),
    )


def rows_lost(design: Design, index: int) -> int:
    """How many of the rows in use lack this column."""
    column = design.table.columns[index]
    if not column.missing_count:
        return 0
    missing = np.isnan(column.values)
    parts = [rows for rows in (design.training, design.held_out) if rows]
    return sum(int(np.count_nonzero(missing if rows.ids is None else missing[rows.ids])) for rows in parts)


def _expected_error(squares: float, rows: int, parameters: int) -> float:
    return max(squares, 0.0) / rows / (1 - parameters / rows) ** 2


def _inverse_root(products: Floats) -> Floats:
    """W such that columns with these products, times W, are orthonormal. Those that add nothing are dropped."""
    sizes, directions = np.linalg.eigh(products)
    kept = sizes > NOTHING_NEW
    return np.asarray(directions[:, kept] / np.sqrt(sizes[kept]))


class _Fit:
    """The model without λ, and its errors on a sample of the training rows."""

    def __init__(self, design: Design, intercept: bool) -> None:
        data, rows = design.reduction, design.training
        self.design = design
        self.problem = Problem(data, learn_scaling(data, "z-score", 0, intercept), 0.0, intercept)
        self.theta, self.spread = self.problem.minimum(np.zeros(self.problem.size)), Spread(self.problem)
        self.variance = float(data.deviation[-1] ** 2 + (0 if intercept else data.mean[-1] ** 2))
        width = max(self.problem.size, len(design.table.columns))
        positions = rows.sample(min(max(MOST_CELLS // width, FEWEST_ROWS), MOST_ROWS))
        features = rows.features(positions)
        self.table_rows = rows.table_rows(positions)
        self.basis = self.spread.whitened(features)
        self.errors = rows.target[positions] - self.problem.predict(features, self.theta)
        self.products = self.basis.T @ self.basis
        self._refits: dict[bytes, tuple[Floats, Floats]] = {}

    def loss_without(self, column: int) -> float | None:
        problem, terms = self.problem, self.design.terms
        rows, parameters = problem.data.rows, len(problem.rank.independent)
        if rows <= parameters or not self.variance:
            return None
        own = [index + 1 for index, term in enumerate(terms) if column in term.feature.columns]
        # The fit is held to weights of 0 for these terms, save where a redundant term can take theirs over.
        held = np.eye(len(own))
        if not problem.unique:
            flat = problem.flat_directions / np.linalg.norm(problem.flat_directions, axis=1, keepdims=True)
            sizes, directions = np.linalg.eigh(flat[:, own].T @ flat[:, own])
            held = directions[:, sizes < NOTHING_NEW].T
        held = held * problem.scaling.divisor[np.array(own) - 1]
        shift, _, freed, _ = np.linalg.lstsq(held @ self.spread.root[own], held @ self.theta.file[own])
        squares = 2 * rows * problem.lowest_cost
        without = _expected_error(squares + float(shift @ shift), rows, parameters - int(freed))
        return (without - _expected_error(squares, rows, parameters)) / self.variance

    def gain_with(self, column: Column, degree: int) -> float | None:
        """Judged on the rows that have the column, and credited for their share only."""
        values = column.values[self.table_rows]
        known = np.isfinite(values)
        rows = int(known.sum())
        if rows < 2 or not self.variance:
            return None
        whitener, errors = self._refit(known)
        terms = np.zeros((len(values), 0))
        if np.ptp(values[known]) > 0:
            terms = _unit_terms(column, values, known, degree, self.problem.intercept)
        shared = terms.T @ self.basis @ whitener
        new = _inverse_root(terms.T @ terms - shared @ shared.T)
        before, after = whitener.shape[1], whitener.shape[1] + new.shape[1]
        if rows <= after:
            return None
        squares, explained = float(errors @ errors), float(np.square(errors @ terms @ new).sum())
        saved = _expected_error(squares, rows, before) - _expected_error(squares - explained, rows, after)
        return saved / self.variance * rows / len(values)

    def _refit(self, known: Flags) -> tuple[Floats, Floats]:
        """What makes the basis orthonormal on these rows, and the errors of the model refitted to them."""
        key = np.packbits(known).tobytes()
        if key not in self._refits:
            lacking = self.basis[~known]
            whitener = _inverse_root(self.products - lacking.T @ lacking)
            correction = whitener @ (self.errors * known @ self.basis @ whitener)
            self._refits[key] = whitener, (self.errors - self.basis @ correction) * known
        return self._refits[key]


_present_fit = lru_cache(maxsize=1)(_Fit)


def _unit_terms(column: Column, values: Floats, known: Flags, degree: int, intercept: bool) -> Floats:
    """Columns of length 1 that span what this one would add. They are 0 where it is missing."""
    if column.kind == "text":
        terms = (np.unique(values[known])[:, None] == values).astype(np.float64)
    else:
        x = values / np.abs(values[known]).max()
        x = np.where(known, x - x[known].mean() * intercept, 0.0)
        terms = np.cumprod(np.tile(x / np.abs(x).max(), (degree, 1)), axis=0)
    return np.asarray((terms / np.linalg.norm(terms, axis=1, keepdims=True)).T)
