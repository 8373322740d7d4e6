"""A scene, carried out: its experiment and those that it is compared with."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from lrviz.errors import InputError
from lrviz.experiment.experiment import Experiment
from lrviz.scene import Data, Scene, Settings


@dataclass(frozen=True, eq=False)
class Study:
    scene: Scene
    main: Experiment
    compared: tuple[Experiment, ...]

    @property
    def experiments(self) -> tuple[Experiment, ...]:
        return (self.main, *self.compared)

    @property
    def last(self) -> int:
        """All runs play on one clock, which stops when the longest does."""
        return max(experiment.run.last for experiment in self.experiments)


@lru_cache(maxsize=16)
def experiment_for(data: Data, settings: Settings) -> Experiment:
    return Experiment(data, settings)


def study_of(scene: Scene) -> Study:
    main = experiment_for(scene.data, scene.settings)
    others = list(scene.pinned)
    if main.mistake != "none":
        others.insert(0, scene.settings.but(mistake="none"))
    compared = []
    for settings in dict.fromkeys(others):
        with suppress(InputError):  # edits to the data can leave a pinned run nothing to fit
            compared.append(experiment_for(scene.data, settings))
    return Study(scene, main, tuple(compared))
