"""The other methods and the classic mistakes, each as the change that one update makes to θ."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from lrviz.regression import Floats, Indices
from lrviz.regression.problem import Problem

Method = Literal["batch", "stochastic", "mini-batch", "momentum", "adam"]
Mistake = Literal["none", "sequential", "sign", "no-mean", "no-x"]
Update = Callable[[Floats], Floats]

ADAM_BETA1, ADAM_BETA2, ADAM_EPSILON = 0.9, 0.999, 1e-8
ROWS_PER_FETCH = 512


@dataclass(frozen=True)
class Batches:
    """Each pass over the rows takes them in a new seeded order. A pass's last batch may be short."""

    row_count: int
    size: int
    seed: int

    @property
    def per_pass(self) -> int:
        return -(-self.row_count // self.size)

    @property
    def shortest(self) -> int:
        return self.row_count % self.size or self.size

    def rows(self, update: int) -> Indices:
        """The rows that this update uses, counting updates from 0."""
        epoch, batch = divmod(update, self.per_pass)
        return shuffled(self.row_count, self.seed, epoch)[batch * self.size : (batch + 1) * self.size]


@lru_cache(maxsize=2)
def shuffled(count: int, seed: int, epoch: int) -> Indices:
    return np.random.default_rng([seed, epoch]).permutation(count)


def on_batches(
    problem: Problem, alpha: float, batches: Batches, fetch: Callable[[Indices], Floats]
) -> Update:
    """Descent on the gradient of a few rows. `fetch` gives rows as [x₁, …, xₙ, y] in the file's units."""
    shrink = np.full(problem.size, problem.lam / batches.row_count)
    shrink[0] = 0.0

    def stream() -> Iterator[tuple[Floats, Floats]]:
        span = batches.size * max(ROWS_PER_FETCH // batches.size, 1)
        epoch = 0
        while True:
            order = shuffled(batches.row_count, batches.seed, epoch)
            for first in range(0, len(order), span):
                cells = fetch(order[first : first + span])
                ones = np.full((len(cells), 1), float(problem.intercept))
                design, target = np.hstack([ones, problem.scaling.apply(cells[:, :-1])]), cells[:, -1]
                for row in range(0, len(cells), batches.size):
                    yield design[row : row + batches.size], target[row : row + batches.size]
            epoch += 1

    source = stream()

    def update(theta: Floats) -> Floats:
        x, y = next(source)
        return np.asarray(-alpha * ((x @ theta - y) @ x / len(y) + shrink * theta))

    return update


def with_momentum(problem: Problem, alpha: float, beta: float) -> Update:
    velocity = np.zeros(problem.size)

    def update(theta: Floats) -> Floats:
        velocity[:] = beta * velocity + problem.gradient(theta)
        return -alpha * velocity

    return update


def adam(problem: Problem, alpha: float) -> Update:
    mean, mean_square = np.zeros(problem.size), np.zeros(problem.size)
    count = 0

    def update(theta: Floats) -> Floats:
        nonlocal count
        count += 1
        # Adam divides by the gradient's size, so it would blow rounding noise up into a full step.
        gradient = -problem.shortfall(theta) @ problem.stretch
        mean[:] = ADAM_BETA1 * mean + (1 - ADAM_BETA1) * gradient
        mean_square[:] = ADAM_BETA2 * mean_square + (1 - ADAM_BETA2) * gradient**2
        size = np.sqrt(mean_square / (1 - ADAM_BETA2**count)) + ADAM_EPSILON
        return np.asarray(-alpha * mean / (1 - ADAM_BETA1**count) / size)

    return update


def mistaken(problem: Problem, alpha: float, mistake: Mistake) -> Update:
    """Batch descent as it is often miswritten."""
    is_b = np.arange(problem.size) == 0
    mean_row = np.concatenate([[1.0], problem.scaling.apply(problem.data.mean[:-1])])
    is_free = np.isin(np.arange(problem.size), problem.free)

    def sequential(theta: Floats) -> Floats:
        change = np.where(is_b, 0.0, -alpha * problem.gradient(theta))
        change[0] = -alpha * problem.gradient(theta + change)[0]  # b sees the new w
        return change

    def without_x(theta: Floats) -> Floats:
        mean_error = mean_row @ theta - problem.data.mean[-1]
        shrink = np.where(is_b, 0.0, problem.lam / problem.data.rows * theta)
        return np.asarray(-alpha * (mean_error + shrink) * is_free)

    rules: dict[Mistake, Update] = {
        "sequential": sequential,
        "sign": lambda theta: alpha * problem.gradient(theta),
        "no-mean": lambda theta: -alpha * problem.data.rows * problem.gradient(theta),
        "no-x": without_x,
    }
    return rules[mistake]
