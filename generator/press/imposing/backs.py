"""Which of a source's pages or pictures are backs, and whose. One that may be a card is printed as a card."""

import re
from collections.abc import Collection, Container, Sequence
from filecmp import cmp
from pathlib import Path

from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.findings import Findings
from generator.messages import first_few
from generator.press.imposing.model import PdfCard, ReadyFace, Request, Sides, doubt, note
from generator.projects.lists.vocabulary import says_how_many
from generator.read.pictures import PictureFile
from generator.read.spelling import persian_letters

_BACK_WORDS = {"back", "backs", "backside", "cardback", "verso", "dorso", "rückseite", "پشت", "پشتکارت"}
_BACK_WORDS |= {"posht", "poshte"}
_FRONT_WORDS = {"front", "face", "رو", "روی"}
#: They tell no card from another.
_IDLE_WORDS = {"card", "cards", "deck", "کارت", "ها"}
_WORD_BREAK = re.compile(r"[-_ .,()\[\]\u200c]+|(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)")
#: With a hyphen or an underscore, the word is no part of a title such as "Fall Back".
_MARKED_AS_BACK = re.compile(r".*[-_.](back|پشت)", re.IGNORECASE)
#: The Persian for a turtle and a hedgehog ends in "back".
_ANIMAL = re.compile("(?i)(لاک|خار|la+k|kha+r)[\u200c _-](پشت|posht)")
#: Even pages that repeat this often on average are backs. Fewer may be copies of a card.
_CARDS_A_BACK = 4

_Name = tuple[str, ...]


def in_turn(sources: Sequence[Sequence[ReadyFace]], request: Request, findings: Findings) -> list[Sides]:
    """The sources are one sequence, unless each has the same page where `--backs` looks for the one back."""
    if request.backs in ("first", "last") and sources[1:] and all(faces[1:] for faces in sources):
        ends = [faces[-(request.backs == "last")] for faces in sources]
        if len({face.look if isinstance(face, PdfCard) else face for face in ends}) == 1:
            return [pair for faces in sources for pair in as_told(faces, request)]
        findings.add(doubt(request.sources[0], "one_back_for_all", backs=request.backs))
    return as_told([face for faces in sources for face in faces], request)


def as_told(faces: Sequence[ReadyFace], request: Request) -> list[Sides]:
    """Each front with the back that `--backs` gives it, unless `--back` replaces that."""
    where = request.backs
    if where == "none":
        return [(face, None) for face in faces]
    if len(faces) < 2 or (where == "alternate" and len(faces) % 2):
        raise PrintplayError("impose.unpaired", file=request.sources[0], count=len(faces), backs=where)
    if where == "alternate":
        fronts, backs = faces[::2], faces[1::2]
    else:
        back, *fronts = faces if where == "first" else (faces[-1], *faces[:-1])
        backs = [back] * len(fronts)
    return [(front, None if request.back else back) for front, back in zip(fronts, backs, strict=True)]


def by_pattern(pages: Sequence[PdfCard], request: Request, findings: Findings) -> list[Sides]:
    """Every second page is a back if the file says so, or if those pages repeat as only backs do."""
    first, pairs = pages[0].page, len(pages) // 2
    fronts, backs = ({page.look for page in pages[start::2]} for start in (0, 1))
    is_even = len(pages) % 2 == 0
    is_duplex = is_even and bool(first.flip) and all(front.page.number % 2 for front in pages[::2])
    alternates = is_even and not fronts & backs
    if first.own_title is not None:
        # Our sheets say if they are two-sided, and our single cards nearly always have backs.
        may_be = alternates and not request.sheeting
        is_sure = is_duplex or (may_be and len(backs) < pairs)
    else:
        repeats = alternates and (len(backs) < len(fronts) or len(backs) == 1 < pairs)
        is_likely = is_duplex or (repeats and pairs >= _CARDS_A_BACK * len(backs))
        # Whoever gives a back has most likely a file of fronts.
        is_sure, may_be = is_likely and not request.back, is_likely or (repeats and not request.back)
    # A cover, or a last page of credits, leaves one back on every second page all the same.
    for repeated, others in ((pages[2::2], backs - fronts), (pages[1::2], fronts - backs)):
        may_be |= len(pages) > 4 and len({page.look for page in repeated}) == 1 < len(others)
    halves = [len({page.look for page in half}) for half in (pages[:pairs], pages[pairs:])]
    if is_sure:
        findings.add(note(first.file, "pages_alternate"))
    elif may_be:
        findings.add(doubt(first.file, "pages_may_alternate"))
    elif is_even and pairs > 1 and not request.back and halves == [pairs, 1]:
        findings.add(doubt(first.file, "backs_may_follow", last=str(pairs + 1)))
    return as_told(pages, request._replace(backs="alternate" if is_sure else "none"))


