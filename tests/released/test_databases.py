"""What a released version stored opens whole."""

import asyncio
import json
import sys
import zlib

import msgspec
import pytest
from msgspec.structs import replace
from sqlalchemy import select, text

from bot.engine.figures import xp_at
from bot.errors import NotAllowed
from bot.notation.stats import Damage, HitDice, Stats, Weapon
from bot.rules import Options, find_option
from bot.service.access import Stamp
from bot.service.requests import combat, encounter, magic, party, rounds
from bot.service.requests.request import Scope
from bot.service.requests.trust import Verdict
from bot.service.views.logs import read_log
from bot.service.views.party import party_view
from bot.service.write.combat import Undo
from bot.storage.codec import EVENTS, FIGHT, OPTIONS, TRACKER
from bot.storage.database import Database, Write
from bot.storage.tables import changes, channels
from tests.released.killed import KILLED
from tests.released.restore import FOLDER, NAMES, dump, lay, rows_of, seen_in
from tests.support.calls import as_json, caller

each_release = pytest.mark.parametrize("name", NAMES)
# Keys that are stored in another form now. test_upgrades.py holds what they have become.
OF_A_CONDITION = {"until", "brought"}
OF_A_FIGHT = {"notes", "wrote", "sting", "spent", "spent_today", "away", "unaimed", "spell"}
OF_A_FIGHT |= {"is_strict", "spell_cast", "spell_targets", "spell_told"}
OF_A_FIGHT |= {"has_rolled"}  # This one is dropped, as it does not say what a card showed.
OF_A_FIGHT |= {"is_strict", "spell_cast", "spell_targets", "spell_told", "has_rolled", "pack"}
SILVER_ARROW = {"name": "silver arrow", "traits": ["missile"]}
TWO_HANDED = {"bow", "long bow", "short bow", "two-handed sword", "staff", "battle axe"}


