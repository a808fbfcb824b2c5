"""/macro, and /roll with a macro's name."""

import pytest

from bot import limits
from tests.cogs.general.test_table import stored_text


async def save(room, name, dice):
    return await room.do(room.wick, "macro save", name=name, dice=dice)


async def test_a_macro_is_saved_replaced_listed_and_deleted_by_its_owner_alone(room):
    assert "You have none" in (await room.do(room.wick, "macro list")).private
    assert "It rolls 2d20kh1+4" in (await save(room, "stealth", "1d20+4 adv")).private
    assert "It replaces 1d20+4 adv" in (await save(room, "Stealth", "1d20+5")).private
    await room.restart()
    assert (await room.do(room.wick, "macro list")).private.endswith("macros\nStealth · 1d20+5")
    assert "can't read" in (await room.do(room.mira, "roll", dice="stealth +2")).refusal
    assert "no macro" in (await room.do(room.mira, "macro delete", name="stealth")).refusal
    assert "macro “Stealth”?" in (await room.do(room.wick, "roll", dice="stelth")).refusal
    assert "1d20+5" in (await room.do(room.wick, "macro delete", name="STEALTH")).private
    assert "can't read" in (await room.do(room.wick, "roll", dice="stealth")).refusal


async def test_rolling_by_name(room):
    await save(room, "stealth", "1d20+5 # quietly")
    await save(room, "sword", "1d20+1 to hit, 1d8 damage")
    await save(room, "sword 2", "1d8+2")
    await save(room, "poison", "2#1d20 >= 12")
    for typed, faces, said in [
        ("Stealth", (9,), "1d20+5 stealth · quietly\n(9) + 5 = 14"),
        ("stealth +2", (9,), "(9) + 5 + 2 = 16"),
        ("stealth-1d4 bane", (9, 3), "quietly · bane\n(9) + 5 − (3) = 11"),
        ("stealth adv", (9, 12), "2d20kh1+5 stealth"),
        ("adv stealth", (9, 12), "2d20kh1+5 stealth"),
        ("adv listen", (9, 12), "2d20kh1 listen"),
        ("stealth 2 times", (9, 12), "= 14\n(12) + 5 = 17"),
        ("dis stealth DC 15", (9, 12), "= 14 · ❌ failure"),
        ("sword adv", (9, 12, 4), "= 13\n🎲 1d8 damage\n(4) = 4"),
        ("sword 2 x2", (4,), "= 12"),
        ("poison +2", (10, 9), "= 12 · ✅ success\n(9) + 2 = 11 · ❌ failure"),
    ]:
        assert said in (await room.do(room.wick, "roll", dice=typed, faces=faces)).public
    for typed, said in [
        ("sword +2", "several rolls"),
        ("stealth d6", "“d6”"),
        ("stealth 3", "“3”"),
        ("stelth adv", "macro “stealth”?"),
        ("3#stealth", "dice come next"),
        ("stealth" + " +1" * 70, "200 characters"),
        ("stealth, poison", "one macro or table at a time"),
    ]:
        assert said in (await room.do(room.wick, "roll", dice=typed, faces=())).refusal


async def test_names_autocomplete_and_keep_their_modifier(room):
    await save(room, "stealth", "1d20+5")
    await save(room, "axe", "1d8")
    assert list(await room.suggest(room.wick, "macro delete", "name")) == ["axe", "stealth"]
    assert list(await room.suggest(room.wick, "roll", "dice", "ste")) == ["stealth"]
    assert not await room.suggest(room.wick, "roll", "dice", "1d8")
    assert not await room.suggest(room.mira, "roll", "dice")
    label = (await room.suggest(room.wick, "roll", "dice", "stealth +2"))["stealth +2"]
    assert "= 16" in (await room.do(room.wick, "roll", dice=label, faces=(9,))).public


async def test_what_cannot_be_saved(room):
    for name in ("d20", "2d6 fire", "12", "advantage", "sword +1", "hit: 1d6"):
        assert "can't name a macro" in (await save(room, name, "1d6")).refusal
    assert "“t7”" in (await save(room, "pool", "6d10 t7")).refusal
    assert "You have none" in (await room.do(room.wick, "macro list")).private


async def test_the_limit_still_lets_a_macro_be_replaced(room):
    for number in range(limits.MACROS.most):
        await room.bot.services.macros.save(room.wick.id, f"trick {number}", "1d6 " + "_" * 190)
    assert "100 macros" in (await save(room, "one more", "1d6")).refusal
    assert "It replaces" in (await save(room, "trick 7", "1d8")).private
    listed = (await room.do(room.wick, "macro list")).last.attachments[0]
    assert (await listed.read()).count(b"trick") == limits.MACROS.most


@pytest.mark.parametrize("typed", ["`a` ```b", "@everyone ||b|| __c__"])
async def test_names_and_labels_show_as_typed(room, typed):
    dice = f"1d6 {typed} + 1"
    assert f"{typed} · {dice}" in (await save(room, typed, dice)).private
    assert (await room.do(room.wick, "roll", dice=typed)).public.count(typed) == 2
    for command, options in [("macro list", {}), ("macro delete", {"name": typed})]:
        assert f"{typed} · {dice}" in (await room.do(room.wick, command, **options)).private


async def test_forget_deletes_them(room):
    await save(room, "stealth", "1d20+5")
    await room.do(room.mira, "macro save", name="dagger", dice="1d4")
    question = await room.do(room.wick, "forget")
    assert "macros" in question.private
    assert str(room.wick.id) in await stored_text(room)
    await room.click(room.wick, "Forget me", question.last)
    stored = await stored_text(room)
    assert str(room.wick.id) not in stored and "dagger" in stored
