"""The options that several commands share. `design.options` gives them their meaning."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperCommand

from generator.design.options import CARDS, CHOICES, PAPERS
from generator.games import GAMES

Targets = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[TARGET]...",
        help=f"A game ({', '.join(GAMES)}), a design (.toml) or a card list (.csv, .xlsx, .ods...). "
        "Default: every game.",
    ),
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")]
#: `Console.json` is read from the words themselves, so that a usage error is in JSON too.
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]
Force = Annotated[bool, typer.Option("--force", help="Write the files even if a check fails.")]
WordsFrom = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A design whose languages, text and fonts to use.")
]
Players = Annotated[
    int | None, typer.Option(metavar="N", help="Invent Shields boards that suit this many players.")
]
#: The help of a layout option that a command accepts and ignores.
UNUSED = "Has no effect here."


class _Option(NamedTuple):
    kind: Any
    #: What its value looks like. `None` for a switch, and for an option that has `CHOICES`.
    metavar: str | None
    help: str


_one = partial(_Option, str | None)
_many = partial(_Option, list[str] | None)
_switch = partial(_Option, bool, None)
#: The layout options, under their headings in a long help.
_GROUPS = {
    "What to print": {
        "lang": _many("CODE", "en, fa, or en+fa for both on one piece. Repeatable. Default: each alone."),
        "part": _many("NAME", "Only this part of the kit, such as cards or rules. Repeatable."),
        "only": _many("CARDS", "Only these cards, such as blue-7,red-w."),
        "changed_since": _one("MANIFEST", "Only the pieces that differ from that build's."),
        "copies": _one("N", "Repeat sheets, score pads and decks. Default: 1."),
        "rules": _one("house|classic", "The Lost Cities rules. Default: the design's, or house."),
        "ink": _one(None, "Full colour, line art, or black and white. Default: full."),
        "format": _many(None, "Repeatable. Default: pdf and svg."),
        "dpi": _one("N", "The density of PNG pages. Default: 300."),
    },
    "Paper and pieces": {
        "paper": _one("SIZE", f"{', '.join(PAPERS)}, or WxH in mm. Default: a4."),
        "margin": _one("MM", "The edge that the printer cannot reach. Default: 6.35."),
        "card": _one("SIZE", f"{', '.join(CARDS)}, or WxH in mm. Default: poker."),
        "sleeve": _one("MM", "Size boxes for sleeves that add this thickness to a card, such as 0.08."),
        "two_up": _switch("Put sheets and score pads two to a page."),
        "booklet": _switch("Impose rulebooks and books at half size, to fold and staple."),
    },
    "Backs and cutting": {
        "layout": _one(None, "Two-sided, folded, one side, or one card a page. Default: duplex."),
        "flip": _one(None, "The paper edge that the printer turns on. Default: long."),
        "back_offset": _one("X,Y", "Move backs right and down by this many mm, as `calibrate` finds."),
        "bleed": _one("MM", "Art beyond the cut. Default: 0, or 3 with --layout single."),
        "gap": _one("MM", "Bare paper between pieces. Default: 0."),
        "marks": _one(None, "Crop marks, full cut lines, or none. Default: crop."),
        "cutter": _one(None, "Write the knife's paths, with or without registration marks."),
        "corner": _one("MM", "The radius of the knife's corners. Default: 3."),
    },
    "For a print shop": {
        "one_file": _switch("Also write the whole kit as one PDF, with a first page for the shop."),
        "press_sheet": _one("SIZE", "Gang the pieces on sra3, sra4, tabloid, or WxH in mm."),
        "cmyk": _switch("Write the PDF in process inks."),
        "icc": _one("FILE", "The press's own colour profile. Implies --cmyk."),
        "pdfx": _switch("Write PDF/X-4. Implies --cmyk."),
    },
    "Your own files": {
        "font": _many("FILE", "A font to try before the bundled ones. Repeatable."),
        "encoding": _one("NAME", "How text files are encoded, such as cp1250. Default: found out."),
        "worksheet": _one("NAME", "The sheet of a workbook that holds the list."),
        "picture_bleed": _one("MM", "The bleed that finished pictures have. Default: by their proportions."),
    },
    "Running": {"jobs": _one("N", "How many cores to use. Default: all.")},
}
_LAYOUT = {name: option for group in _GROUPS.values() for name, option in group.items()}
#: A help with no more entries than this has no headings.
_SHORT_LIST = 20


def _described_as(name: str) -> Any:
    return typer.Option(metavar=_LAYOUT[name].metavar, help=_LAYOUT[name].help)


Rules = Annotated[str | None, _described_as("rules")]
Encoding = Annotated[str | None, _described_as("encoding")]
Jobs = Annotated[int | None, _described_as("jobs")]


class GroupedHelp(TyperCommand):
    """A long list of options goes under headings. typer's own need rich, which is slow to import."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        records = {p: record for p in self.get_params(ctx) if (record := p.get_help_record(ctx))}
        sections = {"Arguments": [records.pop(p) for p in list(records) if p.param_type_name == "argument"]}
        groups = _GROUPS if len(records) > _SHORT_LIST else {}
        grouped = {
            title: [records.pop(p) for name in names for p in list(records) if p.name == name]
            for title, names in groups.items()
        }
        sections |= {"Options": list(records.values()), **grouped}
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


def layout_options(*names: str, **helps: str) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """Adds the named layout options, or all of them, to a command, which receives their values as `given`.

    `helps` has the help of those that mean something else in this command.
    """
    names = names or tuple(_LAYOUT)

    def decorate(command: Callable[..., int]) -> Callable[..., int]:
        @wraps(command)
        def gathering(**values: Any) -> int:
            given = {name: values.pop(name) for name in names}
            return command(**values, given=given)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "given"]
        parameters = [*own, *(_parameter(name, helps.get(name)) for name in names)]
        gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return gathering

    return decorate


def _parameter(name: str, own_help: str | None) -> inspect.Parameter:
    kind, metavar, usual_help = _LAYOUT[name]
    option = typer.Option(
        False if kind is bool else None,
        "--" + name.replace("_", "-"),
        metavar=metavar or "|".join(CHOICES.get(name, ())) or None,
        help=own_help or usual_help,
    )
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=kind)
