"""Sheets, values, repeats, maps and seeds."""

import json
import pickle
import re
from itertools import product
from pathlib import Path

import pytest

from generator import build, load_design, validate
from generator.checks.survey import Survey
from generator.components.edition import Edition
from generator.design.options import read_options
from generator.geometry.lattice import CELL_SHAPES
from generator.geometry.plane import MM_PER_POINT
from generator.projects.engine.rules import entry_of, sheets_of
from generator.projects.layouts.faces import Faces
from generator.projects.maps import Map
from generator.scene.nodes import Area
from tests.projects.layouts.making import (
    findings,
    fronts,
    icons,
    lines,
    mistakes,
    picture,
    places,
    project,
    stack,
    texts,
)
from tests.projects.test_maps import middles
from tests.readers import pdf_picture

SEEDED = Path(__file__).with_name("seeded.toml")
SHEET = 'name = "cards"\nsheet = true\nfront = "card"'
LAST_CELL = "inside = 'land'\nwhen = 'cell == \"E\"'"
LAND = 'land = { map = "land" }\nfield = { inside = "land", stroke = "gray" }'


def sheet(folder, boxes, top="", piece=""):
    return project(folder, boxes, piece=f"{SHEET}\n{piece}", top=top)


def faces(path, lang="en", **options):
    return [page.face for page in stack(path, lang, **options).pages]


def rects(face, name):
    return [node.rect for node in face.nodes if isinstance(node, Area) and node.name == name]


def said(path, **options):
    return [(finding.code, str(finding.message)) for finding in findings(path, **options)]


def test_a_seed_gives_the_same_sheet_in_every_release():
    """Users have printed these. Never renew them."""
    sheets = sheets_of(load_design(SEEDED))
    assert [
        (s.seed, "/".join(s.maps["oasis"].rows), s.values["order"], s.values["bonus"]) for s in sheets
    ] == [
        (1, "SW..../M...M./MM--M./.W...E", [7, 8, 10, 9, 5, 11, 4, 6, 12, 3, 2], ["ore", 9, 11]),
        (2, "SM..../..M.W./W.--M./..MM.E", [7, 4, 6, 8, 12, 2, 3, 11, 5, 9, 10], ["wood", 4, 17]),
        (999999999, "SM..../.MWM.M/W.--../M....E", [11, 10, 2, 3, 12, 6, 4, 9, 7, 8, 5], ["clay", 3, 13]),
    ]
    assert lines(faces(SEEDED, part="sheet")[0])[-3:] == ["2431", "2334", "6624"]


def test_a_seed_is_the_same_in_each_language_among_other_seeds_and_beside_other_boxes(tmp_path):
    text = SEEDED.read_text().replace("[1, 2, 999999999]", "[7, 2]")
    text = text.replace("[values]", '[values]\nfirst = "{{ roll(6) }}"').replace(
        "{ M = 5, W = 2 }", "{ W = 2, M = 5 }"
    )
    (path := tmp_path / "more.toml").write_text(
        text.replace("heading =", 'a = { x = "{{ roll(9) }}" }\nheading =')
    )
    was, now = faces(SEEDED, part="sheet")[1], faces(path, "fa", part="sheet")[1]
    assert list(map(int, lines(now)[1:])) == list(map(int, lines(was)[1:])) and now.details == was.details
    assert rects(now, "field") == rects(was, "field")
    assert rects(now, "field")[0].x < rects(now, "field")[1].x
    assert rects(now, "step")[0].x > rects(now, "step")[1].x


def is_sound(design, one):
    return all(holds for drawn in entry_of(design, one)[1].front.maps for _, holds in drawn.requirements)


def test_an_engine_gets_any_seed_and_where_its_cells_lie(tmp_path):
    path = tmp_path / SEEDED.name
    path.write_text(re.sub("(?m)^seeds = .*", "seeds = [2, 40]", SEEDED.read_text("utf-8")), "utf-8")
    design = pickle.loads(pickle.dumps(load_design(path)))
    second, other = sheets_of(design)
    assert second.maps == sheets_of(load_design(SEEDED))[1].maps != other.maps and is_sound(design, other)
    piece, entry = entry_of(design, other)
    face, cells = Faces(Edition(design, read_options(), "en"), piece).face_with_cells(entry.front)
    assert face.details["maps"]["oasis"] == list(other.maps["oasis"].rows)
    assert list(cells) == [("oasis", name) for name in other.maps["oasis"].cells]
    assert min(x for x, _ in cells["oasis", "B1"]) == pytest.approx(rects(face, "field")[1].x)


