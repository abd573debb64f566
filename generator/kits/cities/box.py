"""The tuck box of Lost Cities."""

from generator.design.cities import CitiesDesign
from generator.engine.cities.round import PLAYERS
from generator.kits.art.house import NIGHT
from generator.kits.edition import Edition
from generator.kits.expedition_box import expedition_box
from generator.kits.parts import Sheets


def box(edition: Edition[CitiesDesign]) -> Sheets:
    """It holds the deck and each player's reference card."""
    deck = edition.design.deck
    facts = edition.say("box_facts", cards=len(deck.cards), players=PLAYERS)
    return expedition_box(edition, deck.suits, len(deck.cards) + PLAYERS, NIGHT, "yellow", facts)
