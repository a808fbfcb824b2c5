"""Each form has an id of its own, knows what it is for, and overwrites nothing unasked."""

import pytest

from bot.cogs.preview.forms import text_of
from tests.cogs.preview.test_preview import GUARD, SHEET, labels, lines, saved


def boxes(form):
    fields = (row["component"] for row in form.result.modal["components"])
    return {field["custom_id"]: field.get("value") for field in fields}


def test_the_boxes_are_joined_as_labelled_lines():
    typed = {"name": "Nib", "class": "Thief 2", "hp": "", "scores": "DEX 16", "more": "bow\nrope"}
    assert text_of(typed) == "Class: Thief 2\nScores: DEX 16\nbow\nrope"


def test_a_box_that_repeats_its_label_has_it_once():
    assert text_of({"class": "Level 1 MU", "hp": "HP: 3"}) == "Class: Level 1 MU\nHP: 3"


async def test_a_saved_sheet_tells_its_gear_from_its_notes(room):
    stats = "Fighter 1, hp 5, 6 torches, 14 gp\nNote: shy"
    done = await room.do(room.brann, "character save", name="Brann", stats=stats)
    assert "Carries: 6 torches, 14 gp.\n\nKept as notes\n📝 shy" in done.private
    shown = await saved(room)
    assert "Pack: 6 torches\nGold: 14 gp" in shown and shown.endswith("Kept as notes\n📝 shy")


async def test_a_newcomer_sees_the_whole_sheet_with_no_further_click(room):
    await room.open({}, initiative=None)
    form = await room.join_form(room.brann)
    assert list(boxes(form)) == ["name", "class", "hp", "scores", "more"]
    typed = {"class": "Fighter 3", "hp": "13", "scores": "STR 15", "more": "chain\n6 torches"}
    seen = await room.submit(room.brann, form, name="Nib", **typed)
    assert "13 hp\nAC 5 (chain)" in seen.private and "Scores: STR 15" in seen.private
    assert "Pack: 6 torches" in seen.private and "Nib 13/13" in room.board


async def test_a_sheet_pasted_in_the_last_box_is_previewed_then_seated_and_saved(room):
    await room.open({}, initiative=None)
    shown = await room.submit(room.brann, await room.join_form(room.brann), name="Nib", more=SHEET)
    assert not await lines(room)
    await room.click(room.brann, "Accept", shown.last)
    assert "Nib 13/13" in room.board and "Fighter 3" in await saved(room, "Nib")


async def test_edit_opens_the_tidy_line_and_the_unread_and_reads_what_is_sent_afresh(room):
    shown = await room.do(room.brann, "character save", name="Brann", stats=SHEET)
    form = await room.click(room.brann, "Edit", shown.last)
    tidy, *rest = boxes(form)["stats"].splitlines()
    assert tidy == "Fighter 3, hp 13, STR 15, DEX 13, chain, sword, bow" and "sheild" in rest
    await room.restart()
    same = await room.submit(room.brann, form, name="Brann", stats=boxes(form)["stats"] + "\nML 9")
    assert labels(same) == ["Accept", "Edit"]
    form = await room.click(room.brann, "Edit", same.last)
    mended = boxes(form)["stats"].replace("sheild", "shield")
    assert "Saved" in (await room.submit(room.brann, form, name="Brann", stats=mended)).private
    assert "chain, shield" in await saved(room) and "6 torches" in await saved(room)


async def test_two_open_forms_each_mend_their_own_sheet(room):
    forms = []
    for name in ("Imp", "Hag"):
        shown = await room.do(room.gm, "bestiary save", name=name, stats=GUARD)
        forms += [await room.click(room.gm, "Edit", shown.last) for _ in range(2)]
    forms += [await room.do(room.gm, "character save", name="Nib") for _ in range(2)]
    assert len({form.result.modal["custom_id"] for form in forms}) == 6
    done = await room.submit(room.gm, forms[0], **boxes(forms[0]) | {"stats": "HD 7"})
    assert "Imp: HD 7" in done.private
    late = await room.submit(room.gm, forms[1], name="Imp", stats="HD 2")
    assert "accepted already" in late.refusal and await late.last.attachments[0].read() == b"HD 2"


async def test_an_edit_form_asks_if_the_sheet_was_saved_since(room):
    shown = await room.do(room.brann, "character save", name="Brann", stats=SHEET)
    form = await room.click(room.brann, "Edit", shown.last)
    await room.do(room.brann, "character save", name="Brann", stats="Fighter 4, hp 20")
    asked = await room.submit(room.brann, form, name="Brann", stats="Fighter 3")
    assert labels(asked) == ["Accept", "Edit"] and "Fighter 4" in await saved(room)


@pytest.mark.parametrize("is_saved_since", [False, True])
async def test_a_blank_form_replaces_only_the_sheet_that_it_was_opened_on(room, is_saved_since):
    await room.do(room.brann, "character save", name="Brann", stats="Fighter 1, hp 5")
    form = await room.do(room.brann, "character save", name="Brann")
    assert boxes(form)["name"] == "Brann"
    if is_saved_since:
        await room.do(room.brann, "character save", name="Brann", stats="Fighter 4, hp 20")
    seen = await room.submit(room.brann, form, name="Brann", **{"class": "Fighter 2"})
    assert ("Accept" in labels(seen)) == is_saved_since
    assert ("Fighter 4" if is_saved_since else "Fighter 2") in await saved(room)


async def test_the_join_form_asks_before_it_takes_another_characters_name(room):
    await room.open({}, initiative=None)
    form = await room.join_form(room.brann)
    await room.do(room.brann, "character save", name="Nib", stats="Cleric 5, hp 20")
    asked = await room.submit(room.brann, form, name="Nib", **{"class": "Thief 1"})
    assert "That name is in use" in asked.refusal and "Cleric 5" in await saved(room, "Nib")


async def test_a_refused_form_opens_again_with_its_own_text_even_after_a_restart(room):
    await room.open({}, initiative=None)
    refused = [
        await room.submit(room.brann, await room.join_form(room.brann), name=name, more="a rope")
        for name in ("Nib", "Nob")
    ]
    await room.restart()
    form = await room.click(room.brann, "Mend it", refused[0].last)
    assert (boxes(form)["name"], boxes(form)["more"]) == ("Nib", "a rope")
    await room.submit(room.brann, form, name="Nib", **{"class": "Thief 1"})
    assert "Nib" in room.board and "Thief 1" in await saved(room, "Nib")
