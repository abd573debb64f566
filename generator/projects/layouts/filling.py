"""Fills in a layout's boxes from a row: once for each repeat, and for each cell of a map."""

import filecmp
import os
import re
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from generator.errors import PrintplayError, Source, place_of_key
from generator.findings import Finding
from generator.messages import Message, first_few, nearest
from generator.projects.artwork import Artwork, NoPicture
from generator.projects.expressions.operations import members_of, translations_of
from generator.projects.expressions.sandbox import Expression, TooMuchWork
from generator.projects.expressions.values import CellKind, as_text, identity, with_digits
from generator.projects.layouts import keys
from generator.projects.layouts.blank import cell_shape
from generator.projects.layouts.doubts import Doubts
from generator.projects.layouts.reader import BoxRule, Layout
from generator.projects.layouts.scattering import MapDrawer, MapRule
from generator.projects.layouts.scope import SEED, Inputs, Names, Scope, ValueFailed, comparable
from generator.projects.layouts.settings import Setting, names_in
from generator.projects.lists.columns import meaning_of
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.lists.vocabulary import SIDES
from generator.projects.model import (
    LARGEST_PIP_MM,
    Box,
    BoxId,
    DrawnMap,
    Length,
    Repeat,
    RepeatStep,
    Side,
    in_row,
)
from generator.projects.translated import Borrowings
from generator.read.markdown.cells import Marked, rich_text
from generator.read.markdown.model import NOTHING, RichText, Run, words_of
from generator.read.pictures import PictureFile, names_a_picture
from generator.read.tables.cells import Row
from generator.text.bidi import ARROWS, ICON, RIGHT_ARROWS, TURNED_ARROWS, runs_rtl, word_directions
from generator.text.locale import isolated

T = TypeVar("T")
_ONE_WORD = re.compile(r"[^\W\d][\w\u200c-]*")
_OR_MORE = re.compile(r"(?<![\w\u2066])\d+\+(?![\w+])")
_TIMES = re.compile(rf"x ?\d+ ?[={ARROWS}]")
_MARKUP = re.compile(r"[{*_\\<&~[(:]")
_FILE_OR_CODE = re.compile(r"#[\da-f]{6}|.+\.(png|jpe?g|webp|svg)", re.IGNORECASE)
#: One that only the last step of a track lacks is not.
_CHOSEN_ARROW = re.compile(rf"[{ARROWS}]\s*['\"]\s+if (?!(item|index) *(<|!= *\d)|not loop)")
_OF_PICTURES = ("picture", "symbol", "back")
_SIDE = re.compile(rf"""['"]({"|".join(SIDES)}|[LR])['"]""", re.IGNORECASE)
_POINTER = re.compile(r"[-=]*[<>«»‹›()\[\]]+[-=]*")
_LABELLED = re.compile(r"[ء-ی\ufffc] ?/[ء-ی\u200c\ufffc :]{1,16}[-+−]?\d+ ?/ ?[-+−]?\d+$")
_LEFT_EMPTY = re.compile(f" {NOTHING}+(?= )|{NOTHING}")
_LARGEST_KEY_MM = 50
#: Counting each repeat, and those that are hidden.
MOST_BOXES_ON_A_FACE = 50_000


class _Context(NamedTuple):
    """Where a box is filled in."""

    #: The id of the box that it is inside.
    parent: BoxId = ()
    repeat: Repeat = ()
    #: The names that its repeats and cells give.
    names: Mapping[str, object] = {}
    #: Equal only where the rest is.
    key: tuple[Hashable, ...] = ()
    #: The name and shape of the cell that it is directly on.
    cell: tuple[str, str] = ("", "")

    def within(
        self, step: RepeatStep, names: Mapping[str, object], key: Hashable, cell: tuple[str, str]
    ) -> "_Context":
        return _Context(self.parent, (*self.repeat, step), {**self.names, **names}, (*self.key, key), cell)


