"""The settings of generated data."""

from lrviz.experiment.new_tables import SHAPES, generated
from lrviz.scene import MOST_SEED, Recipe
from lrviz.ui.panel import Link, Panel
from lrviz.ui.session import Session
from lrviz.ui.widgets.layouts import column, row
from lrviz.ui.widgets.text import label


class GeneratorControls(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        shape = self.choice("Shape", [(name, name.capitalize()) for name in SHAPES], self._part("shape"))
        bounds = {"rows": (1, 1e6), "noise": (0, 1000), "outliers": (0, 1e6), "seed": (0, MOST_SEED)}
        cells = [
            row(
                label(name.capitalize(), "caption"),
                None,
                self.field(name.capitalize(), self._part(name), *ends, whole=name != "noise", width=50),
                gap=2,
            )
            for name, ends in bounds.items()
        ]
        self.setLayout(column(shape, row(*cells[:2], gap=8), row(*cells[2:], gap=8), gap=3))

    def _recipe(self) -> Recipe:
        return self.session.scene.data.recipe or Recipe()

    def _part(self, name: str) -> Link:
        def write(value: object) -> None:
            self.session.open(self.session.latest.but(data=generated(self._recipe().but(**{name: value}))))

        return Link(lambda: getattr(self._recipe(), name), write)
