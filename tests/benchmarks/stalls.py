"""The longest that the window stands still: while it opens files, shows views, exports and goes through lessons."""

from functools import partial
from unittest.mock import patch

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from lrviz.document.document import lesson_document
from lrviz.document.lesson import Lesson, Scene
from lrviz.document.setup import VIEW_CARDS, Feature
from lrviz.experiment.comparisons import with_ladder
from lrviz.files.lesson import built_in_lessons, open_lesson
from lrviz.ui.export.handout_choice import Choice
from tests.benchmarks.interaction import ZIGZAG
from tests.benchmarks.stage import FRAME, LONGEST_STALL, SIZES, Kind, seconds, setup_of, showing
from tests.benchmarks.wide import messy_csv, rest, sales_csv, workbook
from tests.ui.user import LEFT

MANY = SIZES[-1]


def stalls(name):
    return Kind(f"Longest stall, {name}", LONGEST_STALL)


def files(stage):
    window, lesson = stage.window, stage.folder / "saved.lrviz"
    with stalls("opening and saving") as kind:
        for what, path in (
            (f"a clean file of {MANY:,} rows", stage.csv(MANY)),
            (f"a messy file of {MANY // 4:,} rows", messy_csv(stage, MANY // 4)),
            (f"{MANY:,} ids, times and amounts", sales_csv(stage, MANY)),
            ("a workbook of 20,000 rows", workbook(stage, 20_000)),
        ):
            stage.show(setup_of(SIZES[0]))
            kind.add(what, stage.watched(partial(window.opener.open_file, path))[1])
        for rows, columns in ((MANY, 10), (20_000, 500)):
            stage.show(setup_of(rows, columns, columns))
            with patch("lrviz.ui.storage.saving.ask_where_to_save", return_value=lesson):
                kind.add(f"saving {rows:,} × {columns}", stage.watched(window.saver.save)[1])
            stage.show(setup_of(SIZES[0]))
            opening = stage.watched(partial(window.opener.open_file, lesson))
            kind.add(f"a lesson of {rows:,} × {columns}", opening[1])


def models_and_views(stage):
    session, base = stage.session, setup_of(MANY, **ZIGZAG)
    with stalls("changing the model or the view") as kind:
        for what, setup in (
            ("degree 12", base.with_settings(degree=12, alpha=None)),
            ("the α ladder", with_ladder(base)),
            ("stochastic descent", base.with_settings(method="stochastic", alpha=None)),
            ("Adam", base.with_settings(method="adam", alpha=None)),
        ):
            stage.show(base)
            kind.add(f"{what}, {MANY:,} rows", stage.watched(partial(session.change, setup))[1])
        two = base.with_settings(features=(Feature(0), Feature(1)), validation=0.3, alpha=None)
        for view, card in VIEW_CARDS.items():
            stage.show(two)
            kind.add(f"{view}, {MANY:,} rows", stage.watched(partial(session.show_view, card, view))[1])
        for rows, columns in ((3000, 80), (300, 5000)):
            stage.show(setup_of(rows, columns, chosen=3))
            for view in ("columns", "data"):
                enlarge = partial(session.show_view, "fit", view, enlarged="fit")
                kind.add(f"{view}, {rows:,} × {columns:,}", stage.watched(enlarge)[1])
        stage.show(setup_of(700, 1500))
        kind.add("all of 1,500 features", stage.watched(stage.window.sidebar.data.features.tick_all)[1])
        stage.show(base)
        for theme in ("dark", "light"):
            kind.add(
                f"the {theme} theme", stage.watched(partial(stage.window.appearance.set_theme, theme))[1]
            )
        stage.show(showing(base, "data", enlarged="fit"))
        cells = stage.user.view("fit").cells
        header = cells.horizontalHeader()
        place = QPoint(header.sectionViewportPosition(1) + 20, 10)
        sort = partial(QTest.mouseClick, header.viewport(), LEFT, pos=place)
        kind.add(f"sorting {MANY:,} rows", stage.watched(sort)[1])
        kind.add(f"selecting {MANY:,} rows", stage.watched(cells.selectAll)[1])


def exports(stage):
    exporter = stage.window.exporter

    def export(name, work):
        with patch("lrviz.ui.export.exporter.ask_where_to_save", return_value=stage.folder / name):
            stall = stage.watched(work)[1]
        assert (stage.folder / name).exists(), name
        (stage.folder / name).unlink()
        return stall

    with stalls("exporting") as kind:
        stage.show(setup_of(MANY, **ZIGZAG), 20)
        for panel in ("plots", "window"):
            for suffix in ("png", "svg", "pdf"):
                stall = export(f"picture.{suffix}", partial(exporter.picture, panel))
                kind.add(f"the {panel} as {suffix.upper()}, {MANY:,} rows", stall)
        for name, work in (
            ("history.csv", exporter.history),
            ("predictions.csv", exporter.predictions),
            ("script.py", exporter.script),
            ("animation.gif", exporter.animation),
        ):
            kind.add(f"{name}, {MANY:,} rows", export(name, work))
        stage.session.open(lesson_document(open_lesson(built_in_lessons()[0])))
        stage.user.settle()
        for form, suffix in (("page", "html"), ("slides", "pdf"), ("worksheet", "pdf")):
            with patch("lrviz.ui.export.exporter.ask_which_handout", return_value=Choice(form)):
                kind.add(f"a lesson's {form}", export(f"lesson.{suffix}", exporter.lesson))


def glide_frame(stage, question, answer):
    """One frame of the numbers' glide from a question to its answer."""
    from lrviz.document.glide import between

    def frame(index):
        stage.session.show_on_the_way(between(question, answer, (index + 1) / 16))
        stage.answer()

    return seconds(frame, 15)


def lessons(stage):
    """Presents every built-in lesson, scene by scene."""
    window, session = stage.window, stage.session
    with stalls("in lessons") as kind, Kind("A frame of an answer's glide", FRAME) as glides:
        maths = Lesson((Scene(setup_of(SIZES[0]), caption=r"$J = \frac{1}{2m}\sum_i (\hat y_i - y_i)^2$"),))
        kind.add("the first maths", stage.watched(partial(session.open, lesson_document(maths)))[1])
        kind.add("F5", stage.watched(window.appearance.present)[1])
        for path in built_in_lessons():
            turns, frames = [stage.watched(partial(window.opener.open_file, path))[1]], []
            while (before := session.document).can_reveal or before.index + 1 < len(before.lesson.scenes):
                turns.append(stage.watched(window.navigator.forward)[1])
                if window.navigator.acting:
                    window.navigator.forward()
                    stage.finish()
                    frames.append(glide_frame(stage, before.setup, session.document.setup))
                    session.open(session.document)
                    stage.finish()
            kind.add(f"Page Down in {path.stem}", max(turns))
            if frames:
                glides.add(path.stem, max(frames))
        kind.add("leaving F5", stage.watched(window.appearance.leave)[1])
        stage.stop_presenting()

        def edit():
            session.set_editing(True)
            rest(1000)

        kind.add("the editor's thumbnails", stage.watched(edit)[1])
        session.set_editing(False)
