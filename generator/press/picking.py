"""The names of pieces: their ids, and which of them `--only` picks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.messages import nearest
from generator.read.spelling import persian_letters

#: Persian is typed with or without its vowel marks, and with a space, a half-space or neither.
_OPTIONAL = re.compile("[\u0640\u064b-\u0655\u200c]| (?=[\u0620-\u06cc])")
_NAMES_SHOWN = 30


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
