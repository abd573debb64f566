"""Reprints: a record of what each part has on paper, and which of its pieces now print differently."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from generator.checks.fingerprints import PRINTS_FORMAT, digest
from generator.components.parts import Part, Sheets, Stack
from generator.design.options import Options, as_typed
from generator.errors import PrintplayError
from generator.findings import Finding, Place
from generator.messages import Message, first_few
from generator.press.folder import MANIFEST, read_manifest
from generator.press.orders import ids_of
from generator.scene.pages import Lazy

_PIECES_NAMED = 30
#: Follows a part's name in the record of its backs alone.
_BACKS = "/backs"
#: The options that can change what a card prints, or how many there are; and those for other parts too.
_OF_CARDS = ("copies", "rules", "ink", "card", "bleed", "cmyk", "icc", "font", "encoding", "picture_bleed")
_OF_ANY_PART = (*_OF_CARDS, "paper", "margin", "sleeve", "two_up", "booklet", "back_offset", "cutter")


class Print(NamedTuple):
    """One copy of what is printed again as a whole: a card, a cut-out page, one of a series, or a book."""

    id: str
    hash: str
    #: What players call it, if it has a name of its own.
    title: str = ""


class Record(NamedTuple):
    """What is on paper of one part in one language."""

    #: `None` if the build that printed it kept no record that can be compared.
    prints: Sequence[Print] | None = ()
    #: Its `shaping_options`, if they are known.
    options: str | None = None
    #: A digest of the record that it was reprinted from, if any.
    since: str = ""
    #: The design's `colours_of` it.
    colours: Mapping[str, str] = {}


#: By part and language.
OnPaper = Mapping[tuple[str, str], Record]


def on_paper_of(manifest: Mapping[str, Any]) -> OnPaper:
    """An older manifest has files, but no record."""
    with suppress(KeyError, TypeError, ValueError):
        return {(record["part"], record["lang"]): _record_in(record) for record in manifest["on_paper"]}
    return dict.fromkeys(((entry["part"], entry["lang"]) for entry in manifest["files"]), Record(None))


def _record_in(record: Mapping[str, Any]) -> Record:
    if record["format"] != PRINTS_FORMAT or record["pieces"] is None:
        return Record(None)
    prints = [Print(*map(str, piece)) for piece in record["pieces"]]
    return Record(prints, record.get("options"), record.get("since", ""), dict(record.get("colours", {})))


def as_json(on_paper: OnPaper) -> list[dict[str, Any]]:
    return [
        {"part": part, "lang": lang, "format": PRINTS_FORMAT, "options": options, "pieces": prints}
        | {key: value for key, value in (("since", since), ("colours", colours)) if value}
        for (part, lang), (prints, options, since, colours) in sorted(on_paper.items())
    ]


def handed_on(earlier: OnPaper, kept: OnPaper) -> OnPaper:
    """A folder's `kept` records give way to `earlier`, but for those that were reprinted from it."""
    reprinted = {
        key: one for key, one in kept.items() if one.since == digest(str(earlier.get(key, Record())))
    }
    return {**kept, **earlier, **reprinted}


def shaping_options(options: Options, is_deck: bool) -> str:
    """As they would be typed."""
    given = ((name, getattr(options, name)) for name in (_OF_CARDS if is_deck else _OF_ANY_PART))
    return " ".join(as_typed(name, value) for name, value in given if value != getattr(Options(), name))


def on_other_options(earlier: OnPaper, now: OnPaper) -> Iterator[Message]:
    """If parts that differ from the paper were printed under other options, which may be all the cause."""
    parts = defaultdict[tuple[str | None, ...], dict[str, None]](dict)
    for key, (prints, own, *_) in now.items():
        before, its, *_ = earlier.get(key, Record())
        if before and prints and its not in (None, own) and _hashes(before) != _hashes(prints):
            parts[its, own][key[0]] = None
    for both, names in parts.items():
        was, given = (typed or Message("press.usual_options") for typed in both)
        yield Message("press.other_options", parts=list(names), before=was, now=given)


def on_other_colours(earlier: OnPaper, now: OnPaper) -> Iterator[Finding]:
    """For a few cards that are to join a printed deck."""
    for key, record in now.items():
        old = earlier.get(key, Record()).colours
        if names := [name for name, colour in record.colours.items() if old.get(name, colour) != colour]:
            message = Message("press.other_colours", names=first_few(names))
            yield Finding("ambiguous-input", message, Place(*key).describe(), cause=key[0])


def _by_name(prints: Sequence[Print]) -> dict[str, Print]:
    """An id alone counts only among those that were chosen."""
    return dict(zip(ids_of(f"{p.id.partition('#')[0]} {p.title}" for p in prints), prints, strict=True))


def _hashes(prints: Sequence[Print]) -> Counter[str]:
    return Counter(piece.hash for piece in prints)


def read_on_paper(path: Path) -> OnPaper:
    """From a manifest, or the folder that holds one."""
    path = path / MANIFEST if path.is_dir() else path
    try:
        return on_paper_of(read_manifest(path))
    except ValueError as error:
        raise PrintplayError("press.not_a_manifest", path=path) from error


