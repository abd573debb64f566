"""The tuck box of Rivals."""

from generator.components.edition import Edition
from generator.components.parts import Sheets
from generator.games.expeditions.box import expedition_box
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.game import PLAYER_COUNTS
from generator.games.rivals.parts.cards import pack_of
from generator.games.rivals.parts.coins import coin_layers


def box(edition: Edition[RivalsDesign]) -> Sheets:
    """It holds all the cards, a reference card for each player, and the coins."""
    design, most = edition.design, PLAYER_COUNTS[-1]
    cards = len(design.deck.cards) + len(design.starting_wagers) + 1
    players = edition.say("box_players", fewest=PLAYER_COUNTS[0], count=most)
    return expedition_box(edition, pack_of(design), cards, most + coin_layers(edition), "blue", players)
