"""A project's map is painted, and quantities and reprints are chosen, in Chromium."""

import io
import tomllib

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser import command, download, pick, settled
from tests.preview.conftest import LIST
from tests.preview.edit_samples import SHEET
from tests.preview.steps import (
    control,
    drag,
    dropped,
    paint,
    place_mm,
    printed,
    redrawn,
    saved,
    spot,
    type_in,
)

pytestmark = pytest.mark.sweep


def verdicts(page):
    return page.locator("#required:not(.stale) li b")


def test_a_wall_across_a_map_fails_its_requirement_until_a_gap_is_rubbed_out(site, opened):
    page = opened("oasis.toml", SHEET, view="paint")
    expect(verdicts(page)).to_have_text(["Holds", "Holds"])
    expect(page.locator("#requirements")).to_contain_text("is at least 3 steps")
    pick(page, "brush", "M")
    paint(page, "A2", "D2")
    expect(verdicts(page)).to_have_text(["Fails on every sheet", "Holds"])
    paint(page, "B2")
    expect(verdicts(page)).to_have_text(["Holds", "Holds"])
    cells = tomllib.loads(saved(page, site.folder / "oasis.toml"))["map"]["oasis"]["cells"]
    assert cells == "S ? ? ?\n M ? M M\n? ? ? E\n"


def test_a_map_whose_start_is_painted_away_can_still_be_mended_and_grown(site, opened):
    page = opened("oasis.toml", SHEET, view="paint", brush="S")
    paint(page, "A1")
    expect(page.locator("#failure")).to_be_visible()
    paint(page, "A4")
    expect(verdicts(page)).to_have_text(["Holds", "Holds"])
    assert "? ? ? E\n S\n" in saved(page, site.folder / "oasis.toml")


def test_a_box_of_a_sheet_goes_where_it_is_dragged(opened):
    page = opened("oasis.toml", SHEET, view="edit", paper="a4")
    top = place_mm(page, name := "box:sheet:heading")[1]
    drag(page, spot(page, name), 0, 160)
    assert place_mm(page, name)[1] == pytest.approx(top + 160, abs=0.6)


def test_each_part_has_its_own_quantity_which_stays_with_its_game(visit):
    page = visit(target="shields", part="direction", copies="12")
    page.click("#group-quantities summary")
    redrawn(page, lambda: type_in(control(page, "quantity rules"), "۲\n"))
    expect(command(page, "zip")).to_contain_text("--copies 12 --copies 'rules=۲'")
    page.click("#commands summary")
    pick(page, "target", "cities")
    assert "copies" not in page.url and "quantities" not in page.url
    expect(page.locator('[name="copies"]')).to_have_value("")


def test_a_slip_in_how_many_is_marked_and_leaves_the_view_alone(visit):
    page = visit(target="shields", part="direction")
    redrawn(page, lambda: type_in(page.locator('[name="count"]'), "1o\n"))
    expect(page.locator("#downloads")).to_be_visible()
    page.click('[data-way="puzzles"]')
    expect(page.locator('[name="count"]')).to_have_attribute("aria-invalid", "true")


def test_each_reprint_has_only_what_changed_since_the_download_that_is_chosen(opened, tmp_path):
    def reprinted(rows):
        dropped(page, {"again.csv": rows})
        redrawn(page, lambda: page.select_option("#changed-since", index=1))
        assert sum(f'aria-label="{name}"' in printed(page) for name in ("One", "Two")) == 1
        text = (
            PdfReader(io.BytesIO(download(page, '[data-way="pdf"]', tmp_path).read_bytes()))
            .pages[0]
            .extract_text()
        )
        return [name for name in ("One", "Two") if name in text]

    page = opened("again.csv", LIST)
    download(page, '[data-way="pdf"]', tmp_path)
    assert reprinted(second := LIST.replace("Pass", "Wait")) == ["Two"]
    expect(page.locator("#changed-since option")).to_have_count(3)
    assert reprinted(second.replace("Draw", "Take")) == ["One"]
    expect(page.locator("#changed-since option")).to_have_count(4)
    page.select_option("#changed-since", index=1)
    expect(page.locator("#pages-note")).to_contain_text("Nothing in this part has changed")
    settled(page)
    pick(page, "lang", "fa")
    expect(page.locator("#changed-since")).to_have_value("")
    expect(page.locator("#toast")).to_contain_text("no longer chosen")


def test_adding_a_language_ends_a_reprint_and_speaks_of_no_printing(caravan, tmp_path):
    page = caravan()
    redrawn(page, lambda: pick(page, "view", "pages"))
    download(page, '[data-way="pdf"]', tmp_path)
    redrawn(page, lambda: page.select_option("#changed-since", index=1))
    pick(page, "view", "translate")
    page.select_option("#new-language", label="German")
    page.click("#adding-language button")
    expect(page.locator("#words-language")).to_have_text("German")
    assert "changed_since" not in page.url and "language" not in page.locator("#toast").text_content()


def test_the_player_who_acts_is_in_sight_and_cards_show_their_footprints(visit):
    page = visit(target="rivals", view="proof", step=40)
    for _ in range(6):
        page.click("#next")
        expect(page.locator(".seat.acts h2")).to_be_in_viewport(ratio=1)
    assert {len(card.locator("i").all()) for card in page.locator(".card:not(.wager)").all()} == {1, 2}
