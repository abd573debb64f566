"""The preview as people use it, in Chromium."""

import shlex
import zipfile

import pytest
from playwright.sync_api import expect

import generator
from tests.browser import download, pick, settled
from tests.preview.conftest import HEAD
from tests.readers import contents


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


def test_the_printed_language_and_the_pages_own_are_switched_apart(page):
    assert 'aria-label="Raise the Shields"' in shown_svg(page)
    changing(page, first_page(page), lambda: pick(page, "lang", "fa"))
    assert 'aria-label="سپرها را برافرازید"' in shown_svg(page)
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    page.click("a.tongue")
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
    expect(page.locator("#pdf-command")).to_contain_text("--force")


def test_markup_in_a_title_stays_text(page, design):
    title = "<img src=x onerror=alert(1)>{{7*7}}</h1>"
    changing(page, first_page(page), lambda: design.write_text(HEAD + f'[text.en]\ntitle = "{title}"'))
    expect(page.locator("#title")).to_have_text(title)
    assert page.locator("#title *").count() == 0
    assert "&lt;img src=x" in shown_svg(page) and "<img" not in shown_svg(page)


def test_the_proof_is_stepped_through_round_by_round(page, tmp_path):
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


@pytest.mark.parametrize("game", ["cities", "rivals"])
def test_a_card_games_proof_shows_the_table_and_its_record_passes_replay(page, run, tmp_path, game):
    pick(page, "view", "proof")
    pick(page, "target", game)
    expect(page.locator("#seats .seat")).to_have_count(2 if game == "cities" else 4)
    assert page.locator("#seats li").count() > 10
    assert run("replay", download(page, "#record-link", tmp_path))[0] == 0


def test_walling_off_a_pillar_is_unplayable_until_it_is_undone(page):
    pick(page, "view", "paint")
    page.locator(".brushes .switch").click()
    page.click('[data-cell="1.6.10"]')
    expect(page.locator("#odds:not(.stale)")).to_be_visible()
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "playable")
    page.click('[data-cell="2.6.2"]')
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "unplayable")
    expect(page.locator("#verdict-reason")).to_contain_text("walled off")
    expect(page.locator("#odds")).to_be_hidden()
    page.click("#undo")
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "playable")


def test_a_painted_board_is_downloaded_and_builds_and_the_users_file_is_untouched(page, design, tmp_path):
    pick(page, "view", "paint")
    page.click('[data-cell="1.5.1"]')
    painted = download(page, "#keep-design", tmp_path)
    assert [region.split()[1] for region in generator.load_design(painted).board.regions] == ["X..zzz..."] * 6
    assert generator.build(painted, out=tmp_path, part="sheet", strict=True).ok
    assert design.read_text() == HEAD
    expect(page.locator("#odds-basis")).to_contain_text("1000 games")
    rate = generator.simulate(painted).as_json()["endings"]["shields"]
    expect(page.locator("#win-rate")).to_have_text(f"{rate:.1%}")


def test_downloads_have_the_bytes_that_the_commands_shown_give(page, run, tmp_path):
    changing(page, first_page(page), lambda: pick(page, "paper", "letter"))
    changing(page, first_page(page), lambda: pick(page, "ink", "low"))
    pdf, kit = (download(page, f'[data-way="{kind}"]', tmp_path) for kind in ("pdf", "zip"))
    one, whole = (shlex.split(page.locator(f"#{kind}-command").text_content()) for kind in ("pdf", "zip"))
    assert "letter" in one and run(*one[1:])[0] == 0
    assert pdf.read_bytes() == (tmp_path / "output/my board/my board-sheet-en.pdf").read_bytes()
    assert run(*whole[1:])[0] == 0
    with zipfile.ZipFile(kit) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents(tmp_path / "output")


def test_the_keyboard_zooms_and_paints(page):
    width = page.locator(".paper").first.bounding_box()["width"]
    page.locator("#desk").press("+")
    assert page.locator(".paper").first.bounding_box()["width"] == pytest.approx(1.25 * width, abs=1)
    page.locator('[name="view"]:checked').press("ArrowLeft")
    expect(page.locator("#paint-board")).to_be_visible()
    settled(page)
    for key in ("ArrowUp", "ArrowUp"):
        page.locator("#cells").press(key)
    changing(page, page.locator("#paint-board"), lambda: page.locator("#cells").press("Space"))
    expect(page.locator("#cursor-name")).to_contain_text("Terrain")


@pytest.mark.parametrize("ui", ["en", "fa"])
def test_nothing_is_wider_than_a_phone(page, site, ui):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site.address}?ui={ui}")
    for view in ("pages", "proof", "paint"):
        pick(page, "view", view)
        expect(page.locator("#verdict")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
