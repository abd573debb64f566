"""Editing, saving and following a proof, in Chromium."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser import download, pick, settled, swipe
from tests.preview.edit_samples import CARDS, PROJECT
from tests.preview.steps import (
    choose_colour,
    control,
    drag,
    place_mm,
    point_at,
    printed,
    redrawn,
    saved,
    spot,
    type_in,
)

CITIES = '# Mine\nformat = 2\ngame = "cities"\n\n[deck]\nvalues = [2, 3]  # few\n\n[rules]\nhand_size = 2\n'
LOGO = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4"/></svg>'


@pytest.mark.sweep
def test_a_text_is_changed_in_both_languages_undone_and_saved(site, opened):
    page = opened("words.toml", CITIES, view="edit", part="score")
    spot(page, "text:title").click()
    markup = '<img src=x onerror=alert(1)> "Mars"'
    redrawn(page, lambda: type_in(control(page, "text.en.title other"), markup))
    expect(page.locator("#title")).to_have_text(markup)
    assert "&lt;img" in printed(page)
    redrawn(page, lambda: type_in(control(page, "text.fa.title other"), "مریخ"))
    redrawn(page, lambda: page.click("#undo"))
    expect(control(page, "text.fa.title other")).to_have_value("شهرهای گمشده")
    redrawn(page, lambda: page.click("#redo"))
    path = site.folder / "words.toml"
    assert path.read_text() == CITIES
    text = saved(page, path)
    assert text.startswith(CITIES)
    assert tomllib.loads(text)["text"] == {"en": {"title": markup}, "fa": {"title": "مریخ"}}
    for _ in range(2):
        redrawn(page, lambda: page.click("#undo"))
    expect(page.locator("#title")).to_have_text("Lost Cities")
    for _ in range(2):
        redrawn(page, lambda: page.click("#redo"))
    expect(page.locator("#unsaved")).to_be_hidden()
    redrawn(page, lambda: page.click("#undo"))
    assert tomllib.loads(saved(page, path))["text"] == {"en": {"title": markup}}


@pytest.mark.sweep
def test_undo_follows_a_built_in_game_into_the_file_that_it_is_saved_as(site, visit):
    page = visit(target="shields", view="edit", part="direction", selected="text:title")
    redrawn(page, lambda: type_in(control(page, "text.en.title other"), "Mars"))
    pick(page, "view", "pages")
    page.click("#commands summary")
    expect(page.locator("#commands-note")).to_contain_text("Save your changes first")
    type_in(page.locator("#save-name"), "mars")
    assert "Mars" in saved(page, site.folder / "mars.toml")
    expect(page.locator(".game:has(:checked) b")).to_have_text("mars.toml")
    page.click("#undo")
    expect(page.locator("#title")).to_have_text("Raise the Shields")
    assert "Mars" not in saved(page, site.folder / "mars.toml")


@pytest.mark.sweep
def test_running_text_is_traced_and_keeps_its_placeholders(opened):
    page = opened("book.toml", CITIES, view="edit", part="rules")
    spot(page, "text:rules_setup_deal").click()
    field = page.locator("#selection textarea:focus")
    type_in(field, "Deal them out.")
    expect(page.locator("#selection .problem").first).to_contain_text("put back")
    expect(page.locator("#unsaved")).to_be_hidden()

    def put_back():
        for chip in page.locator("#selection .wording").first.locator(".chips button").all():
            chip.click()

    redrawn(page, put_back)
    assert "Deal them out." in printed(page)


@pytest.mark.sweep
def test_a_texts_findings_stand_beside_it_and_a_redrawing_moves_no_field_and_loses_no_click(site, opened):
    text = CITIES + f'[text.en]\ntitle = "{"Very long " * 60}"\n'
    page = opened("long.toml", text, view="edit", part="score")
    page.select_option("#pick", "text:title")
    expect(page.locator("#selection-findings li.error").first).to_be_visible()
    top = control(page, "text.en.title other").bounding_box()["y"]
    point_at(page, control(page, "text.en.title reset"))
    page.mouse.down()
    redrawn(page, lambda: (site.folder / "long.toml").write_text(text + "# Saved while the button is held"))
    redrawn(page, page.mouse.up)
    expect(page.locator("#selection-findings li")).to_have_count(0)
    assert control(page, "text.en.title other").bounding_box()["y"] == top


@pytest.mark.sweep
def test_a_kit_with_a_new_title_back_and_logo_goes_to_a_copy_shop_as_one_file(site, visit, run, tmp_path):
    page = visit(target="cities", view="edit", part="score", ui="fa")
    control(page, "title").click()
    redrawn(page, lambda: type_in(control(page, "text.fa.title other"), "کافهٔ ما"))
    redrawn(page, lambda: choose_colour(control(page, "back.color"), "#0b7482"))
    logo = {"name": "نشان.svg", "mimeType": "image/svg+xml", "buffer": LOGO}
    redrawn(page, lambda: control(page, "logo").set_input_files(logo))
    type_in(page.locator("#save-name"), "کافه")
    table = tomllib.loads(saved(page, path := site.folder / "کافه.toml"))
    assert (table["logo"], table["back"]) == ("نشان.svg", {"color": "#0b7482"})
    assert table["text"]["fa"] == {"title": "کافهٔ ما"}
    redrawn(page, lambda: pick(page, "view", "pages"))
    pick(page, "purpose", "shop")
    settled(page)
    pdf = download(page, '[data-way="shop"]', tmp_path)
    assert run("build", path, "--one-file", "--lang", "fa", "--format", "pdf", "--jobs", 1)[0] == 0
    assert pdf.read_bytes() == (tmp_path / "output" / "کافه" / "کافه-kit-fa.pdf").read_bytes()


@pytest.mark.sweep
def test_a_dropped_spreadsheet_with_one_box_moved_builds_to_the_pages_bytes(site, visit, run, tmp_path):
    page = visit(target="shields", part="direction", ui="fa")
    cards = "نام,هزینه,متن\nگرگ,۲,گروهی شکار می‌کند.\nشتر,۳,دو کالا می‌برد.\n".encode()
    page.set_input_files("#open", {"name": "جانوران.csv", "mimeType": "text/csv", "buffer": cards})
    expect(page.locator("#opened")).to_be_visible()
    redrawn(page, lambda: pick(page, "view", "edit"))
    (path,) = site.folder.rglob("جانوران.toml")
    before = path.read_text(encoding="utf-8").split("\n")
    name = page.locator(".spot.box").evaluate_all(
        "all => all.find(({ spot }) => !spot.flow && spot.cells.length).dataset.name"
    )
    top = place_mm(page, name)[1]
    drag(page, spot(page, name), 0, 5)
    assert place_mm(page, name)[1] == pytest.approx(top + 5, abs=0.1)
    after = saved(page, path).split("\n")
    (was,), (moved,) = set(before) - set(after), set(after) - set(before)
    assert [line for line in after if line != moved] == [line for line in before if line != was]
    # It now overlaps the window, so it is drawn after it.
    assert after[after.index(moved) - 1].startswith("window = ")
    assert path.with_suffix(".csv").read_bytes() == cards
    redrawn(page, lambda: pick(page, "view", "pages"))
    pdf = download(page, '[data-way="pdf"]', tmp_path)
    run("build", path, "--lang", "fa", "--format", "pdf", "--jobs", 1, "--force")
    assert pdf.read_bytes() == (tmp_path / "output" / "جانوران" / pdf.name).read_bytes()


@pytest.mark.sweep
def test_a_bad_rule_names_its_range_and_is_mended_from_its_control(site, opened):
    page = opened("rules.toml", CITIES, view="edit", part="score")
    control(page, "rules").click()
    for typed in ("99", "۲"):
        type_in(control(page, "rules.rounds"), typed)
        redrawn(page, lambda: page.keyboard.press("Enter"))
        expect(page.locator("#failure")).to_be_visible(visible=typed == "99")
    assert saved(page, site.folder / "rules.toml") == CITIES + "rounds = 2\n"


@pytest.mark.sweep
def test_save_asks_which_to_keep_if_the_file_has_changed(site, opened):
    page = opened("both.toml", CITIES, view="edit", part="score", selected="text:title")
    redrawn(page, lambda: type_in(control(page, "text.en.title other"), "Mars"))
    (path := site.folder / "both.toml").write_text(CITIES + "bonus = 5\n")
    page.keyboard.press("Control+s")
    expect(page.locator("#file-changed")).to_be_visible()
    assert path.read_text() == CITIES + "bonus = 5\n"
    page.click("#keep-mine")
    assert saved(page, path) == CITIES + 'bonus = 5\n\n[text.en]\ntitle = "Mars"\n'


@pytest.mark.parametrize(("lang", "x"), [pytest.param("en", 10, marks=pytest.mark.sweep), ("fa", 20)])
def test_a_box_goes_where_it_is_dragged_on_every_card(site, caravan, lang, x):
    page = caravan(lang=lang)
    before = [place_mm(page, f"box:{layout}:name") for layout in ("beast", "tool")]
    drag(page, spot(page, "box:beast:name"), -5, 4)
    for layout, (left, top, *size) in zip(("beast", "tool"), before, strict=True):
        assert place_mm(page, f"box:{layout}:name") == pytest.approx([left - 5, top + 4, *size])
    assert saved(page, site.folder / "caravan.toml") == PROJECT.replace("[15, 6, 42, 9]", f"[{x}, 10, 42, 9]")


@pytest.mark.sweep
def test_a_box_is_resized_by_a_handle_and_by_keys_and_keeps_its_percentages(site, caravan):
    page = caravan(lang="fa")
    left, top, width, height = place_mm(page, name := "box:beast:rules")
    spot(page, name).click()
    drag(page, page.locator(".spot.held .e"), -6, 0)
    for key in ("Shift+ArrowDown", "Shift+ArrowDown", "ArrowUp"):
        redrawn(page, lambda key=key: page.keyboard.press(key))
    assert place_mm(page, name) == pytest.approx([left, top - 0.5, width - 6, height + 1], abs=0.02)
    redrawn(page, lambda: page.keyboard.press("Control+z"))
    assert place_mm(page, name) == pytest.approx([left, top, width - 6, height], abs=0.02)
    assert 'at = ["19.52%", "50%", "70.48%", 20]' in saved(page, site.folder / "caravan.toml")


@pytest.mark.sweep
def test_an_inherited_box_is_moved_and_bound_in_one_layout_alone(site, caravan):
    page = caravan()
    spot(page, "box:beast:name").click()
    expect(page.locator(".cell")).to_contain_text("row 2 of the column")
    control(page, "scope").select_option("own")
    drag(page, spot(page, "box:beast:name"), 0, 3)
    redrawn(page, lambda: control(page, "text column").select_option(label="Home town"))
    drag(page, spot(page, "box:beast:attack"), 0, -4)
    assert all(word in printed(page) for word in ("Yazd", "Kerman", "Rope"))
    layouts = tomllib.loads(saved(page, site.folder / "caravan.toml"))["layout"]
    assert layouts["beast"]["name"] == {"y": 9, "text": "{{ home_town }}"}
    assert layouts["beast"]["stats"]["at"] == [5, 70, 53, 9]
    assert layouts["base"] == tomllib.loads(PROJECT)["layout"]["base"]
    assert (site.folder / "caravan.csv").read_text(encoding="utf-8") == CARDS


def test_a_card_lists_text_names_its_cell(opened):
    page = opened("plain.csv", "Title,Text\nWolf,<i>Hunts</i>\nFox,Hides\n", view="edit")
    spot(page, "cell:3:Text").click()
    expect(page.locator("#selection")).to_contain_text(
        "row 3 of the column \u2068Text\u2069 in \u2068plain.csv"
    )
    expect(page.locator("#selection textarea")).to_have_count(0)


@pytest.mark.sweep
def test_on_a_phone_a_tap_selects_a_box_and_its_fields_are_in_sight(caravan):
    page = caravan(ui="fa")
    page.locator("#pages figure").first.scroll_into_view_if_needed()
    spot(page, "box:beast:name").tap()
    assert spot(page, "box:beast:name").bounding_box()["y"] < page.locator("#selection").bounding_box()["y"]
    expect(control(page, "x")).to_be_in_viewport()
    expect(control(page, "x")).to_have_value("۱۵")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.sweep
def test_on_a_phone_a_finger_drags_the_box_that_it_has_tapped_and_no_other(site, caravan):
    page, name = caravan(), "box:beast:name"
    page.locator("#pages figure").first.scroll_into_view_if_needed()
    pixels = page.locator(".paper").first.bounding_box()["width"] / 210

    def drag_down(mm):
        box = spot(page, name).bounding_box()
        swipe(page, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), mm * pixels)

    drag_down(20)
    expect(page.locator("#unsaved, #selection").locator("visible=true")).to_have_count(0)
    spot(page, name).tap()
    redrawn(page, lambda: drag_down(20))
    page.click("#unselect")
    assert saved(page, site.folder / "caravan.toml") == PROJECT.replace("[15, 6, 42, 9]", "[15, 26, 42, 9]")


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["cities", "rivals"])
def test_a_card_games_proof_is_followed_to_totals_that_add_up(visit, run, tmp_path, game):
    page = visit(target=game, view="proof")
    page.click("#next")
    expect(page.locator("#story")).to_contain_text("Player 1")
    page.click("#last")
    page.reload()
    expect(page.locator("#story")).to_contain_text("Scores")
    settled(page)
    totals = []
    for seat in page.locator(".seat").all():
        expeditions, sums = (
            [
                int(text.strip("\u2066\u2069").replace("−", "-") or 0)
                for text in seat.locator(cells).all_inner_texts()
            ]
            for cells in (".journeys b", ".sums dd")
        )
        assert sum(expeditions) == sums[0] and sum(sums[:-1]) == sums[-1]
        totals.append(str(sums[-1]))
    status, said, _ = run("replay", download(page, "#record-link", tmp_path))
    assert status == 0 and f"Scores: {', '.join(totals)}." in said


def test_a_failed_proof_leaves_no_table_of_another_design(site, opened):
    page = opened("proved.toml", CITIES, view="proof")
    expect(page.locator("#seats")).to_be_visible()
    (site.folder / "proved.toml").write_text("game = ")
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator("#seats:visible, #step:visible, #stepper:visible")).to_have_count(0)
