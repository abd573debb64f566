"""A list is read as it was meant, or its reader says what it did."""

import re

import pytest
from openpyxl import Workbook
from PIL import Image

from generator import PrintplayError, build, load_design, validate
from generator.errors import MOST_MISTAKES
from tests.projects.listed import codes, words
from tests.readers import pdf_text

POLISH = "title,text\nMały smok,Weź kartę i połóż ją.\n"


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", name="deck.csv", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode(saved_as))
        return load_design(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Mały smok", "cp1250"),
        ("Малый дракон", "cp1251"),
        ("Işık kılıcı", "cp1254"),
        ("小さな竜", "shift_jis"),
    ],
)
def test_another_code_page_is_never_silent_and_is_right_when_named(read, title, encoding):
    try:
        (notice,) = read(f"title\n{title}\n", encoding).findings
        said = str(notice.message)
    except PrintplayError as error:
        said = str(error)
    assert "--encoding" in said
    design = read(f"title\n{title}\n", encoding, encoding=encoding)
    assert (words(design.cards[0].title), design.findings) == (title, ())


@pytest.mark.parametrize(
    ("typed", "encoding", "title", "noted"),
    [
        ("کاروان بزرگ", "cp1256", "کاروان بزرگ", '"کاروان"'),
        ("چاي", "cp1256", "چای", "cp1256"),
        ("گرگ", "cp1256", "گرگ", "--encoding"),
        ("Café", "cp1252", "Café", '"Café"'),
        ("Café", "utf-16-le", "Café", None),
        ("چای", "utf-16-be", "چای", None),
        ("چای", "utf-16", "چای", None),
    ],
)
def test_a_guessed_code_page_is_a_warning_with_a_word(read, typed, encoding, title, noted):
    design = read(f"title,text\n{typed},Rest.\n", encoding)
    assert words(design.cards[0].title) == title
    assert [(n.code, noted in str(n.message)) for n in design.findings] == [("ambiguous-input", True)] * bool(
        noted
    )


@pytest.mark.parametrize(("typed", "title"), [("بازار", "بازار"), ("شير", "شیر"), ("الكرسي", "الكرسي")])
def test_one_word_in_windows_1256_is_read(read, typed, title):
    assert words(read(f"title\n{typed}\n", "cp1256").cards[0].title) == title


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("word", ["خانه\u200cها", "معلوم", "وارد"])
def test_one_persian_word_is_read_in_an_english_list(read, word, encoding):
    design = read(f"title,text\r\n{word},coins pass Bear pass each\r\n", encoding)
    assert words(design.cards[0].title) == word


def test_a_word_that_is_guessed_wrongly_is_shown_and_is_right_when_named(read):
    text = "title,text\r\nنه,coins pass Bear pass each\r\n"
    design = read(text, "cp1256")
    assert f'"{words(design.cards[0].title)}"' in str(design.findings[0].message)
    assert words(read(text, "cp1256", encoding="cp1256").cards[0].title) == "نه"


@pytest.mark.parametrize(
    ("text", "encoding"), [("count,title\n2,Café", "cp1252"), ("title,count\nگرگ,2", "cp1256")]
)
def test_a_named_code_page_opens_even_what_looks_like_damaged_utf8(read, text, encoding):
    design = read(text, encoding, encoding=encoding)
    assert (words(design.cards[0].title) in text, design.findings) == (True, ())


@pytest.mark.parametrize("word", ["Señor", "Über", "coração", "déjà", "5€"])
def test_one_western_word_is_read_too(read, word):
    for encoding in ("utf-8", "cp1252"):
        assert words(read(f"title,text\r\n{word},Rest.\r\n", encoding).cards[0].title) == word


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("کاروان بزرگ".encode("cp1252", "replace").decode(), True),
        ("Mały smok".encode("cp1252", "replace").decode(), True),
        ("Café".encode().decode("cp1252"), True),
        ("کارت".encode().decode("cp1252"), True),
        ("کارت".encode().decode("cp1256"), True),
        *((text, False) for text in ("???", "Who? Me??", "example.com/a?id=3", "IRMÃ", "«IRMÃ»", "متر³")),
    ],
)
def test_letters_that_a_code_page_has_spoilt_are_a_warning(read, text, is_noted):
    findings = read(f"title\n{text}\n").findings
    assert [(n.code, n.severity) for n in findings if "Line 2" in str(n.message)] == [
        ("damaged-text", "warning")
    ] * is_noted


