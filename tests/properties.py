"""Properties whose examples are costly."""

import pytest
from hypothesis import given, settings

_QUICK_SHARE = 5


def for_examples(count, /, *strategies, **named):
    """As `given`, with `count` examples in the sweep and a fifth of them in the quick suite."""

    def decorate(check):
        @pytest.mark.parametrize(
            "examples", [count // _QUICK_SHARE, pytest.param(count, marks=pytest.mark.sweep)]
        )
        def test(examples):
            settings(max_examples=examples)(given(*strategies, **named)(check))()

        return test

    return decorate
