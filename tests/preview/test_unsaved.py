"""After a save, all that is on screen is in the file. Until then, nothing is lost."""

import signal
import tomllib

import pytest
from playwright.sync_api import expect

from generator.preview.workspace import Workspace
from tests.browser import pick, preview, settled
from tests.preview.conftest import HEAD
from tests.preview.steps import control, redrawn, saved, type_in

CITIES = 'format = 2\ngame = "cities"\n[deck]\nvalues = [2, 3]\n[rules]\nhand_size = 2\n'


def unfold_rules(page):
    if not page.locator("#edit-more[open]").count():
        page.click("#edit-more > summary")
    if not page.locator('details[open] > [data-control="rules"]').count():
        control(page, "rules").click()


def test_ctrl_s_saves_the_number_that_is_being_typed_under_the_name_that_was_typed(site, visit):
    page = visit(target="shields", view="edit", part="direction", selected="text:title")
    redrawn(page, lambda: type_in(control(page, "text.en.title other"), "Mars"))
    type_in(page.locator("#save-name"), "typed name")
    page.keyboard.press("Tab")
    expect(page.locator("#save")).to_be_focused()
    unfold_rules(page)
    type_in(control(page, "board.attack_boxes"), "5")
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Saved")
    assert tomllib.loads((site.folder / "typed name.toml").read_text())["board"]["attack_boxes"] == 5


@pytest.mark.sweep
def test_a_text_that_lacks_its_placeholder_stops_the_save_and_is_not_lost(site, opened):
    page = opened("held.toml", CITIES, view="edit", part="score", selected="text:rules_setup_deal")
    type_in(field := page.locator("#selection textarea").first, "Deal.")
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Not saved")
    expect(field).to_be_focused()
    redrawn(page, lambda: page.click("#unselect"))
    assert "Deal." in saved(page, site.folder / "held.toml")


@pytest.mark.sweep
def test_a_change_on_the_page_and_one_on_disk_to_one_list_are_shown_and_both_kept(site, opened):
    powers = ["none"] * 6
    page = opened("powers.toml", f"{HEAD}[rules]\npowers = {powers}\n", view="edit", part="direction")
    unfold_rules(page)
    mine, theirs = (
        control(page, "rules.powers.1").locator("option").nth(n).get_attribute("value") for n in (0, 1)
    )
    redrawn(page, lambda: control(page, "rules.powers.1").select_option(mine))
    powers[4] = theirs
    (path := site.folder / "powers.toml").write_text(f"{HEAD}[rules]\npowers = {powers}\n")
    rows = [f"rules.powers.2nonenone{mine}", f"rules.powers.5none{theirs}{theirs}"]
    expect(page.locator("#differences tr")).to_have_text(rows)
    page.click("#keep-mine")
    assert tomllib.loads(saved(page, path))["rules"]["powers"] == [
        "none",
        mine,
        "none",
        "none",
        theirs,
        "none",
    ]


@pytest.mark.sweep
def test_a_draft_outlasts_the_port_and_the_browser(site, tab, tmp_path):
    (tmp_path / "mine.toml").write_text(HEAD)
    state = "?view=edit&part=direction&selected=text:title"
    with preview("mine.toml", cwd=tmp_path) as (server, address):
        tab.goto(address + state)
        redrawn(tab, lambda: type_in(control(tab, "text.en.title other"), "Mars"))
        server.send_signal(signal.SIGINT)
        server.wait()
    expect(tab.locator("#offline")).to_contain_text("in the page that it opens")
    expect(tab.locator("#selection")).to_have_attribute("inert", "")
    with preview("mine.toml", cwd=tmp_path) as (_, address), site.browser.new_context() as other:
        (page := other.new_page()).goto(address + state)
        expect(page.locator("#title")).to_have_text("Mars")
        assert "Mars" in saved(page, tmp_path / "mine.toml")
    tab.goto("about:blank")


@pytest.mark.sweep
def test_on_a_phone_a_bad_rule_of_an_unsaved_game_is_marked_and_its_controls_outlast_a_reload(visit):
    page = visit(target="cities", view="edit", part="score")
    unfold_rules(page)
    type_in(field := control(page, "rules.rounds"), "2.5\n")
    expect(page.locator(".problem:visible")).to_have_text("Type a whole number.")
    expect(control(page, "rules.hand_size")).to_be_visible()
    redrawn(page, lambda: type_in(field, "99\n"))
    page.reload()
    expect(page.locator("#failure-message")).to_contain_text("rounds")
    expect(page.locator("#failure-message")).not_to_contain_text("cities.toml")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_value("99")
    expect(page.locator("#save")).to_be_in_viewport(ratio=1)


@pytest.mark.sweep
def test_the_rules_that_are_chosen_for_printing_are_the_ones_that_are_changed(visit):
    page = visit(target="cities", view="edit", part="score", rules="classic")
    unfold_rules(page)
    expect(control(page, "rules.preset")).to_have_value("classic")
    expect(control(page, "rules.start_card")).not_to_be_checked()
    type_in(control(page, "rules.bonus"), "25\n")
    expect(page.locator("#unsaved")).to_be_visible()
    settled(page)
    expect(control(page, "rules.preset")).to_have_value("classic")
    pick(page, "view", "pages")
    expect(page.locator("#notes")).to_contain_text("classic")
    expect(page.locator("#notes")).not_to_contain_text("as published")


@pytest.mark.sweep
def test_a_draft_that_an_earlier_release_left_in_the_browser_is_taken_over(site, visit):
    page = visit(target="shields", part="direction")
    draft = {
        "edits": [{"key": ["text", "en", "title"], "value": "Mars"}],
        "past": [[]],
        "future": [],
        "stamp": "",
    }
    key = "drafts:" + Workspace(str(site.design), {}).key
    page.evaluate(
        "([key, drafts]) => localStorage.setItem(key, JSON.stringify(drafts))", [key, {"shields": draft}]
    )
    page.reload()
    expect(page.locator("#title")).to_have_text("Mars")
    page.wait_for_function("() => !localStorage.length")
    assert "Mars" in (site.folder / ".printplay/shields/draft.json").read_text()