@pytest.mark.parametrize(
    "text", [POLISH, "title\nکاروان بزرگ\n", "title\nCafé à 5€\n", "\ufefftitle\nCafé\n"]
)
def test_damaged_utf8_is_refused_with_its_line(read, text):
    data = re.sub(rb"(?<=[\xc2-\xdf])[\x80-\xbf]", b"", text.encode(), count=1)
    with pytest.raises(PrintplayError, match="line 2: the text is damaged"):
        read(data)
    with pytest.raises(PrintplayError, match="line 2: this is not utf-8"):
        read(data, encoding="utf-8")
    assert codes(read(data.decode(errors="replace"))) == ["damaged-text"]


def test_an_option_that_does_not_suit_the_file_is_named(read):
    design = read(POLISH, encoding="cp1250", worksheet="Cards")
    assert (words(design.cards[0].title), codes(design)) == ("Mały smok", ["unused-option"] * 2)
    assert read(POLISH, encoding="UTF8").findings == read(POLISH, encoding="utf-8-sig").findings == ()
    for name in ("polish", "hex", ""):
        with pytest.raises(PrintplayError, match="not the name of an encoding"):
            read(POLISH, encoding=name)


@pytest.mark.parametrize(
    "text",
    [
        "Roll 2*d6 and 3*d8",
        "ATK*DEF*2 or x*y",
        "(a+b)*c or (a-b)*c",
        "2 * 3 * 4, 2**3 and 4**5",
        "A */* token, then a */* token",
        "Pay (*) or (*)",
        'Type "*" or "*"',
        "5* hero and 4* hero",
        "*** or ****, f***ing s***",
        "*Once a turn",
        "*Once a turn (*see below)",
        "Name: ____ (___) (___)",
        'Say "___" and "___"',
        "snake_case_name",
        r"1\2, \#3, a\\b, end\.",
        r"C:\new\deck",
        r"Yes\No",
        "۲*تاس و ۳*سکه",
        "2 *(a+b)*c",
    ],
)
def test_marks_that_are_not_markup_print_as_typed(read, text):
    design = read(f"text\n{text}\n")
    assert (words(design.cards[0].text), design.findings) == (text, ())
    assert not any(run.bold or run.italic for run in design.cards[0].text[""][0])


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("*Roll 2*d6* now", ["i:Roll 2*d6", ": now"]),
        ("**+2** and (*-1*)", ["b:+2", ": and (", "i:-1", ":)"]),
        ("**Attack:**Deal, get**+1**now", ["b:Attack:", ":Deal, get", "b:+1", ":now"]),
        ("**攻击：**造成", ["b:攻击：", ":造成"]),
        ("*Note:*Deal, *توجه؟*بده", ["i:Note:", ":Deal, ", "i:توجه؟", ":بده"]),
        ("un**real**ly", [":un", "b:real", ":ly"]),
        ("*کارت*ها", ["i:کارت", ":ها"]),
        ("获得*两*枚", [":获得", "i:两", ":枚"]),
        ("***All*** _one_ __two__", ["bi:All", ": ", "i:one", ": ", "b:two"]),
        ('*"Run!"* *...or not*', ['i:"Run!"', ": ", "i:...or not"]),
        (r"Go\n*on*<br>*up*", [":Go", "i:on", "i:up"]),
        ("**Cost:** 2*x*y", ["b:Cost:", ": 2*x*y"]),
        (r"\*a\* \\n", [r":*a* \n"]),
    ],
)
def test_markup_still_works_beside_them(read, text, runs):
    design = read(f"text\n{text}\n")
    found = [run for line in design.cards[0].text[""] for run in line]
    assert (["b" * r.bold + "i" * r.italic + ":" + r.text for r in found], design.findings) == (runs, ())


def test_a_typed_break_is_one_wherever_it_stands_unless_it_is_escaped(read):
    design = read("text\nyes\\no\nyes\\\\no\nGo\\nOn\n")
    assert [words(card.text) for card in design.cards] == ["yes\no", "yes\\no", "Go\nOn"]
    assert not design.findings


def test_an_icons_path_is_no_markup(read, tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (4, 4)).save(tmp_path / "art" / "new _a_.png")
    (run,) = read("text\n{art\\new _a_.png}\n").cards[0].text[""][0]
    assert run.icon.path.name == "new _a_.png"


@pytest.mark.parametrize(
    ("text", "is_note"),
    [("Draw **two", False), ("**Draw* two", False), ("two** cards", True), ("** a **", False)],
)
def test_bold_that_is_not_closed_is_named(read, text, is_note):
    (notice,) = read(f"text\nFine\n{text}\n").findings
    assert (notice.code, notice.is_note, "row 3" in str(notice.where)) == ("unclosed-markup", is_note, True)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("علي", "ضع البطاقة على الكرسي في دورك"),
        ("ملك", "اسحب كرتين ثم العب"),
        ("علي", "ایک کارڈ لیں اور كھيلیں"),
        ("كورد", "كارتێك ڕابكێشە"),
        ("سړي", "يو کارت واخلئ"),
    ],
    ids=["arabic", "arabic with few signs", "urdu", "kurdish", "pashto"],
)
def test_other_languages_keep_their_letters_even_among_persian_rows(read, title, text):
    own, persian = read(f"title,text\n{title},{text}\nشير,يك كارت را برداريد\n").cards
    assert (words(own.title), words(own.text)) == (title, text)
    assert (words(persian.title), words(persian.text)) == ("شیر", "یک کارت را بردارید")


