"""ŷ for one new example."""

from dataclasses import dataclass
from functools import lru_cache

from lrviz.experiment.experiment import Experiment, predict
from lrviz.regression import Floats
from lrviz.regression.problem import Parameters


@dataclass(frozen=True, eq=False)
class Prediction:
    inputs: dict[int, float]  # in the file's units, by column
    features: Floats  # not finite outside a function's domain
    scaled: Floats

    def by(self, theta: Parameters) -> float:
        return float(predict(self.scaled, theta.scaled))


@lru_cache(maxsize=1)
def prediction_for(experiment: Experiment, given: tuple[tuple[int, float], ...]) -> Prediction:
    """Inputs that are not given take their typical value."""
    typical = experiment.design.typical
    inputs = typical | {column: value for column, value in given if column in typical}
    features = experiment.design.features_at(inputs)
    return Prediction(inputs, features, experiment.problem.scaling.apply(features))
