"""Every word that a user gives is on the page, as poppler reads it, or a finding or a note names it."""

import csv
import json
import re
import string
import subprocess
from random import Random

import pytest
from openpyxl import Workbook

import generator
from generator.design.catalogue import bundled_messages
from generator.games import GAMES
from generator.press.translating import write_translator_file
from generator.projects.list_face import fronts as list_fronts
from generator.scene.nodes import Text
from tests.projects.layouts.making import project
from tests.translating import rows as saved_rows

COLUMNS = {"title": 4, "text": 150, "value": 2, "suit": 2, "back": 3}
#: Signs that are markup somewhere, as people type them when they are not.
SIGNS = ("@*@", "<a @>", "@_@", "2*@", "@ & @", "(*) @", "@~@", "<@>", "@ < @", "**@**", "<u>@</u>")
BLOCKS = ("@", "## @", "- @\n  - @", "3. @\n2. @", "> @", "|@|@|\n|-|-|\n|@|@|", "```@\n@\n```", "[@](#a)")


def seeds(quick, most):
    sweeps = (pytest.param(seed, marks=pytest.mark.sweep) for seed in range(quick, most))
    return pytest.mark.parametrize("seed", [*range(quick), *sweeps])


def words(rng, most):
    """Each is unlike any other, and any word of ours."""
    count = 1 + int(rng.random() ** 3 * most)
    return " ".join("q" + "".join(rng.choices(string.ascii_lowercase, k=5)) for _ in range(count))


def unaccounted(path, given, lang="en", **options):
    """Those of `given` texts, by where they were given, that are neither printed nor reported."""
    report = generator.build(path, out=path.parent / "out", force=True, lang=lang, format="pdf", **options)
    (kit,) = report.as_json()["kits"]
    printed = "".join(
        "".join(subprocess.check_output(["pdftotext", "-raw", file, "-"], text=True).split())
        for file in report.files
    )
    sources = [source for finding in kit["findings"] for source in finding["sources"]]
    named = {source.get("key") or (source["row"], source["column"]) for source in sources}
    named |= {word.strip("(),.:") for note in kit["notes"] for word in note.split()}
    lost = {where for where, text in given.items() if any(word not in printed for word in text.split())}
    return lost - named, lost & named


