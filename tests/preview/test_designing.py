"""Designing a project's cards with no text editor, in Chromium."""

import tomllib

import pytest
from playwright.sync_api import expect

import generator
from generator.geometry.plane import Rect
from tests.browser import download, pick, settled
from tests.preview.edit_samples import CARDS, PROJECT
from tests.preview.steps import (
    choose,
    choose_colour,
    control,
    drag,
    dropped,
    picture,
    place_mm,
    printed,
    redrawn,
    saved,
    spot,
    type_in,
)

pytestmark = pytest.mark.sweep
FRAMED = """\
game = "custom"
[[piece]]
name = "cards"
list = "framed.csv"
front = "face"
box = false
[layout.face]
paper = { fill = "ivory" }
name = { at = [6, 5, 51, 9], text = "{{ name }}", size = 14 }
window = { at = [6, 16, 51, 30], fill = "wheat" }
art = { at = [6, 16, 51, 30], image = "framed/{{ art }}" }
rim = { like = "window", fill = "none", stroke = "brown" }
"""


@pytest.fixture
def framed(site, opened):
    (site.folder / "framed").mkdir(exist_ok=True)
    for name in ("grey", "red"):
        (site.folder / f"framed/{name}.png").write_bytes(picture(name))
    rows = "Name,Type,Art,Sketch\nWolf,beast,grey.png,red.png\nRope,tool,grey.png,red.png\n"
    (site.folder / "framed.csv").write_text(rows)
    return opened("framed.toml", FRAMED, view="edit")


def press(page, name):
    redrawn(page, control(page, name).click)


def layouts(site, page, name="framed.toml"):
    return tomllib.loads(saved(page, site.folder / name))["layout"]


def test_a_picture_is_dragged_with_its_frame_and_keeps_its_folder_under_another_column(site, framed):
    drag(framed, spot(framed, "box:face:rim"), 0, 10)
    expect(framed.locator("#selection-name")).to_contain_text("art")
    expect(control(framed, "image column")).to_have_value("art")
    redrawn(framed, lambda: control(framed, "image column").select_option(label="Sketch"))
    assert [place_mm(framed, f"box:face:{name}") for name in ("window", "rim")] == [
        place_mm(framed, "box:face:art")
    ] * 2
    assert layouts(site, framed)["face"]["art"] == {"at": [6, 26, 51, 30], "image": "framed/{{ sketch }}"}


def test_a_text_an_icon_a_shape_and_a_picture_are_added(site, framed):
    press(framed, "add text")
    redrawn(framed, lambda: framed.keyboard.type("My own"))
    press(framed, "add icon")
    expect(framed.locator(".spot.held")).to_be_focused()
    press(framed, "icon coin")
    press(framed, "add shape")
    redrawn(framed, lambda: control(framed, "shape").select_option("circle"))
    redrawn(
        framed,
        lambda: choose(framed, 'label:has([data-control="add picture"])', "crest.png", picture("blue")),
    )
    expect(framed.locator("#findings .error")).to_have_count(0)
    face = layouts(site, framed)["face"]
    assert list(face)[5:] == ["text", "icon", "shape", "picture"]
    text, icon, shape = (Rect(*face[name]["at"]) for name in ("text", "icon", "shape"))
    assert not (text.overlap(icon) or text.overlap(shape) or icon.overlap(shape))
    assert [face["text"]["text"], face["icon"]["image"], face["shape"]["shape"]] == [
        "My own",
        "{coin}",
        "circle",
    ]
    assert site.folder / "crest.png" in generator.load_design(site.folder / "framed.toml").files()


def test_boxes_are_copied_reordered_and_deleted_and_one_that_is_like_them_stays(site, framed):
    spot(framed, "box:face:name").click()
    press(framed, "duplicate")
    press(framed, "backward")
    framed.select_option("#pick", "box:face:window")
    press(framed, "delete")
    spot(framed, "box:face:art").click()
    redrawn(framed, lambda: framed.keyboard.press("Delete"))
    face = layouts(site, framed)["face"]
    assert list(face) == ["paper", "name", "name_1", "rim"]
    assert (face["name_1"]["at"], face["rim"]["at"]) == ([8, 7, 51, 9], [6, 16, 51, 30])
    for _ in range(4):
        redrawn(framed, lambda: framed.click("#undo"))
    assert [*layouts(site, framed)["face"].items()] == [*tomllib.loads(FRAMED)["layout"]["face"].items()]


