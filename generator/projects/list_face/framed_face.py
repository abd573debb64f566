"""The face of a card with no picture of its own: a field of its colour, its suit's art, a panel of words."""

from collections.abc import Sequence
from functools import lru_cache

from generator.components.colours import GOLD, IVORY, NIGHT, text_colour_on
from generator.components.edition import FINE, FIRM, HAIRLINE, SMALLEST_TYPE
from generator.components.ornaments.card_backs import border
from generator.components.ornaments.emblems import emblem
from generator.components.ornaments.medallions import compass_rose, shamseh
from generator.components.parts import SAFE
from generator.components.tuck_box import divider
from generator.games.expeditions.art.card_frame import framed, panel_edge, picture_area
from generator.games.expeditions.suits import Suit
from generator.geometry.card_face import CardFace, card_face
from generator.geometry.plane import Rect, Size, at
from generator.projects.list_face.lettering import COMFORTABLE, Letterer, has_index
from generator.projects.lists.model import WAGER_VALUE, ListedCard
from generator.read.markdown.model import RichText, Run
from generator.scene.nodes import Node, Shape, Symbol, Text, Use, icon_in
from generator.scene.pages import Face
from generator.scene.palette import Colour, deepened, field, mark
from generator.scene.paths import Path, arc, joined, rectangle, star
from generator.scene.typeset import fits

#: The steps of a journey on a card with no text. However long a deck, it shares these few pictures.
_STEPS = 8
#: Tried in turn above a text: the art's share of the card's middle, its steps, and the smallest type.
_ART_ABOVE_TEXT = ((0.52, 2, COMFORTABLE + 0.5), (0.3, 0, COMFORTABLE))
# Type sizes on a poker card, in points.
_TITLE, _LONE_TITLE, _SUIT_NAME, _TEXT, _LONE_TEXT = 15.0, 24.0, 11.0, 10.0, 11.5
#: From a panel's edge to its rule, on a poker card, in mm.
_RULE_INSET = 1.1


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
