"""The engine of Raise the Shields. It rolls the dice, asks each bot in secret, and measures the game."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from generator.engine.contract import Engine, Outcome, Settings, Tally, Terms
from generator.errors import PrintplayError
from generator.games.shields.design import POWERS, ShieldsDesign
from generator.games.shields.engine.bots import Bot, RandomBot, SkilledBot, View, pick
from generator.games.shields.engine.game import CITY_FELL, PLAYERS, SHIELDS, STALLED, ShieldsGame
from generator.games.shields.engine.grid import Bitboard, grid_of, members
from generator.games.shields.engine.proof import prove
from generator.games.shields.engine.referee import replay, write_record
from generator.games.shields.engine.sheet import Power
from generator.messages import Message

#: Attacks go on even when nothing can be drawn, so only freak dice keep a game going this long.
MOST_ROUNDS = 300
_FLAGS = ("hard", "direction_card")
FACES = (1, 2, 3, 4, 5, 6)


def settle(design: ShieldsDesign, settings: Settings) -> Settings:
    settings = settings.checked(design.game, PLAYERS, 1, _FLAGS)
    if settings.flags.get("hard") and settings.players != 1:
        raise PrintplayError("shields.hard_is_solo", count=settings.players)
    # A malformed board is reported here, before any job starts.
    grid_of(design.board, design.rules)
    return settings


def terms(design: ShieldsDesign, settings: Settings) -> Terms:
    powers = {name: Message(f"shields.power_{name}") for name in POWERS if name in design.rules.powers}
    shapes = {str(face): Message("shields.shape_of", face=face) for face in FACES}
    tallies = (
        Tally("powers", Message("shields.powers_used"), powers),
        Tally("shapes", Message("shields.shapes_drawn"), shapes),
    )
    return Terms(
        length="rounds",
        length_title=Message("shields.rounds"),
        score_title=Message("shields.shields_raised"),
        endings={ending: Message(f"shields.ending_{ending}") for ending in (SHIELDS, CITY_FELL, STALLED)},
        tallies=tuple(tally for tally in tallies if tally.labels),
    )


def play(design: ShieldsDesign, settings: Settings, rng: Random, record: bool = False) -> Outcome:
    grid = grid_of(design.board, design.rules)
    game = bot_game(grid, settings, rng)
    powers = Counter(
        grid.rules.powers[power.city - 1] for now in game.rounds for power in now.powers.values()
    )
    shapes = Counter(str(move.shape) for now in game.rounds for move in now.moves.values() if move.cells)
    return Outcome(
        ending=game.ending or STALLED,
        lengths=(len(game.rounds),),
        winners=game.winners,
        scores=(tuple(sheet.shields.bit_count() for sheet in game.sheets),),
        uses={"powers": powers, "shapes": shapes},
        heat=Counter(name for sheet in game.sheets for name in grid.names(members(sheet.hatched))),
        record=write_record(game) if record else None,
    )


def bot_game(grid: Bitboard, settings: Settings, rng: Random) -> ShieldsGame:
    def roll() -> int:
        return pick(rng, FACES)

    players = settings.players or 1
    setup = [roll(), roll(), roll()] if players == 1 else []
    hard, direction_card = (settings.flags.get(flag, False) for flag in _FLAGS)
    game = ShieldsGame(grid, players, setup, hard, direction_card)
    play_out(game, [SkilledBot() if settings.bot == "skilled" else RandomBot(rng)] * players, roll)
    return game


def play_out(game: ShieldsGame, bots: Sequence[Bot], roll: Callable[[], int]) -> None:
    """Play until `game` ends or has had `MOST_ROUNDS`."""
    while not game.ending and len(game.rounds) < MOST_ROUNDS:
        game.roll((roll(), roll()), [roll() for _ in bots])
        for seat in game.seat_order():
            city = game.ready_powers(seat).get("flip")
            if city and (die := bots[seat].flip(_view(game, seat))):
                game.flip(seat, Power(city, die=die))
        for seat, bot in enumerate(bots):
            game.draw(seat, bot.move(_view(game, seat)))
        if game.needs_reroll():
            game.reroll(roll())
        for seat, bot in enumerate(bots):
            city = game.ready_powers(seat).get("ignore")
            if city and (region := game.incoming(seat)) and bot.ignores(game.sheets[seat], region):
                game.ignore(seat, Power(city))
        game.land_attacks()


def _view(game: ShieldsGame, seat: int) -> View:
    now, solo = game.rounds[-1], game.players == 1
    return View(
        game.sheets[seat],
        now.dice(seat),
        game.ready_powers(seat),
        None if solo else now.shown[game.victim(seat)],
        () if solo else now.dice(game.attacker(seat)),
    )


ENGINE = Engine(settle, terms, play, prove, replay)
