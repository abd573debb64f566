"""Applies an SVG's CSS as a browser does, and leaves each element's own properties as its attributes.

resvg itself knows only simple selectors, no variables, and few of the ways to write a colour.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from PIL.ImageColor import colormap, getrgb

from generator.resources import bundled_toml

KNOWN = bundled_toml("svg.toml")
#: An element's attribute for the CSS on it that we do not know, with a line for each name.
UNKNOWN = "data-unknown-css"
_PROPERTIES = KNOWN["properties"].keys() | KNOWN["text_properties"].keys()
_ATTRIBUTES = _PROPERTIES - set(KNOWN["css_only"].split())
_REPLACED = _PROPERTIES | {"style", "class", "marker", "font"}
_IDLE = frozenset(KNOWN["idle_properties"].split())
_COLOURS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color")
#: resvg reads these only from `style`.
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font-kerning")
#: Scripts write these for a value that they lack, and a browser skips them.
_NO_VALUE = ("", "null", "undefined", "NaN")
_COLOUR_FUNCTIONS = ("color", "oklab", "oklch", "lab", "lch", "hwb", "rgb", "rgba", "hsl", "hsla")
_FONT = re.compile(r"((?:(?:[a-z-]+|\d+)\s+)*)([\d.]+[a-z%]+)(?:\s*/\s*\S+)?\s+(.+)", re.DOTALL)
_MIXED = re.compile(r"\s*(?:([\d.]+)%)?\s*(.*?)\s*(?:([\d.]+)%)?\s*", re.DOTALL)

#: A property, its value, and whether that is `!important`.
_Declaration = tuple[str, str, bool]


class _Unset(Exception):
    """A value names a variable that has none, so the property is as if it were not given."""


def apply_css(root: Element) -> list[str]:
    """Gives the addresses of the style sheets that it imports."""
    sheets = _Sheets(root)
    declared = dict(map(sheets.cascade, cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()))
    # The drawing's size on a page is not its own to say.
    declared[root] = {
        name: value for name, value in declared[root].items() if name not in ("width", "height")
    }
    named = {f"#{element.get('id')}": element for element in reversed(declared)}
    as_read = {element: element.attrib for element in declared}
    has_variables = any(name.startswith("--") for own in declared.values() for name in own)

    def copy_of(element: Element) -> Element:
        copy = Element(element.tag, {name: value for name, value in as_read[element].items() if name != "id"})
        copy.text, copy.tail, declared[copy] = element.text, element.tail, declared[element]
        copy.extend(map(copy_of, element))
        return copy

    copies, waiting = Element("defs"), [(root, dict[str, str]())]
    while waiting:
        element, inherited = waiting.pop()
        variables = _variables(declared[element], inherited)
        _write(element, declared[element], variables)
        waiting += [(child, variables) for child in element]
        # What a `use` shows has the variables of that `use`, so each gets a copy of its own.
        if (
            has_variables
            and element.tag == "use"
            and (used := named.get(element.get("href", ""))) is not None
        ):
            copies.append(copy := copy_of(used))
            copy.set("id", name := f"printplay-copy-{len(copies)}")
            element.set("href", f"#{name}")
            waiting.append((copy, variables))
    root.append(copies)
    root.set(UNKNOWN, "\n".join([*root.get(UNKNOWN, "").splitlines(), *sheets.unknown]))
    return sheets.imports


class _Sheets:
    """Takes the rules out of a document's `style` elements."""

    def __init__(self, root: Element) -> None:
        self._matcher = cssselect2.Matcher()
        self.unknown: list[str] = []
        self.imports: list[str] = []
        self._idle_rules = ("keyframes", "charset", "page", *["font-face"] * (root.find(".//text") is None))
        for style in root.iter("style"):
            if style.get("type", "") in ("", "text/css") and self._holds(style.get("media", "")):
                self._add(tinycss2.parse_stylesheet("".join(style.itertext()), True, True))
            style.text = None

    def cascade(self, wrapper: Any) -> tuple[Element, dict[str, str]]:
        """An element, and the winning value of each property that it declares."""
        element: Element = wrapper.etree_element
        declarations = [
            (name, value.strip(), False) for name, value in element.items() if name in _ATTRIBUTES
        ]
        for _, _, pseudo_element, its_own in self._matcher.match(wrapper):
            declarations += () if pseudo_element else its_own
        declarations += _declarations(element.get("style", ""))
        declarations.sort(key=lambda declaration: declaration[2])
        return element, {name: value for name, value, _ in declarations if value not in _NO_VALUE}

    def _add(self, rules: Iterable[Any]) -> None:
        for rule in (rule for rule in rules if rule.type != "error"):
            prelude = tinycss2.serialize(rule.prelude).strip()
            if rule.type == "qualified-rule":
                try:
                    for selector in cssselect2.compile_selector_list(prelude):
                        self._matcher.add_selector(selector, _declarations(tinycss2.serialize(rule.content)))
                except cssselect2.SelectorError:
                    self.unknown.append(prelude)
            elif rule.lower_at_keyword == "import" and "font" in prelude:
                self.unknown += () if "font-face" in self._idle_rules else ["@font-face"]
            elif rule.lower_at_keyword == "import":
                self.imports.append(prelude.removeprefix("url").strip("()\"'"))
            elif rule.lower_at_keyword == "media":
                if self._holds(prelude):
                    self._add(tinycss2.parse_rule_list(rule.content or (), True, True))
            elif not rule.lower_at_keyword.endswith(self._idle_rules):
                self.unknown.append(f"@{rule.lower_at_keyword}")

    def _holds(self, media: str) -> bool:
        queries = [re.split(r"\band\b", query) for query in media.lower().split(",")]
        answers = [[KNOWN["media"].get("".join(part.split())) for part in query] for query in queries]
        if any(None in answer and False not in answer for answer in answers):
            self.unknown.append(f"@media {media}")
        return any(map(all, answers))


