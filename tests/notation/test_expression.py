import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cogs.dice.cards import dice_card, dice_lines
from bot.errors import Refusal, Unreadable
from bot.notation.dice import Dice
from bot.notation.expression import read_amount, read_dice
from bot.notation.meeting import read_distance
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
        ("1d20+3 adv", (4, 17), [20], ""),
        ("1d20 dis", (4, 17), [4], ""),
        ("advantage", (4, 17), [17], ""),
        ("disadvantage", (4, 17), [4], ""),
        ("1d20 +1 STR +2 magic", (10,), [13], ""),
        ("d20 save +3", (10,), [13], ""),
        ("1d20 (+3)", (10,), [13], ""),
        ("1d8 [slashing] + 2", (5,), [7], ""),
        ("1d8 slashing + 1d6 fire", (5, 3), [8], ""),
        ("1d6 + 2 fire + 1d4 cold", (5, 3), [10], ""),
        ("4d6 drop lowest", (1, 5, 3, 6), [14], ""),
        ("4d6d1", (1, 5, 3, 6), [14], ""),
        ("4d6 k3", (1, 5, 3, 6), [14], ""),
        ("5d6+2 k4", (1, 5, 3, 6, 2), [18], ""),
        ("4d6r1", (1, 5, 2, 6, 1), [14], ""),
        ("4d6 r2", (1, 5, 2, 6, 4, 3), [18], ""),
        ("3d6r1kh2", (1, 2, 3, 5), [8], ""),
        ("2d6r1!", (1, 2, 6, 4), [12], ""),
        ("3d6 e6", (6, 1, 2, 3), [12], ""),
        ("1d20+1 & 1d8", (10, 5), [11, 5], ""),
        ("1d20 ; 1d6", (10, 5), [10, 5], ""),
        ("1d20 to hit, 1d8 damage", (10, 5), [10, 5], "to hit, damage"),
        ("6 3d6", (1, 2, 3) * 6, [6] * 6, ""),
        ("[[1d6]]", (4,), [4], ""),
        ("2 d20", (4, 17), [21], ""),
        ("d66", (3, 5), [35], ""),
        ("d666", (3, 5, 1), [351], ""),
        ("1d66", (60,), [60], ""),
        ("d00", (100,), [100], ""),
        ("1d6 x 1,000 gp", (4,), [4000], "gp"),
        ("3d6 * 10gp", (1, 2, 3), [60], "gp"),
        ("2-12", (), [-10], ""),
        ("3-18", (), [-15], ""),
        ("2d6 room 3", (3, 4), [7], "room 3"),
        ("1d20 attack the orc", (9,), [9], "attack the orc"),
        ("1d6-3 min 1", (2,), [1], ""),
        ("1d6-3 min 1", (6,), [3], ""),
        ("1d6+3 max 6 healing", (5,), [6], "healing"),
        ("1d8/2 round up", (5,), [3], ""),
        ("1d8/2 round up", (4,), [2], ""),
        ("1d8/2 round down", (5,), [2], ""),
        ("1d6 halved", (5,), [2], ""),
        ("1d8 doubled", (5,), [10], ""),
        ("2d6 twice", (1, 2, 3, 4), [3, 7], ""),
        ("3d6 six times", (1, 2, 3) * 6, [6] * 6, ""),
        ("1d20 plus two", (9,), [11], ""),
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
        ("1000#1d6" + "+1" * 11, "10,000 steps"),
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


@pytest.mark.parametrize(
    "typed",
    [
        "1000#1d6" + "+1" * 10,
        "1000d10000",
        "1000d10000kh500",
        "1000#1d10000",
        "500#d20 a_b+1 > 9; 500d6",
    ],
)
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


