"""The commands that check and write kits."""

from pathlib import Path
from typing import Annotated, Any

import typer

from generator import api
from generator.cli.options import Force, Json, Out, Strict, Target, Targets, layout_options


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


def calibrate(context: typer.Context) -> int:
    raise NotImplementedError


def export(context: typer.Context, target: Target) -> int:
    raise NotImplementedError
