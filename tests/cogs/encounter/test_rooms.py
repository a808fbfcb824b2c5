"""A prepared room's name is the GM's, and its faults are found before play."""

import pytest


@pytest.mark.parametrize("secrets", ["hidden", "open"])
async def test_only_the_gm_sees_a_rooms_name(room, secrets):
    await room.do(room.gm, "rules set", option="secrets", value=secrets)
    await room.do(room.gm, "encounter prepare", name="Mimic trap", monsters="orc")
    start = await room.do(room.gm, "encounter start", monsters="mimic trap")
    assert "Room: Mimic trap" in start.private
    assert "Room: Mimic trap" in (await room.click(room.gm, "GM view")).private
    seen = [start.public, room.board, (await room.do(room.gm, "encounter end")).public]
    seen += [await room.log(room.brann, format) for format in ("json", "markdown")]
    seen.append(await room.suggest(room.brann, "encounter log", "fight"))
    assert "mimic" not in str(seen).lower()

    await room.do(room.gm, "encounter start", monsters="mimic trap", title="Mimic trap")
    assert "Mimic trap" in room.board


@pytest.mark.parametrize(
    ("monsters", "cause"),
    [
        ("0 orcs", "came to 0"),
        ("1d4-1 orcs", "came to 0"),
        ("201 orcs", "200 combatants"),
        ("1d100 orcs, 2d60 goblins", "200 combatants"),
        ("1d3 twins", "hit points for 2"),
        ("party", "Another name"),
        ("gobblin", "Goblin"),
    ],
)
async def test_a_room_that_could_fail_to_open_is_not_saved(room, monsters, cause):
    await room.do(room.gm, "bestiary save", name="Twin", stats="HD 1, hp 3, 4")
    await room.do(room.gm, "bestiary save", name="Party", stats="HD 1")
    refusal = (await room.do(room.gm, "encounter prepare", name="Den", monsters=monsters)).refusal
    assert "“Den” is not saved" in refusal and cause.lower() in refusal.lower()
    assert "None yet" in (await room.do(room.gm, "encounter prepared")).private


async def test_saving_a_room_throws_none_of_the_tables_dice(room):
    seen = await room.do(room.gm, "encounter prepare", name="Den", monsters="2d100 orcs", faces=())
    assert "Prepared" in seen.private


async def test_a_refusal_at_the_start_names_the_room(room):
    await room.do(room.gm, "bestiary save", name="Zorp", stats="HD 1")
    await room.do(room.gm, "encounter prepare", name="Den", monsters="zorp")
    await room.do(room.gm, "encounter prepare", name="Hive", monsters="200 orcs")
    await room.do(room.gm, "bestiary delete", name="Zorp")
    await room.open(monsters="orc")
    await room.do(room.gm, "encounter end")
    for name in ("Den", "Hive"):
        refusal = (await room.do(room.gm, "encounter start", monsters=name)).refusal
        assert f"The room “{name}”" in refusal


async def test_a_room_of_notes_alone_opens_no_fight(room):
    assert "or both" in (await room.do(room.gm, "encounter prepare", name="Well")).refusal
    await room.do(room.gm, "encounter prepare", name="Well", notes="A ring lies in it")
    assert "Well: A ring lies in it" in (await room.do(room.gm, "encounter prepared")).private
    opened = await room.do(room.gm, "encounter start", monsters="well", faces=())
    assert "A ring lies in it" in opened.private and not opened.public and not room.trackers
    assert "No fight has been run" in (await room.do(room.gm, "encounter log")).refusal