def as_it_was(now, then):
    """`now` without the keys that were added since, so that the rest can be compared whole."""
    if isinstance(then, dict):
        return {key: as_it_was(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(then, list):
        return [as_it_was(*pair) for pair in zip(now, then, strict=True)]
    return now


def without(keys, value):
    """Returns JSON data without those keys, at any depth."""
    if isinstance(value, dict):
        return {key: without(keys, inner) for key, inner in value.items() if key not in keys}
    return [without(keys, inner) for inner in value] if isinstance(value, list) else value


def with_arms_of_today(value):
    """Returns old JSON data with two-handed weapons marked, and silver arrows off stat lines."""
    if isinstance(value, list):
        return [with_arms_of_today(inner) for inner in value if inner != [SILVER_ARROW]]
    if not isinstance(value, dict):
        return value
    if value.get("name") in TWO_HANDED:
        return value | {"traits": sorted([*value.get("traits", ()), "two-handed"])}
    return {key: with_arms_of_today(inner) for key, inner in value.items()}


async def assert_log_is(then, services, asking, which=None):
    now = json.loads(await as_json(await read_log(services.channels, asking, which)))
    then = without(OF_A_CONDITION, then)
    for combatant in then.get("combatants", ()):
        if combatant.get("stats"):
            combatant["stats"] = combatant["stats"].replace(", silver arrow", "")
    assert as_it_was(now, then) == then


def document(stored):
    is_packed = isinstance(stored, bytes) and not stored.startswith(b"{")
    return json.loads(zlib.decompress(stored) if is_packed else stored)["data"]


@each_release
async def test_every_stored_value_is_still_there(name, open_services, database_url):
    await lay(name, database_url)
    database = (await open_services()).database
    for table, column, codec in [
        (changes, "state", FIGHT),
        (changes, "events", EVENTS),
        (channels, "tracker", TRACKER),
    ]:
        keys = list(table.primary_key)
        stored = {tuple(k): v for *k, v in await database.read(select(*keys, table.c[column]))}
        for row in rows_of(name, table.name):
            old = with_arms_of_today(document(row[column]))
            new = codec.load(stored[tuple(row[key.name] for key in keys)])
            old = without(OF_A_CONDITION | (OF_A_FIGHT if codec is FIGHT else set()), old)
            assert as_it_was(json.loads(msgspec.json.encode(new)), old) == old


@each_release
async def test_each_channel_plays_by_the_options_that_it_had(name, open_services, database_url):
    await lay(name, database_url)
    services, rows = await open_services(), rows_of(name, "channels")
    for row in rows:
        asking = replace(caller(row["id"], seen_in(name)["gm"]), parent_id=row.get("parent_id"))
        then = OPTIONS.load(row["options"])
        assert await services.lookup.options(asking) == then
    assert any(OPTIONS.load(row["options"]) != Options() for row in rows)


@each_release
async def test_its_logs_read_the_same(name, open_services, database_url):
    await lay(name, database_url)
    services, seen = await open_services(), seen_in(name)
    for number, then in enumerate(seen["logs"], 1):
        await assert_log_is(then, services, caller(seen["channel"], seen["gm"]), str(number))


@each_release
async def test_its_fight_goes_on_and_undoes_back_across_the_upgrade(
    name, open_services, database_url
):
    await lay(name, database_url)
    services, seen = await open_services(), seen_in(name)

    def play(user, request):
        return services.combat.play(caller(seen["channel"], seen[user]), request)

    assert (await play("sera", combat.Shield(None))).public[0].defender == "Sera"
    held = await play("gm", rounds.Next())
    assert "Wick" in {getattr(event, "defender", None) for event in held.public}
    while (await services.channels.peek(seen["channel"])).head.previous:
        await play("gm", Undo())
    view = await services.lookup.view(seen["channel"])
    assert not view.begun and [each.health.word for each in view.combatants] == ["unhurt"] * 5


async def test_format_2s_party_goes_on_whole_and_repaired(open_services, database_url):
    await lay("format-2", database_url)
    services, seen = await open_services(), seen_in("format-2")
    then, users = seen["party"], seen["party"]["players"] | {"GM": seen["gm"]}
    this_party = Stamp(0, None, 1)

    def parent(user="GM"):
        return caller(then["parent"], users[user])

    def thread(user="GM"):
        return replace(caller(then["thread"], users[user]), parent_id=then["parent"])

    async def members():
        access = await services.lookup.access(parent(), scope=Scope.PARTY)
        everyone = json.loads(party_view(1, access, is_private=True).as_json())["members"]
        return {each["name"]: each for each in everyone}

    async def confirm(asking, button):
        _, _, fight, _, detail = then["buttons"][button].split(":")
        verdict = Verdict(int(detail.split(".")[1]), int(fight), is_granted=True)
        await services.combat.play(asking, verdict, this_party)

    assert await members() == {name: each | {"pack": {}} for name, each in then["members"].items()}
    await assert_log_is(then["log"], services, thread())
    camp = (await services.lookup.access(parent(), scope=Scope.PARTY)).camp
    assert camp.namesake("Hob").notes == ("afraid of water",)
    assert camp.namesake("Wick").conditions[0].rounds_left == 5
    with pytest.raises(NotAllowed):
        await services.combat.set_option(thread("Wick"), find_option("trust"), "players")

    rest = await services.combat.play(parent(), party.Rest(full=True))
    assert rest.remarks == ("Left out, since they are in another fight: Brann, Sera, Mira.",)
    await confirm(parent(), "at_home")
    await confirm(thread(), "in_fight")
    spoils = int(then["buttons"]["award"].split(".")[1])
    await services.combat.play(parent(), party.AwardSpoils(spoils), this_party)
    await services.combat.play(parent("Sera"), magic.Cast("cure light wounds", None, "Sera"))
    now = await members()
    assert [now[name]["max_hp"] for name in ("Brann", "Sera")] == [44, 50]
    assert (now["Wick"]["hp"], now["Wick"]["xp"]) == (40, then["members"]["Wick"]["xp"] + 66)

    assert (await services.combat.play(thread(), encounter.Reveal("Wight"))).public[0].names
    await services.combat.play(thread(), rounds.Next())
    last = await services.combat.play(thread(), rounds.Next())
    assert [each.left for each in last.public if getattr(each, "spell", "")] == ["web"]


@pytest.mark.parametrize(
    ("table", "which"), [("expedition", "party"), ("bx", None), ("requests", None)]
)
async def test_format_3s_parties_and_their_logs_are_as_they_were(
    table, which, open_services, database_url
):
    await lay("format-3", database_url)
    services, seen = await open_services(), seen_in("format-3")
    then, asking = seen[table], caller(seen[table]["channel"], seen["gm"])
    access = await services.lookup.access(asking, scope=Scope.PARTY)
    members = json.loads(party_view(1, access, is_private=True).as_json())["members"]
    for member in then["members"].values():
        member["stats"] = member["stats"].replace(", silver arrow", "")
    assert as_it_was(members, [*then["members"].values()]) == [*then["members"].values()]
    await assert_log_is(then["log"], services, asking, which)


async def test_the_survivors_of_format_1s_last_fight_become_a_party(open_services, database_url):
    await lay("format-1", database_url)
    services, seen = await open_services(), seen_in("format-1")
    asking = caller(seen["channel"], seen["gm"])
    await services.combat.play(asking, party.Award(xp=400))
    await services.combat.play(caller(seen["channel"], seen["gm"]), encounter.End())
    camp = (await services.lookup.access(asking, scope=Scope.PARTY)).fight
    last = [each for each in seen["logs"][-1]["combatants"] if each["side"] == "Party"]
    members = camp.combatants.values()
    assert [(each.name, each.hp) for each in members] == [
        (each["name"], each["hp"]) for each in last
    ]
    assert [each.xp - xp_at(each.stats) for each in members] == [100] * 4 and not camp.seats


async def test_format_1_sheets_become_structured(open_services, database_url):
    await lay("format-1", database_url)
    library = (await open_services()).library
    ids = set()
    for row in rows_of("format-1", "sheets"):
        sheet = (await library.own(row["user_id"], row["shelf"]))[row["key"]]
        assert (sheet.name, sheet.line, sheet.source) == (row["name"], row["stats"], row["stats"])
        ids.add(sheet.id)
    assert len(ids) == 5
    claws, bite = Weapon("claw", Damage(((1, 6),)), 2), Weapon("bite", Damage(((1, 10),)))
    boulder = Weapon("boulder", Damage(((2, 6),)), traits=("blunt", "missile"))
    routines = ((claws, bite), (boulder,))
    assert sheet.stats == Stats(
        hit_dice=HitDice(6, 3), hp=137, max_hp=137, ac=4, routines=routines, morale=12
    )


async def test_a_format_1_sheet_that_the_reader_refuses_is_kept(open_services, database_url):
    await lay("format-1", database_url)
    lines = {"a": "HD 100+99999, hp 100349, AC 2", "b": "HD 5-8"}
    database = Database(database_url)
    adding = text("INSERT INTO sheets VALUES (1, 'character', :key, :key, :line)")
    await database.write(*(Write(adding, {"key": k, "line": line}) for k, line in lines.items()))
    await database.close()
    own = await (await open_services()).library.own(1, "character")
    assert (own["a"].line, own["b"].notes) == (lines["a"], (lines["b"],))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("format-1", "UPDATE sheets"),
        ("format-1", "DROP INDEX"),
        ("format-1", "UPDATE alembic_version"),
        ("format-1", "UPDATE changes SET state"),
        ("format-2", "INSERT INTO changes"),
        ("format-2", "UPDATE alembic_version"),
    ],
)
async def test_a_kill_during_the_upgrade_leaves_the_old_database(
    name, words, open_services, database_url
):
    await lay(name, database_url)
    before = await dump(database_url)
    upgrade = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.released.killed", database_url, words, cwd=FOLDER.parents[1]
    )
    assert await upgrade.wait() == KILLED
    assert await dump(database_url) == before
    assert await (await open_services()).library.own(seen_in(name)["gm"], "monster")
