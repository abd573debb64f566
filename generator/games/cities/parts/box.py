"""The tuck box of Lost Cities."""

from generator.components.edition import Edition
from generator.components.parts import Sheets
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.round import PLAYERS
from generator.games.cities.parts.cards import pack_of
from generator.games.expeditions.box import expedition_box


def box(edition: Edition[CitiesDesign]) -> Sheets:
    """It holds the deck and each player's reference card."""
    players = edition.say("box_players", count=PLAYERS)
    pack = pack_of(edition.design)
    return expedition_box(edition, pack, len(pack.deck.cards), PLAYERS, "yellow", players)