@pytest.mark.parametrize(("shape", "lang"), list(zip(CELL_SHAPES, ("en", "fa", "fa"), strict=True)))
def test_each_cell_is_printed_where_the_manifest_says(tmp_path, shape, lang):
    colours = {"R": (255, 0, 0), "B": (0, 0, 255), ".": (0, 255, 0)}
    top = f'[map.land]\nshape = "{shape}"\ncells = "?????\\n?-???\\n????"\nscatter = {{ R = 4, B = 3 }}'
    fill = "{{ {'R': 'red', 'B': 'blue', '.': 'lime'}[cell] }}"
    path = sheet(
        tmp_path,
        f'land = {{ map = "land" }}\nfield = {{ inside = "land", fill = "{fill}" }}',
        top,
        "seeds = 4",
    )
    build(path, out=tmp_path, lang=lang, format="pdf", jobs=1)
    (file,) = json.loads((tmp_path / "game/manifest.json").read_text())["files"]
    assert [face["seed"] for face in file["faces"]] == [1, 2, 3, 4]
    assert len({str(face["maps"]) for face in file["faces"]}) == 4
    for number, face in enumerate(file["faces"], 1):
        page = pdf_picture(tmp_path / f"game/game-cards-{lang}.pdf", number, dpi=30).convert("RGB")
        left, top, right, _ = page.convert("HSV").getchannel("S").point(lambda s: 255 * (s > 200)).getbbox()
        side = (right - left) / {"square": 5, "hex": 5.5 * 3**0.5, "triangle": 3}[shape]
        for kind, (x, y) in middles(shape, face["maps"]["land"]).values():
            assert page.getpixel((left + x * side, top + y * side)) == colours[kind]


@pytest.mark.parametrize("options", [{}, {"paper": "letter"}, {"paper": "a3"}, {"two_up": True}])
@pytest.mark.parametrize("size", ["190x270", "a5", "270x190"])
def test_a_sheet_is_scaled_evenly_to_one_page_and_its_small_print_stays_legible(tmp_path, options, size):
    boxes = 'all = { stroke = "black" }\ndot = { at = [0, 0, 30, 30], text = "Name", size = 6 }'
    path = sheet(tmp_path, boxes, piece=f'size = "{size}"')
    (face,), (dot,) = faces(path, **options), rects(faces(path, **options)[0], "dot")
    edition = Edition(load_design(path), read_options(**options), "en")
    room = edition.handout_room() if "two_up" in options else edition.room(size == "270x190")
    assert min(length - side for length, side in zip(room, face.size, strict=True)) == pytest.approx(1)
    assert dot.width == pytest.approx(dot.height) and said(path, **options) == []


def test_two_up_pairs_different_sheets_and_copies_repeat_them(tmp_path):
    path = sheet(tmp_path, 'a = { text = "{{ seed }}" }', piece="seeds = 4")
    build(path, out=tmp_path, lang="en", format="pdf", two_up=True, copies=3, jobs=1)
    (file,) = json.loads((tmp_path / "game/manifest.json").read_text())["files"]
    assert file["pages"] == 6


def test_repeats_nest_and_those_that_grow_are_of_one_size(tmp_path):
    boxes = """rows = { flow = "column" }
row = { inside = "rows", each = "tracks", as = "track", flow = "row", grow = true }
[layout.card.step]
inside = "row"
each = "track.steps"
text = "{{ track.name }}{{ index }}={{ item }}"
writing = true"""
    top = '[values]\ntracks = [{ name = "a", steps = [1, 1000] }, { name = "b", steps = "{{ range(3) }}" }]'
    (face,) = faces(path := sheet(tmp_path, boxes, top))
    assert lines(face) == ["a1=1", "a2=1000", "b1=0", "b2=1", "b3=2"] and said(path) == []
    assert rects(face, "step")[0].width == pytest.approx(rects(face, "step")[1].width)


