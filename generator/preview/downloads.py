"""The ways to take a kit off the page. Each makes its files from the very options that its command names."""

import io
import os
import shlex
import subprocess
import time
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from generator import api
from generator.design.options import option_name, read_count, read_options
from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.games.game import BookRequest
from generator.messages import Message
from generator.press import calibrating
from generator.press.changes import read_on_paper
from generator.press.folder import MANIFEST
from generator.press.one_file import PART as ONE_FILE
from generator.press.plan import CHANGED
from generator.press.run import Report
from generator.preview.controls import CONTROLS, ON_PAPER
from generator.preview.editing.draft import drafted_text
from generator.preview.kit import Kit, Printing, chosen_kit, tell_kit, watch_near
from generator.preview.task import Task, malformed
from generator.preview.workspace import DOWNLOADS, keep_json, write_in
from generator.targets import game_named
from generator.workers import Progress

_INVENTING = [name for name, control in CONTROLS.items() if control.group == "invent"]
_CALIBRATED = ("lang", "format", "paper", "card", "flip", "bleed", "margin", "back_offset")
_DOWNLOADS_KEPT = 30
_LARGEST_WHOLE = 10**9
_Options = dict[str, Any]
#: Read and write for the owner, and read for all, as a zip file holds it.
_FILE_MODE = 0o100644 << 16


class Way(NamedTuple):
    #: The command, up to its options.
    words: tuple[str, ...]
    options: _Options
    #: Given `options`, the folder to write to and a way to tell progress. It writes despite errors.
    work: Callable[[_Options, Path, Progress], Report]
    #: The part whose PDF is the download. With none, that is a zip of all that was written.
    part: str | None = None
    #: A folder of the project to write to, for files that name their own place and so cannot be downloaded.
    out: Path | None = None

    def command(self, force: bool) -> str:
        return command(self.words, {**self.options, "out": self.out, "force": force})

    def make(self, out: Path, progress: Progress, jobs: int | None = None) -> Report:
        return self.work({**self.options, "jobs": jobs}, out, progress)


def chosen_ways(task: Task) -> tuple[Kit | None, Printing, dict[str, Way]]:
    """Finished pictures have no design, and so no kit. The way that suits the purpose best is first."""
    target = task.target
    if target.kind == "pictures":
        watch_near(task)
        traits, title = {*target.traits, "cards", "own_card"}, Path(target.word).name
        printing = tell_kit(task, ["cards"], ["en", "fa"], traits, task.ui, title=title)
        return None, printing, _on_paper(("impose", target.word), printing, partial(_impose, target.word))
    kit = chosen_kit(task)
    design, printing = kit
    if printing.purpose not in ON_PAPER:
        return kit, printing, _exports(task, kit)

    def build(options: _Options, out: Path, progress: Progress) -> Report:
        return api.build(design, out=out, force=True, progress=progress, **options)

    ways = _on_paper(("build", target.word), printing, build, engine=target.engine)
    return kit, printing, ways | (_books(task, kit) if "boards" in printing.traits else {})


def _layout_of(printing: Printing, but: Sequence[str] = ()) -> _Options:
    """The options of the whole kit."""
    options = {name: value for name, value in printing.options.items() if name not in (*_INVENTING, *but)}
    return {"lang": printing.lang, **options}


def page_options(printing: Printing) -> _Options:
    """Those that its pages are drawn and checked with. A service gets each card on a page of its own."""
    options = _layout_of(printing, but=("service", "url", "dice"))
    if printing.purpose not in ON_PAPER:
        is_trimmed = printing.purpose == "table" or printing.options.get("service") == "images"
        options |= {"layout": "single"} | ({"bleed": 0} if is_trimmed else {})
    return options


