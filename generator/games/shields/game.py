from collections.abc import Mapping
from functools import partial

from generator.components.rulebook.book import rulebook
from generator.games.game import Boards, Game
from generator.games.shields import preview
from generator.games.shields.books import BOOKS, invented, restored
from generator.games.shields.design import ShieldsDesign, read
from generator.games.shields.engine import ENGINE
from generator.games.shields.parts import direction, sheet
from generator.games.shields.parts.rulebook import book


def dice(_: ShieldsDesign, pieces: Mapping[str, int]) -> list[int]:
    """Two are shared, and each player has one."""
    return [6] * (2 + pieces.get("sheet", 1))


GAME = Game[ShieldsDesign](
    read=read,
    parts={"sheet": sheet.sheet, "rules": partial(rulebook, book_of=book), "direction": direction.direction},
    engine=ENGINE,
    draw_replay=sheet.game_faces,
    draw_heat=sheet.heat_map,
    dice=dice,
    books=BOOKS,
    boards=Boards(invented, restored, preview.painting, winning_row="shields"),
    tile=preview.board_picture,
    settings=preview.settings,
    tell_proof=preview.tell_proof,
)