@pytest.mark.parametrize(
    ("typed", "read", "comment"),
    [
        ("ADV 1D20 + 3", "2d20kh1+3", ""),
        ("adv +3", "2d20kh1+3", ""),
        ("1d20+3dis", "2d20kl1+3", ""),
        ("1d20+1d4 stealth with advantage", "2d20kh1+1d4", "stealth"),
        ("1d20 save (adv)", "2d20kh1", "save"),
        ("2d20kh1 advantage", "2d20kh1", "advantage"),
        ("1d20 no advantage", "1d20", "no advantage"),
        ("6#1d20 adv", "6#2d20kh1", ""),
        ("1d20+3 DC 15 dex save", "1d20+3 >= 15", "dex save"),
        ("1d20 vs 12 adv", "2d20kh1 >= 12", ""),
        ("d% ≤ 30%", "1d100 <= 30", ""),
        ("1d20 vs 3 goblins", "1d20", "vs 3 goblins"),
        ("1d20 vs AC 5", "1d20", "vs AC 5"),
        ("1d20+6 dex save +2", "1d20+6[dex save]+2", ""),
        ("1d20 (str +3)", "1d20[str]+3", ""),
        ("1d20, +1d4 bless", "1d20+1d4", "bless"),
        ("1d20 bless+d4", "1d20[bless]+1d4", ""),
        ("1d20 plus 3", "1d20+3", ""),
        ("１ｄ２０＋３", "1d20+3", ""),
        ("1d20 # +2 and 1d6, adv", "1d20", "+2 and 1d6, adv"),
        ("1d20 goblin #2", "1d20", "goblin #2"),
        ("6 # 3d6 # stats", "6#3d6", "stats"),
        ("3d6 6 times", "6#3d6", ""),
        ("1d20 half-orc, poison/death", "1d20", "half-orc, poison/death"),
        ("1d20 attack - goblin w/ sword", "1d20", "attack - goblin w/ sword"),
        ("1d20 for <@12> (room B2)", "1d20", "for <@12> (room B2)"),
        ("2d6 keep the high ground", "2d6", "keep the high ground"),
        ("1d6 exploding barrel", "1d6", "exploding barrel"),
        ("4d6, reroll 1s, drop the lowest", "4d6r1dl1", ""),
        ("4d6 keep best three", "4d6kh3", ""),
        ("attack: 1d20+3, damage: 2#1d8", "1d20+3; 2#1d8", "attack, damage"),
        ("/r 1d6", "1d6", ""),
        ("2d6 area x2", "2d6[area]×2", ""),
        ("1d20 save﹢3", "1d20[save]+3", ""),
        ("2d20 take the best for stealth", "2d20kh1", "for stealth"),
        ("2 d6 + 1 d4", "2d6+1d4", ""),
        ("1d6-3 (minimum of one)", "1d6−3 min 1", ""),
        ("(1d6-3 [min 1] + 2)*2", "((1d6−3 min 1)+2)×2", ""),
        ("1d8/2 (round up, min 2)", "1d8/2 round up min 2", ""),
        ("1d8/2+1, rounded up", "(1d8/2 round up)+1", ""),
        ("1d8+2 halved, rounding up", "(1d8+2)/2 round up", ""),
        ("1d8+2 damage doubled", "(1d8+2[damage])×2", ""),
        ("1d8 tripled + 2", "1d8×3+2", ""),
        ("2d6 half damage", "2d6/2", "damage"),
        ("1d8 double", "1d8×2", ""),
        ("1d6 exploding doubled", "1d6!×2", ""),
        ("1d20 vs 12 thrice", "3#1d20 >= 12", ""),
        ("4d6 drop lowest three times", "3#4d6dl1", ""),
        ("3d6 six times for stats", "6#3d6", "for stats"),
        ("1d20 - two", "1d20−2", ""),
        ("1d20 minus one", "1d20−1", ""),
        ("1d20 add 2", "1d20+2", ""),
        ("1d6 times ten gp", "1d6×10", "gp"),
        ("1d6 multiplied by 3", "1d6×3", ""),
        ("1d6 divided by two", "1d6/2", ""),
        ("3d6 # save for half", "3d6", "save for half"),
        ("3d6 х 10", "3d6×10", ""),
        ("3W6+W4", "3d6+1d4", ""),
        ("2к6 + 1Д8 Холод", "2d6+1d8", "Холод"),
        ("1d4/1d4/1d8", "1d4; 1d4; 1d8", ""),
        ("1d4+1 claw / 2d6 bite; 1d6/2", "1d4+1; 2d6; 1d6/2", "claw, bite"),
        ("100 ÷ 1d6", "100/(1d6)", ""),
        ("1d8+1d6x2", "1d8+1d6×2", ""),
        ("3d6 x 10 + 1d6 x 100", "3d6×10+1d6×100", ""),
        ("100 + 1d6 x 10", "100+1d6×10", ""),
        ("I leap the pit! 1d20", "1d20", "I leap the pit!"),
        ("I duck, and stab 1d20+2 adv", "2d20kh1+2", "I duck, and stab"),
        ("goblin 2: 1d20", "1d20", "goblin 2"),
        ("1d20 # goblin 2", "1d20", "goblin 2"),
    ],
)
def test_other_ways_to_write_it(typed, read, comment):
    expression = read_dice(typed)
    assert (str(expression), expression.comment) == (read, comment)


