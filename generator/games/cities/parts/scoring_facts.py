"""What every part of a Lost Cities kit says about its scoring."""

from generator.components.edition import Edition
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.scoring import multiplier
from generator.text.locale import Phrase


def bonus_of(design: CitiesDesign) -> int:
    """The bonus, or 0 if no expedition can grow long enough to earn it."""
    longest = len(set(design.deck.values)) + design.deck.wagers
    return design.rules.bonus if longest >= design.rules.bonus_cards else 0


def multipliers(edition: Edition[CitiesDesign]) -> list[list[Phrase]]:
    """For one wager, for two, and so on."""
    design = edition.design
    return [edition.number(multiplier(design.rules, count + 1), "×") for count in range(design.deck.wagers)]
