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


class Problem:
    """J is a bowl: J(θ) = lowest_cost + ½ ‖pull − stretch·θ‖², with one term for each principal direction."""

    def __init__(self, data: Reduction, scaling: Scaling, lam: float = 0.0, intercept: bool = True) -> None:
        self.data, self.scaling, self.lam, self.intercept = data, scaling, lam, intercept
        self.size = data.feature_count + 1
        self.free = np.arange(0 if intercept else 1, self.size)
        self.rank = data.rank(intercept)
        self.unique = lam > 0 or len(self.rank.dependent) == 0
        self._solved = self.free if lam > 0 else self.rank.independent
        self._one_minimum, self.lowest_cost = self._solve()

        sizes, self.directions, self.pull = self._principal_directions()
        self.curvatures = sizes**2  # the Hessian's eigenvalues, largest first
        self.stretch = sizes[:, None] * self.directions
        self.alpha_limit = 2 / float(self.curvatures[0]) if len(sizes) else np.inf

    @property
    def condition(self) -> float:
        """The Hessian's largest eigenvalue over its smallest, among the directions that descent moves in."""
        return float(self.curvatures[0]) / float(self.curvatures[-1]) if len(self.curvatures) else 1.0

    def _with_penalty(self, triangle: Floats, weight_sizes: Floats | float) -> Floats:
        """Ridge is least squares with one more row for each weight, and none for b."""
        if self.lam == 0:
            return triangle
        penalty = np.zeros((self.size - 1, self.size + 1))
        np.fill_diagonal(penalty[:, 1:], np.sqrt(self.lam) * weight_sizes)
        return np.vstack([triangle, penalty])

    def _solve(self) -> tuple[Parameters, float]:
        """Back-substitution on the triangle. Going through XᵀX would square the condition number."""
        data, solved = self.data, self._solved
        system = self._with_penalty(
            data.triangle if self.intercept else data.shifted(0.0), self.scaling.divisor
        )
        triangle = square_triangle(system[:, [*solved, -1]])
        theta = np.zeros(self.size)
        theta[solved] = np.linalg.solve(triangle[:-1, :-1], triangle[:-1, -1])
        scaled = np.concatenate([theta[:1], theta[1:] * self.scaling.divisor])
        if self.intercept:
            scaled[0] += data.mean[-1] - theta[1:] @ (data.mean[:-1] - self.scaling.shift)
            theta[0] += data.mean[-1] - theta[1:] @ data.mean[:-1]
        residual = abs(triangle[-1, -1])
        perfect = residual <= ROUNDING * np.linalg.norm(system[:, -1])
        return Parameters(scaled, theta), 0.0 if perfect else float(residual**2 / (2 * data.rows))

    def scaled_triangle(self) -> Floats:
        """The triangle of [1, X′, y]: the design that descent sees, and its target."""
        triangle = self.data.shifted(self.scaling.shift)
        triangle[:, 1:-1] /= self.scaling.divisor
        return triangle

    def _principal_directions(self) -> tuple[Floats, Floats, Floats]:
        """From the SVD, which keeps small singular values when the largest columns come first."""
        system = self._with_penalty(self.scaled_triangle(), 1.0) / np.sqrt(self.data.rows)
        order = self.free[np.argsort(-np.linalg.norm(system[:, self.free], axis=0), kind="stable")]
        triangle = square_triangle(system[:, [*order, -1]])
        left, sizes, right = np.linalg.svd(triangle[:-1, :-1])
        kept = min(len(self._solved), int(np.count_nonzero(sizes**2)))  # descent never moves along the rest
        directions = np.zeros((kept, self.size))
        directions[:, order] = right[:kept]
        return sizes[:kept], directions, triangle[:-1, -1] @ left[:, :kept]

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
