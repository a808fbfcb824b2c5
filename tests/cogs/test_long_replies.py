import asyncio
import gzip
import json
from pathlib import Path

import pytest

from bot import limits
from bot.cogs.encounter.log import markdown_layout
from bot.errors import Refusal
from bot.notation.sheet import Sheet
from bot.notation.statline import read_stats
from bot.rules import Options, rules_for
from bot.service.caller import Caller
from bot.service.views import log_file as files
from bot.service.views.logs import read_log
from bot.storage.sheets import saving


async def long_fight(room):
    """More commands than a page holds, and undos that reach back across pages."""
    await room.open({"Brann": "Fighter 3, hp 900"}, {"Ogre": "HD 4, hp 900"})
    for amount in range(1, 21):
        await room.do(room.gm, "hp", who="Ogre", change=f"-{amount}")
    for _ in range(10):
        await room.do(room.gm, "encounter undo")


async def test_a_long_log_is_whole_and_in_order_or_says_what_it_lacks(room, monkeypatch):
    monkeypatch.setattr(files, "_BATCH", 500)
    await long_fight(room)
    whole = await room.log()
    wounds = [each for each in whole["events"] if each["type"] == "hp"]
    assert [each["health"]["hp"] for each in wounds] == [
        900 - n * (n + 1) // 2 for n in range(1, 21)
    ]
    assert ["undone" in each for each in wounds] == [False] * 10 + [True] * 10
    assert "truncated" not in whole

    caller = Caller(room.gm.id, room.channel.id, 1, 0, room.guild.id, None, False)
    log = await read_log(room.bot.services.channels, caller, None)
    for layout in (files.json_layout(log), markdown_layout(log)):
        plain = (await files.log_file(log, layout, 2**20)).data
        assert await files.log_file(log, layout, len(plain)) == (plain, False, False)
        packed = await files.log_file(log, layout, len(plain) - 1)
        assert packed.is_gzip and gzip.decompress(packed.data) == plain

    monkeypatch.setattr(limits, "LOG_BYTES", limits.Limit(3_000, "bytes"))
    seen = await room.do(room.gm, "encounter log", format="json")
    cut = json.loads(await seen.last.attachments[0].read())
    assert "its start is left out" in seen.private and cut["truncated"]
    assert 0 < len(cut["events"]) < len(whole["events"])
    assert cut["events"] == whole["events"][-len(cut["events"]) :]


async def test_a_log_over_the_upload_limit_comes_in_parts_that_join(room, monkeypatch):
    await room.open(monsters="ogre")
    whole = await room.log()
    small = property(lambda _: 400, lambda *_: None)
    monkeypatch.setattr("discord.Interaction.filesize_limit", small)
    seen = await room.do(room.gm, "encounter log", format="json")
    parts = [each.attachments[0] for each in seen.messages]
    assert [each.filename for each in parts[:2]] == ["fight-1.json.gz.001", "fight-1.json.gz.002"]
    assert json.loads(gzip.decompress(b"".join([await each.read() for each in parts]))) == whole


async def test_a_file_fits_a_request_whatever_the_server_allows(room, monkeypatch):
    await room.open(monsters="ogre")
    boosted, limits_given = property(lambda _: 100 * 2**20, lambda *_: None), []

    async def noting(log, layout, size_limit):
        limits_given.append(size_limit)
        return await files.log_file(log, layout, size_limit)

    monkeypatch.setattr("discord.Interaction.filesize_limit", boosted)
    monkeypatch.setattr("bot.cogs.encounter.commands.log_file", noting)
    await room.log()
    assert 24 * 2**20 < limits_given[0] < 25 * 2**20 - 100_000


def test_only_one_place_reads_the_servers_upload_limit():
    sources = Path(limits.__file__).parent.rglob("*.py")
    readers = [each.name for each in sources if "filesize_limit" in each.read_text("utf-8")]
    assert readers == ["call.py"]


async def test_shutdown_refuses_a_long_read(room):
    async def endless():
        async with room.bot.dispatcher.until_closing():
            await asyncio.Event().wait()

    reading = asyncio.create_task(endless())
    await asyncio.sleep(0)
    await room.bot.dispatcher.finish()
    for read in (reading, endless()):
        with pytest.raises(Refusal, match="restarting"):
            await read


@pytest.mark.parametrize(("command", "shelf"), [("bestiary", "monster"), ("character",) * 2])
async def test_a_long_list_is_one_message_with_a_file(room, command, shelf):
    assert not (await room.do(room.gm, f"{command} list")).last.attachments
    database, names = room.bot.services.database, [f"Beast {n:04}" for n in range(2_100)]
    stats = read_stats("HD 1").stats
    await database.write(*(saving(database, room.gm.id, shelf, Sheet(n, stats)) for n in names))
    (message,) = (await room.do(room.gm, f"{command} list")).messages
    lines = (await message.attachments[0].read()).decode().splitlines()
    assert [line.partition(":")[0] for line in lines] == names


async def test_a_long_file_does_not_hold_up_a_short_one(room):
    library, rules = room.bot.services.library, rules_for(Options())
    long = asyncio.create_task(library.read_file(b"Orc: HD 1\n" * 5_000, None, rules))
    await asyncio.sleep(0)
    short = await library.read_file("Bête: HD 2".encode(), None, rules)
    assert [sheet.name for sheet in short.sheets] == ["Bête"] and not long.done()
    long.cancel()
