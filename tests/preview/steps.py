"""What a user does on the page."""

import io

from openpyxl import Workbook
from PIL import Image
from playwright.sync_api import expect

from tests.browser import settled

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

_IS_PICKING = "() => Boolean(document.querySelector('[type=color]:open'))"


def drop(page, files):
    page.evaluate(DROP, [[name, list(data)] for name, data in files.items()])


def picture(colour, form="PNG"):
    Image.new("RGB", (750, 1050), colour).save(file := io.BytesIO(), form, resolution=300)
    return file.getvalue()


def workbook(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def choose(page, button, name, data):
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})


def shows(page, name):
    expect(page.locator(".game:has(:checked) b")).to_have_text(name)
    settled(page)
    expect(page.locator("#pages img").first).to_be_visible()


def spot(page, name):
    return page.locator(f'.spot[data-name="{name}"]').first


def control(page, name):
    return page.locator(f'[data-control="{name}"]')


def redrawn(page, action):
    """Does `action`, and waits for the pages that follow from it."""
    with page.expect_request("**/tasks/pages*"):
        action()
        # Slow typing brings several redrawings, and the last is only due after a pause.
        page.evaluate('import("/static/edit_text.js").then((text) => text.finishTyping())')
    settled(page)


def saved(page, path):
    page.click("#save")
    expect(page.locator("#unsaved")).to_be_hidden()
    settled(page)
    return path.read_text(encoding="utf-8")


def printed(page):
    return page.request.get(
        page.url.partition("/?")[0] + page.locator("#pages figure").first.get_attribute("data-url")
    ).text()


def point_at(page, element):
    """Moves the pointer to its middle, whatever lies over that."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    page.mouse.move(x := box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2)
    return x, y


def drag(page, element, dx_mm, dy_mm):
    (x, y), pixels = point_at(page, element), page.locator(".paper").first.bounding_box()["width"] / 210
    page.mouse.down()
    page.mouse.move(x + dx_mm * pixels, y + dy_mm * pixels, steps=2)
    redrawn(page, page.mouse.up)


def place_mm(page, name):
    """Of the box on its page, as the server drew it."""
    return spot(page, name).evaluate("element => element.spot.rect")


def type_in(field, text):
    """Over what it holds, key by key."""
    field.click()
    field.press("Control+a")
    field.press_sequentially(text)


def choose_colour(field, colour, tries=3):
    """In Chromium's own picker, whose fields for red, green and blue follow its two sliders."""
    field.click()
    field.page.wait_for_function(_IS_PICKING)
    for key in ("Tab", "Tab"):
        field.page.keyboard.press(key)
    for amount in bytes.fromhex(colour[1:]):
        field.page.keyboard.press("Tab")
        field.page.keyboard.type(str(amount))
    assert field.page.evaluate(_IS_PICKING), "the page has closed the picker"
    if field.input_value() == colour or tries == 1:
        field.page.keyboard.press("Enter")
    else:  # Nothing tells when the picker, which is a window of its own, starts to take keys.
        for _ in range(2):  # The first may only take the colour back.
            field.page.keyboard.press("Escape" if field.page.evaluate(_IS_PICKING) else "Shift")
        choose_colour(field, colour, tries - 1)


def drag_in(page, *paths):
    """Drags files or folders from the disk onto the page."""
    pointer, data = (
        page.context.new_cdp_session(page),
        {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1},
    )
    for kind in ("dragEnter", "dragOver", "drop"):
        pointer.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 400, "data": data})


def dropped(page, files):
    """Drops them, and waits for the page's report and for what follows from it."""
    page.evaluate('document.querySelector("#opened").hidden = true')
    drop(page, {name: data.encode() if isinstance(data, str) else data for name, data in files.items()})
    expect(page.locator("#opened")).to_be_visible()
    settled(page)
    return page.locator("#opened")


def paint(page, first, last=None):
    """Drags the pointer from one cell to another."""
    for name in filter(None, (first, last)):
        box = page.locator(f'[data-cell="{name}"]').bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
        if name == first:
            page.mouse.down()
    page.mouse.up()
