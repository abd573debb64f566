"""The board: a discard area for each suit, which reads from both sides of the table."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from generator.components import cut_marks
from generator.components.colours import GOLD, IVORY, NIGHT, text_colour_on
from generator.components.edition import FINE, FIRM, HAIRLINE, SMALLEST_TYPE, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.parts import SheetPage, Sheets
from generator.games.cities.design import CitiesDesign
from generator.games.cities.parts.aid import chip_rows, multiplier_chips
from generator.games.expeditions.art.journeys import arch, view
from generator.games.expeditions.suits import Suit
from generator.geometry.box_net import SLEEVE_RIM
from generator.geometry.paper import too_large
from generator.geometry.plane import Point, Rect, Size, at
from generator.scene.nodes import Group, Node, Role, Shape, Use
from generator.scene.pages import Face
from generator.scene.palette import Colour, deepened, field, mark, mix, on_field
from generator.scene.paths import circle, joined, line, polygon, rectangle, star
from generator.scene.typeset import Style, fits

# In mm.
_AROUND_CARD = 3.5
_NARROWEST_SLOT = 44.0
_TAB = 10.0
_NAME_BAND, _CHIP_ROW, _RULE_LINE, _GAP = 8.5, 5.6, 3.4, 1.3
_BESIDE_CARPET, _AROUND_VIEW, _SLOT_WORDS = 2.6, 2.4, 10.0
#: A lower view of a suit's place is left out. A view grows by what the paper has to spare, up to the second.
_LOWEST_VIEW, _MOST_GROWTH = 12.0, 26.0
#: As shares of the width of the slot and of the view.
_MEDALLION, _ARCH_RISE = 0.16, 0.2
_JOIN_STAR = 2.4
#: How near a view is: the place stands whole, with open country around it.
_IN_SIGHT = 0.75


class _Lane(NamedTuple):
    """The measures of one suit's strip across the board."""

    slot: Size
    #: The height of its words about scoring, and how far its views reach past the slot. Either may be 0.
    rules: float
    view: float
    size: Size


def board(edition: Edition[CitiesDesign]) -> Sheets:
    """From left to right, each part but the last has a tab that is glued under the next."""
    design, rim = edition.design, SLEEVE_RIM if edition.options.sleeve else 0
    slot = (edition.options.card[0] + rim, edition.options.card[1] + rim)
    lines = bool(design.rules.expedition_cost) + bool(design.possible_bonus)
    rules = _RULE_LINE * lines
    rows = [height for height in (_NAME_BAND, chip_rows(design) * _CHIP_ROW, rules) if height]
    end = sum(rows) + len(rows) * _GAP + _AROUND_CARD + _GAP
    width, height = max(slot[0], _NARROWEST_SLOT) + 2 * _AROUND_CARD, slot[1] + 2 * end
    suits = design.deck.suits[:: -1 if edition.rtl else 1]
    count, spare = _part_count(edition, (width, height), len(suits))
    view = min(_MOST_GROWTH, math.floor(spare / 2))
    lane = _Lane(slot, rules, view, (width, height + 2 * view))
    starts = [math.ceil(len(suits) * part / count) for part in range(count + 1)]
    faces = [_part(edition, suits[starts[n] : starts[n + 1]], lane, n, count) for n in range(count)]
    return Sheets([SheetPage(face, f"board-{number}") for number, face in enumerate(faces, 1)])


def _part_count(edition: Edition[CitiesDesign], lane: Size, suits: int) -> tuple[int, float]:
    """The fewest parts that fit the paper, and the height that it then has to spare."""
    rooms = (edition.room(), edition.room(landscape=True))
    for count in range(1, suits + 1):
        width = math.ceil(suits / count) * lane[0] + (_TAB if count > 1 else 0)
        spare = max((down - FINE - lane[1] for across, down in rooms if width + FINE <= across), default=-1)
        if spare >= 0:
            return count, spare
    raise too_large((width, lane[1]), rooms[0])


def _part(edition: Edition[CitiesDesign], suits: Sequence[Suit], lane: _Lane, index: int, count: int) -> Face:
    body = Rect(0, 0, lane.size[0] * len(suits), lane.size[1])
    nodes: list[Node] = [Shape(rectangle(body), field(NIGHT))]
    for suit, rect in zip(suits, body.columns(len(suits)), strict=True):
        nodes += _lane(edition, suit, rect, lane)
    has_tab = index < count - 1
    stars = _join_marks(body.x, body, index and index + 1)
    stars += _join_marks(body.right, body, has_tab * (index + 2))
    nodes.append(Group(stars, clip=rectangle(body)))
    outline = list(body.corners())
    if has_tab:
        tab = Rect(body.right, 0, _TAB, body.height)
        corners = [(tab.x, 0), (tab.right, _TAB / 2), (tab.right, tab.bottom - _TAB / 2), (tab.x, tab.bottom)]
        outline[1:3] = corners
        nodes.append(cut_marks.glue_tab(edition, polygon(corners), tab, "board_glue", right=True))
    # It folds at each seam, or if it has none, between the middle lanes.
    if has_tab or count == 1 < len(suits):
        x = body.right if has_tab else lane.size[0] * math.ceil(len(suits) / 2)
        nodes.append(cut_marks.fold_line(line((x, 0), (x, body.bottom)), on_field(GOLD), FIRM))
    return Face((body.width + has_tab * _TAB, body.height), [*nodes, cut_marks.cut_line(polygon(outline))])


def _join_marks(x: float, body: Rect, count: int) -> list[Node]:
    """Stars that lie half on one part and half on the next. Each seam has one more than the last."""
    middles = (body.centre[1] + (step - (count - 1) / 2) * 3 * _JOIN_STAR for step in range(count))
    return [Shape(star(x, y, _JOIN_STAR, 0.55 * _JOIN_STAR, 8), mark(GOLD)) for y in middles]


