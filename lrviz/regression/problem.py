"""The cost J(θ) = (1/2m) Σ (f(x) − y)² + (λ/2m) Σ wⱼ² in scaled units, its gradient and its minimum."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrviz.regression import Floats
from lrviz.regression.reduction import Reduction, square_triangle
from lrviz.regression.scaling import Scaling

ROUNDING = 8 * np.finfo(np.float64).eps
CONVERGED_WITHIN = 1e-6


@dataclass(frozen=True, eq=False)
class Parameters:
    """The same model in both units."""

    scaled: Floats
    file: Floats


def _with_penalty(triangle: Floats, lam: float, weight_sizes: Floats | float) -> Floats:
    """Ridge is least squares with one more row for each weight, and none for b."""
    if lam == 0:
        return triangle
    penalty = np.zeros((len(triangle) - 2, len(triangle)))
    np.fill_diagonal(penalty[:, 1:], np.sqrt(lam) * weight_sizes)
    return np.vstack([triangle, penalty])


def solve_normal_equation(
    data: Reduction, scaling: Scaling, lam: float, intercept: bool
) -> tuple[Parameters, float]:
    """A minimum and its cost, by back-substitution. Going through XᵀX would square the condition number."""
    theta = np.zeros(data.feature_count + 1)
    solved = np.arange(0 if intercept else 1, len(theta)) if lam else data.rank(intercept).independent
    system = _with_penalty(data.triangle if intercept else data.shifted(0.0), lam, scaling.divisor)
    triangle = square_triangle(system[:, [*solved, -1]])
    theta[solved] = np.linalg.solve(triangle[:-1, :-1], triangle[:-1, -1])
    scaled = np.concatenate([theta[:1], theta[1:] * scaling.divisor])
    if intercept:
        scaled[0] += data.mean[-1] - theta[1:] @ (data.mean[:-1] - scaling.shift)
        theta[0] += data.mean[-1] - theta[1:] @ data.mean[:-1]
    residual = abs(triangle[-1, -1])
    perfect = residual <= ROUNDING * np.linalg.norm(system[:, -1])
    return Parameters(scaled, theta), 0.0 if perfect else float(residual**2 / (2 * data.rows))


class Problem:
    """J is a bowl: J(θ) = lowest_cost + ½ ‖pull − stretch·θ‖², with one term for each principal direction."""

    def __init__(self, data: Reduction, scaling: Scaling, lam: float = 0.0, intercept: bool = True) -> None:
        self.data, self.scaling, self.lam, self.intercept = data, scaling, lam, intercept
        self.size = data.feature_count + 1
        self.free = np.arange(0 if intercept else 1, self.size)
        self.rank = data.rank(intercept)
        self.unique = lam > 0 or len(self.rank.dependent) == 0
        self._one_minimum, self.lowest_cost = solve_normal_equation(data, scaling, lam, intercept)

        sizes, self.directions, self.pull, out_of_reach = self._principal_directions()
        self.curvatures = sizes**2  # the Hessian's eigenvalues, largest first
        self.stretch = sizes[:, None] * self.directions
        self.alpha_limit = 2 / float(self.curvatures[0]) if len(sizes) else np.inf

        # Columns that are only too alike have no exact relation, and moving along it would change the cost.
        self._exactly_related = True
        if not self.unique:
            reached = float(data.fit_cost(self.minimum(np.zeros(self.size)).file))
            if abs(reached - self.lowest_cost) > 1e-9 * self.lowest_cost + 1e-20 * float(
                self.pull @ self.pull
            ):
                self._exactly_related, self.lowest_cost = False, out_of_reach

    @property
    def condition(self) -> float:
        """The Hessian's largest eigenvalue over its smallest, among the directions that descent moves in."""
        return float(self.curvatures[0]) / float(self.curvatures[-1]) if len(self.curvatures) else 1.0

    def scaled_triangle(self) -> Floats:
        """The triangle of [1, X′, y]: the design that descent sees, and its target."""
        triangle = self.data.shifted(self.scaling.shift)
        triangle[:, 1:-1] /= self.scaling.divisor
        return triangle

    def normal_matrices(self) -> tuple[Floats, Floats]:
        """XᵀX + λI (none for b) and Xᵀy, to look at. Nothing is solved through them."""
        system = _with_penalty(self.scaled_triangle(), self.lam, 1.0)
        products = system[:, self.free].T @ system[:, [*self.free, -1]]
        sizes = np.linalg.norm(system[:, [*self.free, -1]], axis=0)
        rounding = np.abs(products) < 1e-13 * np.outer(sizes[:-1], sizes)  # where centring gives 0
        products[rounding] = 0.0
        return products[:, :-1], products[:, -1]

    def _principal_directions(self) -> tuple[Floats, Floats, Floats, float]:
        """From the SVD, which keeps small singular values when the largest columns come first.

        The last value is the cost that no move along these directions removes.
        """
        system = _with_penalty(self.scaled_triangle(), self.lam, 1.0) / np.sqrt(self.data.rows)
        order = self.free[np.argsort(-np.linalg.norm(system[:, self.free], axis=0), kind="stable")]
        triangle = square_triangle(system[:, [*order, -1]])
        left, sizes, right = np.linalg.svd(triangle[:-1, :-1])
        rank = len(self.free if self.lam else self.rank.independent)
        kept = min(rank, int(np.count_nonzero(sizes**2)))  # descent never moves along the rest
        directions = np.zeros((kept, self.size))
        directions[:, order] = right[:kept]
        pull = triangle[:-1, -1] @ left
        return (
            sizes[:kept],
            directions,
            pull[:kept],
            0.5 * float(triangle[-1, -1] ** 2 + pull[kept:] @ pull[kept:]),
        )

    def shortfall(self, theta: Floats) -> Floats:
        """What is left to gain along each principal direction, with rounding noise taken out."""
        left = self.pull - theta @ self.stretch.T
        noise = ROUNDING * (np.linalg.norm(self.pull) + np.abs(theta) @ np.abs(self.stretch.T))
        return np.where(np.abs(left) < noise, 0.0, left)

    def cost(self, theta: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(self.lowest_cost + 0.5 * np.square(self.shortfall(theta)).sum(axis=-1))

    def gradient(self, theta: Floats) -> Floats:
        return (theta @ self.stretch.T - self.pull) @ self.stretch

    def penalty(self, theta: Floats) -> Floats:
        with np.errstate(over="ignore"):
            shrunk = np.sqrt(self.lam / (2 * self.data.rows)) * theta[..., 1:]
            return np.asarray(np.square(shrunk).sum(axis=-1))

    def in_both_units(self, scaled: Floats) -> Parameters:
        return Parameters(scaled, self.scaling.to_file_units(scaled))

    def minimum(self, start: Floats) -> Parameters:
        """The normal equation's answer. Of many minima, the one nearest the start, where descent ends."""
        if self.unique:
            return self._one_minimum
        if not self._exactly_related:
            return self.in_both_units(
                start + self.shortfall(start) / np.sqrt(self.curvatures) @ self.directions
            )
        level = np.linalg.qr(self.scaling.to_scaled_units(self.rank.null_vectors()).T).Q
        some = self._one_minimum.scaled
        return self.in_both_units(some + level @ ((start - some) @ level))

    @cached_property
    def natural_sizes(self) -> Parameters:
        """How large each parameter would ordinarily be on this data: σy/σx for a weight, σy for b."""
        spread = np.where(self.data.deviation > 0, self.data.deviation, np.abs(self.data.mean))
        spread[spread == 0] = 1.0
        file = spread[-1] / np.concatenate([[1.0], spread[:-1]])
        return Parameters(file * np.concatenate([[1.0], self.scaling.divisor]), file)

    def tolerances(self, minimum: Parameters) -> Parameters:
        """How near the minimum a parameter must be to count as converged."""
        natural = self.natural_sizes
        return Parameters(
            CONVERGED_WITHIN * np.maximum(np.abs(minimum.scaled), CONVERGED_WITHIN * natural.scaled),
            CONVERGED_WITHIN * np.maximum(np.abs(minimum.file), CONVERGED_WITHIN * natural.file),
        )
