"""What every part of a Rivals kit says about its scoring."""

from generator.games.rivals.design import RivalsDesign


def bonus_of(design: RivalsDesign) -> int:
    """The bonus, or 0 if no expedition can grow long enough to earn it."""
    return design.rules.bonus if len(design.deck.values) >= design.rules.bonus_cards else 0


def most_wagers(design: RivalsDesign) -> int:
    """On one expedition."""
    return design.deck.wagers + min(1, design.rules.wagers_dealt)
