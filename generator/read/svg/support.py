"""Walks what a drawing shows, and lists whatever of it we cannot draw as a browser does.

templates/svg.toml says what we can. Text is mended on the way, since resvg knows no right-to-left
paragraph, and loses the characters that its first font lacks.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from xml.etree.ElementTree import Element

import uharfbuzz as hb

from generator.read.svg.css import KNOWN, UNKNOWN
from generator.resources import FONTS

_ELEMENTS, _UNSHOWN = (frozenset(KNOWN[key].split()) for key in ("elements", "unshown_elements"))
_PATTERNS = KNOWN["properties"] | KNOWN["text_properties"] | KNOWN["attributes"]
_PAINTS = ("fill", "stroke")
_MARKERS = ("marker-start", "marker-mid", "marker-end")
_NO_FIRST_HANDLE = re.compile(r"\s*m\s*([-\d.]+)[\s,]+([-\d.]+)\s*(s|c\s*(0[\s,]+0|\1[\s,]+\2)[\s,-])")
_LINK = re.compile(r"url\((#[^)]*)\)")
#: Finds a transform that turns, skews or flips. What lies in one has it in force as `_TURNED`.
_TURNS = re.compile(
    r"(rotate|skew.)\s*\(\s*-?[0.]*[1-9]|scale\s*\([^)]*-|matrix\s*\((?!\s*[\d.]+([\s,]+-?0(\.0*)?){2}[\s,]+[\d.])"
)
_TURNED = "(turned)"
_BOLD_ABOVE = 500
_BASELINES = ("dominant-baseline", "alignment-baseline")
_USUAL_FAMILY = "Vazirmatn"
#: They choose between a symbol and its emoji, and need no glyph.
_SELECTORS = "\ufe0e\ufe0f"
_RIGHT_TO_LEFT = "\N{RIGHT-TO-LEFT EMBEDDING}"
_OTHER_END = {"start": "end", "end": "start"}
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

#: The attributes of an element, over those of the elements that it is drawn in.
_InForce = Mapping[str, str]


class Support:
    """`root` has had its CSS applied. A dictionary of `None` is a set that keeps its order."""

    def __init__(self, root: Element) -> None:
        #: Elements, properties and values, as SVG spells them.
        self.unsupported: dict[str, None] = {}
        #: Names such as `#sword` that no element has, and characters that none of our fonts has.
        self.missing_links: dict[str, None] = {}
        self.missing_characters: dict[str, None] = {}
        self._root, self._seen = root, set[Element]()
        self._named: dict[str, Element] = {}
        for element in root.iter():
            # A browser takes the first of a name, and resvg the last.
            if self._named.setdefault(f"#{element.get('id')}", element) is not element:
                element.attrib.pop("id", None)
        if {"transform", "transform-origin"} <= root.attrib.keys():
            self.unsupported["<svg transform-origin>"] = None
        self._waiting: list[tuple[Element, _InForce]] = [(root, {})]
        while self._waiting:
            self._visit(*self._waiting.pop())

    def _visit(self, element: Element, outer: _InForce) -> None:
        if element.get("display") == "none" and element.tag not in _UNSHOWN:
            return
        in_force = self._check(element, outer)
        if element.tag == "text":
            if element not in self._seen:
                self._seen.add(element)
                self._set_text(element, in_force, None)
        else:
            self._waiting += [(child, in_force) for child in _shown_children(element)][::-1]

    def _check(self, element: Element, outer: _InForce) -> _InForce:
        """Notes what is wrong with the element, follows its links, and gives what is in force in it."""
        if element.tag in ("rect", "circle", "ellipse"):  # A browser gives these no markers, and resvg does.
            element.attrib |= dict.fromkeys(_MARKERS, "none")
        in_force = {**outer, **{name: value for name, value in element.items() if value != "inherit"}}
        if element.tag not in _ELEMENTS:
            self.unsupported[f"<{element.tag}>"] = None
        self.unsupported |= dict.fromkeys(element.attrib.pop(UNKNOWN, "").splitlines())
        for name in KNOWN["not_on"].get(element.tag, ()):
            if element.get(name, "none") not in ("1", "none"):
                self.unsupported[f"<{element.tag} {name}>"] = None
        if element.get("type") == "saturate" and not re.fullmatch(
            r"1(\.0*)?|0|0?\.\d+", element.get("values", "1")
        ):
            self.unsupported[f"saturate: {element.get('values')}"] = None
        if _TURNS.search(element.get("transform", "")):
            in_force[_TURNED] = element.tag
        if _TURNED in in_force and self._has_direction(element.get("filter", "")):
            self.unsupported["filter + transform"] = None
        self._check_markers(element, in_force)
        for name, value in element.items():
            other = KNOWN["matters_with"].get(name)
            if name not in KNOWN["text_properties"] and (not other or in_force.get(other, "none") != "none"):
                self._check_value(name, value)
        for name, value in list(element.items()):
            is_link = name == "href" and value.startswith("#") and element.tag != "a"
            for link in [value] if is_link else _LINK.findall(value) if name in _PATTERNS else ():
                self._follow(element, name, link, in_force)
        return in_force

    def _check_markers(self, element: Element, in_force: _InForce) -> None:
        """resvg turns, counts and clips some markers otherwise than a browser does."""
        for name in _MARKERS if element.tag in ("path", "polygon", "polyline", "line") else ():
            for link in _LINK.findall(in_force.get(name, "")):
                if (marker := self._named.get(link)) is None:
                    continue
                path, turns = element.get("d", "").lower(), marker.get("orient", "").startswith("auto")
                if turns and (element.tag == "polygon" or "z" in path):
                    self.unsupported["orient: auto + a closed path"] = None
                if turns and name == "marker-start" and _NO_FIRST_HANDLE.match(path):
                    self.unsupported["orient: auto + a curve with no first handle"] = None
                if name == "marker-mid" and "a" in path:
                    self.unsupported["marker-mid + an arc"] = None
                if _is_clipped_unevenly(marker):
                    self.unsupported["<marker viewBox>"] = None

    def _has_direction(self, effects: str) -> bool:
        """Such as a shadow has. resvg does not turn it with its element."""
        steps = [step for link in _LINK.findall(effects) for step in self._named.get(link, ())]
        moves = (step.get(axis, "0").strip("-0.") for step in steps for axis in ("dx", "dy"))
        return (
            "drop-shadow" in effects or any(moves) or any(step.tag in ("feImage", "feTile") for step in steps)
        )

    def _check_value(self, name: str, value: str) -> None:
        if name in _PATTERNS and value.strip() not in ("inherit", "") and not _is_drawn(name, value.strip()):
            self.unsupported[f"{name}: {value}"] = None

    def _follow(self, element: Element, name: str, link: str, in_force: _InForce) -> None:
        if (target := self._named.get(link)) is None:
            if element.tag in ("use", "textPath") or (name in _PAINTS and element.attrib[name].endswith(")")):
                self.missing_links[link] = None
            elif name == "filter":  # A browser draws the element without it, and resvg draws nothing.
                element.attrib[name] = "none"
        elif element.tag == "use" and name == "href":
            self._waiting.append((target, in_force))
        elif target not in self._seen:
            self._seen.add(target)
            self._waiting.append((target, self._root.attrib))

    def _set_text(self, element: Element, in_force: _InForce, line: list[str] | None) -> None:
        """`line` holds the direction of the line that is being set, from its first letter on."""
        if line is None or element.tag == "textPath" or {"x", "y"} & element.attrib.keys():
            line = []
        anchor = in_force.get("text-anchor", "start")
        is_reversed = in_force.get("direction") == "rtl"
        element.set("text-anchor", _OTHER_END.get(anchor, anchor) if is_reversed else anchor)
        if in_force.get("white-space", "").startswith("pre"):
            element.set(_SPACE, "preserve")
        if lines := element.get("text-decoration-line", "").replace("none", ""):
            element.set("text-decoration", lines)
        if (weight := in_force.get("font-weight", "")).isdecimal():
            element.set("font-weight", "bold" if int(weight) > _BOLD_ABOVE else "normal")
        # resvg does not inherit these.
        element.attrib |= {name: in_force[name] for name in _BASELINES if name in in_force}
        element.set("font-family", _our_family(in_force) or _USUAL_FAMILY)
        element.text, children = self._runs(element.text, in_force, line)
        for child in element:
            if child.tag not in _UNSHOWN and child.get("display") != "none":
                self._set_text(child, self._check(child, in_force), line)
            child.tail, spans = self._runs(child.tail, in_force, line)
            children += [child, *spans]
        element[:] = children

    def _runs(
        self, text: str | None, in_force: _InForce, line: list[str]
    ) -> tuple[str | None, list[Element]]:
        """The text up to its first character in another font, and a span for each run of those."""
        if not text or text.isspace():
            return text, []
        for name in KNOWN["text_properties"]:
            self._check_value(name, in_force.get(name, ""))
        if not (family := _our_family(in_force)):
            family, self.unsupported[f"font-family: {in_force['font-family']}"] = _USUAL_FAMILY, None
        line.append(direction := in_force.get("direction", "ltr"))
        if line == ["rtl"]:
            text = re.sub(r"^\s*", rf"\g<0>{_RIGHT_TO_LEFT}", text)
        elif direction != line[0]:
            self.unsupported["<tspan direction>"] = None
        start, spans = "", list[Element]()
        for its_family, run in groupby(text, lambda character: self._font_for(character, family)):
            if its_family != family:
                spans.append(Element("tspan", {"font-family": its_family}))
                spans[-1].text = "".join(run)
            elif spans:
                spans[-1].tail = "".join(run)
            else:
                start = "".join(run)
        return start, spans

    def _font_for(self, character: str, family: str) -> str:
        if character.isspace() or unicodedata.category(character) == "Cf" or character in _SELECTORS:
            return family
        found = next(
            (name for name in (family, *KNOWN["fonts"]) if ord(character) in _characters_of(name)), ""
        )
        if not found:
            self.missing_characters[character] = None
        return found or family


def _is_clipped_unevenly(marker: Element) -> bool:
    """Whether it is clipped, and its `viewBox` has another shape than its own."""
    if marker.get("overflow") in ("visible", "auto") or marker.get("preserveAspectRatio") == "none":
        return False
    with suppress(ValueError):
        _, _, width, height = map(float, marker.get("viewBox", "").replace(",", " ").split())
        across, down = (float(marker.get(side, "3")) for side in ("markerWidth", "markerHeight"))
        return not math.isclose(width * down, height * across, rel_tol=0.02)
    return False


def _our_family(in_force: _InForce) -> str | None:
    names = (name.strip("\"' ").lower() for name in in_force.get("font-family", _USUAL_FAMILY).split(","))
    return next(filter(None, map(KNOWN["families"].get, names)), None)


def _shown_children(element: Element) -> Iterator[Element]:
    for child in element:
        # Browsers no longer ask this. An editor's own elements, which they skip, have a namespace.
        child.attrib.pop("requiredFeatures", None)
        languages = {name.strip()[:2] for name in child.get("systemLanguage", "en").split(",")}
        is_wanted = "en" in languages and child.get("requiredExtensions", "xhtml").endswith("xhtml")
        if is_wanted and child.tag not in _UNSHOWN and not child.tag.startswith("{"):
            yield child
            # resvg goes on to what stands in for a `foreignObject`.
            if element.tag == "switch" and child.tag != "foreignObject":
                return


@lru_cache(4096)
def _is_drawn(name: str, value: str) -> bool:
    pattern = _PATTERNS[name]
    for kind, its_pattern in reversed(KNOWN["types"].items()):
        pattern = pattern.replace(f"{{{kind}}}", f"(?:{its_pattern})")
    return bool(re.fullmatch(pattern, value, re.DOTALL))


@cache
def _characters_of(family: str) -> frozenset[int]:
    return frozenset(hb.Face(hb.Blob((FONTS / KNOWN["fonts"][family]).read_bytes())).unicodes)
