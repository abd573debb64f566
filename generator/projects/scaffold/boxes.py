"""A deck's layouts: a frame, a name, a picture or a medallion, a ribbon, text and numbers.

They share out the smallest card that holds the list's cells. Lengths are in mm.
"""

import math
import re
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from heapq import nlargest
from itertools import cycle, islice, pairwise, product
from statistics import median
from typing import Any, Literal, NamedTuple

from generator.components.colours import GOLD, IVORY, NIGHT
from generator.components.edition import Edition
from generator.design.catalogue import bundled_languages
from generator.design.model import Design, FontFiles
from generator.design.options import CARDS, read_options
from generator.games import PROJECT
from generator.geometry.plane import Rect, Size
from generator.messages import Message
from generator.projects.artwork import ART
from generator.projects.lists import vocabulary
from generator.projects.lists.columns import column_name, meaning_of
from generator.projects.paragraphs import LocalText, Passage, TextSetter
from generator.projects.scaffold.columns import (
    LANGUAGES,
    ListColumn,
    as_label,
    as_name,
    as_path,
    in_jinja,
    label_of,
)
from generator.projects.scaffold.lines import Labeller, PanelLine, any_filled, joined, lines_of
from generator.projects.scaffold.roles import ArtColumn, Family, Roles, commonest_types, type_column
from generator.read.fields import hex_colour
from generator.read.markdown.cells import rich_text
from generator.text.bidi import is_rtl
from generator.text.lines import break_offsets

FaceName = Literal["regular", "bold", "display"]
#: Only this many of the longest texts are set.
SAMPLED = 24
#: A little more than a layout's own, so that what fits here fits there.
_LEADING = 1.025
_NO_WORD = re.compile(r"[{}<>\\*]")
SIZES: dict[str, Size] = {
    **{name: CARDS[name] for name in ("poker", "tarot", "large")},
    **{"105x148": (105, 148), "128x180": (128, 180), "180x250": (180, 250)},
}
#: From the trim to the panels, between panels, inside the text panel, and between its paragraphs.
MARGIN, GAP, PADDING, LINE_GAP = 4.5, 1.5, 2.0, 1.0
CORNER, NUMBER_HEIGHT, STRIP_PADDING = 10.0, 5.5, 0.7
#: In points. Labels and the longest text are measured a little above the smallest type.
NAME_PT, TYPE_PT, LABEL_PT, NUMBER_PT, _TIGHT_PT, _SNUG_PT = 15, 8, 6.5, 13, 6.3, 7.5
_TEXT_PT, _ALONE_PT = 9, (16, 14, 12, 11, 10, 9)
_LEAST_BAND, _LEAST_RIBBON, _LEAST_PANEL, _LEAST_PICTURE, _LEAST_MEDALLION = 10.0, 5.0, 20.0, 16.0, 19.0
#: The longest texts shrink further to give a picture this height.
_GOOD_PICTURE = 28.0
#: As shares of its width. A card on which a picture would be a flatter strip is too small.
_GOOD_SHAPE, _FLATTEST = 0.5, 0.4
_MOST_IN_A_ROW = 6
#: This share of the cards gets its text at full size, if there is room.
_USUAL_SHARE = 0.9
#: A line of a layout: a comment, or a key and its value.
Statement = Message | tuple[str, object]
_SAND, _LATTICE, _BROWN = "#eadfc3", "#dccda6", "#5c4326"
#: One fewer than the colours, so that no two types share both.
_EMBLEMS = ("{star}", "{sun}", "{wave}", "{peak}", "{cypress}", "{flame}", "{footprint}")
#: In mm.
_BORDER, _SMALL_PICTURE, _WIDEST_MEDALLION, _RADIUS = 2.2, 9.0, 44.0, 2.0
#: For a text that a kind of card has only later.
_SPARE_LINE = 5.0
_NUMBER_GAP, _RIM = 1.6, 0.8
_ROWS_TO_AN_OUTLIER = 50
#: No column's box has one of these names.
_RESERVED = ("extends", "mirror", "paper", "frame", "window", "art", "panel", "words", "numbers", "ribbon")
#: Texts up to this many characters are centred.
_LONGEST_CENTRED = 170


