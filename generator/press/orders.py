"""What the options ask for: which parts of which kits, in which languages, and which pieces, by name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import Any, NamedTuple

from generator.components.edition import Edition
from generator.design.catalogue import bundled_languages, language_of, plain_code
from generator.design.languages import NO_MESSAGES_FILE, list_in_languages
from generator.design.model import Design
from generator.design.options import Options, choose
from generator.digits import latin_digits
from generator.errors import BadBoard, DoesNotFit, PrintplayError
from generator.games.game import Game
from generator.messages import nearest
from generator.read.spelling import persian_letters
from generator.targets import game_of, under_rules

USUAL_LANGUAGES = ("en", "fa")

#: Persian is typed with or without its vowel marks, and with a space, a half-space or neither.
_OPTIONAL = re.compile("[\u0640\u064b-\u0655\u200c]| (?=[\u0620-\u06cc])")
_NAMES_SHOWN = 30


class Order(NamedTuple):
    #: With only the parts that are wanted.
    game: Game[Any]
    design: Design
    langs: tuple[str, ...]
    #: The kit's parts that are not wanted this time.
    left_out: Sequence[str] = ()


def orders_for(designs: Sequence[Design], options: Options) -> list[Order]:
    """A kit that has none of the parts asked for is left out. A part that no kit has is an error."""
    named: dict[str, Design] = {}
    for design in designs:
        if named.setdefault(design.name.casefold(), design) != design:
            raise PrintplayError("press.same_name", name=design.name)
    games = [(game_of(design), design) for design in named.values()]
    known = list(dict.fromkeys(part for game, design in games for part in game.parts_of(design)))
    wanted = [choose("--part", part, known) for part in options.part] or known
    orders = []
    for game, design in games:
        if parts := {name: draw for name, draw in game.parts_of(design).items() if name in wanted}:
            ruled = under_rules(design, options.rules)
            if file := design.list_file:
                ruled = list_in_languages(ruled, file, options.lang, options.encoding)
            langs, left_out = languages_for(ruled, options), [name for name in known if name not in parts]
            orders.append(Order(replace(game, parts=parts, more_parts=None), ruled, langs, left_out))
    return _picked_from(orders, options) if options.only else orders


def _picked_from(orders: Sequence[Order], options: Options) -> list[Order]:
    """With the parts that `--only` names or has a piece of, and any of `--part` that is no deck."""
    decks = [(n, name) for n, (game, design, *_) in enumerate(orders) for name in game.decks_of(design)]
    parts = [(n, name) for n, order in enumerate(orders) for name in order.game.parts]
    words = [word for word in options.only if word not in (name for _, name in parts)]
    known: dict[tuple[int, str], Sequence[Sequence[str]]] = {}
    # A deck's cards come first, and nearly always spare us drawing the other parts.
    for is_deck in (True, False):
        for n, name in (part for part in parts if (part in decks) == is_deck):
            game, design, langs, _ = orders[n]
            with suppress(DoesNotFit, BadBoard):
                known[n, name] = game.parts[name](Edition(design, options, langs[0])).names
        try:
            picked([one for names in known.values() for one in names], words, strict=True)
            if not any(word.lower().startswith("row-") for word in words):  # Every list has rows.
                break
        except PrintplayError as error:
            if not is_deck:
                raise error if any(known.values()) else PrintplayError("press.only_needs_cards") from None

    def is_picked(part: tuple[int, str]) -> bool:
        is_asked_for = part[1] in options.only or (bool(options.part) and part not in decks)
        return is_asked_for or bool(picked(known.get(part, ()), options.only))

    kept = []
    for n, order in enumerate(orders):
        if own := {name: draw for name, draw in order.game.parts.items() if is_picked((n, name))}:
            left_out = [*order.left_out, *(name for name in order.game.parts if name not in own)]
            kept.append(order._replace(game=replace(order.game, parts=own), left_out=left_out))
    return kept


def languages_for(design: Design, options: Options) -> tuple[str, ...]:
    """Those asked for, or else the usual two and any that the design adds."""
    for finding in design.findings:
        if finding.code == NO_MESSAGES_FILE:
            raise PrintplayError("design.at", place=finding.where, problem=finding.message)
    codes = list(design.languages)
    choices = [*codes, "+".join(USUAL_LANGUAGES)]
    langs = tuple(dict.fromkeys(map(plain_code, options.lang)))
    for lang in langs:
        if lang not in codes and language_of(lang):
            raise PrintplayError("languages.not_added", lang=lang, choices=choices)
        if lang not in map("+".join, permutations(codes, 2)):
            choose("--lang", lang, choices)
    return langs or (*USUAL_LANGUAGES, *(code for code in codes if code not in bundled_languages()))


def ids_of(names: Iterable[str]) -> Iterator[str]:
    """`wolf#1`, `wolf#2` and so on."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield f"{name}#{seen[name]}"


def picked(names: Sequence[Sequence[str]], only: Sequence[str], strict: bool = False) -> list[int]:
    """The places of the pieces that `only` names. A piece's first name comes before one other's alias.

    Any name may end in `#2`, for the second piece that has it. `strict` refuses an unknown name.
    """
    if not only:
        return []
    own, aliases = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    for index, (name, *others) in enumerate(names):
        own[_plain(name)].append(index)
        for alias in set(map(_plain, others)):
            aliases[alias].append(index)
    kinds = {name: places for name, places in aliases.items() if len({names[at][0] for at in places}) > 1}
    known, wanted, words = {**aliases, **own}, set[int](), list(only)
    known |= {name: sorted({*places, *own.get(name, ())}) for name, places in kinds.items()}

    def found(count: int) -> list[int]:
        name, _, copy = (whole := _plain(",".join(words[:count]))).rpartition("#")
        place = int(copy) if copy.isdecimal() and len(copy) < 9 else 0
        return known.get(whole) or known.get(name, [])[place - 1 : place]

    while words:
        # A title with a comma in it has come as several words.
        count = next(filter(found, range(len(words), 0, -1)), 0)
        if strict and not count:
            # A hint that only lists some names takes them from all over the deck.
            firsts = [its[0] for its in names[:: len(names) // _NAMES_SHOWN + 1]]
            hint = nearest(words[0], dict.fromkeys([*firsts, *(name for its in names for name in its)]))
            raise PrintplayError("press.unknown_card", card=words[0], hint=hint)
        wanted.update(found(count or 1))
        del words[: count or 1]
    return sorted(wanted)


def _plain(name: str) -> str:
    words = " ".join(persian_letters(latin_digits(name)).casefold().split())
    words = re.sub(r"(?<=[^\W\d])-(?=\w)", " ", words)
    return _OPTIONAL.sub("", re.sub(" ?[,،] ?", ",", words))
