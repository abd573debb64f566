"""From a piece's rows to its cards: how many of each, their names, and their two sides."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from generator.design.model import MOST_CARDS
from generator.errors import PrintplayError, Source, place_of_key
from generator.findings import Finding
from generator.messages import Message, first_few, nearest
from generator.projects.expressions.values import DASHES, as_text, cell_value, plain_value
from generator.projects.layouts.filling import Filler
from generator.projects.layouts.reader import Layout
from generator.projects.layouts.scope import NUMBER, SEED, TOTAL
from generator.projects.layouts.settings import Reading, Setting, names_in
from generator.projects.lists.columns import ID_NAMES, NAMES, column_name
from generator.projects.lists.model import ANY_LANGUAGE, ListedCard
from generator.projects.lists.table import count_in
from generator.projects.model import Entry, Side
from generator.read.fields import plain_key
from generator.read.tables.cells import Row

#: Of one piece: its different faces times their boxes. This is 20,000 cards of 25 boxes.
MOST_BOXES_IN_ALL = 500_000
#: Of a whole project, counting each repeat and cell. This is 1,000 sheets of 2,000.
MOST_REPEATS_IN_ALL = 2_000_000
#: The `count` of a piece that was written from a list whose quantity is in doubt.
UNSETTLED = "?"
#: By these, an expression says itself what an empty cell means.
_CHOICE = re.compile(r"\b(if|or|default)\b")
_NOT_IN_A_NAME = re.compile(r"\{[^{}]*\}|\*|\\n")


class _Planned(NamedTuple):
    row: Row
    #: Its `NUMBER`, the `TOTAL`, and any `SEED`.
    place: Mapping[str, int]
    copies: int
    front: Layout | None
    back: Layout | None


@dataclass
class EntryReader:
    name: str
    key: Source
    #: Any of `front`, `back`, `box_front`, `count` and `when`.
    settings: Mapping[str, Setting]
    layouts: Mapping[str, Layout]
    filler: Filler
    seeds: Sequence[int] | None
    is_sheet: bool
    used_layouts: set[str] = field(default_factory=set)
    #: The rows that have copies, and that its `when` does not take.
    passed_over: set[int] = field(default_factory=set)
    _backs: dict[object, Side] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if (count := self.settings.get("count")) and count.fixed == UNSETTLED:
            self.settings = {key: setting for key, setting in self.settings.items() if key != "count"}
            if doubt := self.filler.names.rows.count_in_doubt(self.filler.names.rows.filled):
                self.reading.findings.add(Finding("ambiguous-input", doubt, place_of_key(count.key)))

    @property
    def reading(self) -> Reading:
        return self.filler.names.reading

    def entries(self, listed: Mapping[int, ListedCard] | None, tried: int) -> list[Entry]:
        """`listed` are the cards of a piece with no `front`, by row. Earlier pieces have `tried` boxes."""
        plan, entries = self._plan(listed), list[Entry]()
        chosen = {layout.name: layout for *_, front, back in plan for layout in (front, back) if layout}
        self.used_layouts.update(*(layout.family for layout in chosen.values()))
        if (
            sum(len(side.rules) for *_, front, back in plan for side in (front, back) if side)
            > MOST_BOXES_IN_ALL
        ):
            raise PrintplayError("project.too_many_boxes_in_all", limit=MOST_BOXES_IN_ALL)
        self._warn_of_unprinted(plan, chosen)
        faces_of_row = Counter(planned.row.number for planned in plan)
        for row, place, copies, front, back in plan:
            before = self.filler.tried
            face = front and self.filler.side(front, row, place)
            reverse = back and self._shared(self.filler.side(back, row, place))
            if self.reading.sandbox.is_spent or self.filler.is_spent:
                break
            # A row's first face stands for them all, so that too many are refused before they are made.
            tried += (self.filler.tried - before) * faces_of_row.pop(row.number, 0)
            if tried > MOST_REPEATS_IN_ALL * len(self.reading.languages):
                raise PrintplayError("project.too_many_repeats_in_all", limit=MOST_REPEATS_IN_ALL)
            name, aliases = (
                (listed[row.number].name, listed[row.number].aliases) if listed else self._names(row)
            )
            if (seed := place.get(SEED)) is not None:
                name, aliases = f"{name}-{seed}", (name, *aliases, f"seed-{seed}")
            titles, known = self._words(row, NAMES["title"]), self._for_an_engine(row, place)
            entries.append(Entry(name, aliases, copies, face, reverse, row.number, titles, seed, *known))
        return entries

    def _plan(self, listed: Mapping[int, ListedCard] | None) -> list[_Planned]:
        """Each different face. Copies differ if their `number` chooses their layout, or shows in it."""
        rows = [row for row in self.filler.names.rows.body if listed is None or row.number in listed]
        seeds = [{}] if self.seeds is None else [{SEED: seed} for seed in self.seeds]
        if self.seeds and len(rows) * len(seeds) > MOST_CARDS:
            raise PrintplayError("design.too_many_cards", count=len(rows) * len(seeds), limit=MOST_CARDS)
        counts = [(row, seed, self._count(row, seed)) for row in rows for seed in seeds]
        if (total := sum(count for *_, count in counts)) > MOST_CARDS:
            raise PrintplayError("design.too_many_cards", count=total, limit=MOST_CARDS)
        choosers = [self.settings[key] for key in ("front", "back") if key in self.settings]
        is_chosen, plan, number = NUMBER in self.filler.names.inputs(choosers).place, [], 1
        for row, seed, count in counts:
            end = number + count
            while number < end:
                place = {**seed, NUMBER: number, TOTAL: total}
                layouts = self._layouts(row, place)
                inputs = (one for layout in layouts if layout for one in self.filler.inputs(layout))
                copies = 1 if is_chosen or any(NUMBER in one.place for one in inputs) else count
                plan.append(_Planned(row, place, copies, *layouts))
                number += copies
        return plan

    def _for_an_engine(
        self, row: Row, place: Mapping[str, int]
    ) -> tuple[dict[str, object], dict[str, object]]:
        """A sheet's cells and values."""
        if not self.is_sheet:
            return {}, {}
        names, scope, cells = self.filler.names, self.filler.scope(row, place), {}
        for at, header in enumerate(names.rows.header.cells):
            cells[column_name(header)] = cells[header] = plain_value(cell_value(row.cell(at)))
        known = {name: value for name, value in names.values.items() if names.knows(value)}
        read = partial(self.filler.data, scope=scope, read=plain_value)
        return cells, {name: read(value, owner=f"values.{name}") for name, value in known.items()}

    def _warn_of_unprinted(self, plan: Sequence[_Planned], chosen: Mapping[str, Layout]) -> None:
        """A column that only other rows' layouts print counts as used, so nothing else would tell."""
        rows, own = self.filler.names.rows, self._names_in(self.settings.values())
        used = {name: own | self._names_in(layout.settings) for name, layout in chosen.items()}
        printed = (
            self._names_in(text for layout in chosen.values() for text in layout.texts) & rows.columns.keys()
        )
        lost = defaultdict[str, list[tuple[int, int]]](list)
        for row, *_, front, back in plan:
            if not front:
                continue
            for name in printed - used[front.name] - used[(back or front).name]:
                for at in rows.columns[name].values():
                    if cell_value(row.cell(at).strip(DASHES)):
                        lost[front.name].append((at, row.number))
        for name, cells in lost.items():
            places, numbers = (sorted(set(axis)) for axis in zip(*cells, strict=True))
            where = {"columns": list(map(rows.title, places)), "rows": first_few(numbers)}
            message = Message("project.unprinted_cells", name=name, **where)
            self.reading.findings.add(Finding("left-out", message, place_of_key(self.key)))

    def _names_in(self, settings: Iterable[Setting]) -> set[str]:
        return names_in(self.filler.names.with_values(list(settings)))

    def _count(self, row: Row, place: Mapping[str, int]) -> int:
        given, when, scope = (
            self.settings.get("count"),
            self.settings.get("when"),
            self.filler.scope(row, place),
        )
        # A number multiplies the list's own counts, and an expression takes their place.
        own = self._own_count(row) if not given or given.fixed is not None else 1
        if not own:
            return 0
        if when and not self.filler.value(when, scope, bool):
            self.passed_over.add(row.number)
            return 0
        times = self.filler.value(given, scope, lambda n: count_in(as_text(n))) if given else None
        is_blank = bool(scope.read) and not any(as_text(value) for value, _ in scope.read)
        if given and times == 0 and is_blank and not _CHOICE.search(" ".join(given.typed.values())):
            self.filler.names.rows.doubt(Message("project.blank_count"), row.number)
            return 1
        return own * (1 if times is None else times)

    def _own_count(self, row: Row) -> int:
        names = self.filler.names
        if names.rows.count_at is not None:
            names.used.add(names.rows.count_at)
        try:
            return names.rows.count(row)
        except PrintplayError as error:
            self.reading.findings.mistake_in(self.key, error.message, Source(names.rows.file, row.number))
            return 1

    def _layouts(self, row: Row, place: Mapping[str, int]) -> tuple[Layout | None, Layout | None]:
        scope, findings = self.filler.scope(row, place), self.reading.findings
        front, back, before = self.settings.get("front"), self.settings.get("back"), len(findings.mistakes)
        face = self.filler.value(front, scope, self._layout) if front else None
        is_blank = not any(as_text(value) for value, _ in scope.read)
        if front and not face and is_blank and len(findings.mistakes) == before and self.filler.check(front):
            findings.mistake_in(front.key, Message("project.no_layout_chosen"), scope.source)
        return face, self.filler.value(back, scope, self._layout) if back else None

    def _layout(self, value: object) -> Layout:
        if (name := plain_key(as_text(value))) not in self.layouts:
            raise PrintplayError(
                "project.unknown_layout", name=as_text(value)[:60], hint=nearest(name, self.layouts)
            )
        return self.layouts[name]

    def box_front(self, total: int) -> Side | None:
        """Its expressions see the first row."""
        place, body = {NUMBER: 1, TOTAL: total}, self.filler.names.rows.body
        if "box_front" not in self.settings or not body:
            return None
        if layout := self.filler.value(
            self.settings["box_front"], self.filler.scope(body[0], place), self._layout
        ):
            self.used_layouts.update(layout.family)
        return layout and self.filler.side(layout, body[0], place)

    def _names(self, row: Row) -> tuple[str, tuple[str, ...]]:
        """A card is named for its title, or else its id or its row. `--only` also takes its types."""
        if not (rows := self.filler.names.rows).file:
            return self.name, ()
        words = (*self._words(row, NAMES["title"]).values(), *self._words(row, ID_NAMES).values())
        # A column that chooses the layout is a type too, whatever its header.
        choosing = names_in(filter(None, [self.settings.get("front")]))
        types = (*rows.types(row), *self._words(row, tuple(sorted(choosing))).values())
        aliases = tuple(dict.fromkeys((*words, f"row-{row.number}", *types)))
        return re.sub(r"[\s,،#/]+", "-", aliases[0].lower()).strip("-") or f"row-{row.number}", aliases

    def _words(self, row: Row, headers: tuple[str, ...]) -> dict[str, str]:
        """By language, the first cell under any of `headers` that has some. English comes before the rest."""
        words: dict[str, str] = {}
        for places in self.filler.names.rows.named(headers):
            for lang, at in places.items():
                if plain := " ".join(_NOT_IN_A_NAME.sub(" ", row.cell(at)[:200]).split()):
                    words.setdefault(lang, plain)
        return dict(sorted(words.items(), key=lambda pair: pair[0] not in (ANY_LANGUAGE, "en")))

    def _shared(self, back: Side) -> Side:
        """Cards whose backs print alike are shuffled together, whichever cells the backs came from."""
        printed = tuple(box._replace(source=Source(), expected_text=()) for box in back.shown())
        return self._backs.setdefault(printed, back)