@pytest.mark.parametrize(("lang", "order"), [("en", [0, 1, 2, 2, 1, 0, 0]), ("fa", [2, 1, 0, 0, 1, 2, 2])])
def test_a_track_snakes_and_a_space_with_no_label_keeps_its_place(tmp_path, lang, order):
    boxes = """track = { columns = 3, snake = true }
[layout.card.space]
inside = "track"
each = "range(1, 8)"
stroke = "gray"
text = "{{ special[item] if item in special }}"
"""
    (face,) = faces(sheet(tmp_path, boxes, '[values]\nspecial = { 4 = "!" }'), lang)
    across, down = (sorted({round(rect[axis]) for rect in rects(face, "space")}) for axis in (0, 1))
    assert [across.index(round(rect.x)) for rect in rects(face, "space")] == order
    assert [down.index(round(rect.y)) for rect in rects(face, "space")] == [0, 0, 0, 1, 1, 1, 2]
    assert lines(face) == ["!"]


def test_a_column_comes_before_our_new_names_but_not_inside_a_repeat(tmp_path):
    boxes = """a = { at = [4, 4, 50, 9], text = "{{ seed }} {{ item }} {{ rounds }} {{ roll }} {{ cell }}" }
b = { at = [4, 24, 50, 9], each = ["own"], text = "{{ item }} {{ cell }} {{ twice }}" }"""
    top = '[values]\nrounds = 12\ntwice = "{{ item ~ item }}"'
    path = project(tmp_path, boxes, "seed,item,rounds,roll,cell\npip,axe,3,bun,jail", top=top)
    assert lines(fronts(path)[0]) == ["pip axe 3 bun jail", "own jail axeaxe"]


def test_a_list_gives_each_card_its_own_map(tmp_path):
    top = '[map.land]\ncells = "{{ shape }}"\nrequire = "count(\'W\') < 2"'
    path = project(tmp_path, LAND, 'shape\n"XX\nX"\nXW\\nXX', top=top)
    assert [face.details for face in fronts(path)] == [
        {"seed": 1, "maps": {"land": ["XX", "X"]}, "row": 2},
        {"seed": 1, "maps": {"land": ["XW", "XX"]}, "row": 3},
    ]


@pytest.mark.parametrize(
    ("code", "where", "keys"),
    [
        ("text-overflow", "seed 2, cell B2", [LAST_CELL, "text = '{{ \"W\" * 400 if seed == 2 }}'"]),
        ("writing-area-too-small", "seed 1, cell B2", [LAST_CELL, "width = 2", "writing = true"]),
        ("past-the-end", "seed 1, cell B2", [LAST_CELL, "text = '{{ [1, 2, 3][5] }}'"]),
        (
            "overlap",
            "seed 1, cell B2",
            [LAST_CELL, "text = 'E'", "[layout.card.b]", "inside = 'land'", "writing = true"],
        ),
        (
            "low-contrast",
            'seed 1, item 2 "ivory"',
            ["each = ['navy', 'ivory']", "text = 'z'", "color = '{{ item }}'", "x = '{{ index * 9 }}'"],
        ),
    ],
)
def test_a_finding_names_its_seed_and_its_item_or_cell(tmp_path, code, where, keys):
    boxes = "\n".join(['land = { map = "land", side = 20 }', "[layout.card.a]", *keys])
    path = sheet(tmp_path, boxes, '[map.land]\ncells = "..\\n.E"', "seeds = 2")
    assert [(own, message.partition(") ")[0]) for own, message in said(path)] == [(code, f"({where}")]


