"""Playback, dragging, whole runs and opening, each beside its peer."""

import numpy as np
import pandas as pd
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from sklearn.linear_model import LinearRegression

from lrviz.experiment.experiment import Experiment
from lrviz.experiment.pace import step_at
from lrviz.scene import Data, Feature
from lrviz.tables.table import Table
from lrviz.ui.widgets.track import Track
from tests.benchmarks.peer_plots import Plots, plt
from tests.benchmarks.stage import SIZES, report, rows_of, scene_of, seconds
from tests.window.user import LEFT

FRAMES = 120
ZIGZAG = {"scaling": "min-max", "alpha": 1.5}


def frame_time(stage):
    def frame(index):
        stage.session.player.go_to(step_at(10 * index / FRAMES))
        stage.flush()

    return seconds(frame, FRAMES)


def matplotlib_frame_times(stage, count):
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

    whole = seconds(redraw, 25)
    for artist in plots.moving:
        artist.set_animated(True)
    canvas.draw()
    background = canvas.copy_from_bbox(plots.figure.bbox)
    blitted = seconds(blit, 25)
    plt.close(plots.figure)
    stage.user.settle()
    return whole, blitted


def frames(stage):
    for count in SIZES:
        whole, blitted = matplotlib_frame_times(stage, count)
        stage.show(scene_of(count, **ZIGZAG))
        for mode in ("normal", "presenter"):
            if mode == "presenter":
                stage.window.appearance.present()
                stage.user.settle()
            ours = frame_time(stage)
            report(f"Frame, {count:,} rows, {mode}: matplotlib redraw", ours, whole, 1 / 6)
            report(f"Frame, {count:,} rows, {mode}: matplotlib blit", ours, blitted, 1 / 2)
        stage.window.appearance.leave()
        stage.window.setGeometry(0, 0, 1920, 1080)
        stage.user.settle()


def drag_time(stage, widget, start, end, moves=40):
    QTest.mousePress(widget, LEFT, pos=start)
    stage.finish()

    def move(index):
        stage.user.move(widget, start + (end - start) * ((index + 1) / moves), LEFT)
        stage.finish()

    taken = seconds(move, moves)
    QTest.mouseRelease(widget, LEFT, pos=end)
    return taken


def drags(stage):
    user = stage.user
    user.click("Regularization")
    for count in SIZES:
        scene = scene_of(count, **ZIGZAG)
        stage.show(scene)
        frame = frame_time(stage)
        for name in ("Learning rate", "Regularization λ", "Step"):
            stage.show(scene, 20)
            track = user.find(name, Track)
            ends = track.point_at(0.25).toPoint(), track.point_at(0.7).toPoint()
            report(
                f"Drag {name.lower()}, {count:,} rows: one frame", drag_time(stage, track, *ends), frame, 2
            )
        cases = [
            ("the start", "cost", scene, 2),
            ("the 3D bowl", "cost", scene.with_display(views=(("cost", "bowl"),)), 3),
        ]
        cases += [("a point", "fit", scene.with_display(tool="points"), 3)] * (count <= 10_000)
        for name, card, shown, most in cases:
            stage.show(shown, 20)
            canvas = user.view(card).canvas
            middle = canvas.rect().center()
            taken = drag_time(stage, canvas.viewport(), middle, middle + QPoint(160, 80))
            report(f"Drag {name}, {count:,} rows: one frame", taken, frame, most)
    user.click("Regularization")


def textbook_loop(x, y, alpha, steps):
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    w, b, costs = np.zeros(x.shape[1]), 0.0, []
    for _ in range(steps):
        error = x @ w + b - y
        costs.append(error @ error / (2 * len(y)))
        w, b = w - alpha * (x.T @ error) / len(y), b - alpha * error.mean()
    return w, b


def runs(stage):
    for count, features, steps, repeats, faster in ((97, 1, 1500, 25, 10), (1_000_000, 10, 10_000, 1, 500)):
        scene = scene_of(count, features, features, alpha=0.01, stop="steps", steps=steps)

        def ours(_, scene=scene, steps=steps):
            fresh = Data(Table("uncached", scene.data.table.columns))
            experiment = Experiment(fresh, scene.settings)
            return experiment.trace, experiment.frame(steps)

        x, y = rows_of(count, features)
        loop = seconds(lambda _, x=x, y=y, steps=steps: textbook_loop(x, y, 0.01, steps), repeats)
        report(
            f"Whole run, {count:,} × {features}, {steps:,} steps: NumPy loop",
            seconds(ours, max(repeats, 5)),
            loop,
            1 / faster,
        )


def opening(stage):
    count = SIZES[-1]
    x, y = rows_of(count)
    for chosen in (1, 3, 9):
        stage.show(scene_of(count, chosen=chosen))
        columns = np.ascontiguousarray(x[:, :chosen])
        peer = seconds(lambda _, columns=columns: LinearRegression().fit(columns, y))

        def change_feature(index, chosen=chosen):
            stage.session.set(features=tuple(Feature((index + 1 + j) % 10) for j in range(chosen)))
            stage.finish()

        def change_scaling(index):
            stage.session.set(scaling=("min-max", "mean", "z-score")[index % 3], ddof=index // 3)
            stage.finish()

        report(
            f"Change a feature, {count:,} × {chosen}: scikit-learn fit", seconds(change_feature, 7), peer, 1
        )
        report(
            f"Change the scaling, {count:,} × {chosen}: scikit-learn fit", seconds(change_scaling), peer, 1
        )

    path = stage.csv(count)

    def pandas_and_fit(_):
        table = pd.read_csv(path)
        LinearRegression().fit(table.iloc[:, :-1], table["y"])

    # In turns, and only once memory has been touched: fresh pages cost more than either reader.
    turns = [
        (*stage.watched(lambda: stage.window.opener.open_file(path)), seconds(pandas_and_fit, 1))
        for _ in range(14)
    ]
    ours, _, peer = np.median(turns[7:], axis=0).tolist()
    report(f"Open {count:,} × 11: pandas + scikit-learn", ours, peer, 1)
    report("Its longest stall", max(stall for _, stall, _ in turns), most=0.1)
