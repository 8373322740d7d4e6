"""One set of settings, carried out: its problem, its run and the numbers at any step."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from lrviz.document.setup import Data, Settings
from lrviz.errors import InputError, Progress
from lrviz.experiment.design import Design, Rows, design_for
from lrviz.regression import Floats
from lrviz.regression.landscape import reachable_points
from lrviz.regression.methods import Method, method_of
from lrviz.regression.problem import Parameters, Problem, rounding_share, steadied
from lrviz.regression.reduction import Reduction
from lrviz.regression.run import LARGEST_COST, Stop
from lrviz.regression.scaling import ScalingKind, blend, learn_scaling

VISIBLE_ROUNDING = 1e-7  # in ŷ, over the fit's own errors


@dataclass(frozen=True, eq=False)
class Outcome:
    """A model, and how well it does."""

    theta: Parameters
    cost: float
    fit_cost: float  # the cost without the penalty: half the mean squared error
    penalty: float
    r2: float | None  # None where the target never varies
    validation_cost: float | None  # the fit cost on the held-out rows
    validation_r2: float | None

    @property
    def validation_rmse(self) -> float | None:
        return None if self.validation_cost is None else math.sqrt(2 * self.validation_cost)

    @property
    def rmse(self) -> float:
        return math.sqrt(2 * self.fit_cost)


class Frame:
    """The numbers at one step, and where to draw while the animation glides on to the next.

    Each is worked out when it is first wanted, since of a compared run little more than its place is.
    """

    def __init__(self, experiment: Experiment, position: float) -> None:
        self.experiment, self.position = experiment, min(position, experiment.run.last)
        self.step = int(self.position)
        self._steps, self._glide = np.array([self.step, self.step + 1.0]), self.position - self.step

    @cached_property
    def _thetas(self) -> Floats:
        return self.experiment.run.thetas(self._steps)

    @cached_property
    def _costs(self) -> list[float]:
        return list(self.experiment.run.costs(self._steps).tolist())

    @cached_property
    def outcome(self) -> Outcome:
        return self.experiment.outcome(self.experiment.problem.parameters(self._thetas[0]), self._costs[0])

    @cached_property
    def gradient(self) -> Floats:
        return np.asarray(self.experiment.run.gradients(self._steps[:1])[0])

    @property
    def following(self) -> Floats:
        """θ′ after the next update."""
        return np.asarray(self._thetas[1])

    @cached_property
    def _in_trace(self) -> slice | None:
        """Where the trace holds this step and the next, which spares a drawing their computation."""
        both = slice(self.taken - 1, self.taken + 1)
        return both if self.experiment.trace.steps[both].tolist() == [self.step, self.step + 1] else None

    @cached_property
    def drawn(self) -> Parameters:
        theta, following = self.experiment.trace.thetas[self._in_trace] if self._in_trace else self._thetas
        return self.experiment.problem.parameters(
            theta + self._glide * (following - theta) if self._glide else theta
        )

    @property
    def drawn_cost(self) -> float:
        cost, following = (
            self.experiment.trace.costs[self._in_trace].tolist() if self._in_trace else self._costs
        )
        return float(cost + self._glide * (following - cost) if self._glide else cost)

    @cached_property
    def taken(self) -> int:
        """How many of the trace's steps lie behind."""
        return self.experiment.trace.count_until(self.position)


@lru_cache(maxsize=8)
def problem_for(
    data: Reduction,
    kind: ScalingKind,
    ddof: int,
    lam: float,
    intercept: bool,
    gliding_from: tuple[ScalingKind, float] | None = None,
) -> Problem:
    scaling = learn_scaling(data, kind, ddof, intercept)
    if gliding_from:
        scaling = blend(data, learn_scaling(data, gliding_from[0], ddof, intercept), scaling, gliding_from[1])
    return Problem(data, scaling, lam, intercept)


@lru_cache(maxsize=4)
def _reachable(problem: Problem, start: tuple[float, ...]) -> Floats:
    return reachable_points(problem, np.array(start))


def r_squared(fit_cost: float, spread: float) -> float | None:
    """1 − (RMSE / spread)², where `spread` is the RMSE of the model to beat. None if that is perfect."""
    return float(1 - 2 * fit_cost / spread**2) if spread**2 else None


