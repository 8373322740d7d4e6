def test_a_chosen_title_is_never_cut(user):
    user.show("fit", "Predicted vs actual")
    title = user.find("View in the fit card")
    assert title.width() > title.fontMetrics().horizontalAdvance(title.currentText())


def test_a_narrow_card_shows_its_tools_once_enlarged(user):
    user.window.resize(800, 500)
    user.settle()
    assert "More digits" not in user.text()
    user.press("4")
    user.click("More digits")
    assert user.session.display.more_digits


def test_a_change_of_look_drops_idle_views_but_nothing_that_was_typed(two_points):
    user = two_points
    check = user.show("results", "Check my numbers")
    user.type("Your w", "65.0")
    user.show("results", "Results")
    gone = []
    user.show("cost", "Cost in 3D").destroyed.connect(lambda: gone.append("bowl"))
    bowl = user.pixels("cost")
    user.show("cost", "Cost J")
    user.menu("View", "Theme", "Dark")
    user.menu("View", "Theme", "Light")
    assert gone == ["bowl"]
    assert user.show("results", "Check my numbers") is check
    assert check.w.text() == "65.0"
    user.show("cost", "Cost in 3D")
    assert (user.pixels("cost") == bowl).all()
