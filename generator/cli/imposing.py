"""The command that lays out cards which were drawn elsewhere."""

from pathlib import Path
from typing import Annotated, Any

import typer

from generator.cli.console import Console
from generator.cli.options import Force, Json, Out, Strict, layout_options
from generator.design.options import CARDS


@layout_options(
    *("lang", "only", "changed_since", "copies", "ink", "format", "dpi", "paper", "margin", "card"),
    *("layout", "flip", "back_offset", "bleed", "gap", "marks", "cutter", "corner"),
    *("one_file", "press_sheet", "cmyk", "icc", "pdfx", "font", "picture_bleed", "jobs"),
    lang="The language of the pages' labels. Default: the PDF's own, or else that of messages.",
    only="Only these cards: wolf for wolf.png, or card-3 for a PDF's third.",
    copies="Repeat the deck. Default: 1.",
    ink="For pictures: mono prints them grey. Default: full.",
    format="Repeatable. Default: pdf and svg. A PDF gives pdf, and cannot give svg.",
    card=f"{', '.join(CARDS)}, or WxH in mm. Default: the source's size; for pictures, usually poker.",
    cmyk="For pictures: write the PDF in process inks.",
    picture_bleed="The bleed that pictures have, or pages without a TrimBox. Default: found out.",
)
def impose(
    context: typer.Context,
    source: Annotated[
        Path,
        typer.Argument(metavar="SOURCE", help="A folder of finished pictures, or a PDF with a card a page."),
    ],
    back: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The back of every card: a picture or a PDF.")
    ] = None,
    backs: Annotated[
        str | None,
        typer.Option(
            metavar="alternate|first|last|none", help="Where the source has backs. Default: found out."
        ),
    ] = None,
    grid: Annotated[
        str | None,
        typer.Option(metavar="COLUMNSxROWS", help="Take the cards from ready-made sheets, such as 3x3."),
    ] = None,
    grid_margin: Annotated[
        str | None,
        typer.Option(
            metavar="X,Y", help="The mm from such a sheet's corner to its first card. Default: found out."
        ),
    ] = None,
    grid_gap: Annotated[
        str | None, typer.Option(metavar="X,Y", help="The mm between its cards. Default: found out.")
    ] = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
    as_json: Json = False,
    *,
    given: dict[str, Any],
) -> int:
    """Lay out finished card pictures, or the cards of a PDF."""
    from generator.cli.summary import show_build
    from generator.press.imposing import deck

    console: Console = context.obj
    request, options = deck.read_request(source, back, backs, grid, grid_margin, grid_gap, **given)
    with console.progress("cli.building") as progress:
        report = deck.impose(request, options, out, console.lang, strict, force, progress)
    return show_build(console, report, options)
