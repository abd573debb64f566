"""A long deck's pages are drawn where the user looks, and all of them are still checked."""

import pytest
from playwright.sync_api import expect

import generator
from generator.preview.pages import SHORT_DECK_PAGES
from tests.browser import settled

CARDS = 9 * (SHORT_DECK_PAGES // 2 + 1)
LAST_FRONTS = SHORT_DECK_PAGES + 1


def deck(first="Pass.", last="Pass."):
    texts = [first, *["Pass."] * (CARDS - 2), last]
    return "title,text\n" + "".join(f"Card {number},{text}\n" for number, text in enumerate(texts, 1))


@pytest.mark.parametrize(
    ("state", "options"),
    [
        ({}, {}),
        ({"layout": "fold", "lang": "fa"}, {"layout": "fold", "lang": "fa"}),
        ({"offset_x": "2", "bleed": "3"}, {"back_offset": "2,0", "bleed": 3}),
        ({"layout": "fronts", "copies": "2"}, {"layout": "fronts", "copies": 2}),
        ({"purpose": "table"}, {"layout": "single", "bleed": 0}),
    ],
    ids=["duplex", "fold", "offset", "fronts", "single"],
)
def test_a_page_that_is_drawn_alone_is_the_one_that_build_writes(events, tmp_path, state, options):
    (path := tmp_path / "long.csv").write_text("title,count\nOne,10\nTwo,9\n")
    report = generator.build(path, out=tmp_path, part="cards", format="svg", **{"lang": "en", **options})
    written = [file.path.read_bytes() for file in report.kits[0].files]
    told = [event for event in events("draw", "long.csv", given={"pages": [4, 3]}, **state) if "url" in event]
    assert sorted(event["number"] for event in told) == [3, 4]
    for event in told:
        assert (tmp_path / "store" / event["url"].rpartition("/")[2]).read_bytes() == written[
            event["number"] - 1
        ]


def test_only_the_pages_in_sight_are_drawn_and_the_others_are_checked(events, tmp_path):
    (tmp_path / "long.csv").write_text(deck(first="盾"), encoding="utf-8")
    told = events("pages", "long.csv", given={"pages": [20, 999]})
    assert [event["number"] for event in told if event["event"] == "page"] == [20, LAST_FRONTS + 1]
    (finding,) = told[-1]["findings"]
    assert (finding["code"], finding["places"][0]["page"]) == ("missing-glyph", 1)
    assert (told[-1]["count"], told[-1]["whole"]) == (LAST_FRONTS + 1, True)


def test_a_page_is_drawn_when_it_is_scrolled_to_and_follows_the_file(opened, site):
    page = opened("long-deck.csv", deck())
    first, last = page.locator("#pages figure").first, page.locator("#pages figure").nth(LAST_FRONTS - 1)

    def printed(figure):
        expect(figure).not_to_have_class("stale")
        expect(figure.locator("img")).to_have_attribute("src", figure.get_attribute("data-url") or "never")
        return page.request.get(site.address + figure.get_attribute("data-url")[1:]).text()

    assert last.get_attribute("data-url") is None
    last.scroll_into_view_if_needed()
    expect(last.locator("img")).to_be_visible()
    assert f"Card {CARDS}" in printed(last)
    with page.expect_request("**/tasks/pages*"):
        (site.folder / "long-deck.csv").write_text(deck("Begin.", "End."))
    settled(page)
    assert "End." in printed(last)
    expect(first).to_have_class("stale")
    first.scroll_into_view_if_needed()
    assert "Begin." in printed(first)
