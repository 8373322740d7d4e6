"""A lesson as a worksheet with room to write, and as its answer key."""

from collections.abc import Generator, Iterator
from contextlib import closing

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPageSize

from lrviz.document.handouts import Handout
from lrviz.document.lesson import Lesson, Scene
from lrviz.document.markup import Part
from lrviz.explain.captions import words_of
from lrviz.explain.variants import unvaried_note, variants_of
from lrviz.explain.working import working_of
from lrviz.ui.export.paper import Paper, Text, cards_of
from lrviz.ui.export.slides import paragraphs_of
from lrviz.ui.widgets.text import LEFT, RIGHT
from lrviz.ui.widgets.theme import look

SIZE = QSize(794, 1123)  # A4
BODY = QRectF(56, 52, 682, 1005)
TYPE, SMALL_TYPE, NUMBER_WIDTH, GAP = 14, 12, 28, 10
CARD_HEIGHTS, CARD_ZOOM = {1: 220, 2: 210}, 0.75  # by the number of cards; more take two rows
TWO_ROWS = 400
LINE_HEIGHT, LINES_FOR_WORDS, LINES_FOR_SUMS = 27, 3, 5


class Sheets:
    def __init__(self, handout: Handout, paper: Paper) -> None:
        self._handout, self._paper, self._is_key = handout, paper, handout.layout == "key"
        self._label, self._page, self._top = "", 0, BODY.top()

    def _turn_page(self) -> None:
        self._page, self._top = self._page + 1, BODY.top()
        self._paper.new_page(look.colours.card)
        foot = QRectF(BODY.left(), BODY.bottom() + 14, BODY.width(), 18)
        self._paper.line(self._handout.title, foot.adjusted(0, 0, -260, 0), LEFT, 11, look.colours.muted)
        self._paper.line(f"{self._label}, page {self._page}", foot, RIGHT, 11, look.colours.muted)

    def begin(self, variant: int) -> None:
        """Starts a worksheet on a page of its own."""
        paper, colours = self._paper, look.colours
        self._label = ("Answer key" if self._is_key else "Worksheet") + f", variant {variant}" * bool(variant)
        self._page = 0
        self._turn_page()
        head = QRectF(BODY.left(), self._top, BODY.width(), 30)
        paper.line(self._handout.title, head.adjusted(0, 0, -180, 0), LEFT, 20, colours.text, bold=True)
        paper.line(self._label, head, RIGHT, TYPE, colours.muted)
        self._top += 48
        if not self._is_key:
            paper.line("Name", QRectF(BODY.left(), self._top, 60, 20), LEFT, TYPE, colours.text)
            paper.rule(BODY.left() + 48, BODY.center().x() + 60, self._top + 17)
            self._top += 42

    def _notes(self, scene: Scene, *, unvaried: bool) -> Text:
        quiz = words_of(scene).quiz
        worked = working_of(scene) if self._is_key and quiz and not quiz.choices else []
        lines = "\n".join([*worked, *([unvaried_note(scene)] if unvaried else [])])
        return Text.of([([Part(lines)], look.colours.muted)], SMALL_TYPE, BODY.width() - NUMBER_WIDTH)

    def add(self, number: int, scene: Scene, done: float, *, unvaried: bool) -> Generator[float]:
        """Sets a scene, whole on one page."""
        paper, words, answered = self._paper, words_of(scene), self._is_key and scene.has_answer
        left, width = BODY.left() + NUMBER_WIDTH, BODY.width() - NUMBER_WIDTH
        texts = [
            Text.of(paragraphs_of(words, answered=answered), TYPE, width),
            self._notes(scene, unvaried=unvaried),
        ]
        height = CARD_HEIGHTS.get(
            len((scene.answer_setup if answered else scene.setup).display.shown_cards), TWO_ROWS
        )
        cards = yield from cards_of(scene, QSize(int(width), height) / CARD_ZOOM, done, answered=answered)
        lines = LINES_FOR_SUMS if words.quiz and not words.quiz.choices else LINES_FOR_WORDS
        lines *= not self._is_key and (scene.has_answer or "?" in scene.caption)
        below = height + lines * LINE_HEIGHT
        if self._top + sum(text.height + GAP for text in texts) + below > BODY.bottom() and number > 1:
            self._turn_page()
        paper.line(
            f"{number}.",
            QRectF(BODY.left(), self._top, NUMBER_WIDTH + 6, 17),
            LEFT,
            TYPE,
            look.colours.text,
            bold=True,
        )
        room = BODY.bottom() - self._top - below - 2 * GAP
        share = min(room / max(sum(text.height for text in texts), 1), 1)
        for text in texts:
            if text.height:
                self._top += paper.text(text, QPointF(left, self._top), share * text.height) + GAP
        paper.cards(cards, QRectF(left, self._top, width, height))
        for line in range(1, lines + 1):
            paper.rule(left, BODY.right(), self._top + height + line * LINE_HEIGHT)
        self._top += below + 2.5 * GAP


def _lessons(handout: Handout) -> Iterator[tuple[int, Lesson]]:
    if handout.variants:
        return zip(range(1, handout.variants + 1), variants_of(handout.lesson, handout.seed), strict=False)
    return iter([(0, handout.lesson)])


def worksheets(handout: Handout) -> Generator[float, None, bytes]:
    """The worksheet, or its key, or all the variants of either."""
    originals, done = handout.lesson.scenes, 0.0
    with closing(
        Paper(handout.title, SIZE, QPageSize(QPageSize.PageSizeId.A4).size(QPageSize.Unit.Point))
    ) as paper:
        sheets = Sheets(handout, paper)
        for variant, lesson in _lessons(handout):
            sheets.begin(variant)
            for number, (scene, original) in enumerate(zip(lesson.scenes, originals, strict=True), 1):
                yield from sheets.add(number, scene, done, unvaried=bool(variant) and scene is original)
                done += 1 / (len(originals) * max(handout.variants, 1))
    return paper.content