def test_a_title_line_and_a_files_name_follow_the_list(read):
    arabic = read("ملوك\ntitle,text\nعلي,ضع البطاقة\n", name="كنوز.csv").text["fa"]
    persian = read("ملوك\nعنوان,متن\nعلي,يك كارت\n", name="كنوز.csv").text["fa"]
    assert [list(arabic.values()), list(persian.values())] == [["كنوز", "ملوك"], ["کنوز", "ملوک"]]


def test_a_columns_language_settles_its_letters_and_a_doubt_is_a_note(read):
    card = read("title_fa,title_ar\nعلي,علي\n").cards[0]
    assert [words(card.title, lang) for lang in ("fa", "ar")] == ["علی", "علي"]
    design = read("title\nعلي\nملك\n")
    assert (words(design.cards[0].title), codes(design)) == ("علي", ["arabic-letters"])


def test_one_warning_lists_unknown_columns_and_suggests_only_for_slips(read):
    (notice,) = read("name,cost,attack,damage,pack,nmae,imgae,amount,valeu\nA\n").findings
    said = str(notice.message)
    assert all(f'"{name}"' in said for name in ("cost", "attack", "damage", "pack", "nmae"))
    assert re.findall(r'"(\w+)" \(did you mean "(\w+)"', said) == [
        ("imgae", "image"),
        ("amount", "count"),
        ("valeu", "value"),
    ]


def test_at_count_is_a_count_and_num_is_only_suggested(read):
    assert read("@count,name\n4,Scout\n", name="deck.txt").cards[0].count == 4
    design = read("num,name\n4,Scout\n")
    assert (design.cards[0].count, '"count"' in str(design.findings[0].message)) == (1, True)


def test_a_column_adds_its_language(read, tmp_path):
    design = read("suit_de,suit_en,value,title_de,Text (Arabic),title_pt-BR\nHof,Court,3,Drache,نص,Dragão\n")
    assert list(design.languages) == ["en", "fa", "de", "ar", "pt_br"]
    assert (design.languages["ar"].rtl, design.cards[0].name) == (True, "court-3")
    assert [(notice.code, notice.is_note) for notice in design.findings] == [("column-language", True)] * 3
    read("suit,title,title_de\nblue,Dragon,Drache\n")
    report = build(tmp_path / "deck.csv", out=tmp_path, lang="de", format="pdf", strict=True)
    assert report.ok and "Drache" in pdf_text(report.files[0]) and "Dragon" not in pdf_text(report.files[0])


def test_a_code_that_is_also_a_word_is_no_language(read):
    design = read("title,title_id,name_no,text_bg,text_old\nA,1,2,red,B\n")
    assert (list(design.languages), codes(design)) == (["en", "fa"], ["unknown-column"])
    assert '"title_indonesian"' in str(design.findings[0].message)
    assert list(read("title_indonesian,text_norwegian\nA,B\n").languages) == ["en", "fa", "id", "no"]


@pytest.mark.parametrize("name", ["Bear", "brown  bear", "row-3", "C-02"])
def test_only_takes_a_title_an_id_or_a_row(read, tmp_path, name):
    design = read("id,suit,value,title,title_fa\nC-01,Beast,3,Wolf,\nC-02,Beast,3,**Bear**,Brown Bear\n")
    assert ([card.name for card in design.cards], design.findings) == (["beast-3"] * 2, ())
    (file,) = build(design, out=tmp_path, only=name, lang="en", format="pdf").files
    assert "Bear" in pdf_text(file) and "Wolf" not in pdf_text(file) and "C-02" not in pdf_text(file)


@pytest.mark.parametrize("name", ["Hero", "قهرمان"])
def test_only_takes_a_type_in_any_language(read, tmp_path, name):
    design = read("title,type,type_fa\nKnight,Hero,قهرمان\nWolf,Beast,دد\nBard,Hero,قهرمان\n")
    (file,) = build(design, out=tmp_path, only=name, lang="en", format="pdf").files
    assert [title in pdf_text(file) for title in ("Knight", "Wolf", "Bard")] == [True, False, True]


def test_the_white_suit_has_each_of_its_names(read):
    cards = read("suit\nالموت\nقلعهٔ الموت\nقلعه الموت\nقلعۀ الموت\n").cards
    assert [card.suit.key for card in cards] == ["white"] * 4