class Ruler:
    """Measures texts as a layout's boxes will set them."""

    def __init__(self, fonts: FontFiles) -> None:
        design = Design(
            game=PROJECT, templates=f"games/{PROJECT}", name="", languages=bundled_languages(), fonts=fonts
        )
        self._languages, self._setter = (
            design.languages,
            TextSetter(Edition(design, read_options(), "en"), lambda _: ()),
        )
        self._passage, self.height = cache(self._passage_of), cache(self._height)

    def tallest(self, texts: Iterable[str], face: FaceName, size: float, width: float) -> float:
        return max((self.height(text, face, size, width) for text in _longest(texts)), default=0.0)

    def widest(self, texts: Iterable[str], face: FaceName, size: float) -> float:
        return max(
            (self._setter.width(self._passage(text, face, size)) for text in _longest(texts)), default=0.0
        )

    def widest_word(self, texts: Iterable[str]) -> float:
        bare = {_NO_WORD.sub(" ", text) for text in texts}
        words = (text[a:b].strip() for text in bare for a, b in pairwise([0, *break_offsets(text)]))
        return self.widest(sorted(set(words)), "bold", _TIGHT_PT)

    def _height(self, text: str, face: FaceName, size: float, width: float) -> float:
        return self._setter.height(self._passage(text, face, size), width)

    def _passage_of(self, text: str, face: FaceName, size: float) -> Passage:
        local = LocalText(
            rich_text(text, vocabulary.icon_named).text, self._languages["fa" if is_rtl(text) else "en"]
        )
        return Passage((local,), face, size, leading=_LEADING)


def bulk(text: str) -> int:
    """A rough length, in characters, in which a line break is worth most of a line."""
    return len(text) + 30 * (bool(text) + text.count("\n") + text.count("\\n") + text.count("<br"))


def _longest(texts: Iterable[str]) -> list[str]:
    return nlargest(SAMPLED, dict.fromkeys(texts), key=bulk)


class NumberStrip(NamedTuple):
    """The numbers at the card's foot."""

    across: int
    down: int
    label_height: float

    @property
    def height(self) -> float:
        return self.down and self.down * (self.label_height + NUMBER_HEIGHT) + 2 * STRIP_PADDING


class CardPlan(NamedTuple):
    size: str
    #: The heights of its parts, from the top. Any may be 0.
    band: float
    window: float
    ribbon: float
    panel: float
    strip: NumberStrip
    text_pt: float
    fits: bool


