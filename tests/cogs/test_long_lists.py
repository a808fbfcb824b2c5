"""A list that outgrows a message is one message with a file."""

import pytest

from bot.notation.macros import Macro
from bot.storage import macros, rooms


def a_room(database, user, name):
    return rooms.saving(database, user, rooms.Room(name, "orc", "*" * 900))


def a_macro(database, user, name):
    return macros.saving(database, user, Macro(name, "1d6 " + "a" * 190))


@pytest.mark.parametrize(
    ("command", "saving", "count"),
    [
        ("encounter prepared", a_room, 500),
        ("encounter prepared", a_room, 3),  # Too long only once it is escaped.
        ("macro list", a_macro, 100),
    ],
)
async def test_a_long_list_is_one_message_with_a_file(room, command, saving, count):
    assert not (await room.do(room.gm, command)).last.attachments
    database, names = room.bot.services.database, [f"name{n:03}" for n in range(count)]
    await database.write(*(saving(database, room.gm.id, name) for name in names))
    seen = await room.do(room.gm, command)
    (message,) = seen.messages
    lines = (await message.attachments[0].read()).decode().splitlines()
    assert "in the file" in seen.refusal
    assert [line.partition(":")[0] for line in lines] == names


async def test_a_long_report_of_an_import_keeps_its_counts_on_the_card(room):
    data = b"Imp: HD 1\n" + b"".join(b"Bad %d: HD 5000\n" % n for n in range(200))
    seen = await room.do(room.gm, "bestiary import", file=("many.txt", data))
    message, _understood = seen.messages
    assert "Added 1, replaced 0, refused 200" in seen.refusal
    assert (await message.attachments[0].read()).decode().count("Bad ") == 200
