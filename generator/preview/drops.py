"""What becomes of dropped files: they update the project that is open, or begin a new one.

Each file is used, or is named as unused. A file that is replaced is kept, in the folder `replaced`.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePosixPath
from posixpath import basename
from typing import Any

from generator.design.message_files import languages_in, read_translations
from generator.errors import PrintplayError
from generator.games import GAMES
from generator.messages import Message, first_few
from generator.plurals import Wording
from generator.press.imposing.backs import is_back_name, says_back
from generator.press.imposing.sources import REPLACED
from generator.preview.controls import FONT_SUFFIXES, PICTURE_SUFFIXES
from generator.preview.editing.columns import (
    CardTable,
    box_offers,
    list_paths,
    lists_of,
    picture_folders,
    read_list,
    stale_cells,
    texts_in,
    types_in,
)
from generator.preview.editing.draft import drafted, drafted_table, drafted_text
from generator.preview.editing.edits import Edit, pieces_in, value_at
from generator.preview.starting import Opened, scaffolded
from generator.preview.task import Task
from generator.preview.uploads import dropped_files
from generator.preview.workspace import (
    DESIGN_SUFFIX,
    PDF_SUFFIX,
    PICTURES,
    SPREADSHEET_SUFFIXES,
    Target,
    Workspace,
    create_file,
    create_folder,
    holds,
    is_design,
    lies_in,
    write_in,
)
from generator.projects.artwork import ART, Artwork, loose_stem
from generator.projects.lists.columns import plain
from generator.projects.scaffold.columns import as_path, in_jinja
from generator.resources import path_from
from generator.targets import game_named

_ICONS = "icons"
#: What a browser or a file manager adds to the name of a second copy.
_COPY_MARK = re.compile(r"( ?\(\d+\)| - copy| copy)$", re.IGNORECASE)
_ICON = re.compile(r"(?<!\{)\{([^{}]+)\}")
_NAMED, _LONGEST_PATH = 12, 200


class Drop:
    """Dropped files by their names, which may begin with folders, sorted by kind."""

    def __init__(self, files: dict[str, Path]) -> None:
        self.files = files
        self.languages = {n: c for n in self.ending(".po", ".csv", ".xlsx") if (c := languages_in(files[n]))}
        self.designs = [name for name in self.ending(DESIGN_SUFFIX) if is_design(files[name])]
        self.pictures, self.pdfs = self.ending(*PICTURE_SUFFIXES), self.ending(PDF_SUFFIX)
        self.lists = [name for name in self.ending(*SPREADSHEET_SUFFIXES) if name not in self.languages]
        # Beside anything else, a text file is someone's notes.
        self.lists = self.lists or self.ending(".txt") * (self.ending(".txt") == list(files))
        self.back = next(
            (name for name in (*self.pictures, *self.pdfs) if is_back_name(basename(name))), None
        )
        fronts = [name for name in self.pictures if not any(map(is_back_name, name.split("/")))]
        self._fronts = Counter(map(basename, fronts))
        self._has_loose_cards = sum("/" not in name for name in fronts) > 1

    def flat_name(self, name: str) -> str:
        """Without its folder, unless that lies among cards, as `old` does, or tells it from a namesake.

        A picture from a folder of backs then says itself that it is one.
        """
        path = PurePosixPath(name)
        if name not in self.pictures or is_back_name(path.name):
            return path.name
        if not is_back_name(path.parent.name):
            if self._has_loose_cards:
                return name
            return name.replace("/", "-") if self._fronts[path.name] > 1 else path.name
        if says_back(path.name):
            return path.name
        is_alone = sum(PurePosixPath(other).parent == path.parent for other in self.pictures) == 1
        return ("back" if is_alone else f"{path.stem}-back") + path.suffix

    def ending(self, *suffixes: str) -> list[str]:
        """Those in the fewest folders come first."""
        names = (name for name in self.files if PurePosixPath(name).suffix.lower() in suffixes)
        return sorted(names, key=lambda name: (name.count("/"), name))


def place_drop(task: Task) -> None:
    """`how` is `update` or `new` once the user has said which."""
    given, target = task.given, task.target
    drop, how = Drop(dropped_files(task.store, given.get("drop"))), given.get("how")
    update = Update(task, drop, target, task.edits)
    belongs = how == "update" or (how != "new" and update.belongs())

    def again(label: str, how: str, name: str = "", **more: object) -> dict[str, Any]:
        return {"label": Message(f"drops.{label}", name=name), "again": {**given, "how": how}, **more}

    if belongs:
        opened = update.carry_out()
        if set(drop.pictures) == set(drop.files) and update.names["unused"]:
            opened.offers.append(again("as_cards", "new"))
    elif not how and (owner := target if belongs is None else _earlier_home(task, drop)):
        name = Path(owner.word).name
        offers = [again("update_it", "update", name, path=owner.path), again("as_new", "new")]
        said = _listed(would_replace=update.lists_at_risk() if owner is target else [])
        opened = Opened(Message("drops.which", name=name), said=said, offers=offers)
    else:
        opened = _new_project(task, drop)
    if isinstance(unread := given.get("unread"), list):
        opened.said += _listed(unread=unread)
    opened.tell(task)


def _earlier_home(task: Task, drop: Drop) -> Target | None:
    """A project that an earlier drop of the same name has made."""
    stems = {_stem(name) for name in (*drop.designs, *drop.lists)}
    # A folder may have a game's name, which a path never is.
    for target in Workspace(os.path.join(os.curdir, task.target.folder), {}).targets().values():
        if target.kind == "design" and target.beside != target.folder:
            with suppress(PrintplayError):
                paths = list_paths(target, drafted_table(target)).values()
                if stems & {_stem(path.name) for path in (Path(target.word), *paths)}:
                    return target
    return None


class Update:
    """Brings a drop into a project. What changes its design is told as edits, which the user can undo."""

    def __init__(self, task: Task, drop: Drop, target: Target, edits: tuple[Edit, ...] = ()) -> None:
        self._task, self._drop, self._target = task, drop, target
        self._opened = Opened(Message("drops.updated", name=Path(target.word).name))
        #: The files that were `added`, `replaced`, the `same` as before, or `unused`.
        self.names = defaultdict[str, list[str]](list)
        self._taken = set[Path]()
        self._design = dict[str, Any]()
        with suppress(PrintplayError):
            self._design = drafted_table(target, edits)
        self._lists, self._files = lists_of(target, self._design), _files_of(target, edits) or set()

    def belongs(self) -> bool | None:
        """Whether the drop is for this project. `None` if only the user can tell."""
        drop, target = self._drop, self._target
        if drop.designs:
            return None if target.path and _stem(drop.designs[0]) == _stem(target.word) else False
        if drop.lists:
            likeness = max(self._likeness(name)[0] for name in drop.lists)
            return True if likeness > 1 else None if likeness else False
        faces = [name for name in (*drop.pictures, *drop.pdfs) if name != drop.back]
        # Exporters name every deck's pictures alike.
        is_a_deck = target.kind == "pictures" and (faces[1:] or any("/" in name for name in faces))
        if not faces or (any(map(self.wanted_at, faces)) and not is_a_deck):
            return True
        if target.kind == "pictures":
            return None if target.beside == target.path and not drop.pdfs else False
        if drop.pdfs or len(faces) > 1:
            return None if self._lists or pieces_in(self._design) else False
        return True

    def lists_at_risk(self) -> list[str]:
        paths = list_paths(self._target, self._design)
        return [paths[piece].name for likeness, piece in map(self._likeness, self._drop.lists) if likeness]

    def _likeness(self, name: str) -> tuple[int, str]:
        """To the list that it is most like, whose piece is given too: 2 if surely newer, 1 if perhaps."""
        scores = [(0, "")]
        for piece, path in list_paths(self._target, self._design).items():
            is_named = _stem(name) == _stem(path.name)
            cards = columns = is_named and piece not in self._lists
            with suppress(PrintplayError, KeyError):
                old = self._lists[piece]
                new = read_list(self._drop.files[name], self._target, self._design, piece)
                cards, columns = _mostly_in(old.cards(), new.cards()), _mostly_in(old.columns, new.columns)
            scores.append((2 * cards + is_named + columns, piece))
        return max(scores)

    def carry_out(self) -> Opened:
        drop, opened = self._drop, self._opened
        if (drop.lists or drop.designs) and all(lies_in(self._target.folder, path) for path in self._files):
            # What a dropped file names is kept within the folder, as in a new project.
            opened.path, opened.is_dropped = self._target.path, True
        # Where two files could take one place, the likelier has it.
        lists = [
            name for name in sorted(drop.lists, key=self._likeness, reverse=True) if self._replace_list(name)
        ]
        left = sorted(
            drop.files.keys() - lists, key=lambda name: (not str(self.wanted_at(name)).endswith(name), name)
        )
        for name in left:
            if name in drop.designs[:1] and self._target.kind == "design":
                self._put(name, Path(self._target.word))
            elif name in drop.languages and self._target.has_design:
                self._take_translation(name)
            elif (wanted := self.wanted_at(name)) and wanted.resolve() not in self._taken:
                self._retire_namesakes(wanted)
                is_icon = self._put(name, wanted).startswith(f"{_ICONS}/")
                if is_icon and self._design and not value_at(self._design, ["icons"]):
                    self._design["icons"] = _ICONS
                    opened.edits.append(Edit(("icons",), _ICONS))
            else:
                self._take_other(name)
        opened.said += _listed(**self.names)
        opened.offers += self._box_offers()
        return opened

    def _put(self, name: str, path: Path) -> str:
        """Gives the name by which the design finds it."""
        target, data = self._target, self._drop.files[name].read_bytes()
        # A link could lead to a file of another kind, such as the rules that `--engine` runs.
        if not lies_in(target.folder, path) or path.resolve().suffix.lower() != path.suffix.lower():
            raise PrintplayError("preview.is_a_link", name=path.name)
        how = "same" if holds(path, data) else "replaced" if path.is_file() else "added"
        if how == "replaced":
            create_file(target.folder, target.beside / REPLACED / path.name, path.read_bytes(), reuse=True)
        self._taken.add(path.resolve())
        if how != "same":
            write_in(target.folder, path, data)
        self.names[how].append(own := path_from(target.beside, path))
        return own

    def _retire_namesakes(self, path: Path) -> None:
        """A picture that is found by its stem gives way to a new one with any ending."""
        target, texts = self._target, [text for _, text in texts_in(self._design)]
        cells = [cell for cards in self._lists.values() for row in cards.table.body for cell in row.cells]
        for old in map(path.with_name, Artwork(target.beside, "").namesakes(path)):
            is_named = any(old.name.casefold() in text.casefold() for text in (*texts, *cells))
            is_used = target.kind == "pictures" or (old.resolve() in self._files and not is_named)
            if is_used and old.resolve() not in self._taken:
                create_file(target.folder, target.beside / REPLACED / old.name, old.read_bytes(), reuse=True)
                old.unlink()
                self.names["replaced"].append(old.name)

    def _add(self, name: str) -> str:
        """Beside the design, and over no other file."""
        path = self._target.beside / name
        path = create_file(self._target.folder, path, self._drop.files[name].read_bytes(), reuse=True)
        self.names["added"].append(own := path.relative_to(self._target.beside).as_posix())
        return own

    def _replace_list(self, name: str) -> bool:
        """False if it is no piece's list. One that cannot be read replaces nothing."""
        (likeness, piece), paths = self._likeness(name), list_paths(self._target, self._design)
        if not likeness and not len(set(paths.values())) == len(self._drop.lists) == 1:
            return False
        path, file = paths[piece] if likeness else next(iter(paths.values())), self._drop.files[name]
        if path.resolve() in self._taken:
            return False
        pieces = [piece for piece in paths if paths[piece] == path]
        if file.suffix.lower() != path.suffix.lower() and likeness:
            # One worksheet may come back alone, as a text file.
            sheets = {one: cards.table.worksheet.name for one, cards in self._lists.items()}
            is_whole = read_list(file, self._target, self._design, piece).table.worksheet.name
            pieces = [one for one in pieces if is_whole or sheets.get(one) == sheets.get(piece)]
        lists = {piece: read_list(file, self._target, self._design, piece) for piece in pieces}
        self._taken.add(path.resolve())
        if file.suffix.lower() == path.suffix.lower():
            self._put(name, path)
        elif self._target.kind == "list":
            self._opened.path = self._target.beside / self._add(name)
        else:
            own = self._add(name)
            self._opened.edits += [Edit(("piece", piece, "list"), own) for piece in pieces]
        changes = [
            line for piece in lists for line in _changes(self._lists.get(piece, lists[piece]), lists[piece])
        ]
        self._opened.said += {str(line): line for line in changes}.values()
        had = {kind for one in pieces if one in self._lists for kind, *_ in types_in(self._lists[one])}
        has = {kind for cards in lists.values() for kind, *_ in types_in(cards)}
        texts = " ".join(text for _, text in texts_in(self._design))
        gone = [kind for kind in sorted(had - has) if has and in_jinja(kind) in texts]
        self._opened.said += _listed(types_removed=gone)
        stale_cells(self._target, self._lists)  # Notes what the old list's translations were made from.
        self._lists |= {piece: cards._replace(path=path) for piece, cards in lists.items()}
        self._opened.said += _listed(
            cells_stale=[cell.words for cell in stale_cells(self._target, self._lists)]
        )
        return True

    def _take_translation(self, name: str) -> None:
        """Its translations take the place of those that were typed on the page."""
        codes, edits = self._drop.languages[name], self._opened.edits
        codes = [code for code in codes if code not in ("en", "fa")] or codes[-1:]
        had = value_at(self._design, ["languages", codes[0], "messages"])
        is_newer = isinstance(had, str) and PurePosixPath(had).suffix == PurePosixPath(name).suffix
        earlier = {code: _done_in(self._target.beside / had, code) if had else {} for code in codes}
        own = self._put(name, self._target.beside / had) if is_newer else self._add(name)
        for code in codes:
            done = _done_in(self._drop.files[name], code)
            typed = value_at(self._design, ["text", code]) or {}
            lost = [old for key, old in typed.items() if key in done and old != done[key]]
            self._opened.said += _listed(typed_replaced=[old for old in lost if isinstance(old, str)])
            # Two translators may share the rows, so what the earlier file alone had stays.
            kept = (key for key in earlier[code] if key not in done and key not in typed)
            edits += [Edit(("text", code, key), earlier[code][key]) for key in kept]
            paths = [
                (*table, key) for key in done for table in (("text", code), ("languages", code, "source"))
            ]
            edits += [Edit(path, None) for path in paths if value_at(self._design, path) is not None]
            if value_at(self._design, ["languages", code]) is None and code not in ("en", "fa"):
                edits.append(Edit(("languages", code, "fallback"), "en"))
            if value_at(self._design, ["languages", code, "messages"]) != own:
                edits.append(Edit(("languages", code, "messages"), own))
            self._opened.said.append(Message("drops.translated", count=len(done), lang=code))

    def _take_other(self, name: str) -> None:
        """A file that nothing names yet."""
        target, opened, is_picture = self._target, self._opened, name in self._drop.pictures
        if target.kind == "pictures" and is_picture and target.beside == target.path:
            self._retire_namesakes(target.beside / basename(name))
            self._put(name, target.beside / basename(name))
            return
        own, is_font = self._add(name), name.lower().endswith(FONT_SUFFIXES)
        backs = list(self._back_edits(own)) if is_picture else []
        if name == self._drop.back and (backs or target.kind == "pictures"):
            opened.edits += backs
            opened.state |= {} if backs else {"back": own}
            opened.said.append(Message("drops.is_back", name=own))
            return
        self.names["unused"].append(own)
        uses: dict[str, dict[str, Any]] = {"as_back": {"edits": backs}} if backs else {}
        if is_font:
            uses["as_font"] = (
                {"edits": [Edit(("font", "regular"), own)]} if self._design else {"state": {"font": own}}
            )
        elif is_picture and self._lists and self._design:
            uses["as_picture"] = {"column": {"pictures": as_path(own)}}
        elif is_picture and self._design and not pieces_in(self._design):
            uses["as_logo"] = {"edits": [Edit(("logo",), own)]}
        if is_font or len(self._drop.pictures) == 1:
            opened.offers += [
                {"label": Message(f"drops.{use}", name=own), **way} for use, way in uses.items()
            ]

    def _back_edits(self, picture: str) -> Iterator[Edit]:
        """For the deck that is shown, and those with no back. What was added to an earlier picture stays."""
        tables = pieces_in(self._design)
        backs = {piece: value_at(tables[piece], ["back"]) for piece in self._lists if piece in tables}
        if backs:
            shown = self._task.part if self._task.part in backs else None
            earlier = backs[shown or next(iter(backs))]
            has_picture = earlier and value_at(self._design, ["layout", earlier, "picture"])
            layout = earlier if has_picture else f"back_{plain(Path(picture).stem).replace(' ', '_')}"
            yield Edit(("layout", layout, "picture", "image"), as_path(picture))
            yield Edit(("layout", layout, "picture", "fit"), "auto")
            pieces = (piece for piece, own in backs.items() if not own or shown in (piece, None))
            yield from (Edit(("piece", piece, "back"), layout) for piece in pieces)
        elif (game := value_at(self._design, ["game"])) in GAMES and "cards" in game_named(game).parts:
            yield from (Edit(("back", "image"), picture), Edit(("back", "color"), None))

    def wanted_at(self, name: str) -> Path | None:
        """Where the project looks for this file, whether or not it is there."""
        wanted = self._places.get(basename(name).casefold(), [])
        if not wanted and name in self._drop.pictures:
            folders = self._places.get(loose_stem(PurePosixPath(name).stem), [])
            wanted = [folder / basename(name) for folder in folders]
        wanted = [path for path in wanted if lies_in(self._target.folder, path)]
        # Of several places for one name, an empty one comes before one that would lose its picture.
        return max(wanted, key=lambda at: (at.as_posix().endswith(f"/{name}"), not at.exists()), default=None)

    @cached_property
    def _places(self) -> dict[str, list[Path]]:
        """The paths that a file's name may stand for; and the folders for a picture's plain stem."""
        target, places = self._target, dict[str, list[Path]]()

        def expect(folder: Path, name: str) -> None:
            path = folder / name.strip().replace("\\", "/")
            is_whole = path.suffix.lower() in (*PICTURE_SUFFIXES, *FONT_SUFFIXES, PDF_SUFFIX, ".md")
            key, place = (path.name.casefold(), path) if is_whole else (loose_stem(path.name), path.parent)
            if "{" not in name and len(name) < _LONGEST_PATH:
                places.setdefault(key, []).append(place)

        if target.kind == "pictures":
            for path in target.beside.iterdir() if target.beside == target.path else [Path(target.word)]:
                expect(path.parent, path.name)
            return places
        for path in sorted(self._files):
            expect(path.parent, path.name)
        folders, words = picture_folders(self._design), [text for _, text in texts_in(self._design)]
        for text in words:
            if Path(text).suffix:
                expect(target.beside, text)
        columns = [column for cards in self._lists.values() for column in cards.columns.items()]
        # A column that a box shows comes first. Any other may be what the pictures are named after.
        for name, column in sorted(columns, key=lambda column: column[0] not in folders):
            for cell in filter(None, dict.fromkeys(column.cells.values())):
                words.append(cell)
                if name in folders or Path(cell).suffix:
                    expect(target.beside / folders.get(name, ""), cell)
                elif self._design:
                    expect(target.beside / ART, cell)
        for icon in {icon for text in words for icon in _ICON.findall(text)} if self._design else ():
            expect(target.beside / str(value_at(self._design, ["icons"]) or _ICONS), icon)
        return places

    def _box_offers(self) -> Iterator[dict[str, Any]]:
        for piece, cards in self._lists.items() if self._design else ():
            for name, offer in box_offers(cards, self._target, self._design).items():
                key = "editing.show_pictures" if "pictures" in offer else "editing.print_column"
                label = Message(key, name=cards.columns[name].header + f" ({piece})" * (len(self._lists) > 1))
                yield {"label": label, "column": offer, "state": {"part": piece}}


