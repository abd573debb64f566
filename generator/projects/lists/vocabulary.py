"""The suits, colours, icons and numbers that a cell may name, in English or Persian."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from zlib import crc32

from generator.design.branding import ICONS
from generator.digits import latin_digits
from generator.games.expeditions.suits import Suit, bundled_suits
from generator.projects.lists.columns import HEADERS, header_meanings, header_words, plain
from generator.read.fields import hex_colour, yes_or_no
from generator.read.spelling import folded
from generator.resources import bundled_toml
from generator.scene.palette import BLACK, WHITE, hex_of, mix

#: The lowest likeness, from 0 to 1, at which a name is taken for a slip.
ALIKE = 0.74
WAGER_WORDS = ("w", "wager", "شرط", "شرط بندی")
#: For a list's own suits and types.
PALETTE = ("#1f7a80", "#9c2f4f", "#a4500f", "#4a55a2", "#526e22", "#7a4a2b", "#84408c", "#46525e")
#: For labelled backs. Among so many, a new label seldom wants an old one's.
SHADES = [hex_of(mix(one, *shade)) for one in PALETTE for shade in ((BLACK, 0.45), (BLACK, 0), (WHITE, 0.3))]
OPPOSITES = ({"left", "right"}, {"east", "west"}, {"چپ", "راست"}, {"شرق", "غرب"})
SIDES = set[str]().union(*OPPOSITES)
#: People type these in a cell that has nothing to say.
DASHES = "-–—ـ"
NONES = ("none", "n/a", "ندارد", *DASHES)
#: These too say yes or no, in a column that has nothing else.
CROSSES = ("x", "X", "×")
_MARKS = dict.fromkeys((*CROSSES, "t", "1", "✅", "هست", "درست", "فعال"), True)
_MARKS |= dict.fromkeys((*DASHES, "f", "0", "❌", "نیست", "غلط", "نادرست", "نخیر", "غیرفعال"), False)
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_NUMBER = re.compile(r"([-+]?[0-9]+)(?:[.,]0{1,2}|\.0{4,})?")
_SCIENTIFIC = re.compile(r"-?[0-9](\.[0-9]+)?[eE]\+0[0-9]")
#: A whole number that stands alone, and so is spelt alike in every language: not that of `1,000` or `d6.png`.
_FIGURE = re.compile(r"((?<!\S)[-−+])?(?<![\w.,٫٬/#{])(\d{1,3})(?![\w}]|[.,٫٬/ ]\d|\.\w)")
#: `bear x3`, `3x bear`, `owl[2]` or `owl[face,2]`.
_QUANTITY = re.compile(
    r"([-_ (]x|×|qty)[_ ]?([2-9]|[1-9]\d)\)?$|(^|[-_ (])([2-9]|[1-9]\d)[x×]([-_ )]|$)"
    r"|\[(\w+, ?)?(?!1\])\d+\]$|\d ?(عدد|تا|copies|pcs)\b",
    re.IGNORECASE,
)
_DICE = re.compile(r"\b(\d*)d(\d+)\b")
_PRODUCT = re.compile(r"\d+ ?[x×] ?\d+")
_MAY_BE_THOUSANDS = re.compile("[1-9][0-9]{0,2}[.,٬][0-9]{3}")


@cache
def _suits() -> dict[str, Suit]:
    """One that is called by its colour prints that, and not its place's name."""
    suits = {plain(name): suit for suit in bundled_suits() for name in suit.names.values()}
    for suit in bundled_suits():
        colours = bundled_toml(HEADERS)["suit"][suit.key]
        coloured = replace(suit, names={"en": suit.key.title(), "fa": colours[0]})
        suits |= {plain(name): coloured for name in (suit.key, *colours)}
        suits |= dict.fromkeys(bundled_toml(HEADERS)["place"].get(suit.key, ()), suit)
    return suits


def known_suit(cell: str) -> Suit | None:
    """The suit of this colour or place."""
    return _suits().get(plain(cell))


