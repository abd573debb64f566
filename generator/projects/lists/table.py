"""A list of cards as a table: its header, its rows and their counts, and its columns in each language.

Bare lists, projects and the scaffold all read their lists here.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, combinations, pairwise, zip_longest
from pathlib import Path

from generator.design.model import MOST_CARDS
from generator.errors import MOST_MISTAKES, PrintplayError, Source, place_of
from generator.findings import Finding, Findings
from generator.messages import Message, first_few
from generator.projects.lists import vocabulary
from generator.projects.lists.columns import (
    COLUMNS,
    LONG_WORD,
    NAMES,
    column_name,
    column_named,
    header_of,
    in_expression,
    in_language,
    is_bare_title,
    is_known,
    is_like,
    is_private,
    is_slip,
    is_title,
    likeliest,
    may_name_sum,
    meaning_of,
    names_quantity,
    plain,
    worksheets_named,
)
from generator.projects.lists.model import ANY_LANGUAGE
from generator.read.fields import LONGEST_MESSAGE, whole_number
from generator.read.pictures import BRACED, names_a_picture
from generator.read.spelling import (
    folded,
    has_persian_word,
    is_persian_code,
    looks_persian,
    persian_letters,
    respelt,
)
from generator.read.tables.cells import (
    MOST_COLUMNS,
    ROWS_SEARCHED,
    ErrorCell,
    NumberCell,
    Row,
    Worksheet,
    changed,
    column_letter,
    general,
    markup_of,
)
from generator.read.tables.worksheets import IsName, OpenQuote, read_worksheets

#: `row["column C"]` reaches a column that has no header, or the same one as another.
_LETTERED = {f"column_{column_letter(at).lower()}": at for at in range(MOST_COLUMNS)}
#: These many rows tell which language a list is in.
_ROWS_SAMPLED = 200
#: A column with a larger number is not suspected of counting copies.
_MOST_COPIES_GUESSED = 60
#: So many numbers that all differ are ids.
_FEWEST_IDS = 6
#: A back may be a slip for one of so many.
_MOST_BACKS = 50
_TIMES = re.compile(r"^[x×] ?(?=\d)|(?<=\d) ?([x×]|copy|copies|pcs|عدد|تا|نسخه)$", re.IGNORECASE)
_TOTAL = re.compile(
    r"((grand |sub ?)?totals?|sum|average|avg)( cards| count)?|(جمع|مجموع|میانگین)( کل)?( کارت ?ها)?"
)
#: In a game of arithmetic, these are cards. In a short list, such a count may be the sum by chance.
_ALSO_CARDS = ("sum", "جمع")
_MEANS = ("average", "avg", "میانگین")
#: A spreadsheet's cell has no such line, so these are rows that lie between two stray quotes.
_ROW_IN_CELL = {"\t": r"\n[^\t\n]+\t", **{sign: rf"\n.+{sign}(?![\s\d])" for sign in ",;"}}
_COMMENT = re.compile(r"(# |// |(--|==)[-=]* ?\w).*|\(.*\)")
_MID_SENTENCE = re.compile(r"([^\W\d_]|[,،])$")
#: Of the rows.
_RARE_SHARE = 0.1
_SUM = re.compile(r"[-−]?\d[\d.,]*")
_SPAN = re.compile(r"(\d{1,3}) ?(?:[-–]|to|تا) ?(\d{1,3})")
_ARABIC = re.compile(r"(?i)\b(عرب[یي]|arabic)\b")
_SIGN_LAST = re.compile("[۰-۹]+[-+]")
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_WHOLE_DATE = re.compile(r"\d\d?[/.]\d\d?[/.]20\d\d")
#: As a spreadsheet saves in a text file what it took for one: `2-Jan`, `Feb-01`, `1/2/2026`.
_DATE = re.compile(rf"\d\d?[-.] ?{_MONTH}|{_MONTH}-\d\d|{_WHOLE_DATE.pattern}")


class Table:
    """The rows under a header. A column is known by its name, and has a place for each of its languages."""

    def __init__(
        self,
        worksheet: Worksheet,
        findings: Findings,
        languages: Collection[str] = (),
        header_row: int | None = None,
        is_wanted: IsName = lambda _: False,
    ) -> None:
        """`header_row` is the header's number if the user has told it, and 0 if there is none."""
        rows = worksheet.rows()
        self.worksheet, self.file, self._is_told = worksheet, worksheet.file, header_row is not None
        self._languages, self._findings = languages, findings
        if header_row is None:
            header_row = header.number if (header := header_of(rows, is_wanted)) else 0
        unnamed = Row(header_row, [""] * max((len(row.cells) for row in rows), default=0))
        self.header = next((row for row in rows if row.number == header_row), unnamed)
        self.columns: dict[str, dict[str, int]] = {}
        self._twice: dict[str, list[int]] = {}
        self._name_columns()
        #: The place of the column that says how many copies each row has, if there is one.
        self.count_at = next((at for places in self.named(NAMES["count"]) for at in places.values()), None)
        self._kinds = {at: c.kind for at, cell in enumerate(self.header.cells) if (c := column_named(cell))}
        self._backs = [at for at, kind in self._kinds.items() if kind == "back"]
        #: The rows over the header that are no cards.
        self.above = [row for row in rows if row.number < header_row and not self._may_be_card(row)]
        apart = {header_row, *(row.number for row in self.above)}
        self._headers = {row.number for row in rows if self._repeats_header(row)}
        body = [row for row in rows if row.number not in apart and row.number not in self._headers]
        #: By number, each row whose cells cannot be told apart, and why. These are not in `body`.
        self.broken = {row.number: cause for row in body if (cause := self._why_broken(row))}
        self.body = [row for row in body if row.number not in self.broken]
        self._read_painted()
        total = self.body.pop() if self.body and self._ends_in_total() else None
        if total and (_total_word(total) in _ALSO_CARDS or self.count_at is None):
            self.warn("unprinted-rows", Message("cards.total_skipped"), total.number, is_note=True)
        #: All the worksheets of its file.
        self.workbook = [worksheet]
        #: Whether a row was printed once, for want of a count.
        self.lacks_count = False
        if worksheet.has_pictures:
            self.warn("pasted-pictures", Message("cards.pasted_pictures"))

    @property
    def opens_with_card(self) -> bool:
        """Whether it has no header, since its first row is plainly like the others."""
        return not self.header.width and is_like(self.body[0], self.body[1:ROWS_SEARCHED])

    def _read_painted(self) -> None:
        """A column of colours may have been filled in with the paint bucket."""
        for at, meaning in enumerate(meaning_of(cell[:100]) for cell in self.header.cells):
            rows = self.body if meaning in ("colour", "type") else ()
            painted = [(row, dict(row.painted).get(at, "")) for row in rows if not row.cell(at)]
            if len({colour for _, colour in painted}) < 2:
                continue
            for row, colour in painted if meaning == "colour" else ():
                row.cells[: at + 1] = *map(row.cell, range(at)), colour
            if meaning == "type" and len(painted) == len(self.body):
                self.doubt(Message("cards.only_painted", column=self.title(at)), self.header.number)

    def _may_be_card(self, row: Row) -> bool:
        """A card that was sorted over the header fills as many columns, which a title does not."""
        is_other = self._is_told or is_private(row) or is_title(row, self.header) or self._is_like_header(row)
        has_count = self.count_at is None or _whole(row.cell(self.count_at) or "1") is not None
        return row.width >= max(2, self.header.width) and has_count and not is_other

    def _ends_in_total(self) -> bool:
        """Whether the last row is surely a spreadsheet's sum: the word for it, and the right number."""
        *above, last = self.body
        word = _total_word(last)
        counts = [at for at, cell in enumerate(self.header.cells) if names_quantity(cell) is not None]
        if word in _ALSO_CARDS:
            is_no_card = len(above) >= _FEWEST_IDS or all(row.width > last.width for row in above)
            return is_no_card and _sums(last, above, counts)
        places = range(len(self.header.cells)) if above[2:] else counts
        return bool(word) and word not in _MEANS and _sums(last, above, places)

    def _may_be_total(self, row: Row) -> bool:
        """A subtotal, a total that is out of date, or the right sum under any name for one, or none."""
        if row is self.body[-1] and row.width <= 2 and self.count_at is not None and self.header.width > 1:
            label = " ".join(cell[:100] for at, cell in enumerate(row.cells) if at != self.count_at)
            if may_name_sum(label) and _sums(row, self.body[:-1], [self.count_at]):
                return True
        numbers = (vocabulary.plain_number(_number_in(cell)) for cell in row.cells)
        return bool(_total_word(row)) and any(_SUM.fullmatch(n) and n not in ("0", "1") for n in numbers)

    def _tallies(self, count_at: int) -> Iterator[Row]:
        """The rows that have only a word that starts with a type, and how many cards several rows give it."""
        counts = defaultdict[str, list[int]](list)
        for row in self.body:
            for kind in self.types(row) if row.width > 2 else ():
                counts[plain(kind)].append(_whole(row.cell(count_at)) or 1)
        for row in (row for row in self.body if row.width == 2 and row.cell(count_at)):
            label = plain("".join(cell[:40] for at, cell in enumerate(row.cells) if at != count_at))
            groups = (counts.get(label[:end], []) for end in range(1, len(label) + 1))
            if any(own[1:] and sum(own) == _whole(row.cell(count_at)) for own in groups):
                yield row

    def _short_rows(self) -> list[Row]:
        """The one row that ends in a number before it reaches the count, which all the others have."""
        short = [row for row in self.body if len(row.cells) <= (self.count_at or 0)]
        return short if len(short) == 1 < len(self.body) - 1 and _whole(short[0].cells[-1]) else []

    def _comments(self) -> Iterator[Row]:
        """The rows that are marked so, and the lone cells after an empty row or over a header."""
        full = max(2, min(3, self.header.width))
        are_full = not (any(1 < row.width < full for row in self.body) or self._sections())
        for above, row in pairwise([self.header, *self.body]):
            is_apart = are_full and row.width == 1 and above.width >= full and row.number > above.number + 1
            is_marked = all(map(_COMMENT.fullmatch, filter(None, row.cells)))
            is_marked &= (row.width > 1) == row.cell(0).startswith("(") and any(map(str.isalpha, row.cell(0)))
            if self.header.width > 1 and (
                is_apart or is_marked or (row.width == 1 and row.number + 1 in self._headers)
            ):
                yield row

    def _name_columns(self) -> None:
        cells = self.header.cells
        named = [(at, column_name(cell)) for at, cell in enumerate(cells) if column_name(cell)]
        # A private column gives way to one of the same name.
        public = {name for at, name in named if not cells[at].startswith("#")}
        for at, name in named:
            if cells[at].startswith("#") and name in public:
                continue
            for known_as, lang in {(name, ANY_LANGUAGE), in_language(name, self._languages)}:
                if (first := self.columns.setdefault(known_as, {}).setdefault(lang, at)) != at:
                    self._twice.setdefault(known_as, [first]).append(at)

    def places(self, name: str) -> Mapping[str, int]:
        if name in self._twice:
            raise PrintplayError(self.given_twice(self._twice[name]))
        return self.columns[name]

    def given_twice(self, places: Sequence[int]) -> Message:
        letters = list(map(column_letter, places))
        return Message("cards.column_twice", column=self.title(places[0]), letters=letters)

    def under(self, header: str) -> Mapping[str, int] | None:
        """A header that is typed exactly tells apart columns whose names are alike, such as `+` and `-`."""
        name, exact = column_name(header), [at for at, cell in enumerate(self.header.cells) if cell == header]
        if len(exact) == 1 and (name in self._twice or exact[0] not in self.columns.get(name, {}).values()):
            return {ANY_LANGUAGE: exact[0]}
        if name in self.columns:
            return self.places(name)
        return {ANY_LANGUAGE: _LETTERED[name]} if name in _LETTERED else None

    def named(self, headers: Sequence[str]) -> list[Mapping[str, int]]:
        """The places of those of `headers` that the list has, and does not keep private."""
        found = filter(None, (self.columns.get(column_name(header)) for header in headers))
        return [places for places in found if not self.title(min(places.values())).startswith("#")]

    def title(self, at: int) -> str:
        """A column's header, or else its letter."""
        return self.header.cell(at) or column_letter(at)

    def expression(self, at: int) -> str:
        """What a layout calls a column."""
        name = column_name(header := self.header.cell(at))
        if name and name not in self._twice:
            return in_expression(name)
        is_own = self.header.cells.count(header) == 1 and re.fullmatch(r"[^'\\\n{}]+", header)
        return f"row['{header}']" if is_own else in_expression(f"column {column_letter(at)}")

    def lacking_language(self, header: str) -> str | None:
        """That of a column such as `Rules_de` beside `Rules`, if the project does not have it."""
        stem, _, ending = column_name(header).rpartition("_")
        column = column_named(f"text_{ending}") if stem in self.columns else None
        return column.lang if column and not self.language_under(header) else None

    def language_under(self, header: str) -> str:
        return in_language(column_name(header), self._languages)[1]

    @cached_property
    def filled(self) -> set[int]:
        """The places of the columns that hold something below the header."""
        return {at for row in self.body for at, cell in enumerate(row.cells) if cell}

    @cached_property
    def _gap(self) -> int:
        """The place of the first empty column after the list, past which sums or another table may lie."""
        used = self.filled | {at for at, cell in enumerate(self.header.cells) if cell}
        return min({at + 1 for at in used} - used, default=0)

    @cached_property
    def has_icons(self) -> bool:
        """Whether a cell shows one of ours. Other words in braces are then meant as icons too."""
        marks = (mark for row in self.body for cell in row.cells for mark in BRACED.findall(cell))
        return any(vocabulary.icon_named(mark[1:-1]) for mark in marks)

    def types(self, row: Row) -> list[str]:
        """Its cells that give a type, a class or a suit, in every language."""
        return [cell for at in self._type_places if (cell := " ".join(row.cell(at)[:200].split()))]

    @cached_property
    def _type_places(self) -> list[int]:
        named = (places for name, places in self.columns.items() if meaning_of(name) == "type")
        return sorted({at for places in named for at in places.values()})

    @cached_property
    def quantities(self) -> dict[int, bool]:
        """The other columns that may count the copies, and whether each surely does."""
        found = {}
        for at, header in enumerate(self.header.cells):
            # In a list with no header, any column may.
            is_sure = names_quantity(header) if self.header.width else False
            if is_sure is None or at in self._kinds or (not is_sure and self._adds_up(at)):
                continue
            numbers = self._numbers(at)
            are_ids = len(set(numbers)) == len(numbers) if header == "#" else _are_ids(numbers)
            is_tally = not is_sure and at > self._gap and len(numbers) == 1 < len(self.body)
            if any(numbers) and set(numbers) != {1} and (is_sure or not are_ids) and not is_tally:
                found[at] = is_sure and None not in numbers
        return found

    def _adds_up(self, at: int) -> bool:
        """Whether each row's number is the sum of two or more just before it, as a total of statistics is."""
        sums = (accumulate(filter(None, map(_whole, reversed(row.cells[:at])))) for row in self.body)
        return all(_whole(row.cell(at)) in [*own][1:] for row, own in zip(self.body, sums, strict=True))

    @property
    def likely_count_at(self) -> int | None:
        """That of a usual name, or else one such as "Copies in deck", which a stored project did not read."""
        sure = (at for at, is_sure in self.quantities.items() if is_sure)
        return next(sure, None) if self.count_at is None else self.count_at

    def _numbers(self, at: int) -> list[int | None]:
        return [_whole(row.cell(at)) for row in self.body if row.cell(at)]

    def may_count(self, at: int) -> bool:
        """Whether its header is one that we do not know, over small whole numbers in most rows."""
        header, numbers = self.header.cell(at), self._numbers(at)
        if header.startswith("#") or at in self._kinds or at in self.quantities or is_known(header):
            return False
        are_small = all(number in range(_MOST_COPIES_GUESSED + 1) for number in numbers)
        is_usual = 2 * sum(map(bool, numbers)) > max(2, len(self.body))
        is_usual &= not any(row.cell(at).startswith("+") for row in self.body)
        return are_small and is_usual and not set(numbers) <= {0, 1} and not _are_ids(numbers)

    def count_in_doubt(self, places: Iterable[int]) -> Message | None:
        """Names those of these columns that may count the copies, if none is taken to."""
        if self.count_at is not None or not (found := sorted(filter(self.may_count, places))):
            return None
        columns = list(map(self.title, found))
        return Message("cards.count_in_doubt", columns=columns, example=self.expression(found[0]))

    def count(self, row: Row) -> int:
        if self.count_at is None:
            self.lacks_count = True
            for at in self.quantities if row is self.body[0] else ():
                key = "cards.maybe_number" if self.title(at).startswith("#") else "cards.maybe_count"
                self.doubt(Message(key, column=self.title(at)), self.header.number)
            for at in self._counted_names() if row is self.body[0] else ():
                self.doubt(Message("cards.counts_in_names", column=self.title(at)), self.header.number)
            return 1
        self.places(column_name(self.title(self.count_at)))  # Refuses a column that is given twice.
        for at in self._rival_counts(self.count_at) if row is self.body[0] else ():
            columns = {"column": self.title(self.count_at), "other": self.title(at)}
            self.doubt(Message("cards.two_counts", **columns), self.header.number)
        count = count_in(_number_in(self.cell(row, self.count_at)) or "1")
        for span in (_SPAN.fullmatch(row.cell(at)) for at, kind in self._kinds.items() if kind == "value"):
            if span and count > 2 and int(span[2]) - int(span[1]) + 1 == count:
                self.doubt(Message("cards.maybe_range", value=span[0]), row.number)
        return count

    def _counted_names(self) -> Iterator[int]:
        """The columns of names of which several say how many, as `4x Skip` does."""
        for at in (at for at, cell in enumerate(self.header.cells) if meaning_of(cell) == "name"):
            counted = filter(vocabulary.says_how_many, (row.cell(at) for row in self.body))
            # `Score x2` and `Score x3` are two cards.
            if len({re.sub(r"\d", "", name) for name in counted}) > 1:
                yield at

    def _rival_counts(self, count_at: int) -> list[int]:
        """The other columns that are named as quantities, and say otherwise."""
        headers = enumerate(self.header.cells)
        named = (at for at, cell in headers if self._kinds.get(at) == "count" or self.quantities.get(at))
        return [at for at in named if self._numbers(at) not in ([], self._numbers(count_at))]

    def cell(self, row: Row, at: int) -> str:
        """As it is typed. Raises `PrintplayError` for one that cannot be printed."""
        cell = row.cell(at)
        if isinstance(cell, ErrorCell):
            raise PrintplayError(cell.problem)
        if len(cell) > LONGEST_MESSAGE:
            raise PrintplayError("design.too_long", length=len(cell), limit=LONGEST_MESSAGE)
        return cell

    def translated(self, row: Row, places: Mapping[str, int], lang: str) -> tuple[str, tuple[str, ...], int]:
        """A language's cell, the other languages', and its place. Rather than nothing, it is another's."""
        if len(places) == 1:
            ((code, at),) = places.items()
            return self.words(row, at, code), (), at
        cells = {code: self.words(row, at, code) for code, at in places.items()}
        if differ(cells.get(code, "") for code in (ANY_LANGUAGE, "en")):
            columns = {"column": self.title(places["en"]), "other": self.title(places[ANY_LANGUAGE])}
            self.doubt(Message("cards.maybe_translation", **columns), self.header.number)
        else:
            self.check_numbers(row, places.values())
        code = next((c for c in (lang, ANY_LANGUAGE, "en", *cells) if cells.get(c)), next(iter(cells)))
        others = tuple(cell for other, cell in cells.items() if cell and other != code)
        return cells[code], others, places[code]

    def check_numbers(self, row: Row, places: Iterable[int]) -> None:
        """Of one text in several languages."""
        for one, other in combinations(sorted(places), 2):
            if vocabulary.disagree(row.cell(one), row.cell(other)):
                message = Message("cards.other_numbers", column=self.title(one), other=self.title(other))
                self.warn("stale-translation", message, row.number)

    def words(self, row: Row, at: int, lang: str) -> str:
        """A cell to print. Persian gets its own yeh and kaf."""
        cell, lang = self.cell(row, at), lang or ("ar" if _ARABIC.search(self.header.cell(at)) else "")
        is_alike = cell.isascii() or persian_letters(cell) == cell
        return changed(cell, persian_letters) if not is_alike and self._in_persian(cell, row, lang) else cell

    def _in_persian(self, cell: str, row: Row, lang: str) -> bool:
        """The column tells the language, or else the cell, its row or the list."""
        if lang not in (ANY_LANGUAGE, "en"):
            return is_persian_code(lang)
        neighbours = self._unmarked(row)
        around = looks_persian(neighbours)
        if around is False and not has_persian_word(cell):
            return False
        if self.is_persian is False and not has_persian_word(f"{neighbours} {cell}"):
            return False
        around = self.is_persian if around is None else around
        if around is None and looks_persian(cell) is None:
            message, where = Message("cards.arabic_letters", text=cell[:30]), Source(self.file, row.number)
            self._findings.add(Finding("arabic-letters", message, place_of(where), self.file, is_note=True))
        return respelt(cell, around) != cell

    @cached_property
    def is_persian(self) -> bool | None:
        """What the list as a whole looks like. `None` where nothing tells."""
        sample = map(self._unmarked, (self.header, *self.body[:_ROWS_SAMPLED]))
        verdict = looks_persian(" ".join([*sample, Path(self.file).stem]))
        # Windows-1256 has no Persian yeh, so an Arabic one there is no sign of Arabic.
        is_code_page = any(finding.message.key == "design.guessed_encoding" for finding in self._findings)
        is_likely = is_code_page or set(self._marked.values()) - {"en"} == {"fa"}
        return (is_likely or None) if verdict is None else verdict

    def _unmarked(self, row: Row) -> str:
        """Its words in the columns that name no language."""
        return " ".join(cell for at, cell in enumerate(row.cells) if cell and at not in self._marked)

    @cached_property
    def _marked(self) -> dict[int, str]:
        """The language of each column that names one."""
        named = ((column_named(cell), cell) for cell in self.header.cells)
        languages = (column.lang if column else self.language_under(cell) for column, cell in named)
        return {at: lang for at, lang in enumerate(languages) if lang}

    def warn(self, code: str, message: Message, row: int = 0, is_note: bool = False) -> None:
        self._findings.add(Finding(code, message, place_of(Source(self.file, row)), is_note=is_note))

    def doubt(self, message: Message, row: int = 0) -> None:
        self.warn("ambiguous-input", message, row)

    def check_rows(self) -> None:
        """Reports rows that may not be read as meant."""
        swallowed = None if self.worksheet.name else _ROW_IN_CELL.get(self.worksheet.separator or "")
        for row in self.body:
            if row.spaced and (cause := self.split_cell(row)):
                self.doubt(cause, row.number)
            if any(at == self.count_at or meaning_of(self.title(at)) == "name" for at in row.merged):
                self.doubt(Message("cards.merged_card"), row.number)
            for at in (at for at in row.wide if row.width > 1 and self.header.cell(at + 1)):
                self.doubt(Message("cards.merged_across", column=self.title(at)), row.number)
            if self._may_be_total(row):
                self.doubt(Message("cards.maybe_total"), row.number)
            for cell in (cell for cell in row.cells if swallowed and re.search(swallowed, cell)):
                self.doubt(Message("cards.rows_in_cell", text=cell.partition("\n")[0][:40]), row.number)
        for row in self._short_rows() if self.worksheet.name is None else ():
            self.doubt(Message("cards.short_row"), row.number)
        short = [row for row in self.body if len(row.cells) < len(self.header.cells)]
        for row in short if self.worksheet.name is None and not short[1:] else ():
            if any(
                at in self._of_numbers and cell.isalpha() and cell[2:] for at, cell in enumerate(row.cells)
            ):
                self.doubt(Message("cards.shifted_row"), row.number)
        for row in self._comments():
            self.doubt(Message("cards.maybe_comment"), row.number)
        for row in () if self.count_at is None else self._tallies(self.count_at):
            self.doubt(Message("cards.maybe_total"), row.number)
        if sections := self._sections():
            self.doubt(Message("cards.maybe_sections", rows=first_few(sections)), sections[0])
        if self._is_on_its_side():
            self.doubt(Message("cards.maybe_columns"), self.header.number)
        for row in self._run_on():
            self.doubt(Message("cards.maybe_run_on"), row.number)
        for at in self._grouped() if self.body else ():
            self.doubt(Message("cards.maybe_groups", column=self.title(at)), self.body[1].number)
        if self._is_told:
            for row in self.body[:1] if not self.header.number else ():
                if all(kinds := set(map(column_named, row.cells))) and len(kinds) > 1:
                    self.doubt(Message("cards.maybe_header", row=row.number), row.number)
            return
        for places in (places for name, places in self._twice.items() if meaning_of(name) == "name"):
            message = Message("cards.second_table", column=self.title(places[0]), row=self.header.number)
            self.warn("second-header", message, self.header.number)
        header = self.header.number
        if self.body and not (header or self.opens_with_card):
            self.doubt(Message("cards.maybe_header", row=self.body[0].number), self.body[0].number)
        public = [row for row in self.above if not is_private(row)]
        # A lone "Back" or "Color" is more likely a card than a header under a title.
        titles = self.header.width > 1 or not {"back", "color", "suit", "count"} & {*self._kinds.values()}
        # So is "Name" under a lone word, in a list of lone words.
        lines = ["".join(row.cells) for row in (*public, self.header, *self.body)]
        titles &= self.header.width > 1 or not all(line.istitle() and line.isalpha() for line in lines)
        unprinted = [row for at, row in enumerate(public) if at >= titles or not is_bare_title(row)]
        if numbers := [row.number for row in unprinted]:
            message = Message("cards.rows_above", header=header, rows=numbers)
            is_doubt = any(
                row.width >= self.header.width
                or not is_title(row, self.header)
                or (row.number == header - 1 and {"title", "text"} <= self._kinds_in(row))
                for row in unprinted
            )
            self.warn("ambiguous-input" if is_doubt else "unprinted-rows", message, numbers[0], not is_doubt)
        if numbers := [row.number for row in self.body if row.number < header]:
            self.doubt(Message("cards.cards_above", header=header, rows=numbers), numbers[0])
        # The row just over the header may name groups of its columns.
        others = list(filter(self._is_like_header, (*self.above[:-1], *self.body)))
        starts = [row for above, row in pairwise(self.body) if row.number > above.number + 1]
        starts += (row for row in self.body[:1] if header and self._has_gaps(row))
        for row in others or filter(self._names_numbers, starts):
            self.warn("second-header", Message("cards.second_header", header=header), row.number)

    def _kinds_in(self, row: Row) -> set[str]:
        return {kind for at, kind in self._kinds.items() if row.cell(at)}

    def _sections(self) -> list[int]:
        """The rows of one cell, if the list opens with one and each heads some fuller rows."""
        lone = [at for at, row in enumerate(self.body) if row.width == 1]
        is_headed = lone[:1] == [0] and all(b - a > 1 for a, b in pairwise([*lone, len(self.body)]))
        return [self.body[at].number for at in lone] if is_headed and len(lone) > 1 else []

    def _is_on_its_side(self) -> bool:
        """Whether the first column holds usual headers, and the header no other that we know."""
        cells = [row.cell(0)[:100] for row in self.body[:ROWS_SEARCHED]]
        kinds = {"cost", "rules", "count"} & {"count" if names_quantity(c) else meaning_of(c) for c in cells}
        is_likely = len(kinds) > 1 or ("rules" in kinds and all(map(is_known, cells)) and len(cells) > 2)
        return is_likely and not any(map(is_known, self.header.cells[1:]))

    def _run_on(self) -> Iterator[Row]:
        """The rows with words and no name, if they are rare or follow a text that stops in mid-sentence."""
        names = {at for at, kind in self._kinds.items() if kind == "title"}
        nameless = {row.number for row in self.body if not any(map(row.cell, names))}
        is_rare = len(nameless) <= max(1, _RARE_SHARE * len(self.body)) < len(self.body) - 1
        for above, row in pairwise([self.header, *self.body]):
            if row.number in nameless and above.number not in nameless and self._kinds_in(row) <= {"text"}:
                texts = (above.cell(at) for at, cell in enumerate(row.cells) if cell and at in self._kinds)
                is_cut = above is not self.header and any(map(_MID_SENTENCE.search, texts))
                has_words = any(
                    any(map(str.isalpha, cell)) and vocabulary.answer(cell) is None for cell in row.cells
                )
                yield from [row] if names and has_words and (is_rare or (is_cut and row.width == 1)) else ()

    def _grouped(self) -> Iterator[int]:
        """The columns that give each type or back once, and leave the rows under it blank."""
        for at in (*self._type_places[:1], *self._backs[:1]):
            cells = [row.cell(at) for row in self.body]
            kinds = list(filter(None, cells))
            is_once = bool(cells[0]) and len(kinds) == len(set(kinds)) and 2 * len(kinds) <= len(cells)
            is_for_all = (
                at in self._backs and len(kinds) == 1 and len(cells) > 3 and names_a_picture(cells[0])
            )
            if is_once and (is_for_all or not all(cells[: len(kinds)])):
                yield at

    @cached_property
    def has_own_backs(self) -> bool:
        """Whether nearly every row has a back of its own."""
        backs = [folded(row.cell(at)) for row in self.body for at in self._backs[:1]]
        return all(backs) and 3 * len(set(backs)) > 2 * len(backs) > 2

    @property
    def has_answers(self) -> bool:
        """Whether these are flash cards. With counts, each row may be a kind of card."""
        return self.has_own_backs and self.count_at is None

    def check_backs(self, rows: Collection[int], spelt: Callable[[str], str] = str) -> None:
        """A label that is nearly another, or forgotten, marks a card. `spelt` is the same for like ones."""
        printed = (row for row in self.body if row.number in rows and not self.has_answers)
        backs = {row.number: list(filter(None, map(row.cell, self._backs))) for row in printed}
        self._check_alike(backs, spelt, "cards.similar_backs")
        by_type = defaultdict[object, list[int]](list)
        for card in (row for row in self.body if row.number in backs and self._backs):
            by_type[tuple(self.types(card)[:1])].append(card.number)
        for numbers in by_type.values():
            bare, given = [n for n in numbers if not backs[n]], {backs[n][0] for n in numbers if backs[n]}
            if len(bare) == len(given) == 1 and len(numbers) > 3:
                self.doubt(Message("cards.back_forgotten", label=given.pop()), bare[0])

    def _check_alike(
        self, labels: Mapping[int, Sequence[str]], spelt: Callable[[str], str], key: str
    ) -> None:
        """Reports one that is nearly another. `labels` are each row's, in all its languages."""
        counts = Counter(_stem_of_label(cell) for cells in labels.values() for cell in cells)
        usual = [stem for stem, count in counts.most_common(_MOST_BACKS) if stem and count > 1]
        # The first spelling and row of each, in any language.
        firsts: dict[str, tuple[str, int]] = {}
        for number, cells in labels.items():
            for cell, stem in ((cell, stem) for cell in cells if (stem := _stem_of_label(cell))):
                if counts[stem] == 1 and cell.isalpha() and LONG_WORD.fullmatch(cell):
                    # With one letter for another, it is as likely a word: Horse and House.
                    others = (one for one in usual if len(one) != len(stem) or sorted(one) == sorted(stem))
                    stem = next((other for other in others if is_slip(stem, other)), stem)
                first, row = firsts.setdefault(stem, (label := " / ".join(cells), number))
                if spelt(first) != spelt(label):
                    self.doubt(Message(key, label=label, first=first, row=row), number)

    def check_printed(
        self, rows: Collection[int], columns: Collection[int], named: Collection[str] = ()
    ) -> None:
        """Reports dates and hidden rows among these. A filter that was left on takes no card from a deck.

        Types that a condition has `named` are checked against that.
        """
        if hidden := [row.number for row in self.body if row.is_hidden and row.number in rows]:
            self.doubt(Message("cards.hidden_rows", rows=first_few(hidden, MOST_MISTAKES)))
        if struck := [row.number for row in self.body if row.number in rows and _is_struck(row)]:
            self.doubt(Message("cards.struck_rows", rows=first_few(struck)))
        kinds = {row.number: self.types(row)[:1] for row in self.body if row.number in rows}
        if {*self._type_places[:1]} & {*columns} and not any(
            kind in named for own in kinds.values() for kind in own
        ):
            self._check_alike(kinds, lambda kind: plain(folded(kind)), "cards.similar_types")
        for one, other in combinations(set(self._type_places) & set(columns), 2):
            self._check_pairs(one, other)
        if column := self._second_table(columns):
            self.doubt(Message("cards.side_by_side", column=column), self.header.number)
        for at in sorted(columns):
            cells = {row.number: row.cells[at] for row in self.body if row.cell(at) and row.number in rows}
            if len({cell[-1] for cell in cells.values() if _SIGN_LAST.fullmatch(cell)}) > 1:
                self.doubt(Message("cards.sign_last", column=self.title(at)), self.header.number)
            if (
                len(cells) > 1
                and set(cells.values()) == {"?"}
                and at in self._type_places
                and not self.worksheet.name
            ):
                self.warn(
                    "damaged-text", Message("cards.only_marks", column=self.title(at)), self.header.number
                )
            # A column of nothing but whole dates is meant to hold them.
            is_meant = all(map(_WHOLE_DATE.fullmatch, cells.values()))
            for number in [] if is_meant else [n for n, cell in cells.items() if _DATE.fullmatch(cell)][:1]:
                self.doubt(Message("cards.date_as_value", value=cells[number]), number)

    def _check_pairs(self, one: int, other: int) -> None:
        """A type that was changed in one language alone has two translations, one of which is another's."""
        if len({in_language(column_name(self.title(at)), self._languages)[0] for at in (one, other)}) == 1:
            rows = {(folded(row.cell(one)), folded(row.cell(other))): row for row in reversed(self.body)}
            firsts, seconds = (Counter(pair[at] for pair in rows if all(pair)) for at in (0, 1))
            for row in (row for pair, row in rows.items() if firsts[pair[0]] > 1 < seconds[pair[1]]):
                message = Message("cards.other_type", word=row.cell(one), other=row.cell(other))
                self.warn("stale-translation", message, row.number)

    def _second_table(self, columns: Collection[int]) -> str:
        """The header that may name other cards, if those of `columns` past the gap end in another row."""
        left, right = ([at for at in sorted(columns) if (at > self._gap) == side] for side in (False, True))
        first = self.title(right[0]) if left and right[1:] else ""
        if not first or (is_known(first) and meaning_of(first) != "name"):
            return ""
        last = self.body[-1]
        return (
            first if last.width > 1 and len({any(map(last.cell, own)) for own in (left, right)}) > 1 else ""
        )

    def _repeats_header(self, row: Row) -> bool:
        """A header is repeated where lists were pasted together. A lone word is as likely a card."""
        pairs = zip_longest(row.cells, self.header.cells, fillvalue="")
        return all(own == other for own, other in pairs) and row.width > 1

    def _is_like_header(self, row: Row) -> bool:
        """Most of its cells are headers. A sample card may have "Title" for its title, though."""
        cells, own = ([cell.lower() for cell in one.cells] for one in (row, self.header))
        moved = (cell for at, cell in enumerate(cells) if cell and [cell] != own[at : at + 1])
        names = [cell for cell in cells if (cell in COLUMNS or cell in own) and any(map(str.isalpha, cell))]
        return 2 * len(names) > max(2, row.width) and any(cell in names for cell in moved)

    def _has_gaps(self, row: Row) -> bool:
        """A header's second row leaves some cells empty, or repeats them."""
        return any(row.cell(at) in ("", cell) for at, cell in enumerate(self.header.cells))

    @cached_property
    def _of_numbers(self) -> set[int]:
        """The places of the columns that hold several numbers, and one other cell."""
        return {at for at in self.filled if len(own := self._numbers(at)) > 2 and own.count(None) == 1}

    def _names_numbers(self, row: Row) -> bool:
        """Whether it has words in several columns that otherwise hold only numbers."""
        worded = (at for at, cell in enumerate(row.cells) if len(cell) > 2 and cell.isalpha())
        return sum(at in self._of_numbers for at in worded) > 1

    def _why_broken(self, row: Row) -> Message | None:
        """A separator or a quote in a text may put a text file's cells where their author did not mean."""
        if self.worksheet.name is not None:
            return None
        for cell in row.cells:
            if isinstance(cell, OpenQuote):
                return cell.problem
        extra = row.cells[len(self.header.cells) :]
        if any(extra):
            return Message("cards.too_many_cells", found=len(row.cells), expected=len(self.header.cells))
        return self.split_cell(row) if extra else None

    def split_cell(self, row: Row, has_failed: bool = False) -> Message | None:
        """Names a text that seems to go on in the next cell. Less is needed of a row that `has_failed`."""
        # Some people type a space after every separator.
        spaces_tell = not self.header.spaced and (has_failed or len(row.spaced) < max(2, row.width - 1))
        for at, cell in enumerate(row.cells if self.worksheet.name is None else ()):
            follows_words = self._kinds.get(at - 1) in ("title", "text") and row.cells[at - 1]
            if follows_words and not names_a_picture(cell):
                is_prose = has_failed and self._kinds.get(at) in ("image", "count", "color") and " " in cell
                is_spaced = spaces_tell and at in row.spaced
                if (is_prose and cell[0].islower()) or (is_spaced and cell[:1].isalpha()):
                    return Message("cards.split_cell", start=row.cells[at - 1][-30:], rest=cell[:30])
        return None


