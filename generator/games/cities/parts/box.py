"""The tuck box of Lost Cities."""

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.parts import Sheets
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.round import PLAYERS
from generator.games.expeditions.backs import back_colour
from generator.games.expeditions.box import expedition_box
from generator.games.expeditions.rulebook_figures import Pack


def box(edition: Edition[CitiesDesign]) -> Sheets:
    """It holds the deck and each player's reference card."""
    deck = edition.design.deck
    players = edition.say("box_players", count=PLAYERS)
    pack = Pack(deck, back_colour(edition.design, NIGHT))
    return expedition_box(edition, pack, len(deck.cards), PLAYERS, "yellow", players)