def colour_named(cell: str) -> str | None:
    """A suit's name gives that suit's colour, which prints better than the screen colour of that name."""
    if suit := known_suit(cell):
        return suit.color
    return hex_colour(header_meanings("colour").get(plain(cell), cell.replace(" ", "")))


def colour_word(cell: str) -> str | None:
    """Unlike in the colour column, a word such as `Decade` is not taken for hexadecimal."""
    return None if re.fullmatch(r"[\da-fA-F]{6}", cell) else colour_named(cell)


def colour_among(name: str) -> str | None:
    """That of a suit or a type such as `Teal`, `Blue Team` or `Fire`."""
    suits = (suit.color for word in name.split() if (suit := known_suit(word)))
    others = (hex_colour(header_meanings("colour_word").get(word, "")) for word in header_words(name))
    whole = colour_word(name) or hex_colour(
        header_meanings("suit_colour").get(name[0] if name.startswith((*"♥♦♠♣",)) else plain(name), "")
    )
    return whole or next(suits, None) or next(filter(None, others), None)


def colour_for(*names: str) -> str:
    """Of one word in several languages: the one that it names, or else a shade that follows from it."""
    shade = SHADES[crc32(folded(min(names)).encode(errors="replace")) % len(SHADES)]
    return next(filter(None, map(colour_among, sorted(names))), shade)


def suit_pictured(name: str) -> Suit | None:
    """The one whose emblem shows what a type such as `Fire` names."""
    emblem = header_meanings("emblem").get(" ".join(header_words(name)))
    return next((suit for suit in bundled_suits() if suit.emblem == emblem), None)


def icon_named(word: str) -> str | None:
    """An emblem by its own name or its suit's."""
    if suit := known_suit(word):
        return suit.emblem
    return next((icon for icon, persian in ICONS.items() if plain(word) in (icon, persian)), None)


def close_icon(word: str, own: Iterable[str] = ()) -> str | None:
    """The name that `word` may be a slip for, among ours and a project's `own`."""
    return next(iter(get_close_matches(plain(word), [*own, *ICONS, *ICONS.values()], 1, ALIKE)), None)


def answer(cell: str) -> bool | None:
    word = cell.partition(" (")[0]  # As in `Y (at night)`.
    return _MARKS.get(word.lower(), yes_or_no(word))


def plain_number(cell: str) -> str:
    """`۲`, `2.0`, `2,00` and `2E+00` as `2`. Anything else only loses its Persian digits."""
    text = _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), latin_digits(cell))
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text):.15g}"
    found = _NUMBER.fullmatch(text)
    return found[1] if found else text


def may_be_thousands(cell: str) -> bool:
    """Whether this is `1.000` or `1,000`, which is one in some countries and a thousand in others."""
    return bool(_MAY_BE_THOUSANDS.fullmatch(latin_digits(cell)))


def disagree(text: str, translation: str) -> bool:
    """Whether each has a number, a sign or icons that the other lacks. Either may spell one out."""
    one, other = _figures(text), _figures(translation)
    return bool(one - other and other - one)


def _figures(text: str) -> set[object]:
    numbers = _FIGURE.findall(_DICE.sub(r"\1 , \2", latin_digits(text)).replace("−", "-"))
    names = (icon_named(word) or word for word in re.findall(r"\{(\w+)\}", text))
    icons = Counter(filter(str.isascii, names))
    # `2 {coin}` may stand for two of them.
    counted = ((icon, int(digits)) for icon in icons for _, digits in numbers)
    return {*map("".join, numbers), *(digits for _, digits in numbers), *icons.items(), *counted}


def icon_file(word: str, folder: Path) -> str | None:
    """The path of a picture that a word in braces may mean, in `folder` or in its `icons`."""
    paths = (f"{start}{word}.{ending}" for start in ("icons/", "") for ending in ("svg", "png"))
    return next((path for path in paths if os.path.isfile(folder / path)), None)


def says_how_many(name: str) -> bool:
    """Whether a card's name has its quantity too. `2 x 3` is a sum."""
    return not _PRODUCT.fullmatch(name) and bool(_QUANTITY.search(latin_digits(name)))