@pytest.mark.parametrize(
    "words",
    [
        "AD&D 2e",
        "area K3",
        "2-in-6 chance",
        "10-foot pit",
        "100 ft away",
        "ac5",
        "hit -- goblin",
        "take the best route",
        "taking advantage of the dark",
        "half elf",
        "double doors",
        "round 2",
        "minutes",
        "third attack",
        "Max's axe",
        "attack - one goblin",
        "under the bridge",
    ],
)
def test_prose_that_resembles_notation_is_a_comment(words):
    expression = read_dice(f"1d20+5 {words}")
    assert (str(expression), expression.comment) == ("1d20+5", words)


def test_a_link_in_a_label_reads_back():
    expression = read_dice("1d20 https://example.com/orc +1")
    assert read_dice(str(expression)) == expression


def test_an_expression_and_its_results_have_the_documented_fields():
    expression = read_dice("2#1d6 > 3 luck")
    assert (str(expression.term), expression.repeats, expression.comment) == ("1d6", 2, "luck")
    results = expression.roll(Dice(Scripted(3, 4)))
    assert [(each.total, each.faces) for each in results] == [(3, (3,)), (4, (4,))]
    assert [each.success for each in results] == [False, True]


@pytest.mark.parametrize(
    ("typed", "piece"),
    [
        ("6d10 t7", "t7"),
        ("2d6ro<3", "ro<3"),
        ("4dF", "4dF"),
        ("6d10 s7", "s7"),
        ("1d6!>5", "!>5"),
        ("3d6 e5", "e5"),
        ("4d6 r6", "r6"),
        ("4d6 reroll 2s", "reroll 2s"),
        ("4d6 keep 3 stats", "keep 3"),
        ("2d6d2", "d2"),
        ("4d6kh3 dl1", "dl1"),
        ("2d6+1d8+1 k2", "k2"),
        ("2d6 crypt k3", "k3"),
        ("d66 k1", "k1"),
        ("2d6 adv", "adv"),
        ("2d20 adv", "adv"),
        ("1d20+1d20 adv", "adv"),
        ("1d20 adv dis", "dis"),
        ("1d20 DC 15 +2", "+2"),
        ("1d20 >= 1d6", ">="),
        ("1d20 > 5 < 9", "< 9"),
        ("1d20+5 crit>19", "crit>19"),
        ("1d20 attack 1d8", "1d8"),
        ("1d20 + str", "+ str"),
        ("1d20+1d", "1d"),
        ("2d6 3", "3"),
        ("2d6 rooms 3-4", "3-4"),
        ("1d6*1.5", "1.5"),
        ("1d6 x 1 000 gp", "1 000"),
        ("1d8+2 damage x2", "x2"),
        ("1d20 [+2]", "+2]"),
        ("3d6#6", "#6"),
        ("half 2d6", "half"),
        ("(1d6", "(1d6"),
        ("1d20 != 3", "!="),
        ("1d8 damage 2x", "2x"),
        ("1d20 2w6", "2w6"),
        ("6#stats", "#stats"),
        ("stealth adv", "adv"),
        ("d20+2 d8+1", "2 d8+1"),
        ("d20 + 2 d8 + 1", "2 d8"),
        ("1d6 max", "max"),
        ("1d6 min 1d4", "min"),
        ("1d6 squared", "squared"),
        ("1d8 round up", "round up"),
        ("1d8/3 round to nearest", "round to nearest"),
        ("3d6 save for half", "half"),
        ("3d6 halved on a save", "halved"),
        ("2d6 double-damage", "double-damage"),
        ("1d8 [half] + 2", "half]"),
        ("half: 2d6", "half:"),
        ("1d8 + 1d6 fire doubled", "doubled"),
        ("1d8 doubled + 1d6 tripled", "tripled"),
        ("1d20 > 5 halved", "halved"),
        ("1d20 plus str", "plus"),
        ("1d20 plus twenty five", "twenty five"),
        ("1d20 at least 10", "at least"),
        ("1d6 3 times a day", "times"),
        ("1d8 twice the damage", "twice"),
        ("1d20 twice, keep highest", "keep highest"),
        ("5dFk4", "5dFk4"),
        ("5dFkh", "5dFkh"),
        ("4d6к3", "к3"),
        ("1d20 bonus 2", "2"),
        ("1d20 bonus2", "bonus2"),
        ("1d20 with 2 extra", "2"),
        ("1d20 (bonus: 2) + 1", "2)"),
        ("1d6+1 x3", "x3"),
        ("1d6+1*3", "*3"),
        ("1d8+2 / 2", "/"),
        ("1d8 + 1d6 x2", "x2"),
        ("1d4/1d4/2", "/1d4/2"),
        ("100/1d6", "/1d6"),
        ("(1d4/1d4)+1", "/1d4)+1"),
        ("roll two d6", "two"),
        ("1d20 bonus ٣", "٣"),
        ("best of 2d20", "best"),
        ("goblin 2 d20", "goblin"),
        ("goblin 2 1d20", "goblin"),
    ],
)
def test_a_refusal_quotes_the_piece_at_fault(typed, piece):
    with pytest.raises(Unreadable, match=re.escape(f"I can't read “{piece}” ")):
        read_dice(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "card"),
    [
        ("1d20>=15", (15,), "🎲 `1d20 >= 15`\n(15) = **15** · ✅ success"),
        ("1d20 <= 12", (13,), "🎲 `1d20 <= 12`\n(13) = **13** · ❌ failure"),
        ("2d6 > 7", (3, 4), "🎲 `2d6 > 7`\n(3, 4) = **7** · ❌ failure"),
        ("1d20 +1 STR +2 magic", (9,), "🎲 `1d20+1+2`\n(9) + 1 STR + 2 magic = **12**"),
        ("1d8 [slashing] + 2", (5,), "🎲 `1d8+2`\n(5) slashing + 2 = **7**"),
        ("1d8 `a` + 1d6 _b_", (5, 3), "🎲 `1d8+1d6`\n(5) \\`a\\` + (3) \\_b\\_ = **8**"),
        ("2d6r1", (1, 4, 3), "🎲 `2d6r1`\n(~~1~~, 3, 4) = **7**"),
        ("d20 hit, d8 cut", (9, 5), "🎲 `1d20` hit\n(9) = **9**\n🎲 `1d8` cut\n(5) = **5**"),
        ("d66", (3, 5), "(3, 5) = **35**\nd66 is table dice: one d6 for each digit."),
        ("2-12", (), "= **−10**\nThat is a subtraction. For 2 to 12, roll 2d6."),
        ("3-18", (), "roll 3d6."),
        ("2-7", (), "roll 1d6+1."),
        ("1d6-3 min 1", (2,), "🎲 `1d6−3 min 1`\n(2) − 3, min 1 = **1**"),
        ("1d8/2 round up", (5,), "🎲 `1d8/2 round up`\n(5) / 2, rounded up = **3**"),
        ("1d8+2 doubled", (5,), "🎲 `(1d8+2)×2`\n((5) + 2) × 2 = **14**"),
    ],
)
def test_cards(typed, faces, card):
    expression = read_dice(typed)
    (embed,), _ = dice_card(expression, expression.roll(Dice(Scripted(*faces))))
    assert card in embed.description


