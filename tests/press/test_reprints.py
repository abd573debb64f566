import json
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import generator
from generator.checks.fingerprints import fingerprint
from generator.components.parts import SheetPage, Sheets
from generator.design.options import Options, read_options
from generator.games.game import Game
from generator.geometry.plane import Rect
from generator.press.orders import Order
from generator.press.run import run
from generator.read.toml import in_toml
from generator.render.png import rasterise
from generator.scene.nodes import Area, Group, Role, Shape
from generator.scene.pages import Face, Lazy
from generator.scene.palette import INK, field
from generator.scene.paths import rectangle
from generator.scene.separation import BUNDLED
from tests.press.test_shop import PROJECT, project_in
from tests.projects.layouts.making import PIECE, fronts, project, stack
from tests.readers import contents, manifest, pdf_text

ROWS = ["Wolf,Bites,2", "Bear,Sleeps,1", "Fox,Hides,1", "Owl,Sees,1", "Hare,Runs,1"]


@pytest.fixture
def build(tmp_path):
    def build(rows=ROWS, out="out", lang="en", **options):
        (tmp_path / "deck.csv").write_text("\n".join(["title,text,count,back", *rows]))
        options = {"format": "pdf", **options}
        return generator.build(tmp_path / "deck.csv", out=tmp_path / out, lang=lang, strict=True, **options)

    return build


def notes(report):
    return report.as_json()["kits"][0]["notes"]


@pytest.mark.parametrize("form", ["pdf", "svg"])
def test_only_what_prints_differently_is_printed_again(build, tmp_path, form):
    build(format=form, layout="fronts")
    rows = ["Lynx,Leaps,1", "Wolf,Bites,3", "Bear,Sleeps,1", "Fox,Digs,1", "Owl,Sees,1"]
    report = build(rows, part="cards", changed_since=tmp_path / "out/deck/manifest.json", paper="letter")
    (file,) = report.files
    said = pdf_text(file)
    assert file.name == "deck-cards-changed-en.pdf"
    assert [said.count(name) for name in ("Lynx", "Wolf", "Bear", "Fox", "Owl")] == [1, 1, 0, 1, 0]
    assert report.as_json()["kits"][0]["notes"] == [
        "cards, en: 2 added (Lynx, Wolf), 1 changed (Fox), 1 removed (Hare)."
    ]


@pytest.mark.parametrize(
    ("change", "count"), [({"rows": [*ROWS[:4], "Hare,Runs,1,teal"]}, 1), ({"ink": "low"}, 6)]
)
def test_a_new_back_or_ink_is_a_change(build, tmp_path, change, count):
    build()
    build(part="cards", changed_since=tmp_path / "out/deck", **change)
    (entry,) = [entry for entry in manifest(tmp_path / "out/deck") if entry["part"] == "cards-changed"]
    assert len(entry["pieces"]) == 2 * count


def test_moved_rows_change_nothing_and_the_last_reprint_is_set_aside(build, tmp_path):
    build()
    before = contents(tmp_path / "out/deck")
    reprint = build([*ROWS[1:], "Elk,,1"], changed_since=tmp_path / "out/deck").files
    report = build(["Elk,,1", *ROWS[:0:-1]], changed_since=tmp_path / "out/deck")
    aside = {f"earlier/1/{name}" for name in ("manifest.json", *(file.name for file in reprint))}
    assert len(reprint) == 2 and report.files == []
    assert contents(tmp_path / "out/deck").keys() == before.keys() | aside
    assert "Nothing has changed" in notes(report)[0] and "earlier/1" in notes(report)[-1]


def test_backs_do_not_follow_the_order_of_the_rows(build, tmp_path):
    rows = ["Wolf,,1,Event", "Bear,,1,Item", "Fox,,1,teal", "Owl,,1,tomato", "Hare,,1,"]
    build(rows, part="cards")
    assert build(rows[::-1], part="cards", changed_since=tmp_path / "out/deck").files == []


