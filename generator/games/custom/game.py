from generator.games.custom.lists.model import CardList
from generator.games.custom.parts import box, cards
from generator.games.game import Game

GAME = Game[CardList](parts={"cards": cards.cards, "box": box.box})