@pytest.mark.parametrize(
    ("label", "noticed"),
    [("moon.pgn", [False]), ("art/moon", [False]), ("art\\moon", [False]), ("yes/no", [])]
    + [(label, []) for label in ("Attack/Defence", "1/2", "Vol.II", "example.com", "No. 5")],
)
def test_a_label_that_looks_like_a_file_is_named(read, label, noticed):
    findings = read(f"title,back\nA,{label}\nB,{label}\n").findings
    assert [(n.code, n.is_note) for n in findings] == [("picture-as-label", note) for note in noticed]


def test_backs_that_are_nearly_alike_are_named_and_a_sign_is_never_dropped(read):
    design = read("title,back\nA,Events\nB,events\nC,Event\n")
    assert [card.back.number for card in design.cards] == [0, 0, 1]
    assert [re.search("one stack|two stacks", str(n.message))[0] for n in design.findings] == [
        "one stack",
        "two stacks",
    ]
    assert [n.severity for n in design.findings] == ["note", "warning"]
    design = read("title,back\nA,1\nB,-1\nC,*\nD,***\n")
    assert ([words(card.back.label) for card in design.cards], design.findings) == (
        ["1", "-1", "*", "***"],
        (),
    )


@pytest.mark.parametrize(
    "text",
    [
        "title,text,image\nA,Draw, then pass\n",
        "title,text,image\nA,Draw,then pass\n",
        "title,text,count\nA,Draw, then pass\n",
        "title;text;color\nA;Draw; then pass;\n",
        "title,text,back\nA,Draw, then pass,\n",
    ],
)
def test_an_unquoted_separator_is_named_as_the_cause(read, text):
    with pytest.raises(PrintplayError, match=r'row 2: an unquoted comma .* "Draw", .* "then pass"'):
        read(text)


def test_words_that_can_print_in_the_next_column_are_a_warning(read):
    assert codes(read("title,text,back\nA,Draw, then pass\n")) == ["ambiguous-input"]
    assert codes(read("title, text, back\nA, Draw, Events\n")) == []
    assert codes(read("title,text,back\nA, Draw, Events\n")) == []


def test_all_mistakes_come_in_one_error_with_a_line_each(read):
    with pytest.raises(PrintplayError) as raised:
        read('count,title,color,image\nx,A,bleu,\n1,B,,\n1,"C,,\n1,D,,a.png\n1,E,,,more\n')
    lines = [re.search(r"row (\d): (\w+ \w+|\S+)", line).groups() for line in str(raised.value).split("\n")]
    assert [row for row, _ in lines] == ["2", "2", "4", "5", "6"]
    assert [lines[at][1] for at in (0, 1, 2, 4)] == ["the count", '"bleu"', "a quote", "it has"]
    assert len(raised.value.message.render("fa").split("\n")) == 5


def test_mistakes_and_warnings_stop_at_a_limit_and_say_so(read):
    with pytest.raises(PrintplayError, match=f"more mistakes than these {MOST_MISTAKES}") as raised:
        read("count,title\n" + "x,A\n" * 500)
    assert str(raised.value).count("\n") == MOST_MISTAKES
    *named, last = read("text\n" + "**A\n" * 500).findings
    assert (len(named), "Later rows" in str(last.message)) == (MOST_MISTAKES, True)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("deck.csv", "title,text\nA,#NAME?\n", r"B2 holds the spreadsheet error #NAME\?"),
        ("deck.csv", "Wolf\nBear\nBack\nFox\n", 'row 1: no header was found, and "Wolf"'),
        ("deck.csv", "Back,Go back.\nFox,Go on.\n", "row 1: no header was found"),
        ("deck.csv", '"title,text"\n"A,B"\n', "columns seem to lie in one cell"),
        ("deck.csv", "title,text\nWolf,Bi\0tes\nBear,Hugs!\n", "is not a text file"),
        ("deck.txt", "{\\rtf1\\ansi title,text}", "Save it as plain text"),
        ("mine.toml.txt", 'game = "cities"\n[text]\nen.title = "A"\n', "rename it to mine.toml"),
    ],
)
def test_a_file_that_its_program_has_spoilt_is_refused_with_the_cause(read, name, text, said):
    with pytest.raises(PrintplayError, match=said):
        read(text, name=name)


@pytest.mark.parametrize(
    "text",
    [
        "| title | text |\n|---|:---:|\n| A | B |\n| C | D |\n",
        'title,text\r\nA,B\r\n\ufeff"title","text",\r\nC,D\r\n\x1a',
        "Table 1\ntitle,text,# notes\nA,B,#REF!\nC,D,\n",
    ],
    ids=["a Markdown table", "two files joined", "from Numbers"],
)
def test_what_a_program_adds_is_no_card_and_no_title(read, text):
    design = read(text)
    assert [(words(card.title), words(card.text)) for card in design.cards] == [("A", "B"), ("C", "D")]
    assert (design.text["en"]["box_title"], design.findings) == ("deck", ())


