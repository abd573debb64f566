"""Starting from anything, and printing by purpose, in Chromium."""

import io
import re
import shlex
import zipfile
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

import generator
from generator.resources import FONTS, TEMPLATES
from tests.browser import command, download, pick, settled
from tests.preview.conftest import HEAD, LIST
from tests.preview.steps import choose, drag_in, drop, dropped, picture, redrawn, shows, type_in, workbook
from tests.readers import contents


@pytest.mark.sweep
def test_a_dropped_list_gets_a_layout_in_a_folder_of_its_own(opened, site):
    page = opened("other.csv", LIST)
    table = "Name,Cost,Power,Rules,Art\nWolf,2,3,Howl.,wolf.png\nBear,4,5,Sleep.,wolf.png\n"
    drop(page, {"beasts.csv": table.encode(), "wolf.png": picture("grey"), "notes.docx": b""})
    shows(page, "beasts.toml")
    expect(page.locator("#opened")).to_contain_text("Cost")
    folder = site.folder / "beasts"
    assert sorted(path.name for path in folder.iterdir()) == ["beasts.csv", "beasts.toml", "wolf.png"]
    assert folder / "wolf.png" in generator.load_design(folder / "beasts.toml").files()
    expect(page.locator("#opened")).to_contain_text("does not read such files: notes.docx")
    drop(page, {"notes.docx": b""})
    expect(page.locator("#toast")).to_contain_text("notes.docx is not a kind of file")


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"one.png": picture("red"), "two.png": picture("green"), "back.png": picture("blue")}, "pictures"),
        ({"ready.pdf": picture("red", "PDF")}, "ready.pdf"),
    ],
    ids=["pictures", "pdf"],
)
@pytest.mark.sweep
def test_finished_cards_are_imposed_as_the_command_imposes_them(visit, run, tmp_path, files, name):
    page = visit(target="shields", part="direction")
    page.set_input_files("#open", [{"name": n, "mimeType": "", "buffer": data} for n, data in files.items()])
    shows(page, name)
    expect(page.locator('label:has([value="proof"])')).to_be_hidden()
    expect(page.locator("#langs label")).to_have_text(["English", "فارسی"])
    expect(command(page, "pdf")).to_be_visible()
    pdf, words = download(page, '[data-way="pdf"]', tmp_path), command(page, "pdf").text_content()
    assert words.startswith("printplay impose") and run(*shlex.split(words)[1:])[0] == 0
    assert pdf.read_bytes() == next((tmp_path / "output").rglob(pdf.name)).read_bytes()


def test_a_dropped_folder_keeps_its_inner_folders_and_leaves_hidden_files(opened, site, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "birds.csv").write_text("Name,Art\nOwl,art/owl.png\n")
    for name in ("art/owl.png", "art/.owl.png"):
        (tmp_path / name).write_bytes(picture("grey"))
    page = opened("two.csv", LIST)
    drag_in(page, tmp_path)
    shows(page, "birds.toml")
    folder = site.folder / "birds"
    assert sorted(contents(folder)) == ["art/owl.png", "birds.csv", "birds.toml"]
    assert folder / "art/owl.png" in generator.load_design(folder / "birds.toml").files()


@pytest.mark.sweep
def test_a_list_in_an_inner_folder_gets_its_back_and_its_late_art_and_stays_one_project(
    visit, site, tmp_path
):
    rows = [["Name", "Rules", "Art"], ["Pike", "Bites.", "art/pike.png"], ["Carp", "Hides.", "art/carp.png"]]
    for folder in ("data", "art"):
        (tmp_path / folder).mkdir()
    files = {"data/fish.xlsx": workbook(rows), "art/pike.png": picture("grey"), "back.png": picture("blue")}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    page = visit(target="shields", part="direction")
    drag_in(page, tmp_path)
    shows(page, "fish.toml")
    for words in ("Added: art/carp.png", "unchanged: art/carp.png"):
        expect(dropped(page, {"carp.png": picture("teal")})).to_contain_text(words)
    used = generator.load_design(site.folder / "fish/fish.toml").files()
    assert {path.relative_to(site.folder / "fish").as_posix() for path in used} == {*files, "art/carp.png"}
    assert len(list((site.folder / "fish").rglob("*.png"))) == 3

    page = visit(target="cities", part="score")
    expect(dropped(page, {"crest.png": picture("red")})).to_contain_text("Use it as the logo")
    expect(page.locator("#title")).to_have_text("Lost Cities")
    rows[1][1] = "Lurks."
    dropped(page, {"fish.xlsx": workbook(rows)}).get_by_role("button", name="Yes, update").click()
    expect(page.locator("#opened")).to_contain_text("1 card has changed: Pike")
    shows(page, "fish.toml")
    assert [path.name for path in site.folder.glob("fish*")] == ["fish"]


