"""The built-in front of a listed card: its words in an edition's languages, in a frame or under a picture."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import cycle
from typing import TypeVar

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA, text_colour_on
from generator.components.edition import FINE, FIRM, HAIRLINE, SMALLEST_TYPE, Edition
from generator.components.indices import index
from generator.components.ornaments.emblems import emblem
from generator.components.ornaments.tilework import border, compass_rose, shamseh
from generator.components.parts import OVERRUN, SAFE
from generator.components.pictures import finished_picture, may_fill, picture_in
from generator.components.tuck_box import divider
from generator.design.model import Design
from generator.digits import local_digits
from generator.errors import Source
from generator.games.expeditions.art.card_frame import framed, panel_edge, picture_area
from generator.games.expeditions.suits import Suit, bundled_suits
from generator.geometry.card_face import CardFace, card_face
from generator.geometry.plane import MM_PER_POINT, Rect, Size, at
from generator.projects.expressions.values import with_digits
from generator.projects.lists.model import ANY_LANGUAGE, WAGER_VALUE, ListedCard, ListedDeck
from generator.projects.paragraphs import Gaps, LocalText, Passage, TextSetter
from generator.read.markdown.model import RichText, Run
from generator.scene.nodes import Group, Node, Shape, Symbol, Text, Use, icon_in, ink_bounds
from generator.scene.pages import Face
from generator.scene.palette import WHITE, Colour, deepened, field, hex_of, mark, mix
from generator.scene.paths import Path, arc, joined, line, rectangle, star
from generator.scene.typeset import fits
from generator.text.bidi import is_rtl
from generator.text.locale import Phrase, isolated

T = TypeVar("T")

#: A value with more characters is a label, not a corner index.
LONGEST_INDEX = 5
#: Text gives up its picture's room before it goes below this, in points.
COMFORTABLE = 7.5
#: A longer text is set flush with its start, and not centred.
_LONGEST_CENTRED = 160
#: The room that an average character takes with its share of the line, in square ems, and a display
#: character's width in ems. They only choose the first size to try.
_CHARACTER_AREA, _DISPLAY_ADVANCE = 0.72, 0.47
_TITLE_GAPS, _BODY_GAPS = Gaps(0, 0, 0), Gaps(language=0.7)
_TITLE_LEADING = 0.975
_BODY_INK = mark(NIGHT)
#: The steps of a journey on a card with no text. However long a deck, it shares these few pictures.
_STEPS = 8
#: Tried in turn above a text: the art's share of the card's middle, its steps, and the smallest type.
_ART_ABOVE_TEXT = ((0.52, 2, COMFORTABLE + 0.5), (0.3, 0, COMFORTABLE))
# Type sizes on a poker card, in points.
_TITLE, _LONE_TITLE, _SUIT_NAME, _TEXT, _LONE_TEXT = 15.0, 24.0, 11.0, 10.0, 11.5
#: From a panel's edge to its rule, on a poker card, in mm.
_RULE_INSET = 1.1
#: The shares of the card's height that the picture may take above a text, tried in turn.
_PICTURE_SHARES = (0.64, 0.54, 0.44, 0.34, 0.24)
#: A tall picture may have this much above a short text.
_TALL_SHARE = 0.72
#: Of a tag on a picture, on a poker card, in points.
_TAG = 11.0


class Letterer:
    """Holds what a deck's cards share, so that it is worked out once."""

    def __init__(self, edition: Edition[Design], deck: ListedDeck) -> None:
        self.edition, self.deck = edition, deck
        width, height = edition.options.card
        #: The card against a poker card. Type shrinks less than the card does.
        self.scale = min(min(width, height) / 63, max(width, height) / 88)
        self.type_scale = max(self.scale, math.sqrt(self.scale))
        self.index = lru_cache(512)(lambda number, box, colour: index(edition, _whole(number), box, colour))
        self._setter = TextSetter(edition, self._texts_in)
        languages = [locale.language for locale in edition.locales]
        self._tallness = {
            face: max(edition.typesetter.tallness(face, one.code, one.rtl) for one in languages)
            for face in ("regular", "display")
        }

    @cached_property
    def numbers(self) -> dict[str, float]:
        """Where each whole value stands among the deck's, from 0 for the lowest to 1 for the highest."""
        values = {card.value for card in self.deck.cards if card.suit and card.value.isdecimal()}
        ranked = sorted(values, key=lambda value: (len(value), value))
        return {
            value: rank / (len(ranked) - 1) if len(ranked) > 1 else 1 for rank, value in enumerate(ranked)
        }

    def chosen(self, texts: Mapping[str, T]) -> list[T]:
        """A text for each language of the edition. Rather than nothing, a card shows another language's."""
        if len(texts) < 2:
            return list(texts.values())
        spare = texts.get(ANY_LANGUAGE) or next(iter(texts.values()))
        return list(dict.fromkeys(texts.get(locale.language.code, spare) for locale in self.edition.locales))

    def cell(self, row: int, kind: str) -> Source:
        """A row's cell of one kind, in the column or columns that this edition reads."""
        return Source(self.deck.file, row, self._columns.get(kind, kind))

    @cached_property
    def _columns(self) -> dict[str, str]:
        headers: dict[str, dict[str, str]] = {}
        for (kind, lang), header in self.deck.headers.items():
            headers.setdefault(kind, {})[lang] = header
        return {kind: " + ".join(self.chosen(own)) or kind for kind, own in headers.items()}

    def title_height(self, texts: Sequence[RichText], size: float, width: float) -> float:
        """The room that a title wants at `size` points, in whole lines."""
        em = size * MM_PER_POINT
        lengths = (sum(len(run.text) + 2 * bool(run.icon) for run in runs) for text in texts for runs in text)
        # Lines are counted at three quarters of the size, since `Typesetter.fit` can shrink it that far.
        lines = sum(max(1, math.ceil(0.75 * n * _DISPLAY_ADVANCE * em / max(1.0, width))) for n in lengths)
        return em * (0.3 + 1.05 * self._tallness["display"] * min(lines, 4))

    def title(self, texts: Sequence[RichText], box: Rect, size: float, colour: Colour, name: Source) -> Text:
        passage = Passage(self._local(texts), "display", max(SMALLEST_TYPE, size), leading=_TITLE_LEADING)
        passage = passage._replace(align="centre", colour=colour, gaps=_TITLE_GAPS)
        return self._setter.fit(passage, box, "ink", SMALLEST_TYPE, name)

    def likely_size(self, texts: Sequence[RichText], box: Rect) -> float:
        """About the size at which `texts` fill `box`, in points."""
        area = max(0.0, box.width) * max(0.0, box.height)
        return math.sqrt(area / (_CHARACTER_AREA * _length(texts, 12))) / MM_PER_POINT

    def body(self, texts: Sequence[RichText], box: Rect, largest: float, smallest: float, row: int) -> Text:
        size = max(smallest, min(largest * self.type_scale, round(2.2 * self.likely_size(texts, box)) / 2))
        local = self._local(tuple(tuple(map(_coloured, runs)) for runs in text) for text in texts)
        passage = Passage(local, "regular", size, colour=_BODY_INK, gaps=_BODY_GAPS)
        if max(_length([text], 0) for text in texts) <= _LONGEST_CENTRED:
            passage = passage._replace(align="centre")
        return self._setter.fit(passage, box, "middle", smallest, self.cell(row, "text"))

    def label(self, parts: Sequence[str], box: Rect, size: float, colour: Colour, name: Source) -> Text:
        """Plain cells on one line, such as a suit's name in two languages."""
        words = " | ".join(map(self._setter.fenced, parts))
        return self.title([((Run(words),),)], box, size, colour, name)

    def values(self, card: ListedCard) -> list[Phrase]:
        """The value in each language's digits."""
        phrases = []
        for locale in self.edition.locales:
            text = card.value
            if not any(map(str.isalpha, text)):
                if locale.language.rtl and re.fullmatch(r"\d+-", text):  # As a Persian minus is typed.
                    text = "-" + text[:-1]
                text = local_digits(text.replace("-", "−", text.startswith("-")), locale.language.digits)
                text = text if text.isdecimal() else isolated(text)
            elif is_rtl(text):
                text = with_digits(text, locale.language.digits)
            phrases.append(Phrase(text, locale.language))
        return phrases

    def corners(self, card: ListedCard, boxes: tuple[Rect, Rect], colour: Colour) -> list[Node]:
        """The value in both corners. With two languages, each has the corner where it begins."""
        if card.suit and card.value == WAGER_VALUE:
            return [icon_in(emblem("wager", colour), box) for box in boxes]
        numbers = self.values(card)[:: -1 if self.edition.rtl else 1]
        left, right = (self.index(number, boxes[0], colour) for number in (numbers[0], numbers[-1]))
        return [left, Group([right], at(boxes[1].x - boxes[0].x, 0))]

    def _local(self, texts: Iterable[RichText]) -> tuple[LocalText, ...]:
        """Texts come in the order of the edition's languages. One that they share counts as the first's."""
        return tuple(map(LocalText, texts, cycle(locale.language for locale in self.edition.locales)))

    def _texts_in(self, lang: str) -> Iterator[RichText]:
        for texts in (texts for card in self.deck.cards for texts in (card.title, card.text) if texts):
            yield texts.get(lang) or texts.get(ANY_LANGUAGE) or next(iter(texts.values()))