def listed(folder, seed):
    rng = Random(seed)
    rows = [
        {name: words(rng, most) for name, most in COLUMNS.items() if rng.random() < 0.6} for _ in range(8)
    ]
    rows = [row or {"title": words(rng, 3)} for row in rows]
    with (path := folder / "deck.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows(rows)
    given = {(number, name): text for number, row in enumerate(rows, 2) for name, text in row.items()}
    return path, given, rng.choice(["poker", "mini", "tarot", "30x40"])


@seeds(8, 40)
def test_a_lists_words_are_printed_or_named(tmp_path, seed):
    path, given, card = listed(tmp_path, seed)
    assert unaccounted(path, given, part="cards", card=card)[0] == set()


@seeds(1, 9)
def test_a_designs_words_are_printed_or_named(tmp_path, seed):
    rng, game = Random(seed), GAMES[seed % 3]
    keys = rng.sample(sorted(bundled_messages(f"games/{game}", "en")), 60)
    given = {key: words(rng, 60) for key in keys}
    lines = [f'game = "{game}"', "[text.en]", *(f"{key} = {json.dumps(text)}" for key, text in given.items())]
    (tmp_path / "mine.toml").write_text("\n".join(lines))
    silent, reported = unaccounted(tmp_path / "mine.toml", given, card=rng.choice(["poker", "mini"]))
    assert silent == set() and 0 < len(reported) < len(given)


def signed(rng, most):
    return re.sub("@", lambda _: words(rng, most), rng.choice(SIGNS))


def bare(text):
    """What a reader finds of it."""
    return re.sub(r"\*\*|</?u>", "", text)


def laid_out(folder, rng, top=""):
    """A project whose boxes are of random heights, its cells and its fixed texts."""
    cells = {(row, name): signed(rng, 25) for row in (2, 3, 4) for name in ("name", "lore")}
    fixed = {f"layout.card.b{n}.text": signed(rng, 6) for n in (2, 3)}
    boxes = [
        f"b{n} = {{ at = [4, {4 + 20 * n}, 55, {rng.randint(3, 19)}], text = {json.dumps(text)} }}"
        for n, text in enumerate(["{{ name }}", "{{ lore }}", *fixed.values()])
    ]
    table = "name,lore\n" + "".join(f"{cells[row, 'name']},{cells[row, 'lore']}\n" for row in (2, 3, 4))
    return project(folder, "\n".join(boxes), table, top=top), cells, fixed


@seeds(2, 10)
def test_a_projects_words_are_printed_or_named(tmp_path, seed):
    path, cells, fixed = laid_out(tmp_path, Random(seed))
    given = {where: bare(text) for where, text in (cells | fixed).items()}
    assert unaccounted(path, given, part="cards")[0] == set()


@seeds(2, 10)
def test_a_rulebooks_words_and_signs_are_all_printed(tmp_path, seed):
    rng, given = Random(seed), {}

    def text(_):
        typed = signed(rng, 4)
        given[len(given)] = bare(typed)
        return typed

    # A block of code shows its markup.
    blocks = (re.sub("@", text if block[0] != "`" else "code", block) for block in rng.choices(BLOCKS, k=30))
    (tmp_path / "rules.md").write_text("\n\n".join(blocks))
    path = project(tmp_path, 'a.text = "x"', top='rulebook.file = "rules.md"')
    assert unaccounted(path, given, part="rules", paper=rng.choice(["a4", "a5"])) == (set(), set())


@seeds(2, 6)
def test_a_translations_words_are_printed_or_named(tmp_path, seed):
    rng, name = Random(seed), ("de.po", "de.csv", "de.xlsx")[seed % 3]
    path, _, fixed = laid_out(tmp_path, rng, f'languages.de = {{ messages = "{name}", fallback = "en" }}')
    given = {key: signed(rng, 12) for key in fixed}
    if name == "de.po":
        entries = (f'msgctxt "{key}"\nmsgid "{fixed[key]}"\nmsgstr "{given[key]}"\n' for key in fixed)
        (tmp_path / name).write_text("\n".join(entries))
    else:
        save(tmp_path / name, [["key", "de"], *given.items()])
    write_translator_file(generator.load_design(path), "de", tmp_path / name)
    assert unaccounted(path, {key: bare(text) for key, text in given.items()}, "de", part="cards")[0] == set()


def save(path, table):
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            return csv.writer(file).writerows(table)
    book = Workbook()
    for row in table:
        book.active.append(row)
    book.save(path)


@seeds(2, 6)
def test_translate_keeps_every_cell_that_is_not_its_own(tmp_path, seed, one_probe):
    rng, sheet = Random(seed), tmp_path / ("all.csv", "all.xlsx")[seed % 2]
    path, _, fixed = laid_out(tmp_path, rng, f'languages.de.messages = "{sheet.name}"')
    header = rng.sample(["key", "en", "fa", "de", "ar", "mine", "notes"], 7)
    odd = ("=LEN(A2)", "-5", "'+1", " a, b ", 'a "b"\nc', "یک سکه", "007", "a\u00a0b", "")
    table = [header]
    for key in rng.sample([*fixed, "title", "shop_heading", "no_longer"], 5):
        cells = {"key": key, "en": "An older text", "de": words(rng, 3)}
        table.append([cells.get(name) or rng.choice(odd) for name in header])
    save(sheet, table)
    for code in ("de", "fr"):
        write_translator_file(generator.load_design(path), code, sheet)
    for before, after in zip(table, saved_rows(sheet), strict=False):
        for name, was, now in zip(header, before, after, strict=False):
            assert was == now or name == "en" or (name == "fa" and not was)


def persian_word(rng):
    return "".join(rng.choices("بتسشفقکمنهی", k=5))


@pytest.mark.parametrize("kind", ["list", "layout", "rulebook", "translation"])
@seeds(1, 5)
def test_persian_words_stand_in_their_order_from_the_right(tmp_path, kind, seed):
    rng = Random(seed)
    # A Latin word may come first. Two together would be one phrase, which runs from the left.
    said = [
        words(rng, 1) if not n % 2 and (not n or rng.random() < 0.3) else persian_word(rng) for n in range(24)
    ]
    text = " ".join(said)
    (tmp_path / "rules.md").write_text(text, "utf-8")
    save(tmp_path / "fa.csv", [["key", "fa"], ["layout.card.a.text", text]])
    top = {"rulebook": 'rulebook.file = "rules.md"', "translation": 'languages.fa.messages = "fa.csv"'}
    box = f'a = {{ at = [5, 5, 53, 78], text = "{"{{ text }}" if kind == "layout" else "Words"}" }}'
    path = project(tmp_path, box, f"text\n{text}", top=top.get(kind, ""))
    target, part = (
        tmp_path / "cards.csv" if kind == "list" else path,
        "rules" if kind == "rulebook" else "cards",
    )
    (pdf,) = generator.build(target, out=tmp_path / "out", lang="fa", part=part, format="pdf").files
    page = subprocess.check_output(["pdftotext", "-bbox", "-l", "1", pdf, "-"], text=True)
    # Poppler gives a right-to-left word's letters in either order.
    known = {spelling: word for word in said for spelling in (word, word[::-1])}
    found = [
        (float(y), -float(x), known[word])
        for x, y, word in re.findall(r'xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>([^<]*)<', page)
        if word in known
    ]
    assert [word for _, _, word in sorted(found)] == said


@pytest.fixture
def careless_kit(monkeypatch):
    """It keeps only the first line of each card's text."""
    body = list_fronts.Letterer.body

    def first_line(*given, **named) -> Text:
        text = body(*given, **named)
        return text._replace(lines=text.lines[:1])

    monkeypatch.setattr(list_fronts.Letterer, "body", first_line)


def test_a_kit_that_drops_a_text_is_found_out(tmp_path, careless_kit):
    (tmp_path / "deck.csv").write_text("title,Description\n" + "A,short\n" + f"B,{'many words ' * 9}\n" * 250)
    (finding,) = generator.validate(tmp_path / "deck.csv", lang="en", part="cards").as_json()["kits"][0][
        "findings"
    ]
    assert (finding["code"], finding["severity"]) == ("text-omitted", "error")
    assert [source["row"] for source in finding["sources"]] == list(range(3, 253))
    assert finding["message"].endswith('deck.csv, column "Description", rows 3 to 252.')


def test_this_test_fails_if_a_kit_drops_a_text_unseen(tmp_path, careless_kit, monkeypatch):
    monkeypatch.setattr("generator.checks.pages.omitted_cells", lambda *_: ())
    path, given, card = listed(tmp_path, 1)
    assert {column for _, column in unaccounted(path, given, part="cards", card=card)[0]} == {"text"}
