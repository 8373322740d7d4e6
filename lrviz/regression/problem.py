"""The cost J, its gradient and its minimum, as in textbook.py, but from a small triangle and not the rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrviz.regression import Floats
from lrviz.regression.reduction import Reduction, square_triangle
from lrviz.regression.scaling import Scaling

ROUNDING = 8 * np.finfo(np.float64).eps
SPOILT = 1e-4  # rounding errors, over the fit's own
ALL_BUT_PERFECT = 1e-6  # of the target's spread
SMALLEST_SINGULAR_VALUE = 1e-150  # its square is still a number


@dataclass(frozen=True, eq=False)
class Parameters:
    """One model θ = (b, w), written three ways."""

    scaled: Floats  # for the scaled features: what descent updates
    file: Floats  # in the file's units: what people read
    centred: Floats  # for x and y less their training means: what predicts, since no offset cancels in it


def _from_centred(centred: Floats, data: Reduction, scaling: Scaling, intercept: bool) -> Parameters:
    weights, means = centred[1:], data.mean[:-1]
    scaled_b, b = (
        data.mean[-1] + (centred[0] - weights @ (means - shift)) if intercept else 0.0
        for shift in (scaling.shift, 0.0)
    )
    return Parameters(np.append(scaled_b, weights * scaling.divisor), np.append(b, weights), centred)


def with_penalty(triangle: Floats, lam: float, weight_sizes: Floats | float) -> Floats:
    """Add ridge's rows to a least squares system: one for each weight, and none for b."""
    if lam == 0:
        return triangle
    penalty = np.zeros((len(triangle) - 2, len(triangle)))
    np.fill_diagonal(penalty[:, 1:], np.sqrt(lam) * weight_sizes)
    return np.vstack([triangle, penalty])


def solve_normal_equation(
    data: Reduction, scaling: Scaling, lam: float, intercept: bool, *, independent_only: bool = False
) -> tuple[Parameters, float]:
    """A minimum and its cost: textbook.normal_equation, by back-substitution.

    Going through XᵀX would square the condition number.
    """
    centred = np.zeros(data.feature_count + 1)
    every = np.arange(0 if intercept else 1, len(centred))
    solved = every if lam and not independent_only else data.rank(intercept).independent
    system = with_penalty(data.triangle if intercept else data.shifted(0.0), lam, scaling.divisor)
    system = system[:, [*solved, -1]]
    triangle = square_triangle(system)
    centred[solved] = np.linalg.solve(triangle[:-1, :-1], triangle[:-1, -1])
    residual = triangle[-1, -1]
    if not intercept:  # ŷ − y at the means is the mean error, which the system's first row holds
        first_error = -np.linalg.qr(system).Q[0, -1] * residual
        centred[0] = (first_error - data.triangle[0, 1:] @ np.append(centred[1:], -1)) / data.triangle[0, 0]
    perfect = abs(residual) <= ROUNDING * np.linalg.norm(data.triangle[:, -1])
    cost = 0.0 if perfect else float(residual**2 / (2 * data.rows))
    return _from_centred(centred, data, scaling, intercept), cost


def rounding_share(data: Reduction, theta: Parameters) -> float:
    """How large rounding errors in ŷ are beside the fit's own. Large weights that cancel make them large."""
    lengths = np.linalg.norm(data.triangle[:, 1:], axis=0)
    errors = np.sqrt(2 * data.rows * data.fit_cost(theta.centred, data.mean))
    rounding = np.finfo(np.float64).eps * np.abs(theta.centred[1:]) @ lengths[:-1]
    return float(rounding / max(errors, ALL_BUT_PERFECT * lengths[-1])) if lengths[-1] else 0.0


def steadied(data: Reduction, theta: Parameters, scaling: Scaling, lam: float, intercept: bool) -> Parameters:
    """θ, unless it fits rounding errors, as it can when λ is too weak to hold terms that are too alike.

    The answer is then that of the terms which can be told apart.
    """
    if lam and rounding_share(data, theta) > SPOILT:
        return solve_normal_equation(data, scaling, lam, intercept, independent_only=True)[0]
    return theta


