"""The tuck box of Lost Cities."""

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.parts import Sheets
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.round import PLAYERS
from generator.games.expeditions.box import expedition_box


def box(edition: Edition[CitiesDesign]) -> Sheets:
    """It holds the deck and each player's reference card."""
    deck = edition.design.deck
    facts = edition.say("box_facts", cards=len(deck.cards), players=PLAYERS)
    return expedition_box(edition, deck.suits, len(deck.cards) + PLAYERS, NIGHT, "yellow", facts)
