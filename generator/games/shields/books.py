"""Searches for what is new: an invented board, a book of them, or a book of puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from random import randrange

from generator.components.edition import Edition
from generator.components.parts import Sheets
from generator.design.options import choose, read_number
from generator.errors import PrintplayError
from generator.games.game import BookContents, BookKind, BookRequest, NewBoard
from generator.games.shields.board_code import read_code, write_code
from generator.games.shields.design import LEVELS, ShieldsDesign, standard_design
from generator.games.shields.engine.invent import CONFIRMING_GAMES, Invention, check_players, invent_board
from generator.games.shields.engine.proof import prove
from generator.games.shields.engine.puzzles import FAILURES, ROUNDS, as_json, compose, compose_set
from generator.games.shields.parts.booklet import booklet
from generator.games.shields.parts.puzzles import puzzle_answers, puzzle_sheets
from generator.messages import Message
from generator.workers import Progress, parallel_calls

MOST_BOARDS, MOST_PUZZLES = 120, 200
#: Between them, the answers of a sample have an attack that lands and one that is stopped.
_SAMPLE_SEEDS = ((2, "sample"), (3, "sample"), (3, "sample/2"))
#: The levels and the table of each kind of book, whose covers differ.
_KINDS_OF_BOOK = ((LEVELS, None), (("easy", "easy"), None), (("easy", "easy"), 3), (("easy",), 3))
_USUAL_LEVEL = "medium"
_RANDOM_SEEDS = 1_000_000
#: A search has no known length, so each step leaves this share of what was left of its bar.
_BAR_LEFT = 0.97


def _boards(
    design: ShieldsDesign, request: BookRequest, jobs: int | None, progress: Progress | None
) -> BookContents:
    """A design's own board is the first. The others are invented under its rules."""
    count = request.length
    read_number("--boards", count, (1, MOST_BOARDS))
    levels = LEVELS if request.level is None else (choose("--level", request.level, LEVELS),)
    check_players(request.players)
    players = request.players or design.board.players
    own = []
    if design.board != standard_design().board:
        board = design.board
        if (table := None if players == 1 else players) != board.players:
            # Its level was measured for another number of players.
            board = replace(board, players=table, level=None)
        own.append(Invention(board, 0, prove(design).proof))
    count -= len(own)
    wanted = [(request.seed * MOST_BOARDS + n, levels[n * len(levels) // count]) for n in range(count)]
    calls = [partial(invent_board, *board, players, rules=design.rules) for board in wanted]
    inventions = list(parallel_calls(calls, jobs, progress))
    inventions.sort(key=lambda invention: (LEVELS.index(invention.board.level), -invention.win_rate))
    return BookContents(design, {"boards": partial(booklet, inventions=own + inventions)})


def _puzzles(
    design: ShieldsDesign, request: BookRequest, jobs: int | None, progress: Progress | None
) -> BookContents:
    count, seed, level, _, rounds, code = request
    read_number("--count", count, (1, MOST_PUZZLES))
    if rounds is not None:
        choose("--rounds", str(rounds), list(map(str, ROUNDS)))
    if level is not None and code is not None:
        raise PrintplayError("puzzles.one_board")
    if level is not None:
        design = design.on(invent_board(seed, level, rules=design.rules).board)
    elif code is not None:
        design = design.on(read_code(code))
    puzzles, example = compose_set(design, count, seed, rounds, jobs, progress)
    parts = {
        "sheets": partial(puzzle_sheets, puzzles=puzzles, example=example),
        "answers": partial(puzzle_answers, puzzles=puzzles),
    }
    return BookContents(design, parts, as_json(design, puzzles))


def _on_standard_board(edition: Edition[ShieldsDesign]) -> Edition[ShieldsDesign]:
    """For a sample, which must be drawn even if the design's own board cannot be won."""
    rules = replace(edition.design.rules, prefilled=(0,) * 6)
    return edition.varied(replace(edition.design, board=standard_design().board, rules=rules))


def sample_book(
    edition: Edition[ShieldsDesign], levels: Sequence[str] = LEVELS, players: int | None = None
) -> Sheets:
    """A book with the words of any other, made with no search: one board, at each of `levels`."""
    edition = _on_standard_board(edition)
    # Invented boards have terrain, which the standard one lacks.
    regions = tuple(region.replace("....", "...X", 1) for region in edition.design.board.regions)
    board = replace(edition.design.board, regions=regions, players=players)
    proof = prove(replace(edition.design, board=board)).proof
    assert proof, "one rock leaves the standard board winnable"
    return booklet(edition, [Invention(replace(board, level=level), 1, proof) for level in levels])


def sample_sheets(edition: Edition[ShieldsDesign]) -> Sheets:
    """Sheets with the words of any others: a puzzle of each length."""
    edition = _on_standard_board(edition)
    puzzles = [compose(edition.design, *seed) for seed in _SAMPLE_SEEDS[:2]]
    return puzzle_sheets(edition, puzzles, puzzles[0])


def sample_answers(edition: Edition[ShieldsDesign]) -> Sheets:
    """Answers with the words of any others. They are never printed, so their traps need not be true."""
    edition = _on_standard_board(edition)
    puzzles = [compose(edition.design, *seed) for seed in _SAMPLE_SEEDS]
    pairs = zip(puzzles * 2, FAILURES, strict=False)
    return puzzle_answers(edition, [p._replace(trap=p.trap._replace(failure=f, place=1)) for p, f in pairs])


_SAMPLE_BOOKS = [partial(sample_book, levels=levels, players=players) for levels, players in _KINDS_OF_BOOK]
BOOKS = {
    "book": BookKind(_boards, 0.9, {"boards": _SAMPLE_BOOKS}),
    "puzzles": BookKind(_puzzles, 0.5, {"sheets": [sample_sheets], "answers": [sample_answers]}),
}


def invented(seed: int | None, level: str | None, players: int | None, progress: Progress | None) -> NewBoard:
    seed, steps = randrange(_RANDOM_SEEDS) if seed is None else seed, count(1)
    step = (lambda: progress(1 - _BAR_LEFT ** next(steps))) if progress else None
    made = invent_board(seed, level or _USUAL_LEVEL, players, step)
    if progress:
        progress(1)
    facts = {
        "level": made.board.level,
        "seed": str(seed),
        "rate": round(100 * made.win_rate),
        "games": CONFIRMING_GAMES,
    }
    said = [
        Message("starter.invented_for_table", players=players, rounds=round(made.rounds, 1), **facts)
        if made.rounds
        else Message("starter.invented", **facts),
        Message("starter.code", code=write_code(made.board)),
    ]
    return NewBoard(replace(standard_design(), board=made.board), f"board-{made.board.level}-{seed}", said)


def restored(code: str) -> ShieldsDesign:
    return replace(standard_design(), board=read_code(code))
