import html
import re

import numpy as np
import pytest

from lrviz.ui.export.headless import finish
from lrviz.ui.export.stage import photograph_cards
from lrviz.ui.widgets.theme import look
from tests.ui.projects import open_columns

NAMES = [f"a rather long name for measurement {letter}" for letter in "abcdefghijklmnopqrstuvwx"]


def exported(user, card):
    svg = finish(photograph_cards(user.window.grid, card, ".svg")).decode()
    texts = [html.unescape(text).replace("\xa0", " ") for text in re.findall(r">([^<>]*)</text>", svg)]
    return svg, [" ".join(text.split()) for text in texts]


@pytest.fixture
def wide(user):
    rng = np.random.default_rng(0)
    open_columns(user, len(NAMES), **{name: rng.normal(size=90) for name in [*NAMES, "y"]})
    return user


@pytest.mark.parametrize("card", ["results", None])
def test_an_exported_table_is_whole(wide, card):
    svg, texts = exported(wide, card)
    assert set(wide.table()) <= set(texts)
    assert not [text for text in texts if "scroll" in text or ("…" in text and card)]
    assert look.tint(look.colours.muted, 0.5).name() not in svg  # a scroll bar's handle
    assert not card or look.colours.data not in svg  # the focus box


def test_an_exported_equation_is_whole(wide):
    text = " ".join(exported(wide, "fit")[1])
    assert "…" not in text
    assert all(name in text for name in NAMES)


@pytest.mark.parametrize(("card", "title"), [("fit", "Data"), ("cost", "Weights as bars")])
def test_other_views_grow_too(wide, card, title):
    wide.show(card, title)
    texts = exported(wide, card)[1]
    assert len([text for text in texts if text.startswith("a rather long")]) == len(NAMES)
    assert not [text for text in texts if text.startswith("Only the first part")]
    assert card == "cost" or "90" in texts


def test_a_table_too_long_for_a_picture_says_so(user):
    open_columns(user, 1, x=np.arange(5000.0), y=np.arange(5000.0) % 7)
    user.show("results", "One step")
    assert [text for text in exported(user, "results")[1] if text.endswith("of 5,000 rows")]
    user.show("fit", "Data")
    assert [text for text in exported(user, "fit")[1] if text.startswith("Only the first part")]


def test_a_form_is_whole(wide):
    wide.show("results", "Predict")
    texts = exported(wide, "results")[1]
    assert not [text for text in texts if text.startswith("Only the first part")]
    assert texts.count(NAMES[-1]) >= 1
