import re
import tomllib
from pathlib import Path

import pytest

import generator
from generator.design.catalogue import placeholders
from generator.messages import Message, interface_words
from generator.plurals import forms_of
from generator.resources import TEMPLATES
from tests.plain_kit import edition

FILES = sorted(TEMPLATES.glob("**/en/*.toml"))


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("english", FILES, ids=lambda path: str(path.relative_to(TEMPLATES)))
def test_persian_has_every_message_with_the_same_placeholders_and_its_own_letters(english):
    ours, theirs = read(english), read(english.parent.parent / "fa" / english.name)
    assert ours.keys() == theirs.keys()
    for key, wording in theirs.items():
        assert set(placeholders(wording)) == set(placeholders(ours[key])), key
        assert {*forms_of(wording), *forms_of(ours[key])} <= {"one", "other"}, key
        assert not re.search("[يكى٠-٩]|\\bن?می [آ-ی]", " ".join(forms_of(wording).values())), key


def test_every_message_that_the_code_names_exists():
    source = "".join(
        path.read_text(encoding="utf-8") for path in Path(generator.__file__).parent.rglob("*.py")
    )
    named = set(re.findall(r'Message\(\s*"(\w+)\.(\w+)"', source))
    assert len(named) > 100
    assert [key for key in named if key[1] not in interface_words(key[0], "en")] == []


def test_numbers_take_the_languages_digits_and_keep_their_sign_on_the_left():
    english, persian = edition("en+fa").locales
    assert (english.number(17).text, persian.number(17).text) == ("17", "۱۷")
    assert persian.number(-20).text == "\u2066−۲۰\u2069"


def test_a_users_value_cannot_break_a_messages_line():
    assert str(Message("design.no_file", file="a\n\x1b[2Jb")) == "a  [2Jb: there is no such file."
