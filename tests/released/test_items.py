"""Format 3's packs and stat lines, which kept items as words, open as values."""

import json

from sqlalchemy import select

from bot.notation.read_item import read_item
from bot.notation.statline import read_stats
from bot.service.requests import combat
from bot.service.requests.request import Scope
from bot.storage.codec import FIGHT, SHEET
from bot.storage.tables import changes
from tests.released.restore import lay, rows_of, seen_in
from tests.released.test_databases import document
from tests.support.calls import caller

BOW, MACE = {"name": "bow", "traits": ["missile"]}, {"name": "mace", "traits": ["blunt"]}
SILVER = {"name": "silver arrow", "traits": ["missile"]}


async def test_every_pack_has_what_it_had(open_services, database_url):
    await lay("format-3", database_url)
    database, keys = (await open_services()).database, list(changes.primary_key)
    stored = {tuple(k): state for *k, state in await database.read(select(*keys, changes.c.state))}
    names = set()
    for row in rows_of("format-3", "changes"):
        fight = FIGHT.load(stored[tuple(row[key.name] for key in keys)])
        for old in document(row["state"]).get("combatants", {}).values():
            typed = [f"{each.get('count', 1)} × {each['name']}" for each in old.get("pack", ())]
            assert fight.combatants[old["id"]].pack == tuple(map(read_item, typed))
            names |= {each["name"] for each in old.get("pack", ())}
    assert {"silver arrow", "oil", "potion of healing", "scroll of web"} <= names


async def test_its_silver_arrows_are_ammunition(open_services, database_url):
    await lay("format-3", database_url)
    services, seen = await open_services(), seen_in("format-3")
    gm = caller(seen["bx"]["channel"], seen["gm"])
    shot = combat.Attack("missile", "Wight", "Wick", "silver arrow", force=True)
    await services.combat.play(gm, shot)
    wick = (await services.lookup.access(gm, scope=Scope.PARTY)).one("Wick")
    assert wick.stats.routines == read_stats("Thief 2, dagger, bow").stats.routines
    assert wick.pack == (read_item("20 arrows"), read_item("3 silver arrows"))


def from_format_3(held=(), routines=(), **combatant):
    wick = {"id": 1, "name": "Wick", "kind": "Wick", "side": "Party", "hp": 4, "max_hp": 4}
    wick |= {"stats": {"routines": [[weapon] for weapon in routines]}} | combatant
    data = {"title": "", "gm": 1, "system": "bx", "held": held, "combatants": {"1": wick}}
    fight = FIGHT.load(json.dumps({"format": 3, "data": data}))
    return fight.combatants[1], fight.held


def test_a_held_shot_keeps_its_ammunition_and_the_chosen_weapon_its_place():
    shot = {"type": "attack", "kind": "missile", "who": [1], "weapon": "silver"}
    pack = [{"name": "silver arrow", "count": 5}]
    wick, (held,) = from_format_3([shot], [BOW, SILVER, MACE], pack=pack, weapon=2)
    assert (held.weapon, held.ammunition) == ("", read_item("silver arrow").item)
    assert wick.stats.routines[wick.weapon][0].name == "mace"


def test_ammunition_that_was_only_on_the_line_is_one_and_keeps_its_dice():
    wick, _ = from_format_3(routines=[BOW, SILVER | {"plus": 1, "damage": {"pools": [[1, 8]]}}])
    assert wick.pack == (read_item("silver arrow +1 (1d8)"),) and len(wick.stats.routines) == 1


def test_a_wand_a_held_use_and_burning_oil_go_on():
    wand = {"name": "wand of woe", "count": 7, "detail": "2d6, cold", "has_charges": True}
    use = {"type": "use", "who": [1], "power": "wand of woe"}
    pack, oil = [wand, {"name": "sling stones"}], {"item": "oil", "type": "fire", "hit": None}
    wick, (held,) = from_format_3([use], pack=pack, splashes=[oil])
    wand = read_item("wand of woe (2d6, cold, 7 charges)")
    assert wick.pack == (wand, read_item("20 sling stones")) and held.item == wand.item
    assert str(wick.splashes[0].damage) == "1d8"


def test_a_saved_sheets_weapons_are_those_of_a_new_one():
    routines = [[BOW], [{"name": "silver dagger", "traits": ["light", "thrown"]}]]
    sheet = {"name": "Wick", "stats": {"calling": "Thief", "level": 2, "routines": routines}}
    loaded = SHEET.load(json.dumps({"format": 3, "data": sheet}))
    assert loaded.stats == read_stats("Thief 2, bow, silver dagger").stats
