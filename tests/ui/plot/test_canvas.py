import pytest
from PySide6.QtCore import QPoint

from tests.ui.user import RIGHT

PLOTS = ("fit", "cost", "curve")


@pytest.mark.parametrize("card", PLOTS)
def test_zoom_pan_and_reset(user, card):
    canvas = user.view(card).canvas
    whole, middle = canvas.mapping.x, canvas.mapping.rect.center().toPoint()
    user.scroll(canvas.viewport(), middle, 2)
    zoomed = canvas.mapping.x
    assert zoomed.span < whole.span
    user.drag(canvas.viewport(), middle, middle + QPoint(40, 0), button=RIGHT)
    assert canvas.mapping.x.low < zoomed.low
    user.click("Reset view")
    assert canvas.mapping.x == whole


@pytest.mark.parametrize("card", PLOTS)
def test_a_burst_of_scrolling_and_a_drag_are_one_undo_each(user, card):
    canvas = user.view(card).canvas
    whole, middle = canvas.mapping.x, canvas.mapping.rect.center().toPoint()
    for _ in range(3):
        user.scroll(canvas.viewport(), middle, 1)
    user.settle()
    zoomed = canvas.mapping.x
    (zoom,) = user.session.display.zooms
    assert zoom.x == pytest.approx((zoomed.low, zoomed.high), abs=0.02 * zoomed.span)
    user.drag(canvas.viewport(), *(middle + QPoint(20 * k, 0) for k in range(4)), button=RIGHT)
    moved = (zoomed.low - canvas.mapping.x.low) / zoomed.span * canvas.mapping.rect.width()
    assert moved == pytest.approx(60, abs=2)
    user.press("Ctrl+Z")
    assert canvas.mapping.x == zoomed
    user.press("Ctrl+Z")
    assert canvas.mapping.x == whole


def test_a_setup_looks_the_same_however_it_was_reached(launch):
    user, fresh = launch(), launch()
    user.choose("Pointer tool", "Edit points")
    user.click_plot("fit", 600, 800)
    user.drag_plot("cost", (100, 100), (800, 500))
    user.session.set(lam=30.0)
    user.session.set(lam=2.0)
    user.settle()
    fresh.session.change(user.session.setup)
    fresh.settle()
    assert fresh.session.setup == user.session.setup
    for card in PLOTS:
        assert (user.pixels(card) == fresh.pixels(card)).all(), card


def test_axes_stay_put_when_a_point_is_clicked_beyond_the_others(homes):
    homes.choose("Pointer tool", "Edit points")
    canvas = homes.view("fit").canvas
    before = canvas.mapping
    homes.click_plot("fit", before.x.value(0.99), before.y.value(0.99))
    assert (canvas.mapping.x.high, canvas.mapping.y.high) == pytest.approx((before.x.high, before.y.high))
    reset = homes.find("Reset view")
    assert not reset.geometry().intersects(canvas.mapping.rect.toRect())
    homes.press("Ctrl+Z")
    assert (homes.session.setup.data.edits, homes.session.display.zooms) == ((), ())


def test_a_zoom_is_not_read_on_another_scale(user):
    canvas = user.view("curve").canvas
    user.scroll(canvas.viewport(), canvas.mapping.rect.center().toPoint(), 2)
    user.type("Learning rate α", 3)
    assert canvas.mapping.y.scale == "log"
    assert canvas.mapping.y == canvas.framing.y


def test_reset_view_is_in_its_new_corner_before_a_resized_plot_is_painted(user):
    canvas = user.view("fit").canvas
    user.scroll(canvas.viewport(), canvas.mapping.rect.center().toPoint(), 2)
    user.settle()
    canvas.resize(canvas.width(), canvas.height() - 4)
    assert user.find("Reset view").geometry().bottomLeft() == canvas.rect().bottomLeft()
