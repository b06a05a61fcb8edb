"""The menu, the settings that are remembered, and Share or open."""

from playwright.sync_api import expect

from spider_widget import Game
from tests.browser.sight import look


def test_settings_are_remembered_unless_python_gives_them(open_lab):
    lab = open_lab(width=1366, height=650)
    board, twin = lab.show_deal(2, 7)
    board.button("Menu").click()
    assert board.root.locator(".sw-menu-list button:visible").all_inner_texts() == [
        *("Review this game", "Help", "Learn", "My games", "Share or open", "Settings"),
        "Full screen",
    ]
    board.button("Settings").click()
    for name in ("four_color", "left_handed", "coach"):
        board.option(name).check()
    board.button("Dark").click()
    board.rest()
    assert board.stock.bounding_box()["x"] < board.column(0).bounding_box()["x"]
    board.drag(1, 5)
    twin.play("1>5")
    board.expect(twin)
    board.button("Español").click()
    expect(board.root).to_have_attribute("lang", "es")
    look(board, "settings")
    board.button("Cerrar").first.click()

    lab.run_cell("widget = SpiderWidget(suits=4, seed=999_999, theme='light')\nwidget")
    expect(board.root).to_have_attribute("data-theme", "light")
    expect(board.root).to_have_attribute("lang", "es")
    assert lab.value("widget.four_color, widget.coach, widget.theme") == (True, True, "light")
    lab.page.evaluate("jupyterapp.shell.expandLeft()")
    board.rest()
    look(board, "spanish")
    seed = board.root.locator(".sw-timeline .sw-deal")
    expect(seed).to_be_in_viewport(ratio=1)
    assert seed.evaluate(
        "e => e.scrollWidth <= e.clientWidth && e.scrollHeight < e.clientHeight + 4"
    )
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")


def test_a_game_is_copied_pasted_and_downloaded(lab):
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board, twin = lab.show_deal(2, 7)
    board.choose("Share or open")
    board.drag(1, 5)
    twin.play("1>5")
    expect(board.root.get_by_label("This game, as text")).to_have_value(twin.to_text())
    board.button("Copy the game").click()
    expect(board.status).to_have_text("Copied.")
    assert lab.page.evaluate("navigator.clipboard.readText()") == twin.to_text()
    with lab.page.expect_download() as download:
        board.button("Download a replay").click()
    assert download.value.path().read_text() == twin.to_html()

    box = board.root.get_by_label("Paste a game here")
    box.press_sequentially("Spider v1: 4 suits, seed 3: deal dead")
    board.button("Open it").click()
    expect(board.root.get_by_role("alert")).to_contain_text("'dead' is not a move")
    look(board, "share")
    box.press("Backspace")
    box.press("l")
    board.button("Open it").click()
    twin = Game(4, 3)
    twin.play("deal deal")
    board.expect(twin)
