"""A drawing prints as a browser shows it, or gets a finding that names what cannot be drawn."""

import base64
import io

import pytest
from PIL import ExifTags, Image, ImageFilter, ImageOps

from generator.errors import PrintplayError
from generator.read.svg import read_svg
from generator.resources import FONTS
from tests.browser import chromium
from tests.pictures import (
    GROUND,
    QUARTERS,
    distance,
    page_with,
    pdf_with,
    printed,
    quartered,
    quarters_of,
    stray_pixels,
)
from tests.readers import pdf_picture

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
LEFT, RIGHT = '<rect width="50" height="100" {}/>', '<rect x="50" width="50" height="100" {}/>'
BOTH = LEFT.format('class="a"') + RIGHT.format('class="b"')
SHADOW = '<filter id="f"><feDropShadow dx="9" dy="0" stdDeviation="0"/></filter>'
MARKED = '<marker id="m" {}><path d="M0 0H3V3z"/></marker><path d="M9 9{}" marker-mid="url(#m)"/>'


def styled(css, body=BOTH):
    return f"<style>{css}</style><g>{body}</g>"


#: Each with the colours of its left and right halves.
COLOURED = {
    "scoped variables": (
        styled(
            "rect { fill: var(--c) }",
            f'<g style="--c:red">{LEFT.format("")}</g><g style="--c:blue">{RIGHT.format("")}</g>',
        ),
        [RED, BLUE],
    ),
    "variables through use": (
        '<symbol id="s">' + LEFT.format('style="fill:var(--c)"') + '</symbol><g id="g"><use href="#s"/></g>'
        '<use href="#g" style="--c:red"/><use href="#g" x="50" style="--c:blue"/>',
        [RED, BLUE],
    ),
    "variables of variables": (
        styled(
            "g { --a: var(--b); --b: red; --c: var(--c) } .a { fill: var(--a) } .b { fill: var(--c, blue) }"
        ),
        [RED, BLUE],
    ),
    "selectors": (styled("g > :is(.a) { fill: red } rect:not(.a):last-child { fill: blue }"), [RED, BLUE]),
    "important": (styled(".a { fill: red !important } g rect.a, .b { fill: BLUE }"), [RED, BLUE]),
    "media": (
        styled(
            "@media screen { .a { fill: red } } @media (prefers-color-scheme: dark) { rect { fill: #fff } }"
        ),
        [RED, BLACK],
    ),
    "mixed colours": (
        styled(".a { fill: color-mix(in srgb, red 25%, blue) } .b { fill: hsl(240deg, 100%, 50%) }"),
        [(64, 0, 191), BLUE],
    ),
    "a share of opacity": (styled(".a { fill: rgba(0, 0, 0, 50%) }"), [(100, 100, 100), BLACK]),
    "a transform in CSS": (
        styled(".a { fill: red; transform: translateX(50px) } .b { fill: none }"),
        [GROUND, RED],
    ),
    "a transform in CSS that lacks its units": (
        styled(".a { fill: red; transform: translate(50, 0) } .b { fill: none }"),
        [RED, GROUND],
    ),
    "a rectangle has no markers": (
        '<marker id="m" overflow="visible"><circle r="200"/></marker>'
        + f'<g style="marker:url(#m)" fill="red">{LEFT.format("")}</g>',
        [RED, GROUND],
    ),
    "the first of a name": (
        "<defs>" + LEFT.format('id="a" fill="red"') + RIGHT.format('id="a"') + '</defs><use href="#a"/>',
        [RED, GROUND],
    ),
    "a language": (
        "<switch>" + LEFT.format('systemLanguage="en" fill="red"') + RIGHT.format("") + "</switch>",
        [RED, GROUND],
    ),
    "a missing filter": (LEFT.format('fill="red" filter="url(#gone)"'), [RED, GROUND]),
    "what an editor leaves": (
        styled("rect { -inkscape-stroke: none; font-style: italic; vector-effect: non-scaling-stroke }")
        + '<defs><feConvolveMatrix/></defs><g display="none"><foreignObject/></g>',
        [BLACK, BLACK],
    ),
}
LINES = {
    "right to left": '<text x="95" y="50" direction="rtl">HP حمله <tspan fill="red">قوی</tspan>!</text>',
    "lines from Inkscape": '<text x="95" y="30" style="direction:rtl;text-anchor:start" xml:space="preserve">'
    '<tspan x="95" y="30">سلام ۳.</tspan><tspan x="95" y="70">d6 بریز</tspan></text>',
    "the end of a right-to-left line": '<text x="5" y="50" direction="rtl" text-anchor="end">'
    "\n  گرگ!\n</text>",
    "symbols": '<text x="5" y="50">♥ fi → 3</text><text x="5" y="80">سلام ★ لا</text>',
    "a shorthand": '<text x="50" y="50" style="font: 650 20px/1.2 Vazirmatn" text-anchor="end">Bo</text>',
    "a baseline": '<g dominant-baseline="central"><text x="5" y="50">Mid <tspan>dle</tspan></text></g>',
    "kept spaces": '<text x="5" y="50" style="white-space:pre">a     b</text>',
    "a length": '<text x="5" y="50" textLength="90" lengthAdjust="spacingAndGlyphs">Wide</text>',
    "a path": '<path id="p" d="M5 80Q50 0 95 80" fill="none"/>'
    '<text><textPath href="#p">On a curve</textPath></text>',
    "dashes in ems": '<path d="M0 50H100" stroke="red" stroke-width="9" stroke-dasharray="1em .5em"/>',
    "a shadow": SHADOW + '<circle cx="50" cy="50" r="40" fill="red" filter="url(#f)" transform="scale(.9)"/>',
}
UNSUPPORTED = {
    "<foreignObject>": '<foreignObject width="9" height="9"></foreignObject>',
    "vector-effect: non-scaling-stroke": '<g stroke="red">'
    + LEFT.format('vector-effect="non-scaling-stroke"')
    + "</g>",
    "pathLength: 4": LEFT.format('pathLength="4" stroke="red" stroke-dasharray="1"'),
    "clip-path: circle(40%)": styled(".a { clip-path: circle(40%) }"),
    "transform-box: fill-box": styled(".a { transform: rotate(9deg); transform-box: fill-box }"),
    "rotate": styled(".a { rotate: 9deg }"),
    "rx": styled(".a { rx: 9px }"),
    "width: 5vw": '<rect width="5vw" height="9"/>',
    "@supports": styled("@supports (fill: red) { .a { fill: red } }"),
    "@media (min-width: 9px)": styled("@media (min-width: 9px) { .a { fill: red } }"),
    "@font-face": styled("@font-face { font-family: Own; src: url(own.woff) }", '<text y="20">A</text>'),
    "font-family: Papyrus": '<g font-family="Papyrus"><text y="20">A</text></g>',
    "font-style: italic": '<text y="20" style="font: italic 9px Arial">A</text>',
    "<tspan opacity>": '<text y="20"><tspan opacity=".5">A</tspan></text>',
    "<set>": '<rect width="9" height="9"><set attributeName="fill" to="red"/></rect>',
    "<feConvolveMatrix>": '<filter id="f"><feConvolveMatrix/></filter>' + LEFT.format('filter="url(#f)"'),
    "filter + transform": SHADOW + '<g transform="rotate(30)">' + LEFT.format('filter="url(#f)"') + "</g>",
    "stroke-width: -3": LEFT.format('stroke="red" stroke-width="-3"'),
    "stroke-dasharray: 9 -3": LEFT.format('stroke="red" stroke-dasharray="9 -3"'),
    "stroke-linecap: flat": LEFT.format('stroke-linecap="flat"'),
    "fill: rgb(0,50%,255)": LEFT.format('fill="rgb(0,50%,255)"'),
    "display: contents": LEFT.format('display="contents"'),
    "filter: blur(5)": LEFT.format('filter="blur(5)"'),
    "x: 20.": LEFT.format('x="20."'),
    "d: M9. 9H90V90z": '<path d="M9. 9H90V90z"/>',
    "points: 9 9 90 9 x": '<polygon points="9 9 90 9 x"/>',
    "viewBox: 0 0 0 50": '<svg viewBox="0 0 0 50"/>',
    "orient: auto + a closed path": MARKED.format('orient="auto"', "H90V90z"),
    "orient: auto + a curve with no first handle": MARKED.replace("mid", "start").format(
        'orient="auto"', "c0 0 9 50 80 80"
    ),
    "marker-mid + an arc": MARKED.format("", "A30 30 0 1 1 50 80"),
    "<marker viewBox>": MARKED.format('viewBox="0 0 9 3"', "H90V90"),
    "<marker opacity>": MARKED.format('opacity=".3"', "H90V90"),
    "#sword": '<use href="#sword"/>',
    "#gold": LEFT.format('fill="url(#gold)"'),
}