@pytest.mark.parametrize("sides", [("fronts", "backs"), ("backs", "fronts")])
def test_each_side_of_a_reprint_can_be_printed_in_turn(build, tmp_path, sides):
    build(part="cards")
    again = partial(build, [*ROWS, "Elk,,1"], part="cards", changed_since=tmp_path / "out/deck")
    assert [notes(again(layout=side))[0] for side in sides] == ["cards, en: 1 added (Elk)."] * 2
    assert [again(layout=side).files for side in (*sides, "duplex")] == [[]] * 3


@pytest.mark.parametrize(
    "steps",
    [
        [{"lang": "en"}, {"lang": "fa"}],
        [{"layout": "fronts"}, {"layout": "backs"}],
        [{"layout": "backs"}, {"layout": "fronts"}],
        [{"part": "cards"}, {"part": "box"}],
    ],
)
def test_a_reprint_that_is_made_in_two_steps_records_both(build, tmp_path, steps):
    build(lang="en,fa")
    again = partial(build, [*ROWS, "Elk,,1"])
    for step in steps:
        assert again(out="second", changed_since=tmp_path / "out/deck", **step).files
    for step in steps:
        assert again(out="third", changed_since=tmp_path / "second/deck", **step).files == []


def test_a_reprint_that_was_undone_is_not_taken_for_the_later_one(build, tmp_path):
    build()
    build([*ROWS, "Elk,,1"], out="second", changed_since=tmp_path / "out/deck")
    build(out="third", changed_since=tmp_path / "second/deck")
    build(out="second", part="box", changed_since=tmp_path / "third/deck")
    assert build([*ROWS, "Elk,,1"], part="cards", changed_since=tmp_path / "second/deck").files


def test_a_part_that_is_gone_is_named_once(tmp_path):
    options = {"out": tmp_path, "lang": "en", "format": "pdf", "part": "gold-bars"}
    generator.build(project_in(tmp_path), **options)
    design = project_in(tmp_path, PROJECT.replace("gold-bars", "coins"))
    options |= {"part": "coins", "changed_since": tmp_path / "roads"}
    for said in (["gold-bars, en: 2 removed (gold-bars × 2)."], []):
        assert [note for note in notes(generator.build(design, **options)) if "removed" in note] == said


def test_a_reprint_under_other_options_names_them(build, tmp_path):
    build(part="cards", copies=2, card="mini")
    again = partial(build, part="cards", out="next", changed_since=tmp_path / "out/deck")
    assert "made with --copies 2 --card mini, and this one with the default options" in notes(again())[1]
    assert notes(again(copies=2, card="mini", paper="letter"))[0] == "cards, en: Nothing has changed."


def test_a_changed_sheet_is_printed_again_whole(design_file, tmp_path):
    options = {"out": tmp_path, "lang": "en", "format": "pdf", "part": "score,aid"}
    generator.build(design_file("cities"), copies=2, **options)
    changed = design_file("cities", '[text.en]\nscore_title = "Tally"')
    report = generator.build(changed, changed_since=tmp_path / "mine", **options)
    assert [file.name for file in report.files] == ["mine-score-changed-en.pdf"]


@pytest.mark.parametrize("hashes", [{}, {"hash": "5f1c0d9e7b3a2c48"}])
def test_against_an_older_manifest_everything_has_changed_and_the_chain_goes_on(build, tmp_path, hashes):
    entry = {"path": "x.pdf", "lang": "en", "format": "pdf", "pieces": [{"id": "row-2#1", **hashes}]}
    files = [entry | {"part": part} for part in ("cards", "box")]
    (tmp_path / "old.json").write_text(json.dumps({"format": 1, "files": files}))
    (note,) = notes(build(part="cards", changed_since=tmp_path / "old.json"))
    assert "Everything counts as changed" in note and len(manifest(tmp_path / "out/deck")[0]["pieces"]) == 12
    cards, box = notes(build(out="next", changed_since=tmp_path / "out/deck"))
    assert "Nothing has changed" in cards and "Everything counts as changed" in box


@pytest.mark.parametrize("text", ["[]", "{", '{"format": 1, "files": [{"part": 3}]}'])
def test_what_is_no_manifest_is_refused(build, tmp_path, text):
    (tmp_path / "old.json").write_text(text)
    with pytest.raises(generator.PrintplayError, match="is not the manifest"):
        build(changed_since=tmp_path / "old.json")


