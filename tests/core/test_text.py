import pytest

from game.core.text import clean_name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Zoe\u0308", "Zoë"),
        ("李雷 🙂", "李雷 🙂"),
        ("a\x00b\u200bc\ud800\u202ed\x1b", "abcd"),
        ("two\nlines", "two lines"),
        ("\u3164\ufe0f", ""),
        ("x" + "\u0353" * 50, "x\u0353\u0353"),
        ("W" * 100, "W" * 24),
    ],
)
def test_names_are_one_visible_line(typed, kept):
    assert clean_name(typed) == kept
