"""A gettext catalogue, whose `msgctxt` is the key and whose `msgid` is the English."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from gettext import c2py
from itertools import dropwhile
from pathlib import Path

from babel.messages import Catalog
from babel.messages import Message as PoEntry
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, PoFileParser, write_po
from babel.plural import PluralRule, to_gettext

from generator.design.catalogue import language_of, plain_code
from generator.design.message_files import (
    LARGEST_FILE_MB,
    MessageEntry,
    Translation,
    Updated,
    has_changed,
    refuse_stranger,
    shown_counts,
    slip,
    text_of,
)
from generator.errors import Source
from generator.findings import Findings
from generator.messages import Message
from generator.plurals import cldr_locale, counts_by_form, forms_of
from generator.read.text import decoded, read_bytes

# Babel takes any line's first and last character for quotes, so it would misread a slip in silence.
_SOUND_LINE = re.compile(r'(#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d\])?) )?"([^"\\]|\\["\\nrt])*")?')
_AFTER_KEYWORD = re.compile(r'^((?:#~ ?)?msg[\w\[\]]+)\s*(?=")')
#: gettext's record of an entry's earlier English, which Babel cannot read.
_PREVIOUS = ("#|", "#~|")
_CHARSET = re.compile(rb"Content-Type:[^\n]*charset=(?!(?i:utf|charset|ascii))([\w-]+)")
_PROJECT = "printplay messages"
_MIME = {"MIME-Version": "1.0", "Content-Transfer-Encoding": "8bit"}
_COMMENT = "# Messages of a printplay kit. Keep each word in braces as it is."
#: Starts the comment that gives the English from which a fuzzy entry was translated.
_WAS = "was: "
#: Stands for the flag of an obsolete entry, which Babel does not write.
_WAS_FUZZY = "fuzzy when it was last printed"


class _Catalog(Catalog):
    """Keeps the header as it is, and every entry, where Babel's own would merge two of one key."""

    def __init__(self, code: str) -> None:
        super().__init__(header_comment=_COMMENT, fuzzy=False)
        self.entries: list[PoEntry] = []
        self.header: dict[str, str] = {}
        self.set_plural_forms(plural_header(code))

    def __setitem__(self, id: str | tuple[str, ...] | list[str], message: PoEntry) -> None:
        if id or message.context:
            self.entries.append(message)
            return
        fields = (line.partition(":") for line in str(message.string).split("\n"))
        self.header = {name.strip(): value.strip() for name, colon, value in fields if colon}
        self.header_comment = "\n".join(f"# {line}" for line in message.user_comments) or _COMMENT
        if "INTEGER" not in self.header.get("Plural-Forms", "INTEGER"):  # A template leaves it so.
            self.set_plural_forms(self.header["Plural-Forms"])

    def __iter__(self) -> Iterator[PoEntry]:
        forms = {"Content-Type": "text/plain; charset=utf-8", "Plural-Forms": self.plural_forms}
        yield PoEntry("", "".join(f"{name}: {value}\n" for name, value in (self.header | forms).items()))
        yield from self.entries

    def set_plural_forms(self, forms: str) -> None:
        self.mime_headers = [("Plural-Forms", forms)]


