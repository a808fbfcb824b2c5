import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.dice import dice_card, dice_lines
from bot.errors import Refusal
from bot.notation.dice import Dice
from bot.notation.expression import read_dice
from tests.support.dice import Scripted


@pytest.mark.parametrize(
    ("typed", "faces", "totals", "comment"),
    [
        ("2d6", (3, 4), [7], ""),
        ("2D6", (3, 4), [7], ""),
        ("d6", (5,), [5], ""),
        ("d%", (100,), [100], ""),
        ("d1000", (1000,), [1000], ""),
        ("1d6−1", (1,), [0], ""),
        ("1d6\u00a0–  1", (1,), [0], ""),
        ("(1d4+1)*2", (3,), [8], ""),
        ("1+2*3", (), [7], ""),
        ("1d6/2", (5,), [2], ""),
        ("3d6x10", (1, 2, 3), [60], ""),
        ("3d6 × 10", (1, 2, 3), [60], ""),
        ("4d6kh3", (1, 5, 3, 6), [14], ""),
        ("2d20kl1", (17, 4), [4], ""),
        ("4d6dl1", (2, 2, 3, 6), [11], ""),
        ("1d6!", (6, 6, 3), [15], ""),
        ("6#3d6", (1, 2, 3) * 6, [6] * 6, ""),
        ("1d20+6 dex save", (10,), [16], "dex save"),
        ("1d6 damage", (2,), [2], "damage"),
        ("1d6 x-ray D’Arcy", (2,), [2], "x-ray D’Arcy"),
    ],
)
def test_rolls(typed, faces, totals, comment):
    expression, rng = read_dice(typed), Scripted(*faces)
    assert [result.total for result in expression.roll(Dice(rng))] == totals
    assert (expression.comment, list(rng.faces)) == (comment, [])


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1d1!", "for ever"),
        ("1d0", "at least one face"),
        ("1d6/0", "zero"),
        ("99999d6", "1,000 dice"),
        ("1d10001", "10,000 faces"),
        ("(" * 21 + "1" + ")" * 21, "20 nested"),
        ("1+" * 100 + "1", "200 characters"),
        ("2d6 1d4", "can't read"),
        ("goblin", "can't read"),
    ],
)
def test_refused_before_any_die_is_thrown(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_dice(typed)


@pytest.mark.parametrize("typed", ["600d6+600d6", "2#501d6", "1000d2!", "1d6/(1-1)"])
def test_refused_while_rolling(typed):
    with pytest.raises(Refusal):
        read_dice(typed).roll(Dice(random.Random(1)))


def test_every_face_shows_and_the_dropped_are_struck_out():
    results = read_dice("4d6kh3+1").roll(Dice(Scripted(5, 1, 3, 6)))
    assert dice_lines(results) == ["(5, ~~1~~, 3, 6) + 1 = **15**"]


@pytest.mark.parametrize("typed", ["1000d10000", "1000d10000kh500", "1000#1d10000"])
def test_the_largest_rolls_fit_one_message(typed):
    expression = read_dice(typed)
    results = expression.roll(Dice(random.Random(1)))
    embeds, file = dice_card(expression, results)
    assert sum(map(len, embeds)) <= 6000
    shown = file + " ".join(embed.description for embed in embeds)
    assert all(str(face) in shown for result in results for face in result.faces)


@given(st.text(max_size=40) | st.text("0123456789dD%!khl#+-*/x() ", max_size=20))
def test_any_text_gives_a_refusal_or_an_expression_that_reads_back(typed):
    with suppress(Refusal):
        expression = read_dice(typed)
        results = expression.roll(Dice(random.Random(1)))
        assert read_dice(str(expression)).roll(Dice(random.Random(1))) == results
