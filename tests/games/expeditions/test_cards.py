"""The decks of Lost Cities and Rivals, and the coins."""

from collections import Counter
from itertools import combinations

import pytest

from generator import build, load_design, validate
from generator.components.colours import GOLD
from generator.components.edition import Edition
from generator.components.parts import OVERRUN
from generator.design.options import CARDS, read_options
from generator.games.expeditions.cards import small_card
from generator.games.expeditions.suits import Card, alike_suits
from generator.geometry.plane import MM_PER_POINT, Rect
from generator.render.png import rasterise
from generator.scene.nodes import Group, Role, Text, Use, ink_bounds
from generator.scene.palette import rgb
from generator.targets import read_design
from tests.proofs import mean_colour, part_of, proof, share_that_differs
from tests.readers import manifest

PARTS = {"cities": "cards", "rivals": "cards,coins"}
SIX_SUITS = {"suits": {"purple": {"enabled": True}}}


def piece(stack, name):
    return next(piece for piece in stack.pieces if piece.name == name)


def texts(face):
    nodes = (node.nodes[0] if isinstance(node, Group) else node for node in face.nodes)
    return [node for node in nodes if isinstance(node, Text)]


def words(face):
    return [line.content for text in texts(face) for line in text.lines]


def icons(face):
    return Counter(
        node.symbol.name for node in face.nodes if isinstance(node, Use) and node.role is Role.ICON
    )


def picture(face, ink="full", per_mm=2):
    return proof(face.nodes, face.size, ink, per_mm)


def faults(game, changes=None, **options):
    design = read_design({"game": game, **(changes or {})}, game)
    report = validate(design, **{"part": PARTS[game], "lang": "en,fa,en+fa", **options})
    return [(finding.code, str(finding.where), str(finding.message)) for finding in report.findings]


def test_lost_cities_prints_the_cards_that_are_dealt():
    stack = part_of("cities")
    assert [piece.name for piece in stack.pieces] == [card.id for card in load_design("cities").deck.cards]
    assert (len(stack.pieces), stack.is_deck) == (60, True)
    assert len({piece.back() for piece in stack.pieces}) == 1


def test_rivals_has_its_deck_ten_starting_wagers_and_the_starting_players_card():
    pieces = part_of("rivals").pieces
    assert Counter(piece.shuffled_with for piece in pieces) == {"deck": 80, "starting-wagers": 10, None: 1}
    names = Counter(piece.name for piece in pieces)
    assert [names[name] for name in ("blue-2", "blue-6", "blue-w", "start-blue-w", "first-player")] == [
        2,
        1,
        3,
        2,
        1,
    ]


@pytest.mark.parametrize(("name", "count"), [("red-w", 0), ("red-5", 1), ("red-6", 2), ("start-red-w", 0)])
def test_a_rivals_card_shows_its_footprints(name, count):
    assert icons(piece(part_of("rivals"), name).front())["footprint"] == count


def test_footprints_and_emblems_follow_the_design():
    changes = {"rules": {"two_footprints_from": 3}, "suits": {"red": {"emblem": "star"}}}
    assert icons(piece(part_of("rivals", changes=changes), "red-3").front()) == {"footprint": 2, "star": 3}


def test_a_wager_says_what_it_is():
    stack = part_of("rivals")
    assert words(piece(stack, "blue-w").front()) == ["Siraf", "Wager"]
    assert words(piece(stack, "start-blue-w").front()) == ["Siraf", "Starting wager"]
    assert icons(piece(stack, "blue-w").front()) == {"wager": 2, "wave": 3}


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", ["7", "7", "Siraf"]),
        ("fa", ["۷", "۷", "سیراف"]),
        ("en+fa", ["7", "۷", "۷", "7", "Siraf", "سیراف"]),
        ("fa+en", ["7", "۷", "۷", "7", "سیراف", "Siraf"]),
    ],
)
def test_a_card_has_its_number_in_both_corners_and_its_places_name(lang, expected):
    assert words(piece(part_of("cities", lang=lang), "blue-7").front()) == expected


@pytest.mark.parametrize(("lang", "underlined"), [("en", {6, 9, 16, 96}), ("fa", {7, 8, 78})])
def test_digits_that_turn_into_others_are_underlined(lang, underlined):
    values = [*range(1, 11), 16, 78, 96]
    stack = part_of("cities", lang=lang, changes={"deck": {"values": values}})
    indices = {value: texts(piece(stack, f"blue-{value}").front())[:2] for value in values}
    assert {value for value, both in indices.items() if all(index.extras for index in both)} == underlined
    assert all(ink_bounds(both).bottom < 14.001 for both in indices.values())


def test_every_face_has_the_same_border_and_it_runs_past_the_trim():
    stack, colours = part_of("rivals"), set()
    for name in ("blue-2", "white-10", "red-w", "start-green-w", "first-player"):
        face = piece(stack, name).front()
        assert ink_bounds(face.nodes) == Rect(0, 0, *face.size).inset(-OVERRUN)
        shown = picture(face)
        width, height = shown.size
        for strip in (
            (0, 0, width, 4),
            (0, height - 4, width, height),
            (0, 0, 4, height),
            (width - 4, 0, width, height),
        ):
            colours |= {colour for _, colour in shown.crop(strip).getcolors()}
    assert len(colours) == 1


