"""Tells Persian from the other languages of its script, whose letters must not be made Persian."""

import re
from functools import lru_cache

from generator.digits import latin_digits

_WORD = re.compile("[\u0620-\u065f\u066e-\u06d3\u06d5\u06ee-\u06ff\u0750-\u077f\u200c]+")
#: Letters of Urdu, Kurdish, Pashto, Sindhi, Uyghur and others, which neither Arabic nor Persian has.
_OTHER_LETTER = re.compile("(?![پچژگکیۀ])[\u0620\u063b-\u063f\u0672-\u06d3\u06d5\u06ee\u06ef\u06fa-\u077f]")
#: A smaller share of words with such letters is a borrowed name or a slip.
_OTHERS_SHARE = 0.05
_PERSIAN_SIGN = re.compile("[پچژگکیۀ\u200c]|..هاي$")
_ARABIC_SIGN = re.compile("[ةإ]|^أ|^(?:[وف]?ال|لل)..")
#: As an Arabic keyboard types them.
_PERSIAN_WORDS = re.compile(
    "از|است|اين|با|براي|تا|خود|دارد|در|دو|را|سه|شما|شود|كه|كن|كند|كنيد|مي|نمي|هاي|هر|يك|يكي"
    "|بازي|بازيكن|امتياز|نوبت|سكه|بده|بدهيد|بردار|برداريد|بكش|بكشيد|آبي"
    "|الماس|البته|البرز|الموت|الان|الهه|الهي"
)
_ARABIC_WORDS = re.compile("في|على|الى|عن|مع|ثم|لا|هذا|هذه|ذلك|عند|اذا|حتى|لك|هي|يمكن|يمكنك|كان")
_JOINT = re.compile("(?<=[^\\W\\d])[-_](?=.)|\u200c")
_BARE_LETTERS = str.maketrans("آأإؤئ", "اااوی")


def persian_letters(text: str) -> str:
    """`text` with Arabic yeh and kaf, which Arabic keyboards and Windows-1256 give, made Persian."""
    return text.replace("ي", "ی").replace("ى", "ی").replace("ك", "ک")


@lru_cache(maxsize=4096)
def folded(word: str) -> str:
    """The same for every way in which people type one word.

    Signs and a code's case are kept: `-1` is not `1`, `B-` is not `B`, and `Co` is not `CO`.
    """
    words = _JOINT.sub(" ", persian_letters(latin_digits(word)))
    return " ".join((words.casefold().translate(_BARE_LETTERS) if len(words) > 2 else words).split())


def is_persian_code(lang: str) -> bool:
    return lang.partition("_")[0] == "fa"


def looks_persian(text: str) -> bool | None:
    """`None` where nothing in `text` tells, as in a name that several languages share."""
    if text.isascii():
        return None
    words = _WORD.findall(text)
    if words and sum(1 for word in words if _OTHER_LETTER.search(word)) >= _OTHERS_SHARE * len(words):
        return False
    votes = sum(map(_vote, words))
    return votes > 0 if votes else None


def has_persian_word(text: str) -> bool:
    """Firmer than its letters, which Urdu, Kurdish and Pashto have too."""
    words = (word.replace("ی", "ي").replace("ک", "ك") for word in _WORD.findall(text))
    return any(_PERSIAN_WORDS.fullmatch(word) for word in words)


def _vote(word: str) -> int:
    if _PERSIAN_SIGN.search(word) or _PERSIAN_WORDS.fullmatch(word):
        return 1
    return -bool(_ARABIC_SIGN.search(word) or _ARABIC_WORDS.fullmatch(word))


def respelt(text: str, otherwise: bool | None) -> str:
    """`text` with Persian's own yeh and kaf if it is Persian. `otherwise` settles a doubtful one."""
    persian = persian_letters(text)
    if persian == text:
        return text
    verdict = looks_persian(text)
    return persian if (otherwise if verdict is None else verdict) else text