def document(body, more=""):
    size = 'width="200" height="200" viewBox="0 0 100 100" font-family="Vazirmatn, DejaVu Sans"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {more}>{body}</svg>'


@pytest.fixture
def drawing(tmp_path):
    def write(body, more=""):
        (tmp_path / "a.svg").write_text(document(body, more), encoding="utf-8")
        return tmp_path / "a.svg"

    return write


def seen(path, dpi=100):
    page, codes = page_with(path)
    assert set(codes) <= {"picture-rasterised"}
    return pdf_picture(pdf_with(page), dpi=dpi)


def inked(picture):
    return ImageOps.invert(picture.convert("L")).point(lambda level: 255 * (level > 128)).getbbox()


@pytest.mark.parametrize("kind", COLOURED)
def test_css_is_applied_as_in_a_browser(drawing, kind):
    body, halves = COLOURED[kind]
    assert distance(quarters_of(seen(drawing(body)))[:2], halves) <= 1


@pytest.mark.parametrize("turn", ['transform="matrix(-1,0,0,1,0,0)"', 'style="transform: rotate(180deg)"'])
def test_a_transform_of_the_whole_drawing_is_about_its_middle(drawing, turn):
    assert quarters_of(seen(drawing(LEFT.format('fill="red"'), turn)))[:2] == [GROUND, RED]