def says_back(filename: str) -> bool:
    return _says(filename, _BACK_WORDS)


def is_back_name(filename: str) -> bool:
    """Whether a file is named as every card's back, such as `back.png` or `Card Back.jpg`."""
    return says_back(filename) and not _card_of(filename)


def by_name(files: Sequence[PictureFile], request: Request, findings: Findings) -> list[Sides]:
    named = [file for file in files if says_back(file.name)]
    cards = {_card_of(file.name): file for file in files if not says_back(file.name)}
    backs = {_card_of(file.name): file for file in reversed(named)}
    is_all_paired = len(cards) > 1 and cards.keys() <= backs.keys()
    own = {
        card: back
        for card, back in backs.items()
        if card
        and card in cards
        and (
            is_all_paired
            or _MARKED_AS_BACK.fullmatch(Path(back.name).stem)
            or _says(cards[card].name, _FRONT_WORDS)
        )
    }
    # `back`, or `forest-back` beside `forest-01` and `forest-02`.
    shared = (card for card in sorted(backs, key=len) if card not in cards or not card)
    # With a space, `Strike Back` beside `Strike 1` may as well be a card.
    shared = (card for card in shared if not card or " " not in backs[card].name)
    common = next((backs[start] for start in shared if _is_series(start, cards)), None)
    taken, folder = {common, *own.values()}, files[0].path.parent
    if common and not request.back:
        findings.add(note(folder, "common_back", picture=common.name))
    if own:
        findings.add(note(folder, "own_backs", count=len(own), picture=[*own.values()][-1].name))
    if unsure := [file.name for file in named if file not in taken] if named else _second_of_pairs(files):
        findings.add(doubt(folder, "may_be_backs", pictures=first_few(unsure)))
    if counted := [file.name for file in files if says_how_many(Path(file.name).stem)]:
        findings.add(doubt(folder, "may_be_counts", pictures=first_few(counted)))
    spare = None if request.back else common
    return [(file, own.get(_card_of(file.name), spare)) for file in files if file not in taken]


def _second_of_pairs(files: Sequence[PictureFile]) -> list[str]:
    """If those are one picture, or every name comes twice with the same two endings, as `1a` and `1b` do."""
    if files[3:] and all(cmp(files[1].path, file.path, False) == at % 2 for at, file in enumerate(files)):
        return [file.name for file in files[1::2]]
    names = [tuple(_words(re.sub(r"(?<=\d)(?=[^\W\d])", " ", file.name)) or [""]) for file in files]
    stems = {name[:-1] for name in names} - {()}
    stems = stems.intersection(names) or stems
    endings = {"" if name in stems else name[-1] for name in names}
    are_pairs = len(endings) == 2 <= len(stems) == len(files) / 2 and not any(map(str.isdigit, endings))
    # `orc_red` and `orc_blue` are two cards.
    are_sides = any(len(word) < 2 or word in _FRONT_WORDS for word in endings)
    is_counted = all(stem[-1].isdigit() for stem in stems)
    return [file.name for file in files[1::2]] if are_pairs and (are_sides or is_counted) else []


