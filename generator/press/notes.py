"""What is said of a build as a whole: its idle options, and its unprinted or untranslated messages."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from typing import Any

from generator.components.edition import Edition
from generator.components.parts import Part, Stack
from generator.design.catalogue import bundled_messages, key_in_design, placeholders
from generator.design.languages import misspelt_placeholder, stale_translations
from generator.design.model import Design
from generator.design.options import Options, option_name
from generator.errors import PrintplayError, Source
from generator.findings import Finding, Place
from generator.games import GAMES
from generator.messages import Message, first_few
from generator.plurals import forms_of
from generator.press.orders import picked
from generator.press.plan import Job, document_of, part_for_its_paper
from generator.scene.pages import Document
from generator.targets import load_design, under_rules
from generator.text.log import Log, WordsUsed, recording

#: Of the options that apply to some parts only, those that a user would expect to apply to all.
_FOR_ALL = ("copies", "two_up", "only")
PART_OPTIONS = (*_FOR_ALL, "bleed", "layout", "back_offset", "flip", "gap", "marks", "cutter", "booklet")
_FORMAT_OPTIONS = {"dpi": "png", "pdfx": "pdf", "icc": "pdf", "cmyk": "pdf"}
_KEYS_NAMED = 12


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
    return frozenset(set(PART_OPTIONS) - used - ({"back_offset", "flip"} if document.flip else set()))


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
    for name in (*PART_OPTIONS, "rules"):
        parts = [
            part for part, names in idle.items() if name in names or (name == "rules" and not has_presets)
        ]
        # Backs alone go onto printed sheets, so any part that prints its fronts instead must be named.
        is_expected = name in _FOR_ALL or (name == "layout" and options.layout == "backs")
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


#: Each job that prints a language, and what it asked of it.
_Uses = Mapping[Place, tuple[Job, WordsUsed]]


def translation_findings(
    design: Design, results: Sequence[tuple[Job, Mapping[str, WordsUsed]]]
) -> list[Finding]:
    """For each language, what all the parts lack together."""
    by_language = defaultdict[str, dict[Place, tuple[Job, WordsUsed]]](dict)
    for job, words in results:
        for code, used in words.items():
            by_language[code][Place(job.part, job.lang)] = job, used
    checks = _untranslated, _stale, _dropped
    return [
        one for code, uses in by_language.items() for check in checks for one in check(design, code, uses)
    ]


def _asked(used: WordsUsed) -> set[str]:
    return {key for key, _ in used.said} | used.picked.keys()


def _seen_in(places: Collection[Place]) -> dict[str, Any]:
    return {"places": tuple(places), "count": len(places)}


def _untranslated(design: Design, code: str, uses: _Uses) -> Iterator[Finding]:
    lacking = {place: used.missing for place, (_, used) in uses.items() if used.missing}
    missing = list({key_in_design(design.templates, key): None for keys in lacking.values() for key in keys})
    if not missing:
        return
    total = len({key for _, used in uses.values() for key in _asked(used)})
    share = {"translated": total - len(missing), "total": total}
    keys, fallback = first_few(missing, _KEYS_NAMED), design.languages[code].fallback
    if not fallback:
        message = Message("languages.missing", lang=code, count=len(missing), keys=keys)
        yield Finding("missing-translation", message, details={"keys": missing}, **_seen_in(lacking))
    percent = 100 * share["translated"] // total
    message = Message("languages.share", lang=code, percent=percent, **share)
    if fallback:
        message = Message("languages.borrowed", share=message, fallback=fallback, keys=keys)
    where = Message("languages.language", lang=code)
    yield Finding(
        "partial-translation", message, where, is_note=True, details={code: {**share, "missing": missing}}
    )


def _stale(design: Design, code: str, uses: _Uses) -> Iterator[Finding]:
    """Of those that these parts print."""
    places, sources = dict[Place, None](), dict[str, Source]()
    for key, source in stale_translations(design, code).items():
        own = design.own_texts.get(key)
        for place, (_, used) in uses.items():
            # A project's title may be printed by any of its layouts.
            if key in _asked(used) or (own and (place.part in own.parts or not own.parts)):
                places[place], sources[key] = None, source._replace(key=key)
    if sources:
        keys, named = list(sources), tuple(sources.values())[:_KEYS_NAMED]
        message = Message("languages.stale", lang=code, keys=first_few(keys, _KEYS_NAMED))
        yield Finding("stale-translation", message, sources=named, details={"keys": keys}, **_seen_in(places))


def _dropped(design: Design, code: str, uses: _Uses) -> Iterator[Finding]:
    """A value that a message leaves out is a warning if the design has changed it from the game's own."""
    english, built_in = (
        bundled_messages(design.templates, "en"),
        cache(lambda place: _built_in(uses[place][0])),
    )
    for key, name in dict.fromkeys(pair for _, used in uses.values() for pair in used.dropped):
        wording, usual = design.text.get(code, {}).get(key), placeholders(english.get(key, ""))
        if wording is None or any(misspelt_placeholder(text, usual) for text in forms_of(wording).values()):
            continue  # It is another language's message, or `unknown-placeholder` has said so.
        given = {p: used.values[key, name] for p, (_, used) in uses.items() if (key, name) in used.dropped}
        changed = [
            {"value": value, "usual": next(iter(before))}
            for place, values in given.items()
            if (before := built_in(place).words[code].values.get((key, name)))
            for value in values
            if value not in before
        ]
        own_key, first = key_in_design(design.templates, key), next(iter(given.values()))
        told = changed[0] if changed else {"value": next(iter(first))}
        problem = "languages.dropped_changed" if changed else "languages.dropped"
        message = Message(problem, key=f"text.{code}.{own_key}", word=f"{{{name}}}", **told)
        source = design.origins.get(f"text.{code}.{key}", Source())._replace(key=own_key)
        yield Finding(
            "placeholder-dropped", message, is_note=not changed, sources=(source,), **_seen_in(given)
        )


def _built_in(job: Job) -> Log:
    """That of the same part of the unchanged game, if there is one, laid out in the design's words."""
    # An error may be a card of `--only` that is the design's alone.
    with recording() as log, suppress(PrintplayError):
        if job.design.game in GAMES:
            game = under_rules(load_design(job.design.game), job.options.rules)
            game = replace(game, **{one.name: getattr(job.design, one.name) for one in fields(Design)})
            edition, part = part_for_its_paper(Edition(game, job.options, job.lang), job.draw)
            for _ in document_of(edition, part).pages:
                pass
    return log
