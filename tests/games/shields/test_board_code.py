from dataclasses import replace

import pytest
from hypothesis import strategies as st

from generator.digits import PERSIAN, local_digits
from generator.errors import BadBoard, PrintplayError
from generator.games.shields import board_code
from generator.games.shields.board_code import ALPHABET, read_code, write_code
from generator.geometry.country import Board, country_of
from tests.games.shields.engine.staging import STANDARD, odd_designs
from tests.properties import for_examples

MEDIUM = "14GXK-BWKG-89PY3-ZYQM-8FN6D-NT8S"
#: Codes are printed on paper. Every release must read these as they are.
PINNED = {
    "1CMR1-K5CZR": STANDARD.board,
    MEDIUM: Board(
        (
            "P........XP\n.X.zzz.XX\nXXzCz.X\nXzCz.\n...\nG",
            "P........XP\nXXXzzz.XX\nX.zCz.X\n.zCz.\n...\nG",
            "P......XXXP\nXXXzzzXXX\nX.zCz.X\n.zCz.\n...\nG",
            "P.........P\nX..zzz.X.\n..zCzXX\n.zCzX\n...\nG",
            "P.........P\n.X.zzz...\nXXzCz..\nXzCz.\n...\nG",
            "P.........P\n...zzz...\n..zCzXX\n.zCzX\n...\nG",
        ),
        ("^v", "^v^", "^v^v", " ^/^v^", "^/v^v^", "v^/^v^"),
        4,
        "medium",
    ),
    "1KFMF-V8ZFT-8QMDP-77H4-R331D-TR253-ZH2XF-ZC5H": Board(
        ("P.X...P\nz.C.X\n..X\nG", "PzzzzzP\nCCXCC\nX.z\nG") * 3,
        ("^", "v^v^v^v^", "^v^/v^v", "v", "^/v", "v^v"),
        8,
        None,
    ),
}


def printed(board):
    country = country_of(board)
    return country.cells, country.shapes, country.attack_boxes, board.level


def refusal(code):
    with pytest.raises(PrintplayError) as refused:
        read_code(code)
    return refused.value.message.key


@pytest.mark.parametrize("code", PINNED)
def test_a_printed_code_holds_its_board_in_every_release(code):
    assert printed(read_code(code)) == printed(PINNED[code])
    assert write_code(PINNED[code]) == code


@for_examples(40, odd_designs(most_rows=9), st.sampled_from((None, "easy", "medium", "expert")))
def test_a_code_holds_any_well_formed_board(design, level):
    board = replace(design.board, level=level)
    assert printed(read_code(write_code(board))) == printed(board)


def test_a_malformed_board_has_no_code():
    with pytest.raises(BadBoard):
        write_code(replace(STANDARD.board, attack_boxes=9))


@pytest.mark.parametrize(
    "typed",
    [
        MEDIUM.lower(),
        MEDIUM.replace("-", ""),
        f" {MEDIUM.replace('-', ' – ')}\n",
        "\u2066" + local_digits(MEDIUM, PERSIAN) + "\u2069",
        MEDIUM.replace("1", "l"),
        MEDIUM.replace("1", "I"),
    ],
)
def test_a_code_may_be_typed_loosely(typed):
    assert read_code(typed) == read_code(MEDIUM)


def test_the_letter_o_is_a_zero():
    boards = (replace(STANDARD.board, attack_boxes=n, level=v) for n in range(1, 9) for v in (None, "easy"))
    code = next(code for code in map(write_code, boards) if "0" in code)
    assert read_code(code.replace("0", "O")) == read_code(code)


def test_every_wrong_character_and_every_swap_is_caught():
    code = MEDIUM.replace("-", "")
    wrong = {code[:at] + other + code[at + 1 :] for at in range(len(code)) for other in ALPHABET}
    swapped = {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(len(code) - 1)}
    dropped = {code[:at] + code[at + 1 :] for at in range(len(code))}
    assert set(map(refusal, (wrong | swapped | dropped) - {code})) == {"shields.code_mistyped"}


@pytest.mark.parametrize("code", ["", "1", "---", "1" * 100_000])
def test_what_is_no_code_is_refused(code):
    assert refusal(code) == "shields.code_mistyped"


def test_a_character_that_no_code_has_is_named():
    with pytest.raises(PrintplayError, match='the character "U"'):
        read_code(MEDIUM.replace("Y", "U"))


def test_a_code_of_a_later_version_asks_for_an_update(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(board_code, "_VERSION", "2")
        code = write_code(STANDARD.board)
    assert refusal(code) == "shields.code_newer"


@for_examples(60, st.text(ALPHABET, max_size=80))
def test_a_string_that_passes_the_check_by_luck_is_refused_or_is_a_well_formed_board(digits):
    code = "1" + digits + board_code._check("1" + digits)
    try:
        board = read_code(code)
    except PrintplayError as error:
        assert error.message.key == "shields.code_mistyped"
    else:
        assert country_of(board).rows in range(4, 10)
