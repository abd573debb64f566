"""The commands. Each reads its arguments, imports what it needs, and says what came of the work."""

import json
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from generator import api
from generator.cli.console import Console, show_build, show_validation
from generator.cli.options import Code, File, Given, Level, Number, NumberOrNone, Target, command_with
from generator.design.catalogue import CODE, language_of, plain_code
from generator.design.languages import DIGIT_SETS, list_messages_file
from generator.design.model import Design
from generator.design.options import choose, read_options
from generator.errors import PrintplayError
from generator.games import CARD_LIST, GAMES, PROJECT
from generator.messages import Lines, Message, first_few
from generator.read.text import check_encoding
from generator.resources import path_from
from generator.targets import game_named, game_of, load_design, under_rules, with_engine
from generator.workers import cores

if TYPE_CHECKING:
    from generator.engine.simulation import BalanceReport


Targets = Annotated[list[str] | None, typer.Argument(metavar="[TARGET]...")]
Out = Annotated[Path, typer.Option(metavar="DIR")]
Strict = Annotated[bool, typer.Option("--strict")]
Force = Annotated[bool, typer.Option("--force")]

_USUAL_PORT = 8631
_KEYS_NAMED = 12


@command_with()
def build(
    console: Console,
    given: Given,
    targets: Targets = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
    engine: File = None,
) -> int:
    with console.progress("cli.building") as progress:
        report = api.build(
            *targets or (), out=out, force=force, strict=strict, engine=engine, progress=progress, **given
        )
    return show_build(console, report, read_options(**given))


@command_with()
def validate(
    console: Console,
    given: Given,
    targets: Targets = None,
    overlay: Annotated[Path | None, typer.Option(metavar="DIR")] = None,
    strict: Strict = False,
    engine: File = None,
    # Taken so that a build's command line can be validated as it stands.
    out: Annotated[Path | None, typer.Option(hidden=True)] = None,
    force: Annotated[bool, typer.Option("--force", hidden=True)] = False,
) -> int:
    with console.progress("cli.checking") as progress:
        report = api.validate(
            *targets or (), strict=strict, overlay=overlay, engine=engine, progress=progress, **given
        )
    return show_validation(console, report)


@command_with(
    *("lang", "format", "paper", "flip", "margin", "back_offset", "dpi", "font", "encoding", "jobs"),
    *("card", "bleed"),
    has_json=False,
)
def calibrate(console: Console, given: Given, design: File = None, out: Out = Path("output")) -> int:
    from generator.press.calibrating import print_calibration

    options = read_options(**given | {"lang": given["lang"] or "en+fa", "format": given["format"] or "pdf"})
    words = load_design(design, encoding=options.encoding) if design else None
    advice = Message("cli.calibrate", edge=Message(f"cli.edge_{options.flip}"))
    return show_build(console, print_calibration(options, out, words=words), options, advice)


@command_with(
    *("lang", "part", "card", "paper", "dpi", "ink", "rules", "only", "copies"),
    *("font", "encoding", "worksheet", "picture_bleed", "jobs"),
)
def export(
    console: Console,
    given: Given,
    target: Target,
    service: Annotated[str, typer.Option("--for", metavar="tts|gamecrafter|mpc|images")],
    url: Annotated[str | None, typer.Option("--url", metavar="URL")] = None,
    dice: Annotated[str | None, typer.Option(metavar="2d6")] = None,
    out: Out = Path("output"),
    force: Force = False,
) -> int:
    from generator.press.exports import services

    options = read_options(**given)
    design = load_design(target, encoding=options.encoding, worksheet=options.worksheet)
    with console.progress("cli.building") as progress:
        report = services.export(design, service, options, out, url, force, progress, dice)
    return show_build(console, report, options, Message(f"exports.upload_{service.strip().lower()}"))


@command_with(
    *("lang", "only", "changed_since", "copies", "ink", "format", "dpi", "paper", "margin", "card"),
    *("layout", "flip", "back_offset", "bleed", "gap", "marks", "cutter", "corner"),
    *("one_file", "press_sheet", "cmyk", "icc", "pdfx", "font", "picture_bleed", "jobs"),
)
def impose(
    console: Console,
    given: Given,
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...")],
    pages: Annotated[str | None, typer.Option(metavar="2-11")] = None,
    back: Annotated[Path | None, typer.Option(metavar="FILE|FOLDER")] = None,
    backs: Annotated[str | None, typer.Option(metavar="alternate|first|last|none")] = None,
    grid: Annotated[str | None, typer.Option(metavar="COLUMNSxROWS")] = None,
    grid_margin: Annotated[str | None, typer.Option(metavar="X,Y")] = None,
    grid_gap: Annotated[str | None, typer.Option(metavar="X,Y")] = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
) -> int:
    from generator.press.imposing import deck

    request, options = deck.read_request(sources, back, backs, grid, grid_margin, grid_gap, pages, **given)
    with console.progress("cli.building") as progress:
        report = deck.impose(request, options, out, console.lang, strict, force, progress)
    return show_build(console, report, options)


