"""The page has one state. What is on screen agrees with it, or is marked as old, or is gone."""

import re
import signal
from urllib.parse import urlparse

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser import command, download, pick, preview, settled
from tests.preview.conftest import HEAD, LIST


def chosen(page, name):
    return page.locator(f'[name="{name}"]:checked')


@pytest.mark.sweep
def test_back_and_forward_keep_controls_pages_command_and_download_together(opened, tmp_path):
    page = opened("two.csv", LIST)
    pick(page, "paper", "letter")
    page.click("a.other-language")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    pick(page, "paper", "a3")
    steps = [(page.go_back, "letter", 216), (page.go_back, "letter", 216), (page.go_back, "a4", 210)]
    for move, paper, width in (*steps, (page.go_forward, "letter", 216), (page.reload, "letter", 216)):
        move()
        expect(chosen(page, "paper")).to_have_value(paper)
        settled(page)
        expect(command(page, "pdf")).to_contain_text(
            "--paper letter" if paper == "letter" else re.compile("lang .. --format")
        )
        sides = page.locator("#pages figure").first.get_attribute("data-size").split()
        assert round(min(map(float, sides))) == width
    box = PdfReader(download(page, '[data-way="pdf"]', tmp_path)).pages[0].mediabox
    assert sorted((round(box.width), round(box.height))) == [612, 792]


def test_back_and_forward_bring_the_controls_and_the_pages_along(opened):
    page = opened("two.csv", LIST)
    pick(page, "paper", "letter")
    for move, paper, width in ((page.go_back, "a4", "210"), (page.go_forward, "letter", "215.9")):
        move()
        expect(chosen(page, "paper")).to_have_value(paper)
        expect(page.locator("#pages figure").first).to_have_attribute("data-size", re.compile(width))


@pytest.mark.sweep
def test_a_slow_reply_leaves_old_results_marked_and_a_change_calls_a_download_off(opened, tmp_path):
    page = opened("two.csv", LIST, paper="nonsense")
    assert "paper" not in page.url
    expect(command(page, "zip")).to_be_visible()
    page.route("**/tasks/*", lambda _: None)
    page.click('[data-way="zip"]')
    expect(page.locator(".job")).to_have_count(1)
    pick(page, "ink", "mono")
    expect(page.locator("#toast")).to_contain_text("Stopped")
    expect(page.locator(".job")).to_have_count(0)
    expect(command(page, "zip")).to_be_hidden()
    expect(page.locator("#pages figure:not(.stale), #playability:not(.stale)")).to_have_count(0)
    page.click('[data-way="zip"]')
    page.click(".job button")
    expect(page.locator(".job")).to_have_count(0)
    page.unroute_all()
    pick(page, "ink", "low")
    expect(command(page, "zip")).to_contain_text("--ink low")
    assert download(page, '[data-way="zip"]', tmp_path).name == "two-en.zip"


def test_a_broken_file_shows_nothing_of_another_and_keeps_the_controls(visit, design):
    page = visit(target="shields", view="proof")
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "playable")
    design.write_text(HEAD + "[text.en]\ntitle = “Curly”", encoding="utf-8")
    pick(page, "target", "file")
    expect(page.locator("#failure-message")).to_contain_text("line 4")
    expect(page.locator("[data-result]:visible")).to_have_count(0)
    pick(page, "view", "pages")
    pick(page, "paper", "a5")
    settled(page)
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator("#failure-kept")).to_be_hidden()
    expect(chosen(page, "paper")).to_have_value("a5")


@pytest.mark.sweep
def test_a_stopped_server_vouches_for_nothing_and_the_page_carries_on_with_the_next(tab, tmp_path):
    (tmp_path / "two.csv").write_text(LIST)
    with preview("two.csv", cwd=tmp_path) as (server, address):
        tab.goto(address)
        expect(tab.locator("#verdict")).to_be_visible()
        server.send_signal(signal.SIGINT)
        server.wait()
    expect(tab.locator("#offline")).to_be_visible()
    expect(tab.locator("[data-result]:visible, #pages figure:not(.stale)")).to_have_count(0)
    pick(tab, "paper", "letter")
    with preview("two.csv", cwd=tmp_path, port=urlparse(address).port):
        expect(command(tab, "pdf")).to_contain_text("--paper letter")
        expect(tab.locator("#offline")).to_be_hidden()
        assert download(tab, '[data-way="pdf"]', tmp_path).name == "two-cards-en.pdf"


@pytest.mark.sweep
def test_every_long_row_is_named_and_marked_on_its_own_card(opened):
    rows = "".join(f"Card {number},{'Draw a card. ' * 400}\n" for number in range(5))
    page = opened("long.csv", "title,text\nFine,Short.\n" + rows)
    expect(page.locator(".changes").first).to_contain_text("rows 3 to 7")
    expect(command(page, "pdf")).to_contain_text("--force")
    page.locator(".finding .link").first.click()
    paper, mark = (page.locator(part).first.bounding_box() for part in (".paper", ".pointed"))
    left, top = ((mark[at] - paper[at]) * 210 / paper["width"] for at in "xy")
    right, bottom = left + mark["width"] * 210 / paper["width"], top + mark["height"] * 210 / paper["width"]
    # The second of nine poker cards on A4, and the mark's own gap.
    assert 73.5 - 1 < left < right < 136.5 + 1 and 16.5 - 5 < top < bottom < 104.5 + 1


def test_a_picture_that_was_missing_is_shown_once_it_is_there(opened, site):
    (art := site.folder / "art").mkdir()
    page = opened("pictured.csv", "title,image\nOne,art/late.png\n")
    expect(page.locator("#failure-message")).to_contain_text("late.png")
    Image.new("RGB", (700, 700), "teal").save(art / "late.png")
    expect(page.locator("#pages img").first).to_be_visible()
    expect(page.locator("#failure")).to_be_hidden()


@pytest.mark.parametrize("ui", ["en", pytest.param("fa", marks=pytest.mark.sweep)])
def test_on_a_phone_the_verdict_every_part_and_the_downloads_are_at_hand(visit, ui):
    page = visit(ui=ui, target="cities", part="score")
    for shown in ("#to-checks", "#to-downloads", 'label:has([value="box"])'):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
    page.tap("#to-downloads")
    expect(page.locator('[data-way="pdf"]')).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.sweep
def test_on_a_phone_the_dice_of_a_proof_are_in_sight(visit):
    page = visit(target="shields", view="proof", ui="fa")
    expect(page.locator('.views label:has([value="paint"])')).to_be_in_viewport(ratio=1)
    page.tap("#next")
    expect(page.locator("#dice")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.sweep
def test_no_control_can_be_pressed_before_the_scripts_have_loaded(opened):
    page, held = opened("two.csv", LIST), []
    page.route("**/static/main.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    expect(page.locator("body")).to_have_js_property("inert", True)
    page.unroute("**/static/main.js")
    pick(page, "paper", "letter")
    expect(page).to_have_url(re.compile("paper=letter"))