def test_another_profile_is_a_change(build, tmp_path):
    profile = BUNDLED.read_bytes()
    (tmp_path / "other.icc").write_bytes(profile[:80] + b"else" + profile[84:])
    build(part="cards", cmyk=True)
    assert build(part="cards", cmyk=True, changed_since=tmp_path / "out/deck").files == []
    report = build(part="cards", icc=tmp_path / "other.icc", changed_since=tmp_path / "out/deck")
    assert "6 changed (Wolf × 2, Bear, Fox, Owl, Hare)" in notes(report)[0]


def test_a_card_that_was_printed_alone_counts_as_on_paper_and_pictures_beside_a_pdf_do_not(build, tmp_path):
    digs = [row.replace("Hides", "Digs") for row in ROWS]
    build(part="cards")
    build(digs, part="cards", format="svg")
    assert build(part="cards", changed_since=tmp_path / "out/deck").files == []
    build(digs, only="fox")
    assert notes(build(part="cards", changed_since=tmp_path / "out/deck")) == ["cards, en: 1 changed (Fox)."]


def test_more_kits_need_only_what_the_first_ones_lack(build, tmp_path):
    build(copies="all=2")
    report = build(copies="all=3", out="more", changed_since=tmp_path / "out/deck")
    assert [note.split(" (")[0] for note in notes(report)[:2]] == ["cards, en: 6 added", "box, en: 1 added"]
    assert [len(entry["pieces"]) for entry in manifest(tmp_path / "more/deck")] == [1, 12]


def test_only_the_changed_sheets_of_a_series_are_printed_again(tmp_path):
    def series(seeds, own):
        pages = Lazy(
            len(seeds), lambda n: SheetPage(Face((99, 99), [dot(seeds[n])], details={"seed": seeds[n]}))
        )
        return Sheets(pages, is_handout=True, is_series=True)

    def printed(seeds, **options):
        order = Order(Game(parts={"sheet": partial(series, seeds)}), generator.load_design("cities"), ("en",))
        run([order], read_options(format="pdf", two_up=True, **options), tmp_path)
        entry = manifest(tmp_path / "cities")[0]
        return entry["pages"], [face["seed"] for face in entry["faces"]]

    assert printed([1, 2, 3, 4, 5]) == (3, [1, 2, 3, 4, 5])
    assert printed([1, 7, 3, 4, 8], changed_since=tmp_path / "cities") == (1, [7, 8])


def dot(width):
    return Shape(rectangle(Rect(5, 5, 5, 5)), None, INK, width)


def test_a_hash_covers_ink_alone_and_no_stamp():
    def of(*nodes, ink="full", stamps=False):
        return fingerprint([Face((19, 19), nodes)], Options(ink=ink), stamps)

    assert of(dot(1)) == of(dot(1.0)) != of(dot(1.01))
    assert of(dot(1)) == of(Group([dot(1)._replace(role=Role.ICON)]), Area("box", Rect(0, 0, 1, 1), Role.ART))
    first, second = (Group([dot(width)], role=Role.STAMP) for width in (1, 2))
    assert of(first) == of(second) and of(first, stamps=True) != of(second, stamps=True)
    red, blue = (dot(1)._replace(fill=field(colour)) for colour in ("#ff0000", "#0000ff"))
    assert of(red) != of(blue) and of(red, ink="low") == of(blue, ink="low")


TITLES = ["Wolf", "Bear", "Fox", "Owl", "Hare"]
#: They differ only in their emphasis, or in the order of their words.
TEXTS = ["Pay *one* or two", "Pay one *or* two", "Pay **one** or two", "Pay two *or* one"]
CARD = st.tuples(
    st.sampled_from(TITLES), st.sampled_from(TEXTS), st.integers(1, 3), st.sampled_from(["", "teal"])
)