def test_a_map_that_fails_names_the_requirement_and_the_seed(tmp_path):
    top = "[map.land]\ncells = 'S?E'\nrequire = [\"count('S')\", \"not steps('S', 'E', '.') > 9\"]\n"
    assert said(sheet(tmp_path, LAND, top)) == []
    ((code, message),) = said(sheet(tmp_path, LAND, top.replace("?", ".M"), "seeds = 3"))
    assert code == "unplayable" and "not steps('S', 'E', '.') > 9, with seed 1" in message
    path = sheet(tmp_path, LAND, top.replace("?", "??") + "scatter = { M = 1 }", "seeds = [5, 6, 7]")
    design = load_design(path)
    found = [(finding.code, str(finding.message)) for finding in design.findings]
    assert [(code, message[:11]) for code, message in found] == [
        ("no-map-found", "For seed 5,"),
        ("no-map-found", "For seed 6,"),
    ]
    assert "steps('S', 'E', '.')" in found[0][1] and "not searched" in found[1][1]
    assert not any(is_sound(design, one) for one in sheets_of(design))


@pytest.mark.parametrize(
    ("cells", "requirement", "is_found"),
    [
        ("S?M?E", "steps('S', 'E', '.W')", False),
        ("S???E", "steps('S', 'W', '.') == 3", True),
        ("S???E", "steps('S', 'E', '.W') < 4 or steps('W', 'E', '') == 1", True),
    ],
)
def test_a_way_that_fixed_cells_bar_is_not_searched_for(tmp_path, monkeypatch, cells, requirement, is_found):
    tries, scattered = [], Map.scattered
    monkeypatch.setattr(Map, "scattered", lambda *given: tries.append(1) or scattered(*given))
    top = f'[map.land]\ncells = "{cells}"\nscatter = {{ W = 1 }}\nrequire = "{requirement}"'
    design = load_design(sheet(tmp_path, LAND, top, "seeds = 9"))
    assert (design.findings == ()) == (len(tries) > 9) == is_found


@pytest.mark.parametrize(
    ("top", "boxes", "line", "cause"),
    [
        ("[map.land]\ncells = ' - '", LAND, 4, "has no cells"),
        ("[map.land]\ncells = '??'\nscatter = { M = 3 }", LAND, 5, "3 to scatter, and only 2"),
        ("[map.land]\ncells = '??'\nscatter = { MM = 1 }", LAND, 5, "a count for each character"),
        ("[map.land]\ncells = 'S.'\nrequire = ['false', \"count('s')\"]", LAND, 5, '"s" names no cell'),
        ("[map.land]\ncells = 'S.'\nrequire = \"steps('S')\"", LAND, 5, "as in steps('S', 'E', '.')"),
        ("[map.land]\ncells = 'S.'\nrequire = 'roll(2) == 1'", LAND, 5, "cannot be used in a requirement"),
        ("[map.land]\ncells = \"{{ 'X' * 5001 }}\"", LAND, 4, "the limit is 5000"),
        ("[map.lands]\ncells = 'X'", LAND, 12, 'Did you mean "lands"'),
        ("[map.land]\ncels = 'X'", LAND, 4, 'Did you mean "cells"'),
        ("[values]\na = '{{ b }}'\nb = '{{ a }}'", "x = { text = '{{ a }}' }", 4, "circle"),
        ("[values]\na = '{{ rouns }}'\nrounds = 2", "x = { text = 'x' }", 4, 'Did you mean "rounds"'),
        ("[values]\na = '{{ 1 / 0 }}'", "x = { text = '{{ a }}' }", 4, "divides by zero"),
        ("[values]\na = { en = [1], fa = [1, 2] }", "x = { text = '{{ a }}' }", 4, "as many items"),
        ("[values]\na = '{{ range(600) }}'\nb = '{{ [a, a] }}'", "x = { each = 'b' }", 5, "1000 items"),
        ("[values]\nseed = 2", "x = { text = 'x' }", 4, "cannot be a name"),
        ("", "x = { each = 6 }", 11, "range("),
        ("", "x = { as = 'a' }", 11, 'names the items of "each"'),
        ("", "x = { text = '{{ cell }}' }", 11, 'inside one that has "map"'),
        ("", "x = { text = \"{{ count('M') }}\" }", 11, '"require" of a map'),
        ("", "x = { text = '{{ pick([]) }}' }", 11, "empty list"),
        ("", "x = { each = [1, 0], text = '{{ 1 / item }}' }", 11, '(item 2 "0") this divides'),
        ("", "x = { each = 'range(999)' }\ny = { inside = 'x', each = 'range(999)' }", 12, "limit of 50000"),
    ],
)  # fmt: skip
def test_a_mistake_has_its_line_and_cause(tmp_path, top, boxes, line, cause):
    (mistake,) = mistakes(sheet(tmp_path, boxes, top))
    assert f"line {line}" in mistake and cause in mistake


