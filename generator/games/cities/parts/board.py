"""The board: a discard area for each suit, which reads from both sides of the table."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from generator.components import cut_marks
from generator.components.colours import GOLD, IVORY, NIGHT, lettering
from generator.components.edition import FINE, FIRM, HAIRLINE, SMALLEST_TYPE, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.parts import SheetPage, Sheets
from generator.errors import DoesNotFit
from generator.games.cities.design import CitiesDesign
from generator.games.cities.parts.multipliers import chip_rows, multiplier_chips
from generator.games.cities.parts.scoring_facts import bonus_of
from generator.games.expeditions.arcade import view
from generator.games.expeditions.suits import Suit
from generator.geometry.box_net import SLEEVE_RIM
from generator.geometry.plane import Rect, Size, at
from generator.messages import Message
from generator.scene.nodes import Group, Node, Role, Shape, Use
from generator.scene.pages import Face
from generator.scene.palette import deepened, field, mark, mix, on_field
from generator.scene.paths import Path, circle, line, polygon, rectangle, star
from generator.scene.typeset import Style, fits

# In mm.
_AROUND_CARD = 3.5
_NARROWEST_SLOT = 44.0
_TAB = 10.0
_NAME_BAND, _CHIP_ROW, _RULE_LINE, _GAP = 8.5, 5.6, 3.4, 1.3
#: The view of a suit's place takes what the paper has to spare, between these heights.
_LOWEST_VIEW, _TALLEST_VIEW = 12.0, 26.0
#: A slot this wide has its rules on one line.
_WIDE_SLOT = 60.0
_JOIN_STAR = 2.4
_SLOT_DASH = (0.2, 1.4)


class _Lane(NamedTuple):
    """The measures of one suit's strip across the board."""

    slot: Size
    #: The heights of its words about scoring, and of its view. Either may be 0.
    rules: float
    view: float
    size: Size


def board(edition: Edition[CitiesDesign]) -> Sheets:
    """From left to right, each part but the last has a tab that is glued under the next."""
    design, rim = edition.design, SLEEVE_RIM if edition.options.sleeve else 0
    slot = (edition.options.card[0] + rim, edition.options.card[1] + rim)
    lines = bool(design.rules.expedition_cost) + bool(bonus_of(design))
    rules = _RULE_LINE * (min(1, lines) if slot[0] >= _WIDE_SLOT else lines)
    rows = [height for height in (_NAME_BAND, chip_rows(design) * _CHIP_ROW, rules) if height]
    end = sum(rows) + len(rows) * _GAP + _AROUND_CARD + _GAP
    width, height = max(slot[0], _NARROWEST_SLOT) + 2 * _AROUND_CARD, slot[1] + 2 * end
    suits = design.deck.suits[:: -1 if edition.rtl else 1]
    count, spare = _part_count(edition, (width, height), len(suits))
    view = min(_TALLEST_VIEW, math.floor(spare / 2)) if spare >= 2 * _LOWEST_VIEW else 0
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
    across, down = (max(0.0, side) for side in rooms[0])
    raise DoesNotFit(Message("findings.too_large", width=width, height=lane[1], across=across, down=down))


def _part(edition: Edition[CitiesDesign], suits: Sequence[Suit], lane: _Lane, index: int, count: int) -> Face:
    body = Rect(0, 0, lane.size[0] * len(suits), lane.size[1])
    nodes: list[Node] = [Shape(rectangle(body), field(NIGHT))]
    for suit, rect in zip(suits, body.columns(len(suits)), strict=True):
        nodes += _lane(edition, suit, rect, lane)
    has_tab = index < count - 1
    stars = _join_marks(body.x, body, index and index + 1) + _join_marks(
        body.right, body, has_tab * (index + 2)
    )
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