def play_a_chain(first, data):
    """The model knows a card only by the pictures of its front and its back."""

    def printed(rows, out, **options):
        lines = ["title,text,count,back", *(",".join(map(str, row)) for row in rows)]
        (folder / "deck.csv").write_text("\n".join(lines))
        options |= {"part": "cards", "lang": "en", "format": "pdf", "layout": "single", "jobs": 1}
        files = generator.build(folder / "deck.csv", out=folder / out, **options).files
        faces = [picture.tobytes() for file in files for picture in rasterise(file, 60)]
        return Counter(zip(map(hash, faces[::2]), map(hash, faces[1::2]), strict=True))

    with TemporaryDirectory() as scratch:
        folder, history, last = Path(scratch), [first], "a"
        paper = printed(first, last)
        for _ in range(4):
            rows, step = (
                list(history[-1]),
                data.draw(st.sampled_from(["edit", "add", "drop", "move", "revert"])),
            )
            place = data.draw(st.integers(0, len(rows) - 1))
            if step in ("edit", "add"):
                rows[place : place + (step == "edit")] = [data.draw(CARD)]
            elif step == "revert":
                rows = data.draw(st.sampled_from(history))
            else:
                rows = [*rows[:place], *rows[place + 1 :], *rows[place : place + (step == "move")]] or rows
            history.append(rows)
            wanted, out = printed(rows, "fresh"), data.draw(st.sampled_from("abc"))
            reprint = printed(rows, out, changed_since=folder / last / "deck")
            assert reprint == wanted - paper
            paper, last = (paper & wanted) + reprint, out
            assert paper == wanted


@pytest.mark.parametrize("examples", [3, pytest.param(15, marks=pytest.mark.sweep)])
def test_after_each_reprint_of_a_chain_the_paper_is_a_fresh_deck_and_nothing_was_wasted(examples):
    @settings(max_examples=examples, phases=[Phase.generate])
    @given(first=st.lists(CARD, min_size=1, max_size=4), data=st.data())
    def drawn(**values):
        play_a_chain(**values)

    drawn()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"only": "wolf"}, {"only": "fox"}),
        ({"only": "wolf", "format": "svg", "copies": 9}, {"only": "fox", "format": "svg"}),
        ({"layout": "backs"}, {"layout": "fronts"}),
        ({"one_file": True, "part": None}, {"one_file": True}),
        ({"rows": ["Elk,,1"], "since": True}, {"rows": ["Yak,,1"], "since": True}),
        ({"rows": ["Elk,,1"], "since": True}, {"rows": ["Elk,,1"], "since": True}),
        ({"rows": ["Elk,,1"], "since": True, "format": "svg"}, {"rows": ["Yak,,1"], "since": True}),
    ],
)
def test_no_build_deletes_what_it_does_not_make_again(build, tmp_path, first, second):
    def built(since=False, **options):
        return build(**{"part": "cards", **options}, changed_since=tmp_path / "out/deck" if since else None)

    if "since" in first:
        built()
    files = {file.read_bytes() for file in built(**first).files}
    assert "may still be wanted" in notes(built(**second))[-1]
    assert files and files <= set(contents(tmp_path / "out").values())


def test_a_list_replaces_its_own_output_and_not_that_of_another_of_its_name(tmp_path):
    def build(folder, title, **options):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "deck.csv").write_text(f"title\n{title}")
        options |= {"out": tmp_path, "lang": "en", "format": "pdf", "part": "cards"}
        return generator.build(tmp_path / folder / "deck.csv", **options)

    assert notes(build("a", "Wolf")) == notes(build("a", "Bear", paper="letter")) == []
    assert "Fox" in pdf_text(build("b", "Fox").files[0])
    assert "Bear" in pdf_text(tmp_path / "deck/earlier/1/deck-cards-en.pdf")
    assert build("a", "Bear", changed_since=tmp_path / "deck/earlier/1").files == []


def test_a_part_of_a_table_does_not_delete_the_whole_table(run, tmp_path, small_textures):
    words = "export", "shields", "--for", "tts", "--lang", "en", "--out", tmp_path, "--part"
    run(*words, "sheet,direction")
    whole = (tmp_path / "shields/tts/shields-table-en.json").read_bytes()
    run(*words, "sheet")
    assert (tmp_path / "shields/earlier/1/tts/shields-table-en.json").read_bytes() == whole


