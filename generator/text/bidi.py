"""The Unicode bidirectional algorithm (UAX #9), as far as embedding levels, and a paragraph's direction.

Rule names are the standard's.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from unicodedata import bidirectional

#: Stands in the text for an inline icon.
ICON = "\ufffc"
_DEEPEST_LEVEL = 125
_DEEPEST_BRACKETS = 63
_ISOLATES = ("LRI", "RLI", "FSI")
_REMOVED = frozenset(("RLE", "LRE", "RLO", "LRO", "PDF", "BN"))
_EXPLICIT = frozenset((*_ISOLATES, "PDI", "RLE", "LRE", "RLO", "LRO", "PDF"))
_NEUTRAL = frozenset(("B", "S", "WS", "ON", *_ISOLATES, "PDI"))
#: BidiBrackets.txt, but for the angle brackets that `_CANONICAL` maps to their equivalents.
_PAIRS = (
    "()[]{}༺༻༼༽᚛᚜⁅⁆⁽⁾₍₎⌈⌉⌊⌋❨❩❪❫❬❭❮❯❰❱❲❳❴❵⟅⟆⟦⟧⟨⟩⟪⟫⟬⟭⟮⟯⦃⦄⦅⦆⦇⦈⦉⦊⦋⦌⦍⦐⦏⦎⦑⦒⦓⦔⦕⦖⦗⦘⧘⧙⧚⧛⧼⧽"
    "⸢⸣⸤⸥⸦⸧⸨⸩⹕⹖⹗⹘⹙⹚⹛⹜〈〉《》「」『』【】〔〕〖〗〘〙〚〛﹙﹚﹛﹜﹝﹞（）［］｛｝｟｠｢｣"
)
_CANONICAL = {0x2329: 0x3008, 0x232A: 0x3009}
_CLOSING = dict(zip(_PAIRS[::2], _PAIRS[1::2], strict=True))
#: The first character that was met of each kind, which stands for all the others.
_FIRST_OF_KIND: dict[str, str] = {}
#: Quick tests of whether a text may have a letter of each direction.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")
_LEFT_TO_RIGHT = re.compile("[^\\W\\d\u0590-\u08ff]")
#: These are not mirrored, so they point at what follows them only in a line that runs from the left.
RIGHT_ARROWS, _BACKWARD = "→⇒⇨⟶⟹↦➡►▶➔➜➝➞⮕➤", "←⇐⇦⟵⟸↤⬅◄◀"
#: A line with no words runs from the left if it has a sum, a forward arrow, or a pattern of signs.
_ARROW_OR_SUM = re.compile(
    rf"[{RIGHT_ARROWS}√]|[\d²³⁴-⁹□?؟)](?![-–] )\s*[-–+−×÷*/=<>:^]\s*[\d□?؟(]|[\d)] [-+−×÷] "
    r"|\(\d+, ?\d|\S/\S|[←-⇿▀-◿⬅-⬜] ?[←-⇿▀-◿⬅-⬜]"
)
ARROWS = RIGHT_ARROWS + _BACKWARD
#: A line of icons is no sum, but a sentence, unless each number of a pair has its own icon.
_FORWARD = re.compile(rf"[{RIGHT_ARROWS}]|{ICON} ?\d+ ?[/:] ?\d+ ?{ICON}")
#: Persian borrows such as `HP` as they are.
_CODE = re.compile(r"\b[A-Z]{1,3}\b")
#: Those that have no twin turn into the plainest.
TURNED_ARROWS = str.maketrans(
    ARROWS, _BACKWARD.ljust(len(RIGHT_ARROWS), "←") + RIGHT_ARROWS[: len(_BACKWARD)]
)
_DIRECTION_MARKS = ("\u200e", "\u200f")
#: What has been given a direction of its own, and what is only cited.
_FENCED = re.compile("[\u2066-\u2068][^\u2066-\u2069]*\u2069|[\u202a\u202b][^\u202a-\u202c]*\u202c")
_QUOTED = re.compile(r'«[^«»]*»|“[^“”]*”|"[^"]*"|\([^()]*\)')
#: A paragraph with more than this share of its words in the other direction is in another language.
_MOSTLY = 0.75
_STRONG = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def is_rtl(text: str) -> bool | None:
    """The direction of the first strong letter outside isolates (P2), or `None` if there is none."""
    depth = 0
    for kind in map(bidirectional, text):
        if kind in _ISOLATES:
            depth += 1
        elif kind == "PDI":
            depth = max(0, depth - 1)
        elif not depth and kind in ("L", "R", "AL"):
            return kind != "L"
    return None


def runs_rtl(text: str, language_rtl: bool) -> bool:
    """The direction of a paragraph in a language: that language's, unless its words are plainly another's.

    Its first letter does not settle it, since a Persian sentence may open with `HP` or `d6`.
    """
    if text.startswith(_DIRECTION_MARKS):
        return bool(is_rtl(text))
    if (_FORWARD if ICON in text else _ARROW_OR_SUM).search(text) and is_rtl(text.replace("؟", "?")) is None:
        return False
    if not (_LEFT_TO_RIGHT if language_rtl else _RIGHT_TO_LEFT).search(text):
        return language_rtl
    words = _CODE.sub("", text) if language_rtl and ("←" in text or _RIGHT_TO_LEFT.search(text)) else text
    against = [rtl != language_rtl for rtl in word_directions(words)]
    share = sum(against) / len(against) if against else 0
    if language_rtl and text.endswith("؟") and not all(against):
        return True
    return language_rtl != (share > _MOSTLY or (share > 1 / 2 and against[0] and against[-1]))


def word_directions(text: str) -> list[bool]:
    """Whether each word runs right to left. Quotations count only where there is nothing else."""
    text = _FENCED.sub(" ", text).replace("؟", "?")
    for words in (_QUOTED.sub(" ", text), text):
        if found := [rtl for rtl in map(is_rtl, words.split()) if rtl is not None]:
            break
    return found


def levels(text: str, rtl: bool) -> list[int]:
    """The level of each character of one paragraph: odd levels run right to left."""
    base = int(rtl)
    present = set(map(bidirectional, set(text)))
    if present.isdisjoint(_EXPLICIT) and present.isdisjoint(
        ("L", "", "EN", "AN") if rtl else ("R", "AL", "AN")
    ):
        return [base] * len(text)
    return _levels("".join(map(_stand_in, text)), base).copy()


@cache
def _stand_in(character: str) -> str:
    """The rules see only a character's kind, unless it is a bracket."""
    kind = bidirectional(character) or "L"
    return character if kind == "ON" else _FIRST_OF_KIND.setdefault(kind, character)