def test_a_background_a_back_and_a_size_are_chosen(site, framed):
    control(framed, "background").click()
    redrawn(framed, lambda: choose_colour(control(framed, "fill"), "#ddeeff"))
    press(framed, "back")
    expect(framed.locator(".spot.held")).to_be_in_viewport()
    redrawn(framed, lambda: choose(framed, 'label:has([data-control="picture"])', "sky.png", picture("navy")))
    press(framed, "add text")
    assert not Rect(*place_mm(framed, "box:back:text")).overlap(Rect(*place_mm(framed, "box:back:title")))
    drag(
        framed,
        spot(framed, "box:back:text"),
        0,
        place_mm(framed, "box:back:title")[1] + 9 - place_mm(framed, "box:back:text")[1],
    )
    expect(framed.locator("#findings")).to_contain_text("move its box")
    redrawn(framed, lambda: control(framed, "piece size").select_option("tarot"))
    table = tomllib.loads(saved(framed, site.folder / "framed.toml"))
    assert (table["piece"][0]["size"], table["piece"][0]["back"]) == ("tarot", "back")
    assert table["layout"]["face"]["paper"] == {"fill": "#ddeeff"}
    assert table["layout"]["face"]["art"]["at"] == [6.7, 21.8, 56.7, 40.9]
    assert table["layout"]["back"]["ground"]["image"] == "sky.png"
    pick(framed, "view", "pages")
    settled(framed)
    expect(framed.locator('[name="card"], [name="own_card"]').locator("visible=true")).to_have_count(0)


def test_one_type_is_changed_alone_though_all_shared_a_layout(site, framed):
    spot(framed, "box:face:name").click()
    redrawn(framed, lambda: control(framed, "scope").select_option(label="“\u2068beast\u2069” alone"))
    drag(framed, spot(framed, "box:face_1:name"), 0, 50)
    saved(framed, site.folder / "framed.toml")
    fronts = [
        entry.front for entry in generator.load_design(site.folder / "framed.toml").pieces["cards"].entries
    ]
    assert [next(box.y.amount for box in front.shown() if box.name == "name") for front in fronts] == [55, 5]


def test_one_type_alone_stays_chosen_for_the_next_box_and_the_next_card(site, framed):
    spot(framed, "box:face:name").click()
    # The server's answer to the choice comes only after the drag.
    framed.route("**/tasks/pages*", lambda route: None, times=1)
    with framed.expect_request("**/tasks/pages*"):
        control(framed, "scope").select_option("own")
    drag(framed, spot(framed, "box:face_1:art"), 0, 10)
    expect(framed.locator(".spot.held")).to_have_attribute("data-name", "box:face_1:art")
    drag(framed, spot(framed, "box:face:art"), 0, 20)
    expect(control(framed, "scope").locator(":checked")).to_contain_text("tool")
    made = layouts(site, framed)
    assert made["face"] == tomllib.loads(FRAMED)["layout"]["face"]
    assert [made[name]["art"]["y"] for name in ("face_1", "face_2")] == [26, 36]


def test_cards_with_no_art_keep_their_emblem_and_a_cost_dragged_onto_art_lies_over_it(site, visit):
    page = visit(target="shields", part="direction")
    dropped(page, {"Garden.csv": "Name,Type,Cost,Rules\nRose,plant,2,Blooms.\nSpade,tool,1,Digs.\n"})
    report = dropped(page, {"Rose.png": picture("teal")})
    redrawn(page, report.locator(".offers button").first.click)
    expect(page.locator("#notes")).to_contain_text('There is no picture "art/Spade" yet')
    settled(page)
    expect(page.locator("#notes")).not_to_contain_text("layout.")
    discs = page.locator('.spot[data-name="box:cards:disc"]')
    assert discs.evaluate_all("all => all.map(({ spot }) => spot.isHidden)") == [True, False]
    drag(page, spot(page, "box:cards:corner"), 2, 20)
    page.click("#unselect")
    spot(page, "box:cards:corner").click()
    expect(page.locator("#selection code")).to_have_text("corner")
    expect(page.locator("#findings .error")).to_have_count(0)
    names = list(layouts(site, page, "Garden/Garden.toml")["cards"])
    assert names.index("corner") == names.index("picture") + 1

    corner, name = place_mm(page, "box:cards:corner"), place_mm(page, "box:cards:name")
    drag(page, spot(page, "box:cards:corner"), name[0] - corner[0], name[1] - corner[1])
    expect(page.locator("#selection-findings li").first).to_be_in_viewport()
    expect(page.locator("#findings")).to_contain_text("The text comes from")