class Problem:
    """J over the scaled parameters, as a bowl: J(θ) = lowest_cost + ½ ‖residuals(θ)‖².

    `directions` are the Hessian's eigenvectors and `curvatures` its eigenvalues, largest first. There is one
    residual for each direction, and hessian_rootᵀ · hessian_root is the Hessian.
    """

    def __init__(self, data: Reduction, scaling: Scaling, lam: float = 0.0, intercept: bool = True) -> None:
        self.data, self.scaling, self.lam, self.intercept = data, scaling, lam, intercept
        self.size = data.feature_count + 1
        self.free = np.arange(0 if intercept else 1, self.size)
        self.rank = data.rank(intercept)
        self.unique = lam > 0 or len(self.rank.dependent) == 0
        self._one_minimum, self.lowest_cost = solve_normal_equation(data, scaling, lam, intercept)
        self.mean_row = np.append(1.0, scaling.apply(data.mean[:-1]))
        # θ is measured from the flat line at y's mean, so that an offset in y costs no digits.
        self._flat_line = np.append(data.mean[-1] * intercept, np.zeros(data.feature_count))

        # The SVD keeps small singular values when the largest columns come first.
        system = self._least_squares_system()
        order = self.free[np.argsort(-np.linalg.norm(system[:, self.free], axis=0), kind="stable")]
        triangle = square_triangle(system[:, [*order, -1]])[: min(len(order), len(system))]
        left, sizes, right = np.linalg.svd(triangle[:, :-1], full_matrices=False)
        sizes = np.maximum(sizes, SMALLEST_SINGULAR_VALUE)
        self.directions = np.zeros((len(sizes), self.size))
        self.directions[:, order] = right
        self.curvatures = sizes**2
        self.hessian_root = sizes[:, None] * self.directions
        if intercept:  # b's column can be far smaller than the SVD's errors in the others
            self.hessian_root[:, 0] = triangle[:, order.argmin()] @ left
        self._rotated_target = triangle[:, -1] @ left
        self.alpha_limit = 2 / float(self.curvatures[0]) if len(sizes) else np.inf

    def _scaled_triangle(self) -> Floats:
        """The triangle of [1, X′, y]: the design that descent sees, and its target."""
        triangle = self.data.shifted(self.scaling.shift)
        triangle[:, 1:-1] /= self.scaling.divisor
        return triangle

    def _least_squares_system(self) -> Floats:
        """[A, t] such that J(θ) = ½ ‖A (θ − flat line) − t‖² + a constant."""
        system = self._scaled_triangle()
        if self.intercept:
            system[:, -1] = self.data.triangle[:, -1]
        if not self.unique:  # what a dependent column has beyond the others is only rounding
            system = np.linalg.qr(system[:, self.rank.independent]).Q.T @ system
        return np.asarray(with_penalty(system, self.lam, 1.0) / np.sqrt(self.data.rows))

    @property
    def condition(self) -> float:
        """The Hessian's largest eigenvalue over its smallest, among the directions that descent moves in."""
        return float(self.curvatures[0]) / float(self.curvatures[-1]) if len(self.curvatures) else 1.0

    def normal_matrices(self) -> tuple[Floats, Floats]:
        """XᵀX + λL and Xᵀy, to look at. Nothing is solved through them."""
        system = with_penalty(self._scaled_triangle(), self.lam, 1.0)
        products = system[:, self.free].T @ system[:, [*self.free, -1]]
        sizes = np.linalg.norm(system[:, [*self.free, -1]], axis=0)
        rounding = np.abs(products) < 1e-13 * np.outer(sizes[:-1], sizes)  # where centring gives 0
        products[rounding] = 0.0
        return products[:, :-1], products[:, -1]

    def residuals(self, theta: Floats) -> Floats:
        """The part of y − ŷ that a move along each direction would remove. Mere rounding counts as 0."""
        theta = theta - self._flat_line
        residuals = self._rotated_target - theta @ self.hessian_root.T
        sizes = np.linalg.norm(self._rotated_target) + np.abs(theta) @ np.abs(self.hessian_root.T)
        return np.asarray(np.where(np.abs(residuals) < ROUNDING * sizes, 0.0, residuals))

    def cost(self, theta: Floats) -> Floats:
        """textbook.compute_cost, for one θ or one a row."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(self.lowest_cost + 0.5 * np.square(self.residuals(theta)).sum(axis=-1))

    def gradient(self, theta: Floats) -> Floats:
        """textbook.compute_gradient, for one θ or one a row."""
        errors = (theta - self._flat_line) @ self.hessian_root.T - self._rotated_target
        return np.asarray(errors @ self.hessian_root)

    def penalty(self, theta: Floats) -> Floats:
        """(λ/2m) Σ wⱼ²."""
        with np.errstate(over="ignore"):
            shrunk = np.sqrt(self.lam / (2 * self.data.rows)) * theta[..., 1:]
            return np.asarray(np.square(shrunk).sum(axis=-1))

    def parameters(self, scaled: Floats) -> Parameters:
        """The model with these scaled parameters (one θ, or one a row), written all three ways."""
        file = self.scaling.to_file_units(scaled)
        centred = file.copy()
        centred[..., 0] = (scaled[..., 0] - self.data.mean[-1]) + scaled[..., 1:] @ self.mean_row[1:]
        return Parameters(scaled, file, centred)

    def predict(self, features: Floats, theta: Parameters) -> Floats:
        """textbook.predict, for features in the file's units."""
        return self.data.predict(features, theta.centred)

    def fit_cost(self, theta: Parameters, rows: Reduction) -> Floats:
        """Half the mean squared error on any rows: the cost without the penalty."""
        return rows.fit_cost(theta.centred, self.data.mean)

    @cached_property
    def flat_directions(self) -> Floats:
        """One row for each way to change the scaled θ that changes no prediction."""
        vectors = self.rank.null_vectors()
        vectors[:, 1:] *= self.scaling.divisor
        if self.intercept:
            b = vectors[:, 0] - vectors[:, 1:] @ self.mean_row[1:]
            vectors[:, 0] = np.where(np.abs(b) > ROUNDING * np.abs(vectors) @ np.abs(self.mean_row), b, 0.0)
        return vectors

    @cached_property
    def _flat_factors(self) -> tuple[Floats, Floats]:
        return np.linalg.qr(self.flat_directions.T)

    def minimum(self, start: Floats) -> Parameters:
        """The normal equation's answer. Of many minima, the one nearest the start, where descent ends."""
        some = self._one_minimum
        if self.unique:
            return some
        q, r = self._flat_factors
        move = np.linalg.solve(r, (start - some.scaled) @ q) @ self.rank.null_vectors()
        if not self.intercept:
            move[0] = move[1:] @ self.data.mean[:-1]
        nearest = _from_centred(some.centred + move, self.data, self.scaling, self.intercept)
        # In a valley too long for descent, the way there can be so far that rounding spoils the fit.
        change = abs(self.fit_cost(nearest, self.data) - self.lowest_cost)
        spoilt = not change <= 1e-9 * self.lowest_cost + 1e-20 * self.natural_sizes.file[0] ** 2
        return some if spoilt and self.condition > 1e14 else nearest

    def reaches_nearest(self, start: Floats) -> bool:
        """Whether `minimum` gives the nearest of many minima, and not just one of them."""
        return self.minimum(start) is not self._one_minimum

    @cached_property
    def natural_sizes(self) -> Parameters:
        """How large each parameter would ordinarily be on this data: σy/σx for a weight, σy for b."""
        spread = np.where(self.data.deviation > 0, self.data.deviation, np.abs(self.data.mean))
        spread[spread == 0] = 1.0
        file = spread[-1] / np.append(1.0, spread[:-1])
        return Parameters(file * np.append(1.0, self.scaling.divisor), file, file)
