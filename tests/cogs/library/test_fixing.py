"""A doubt comes first in the reply, privately, and Fix mends what was saved or is in play."""

from tests.support.room import controls_of

SHEET = "Fighter 1, hp 8, STR 16, chain, sword 1d8+2, 6 torches"


async def fix(room, user, doubted, stats):
    form = await room.click(user, "Fix", doubted.messages[0])
    return form, await room.submit(user, form, stats=stats)


async def test_fix_offers_the_likelier_line_and_saves_it_with_its_notes(room):
    saved = await room.do(room.brann, "character save", name="Brann", stats=SHEET)
    assert saved.private.index("⚠️") < saved.private.index("Saved")
    mended = "Fighter 1, hp 8, STR 16, chain, sword (1d8)"
    form, again = await fix(room, room.brann, saved, mended)
    assert mended in str(form.result.modal) and "⚠️" not in again.private
    shown = (await room.do(room.brann, "character show", name="Brann")).private
    assert mended in shown and "6 torches" in shown


async def test_a_clean_line_has_no_doubt_and_no_button(room):
    saved = await room.do(room.brann, "character save", name="Brann", stats="Fighter 1, chain")
    assert "⚠️" not in saved.private and not controls_of(saved.last)


async def test_fix_after_the_join_form_mends_the_sheet_and_the_fighter_and_keeps_wounds(room):
    await room.open({}, initiative=None)
    typed = {"name": "Brann", "class": "Fighter 1", "hp": "8", "armor": "chain, sheild"}
    joined = await room.submit(room.brann, await room.join_form(room.brann), **typed)
    assert "sheild" in joined.private and "⚠️" in joined.private and "⚠️" not in joined.public
    await room.do(room.gm, "hp", who="Brann", change="-3")
    await fix(room, room.brann, joined, "Fighter 1, hp 8, chain, shield")
    (brann,) = (await room.log())["combatants"]
    assert (brann["hp"], "shield" in brann["stats"]) == (5, True)
    sheet = (await room.do(room.brann, "character show", name="Brann")).private
    assert "chain, shield" in sheet and "sheild" not in sheet


async def test_fix_changes_only_the_monsters_that_came_with_that_line(room):
    await room.open({}, initiative=None)
    await room.do(room.gm, "encounter add", name="Guard", stats="HD 1, AC 7, spear", count="2")
    line = "HD 3, AC 4, #AT 3/2, Dmg 1d8"
    added = await room.do(room.gm, "encounter add", name="Guard", stats=line, count="2")
    assert "3/2" in added.private and "3/2" not in added.public
    before = (await room.log())["combatants"]
    await fix(room, room.gm, added, "HD 3, AC 4, 2 × sword (1d8)")
    after = (await room.log())["combatants"]
    assert ["2 × sword" in each["stats"] for each in after] == [False, False, True, True]
    assert [each["hp"] for each in after] == [each["hp"] for each in before]


async def test_fix_reaches_the_hidden_and_tells_nobody(room):
    await room.open({}, initiative=None)
    line = "HD 3, AC 4, #AT 3/2, Dmg 1d8"
    added = await room.do(room.gm, "encounter add", name="Lurker", stats=line, hidden=True)
    _, mended = await fix(room, room.gm, added, "HD 3, AC 4, 2 × claw (1d8)")
    assert "2 × claw" in mended.private and not mended.public


async def test_a_bad_fix_loses_nothing_and_an_old_one_says_what_to_do(room):
    saved = await room.do(room.brann, "character save", name="Brann", stats=SHEET)
    _, refused = await fix(room, room.brann, saved, "just a sword")
    again = await room.click(room.brann, "Mend it", refused.last)
    assert "just a sword" in str(again.result.modal)
    saved = await room.do(room.brann, "character save", name="Brann", stats=SHEET)
    await room.restart()
    assert "/character save" in (await room.click(room.brann, "Fix", saved.messages[0])).refusal


async def test_forget_drops_the_text_of_a_refused_join_form(room):
    await room.open({}, initiative=None)
    typed = {"name": "Brann", "class": "my own secret"}
    refused = await room.submit(room.brann, await room.join_form(room.brann), **typed)
    assert "my own secret" in str(
        (await room.click(room.brann, "Mend it", refused.last)).result.modal
    )
    asked = await room.do(room.brann, "forget")
    await room.click(room.brann, controls_of(asked.last)[0].label, asked.last)
    assert "my own secret" not in str((await room.join_form(room.brann)).result.modal)


async def test_an_import_puts_doubts_first_and_attaches_what_it_understood(room):
    rows = b"Name,HD,AC,Attacks\nImp,1,7,bite 1d3\nHydra,5-12,5,bite\nHag,5,n/a,claw 1d8\n"
    seen = await room.do(room.gm, "bestiary import", file=("b.csv", rows))
    assert "1 monster may be misread" in seen.private
    assert seen.private.index("“Hag”") < seen.private.index("“Hydra”")
    assert (
        await seen.last.attachments[0].read()
        == b"Imp: HD 1, AC 7, bite (1d3)\nHag: HD 5, claw (1d8)\n"
    )
