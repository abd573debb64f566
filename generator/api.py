"""The public functions. Each takes a target: a game's name, a file's path, or a loaded design."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.design.model import Design
from generator.design.options import Options, flag, read_options
from generator.findings import Findings
from generator.games import GAMES
from generator.targets import engine_of, has_sheets, load_design, under_rules, with_engine
from generator.workers import Progress

if TYPE_CHECKING:
    from generator.engine.simulation import BalanceReport
    from generator.press.orders import Order
    from generator.press.run import Report

Target = str | Path | Design


def build(
    *targets: Target,
    out: str | Path = "output",
    force: bool = False,
    strict: bool = False,
    engine: str | Path | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> "Report":
    """Validate, then write the kits. No target means every built-in game.

    `options` are the layout options of the command line, such as `lang="fa"` or `paper="letter"`.
    `engine` is the Python file that has the rules of a project's sheets. It is run.
    Unless the report is `ok` or `force` is given, nothing is written.
    """
    from generator.press.run import run

    force, strict = flag("--force", force), flag("--strict", strict)
    return run(*_ordered(targets, engine, options), Path(out), strict=strict, force=force, progress=progress)


def validate(
    *targets: Target,
    strict: bool = False,
    overlay: str | Path | None = None,
    engine: str | Path | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> "Report":
    """Check layout and playability. With `overlay`, the marked pages are written to that folder."""
    from generator.press.run import run

    out, strict = None if overlay is None else Path(overlay), flag("--strict", strict)
    return run(*_ordered(targets, engine, options), out, strict=strict, overlay=bool(out), progress=progress)


def simulate(
    target: Target,
    *,
    games: int = 1000,
    players: int | None = None,
    bot: str = "skilled",
    hard: bool = False,
    direction_card: bool = False,
    rules: str | None = None,
    seed: int = 0,
    jobs: int = 1,
    encoding: str | None = None,
    engine: str | Path | None = None,
    even: int | None = None,
    progress: Progress | None = None,
) -> "BalanceReport":
    """Have bots play `games` games. A seed gives the same report for any number of `jobs`."""
    from generator.engine import simulation
    from generator.engine.contract import Settings

    design = with_engine(under_rules(load_design(target, encoding=encoding), rules), engine)
    settings = Settings(
        players,
        bot,
        {"hard": flag("--hard", hard), "direction_card": flag("--direction-card", direction_card)},
    )
    return simulation.simulate(engine_of(design), design, settings, games, seed, jobs, progress, even)


def _ordered(
    targets: Sequence[Target], engine: str | Path | None, given: dict[str, Any]
) -> "tuple[list[Order], Options]":
    options = read_options(**given)
    designs, found = [], Findings()
    for target in targets or GAMES:
        with found.catching():
            designs.append(load_design(target, encoding=options.encoding, worksheet=options.worksheet))
    found.refuse()
    if engine is not None:
        # It serves each design that has sheets. If none has, the first one says so.
        played = [design for design in designs if has_sheets(design)] or designs
        designs = [with_engine(design, engine) if design in played else design for design in designs]
    from generator.press.orders import orders_for

    return orders_for(designs, options), options
