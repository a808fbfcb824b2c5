"""An evening in the dungeon: ten turns from one typed command, and nothing blind given away."""

import json

from tests.support.room import controls_of, raw_text

SHEETS = {
    "Brann": "Fighter 3, hp 20, STR 15, plate, sword, 6 torches",
    "Sera": "Cleric 2, hp 12, chain, mace",
    "Wick": "Thief 2, hp 9, leather, dagger",
}
QUIET = (6,)


def at_hand(room, user):
    """The latest card, as on a phone: nobody scrolls back for a button."""
    return [each for each in room.channel.history(viewer=user) if not each.flags.ephemeral][-1]


async def press(room, user, label, faces=None):
    return await room.click(user, label, at_hand(room, user), faces)


async def check(room, user, what, face):
    menu = (await press(room, user, "Check…")).last
    return await room.pick(user, "Check…", what, menu, faces=(face,))


async def turns(room, *dice):
    for faces in dice:
        seen = await press(room, room.gm, "Next turn", faces)
    return seen


async def view_of(room, user):
    """All that a user can read, with the ids of the controls."""
    messages = room.channel.history(viewer=user)
    ids = [item.custom_id for each in messages for item in controls_of(each)]
    party = (await room.do(user, "party show", format="json")).last.attachments[0]
    logs = json.dumps(await room.log(user)), await room.log(user, "markdown")
    return "\n".join([*map(raw_text, messages), *ids, *logs, (await party.read()).decode()])


async def test_ten_turns_take_one_typed_command_and_keep_the_blind_rolls_blind(room):
    await room.do(room.gm, "party start")
    for user in (room.brann, room.sera, room.wick):
        await room.do(user, "encounter join", name=user.name, stats=SHEETS[user.name])
    room.interactions.clear()

    await room.do(room.gm, "party explore", wanderers="kobold; basilisk")
    await press(room, room.brann, "Light")
    await turns(room, ())
    found = await check(room, room.sera, "Secret doors", 1)
    assert "success" in (await press(room, room.gm, "Result")).private
    assert "Only the GM" in (await press(room, room.sera, "Result")).refusal
    await turns(room, QUIET, ())
    assert "failure" in (await check(room, room.brann, "Open doors", 6)).public
    assert "success" in (await check(room, room.brann, "Open doors", 1)).public
    met = await turns(room, (1, 1))

    await room.click(room.gm, "Start", next(each for each in met.messages if each.flags.ephemeral))
    await room.click(room.gm, "Initiative")
    for _ in range(20):
        if "can still fight" in room.board:
            break
        if "Party to act" in room.board:
            await room.pick(room.brann, "Melee…", "Kobold")
        await room.click(room.gm, "Next")
    ended = (await room.click(room.gm, "End")).last
    assert "Turn 5" in raw_text(ended)
    await room.click(room.gm, "Award 5 XP", ended)

    assert "dark" in (await turns(room, QUIET)).public
    await press(room, room.brann, "Light")
    missed = await check(room, room.wick, "Find traps", 97)
    assert "Turn 10" in (await turns(room, (), QUIET, (), QUIET)).public
    assert set(room.interactions[1:]) == {"click"}

    await check(room, room.wick, "Find traps", 97)
    await room.do(room.gm, "encounter undo")
    await room.restart()
    assert "97" in (await room.click(room.gm, "Result", missed.last)).private
    assert "success" not in found.public and "failure" not in missed.public
    secrets = ("`97`", "[97]", "basilisk", "👣", "wandering", "traps: **", "secret doors: **")
    gms = await view_of(room, room.gm)
    assert [each for each in secrets if each not in gms] == []
    for player in (room.sera, room.wick):
        view = await view_of(room, player)
        assert [each for each in secrets if each in view] == []
        blind = [each for each in (await room.log(player))["events"] if each.get("blind")]
        assert blind and not any({"dice", "success"} & set(each) for each in blind)
