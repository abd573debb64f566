"""The faces and backs of the cards of Lost Cities and Rivals."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from generator.components.colours import GOLD, IVORY, NIGHT, text_colour_on
from generator.components.edition import FINE, FIRM, HAIRLINE, SMALLEST_TYPE, Edition
from generator.components.indices import condensed_index, index
from generator.components.logos import Logo, logo_of
from generator.components.miniatures import as_art, miniature
from generator.components.ornaments.card_backs import border, card_back
from generator.components.ornaments.emblems import emblem, emblem_outline, footprint, wager_emblem
from generator.components.ornaments.medallions import shamseh
from generator.components.parts import SAFE, Piece
from generator.components.pictures import finished_picture, picture_in
from generator.design.branding import branding_of
from generator.design.model import Design
from generator.games.expeditions.art.card_frame import framed, picture_area
from generator.games.expeditions.art.journeys import journey
from generator.games.expeditions.art.own_pictures import own_picture
from generator.games.expeditions.art.wagers import label_box, wager_picture
from generator.games.expeditions.suits import WAGER, Card, Deck, Suit
from generator.geometry.card_face import CardFace, card_panel, hand_face, miniature_face
from generator.geometry.plane import MM_PER_POINT, Rect, Size, Transform, at
from generator.scene.nodes import Group, Node, Role, Shape, Symbol, Use, icon_in
from generator.scene.pages import Face
from generator.scene.palette import MUTED, Colour, deepened, field, luminance, mark, mix, on_field
from generator.scene.paths import circle, rectangle
from generator.scene.typeset import Style
from generator.text.locale import Phrase, distinct
from generator.text.log import recording

#: By direction: Persian needs a larger size to look as large as Latin.
_CAPTION_PT = {False: 13.0, True: 14.5}
_PURSE_DIGITS = 1.4
#: In a narrow index, the purse is drawn up to this much taller than it is.
_PURSE_STRETCH = 1.15
#: A logo that is this many times as wide as it is tall would be lost in a medallion.
_WIDE = 1.9
#: The radius of a logo's medallion, as a share of the panel's width; and of its middle, as a share of that.
_MEDALLION, _MIDDLE = 0.39, 0.67
#: In mm.
_CARD_WIDTH = 63


def nearness(value: int, values: Sequence[int]) -> float:
    """How far along the journey a number is: 0 for the lowest of `values`, and 1 for the highest."""
    steps = sorted({*values, value} - {WAGER})
    return steps.index(value) / (len(steps) - 1) if len(steps) > 1 else 1.0


def deck_pieces(
    edition: Edition[Design],
    deck: Deck,
    back: Callable[[], Face],
    footprints: Callable[[int], int] = lambda _: 0,
) -> list[Piece]:
    """Every card of `deck`. Copies of a card share one front, so that it is drawn once."""

    def piece(card: Card) -> Piece:
        suit, value = deck.suit(card.suit), card.value
        front = partial(expedition_face, edition, suit, value, deck.values, footprints(value))
        titles = titles_for_only(edition, suit, value)
        return Piece(card.id, front, back, "deck", titles, partial(card_title, edition, suit, value))

    pieces = {card: piece(card) for card in deck.cards}
    return [pieces[card] for card in deck.cards]


def card_title(edition: Edition[Design], suit: Suit, value: int, wager_label: str = "card_wager") -> str:
    place = edition.pick(suit.names, suit.name_key)
    return (
        f"{place[0].text} {(edition.say(wager_label) if value == WAGER else edition.number(value))[0].text}"
    )


def titles_for_only(edition: Edition[Design], suit: Suit, value: int) -> list[str]:
    """In every language, so that one `--only` picks the same cards in every edition."""
    design, options = edition.design, edition.options
    with recording():
        return [
            card_title(Edition(design, options, lang), suit, value)
            for lang in design.languages
            if options.only
        ]


def expedition_face(
    edition: Edition[Design],
    suit: Suit,
    value: int,
    values: Sequence[int],
    footprints: int = 0,
    wager_label: str = "card_wager",
) -> Face:
    """The card `value` of a suit whose numbers are `values`. A wager bears the message `wager_label`."""
    size = edition.options.card
    names = edition.pick(suit.names, suit.name_key)
    scripts = 1 if value == WAGER else len({number.text for number in edition.number(value)})
    layout = hand_face(size, SAFE, _digits(value), footprints > 0, len(names), scripts)
    label = label_box(picture_area(layout), len(names)) if value == WAGER else None
    nodes = [border(size, IVORY), *_drawing(edition, layout, suit, value, values, footprints, label)]
    if layout.name:
        nodes += caption(
            edition, names, layout.name, layout.scale, text_colour_on(suit.color, edition.line_art)
        )
    if label:
        ink = text_colour_on(suit.color, True) if edition.line_art else on_field(NIGHT)
        nodes += caption(edition, edition.say(wager_label), label, 1.15 * layout.scale, ink)
    return Face(size, nodes)


def caption(
    edition: Edition[Design], lines: Sequence[Phrase], box: Rect, scale: float, ink: Colour
) -> list[Node]:
    """One line for each language, unless they agree."""
    nodes: list[Node] = []
    lines = distinct(lines)
    for phrase, row in zip(lines, box.rows(len(lines), 0.2), strict=True):
        points = scale * _CAPTION_PT[phrase.language.rtl]
        points = max(SMALLEST_TYPE, min(points, row.height / MM_PER_POINT))
        style = Style(points, "display", ink, leading=0.7)
        nodes.append(edition.write([phrase], row, style, "centre", "ink", SMALLEST_TYPE))
    return nodes


def _digits(value: int) -> float:
    """How many digits wide the card's index is."""
    return _PURSE_DIGITS if value == WAGER else len(str(value))


