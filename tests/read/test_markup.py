"""Tags, entities and strikethrough in a cell."""

import pytest

from generator.read.markdown.cells import rich_text
from generator.read.markdown.model import Run


@pytest.mark.parametrize(
    ("cell", "runs"),
    [
        ("Gain ~~2~~3", [Run("Gain "), Run("2", struck=True), Run("3")]),
        ("a<s>b</s><U>c</U>", [Run("a"), Run("b", struck=True), Run("c", underlined=True)]),
        ("<b>a <i>b</i></b>", [Run("a ", True), Run("b", True, True)]),
        ('<span style="color: Red;">**3**</span>', [Run("3", True, colour="#ff0000")]),
        ("<span style='color:rgb(0, 0, 255);font-weight:bold'>a</span>", [Run("a", True, colour="#0000ff")]),
        (
            "<color=blue>a</color><font color=#123>b</font>",
            [Run("a", colour="#0000ff"), Run("b", colour="#112233")],
        ),
        ("ice&nbsp;cap &amp; &lt;b&gt;", [Run("ice\u00a0cap & <b>")]),
        ("<u>{coin}</u>", [Run("", icon="coin", underlined=True)]),
        ("**gold*gems**", [Run("gold*gems", True)]),
    ],
)
def test_what_a_web_page_would_show_is_read(cell, runs):
    assert rich_text(cell, str) == ((tuple(runs),), ())


@pytest.mark.parametrize(
    "cell", ["<name> wins", "<a player>", "a<b and c>d", "R&D; 1~3 ~ 5", "<i>", "2 <P>", "<3 or >5"]
)
def test_what_only_looks_like_a_tag_is_text(cell):
    assert rich_text(cell, str) == (((Run(cell),),), ())


@pytest.mark.parametrize(
    "cell",
    ["H<sub>2</sub>O", '<img src="a.png">', "<color=bleu>a</color>", '<span style="font-size:9pt">a</span>'],
)
def test_a_tag_that_cannot_be_followed_prints_as_typed_with_a_warning(cell):
    text, (finding,) = rich_text(cell, str)
    assert (text, finding.code, finding.severity) == (((Run(cell),),), "unknown-markup", "warning")