def test_a_box_that_types_share_is_dragged_in_front_of_what_each_has_for_itself(site, framed, opened):
    text = FRAMED.replace('"face"', '"{{ type }}"').partition("window")[0]
    for name in ("beast", "tool"):
        text += f'[layout.{name}]\nextends = "face"\npanel = {{ at = [6, 16, 51, 30], fill = "wheat" }}\n'
    page = opened("kinds.toml", text, view="edit")
    drag(page, spot(page, "box:beast:name"), 0, 20)
    expect(page.locator("#no-findings")).to_be_visible()
    made = layouts(site, page, "kinds.toml")
    assert list(made["beast"]) == list(made["tool"]) == ["extends", "panel", "name"]
    assert made["beast"]["name"]["at"] == made["tool"]["name"]["at"] == [6, 25, 51, 9]


def test_a_page_that_is_opened_anew_offers_the_project_that_has_a_draft(site, framed):
    drag(framed, spot(framed, "box:face:name"), 0, 50)
    framed.goto(site.address)
    framed.locator("#opened").get_by_role("button", name="framed.toml").click()
    expect(framed.locator(".game:has(:checked) b")).to_have_text("framed.toml")
    expect(framed.locator("#unsaved")).to_be_visible()


def test_a_box_that_each_type_has_for_itself_is_moved_on_all_of_them(site, caravan):
    page = caravan()
    drag(page, spot(page, "box:tool:rules"), 0, -11)
    both = layouts(site, page, "caravan.toml")
    assert (both["tool"]["rules"]["at"][1], both["beast"]["rules"]["at"][1]) == (19, "37.5%")


def test_a_new_column_gets_a_box_and_a_renamed_one_is_pointed_to(site, caravan):
    page = caravan(lang="en")
    report = dropped(page, {"caravan.csv": CARDS.replace("Attack", "Might")})
    expect(report).to_contain_text("A column is gone: Attack")
    expect(page.locator("#lost-columns option").first).to_have_text("Might")
    redrawn(page, page.locator("#lost-columns button").click)
    expect(page.locator("#failure")).to_be_hidden()
    expect(report.get_by_role("button", name="Might")).to_have_count(0)
    redrawn(page, report.get_by_role("button", name="Home town").click)
    expect(page.locator("#selection-name")).to_contain_text("column")
    settled(page)
    assert "Yazd" in printed(page) and "Attack 3" in printed(page)


def test_a_language_is_added_by_its_name_translated_and_sent_to_a_translator(site, caravan, tmp_path):
    page = caravan()
    page.select_option("#new-language", label="German")
    page.click("#adding-language button")
    expect(page.locator("#words-cells")).to_contain_text("Rules_de")
    expect(page.locator("#langs label")).to_have_text(["English", "فارسی", "German", "English + فارسی"])
    total = page.locator("#entries > li:visible").count()
    assert total < 12 < page.locator("#entries > li").count(), "only what the kit prints is listed at first"
    field = control(page, "text.de.layout.beast.attack.text other")
    type_in(field, "Angriff {{ attack }}")
    expect(page.locator("#words-left")).to_have_text(f"{total - 1} of {total} left to translate")
    text = saved(page, path := site.folder / "caravan.toml")
    path.write_text(text.replace('en = "Attack', 'en = "Strength'), encoding="utf-8")
    expect(page.locator("#words-stale")).to_contain_text("1 was translated before")
    page.get_by_role("button", name="It is still right").click()
    expect(page.locator("#words-stale")).to_contain_text("0 were")
    po = download(page, '[data-way="po"]', tmp_path)
    dropped(page, {po.name: po.read_text(encoding="utf-8").replace("Angriff", "Kraft")})
    expect(field).to_have_value("Kraft {{ attack }}")
    assert tomllib.loads(saved(page, path))["languages"]["de"]["messages"] == po.name