class Filler:
    """For one piece. A value that fails is a mistake, and is left out so that the rest is still checked."""

    def __init__(
        self, names: Names, maps: Mapping[str, MapRule | None], artwork: Artwork, list_folder: Path
    ) -> None:
        self.names, self._maps, self._artwork, self._beside = names, maps, artwork, list_folder
        self._reading, self._findings, self._drawer = names.reading, names.reading.findings, MapDrawer()
        #: Whether each setting that has been met is worth trying, among the names of some repeats.
        self._sound: dict[tuple[Setting, frozenset[str]], bool] = {}
        self._told: set[tuple[Source, str]] = set()
        self._texts: dict[str, RichText] = {}
        self._inputs: dict[str, list[Inputs]] = {}
        self._boxes: dict[Hashable, Box | None] = {}
        self._on_cells: dict[Hashable, _Context] = {}
        self._unknown_icons: set[str] = set()
        self._doubts = Doubts(names)
        self._left_empty: dict[tuple[Setting, bool], dict[str, str]] = {}
        self._with_pictures: set[Setting] = set()
        self._language_under = cache(names.rows.language_under)
        self.borrowed = Borrowings(self._reading.authors)
        #: How many boxes it has tried, in all languages, hidden ones included.
        self.tried = 0
        #: Whether a face was too large, after which no other is tried.
        self.is_spent = False

    def note_missing_pictures(self, printed: Collection[str]) -> None:
        """One for a box. It is a note if the game has no art yet, or its list does not ask for them.

        `printed` are the stems of the project's pictures.
        """
        for (setting, is_listed), missing in self._left_empty.items():
            first, *others = missing
            message = Message("project.left_empty", picture=first)
            if others:
                names = first_few([first, *others])
                message = Message("project.many_left_empty", count=1 + len(others), pictures=names)
            is_note = not (is_listed and setting in self._with_pictures)
            for name, spare in missing.items():
                if spare and Path(spare).stem not in printed:
                    message, is_note = Message("project.spare_picture", picture=name, close=spare), False
            self._findings.add(
                Finding("missing-picture", message, place_of_key(setting.key), is_note=is_note)
            )

    def scope(self, row: Row, place: Mapping[str, int]) -> Scope:
        return Scope(self.names, row, ANY_LANGUAGE, place)

    def check(self, setting: Setting, repeated: Collection[str] = ()) -> bool:
        """Whether the piece knows every name in it, and in the values that it reads."""
        if (key := (setting, frozenset(repeated))) not in self._sound:
            reached = self.names.with_values([setting], repeated)
            slips = [
                (place, slip)
                for one in reached
                for place, expression in one.placed_expressions
                for slip in self.names.slips(expression, repeated if one is setting else ())
            ]
            for place, slip in slips:
                self._findings.mistake_in(place, slip)
            for place, expression in setting.placed_expressions:
                for doubt in self._doubts.of(expression):
                    self._findings.add(Finding("ambiguous-input", doubt, place_of_key(place)))
            self._sound[key] = not slips and all(one.by_language for one in reached)
        return self._sound[key]

    def inputs(self, layout: Layout) -> list[Inputs]:
        """Of each of its boxes. The first call checks their names."""
        if layout.name not in self._inputs:
            self._inputs[layout.name] = list(map(self._inputs_of, layout.rules))
            # With no words, a face whose picture is missing is blank.
            self._with_pictures.update(() if any(layout.texts) else layout.settings)
        return self._inputs[layout.name]

    def _inputs_of(self, rule: BoxRule) -> Inputs:
        settings = list(rule.settings.values())
        for setting in settings:
            self.check(setting, rule.repeated)
        if "map" in rule.settings:
            settings += [setting for one in self._maps.values() if one for setting in one.settings]
        inputs = self.names.inputs([*settings, *filter(None, [rule.each])])
        if "map" in rule.settings:
            inputs = inputs._replace(has_row=True, place=(*inputs.place, SEED))
        # Even numbers are printed in each language's own digits.
        return inputs._replace(is_local=True) if "text" in rule.settings else inputs

    def side(self, layout: Layout, row: Row, place: Mapping[str, int]) -> Side:
        givens = [(one.given(row, place), one.is_local) for one in self.inputs(layout)]
        boxes = {
            lang: _with_legend(tuple(self._filled(layout, Scope(self.names, row, lang, place), givens)))
            for lang in self._reading.languages
        }
        boxes |= {
            lang: _in_label_order(boxes[lang]) for lang, one in self._reading.languages.items() if one.rtl
        }
        return Side(layout.name, row.number, place.get(SEED), boxes)

    def _filled(self, layout: Layout, scope: Scope, givens: Sequence[tuple[Hashable, bool]]) -> Iterator[Box]:
        """A box is filled in once for all the faces that give it the same inputs."""
        lang, row, most = scope.language.code, scope.row.number, self.tried + MOST_BOXES_ON_A_FACE
        inside: dict[str | None, list[_Context]] = {rule.box.inside: [] for rule in layout.rules}
        inside[None] = [_Context()]
        for rule, (given, is_local) in zip(layout.rules, givens, strict=True):
            own = layout.name, rule.box.name, is_local and lang, given
            for context in self._repeats(rule, scope, inside[rule.box.inside]):
                if (key := (own, context.key, context.cell)) not in self._boxes:
                    self._boxes[key] = self._box(rule, scope, context)
                if box := self._boxes[key]:
                    yield box
                    for cell, words in box.expected_text:
                        self.borrowed.see(
                            [lang], in_row(cell, row), {self._language_under(cell.column): words}
                        )
                    if box.name in inside and (box.map or "map" not in rule.settings):
                        inside[box.name] += self._contexts_in(box, context, layout)
                self.tried += 1
                if self.tried + len(inside.get(rule.box.name, ())) > most:
                    problem = Message("project.too_many_repeats", limit=MOST_BOXES_ON_A_FACE)
                    self._findings.mistake_in(rule.box.source, problem)
                    self.is_spent = True
                    return

    def _contexts_in(self, box: Box, outer: _Context, layout: Layout) -> Iterator[_Context]:
        """Those of the boxes inside it: one, or one for each cell of its map."""
        context = outer._replace(parent=box.id, cell=("", ""))
        if not box.map:
            yield context
            return
        land = box.map.map
        for name, kind in land.cells.items():
            if (key := (layout.name, box.name, outer.key, land.shape, name, kind)) not in self._on_cells:
                shape = cell_shape(land.shape, land.places[name])
                names = {"cell": CellKind(kind), "cell_name": name}
                self._on_cells[key] = context.within(RepeatStep(name), names, (name, kind), (name, shape))
            yield self._on_cells[key]

    def _repeats(self, rule: BoxRule, scope: Scope, contexts: Sequence[_Context]) -> Iterator[_Context]:
        if not rule.each:
            yield from contexts
            return
        for context in contexts:
            scope.repeat, scope.repeated = context.repeat, context.names
            items = self.data(rule.each, scope, _items, f"{rule.box.name}.each")
            if items and len(items) > 1 and rule.piles_up:
                scope.report(Finding("ambiguous-input", Message("project.repeats_pile_up")), rule.each.key)
            elif items == [] and rule.each.expressions and names_in([rule.each]) <= {"range"}:
                scope.report(Finding("ambiguous-input", Message("project.empty_range")), rule.each.key)
            if items and scope.language.rtl and rule.box.mirror:
                items = _leading_left(items)
            for index, item in enumerate(items or (), 1):
                step = RepeatStep(index, "" if isinstance(item, list | tuple | dict) else as_text(item)[:40])
                names = {rule.item: item, "index": index}
                yield context.within(step, names, (index, identity(item)), context.cell)

    def data(self, setting: Setting, scope: Scope, read: Callable[[Any], T], owner: str) -> T | None:
        """As `value`, for one that may be a list or a table."""
        scope.read = []
        return self._tried([setting], scope, lambda: read(scope.resolve(setting, owner)))

    def value(
        self, setting: Setting, scope: Scope, read: Callable[[Any], T], owner: str = "", is_text: bool = False
    ) -> T | None:
        """`None` if it works out as nothing, or fails. `owner` is the name that its chance follows from."""

        def worked_out(scope: Scope) -> T | None:
            given, digits, scope.read = setting.given(scope.language), scope.language.digits, []
            value: object = given
            if isinstance(given, Expression):
                value = scope.work_out(
                    given, owner or setting.key.key, setting.key, digits if is_text else None
                )
            elif is_text:
                value = with_digits(as_text(given), digits)
            return None if value == "" else read(value)

        def untranslated(cells_in: str) -> T | None:
            plain = scope.untranslated(cells_in=cells_in)
            plain.repeated = {name: (*translations_of(v), v)[0] for name, v in scope.repeated.items()}
            return worked_out(plain)

        def in_any_language() -> T | None:
            try:
                return worked_out(scope)
            except PrintplayError as wrong:
                if is_text or isinstance(wrong, TooMuchWork):
                    raise
            # A file or a colour is seldom named in every language.
            if any(translations_of(value) for value, _ in scope.read):
                with suppress(PrintplayError):
                    return untranslated("en")
            return untranslated(ANY_LANGUAGE)

        return self._tried([setting], scope, in_any_language)

    def _tried(self, settings: Sequence[Setting], scope: Scope, work: Callable[[], T]) -> T | None:
        """What `work` makes of `settings`, unless they have a mistake."""
        checks = [self.check(setting, scope.repeated) for setting in settings]
        if not all(checks):
            return None
        try:
            return work()
        except NoPicture:
            raise
        except PrintplayError as error:
            if isinstance(error.__cause__ or error, TooMuchWork):
                self._sound[settings[0], frozenset(scope.repeated)] = False
            self._mistake(
                error.key if isinstance(error, ValueFailed) else settings[0].key, error.message, scope
            )
        return None

    def _mistake(self, key: Source, problem: Message, scope: Scope) -> None:
        """It names the first face that has it."""
        if (key, str(problem)) not in self._told:
            self._told.add((key, str(problem)))
            self._findings.mistake_in(key, scope.located(problem), scope.source if scope.read else None)

    def _box(self, rule: BoxRule, scope: Scope, context: _Context) -> Box | None:
        box, settings, (cell, shape) = rule.box, rule.settings, context.cell
        scope.repeat, scope.repeated = context.repeat, context.names
        if "when" in settings and not self.value(settings["when"], scope, bool, f"{box.name}.when"):
            return None
        values: dict[str, Any] = {"id": (box.name, *(step.at for step in context.repeat))}
        values |= {"parent": context.parent, "repeat": context.repeat, "cell": cell}
        if box.fills_cell:
            values["shape"] = shape
        readers: dict[str, keys.Reader] = {
            **keys.READERS,
            "font": self._font,
            "map": partial(self._map, scope),
        }
        for name, setting in settings.items():
            if name in readers:
                value = self.value(setting, scope, readers[name], f"{box.name}.{name}")
                is_cell = any(one.is_name for one in setting.expressions)
                if (
                    value is None
                    and is_cell
                    and box.is_bar
                    and name in keys.PLACE[2:]
                    and "image" not in settings
                ):
                    value = Length(0)  # An empty cell is no length, and not all the room that there is.
                values |= {} if value is None else {name: value}
                values |= {"keeps_turn": True} if name == "rotate" and scope.read else {}
        for name, fill_in in (("image", self._image), ("text", self._text)):
            if name in settings:
                try:
                    values |= fill_in(settings[name], scope, f"{box.name}.{name}")
                except NoPicture as missing:
                    self._without_picture(
                        settings[name], scope, missing, values.get("optional", box.optional)
                    )
                values["is_empty"] = not (values.get("text") or values.get("image"))
        box = box._replace(**values)
        most = _LARGEST_KEY_MM if box.shows_data else LARGEST_PIP_MM
        is_swatch = not box.text and (box.shows_data or not box.image) and _is_small(box, most)
        is_marked = "fill" in settings and any(one.compared for one in settings["fill"].expressions)
        if box.fill and (
            is_swatch or (is_marked and _is_small(box._replace(width=box.height), LARGEST_PIP_MM))
        ):
            box = box._replace(keeps_fill=True)
        if box.text and scope.language.rtl and self._is_from_the_left(settings, scope):
            in_place = tuple(_as_from_the_left(runs, False) for runs in box.text)
            text = tuple(_as_from_the_left(runs, box.mirror) for runs in box.text)
            box = box._replace(text=text, text_in_place=in_place)
        if box.text and scope.language.rtl and ("cell_name" in context.names or not box.mirror):
            box = box._replace(text=tuple(map(_unturned, box.text)))
        # A space of a track keeps its place, whether or not it has a label.
        is_space = box.repeat and (box.fill or box.stroke or box.writing or box.grow)
        return box._replace(is_empty=False) if box.is_empty and is_space else box

    def _is_from_the_left(self, settings: Mapping[str, Setting], scope: Scope) -> bool:
        """Whether its text has an arrow or a plus that was typed with a left-to-right page in mind."""
        text = settings["text"]
        typed = text.typed.get(ANY_LANGUAGE, "") if text.in_language(scope.language) is text else ""
        # An arrow that the row chooses is as one from a cell.
        is_chosen = _CHOSEN_ARROW.search(typed) or _SIDE.search(str(settings.get("when", text).typed))
        if is_chosen or not any(sign in typed for sign in f"{ARROWS}+"):
            return False
        title = self._reading.authors.title or self._reading.own["en"]["title"]
        return not any(word_directions(f"{typed} {title}"))

    def _map(self, scope: Scope, value: object) -> DrawnMap | None:
        rule = self._maps[keys.name_among(self._maps, as_text(value), "project.unknown_map")]
        return rule and self._tried(rule.settings, scope, partial(self._drawer.draw, rule, scope))

    def _font(self, value: object) -> str | Path:
        if (face := str(value).lower()) in keys.FACES:
            return face
        if file := self._artwork.font(str(value)):
            return file
        raise PrintplayError("project.no_font", name=value, hint=nearest(face, keys.FACES))

    def _source(self, setting: Setting, scope: Scope) -> Source:
        return scope.read[0][1] if scope.read else setting.key

    def _image(self, setting: Setting, scope: Scope, owner: str) -> dict[str, object]:
        def find(name: object) -> PictureFile | str:
            picture = self._artwork.picture(as_text(name), self._source(setting, scope), self._beside)
            self._with_pictures.add(setting)
            if isinstance(picture, PictureFile) and not names_a_picture(as_text(name)):
                for other in self._artwork.namesakes(picture.path):
                    message = Message("project.two_pictures", picture=picture.path.name, other=other)
                    scope.report(Finding("ambiguous-input", message), setting.key)
            if isinstance(picture, PictureFile) and (beside := self._rival_of(picture, as_text(name))):
                message = Message("project.two_folders", picture=picture.path, other=beside)
                scope.report(Finding("ambiguous-input", message, cause=self._beside), setting.key)
            return picture

        return {"image": self.value(setting, scope, find, owner)}

    def _rival_of(self, picture: PictureFile, name: str) -> Path | None:
        """Another picture that the same name finds in the list's folder."""
        beside = self._reading.folder / self._beside / name.replace("\\", "/")
        if name.startswith("./") or not os.path.isfile(beside) or beside.samefile(picture.path):
            return None
        return None if filecmp.cmp(beside, picture.path, shallow=False) else beside

    def _without_picture(self, setting: Setting, scope: Scope, missing: NoPicture, optional: bool) -> None:
        """`art/{{ art }}.png` names no picture at all in a row whose cell is empty."""
        if scope.read and not any(as_text(value) for value, _ in scope.read):
            return
        if optional:
            is_listed = any(
                names_a_picture(as_text(value)) or meaning_of(cell.column) in _OF_PICTURES
                for value, cell in scope.read
            )
            self._left_empty.setdefault((setting, is_listed), {}).setdefault(
                missing.name, str(missing.message.values.get("close", ""))
            )
        else:
            self._mistake(setting.key, missing.message, scope)

    def _text(self, written: Setting, scope: Scope, owner: str) -> dict[str, object]:
        setting = written.in_language(scope.language)
        text = self.value(setting, scope, partial(self._marked_up, setting, scope), owner, is_text=True)
        if not text:
            return {}
        # A cell may only choose the words, as in `"Flies" if flying`.
        printed, cells = _words(text), {}
        for value, source in scope.read:
            words = as_text(value)
            if _MARKUP.search(words):
                # A filter may have changed the name of a picture in the cell.
                with suppress(NoPicture):
                    words = _words(self._texts.get(words) or self._parsed(words, setting, scope)[0])
            if words and (words in printed or comparable(words) in comparable(printed)):
                cells[in_row(source, 0)] = words
                if _FILE_OR_CODE.fullmatch(words) and meaning_of(source.column) in ("colour", *_OF_PICTURES):
                    message = Message("project.prints_as_words", column=source.column)
                    scope.report(Finding("picture-as-label", message, cause=source.column), setting.key)
        lang = scope.language.code
        if written.has_words and lang not in written.translations:
            self.borrowed.see([lang], Source(key=written.key.key), written.typed)
        given = setting.given(scope.language)
        names = given.names if isinstance(given, Expression) else ()
        is_title = not scope.read and ("title" in names or "game_title" in names)
        source = next(iter(cells), None) or in_row(self._source(setting, scope), 0)
        if len(cells) > 1:
            source = source._replace(column=" + ".join(cell.column for cell in cells))
        return {"text": text, "source": source, "expected_text": tuple(cells.items()), "is_title": is_title}

    def _marked_up(self, setting: Setting, scope: Scope, typed: str) -> RichText:
        if scope.language.rtl and _TIMES.fullmatch(typed):  # Its x is no word that runs from the left.
            typed = with_digits(typed.replace("x", "×"), scope.language.digits)
        if typed not in self._texts:
            text, slips = self._parsed(typed, setting, scope)
            for slip in slips:
                scope.report(slip, setting.key)
            if NOTHING in typed:
                text = tuple(tuple(r._replace(text=_LEFT_EMPTY.sub("", r.text)) for r in p) for p in text)
            self._texts[typed] = _trimmed(text)
        return self._texts[typed]

    def _parsed(self, typed: str, setting: Setting, scope: Scope) -> Marked:
        def icon_named(word: str) -> PictureFile | str | None:
            # An icon that a cell names is seldom named in every language.
            names = (
                word,
                *(name for value, _ in scope.read if value == word for name in translations_of(value)),
            )
            found = (self._artwork.icon(name, self._source(setting, scope), self._beside) for name in names)
            icon = next(filter(None, found), None)
            is_meant = f"{{{word}}}" in typed or word.lower() in self.names.rows.columns
            is_name = _ONE_WORD.fullmatch(word) or any(value == word for value, _ in scope.read)
            if not icon and (self._artwork.has_icons or is_name) and is_meant:
                self._unknown_icon(word, setting, scope)
            return icon

        return rich_text(self._artwork.with_braces(typed), icon_named)

    def _unknown_icon(self, word: str, setting: Setting, scope: Scope) -> None:
        if word in self._unknown_icons:
            return
        self._unknown_icons.add(word)
        is_in_cell = any(re.search(rf"{{ *{re.escape(word)} *}}", as_text(value)) for value, _ in scope.read)
        if not is_in_cell and word.lower() in self.names.rows.columns:
            hint = Message("design.did_you_mean", choice=f"{{{{ {word} }}}}")
        elif is_in_cell and not (
            self._artwork.has_icons or self.names.rows.has_icons or self._artwork.close_icon(word)
        ):
            return
        else:
            hint = self._artwork.icon_hint(word)
        message = Message("project.unknown_icon", word=word, hint=hint)
        scope.report(Finding("unknown-icon", message), setting.key)


