"""Boards and half-played games for the Shields tests."""

from dataclasses import replace

import pytest
from hypothesis import strategies as st

from generator.engine.contract import IllegalMove
from generator.games.shields.design import NO_POWER, POWERS
from generator.games.shields.engine.game import ShieldsGame
from generator.games.shields.engine.grid import as_set, grid_of
from generator.games.shields.engine.sheet import Move, Power
from generator.geometry.lattice import free_shapes, write_shape
from generator.targets import load_design

STANDARD = load_design("shields")
IGNORE, ADJUST, EXTEND, RECHARGE, FLIP, REPAIR = ALL_CITIES = (1, 2, 3, 4, 5, 6)


def variant(region=None, **changes):
    """The standard design with some of its board and rules changed."""
    if region:
        changes["regions"] = (region,) * 6
    rules = {key: changes.pop(key) for key in ("powers", "mirror", "prefilled") if key in changes}
    return replace(STANDARD, board=replace(STANDARD.board, **changes), rules=replace(STANDARD.rules, **rules))


def new_game(players=1, design=STANDARD, **setup):
    return ShieldsGame(grid_of(design.board, design.rules), players, **setup)


def cells(game, names):
    return tuple(game.grid.index[name] for name in names.split())


def link(pillar, length=9):
    """The shortest link to a pillar of the standard board, or its first triangles."""
    spots = ("2.2", "2.1", "3.2", "3.1", "4.2", "4.1", "5.2", "5.1", "6.2")
    return " ".join(f"{pillar}.{spot}" for spot in spots[:length])


def stage(game, seat=0, *, hatched="", links=(), filled=None, unlocked=(), used=()):
    """Mark a sheet as earlier rounds might have."""
    sheet = game.sheets[seat]
    if names := " ".join([hatched, *map(link, links)]).strip():
        sheet = sheet.hatch(game.grid.patch(cells(game, names)))
    for region, boxes in (filled or {}).items():
        sheet = sheet.fill(region, boxes)
    game.sheets[seat] = sheet._replace(
        unlocked=sheet.unlocked | as_set(city - 1 for city in (*unlocked, *used)),
        used=as_set(city - 1 for city in used),
    )
    return game


def draw(game, region, shape, attack, names=None, power=None, seat=0):
    """Without `names`, the shape goes anywhere that is legal and enters no zone and links no pillar."""
    if names is not None:
        drawn = cells(game, names)
    else:
        legal = game.sheets[seat].placements(region, shape)
        fitting = [patch for at, patch in enumerate(game.grid.placements) if legal >> at & 1]
        drawn = next(patch.cells for patch in fitting if not patch.cities and 0 not in patch.gaps)
    game.draw(seat, Move(region, shape, attack, drawn, power))


def begin_solo(game, region, shape, attack, names=None, power=None):
    """A solo round as far as the attack, with dice that suit the move."""
    game.roll((region, shape), (attack,))
    draw(game, region, shape, attack, names, power)
    return game


def solo_round(game, *move, **named):
    begin_solo(game, *move, **named).land_attacks()
    return game.sheets[0]


def begin_table(game, *attacks, names=None):
    """Everyone draws shape 1 in region 6 and attacks with their own die. `names` are by seat."""
    game.roll((6, 1), attacks)
    for seat, attack in enumerate(attacks):
        draw(game, 6, 1, attack, (names or {}).get(seat), seat=seat)
    return game


def table_round(game, *attacks, names=None):
    begin_table(game, *attacks, names=names).land_attacks()
    return game


def extension(game, names):
    return Power(EXTEND, cells=cells(game, names))


def breaks(rule):
    return pytest.raises(IllegalMove, check=lambda error: error.message.key == f"shields.{rule}")


@st.composite
def odd_designs(draw, most_rows=6):
    """Any well-formed board, with any rules."""
    rows = draw(st.integers(4, most_rows))
    rng = draw(st.randoms(use_true_random=True))
    marks = "." * draw(st.sampled_from((3, 12, 40, 200))) + "XzzC"

    def region():
        lines = [rng.choices(marks, k=2 * row - 1) for row in range(rows, 1, -1)]
        lines[0][0] = lines[0][-1] = "P"
        lines[1][rng.randrange(len(lines[1]))] = "C"
        return "\n".join([*map("".join, lines), "G"])

    period, largest = draw(st.sampled_from((1, 2, 3, 6))), draw(st.sampled_from((2, 5, 5, 8)))
    boxes = draw(st.integers(1, 8))
    return variant(
        regions=tuple(region() for _ in range(period)) * (6 // period),
        shapes=tuple(write_shape(rng.choice(free_shapes(rng.randint(1, largest)))) for _ in range(6)),
        attack_boxes=boxes,
        powers=tuple(rng.choices((*POWERS, NO_POWER), k=6)),
        mirror=draw(st.booleans()),
        prefilled=tuple(rng.choice((0, 0, rng.randint(0, boxes))) for _ in range(6)),
    )