@pytest.mark.sweep
def test_a_back_that_comes_with_a_pdf_is_printed_and_a_failed_drop_is_taken_off_the_list(visit, tmp_path):
    for fronts, name, form in (("fronts.pdf", "backs.pdf", "PDF"), ("faces.pdf", "back.png", "PNG")):
        (tmp_path / fronts).write_bytes(picture("grey", "PDF"))
        (tmp_path / name).write_bytes(picture("red", form))
        drag_in(page := visit(target="shields", part="direction"), tmp_path / fronts, tmp_path / name)
        shows(page, fronts)
        expect(page.locator("#opened")).to_contain_text(f"{name} is printed on the backs")
        expect(page.locator("#pages figure")).to_have_count(2)
    dropped(page, {"torn.xlsx": b"PK\x03\x04 broken"})
    expect(page.locator("#failure")).to_contain_text("torn.xlsx")
    page.click("#unlist")
    expect(page.locator(".game", has_text="torn.xlsx")).to_have_count(0)
    page.click("#relist")
    expect(page.locator("#relist")).to_be_hidden()


@pytest.mark.sweep
def test_each_zip_has_its_own_name_and_plain_images_are_shown_as_they_are_written(opened, tmp_path):
    page, zips = opened("two.csv", LIST, service="images"), []
    for purpose, way in (("home", "zip"), ("cutter", "cut"), ("printer", "images")):
        pick(page, "purpose", purpose)
        settled(page)
        zips.append(download(page, f'[data-way="{way}"]', tmp_path))
    assert [path.name for path in zips] == ["two-en.zip", "two-cut-en.zip", "two-images-en.zip"]
    width, height = map(float, page.locator("#pages figure").first.get_attribute("data-size").split())
    with zipfile.ZipFile(zips[-1]) as archive:
        card = Image.open(archive.open(next(name for name in archive.namelist() if name.endswith(".png"))))
    assert (width, height) == (63, 88) and card.width / card.height == pytest.approx(
        width / height, abs=0.002
    )


@pytest.mark.sweep
def test_books_take_the_open_board_and_the_colours_and_copies_that_are_chosen(opened, tmp_path):
    page = opened(
        "booked.toml", f'{HEAD}[text.en]\ntitle = "Mars"', part="direction", purpose="shop", level="easy"
    )
    pick(page, "colour", "cmyk")
    for name, number in (("copies", "3"), ("count", "1")):
        redrawn(
            page, lambda name=name, number=number: type_in(page.locator(f'[name="{name}"]'), number + "\n")
        )
    for way in ("book", "puzzles"):
        expect(command(page, way)).to_contain_text(re.compile(r"--design \S+booked.toml .*--copies 3 --cmyk"))
    pages = PdfReader(download(page, '[data-way="book"]', tmp_path)).pages
    assert sum("Mars" in one.extract_text() for one in pages) >= 3
    operators = {operator for _, operator in pages[-1].get_contents().operations}
    assert b"k" in operators and b"rg" not in operators


def test_a_missing_picture_is_added_from_the_page(opened, site):
    page = opened("lacking.csv", "title,image\nOne,added.png\n")
    expect(page.locator("#failure-message")).to_contain_text("added.png")
    choose(page, "label:has(#add)", "added.png", picture("teal"))
    expect(page.locator("#pages img").first).to_be_visible()
    expect(page.locator("#opened")).to_contain_text("Added: added.png")
    assert (site.folder / "added.png").read_bytes() == picture("teal")


@pytest.mark.sweep
def test_a_font_and_a_profile_are_chosen_used_and_taken_away(opened, site):
    page = opened("two.csv", LIST, purpose="shop", colour="cmyk")
    plain = page.locator("#pages img").first.get_attribute("src")
    page.click("#group-more summary")
    choose(page, '[data-file="font"] label', "bold.ttf", (FONTS / "Lalezar-Regular.ttf").read_bytes())
    expect(page.locator("#pages img").first).not_to_have_attribute("src", plain)
    choose(
        page,
        '[data-file="icc"] label',
        "shop.icc",
        next(TEMPLATES.glob("profiles/coated-*.icc")).read_bytes(),
    )
    expect(command(page, "shop")).to_contain_text("shop.icc")
    words = shlex.split(command(page, "shop").text_content())
    assert [words[words.index(flag) + 1] for flag in ("--font", "--icc")] == [
        str(site.folder / name) for name in ("bold.ttf", "shop.icc")
    ]
    page.click('[data-file="font"] button')
    expect(page.locator("#pages img").first).to_have_attribute("src", plain)
    choose(page, '[data-file="icc"] label', "broken.icc", b"no profile")
    expect(page.locator("#failure-message")).to_contain_text("broken.icc")


@pytest.mark.sweep
def test_a_back_that_is_chosen_for_finished_cards_is_not_a_card_too(opened):
    page = opened("two.csv", LIST)
    drop(page, {"only.png": picture("red")})
    page.get_by_role("button", name="Print as finished cards instead").click()
    expect(page.locator(".game:has(:checked) b")).to_contain_text("pictures")
    expect(page.locator("#pages figure")).to_have_count(1)
    choose(page, '[data-file="back"] label', "mine.png", picture("blue"))
    expect(page.locator("#pages figure")).to_have_count(2)
    expect(command(page, "pdf")).to_contain_text("mine.png")
    for figure, colour in zip(page.locator("#pages figure").all(), ((255, 0, 0), (0, 0, 255)), strict=True):
        data = page.request.get(urljoin(page.url, figure.get_attribute("data-url"))).body()
        counts = {
            found: count
            for count, found in Image.open(io.BytesIO(data)).quantize(4).convert("RGB").getcolors()
        }
        inks = [found for found, count in counts.items() if count > 50_000 and min(found) < 200]
        assert inks == [pytest.approx(colour, abs=30)]


