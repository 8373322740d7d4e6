"""What every run of an optimizer can answer, however it is computed."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from lrviz.regression import Flags, Floats
from lrviz.regression.problem import Parameters, Problem

DIVERGED_AT = 100  # times the cost at the start
FEWEST_DIVERGING_STEPS = 10
LARGEST_COST = 1e300

Status = Literal["converged", "unfinished", "diverged"]
Ending = Literal[
    "converged", "steps", "epsilon", "diverged", "overflow", "bounces", "cap", "noise", "stalled"
]


@dataclass(frozen=True)
class Stop:
    """After `steps` updates; or once J fell by less than `epsilon` over `window` steps; or when converged."""

    steps: int | None = None
    epsilon: float | None = None
    window: int = 1


class Run(ABC):
    last: int  # the number of updates
    ending: Ending
    status: Status
    first_rise: int | None  # the first step, up to `last`, whose cost is above that of the step before

    def __init__(self, problem: Problem, start: Floats, alpha: float) -> None:
        self.problem, self.start, self.alpha = problem, start, alpha
        self.minimum = problem.minimum(start)

    @abstractmethod
    def thetas(self, steps: Floats) -> Floats:
        """Scaled parameters after each of these numbers of updates, one row each."""

    @abstractmethod
    def costs(self, steps: Floats) -> Floats: ...

    def gradients(self, steps: Floats) -> Floats:
        return self.problem.gradient(self.thetas(steps))

    @cached_property
    def _tolerances(self) -> Parameters:
        return self.problem.tolerances(self.minimum)

    def _too_far(self, errors: Floats) -> Flags:
        """For each row of differences from the minimum: is some parameter, in either unit, not converged?"""
        with np.errstate(over="ignore", invalid="ignore"):
            near = np.abs(errors) <= self._tolerances.scaled
            near &= np.abs(self.problem.scaling.to_file_units(errors)) <= self._tolerances.file
        return np.asarray(~near.all(axis=-1))

    def telling_steps(self, count: int = 400) -> Floats:
        """Steps that draw the run well: all the early ones, then pairs, so that a zigzag keeps both sides."""
        if self.last <= count:
            return np.arange(self.last + 1.0)
        early = count // 4
        spread = np.concatenate(
            [np.geomspace(early, self.last - 1, count // 4), np.linspace(early, self.last - 1, count // 8)]
        )
        even = 2 * np.floor(spread / 2)
        return np.unique(np.concatenate([np.arange(early), even, even + 1, [self.last]]))
