"""/table, and /roll on a table."""

import json

import pytest

from bot import limits
from tests.support.room import raw_text

OMENS = "1-2 A cold wind; 3-5 1d4 crows; 6 2d6 x 10 gp"


@pytest.fixture
async def omens(room):
    await room.do(room.gm, "table save", name="Omens", rows=OMENS, faces=())
    return room


def boxes(form):
    fields = (each["component"] for each in form.result.modal["components"])
    return {field["custom_id"]: field.get("value") or "" for field in fields}


@pytest.mark.parametrize(
    ("typed", "faces", "card"),
    [
        ("omens", (1,), "🎲 1d6 Omens\n(1) = 1 · row 1-2\n📜 A cold wind"),
        ("OMENS +1", (3, 2), "(3) + 1 = 4 · row 3-5\n📜 1d4 crows\n1d4 (2) = 2 crows"),
        ("omens+9", (6, 3, 4), "= 15 · row 6\n📜 2d6 x 10 gp\n2d6×10 (3, 4) × 10 = 70 gp"),
        ("omens -3", (1,), "= −2 · row 1-2\n📜 A cold wind"),
        ("omens twice", (2, 3, 4), "📜 A cold wind\n\n(3) = 3 · row 3-5"),
    ],
)
async def test_the_card_shows_the_die_the_working_and_the_row(omens, typed, faces, card):
    await omens.restart()
    assert card in (await omens.do(omens.gm, "roll", dice=typed, faces=faces)).public


@pytest.mark.parametrize("typed", ["omens x2", "omens DC 4", "omens; 1d6", "omens 11 times"])
async def test_what_a_table_cannot_do_is_refused(omens, typed):
    refusal = (await omens.do(omens.gm, "roll", dice=typed, faces=())).refusal
    assert "can't be rolled with" in refusal or "10 rolls on a table" in refusal


async def test_a_table_is_its_owners_and_is_suggested_beside_macros(omens):
    await omens.do(omens.gm, "macro save", name="ogre club", dice="1d10")
    assert set(await omens.suggest(omens.gm, "roll", "dice", "o")) == {"Omens", "ogre club"}
    assert "Omens +2" in await omens.suggest(omens.gm, "roll", "dice", "omens +2")
    assert "your table “Omens”" in (await omens.do(omens.gm, "roll", dice="omen")).refusal
    assert not await omens.suggest(omens.brann, "roll", "dice", "o")
    assert "no table" in (await omens.do(omens.brann, "table show", name="omens")).refusal
    secret = await omens.do(omens.gm, "roll", dice="omens", secret=True, faces=(1,))
    assert "A cold wind" in secret.private and not secret.public


async def test_a_table_and_a_macro_cannot_share_a_name(omens):
    refusal = (await omens.do(omens.gm, "macro save", name="omens", dice="1d6")).refusal
    assert "a table called" in refusal
    await omens.do(omens.gm, "macro save", name="axe", dice="1d8")
    for options in ({"rows": OMENS}, {}):
        refusal = (await omens.do(omens.gm, "table save", name="AXE", **options)).refusal
        assert "a macro called" in refusal
    assert "can't name a table" in (await omens.do(omens.gm, "table save", name="d6")).refusal


async def test_a_blind_row_is_in_the_gms_result_and_log_alone(room):
    await room.open(monsters="orc")
    await room.do(room.brann, "table save", name="loot", rows=OMENS)
    card = await room.do(room.brann, "roll", dice="loot +1", blind=True, faces=(3, 2))
    assert "for the GM's eyes" in card.public and "crows" not in card.public + card.private
    result = await room.click(room.gm, "Result", card.last)
    assert "(3) + 1 = 4 · row 3-5\n📜 1d4 crows\n1d4 (2) = 2 crows" in result.private
    for format in ("json", "markdown"):
        assert "crows" in json.dumps(await room.log(room.gm, format))
        assert "crows" not in json.dumps(await room.log(room.brann, format))


async def test_saving_over_a_table_or_deleting_it_shows_the_old_rows(omens):
    saved = (await omens.do(omens.gm, "table save", name="omens", rows="Rain; Sun")).private
    assert "2 Sun" in saved and "It was: Omens" in saved and "3-5 1d4 crows" in saved
    assert "omens · 1d2" in (await omens.do(omens.gm, "table list")).private
    assert "1 Rain" in (await omens.do(omens.gm, "table delete", name="Omens")).private
    assert "You have none" in (await omens.do(omens.gm, "table list")).private


async def test_a_refused_form_loses_nothing_even_over_a_restart(omens):
    form = await omens.do(omens.gm, "table save", name="omens")
    assert boxes(form)["rows"] == OMENS
    typed = {"name": "omens", "rows": "1-2 Rain\n3 Fog", "more": "5-6 Sun"}
    refused = await omens.submit(omens.gm, form, **typed)
    assert "no row has 4" in refused.refusal
    await omens.restart()
    form = await omens.click(omens.gm, "Mend it", refused.last)
    assert boxes(form) == typed
    saved = await omens.submit(omens.gm, form, **typed | {"more": "4-6 Sun"})
    assert "3 Fog\n4-6 Sun" in saved.private


async def test_rows_that_lost_their_line_breaks_are_refused_and_kept(room):
    rows = "1-2 Rain 3-6 Sun"
    refused = await room.do(room.gm, "table save", name="sky", rows=rows)
    assert "only one row" in refused.refusal
    assert boxes(await room.click(room.gm, "Mend it", refused.last))["rows"] == rows


async def test_a_long_table_fills_both_boxes_and_its_file_can_be_saved_again(room):
    rows = [f"{face} A trinket of the old kings, the {face}th of them" for face in range(1, 101)]
    saved = await room.do(room.gm, "table save", name="loot", rows="; ".join(rows))
    typed = boxes(await room.do(room.gm, "table save", name="loot"))
    assert f"{typed['rows']}\n{typed['more']}".splitlines() == rows
    file = (await saved.last.attachments[0].read()).decode()
    copy = await room.do(room.gm, "table save", name="copy", rows=file)
    assert (await copy.last.attachments[0].read()).decode() == file


async def test_a_row_stays_text(room):
    row = "@everyone [a](https://example.com) _b_ <@1>"
    saved = await room.do(room.gm, "table save", name="odd", rows=f"{row}; {row}")
    for seen in (saved, await room.do(room.gm, "roll", dice="odd")):
        assert r"\@everyone \[a\](https\://example.com) \_b\_ \<\@1\>" in raw_text(seen.last)


async def test_tables_are_limited_and_forgotten(omens, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", limits.TABLES._replace(most=1))
    refused = await omens.do(omens.gm, "table save", name="sky", rows="Rain; Sun")
    assert "tables per user" in refused.refusal
    assert "saved" in (await omens.do(omens.gm, "table save", name="omens", rows="a; b")).private
    await omens.click(omens.gm, "Forget me", (await omens.do(omens.gm, "forget")).last)
    assert "You have none" in (await omens.do(omens.gm, "table list")).private
    assert "expired" in (await omens.click(omens.gm, "Mend it", refused.last)).refusal
