"""The same three plots in matplotlib. As a script it reads a CSV with pandas, shows them, and exits."""

import sys

import matplotlib.pyplot as plt
import numpy as np

MOST_DOTS, MOST_RESIDUALS = 1500, 250  # no more than lrviz draws


class Plots:
    def __init__(self, x, y):
        self.x, self.y = (x - x.min()) / np.ptp(x), y
        path = [np.zeros(2)]
        x, y = self.x[:MOST_DOTS], y[:MOST_DOTS]
        for _ in range(200):
            error = path[-1][0] * x + path[-1][1] - y
            path.append(path[-1] - 1.5 * np.array([error @ x / len(x), error.mean()]))
        self.path = np.array(path)
        self.costs = [np.mean((w * x + b - y) ** 2) / 2 for w, b in path]

        self.figure, ((fit, cost), (curve, numbers)) = plt.subplots(2, 2, figsize=(19.2, 10.8), dpi=100)
        fit.scatter(x, y, s=20)
        fit.plot([0, 1], np.polyval(np.polyfit(x, y, 1), [0, 1]), "--")
        ws, bs = np.meshgrid(*(np.linspace(-0.2, 1.5, 60) * end for end in self.path.max(axis=0)))
        grid = (
            (ws**2 * np.mean(x * x) + bs**2 + np.mean(y * y)) / 2
            + ws * (bs * x.mean() - np.mean(x * y))
            - bs * y.mean()
        )
        cost.contourf(ws, bs, grid, 9, cmap="Blues")
        cost.clabel(cost.contour(ws, bs, grid, 9))
        curve.set(xlim=(0, 200), ylim=(0, self.costs[0]))
        numbers.axis("off")
        self.line, self.trail, self.curve = (axes.plot([], [], lw=2)[0] for axes in (fit, cost, curve))
        self.residuals = fit.vlines([], [], [], lw=1)
        self.numbers = [numbers.text(0.1, 0.1 * row, "") for row in range(8)]
        self.moving = [self.line, self.trail, self.curve, self.residuals, *self.numbers]

    def go_to(self, step):
        (w, b), x, y = self.path[step], self.x[:MOST_RESIDUALS], self.y[:MOST_RESIDUALS]
        self.line.set_data([0, 1], [b, w + b])
        self.trail.set_data(*self.path[: step + 1].T)
        self.curve.set_data(np.arange(step + 1), self.costs[: step + 1])
        self.residuals.set_segments(np.array([[x, y], [x, w * x + b]]).transpose(2, 0, 1))
        for row, text in enumerate(self.numbers):
            text.set_text(f"value {row}   {w * (row + 1):.5g}   {b * (row + 1):.5g}   {self.costs[step]:.5g}")


if __name__ == "__main__":
    import os

    import pandas as pd

    table = pd.read_csv(sys.argv[1]).to_numpy()
    plots = Plots(table[:, 0], table[:, -1])
    plots.go_to(0)
    plots.figure.canvas.mpl_connect("draw_event", lambda _: os._exit(0))
    plt.show()
