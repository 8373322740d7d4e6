"""Colours for the levels of one of the model's categories."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lrviz.experiment.design import Design
from lrviz.regression import Floats
from lrviz.ui.plot.legend import LegendEntry
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.plot.scatter import draw_scatter
from lrviz.ui.plot.shapes import Shape
from lrviz.ui.widgets.text import elided
from lrviz.ui.widgets.theme import SMALL, look

WIDEST_NAME = 150  # pixels


@dataclass(frozen=True, eq=False)
class Levels:
    """The commonest levels have a colour each. Any others share grey."""

    column: int
    name: str
    names: tuple[str, ...]
    coloured: tuple[int, ...]
    others: tuple[int, ...]

    def colours(self) -> dict[int, str]:
        """Of every level that the training rows have, with the grey ones first, to lie beneath."""
        own = dict(zip(self.coloured, look.colours.levels, strict=False))
        return dict.fromkeys(self.others, look.tint(look.colours.muted, 0.6).name()) | own

    def legend(self) -> list[LegendEntry]:
        colours, font, room = self.colours(), look.font(SMALL), look.px(WIDEST_NAME)
        entries: list[LegendEntry] = []
        for level in self.coloured:
            text = elided(" ".join(self.names[level].split()), font, room)
            prefix = "" if entries else f"{elided(self.name, font, room)} = "
            entries.append(LegendEntry(prefix + text, colours[level], "dot", starts_row=not entries))
        if self.others:
            entries.append(LegendEntry(f"{len(self.others)} more", colours[self.others[0]], "dot"))
        return entries

    def draw(self, plot: PlotPainter, x: Floats, y: Floats, codes: Floats, shape: Shape = "dot") -> None:
        """Draws rows that have these levels."""
        rest = np.ones(len(codes), dtype=bool)
        groups = []
        for level, colour in zip(self.coloured, look.colours.levels, strict=False):
            own = codes == level
            rest &= ~own
            groups.append((np.flatnonzero(own), colour))
        groups.sort(key=lambda group: -len(group[0]))  # so that a common level does not cover a rare one
        for rows, colour in ((np.flatnonzero(rest), look.tint(look.colours.muted, 0.6).name()), *groups):
            if len(rows):
                draw_scatter(plot, x[rows], y[rows], colour, shape, among=len(x))


@lru_cache(maxsize=1)
def levels_of(design: Design, chosen: int | None) -> Levels | None:
    """Of the chosen category if the model has it, or else of its first."""
    if not design.level_shares:
        return None
    column = (
        chosen if chosen is not None and chosen in design.level_shares else next(iter(design.level_shares))
    )
    shares, source, most = design.level_shares[column], design.table.columns[column], len(look.colours.levels)
    present = [level for level in np.argsort(-shares, kind="stable").tolist() if shares[level] > 0]
    return Levels(column, source.name, source.levels, tuple(sorted(present[:most])), tuple(present[most:]))