@pytest.mark.parametrize(
    ("piece", "cause"),
    [
        ("seeds = [1, 1]", "different seeds"),
        ("seeds = 0", "10000"),
        ("shape = 'hex'", "a sheet is a rectangle"),
        ("seeds = 10000", "limit of 2000000 boxes"),
    ],
)
def test_a_sheets_own_keys_are_checked(tmp_path, piece, cause):
    (mistake,) = mistakes(sheet(tmp_path, "a = { each = 'range(300)', when = false }", piece=piece))
    assert cause in mistake


def test_values_and_counts_reach_the_rules_and_their_words_a_translator(tmp_path):
    (tmp_path / "rules.md").write_text(
        "Play {{ rounds + 1 }} rounds with {{ count.cards }} cards. {{ flying }}\n\n{{ order[0] }}"
    )
    top = """[values]
rounds = 11
flying = "It flies **{{ rounds }}** miles."
kinds = [{ name = "Wood", colour = "brown", key = "wood" }]
order = "{{ shuffle([1, 2]) }}"
[text.de]
"values.kinds.1.name" = "Holz"
[rulebook]
file = "rules.md"
"""
    text = "{{ item.name }} {{ item.name == 'Wood' and item.key == 'wood' }}"
    boxes = f'[layout.card.a]\neach = "kinds"\ntext = "{text}"\nfill = "{{{{ item.colour }}}}"'
    design = load_design(path := project(tmp_path, boxes, "name,count\nWolf,3", top=top))
    words = ["".join(run.text for run in block.words) for block in design.rulebook["en"].blocks]
    assert words == ["Play 12 rounds with 3 cards. It flies 11 miles.", "{{ order[0] }}"]
    assert [f.code for f in design.findings if not f.is_note] == ["unknown-placeholder"]
    assert {key: one.parts for key, one in design.own_texts.items() if key.startswith("values")} == {
        "values.kinds.1.name": ("cards",),
        "values.flying": ("rules",),
    }
    assert lines(fronts(path, "de")[0]) == ["Holz true"]


def test_a_built_in_game_prints_added_pieces_with_its_kit(tmp_path):
    (tmp_path / "more.md").write_text("The league has {{ rounds }} rounds. {die3}")
    text = f"""game = "cities"
[rulebook]
append = "more.md"
[values]
rounds = 5
[[piece]]
{SHEET.replace("cards", "league")}
[layout.card]
a = {{ text = "{{{{ title }}}} {{{{ rounds }}}}" }}
"""
    (path := tmp_path / "cafe.toml").write_text(text)
    assert lines(faces(path, part="league")[0]) == ["Lost Cities 5"]
    design = pickle.loads(pickle.dumps(load_design(path)))
    assert design.branding.added_rules.texts["en"].blocks[-1].words[0].text == "The league has 5 rounds. "
    assert tmp_path / "more.md" in design.files()
    assert validate(design, part="league").kits[0].findings == ()
    path.write_text(text.replace("league", "cards"))
    assert "has a part" in mistakes(path)[0]


def test_dice_are_icons_unless_the_project_has_its_own(tmp_path):
    picture(tmp_path, "icons/die2.svg")
    path = project(tmp_path, "a = { text = '{die1}{die2}{تاس۶}' }", top='icons = "icons"')
    assert [icon.name for icon in icons(fronts(path)[0])] == ["die1", "icon", "die6"]


def test_a_row_that_is_too_full_shrinks_its_text_only_if_that_helps(tmp_path):
    boxes = """row = { height = 13, flow = "row" }
pip = { inside = "row", each = "range(15)", shape = "circle", text = "{{ item }}", size = 12 }"""
    (face,) = faces(sheet(tmp_path, boxes))
    assert {round(text.lines[0].words[0].size / MM_PER_POINT) for text in texts(face)} == {12}