def small_card(
    edition: Edition[Design], suit: Suit, value: int, values: Sequence[int], size: Size, footprints: int = 0
) -> Node:
    """A small picture of a card, from (0, 0), for a rulebook or a box."""
    layout = miniature_face(size, _digits(value), footprints > 0)
    card = rectangle(Rect(0, 0, *size).inset(HAIRLINE / 2), 3 * layout.scale)
    drawing = _drawing(edition, layout, suit, value, values, footprints, None)
    return Group([Shape(card, field(IVORY), MUTED, HAIRLINE), *drawing])


def _drawing(
    edition: Edition[Design],
    layout: CardFace,
    suit: Suit,
    value: int,
    values: Sequence[int],
    footprints: int,
    label: Rect | None,
) -> list[Node]:
    area, line_art = picture_area(layout), edition.line_art
    ink = text_colour_on(suit.color, line_art)
    # A shade apart from the numbers, so that an emblem is not read as another digit.
    quieter = on_field(mix(ink.rgb, suit.color, 0.16)) if luminance(ink.rgb) > 0.5 else ink
    label = label and label.moved(-area.x, -area.y)
    own = own_picture(edition, suit, value, area.size, label)
    if value == WAGER:
        picture = own or wager_picture(suit.color, suit.emblem, area.size, line_art, label)
        corners: list[Node] = [_purse(ink, box) for box in layout.indices]
    else:
        picture = own or journey(suit, nearness(value, values), area.size, line_art)
        numbers = edition.number(value)
        # With two languages, each has the corner where its lines begin.
        left, right = (numbers[-1], numbers[0]) if edition.rtl else (numbers[0], numbers[-1])
        draw = condensed_index if layout.fan_emblems else index
        boxes = (*layout.indices, *layout.fan_indices)
        corners = [
            draw(edition, number, box, ink)
            for number, box in zip((left, right, right, left), boxes, strict=False)
        ]
    return [
        *framed(layout, [Use(picture, at(area.x, area.y))], suit.key, suit.color, line_art),
        *corners,
        *(icon_in(emblem(suit.emblem, quieter), box) for box in (*layout.emblems, *layout.fan_emblems)),
        *(_footprints(layout.footprints, footprints, line_art) if layout.footprints else ()),
    ]


def _purse(ink: Colour, box: Rect) -> Node:
    """It stands for a number, so it fills an index as far as a number does."""
    outline = emblem_outline("wager").bounds or box
    width = min(box.width / outline.width, box.height / outline.height)
    height = min(_PURSE_STRETCH * width, box.height / outline.height)
    (x, y), (across, down) = box.centre, outline.centre
    return Use(
        wager_emblem(ink), Transform(width, 0, 0, height, x - width * across, y - height * down), Role.ICON
    )