def test_a_translated_cell_is_stale_from_when_its_original_changes_until_it_is_mended_or_confirmed(caravan):
    page, newer = caravan(lang="fa"), CARDS.replace("in packs", "alone").replace("two goods", "one good")
    expect(dropped(page, {"caravan.csv": newer})).to_contain_text("2 translations have stayed as they were")
    expect(page.locator("#findings .warning")).to_contain_text("2 translated cells are printed as they were")
    pick(page, "view", "translate")
    stale = page.locator('#entries > [data-status="stale"]')
    expect(stale).to_contain_text(["Hunts alone.", "Carries one good."])
    expect(page.locator("#words-stale")).to_contain_text("2 were")
    dropped(page, {"caravan.csv": newer.replace("گروهی", "تنها")})
    expect(stale).to_contain_text(["row 3 of the column \u2068rules_fa"])
    stale.get_by_role("button", name="It is still right").click()
    expect(stale).to_have_count(0)
    redrawn(page, lambda: pick(page, "view", "pages"))
    expect(page.locator("#no-findings")).to_be_visible()


def test_an_own_game_shows_only_its_own_views_and_texts_in_its_own_language(site, opened, tmp_path):
    (site.folder / "farsi.csv").write_text("name\nگرگ\n", encoding="utf-8")
    text = FRAMED.replace("framed.csv", "farsi.csv").partition("window")[0]
    page = opened("farsi.toml", text, view="proof")
    expect(page.locator(".views label:visible")).to_have_text(["Pages", "Edit", "Translate"])
    expect(page.locator('[name="lang"]:checked')).to_have_value("fa")
    assert download(page, '[data-way="pdf"]', tmp_path).name == "farsi-cards-fa.pdf"
    redrawn(page, lambda: pick(page, "view", "edit"))
    assert page.locator('#pick option[value^="text:"]').count() < 10


def test_a_project_is_renamed_with_its_draft_taken_off_the_list_and_put_back(site, opened):
    (site.folder / "caravan.csv").write_text(CARDS, encoding="utf-8")
    page = opened("before.toml", PROJECT, view="edit", selected="text:title")
    redrawn(page, lambda: type_in(control(page, "text.en.title other"), "Mars"))
    page.click("#games summary")
    page.click("#rename")
    page.keyboard.type("after\n")
    expect(page.locator(".game:has(:checked) b")).to_have_text("after.toml")
    expect(page.locator("#title")).to_have_text("Mars")
    page.click("#unlist")
    expect(page.locator(".game", has_text="after.toml")).to_have_count(0)
    assert (site.folder / "after.toml").read_text(encoding="utf-8") == PROJECT
    assert not (site.folder / "before.toml").exists()
    page.click("#relist")
    expect(page.locator("#title")).to_have_text("Mars")


def test_a_condition_follows_its_column_and_a_picture_covers_the_windows_ornament(site, opened):
    (site.folder / "bound.csv").write_text("Name,Cost,Points\nWolf,2,7\nRope,,8\n")
    boxes = """window = { at = [6, 16, 51, 30], fill = "navy" }
star = { at = [26, 26, 10, 10], fill = "gold" }
cost = { at = [6, 60, 20, 9], when = "cost != ''", text = "{{ cost }}" }
"""
    page = opened(
        "bound.toml", FRAMED.replace("framed", "bound").partition("window =")[0] + boxes, view="edit"
    )
    spot(page, "box:face:cost").click()
    redrawn(page, lambda: control(page, "text column").select_option(label="Points"))
    spot(page, "box:face:window").click(position={"x": 12, "y": 12})
    redrawn(page, lambda: choose(page, 'label:has([data-control="picture"])', "own.png", picture("blue")))
    face = layouts(site, page, "bound.toml")["face"]
    assert (face["cost"]["when"], face["cost"]["text"]) == ("points != ''", "{{ points }}")
    assert list(face)[-1] == "picture" and face["picture"]["at"] == face["window"]["at"]


def test_a_new_column_of_backs_makes_the_backs(site, opened):
    (site.folder / "sided.csv").write_text("Name,Back\nWolf,Day\nRope,Night\n")
    page = opened("sided.toml", FRAMED.replace("framed", "sided").partition("window =")[0], view="edit")
    press(page, "print Back")
    assert layouts(site, page, "sided.toml")["back"]["title"]["text"] == "{{ back }}"


def test_a_box_that_is_switched_off_leaves_the_one_that_is_like_it(site, framed):
    framed.locator("#pick").select_option("box:face:window")
    redrawn(framed, control(framed, "shown").click)
    face = layouts(site, framed)["face"]
    assert face["window"]["when"] is False and face["rim"].keys().isdisjoint(("like", "when"))