def _on_paper(
    words: tuple[str, ...], printing: Printing, work: Callable[..., Report], **more: object
) -> dict[str, Way]:
    whole = _layout_of(printing) | {"format": "pdf", **more}
    part = whole if words[0] == "impose" else {"part": printing.part, **whole}
    ways = {"pdf": Way(words, part, work, printing.part), "zip": Way(words, whole, work)}
    if "design" not in printing.traits and printing.purpose != "cutter":
        del ways["zip"]
    if printing.purpose == "shop":
        return {"shop": Way(words, whole | {"one_file": True}, work, ONE_FILE), **ways}
    test = {name: whole[name] for name in _CALIBRATED if name in whole}
    calibration = Way(("calibrate",), test, _calibrate, calibrating.PART)
    if printing.purpose == "cutter":
        return {"cut": ways["zip"], "pdf": ways["pdf"], "calibrate": calibration}
    return ways | {"calibrate": calibration}


def _calibrate(given: _Options, out: Path, progress: Progress) -> Report:
    return calibrating.print_calibration(read_options(**given), out, progress)


def _impose(source: str, given: _Options, out: Path, progress: Progress) -> Report:
    from generator.press.imposing import deck

    request, options = deck.read_request(Path(source), **given)
    return deck.impose(request, options, out, force=True, progress=progress)


def _exports(task: Task, kit: Kit) -> dict[str, Way]:
    def export(given: _Options, out: Path, progress: Progress) -> Report:
        from generator.press.exports import services

        service, url, dice = given.pop("for"), given.pop("url", None), given.pop("dice", None)
        return services.export(kit.design, service, read_options(**given), out, url, True, progress, dice)

    options, words = _layout_of(kit.printing), ("export", task.target.word)
    if kit.printing.purpose == "printer":
        return {"images": Way(words, {"for": options.pop("service", "mpc"), **options}, export)}
    out = None if "url" in options else task.target.folder / "output"
    return {"table": Way(words, {"for": "tts", **options}, export, out=out)}


def whole_number(options: Mapping[str, Any], name: str) -> int | None:
    """What a control for inventing holds, or else its usual value."""
    if not (typed := options.get(name, CONTROLS[name].usual)):
        return None
    return read_count(f"--{name}", typed, (0, _LARGEST_WHOLE))


def _books(task: Task, kit: Kit) -> dict[str, Way]:
    """Their numbers are read only when one is made, so a slip there leaves the rest of the page alone."""
    chosen, is_own = kit.printing.options, bool(task.target.path or task.edits)
    layout = _layout_of(kit.printing, but=("only", "changed_since"))
    layout |= {"format": "pdf", "copies": task.layout.get("copies")}
    count, seed = (latin_digits(chosen.get(name, CONTROLS[name].usual)) for name in ("count", "seed"))
    shared = {"seed": seed, "level": chosen.get("level"), "design": is_own and task.target.word, **layout}

    def work(name: str, _: _Options, out: Path, progress: Progress) -> Report:
        from generator.press.books import print_book

        count, seed, players = (whole_number(chosen, control) for control in ("count", "seed", "players"))
        assert count is not None and seed is not None
        request = BookRequest(count, seed, chosen.get("level"), players if name == "book" else None)
        design = kit.design if is_own else None
        return print_book(name, request, read_options(**layout), out, False, True, progress, design)[0]

    boards = {"boards": count, "players": chosen.get("players"), **shared}
    return {
        "book": Way(("book",), boards, partial(work, "book"), "boards"),
        "puzzles": Way(("puzzle",), {"count": count, **shared}, partial(work, "puzzles")),
    }


def command(words: Sequence[str], options: Mapping[str, object]) -> str:
    """As this system's shell needs it typed. An option that is `True` is a flag, and a list repeats it."""
    typed = ["printplay", *map(as_argument, words)]
    for name, value in options.items():
        for one in filter(None, value if isinstance(value, list) else [value]):
            typed += [option_name(name), *([] if one is True else [str(one)])]
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(typed)


def as_argument(path: str) -> str:
    return os.path.join(os.curdir, path) if path.startswith("-") else path


