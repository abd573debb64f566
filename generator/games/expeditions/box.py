"""The box of an expedition game: a journey seen through a pointed arch, above the title."""

from functools import partial

from generator.components.colours import text_colour_on
from generator.components.edition import FIRM, HEAVY, SMALLEST_TYPE, run_together
from generator.components.ornaments.emblems import emblem
from generator.components.ornaments.tilework import girih
from generator.components.parts import Sheets
from generator.components.pictures import logo_of
from generator.components.tuck_box import FRAME, STARS_ACROSS, BoxArt, headline, ornament, tuck_box
from generator.games.expeditions.art.journeys import arch, view
from generator.games.expeditions.cards import DeckEdition, back_colour
from generator.games.expeditions.small_cards import fan
from generator.games.expeditions.suits import Suit
from generator.geometry.box_net import NOTCH_DEPTH, notch
from generator.geometry.plane import Rect, Size
from generator.scene.nodes import Group, Node, Shape, Use
from generator.scene.palette import field
from generator.scene.paths import line, rectangle
from generator.scene.typeset import Style, fits
from generator.text.locale import Phrase

#: How many cards the back shows, and the narrowest at which they can be read, in mm.
_SHOWN, _NARROWEST_SHOWN = 3, 13.0


def expedition_box(edition: DeckEdition, cards: int, extra: int, players: list[Phrase]) -> Sheets:
    """It holds `cards`, and is `extra` cards deeper."""
    count = edition.say("box_card_count", count=cards)
    facts = run_together(players, edition.say("list_comma"), count, between="")
    suits, ground = edition.design.deck.suits, back_colour(edition.design)
    shown = next((suit for suit in suits if suit.key == edition.design.cover_suit), suits[0])
    has_showcase = edition.options.card[0] >= (_SHOWN + 1) * _NARROWEST_SHOWN
    art = BoxArt(
        partial(_cover, edition, shown, ground),
        ground,
        edition.say("title"),
        [*edition.say("box_blurb"), *facts],
        [edition.say("credit"), edition.say("unofficial")],
        [emblem(suit.emblem, ornament(ground)) for suit in suits],
        partial(fan, edition, most=_SHOWN) if has_showcase else None,
    )
    return tuck_box(edition, cards + extra, art)


def _cover(edition: DeckEdition, suit: Suit, ground: str, size: Size) -> list[Node]:
    whole, gold = Rect(0, 0, *size), ornament(ground)
    frame = whole.inset(min(FRAME, whole.width / 20))
    ground_of_title, above = frame.cut_bottom(frame.height * (0.36 if edition.bilingual else 0.29))
    _, window = above.cut_top(min(NOTCH_DEPTH + 1.5, above.height / 6))
    outline = arch(window)
    nodes: list[Node] = [
        Group([Use(girih(size, ground, edition.line_art, STARS_ACROSS))], clip=rectangle(above)),
        Shape(outline, field(ground), field(ground), 2 * HEAVY),
        view(edition, suit, window, outline),
        Shape(outline, stroke=gold, width=FIRM),
        Shape(rectangle(ground_of_title), field(ground), gold, FIRM),
        Shape(rectangle(frame), stroke=gold, width=FIRM),
    ]
    if logo := logo_of(edition):
        # It stands on the arch's sill, like a maker's plate.
        width, height = logo.plate_size((0.62 * window.width, 0.27 * window.height))
        plate = Rect(
            window.centre[0] - width / 2, window.bottom - height - 0.035 * window.height, width, height
        )
        nodes.append(logo.plate(plate, gold, FIRM))
    # The frame dips round the thumb notch: a broad line along the cut, with a narrower one over it.
    edge = line(*notch(whole))
    rim = Shape(edge, stroke=gold, width=2 * frame.x + FIRM)
    nodes.append(Group([rim], clip=rectangle(frame.inset(-FIRM / 2))))
    nodes.append(Shape(edge, stroke=field(ground), width=2 * frame.x - FIRM))
    colour = text_colour_on(ground, edition.line_art)
    box = ground_of_title.inset(ground_of_title.width / 20, 1.2)
    foot, head = box.cut_bottom(max(3.2, box.height / 5), 0.6)
    byline = Style(max(SMALLEST_TYPE, min(9, whole.width / 8)), "bold", colour)
    designer = edition.write(edition.say("box_designer"), foot, byline, "centre", "ink", 6, inline=True)
    title = headline(edition, edition.say("title"), head, whole.width / 2, colour)
    if fits(designer) and fits(title):
        return [*nodes, title, designer]
    return [*nodes, headline(edition, edition.say("title"), box, whole.width / 2, colour)]