def _coloured(run: Run) -> Run:
    """In a card's text, an emblem has its suit's colour, and coloured words are dark enough to read."""
    if run.colour and any(map(str.isalnum, run.text)):
        return run._replace(colour=hex_of(deepened(run.colour, IVORY)))
    if run.colour or not isinstance(run.icon, str):
        return run
    colour = next((suit.color for suit in bundled_suits() if suit.emblem == run.icon), TERRACOTTA)
    return run._replace(colour=hex_of(deepened(colour, IVORY, 3)))


def _whole(value: Phrase) -> Phrase:
    """With word joiners, so that `N/A` stays on one line."""
    return value._replace(text=re.sub("(?<=[-/|!?])(?=.)", "\u2060", value.text))


def has_index(card: ListedCard) -> bool:
    return 0 < len(card.value) <= LONGEST_INDEX and len(card.value.split()) == 1


def _length(texts: Sequence[RichText], per_paragraph: int) -> int:
    return sum(per_paragraph + sum(len(run.text) for run in runs) for text in texts for runs in text)


@lru_cache(maxsize=32)
def layout_of(size: Size, digits: int) -> CardFace:
    return card_face(size, SAFE, min(3, max(1, digits)))


def framed_face(letterer: Letterer, card: ListedCard) -> Face:
    size = letterer.edition.options.card
    layout = layout_of(size, len(card.value) if has_index(card) else 1)
    colour = card.colour or NIGHT
    nodes = card.suit and _with_art(letterer, card, card.suit, layout, colour)
    return Face(size, [_border(size), *(nodes or _without_art(letterer, card, layout, colour))])


