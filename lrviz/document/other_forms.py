"""Finds a feature that is only the target in another form, and so predicts it without teaching anything."""

import math
from collections.abc import Callable
from functools import cache, lru_cache, partial

import numpy as np

from lrviz.document import column_names as names
from lrviz.document.survey import survey_of
from lrviz.regression import Floats
from lrviz.tables.table import Table

FEWEST_ROWS = 5  # where the names agree, or the values are the same
FEWEST_ROWS_UNNAMED = 20  # where only a formula links the columns
MOST_BINS = 20

Curve = Callable[[Floats], Floats]
LOG_BASES = (1, 1 / math.log(10), 1 / math.log(2))
POWERS = {0.5: "its square root", 2: "its square", 3: "its cube", -1: "its reciprocal"}
TEMPERATURE_SLOPES = (1, 1.8, 1 / 1.8)


@lru_cache(maxsize=2)
def _forms_in(table: Table) -> Callable[[int, int], str | None]:
    """Every move of a drag asks again. The answers are kept by table, so that few tables are held on to."""
    return cache(partial(_other_form, table))


def other_form_of(table: Table, target: int, column: int) -> str | None:
    """A few words, such as "its logarithm", that end "“column” is “target” in another form: …", or None.

    An exact formula alone proves nothing: exercises and laws of physics are exact too. So the names must
    agree, or else the table must be long, have real names and offer something else to predict from.
    """
    return _forms_in(table)(target, column)


def _other_form(table: Table, target: int, column: int) -> str | None:
    survey = survey_of(table)
    feature, predicted = table.columns[column], table.columns[target]
    both = np.isfinite(survey.values[column]) & np.isfinite(survey.values[target])
    x, y = survey.values[column, both], survey.values[target, both]
    if column == target or predicted.kind != "number" or feature.kind == "date" or len(y) < FEWEST_ROWS:
        return None
    if x.min() == x.max() or y.min() == y.max():
        return None
    related = names.are_related(feature.name, predicted.name)
    has_others = any(
        role == "measure" and index not in (target, column) for index, role in enumerate(survey.roles)
    )
    if feature.kind == "number" and (related or has_others) and np.array_equal(x, y):
        return "an exact copy" if related or len(np.unique(y)) >= FEWEST_ROWS else None
    is_exercise = names.is_placeholder(feature.name) or names.is_unnamed(predicted.name)
    if not related and (is_exercise or not has_others or len(y) < FEWEST_ROWS_UNNAMED):
        return None

    order = np.argsort(y)
    x, y = x[order], y[order]
    with np.errstate(all="ignore"):
        if feature.kind == "number" and _turns_at_most_once(x, y):
            if formula := _formula(x, y, related):
                return formula
            if not names.INPUT.intersection(names.words_of(feature.name)) and _is_rank(x, y, table.row_count):
                return "its rank"
        if _is_binned(x, y, related):
            return "its values sorted into groups"
    return None


