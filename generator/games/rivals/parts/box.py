"""The tuck box of Rivals."""

from generator.components.edition import Edition
from generator.components.parts import Sheets
from generator.games.expeditions.box import expedition_box
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.game import PLAYER_COUNTS

_GROUND = "#7d2a1c"


def box(edition: Edition[RivalsDesign]) -> Sheets:
    """It holds the deck, the starting wagers and the starting player's card."""
    design = edition.design
    cards = len(design.deck.cards) + len(design.starting_wagers) + 1
    facts = edition.say("box_facts", cards=cards, fewest=PLAYER_COUNTS[0], most=PLAYER_COUNTS[-1])
    return expedition_box(edition, design.deck.suits, cards, _GROUND, "blue", facts)