#: For a piece with no list: one row with no cells.
NO_LIST = Table(Worksheet("", None, tuple), Findings())
NO_LIST.body.append(NO_LIST.header)


def read_table(
    path: Path,
    findings: Findings,
    encoding: str | None = None,
    worksheet: str | None = None,
    names: Collection[str] = (),
    languages: Collection[str] = (),
    header_row: int | None = None,
) -> Table:
    """Its header may have some of `names`, in any of `languages`."""

    def is_wanted(cell: str) -> bool:
        name = column_name(cell[:100])
        return name in names or in_language(name, languages)[0] in names

    worksheets = read_worksheets(path, findings, encoding, lambda cell: column_named(cell) or is_wanted(cell))
    chosen = worksheets if worksheet is None else worksheets_named(worksheets, [worksheet], findings)
    table = Table(likeliest(chosen), findings, languages, header_row, is_wanted)
    table.workbook = worksheets
    return table


def count_in(text: str) -> int:
    if vocabulary.may_be_thousands(text):
        raise PrintplayError("cards.ambiguous_count", value=text)
    count = _whole(text)
    if count is None or not 0 <= count <= MOST_CARDS:
        raise PrintplayError("cards.bad_count", value=text, limit=MOST_CARDS)
    return count


def _stem_of_label(cell: str) -> str:
    """Without its spaces and any plural's ending. A picture, a colour and a short code have none."""
    if names_a_picture(cell) or vocabulary.colour_word(cell) or sum(map(str.isalpha, cell)) < 3:
        return ""
    return re.sub(" |(s|ها)$", "", plain(folded(cell)))


