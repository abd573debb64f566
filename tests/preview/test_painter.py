"""Painting a board, and keeping what was painted."""

from functools import partial
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

import generator
from generator.games.shields.parts.colours import ALARM_HEX
from tests.browser import download, drawn, pick, swipe
from tests.preview.conftest import HEAD

MAP = "P.........P\n ...zzz...\n  ..zCz..\n   ..C..\n    ...\n     G\n"


def board(region=MAP, more=""):
    return f'{HEAD}[board]\n{more}\nregion = """\n{region}"""\n'


@pytest.fixture
def painter(visit, design):
    """Opens the painter without waiting for its win rate."""

    def shown(page):
        page.wait_for_selector("#paint-board-frame:not(.stale)")
        drawn(page)

    def painter(text=HEAD):
        design.write_text(text)
        return visit(shown, view="paint")

    return painter


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def middle(page, name):
    box = cell(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, first, last):
    page.mouse.move(*middle(page, first))
    page.mouse.down()
    page.mouse.move(*middle(page, last))
    page.mouse.up()


def reloaded(page):
    page.evaluate('import("/static/draft.js").then((draft) => draft.kept())')
    page.reload()


def first_map(page):
    edits = page.evaluate('import("/static/draft.js").then((draft) => draft.edits())')
    return edits[0]["value"][0].split() if edits else None


@pytest.mark.sweep
def test_a_painting_its_history_and_the_brush_outlast_a_reload(painter):
    page = painter()
    page.click(".brushes .switch")
    pick(page, "brush", "zone")
    cell(page, "1.5.1").click()
    reloaded(page)
    assert first_map(page)[1] == "z..zzz..."
    expect(page.locator("#symmetry")).not_to_be_checked()
    expect(page.locator('[name="brush"]:checked')).to_have_value("zone")
    page.click("#discard")
    reloaded(page)
    page.click("#undo")
    assert first_map(page)[1] == "z..zzz..."
    page.keyboard.press("Control+z")
    assert first_map(page) is None
    page.click("#redo")
    assert first_map(page)[1] == "z..zzz..."


@pytest.mark.sweep
def test_a_new_map_in_the_file_asks_which_to_keep(painter, design):
    page = painter()
    cell(page, "1.5.1").click()
    expect(page.locator("#unsaved")).to_be_visible()
    design.write_text(board(MAP.replace("    ...", "    X..")))
    page.click("#take-file")
    assert first_map(page) is None
    page.click("#undo")
    page.click("#keep-mine")
    expect(page.locator("#file-changed")).to_be_hidden()
    assert first_map(page)[1] == "X..zzz..."


@pytest.mark.sweep
def test_a_saved_painting_is_undone_and_painted_over(painter, design):
    page = painter(board())
    unpainted = page.locator("#paint-board").get_attribute("src")
    cell(page, "1.5.1").click()
    page.click("#save")
    expect(page.locator("#unsaved")).to_be_hidden()
    expect(page.locator("#paint-board")).not_to_have_attribute("src", unpainted)
    expect(cell(page, "1.5.1")).to_have_attribute("data-kind", "")
    painted = page.locator("#paint-board").get_attribute("src")
    page.click("#undo")
    expect(page.locator("#paint-board")).not_to_have_attribute("src", painted)
    cell(page, "1.5.2").click()
    page.click("#save")
    expect(page.locator("#unsaved")).to_be_hidden()
    assert generator.load_design(design).board.regions[0].split()[1] == ".X.zzz..."


def test_rubbing_out_takes_only_its_own_kind_and_leaves_a_true_level(painter):
    page = painter(board(more='level = "easy"'))
    cell(page, "1.4.1").click()
    assert first_map(page)[2] == "X.zCz.."
    drag(page, "1.4.1", "1.4.7")
    assert first_map(page) is None
    expect(page.locator("#unsaved")).to_be_hidden()
    drag(page, "1.4.1", "1.4.7")
    assert first_map(page)[2] == "XXXCXXX"


@pytest.mark.sweep
def test_a_board_without_cities_can_be_mended(painter):
    page = painter(board(MAP.replace("C", ".")))
    expect(page.locator("#verdict-reason")).to_have_text(
        "Region 1 has no city. Paint one with the City brush."
    )
    pick(page, "brush", "city")
    cell(page, "1.4.4").click()
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "playable")


@pytest.mark.sweep
def test_walling_off_a_pillar_is_unplayable_until_it_is_undone(painter):
    page = painter()
    shown = partial(page.get_attribute, "#paint-board", "src")
    before = shown()
    page.click(".brushes .switch")
    cell(page, "1.6.10").click()
    cell(page, "2.6.2").click()
    expect(page.locator("#verdict-reason")).to_contain_text("walled off")
    expect(page.locator("#odds")).to_be_hidden()
    crosses = [page.request.get(urljoin(page.url, url)).text().count(ALARM_HEX) for url in (before, shown())]
    assert crosses[1] == crosses[0] + 1
    page.click("#undo")
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "playable")


@pytest.mark.sweep
def test_the_keyboard_paints(painter):
    page = painter()
    cell(page, "1.5.1").click()
    page.click("#undo")
    for key in ("ArrowRight", "2", "1", "Space"):
        page.locator("#cells").press(key)
    expect(page.locator("#cursor-name")).to_contain_text("Terrain")
    assert "".join(first_map(page)).count("X") == 1


@pytest.mark.sweep
def test_on_a_phone_a_swipe_scrolls_and_a_tap_paints(painter):
    page = painter()
    expect(page.locator("#to-checks")).to_be_in_viewport()
    swipe(page, middle(page, "1.5.1"), -60)
    page.wait_for_function("() => scrollY > 0")
    assert first_map(page) is None
    cell(page, "1.5.1").tap()
    assert first_map(page)[1] == "X..zzz..."
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.sweep
def test_a_painted_board_is_downloaded_and_builds_and_the_users_file_is_untouched(painter, design, tmp_path):
    page = painter()
    cell(page, "1.5.1").click()
    painted = download(page, "#keep-design", tmp_path)
    assert [region.split()[1] for region in generator.load_design(painted).board.regions] == ["X..zzz..."] * 6
    assert generator.build(painted, out=tmp_path, part="sheet", lang="en", format="pdf", strict=True).ok
    assert design.read_text() == HEAD
    expect(page.locator("#odds-basis")).to_contain_text("1000 games")
    rate = generator.simulate(painted).as_json()["endings"]["shields"]
    expect(page.locator("#win-rate")).to_have_text(f"{rate:.1%}")