def _items(value: object) -> Sequence[object]:
    """A table gives its keys."""
    return members_of(list(value) if isinstance(value, dict) else value) if value != "" else ()


def _leading_left(items: Sequence[object]) -> Sequence[object]:
    """Arrows that stand between all the steps of a track turn round with it."""
    steps, link = items[::2], as_text(items[1]) if items[2:] and isinstance(items[1], str) else ""
    is_track = link in {*RIGHT_ARROWS} and all(item == link for item in items[1::2])
    if not is_track or any(step in (*ARROWS, *"↑↓↖↗↘↙") for step in steps):
        return items
    return [link.translate(TURNED_ARROWS) if at % 2 else item for at, item in enumerate(items)]


def _with_legend(boxes: tuple[Box, ...]) -> tuple[Box, ...]:
    """A small box in the colour of a map's cells is their key, and keeps that colour in every ink."""
    if not (kept := {box.fill for box in boxes if box.cell and box.keeps_fill}):
        return boxes
    return tuple(
        box._replace(keeps_fill=True) if box.fill in kept and _is_small(box, _LARGEST_KEY_MM) else box
        for box in boxes
    )


def _in_label_order(boxes: tuple[Box, ...]) -> tuple[Box, ...]:
    """By a label such as `حمله / جان`, two cells run from the right too. One cell may be a decimal."""

    def turned(box: Box, runs: tuple[Run, ...]) -> tuple[Run, ...]:
        labels = (lines[order] for order in (box.order - 1, box.order + 1) if order in lines)
        if not any(_LABELLED.search(f"{label} {words_of(runs, ICON)}") for label in ("", *labels)):
            return runs
        return tuple(run._replace(text=run.text.replace("/", "\u200f/\u200f")) for run in runs)

    def has_pair(box: Box) -> bool:
        cells = [cell for _, cell in box.expected_text]
        return bool(cells) and "/" in _words(box.text) and not any("/" in cell for cell in cells)

    if not any(map(has_pair, boxes)):
        return boxes
    lines = {box.order: words_of(box.text[0], ICON) for box in boxes if box.text and not box.expected_text}
    return tuple(
        box._replace(text=tuple(turned(box, runs) for runs in box.text)) if has_pair(box) else box
        for box in boxes
    )


