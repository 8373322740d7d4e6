"""A lesson as PDF slides: a page for each question, and one for each answer."""

from collections.abc import Generator
from contextlib import closing

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF

from lrviz.document.handouts import Handout
from lrviz.document.markup import Part
from lrviz.explain.captions import Words, words_of
from lrviz.ui.export.paper import Paper, Paragraph, Text, cards_of
from lrviz.ui.widgets.text import LEFT, RIGHT
from lrviz.ui.widgets.theme import look

SIZE, POINTS = QSize(1280, 720), QSizeF(960, 540)
BODY = QRectF(28, 50, 1224, 650)
TYPE_SIZES, WORDS_ROOM = range(26, 15, -1), 190
LARGEST_ZOOM, LEAST_CARD_HEIGHT = 1.45, 265


def paragraphs_of(words: Words, *, answered: bool) -> list[Paragraph]:
    """The caption, what is asked, and perhaps the answer."""
    colours, quiz = look.colours, words.quiz
    paragraphs: list[Paragraph] = [(words.caption, colours.text)]
    if quiz and answered:
        paragraphs.append(([Part(f"{quiz.prompt} {quiz.right}")], colours.exact))
    elif quiz:
        blank = "".join(f"    ○\xa0{choice}" for choice in quiz.choices) or " " + "_" * 12
        paragraphs.append(([Part(quiz.prompt + blank)], colours.text))
    return [*paragraphs, (words.answer, colours.exact)] if answered else paragraphs


def slides(handout: Handout) -> Generator[float, None, bytes]:
    scenes = handout.lesson.scenes
    with closing(Paper(handout.title, SIZE, POINTS)) as paper:
        for index, scene in enumerate(scenes):
            states = (False, True) if scene.has_answer and handout.answers else (False,)
            # The question keeps room for its answer, so that the plots hold still between the two pages.
            words = words_of(scene)
            for size in TYPE_SIZES:
                height = Text.of(paragraphs_of(words, answered=states[-1]), size, BODY.width()).height
                if height <= WORDS_ROOM:
                    break
            room = min(height, BODY.height() / 2)
            box = BODY.adjusted(0, room + 12 * bool(room), 0, 0)
            for answered in states:
                rows = 1 + (len((scene.answer_setup if answered else scene.setup).display.shown_cards) > 2)
                zoom = min(box.height() / rows / LEAST_CARD_HEIGHT, LARGEST_ZOOM)
                cards = yield from cards_of(
                    scene, (box.size() / zoom).toSize(), index / len(scenes), answered=answered
                )
                paper.new_page(look.colours.window)
                place = f"Scene {index + 1} of {len(scenes)}" + ", answer" * answered
                head = QRectF(BODY.left(), 14, BODY.width(), 28)
                paper.line(
                    handout.title, head.adjusted(0, 0, -260, 0), LEFT, 17, look.colours.muted, bold=True
                )
                paper.line(place, head, RIGHT, 17, look.colours.muted)
                text = Text.of(paragraphs_of(words, answered=answered), size, BODY.width())
                paper.text(text, QPointF(BODY.topLeft()), room)
                paper.cards(cards, box)
    return paper.content
