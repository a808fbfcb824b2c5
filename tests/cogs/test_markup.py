"""Counting the rows that text takes on a phone."""

import pytest

from bot.ui.markup import NO_BREAK, rows


@pytest.mark.parametrize(
    ("markdown", "count"),
    [
        ("one\n\nthree", 3),
        (f"**{'a' * 19}** {'b' * 20}", 1),
        (f"{'a' * 20} {'b' * 20}", 2),
        ("a" * 81, 3),
        (f"{'a' * 25} {'b' * 10} {'c' * 10} {'d' * 25}", 2),
        (f"{'a' * 25} {'b' * 10}{NO_BREAK}{'c' * 10} {'d' * 25}", 3),
    ],
)
def test_a_line_wraps_at_a_space_or_when_a_word_fills_the_row(markdown, count):
    assert rows(markdown) == count