def backs(**options):
    rivals = part_of("rivals", **options)
    cards = (part_of("cities", **options).pieces[0], piece(rivals, "blue-2"), piece(rivals, "start-blue-w"))
    return [card.back() for card in cards]


@pytest.mark.parametrize("ink", ["full", "mono"])
@pytest.mark.parametrize("card", ["poker", "mini", "88x50"])
def test_a_back_is_the_same_both_ways_up(card, ink):
    for back in backs(card=card, ink=ink):
        shown = picture(back, ink, per_mm=8)
        assert share_that_differs(shown, shown.rotate(180), by=128) < 0.0005


def test_the_three_backs_differ_in_colour():
    # The commonest colour of the pattern in a corner, apart from its gold straps.
    corners = (picture(back, per_mm=10).crop((50, 50, 160, 200)).getcolors(1 << 16) for back in backs())
    colours = [max(pair for pair in corner if pair[1] != rgb(GOLD))[1] for corner in corners]
    assert all(sum(abs(x - y) for x, y in zip(a, b, strict=True)) > 90 for a, b in combinations(colours, 2))


def test_backs_that_share_a_sheet_share_their_border():
    assert len({picture(piece.back()).getpixel((1, 1)) for piece in part_of("rivals").pieces[-12:]}) == 1


def test_a_starting_wagers_back_differs_in_black_and_white_too():
    _, deck, starting = (picture(back, "mono") for back in backs(ink="mono"))
    inked = share_that_differs(deck, proof([], CARDS["poker"]))
    assert share_that_differs(deck, starting) > inked / 3 > 0.05


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["cities", "rivals"])
def test_low_ink_uses_at_most_a_quarter_of_full_on_fronts_and_on_backs(game, tmp_path):
    used = {}
    for ink in ("full", "low"):
        (pdf,) = build(game, out=tmp_path / ink, part="cards", lang="en", format="pdf", ink=ink).files
        # On a coarser raster, a hairline is drawn a whole pixel wide.
        pages = [765 - sum(mean_colour(page)) for page in rasterise(pdf, 220)]
        used[ink] = sum(pages[0::2]), sum(pages[1::2])
        assert pdf.stat().st_size < 1_500_000
    assert all(0 < low <= full / 4 for low, full in zip(used["low"], used["full"], strict=True))


def test_a_miniature_stays_in_its_box_and_can_be_read():
    design = load_design("rivals")
    edition = Edition(design, read_options(), "fa")
    card = small_card(edition, Card("blue", 10), (16, 22))
    assert ink_bounds([card]).excess(Rect(0, 0, 16, 22)) < 1e-6
    assert words(card) == ["۱۰", "۱۰"]
    assert all(word.size >= 6 * MM_PER_POINT for text in texts(card) for word in text.lines[0].words)


def test_there_is_a_square_two_sided_coin_for_each_in_the_design():
    assert len(part_of("rivals", "coins").pieces) == 36
    stack = part_of("rivals", "coins", changes={"rules": {"coins": 40}})
    assert (len(stack.pieces), stack.size[0]) == (40, stack.size[1])
    assert share_that_differs(picture(stack.pieces[0].front()), picture(stack.pieces[0].back())) > 0.05


def test_the_most_crowded_cards_are_clean():
    assert faults("rivals", SIX_SUITS, card="mini", ink="low", lang="en+fa") == []


@pytest.mark.sweep
@pytest.mark.parametrize("game", PARTS)
@pytest.mark.parametrize("ink", ["full", "low", "mono"])
@pytest.mark.parametrize("card", [*CARDS, "88x63", "50x50", "40x100", "130x190"])
def test_six_suits_are_clean_on_every_card(game, ink, card):
    assert faults(game, SIX_SUITS, card=card, ink=ink, paper="letter" if ink == "low" else "a4") == []


@pytest.mark.sweep
def test_every_number_from_1_to_99_is_clean():
    suits = {key: {"enabled": False} for key in ("blue", "yellow", "white", "green")}
    changes = {"deck": {"values": list(range(1, 100))}, "suits": suits}
    assert faults("cities", changes, card="mini", lang="en+fa") == []


def test_only_takes_a_card_by_its_colour_in_any_language(tmp_path):
    build("cities", out=tmp_path, only="آبی-۹", lang="en", format="pdf")
    assert {piece["id"] for piece in manifest(tmp_path / "cities")[0]["pieces"]} == {"blue-9#1"}


def test_the_bundled_suits_differ_enough_for_the_check_to_pass_them_by(monkeypatch):
    design = read_design({"game": "cities", "suits": {"purple": {"enabled": True}}}, "six")
    monkeypatch.setattr("generator.games.expeditions.suits.bundled_suits", tuple)
    assert list(alike_suits(design, "mono")) == []
