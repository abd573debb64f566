"""The command that lays out cards which were drawn elsewhere."""

from pathlib import Path
from typing import Annotated, Any

import typer

from generator.cli.options import Force, Json, Out, Strict, layout_options
from generator.design.options import read_options


@layout_options(
    *("lang", "only", "changed_since", "copies", "ink", "format", "dpi", "paper", "margin", "card"),
    *("layout", "flip", "back_offset", "bleed", "gap", "marks", "cutter", "corner"),
    *("one_file", "press_sheet", "cmyk", "icc", "pdfx", "font", "picture_bleed", "jobs"),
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
    chosen: dict[str, Any],
) -> int:
    """Lay out finished card pictures, or the cards of a PDF.

    Without --card, cards keep the source's size. Pages are labelled in one language, and a PDF gives PDF.
    """
    from generator.cli.summary import show_build
    from generator.press.imposing import deck
    from generator.press.imposing.model import Request, read_backs, read_sheeting

    if deck.is_pdf(source) or deck.is_pdf(back):
        chosen = chosen | {"format": chosen["format"] or "pdf"}
    options, sheeting = read_options(**chosen), read_sheeting(grid, grid_margin, grid_gap)
    request = Request(source, back, read_backs(backs), sheeting, options.card if chosen["card"] else None)
    with context.obj.progress("cli.building") as progress:
        report = deck.impose(request, options, out, context.obj.lang, strict, force, progress)
    return show_build(context.obj, report, chosen)