def _is_struck(row: Row) -> bool:
    worded = [markup_of(cell) for cell in row.cells if any(map(str.isalpha, cell))]
    return bool(worded) and all(cell.startswith("<s>") and cell.endswith("</s>") for cell in worded)


def _number_in(cell: str) -> str:
    """A workbook's number without its format. Any other cell is as it was."""
    return general(cell.number) if isinstance(cell, NumberCell) else cell


def _whole(cell: str) -> int | None:
    """`2x` is 2."""
    return whole_number(vocabulary.plain_number(_TIMES.sub("", _number_in(cell))))


def differ(cells: Iterable[str]) -> bool:
    """Whether they hold different numbers, which are no translations of each other."""
    return len(set(map(_whole, cells)) - {None}) > 1


def _are_ids(numbers: Sequence[int | None]) -> bool:
    is_running = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    return is_running or len(set(numbers)) == len(numbers) >= _FEWEST_IDS


def _total_word(row: Row) -> str | None:
    """Its word for a sum, if it has nothing else but numbers."""
    cells = (vocabulary.plain_number(_number_in(cell)) for cell in row.cells if cell)
    words = (plain(cell) for cell in cells if not _SUM.fullmatch(cell))
    first = next(words, "")
    return first if _TOTAL.fullmatch(first) and all(word == first for word in words) else None


def _sums(row: Row, above: Sequence[Row], places: Collection[int]) -> bool:
    """Whether it has the sum of one of these columns, or the number of rows."""
    sums = {len(above)} if places else set()
    for at in places:
        numbers = [_whole(other.cell(at)) for other in above]
        # An empty count is one card, though a spreadsheet sums it as none.
        sums |= {sum(filter(None, numbers)) + empty for empty in (0, numbers.count(None))}
    return any(_whole(cell) in sums - {0, 1} for cell in row.cells)