def test_dashes_may_be_in_ems(drawing):
    picture = seen(drawing(LINES["dashes in ems"]))
    assert [picture.getpixel((x, 50)) for x in (8, 20, 30)] == [RED, GROUND, RED]


def test_a_right_to_left_line_starts_at_its_right(drawing):
    picture = seen(
        drawing('<text x="95" y="50" direction="rtl"><tspan fill="red">HP</tspan> حمله قوی</text>')
    )
    red = [x for x in range(100) for y in range(100) if distance([picture.getpixel((x, y))], [RED]) < 60]
    assert 70 < min(red) < max(red) < 96
    assert 0 < inked(picture)[0] < 30


@pytest.mark.parametrize("text", ["♥", "fi → لا ♥"])
def test_a_symbol_comes_from_the_font_that_has_it(drawing, text):
    body = f'<text x="95" y="50" text-anchor="end" font-size="20" fill="none">{text}</text>'
    picture = seen(drawing(body.replace("♥", '<tspan fill="black">♥ </tspan>')))
    assert sum(picture.convert("L").histogram()[:60]) > 80


def test_a_character_that_no_font_has_is_an_error(drawing, tmp_path):
    drawing('<text y="50">Fire 火</text><text display="none">水</text>')
    (finding,) = printed(tmp_path, "title,image\nA,a.svg\n")[1].findings
    assert (finding.code, finding.severity) == ("missing-glyph", "error")
    assert '"a.svg" has characters that our fonts lack: 火 (U+706B).' in str(finding.message)


@pytest.mark.parametrize("name", UNSUPPORTED)
def test_what_cannot_be_drawn_is_named(drawing, name):
    svg = read_svg(path := drawing(UNSUPPORTED[name]))
    assert svg.unsupported + svg.missing_links == [name]
    assert "unsupported-svg" in page_with(path)[1]


