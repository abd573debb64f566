"""What Rivals offers."""

from functools import partial

from generator.components.rulebook.book import rulebook
from generator.games.expeditions.cards import deck_back
from generator.games.expeditions.preview import deck_settings, suit_names, tile, told
from generator.games.expeditions.suits import alike_suits
from generator.games.game import Game
from generator.games.rivals import preview
from generator.games.rivals.design import RivalsDesign, read
from generator.games.rivals.engine import ENGINE
from generator.games.rivals.parts import aid, cards, coins
from generator.games.rivals.parts.rulebook import book
from generator.messages import Message


def notes(_: RivalsDesign) -> list[Message]:
    return [Message("rivals.not_cities")]


GAME = Game[RivalsDesign](
    read=read,
    parts={
        "cards": cards.cards,
        "coins": coins.coins,
        "score": aid.score,
        "aid": aid.aid,
        "rules": partial(rulebook, book_of=book),
        "box": cards.box,
    },
    engine=ENGINE,
    checks=[alike_suits],
    notes=notes,
    draw_replay=cards.game_faces,
    back=deck_back,
    tile=tile,
    settings=deck_settings,
    names=suit_names,
    tell_proof=partial(told, preview.proof_steps),
)
