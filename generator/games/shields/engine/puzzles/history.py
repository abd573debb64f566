"""The game that leads to a puzzle: a bot's drawings, under attacks that are chosen afterwards."""

from collections.abc import Sequence
from random import Random

from generator.games.shields.engine.bots import View, pick
from generator.games.shields.engine.game import Game
from generator.games.shields.engine.grid import Bitboard
from generator.games.shields.engine.moves import Move, draw_shape
from generator.games.shields.engine.puzzles.search import Roll
from generator.games.shields.engine.sheet import ALL_SIX, Sheet, printed_sheet
from generator.games.shields.engine.skilled import SkilledBot
from generator.games.shields.engine.table import FACES
from generator.geometry.country import REGIONS

_SETUP_DICE = 3
#: In rounds, for each row of the board. A game that lasts longer is taken to be stuck.
_LONGEST_GAME_A_ROW = 6


def bot_drawings(grid: Bitboard, rng: Random) -> list[tuple[Sheet, Move]]:
    """Each sheet and move of the `skilled` bot up to its sixth shield, or none if it gets stuck.

    It plays on when a city would fall, or a hard board would seldom show an endgame.
    """
    sheet, bot, played = printed_sheet(grid), SkilledBot(), []
    for _ in range(_LONGEST_GAME_A_ROW * grid.country.rows):
        move = bot.move(View(sheet, tuple(pick(rng, FACES) for _ in range(3)), {}, None, ()))
        played.append((sheet, move))
        sheet = draw_shape(sheet, move)
        if sheet.pillars == ALL_SIX:
            return played
        sheet = sheet.attacked(move.attack) or sheet
    return []


def leading_to(wanted: Sheet, moves: Sequence[Move], rng: Random) -> Game | None:
    """A legal game with the drawings of `moves`, whose attacks fill the unshielded regions as `wanted`."""
    owed = [region for region in REGIONS for _ in range(wanted.filled[region - 1])]
    owed.sort(key=lambda _: rng.random())
    shielded = list(filter(wanted.is_shielded, REGIONS))
    if not shielded or len(owed) > _SETUP_DICE + len(moves):
        return None
    game = Game(wanted.grid, setup=[owed.pop() if owed else pick(rng, shielded) for _ in range(_SETUP_DICE)])
    for number, move in enumerate(moves):
        drawn = draw_shape(game.sheets[0], move)
        harmless = [region for region in shielded if drawn.attacked(region)]
        # What is owed is spread over the rounds that are left, and so is all paid by the last.
        if owed and (not harmless or rng.random() * (len(moves) - number) < len(owed)):
            attack = owed.pop()
        elif harmless:
            attack = pick(rng, harmless)
        else:
            return None
        play(game, (move.region, move.shape, attack), move._replace(attack=attack))
    return game


def play(game: Game, roll: Roll, move: Move) -> None:
    """A second roll that meets the same shield is the solo game's way to have no reroll."""
    game.roll(roll[:2], roll[2:])
    game.draw(0, move)
    if game.needs_reroll():
        game.reroll(move.attack)
    game.land_attacks()
