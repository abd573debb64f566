"""Starting from anything, and printing by purpose, in Chromium."""

import io
import shlex

import pytest
from PIL import Image
from playwright.sync_api import expect

import generator
from tests.browser import download, pick, settled
from tests.preview.conftest import HEAD, LIST

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(page, files):
    page.evaluate(DROP, [[name, list(data)] for name, data in files.items()])


def picture(colour, form="PNG"):
    Image.new("RGB", (750, 1050), colour).save(file := io.BytesIO(), form, resolution=300)
    return file.getvalue()


def shows(page, name):
    expect(page.locator(".game:has(:checked) b")).to_have_text(name)
    settled(page)
    expect(page.locator("#pages img").first).to_be_visible()


def test_a_dropped_list_gets_a_layout_in_a_folder_of_its_own(opened, site):
    page = opened("beasts.csv", LIST)
    table = "Name,Cost,Power,Rules,Art\nWolf,2,3,Howl.,wolf.png\nBear,4,5,Sleep.,wolf.png\n"
    drop(page, {"beasts.csv": table.encode(), "wolf.png": picture("grey"), "notes.docx": b""})
    shows(page, "beasts.toml")
    expect(page.locator("#opened")).to_contain_text("Cost")
    folder = site.folder / "beasts"
    assert sorted(path.name for path in folder.iterdir()) == ["beasts.csv", "beasts.toml", "wolf.png"]
    assert folder / "wolf.png" in generator.load_design(folder / "beasts.toml").files()
    assert (site.folder / "beasts.csv").read_text() == LIST
    drop(page, {"notes.docx": b""})
    expect(page.locator("#toast")).to_contain_text("notes.docx is not a kind of file")


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"one.png": picture("red"), "back.png": picture("blue")}, "pictures"),
        pytest.param({"ready.pdf": picture("red", "PDF")}, "ready.pdf", marks=pytest.mark.sweep),
    ],
    ids=["pictures", "pdf"],
)
def test_finished_cards_are_imposed_as_the_command_imposes_them(opened, run, tmp_path, files, name):
    page = opened("two.csv", LIST)
    page.set_input_files("#open", [{"name": n, "mimeType": "", "buffer": data} for n, data in files.items()])
    shows(page, name)
    expect(page.locator('label:has([value="proof"])')).to_be_hidden()
    pdf, words = download(page, '[data-way="pdf"]', tmp_path), page.locator("#pdf-command").text_content()
    assert words.startswith("printplay impose") and run(*shlex.split(words)[1:])[0] == 0
    assert pdf.read_bytes() == next((tmp_path / "output").rglob(pdf.name)).read_bytes()


def test_a_copy_of_a_game_and_a_dropped_design_overwrite_nothing(visit, site):
    (site.folder / "my-shields.toml").write_text("mine")
    page = visit(target="shields", part="direction")
    page.click("#copy-game")
    expect(page.locator(".game:has(:checked) b")).to_have_text("my-shields-2.toml")
    assert generator.load_design(site.folder / "my-shields-2.toml").game == "shields"
    drop(page, {"my-shields.toml": f'{HEAD}[text.en]\ntitle = "Dropped"'.encode()})
    expect(page.locator("#title")).to_have_text("Dropped")
    assert (site.folder / "my-shields.toml").read_text() == "mine"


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
        ("shop", "shop", "colour", "--lang en --copies 2 --cmyk --format pdf --one-file --force"),
        (
            "cutter",
            "cut",
            "cutter",
            "--lang en --copies 2 --back-offset 1.5,0 --cutter silhouette --format pdf --force",
        ),
        ("printer", "images", "service", "--for mpc --lang en --copies 2 --force"),
        ("table", "table", "url", "--for tts --lang en --copies 2 --out"),
    ):
        pick(page, "purpose", purpose)
        expect(page.locator(f"#{way}-command")).to_contain_text(f"two.csv {options}")
        expect(page.locator("#downloads .button:visible").first).to_have_attribute("data-way", way)
        names = ("layout", "colour", "cutter", "service", "url")
        assert [name for name in names if page.locator(f'#options [name="{name}"]').first.is_visible()] == [
            own
        ]
    page.fill('[name="copies"]', "many")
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
