"""A fight of format 1 had no party. It is given one, and undo still reaches its first command."""

import json

import pytest
from sqlalchemy import text

from bot.service.requests import effects, encounter, party
from bot.service.requests.request import Scope
from bot.service.write.combat import Undo
from bot.storage.database import Database, Write
from tests.released.restore import dump, lay, rows_of, seen_in
from tests.support.calls import caller

SEEN = seen_in("format-1")
CHANNEL, GM, SERA = SEEN["channel"], SEEN["gm"], SEEN["sera"]
STARTING_XP = [4000, 1500, 1200, 2500]
THREAD = 77
DROP_SECOND_FIGHT = ("DELETE FROM changes WHERE fight = 2", "DELETE FROM fights WHERE number = 2")


class Table:
    def __init__(self, services):
        self.services = services

    async def play(self, request, user=GM):
        return await self.services.combat.play(caller(CHANNEL, user), request)

    async def camp(self):
        return (await self.services.lookup.access(caller(CHANNEL, GM), scope=Scope.PARTY)).camp

    async def members(self, field):
        return [getattr(member, field) for member in (await self.camp()).combatants.values()]

    async def undo_all(self, number):
        """Undoes every command, and holds each state against the row that format 1 stored."""
        stored = {
            row["version"]: json.loads(row["state"])["data"]
            for row in rows_of("format-1", "changes")
            if row["fight"] == number
        }
        while (head := (await self.services.channels.peek(CHANNEL)).head).previous:
            await self.play(Undo(), head.fight.gm)
            fight = (await self.services.lookup.access(caller(CHANNEL, GM))).fight
            then = stored[head.previous]
            assert fight.gm == then["gm"]
            assert [
                (each.name, each.hp, len(each.used_today), bool(each.member))
                for each in fight.combatants.values()
            ] == [
                (each["name"], each["hp"], len(each.get("spent_today", ())), "player" in each)
                for each in then["combatants"].values()
            ]


@pytest.fixture
def upgraded(open_services, database_url):
    async def upgrade(*statements, name="format-1", revision=None):
        """The statements change the old database first."""
        await lay(name, database_url, revision)
        database = Database(database_url)
        for statement in statements:
            await database.write(Write(text(statement)))
        await database.close()
        return Table(await open_services())

    return upgrade


async def test_a_running_fight_takes_its_gms_party_and_undoes_with_it(upgraded):
    table = await upgraded()
    assert (await table.camp()).seats == {CHANNEL: (1, 2, 3, 4)}
    assert await table.members("hp") == [34, 31, 40, 40]
    await table.undo_all(2)
    await table.play(effects.ChangeHp("Wick", "-7"))
    await table.play(encounter.End())
    assert await table.members("hp") == [40, 40, 33, 40]
    assert await table.members("xp") == STARTING_XP


async def test_a_gm_with_no_party_gets_one_that_forget_can_find(upgraded, database_url):
    no_party = ("DELETE FROM changes WHERE fight < 0", "DELETE FROM participants WHERE fight < 0")
    table = await upgraded(*no_party, revision="0004")
    assert await table.members("xp") == STARTING_XP
    await table.undo_all(2)
    assert await table.members("hp") == [40] * 4
    assert SERA in await table.members("player")
    await table.services.privacy.forget(SERA)
    assert SERA not in await table.members("player")
    assert str(SERA) not in "".join((await dump(database_url))["participants"])


@pytest.mark.parametrize("last_version", [24, 22], ids=["ended", "handed over"])
async def test_a_fight_is_reopened_and_undone_past_a_new_gm_and_each_arrival(
    upgraded, last_version
):
    table = await upgraded(
        *DROP_SECOND_FIGHT, f"DELETE FROM changes WHERE version > {last_version}"
    )
    await table.undo_all(1)
    assert (await table.camp()).seats == {CHANNEL: ()}


async def test_an_ended_fight_leaves_its_party_as_it_has_since_become(upgraded):
    """The second fight moves to a thread, so that the first is still its channel's latest."""
    table = await upgraded(
        f"INSERT INTO channels (id, guild_id, options) SELECT {THREAD}, guild_id, options "
        "FROM channels",
        f"UPDATE changes SET channel_id = {THREAD} WHERE fight = 2",
        f"UPDATE fights SET channel_id = {THREAD} WHERE number = 2",
    )
    camp = await table.camp()
    assert camp.seats == {THREAD: (1, 2, 3, 4)}
    await table.play(Undo())
    await table.play(effects.ChangeHp("Brann", "-30"))  # A guest, since the thread has the member.
    assert await table.members("hp") == [34, 31, 40, 40]


async def test_a_fight_that_got_its_party_later_is_undone_back_past_that(upgraded):
    """Under format 3, its GM awarded 400 XP and then took 5 hit points from Brann."""
    table = await upgraded(name="carried-on")
    assert await table.members("hp") == [29, 31, 40, 40]
    await table.play(Undo())
    assert await table.members("xp") == [xp + 100 for xp in STARTING_XP]
    await table.undo_all(2)
    assert await table.members("xp") == STARTING_XP
    await table.play(party.Award(xp=40))
    await table.play(encounter.End())
    assert await table.members("hp") == [40] * 4
    assert await table.members("xp") == [xp + 10 for xp in STARTING_XP]