@pytest.mark.parametrize(
    ("text", "noticed"),
    [
        ("title,text\nA,B\n\ntext,title\nD,C\n", [("second-header", 4, False)]),
        (
            "title,text\nA,B\ncount,title,text\n1,C,D\n",
            [("ambiguous-input", 1, False), ("second-header", 1, False)],
        ),
        ("title,text\nTitle,Text\n", []),
        ("title,value,text\n,Wood,Stone\nHut,1,2\nFarm,3,4\n", [("second-header", 2, False)]),
        ("title,value,text\nKing,Any,Wild\nHut,1,2\nFarm,3,4\n", []),
        ("Wolf\nBack\nFox\n", [("ambiguous-input", 1, False)]),
        ("Apple\nName\nCastle\n", [("ambiguous-input", 1, False)]),
        ("title,count\nPlus,2\nMinus,2\nSum,4\n", [("ambiguous-input", 4, False)]),
        ("title,count,text\nWolf,2,Bites\nFox,2,Runs\nSum,4\n", [("unprinted-rows", 4, True)]),
        ("text,text_fa\nGain 5 coins,۱ سکه بگیر\n", [("stale-translation", 2, False)]),
        ("text,text_fa\nGain 2 coins and 1 card,۲ سکه و یک کارت بگیر\n", []),
        ('text,text_fa\n"Pay 1,500 or 2.5",۱۵۰۰ یا ۲٫۵ بده\n', []),
        ("text,text_fa\nCollect $200.,۱۵۰ دلار بگیر\n", [("stale-translation", 2, False)]),
        ("text,text_fa\nRoll 1d8.,1d6 بریز\n", [("stale-translation", 2, False)]),
        ("text,text_fa\nRoll 2d6.,۲ تاس بریز\n", []),
        ("Caravan\ntitle\nFox\n", []),
        ("Joker,,Wild\ntitle,value,text,count\nA,1,x,1\n", [("ambiguous-input", 1, False)]),
        ("Caravan,by Ali\ntitle,value,text,count\nA,1,x,1\n", [("unprinted-rows", 1, True)]),
        ("title,text\nWeapons\nSword,Cut\nSpells\nFire,Burn\n", [("ambiguous-input", 2, False)]),
        ('title,text\nBard,"Sing\nCook,Stir\nGuard,Move 6"\n', [("ambiguous-input", 2, False)]),
        ('title,text\nBard,"Sing,\nthen pay 1,000, or rest"\n', []),
        ("title,text\nPass\nSword,Cut\nJoker\n", []),
        ("Caravan\nSecond draft\ntitle,text\nA,B\n", [("unprinted-rows", 2, True)]),
        ("Wolf,,Bites\ntitle,value,text\nA,1,B\n", [("ambiguous-input", 1, False)]),
        ("Caravan\n# a draft\ntitle,text\nBack,Go back\n", []),
        ("title,value\nA,2-Jan\nB,2/1\n", [("ambiguous-input", 2, False)]),
        ("title,value\nA,3\nB,1/2/2026\n", [("ambiguous-input", 3, False)]),
        ("title,text\nA,14/7/2019\nB,1/2/2026\n", []),
    ],
)
def test_a_row_that_may_not_print_as_meant_is_named(read, text, noticed):
    assert [(n.code, n.where.values["row"], n.is_note) for n in read(text).findings] == noticed


@pytest.mark.parametrize("other", ["14.5", "-2", "7"])
def test_a_total_is_no_card_whatever_else_it_sums(read, other):
    design = read(f"title,count,value\nWolf,2,3\nFox,4,1\nTotal,6,{other}\n")
    assert [card.count for card in design.cards] == [2, 4]