def test_a_built_page_that_the_list_now_uses_as_a_picture_is_kept(tmp_path):
    deck, options = tmp_path / "deck.csv", {"lang": "en", "part": "cards", "format": "png", "dpi": 20}
    deck.write_text("title,count\nWolf,10\n")
    last = generator.build(deck, out=tmp_path, **options).files[-1]
    deck.write_text(f"title,image\nWolf,{last.relative_to(tmp_path).as_posix()}\n")
    assert len(generator.build(deck, out=tmp_path, **options).files) == 2 and last.exists()


def test_only_prints_all_that_a_type_or_a_row_names(tmp_path):
    piece = (
        f'{PIECE}\n[[piece]]\nname = "coins"\nlist = "coins.csv"\nfront = "card"\nshape = "circle"\nsize = 30'
    )
    (tmp_path / "coins.csv").write_text("type\nGold")
    path = project(
        tmp_path, 'a = { text = "{{ type }}" }', "name,type\nWolf,Beast\nBeast,Hero\nElk,Beast", piece
    )
    for only, ids in (("beast", {"wolf#1", "beast#1", "elk#1"}), ("row-2", {"wolf#1", "row-2#1"})):
        generator.build(path, only=only, lang="en", format="pdf", out=tmp_path / only)
        files = json.loads((tmp_path / only / "game/manifest.json").read_text())["files"]
        assert {piece["id"] for file in files for piece in file["pieces"]} == ids


_BOX = {"x": 9, "y": 9, "width": 40, "height": 30, "size": 12}
_SHAPE, _TEXT, _IMAGE = {"stroke": "navy"}, {"text": "Run far"}, {"image": "{sun}"}


@pytest.mark.parametrize(
    ("keys", "change"),
    [
        *((_SHAPE, one) for one in ({"opacity": 0.5}, {"dash": True}, {"radius": 2}, {"stroke_width": 1})),
        *((_TEXT, one) for one in ({"italic": True}, {"outline": "gold"}, {"align": "end"}, {"rotate": 180})),
        *((_IMAGE, one) for one in ({"opacity": 0.5}, {"tint": "tomato"}, {"padding": 3}, {"rotate": 45})),
        (_TEXT, {"text": "<u>Run far</u>"}),
    ],
)
def test_every_key_that_shows_is_a_change(tmp_path, keys, change):
    def hash_of(keys):
        path = project(tmp_path, f"a = {in_toml(_BOX | keys)}")
        return fingerprint(fronts(path), Options())

    assert hash_of(keys) == hash_of(keys) != hash_of(keys | change)


def test_a_back_is_the_same_whatever_other_backs_there_are(tmp_path):
    def first_back(rows):
        (path := tmp_path / "deck.csv").write_text(f"title,back\n{rows}")
        return fingerprint([stack(path).pieces[0].back()], Options())

    assert first_back("A,maroon") == first_back("A,maroon\nB,teal\nC,teal") != first_back("A,teal")


def test_a_few_cards_do_not_join_a_deck_whose_suits_have_changed_colour(tmp_path):
    def found(suits, **options):
        rows = "".join(f"{suit},{suit} card\n" for suit in suits)
        (path := tmp_path / "deck.csv").write_text(f"suit,title\n{rows}")
        report = generator.build(path, out=tmp_path, lang="en", format="pdf", part="cards", **options)
        return [finding["message"][:14] for finding in report.as_json()["kits"][0]["findings"]]

    suits = ["Beast", "Tool", "Spell", "Place"]
    assert found(suits) == found(suits, only="Place") == []
    for _ in range(2):
        assert found([*suits, "Ally"], only="Ally") == ["A suit or back"]
    assert found([*suits, "Ally"], changed_since=tmp_path / "deck") == []
    assert found([*suits, "Ally"], only="Ally") == []


def test_one_of_two_cards_of_a_suit_and_value_is_recorded_as_itself(tmp_path):
    for text, options in (
        ("Cold", {}),
        ("Colder", {"only": "Ice"}),
        ("Colder", {"changed_since": tmp_path / "deck"}),
    ):
        (path := tmp_path / "deck.csv").write_text(
            f"title,text,suit,value\nFire,Hot,Spell,5\nIce,{text},Spell,5"
        )
        report = generator.build(path, out=tmp_path, lang="en", format="pdf", part="cards", **options)
    assert report.files == []
