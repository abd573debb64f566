"""The expected texts follow ECMA-376 18.8.31, without the spaces that only align a column."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.read.tables.cells import ErrorCell
from generator.read.tables.number_formats import formatted

ACCOUNTING = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'
SHOWN = [
    (7.0, "General", "7"),
    (0.1 + 0.2, "General", "0.3"),
    (1 / 3, "General", "0.333333333"),
    (-200 / 3, "GENERAL", "-66.66666667"),
    (9780306406157, "General", "9780306406157"),
    (3, 'General" gold"', "3 gold"),
    (7, "@", "7"),
    (50, '0"%"', "50%"),
    (50, r"0\%", "50%"),
    (1 / 3, "0%", "33%"),
    (0.285, "0%", "29%"),
    (0.125, "0.0%", "12.5%"),
    (2.5, "0", "3"),
    (-2.5, "0", "-3"),
    (-0.2, "0", "0"),
    (1.005, "0.00", "1.01"),
    (2, "0.00", "2.00"),
    (0.5, "#.00", ".50"),
    (12.5, ".00", "12.50"),
    (1.5, "0.0##", "1.5"),
    (7, "000", "007"),
    (1234, "00", "1234"),
    (5551234, "000-0000", "555-1234"),
    (0, "#", ""),
    (1234567, "#,##0", "1,234,567"),
    (999.6, "#,##0", "1,000"),
    (5, "0,000", "0,005"),
    (12500, '0.0,"k"', "12.5k"),
    (2_500_000, '#,##0,,"M"', "3M"),
    (1200, '"$"#,##0.00', "$1,200.00"),
    (-5, "$0", "-$5"),
    (5, "#,##0.00\\ [$€-407]", "5.00 €"),
    (5, "[$£-809]0", "£5"),
    (1500, "#,##0\\ [$ریال-429]", "1,500 ریال"),
    (25, "[$-3000401]0", "۲۵"),
    (-1234.5, ACCOUNTING, "$ (1,234.50)"),
    (0, ACCOUNTING, "$ -"),
    (-3, "0_);[Red](0)", "(3)"),
    (-2, "0;[Red]0", "-2"),
    (2, "+0;-0;0", "+2"),
    (-2, "+0;-0;0", "-2"),
    (0, "+0;-0;0", "0"),
    (0, "0;-0;;@", ""),
    (0, '0;-0;"Free"', "Free"),
    (-4, "0;@", "-4"),
    (3, '"Level "0";"', "Level 3;"),
    (1, '[=1]0" coin";0" coins"', "1 coin"),
    (2, '[=1]0" coin";0" coins"', "2 coins"),
    (-2, '[>=1000]0,"k";0', "-2"),
    (-2, "[<0](0);0", "(2)"),
    (1.5, "# ?/?", "1 1/2"),
    (0.5, "# ?/?", "1/2"),
    (-0.75, "# ?/?", "-3/4"),
    (2, "# ?/?", "2"),
    (0, "# ?/?", "0"),
    (1.99, "# ?/?", "2"),
    (3.14159, "# ??/??", "3 14/99"),
    (1.5, "?/?", "3/2"),
    (0.5, "# ?/8", "4/8"),
    (0.3, "#\\ ?/10", "3/10"),
    (3, '0"/10"', "3/10"),
    (12345, "0.00E+00", "1.23E+04"),
    (0.00099999, "0.00E+00", "1.00E-03"),
    (12345, "##0.0E+0", "12.3E+3"),
    ("Wolf", '"The "@', "The Wolf"),
    ("Wolf", ACCOUNTING, "Wolf"),
    ("Wolf", "0.00", "Wolf"),
]


@pytest.mark.parametrize(("value", "code", "shown"), SHOWN)
def test_a_value_is_read_as_it_is_shown(value, code, shown):
    assert formatted(value, code, 2, 0).strip() == shown


@pytest.mark.parametrize("code", ["[DBNum1]0", "[$-D000000]0", "[<0]0;[>9]0"])
def test_a_format_that_cannot_be_worked_out_is_named(code):
    cell = formatted(5, code, 2, 1)
    assert isinstance(cell, ErrorCell)
    assert "B2" in str(cell.problem) and code in str(cell.problem)


@settings(max_examples=150)
@given(
    st.floats(),
    st.lists(st.sampled_from([*'00##?.,%/@;"\\_* 18', "E+", "General", "[<1]", "[", "[$€-1]"])).map("".join),
)
def test_any_format_gives_a_cell(value, code):
    assert isinstance(formatted(value, code, 1, 0), str)