@pytest.mark.parametrize(
    ("text", "counts", "doubted"),
    [
        ("title,count\nWolf,2\nFox,2\nTotal cards:,4\n", [2, 2], []),
        ("عنوان,تعداد\nگرگ,۲\nروباه,۳\nجمع,۵\n", [2, 3, 5], [4]),
        ("عنوان,تعداد\n" + "گرگ,۲\n" * 6 + "جمع,۱۲\n", [2] * 6, []),
        ("title,count,text\nWolf,1,\nFox,1,\nTotal,2,Add the dice\n", [1, 1, 2], []),
        ("title,value\nAdd,1\nTake,2\nSum,3\n", [1, 1, 1], [4]),
        ("title,count\nWolf,3\nFox,2\nTotal,4\n", [3, 2, 4], [4]),
        ("title,count\nWolf,2\nSubtotal,2\nFox,1\n", [2, 2, 1], [3]),
        ("title,count\nWolf,2\nFox,1\n,3\n", [2, 1, 3], [4]),
        ("title,count\nWolf,2\nFox,1\n,5\n", [2, 1, 5], []),
        ("title,# of cards\nWolf,3\nFox,2\n", [1, 1], [1]),
        ("title,#Copies\nWolf,3\nFox,2\n", [1, 1], [1]),
        ("title,#,# amount\nWolf,3,3\nFox,2,2\n", [1, 1], []),
        ("title,suit,count\nWolf,Beast,2\nFox,Beast,3\n,,\nBeasts,,5\n", [2, 3, 5], [5]),
        ("title,suit,count\nWolf,Beast,2\nFox,Beast,3\n,,\nBeastmaster,,2\n", [2, 3, 2], []),
        ("title,text,count\nWolf,Go,2\n,,\nEXPANSION,,\nFox,Go,3\n", [2, 1, 3], [4]),
        ("title,text,count\nWolf,Go,2\nJoker,,\n,,\nFox,Go,3\n", [2, 1, 3], []),
        ("title,count\nWolf,2\nFox,3\nDeck total,5\n", [2, 3, 5], [4]),
        ("نام,تعداد\nگرگ,۲\nروباه,۳\nتعداد کل کارت‌ها,۵\n", [2, 3, 5], [4]),
        ("title,count\nWolf,2\nFox,3\nDeck size,5\n", [2, 3, 5], [4]),
        ("title,count\nWolf,2\nFox,3\nKing of Hearts,5\n", [2, 3, 5], []),
        ("title,count\nWolf,2\nFox,3\nThe Fool,2\n", [2, 3, 2], []),
        ("title,count\nWolf,2\nFox,3\nWild Card,5\n", [2, 3, 5], []),
        ("title,count\nWolf,2\nFox,3\nChance,5\n", [2, 3, 5], []),
        ("title\n4x Skip\n2x Reverse\nWild\n", [1, 1, 1], [1]),
        ("title\nSkip x4\nReverse (×2)\n", [1, 1], [1]),
        ("title,count\nSkip x4,\nReverse x2,\n", [1, 1], []),
        ("title\n2 x 3\n4 x 5\n", [1, 1], []),
        ("title,value,count\nA,1,2\nSkip,3\nB,2,2\n", [2, 1, 2], [3]),
        ("title,value,count\nA,1,2\nSkip,3,\nB,2,2\n", [2, 1, 2], []),
        ("title,value,count\nA,1,2\nJoker\nB,2,2\n", [2, 1, 2], []),
        ("title\nSkip - 4 copies\nدزد (۴ عدد)\n", [1, 1], [1]),
        ("#,title\n4,Wolf\n2,Fox\n4,Elk\n", [1, 1, 1], [1]),
        ('title\ttext\nWolf\t"Run\nFox\tMove 6"\nCat\tNap\n', [1, 1], [2]),
        ('title\ttext\nWolf\t"Run\n\tand hide"\nCat\tNap\n', [1, 1], []),
    ],
)
def test_no_card_is_lost_or_gained_in_silence(read, text, counts, doubted):
    design = read(text)
    assert [card.count for card in design.cards] == counts
    assert [(n.code, n.where.values["row"]) for n in design.findings if not n.is_note] == [
        ("ambiguous-input", row) for row in doubted
    ]


def test_a_card_that_was_sorted_over_the_header_is_printed_and_named(read):
    design = read("Bear,3\ntitle,count\nWolf,1\n")
    assert [(words(card.title), card.count) for card in design.cards] == [("Bear", 3), ("Wolf", 1)]
    assert (codes(design), design.text["en"]["box_title"]) == (["ambiguous-input"], "deck")
    assert len(read("Caravan,Second draft\ntitle,count\nWolf,1\n").cards) == 1


@pytest.mark.parametrize(
    "header",
    ["Copies in deck", "Number of copies", "Card count", "تعداد در دسته", "Ilość w talii", "Кол-во копий"],
)
def test_a_quantity_is_known_in_a_phrase_and_in_other_languages(read, header):
    design = read(f"name,{header}\nWell,3\nMill,2\nStorm,4\n")
    assert ([card.count for card in design.cards], design.findings) == ([3, 2, 4], ())


@pytest.mark.parametrize(
    ("header", "cells", "is_doubt"),
    [
        ("Amount", "332", True),
        ("Anzahl im Grundspiel", "332", True),
        ("Number", "123", False),
        ("Amount", "111", False),
        ("Player count", "332", False),
        ("Attack", "332", False),
    ],
)
def test_a_column_that_only_may_be_the_quantity_is_a_warning(read, header, cells, is_doubt):
    design = read(f"name,{header}\n" + "".join(f"Card,{cell}\n" for cell in cells))
    assert ([card.count for card in design.cards], "ambiguous-input" in codes(design)) == ([1] * 3, is_doubt)


