"""A lesson's scenes as thumbnails, which can be dragged into order."""

from collections.abc import Generator

from PySide6.QtCore import QModelIndex, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from lrviz.document import edits
from lrviz.document.document import new_document
from lrviz.document.lesson import Scene
from lrviz.document.markup import parse
from lrviz.document.setup import Setup
from lrviz.explain.captions import in_one_line
from lrviz.ui.export.pictures import image_of, settle_layout
from lrviz.ui.export.stage import Stage
from lrviz.ui.lessons.navigator import Navigator
from lrviz.ui.state.session import Session, prepared
from lrviz.ui.state.turns import Turns
from lrviz.ui.state.workers import Worker
from lrviz.ui.widgets.theme import look

DRAWN_AT, THUMBNAIL = QSize(800, 480), QSize(100, 60)


class SceneList(QListWidget):
    def __init__(self, session: Session, navigator: Navigator) -> None:
        super().__init__()
        self.setWordWrap(True)
        self._session = session
        self._thumbnails: dict[tuple[Setup, int], QIcon] = {}
        self.worker, self.turns = Worker(self), Turns(self)
        self.setAccessibleName("Scenes")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(self.DragDropMode.InternalMove)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: navigator.go_to(self.row(item)))
        self.model().rowsMoved.connect(self._moved)

    def _moved(
        self, parent: QModelIndex, first: int, last: int, destination: QModelIndex, before: int
    ) -> None:
        # Later, since the list must not be refilled while it is still dropping.
        QTimer.singleShot(
            0, self, lambda: self._session.perform(edits.move_scene, before - (before > first), first)
        )

    def refresh(self) -> None:
        document = self._session.document
        scenes = document.lesson.scenes
        self.setIconSize(THUMBNAIL * look.scale)
        while self.count() > len(scenes):
            self.takeItem(self.count() - 1)
        for index, scene in enumerate(scenes):
            item = self.item(index) if index < self.count() else QListWidgetItem(self)
            words = in_one_line(parse(scene.caption, lambda _: "…"))[:70]
            item.setText(f"{index + 1}. {words or scene.setup.data.table.name}")
            item.setIcon(self._thumbnails.get((scene.setup, scene.step), QIcon()))
            item.setSizeHint(QSize(1, look.px(THUMBNAIL.height() + 6)))
        self.setCurrentRow(document.index)
        wanted = {(scene.setup, scene.step): scene for scene in scenes}
        self._thumbnails = {key: icon for key, icon in self._thumbnails.items() if key in wanted}
        missing = next((scene for key, scene in wanted.items() if key not in self._thumbnails), None)
        if missing and not (self.worker.busy or self.turns.busy):
            self.worker.start(
                lambda report: prepared(missing.setup, report),
                lambda _: self.turns.add(self._draw(missing)),
                None,
            )

    def _draw(self, scene: Scene) -> Generator[float]:
        stage = Stage(new_document(scene.setup), scene.step, DRAWN_AT * look.scale)
        try:
            yield from stage.set_up()
            settle_layout()
            size = THUMBNAIL * look.scale * self.devicePixelRatioF()
            picture = image_of(stage, 0.5).scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        finally:
            stage.dispose()
        icon = self._thumbnails[scene.setup, scene.step] = QIcon(QPixmap.fromImage(picture))
        icon.addPixmap(QPixmap.fromImage(picture), QIcon.Mode.Selected)
        if self.isVisible():
            QTimer.singleShot(0, self, self.refresh)