def test_a_wide_sheet_on_half_a_page_turns_its_back_the_other_way(tmp_path):
    boxes = 'corner = { at = [0, 0, 20, 20], text = "{{ seed }}" }'
    front, back = faces(sheet(tmp_path, boxes, piece='size = "270x190"\nback = "card"'), two_up=True)
    (top,), (foot,) = rects(front, "corner"), rects(back, "corner")
    assert (top.right, top.y, foot.x, foot.bottom) == pytest.approx((front.size[0], 0, 0, back.size[1]))


def test_only_a_value_whose_words_are_printed_is_a_text_to_translate(tmp_path):
    top = """[values]
sign = "sun"
hue = "gold"
good = "Silk"
line = "Take {{ good | upper }}"
tone = "{{ hue }}enrod"
"""
    boxes = """a = { text = "{{ '{' ~ sign ~ '}' }} {{ line }}, gold", fill = "{{ tone }}" }"""
    texts = load_design(sheet(tmp_path, boxes, top)).own_texts
    assert {key for key in texts if key.startswith("values")} == {"values.good", "values.line"}


def test_a_shaded_row_stays_in_line_with_the_others(tmp_path):
    boxes = """
    table = { at = [0, 0, 100, 40], flow = "column" }
    line = { inside = "table", each = "range(2)", flow = "row", fill = "{{ ['none', 'silver'][item] }}" }
    square = { inside = "line", each = "range(2)", stroke = "gray", grow = true, writing = true }
    """
    first, second, third, fourth = rects(faces(sheet(tmp_path, boxes))[0], "square")
    assert [(one.x, one.width) for one in (third, fourth)] == [(one.x, one.width) for one in (first, second)]


@pytest.mark.parametrize(
    ("outer", "each", "advice"),
    [("fill", "range(3)", "hide one another"), ("flow", "range(10, 1)", "count down")],
)
def test_repeats_that_cannot_be_seen_are_a_warning(tmp_path, outer, each, advice):
    boxes = f"""a = {{ at = [5, 5, 50, 9], {outer} = "{"row" if outer == "flow" else "white"}" }}
b = {{ inside = "a", each = "{each}", stroke = "black" }}"""
    assert [advice in str(one.message) for one in findings(project(tmp_path, boxes))] == [True]


@pytest.mark.parametrize(
    ("shape", "cells", "row"),
    [
        ("hex", "  A B C\\n D E F G\\nH I J K L", "A B C"),
        ("hex", " A B\\nC D E", "A B"),
        ("square", "XX\\n X", "X"),
        ("square", "1 2 10\\n4 5 6", "1 2 10"),
        ("hex", "    A B\\n     C D\\n    E F", None),
        ("hex", "A B\\nC D", None),
        ("hex", "AB\\n CD", None),
        ("square", "A B\\n C D", None),
        ("square", "12\\n34", None),
    ],
)
def test_a_map_that_is_spaced_in_another_shape_than_it_prints_is_a_warning(tmp_path, shape, cells, row):
    found = said(sheet(tmp_path, LAND, f'[map.land]\nshape = "{shape}"\ncells = "{cells}"'))
    assert [(code, f'row "{row}"' in message) for code, message in found] == [
        ("ambiguous-input", True)
    ] * bool(row)


@pytest.mark.parametrize(
    ("row", "labels", "from_the_left"),
    [
        ("at = [20, 10, 120, 14]", "1, 2, 3", "۱۲۳"),
        ("at = [20, 10, 120, 14]", "1, 2, 3, 4", "۴۳۲۱"),
        ("at = [20, 200, 120, 14]", "1, 2, 3", "۳۲۱"),
    ],
)
def test_the_labels_of_a_maps_columns_keep_their_columns_in_persian(tmp_path, row, labels, from_the_left):
    boxes = f"""top = {{ {row}, flow = "row", gap = 0 }}
label = {{ inside = "top", each = [{labels}], text = "{{{{ item }}}}", grow = true }}
land = {{ at = [20, 25, 120, 80], map = "land" }}"""
    design = load_design(sheet(tmp_path, boxes, '[map.land]\ncells = "S..\\n..E"'))
    (piece,) = design.pieces.values()
    face = Faces(Edition(design, read_options(), "fa"), piece).face(piece.entries[0].front)
    assert (
        "".join(text.lines[0].content for text in sorted(texts(face), key=lambda t: t.box.x)) == from_the_left
    )