@lru_cache(maxsize=8)
def _border(size: Size) -> Shape:
    return border(size, IVORY)


@lru_cache(maxsize=32)
def _panel_outline(layout: CardFace) -> Path:
    return rectangle(layout.panel, 1.6 * layout.scale)


def _middle(layout: CardFace, top: float) -> Rect:
    """From `top` down to the panel's foot, as wide as the window."""
    window, panel = layout.window, layout.panel
    return Rect.between(window.x, top, window.right, panel.bottom - (window.x - panel.x))


def _with_art(letterer: Letterer, card: ListedCard, suit: Suit, layout: CardFace, colour: str) -> list[Node]:
    """Nothing if the words need the art's room."""
    edition = letterer.edition
    ink, middle = text_colour_on(colour, edition.line_art), _middle(layout, layout.window.y)
    if not has_index(card) and card.value:
        layout = layout._replace(apex=layout.window.y)
    titles, texts = letterer.chosen(card.title), letterer.chosen(card.text)
    words: list[Node] = []
    if texts:
        for share, steps, smallest in _ART_ABOVE_TEXT:  # noqa: B007
            window, lower = middle.cut_top(share * middle.height, 1.2 * layout.scale)
            if words := _panel_of_words(letterer, card, titles, lower, colour, smallest):
                break
    else:
        steps = _STEPS
        titles = titles or [
            ((Run(name.text),),) for name in edition.pick(suit.names, f"suits.{suit.key}.name")
        ]
        size = (_TITLE if card.title else _TITLE - 2) * letterer.type_scale
        foot = Rect(0, 0, *edition.options.card).inset(SAFE + 0.2).overlap(middle) or middle
        lower, window = foot.cut_bottom(
            min(foot.height / 2, letterer.title_height(titles, size, foot.width)), 0.8
        )
        window = middle._replace(height=window.height)
        title = letterer.title(titles, lower.inset(0.6, 0), size, ink, letterer.cell(card.row, "title"))
        words = [title] if fits(title) else []
    if not words:
        return []
    layout = layout._replace(window=window, name=lower)
    # The picture is drawn for the highest arch, so that values of any length share it.
    area = picture_area(layout._replace(apex=layout_of(edition.options.card, 1).apex))
    art = _art(letterer, card, suit, area, steps)
    return [
        *framed(layout, [art], suit.key, colour, edition.line_art),
        *_band(letterer, card, layout, ink),
        *words,
    ]