def medallion(edition: Edition[CitiesDesign], suit: Suit, centre: Point, radius: float) -> list[Node]:
    """The suit's emblem in a star, which marks the middle of its discard slot."""
    ink = mark(deepened(suit.color, ratio=3)) if edition.line_art else on_field(mix(suit.color, IVORY, 0.45))
    rim = ink if edition.line_art else on_field(NIGHT)
    weight = max(HAIRLINE, min(FIRM, radius / 24))
    return [
        Shape(star(*centre, radius, 0.765 * radius, 8), field(IVORY), rim, weight),
        Shape(circle(*centre, 0.64 * radius), field(NIGHT), rim, weight),
        Use(emblem(suit.emblem, ink), at(*centre, 0.84 * radius)),
    ]


def _lane(edition: Edition[CitiesDesign], suit: Suit, rect: Rect, lane: _Lane) -> list[Node]:
    """Like a carpet with two niches. It runs well past the slot, so that nobody takes it for a card."""
    slot = Rect.around(*rect.centre, *lane.slot)
    carpet = Rect.around(
        *rect.centre, rect.width - 2 * _BESIDE_CARPET, slot.height + 2 * (2 * _GAP + lane.view + _NAME_BAND)
    )
    radius = _MEDALLION * min(slot.width, 0.72 * slot.height)
    colour = text_colour_on(suit.color, edition.line_art)
    half = Rect.between(carpet.x, rect.centre[1] + radius, carpet.right, carpet.bottom)
    end = Rect.between(rect.x, carpet.bottom + _GAP, rect.right, rect.bottom).inset(_AROUND_CARD, 0)
    # With two languages, each player's side has one.
    sides = [
        [*_niche(alone, suit, half), *_end(alone, end, lane)] for alone in map(edition.alone, edition.locales)
    ]
    (x, y), reach = rect.centre, carpet.width / 2 - _AROUND_VIEW
    arms = joined(line((x + side * (radius + 2), y), (x + side * reach, y)) for side in (-1, 1))
    return [
        Shape(rectangle(carpet, 2), field(suit.color), colour if edition.line_art else on_field(GOLD), FIRM),
        Shape(arms, None, colour, FIRM),
        *medallion(edition, suit, rect.centre, radius),
        *sides[0],
        Group(sides[-1], at(rect.x + rect.right, rect.y + rect.bottom, turn=180)),
    ]


def _niche(edition: Edition[CitiesDesign], suit: Suit, rect: Rect) -> list[Node]:
    """One player's half of a carpet: what the slot is for, the place through an arch, and its name."""
    colour = text_colour_on(suit.color, edition.line_art)
    band, rest = rect.inset(_AROUND_VIEW, 0).cut_bottom(_NAME_BAND + _GAP, _GAP)
    band, ink = band.cut_top(_NAME_BAND - _GAP / 2)[0], mark(deepened(suit.color, IVORY, 7))
    words, picture = rest.cut_top(min(_SLOT_WORDS, rest.height))
    badge, name = band.inset(1.5, 0.8).cut_side(6, 1.5, right=edition.rtl)
    heading = Style(17, "display", ink, leading=0.7)
    nodes: list[Node] = [
        *_slot_words(edition, words.inset(0, 0.6), colour),
        edition.panel(rectangle(band, 1.5), field(IVORY), ink),
        Use(emblem(suit.emblem, ink), at(*badge.centre, badge.width), Role.ICON),
        edition.write(edition.pick(suit.names, suit.name_key), name, heading, "centre", "ink", 7),
    ]
    if picture.height < _LOWEST_VIEW:
        return nodes
    outline = arch(picture, _ARCH_RISE)
    return [view(edition, suit, picture, outline, _IN_SIGHT), Shape(outline, None, colour, FIRM), *nodes]


def _slot_words(edition: Edition[CitiesDesign], box: Rect, colour: Colour) -> list[Node]:
    """What the slot is for, if it has room to say so."""
    pile = "board_pile_open" if edition.design.rules.draw_from_discards else "board_pile_closed"
    style = Style(8, colour=colour, leading=0.8)
    paragraphs = [
        *edition.paragraphs(edition.say("board_discards"), style._replace(size=11, face="display"), "centre"),
        *edition.paragraphs(edition.say(pile), style, "centre"),
    ]
    text = edition.typesetter.fit(paragraphs, box, "middle", SMALLEST_TYPE, pile)
    return [text] if fits(text) else []


def _end(edition: Edition[CitiesDesign], rect: Rect, lane: _Lane) -> list[Node]:
    """At one player's edge: the multipliers, and the cost and the bonus."""
    nodes: list[Node] = []
    if edition.design.deck.wagers:
        chips, rect = rect.cut_top(chip_rows(edition.design) * _CHIP_ROW, _GAP)
        nodes += multiplier_chips(edition, chips)
    return nodes + (_scoring(edition, rect.cut_top(lane.rules)[0]) if lane.rules else [])


def _scoring(edition: Edition[CitiesDesign], box: Rect) -> list[Node]:
    rules, bonus, say = edition.design.rules, edition.design.possible_bonus, edition.say
    words = say("board_start_cost", cost=rules.expedition_cost) if rules.expedition_cost else []
    words += say("board_long_bonus", count=rules.bonus_cards, bonus=bonus) if bonus else []
    style = Style(8, colour=on_field(IVORY), leading=0.8)
    return [edition.write(words, box, style, "centre", "ink", SMALLEST_TYPE)]
