"""Where lines break, and which side a sign is on."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.geometry.plane import MM_PER_POINT, Rect
from generator.scene.nodes import Shape, Symbol
from generator.scene.palette import INK
from generator.scene.paths import circle
from generator.scene.typeset import Paragraph, Span, Style
from generator.targets import read_design
from generator.text.fonts import bundled_font
from generator.text.lines import elongations
from tests.plain_kit import edition

SETTER = edition().typesetter
BODY = Style(10)
EM = BODY.size * MM_PER_POINT
PERSIAN = (
    "هر بازیکن در نوبت خود یک کارت از دستش بازی می‌کند و سپس از دستهٔ برداشت کارت تازه‌ای برمی‌دارد. "
    "اگر سفری را شروع کنید باید هزینهٔ آن را بپردازید، حتی اگر هیچ امتیازی از آن به دست نیاورید."
)
ENGLISH = "On your turn, play one card from your hand and then draw the top card of the pile or of a discard."


def paragraph(*spans, rtl=False):
    spans = [Span(span, BODY) if isinstance(span, str) else span for span in spans]
    return [Paragraph(spans, rtl, "fa" if rtl else "en")]


def contents(lines):
    return [line.content for line in lines]


def drawn(line):
    return "".join(glyph.text for word in line.words for glyph in word.word.glyphs)


@pytest.mark.parametrize(
    "units",
    [
        ["attack/", "defence/", "movement"],
        ["north–", "south"],
        ["well-", "made"],
        ["Quoi ? ", "« oui » ", "non"],
        ["»Ja« ", "sagt ", "er"],
        ["خوب ، ", "بد ؟"],
        ["请", "使", "用", "A4", "纸", "张。", "「好」"],
        ["2–4 ", "+1/+1 ", "-3 ", "1/2 ", "5\u00a0mm"],
        ["می\u200cشود ", "کارت\u200cها"],
    ],
    ids="".join,
)
def test_a_line_breaks_only_where_unicode_allows(units):
    assert contents(SETTER.lines(paragraph("".join(units)), 0.1)) == [unit.strip(" ") for unit in units]


@pytest.mark.parametrize("breaker", [SETTER.lines, SETTER.even_lines])
def test_a_soft_hyphen_shows_only_at_a_break_and_is_no_part_of_the_text(breaker):
    text = paragraph("Donau\u00addampf\u00adschiff\u00ad")
    assert [drawn(line) for line in breaker(text, 99)] == ["Donaudampfschiff"]
    narrow = breaker(text, 12)
    assert [drawn(line) for line in narrow] == ["Donau-", "dampf-", "schiff"]
    assert contents(narrow) == ["Donau", "dampf", "schiff"]


def test_the_hyphen_must_fit_too():
    width = SETTER.width(paragraph("ab cd")) + 0.01
    assert contents(SETTER.lines(paragraph("ab cd\u00adef"), width)) == ["ab", "cdef"]


def test_an_invisible_break_counts_even_in_a_style_of_its_own():
    text = paragraph("one", Span("\u200b", BODY._replace(italic=True)), "two\u2028three")
    assert contents(SETTER.lines(text, 0.1)) == ["one", "two", "three"]
    assert contents(SETTER.lines(text, 99)) == ["onetwo", "three"]


def test_an_icon_stays_with_its_number_and_its_comma():
    icon = Span("", BODY, Symbol("dot", [Shape(circle(0, 0, 0.5), INK)]))
    lines = SETTER.lines(paragraph("pay 2", icon, ", draw"), 0.1)
    assert [(line.content, len(line.icons)) for line in lines] == [("pay", 0), ("2,", 1), ("draw", 0)]


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("+۲", "+۲"),
        ("-۱", "-۱"),
        ("−۲۰", "−۲۰"),
        ("+2", "+2"),
        ("×۳", "×۳"),
        ("(+۲)", ")+۲("),
        ("+۱/-۱", "+۱/-۱"),
        # Typed the other way round, to get the sign on the left from other programs.
        ("۲+", "+۲"),
        # A range reads from the right, and its hyphen is no sign.
        ("2-4", "4-2"),
    ],
)
def test_a_sign_is_on_the_left_of_its_number_in_persian(typed, seen):
    (line,) = SETTER.lines(paragraph(f"و {typed} و", rtl=True), 99)
    assert (drawn(line), line.content) == (f"و {seen} و", f"و {typed} و")


def test_an_x_between_two_numbers_stays_between_them_in_persian():
    (line,) = SETTER.lines(paragraph("زمین ۲ x ۵ بساز", rtl=True), 99)
    assert "۵ x ۲" in drawn(line)


def test_a_minus_that_is_typed_after_a_persian_number_stands_on_its_left():
    (line,) = SETTER.lines(paragraph("۱۰-", rtl=True), 99)
    assert drawn(line) == "-۱۰"


@pytest.mark.parametrize("typed", ["5+", "۵+", "۲×", "+۵", "-$۳", "-.5"])
def test_a_number_that_stands_alone_keeps_its_sign_where_it_was_typed(typed):
    (line,) = SETTER.lines(paragraph(typed, rtl=True), 99)
    assert drawn(line) == typed


def test_a_sign_in_a_designs_message_is_on_the_left_too():
    persian = edition("fa", read_design({"game": "cities", "text": {"fa": {"title": "و +۲ و"}}}, "mine"))
    (line,) = persian.write(persian.say("title"), Rect(0, 0, 99, 9), BODY).lines
    assert drawn(line) == "و +۲ و"


def test_a_caption_does_not_end_in_a_lone_word():
    width = SETTER.width(paragraph("too late for a")) + 0.01
    assert contents(SETTER.lines(paragraph("too late for a wager"), width)) == ["too late for", "a wager"]


@given(st.floats(38, 120), st.booleans())
def test_a_paragraph_keeps_its_words_and_its_measure_and_ends_with_two_words(width, rtl):
    text = PERSIAN if rtl else ENGLISH
    lines = SETTER.even_lines(paragraph(text, rtl=rtl), width, justify=rtl)
    assert " ".join(contents(lines)) == text
    assert len(lines[-1].content.split()) > 1
    for line in lines:
        last = line.words[-1]
        assert line.x > -1e-5 and line.x + last.x + last.word.advance * last.size < width + 1e-5
        spaces = [b.x - a.x for a, b in zip(line.words, line.words[1:], strict=False) if a.word.text == " "]
        assert all(0.2 * EM < space < 0.6 * EM for space in spaces)


def test_lines_broken_as_a_whole_are_more_even_than_lines_filled_in_turn():
    def unevenness(breaker):
        widths = range(30, 70, 3)
        broken = ((width, breaker(paragraph(ENGLISH), width)) for width in widths)
        return sum((width - line.ink.width) ** 2 for width, lines in broken for line in lines[:-1])

    assert unevenness(SETTER.even_lines) < unevenness(SETTER.lines)


def test_justified_persian_fills_its_lines_with_a_few_kashidas_that_are_not_in_its_text():
    drawn_out = 0
    for width in range(70, 100, 3):
        *lines, last = SETTER.even_lines(paragraph(PERSIAN, rtl=True), width, justify=True)
        assert all(line.x == pytest.approx(0, abs=1e-6) for line in lines)
        for line in [*lines, last]:
            words = [word.word for word in line.words if word.word.text != " "]
            long = [n for n, word in enumerate(words) if any(not glyph.text for glyph in word.glyphs)]
            assert len(long) <= (0 if line is last else 2) and not any(n + 1 in long for n in long)
            assert "\u0640" not in line.content + drawn(line)
            drawn_out += len(long)
    assert drawn_out > 5


def test_bold_type_takes_no_kashida():
    regular, bold = (bundled_font(name).shape("شروع", True, "fa") for name in ("regular", "bold"))
    assert elongations(regular, "fa")[1] and not elongations(bold, "fa")[1]


def test_a_line_before_a_line_feed_is_not_justified():
    text = "یک کارت بازی کنید و یک کارت بردارید"
    width = SETTER.width(paragraph(text, rtl=True)) + 3
    first, _ = SETTER.even_lines(paragraph(f"{text}\n{text}", rtl=True), width, justify=True)
    assert first.x == pytest.approx(3)


def test_a_line_that_cannot_be_justified_still_takes_the_words_that_fit():
    text = "لعبتان: هذه لعبة اللاعبَين. أما سميّتها ذات المزادات فاسمها «المتنافسون»."
    whole = SETTER.width(paragraph(text, rtl=True))
    for percent in range(88, 100):
        first, *_ = SETTER.even_lines(paragraph(text, rtl=True), whole * percent / 100, justify=True)
        assert len(first.content.split()) > 5