@lru_cache(maxsize=1024)  # A deck's labels and titles fall into few patterns.
def _levels(text: str, base: int) -> list[int]:
    original = [bidirectional(character) or "L" for character in text]
    kinds, present = original.copy(), set(original)
    if present.isdisjoint(_EXPLICIT):
        kept = [index for index, kind in enumerate(original) if kind != "BN"]
        explicit, sequences = [base] * len(text), [(kept, _side(base), _side(base))]
    else:
        partner = _pair_isolates(original)
        explicit = _explicit_levels(text, kinds, partner, base)
        sequences = list(_sequences(original, explicit, partner, base))
    resolved, text = explicit.copy(), text.translate(_CANONICAL)
    for sequence, before, after in sequences:
        level = explicit[sequence[0]]
        run = _resolve_weak([kinds[index] for index in sequence], before)
        if "ON" in present:
            _resolve_brackets(run, [text[index] for index in sequence], before, _side(level))
        _resolve_neutral(run, before, after, _side(level))
        for index, kind in zip(sequence, run, strict=True):
            resolved[index] = level + ((kind != "R") if level % 2 else {"L": 0, "R": 1}.get(kind, 2))
    for index, kind in enumerate(original):
        if kind in _REMOVED:  # ZWNJ among them: it must stay in its word.
            resolved[index] = resolved[index - 1] if index else base
    trailing = True
    for index in reversed(range(len(text))):  # L1
        kind = original[index]
        trailing = kind in ("B", "S") or (trailing and (kind in ("WS", "BN") or kind in _EXPLICIT))
        if trailing:
            resolved[index] = base
    return resolved


@lru_cache(maxsize=1024)
def visual_order(line: tuple[int, ...]) -> tuple[int, ...]:
    """The indices of a line's items from left to right, given their levels (L2)."""
    order = list(range(len(line)))
    for level in range(max(line, default=0), 0, -1):
        for start, end in _stretches(line[index] >= level for index in order):
            order[start:end] = order[start:end][::-1]
    return tuple(order)


def _side(level: int) -> str:
    return "R" if level % 2 else "L"


def _pair_isolates(kinds: list[str]) -> dict[int, int]:
    partner, opened = {}, []
    for index, kind in enumerate(kinds):
        if kind in _ISOLATES:
            opened.append(index)
        elif kind == "PDI" and opened:
            partner[opened.pop()] = index
    return partner


