"""Playback, dragging, whole runs and opening, each beside its peer."""

import gc
import time
from functools import partial

import numpy as np
import pandas as pd
from PySide6.QtCore import QEventLoop, QPoint
from PySide6.QtTest import QTest
from sklearn.linear_model import LinearRegression

from lrviz.document.history import History
from lrviz.document.setup import VIEW_CARDS, Data, Feature, Pin
from lrviz.experiment.experiment import Experiment
from lrviz.experiment.pace import step_at
from lrviz.files.samples import samples
from lrviz.tables.table import Table
from lrviz.ui.widgets.slider import Slider
from tests.benchmarks.peer_plots import Plots, plt
from tests.benchmarks.stage import FRAME, SIZES, Kind, report, rows_of, seconds, setup_of, showing
from tests.ui.user import LEFT, RIGHT

FRAMES = 40
ZIGZAG = {"scaling": "min-max", "alpha": 1.5}


def frame_time(stage):
    def frame(index):
        stage.session.player.go_to(step_at(10 * index / FRAMES))
        stage.flush()

    return seconds(frame, FRAMES)


def matplotlib_frame_times(stage, count, redraws=1):
    """The time of a frame that is drawn afresh, and of one that is blitted."""
    x, y = rows_of(count)
    plots = Plots(x[:, 0], y)
    canvas = plots.figure.canvas
    plots.figure.show()

    def redraw(index):
        plots.go_to(4 * index)
        canvas.draw()
        stage.flush()

    def blit(index):
        plots.go_to(4 * index)
        canvas.restore_region(background)
        for artist in plots.moving:
            plots.figure.draw_artist(artist)
        canvas.blit()
        stage.flush()

    whole = seconds(redraw, redraws)
    for artist in plots.moving:
        artist.set_animated(True)
    canvas.draw()
    background = canvas.copy_from_bbox(plots.figure.bbox)
    blitted = seconds(blit, 25)
    plt.close(plots.figure)
    stage.user.settle()
    return whole, blitted


def frames(stage):
    with (
        Kind("A frame of playback", 1 / 2, "matplotlib, blitted") as blit,
        Kind("A frame of playback", 1 / 6, "matplotlib, redrawn") as redraw,
    ):
        for count in SIZES:
            whole, blitted = matplotlib_frame_times(stage, count, 11)
            stage.show(setup_of(count, **ZIGZAG))
            for mode in ("", ", presenting"):
                if mode:
                    stage.window.appearance.present()
                    stage.user.settle()
                ours = frame_time(stage)
                redraw.add(f"{count:,} rows{mode}", ours, whole)
                blit.add(f"{count:,} rows{mode}", ours, blitted)
            stage.stop_presenting()


def drag_time(stage, widget, start, end, button=LEFT, moves=20):
    QTest.mousePress(widget, button, pos=start)
    stage.finish()

    def move(index):
        stage.user.move(widget, start + (end - start) * ((index + 1) / moves), button)
        stage.answer()

    taken = seconds(move, moves)
    QTest.mouseRelease(widget, button, pos=end)
    stage.finish()
    return taken


def drag_cases(stage, count):
    """For each drag, the setup to show and a function that gives the arguments of `drag_time`."""

    def on_track(name):
        track = stage.user.find(name, Slider)
        return track, track.point_at(0.25).toPoint(), track.point_at(0.7).toPoint()

    def on_plot(card, button=LEFT):
        canvas = stage.user.view(card).canvas
        return canvas.viewport(), canvas.rect().center(), canvas.rect().center() + QPoint(160, 80), button

    setup = setup_of(count, **ZIGZAG)
    plane = showing(setup.with_settings(features=(Feature(0), Feature(1)), alpha=1.0), "plane")
    cases = {
        "α": (setup, partial(on_track, "Learning rate")),
        "λ": (setup, partial(on_track, "Regularization λ")),
        "λ over the residual plot": (showing(setup, "residuals"), partial(on_track, "Regularization λ")),
        "the scrubber": (setup, partial(on_track, "Step")),
        "the start": (setup, partial(on_plot, "cost")),
        "the bowl": (showing(setup, "bowl"), partial(on_plot, "cost")),
        "the plane": (plane, partial(on_plot, "fit")),
        "panning the fit": (setup, partial(on_plot, "fit")),
        "panning the cost": (setup, partial(on_plot, "cost", RIGHT)),
    }
    if count <= SIZES[1]:
        cases["a point"] = setup.with_display(tool="points"), partial(on_plot, "fit")
    return cases


def drags(stage):
    stage.user.click("Regularization")
    for count in SIZES:
        cases = drag_cases(stage, count)
        turns = {name: [] for name in cases}
        for _ in range(3):  # in turns, since a shared machine changes speed from one second to the next
            _, blitted = matplotlib_frame_times(stage, count)
            for name, (shown, place) in cases.items():
                stage.show(shown, 20)
                turns[name].append((drag_time(stage, *place()), blitted))
        with Kind(f"A drag, {count:,} rows", 1 / 2, "matplotlib, blitted") as kind:
            for name, times in turns.items():
                kind.add(name, *np.median(times, axis=0).tolist())
    stage.user.click("Regularization")


