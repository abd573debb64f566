"""What is worth knowing about a build as a whole, and is no failure."""

from collections.abc import Iterator, Mapping, Sequence

from generator.components.parts import Part, Stack
from generator.design.catalogue import bundled_messages
from generator.design.model import Design
from generator.design.options import Options, option_name
from generator.messages import Message
from generator.press.picking import picked
from generator.scene.pages import Document

#: The options that apply to some parts only, and whether a user would expect them to apply to all.
PART_OPTIONS = {
    "copies": True,
    "two_up": True,
    "only": True,
    "bleed": False,
    "layout": False,
    "back_offset": False,
    "flip": False,
    "gap": False,
    "marks": False,
    "cutter": False,
    "booklet": False,
}
_FORMAT_OPTIONS = {"dpi": "png", "pdfx": "pdf", "icc": "pdf", "cmyk": "pdf"}


def is_one_side(part: Part, document: Document, options: Options) -> bool:
    """Whether its pieces have two sides, of which the options ask for one."""
    has_backs = isinstance(part, Stack) and part.has_backs
    return has_backs and options.layout in ("fronts", "backs") and document.kind != "apart"


def idle_options(part: Part, document: Document, options: Options) -> frozenset[str]:
    used = {"copies"} if part.is_repeated or options.copies_of(document.part, False) > 1 else set()
    if isinstance(part, Stack):
        is_laid_apart = part.has_backs and options.layout in ("fronts", "backs")
        used |= {"bleed", "layout"} if document.kind == options.layout or is_laid_apart else {"bleed"}
        if document.kind != "tiles":
            used |= {"gap", "marks", "cutter", *(("back_offset", "flip") if is_laid_apart else ())}
    else:
        used |= {"two_up"} if part.is_handout else set()
        used |= {"cut_out": {"cutter"}, "booklet": {"booklet"}}.get(document.kind, set())
    if options.only and (document.part in options.only or picked(part.names, options.only)):
        used.add("only")
    return frozenset(PART_OPTIONS.keys() - used - ({"back_offset", "flip"} if document.flip else set()))


def on_options(options: Options, idle: Mapping[str, frozenset[str]], has_presets: bool) -> Iterator[Message]:
    """Options that were given and change nothing. `idle` has each part's."""
    given = {name for name, usual in vars(Options()).items() if getattr(options, name) != usual}
    if "" not in dict(options.copies):
        given.discard("copies")  # Each quantity has named its parts.
    if options.layout == "single":
        given.discard("bleed")
    if options.pdfx or options.icc:
        given.discard("cmyk")
    if options.cutter:
        given -= {"bleed", "marks"}
    if options.press_sheet:
        given -= {"gap", "marks"}
    for name, for_all in {**PART_OPTIONS, "rules": False}.items():
        parts = [
            part for part, names in idle.items() if name in names or (name == "rules" and not has_presets)
        ]
        # Backs alone go onto printed sheets, so any part that prints its fronts instead must be named.
        is_expected = for_all or (name == "layout" and options.layout == "backs")
        if name in given and parts and (is_expected or len(parts) == len(idle)):
            key = "press.copies_not_for_parts" if name == "copies" else "press.not_for_parts"
            yield Message(key, option=option_name(name), parts=parts)
    for name, form in _FORMAT_OPTIONS.items():
        if name in given and form not in options.format:
            yield Message("press.needs_format", option=option_name(name), format=form)


def on_unprinted(
    design: Design, langs: Sequence[str], printed: Sequence[Mapping[tuple[str, str], bool]], whole: bool
) -> Iterator[Message]:
    """The user's messages that no page has. Unless the `whole` kit is built, those that a part asked for."""
    asked = {pair for part in printed for pair in part}
    shown = {pair for part in printed for pair, is_printed in part.items() if is_printed}
    for lang in dict.fromkeys(code for both in langs for code in both.split("+")):
        ours = bundled_messages(design.templates, lang)
        keys = [
            key
            for key, text in design.text.get(lang, {}).items()
            if (whole or (lang, key) in asked) and (lang, key) not in shown
            if text != ours.get(key) and f"text.{lang}.{key}" in design.origins
            # A translator's file holds the messages of every option and command.
            if design.origins[f"text.{lang}.{key}"].file not in map(str, design.message_files)
        ]
        if keys:
            where = Message("findings.in_design", key=f"text.{lang}")
            yield Message("findings.note", where=where, message=Message("findings.unprinted", keys=keys))