def test_an_unsupported_drawing_fails_a_strict_build(drawing, tmp_path):
    drawing(BOTH + UNSUPPORTED["<foreignObject>"])
    report = printed(tmp_path, "title,image\nA,a.svg\n", strict=True)[1]
    assert not report.ok
    assert '"a.svg" uses <foreignObject>' in str(report.findings[0].message)


def test_an_embedded_photo_is_upright(drawing):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 3
    quartered((40, 40)).rotate(180).save(file := io.BytesIO(), "JPEG", exif=exif, subsampling=0, quality=95)
    link = "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()
    picture = seen(drawing(f'<image width="100" height="100" href="{link}"/>'))
    assert distance(quarters_of(picture), QUARTERS) <= 6


def nested_markers(levels):
    steps = "l.1 .1" * 20
    marker = (
        '<marker id="m{}" overflow="visible"><path d="M0 0{}" stroke="red" marker-mid="url(#m{})"/></marker>'
    )
    markers = "".join(marker.format(level + 1, steps, level) for level in range(levels))
    return f'{markers}<path d="M9 9{steps}" marker-mid="url(#m{levels})"/>'


@pytest.mark.parametrize(
    ("body", "limit", "value", "unit"),
    [
        (
            '<filter id="f"><feMorphology radius="30"/></filter>' + LEFT.format('filter="url(#f)"'),
            "MOST_SECONDS",
            1,
            "second",
        ),
        pytest.param(nested_markers(7), "MOST_MEGABYTES", 150, "MB", marks=pytest.mark.sweep),
    ],
    ids=["time", "memory"],
)
def test_a_drawing_that_costs_too_much_is_refused_with_its_row(
    drawing, tmp_path, monkeypatch, body, limit, value, unit
):
    monkeypatch.setattr(f"generator.bounded.{limit}", value)
    drawing(body)
    with pytest.raises(PrintplayError, match=rf"a\.svg \(row 2\).*limit of {value} {unit}"):
        printed(tmp_path, "image\na.svg\n")


@pytest.mark.sweep
def test_filters_that_would_take_minutes_are_refused_before_their_time_is_up(drawing, tmp_path, monkeypatch):
    monkeypatch.setattr("generator.bounded.MOST_SECONDS", 60)  # Here. The helper's forecast keeps its own 20.
    drawing('<filter id="f"><feMorphology radius="10"/></filter>' + LEFT.format('filter="url(#f)"'))
    with pytest.raises(PrintplayError, match="limit of 20 seconds"):
        printed(tmp_path, "image\na.svg\n")


@pytest.mark.sweep
def test_what_gets_no_finding_looks_as_in_chromium(drawing):
    faces = [
        ("Vazirmatn", 400, "Vazirmatn-Regular"),
        ("Vazirmatn", 700, "Vazirmatn-Bold"),
        ("DejaVu Sans", 400, "DejaVuSans-Symbols"),
    ]
    fonts = "".join(
        f"@font-face {{ font-family: '{family}'; font-weight: {weight}; "
        f"src: url(data:font/ttf;base64,{base64.b64encode((FONTS / f'{file}.ttf').read_bytes()).decode()}) }}"
        for family, weight, file in faces
    )
    strays = {}
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 200, "height": 200})
        page.set_content(f'<style>{fonts}</style><body style="margin:0;background:rgb{GROUND}">')
        page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
        for kind, body in ({kind: body for kind, (body, _) in COLOURED.items()} | LINES).items():
            page.evaluate(
                "(svg) => { document.body.innerHTML = svg }",
                document(body, 'text-rendering="geometricPrecision"'),
            )
            theirs = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            pair = (
                picture.convert("L").convert("RGB").filter(ImageFilter.BoxBlur(1))
                for picture in (theirs, seen(drawing(body), 200))
            )
            strays[kind] = stray_pixels(*pair)
    assert {kind: count for kind, count in strays.items() if count > 40} == {}
