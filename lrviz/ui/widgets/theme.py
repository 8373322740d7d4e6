"""Colours by role, the font, and the size of everything."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from lrviz.paths import ASSETS


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    line: str  # borders and grids
    text: str
    muted: str
    data: str
    descent: str
    descent_text: str
    exact: str
    trouble: str
    trouble_ground: str
    note_ground: str
    held_out: str
    compared: tuple[str, ...]
    levels: tuple[str, ...]  # of a category


THEMES = {
    "light": Colours(
        window="#f2f4f7", card="#ffffff", line="#dde2e9", text="#17202e", muted="#5a6679",
        data="#2b6cb0", descent="#d55e00", descent_text="#b84f00", exact="#007d64",
        trouble="#c0262d", trouble_ground="#fdecec", note_ground="#e8f0fa", held_out="#8e44ad",
        compared=("#5b5fc7", "#0b7a96", "#6b7a12", "#8a5a2b", "#9a3fb8", "#c2357e", "#4a5568", "#8c6d00"),
        levels=("#2b6cb0", "#d55e00", "#c2357e", "#6b7a12", "#12a0c4", "#7a4a1e", "#c79a00"),
    ),
    "dark": Colours(
        window="#10141b", card="#1a202b", line="#2f3847", text="#eef2f8", muted="#a3aec0",
        data="#7ab3ee", descent="#ffa53d", descent_text="#ffa53d", exact="#3dd6b0",
        trouble="#ff8080", trouble_ground="#44212a", note_ground="#1f3047", held_out="#d6a2f0",
        compared=("#a5a8ff", "#5cd0ee", "#c2d45a", "#d9b08c", "#dc9cf5", "#ff94c6", "#c3ccda", "#eed45e"),
        levels=("#7ab3ee", "#ffa53d", "#ff7eb9", "#b4cc4a", "#6fe6f5", "#c49a76", "#fff07a"),
    ),
    "contrast": Colours(
        window="#ffffff", card="#ffffff", line="#8a8a8a", text="#000000", muted="#1f1f1f",
        data="#003f91", descent="#c24400", descent_text="#9c3600", exact="#005240",
        trouble="#a30008", trouble_ground="#ffe3e3", note_ground="#e0ecff", held_out="#5e1787",
        compared=("#2a2e9e", "#005368", "#465200", "#5e3710", "#6e1a8a", "#94104f", "#222222", "#5f4a00"),
        levels=("#003f91", "#c24400", "#b0106a", "#465200", "#00809e", "#4a2808", "#947200"),
    ),
}  # fmt: skip

BODY, SMALL, TITLE = 13, 12, 15  # pixels, before scaling


class Look:
    """The theme in force. Widgets read it when they paint."""

    def __init__(self) -> None:
        self.theme, self.scale = "light", 1.0
        self.colours = THEMES[self.theme]
        self._sheet = ""

    @property
    def key(self) -> tuple[str, float]:
        return self.theme, self.scale

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: int = BODY, *, bold: bool = False) -> QFont:
        return _font(self.px(size), bold)

    def tint(self, colour: str, strength: float) -> QColor:
        """The colour, faded into the card. Unlike transparency, it does not darken where strokes overlap."""
        return _mixed(colour, self.colours.card, strength)

    def apply(self, theme: str, scale: float = 1.0) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        if (theme, scale) == self.key and self._sheet:
            return
        if not self._sheet:
            application.setStyle("Fusion")
        self.theme, self.scale, self.colours = theme, scale, THEMES[theme]
        application.setFont(self.font())
        application.setPalette(_palette(self.colours))
        self._sheet = Template((ASSETS / "style.qss").read_text(encoding="utf-8")).substitute(
            asdict(self.colours),
            handle=self.tint(self.colours.muted, 0.5).name(),
            icons=(ASSETS / "icons").as_posix(),
            **{f"px{size}": f"{self.px(size)}px" for size in range(1, 40)},
        )
        for window in application.topLevelWidgets():
            if window.styleSheet():
                self.dress(window)

    def dress(self, window: QWidget) -> None:
        """Styles a window that has no parent. Qt takes three times as long to change the application's sheet."""
        window.setStyleSheet(self._sheet)


def translucent(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


@cache
def _mixed(colour: str, ground: str, strength: float) -> QColor:
    front, back = QColor(colour), QColor(ground)
    channels = (front.red(), back.red()), (front.green(), back.green()), (front.blue(), back.blue())
    return QColor(*(round(under + strength * (over - under)) for over, under in channels))


@cache
def _family() -> str:
    for file in sorted((ASSETS / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))
    return "Inter"


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(_family())
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)  # coloured fringes show on projectors
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of one width, so live numbers hold still
    font.setFeature(QFont.Tag("calt"), 0)  # or Inter turns the x of "2x3" into ×, and "->" into an arrow
    return font


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.card), QColor(colours.window))
    for colour, roles in (
        (colours.card, (role.Base, role.AlternateBase, role.HighlightedText, role.ToolTipBase)),
        (colours.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.data, (role.Highlight, role.Link, role.Accent)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, translucent(colours.muted, 0.6))
    return palette


look = Look()
