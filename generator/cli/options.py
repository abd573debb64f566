"""The options that several commands share. `design.options` gives them their meaning."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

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
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]
Force = Annotated[bool, typer.Option("--force", help="Write the files even if a check fails.")]
Rules = Annotated[str | None, typer.Option(metavar="house|classic", help="The Lost Cities rules.")]

_SHORT_LIST = 20
_MANY, _ONE = list[str] | None, str | None
#: For each option: its type, what its value looks like, and its help.
_LAYOUT: dict[str, tuple[Any, str | None, str]] = {
    "lang": (_MANY, "CODE", "en, fa, or en+fa for both on one piece. Repeatable. Default: en and fa."),
    "format": (_MANY, None, "Repeatable. Default: pdf and svg."),
    "part": (_MANY, "NAME", "Only this part of the kit, such as cards or rules. Repeatable."),
    "paper": (_ONE, "SIZE", f"{', '.join(PAPERS)}, or WxH in mm. Default: a4."),
    "card": (_ONE, "SIZE", f"{', '.join(CARDS)}, or WxH in mm. Default: poker."),
    "layout": (_ONE, None, "Two-sided, folded, one side, or one card a page. Default: duplex."),
    "flip": (_ONE, None, "The paper edge that the printer turns on. Default: long."),
    "bleed": (_ONE, "MM", "Art beyond the cut. Default: 0, or 3 with --layout single."),
    "margin": (_ONE, "MM", "The edge that the printer cannot reach. Default: 6.35."),
    "back_offset": (_ONE, "X,Y", "Move backs right and down by this many mm. See `calibrate`."),
    "ink": (_ONE, None, "Full colour, line art, or black and white. Default: full."),
    "rules": (_ONE, "house|classic", "The Lost Cities rules. Default: the design's, or house."),
    "only": (_MANY, "CARDS", "Print just these cards, such as blue-7,red-w."),
    "copies": (_ONE, "N", "Repeat sheets, score pads and decks. Default: 1."),
    "two_up": (bool, None, "Put sheets and score pads two to a page."),
    "sleeve": (_ONE, "MM", "Size boxes for sleeves that add this thickness to a card, such as 0.08."),
    "cmyk": (bool, None, "Write the PDF in process inks."),
    "dpi": (_ONE, "N", "The density of PNG pages. Default: 300."),
    "font": (_MANY, "FILE", "A font to try before the bundled ones. Repeatable."),
    "encoding": (_ONE, "NAME", "How text files are encoded, such as cp1250. Default: found out."),
    "worksheet": (_ONE, "NAME", "The sheet of a workbook that holds the list."),
    "picture_bleed": (_ONE, "MM", "The bleed that finished pictures have. Default: by their proportions."),
    "marks": (_ONE, None, "Crop marks, full cut lines, or none. Default: crop."),
    "gap": (_ONE, "MM", "Bare paper between pieces. Default: 0."),
    "booklet": (bool, None, "Impose rulebooks and books at half size, to fold and staple."),
    "one_file": (bool, None, "Also write the whole kit as one PDF, with a first page for the shop."),
    "press_sheet": (_ONE, "SIZE", "Gang the pieces on sra3, sra4, tabloid, or WxH in mm."),
    "icc": (_ONE, "FILE", "The press's own colour profile. Implies --cmyk."),
    "pdfx": (bool, None, "Write PDF/X-4. Implies --cmyk."),
    "cutter": (_ONE, None, "Write the knife's paths, with or without registration marks."),
    "corner": (_ONE, "MM", "The radius of the knife's corners. Default: 3."),
    "changed_since": (_ONE, "MANIFEST", "Print only the pieces that differ from that build's."),
    "jobs": (_ONE, "N", "How many cores to use. Default: all."),
}
_GROUPS = {
    "What to print": ("lang", "part", "only", "changed_since", "copies", "rules", "ink", "format", "dpi"),
    "Paper and pieces": ("paper", "margin", "card", "sleeve", "two_up", "booklet"),
    "Backs and cutting": ("layout", "flip", "back_offset", "bleed", "gap", "marks", "cutter", "corner"),
    "For a print shop": ("one_file", "press_sheet", "cmyk", "icc", "pdfx"),
    "Your own files": ("font", "encoding", "worksheet", "picture_bleed"),
}


class GroupedHelp(TyperCommand):
    """A long list of options goes under headings. typer's own need rich, which is slow to import."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        records = {p: record for p in self.get_params(ctx) if (record := p.get_help_record(ctx))}
        sections = {"Arguments": [records.pop(p) for p in list(records) if p.param_type_name == "argument"]}
        for title, names in _GROUPS.items() if len(records) > _SHORT_LIST else ():
            sections[title] = [records.pop(p) for name in names for p in list(records) if p.name == name]
        sections["Options"] = list(records.values())
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


def layout_options(*names: str) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """Adds the named layout options, or all of them, to a command. It receives them as `chosen`."""
    chosen = names or tuple(_LAYOUT)

    def decorate(command: Callable[..., int]) -> Callable[..., int]:
        @wraps(command)
        def gathering(**given: Any) -> int:
            return command(
                **{k: v for k, v in given.items() if k not in chosen}, chosen={k: given[k] for k in chosen}
            )

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "chosen"]
        parameters = [*own, *map(_parameter, chosen)]
        gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return gathering

    return decorate


def _parameter(name: str) -> inspect.Parameter:
    kind, value, text = _LAYOUT[name]
    metavar = value or "|".join(CHOICES.get(name, ())) or None
    option = typer.Option(
        False if kind is bool else None, "--" + name.replace("_", "-"), metavar=metavar, help=text
    )
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=kind)