class Sizer:
    def __init__(self, roles: Roles, label: Labeller, ruler: Ruler) -> None:
        self._roles, self._label, self._ruler = roles, label, ruler
        lines = lines_of(roles)
        rows = range(len(lines[0].column.cells["en"])) if lines else ()
        self._faces: list[FaceName] = ["bold" if line.kind == "keyword" else "regular" for line in lines]
        by_row = [[tuple(one.shown(row, label, lang) for one in lines) for lang in LANGUAGES] for row in rows]
        cards = {texts for pair in by_row for texts in pair}
        self._cards = sorted(cards, key=lambda texts: (sum(map(bulk, texts)), texts))
        #: That of each row's text.
        self.bulks = [max(sum(map(bulk, texts)) for texts in pair) for pair in by_row]
        texts = (text for column in roles.printed for text in column.texts)
        self._widest_word = ruler.widest_word(texts)

    def plan(self, size: str, most: int) -> CardPlan:
        """For the cards whose texts have no more than `most` bulk."""
        (width, height), roles = SIZES[size], self._roles
        inner = width - 2 * MARGIN
        band, ribbon, strip = self._band(inner), self._ribbon(inner), self._strip(inner - 2 * PADDING)
        free = height - 2 * MARGIN - (band and band + GAP / 2) - ribbon / 2
        around = 2 * PADDING + ribbon / 2 + (strip.height and strip.height + LINE_GAP * bool(self._cards))
        around += _SPARE_LINE if roles.unfilled and not self._cards else 0

        def panel(cards: Sequence[Sequence[str]], points: float) -> float:
            return math.ceil(around + self._text_height(cards, points, inner - 2 * PADDING))

        cards = self._cards[: bisect(self._cards, most, key=lambda texts: sum(map(bulk, texts)))]
        longest, usual = cards[-SAMPLED:], cards[int(_USUAL_SHARE * len(cards)) :][:1]
        tight = panel(longest, _TIGHT_PT) if self._cards or strip.down else 0
        least = (
            max(_LEAST_PICTURE, min(_FLATTEST * inner, free - tight)) if roles.pictures else _LEAST_MEDALLION
        )
        fits = tight + (_FLATTEST * inner if roles.pictures else 0) <= free and self._back_fits(inner, height)
        fits &= self._widest_word <= inner - 2 * PADDING - CORNER * bool(roles.corner)
        if not tight:
            return CardPlan(size, band, free, ribbon, 0, strip, _TEXT_PT, fits)
        is_alone = not (roles.name or roles.pictures or roles.numbers)
        text_pt = next((p for p in _ALONE_PT if is_alone and panel(usual, p) <= free - least), _TEXT_PT)
        snug = panel(longest, _SNUG_PT)
        may_grow = bool(self._cards) and not (strip.down and roles.pictures)
        wanted = max(snug, panel(usual, text_pt), around + _LEAST_PANEL * may_grow)
        if is_alone:
            wanted = max(wanted, free - _LEAST_MEDALLION - 2 * GAP)
        window = free - wanted
        shapes = [file.size[1] / file.size[0] for picture in roles.pictures[:1] for file in picture.files]
        if roles.pictures and window < (good := max(_GOOD_PICTURE, inner * median(shapes or [_GOOD_SHAPE]))):
            window = max(window, min(good, free - max(tight + GAP, panel(usual, _SNUG_PT))))
        if window < least:
            window = least if roles.pictures or free - max(tight, panel(usual, _SNUG_PT)) >= least else 0
        return CardPlan(size, band, window, ribbon, free - window, strip, text_pt, fits)

    def _text_height(self, cards: Sequence[Sequence[str]], points: float, width: float) -> float:
        def height(texts: Sequence[str]) -> float:
            shown = [(text, face) for text, face in zip(texts, self._faces, strict=True) if text]
            return sum(self._ruler.height(*line, points, width) + LINE_GAP for line in shown) - LINE_GAP

        return max([0.0, *map(height, cards)])

    def _band(self, width: float) -> float:
        roles = self._roles
        if not roles.name:
            return _LEAST_BAND if roles.corner else 0.0
        width -= CORNER + GAP if roles.corner else 0
        return max(_LEAST_BAND, math.ceil(self._ruler.tallest(roles.name.texts, "display", 8.5, width)))

    def _ribbon(self, width: float) -> float:
        if not (types := ribbon_columns(self._roles)):
            return 0.0
        rows = (cells for lang in LANGUAGES for cells in zip(*(c.cells[lang] for c in types), strict=True))
        tallest = self._ruler.tallest(map(" · ".join, rows), "bold", _TIGHT_PT, width - 4 * PADDING)
        return max(_LEAST_RIBBON, math.ceil(tallest + 1.3))

    def _strip(self, width: float) -> NumberStrip:
        if not (numbers := self._roles.numbers):
            return NumberStrip(0, 0, 0)
        labels = [self._label(column.label, lang) for column in numbers for lang in LANGUAGES]
        words = self._ruler.widest_word(labels)
        values = self._ruler.widest((text for column in numbers for text in column.texts), "display", 11)
        most = round(_MOST_IN_A_ROW * width / (SIZES["poker"][0] - 2 * MARGIN - 2 * PADDING))
        down = math.ceil(len(numbers) / max(1, min(most, int(width / (max(words, values) + 2)))))
        across = math.ceil(len(numbers) / down)
        tallest = self._ruler.tallest(labels, "bold", _TIGHT_PT, width / across - 2)
        return NumberStrip(across, down, math.ceil(2 * tallest) / 2)

    def _back_fits(self, width: float, height: float) -> bool:
        backs, room = self._roles.backs, height / (2 if self._roles.back_picture else 1) - 4 * MARGIN
        return (
            not backs
            or sum(self._ruler.tallest(c.texts, "bold", _TIGHT_PT, width - 2 * PADDING) for c in backs)
            <= room
        )


def ribbon_columns(roles: Roles) -> list[ListColumn]:
    return [column for column in roles.types if column is not roles.name]


