"""How much of each language a build found translated, and which values its messages leave out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from generator.components.edition import Edition
from generator.design.catalogue import bundled_messages, key_in_design, placeholders
from generator.design.languages import misspelt_placeholder, stale_translations
from generator.design.model import Design
from generator.errors import PrintplayError, Source
from generator.findings import Finding, Place
from generator.games import GAMES
from generator.messages import Message, first_few
from generator.plurals import forms_of
from generator.press.plan import Job, document_of, part_for_its_paper
from generator.targets import load_design, under_rules
from generator.text.log import Log, WordsUsed, recording

_KEYS_NAMED = 12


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
        yield Finding(
            "missing-translation",
            message,
            places=tuple(lacking),
            count=len(lacking),
            details={"keys": missing},
        )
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
        keys = first_few(list(sources), _KEYS_NAMED)
        yield Finding(
            "stale-translation",
            Message("languages.stale", lang=code, keys=keys),
            places=tuple(places),
            count=len(places),
            sources=tuple(sources.values())[:_KEYS_NAMED],
            details={"keys": list(sources)},
        )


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
        seen: dict[str, Any] = {"places": tuple(given), "count": len(given), "sources": (source,)}
        yield Finding("placeholder-dropped", message, is_note=not changed, **seen)


def _built_in(job: Job) -> Log:
    """That of the same part of the unchanged game, if there is one, laid out in the design's words."""
    # An error may be a card of `--only` that is the design's alone.
    with recording() as log, suppress(PrintplayError):
        if job.design.game in GAMES:
            game = under_rules(load_design(job.design.game), job.options.rules)
            names = (
                "languages",
                "text",
                "fonts",
                "findings",
                "origins",
                "message_files",
                "provenance",
                "added",
            )
            game = replace(game, **{name: getattr(job.design, name) for name in names})
            edition, part = part_for_its_paper(Edition(game, job.options, job.lang), job.draw)
            for _ in document_of(edition, part).pages:
                pass
    return log
