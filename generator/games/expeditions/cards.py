"""The faces and backs of the cards of Lost Cities and Rivals."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

from generator.components.colours import GOLD, IVORY, NIGHT, text_colour_on
from generator.components.edition import FINE, FIRM, HAIRLINE, SMALLEST_TYPE, Edition
from generator.components.indices import condensed_index, index
from generator.components.miniatures import as_art, miniature
from generator.components.ornaments.emblems import emblem, emblem_outline
from generator.components.ornaments.tilework import border, card_back, shamseh
from generator.components.parts import SAFE, Piece
from generator.components.pictures import Logo, finished_picture, logo_of, picture_in
from generator.design.catalogue import bundled_messages
from generator.games.expeditions.art.card_frame import framed, picture_area
from generator.games.expeditions.art.journeys import journey, own_picture
from generator.games.expeditions.art.wagers import label_box, wager_picture
from generator.games.expeditions.suits import WAGER, Card, DeckDesign
from generator.geometry.card_face import CardFace, card_panel, hand_face, miniature_face
from generator.geometry.plane import MM_PER_POINT, Rect, Size, Transform, at
from generator.scene.nodes import Group, Node, Role, Shape, Symbol, Use, icon_in
from generator.scene.pages import Face
from generator.scene.palette import MUTED, Colour, deepened, field, hex_of, luminance, mark, mix, on_field
from generator.scene.paths import circle, rectangle
from generator.scene.typeset import Style
from generator.text.locale import Phrase, distinct
from generator.text.log import recording

DeckEdition = Edition[DeckDesign]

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


def deck_pieces(edition: DeckEdition) -> list[Piece]:
    """Every card of the deck. Copies of a card share one front, so that it is drawn once."""
    cards, back = edition.design.deck.cards, cache(partial(deck_back, edition))
    pieces = {card: card_piece(edition, card, back) for card in cards}
    return [pieces[card] for card in cards]


def card_piece(
    edition: DeckEdition, card: Card, back: Callable[[], Face], wager_label: str = "card_wager"
) -> Piece:
    """A wager bears the message `wager_label`."""
    aliases = _names_for_only(edition, card, wager_label) if edition.options.only else []
    front = partial(_front, edition, card, wager_label)
    return Piece(card.id, front, back, "deck", aliases, partial(_title, edition, card, wager_label))


def _title(edition: DeckEdition, card: Card, wager_label: str) -> str:
    suit = edition.design.deck.suit(card.suit)
    value = edition.say(wager_label) if card.value == WAGER else edition.number(card.value)
    return f"{edition.pick(suit.names, suit.name_key)[0].text} {value[0].text}"


def _names_for_only(edition: DeckEdition, card: Card, wager_label: str) -> list[str]:
    """By its place and by its colour in every language, so that `--only` picks alike in every edition."""
    design, names = edition.design, []
    with recording():
        for lang in design.languages:
            colour = bundled_messages(design.templates, lang).get(f"rules_colour_{card.suit}", card.suit)
            names.append(_title(Edition(design, edition.options, lang), card, wager_label))
            names.append(f"{colour} {card.value or 'w'}")
    return names


def _front(edition: DeckEdition, card: Card, wager_label: str) -> Face:
    design, size, value = edition.design, edition.options.card, card.value
    suit, footprints = design.deck.suit(card.suit), design.rules.footprints(value)
    names = edition.pick(suit.names, suit.name_key)
    scripts = 1 if value == WAGER else len({number.text for number in edition.number(value)})
    layout = hand_face(size, SAFE, _digits(value), footprints > 0, len(names), scripts)
    label = label_box(picture_area(layout), len(names)) if value == WAGER else None
    nodes = [border(size, IVORY), *_drawing(edition, layout, card, label)]
    if layout.name:
        nodes += caption(
            edition, names, layout.name, layout.scale, text_colour_on(suit.color, edition.line_art)
        )
    if label:
        ink = text_colour_on(suit.color, True) if edition.line_art else on_field(NIGHT)
        nodes += caption(edition, edition.say(wager_label), label, 1.15 * layout.scale, ink)
    return Face(size, nodes)


def caption(
    edition: DeckEdition, lines: Sequence[Phrase], box: Rect, scale: float, ink: Colour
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


def small_card(edition: DeckEdition, card: Card, size: Size, covered: bool = False) -> Node:
    """A small picture of a card, from (0, 0), for a rulebook or a box."""
    layout = miniature_face(size, _digits(card.value), edition.design.rules.footprints(card.value) > 0)
    outline = rectangle(Rect(0, 0, *size).inset(HAIRLINE / 2), 3 * layout.scale)
    return Group(
        [Shape(outline, field(IVORY), MUTED, HAIRLINE), *_drawing(edition, layout, card, covered=covered)]
    )


def _drawing(
    edition: DeckEdition, layout: CardFace, card: Card, label: Rect | None = None, covered: bool = False
) -> list[Node]:
    design, area, line_art = edition.design, picture_area(layout), edition.line_art
    suit, value = design.deck.suit(card.suit), card.value
    ink = text_colour_on(suit.color, line_art)
    # A shade apart from the numbers, so that an emblem is not read as another digit.
    quieter = on_field(mix(ink.rgb, suit.color, 0.16)) if luminance(ink.rgb) > 0.5 else ink
    label = label and label.moved(-area.x, -area.y)
    own = own_picture(edition, suit, value, area.size, label)
    if value == WAGER:
        picture = own or wager_picture(suit.color, suit.emblem, area.size, line_art, label)
        corners: list[Node] = [_purse(ink, box) for box in layout.indices]
    else:
        # Covered cards all share the lightest picture, which keeps the file small.
        near = 0.0 if covered else nearness(value, design.deck.values)
        picture = own or journey(suit, near, area.size, line_art)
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
        *(_footprints(layout.footprints, design.rules.footprints(value)) if layout.footprints else ()),
    ]


def _purse(ink: Colour, box: Rect) -> Node:
    """It stands for a number, so it fills an index as far as a number does."""
    outline = emblem_outline("wager").bounds or box
    width = min(box.width / outline.width, box.height / outline.height)
    height = min(_PURSE_STRETCH * width, box.height / outline.height)
    (x, y), (across, down) = box.centre, outline.centre
    return Use(
        emblem("wager", ink), Transform(width, 0, 0, height, x - width * across, y - height * down), Role.ICON
    )


def _footprints(box: Rect, count: int) -> list[Node]:
    """Left and right feet by turns, on a tablet of their own so that they are not taken for emblems."""
    (x, y), foot = box.centre, emblem("footprint", on_field(NIGHT))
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


def back_colour(design: DeckDesign) -> str:
    """The colour of the backs, which the box shares."""
    return design.branding.back_colour or design.usual_back or NIGHT


def reference_colour(design: DeckDesign) -> str:
    """That of the backs, dark enough for the lettering of a reference card."""
    return hex_of(deepened(back_colour(design), IVORY))


def deck_back(edition: DeckEdition) -> Face:
    """A picture is the whole back, as its maker finished it, so no logo is put over it."""
    size, ground = edition.options.card, back_colour(edition.design)
    if file := edition.design.branding.back_image:
        picture = finished_picture(edition, file, size, file.source, is_back=True)
        return Face(size, [Use(Symbol("back", [border(size, "#ffffff"), picture]))])
    return with_logo(edition, card_back(size, ground, edition.line_art, edition.design.back_device), ground)


def own_small_back(edition: DeckEdition, ours: Symbol, size: Size) -> Node:
    """`ours`, a simplified back for a rulebook's figure, with any picture or logo of a user's."""
    card = Rect(0, 0, *size)
    if file := edition.design.branding.back_image:
        return Group(miniature(Face(size, [picture_in(edition, file, card, "cover")]), 1.0).nodes)
    if not (logo := logo_of(edition)):
        return Use(ours)
    # Drawn at a card's size, so that its lines shrink with it.
    scale = size[0] / _CARD_WIDTH
    panel = card_panel((_CARD_WIDTH, size[1] / scale))
    if logo.proportion > _WIDE:
        nodes = _plates(logo, panel, back_colour(edition.design))
    else:
        nodes = _disc(logo, *panel.centre, panel.width / 3.4)
    return Group([Use(ours), Group(list(as_art(nodes, scale)), at(0, 0, scale))])


def with_logo(edition: DeckEdition, back: Face, ground: str, may_cover_device: bool = True) -> Face:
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