def test_wide_digits_are_digits_except_among_east_asian_letters(read):
    first, second = read("count,value,text\n２,１．５,Roll ２ｄ６\n1,,カードを２枚\n").cards
    assert (first.count, first.value, words(first.text)) == (2, "1.5", "Roll 2d6")
    assert words(second.text) == "カードを２枚"


def test_a_w_among_letters_is_no_wager_and_a_row_of_averages_is_in_doubt(read):
    assert [card.value for card in read("suit,value\nred,V\nred,W\n").cards] == ["V", "W"]
    design = read("title,value\nWolf,2\nFox,1\nAverage,1.5\n")
    assert [finding.code for finding in design.findings] == ["ambiguous-input"]


@pytest.mark.parametrize(
    ("rows", "labels", "warnings"),
    [
        ("A,#099,1\nB,#100,1", 2, 0),
        ("A,#900,1\nB,#036,1", 0, 0),
        ("Au,Gold,2\nAg,Silver,2", 2, 1),
        ("Attack,red,9\nGuard,blue,9", 0, 0),
    ],
)
def test_a_back_that_may_be_a_colour_loses_no_number_or_answer(read, rows, labels, warnings):
    design = read(f"title,back,count\n{rows}\n")
    assert (sum(bool(card.back.label) for card in design.cards), len(design.findings)) == (labels, warnings)


@pytest.mark.parametrize(
    ("row", "codes"),
    [(["Dragon", "Breathes fire"], ["unused-sheet"]), (["title", "text"], []), (["To do"], [])],
)
def test_another_worksheet_with_one_card_is_named(tmp_path, row, codes):
    book = Workbook()
    book.active.append(["title", "text"])
    book.active.append(["Wolf", "Bites"])
    book.create_sheet("Promo").append(row)
    book.save(tmp_path / "deck.xlsx")
    assert [finding.code for finding in load_design(tmp_path / "deck.xlsx").findings] == codes


def test_a_minus_that_is_typed_last_is_on_the_left_of_a_persian_corner(read, tmp_path):
    build(read("عنوان,ارزش\nصندلی,۲-\n"), lang="fa", part="cards", format="svg", out=tmp_path / "out")
    assert "−۲" in next((tmp_path / "out").rglob("*-01.svg")).read_text("utf-8")


def test_two_masked_words_keep_their_stars(read):
    (card,) = read("text\nf**k this s**t\n").cards
    assert [(run.text, run.bold) for run in card.text[""][0]] == [("f**k this s**t", False)]


@pytest.mark.parametrize(
    ("rows", "lang", "name"),
    [
        ("suit,suit_fa\ngreen,جنگل", "fa", "جنگل"),
        ("suit,suit_de\ngreen,Grün", "de", "Grün"),
        ("خال\nسرخ", "fa", "سرخ"),
    ],
)
def test_a_known_suit_prints_as_its_row_calls_it(read, tmp_path, rows, lang, name):
    build(read(rows), lang=lang, part="cards", format="svg", out=tmp_path / "out")
    assert name in next((tmp_path / "out").rglob("*-01.svg")).read_text("utf-8")


def test_short_backs_that_differ_in_case_or_by_a_sign_print_as_typed(read):
    design = read("title,back\nCobalt,Co\nMonoxide,CO\nGood,B\nFair,B-\n")
    assert [card.back.label[""][0][0].text for card in design.cards] == ["Co", "CO", "B", "B-"]


def test_a_suit_keeps_its_colour_when_the_rows_are_sorted(read):
    rows = ["Swords,1", "Cups,2", "Wands,3"]
    decks = (read("\n".join(["suit,value", *order])).cards for order in (rows, rows[::-1]))
    first, second = ({card.name: card.colour for card in cards} for cards in decks)
    assert first == second and len(set(first.values())) == 3


@pytest.mark.parametrize(("header", "warnings"), [("# Players", 1), ("# of turns", 1), ("# Sales", 0)])
def test_a_number_sign_that_is_a_word_hides_no_column(read, header, warnings):
    assert len(read(f"title,{header}\nWolf,3\nFox,2\n").findings) == warnings


def test_two_spellings_of_a_persian_back_are_one_stack(read):
    assert len({card.back.number for card in read("عنوان,پشت\nگرگ,مأموریت\nشیر,ماموریت\n").cards}) == 1


@pytest.mark.parametrize(
    ("rows", "key"),
    [
        ("عنوان,ارزش\nگرگ,۲+\nشیر,۲-", "cards.sign_last"),
        ("Name,Wolf,Bear\nAttack,1,2\nText,Bites,Sleeps\nQty,2,3", "cards.maybe_columns"),
    ],
)
def test_signs_typed_last_and_cards_in_columns_are_doubted(read, rows, key):
    assert key in [finding.message.key for finding in read(rows).findings]