def empty_slot(edition: Edition[CitiesDesign], suit: Suit, rect: Rect) -> list[Node]:
    """A dark hollow with the suit's emblem, which nobody could take for a card."""
    (x, y), radius = rect.centre, 0.34 * min(rect.width, 0.72 * rect.height)
    ink = mark(deepened(suit.color, ratio=3)) if edition.line_art else on_field(mix(suit.color, IVORY, 0.3))
    weight = max(HAIRLINE, min(FIRM, radius / 30))
    hollow = rectangle(rect, rect.width / 20)
    return [
        Shape(hollow, field(mix(NIGHT, suit.color, 0.14)), ink, 1.5 * weight, _SLOT_DASH),
        Shape(star(x, y, radius, 0.765 * radius, 8), field(mix(NIGHT, suit.color, 0.3)), ink, weight),
        Shape(circle(x, y, 0.64 * radius), field(NIGHT), ink, weight),
        Use(emblem(suit.emblem, ink), at(x, y, 0.8 * radius)),
    ]


def _lane(edition: Edition[CitiesDesign], suit: Suit, rect: Rect, lane: _Lane) -> list[Node]:
    slot = Rect.around(*rect.centre, *lane.slot)
    end = Rect.between(rect.x, slot.bottom + 2 * _GAP, rect.right, rect.bottom).inset(_AROUND_CARD, 0)
    # With two languages, each player's side has one.
    near, far = (
        [*_slot_words(alone, slot), *_end(alone, suit, end, lane)]
        for alone in map(edition.alone, (edition.locales[0], edition.locales[-1]))
    )
    turned = Group(far, at(rect.x + rect.right, rect.y + rect.bottom, turn=180))
    return [*empty_slot(edition, suit, slot), *near, turned]


def _slot_words(edition: Edition[CitiesDesign], slot: Rect) -> list[Node]:
    """What the slot is for, if it has room to say so."""
    box = slot.inset(2).cut_bottom(0.2 * slot.height)[0]
    pile = "board_pile_open" if edition.design.rules.draw_from_discards else "board_pile_closed"
    style = Style(8, colour=on_field(IVORY), leading=0.9)
    paragraphs = [
        *edition.paragraphs(edition.say("board_discards"), style._replace(size=11, face="display"), "centre"),
        *edition.paragraphs(edition.say(pile), style, "centre"),
    ]
    text = edition.typesetter.fit(paragraphs, box, "middle", SMALLEST_TYPE, pile)
    return [text] if fits(text) else []


def _end(edition: Edition[CitiesDesign], suit: Suit, rect: Rect, lane: _Lane) -> list[Node]:
    """What one player sees: the place and its name, the multipliers, and the cost and the bonus."""
    design, colour = edition.design, lettering(suit.color, edition.line_art)
    plaque, rest = rect.cut_top(lane.view + _NAME_BAND, _GAP)
    band, picture = plaque.cut_bottom(_NAME_BAND)
    badge, name = band.inset(2, 1).cut_side(6, 1.5, right=edition.rtl)
    outline, heading = rectangle(plaque, 2), Style(15, "display", colour, leading=0.7)
    sill = line(*band.corners()[:2]) if lane.view else Path()
    nodes: list[Node] = [
        Shape(outline, field(suit.color)),
        *([Group([view(edition, suit, picture, rectangle(picture))], clip=outline)] if lane.view else []),
        Shape(outline + sill, None, colour if edition.line_art else on_field(GOLD), FIRM),
        Use(emblem(suit.emblem, colour), at(*badge.centre, badge.width), Role.ICON),
        edition.write(edition.pick(suit.names, f"suits.{suit.key}.name"), name, heading, "centre", "ink", 7),
    ]
    if design.deck.wagers:
        chips, rest = rest.cut_top(chip_rows(design) * _CHIP_ROW, _GAP)
        nodes += multiplier_chips(edition, chips)
    return nodes + (_scoring(edition, rest.cut_top(lane.rules)[0]) if lane.rules else [])


def _scoring(edition: Edition[CitiesDesign], box: Rect) -> list[Node]:
    rules, bonus, say = edition.design.rules, bonus_of(edition.design), edition.say
    words = say("board_start_cost", cost=rules.expedition_cost) if rules.expedition_cost else []
    words += say("board_long_bonus", count=rules.bonus_cards, bonus=bonus) if bonus else []
    if len(words) * _RULE_LINE > box.height:
        words = say("board_both", first=words[0], last=words[1])
    style = Style(8, colour=on_field(IVORY), leading=0.8)
    return [edition.write(words, box, style, "centre", "ink", SMALLEST_TYPE)]
