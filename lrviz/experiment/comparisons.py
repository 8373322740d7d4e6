"""The comparisons that one click sets up."""

from lrviz.experiment.study import experiment_for
from lrviz.regression.rates import ladder
from lrviz.scene import MOST_PINNED, Scene


def with_pin(scene: Scene) -> Scene:
    kept = tuple(settings for settings in scene.pinned if settings != scene.settings)
    return scene.but(pinned=(*kept, scene.settings)[-MOST_PINNED:])


def with_ladder(scene: Scene) -> Scene:
    main = experiment_for(scene.data, scene.settings)
    rungs = ladder(main.alpha_limit or 10 * main.auto_alpha)
    return scene.but(pinned=tuple(scene.settings.but(alpha=alpha) for alpha in rungs if alpha != main.alpha))


def with_race(scene: Scene) -> Scene:
    """Scaled against unscaled, from zero, each with the α that Auto picks for it."""
    main = scene.settings.but(alpha=None, start=())
    rival = main.but(scaling="z-score" if main.scaling == "none" else "none")
    return scene.but(settings=main, pinned=(rival,), display=scene.display.with_view("cost", "race"))