@pytest.mark.parametrize("read", [read_amount, read_distance])
@pytest.mark.parametrize(
    "typed", ["1d6 fire + 2", "1d6 > 3", "1d6; 1d4", "2#1d6", "6 3d6", "1d20 adv", "6d10 t7"]
)
def test_an_amount_or_a_distance_is_one_number(read, typed):
    with pytest.raises(Unreadable, match=re.escape(f"“{typed}”")):
        read(typed)


# Each piece has a number of its own, by which to find it again.
_COUNTED = ["2d{}", "d{}", "+{}", "- {}", "+ 1D{}", "(+{})", "[-{}]", "x{}", ">= {}", "DC {}"]
_BETWEEN = ["save", "half-orc", "room B", "[fire]", "adv", "k1", "and", "vs", *"+-,;&:()[]!"]


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(st.sampled_from(["", " ", " "]), st.sampled_from(_COUNTED * 2 + _BETWEEN)),
        max_size=5,
    ),
    st.sampled_from(["", " # 1d4 +7"]),
)
def test_no_die_or_signed_number_is_lost(pieces, comment):
    numbers = {place: 101 + place for place, (_, piece) in enumerate(pieces) if "{}" in piece}
    # Two pieces that touch could merge into a third, so each is closed by a space.
    typed = "1d20 " + "".join(
        f"{gap}{piece.format(numbers.get(place))}" + " " * (piece[-1].isalnum() or "{" in piece)
        for place, (gap, piece) in enumerate(pieces)
    )
    try:
        expression = read_dice(typed + comment)
    except Unreadable as refusal:
        assert re.search("“(.+?)”", str(refusal))[1].rstrip("…") in " ".join(
            (typed + comment).split()
        )
        return
    formulas = " ".join(each.formula for each in expression.rolls)
    assert re.findall("10[1-9]", formulas) == [str(each) for each in numbers.values()]
    assert str(read_dice(str(expression))) == str(expression)