@pytest.mark.parametrize("ink", ["low", "mono"])
def test_a_fill_that_tells_cells_or_repeats_apart_is_printed_in_every_ink(tmp_path, ink):
    boxes = """land = { at = [0, 0, 60, 30], map = "land" }
wall = { inside = "land", when = "cell == '#'", fill = "black" }
pips = { at = [0, 40, 60, 30], flow = "row", fill = "navy" }
pip = { inside = "pips", each = [1, 2], grow = true, fill = "{{ 'black' if item == 1 else 'white' }}" }"""
    design = load_design(sheet(tmp_path, boxes, '[map.land]\ncells = "#."'))
    (piece,) = design.pieces.values()
    face = Faces(Edition(design, read_options(ink=ink), "en"), piece).face(piece.entries[0].front)
    shown = [Survey(face.nodes).colour_at(*spot).resolve(ink)[0] for spot in product((15, 45), (15, 55))]
    assert shown == [0, 0, 255, 255]


def test_all_of_the_examples_sheet_but_its_map_is_mirrored_in_persian(run):
    run("new", "roll-and-write", "caravan.toml")
    design = load_design("caravan.toml")
    piece = design.pieces["sheet"]
    faces = (
        Faces(Edition(design, read_options(), lang), piece).face(piece.entries[0].front)
        for lang in ("en", "fa")
    )
    english, persian = faces
    for name in ("emblem", "price", "coins", "day", "step", "fine_box"):
        (x, _, width, _), (other, *_) = places(english)[name], places(persian)[name]
        assert other == pytest.approx(english.size[0] - x - width, abs=0.05), name


@pytest.mark.parametrize("width", [12, 25])
def test_the_labels_at_a_map_s_sides_keep_their_sides_in_persian(tmp_path, width):
    boxes = f"""gate = {{ at = [0, 50, {width}, 8], text = "A" }}
land = {{ at = [{width}, 20, 120, 80], map = "land" }}
notes = {{ at = [150, 20, 40, 80], text = "B" }}"""
    design = load_design(sheet(tmp_path, boxes, '[map.land]\ncells = "S..\\n..E"'))
    (piece,) = design.pieces.values()
    at = places(Faces(Edition(design, read_options(), "fa"), piece).face(piece.entries[0].front))
    assert sorted(at, key=at.get) == ["notes", "gate", "land"]
    assert at["gate"][0] + at["gate"][2] == pytest.approx(at["land"][0], abs=0.02)


@pytest.mark.parametrize(("cell", "asked"), [("ك", "ک"), ("ک", "ك")])
def test_a_map_s_letter_is_the_same_from_any_keyboard(tmp_path, cell, asked):
    boxes = (
        f"""land = {{ map = "land" }}\nhill = {{ inside = "land", when = "cell == '{asked}'", text = "1" }}"""
    )
    (piece,) = load_design(sheet(tmp_path, boxes, f'[map.land]\ncells = "{cell}."')).pieces.values()
    assert [box.name for box in piece.entries[0].front.shown()] == ["land", "hill"] * 2


def left_to_right(folder, boxes, lang):
    """The boxes' names, and where each lies."""
    path = sheet(folder, boxes, '[map.land]\ncells = """\nS....\n.....\n.....\n....E"""')
    (piece,) = (design := load_design(path)).pieces.values()
    face = Faces(Edition(design, read_options(), lang), piece).face(piece.entries[0].front)
    at = places(face)
    return (
        sorted(at, key=at.get),
        at,
        [text.lines[0].content for text in sorted(texts(face), key=lambda t: t.box.x)],
    )


