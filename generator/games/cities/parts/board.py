"""The board: a discard area for each suit, which reads from both sides of the table."""

import math
from collections.abc import Sequence

from generator.components import cut_marks
from generator.components.colours import GOLD, IVORY, NIGHT
from generator.components.edition import FINE, FIRM, SMALLEST_TYPE, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.parts import SAFE, SheetPage, Sheets
from generator.errors import DoesNotFit
from generator.games.cities.design import CitiesDesign
from generator.games.cities.parts.multipliers import chip_rows, multiplier_chips
from generator.games.expeditions.art.journeys import journey
from generator.games.expeditions.suits import Suit
from generator.geometry.box_net import SLEEVE_RIM
from generator.geometry.plane import Rect, Size, at
from generator.messages import Message
from generator.scene.nodes import Group, Node, Role, Shape, Use
from generator.scene.pages import Face
from generator.scene.palette import field, legible_on, mark, on_field
from generator.scene.paths import polygon, rectangle, star
from generator.scene.typeset import Style

# In mm.
_AROUND_CARD = 3.5
_NARROWEST_SLOT = 44.0
_TAB = 10.0
_NAME_BAND, _CHIP_ROW, _RULE_LINES, _GAP = 10.0, 6.0, 7.5, 1.4
_JOIN_STAR = 2.4
_NEARNESS = 0.7


def board(edition: Edition[CitiesDesign]) -> Sheets:
    """From left to right, each part but the last has a tab that is glued under the next."""
    rim = SLEEVE_RIM if edition.options.sleeve else 0
    slot = (edition.options.card[0] + rim, edition.options.card[1] + rim)
    end = _NAME_BAND + chip_rows(edition.design) * _CHIP_ROW + _RULE_LINES + 3 * _GAP + _AROUND_CARD
    area = (max(slot[0], _NARROWEST_SLOT) + 2 * _AROUND_CARD, slot[1] + 2 * end)
    suits = edition.design.deck.suits[:: -1 if edition.rtl else 1]
    count = _part_count(edition, area, len(suits))
    starts = [math.ceil(len(suits) * part / count) for part in range(count + 1)]
    faces = [_part(edition, suits[starts[n] : starts[n + 1]], area, slot, n, count) for n in range(count)]
    return Sheets([SheetPage(face, f"board-{number}") for number, face in enumerate(faces, 1)])


def _part_count(edition: Edition[CitiesDesign], area: Size, suits: int) -> int:
    rooms = (edition.room(), edition.room(landscape=True))
    for count in range(1, suits + 1):
        width = math.ceil(suits / count) * area[0] + (_TAB if count > 1 else 0)
        if any(width + FINE <= across and area[1] + FINE <= down for across, down in rooms):
            return count
    across, down = (max(0.0, side) for side in rooms[0])
    raise DoesNotFit(Message("findings.too_large", width=width, height=area[1], across=across, down=down))


def _part(
    edition: Edition[CitiesDesign], suits: Sequence[Suit], area: Size, slot: Size, index: int, count: int
) -> Face:
    body = Rect(0, 0, area[0] * len(suits), area[1])
    nodes: list[Node] = [Shape(rectangle(body), field(NIGHT))]
    for suit, rect in zip(suits, body.columns(len(suits)), strict=True):
        nodes += _area(edition, suit, rect, slot)
    has_tab = index < count - 1
    stars = _join_marks(body.x, body, index) + _join_marks(body.right, body, has_tab * (index + 1))
    nodes.append(Group(stars, clip=rectangle(body)))
    outline = list(body.corners())
    if has_tab:
        tab = Rect(body.right, 0, _TAB, body.height)
        corners = [(tab.x, 0), (tab.right, _TAB / 2), (tab.right, tab.bottom - _TAB / 2), (tab.x, tab.bottom)]
        outline[1:3] = corners
        nodes.append(cut_marks.glue_tab(edition, polygon(corners), tab, "board_glue", right=True))
    return Face((body.width + has_tab * _TAB, body.height), [*nodes, cut_marks.cut_line(polygon(outline))])


def _join_marks(x: float, body: Rect, seam: int) -> list[Node]:
    """As many stars as the seam's number, each half on one part and half on the next."""
    middles = (body.centre[1] + (step - (seam - 1) / 2) * 3 * _JOIN_STAR for step in range(seam))
    return [Shape(star(x, y, _JOIN_STAR, 0.55 * _JOIN_STAR, 8), mark(GOLD)) for y in middles]


def _area(edition: Edition[CitiesDesign], suit: Suit, rect: Rect, slot: Size) -> list[Node]:
    pile = Rect.around(*rect.centre, *slot)
    outline = rectangle(pile, 3)
    picture = Use(journey(suit, _NEARNESS, slot, edition.line_art), at(pile.x, pile.y))
    end = Rect.between(rect.x, pile.bottom + _GAP, rect.right, rect.bottom).inset(_AROUND_CARD, 0)
    # With two languages, each player's side has one.
    near, far = (
        _end(edition.alone(locale), suit, end) for locale in (edition.locales[0], edition.locales[-1])
    )
    return [
        Group([picture], clip=outline),
        Shape(outline, stroke=mark(GOLD), width=FIRM),
        *near,
        Group(far, at(rect.x + rect.right, rect.y + rect.bottom, turn=180)),
    ]


def _end(edition: Edition[CitiesDesign], suit: Suit, rect: Rect) -> list[Node]:
    """What one player reads: the place's name, the multipliers, and the rules that the area stands for."""
    design, colour = edition.design, legible_on(suit.color)
    band, rest = rect.cut_top(_NAME_BAND, _GAP)
    chips, rest = rest.cut_top(chip_rows(design) * _CHIP_ROW, _GAP)
    _, notes = rest.cut_bottom(SAFE + 0.2)
    badge, name = band.inset(1.8, 1).cut_side(7, 1.5, right=edition.rtl)
    rules, say = design.rules, edition.say
    sums = []
    if rules.expedition_cost:
        sums += say("board_cost", cost=edition.number(-rules.expedition_cost))
    if rules.bonus:
        sums += say("board_bonus", cards=rules.bonus_cards, bonus=edition.number(rules.bonus, "+"))
    style = Style(8, colour=on_field(IVORY), leading=0.85)
    summary = [
        comma._replace(text=comma.text.join(part.text for part in sums)) for comma in say("list_comma")
    ]
    pile = say("board_pile_open" if rules.draw_from_discards else "board_pile_closed")
    paragraphs = [
        *edition.paragraphs(summary if sums else [], style._replace(face="bold"), "centre"),
        *edition.paragraphs(pile, style, "centre"),
    ]
    heading = Style(15, "display", colour, leading=0.7)
    return [
        edition.panel(rectangle(band, 2), field(suit.color), mark(suit.color), FIRM),
        Use(emblem(suit.emblem, colour), at(*badge.centre, badge.width), Role.ICON),
        edition.write(edition.pick(suit.names, f"suits.{suit.key}.name"), name, heading, "centre", "ink", 7),
        *multiplier_chips(edition, chips),
        edition.typesetter.fit(paragraphs, notes, "middle", SMALLEST_TYPE, "board_pile"),
    ]
