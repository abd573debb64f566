"""Prints the test page from which a printer's `--back-offset` is read."""

from dataclasses import replace
from pathlib import Path

from generator.components import calibration
from generator.design.catalogue import (
    CALIBRATION,
    CALIBRATION_PREFIX,
    bundled_languages,
    calibration_messages,
)
from generator.design.languages import NO_MESSAGES_FILE
from generator.design.model import Design
from generator.design.options import Options
from generator.games.game import Game
from generator.plurals import Wording
from generator.press.orders import Order, languages_for
from generator.press.report import Report
from generator.press.run import run
from generator.workers import Progress

PART = "page"


def print_calibration(
    options: Options, out: Path, progress: Progress | None = None, words: Design | None = None
) -> Report:
    """`words` is any design, whose languages, messages and fonts the page takes."""
    design = calibration_design(words)
    order = Order(Game(parts={PART: calibration.page}), design, languages_for(design, options))
    return run([order], options, out, progress=progress)


def calibration_design(design: Design | None = None) -> Design:
    page = Design(game="calibrate", templates=CALIBRATION, name="calibrate", languages=bundled_languages())
    if design is None:
        return page
    own, text, origins = calibration_messages("en"), dict[str, dict[str, Wording]](), {}
    for lang, messages in design.text.items():
        for given, wording in messages.items():
            if given not in own:  # Such as `title`, which in a design is its game's.
                key = given.removeprefix(CALIBRATION_PREFIX)
                text.setdefault(lang, {})[key] = wording
                if source := design.origins.get(f"text.{lang}.{given}"):
                    origins[f"text.{lang}.{key}"] = source
    # A test page is of use in English too, so it is never refused for a message.
    languages = {
        code: replace(known, fallback=known.fallback or "en") for code, known in design.languages.items()
    }
    findings = tuple(finding for finding in design.findings if finding.code == NO_MESSAGES_FILE)
    return replace(
        page, languages=languages, text=text, origins=origins, fonts=design.fonts, findings=findings
    )