def record_of(on_paper: OnPaper, part: str, lang: str, of_backs: bool) -> Record:
    """A part's backs have a record of their own once its two sides have been printed apart."""
    whole = on_paper.get((part, lang), Record())
    return on_paper.get((part + _BACKS, lang), whole) if of_backs else whole


def put_on_paper(
    on_paper: dict[tuple[str, str], Record], key: tuple[str, str], new: Record, side: str, is_chosen: bool
) -> None:
    """`side` may be `fronts` or `backs`. Pieces that `--only` has chosen take their places among the rest."""
    old, backs = record_of(on_paper, *key, side == "backs"), (key[0] + _BACKS, key[1])
    if is_chosen and old.prints is not None:
        known = _hashes(old.prints)
        pieces = _by_name(old.prints) | {
            k: p for k, p in _by_name(new.prints or ()).items() if p.hash not in known
        }
        options = new.options if old.options is None else old.options
        new = Record(list(pieces.values()), options, colours={**new.colours, **old.colours})
    elif is_chosen:
        return
    if side == "fronts" and old.prints and old.prints != new.prints:
        on_paper.setdefault(backs, old)
    elif side not in ("fronts", "backs") and not is_chosen:
        on_paper.pop(backs, None)
    on_paper[backs if side == "backs" else key] = new


def gone_parts(earlier: OnPaper, parts: Collection[str], langs: Collection[str]) -> OnPaper:
    return {
        (part, lang): record
        for (part, lang), record in earlier.items()
        if record.prints and lang in langs and part.removesuffix(_BACKS) not in parts
    }


def on_removed(gone: OnPaper) -> Iterator[Finding]:
    for key, record in gone.items():
        yield Finding("changes", compared(record.prints, ())[1], Place(*key).describe(), is_note=True)


def units_of(part: Sheets) -> list[range]:
    """The pages of each `Print` in one copy of the part."""
    count = len(part.pages)
    size = 1 + part.two_sided if part.is_series or part.is_cut_out else max(1, count)
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def narrowed(part: Part, kept: Sequence[int]) -> tuple[Part, int]:
    """What is left of `part` with only the `kept` of its `Print`s, and how many copies of that to print."""
    if isinstance(part, Stack):
        return part._replace(pieces=[part.pieces[index % len(part.pieces)] for index in kept]), 1
    if len(units := units_of(part)) == 1:
        return part, len(kept)
    pages = [page for index in kept for page in units[index % len(units)]]
    names = [part.names[index % len(units)] for index in kept if part.names]
    return part._replace(pages=Lazy(len(pages), lambda index: part.pages[pages[index]]), names=names), 1


def compared(earlier: Sequence[Print] | None, now: Sequence[Print]) -> tuple[list[int], Message]:
    """The places in `now` of those that `earlier` lacks, and what has changed. Moving is no change."""
    if earlier is None:
        return list(range(len(now))), Message("press.cannot_compare")
    gone, new = _unmatched(earlier, now), _unmatched(now, earlier)
    changed: list[int] = []
    # A new piece is a changed one if one that has gone had its title, or else stood in its place.
    for before, after in ((_titles(earlier), _titles(now)), (_places(gone), _places(new))):
        waiting: defaultdict[object, list[int]] = defaultdict(list)
        for index in reversed(gone):
            waiting[before[index]].append(index)
        pairs = {index: waiting[after[index]].pop() for index in new if waiting[after[index]]}
        changed += pairs
        gone, new = sorted(set(gone) - set(pairs.values())), [index for index in new if index not in pairs]
    kinds = {"added": (now, new), "changed": (now, sorted(changed)), "removed": (earlier, gone)}
    said = [
        Message(f"press.{kind}", count=len(indices), pieces=_named([prints[index] for index in indices]))
        for kind, (prints, indices) in kinds.items()
        if indices
    ]
    summary = Message("press.changes", changes=said) if said else Message("press.unchanged")
    return sorted([*changed, *new]), summary


def _unmatched(prints: Sequence[Print], others: Sequence[Print]) -> list[int]:
    spare, unmatched = _hashes(others), []
    for index, piece in enumerate(prints):
        spare[piece.hash] -= 1
        if spare[piece.hash] < 0:
            unmatched.append(index)
    return unmatched


def _titles(prints: Sequence[Print]) -> dict[int, object]:
    return {index: piece.title or piece.id.rpartition("#")[0] for index, piece in enumerate(prints)}


def _places(unmatched: Sequence[int]) -> dict[int, object]:
    """For each of the unmatched, how many matched pieces come before it."""
    return {index: index - count for count, index in enumerate(unmatched)}


def _named(prints: Sequence[Print]) -> object:
    counts = Counter(_titles(prints).values())
    names = [Message("press.several", title=name, count=n) if n > 1 else name for name, n in counts.items()]
    return first_few(names, _PIECES_NAMED)