@lru_cache(4096)
def _declarations(css: str) -> tuple[_Declaration, ...]:
    found: list[_Declaration] = []
    for item in tinycss2.parse_blocks_contents(css, True, True):
        if item.type == "declaration":
            name = item.name if item.name.startswith("--") else item.lower_name
            value = tinycss2.serialize(item.value).strip()
            found += [(*longhand, item.important) for longhand in _longhands(name, value)]
        elif item.type != "error":
            found.append((f"{tinycss2.serialize(item.prelude).strip()} {{}}", "a nested rule", False))
    return tuple(found)


def _longhands(name: str, value: str) -> list[tuple[str, str]]:
    if name == "marker":
        return [(f"marker-{place}", value) for place in ("start", "mid", "end")]
    if name == "font" and (font := _FONT.fullmatch(value)):
        longhands = dict.fromkeys(("font-style", "font-variant", "font-weight"), "normal")
        for word in set(font[1].split()) - {"normal"}:
            is_weight = re.fullmatch(KNOWN["text_properties"]["font-weight"], word)
            longhands["font-weight" if is_weight else "font-variant" if "caps" in word else "font-style"] = (
                word
            )
        return [*longhands.items(), ("font-size", font[2]), ("font-family", font[3])]
    if name == "transform":
        if re.search(r"(translate|rotate|skew).?\(([^)]*[\s,])?-?[\d.]*[1-9][\d.]*\s*[,)]", value):
            return []  # CSS needs their units, and a browser skips it.
        # As the attribute is written: without units, and with both axes.
        value = re.sub(r"(?<=[\d.])(px|deg)\b", "", value).replace("translateX(", "translate(")
        value = re.sub(r"scaleX\((.*?)\)", r"scale(\1 1)", value)
        value = value.replace("translateY(", "translate(0 ").replace("scaleY(", "scale(1 ")
    return [({"background": "background-color"}.get(name, name), value)]