def _listed(**names: list[str]) -> list[Message]:
    """The message of each key that has any."""
    return [
        Message(f"drops.{key}", count=len(own), names=first_few(own, _NAMED), folder=REPLACED)
        for key, own in names.items()
        if own
    ]


def _done_in(path: Path, code: str) -> dict[str, Wording]:
    """A translator's finished messages, by key."""
    read = read_translations(path, code) if path.is_file() else ()
    done = {one.key: dict(one.forms) for one in read if one.forms and all(one.forms.values())}
    return {key: forms if len(forms) > 1 else next(iter(forms.values())) for key, forms in done.items()}


def _files_of(target: Target, edits: tuple[Edit, ...] = ()) -> set[Path] | None:
    """Those that its design names, if that can be read."""
    with suppress(PrintplayError):
        return {path.resolve() for path in drafted(target, edits).files()}
    return None


def _changes(old: CardTable, new: CardTable) -> list[Message]:
    """What differs between two versions of a list."""
    before, after = old.cards(), new.cards()
    had, has = (list(filter(None, cards.table.header.cells)) for cards in (old, new))

    def differs(name: str) -> bool:
        return any(before[name].get(key, "") != after[name].get(key, "") for key in has if key in had)

    return _listed(
        cards_added=[name for name in after if name not in before],
        cards_changed=[name for name in after if name in before and differs(name)],
        cards_removed=[name for name in before if name not in after],
        columns_added=[header for header in has if header not in had],
        columns_removed=[header for header in had if header not in has],
    )