class Experiment:
    """A design, its problem, and one method's run on it."""

    def __init__(
        self,
        data: Data,
        settings: Settings,
        progress: Progress = lambda _: None,
        method: type[Method] | None = None,
    ) -> None:
        """`method` runs in place of the one that the settings name."""
        self.data, self.settings = data, settings
        self.design: Design = design_for(data, settings)
        self.problem = problem_for(
            self.design.reduction,
            settings.scaling,
            settings.ddof,
            settings.lam,
            settings.intercept,
            settings.scaling_blend,
        )
        self.start = self._start()
        method = method or method_of(settings)
        self.method = method(self.problem, self.start, settings, self.design.training.cells)
        self.mistake = settings.mistake if self.method.mistake else "none"
        self.closed_form, self.batches = self.method.closed_form, self.method.batches
        self.alpha = settings.alpha or self.auto_alpha
        stop = Stop(
            settings.steps if settings.stop == "steps" else None,
            settings.epsilon if settings.stop == "epsilon" else None,
            settings.window,
        )
        self.run = self.method.run(self.alpha, stop, progress)

    def _start(self) -> Floats:
        start = np.zeros(self.problem.size)
        given = self.settings.start[: self.problem.size]
        start[: len(given)] = given
        start[0] *= self.settings.intercept
        if not self.problem.cost(start) < LARGEST_COST:
            raise InputError("The start is so far out that its cost overflows.", "Start nearer to zero.")
        return start

    @property
    def scaled(self) -> bool:
        return self.settings.scaling != "none" or self.settings.scaling_blend is not None

    @property
    def alpha_limit(self) -> float | None:
        """The α above which the method diverges. None where that is not known exactly."""
        limit = self.method.alpha_limit()
        return limit if math.isfinite(limit) else None

    @cached_property
    def auto_alpha(self) -> float:
        return self.method.auto_alpha()

    @property
    def reachable(self) -> Floats:
        """Points that span where descent goes from this start, at any safe α."""
        return _reachable(self.problem, tuple(self.start.tolist()))

    def predict(self, features: Floats, theta: Parameters) -> Floats:
        """ŷ for each row of features in the file's units. Accurate at any offset, unlike w·x + b."""
        return self.problem.predict(features, theta)

    def tilted(self, theta: Parameters, weight: int, slope: float, pivot: float) -> Floats:
        """Scaled parameters for θ's line, made steeper by `slope` about the place where its input is `pivot`."""
        scaling, term = self.problem.scaling, self.design.terms[weight - 1]
        scaled = theta.scaled.copy()
        scaled[weight] += slope * scaling.divisor[weight - 1]
        if self.problem.intercept:
            feature = term.evaluate({term.feature.column: np.array([pivot])})[0]
            scaled[0] -= slope * (feature - scaling.shift[weight - 1])
        return scaled

    def outcome(self, theta: Parameters, cost: float) -> Outcome:
        problem, training, held_out = self.problem, self.design.reduction, self.design.held_out_reduction
        fit_cost = float(problem.fit_cost(theta, training)) if problem.lam else cost
        unseen_cost = float(problem.fit_cost(theta, held_out)) if held_out else None
        return self._scored(theta, cost, fit_cost, unseen_cost)

    def _scored(self, theta: Parameters, cost: float, fit_cost: float, unseen_cost: float | None) -> Outcome:
        problem, training, held_out = self.problem, self.design.reduction, self.design.held_out_reduction
        # Without an intercept the model to beat is ŷ = 0 and not the mean, as in R, statsmodels and NIST.
        spread = math.hypot(training.deviation[-1], 0.0 if problem.intercept else training.mean[-1])
        unseen_r2 = None
        if held_out and unseen_cost is not None:
            unseen_r2 = r_squared(unseen_cost, float(held_out.deviation[-1]))
        penalty = float(problem.penalty(theta.scaled))
        return Outcome(theta, cost, fit_cost, penalty, r_squared(fit_cost, spread), unseen_cost, unseen_r2)

    @cached_property
    def exact(self) -> Outcome:
        """The normal equation's result."""
        problem, design = self.problem, self.design
        theta = steadied(problem.data, self.run.minimum, problem.scaling, problem.lam, problem.intercept)
        if theta is self.run.minimum and rounding_share(problem.data, theta) < VISIBLE_ROUNDING:
            return self.outcome(theta, problem.lowest_cost)
        # The triangle and the curve that is drawn round differently, so the curve itself is measured.
        fit_cost = self._measured(theta, design.training)
        unseen_cost = self._measured(theta, design.held_out) if design.held_out else None
        return self._scored(theta, fit_cost + float(problem.penalty(theta.scaled)), fit_cost, unseen_cost)

    def _measured(self, theta: Parameters, rows: Rows) -> float:
        """Half the mean squared error, from the rows themselves."""
        errors = (self.predict(rows.features(block), theta) - rows.target[block] for block in rows.blocks())
        with np.errstate(over="ignore"):
            return sum(float(part @ part) for part in errors) / (2 * len(rows))

    def can_update(self, step: int) -> bool:
        """Whether the update after this step is known. The closed form knows it even past the run's end."""
        return step < self.run.last or (self.closed_form and self.run.ending != "overflow")

    def frame(self, position: float) -> Frame:
        """The numbers at a step. A position between two steps is drawn between them."""
        return Frame(self, position)

    @cached_property
    def trace(self) -> Trace:
        steps = self.run.sample_steps()
        return Trace(steps, self.run.thetas(steps), self.run.costs(steps))

    def trace_costs(self, rows: Reduction) -> Floats:
        """The cost without the penalty on these rows, at each step of the trace."""
        return self.problem.fit_cost(self.problem.parameters(self.trace.thetas), rows)


@dataclass(frozen=True, eq=False)
class Trace:
    """Enough of a run's steps to draw it."""

    steps: Floats
    thetas: Floats
    costs: Floats

    def count_until(self, position: float) -> int:
        return int(self.steps.searchsorted(position, side="right"))
