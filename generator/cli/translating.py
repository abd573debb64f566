"""The command that hands a kit's words to a translator."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from generator.cli.console import Console
from generator.cli.options import Given, Target, command_with
from generator.design.catalogue import CODE, language_of, plain_code
from generator.design.languages import DIGIT_SETS, list_messages_file
from generator.design.model import Design
from generator.errors import PrintplayError
from generator.messages import Message, first_few
from generator.targets import load_design

_KEYS_NAMED = 12


@command_with("encoding", "worksheet")
def translate(
    console: Console,
    given: Given,
    target: Target,
    lang: Annotated[str, typer.Option(metavar="CODE")],
    to: Annotated[Path, typer.Option(metavar="FILE")],
) -> int:
    from generator.press.translating import write_translator_file

    code = plain_code(lang)
    if not CODE.fullmatch(code):
        raise PrintplayError("languages.bad_code", lang=lang)
    design = load_design(target, **given)
    if to.exists() and Path(target).exists() and to.samefile(target):
        raise PrintplayError("languages.is_target", file=to)
    with console.progress("languages.gathering") as progress:
        done = write_translator_file(design, code, to, console.lang, given["encoding"], progress)
    if console.json:
        console.emit({"ok": True, "file": str(to), "lang": code, **done._asdict()})
        return 0
    console.say(Message("languages.wrote", file=to, count=done.total, translated=done.translated))
    if 0 < len(done.added) < done.total:
        console.say(Message("languages.added", keys=first_few(done.added, _KEYS_NAMED)))
    if done.outdated:
        console.say(Message("languages.outdated", keys=done.outdated))
    _say_how_to_use(console, design, target, code, to)
    return 0


def _say_how_to_use(console: Console, design: Design, target: str, code: str, file: Path) -> None:
    """What the user must still do before a build finds `file`, if anything."""
    if design.list_file:
        beside = list_messages_file(design.list_file, code, file.suffix.lower())
        if beside.resolve() != file.resolve():
            console.say(Message("languages.name_for_list", file=beside))
        return
    if f"languages.{code}.messages" in design.origins:
        return
    is_built_in = Path(target).suffix.lower() != ".toml"
    lines = ["format = 2", f'game = "{design.game}"', ""] if is_built_in else []
    lines.append(f"[languages.{code}]")
    if code not in design.languages and (known := language_of(code)):
        digits = next((name for name, ten in DIGIT_SETS.items() if ten == known.digits), known.digits)
        lines += [f'direction = "{"rtl" if known.rtl else "ltr"}"', f'digits = "{digits}"']
    name = Path(os.path.relpath(file, file.parent if is_built_in else Path(target).parent)).as_posix()
    lines.append(f"messages = {json.dumps(name, ensure_ascii=False)}")
    console.say(Message("languages.save_design" if is_built_in else "languages.add_to_design", file=target))
    for line in ("", *lines):
        console.say(line, 4 if line else 0)