def _turns_at_most_once(x: Floats, y: Floats) -> bool:
    """A quick test that spares most columns the rest. A square turns once, and a stray row adds two turns."""
    spread = np.searchsorted(y, y[:: max(len(y) // 24, 1)])
    steps = np.sign(np.diff(x[spread]))
    return int(np.count_nonzero(np.diff(steps[steps != 0]))) <= 3


def _formula(x: Floats, y: Floats, related: bool) -> str | None:
    """The formula that gives x from y, to within the rounding of both."""
    if min(len(set(x.tolist())), len(set(y.tolist()))) < FEWEST_ROWS:
        return None
    x_error, y_error = _rounding(x), _rounding(y)

    def factor(curve: Curve) -> float | None:
        return _factor(x, x_error, curve(y), np.abs(curve(y + y_error) - curve(y)))

    if np.all(np.abs(x - y) <= np.maximum(x_error, y_error) * 1.001) and _factor(x, x_error, y, y_error):
        return "the same values, rounded differently"
    if factor(lambda values: values):
        return "a fixed multiple of it, as if in other units"
    for logarithm, words in ((np.log, "its logarithm"), (np.log1p, "the logarithm of 1 more than it")):
        if found := factor(logarithm):
            return words if _is_near(found, LOG_BASES) else f"{words}, rescaled"
        if _factor(y, y_error, logarithm(x), np.abs(logarithm(x + x_error) - logarithm(x))):
            return "the same values before the logarithm was taken"
    for power in (*POWERS, _slope(np.log(y), np.log(x))):
        if found := factor(lambda values: values**power):  # noqa: B023
            words = POWERS.get(power, "a power of it")
            return words if _is_near(found, (1,)) else f"{words}, rescaled"
    slope = _factor(x - x.mean(), x_error, y - y.mean(), y_error)
    if slope and (related or _is_near(abs(slope), TEMPERATURE_SLOPES)):
        return "the same values on another scale"
    return None


def _rounding(values: Floats) -> Floats:
    """How far each value may be from the true one: half the last decimal, or the sixth digit."""
    for decimals in range(7):
        if np.allclose(values, values.round(decimals), rtol=1e-12, atol=0):
            return np.maximum(0.5 * 10.0**-decimals, 5e-6 * np.abs(values))
    return 5e-6 * np.abs(values) + 1e-9 * float(np.abs(values).max())


def _factor(x: Floats, x_error: Floats, f: Floats, f_error: Floats) -> float | None:
    """The k for which x = k·f in 99 rows of 100, within errors that are small beside the spread of x."""
    usable = np.isfinite(f) & np.isfinite(f_error) & (f != 0)
    if usable.sum() < max(0.5 * len(f), FEWEST_ROWS - 1):
        return None
    ratios = np.sort(x[usable] / f[usable])
    rough = ratios[len(ratios) // 2]
    errors = x_error + abs(rough) * f_error
    usable &= np.abs(x - rough * f) <= 10 * errors
    weighted = f[usable] / errors[usable] ** 2
    k = float(weighted @ x[usable] / (weighted @ f[usable]))
    agrees = np.abs(x - k * f) <= 1.25 * errors
    return k if agrees.mean() >= 0.99 and errors[agrees].mean() <= 0.4 * x.std() else None


def _slope(x: Floats, y: Floats) -> float:
    both = np.isfinite(x) & np.isfinite(y)
    return float(np.cov(x[both], y[both])[0, 1] / x[both].var(ddof=1)) if both.sum() > 2 else math.nan


def _is_near(value: float, choices: tuple[float, ...]) -> bool:
    return any(math.isclose(value, choice, rel_tol=0.005) for choice in choices)


def _is_rank(x: Floats, y: Floats, row_count: int) -> bool:
    """Whether x numbers the rows in the order of y, from either end. Ties may be settled in any way."""
    distinct = np.count_nonzero(np.diff(y)) + 1
    if distinct < 2 * FEWEST_ROWS or (2 * x % 1).any() or not 0 <= x.min() <= 2 + row_count / 10:
        return False
    if not distinct - 1 <= x.max() <= row_count:
        return False
    return any(bool(np.all(np.diff(ranks[np.lexsort((ranks, y))]) >= 0)) for ranks in (x, -x))


def _is_binned(x: Floats, y: Floats, related: bool) -> bool:
    """Whether each value of x has a stretch of the sorted y to itself, cut where y has no gap of its own.

    Groups that truly lie apart, such as mice and elephants by weight, are an honest feature.
    """
    cuts = np.flatnonzero(np.diff(x))
    if len(cuts) >= MOST_BINS or len(set(x[cuts]) | {x[-1]}) <= len(cuts) or np.any(y[cuts] == y[cuts + 1]):
        return False
    sizes = np.diff([-1, *cuts, len(x) - 1])
    log_orders = math.lgamma(len(x) + 1) - sum(math.lgamma(size + 1) for size in sizes)
    levels = np.unique(y)
    if log_orders < (5 if related else 16) or len(x) < 3 * len(sizes) or len(levels) <= len(sizes):
        return False  # it could be chance
    gaps = np.diff(levels)
    at_cuts = np.searchsorted(levels, y[cuts])
    within = np.delete(np.arange(len(gaps)), at_cuts)
    usual = [gaps[within[np.argsort(np.abs(within - cut))[:10]]].mean() for cut in at_cuts]
    return related or bool(np.median(gaps[at_cuts] / usual) <= (5 if len(cuts) == 1 else 3))