def with_eight_runs(setup):
    limit = Experiment(setup.data, setup.settings).alpha_limit
    shares = np.linspace(0.3, 0.995, 8).tolist()
    pins = tuple(Pin(setup.settings.but(alpha=limit * share)) for share in shares)
    return setup.but(pinned=pins).with_settings(alpha=0.8 * limit)


def slowest_second(stage):
    """Plays the whole run at four times the speed. Gives the time from frame to frame in its slowest second."""
    player, ticks, loop = stage.session.player, [], QEventLoop()

    def tick():
        ticks.append(time.perf_counter())

    player.speed = 4.0
    player.play(0)
    player.moved.connect(tick)
    player.state_changed.connect(loop.quit)
    loop.exec()
    player.moved.disconnect(tick)
    player.speed = 1.0
    times = np.array(ticks)
    return float((times[60:] - times[:-60]).max()) / 60


def views(stage):
    """Every view, with eight compared runs."""
    size = stage.window.size() * stage.window.devicePixelRatioF()
    where = f"each view with eight compared runs, {size.width()}×{size.height()}"
    with (
        Kind(f"A frame in the slowest second of {where}", FRAME) as playing,
        Kind(f"Going to a step in {where}", FRAME) as jumps,
    ):
        for count in (SIZES[0], SIZES[-1]):
            one, two = (with_eight_runs(setup_of(count, chosen=chosen, **ZIGZAG)) for chosen in (1, 2))
            for view in VIEW_CARDS:
                stage.show(showing(two if view in ("plane", "predicted") else one, view))
                playing.add(f"{view}, {count:,} rows", slowest_second(stage))
                jumps.add(f"{view}, {count:,} rows", frame_time(stage))


def textbook_loop(x, y, alpha, steps):
    w, b, costs = np.zeros(x.shape[1]), 0.0, []
    for _ in range(steps):
        error = x @ w + b - y
        costs.append(error @ error / (2 * len(y)))
        w, b = w - alpha * (x.T @ error) / len(y), b - alpha * error.mean()
    return w, b


def runs(stage):
    """The textbook loop on a million rows takes minutes, so a hundredth of its steps are timed."""
    for count, features, steps, timed, repeats, faster in (
        (97, 1, 1500, 1500, 25, 10),
        (1_000_000, 10, 10_000, 100, 1, 500),
    ):
        setup = setup_of(count, features, features, alpha=0.01, stop="steps", steps=steps)

        def ours(_, setup=setup, steps=steps):
            fresh = Data(Table("uncached", setup.data.table.columns))
            experiment = Experiment(fresh, setup.settings)
            return experiment.trace, experiment.frame(steps)

        x, y = rows_of(count, features)
        x = (x - x.mean(axis=0)) / x.std(axis=0)
        loop = seconds(lambda _, x=x, y=y, timed=timed: textbook_loop(x, y, 0.01, timed), repeats)
        report(
            f"A whole run, {count:,} × {features}, {steps:,} steps: NumPy loop",
            seconds(ours, max(repeats, 5)),
            loop * steps / timed,
            1 / faster,
        )


def changes(stage):
    count = SIZES[-1]
    x, y = rows_of(count, 10)
    with Kind(f"The picture of a changed model, {count:,} rows", 1, "scikit-learn's fit") as kind:
        for chosen in (1, 3, 9):
            stage.show(setup_of(count, chosen=chosen))
            columns = np.ascontiguousarray(x[:, :chosen])
            peer = seconds(lambda _, columns=columns: LinearRegression().fit(columns, y))

            def change_feature(index, chosen=chosen):
                stage.session.set(features=tuple(Feature((index + 1 + j) % 10) for j in range(chosen)))
                stage.answer()

            def change_scaling(index):
                stage.session.set(scaling=("min-max", "mean", "z-score")[index % 3], ddof=index // 3)
                stage.answer()

            kind.add(f"a feature of {chosen}", seconds(change_feature, 7, stage.finish), peer)
            kind.add(f"the scaling of {chosen}", seconds(change_scaling, 5, stage.finish), peer)


def opening(stage):
    count = SIZES[-1]
    path = stage.csv(count)

    def pandas_and_fit(_):
        table = pd.read_csv(path)
        LinearRegression().fit(table.iloc[:, :-1], table["y"])

    def open_over_the_sample():
        """Like its peer, each try starts with the table of the try before let go."""
        for sample in samples()[2::-1]:
            stage.show(sample.setup())
        stage.session.history = History(stage.session.document)
        gc.collect()
        return stage.watched(lambda: stage.window.opener.open_file(path))

    turns = [(*open_over_the_sample(), seconds(pandas_and_fit, 1)) for _ in range(5)]
    ours, _, peer = np.median(turns, axis=0).tolist()
    report(f"Opening {count:,} × 11: pandas + scikit-learn", ours, peer, 1)