def _footprints(box: Rect, count: int, line_art: bool) -> list[Node]:
    """Left and right feet by turns, on a tablet of their own so that they are not taken for emblems."""
    (x, y), foot = box.centre, footprint(on_field(NIGHT))
    length = min(0.76 * box.height, 1.45 * box.width / max(2, count))
    tablet = rectangle(Rect.around(x, y, box.width, min(box.height, 1.4 * length)), 0.3 * length)
    nodes: list[Node] = [Shape(tablet, field(IVORY), on_field(NIGHT), HAIRLINE)]
    for step in range(count):
        offset = step - (count - 1) / 2
        stride = 0.07 * length * (-1) ** step * (count > 1)
        nodes.append(
            Use(foot, at(x + 0.6 * length * offset, y + stride, length, flip=step % 2 == 0), Role.ICON)
        )
    return nodes


def back_colour(design: Design, usual: str) -> str:
    """The colour of the backs, which the box shares."""
    return branding_of(design).back_colour or usual


def reference_colour(design: Design, usual: str) -> str:
    """That of the backs, dark enough for the lettering of a reference card."""
    return "#" + bytes(deepened(back_colour(design, usual), IVORY)).hex()


def deck_back(edition: Edition[Design], usual: str, device: str | None = None) -> Face:
    """A picture is the whole back, as its maker finished it, so no logo is put over it."""
    size, ground = edition.options.card, back_colour(edition.design, usual)
    if file := branding_of(edition.design).back_image:
        picture = finished_picture(edition, file, size, file.source, is_back=True)
        return Face(size, [Use(Symbol("back", [border(size, "#ffffff"), picture]))])
    return with_logo(edition, card_back(size, ground, edition.line_art, device), ground)


def own_small_back(edition: Edition[Design], ours: Symbol, size: Size, ground: str) -> Node:
    """`ours`, a simplified back for a rulebook's figure, with any picture or logo of a user's."""
    card = Rect(0, 0, *size)
    if file := branding_of(edition.design).back_image:
        return Group(miniature(Face(size, [picture_in(edition, file, card, "cover")]), 1.0).nodes)
    if not (logo := logo_of(edition)):
        return Use(ours)
    # Drawn at a card's size, so that its lines shrink with it.
    scale = size[0] / _CARD_WIDTH
    panel = card_panel((_CARD_WIDTH, size[1] / scale))
    nodes = (
        _plates(logo, panel, ground)
        if logo.proportion > _WIDE
        else _disc(logo, *panel.centre, panel.width / 3.4)
    )
    return Group([Use(ours), Group(list(as_art(nodes, scale)), at(0, 0, scale))])


def with_logo(edition: Edition[Design], back: Face, ground: str, may_cover_device: bool = True) -> Face:
    if not (logo := logo_of(edition)):
        return back
    draw = _medallion if may_cover_device and logo.proportion <= _WIDE else _plates
    return Face(back.size, [Use(Symbol("back", [*back.nodes, *draw(logo, card_panel(back.size), ground)]))])


def _medallion(logo: Logo, panel: Rect, ground: str) -> list[Node]:
    """In place of the compass."""
    (x, y), radius = panel.centre, _MEDALLION * min(panel.size)
    return [*shamseh(x, y, radius, ground, logo.edition.line_art), *_disc(logo, x, y, _MIDDLE * radius)]


def _disc(logo: Logo, x: float, y: float, radius: float) -> list[Node]:
    height = 1.88 * radius / math.hypot(1, logo.proportion)
    box = Rect.around(x, y, logo.proportion * height, height)
    return [Shape(circle(x, y, 0.985 * radius), logo.ground), logo.picture(box)]


def _plates(logo: Logo, panel: Rect, ground: str) -> list[Node]:
    """Over and under the compass, head to tail, so that the back is the same both ways up."""
    (x, y), line_art = panel.centre, logo.edition.line_art
    room = panel.height / 2 - 0.29 * min(panel.size)
    size = logo.plate_size((0.76 * panel.width, 0.62 * room))
    rim = (mark(deepened(ground)), FINE) if line_art else (field(GOLD), FIRM)
    plate = logo.plate(Rect.around(x, panel.y + 0.56 * room, *size), *rim)
    return [plate, Group([plate], at(2 * x, 2 * y, turn=180))]
