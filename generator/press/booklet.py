"""Invents the boards of a solo booklet, and prints it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from generator.design.options import Options, choose
from generator.errors import PrintplayError
from generator.games.shields.design import LEVELS
from generator.games.shields.engine.invent import Invention, invent_board
from generator.games.shields.game import GAME
from generator.games.shields.parts.booklet import booklet
from generator.games.targets import load_design, under_rules
from generator.messages import Message
from generator.press.orders import Order, languages_for
from generator.press.report import Report
from generator.press.run import run
from generator.workers import shared_out

NAME, PART = "book", "boards"
MOST_BOARDS = 120
#: The share of the progress bar that inventing takes.
_INVENTING = 0.9


def print_book(
    boards: int,
    seed: int,
    options: Options,
    out: Path,
    strict: bool = False,
    force: bool = False,
    progress: Callable[[float], None] | None = None,
) -> Report:
    if not 1 <= boards <= MOST_BOARDS:
        raise PrintplayError(
            Message("options.range", option="--boards", value=boards, low=1, high=MOST_BOARDS)
        )
    if options.only:
        raise PrintplayError(Message("press.only_needs_cards"))
    for part in options.part:
        choose("--part", part, [PART])
    design = replace(under_rules(load_design("shields"), options.rules), name=NAME)
    langs = languages_for(design, options)
    wanted = [(seed * MOST_BOARDS + index, LEVELS[index * len(LEVELS) // boards]) for index in range(boards)]
    inventions: list[Invention] = []
    for invention in shared_out([partial(_invented, *board) for board in wanted]):
        inventions.append(invention)
        if progress:
            progress(_INVENTING * len(inventions) / boards)
    # The levels' bands do not overlap, so this orders the levels too.
    inventions.sort(key=lambda invention: -invention.win_rate)
    order = Order(replace(GAME, parts={PART: partial(booklet, inventions=inventions)}), design, langs)
    printing = progress and (lambda share: progress(_INVENTING + (1 - _INVENTING) * share))
    return run([order], options, out, strict=strict, force=force, progress=printing)


def _invented(seed: int, level: str, _: object) -> Invention:
    return invent_board(seed, level)