def _art(letterer: Letterer, card: ListedCard, suit: Suit, area: Rect, steps: int) -> Node:
    # Most lists have no suits, and need not wait for their art to load.
    from generator.games.expeditions.art.journeys import journey
    from generator.games.expeditions.art.wagers import wager_picture

    line_art = letterer.edition.line_art
    if card.value == WAGER_VALUE:
        return Use(wager_picture(suit.color, suit.emblem, area.size, line_art, None), at(area.x, area.y))
    nearness = round(letterer.numbers.get(card.value, 0.75) * steps) / steps if steps else 0.75
    # In a low window, the far end of a journey would be too small to see.
    nearness = nearness if steps == _STEPS else 0.4 + 0.6 * nearness
    return Use(journey(suit, nearness, area.size, line_art), at(area.x, area.y))


def _band(letterer: Letterer, card: ListedCard, layout: CardFace, ink: Colour) -> list[Node]:
    """What shows of a card in a fanned hand: its value and its suit's emblem."""
    left, right = layout.indices
    nodes: list[Node] = []
    if has_index(card):
        nodes += letterer.corners(card, layout.indices, ink)
    elif card.value:
        box = Rect.between(left.right + 1, left.y, right.x - 1, left.bottom)
        value = letterer.values(card)[0].text
        nodes.append(
            letterer.label([value], box, 18 * letterer.type_scale, ink, letterer.cell(card.row, "value"))
        )
    if card.suit:
        boxes = layout.emblems if has_index(card) else layout.indices
        nodes += [icon_in(emblem(card.suit.emblem, ink), box) for box in boxes]
    return nodes


