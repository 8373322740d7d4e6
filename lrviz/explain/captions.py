"""A scene's words, ready to show: numbers filled in, and maths typeset."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from xml.etree import ElementTree

from lrviz.document.lesson import Scene
from lrviz.document.markup import Part, parse
from lrviz.explain.quantities import quoted
from lrviz.explain.quiz import Quiz, answer_of, question_of, quiz_of

LONGEST_CAPTION = 1500  # characters of markup; more would leave the plots no room
HAT = re.compile(r"\\hat\s*(?:\{\s*([a-zA-Z])\s*\}|(?<=\s)([a-zA-Z]))")
RAISED = {"2": "²", "3": "³", "′": "′", "T": "ᵀ", "−1": "⁻¹"}
ACCENTS = {"¯": "\u0304", "―": "\u0305", "^": "\u0302", "~": "\u0303", "→": "\u20d7"}  # as combining marks
EM = 100.0  # the size that maths is typeset at, before it is scaled to the text


@dataclass(frozen=True)
class Words:
    caption: tuple[Part, ...] = ()
    answer: tuple[Part, ...] = ()
    quiz: Quiz | None = None


@dataclass(frozen=True)
class Typeset:
    """A formula as a black SVG drawing. Its sizes are shares of the type's size."""

    svg: str
    width: float
    ascent: float
    descent: float


_TYPESETTING = Lock()  # ziamath reads its font through one file position


@lru_cache(maxsize=4)
def words_of(scene: Scene) -> Words:
    """A caption quotes the question's state, and an answer its own, or the question's as {{before.name}}."""

    def in_answer(name: str) -> str | None:
        earlier = name.startswith("before.")
        return quoted(name.removeprefix("before."), (question_of if earlier else answer_of)(scene))

    caption = parse(scene.caption[:LONGEST_CAPTION], lambda name: quoted(name, question_of(scene)))
    answer = parse(scene.answer.text[:LONGEST_CAPTION], in_answer)
    for part in (*caption, *answer):
        typeset(part)  # here, off the interface thread
    return Words(tuple(caption), tuple(answer), quiz_of(scene) if scene.ask else None)


def _tidied(latex: str) -> str:
    """Otherwise the signs of := would stand apart, and a hat would be wider than its letter."""
    return HAT.sub(lambda hat: f"{hat[1] or hat[2]}\u0302", latex.replace(":=", "≔"))


@lru_cache(maxsize=256)
def typeset(part: Part) -> Typeset | None:
    """None for text, and for LaTeX that cannot be read, which then shows as it was typed."""
    if not part.maths:
        return None
    import ziamath  # slow to import

    ziamath.config.svg2 = False  # Qt reads no <symbol>
    try:
        with _TYPESETTING:
            drawing = ziamath.Latex(
                _tidied(part.text), size=EM, inline=not part.display, color="black"
            ).svgxml()
        _, top, width, height = (float(side) / EM for side in drawing.attrib["viewBox"].split())
    except Exception:  # its parsers raise whatever they meet in half-typed LaTeX
        return None
    return Typeset(ElementTree.tostring(drawing, encoding="unicode"), width, -top, height + top)


def _written_out(element: ElementTree.Element) -> str:
    parts = [_written_out(child) for child in element]
    match element.tag.rpartition("}")[2]:
        case "mfrac":
            return "/".join(f"({part})" if re.search(r"[-−+/]", part) else part for part in parts)
        case "msubsup" | "munderover" if parts[0] == " ∑":  # its limits would only be in the way
            return parts[0]
        case "msup" | "msubsup":
            return "".join(parts[:-1]) + RAISED.get(parts[-1], f"^{parts[-1]}")
        case "msqrt":
            return f"√({''.join(parts)})"
        case "mover" if parts[1] in ACCENTS:
            return "".join(letter + ACCENTS[parts[1]] for letter in parts[0])
        case "mspace":
            return " "
        case "mtd":
            return f" {''.join(parts)} "
    return (element.text or "").replace("∑", " ∑") + "".join(parts)


@lru_cache(maxsize=256)
def _as_text(latex: str) -> str:
    from latex2mathml.converter import convert  # slow to import

    with suppress(Exception):  # as in `typeset`
        return _written_out(ElementTree.fromstring(convert(_tidied(latex))))
    return latex


def in_one_line(parts: Iterable[Part]) -> str:
    """The words with their maths as plain text, for a list or a screen reader."""
    return unicodedata.normalize(
        "NFC", "".join(_as_text(part.text) if part.maths else part.text for part in parts)
    )
