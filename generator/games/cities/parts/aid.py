"""The players' aids of Lost Cities: the reference card, the score pad, and the chips of multipliers."""

import math
from functools import partial

from generator.components.colours import GOLD, NIGHT, TERRACOTTA
from generator.components.edition import HAIRLINE, SMALLEST_TYPE, Edition, run_together
from generator.components.ornaments.emblems import emblem
from generator.components.parts import Sheets, Stack
from generator.components.reference_card import Drawing, Entry, Words, reference_cards
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.round import PLAYERS
from generator.games.expeditions.cards import reference_colour
from generator.games.expeditions.score_pad import PadRow, bonus_row, score_pad
from generator.games.expeditions.small_cards import ACROSS, card_row
from generator.games.expeditions.suits import WAGER, spread
from generator.geometry.plane import Rect
from generator.scene.nodes import Node, Shape
from generator.scene.palette import PAPER, mark
from generator.scene.paths import rectangle
from generator.scene.typeset import Paragraph, Span, Style
from generator.text.locale import Phrase

#: The height of a row of multipliers, in ems.
_CHIP_ROW = 1.7
#: By whether there is a cost, and whether there are wagers.
_SUMS = {
    (True, True): "aid_sum",
    (True, False): "aid_plain_sum",
    (False, True): "aid_free_sum",
    (False, False): "aid_bare_sum",
}
#: Up to this many wagers are shown as so many emblems, and as many chips stand in a row.
_ACROSS = 3
_GAP_MM = 1.0
_ROOM_FOR_SUBTOTALS_MM = 250.0


def aid(edition: Edition[CitiesDesign]) -> Stack:
    return reference_cards(edition, _topics, reference_colour(edition.design), PLAYERS)


def _topics(edition: Edition[CitiesDesign], brief: bool) -> tuple[list[Entry], list[Entry]]:
    design, rules, deck = edition.design, edition.design.rules, edition.design.deck
    say = partial(
        edition.say,
        cost=rules.expedition_cost,
        cards=rules.bonus_cards,
        count=rules.bonus_cards,
        bonus=edition.number(rules.bonus, "+"),
        penalty=edition.number(-rules.hand_penalty),
    )
    short, wager = "_brief" * brief, (WAGER,) * min(1, deck.wagers)
    turn: list[Entry] = [
        Words("heading", say("aid_turn")),
        Words("step", say("aid_play" + short)),
        Words("step", say(("aid_draw_any" if rules.draw_from_discards else "aid_draw_deck") + short)),
        *([Words("note", say("aid_redraw" + short))] if rules.redraw else []),
        Words("note", say(("aid_order" if wager else "aid_rise") + short)),
        card_row(edition, 0, wager + spread(deck.numbers, ACROSS - len(wager))),
    ]
    chips = Drawing(partial(multiplier_chips, edition), lambda _, em: _CHIP_ROW * em * chip_rows(design))
    score: list[Entry] = [
        *([] if brief else [Words("heading", say("aid_end"))]),
        Words("note", say(("aid_last_draw" if rules.round_end == "last-draw" else "aid_play_out") + short)),
        Words("heading", say("aid_score")),
        Words("sum", say(_SUMS[bool(rules.expedition_cost), bool(wager)])),
        *([chips] if wager else []),
    ]
    notes = {
        # Only the full wording speaks of wagers.
        "aid_bonus" + (short if wager else "_brief"): design.possible_bonus,
        "aid_unstarted" + short: rules.expedition_cost,
        "aid_hand" + short: rules.hand_penalty,
    }
    return turn, [*score, *(Words("note", say(key)) for key, applies in notes.items() if applies)]


def multipliers(edition: Edition[CitiesDesign]) -> list[list[Phrase]]:
    """For one wager, for two, and so on."""
    design = edition.design
    return [edition.number(design.rules.multiplier(count + 1), "×") for count in range(design.deck.wagers)]


def chip_rows(design: CitiesDesign) -> int:
    return math.ceil(design.deck.wagers / _ACROSS)


def multiplier_chips(edition: Edition[CitiesDesign], box: Rect) -> list[Node]:
    """A chip for each number of wagers that an expedition can have, in the edition's first language."""
    design, locale = edition.design, edition.locales[0]
    wagers = design.deck.wagers
    if not wagers:
        return []
    rows = box.rows(chip_rows(design), _GAP_MM / 2)
    cells = [cell for row in rows for cell in row.columns(min(wagers, _ACROSS), _GAP_MM, edition.rtl)]
    # Sized for the widest chip, so that all are alike and none wraps.
    style = Style(1, "display", mark(NIGHT))
    icon = Span("", style._replace(size=0.75), emblem("wager", mark(TERRACOTTA)))
    chips = []
    for count in range(1, wagers + 1):
        shown = [icon] * count if wagers <= _ACROSS else [Span(locale.number(count).text, style), icon]
        times = Span("\u00a0" + locale.number(design.rules.multiplier(count), "×").text, style)
        chips.append(Paragraph([*shown, times], edition.rtl, locale.language.code, "centre"))
    inner = cells[0].inset(0.4, 0.2)
    size = max(SMALLEST_TYPE, min(2.1 * inner.height, 0.95 * inner.width / edition.typesetter.width(chips)))
    nodes: list[Node] = []
    for chip, cell in zip(chips, cells, strict=False):
        sized = chip._replace(
            spans=[span._replace(style=style._replace(size=size * span.style.size)) for span in chip.spans]
        )
        nodes.append(Shape(rectangle(cell, 1.2), PAPER, mark(NIGHT if edition.line_art else GOLD), HAIRLINE))
        nodes.append(edition.typesetter.fit([sized], cell.inset(0.4, 0.2), "ink", source="multiplier"))
    return nodes


def score(edition: Edition[CitiesDesign]) -> Sheets:
    design, say = edition.design, edition.say
    rules = design.rules
    steps = [PadRow("step", say("score_sum"))]
    if rules.expedition_cost:
        steps.append(PadRow("step", say("score_cost", cost=rules.expedition_cost)))
    if design.deck.wagers:
        steps.append(PadRow("step", say("score_multiply")))
    if design.possible_bonus:
        steps.append(bonus_row(edition))
    if rules.hand_penalty:
        # A subtotal helps with the sum, but not so much as to give a half-size pad a second page.
        if edition.handout_room()[1] >= _ROOM_FOR_SUBTOTALS_MM:
            steps.append(PadRow("whole", say("score_together")))
        steps.append(PadRow("whole", say("score_hand", penalty=edition.number(-rules.hand_penalty))))
    total, rounds = PadRow("total", say("score_round_total")), range(1, rules.rounds + 1)
    tables = [[PadRow("suits", say("score_round", number=number)), *steps, total] for number in rounds]
    if rules.rounds > 1:
        tables.append([PadRow("total", say("score_match_total"))])
    return score_pad(edition, _hint(edition), tables, [PadRow("name", say("score_name"))])


def _hint(edition: Edition[CitiesDesign]) -> list[Phrase]:
    hint, times = edition.say("score_hint"), multipliers(edition)
    listed = [locale.join(times) for locale in edition.locales]
    return run_together(hint, edition.say("score_hint_wagers", times=listed)) if times else hint
