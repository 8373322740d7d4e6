"""Choosing the learning rate α."""

import math

import numpy as np

from lrviz.regression import Floats
from lrviz.regression.batch import BatchRun, first_step_after
from lrviz.regression.looped import DEFAULT_CAP
from lrviz.regression.problem import Problem
from lrviz.regression.run import Stop

COURSE_LADDER = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)


def rung(index: int) -> float:
    """…, 0.1, 0.3, 1, 3, …, with 1 at index 0."""
    return float(f"{3 if index % 2 else 1}e{index // 2}")


def rung_index_below(ceiling: float) -> int:
    if not math.isfinite(ceiling):
        return 0
    index = 2 * math.floor(math.log10(max(ceiling, 1e-305))) + 2
    while rung(index) > ceiling * (1 + 1e-12):
        index -= 1
    return index


def rung_below(ceiling: float) -> float:
    return rung(rung_index_below(ceiling))


def auto_alpha(problem: Problem) -> float:
    return rung_below(0.45 * problem.alpha_limit)


def fastest_alpha(problem: Problem) -> float:
    """Nearer the limit than 0.9, the curve looks stuck."""
    if len(problem.curvatures) == 0:
        return 1.0
    return min(2 / float(problem.curvatures[0] + problem.curvatures[-1]), 0.9 * problem.alpha_limit)


def ladder(limit: float) -> tuple[float, ...]:
    """The course's rungs where they straddle the limit, or else as many around it."""
    if COURSE_LADDER[2] < limit < COURSE_LADDER[-1]:
        return COURSE_LADDER
    top = rung_index_below(limit) + 2
    return tuple(rung(index) for index in range(top - len(COURSE_LADDER) + 1, top + 1))


def auto_alpha_on_batches(problem: Problem, batch_size: int) -> float:
    """Small enough that noise adds a few percent to the cost, and that no single row throws the line off."""
    extremes = np.abs(problem.scaling.apply(np.array([problem.data.low[:-1], problem.data.high[:-1]])))
    longest_row = 1 + float(np.square(extremes.max(axis=0)).sum())
    mean_row = float(problem.curvatures.sum()) or 1.0
    return rung_below(min(batch_size * min(0.1 / mean_row, 2 / longest_row), 0.45 * problem.alpha_limit))


def auto_alpha_for_adam(problem: Problem, start: Floats) -> float:
    """Adam moves each parameter by about α a step, whatever the gradient, so α follows the distance."""
    distance = float(np.abs(problem.minimum(start).scaled - start).max())
    return rung_below(distance / 10) if distance > 0 else 0.01


def steps_to_reach_noise(problem: Problem, start: Floats, alpha: float) -> int:
    """Twice the steps that batch descent needs at this α to come within 1% of the lowest cost."""
    smooth = BatchRun(problem, start, alpha, Stop(steps=0))
    near = 0.01 * max(problem.lowest_cost, 1e-4 * float(problem.cost(start)))
    needed = first_step_after(lambda steps: smooth.excess(steps) > near, DEFAULT_CAP)
    return int(min(max(2 * needed, 100), DEFAULT_CAP))