def _without_art(letterer: Letterer, card: ListedCard, layout: CardFace, colour: str) -> list[Node]:
    line_art, scale = letterer.edition.line_art, layout.scale
    ink = text_colour_on(colour, line_art)
    edge = ink if line_art else panel_edge(colour)
    nodes: list[Node] = [Shape(_panel_outline(layout), field(colour), edge, FIRM if line_art else FINE)]
    titles, texts = letterer.chosen(card.title), letterer.chosen(card.text)
    left, right = layout.indices
    top = layout.panel.y + layout.window.x - layout.panel.x
    if card.value or card.suit:
        nodes += _band(letterer, card, layout, ink)
        top = layout.window.y
    # The title stands in the band if the band has room for it, and the panel has other words.
    size, gap = _TITLE * letterer.type_scale, 1.5 * scale
    head = Rect.between(left.right + gap, left.y, right.x - gap, left.bottom)
    band_has_room = has_index(card) and not card.suit
    if not (card.value or card.suit):
        head = Rect.between(left.x, left.y, right.right, left.bottom)
        wanted = letterer.title_height(titles, size, head.width)
        head, band_has_room = (
            head._replace(height=max(head.height, min(wanted, layout.panel.height / 3))),
            True,
        )
    title = None
    if (
        titles
        and texts
        and band_has_room
        and letterer.title_height(titles, 0.8 * size, head.width) <= head.height
    ):
        title = letterer.title(titles, head, size, ink, letterer.cell(card.row, "title"))
    if title and fits(title):
        nodes.append(title)
        titles, top = [], max(top, head.bottom + 0.9 * scale)
    elif band_has_room and card.value:
        nodes.append(flourish(*head.centre, 0.7 * head.width))
    middle = _middle(layout, top)
    if card.own_suit and layout.name:
        names, name_size = letterer.chosen(card.own_suit), _SUIT_NAME * letterer.type_scale
        nodes.append(letterer.label(names, layout.name, name_size, ink, letterer.cell(card.row, "suit")))
        middle = middle._replace(height=layout.window.bottom - top)
    if texts:
        return [*nodes, *_panel_of_words(letterer, card, titles, middle, colour, SMALLEST_TYPE)]
    return [
        *nodes,
        text_panel(middle, scale, line_art),
        *_centrepiece(letterer, card, titles, middle, colour),
    ]


def _inside(letterer: Letterer, rect: Rect) -> Rect:
    """Where a panel's words go."""
    box = rect.inset(3.4 * letterer.scale, 2.7 * letterer.scale)
    return Rect(0, 0, *letterer.edition.options.card).inset(SAFE + 0.05).overlap(box) or box


def _panel_of_words(
    letterer: Letterer, card: ListedCard, titles: Sequence[RichText], rect: Rect, colour: str, smallest: float
) -> list[Node]:
    """Nothing if the words do not fit at `smallest` points, unless that is the least there is."""
    scale, line_art, texts = letterer.scale, letterer.edition.line_art, letterer.chosen(card.text)
    has_whole_panel, box = smallest == SMALLEST_TYPE, _inside(letterer, rect)
    nodes: list[Node] = [text_panel(rect, scale, line_art)]
    size = (_TITLE + 2 if has_whole_panel else _TITLE - 1) * letterer.type_scale
    size *= 0.85 if len(titles) > 1 else 1
    height = min(letterer.title_height(titles, size, box.width), 0.45 * box.height) if titles else 0
    head, box = box.cut_top(height, (4.6 if has_whole_panel else 0.8) * scale * bool(titles))
    likely = letterer.likely_size(texts, box)
    if not has_whole_panel and likely < smallest - 0.5:
        return []
    if titles:
        nodes.append(letterer.title(titles, head, size, title_ink(colour), letterer.cell(card.row, "title")))
    if has_whole_panel and titles:
        nodes.append(flourish(head.centre[0], head.bottom + 2 * scale, 0.6 * head.width))
    if has_whole_panel and likely > 1.3 * _LONE_TEXT * letterer.type_scale and box.height > 30 * scale:
        # A short text alone on a large panel is held between ornaments.
        foot, box = box.cut_bottom(6 * scale)
        nodes.append(flourish(*foot.centre, 0.45 * foot.width))
        if not titles:
            crown, box = box.cut_top(15 * scale)
            nodes.append(rosette(crown.centre[0], crown.y + 8 * scale, 6 * scale, line_art))
    nodes.append(letterer.body(texts, box, _LONE_TEXT if has_whole_panel else _TEXT, smallest, card.row))
    return nodes if has_whole_panel or all(fits(node) for node in nodes if isinstance(node, Text)) else []


def title_ink(colour: str) -> Colour:
    return mark(deepened(colour, IVORY))