@pytest.mark.sweep
def test_a_copy_of_a_game_and_a_dropped_design_overwrite_nothing(visit, site):
    (site.folder / "my-shields.toml").write_text("mine")
    page = visit(target="shields", part="direction")
    page.click("#copy-game")
    expect(page.locator(".game:has(:checked) b")).to_have_text("my-shields-2.toml")
    assert generator.load_design(site.folder / "my-shields-2.toml").game == "shields"
    drop(page, {"my-shields.toml": f'{HEAD}[text.en]\ntitle = "Dropped"'.encode()})
    expect(page.locator("#title")).to_have_text("Dropped")
    assert (site.folder / "my-shields.toml").read_text() == "mine"


@pytest.mark.sweep
def test_each_purpose_shows_its_own_options_and_the_command_has_no_others(opened):
    page = opened("two.csv", LIST, layout="fold", copies="2", offset_x="1.5", colour="cmyk")
    expect(page.locator("#advice")).to_contain_text("fold on the dash-and-dot line")
    for purpose, way, own, options in (
        (
            "home",
            "pdf",
            "layout",
            "--part cards --lang en --layout fold --copies 2 --back-offset 1.5,0 --format pdf",
        ),
        ("shop", "shop", "colour", "--lang en --copies 2 --cmyk --format pdf --one-file"),
        (
            "cutter",
            "cut",
            "cutter",
            "--lang en --copies 2 --back-offset 1.5,0 --cutter silhouette --format pdf",
        ),
        ("printer", "images", "service", "--for mpc --lang en --copies 2"),
        ("table", "table", "url", "--for tts --lang en --copies 2 --out"),
    ):
        pick(page, "purpose", purpose)
        expect(command(page, way)).to_contain_text(f"two.csv {options}")
        assert "--force" not in command(page, way).text_content()
        expect(page.locator("#downloads .button:visible").first).to_have_attribute("data-way", way)
        names = ("layout", "colour", "cutter", "service", "url")
        assert [name for name in names if page.locator(f'#options [name="{name}"]').first.is_visible()] == [
            own
        ]
    type_in(page.locator('[name="copies"]'), "many")
    page.keyboard.press("Enter")
    expect(page.locator("#failure-message")).to_contain_text("“Copies” many: give a number")


@pytest.mark.sweep
def test_a_booklet_can_be_cancelled_and_an_invented_board_is_opened(visit, site):
    page = visit(target="shields", part="direction", level="easy", count="50")
    page.click('[data-way="book"]')
    expect(page.locator(".job progress[value]")).to_be_visible()
    page.click(".job button")
    page.click("#invent")
    expect(page.locator(".game:has(:checked) b")).to_contain_text("board-easy-")
    (path,) = site.folder.glob("board-easy-*.toml")
    assert generator.load_design(path).board.level == "easy"


@pytest.mark.sweep
def test_a_board_that_is_ready_after_the_user_has_moved_on_is_only_offered(visit):
    page = visit(target="shields", part="direction", level="easy", seed="7")
    held = []
    page.route("**/tasks/invent*", lambda route: held.append(route))
    with page.expect_request("**/tasks/invent*"):
        page.click("#invent")
    pick(page, "view", "edit")
    settled(page)
    held[0].continue_()
    expect(page.locator("#opened-offers button")).to_have_text("Open it")
    expect(page.locator('[name="target"]:checked')).to_have_value("shields")
    expect(page.locator("#opened-name")).to_contain_text("-7")
    expect(page.locator('[name="seed"]')).to_have_value("8")


@pytest.mark.sweep
def test_a_chosen_back_stays_with_its_cards_and_never_becomes_one(visit, site):
    page = visit(target="shields", part="direction")
    dropped(page, {"ace.png": picture("red"), "king.png": picture("green")})
    target = page.locator('[name="target"]:checked').get_attribute("value")
    for name, colour in (("image.png", "blue"), ("other.png", "teal")):
        file = {"name": name, "mimeType": "image/png", "buffer": picture(colour)}
        with page.expect_response("**/reading*"):
            page.set_input_files('[data-file="back"] input', file)
    dropped(page, {"king.jpg": picture("grey", "JPEG")}).get_by_role("button", name="Yes, update").click()
    expect(page.locator("#opened")).to_contain_text("king.png")
    page.goto(f"{site.address}?target={target}")
    expect(page.locator('[data-file="back"] bdi')).to_have_text("other.png")
    expect(page.locator("#pages figure")).to_have_count(2)
    expect(page.locator("#findings .warning")).to_have_count(0)
    folder = next(site.folder.glob("pictures*/ace.png")).parent
    assert sorted(path.name for path in folder.iterdir()) == ["ace.png", "king.jpg", "replaced"]