class DeckLayouts(NamedTuple):
    #: The piece's keys of these names.
    size: str
    front: str
    back: str | None
    fits: bool
    #: The rows, from 0, whose texts the size makes no room for.
    too_long: list[int]
    layouts: dict[str, list[Statement]]


def lay_out(
    name: str,
    roles: Roles,
    families: Sequence[Family],
    label: Labeller,
    ruler: Ruler,
    number: int,
    taken: list[str],
) -> DeckLayouts:
    """A front for each family, and a back, on one size of card. `number` is the deck's place in its project.

    The names of its layouts are added to `taken`.
    """
    sizers = [Sizer(family.roles, label, ruler) for family in families]
    bulks = sorted((bulk for sizer in sizers for bulk in sizer.bulks), reverse=True)
    # A few texts that are far too long are to be shortened, and do not enlarge every card.
    spared = min(1 + len(bulks) // _ROWS_TO_AN_OUTLIER, (len(bulks) - 1) // 2)
    for size, most in product(SIZES, bulks[: 1 + spared] or [0]):
        plans = [sizer.plan(size, most) for sizer in sizers]
        if fits := all(plan.fits for plan in plans):
            break
    pairs = (
        pair
        for f, sizer in zip(families, sizers, strict=True)
        for pair in zip(f.rows, sizer.bulks, strict=False)
    )
    too_long = sorted(row for row, bulk in pairs if bulk > most)
    look = _look_of(roles, number)
    composers = [Composer(f.roles, plan, label, look) for f, plan in zip(families, plans, strict=True)]
    fronts = [composer.front() for composer in composers]
    front, back = claim(name, taken), None
    layouts = {front: _shared_start(fronts)}
    if len(families) > 1 and (column := type_column(roles)):
        choices: dict[str, str] = {}
        for family, statements in zip(families, fronts, strict=True):
            own = claim(f"{name}-{as_name(family.types[0]) or 'other'}", taken)
            layouts[own] = [("extends", front), *statements[len(layouts[front]) :]]
            choices |= dict.fromkeys(family.types, own)
        usual = choices[families[0].types[0]]
        others = {kind: own for kind, own in choices.items() if own != usual}
        front = _chosen_by(column, others, in_jinja(usual))
    if statements := composers[0].back():
        layouts[back := claim(f"{name}-back", taken)] = statements
    return DeckLayouts(size, front, back, fits, too_long, layouts)


def claim(stem: str, taken: list[str], joint: str = "-") -> str:
    """`stem`, with a number if it is taken. It is then taken too."""
    numbered = (f"{stem}{joint}{number}" for number in range(2, len(taken) + 2))
    taken.append(next(name for name in (stem, *numbered) if name not in taken))
    return taken[-1]


def _shared_start(fronts: Sequence[list[Statement]]) -> list[Statement]:
    shared = fronts[0]
    while any(front[: len(shared)] != shared for front in fronts):
        shared = shared[:-1]
    return shared


class Look(NamedTuple):
    """The values that a deck's layouts share."""

    colour: str
    emblem: str


class Composer:
    def __init__(self, roles: Roles, plan: CardPlan, label: Labeller, look: Look) -> None:
        self._roles, self._plan, self._label, self._look = roles, plan, label, look
        self._lines = lines_of(roles)
        self._card = Rect(0, 0, *map(float, SIZES[plan.size]))
        self._statements: list[Statement] = []
        self._names = list(_RESERVED)

    def front(self) -> list[Statement]:
        roles, plan, inner = self._roles, self._plan, self._card.inset(MARGIN)
        self._statements = []
        if roles.pictures and not (roles.printed or roles.flags or roles.pictures[1:]):
            (picture,) = roles.pictures
            return [("art", {"fill": _SAND, **_image_keys(picture), "fit": "auto"})]
        self._ground(self._look.colour)
        self._band(inner._replace(y=MARGIN - GAP / 2, height=plan.band))
        top = inner.y + (plan.band and plan.band + GAP / 2)
        foot = inner.bottom - plan.ribbon / 2 * (not plan.panel)
        panel = inner._replace(y=foot - plan.panel, height=plan.panel)
        if plan.window:
            self._window(inner._replace(y=top, height=panel.y - top - GAP * bool(plan.panel)))
        if plan.panel:
            self._panel(panel)
        if types := ribbon_columns(roles):
            self._statements.append(Message("first.about_ribbon"))
            middle = panel.y - GAP / 2 * bool(plan.panel and plan.window)
            at = Rect.around(inner.centre[0], middle, inner.width - 2 * PADDING, plan.ribbon)
            text = f"{{{{ {joined(types, ' · ')} }}}}"
            shape = {"at": at, "when": any_filled(types), "fill": GOLD, "radius": 2.5, "padding": 0.5}
            type_ = {"font": "bold", "size": TYPE_PT, "color": NIGHT, "align": "centre"}
            self._add("ribbon", **shape, text=text, **type_)
        return self._statements

    def back(self) -> list[Statement]:
        roles, self._statements = self._roles, []
        if not roles.backs:
            art = roles.back_picture
            return [("art", {"fill": NIGHT, **_image_keys(art), "fit": "auto"})] if art else []
        room, name, texts = self._card.inset(MARGIN), roles.backs[0].name, roles.backs[0].texts
        colours = [c for c in roles.backs if c.says_colour and all(map(vocabulary.colour_named, c.texts))][:1]
        shown = [column for column in roles.backs if column not in colours]
        # Among labels, or as each card's own answer, a colour's name is a word.
        is_shared = 3 * len(texts) <= 2 * len(roles.backs[0].filled)
        are_colours = is_shared and all(map(vocabulary.colour_word, texts))
        codes = [in_jinja(text) for text in texts if are_colours or re.fullmatch("#[0-9a-fA-F]{6}", text)]
        is_label = f"{name} not in [{', '.join(codes)}]" if codes and not roles.backs[1:] and shown else None
        ground = f"{{{{ '{NIGHT}' if {is_label} else {name} }}}}" if is_label else NIGHT
        self._ground(f"{{{{ {colours[0].name} or '{NIGHT}' }}}}" if colours else ground)
        if roles.back_picture:
            window, room = room.cut_top(room.height / 2, GAP)
            self._add("art", at=window, **_image_keys(roles.back_picture))
        are_nones = is_shared and not roles.backs[1:] and any(t.lower() in vocabulary.NONES for t in texts)
        rim = {
            "at": room,
            "when": is_label or (name if are_nones else None),
            "stroke": GOLD,
            "radius": _RADIUS,
            "padding": PADDING,
        }
        type_ = {"font": "bold", "size": 16, "color": None if colours else IVORY, "align": "centre"}
        lines = (_figure_of(c) if shown[1:] and c.share_of_numbers == 1 else _cell_of(c) for c in shown)
        self._add("back", **rim, text="\n".join(lines) or None, **type_)
        return self._statements

    def _add(self, name: str, /, **keys: Any) -> str:
        self._names.append(name)
        self._statements.append((name, {key: value for key, value in keys.items() if value is not None}))
        return name

    def _name_for(self, header: str, otherwise: str) -> str:
        stem = re.sub("[^a-z0-9_]", "", column_name(header))[:24].strip("_") or otherwise
        return claim(stem, self._names, "_")

    def _in_languages(self, text: Callable[[str], str]) -> object:
        texts = {lang: text(lang) for lang in LANGUAGES}
        return texts if len(set(texts.values())) > 1 else texts["en"]

    def _ground(self, colour: str) -> None:
        self._add("paper", fill=IVORY)
        self._add("frame", at=self._card.inset(_BORDER), radius=3, fill=colour)

    def _band(self, band: Rect) -> None:
        roles = self._roles
        if corner := roles.corner:
            disc = {"shape": "circle", "fill": GOLD, "stroke": IVORY, "stroke_width": 0.5, "padding": 0}
            text = {"text": _cell_of(corner), "font": "display", "size": 16, "color": NIGHT}
            at = Rect(band.x - 0.5, band.y + 0.2, CORNER, CORNER)
            self._add("corner", at=at, when=any_filled([corner]), **disc, **text)
            band = band._replace(x=band.x + CORNER + GAP, width=band.width - CORNER - GAP)
        if roles.name:
            type_ = {"font": "display", "size": NAME_PT, "align": "start" if corner else "centre"}
            self._add("name", at=band._replace(y=band.y + 0.2), text=_cell_of(roles.name), **type_)

    def _window(self, window: Rect) -> None:
        if not self._roles.pictures:
            self._medallion(window)
            return
        main, *small = self._roles.pictures
        self._statements.append(Message("first.about_picture"))
        lattice = {"shape": "hex", "side": 4.2, "color": _LATTICE}
        self._add("window", at=window, fill=_SAND, radius=_RADIUS, grid=lattice)
        if main.column.meaning == "symbol":
            self._add("art", at=window.inset(PADDING + 1), **_image_keys(main))
        else:
            padding = _RIM + window.height - self._clear_of_ribbon(window).height
            self._add("art", at=window, radius=_RADIUS, **_image_keys(main), fit="auto", padding=padding)
        for number, picture in enumerate(small):
            at = Rect(
                window.x + 1 + number * (_SMALL_PICTURE + 1), window.y + 1, _SMALL_PICTURE, _SMALL_PICTURE
            )
            self._add(self._name_for(picture.column.header, "picture"), at=at, **_image_keys(picture))
        self._add("rim", at=window, stroke=GOLD, stroke_width=0.5, radius=_RADIUS)

    def _clear_of_ribbon(self, window: Rect) -> Rect:
        return window._replace(height=window.height - max(0.0, self._plan.ribbon / 2 - GAP / 2))

    def _medallion(self, window: Rect) -> None:
        """An eight-pointed star. On a card with no panel, it holds the corner's number."""
        self._statements.append(Message("first.about_medallion"))
        self._add("window", at=window, fill=NIGHT, stroke=GOLD, stroke_width=0.4, radius=_RADIUS)
        room = self._clear_of_ribbon(window)
        (x, y), across = room.centre, min(_WIDEST_MEDALLION, room.height - 2 * GAP)
        self._add("rule", at=Rect(window.x + 3, y, window.width - 6, 0.0), shape="line", stroke=GOLD)
        self._add("star", at=Rect.around(x, y, across * 0.71, across * 0.71), fill=GOLD)
        self._add("points", like="star", rotate=45)
        disc = {"at": Rect.around(x, y, across * 0.64, across * 0.64), "shape": "circle", "fill": IVORY}
        if self._roles.corner and not self._plan.panel:
            text = {"text": _cell_of(self._roles.corner), "font": "display", "size": round(1.3 * across)}
            self._add("disc", **disc, stroke=NIGHT, **text, color=NIGHT)
        else:
            self._add("disc", **disc, stroke=NIGHT, image=self._look.emblem, tint=NIGHT)

    def _panel(self, panel: Rect) -> None:
        plan = self._plan
        self._statements.append(Message("first.about_panel"))
        self._add("panel", at=panel, fill=IVORY, radius=_RADIUS)
        room = panel.inset(PADDING)
        room = room._replace(y=room.y + plan.ribbon / 2, height=room.height - plan.ribbon / 2)
        self._add("body", at=room, flow="column", gap=LINE_GAP, valign="bottom")
        if self._lines:
            self._add("words", inside="body", flow="column", gap=LINE_GAP, valign="middle", grow=True)
        is_short = all(line.column.longest <= _LONGEST_CENTRED and not line.parts for line in self._lines)
        for line in self._lines:
            self._add(
                self._name_for("details" if line.parts else line.header or line.column.header, "line"),
                inside="words",
                when=line.when,
                text=self._in_languages(partial(line.text, self._label)),
                size=plan.text_pt - (line.kind in ("flavour", "detail", "keyword")),
                font="bold" if line.kind == "keyword" else None,
                align="centre" if is_short else None,
                **({"italic": True, "color": _BROWN} if line.kind == "flavour" else {}),
            )
        for column in self._roles.unfilled:
            line = PanelLine("detail", column, column.label)
            text = self._in_languages(partial(line.text, self._label))
            self._add(
                self._name_for(column.header, "line"),
                inside="body",
                when=line.when,
                text=text,
                size=plan.text_pt - 1,
            )
        if plan.strip.down:
            self._numbers(room.width)

    def _numbers(self, width: float) -> None:
        numbers, strip = self._roles.numbers, self._plan.strip
        self._statements.append(Message("first.about_numbers"))
        ground = {"fill": NIGHT, "radius": 1.5, "padding": 0}
        self._add("numbers", inside="body", when=any_filled(numbers), height=strip.height, **ground)
        step = width / strip.across
        shared = {"inside": "numbers", "width": step - _NUMBER_GAP, "align": "centre"}
        label = {
            **shared,
            "height": strip.label_height,
            "font": "bold",
            "size": LABEL_PT,
            "color": GOLD,
        }
        value = {**shared, "height": NUMBER_HEIGHT, "font": "display", "size": NUMBER_PT}
        for number, column in enumerate(numbers):
            down, across = divmod(number, strip.across)
            spare = max(0, (down + 1) * strip.across - len(numbers))
            x = (across + spare / 2) * step + _NUMBER_GAP / 2
            y = STRIP_PADDING + down * (strip.label_height + NUMBER_HEIGHT)
            words = self._in_languages(partial(self._label, column.label))
            name = self._add(self._name_for(f"{column.header} label", "label"), **label, x=x, y=y, text=words)
            label = label if number else {"like": name}
            text = f"{{{{ {column.name} | default('–') }}}}"
            name = self._name_for(column.header, "number")
            self._add(name, **value, x=x, y=y + strip.label_height, text=text)
            value = value if number else {"like": name}


def _cell_of(column: ListColumn) -> str:
    return f"{{{{ {column.name} }}}}"


def _figure_of(column: ListColumn) -> str:
    """After its header, less the word that sends it to the back."""
    words = (word for word in label_of(column.header).split() if meaning_of(word) != "back")
    label = as_label(label_of(" ".join(words)))
    return f"{{% if {column.name} != '' %}}{label} {_cell_of(column)}{{% endif %}}"


def _chosen_by(column: ListColumn, choices: Mapping[str, str], otherwise: str) -> str:
    pairs = ", ".join(f"{in_jinja(cell)}: '{choice}'" for cell, choice in choices.items())
    return f"{{{{ {{{pairs}}}[{column.name}] | default({otherwise}) }}}}"


def _look_of(roles: Roles, first: int) -> Look:
    """Each of the commonest types gets the next colour and emblem from `first` on."""
    coloured = (
        c for c in roles.types if c.meaning == "colour" and any(map(vocabulary.colour_named, c.texts))
    )
    column = type_column(roles) if roles.colour else next(coloured, type_column(roles))
    kinds = commonest_types(column) if column else []
    elements = {kind: suit for kind in kinds if (suit := vocabulary.suit_pictured(kind))}
    free = [emblem for emblem in _EMBLEMS if all(emblem != f"{{{one.emblem}}}" for one in elements.values())]
    colours, emblems = (islice(cycle(choices), first, None) for choices in (vocabulary.PALETTE, free))
    looks = {kind: Look(next(colours), next(emblems)) for kind in kinds}
    for kind, look in looks.items():
        # No frame is of another colour than its card says.
        spare = NIGHT if column and column.meaning == "colour" else look.colour
        own = Look(elements[kind].color, f"{{{elements[kind].emblem}}}") if kind in elements else None
        looks[kind] = own or look._replace(colour=vocabulary.colour_among(kind) or spare)
    look = Look(next(colours), next(emblems))
    if column:
        chosen = ({kind: own[at] for kind, own in looks.items()} for at in (0, 1))
        later = f"{column.name} | colour if {column.name} else '{look.colour}'", in_jinja(look.emblem)
        values = (_chosen_by(column, one, usual) for one, usual in zip(chosen, later, strict=True))
        look = Look(*values)
    return look._replace(colour=_colour_in(roles.colour)) if roles.colour else look


def _colour_in(column: ListColumn) -> str:
    """A list's colours print better than the screen colours of their names."""
    named = {cell: vocabulary.colour_named(cell) for cell in column.texts}
    suits = {cell: own for cell, own in named.items() if own and own != hex_colour(cell)}
    own = f"{column.name} or '{NIGHT}'"
    return _chosen_by(column, suits, own) if suits else f"{{{{ {own} }}}}"


def folder_of(picture: ArtColumn) -> str:
    if picture.folder is not None:
        return picture.folder
    return "." if any("/" in cell or "\\" in cell for cell in picture.missing) else ART


def _image_keys(picture: ArtColumn) -> dict[str, object]:
    start = "" if (folder := folder_of(picture)) == "." else as_path(folder + "/")
    return {"image": f"{start}{{{{ {picture.column.name} }}}}", "optional": True}