def _is_series(start: _Name, cards: Collection[_Name]) -> bool:
    """Whether they all start so. A few that go on in words may be `go-left` and `go-right` of `go-back`."""
    is_plain = not start or len(cards) > _CARDS_A_BACK or all(card and card[-1].isdigit() for card in cards)
    return is_plain and all(card[: len(start)] == start for card in cards)


def with_backs(
    cards: Sequence[Sides], backs: Sequence[ReadyFace], file: Path, findings: Findings
) -> list[Sides]:
    """The backs of `--back`: one for all, or one each, by name or else in order. A card's own back stays."""
    names = [_card_of(front.name) if isinstance(front, PictureFile) else None for front, _ in cards]
    pictures, known = [back for back in backs if isinstance(back, PictureFile)], set(names)
    named = {_card_in(_card_of(back.name), known): back for back in pictures}
    named |= {_card_of(back.name): back for back in pictures if _card_of(back.name) in known}
    given: Sequence[ReadyFace | None]
    if len(backs) == 1:
        given = [backs[0]] * len(cards)
    elif any(name in named for name in names):
        given = [named.get(name or (), named.get(())) for name in names]
        taken = {*given, named.get(())}
        if spare := [back.name for back in pictures if back not in taken]:
            findings.add(doubt(file, "spare_backs", pictures=first_few(spare)))
    elif len(backs) == len(cards):
        given = _in_step_with_pages([front for front, _ in cards], backs)
        if pictures and names[0] and not _are_in_step(names, [_card_of(back.name) for back in pictures]):
            findings.add(doubt(file, "backs_in_order", back=pictures[0].name, front=" ".join(names[0])))
    else:
        raise PrintplayError("impose.back_count", file=file, backs=len(backs), cards=len(cards))
    return [(front, own or back) for (front, own), back in zip(cards, given, strict=True)]


def _in_step_with_pages(fronts: Sequence[ReadyFace], backs: Sequence[ReadyFace]) -> Sequence[ReadyFace]:
    """Backs follow the order of the fronts in their files, which `--pages 3,1,2` changes."""
    pages = [front.page for front in fronts if isinstance(front, PdfCard)]
    files = list(dict.fromkeys(page.file for page in pages))
    order = sorted(range(len(pages)), key=lambda at: (files.index(pages[at].file), pages[at].number))
    by_front = dict(zip(order, backs, strict=False))
    return [by_front[at] for at in range(len(pages))] if len(pages) == len(fronts) else backs


def _are_in_step(fronts: Sequence[_Name | None], backs: Sequence[_Name]) -> bool:
    """Numbers give an order, unless one side skips some. Other names give only an alphabet."""
    steps = set()
    for front, back in zip(fronts, backs, strict=False):
        own, its = ([int(word) for word in name or () if word.isdecimal()] for name in (front, back))
        steps.add(its[-1] - own[-1] if its and own else None)
    return len(steps) == 1 and None not in steps


def _card_in(name: _Name, cards: Container[object]) -> _Name:
    """The longest of `cards` that a back's name holds, as `wolf-verso` holds `wolf`; or else that name."""
    runs = (name[at : at + size] for size in range(len(name), 0, -1) for at in range(len(name) - size + 1))
    return next((run for run in runs if run in cards), name)


def _words(filename: str) -> list[str]:
    stem = re.sub(r"^-(?=\d)", "minus", persian_letters(latin_digits(Path(filename).stem)))
    stem = _ANIMAL.sub(r"\1\2", stem)
    return [word.casefold().lstrip("0") or "0" for word in _WORD_BREAK.split(stem) if word]


def _says(filename: str, side_words: set[str]) -> bool:
    return not side_words.isdisjoint(_words(filename))


def _card_of(filename: str) -> _Name:
    """The same for `wolf.png`, `Wolf Front.png` and `back_wolf.png`."""
    return tuple(word for word in _words(filename) if word not in _BACK_WORDS | _FRONT_WORDS | _IDLE_WORDS)