def _variables(declared: Mapping[str, str], inherited: dict[str, str]) -> dict[str, str]:
    """One may name another that is declared after it. Those that name each other get no value."""
    waiting = {name: value for name, value in declared.items() if name.startswith("--")}
    if not waiting:
        return inherited
    variables = {name: value for name, value in inherited.items() if name not in waiting}
    while ready := [
        n for n, css in waiting.items() if not waiting.keys() & set(re.findall(r"--[\w-]+", css))
    ]:
        for name in ready:
            if value := _plain(waiting.pop(name), variables, False):
                variables[name] = value
    return variables


def _write(element: Element, declared: Mapping[str, str], variables: Mapping[str, str]) -> None:
    element.attrib = {n: value for n, value in element.items() if n not in _REPLACED}
    styles, unknown = [], []
    for name, css in declared.items():
        if name in _PROPERTIES:
            if (value := _plain(css, variables, name in _COLOURS)) not in ("", "unset"):
                element.set(name, value)
                styles += [f"{name}:{value}"] * (name in _STYLE_ONLY and value.replace("-", "").isalpha())
        elif not (name in _IDLE or name.startswith("-") or css in ("none", "0")):
            unknown.append(name)
    element.attrib.update(filter(all, [("style", ";".join(styles)), (UNKNOWN, "\n".join(unknown))]))


def _plain(css: str, variables: Mapping[str, str], is_colour: bool) -> str:
    """With its variables filled in, and its colours in sRGB. It is empty if a variable is missing."""
    if "(" not in css and not (is_colour and css.isalpha()):
        return css
    try:
        return "".join(_pieces(tinycss2.parse_component_value_list(css, True), variables, is_colour)).strip()
    except _Unset:
        return ""


def _pieces(tokens: Iterable[Any], variables: Mapping[str, str], is_colour: bool) -> Iterator[str]:
    for token in tokens:
        if token.type == "url":
            yield f"url({token.value.strip()})"
        elif token.type == "ident" and is_colour:
            yield "currentColor" if token.lower_value == "currentcolor" else _named(token.lower_value)
        elif token.type != "function":
            yield token.serialize()
        elif token.lower_name == "var":
            name, _, fallback = tinycss2.serialize(token.arguments).partition(",")
            if not (value := _plain(variables.get(name.strip(), fallback.strip()), variables, is_colour)):
                raise _Unset
            yield value
        else:
            yield _called(
                token.lower_name if is_colour else token.name,
                "".join(_pieces(token.arguments, variables, is_colour)),
            )


def _named(name: str) -> str:
    return "#{:02x}{:02x}{:02x}".format(*getrgb(name)) if name in colormap else name


@lru_cache(4096)
def _called(function: str, inside: str) -> str:
    """A function whose arguments are already plain."""
    arguments = re.split(r",(?![^(]*\))", inside)
    if function == "url":
        return "url({})".format(inside.strip("\"' "))
    if function in ("icc-color", "device-cmyk"):  # Its sRGB colour stands before it.
        return ""
    if function == "light-dark":
        return arguments[0].strip()
    is_classic = len(arguments) > 1 and not re.search("[a-z]", inside) and "%" not in "".join(arguments[3:])
    if function == "color-mix" or (function in _COLOUR_FUNCTIONS and not is_classic):
        with suppress(ValueError):
            return _in_srgb(f"{function}({inside})", arguments)
    return f"{function}({inside})"


def _in_srgb(css: str, arguments: list[str]) -> str:
    from coloraide import Color

    if not css.startswith("color-mix"):
        return Color(css).convert("srgb").to_string(hex=True, fit="clip")
    space, *parts = arguments
    (first, share), (second, other) = (
        (found[2], found[1] or found[3]) for part in parts if (found := _MIXED.fullmatch(part))
    )
    weight = float(share) if share else 100 - float(other or 50)
    total = weight + (float(other) if other else 100 - weight)
    mixed = Color(first).mix(
        second, 1 - weight / (total or 1), space=space.strip().removeprefix("in ").strip()
    )
    mixed["alpha"] *= min(1, total / 100)
    return mixed.convert("srgb").to_string(hex=True, fit="clip")
