"""The keys of a box, and how each one's value is read: as the project gives it, or as a row works it out."""

import math
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches

from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.messages import Message, nearest
from generator.projects.lists.vocabulary import colour_named
from generator.projects.model import Length
from generator.read.fields import hex_colour, plain_key, shown, yes_or_no

Reader = Callable[[object], object]
#: No place or size is further from 0, in mm.
FURTHEST_MM = 2400.0
FACES = ("regular", "bold", "display")
_SPELLINGS = {"center": "centre", "hexagon": "hex", "rect": "rectangle", "round": "circle"}
#: In mm: a dash and its gap, and the least that they may add up to.
_USUAL_DASH, _SHORTEST_DASHES = (2.0, 1.2), 0.2


def one_value(value: object) -> str | float:
    if not isinstance(value, str | int | float):
        raise PrintplayError("design.wrong_kind", kind=Message("project.one_value"), value=shown(value))
    return value


def number(low: float, high: float, unit: str = "mm") -> Callable[[object], float]:
    def read(value: object) -> float:
        try:
            amount = float(latin_digits(str(value)).strip().removesuffix(unit))
        except ValueError:
            amount = math.nan
        if math.isnan(amount):
            raise PrintplayError("design.wrong_kind", kind=Message("project.number"), value=shown(value))
        if not low <= amount <= high:
            raise PrintplayError("design.out_of_range", value=amount, low=low, high=high)
        return amount

    return read


def length(low: float) -> Callable[[object], Length]:
    def read(value: object) -> Length:
        if isinstance(value, str) and value.strip().endswith(("%", "٪")):
            return Length(number(max(low, -1000), 1000)(value.strip()[:-1]) / 100, True)
        return Length(number(low, FURTHEST_MM)(value))

    return read


def choice(*choices: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        word = plain_key(str(value))
        if (word := _SPELLINGS.get(word, word)) not in choices:
            raise PrintplayError("project.unknown_choice", value=shown(value), hint=nearest(word, choices))
        return word

    return read


def name_among(names: Collection[str], typed: str, key: str) -> str:
    """The one that `typed` is. `key` is the message for a name that is none of them."""
    if (name := plain_key(typed)) not in names:
        raise PrintplayError(key, name=typed[:60], hint=nearest(name, names))
    return name


def flag(value: object) -> bool:
    if (is_on := {"1": True, "0": False}.get(plain_key(str(value)), yes_or_no(str(value)))) is None:
        raise PrintplayError("design.wrong_kind", kind=Message("design.flag"), value=shown(value))
    return is_on


def colour(value: object) -> str | None:
    """CSS's names come before a card list's, whose white is grey. `none` takes away an inherited colour."""
    if value is False or (word := str(value).strip()).lower() == "none":
        return None
    if found := hex_colour("white" if word == "سفید" else word.replace(" ", "")) or colour_named(word):
        return found
    from PIL.ImageColor import colormap

    for close in get_close_matches(word[:40].lower(), colormap, 1, 0.75):
        raise PrintplayError("project.misspelt_colour", value=word, close=close)
    raise PrintplayError("cards.bad_colour", value=word)


def whole(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if not (amount := number(low, high, "")(value)).is_integer():
            raise PrintplayError("design.wrong_kind", kind=Message("design.number"), value=shown(value))
        return int(amount)

    return read


def share(value: object) -> float:
    """`0.4` or `"40%"`."""
    text = str(value).strip()
    return number(0, 100)(text[:-1]) / 100 if text.endswith(("%", "٪")) else number(0, 1, "")(value)


def dashes(value: object) -> tuple[float, ...]:
    """`true`, one length for dashes and gaps alike, or each in turn."""
    if isinstance(value, bool) or (word := str(value).strip().lower()) in ("true", "false"):
        return _USUAL_DASH if flag(value) else ()
    lengths = tuple(map(number(0, 500), word.replace(",", " ").split()))
    if 0 < sum(lengths) < _SHORTEST_DASHES:
        raise PrintplayError("design.out_of_range", value=sum(lengths), low=_SHORTEST_DASHES, high=500)
    return lengths if any(lengths) else ()


#: Those that need nothing but their value. Any of them may be worked out from the row.
READERS: Mapping[str, Reader] = {
    "x": length(-FURTHEST_MM),
    "y": length(-FURTHEST_MM),
    "width": length(0),
    "height": length(0),
    "rotate": number(-360, 360, "°"),
    "mirror": flag,
    "flow": choice("row", "column"),
    "columns": whole(1, 1000),
    "snake": flag,
    "gap": number(0, 500),
    "grow": flag,
    "padding": number(0, 500),
    "shape": choice("rectangle", "circle", "ellipse", "hex", "diamond", "triangle", "star", "line"),
    "fill": colour,
    "stroke": colour,
    "stroke_width": number(0.01, 100),
    "dash": dashes,
    "opacity": share,
    "borders": colour,
    "border_width": number(0.01, 100),
    "side": number(0.5, 1200),
    "stamp": flag,
    "radius": number(0, 600),
    "writing": flag,
    "fit": choice("cover", "contain", "auto"),
    "tint": colour,
    "optional": flag,
    "size": number(1, 1000, "pt"),
    "smallest": number(1, 1000, "pt"),
    "italic": flag,
    "leading": number(0.5, 4),
    "color": colour,
    "align": choice("start", "centre", "end", "left", "right", "spread"),
    "valign": choice("top", "middle", "bottom"),
    "outline": colour,
    "outline_width": number(0.05, 10),
}
#: What `at` gives, in order.
PLACE = ("x", "y", "width", "height")
BOX_KEYS = ("at", "when", "text", "image", "font", "grid", "map", "each", "as", "inside", "like", *READERS)