class PoFile:
    def __init__(
        self, path: Path, code: str, encoding: str | None, findings: Findings, is_new: bool = False
    ) -> None:
        self._path, self._counts = path, counts_by_form(code)
        self._catalog, (language, _, region) = _Catalog(code), code.partition("_")
        self._last_comments: list[str] = []
        if is_new:
            named = f"{language}_{region.upper()}" if len(region) == 2 else code
            self._catalog.header = {"Project-Id-Version": _PROJECT, "Language": named, **_MIME}
        else:
            data = read_bytes(path, LARGEST_FILE_MB)
            stated = _CHARSET.search(data)
            self._parse(decoded(data, path, encoding or (stated and stated[1].decode()), findings))
        for named in self.languages() if code else ():
            if named.partition("_")[0] != language:
                raise slip(self._at(1), "other_language", found=named, lang=code)
        try:
            # The file's own header orders its forms, and a translator's tool may have rewritten it.
            choose = c2py(self._catalog.plural_expr)
            self._indices = {form: choose(max(counts[:2])) for form, counts in self._counts.items()}
            if "one" in self._indices:
                self._indices["one"] = choose(1)
        except (ValueError, ZeroDivisionError) as error:
            raise slip(self._at(1), "bad_header", detail=error) from error
        if not all(0 <= index < self._catalog.num_plurals <= 10 for index in self._indices.values()):
            raise slip(self._at(1), "bad_header", detail=self._catalog.plural_forms)

    def languages(self) -> list[str]:
        """The header's, without a variant such as `@formal`, if it names one by its code."""
        code = plain_code(re.split("[@.]", self._catalog.header.get("Language", ""))[0])
        return [code] if language_of(code) else []

    def translations(self) -> list[Translation]:
        return [
            Translation(key, self._forms(one), self._at(one.lineno, key), one.fuzzy, (_general(one.id),))
            for key, one in self._by_key().items()
        ]

    def originals(self) -> dict[str, tuple[str, ...]]:
        return {key: (_general(entry.id),) for key, entry in self._with_obsolete().items()}

    def rename(self, keys: Mapping[str, str]) -> None:
        for key, entry in self._with_obsolete().items():
            entry.context = keys.get(key, key)

    def _with_obsolete(self) -> dict[str, PoEntry]:
        return {str(entry.context): entry for entry in self._catalog.obsolete.values()} | self._by_key()

    def updated(self, entries: Sequence[MessageEntry], ui: str) -> Updated:
        catalog, live, outdated = self._catalog, self._by_key(), []
        if catalog.header.get("Project-Id-Version") != _PROJECT:
            refuse_stranger(self._path, live, entries)
        earlier, used = [*catalog.obsolete.values(), *live.values()], set[int]()
        old = {entry.context: entry for entry in sorted(earlier, key=_has_text)}
        catalog.entries = []
        for entry in entries:
            known = [old.pop(key) for key in (entry.key, *entry.predecessors) if key in old]
            before = next(filter(_has_text, known), known[0] if known else None)
            after = self._entry(entry, before, ui)
            if before and _has_text(before):
                was = [
                    *dropwhile(lambda line: not line.startswith(_WAS), before.auto_comments)
                ] * before.fuzzy
                if _general(before.id).split() != _general(after.id).split():
                    was = was or [_WAS + " ".join(_general(before.id).split())]
                    after.flags.add("fuzzy")
                after.auto_comments += was
                outdated += [entry.key] * bool(was)
            elif before and has_changed(_general(after.id), [_general(before.id)]):
                # It may be typed over.
                after.user_comments.append(_WAS + " ".join(_general(before.id).split()))
            elif entry.is_stale:
                after.flags.add("fuzzy")
            used.add(id(before))
            catalog.entries.append(after)
        kept = (one for one in earlier if id(one) not in used and (_has_text(one) or one.user_comments))
        catalog.obsolete = {(str(entry.context), str(entry.id)): entry for entry in kept}
        for gone in (one for one in catalog.obsolete.values() if one.fuzzy):
            gone.user_comments.append(_WAS_FUZZY)
        file = io.BytesIO()
        write_po(file, catalog, width=100)
        file.writelines(f"# {comment}\n".encode() for comment in self._last_comments)
        added = [entry.key for entry in entries if entry.key not in live]
        return Updated(file.getvalue(), added, outdated, [key for key in live if key in old])

    def _entry(self, entry: MessageEntry, before: PoEntry | None, ui: str) -> PoEntry:
        translated = before if before and _has_text(before) else None
        comments = [
            Message("languages.po_where", where=entry.where).render(ui),
            *entry.placeholders,
            Message("languages.po_room", room=entry.room).render(ui),
            "fa: " + " ".join(text_of(entry.persian, "other").split()),
        ]
        string = translated.string if translated else None
        if entry.is_counted or (translated and translated.pluralizable):
            forms = {index: form for form, index in self._indices.items()}
            if not isinstance(string, tuple | list):
                wording = string or entry.current
                string = [text_of(wording, forms.get(i, "other")) for i in range(self._catalog.num_plurals)]
            comments += [f"[{i}] {form}: {shown_counts(self._counts[form])}" for i, form in forms.items()]
            after = PoEntry((text_of(entry.english, "one"), text_of(entry.english, "other")), tuple(string))
        else:
            after = PoEntry(text_of(entry.english, "other"), string or text_of(entry.current, "other"))
        after.context, after.auto_comments = entry.key, comments
        # Babel takes "100%" for a format.
        remarks = before.user_comments if before else []
        after.flags = {"fuzzy"} if translated and (translated.fuzzy or _WAS_FUZZY in remarks) else set()
        after.user_comments = [remark for remark in remarks if remark != _WAS_FUZZY]
        return after

    def _parse(self, text: str) -> None:
        typed = (_AFTER_KEYWORD.sub(r"\1 ", line.strip()) for line in text.split("\n"))
        lines = ["" if line.startswith(_PREVIOUS) else line for line in typed]
        for number, line in enumerate(lines, 1):
            if not _SOUND_LINE.fullmatch(line):
                raise slip(self._at(number), "bad_line")
        # Babel drops the comments that no entry follows.
        while lines and re.fullmatch(r"(#([^~].*)?)?", lines[-1]):
            if comment := lines.pop()[1:].strip():
                self._last_comments.insert(0, comment)
        try:
            PoFileParser(self._catalog, abort_invalid=True).parse(lines)
        except PoFileError as error:
            raise slip(self._at(error.lineno + 1), "bad_entry") from error
        except (ValueError, LookupError) as error:
            raise slip(self._at(1), "bad_header", detail=error) from error

    def _by_key(self) -> dict[str, PoEntry]:
        entries: dict[str, PoEntry] = {}
        for entry in self._catalog.entries:
            if not entry.context:
                raise slip(self._at(entry.lineno), "no_context")
            if (first := entries.setdefault(entry.context, entry)) is not entry:
                raise slip(self._at(entry.lineno), "twice", key=entry.context, first=first.lineno)
        return entries

    def _forms(self, entry: PoEntry) -> Mapping[str, str]:
        if isinstance(entry.string, tuple | list):
            return {form: entry.string[index] for form, index in self._indices.items()}
        return forms_of(entry.string or "")

    def _at(self, line: int | None, key: str = "") -> Source:
        return Source(str(self._path), key=key, line=line or 1)


def plural_header(code: str) -> str:
    """`Plural-Forms` as gettext's tools usually have it, unless CLDR draws other lines between counts."""
    forms, locale = counts_by_form(code), cldr_locale(code)
    if locale is None or code == "fa":
        return "nplurals=2; plural=(n != 1);"
    usual = get_plural(locale)
    choose = c2py(usual.plural_expr)
    if sorted(sorted(set(map(choose, counts))) for counts in forms.values()) == [
        [index] for index in range(usual.num_plurals)
    ]:
        return usual.plural_forms
    return to_gettext(PluralRule({f: rule for f, rule in locale.plural_form.rules.items() if f in forms}))


def _has_text(entry: PoEntry) -> bool:
    return any(entry.string or ())


def _general(english: str | Sequence[str]) -> str:
    return english if isinstance(english, str) else english[-1]