def _new_project(task: Task, drop: Drop) -> Opened:
    """In a folder of its own."""
    root = task.target.folder
    faces = [name for name in drop.pdfs if name != drop.back] or drop.pdfs * (not drop.pictures)
    has_cards = any(name != drop.back for name in drop.pictures)
    main = next(iter((*drop.designs, *drop.lists, *(() if has_cards else faces))), None)
    if not (main or drop.pictures):
        raise PrintplayError("drops.nothing_to_open", names=first_few(list(drop.files), _NAMED))
    folder = create_folder(root, PurePosixPath(main).stem if main else PICTURES)
    if main in drop.lists:
        opened = _new_deck(task, drop, folder)
    else:
        path = folder / (main if drop.designs and main else basename(main or ""))
        opened = Opened(Message("drops.opened", name=path.name), path)
        unused = []
        for name, file in drop.files.items():
            # Finished cards are read from one folder, and their back lies beside them.
            place = name if drop.designs else drop.flat_name(name)
            path = create_file(root, folder / place, file.read_bytes(), reuse=True)
            if name == drop.back and name != main and not drop.designs and (main or name in drop.pdfs):
                opened.state["back"] = path.name
                opened.said.append(Message("drops.is_back", name=path.name))
            elif name != main and (main or name not in drop.pictures):
                unused.append(name)
        named = _files_of(Target(str(opened.path), root)) if drop.designs else set()
        opened.said += _listed(
            unused=[n for n in unused if named is not None and (folder / n).resolve() not in named]
        )
    opened.is_dropped, opened.state["view"] = True, ""
    return opened