def download(task: Task) -> None:
    _, printing, ways = chosen_ways(task)
    if not (way := ways.get(str(task.given.get("way")))):
        raise malformed("way")
    # A link could lead what is written out of the project's folder.
    written = [way.out, *way.out.glob("*"), *way.out.glob("*/*")] if way.out else []
    for link in filter(Path.is_symlink, written):
        raise PrintplayError("preview.is_a_link", name=link)
    report = way.make(way.out or task.out, task.progress)
    files = [file for kit in report.kits for file in kit.files]
    files = [file for file in files if way.part in (None, file.part.removesuffix(CHANGED))]
    errors = [finding for finding in report.findings if finding.severity == "error"]
    if not files:
        raise PrintplayError(errors[0].message if errors else Message("preview.no_pages"))
    task.tell("built", errors=errors)
    if way.out:
        task.tell("placed", folder=str(files[0].path.parent.absolute()))
        return
    if way.part:
        pdf = next(file.path for file in files if file.format == "pdf")
        offer_file(task, name := pdf.name, pdf.read_bytes())
    else:
        kind = way.options.get("for") or ("cut" if printing.purpose == "cutter" else None)
        words = (report.kits[0].name, kind, "changed" * ("changed_since" in way.options), printing.lang)
        offer_file(task, name := "-".join(filter(None, words)) + ".zip", _zipped(task.out))
    if way.words[0] in ("build", "impose"):
        _remember_download(task, name)


def _remember_download(task: Task, name: str) -> None:
    """A reprint is compared with its manifest. The download stands even if that cannot be kept."""
    target, earlier = task.target, task.target.downloads()
    number = str(max((int(one["id"]) for one in earlier), default=0) + 1)
    manifest = next(task.out.glob(f"*/{MANIFEST}"))
    printed = list(read_on_paper(manifest))
    records = [*earlier, {"id": number, "name": name, "time": time.time(), "printed": printed}]
    with suppress(PrintplayError, OSError):
        write_in(target.folder, target.memory / f"{number}.json", manifest.read_bytes())
        for old in records[:-_DOWNLOADS_KEPT]:
            (target.memory / f"{int(old['id'])}.json").unlink(missing_ok=True)
        kept = {one["id"]: one for one in records[-_DOWNLOADS_KEPT:]}
        keep_json(target.folder, target.memory / DOWNLOADS, kept)
        task.tell("downloads", downloads=target.downloads())


def show_commands(task: Task) -> None:
    """A download is made despite errors, so its command has `--force` if what it writes has any."""
    kit, _, ways = chosen_ways(task)
    if kit:
        faulty = _faulty_ways(task, kit, ways)
    else:
        faulty = [] if ways["pdf"].make(task.out, task.progress, jobs=1).ok else list(ways)
    commands = {name: way.command(name in faulty and name != "calibrate") for name, way in ways.items()}
    task.tell("commands", commands=commands)


def _faulty_ways(task: Task, kit: Kit, ways: Mapping[str, Way]) -> list[str]:
    printing, options = kit.printing, page_options(kit.printing)

    def passes(parts: Sequence[str]) -> bool:
        # This process has the art that the view has drawn, which new ones would draw again.
        return api.validate(kit.design, part=parts, jobs=1, progress=task.progress, **options).ok

    is_whole = printing.purpose != "printer" or printing.options.get("service") == "images"
    if passes(() if is_whole else list(game_named(kit.design.game).decks_of(kit.design))):
        return []
    return [name for name in ways if name != "pdf" or not passes([printing.part])]


def _zipped(folder: Path) -> bytes:
    """Entries carry no date, so one kit always gives the same bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("[!.]*"))):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            entry.external_attr = _FILE_MODE
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()


def design_file(task: Task) -> None:
    name = f"{chosen_kit(task).design.name}.toml"
    offer_file(task, name, drafted_text(task.target, task.edits, task.ui).encode())


def offer_file(task: Task, name: str, data: bytes) -> None:
    task.tell("file", name=name, url=task.store.put(data, name.rpartition(".")[2]))
