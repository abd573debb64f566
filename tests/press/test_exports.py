import json

import pytest
from PIL import Image, ImageChops, ImageStat

import generator
from tests.readers import manifest, pdf_picture

CARDS = ["blue-2", "yellow-9", "red-10"]


def difference(first, second):
    first, second = (
        picture.convert("RGB").resize((30, 42), Image.Resampling.BOX) for picture in (first, second)
    )
    return sum(ImageStat.Stat(ImageChops.difference(first, second)).mean)


def printed(tmp_path, card, side=1):
    options = {"only": card, "lang": "en", "format": "pdf", "layout": "single", "bleed": 0}
    return pdf_picture(generator.build("cities", out=tmp_path / "reference", **options).files[0], side)


@pytest.mark.parametrize(
    ("service", "card", "size", "cut"),
    [
        ("gamecrafter", "poker", (825, 1125), (750, 1050)),
        ("mpc", "poker", (822, 1122), (750, 1050)),
        ("gamecrafter", "tarot", (900, 1500), None),
        ("mpc", "bridge", (747, 1122), None),
    ],
)
def test_a_printer_gets_one_image_a_face_at_its_exact_size(run, tmp_path, service, card, size, cut):
    status, said, _ = run(
        "export", "cities", "--for", service, "--card", card, "--lang", "en", "--only", ",".join(CARDS)
    )
    assert status == 0 and "upload" in said.lower()
    files = sorted((tmp_path / "output" / "cities" / service).iterdir())
    assert [file.stem.rpartition("-")[2] for file in files] == ["01", "02", "03", "back"]
    assert [entry.get("cards") for entry in manifest(tmp_path / "output" / "cities")] == [
        [f"{c}#1"] for c in CARDS
    ] + [None]
    faces = list(zip([*CARDS, CARDS[0]], (1, 1, 1, 2), strict=True))
    references = {face: printed(tmp_path, *face) for face in faces if cut}
    for file, (name, side) in zip(files, faces, strict=True):
        with Image.open(file) as picture:
            assert (picture.size, picture.mode) == (size, "RGB")
            assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
            rim = [(0, 0), (size[0] - 1, size[1] - 1), (0, 500), (20, 500), (400, size[1] - 1)]
            assert (
                {picture.getpixel(point) for point in rim}
                == {picture.getpixel((42, 500))}
                != {(255, 255, 255)}
            )
            if cut:
                x, y = (size[0] - cut[0]) // 2, (size[1] - cut[1]) // 2
                trimmed = picture.crop((x, y, x + cut[0], y + cut[1]))
                own, *others = sorted(references, key=lambda key: difference(trimmed, references[key]))
                assert own == (name, side)
                assert difference(trimmed, references[own]) < difference(trimmed, references[others[0]]) / 4


def test_tabletop_sheets_hold_the_deck_in_order_with_the_hidden_face_last(run, tmp_path, small_textures):
    assert run("export", "cities", "--for", "tts", "--lang", "en", "--copies", 2, "--part", "cards")[0] == 0
    saved = json.loads((tmp_path / "output/cities/tts/cities-cards-en-deck.json").read_text(encoding="utf-8"))
    (deck,) = saved["ObjectStates"]
    names = [card.id for card in generator.load_design("cities").deck.cards] * 2
    assert [card["Nickname"] for card in deck["ContainedObjects"]][2:5] == [
        "Siraf Wager",
        "Siraf 2",
        "Siraf 3",
    ]
    assert (
        deck["DeckIDs"]
        == [*range(100, 169), *range(200, 251)]
        == [c["CardID"] for c in deck["ContainedObjects"]]
    )

    def slot(number):
        sheet = deck["CustomDeck"][str(number // 100)]
        with Image.open(sheet["FaceURL"].removeprefix("file://")) as picture:
            assert picture.mode == "RGB" and max(picture.size) <= small_textures
            assert sheet["NumWidth"] <= 10 and sheet["NumHeight"] <= 7
            (width, spare_x), (height, spare_y) = (
                divmod(picture.width, sheet["NumWidth"]),
                divmod(picture.height, sheet["NumHeight"]),
            )
            assert spare_x == spare_y == 0
            row, column = divmod(number % 100, sheet["NumWidth"])
            return picture.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))

    for index in (3, 22, 68, 69, 119):
        assert difference(slot(deck["DeckIDs"][index]), printed(tmp_path, names[index])) < 15
    assert difference(slot(103), printed(tmp_path, names[4])) > 15
    assert difference(slot(169), printed(tmp_path, names[0], side=2)) < 15
    # The last card borders the hidden face, whose colour must not show at its edge.
    edge = slot(168)
    assert {edge.getpixel((x, 100)) for x in (0, 2, edge.width - 1)} == {edge.getpixel((2, 100))}


def test_cards_with_another_back_are_a_pile_of_their_own_at_the_address_given(run, tmp_path, small_textures):
    only = "blue-2,start-red-w,first-player"
    assert (
        run(
            "export",
            "rivals",
            "--for",
            "tts",
            "--lang",
            "fa",
            "--only",
            only,
            "--url",
            "https://example.org/a/",
        )[0]
        == 0
    )
    saved = json.loads((tmp_path / "output/rivals/tts/rivals-cards-fa-deck.json").read_text(encoding="utf-8"))
    assert [(pile["Name"], len(pile.get("DeckIDs", [1]))) for pile in saved["ObjectStates"]] == [
        ("DeckCustom", 2),
        ("DeckCustom", 2),
        ("Card", 1),
    ]
    backs = {sheet["BackURL"] for pile in saved["ObjectStates"] for sheet in pile["CustomDeck"].values()}
    assert backs == {f"https://example.org/a/rivals-cards-fa-back{end}.png" for end in ("", "-2", "-3")}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["shields", "--for", "mpc"], "no deck"),
        (["cities", "--for", "shop"], "tts, gamecrafter, mpc"),
        (["cities", "--for", "mpc", "--card", "large"], "poker, bridge, mini, tarot"),
        (["cities", "--for", "mpc", "--part", "board"], "cards"),
        (["shields", "--for", "tts", "--dice", "2d7"], "such as 2d6"),
        (["cities", "--for", "mpc", "--dpi", "600"], "--for images alone"),
    ],
)
def test_what_cannot_be_exported_says_why(run, words, cause):
    status, _, errors = run("export", *words)
    assert status == 2 and cause in errors