def _is_small(box: Box, most: float) -> bool:
    """Whether it is a pip or a swatch. A round box in a row is square, and needs no size."""
    sides = [side for side in (box.width, box.height) if side]
    is_sized = len(sides) == 2 or (box.inside is not None and box.shape != "rectangle")
    return is_sized and all(not side.is_share and side.amount <= most for side in sides)


def _as_from_the_left(runs: tuple[Run, ...], is_mirrored: bool) -> tuple[Run, ...]:
    """`2+` stays so. Arrows turn where what they join changes sides: its words, or the boxes around it."""
    runs = tuple(run._replace(text=_OR_MORE.sub(isolated(r"\g<0>"), run.text)) for run in runs)
    words = words_of(runs, ICON).strip()
    points_out = words.strip(ARROWS) != words and not word_directions(words)
    if is_mirrored if points_out else runs_rtl(words, True):
        return tuple(run._replace(text=run.text.translate(TURNED_ARROWS)) for run in runs)
    return runs


def _unturned(runs: tuple[Run, ...]) -> tuple[Run, ...]:
    """A right-to-left line would show a lone `>` as `<`."""
    is_pointer = len(runs) == 1 and _POINTER.fullmatch(runs[0].text)
    return (runs[0]._replace(text=isolated(runs[0].text)),) if is_pointer else runs


def _words(text: RichText) -> str:
    return "".join([run.text for runs in text for run in runs])


def _trimmed(text: RichText) -> RichText:
    """Without the empty lines that empty cells leave at either end."""
    filled = [at for at, runs in enumerate(text) if any(run.icon or run.text.strip() for run in runs)]
    return text[filled[0] : filled[-1] + 1] if filled else ()