def _centrepiece(
    letterer: Letterer, card: ListedCard, titles: Sequence[RichText], rect: Rect, colour: str
) -> list[Node]:
    """What fills a panel that has no text: the title, or else a sunburst around the value."""
    scale, line_art, box = letterer.scale, letterer.edition.line_art, _inside(letterer, rect)
    x, y = box.centre
    if titles:
        nodes: list[Node] = []
        if box.height > 40 * scale:
            crown, box = box.cut_top(0.3 * box.height)
            foot, box = box.cut_bottom(0.3 * box.height)
            nodes.append(rosette(x, crown.bottom - 7 * scale, 6 * scale, line_art))
            nodes.append(flourish(x, foot.y + 4 * scale, 0.6 * box.width))
        size = _LONE_TITLE * letterer.type_scale
        return [
            *nodes,
            letterer.title(titles, box, size, title_ink(colour), letterer.cell(card.row, "title")),
        ]
    radius = 0.47 * min(box.size)
    nodes = shamseh(x, y, radius, colour, line_art)
    if has_index(card) and radius > 5:
        heart, value = Rect.around(x, y, 0.95 * radius, 0.8 * radius), letterer.values(card)[0]
        return [*nodes, letterer.index(value, heart, title_ink(colour))]
    return [*nodes, *compass_rose(x, y, 0.6 * radius, colour, line_art)]


def scalloped(rect: Rect, radius: float) -> Path:
    """`rect` with a quarter circle bitten out of each corner, like a tile's cartouche."""
    radius = max(0.0, min(radius, rect.width / 3, rect.height / 3))
    bites = (arc(x, y, radius, 90 + 90 * turn, 90 * turn) for turn, (x, y) in enumerate(rect.corners()))
    return Path("MCLCLCLCZ", joined(bites).points)


@lru_cache(maxsize=256)
def text_panel(rect: Rect, scale: float, line_art: bool) -> Node:
    inner = rect.inset(_RULE_INSET * scale)
    nodes: list[Node] = [
        Shape(scalloped(rect, 2.2 * scale), field(IVORY), mark(GOLD), FINE),
        *([] if line_art else [Shape(scalloped(inner, 2.0 * scale), None, mark(GOLD), HAIRLINE)]),
    ]
    return Use(Symbol("panel", nodes))


@lru_cache(maxsize=256)
def flourish(x: float, y: float, length: float) -> Node:
    return Use(Symbol("flourish", divider(x, y, length, mark(GOLD))))


@lru_cache(maxsize=256)
def rosette(x: float, y: float, radius: float, line_art: bool) -> Node:
    """A small sunburst that heads a short text."""
    heart = Shape(star(x, y, 0.52 * radius, 0.3 * radius, 8), mark(GOLD))
    return Use(Symbol("rosette", [*shamseh(x, y, radius, NIGHT, line_art), heart]))


def picture_face(letterer: Letterer, card: ListedCard) -> Face:
    assert card.picture
    edition, colour = letterer.edition, card.colour or NIGHT
    trim = Rect(0, 0, *edition.options.card)
    shown = trim.inset(-edition.options.bleed)
    if card.is_finished:
        picture = finished_picture(edition, card.picture, trim.size, letterer.cell(card.row, "image"))
        return Face(trim.size, [border(trim.size, card.colour or "#ffffff"), picture])
    foot, words = _words(letterer, card, trim, colour)
    area = Rect.between(shown.x, shown.y, shown.right, min(foot, shown.bottom))
    tags = _tags(letterer, card, colour)
    nodes: list[Node] = [border(trim.size, IVORY)]
    if may_fill(card.picture, area):
        nodes.append(picture_in(edition, card.picture, area, "cover"))
    else:
        # It is shown whole, on a tint of the card's colour.
        stage = Rect.between(0, 0, trim.right, min(foot, trim.bottom)).inset(SAFE + 2 * letterer.scale, SAFE)
        _, stage = stage.cut_top(7 * letterer.scale if tags else 0)
        nodes.append(Shape(rectangle(area), field(mix(colour, WHITE, 0.78))))
        nodes.append(picture_in(edition, card.picture, stage, "contain"))
    return Face(trim.size, [*nodes, *words, *tags])


