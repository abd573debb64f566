"""Whether a board can be won solo without any power, by a player who is given the right dice.

Once one shield stands, every attack and reroll can go to it. So a board is playable exactly when shapes
can link all six pillars, and can raise one shield while there are still boxes to take the attacks.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, product
from random import Random

from generator.engine.contract import Playability
from generator.games.shields.design import ShieldsDesign
from generator.games.shields.engine.chains import Chains, OutOfEffort
from generator.games.shields.engine.game import Game
from generator.games.shields.engine.grid import WALLED_OFF, Bitboard, grid_of
from generator.games.shields.engine.moves import Move
from generator.games.shields.engine.records import write_record
from generator.geometry.country import REGIONS
from generator.messages import Message

#: Limits in the steps that `Chains` counts, of which a core takes one or two million a second.
FIRST_TRY_EFFORT = 300_000
ARGUMENT_EFFORT = 1_200_000
ONE_PILLAR_EFFORT = 100_000
SEARCH_EFFORT = 2_500_000
#: The first of the many searches may take this much, and later ones ever more.
_RESTART_EFFORT = 10_000
#: An everyday roll, used for the setup when the board can spare its boxes.
_USUAL_SETUP = (2, 4, 5)


def prove(design: ShieldsDesign) -> Playability:
    grid = grid_of(design.board, design.rules)
    chains = Chains(grid)
    if WALLED_OFF in chains.start.gaps:
        return _unplayable_pillar("walled_off", chains.start.gaps.index(WALLED_OFF))
    # Three dice on the fullest track waste the fewest boxes.
    best_setup = (min(REGIONS, key=chains.start.empty_boxes),) * 3
    rounds = _rounds_unshielded(grid, best_setup)
    drawn = None
    chains.effort_left = FIRST_TRY_EFFORT
    with suppress(OutOfEffort):
        drawn = chains.search(range(6), rounds)
    if not drawn:
        if argument := _argue(chains, rounds):
            return argument
        drawn = _search_widely(chains, rounds)
    if not drawn:
        return Playability("undecided", Message("shields.undecided"))
    game = _play(grid, drawn, _USUAL_SETUP)
    if not game.winners:
        game = _play(grid, drawn, best_setup)
    return Playability("playable", Message("shields.playable", rounds=len(game.rounds)), write_record(game))


def _rounds_unshielded(grid: Bitboard, setup: tuple[int, ...]) -> int:
    """The last round in which the first shield can go up. It stops that round's attack."""
    return sum(map(Game(grid, setup=setup).sheets[0].empty_boxes, REGIONS)) + 1


def _unplayable_pillar(argument: str, pillar: int) -> Playability:
    return Playability(
        "unplayable", Message(f"shields.{argument}", before=(pillar - 1) % 6 + 1, after=pillar + 1)
    )


def _argue(chains: Chains, rounds: int) -> Playability | None:
    """A sound reason why the board cannot be won, if one can be found."""
    chains.effort_left = ARGUMENT_EFFORT
    with suppress(OutOfEffort):
        for pillar in range(6):
            if not chains.reaches(chains.start, pillar):
                return _unplayable_pillar("no_chain", pillar)
        if not any(chains.can_raise(shield, rounds) for shield in range(6)):
            return Playability("unplayable", Message("shields.too_slow", rounds=rounds))
    for pillar in range(6):
        chains.effort_left = ONE_PILLAR_EFFORT
        with suppress(OutOfEffort):
            if not chains.search([pillar]):
                return _unplayable_pillar("no_chain", pillar)
    return None


def _search_widely(chains: Chains, rounds: int) -> list[int] | None:
    """Many short searches, because one early shape in the wrong place can keep a long one busy for ever."""
    rng, effort = Random(0), SEARCH_EFFORT
    for attempt, order in enumerate(_pillar_orders(rng), 1):
        allowed = chains.effort_left = min(effort, _RESTART_EFFORT * attempt**2)
        with suppress(OutOfEffort):
            if drawn := chains.search(order, rounds, rng):
                return drawn
        effort -= max(allowed - chains.effort_left, _RESTART_EFFORT)
        if effort <= 0:
            break
    return None


def _pillar_orders(rng: Random) -> Iterator[list[int]]:
    """Each shield's two pillars in turn, followed by the other four in any order."""
    for shield in count():
        first = [shield % 6, (shield + 1) % 6]
        others = [pillar for pillar in range(6) if pillar not in first]
        yield sorted(first, key=lambda _: rng.random()) + sorted(others, key=lambda _: rng.random())


def _play(grid: Bitboard, drawn: list[int], setup: tuple[int, ...]) -> Game:
    """The game in which `drawn` are the shapes, as far as it gets."""
    game = Game(grid, setup=setup)
    for index in drawn:
        region, shape = next(
            dice for dice in product(REGIONS, REGIONS) if grid.allowed[dice[0] - 1][dice[1] - 1] >> index & 1
        )
        sheet = game.sheets[0].hatch(grid.placements[index])
        shielded = list(filter(sheet.is_shielded, REGIONS))
        attack = shielded[-1] if shielded else max(REGIONS, key=sheet.empty_boxes)
        game.roll((region, shape), (attack,))
        game.draw(0, Move(region, shape, attack, grid.placements[index].cells))
        if game.needs_reroll():
            game.reroll(shielded[0])
        game.land_attacks()
        if game.ending:
            break
    return game
