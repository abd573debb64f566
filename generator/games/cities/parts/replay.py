"""A recorded match of Lost Cities, a page a round."""

from generator.components.edition import Edition
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.referee import CitiesReplay
from generator.games.cities.engine.scoring import breakdown
from generator.games.cities.parts.cards import pack_of
from generator.games.expeditions.tableau import Seat, tableau_faces
from generator.scene.pages import Face


def game_faces(edition: Edition[CitiesDesign], replay: CitiesReplay) -> list[Face]:
    pack, rules = pack_of(replay.design), replay.design.rules
    faces = []
    for number, state in enumerate(replay.rounds, 1):
        seats = []
        for piles, hand, total in zip(state.expeditions, state.hands, state.scores, strict=True):
            scores = {
                suit: breakdown(rules, [card.value for card in cards]).total for suit, cards in piles.items()
            }
            in_hand = edition.say("game_hand", score=total - sum(scores.values()))
            seats.append(Seat(piles, scores, in_hand, sorted(hand), total))
        faces += tableau_faces(edition, pack, edition.say("game_round", number=number), seats)
    return faces or tableau_faces(edition, pack, edition.say("game_round", number=1), [])