def _new_deck(task: Task, drop: Drop, folder: Path) -> Opened:
    """Pictures go where the lists say that they are, before a first layout is made for them."""
    root, ui, lists = task.target.folder, task.ui, [folder / name for name in drop.lists]
    for name in drop.lists:
        write_in(root, folder / name, drop.files[name].read_bytes())
    wanted = [Update(task, drop, Target(str(path), root)).wanted_at for path in lists]
    placed = {
        name: next(filter(None, (at(name) for at in wanted if "/" not in name)), folder / name)
        for name in drop.pictures
    }
    for name, path in placed.items():
        write_in(root, path, drop.files[name].read_bytes())
    try:
        opened = scaffolded(task, folder / lists[0].with_suffix(DESIGN_SUFFIX).name, lists)
    except PrintplayError as error:
        # The list is opened by itself, so that the page shows what is wrong with it.
        opened = Opened(Message("drops.opened", name=lists[0].name), lists[0], [error.message])
    target = Target(str(opened.path), root)
    named = {path.resolve() for path in (*lists, *(_files_of(target) or placed.values()))}
    rest = {n: file for n, file in drop.files.items() if placed.get(n, folder / n).resolve() not in named}
    for name in rest.keys() & placed.keys():
        placed[name].unlink(missing_ok=True)
    if rest:
        more = Update(task, Drop(rest), target).carry_out()
        opened.said, opened.offers = [*opened.said, *more.said], more.offers
        if more.edits:
            write_in(root, Path(target.word), drafted_text(target, more.edits, ui).encode())
    return opened


def _stem(name: str) -> str:
    return _COPY_MARK.sub("", Path(name).stem).casefold()


def _mostly_in(old: dict[str, Any], new: dict[str, Any]) -> bool:
    return 2 * len(old.keys() & new.keys()) > len(old)