@pytest.mark.parametrize("steps", range(6, 14))
def test_a_track_under_a_narrower_map_is_never_scrambled_in_persian(tmp_path, steps):
    boxes = f"""land = {{ at = [10, 10, 100, 80], map = "land" }}
track = {{ at = [0, 96, 190, 14], flow = "row" }}
step = {{ inside = "track", each = "range({steps})", text = "{{{{ item }}}}", grow = true }}"""
    printed = list(map(int, left_to_right(tmp_path, boxes, "fa")[2]))
    assert printed in (sorted(printed), sorted(printed, reverse=True)) and len(printed) == steps


@pytest.mark.parametrize(
    "others",
    [
        'start = { at = [20, 22, 18, 16], fill = "gold" }\nend = { at = [142, 82, 18, 16], fill = "pink" }',
        'zone = { at = [40, 60, 60, 40], stroke = "red" }\nrow = { at = [15, 20, 24, 8], text = "Row" }',
        'out = { at = [141, 90, 9, 8], text = "Out" }\nsmall = { at = [152, 20, 38, 80], map = "land" }',
        'side = { at = [30, 35, 8, 50], text = "Road", rotate = 90 }',
        'held = { at = [50, 30, 9, 9], text = "X", mirror = false }\n'
        'panel = { at = [158, 20, 32, 80], fill = "tan" }',
        'start = { at = [40, 10, 20, 8], text = "Start" }\nbonus = { at = [60, 102, 20, 8], text = "+3" }',
        'gold = { at = [142, 20, 20, 8], text = "Gold" }\nsum = { at = [164, 20, 20, 8], stroke = "gray" }',
    ],
)
def test_what_lies_on_or_by_a_map_moves_with_it_in_persian(tmp_path, others):
    boxes = 'land = { at = [40, 20, 100, 80], map = "land" }\n' + others
    english, persian = (left_to_right(tmp_path, boxes, lang)[1] for lang in ("en", "fa"))
    shifts = [persian[name][0] - english[name][0] for name in english]
    assert max(shifts) - min(shifts) < 0.05
    assert all(x >= 0 and x + width < 197 for x, _, width, _ in persian.values())


def test_a_legend_of_small_maps_is_mirrored(tmp_path):
    boxes = """key = { at = [0, 0, 60, 16], flow = "row" }
shape = { inside = "key", map = "land", width = 20 }
words = { inside = "key", text = "Road", width = 12 }"""
    at = left_to_right(tmp_path, boxes, "fa")[1]
    assert at["words"][0] < at["shape"][0]


def test_a_line_of_scores_under_a_map_is_mirrored_whole(tmp_path):
    boxes = 'land = { at = [0, 20, 100, 80], map = "land" }\n' + "\n".join(
        f"b{n} = {{ at = [{21 * n}, 104, 20, 9], {'stroke = 333333' if n % 2 else 'text = 1'} }}"
        for n in range(6)
    )
    english, persian = (left_to_right(tmp_path, boxes, lang)[0] for lang in ("en", "fa"))
    assert [name for name in persian if name != "land"] == [name for name in english[::-1] if name != "land"]


def test_a_label_under_a_lopsided_picture_stays_with_its_number(tmp_path):
    picture(tmp_path, "half.svg")
    boxes = """art = { at = [0, 0, 63, 51], image = "half.svg" }
attack = { at = [4, 40, 10, 10], text = "1", fill = "white" }
label = { at = [4, 52, 20, 6], text = "Attack" }"""
    at = places(fronts(project(tmp_path, boxes), "fa")[0])
    assert at["attack"][0] == at["label"][0] == 4


def test_headings_under_a_map_stay_over_their_own_panels_in_persian(tmp_path):
    boxes = """land = { at = [45, 10, 100, 80], map = "land" }
score = { at = [46, 93, 25, 7], text = "Score" }
notes = { at = [110, 93, 25, 7], text = "Notes" }
box = { at = [46, 101, 50, 40], stroke = "gray" }"""
    at = left_to_right(tmp_path, boxes, "fa")[1]
    assert at["box"][0] <= at["score"][0] < at["box"][0] + at["box"][2]