def test_a_back_that_says_none_is_the_plain_one(read):
    cards = read("title,back\nA,رویداد\nB,ندارد\nC,-\nD,").cards
    assert [card.back.number for card in cards] == [0, 1, 1, 1] and not cards[1].back.label


def test_signs_that_were_saved_as_question_marks_are_named(read):
    assert codes(read("title,text\nA,Gain 3 ? and draw a card.")) == ["damaged-text"]
    assert codes(read("title,text\nA,3 ? 4 = 12 and 2 4 ? ? 10")) == []


def test_only_takes_a_suit_and_value_as_they_are_typed(tmp_path):
    (path := tmp_path / "deck.csv").write_text("خال,ارزش\nقرمز,۷\nقرمز,۸", encoding="utf-8")
    build(path, out=tmp_path, only="قرمز-۷", lang="en", format="pdf", layout="fronts")
    assert set(re.findall(r"\b[78]\b", pdf_text(tmp_path / "deck/deck-cards-en.pdf"))) == {"7"}


def test_a_suit_that_lacks_its_translation_is_named(tmp_path):
    (path := tmp_path / "deck.csv").write_text("suit,suit_fa\nWeather,هوا\nWeather,", encoding="utf-8")
    assert [one.code for one in validate(path, lang="fa").findings] == ["missing-translation"]


def test_a_price_of_six_digits_is_no_colour(read):
    backs = [card.back for card in read("title,back\nA,۲۵۰۰۰۰\nB,900000\nC,1f7a80").cards]
    assert [bool(back.label) for back in backs] == [True, True, False]


def test_persian_digits_that_a_code_page_lost_are_named(read):
    found = read("title,text\nگرگ,? سكه بده\n", saved_as="cp1256", encoding="cp1256").findings
    assert "damaged-text" in [one.code for one in found]


def test_has_not_is_an_answer_beside_has(read):
    cards = read("متن,پشت\nمار پا,ندارد\nمرغ بال,دارد\nاسب دم,دارد\nماهی مو,ندارد").cards
    assert [words(card.back.label) for card in cards] == ["ندارد", "دارد", "دارد", "ندارد"]


@pytest.mark.parametrize(("other", "value"), [("Skip", "W"), ("7", "w"), ("wager", "w")])
def test_w_is_a_wager_only_among_numbers(read, other, value):
    assert read(f"suit,value\nred,W\nblue,{other}").cards[0].value == value


@pytest.mark.parametrize("rest", ["", ",1"])
def test_ditto_marks_swallow_no_card(read, rest):
    with pytest.raises(PrintplayError, match="quot"):
        read(f'title,text{rest and ",count"}\nWolf,Bites.{rest}\nFox,"{rest}\nOwl,"{rest}\n')


@pytest.mark.parametrize(
    "suits", ["Hearts Diamonds Spades Clubs", "دل خشت پیک گشنیز", "♥ ♦ ♠ ♣", "♥\ufe0f ♦Karo ♠Pik ♣\ufe0f"]
)
def test_the_suits_of_playing_cards_are_red_and_black(read, suits):
    cards = read("suit,value\n" + "".join(f"{suit},7\n" for suit in suits.split())).cards
    assert [card.colour for card in cards] == ["#b22222"] * 2 + ["#000000"] * 2


@pytest.mark.parametrize(
    ("suit", "is_slip"), [("Baest", True), ("Beasts", True), ("beast", False), ("Blast", False)]
)
def test_a_type_that_is_nearly_another_is_named(read, suit, is_slip):
    found = read(f"suit,title\nBeast,A\nBeast,B\n{suit},C").findings
    assert [one.message.key for one in found] == ["cards.similar_types"] * is_slip


def test_fire_is_red_and_water_blue(read):
    assert [card.colour for card in read("suit,value\nFire,1\nآب,1").cards] == ["#b22222", "#4169e1"]


def test_backs_that_are_icons_have_colours_of_their_own(read):
    assert len({card.back.colour for card in read("title,back\nA,{sun}\nB,{coin}").cards} - {None}) == 2


def test_a_card_called_total_after_two_others_is_printed(read):
    design = read("title,value\nHalf,1\nDouble,2\nTotal,3")
    assert (len(design.cards), codes(design)) == (3, ["ambiguous-input"])


def test_a_red_word_is_dark_enough_to_read(tmp_path):
    (path := tmp_path / "deck.csv").write_text('title,text\nA,Deal <span style="color:red">3 damage</span>')
    assert validate(path, lang="en", part="cards").findings == []


def test_longer_names_with_fire_have_colours_of_their_own(read):
    assert len({card.colour for card in read("suit,value\nFire Mage,1\nFire Beast,1").cards}) == 2
