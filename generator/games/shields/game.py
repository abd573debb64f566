from generator.games.game import Game
from generator.games.shields.design import ShieldsDesign, read
from generator.games.shields.engine import ENGINE
from generator.games.shields.parts import direction, replay, rulebook, sheet

GAME = Game[ShieldsDesign](
    read=read,
    parts={"sheet": sheet.sheet, "rules": rulebook.rules, "direction": direction.direction},
    engine=ENGINE,
    draw_replay=replay.game_faces,
    draw_heat=replay.heat_map,
)
