"""The preview as people use it, in Chromium."""

import pytest
from playwright.sync_api import expect

import generator
from tests.browser import pick, settled
from tests.preview.conftest import HEAD, LIST


def first_page(page):
    return page.locator("#pages img").first


def shown_svg(page):
    """The first page as it is on screen."""
    return page.evaluate("async (url) => (await fetch(url)).text()", first_page(page).get_attribute("src"))


def changing(page, picture, action):
    before = picture.get_attribute("src")
    action()
    expect(picture).not_to_have_attribute("src", before)
    settled(page)


@pytest.mark.sweep
def test_the_printed_language_and_the_pages_own_are_switched_apart(page):
    assert 'aria-label="Raise the Shields"' in shown_svg(page)
    changing(page, first_page(page), lambda: pick(page, "lang", "fa"))
    assert 'aria-label="سپرها را برافرازید"' in shown_svg(page)
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    page.click("a.other-language")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    expect(page.locator("#title")).to_have_text("سپرها را برافرازید")
    assert page.locator(".choices").bounding_box()["x"] > page.locator("main").bounding_box()["x"]


def test_a_save_refreshes_the_page_and_a_broken_file_keeps_the_last_good_one(page, design):
    changing(page, first_page(page), lambda: design.write_text(HEAD + '[text.en]\ntitle = "Our Shields"'))
    good = shown_svg(page)
    assert 'aria-label="Our Shields"' in good
    design.write_text(HEAD + "[text.en]\ntitle = “Curly”", encoding="utf-8")
    expect(page.locator("#failure-message")).to_contain_text("line 4")
    assert shown_svg(page) == good and first_page(page).is_visible()
    changing(page, first_page(page), lambda: design.write_text(HEAD))
    expect(page.locator("#failure")).to_be_hidden()


def test_a_finding_is_listed_and_marked_where_it_is(page, design):
    design.write_text(HEAD + '[text.en]\nname = "盾"', encoding="utf-8")
    expect(page.locator("#findings code")).to_have_text(["missing-glyph"])
    (finding,) = generator.validate(design, part="sheet", lang="en").findings
    paper, mark = (page.locator(part).first.bounding_box() for part in (".paper", ".mark"))
    centre = [
        (mark[at] + mark[size] / 2 - paper[at]) * 210 / paper["width"]
        for at, size in (("x", "width"), ("y", "height"))
    ]
    assert centre == pytest.approx(finding.places[0].rect.centre, abs=1)


def test_markup_in_a_title_stays_text(page, design):
    title = "<img src=x onerror=alert(1)>{{7*7}}</h1>"
    changing(page, first_page(page), lambda: design.write_text(HEAD + f'[text.en]\ntitle = "{title}"'))
    expect(page.locator("#title")).to_have_text(title)
    assert page.locator("#title *").count() == 0
    assert "&lt;img src=x" in shown_svg(page) and "<img" not in shown_svg(page)


def test_the_keyboard_zooms(opened):
    page = opened("two.csv", LIST)
    width = page.locator(".paper").first.bounding_box()["width"]
    page.locator("#viewer").press("+")
    assert page.locator(".paper").first.bounding_box()["width"] == pytest.approx(1.25 * width, abs=1)


@pytest.mark.sweep
def test_the_proof_is_stepped_through_round_by_round(page):
    rounds = generator.validate("shields", part="direction").kits[0].playability.proof["rounds"]
    page.click("#see-proof")
    expect(page.locator("#step-title")).to_have_text("Before play")
    settled(page)
    for number, move in enumerate(rounds, 1):
        changing(page, page.locator("#proof-board"), lambda: page.click("#next"))
        expect(page.locator("#step-title")).to_have_text(f"Round {number} of {len(rounds)}")
        dice = [die.get_attribute("alt") for die in page.locator("#dice img").all()]
        assert dice == [str(move[job]) for job in ("region", "shape", "attack")]
    expect(page.locator("#shields .raised")).to_have_count(6)
