from generator.games.cities.design import PRESETS, CitiesDesign, read
from generator.games.cities.engine import ENGINE
from generator.games.cities.parts import aid, board, box, cards, replay, rulebook, score
from generator.games.expeditions.checks import alike_suits
from generator.games.game import Game
from generator.messages import Message


def notes(design: CitiesDesign) -> list[Message]:
    return [Message(f"cities.follows_{design.rules.preset}")]


GAME = Game[CitiesDesign](
    read=read,
    parts={
        "cards": cards.cards,
        "board": board.board,
        "score": score.score,
        "aid": aid.aid,
        "rules": rulebook.rules,
        "box": box.box,
    },
    engine=ENGINE,
    presets=PRESETS,
    checks=[alike_suits],
    notes=notes,
    draw_replay=replay.game_faces,
)
