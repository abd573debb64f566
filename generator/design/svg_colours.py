"""Rewrites the colours that design programs write and resvg does not know, which it would draw black."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

_HOLD_COLOURS = ("style", "fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
#: One argument of a function, which may itself be a function of plain values.
_ARGUMENT = r"(?:[^(),]|\([^()]*+\))++"
_DEFINITION = re.compile(r"(?<![\w-])(--[\w-]++)\s*+:([^;}]{1,100})")
_VARIABLE = re.compile(rf"var\(\s*+(--[\w-]++)\s*+(?:,({_ARGUMENT}))?\)")
#: Each has its sRGB colour, or its colour for a light ground, beside it or first in it.
_FOR_A_PRESS = re.compile(r"(?:icc-color|device-cmyk)\([^()]*+\)")
_LIGHT_OR_DARK = re.compile(rf"light-dark\(({_ARGUMENT}),{_ARGUMENT}\)")
_CSS_4 = re.compile(r"\b(?:color|oklab|oklch|lab|lch|hwb|rgba?|hsla?)\([^(),]*+\)")
_BACKGROUND = re.compile(r"(?<![\w-])background(?:-color)?\s*:\s*(#\w+|\w+\([^()]*\)|\w+)\s*(?:;|$)")


def settle_colours(root: Element) -> None:
    """`root` has a `viewBox`. A variable has one value throughout: the first that is given."""
    variables = dict(reversed(_DEFINITION.findall(";".join(_styles(root)))))

    def plain(css: str) -> str:
        if "(" not in css:
            return css
        css = _VARIABLE.sub(lambda found: variables.get(found[1]) or found[2] or found[0], css)
        return _CSS_4.sub(_as_hex, _LIGHT_OR_DARK.sub(r"\1", _FOR_A_PRESS.sub("", css))).strip()

    for element in root.iter():
        element.attrib.update({name: plain(css) for name, css in element.items() if name in _HOLD_COLOURS})
        if element.tag == "style":
            element.text = plain(element.text or "")
    ground = _BACKGROUND.search(root.get("style", ""))
    if ground and ground[1] not in ("none", "transparent", "initial", "inherit", "unset"):
        x, y, width, height = root.attrib["viewBox"].replace(",", " ").split()
        style = f"fill:{ground[1]};stroke:none"
        root.insert(0, Element("rect", x=x, y=y, width=width, height=height, style=style))


def _styles(root: Element) -> Iterator[str]:
    for element in root.iter():
        yield element.text or "" if element.tag == "style" else element.get("style", "")


def _as_hex(found: re.Match[str]) -> str:
    from coloraide import Color

    try:
        return Color(found[0]).convert("srgb").to_string(hex=True, fit="clip")
    except ValueError:
        return found[0]
