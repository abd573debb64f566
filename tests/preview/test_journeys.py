"""Two whole jobs, done in Persian with nothing but the page, give the bytes of the command line."""

import re
import shlex

import pytest
from playwright.sync_api import expect

from tests.browser import command, download, pick, settled
from tests.preview.steps import (
    choose,
    control,
    drag,
    dropped,
    paint,
    picture,
    point_at,
    redrawn,
    spot,
    type_in,
    workbook,
)

pytestmark = pytest.mark.sweep
HEADER = ["نام", "نوع", "هزینه", "متن"]
CARDS = [
    ["گرگ", "جانور", 2, "گروهی شکار می‌کند."],
    ["شتر", "جانور", 3, "دو کالا می‌برد."],
    ["طناب", "ابزار", 1, "همه‌چیز را می‌بندد."],
]


def deck(rows):
    return {"کاروان.xlsx": workbook(rows)}


@pytest.fixture
def printed(run, tmp_path):
    """Saves, downloads the part, and checks that the command which the page shows writes the same bytes."""

    def printed(page):
        page.keyboard.press("Control+s")
        expect(page.locator("#unsaved")).to_be_hidden()
        pick(page, "view", "pages")
        settled(page)
        expect(page.locator("#findings .error")).to_have_count(0)
        expect(command(page, "pdf")).to_contain_text("printplay build")
        words = shlex.split(command(page, "pdf").text_content())[1:]
        page.click("#commands summary")
        pdf = download(page, '[data-way="pdf"]', tmp_path)
        assert run(*words)[0] == 0
        assert pdf.read_bytes() == next((tmp_path / "output").rglob(pdf.name)).read_bytes()
        return pdf.name

    return printed


def test_a_deck_gets_art_a_back_and_a_language_and_is_revised_twice_and_reprinted(visit, printed):
    page = visit(target="shields", part="direction", ui="fa")
    dropped(page, deck([HEADER, *CARDS]))
    report = dropped(page, {f"{card[0]}.png": picture("teal") for card in CARDS})
    redrawn(page, report.locator(".offers button").first.click)
    expect(page.locator("#selection-name")).to_contain_text("تصویر")
    settled(page)
    assert not re.search(
        "[a-z]", page.locator("#pick").text_content() + page.locator("#parts").text_content()
    )
    expect(page.locator("#no-findings")).to_be_visible()
    page.click("#unselect")
    point_at(page, spot(page, "box:cards:picture"))
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#selection code")).to_have_text("picture")
    redrawn(page, control(page, "back").click)
    redrawn(page, lambda: choose(page, 'label:has([data-control="picture"])', "آسمان.png", picture("navy")))
    drag(page, spot(page, "box:back:title"), 0, 10)
    assert printed(page) == "کاروان-cards-fa.pdf"

    pick(page, "view", "translate")
    page.select_option("#new-language", label="آلمانی")
    page.click("#adding-language button")
    expect(page.locator("#words-cells")).to_contain_text("متن_de")
    type_in(control(page, "text.de.title other"), "Karawane")
    german = [["Wolf", "Tier", "Jagt."], ["Kamel", "Tier", "Trägt."], ["Seil", "Ding", "Bindet."]]
    header = [*HEADER, "نام_de", "نوع_de", "متن_de"]
    rows = [[*card, *words] for card, words in zip(CARDS, german, strict=True)]
    dropped(page, deck([header, *rows]))
    expect(page.locator("#words-cells")).to_have_text("")
    assert printed(page) == "کاروان-cards-de.pdf"

    pick(page, "lang", "fa")
    header[2], rows[1][2] = "بها", 4
    expect(dropped(page, deck([header, *rows]))).to_contain_text("بها")
    redrawn(page, page.locator("#lost-columns button").click)
    redrawn(page, lambda: page.select_option("#changed-since", index=1))
    expect(page.locator("#notes")).to_contain_text("شتر")
    expect(page.locator("#notes")).not_to_contain_text("گرگ")
    assert printed(page) == "کاروان-cards-changed-fa.pdf"


def test_the_example_gets_a_repainted_map_and_thirty_different_sheets(visit, printed):
    page = visit(target="shields", part="direction", ui="fa")
    page.click("#example")
    expect(page.locator("#opened")).to_be_visible()
    settled(page)
    pick(page, "view", "paint")
    expect(page.locator("#painted-sheet")).to_be_visible()
    before = page.locator("#painted-sheet").get_attribute("src")
    pick(page, "brush", "M")
    expect(page.locator(".brush:has(:checked)")).to_contain_text("کوه")
    paint(page, "I3", "I5")
    expect(page.locator('#required:not(.stale) [data-verdict="unplayable"]')).to_contain_text(
        ["از اردوگاه تا شهر"]
    )
    assert not re.search("[a-z]", page.locator("#required").text_content())
    page.click("#undo")
    paint(page, "E1", "E3")
    expect(page.locator("#painted-sheet")).not_to_have_attribute("src", before)
    type_in(page.locator("#seeds input"), "۳۰\n")
    printed(page)
    expect(page.locator("#pages figure")).to_have_count(30)