_WORDED = ["halved", "doubled", "half", "min 2", "max 9", "round up", "round down", "plus two"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*_WORDED, "/2", "+1d4", "x3", "fire", *"(),"]), max_size=6))
def test_arithmetic_in_words_is_never_a_comment_and_reads_back(pieces):
    try:
        expression = read_dice(" ".join(["1d20", *pieces]))
    except Unreadable:
        return
    shown = " ".join([expression.comment, *re.findall(r"\[.*?\]", str(expression))])
    assert not any(word in shown for word in _WORDED)
    again = read_dice(expression.rolls[0].formula)
    totals = [each.roll(Dice(random.Random(1)))[0].total for each in (expression, again)]
    assert totals[0] == totals[1]


_LOOSE = [
    "{}",
    "room {}",
    "area K{}",
    "{}gp",
    "{}-foot",
    "[{}]",
    "[a {}]",
    "(a {})",
    "a {}:",
    "#{}",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_LOOSE * 2 + _COUNTED + _BETWEEN), min_size=1, max_size=4))
def test_every_number_typed_is_on_the_card(pieces):
    typed = " ".join(["1d20", *(each.format(1001 + place) for place, each in enumerate(pieces))])
    with suppress(Refusal):
        expression = read_dice(typed)
        (embed, *_), _ = dice_card(expression, expression.roll(Dice(random.Random(1))))
        assert all(each in embed.description for each in re.findall("100[1-4]", typed))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1d20 minus 1", "1d20-1"),
        ("1d6-3 (minimum of 1)", "1d6-3 min 1"),
        ("1d6 halved, rounded up", "1d6/2 round up"),
        ("adv 1d20+3", "1d20+3 adv"),
        ("1d20 save (disadvantage)", "1d20 dis save"),
        ("3d6*10gp", "3d6 x 10 gp"),
        ("1d20 and 1d8", "1d20; 1d8"),
    ],
)
def test_everyday_spellings_read_as_the_plain_one(typed, plain):
    assert read_dice(typed) == read_dice(plain)
