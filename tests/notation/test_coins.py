import pytest

from bot.errors import Refusal
from bot.notation.coins import coins_text, read_coins, read_money


@pytest.mark.parametrize(
    ("text", "money"),
    [
        ("12", 1_200),
        ("1,200 gp", 120_000),
        ("5sp", 50),
        ("3gp5sp2cp", 352),
        ("3 GP, 5 Sp, and 2 cp.", 352),
        ("3g 5s", 350),
        ("2 cp; 3 gold pieces", 302),
        ("15 silver", 150),
        ("7 coppers", 7),
        ("1.5 gp", 150),
        (".25", 25),
        ("600 gp,50 gp", 65_000),
        ("300 gp, a pearl worth 100 gp and a Gold Ring Worth 5 sp", 40_050),
    ],
)
def test_coins_as_they_are_typed(text, money):
    assert read_money(text) == money == read_money(coins_text(money))


@pytest.mark.parametrize(
    "text",
    ["", "sp", "3 gp 5", "3 gp -5 sp", "0.5 cp", "1.200 gp", "5 pp", "5 sheep", "1d6 gp 2gp"],
)
def test_what_is_no_certain_sum_is_refused(text):
    with pytest.raises(Refusal):
        read_coins(text)


@pytest.mark.parametrize(
    "text", ["1.200 gp", "2 gems worth 50 gp", "5 and a gem worth 9 gp", "300, 200", "−5"]
)
def test_a_refusal_shows_how_coins_are_written(text):
    with pytest.raises(Refusal, match=r"as coins\. Write them like: 1,200 gp 5 sp"):
        read_money(text)


def test_each_coin_can_have_dice():
    assert str(read_coins("2d6 gp, 1d4 sp")) == "2d6 gp 1d4 sp"
