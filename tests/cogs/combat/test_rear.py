"""The word on a stat line, the condition and the choice under More… are one state."""

import pytest

from tests.cogs.rounds.test_flow import act, entries

MIRA = "Magic-User 2, hp 5, dagger"


async def is_in_rear(room):
    """As the tracker, the menu, the log and the party all have it."""
    logged = next(each for each in (await room.log())["combatants"] if each["name"] == "Mira")
    choices = entries((await room.click(room.brann, "More…")).last)
    (answer,) = {
        "rear" in room.board,
        "Move to the front" in choices,
        "Move to the rear" not in choices,
        "rear" in logged["stats"],
        "rear" in logged["conditions"],
        "rear" in (await room.members())["Mira"]["conditions"],
    }
    return answer


async def move(room, way, rear):
    if way == "menu":
        return await act(room, room.brann, f"Move to the {'rear' if rear else 'front'}")
    if way == "line":
        stats = "rear" if rear else "not rear"
        return await room.do(room.brann, "encounter edit", who="Mira", stats=stats)
    command = "condition add" if rear else "condition remove"
    return await room.do(room.brann, command, who="Mira", name="rear")


@pytest.mark.parametrize(
    ("there", "back"), [("menu", "line"), ("line", "condition"), ("condition", "menu")]
)
async def test_any_way_there_any_way_back_and_undo(room, there, back):
    await room.do(room.gm, "rules set", option="trust", value="gm")
    await room.open({"Mira": MIRA}, "ogre")
    assert not await is_in_rear(room)
    assert "rear" in (await move(room, there, True)).public
    assert await is_in_rear(room)
    await move(room, back, False)
    assert not await is_in_rear(room)
    await room.do(room.gm, "encounter undo")
    assert await is_in_rear(room)


async def test_it_lasts_through_a_rest_a_restart_and_the_next_fight(room):
    await room.open({"Mira": f"{MIRA}, rear"}, "ogre")
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "party rest")
    await room.restart()
    await room.open({}, "ogre")
    assert await is_in_rear(room)
    await move(room, "menu", False)
    await room.do(room.gm, "encounter end")
    await room.open({}, "ogre")
    assert not await is_in_rear(room)


@pytest.mark.parametrize(("old", "new"), [("", ", rear"), (", rear", "")])
async def test_joining_with_a_new_line_takes_its_rank(room, old, new):
    await room.open({"Mira": MIRA + old}, "ogre")
    await room.do(room.gm, "encounter end")
    await room.open({}, "ogre")
    await room.do(room.brann, "encounter remove", who="Mira")
    await room.do(room.brann, "encounter join", name="Mira", stats=MIRA + new)
    assert await is_in_rear(room) == bool(new)


async def test_the_rank_of_the_hidden_is_secret_until_they_are_revealed(room):
    await room.open({"Mira": MIRA}, "ogre")
    seen = await room.do(room.gm, "encounter add", name="Sniper", stats="HD 1, rear", hidden=True)
    assert "rear" not in seen.public + room.board + await room.log(room.brann, "markdown")
    await room.do(room.gm, "encounter reveal", who="Sniper")
    assert "rear" in room.board
