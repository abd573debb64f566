"""The rulebook of Lost Cities."""

from dataclasses import replace
from functools import partial

from generator.components.edition import Edition
from generator.components.parts import Sheets
from generator.components.rulebook.book import Book, rulebook
from generator.components.rulebook.theme import EXPEDITIONS
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.round import PLAYERS, follows, shortage
from generator.games.cities.engine.scoring import multiplier
from generator.games.cities.parts.cards import pack_of
from generator.games.cities.parts.multipliers import multipliers
from generator.games.cities.parts.rulebook_examples import (
    dealt_round,
    first_turns_example,
    tableau_example,
    turn_example,
)
from generator.games.cities.parts.rulebook_figures import (
    cover,
    first_turns_figure,
    scored_figure,
    setup_figure,
    turn_figure,
)
from generator.games.expeditions.first_turns import FIRST_TURNS
from generator.games.expeditions.rulebook_examples import deck_facts, deck_icons, order_example
from generator.games.expeditions.rulebook_figures import order_figure, suits_figure

#: The rules in which the presets differ, in the order of play.
_PRESET_RULES = ("start_card", "draw_from_discards", "redraw", "round_end", "hand_penalty")


def rules(edition: Edition[CitiesDesign]) -> Sheets:
    return rulebook(edition, book)


def book(edition: Edition[CitiesDesign]) -> Book:
    design, deck = edition.design, edition.design.deck
    pack, round_ = pack_of(design), dealt_round(design)
    order = order_example(deck, lambda _, laid, value: follows(laid[-1], value))
    first, turn, tableau = first_turns_example(design), turn_example(design), tableau_example(design)
    figures = {"suits": partial(suits_figure, pack), "tableau": partial(scored_figure, pack, tableau)}
    figures |= {"setup": partial(setup_figure, pack, round_)} if round_ else {}
    figures |= {"order": partial(order_figure, pack, order)} if order else {}
    figures |= {"turn": partial(turn_figure, pack, turn)} if turn else {}
    figures |= {FIRST_TURNS: partial(first_turns_figure, pack, first)}
    examples = {"first_turns": first, "dealt": round_, "order": order, "turn": turn, "tableau": tableau}
    facts = {
        **deck_facts(edition, deck),
        **_rule_facts(design),
        **_variant_facts(edition),
        **examples,
        "times": multipliers(edition),
    }
    return Book(EXPEDITIONS, cover, facts, figures, deck_icons(deck), wide=[FIRST_TURNS])


def _rule_facts(design: CitiesDesign) -> dict[str, object]:
    rules, deck, classic = design.rules, design.deck, design.presets["classic"]
    return {
        "rules": rules,
        "players": PLAYERS,
        "rounds": rules.rounds,
        "hand": rules.hand_size,
        "left": max(0, len(deck.cards) - PLAYERS * rules.hand_size - rules.start_card),
        "cost": rules.expedition_cost,
        "bonus": design.possible_bonus,
        "bonus_cards": rules.bonus_cards,
        "penalty": rules.hand_penalty,
        "suit_sum": sum(deck.numbers),
        "multipliers": [multiplier(rules, wagers) for wagers in range(deck.wagers + 1)],
        "classic_changes": [rule for rule in _PRESET_RULES if getattr(rules, rule) != getattr(classic, rule)],
    }


def _variant_facts(edition: Edition[CitiesDesign]) -> dict[str, object]:
    design, deck = edition.design, edition.design.deck
    other = replace(design.rules, wagers="add" if design.rules.wagers == "double" else "double")
    return {
        "other_wagers": other.wagers,
        "other_multipliers": multipliers(edition.varied(replace(design, rules=other))),
        "can_shorten": not shortage(replace(design, deck=replace(deck, suits=deck.suits[1:]))),
    }
