"""The commands that check and write kits."""

from pathlib import Path
from typing import Annotated, Any

import typer

from generator import api
from generator.cli.designing import WordsOf
from generator.cli.options import Force, Json, Out, Strict, Targets, layout_options
from generator.design.options import read_options
from generator.games.targets import load_design
from generator.messages import Message


@layout_options()
def build(
    context: typer.Context,
    targets: Targets = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
    as_json: Json = False,
    *,
    chosen: dict[str, Any],
) -> int:
    """Validate, then write the kits."""
    with context.obj.progress("cli.building") as progress:
        report = api.build(*targets or (), out=out, force=force, strict=strict, progress=progress, **chosen)
    from generator.cli.summary import show_build

    return show_build(context.obj, report, chosen)


@layout_options()
def validate(
    context: typer.Context,
    targets: Targets = None,
    overlay: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the pages here, with the findings drawn on them."),
    ] = None,
    strict: Strict = False,
    as_json: Json = False,
    # Taken so that a build's command line can be validated as it stands.
    out: Annotated[Path | None, typer.Option(hidden=True)] = None,
    *,
    chosen: dict[str, Any],
) -> int:
    """Check the layout, and that the game can be played."""
    with context.obj.progress("cli.checking") as progress:
        report = api.validate(*targets or (), strict=strict, overlay=overlay, progress=progress, **chosen)
    from generator.cli.summary import show_validation

    return show_validation(context.obj, report)


@layout_options(
    "lang",
    "format",
    "paper",
    "card",
    "flip",
    "bleed",
    "margin",
    "back_offset",
    "dpi",
    "font",
    "encoding",
    "jobs",
)
def calibrate(
    context: typer.Context,
    design: WordsOf = None,
    out: Out = Path("output"),
    *,
    chosen: dict[str, Any],
) -> int:
    """Write a test page that gives your printer's --back-offset."""
    from generator.cli.summary import show_build
    from generator.components import calibration
    from generator.games.game import Game
    from generator.press.borrowed_words import calibration_design
    from generator.press.orders import Order, languages_for
    from generator.press.run import run

    options = read_options(
        **chosen | {"lang": chosen["lang"] or "en+fa", "format": chosen["format"] or "pdf"}
    )
    page = calibration_design(load_design(design, encoding=options.encoding) if design else None)
    advice = Message("cli.calibrate", edge=Message(f"cli.edge_{options.flip}"))
    order = Order(Game(parts={"page": calibration.page}), page, languages_for(page, options))
    return show_build(context.obj, run([order], options, out), chosen, advice)


@layout_options(
    *("lang", "part", "card", "paper", "dpi", "ink", "rules", "only", "copies"),
    *("font", "encoding", "worksheet", "picture_bleed", "jobs"),
)
def export(
    context: typer.Context,
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A game, a design, or a card list.")],
    service: Annotated[
        str,
        typer.Option(
            "--for",
            metavar="tts|gamecrafter|mpc|images",
            help="Tabletop Simulator, The Game Crafter, MakePlayingCards, or a PNG a face.",
        ),
    ],
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="For tts: the folder where you will host the images."),
    ] = None,
    out: Out = Path("output"),
    force: Force = False,
    as_json: Json = False,
    *,
    chosen: dict[str, Any],
) -> int:
    """Write images for a virtual table or a card printer."""
    from generator.cli.summary import show_build
    from generator.press.exports import services

    options = read_options(**chosen)
    design = load_design(target, encoding=options.encoding, worksheet=options.worksheet)
    with context.obj.progress("cli.building") as progress:
        report = services.export(design, service, options, out, url, force, progress)
    return show_build(context.obj, report, chosen, Message(f"exports.upload_{service.strip().lower()}"))
