"""The current scene and its undo history."""

from lrviz.scene import Scene

MOST_UNDOS = 200


class Workspace:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._past: list[Scene] = []
        self._future: list[Scene] = []
        self._gesture: object = None

    def change(self, scene: Scene, gesture: object = None) -> None:
        """Changes in a row that name the same gesture, such as one drag, are undone together."""
        if scene == self.scene:
            return
        if gesture is None or gesture is not self._gesture:
            self._past = [*self._past[1 - MOST_UNDOS :], self.scene]
        self._future.clear()
        self.scene, self._gesture = scene, gesture

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._move(self._past, self._future)

    def redo(self) -> None:
        self._move(self._future, self._past)

    def _move(self, source: list[Scene], destination: list[Scene]) -> None:
        if source:
            destination.append(self.scene)
            self.scene, self._gesture = source.pop(), None