@command_with()
def book(
    console: Console,
    given: Given,
    boards: Number = 12,
    seed: Number = 1,
    level: Level = None,
    players: NumberOrNone = None,
    design: File = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
) -> int:
    request = {"length": boards, "seed": seed, "level": level, "players": players}
    return _print_book(console, given, "book", request, design, out=out, strict=strict, force=force)


@command_with()
def puzzle(
    console: Console,
    given: Given,
    count: Number = 12,
    seed: Number = 1,
    rounds: Annotated[int | None, typer.Option(metavar="2|3")] = None,
    level: Level = None,
    code: Code = None,
    design: File = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
) -> int:
    request = {"length": count, "seed": seed, "level": level, "rounds": rounds, "code": code}
    return _print_book(console, given, "puzzles", request, design, out=out, strict=strict, force=force)


def _print_book(
    console: Console, given: Given, name: str, request: dict[str, Any], target: Path | None, **writing: Any
) -> int:
    from generator.games.game import BookRequest
    from generator.press.books import print_book

    options = read_options(**given)
    design = load_design(target, encoding=options.encoding) if target else None
    with console.progress("cli.inventing" if name == "book" else "puzzles.composing") as progress:
        report, json_file = print_book(
            name, BookRequest(**request), options, progress=progress, design=design, **writing
        )
    if console.json and name == "puzzles":
        console.emit(report.as_json(console.lang) | {name: json_file and str(json_file)})
        return int(not report.ok)
    if json_file:
        console.say(Message("cli.wrote", path=json_file))
    return show_build(console, report, options)


@command_with("encoding", "worksheet", has_json=False)
def preview(
    console: Console,
    given: Given,
    target: Annotated[str | None, typer.Argument(metavar="[TARGET]")] = None,
    port: Number = _USUAL_PORT,
    engine: File = None,
    no_open: Annotated[bool, typer.Option("--no-open")] = False,
) -> int:
    import signal
    import threading
    import webbrowser

    from generator.preview.server import preview_server

    # A server has no other way to end, so each of these is a success, even if the shell ignores it.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and threading.current_thread() is threading.main_thread():
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with suppress(KeyboardInterrupt), preview_server(target, port, console.lang, engine, **given) as server:
        console.say(Message("preview.listening", address=server.address))
        if not no_open:
            # A browser that runs in the terminal returns only when it is closed.
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.serve_forever()
    return 0


