"""The score pad for a whole match of Lost Cities."""

from functools import partial

from generator.components.edition import Edition
from generator.components.parts import Sheets
from generator.components.score_pad import PadRow, score_pad
from generator.games.cities.design import CitiesDesign
from generator.games.cities.parts.multipliers import multipliers
from generator.games.expeditions.arcade import arcade
from generator.text.locale import Phrase

_ROOM_FOR_SUBTOTALS_MM = 250.0


def score(edition: Edition[CitiesDesign]) -> Sheets:
    design, say = edition.design, edition.say
    rules = design.rules
    steps = [PadRow("step", say("score_sum"))]
    if rules.expedition_cost:
        steps.append(PadRow("step", say("score_cost", cost=rules.expedition_cost)))
    if design.deck.wagers:
        steps.append(PadRow("step", say("score_multiply")))
    if design.possible_bonus:
        steps.append(
            PadRow(
                "step",
                say("score_bonus", bonus=rules.bonus, cards=rules.bonus_cards, count=rules.bonus_cards),
            )
        )
    if rules.hand_penalty:
        # A subtotal helps with the sum, but not so much as to give a half-size pad a second page.
        if edition.handout_room()[1] >= _ROOM_FOR_SUBTOTALS_MM:
            steps.append(PadRow("whole", say("score_together")))
        steps.append(PadRow("whole", say("score_hand", penalty=edition.number(-rules.hand_penalty))))
    tables = [
        [
            PadRow("suits", say("score_round", number=number)),
            *steps,
            PadRow("total", say("score_round_total")),
        ]
        for number in range(1, rules.rounds + 1)
    ]
    if rules.rounds > 1:
        tables.append([PadRow("total", say("score_match_total"))])
    suits, names = design.deck.suits, [PadRow("name", say("score_name"))]
    return score_pad(edition, suits, _hint(edition), tables, partial(arcade, edition, suits), names)


def _hint(edition: Edition[CitiesDesign]) -> list[Phrase]:
    times, hints = multipliers(edition), []
    for locale in edition.locales:
        hint = locale.say("score_hint")
        if times:
            wagers = locale.say("score_hint_wagers", times=locale.join(times))
            hint = hint._replace(text=f"{hint.text} {wagers.text}")
        hints.append(hint)
    return hints
