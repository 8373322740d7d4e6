"""A setup: the data, settings and display that the user chose, as one frozen value. Columns go by position."""

from typing import Annotated, Any, Literal, Self, get_args

import msgspec
from msgspec import Meta

from lrviz.regression.batch import MOST_STEPS
from lrviz.regression.methods import MethodName
from lrviz.regression.mistakes import MistakeName
from lrviz.regression.scaling import ScalingKind
from lrviz.tables.table import Table

MOST_DEGREE = 12
MOST_LEVELS = 50  # of a text feature
MOST_FOLDS = 1000
MOST_PINNED = 8
MOST_ROWS_PICKED = 20_000  # that are left out, or edited
MOST_SEED = 2**31 - 1
LARGEST_NUMBER = 1e150  # its square is still a number
LEAST_POSITIVE, MOST_POSITIVE = 1e-300, 1e300  # for α and ε

Index = Annotated[int, Meta(ge=0)]
Number = Annotated[float, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Seed = Annotated[int, Meta(ge=0, le=MOST_SEED)]
Step = Annotated[int, Meta(ge=0, le=MOST_STEPS)]
Name = Annotated[str, Meta(min_length=1)]
Positive = Annotated[float, Meta(ge=LEAST_POSITIVE, le=MOST_POSITIVE)]
Operation = Literal["plain", "power", "sqrt", "log", "inverse", "product", "ratio", "minus"]
TargetForm = Literal["plain", "log", "log1p", "sqrt"]
Comparison = Literal["<", "<=", "=", "!=", ">=", ">"]
StopRule = Literal["converged", "steps", "epsilon"]
CardName = Literal["fit", "cost", "curve", "results"]
VIEW_CARDS: dict[str, CardName] = {
    **dict.fromkeys(("fit", "plane", "predicted", "residuals", "columns", "data"), "fit"),
    **dict.fromkeys(("contour", "bowl", "slice", "race", "weight-bars"), "cost"),
    **dict.fromkeys(
        ("curve", "weights", "error-by-degree", "error-by-lambda", "error-by-rows", "timing"), "curve"
    ),
    **dict.fromkeys(
        ("results", "step", "normal-equation", "uncertainty", "compare", "predict", "test", "check", "code"),
        "results",
    ),
}
AXIS_CHOICES: dict[str, CardName] = {
    "fit_column": "fit", "cost_axes": "cost", "equal_axes": "cost",
}  # fmt: skip


class Frozen(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Feature(Frozen, frozen=True):
    column: Index
    operation: Operation = "plain"
    other: Index | None = None  # the second column of a product or ratio
    number: Number = 0.0  # the exponent of a power, or what "minus" subtracts

    @property
    def columns(self) -> tuple[int, ...]:
        return (self.column,) if self.other is None else (self.column, self.other)


class Filter(Frozen, frozen=True):
    """A condition that a row must meet. A row that lacks the value meets none."""

    column: Index
    comparison: Comparison
    value: Number | str  # a number, a text column's level, or an ISO date


class Settings(Frozen, frozen=True):
    """Whatever changes the numbers."""

    target: Index
    features: tuple[Feature, ...]
    degree: Annotated[int, Meta(ge=1, le=MOST_DEGREE)] = 1
    all_levels: bool = False  # keep a text column's reference level too
    validation: Annotated[float, Meta(ge=0, le=0.9)] = 0.0  # the share of rows held out
    seed: Seed = 0
    folds: Annotated[int, Meta(ge=0, le=MOST_FOLDS)] = 0  # of cross-validation; 0 for none
    target_as: TargetForm = "plain"
    where: tuple[Filter, ...] = ()
    left_out: tuple[Index, ...] = ()  # rows, in order. Unlike removed rows, they stay in a saved file

    intercept: bool = True
    scaling: ScalingKind = "z-score"
    # While gliding to `scaling`: the scaling that the glide began at, and the share of the way done. Never saved.
    scaling_blend: tuple[ScalingKind, float] | None = None
    ddof: Literal[0, 1] = 0
    lam: Annotated[float, Meta(ge=0, le=LARGEST_NUMBER)] = 0.0
    raw_powers: bool = False  # while λ > 0, take no base off x, since that changes what λ penalizes

    alpha: Positive | None = None  # None is Auto
    start: tuple[Number, ...] = ()  # (b′, w′₁, …); empty for all zeros
    stop: StopRule = "converged"
    steps: Step = 1000
    epsilon: Positive = 0.001
    window: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    method: MethodName = "batch"
    batch_size: Annotated[int, Meta(ge=1, le=4096)] = 16
    batch_seed: Seed = 0
    momentum: Annotated[float, Meta(ge=0, le=0.999)] = 0.9
    mistake: MistakeName = "none"

    @property
    def columns(self) -> set[int]:
        inputs = (column for feature in self.features for column in feature.columns)
        return {self.target, *inputs, *(condition.column for condition in self.where)}


class Edit(Frozen, frozen=True):
    """New values for some cells of a row. A row past the table's end is a new one."""

    row: Index
    cells: tuple[tuple[Index, Number], ...] = ()
    removed: bool = False


class Recipe(Frozen, frozen=True):
    """How a generated table was made."""

    shape: Literal["line", "parabola", "wave", "growth"] = "line"
    noise: Annotated[float, Meta(ge=0, le=1000)] = 1.5
    rows: Annotated[int, Meta(ge=1, le=1_000_000)] = 30
    outliers: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    seed: Seed = 0


class Data(Frozen, frozen=True):
    table: Table
    edits: tuple[Edit, ...] = ()
    names: tuple[tuple[Index, Name], ...] = ()  # renamed columns
    recipe: Recipe | None = None

    @property
    def removed(self) -> tuple[int, ...]:
        return tuple(edit.row for edit in self.edits if edit.removed)

    def with_edit(self, edit: Edit) -> Data:
        """A row has one edit, so a later one is merged into it."""
        earlier = next((old.cells for old in self.edits if old.row == edit.row), ())
        merged = edit.but(cells=tuple((dict(earlier) | dict(edit.cells)).items()))
        return self.but(edits=(*(old for old in self.edits if old.row != edit.row), merged))


class Pin(Frozen, frozen=True):
    """A run to compare with."""

    settings: Settings
    edits: tuple[Edit, ...] | None = None  # the data's edits as they were; None follows the present data

    def data(self, present: Data) -> Data:
        return present if self.edits is None else present.but(edits=self.edits)


class Zoom(Frozen, frozen=True):
    """The part of a view's plot that is in sight: each axis's ends, as logarithms on a logarithmic axis."""

    view: str
    x: tuple[float, float]
    y: tuple[float, float]


class Display(Frozen, frozen=True):
    """How the numbers are shown. None leaves a choice to the program."""

    views: tuple[tuple[CardName, str], ...] = ()  # cards that do not show their default view
    enlarged: CardName | None = None
    hidden_cards: tuple[CardName, ...] = ()
    hidden_controls: tuple[str, ...] = ()
    hide_answer: bool = False  # the normal equation and the path ahead
    zooms: tuple[Zoom, ...] = ()

    fit_column: Index | None = None
    fit_category: Index | None = None  # the text column that colours the Fit plot
    residuals: Literal["lines", "squares", "none"] = "lines"
    tool: Literal["look", "points", "line"] = "look"
    prediction: tuple[tuple[Index, Number], ...] = ()
    band: bool = False  # the 95% band round the exact fit
    resamples: Seed = 0  # how many times the rows were sampled again; each count seeds one sample
    influence: bool = False  # mark the rows that pull the fit hard
    plane_turn: Number = -35.0
    plane_tilt: Annotated[float, Meta(ge=0, le=90)] = 20.0

    cost_axes: tuple[Index, Index] | None = None  # indices into (b, w₁, …)
    equal_axes: bool | None = None
    gradient: bool = False
    turn: Number = -35.0
    tilt: Annotated[float, Meta(ge=0, le=90)] = 28.0

    log_steps: bool | None = None
    log_cost: bool | None = None

    units: Literal["both", "file", "scaled"] = "both"
    theta_notation: bool = False
    more_digits: bool = False
    stage: Annotated[int, Meta(ge=0, le=3)] = 0  # of one step in slow motion

    @property
    def shown_cards(self) -> list[CardName]:
        if self.enlarged:
            return [self.enlarged]
        return [card for card in get_args(CardName) if card not in self.hidden_cards] or ["fit"]

    def with_view(self, card: CardName, view: str | None) -> Display:
        others = tuple(choice for choice in self.views if choice[0] != card)
        return self.but(views=others if view is None else (*others, (card, view)))

    def zoom_of(self, view: str) -> Zoom | None:
        return next((zoom for zoom in self.zooms if zoom.view == view), None)

    def with_zoom(self, view: str, zoom: Zoom | None) -> Display:
        others = tuple(other for other in self.zooms if other.view != view)
        return self.but(zooms=others if zoom is None else (*others, zoom))


class Setup(Frozen, frozen=True):
    data: Data
    settings: Settings
    pinned: tuple[Pin, ...] = ()
    display: Display = Display()
    guessed: bool = False  # whether lrviz chose the target, and the user has chosen no column since
    test: Table | None = None  # a second table to predict. Never saved

    def with_settings(self, **changes: Any) -> Setup:
        """Changes settings, and drops the choices that no longer mean what they did, such as a start or a zoom."""
        new, display = self.settings.but(**changes), self.display
        changed = {name for name in changes if getattr(new, name) != getattr(self.settings, name)}
        if changed & {"features", "degree", "all_levels", "intercept"}:
            display = display.but(cost_axes=None)
        if "target" in changed:
            new = new.but(target_as=changes.get("target_as", "plain"))
        if changed & {"target", "target_as", "features", "degree", "all_levels", "intercept", "scaling"}:
            new = new.but(start=changes.get("start", ()))
            same_columns = not changed & {"target", "target_as", "features"}
            display = display.but(zooms=tuple(z for z in display.zooms if same_columns and z.view == "fit"))
        return self.but(
            settings=new, display=display, guessed=self.guessed and not {"target", "features"} & set(changes)
        )

    def with_display(self, **changes: Any) -> Setup:
        """Changes the display, and drops the zoom of a card whose axes then show something else."""
        new = self.display.but(**changes)
        cards = {
            card for name, card in AXIS_CHOICES.items() if getattr(new, name) != getattr(self.display, name)
        }
        if cards:
            new = new.but(
                zooms=tuple(
                    zoom for zoom in new.zooms if VIEW_CARDS.get(zoom.view.split("/")[0]) not in cards
                )
            )
        return self.but(display=new)

    def same_work_as(self, other: Setup) -> bool:
        """Whether the two differ in their display at most. Another look at the same numbers is no work to lose."""
        return self.but(display=other.display, guessed=other.guessed, test=other.test) == other

    @property
    def columns(self) -> set[int]:
        """The table's columns that the main run or a pinned one reads."""
        return self.settings.columns.union(*(pin.settings.columns for pin in self.pinned))

    @property
    def versions(self) -> tuple[Data, ...]:
        """The data of the main run, then that of each pinned one."""
        return (self.data, *(pin.data(self.data) for pin in self.pinned))
