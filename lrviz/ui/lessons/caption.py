"""Draws a scene's words, with their maths, as large as their room allows."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QPyTextObject,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.document.markup import Part
from lrviz.explain.captions import Typeset, Words, in_one_line, typeset
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.theme import SMALL, look

MATHS = int(QTextFormat.ObjectTypes.UserObject.value) + 1
FORMULA = int(QTextFormat.Property.UserProperty.value) + 1
MATHS_SIZE = 1.15  # its small letters are lower than those of the text


@guarded
class MathsObject(QPyTextObject):
    """A formula in a line of text. Qt makes room for it evenly about a quarter of an x's height."""

    @staticmethod
    def _measure(form: QTextFormat) -> tuple[Typeset, float, float]:
        font = form.toCharFormat().font()
        return form.property(FORMULA), MATHS_SIZE * font.pixelSize(), QFontMetricsF(font).xHeight() / 4

    def intrinsicSize(self, document: QTextDocument, position: int, form: QTextFormat) -> QSizeF:
        formula, em, middle = self._measure(form)
        return QSizeF(
            formula.width * em, 2 * max(formula.ascent * em - middle, formula.descent * em + middle)
        )

    def drawObject(  # type: ignore[override]
        self, painter: QPainter, box: QRectF, document: QTextDocument, position: int, form: QTextFormat
    ) -> None:
        formula, em, _ = self._measure(form)
        # Where Qt puts the box depends on the rest of the line, so the baseline is the line's own.
        block = document.findBlock(position)
        line = block.layout().lineForTextPosition(position - block.position())
        top = block.layout().position().y() + line.y() + line.ascent() - formula.ascent * em
        drawing = QSvgRenderer(
            formula.svg.replace('"black"', f'"{form.foreground().color().name()}"').encode()
        )
        drawing.render(painter, QRectF(box.left(), top, box.width(), (formula.ascent + formula.descent) * em))


def rich_text(paragraphs: Sequence[tuple[Sequence[Part], str]], size: int, width: float) -> QTextDocument:
    """Lays out paragraphs, each with its colour. Nothing in them is read as HTML."""
    document = QTextDocument()
    document.setDocumentMargin(0)
    document.setUseDesignMetrics(True)
    document.documentLayout().registerHandler(MATHS, MathsObject(document))
    cursor = QTextCursor(document)
    for parts, colour in paragraphs:
        if parts and not document.isEmpty():
            cursor.insertBlock()
            spaced = cursor.blockFormat()
            spaced.setTopMargin(look.px(size) / 4)
            cursor.setBlockFormat(spaced)
        for part in parts:
            form = QTextCharFormat()
            form.setFont(look.font(size))
            form.setForeground(QColor(colour))
            if formula := typeset(part):
                form.setObjectType(MATHS)
                form.setProperty(FORMULA, formula)
                form.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
            cursor.insertText("\ufffc" if formula else f"${part.text}$" if part.maths else part.text, form)
    document.setTextWidth(width)
    return document


@guarded
class Caption(QWidget):
    """It keeps room for the answer from the start, so that the plots hold still when that appears."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Words, bool, int, int] = Words(), False, SMALL, 0
        self._laid_out_for: object = None
        self._text, self._height = QTextDocument(), 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_words(self, words: Words, *, answered: bool, largest: int, room: int) -> None:
        """The type is as large as fits in `room` pixels of height, up to `largest`."""
        self._shown = words, answered, largest, room
        self.setAccessibleName(
            "\n".join(in_one_line(parts) for parts in (words.caption, words.answer * answered))
        )
        self._lay_out()

    def _lay_out(self) -> None:
        if (self._shown, self.width(), look.key) == self._laid_out_for:
            return
        self._laid_out_for = self._shown, self.width(), look.key
        words, answered, largest, room = self._shown
        paragraphs = [(words.caption, look.colours.text), (words.answer, look.colours.exact)]
        laid_out = cache(lambda size: rich_text(paragraphs, size, self.width()))

        def fits(size: int) -> bool:
            return laid_out(size).size().height() <= room and laid_out(size).idealWidth() <= self.width()

        size = largest if fits(largest) else largest - bisect_left(range(largest, SMALL, -1), True, key=fits)
        whole = laid_out(size)
        self._text = whole if answered else rich_text(paragraphs[:1], size, self.width())
        self._height = min(round(whole.size().height()) + 2, 2 * room)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(look.px(200), self._height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            shrink = min(
                self.height() / max(self._text.size().height(), 1), 1
            )  # for words that overran their room
            painter.scale(shrink, shrink)
            self._text.drawContents(painter)
