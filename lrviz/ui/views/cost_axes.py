"""Which parameters the views of the cost show, and how far their axes reach."""

import math
from functools import lru_cache

import numpy as np

from lrviz.document.setup import Data, Display, Settings
from lrviz.errors import InputError
from lrviz.experiment.experiment import Experiment
from lrviz.experiment.results import experiment_for
from lrviz.explain.formulas import parameter_name, symbol
from lrviz.formatting import listed
from lrviz.regression import Floats
from lrviz.regression.landscape import Landscape
from lrviz.ui.plot.axis import Axis
from lrviz.ui.state.panel import Link
from lrviz.ui.views.view import View
from lrviz.ui.widgets.inputs import DropDown

OVERSHOOTS, OVERSHOOT_COST = 11, 60
MOST_STEADY_PARAMETERS, MOST_STEADY_EDITED_ROWS = 100, 20_000  # beyond these a second fit would be felt
ROOMIEST = 12  # how many times longer than needed steady axes may be
PLOT_SHAPE = 1.7  # a usual plot's width over its height
SLIMMEST_VALLEY = 8  # length over width: a stretched valley is never drawn rounder


def cost_axes(experiment: Experiment, display: Display) -> tuple[int, int]:
    """The user's two parameters; or else two that depend on each other; or else the first two."""
    problem = experiment.problem
    if display.cost_axes and set(display.cost_axes) <= set(problem.free.tolist()):
        return display.cost_axes
    if not problem.unique:
        involved = np.flatnonzero(problem.rank.null_vectors(1)[0]).tolist()
        if len(involved) > 1 and involved[-2] > 0:
            return involved[-2], involved[-1]
        return involved[-1], 0 if problem.intercept or problem.size == 2 else 1 + (involved[-1] == 1)
    return (1, 2) if problem.size > 2 else (1, 0)


def overshoots(experiment: Experiment) -> Floats:
    """The first steps of a diverging run, while they are near enough to show how the zigzag grows."""
    trace = experiment.trace
    near = trace.costs[:OVERSHOOTS] <= OVERSHOOT_COST * trace.costs[0]
    return np.asarray(trace.thetas[:OVERSHOOTS][near & (experiment.run.status == "diverged")])


def _reach(experiment: Experiment) -> Floats:
    """Each parameter's ends: room for the whole path, and beyond the minimum for the bowl's other side."""
    values = experiment.reachable
    best = experiment.run.minimum.scaled
    spare = np.maximum(0.3 * np.ptp(values, axis=0), 0.2 * experiment.problem.natural_sizes.scaled)
    return np.array(
        [np.minimum(values.min(axis=0), best - spare), np.maximum(values.max(axis=0), best + spare)]
    )


@lru_cache(maxsize=2)
def _plain_reach(data: Data, settings: Settings) -> Floats | None:
    try:
        return _reach(experiment_for(data, settings))
    except InputError:  # every point was added by hand
        return None


def _steady_reach(experiment: Experiment) -> Floats | None:
    """The reach from a start at zero, without λ and before any point was moved."""
    data, settings, size = experiment.data, experiment.settings, experiment.problem.size
    if not (settings.lam or settings.start or data.edits) or size > MOST_STEADY_PARAMETERS:
        return None
    if data.table.row_count <= MOST_STEADY_EDITED_ROWS:
        data = data.but(edits=())
    plain = settings.but(lam=0.0, start=(), alpha=None, method="batch", mistake="none", stop="steps", steps=0)
    reach = _plain_reach(data, plain)
    return reach if reach is not None and reach.shape[1] == size else None


def parameter_axis(experiment: Experiment, index: int, display: Display) -> Axis:
    """An axis for one parameter. It holds still as the start, λ or a point is dragged, for as long as it can."""
    title, zigzag = (
        parameter_name(experiment, index, display.theta_notation),
        overshoots(experiment)[:, index],
    )

    def own() -> Axis:
        return Axis.around(title, [*_reach(experiment)[:, index], *zigzag], 0.13, 0.13)

    if (reach := _steady_reach(experiment)) is None:
        return own()
    steady = Axis.around(title, reach[:, index], 0.13, 0.13)
    ends = np.array([experiment.start[index], experiment.run.minimum.scaled[index], *zigzag])
    if not (np.abs(steady.fraction(ends) - 0.5) <= 0.5).all():
        return own()
    # Its own axis covers these ends and more, so that they alone seldom leave a doubt.
    return steady if steady.span < ROOMIEST * np.ptp(ends) or steady.span < ROOMIEST * own().span else own()


def honest_stretch(bowl: Landscape, x: Axis, y: Axis) -> float:
    """How much longer to draw a unit across than upward.

    A bowl keeps its true shape. Only a narrow valley is stretched, so that the path along it can be seen, and no
    further than leaves it a narrow valley.
    """

    def is_valley(stretch: float) -> bool:
        steep, shallow = bowl.in_units(bowl.centre, np.array([stretch**-0.5, stretch**0.5])).principal_axes()[
            0
        ]
        return bool(steep >= SLIMMEST_VALLEY * shallow)

    filling, chosen = min(max(PLOT_SHAPE * y.span / x.span, 1e-100), 1e100), 1.0
    most = max(filling, 1 / filling)
    if most > 3 and is_valley(1):
        for factor in (
            mark * 10.0**power for power in range(math.ceil(math.log10(most))) for mark in (2, 5, 10)
        ):
            stretch = factor if filling > 1 else 1 / factor
            if factor > most or not is_valley(stretch):
                break
            chosen = stretch
    return chosen


def held_caption(experiment: Experiment, axes: tuple[int, ...], display: Display, where: str) -> str:
    others = [index for index in experiment.problem.free.tolist() if index not in axes]
    names = [
        symbol(experiment, index, scaled=True, theta_notation=display.theta_notation) for index in others
    ]
    return f"{listed(names)} held {where}." if names else ""


def axis_picker(view: View, which: int) -> DropDown:
    session = view.session

    def options() -> list[tuple[object, str, str]]:
        experiment, notation = session.experiment, session.display.theta_notation
        return [
            (
                index,
                symbol(experiment, index, scaled=True, theta_notation=notation),
                parameter_name(experiment, index, notation),
            )
            for index in experiment.problem.free.tolist()
        ]

    def choose(index: int) -> None:
        axes = list(cost_axes(session.experiment, session.display))
        if axes[1 - which] == index:
            axes[1 - which] = axes[which]
        axes[which] = index
        session.set_display(cost_axes=tuple(axes))

    link = Link(lambda: cost_axes(session.experiment, session.display)[which], choose)
    return view.choice(("Parameter across", "Parameter upward")[which], options, link, "flat")


def followed_weight(experiment: Experiment, display: Display) -> int:
    """The weight that formulas are written out for: the one across the contour, or the first if that is b."""
    return max(cost_axes(experiment, display)[0], 1)