def new(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME")],
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    seed: NumberOrNone = None,
    level: Level = None,
    players: NumberOrNone = None,
    code: Code = None,
    lists: Annotated[list[Path] | None, typer.Option("--from", metavar="LIST")] = None,
    worksheet: Annotated[list[str] | None, typer.Option(metavar="NAME")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    font: Annotated[list[Path] | None, typer.Option(metavar="FILE")] = None,
) -> int:
    from generator.design.starter import design_text
    from generator.press.folder import refuse_existing, write_file
    from generator.projects.starter import EXAMPLES, example_project, sample_card_list

    console: Console = context.obj
    game = choose("GAME", game, (*GAMES, *EXAMPLES, CARD_LIST))
    invents = seed is not None or level is not None or players is not None
    boards = game_named(game).boards if game in GAMES else None
    if not boards and (invents or code is not None):
        raise PrintplayError("starter.only_shields")
    if invents and code is not None:
        raise PrintplayError("starter.code_alone")
    if lists and game != PROJECT:
        raise PrintplayError("first.only_custom")
    if not lists and (worksheet or encoding or font):
        raise PrintplayError("first.needs_from")
    refuse_existing(file)
    said: Sequence[Message] = []
    to_build = shlex.quote(str(file))
    if game == CARD_LIST:
        data = sample_card_list(file)
    elif file.suffix.lower() != ".toml":
        raise PrintplayError("starter.ending", path=file, endings=".toml")
    elif lists:
        from generator.projects.scaffold.drafting import draft_project

        check_encoding(encoding)
        draft = draft_project(file, lists, console.lang, worksheet or (), encoding, font or ())
        data, said = draft.text.encode(), draft.said
        to_build += f" --lang {draft.lang}" if draft.lang else ""
    elif example := EXAMPLES.get(game):
        data, said = example_project(example, console.lang), _write_example_files(example, file.parent)
    elif boards and invents:
        with console.progress("cli.inventing") as progress:
            design, _, said = boards.invent(seed, level, players, progress)
        data = design_text(design, console.lang).encode()
    else:
        design = boards.restore(code) if boards and code is not None else load_design(game)
        data = design_text(design, console.lang).encode()
    write_file(file, data, overwrite=False)
    for line in (*said, Message("cli.wrote", path=file)):
        console.say(line)
    if lists:
        try:
            load_design(file)
        except PrintplayError as error:
            console.say(Lines([Message("first.mend"), error.message]))
            return 1
    console.say(Message("starter.next", path=to_build))
    return 0


def _write_example_files(name: str, folder: Path) -> list[Message]:
    """None is written unless all can be. One that is there already, unchanged, serves both projects."""
    from generator.press.folder import refuse_existing, write_file, writing_to
    from generator.projects.starter import example_files

    with writing_to(folder):
        files = {folder / name: data for name, data in example_files(name).items()}
        files = {
            path: data for path, data in files.items() if not path.is_file() or path.read_bytes() != data
        }
    for path in files:
        refuse_existing(path)
    for path, data in files.items():
        write_file(path, data, overwrite=False)
    return [Message(f"first.{name}_files", folder=folder / name)]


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
    console.emit({"ok": True, "file": str(to), "lang": code, **done._asdict()})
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
    name = file.name if is_built_in else path_from(Path(target).parent, file)
    lines.append(f"messages = {json.dumps(name, ensure_ascii=False)}")
    console.say(Message("languages.save_design" if is_built_in else "languages.add_to_design", file=target))
    for line in ("", *lines):
        console.say(line, 4 if line else 0)


@command_with("rules", "jobs", "encoding")
def simulate(
    console: Console,
    given: Given,
    target: Target,
    games: Number = 1000,
    players: NumberOrNone = None,
    bot: Annotated[str, typer.Option(metavar="skilled|random")] = "skilled",
    hard: Annotated[bool, typer.Option("--hard")] = False,
    direction_card: Annotated[bool, typer.Option("--direction-card")] = False,
    seed: Number = 0,
    plot: File = None,
    engine: File = None,
    even: NumberOrNone = None,
) -> int:
    options = read_options(**given)
    design = with_engine(under_rules(_load(console, target, options.encoding), options.rules), engine)
    _check_ending(plot)
    with console.progress("cli.playing") as progress:
        report = api.simulate(
            design,
            games=games,
            players=players,
            bot=bot,
            hard=hard,
            direction_card=direction_card,
            seed=seed,
            jobs=options.jobs or cores(),
            even=even,
            progress=progress,
        )
    written = []
    if plot:
        from generator.components.charts import report_face
        from generator.press.image_file import write_faces

        heat = game_of(design).draw_heat
        written = write_faces(plot, design, console.lang, lambda e: [report_face(e, report, heat)])
    console.emit(report.as_json())
    _show_balance(console, report)
    _show_written(console, written)
    return 0


@command_with("encoding")
def replay(
    console: Console,
    given: Given,
    record: Annotated[Path, typer.Argument(metavar="RECORD.json")],
    design: Annotated[str | None, typer.Option(metavar="FILE")] = None,
    draw: File = None,
    engine: File = None,
) -> int:
    from generator.referee import referee

    _check_ending(draw)
    encoding = given["encoding"]
    if engine and not design:
        raise PrintplayError("own_rules.needs_engine")
    own = with_engine(_load(console, design, encoding), engine) if design else None
    played_on, result = referee(record, own, encoding)
    written = []
    if draw:
        from generator.press.image_file import write_faces

        if not (faces_of := game_of(played_on).draw_replay):
            raise PrintplayError("press.cannot_draw", game=played_on.game)
        written = write_faces(draw, played_on, console.lang, lambda e: faces_of(e, result))
    console.emit(result.as_json(console.lang))
    console.say(Message("cli.legal" if result.legal else "cli.illegal", why=result.reason or result.summary))
    _show_written(console, written)
    return int(not result.legal)


@command_with("rules", "encoding")
def score(
    console: Console,
    given: Given,
    game: Annotated[str, typer.Argument(metavar="GAME")],
    cards: Annotated[list[str] | None, typer.Argument(metavar="CARD...")] = None,
) -> int:
    from generator import referee
    from generator.engine.contract import IllegalMove

    design = under_rules(_load(console, game, given["encoding"]), given["rules"])
    try:
        result = referee.score(design, cards or [])
    except IllegalMove as error:
        console.fail(error.message)
        return 1
    console.emit({"score": result.total})
    for step in result.working:
        console.say(step)
    return 0


def _load(console: Console, target: str, encoding: str | None) -> Design:
    """These commands make no report of findings, but may draw a design's words."""
    design = load_design(target, encoding=encoding)
    for finding in design.findings:
        if finding.code == "ambiguous-input":
            note = Message("design.at", place=finding.where, problem=finding.message)
            print(note.render(console.lang), file=sys.stderr)
    return design


def _check_ending(picture: Path | None) -> None:
    """Refuses a picture's name before the work, not after it."""
    if picture:
        from generator.press.image_file import picture_format

        picture_format(picture)


def _show_written(console: Console, paths: list[Path]) -> None:
    for path in paths:
        console.say(Message("cli.wrote", path=path))


def _show_balance(console: Console, report: "BalanceReport") -> None:
    console.say(report.title)
    width = max(len(row.label.render(console.lang)) for section in report.sections for row in section.rows)
    for section in report.sections:
        console.say()
        console.say(section.title)
        for row in section.rows:
            value, interval = (part.render(console.lang) for part in row.figures())
            console.say(f"{row.label.render(console.lang):{width}}  {value:>7}  {interval}".rstrip(), 2)
    console.say()
    console.say(Message("cli.intervals"))
    if report.even:
        console.say()
        if not report.is_even:
            console.say(Message("engine.not_even"))
        console.say(Message("engine.even_line"))
        console.say(f"seeds = {report.even_seeds}", 2)