def _words(letterer: Letterer, card: ListedCard, trim: Rect, colour: str) -> tuple[float, list[Node]]:
    """Where the picture ends, and what lies below: a ribbon with the title, then the text."""
    titles, texts, scale = letterer.chosen(card.title), letterer.chosen(card.text), letterer.scale
    if not (titles or texts):
        return trim.bottom + OVERRUN, []
    safe = trim.inset(max(SAFE + 0.1, 4.5 * scale), max(SAFE + 0.1, 4 * scale))
    size = _TITLE * letterer.type_scale * (0.85 if len(titles) > 1 else 1)
    height = min(letterer.title_height(titles, size, safe.width), safe.height / 3) if titles else 0
    nodes: list[Node] = []
    top, bottom = safe.bottom - height - scale, trim.bottom + OVERRUN
    is_tall = card.picture and card.picture.size[1] >= card.picture.size[0]
    for share in (*[_TALL_SHARE] * bool(is_tall), *_PICTURE_SHARES) if texts else ():
        top = share * trim.height - height / 2
        bottom = top + height + 2 * scale
        box = Rect.between(safe.x, bottom + 1.6 * scale, safe.right, safe.bottom)
        smallest = SMALLEST_TYPE if share == _PICTURE_SHARES[-1] else COMFORTABLE
        if share >= _PICTURE_SHARES[0]:
            smallest = max(COMFORTABLE, 0.9 * _TEXT * letterer.type_scale)
        nodes = [text := letterer.body(texts, box, _TEXT, smallest, card.row)]
        if fits(text):
            break
    ribbon = Rect.between(-OVERRUN, top, trim.right + OVERRUN, bottom)
    edges = line((ribbon.x, top), (ribbon.right, top)) + line((ribbon.x, bottom), (ribbon.right, bottom))
    ink = text_colour_on(colour, letterer.edition.line_art)
    nodes += [
        Shape(rectangle(ribbon), field(colour)),
        Shape(edges, stroke=ink if letterer.edition.line_art else mark(GOLD), width=FIRM),
    ]
    if titles:
        box = Rect(safe.x, top + scale, safe.width, height)
        nodes.append(letterer.title(titles, box, size, ink, letterer.cell(card.row, "title")))
    return top, nodes


def _tags(letterer: Letterer, card: ListedCard, colour: str) -> list[Node]:
    """The value and the suit along the top, on tags of the card's colour so that they read on any picture."""
    edition, scale = letterer.edition, letterer.scale
    layout = layout_of(edition.options.card, len(card.value) if has_index(card) else 1)
    left, right = (box.inset(0, 0.6 * scale) for box in layout.indices)
    ink = text_colour_on(colour, edition.line_art)
    rim = ink if edition.line_art else mark(GOLD)

    def tag(box: Rect, nodes: Sequence[Node]) -> list[Node]:
        return [Shape(rectangle(box.inset(-1.2 * scale), 2.2 * scale), field(colour), rim, FINE), *nodes]

    nodes: list[Node] = []
    emblems = [emblem(card.suit.emblem, ink)] if card.suit else []
    if has_index(card) or emblems:
        corners = letterer.corners(card, (left, right), ink) if has_index(card) else [None, None]
        for box, corner in zip((left, right), corners, strict=True):
            side = min(box.width, 0.72 * box.height)
            below = Rect(box.x, box.bottom + scale if corner else box.y, box.width, side)
            marks = [*([corner] if corner else []), *(icon_in(symbol, below) for symbol in emblems)]
            nodes += tag(Rect.between(box.x, box.y, box.right, (below if emblems else box).bottom), marks)
    label = letterer.chosen(card.own_suit)
    if card.value and not has_index(card):
        label.append(letterer.values(card)[0].text)
    if label:
        inset = left.width + 4 * scale if nodes else 0
        box = Rect.between(left.x, left.y, right.right, left.y + max(3.0, 6 * scale)).inset(inset, 0)
        text = letterer.label(label, box, _TAG * letterer.type_scale, ink, letterer.cell(card.row, "suit"))
        nodes += tag((ink_bounds([text]) or box).inset(-scale, 0), [text])
    return nodes