def _explicit_levels(text: str, kinds: list[str], partner: dict[int, int], base: int) -> list[int]:
    """X1 to X8. Overrides are written into `kinds`."""
    stack = [(base, "", False)]
    lost_isolates = lost_embeddings = 0
    found = []
    for index, kind in enumerate(kinds):
        if kind == "PDI" and lost_isolates:
            lost_isolates -= 1
        elif kind == "PDI" and any(isolate for _, _, isolate in stack):
            lost_embeddings = 0
            while not stack.pop()[2]:
                pass
        elif kind == "PDF" and not lost_isolates:
            if lost_embeddings:
                lost_embeddings -= 1
            elif len(stack) > 1 and not stack[-1][2]:
                stack.pop()
        level, override, _ = stack[0 if kind == "B" else -1]
        found.append(level)
        if override and kind not in _REMOVED:
            kinds[index] = override
        if kind in _EXPLICIT and kind not in ("PDI", "PDF"):
            rtl = is_rtl(text[index + 1 : partner.get(index)]) if kind == "FSI" else kind[0] == "R"
            deeper = (level + 1) | 1 if rtl else (level + 2) & ~1
            if deeper <= _DEEPEST_LEVEL and not lost_isolates and not lost_embeddings:
                stack.append((deeper, kind[0] if kind[2] == "O" else "", kind in _ISOLATES))
            elif kind in _ISOLATES:
                lost_isolates += 1
            elif not lost_isolates:
                lost_embeddings += 1
    return found


def _sequences(
    kinds: list[str], level: list[int], partner: dict[int, int], base: int
) -> Iterator[tuple[list[int], str, str]]:
    """X10: each isolating run sequence, with the directions before and after it."""
    kept = [index for index, kind in enumerate(kinds) if kind not in _REMOVED]
    place = {index: position for position, index in enumerate(kept)}
    runs = {run[0]: run for run in (list(group) for _, group in groupby(kept, level.__getitem__))}
    while runs:
        sequence = runs.pop(next(iter(runs)))
        while partner.get(sequence[-1]) in runs:
            sequence += runs.pop(partner[sequence[-1]])
        first, last = place[sequence[0]], place[sequence[-1]]
        before = level[kept[first - 1]] if first else base
        at_end = last + 1 == len(kept) or kinds[sequence[-1]] in _ISOLATES
        after = base if at_end else level[kept[last + 1]]
        yield sequence, _side(max(before, level[sequence[0]])), _side(max(after, level[sequence[0]]))


def _resolve_weak(run: list[str], before: str) -> list[str]:
    previous = strong = before
    for index, kind in enumerate(run):  # W1 to W3
        if kind == "NSM":
            kind = "ON" if previous in _EXPLICIT else previous
        previous = kind
        if kind in ("L", "R", "AL"):
            strong = kind
        run[index] = "R" if kind == "AL" else "AN" if kind == "EN" and strong == "AL" else kind
    for index in range(1, len(run) - 1):  # W4
        if run[index - 1] == run[index + 1] and (run[index], run[index - 1]) in _JOINS_NUMBERS:
            run[index] = run[index - 1]
    for start, end in _stretches(kind == "ET" for kind in run) if "ET" in run else ():  # W5
        if "EN" in run[max(0, start - 1) : end + 1]:
            run[start:end] = ["EN"] * (end - start)
    strong = before
    for index, kind in enumerate(run):  # W6 and W7
        if kind in ("L", "R"):
            strong = kind
        elif kind in ("ES", "ET", "CS"):
            run[index] = "ON"
        elif kind == "EN" and strong == "L":
            run[index] = "L"
    return run


_JOINS_NUMBERS = (("ES", "EN"), ("CS", "EN"), ("CS", "AN"))


def _resolve_brackets(run: list[str], characters: list[str], before: str, own: str) -> None:
    """N0: a pair of brackets takes one direction."""
    opened: list[tuple[str, int]] = []
    pairs = []
    for index, character in enumerate(characters):
        if run[index] != "ON":
            continue
        if character in _CLOSING:
            if len(opened) == _DEEPEST_BRACKETS:
                break
            opened.append((_CLOSING[character], index))
        elif depths := [depth for depth, (closing, _) in enumerate(opened) if closing == character]:
            pairs.append((opened[depths[-1]][1], index))
            del opened[depths[-1] :]
    for start, end in sorted(pairs):
        inside = {_STRONG[kind] for kind in run[start + 1 : end] if kind in _STRONG}
        if not inside:
            continue
        context = next((_STRONG[run[i]] for i in range(start - 1, -1, -1) if run[i] in _STRONG), before)
        for index in (start, end):
            run[index] = side = own if own in inside else context
            while (index := index + 1) < len(run) and bidirectional(characters[index]) == "NSM":
                run[index] = side


def _resolve_neutral(run: list[str], before: str, after: str, own: str) -> None:
    """N1 and N2."""
    for start, end in _stretches(map(_NEUTRAL.__contains__, run)):
        left = _STRONG[run[start - 1]] if start else before
        right = _STRONG[run[end]] if end < len(run) else after
        run[start:end] = [left if left == right else own] * (end - start)


def _stretches(flags: Iterable[bool]) -> list[tuple[int, int]]:
    found, start = [], 0
    for wanted, group in groupby(flags):
        end = start + len(list(group))
        if wanted:
            found.append((start, end))
        start = end
    return found
