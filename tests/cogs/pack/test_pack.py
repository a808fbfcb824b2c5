"""/pack, and how a pack is filled from a sheet, kept, undone and hidden."""

from tests.support.room import controls_of

WAND = "wand of frost (6d6, cold, save wands half, 7 charges)"
BRANN = (
    "Fighter 3, hp 13, sword (1d8), bow, 6 torches, 20 arrows, potion of healing, 60 gp, Note: shy"
)


async def camp(room, brann=BRANN):
    await room.do(room.gm, "party start")
    joined = await room.do(room.brann, "encounter join", name="Brann", stats=brann)
    await room.do(room.sera, "encounter join", name="Sera", stats="Cleric 2, hp 8, mace")
    return joined


async def packs(room, user=None):
    return {name: each.get("pack") for name, each in (await room.members(user)).items()}


async def test_a_sheet_fills_the_pack_and_the_purse_only_once(room):
    joined = await camp(room)
    assert "Carries: 6 torches, 20 arrows, potion of healing, 60 gp." in joined.public
    assert await packs(room) == {
        "Brann": {"torch": 6, "arrow": 20, "potion of healing": 1},
        "Sera": {},
    }
    await room.do(room.brann, "pack change", item="torches", count=-2)
    await room.do(room.brann, "party gold", change="-10")
    await room.open({"Brann": BRANN}, "orc", party="none")
    await room.restart()
    brann = (await room.members())["Brann"]
    assert (brann["pack"]["torch"], brann["gold"]) == (4, 50)
    sheet = (await room.do(room.brann, "party show", who="Brann")).private
    assert "Pack: 4 torches, 20 arrows, potion of healing\nGold: 50 gp\n📝 shy" in sheet


async def test_update_my_sheet_takes_the_pack_to_the_next_party(room):
    await camp(room)
    for item in ("rope", WAND):
        await room.do(room.brann, "pack change", item=item)
    shown = await room.do(room.brann, "pack show")
    assert "Brann · 60 gp\n6 torches\n20 arrows" in shown.private and WAND in shown.private
    await room.click(room.brann, "Update my sheet", shown.last)
    before = (await room.members())["Brann"]
    room.channel = room.guild.create_text_channel("another")
    await room.do(room.gm, "party start")
    await room.do(room.brann, "encounter join", name="Brann")
    assert (await room.members())["Brann"] == before


async def test_gear_that_an_edit_gives_stays_a_note(room):
    await camp(room)
    await room.do(room.sera, "encounter edit", who="Sera", stats="hp 9, 6 torches")
    await room.open({}, "orc", party="none", initiative=None)
    await room.do(
        room.sera, "encounter join", name="Sera", stats="Cleric 2, hp 9, 2 torches, Note: shy"
    )
    assert "📝 6 torches" in (await room.do(room.sera, "party show", who="Sera")).private
    assert (await packs(room))["Sera"] == {}


async def test_changing_and_giving(room):
    await camp(room)
    assert "Brann gains 3 torches · 9 in the pack" in (await change(room, "Torch", count=3)).public
    given = await room.do(room.brann, "pack give", item="torch", to="Sera", count=4)
    assert "Brann gives Sera: 4 torches" in given.public
    await change(room, WAND)
    await room.do(room.brann, "pack give", item="wand", to="Sera")
    await room.do(room.gm, "hp", who="Brann", change="-20")
    await room.do(room.gm, "pack give", item="potion", to="Sera", who="Brann")
    assert await packs(room) == {
        "Brann": {"torch": 5, "arrow": 20},
        "Sera": {"torch": 4, "wand of frost": 7, "potion of healing": 1},
    }
    assert "torch" in await room.suggest(room.sera, "pack give", "item", "tor")
    log = await room.log(room.sera, fight="party")
    (gift, *_) = (each for each in log["events"] if each["type"] == "give")
    assert (gift["giver"], gift["item"], gift["count"]) == ("Brann", "torch", 4)


async def change(room, item, **options):
    return await room.do(room.brann, "pack change", item=item, **options)


async def test_refusals_change_nothing(room):
    await camp(room)
    await change(room, WAND)
    before = await room.members()
    for item, options, words in [
        ("torch", {"count": -7}, "only 6 torches"),
        ("rope", {"count": -1}, "has no “rope”"),
        ("torch", {"count": 0}, "changes nothing"),
        ("6 torches", {"count": 2}, "number once"),
        ("60 gp", {}, "/party gold"),
        ("torch", {"count": 9_994}, "9,999"),
        ("torch", {"who": "Sera"}, "not yours"),
        ("wand of frost", {"count": -8}, "only wand of frost (7 charges)"),
    ]:
        assert words in (await change(room, item, **options)).refusal
    for options, words in [({"count": -1}, "one or more"), ({"count": 7}, "only 6")]:
        seen = await room.do(room.brann, "pack give", item="torch", to="Sera", **options)
        assert words in seen.refusal
    assert await room.members() == before


async def test_a_pack_holds_fifty_kinds(room):
    gear = ", ".join(f"key {chr(97 + n // 26)}{chr(97 + n % 26)}x" for n in range(50))
    await camp(room, f"Fighter 1, hp 5\nNote: Gear: {gear}")
    assert "50 kinds" in (await change(room, "rope")).refusal


async def test_a_weapon_joins_the_others_and_can_be_handed_on(room):
    await camp(room)
    await change(room, "mace +1")
    assert "sword (1d8), bow, mace +1" in (await room.members())["Brann"]["stats"]
    await room.do(room.brann, "pack give", item="sword", to="Sera")
    await change(room, "mace +1", count=-1)
    members = await room.members()
    assert members["Brann"]["stats"].endswith("hp 13, bow")
    assert members["Sera"]["stats"].endswith("mace, sword (1d8)")


async def test_at_a_strict_table_adding_is_a_request(room):
    await camp(room)
    await room.do(room.gm, "rules set", option="trust", value="gm")
    asked = await change(room, "potion of healing", count=2)
    assert "adds 2 potions of healing to the pack of Brann" in asked.public
    await change(room, "torch", count=-1)
    assert (await packs(room))["Brann"] == {"torch": 5, "arrow": 20, "potion of healing": 1}
    await room.click(room.gm, "Confirm", asked.last)
    assert (await packs(room))["Brann"]["potion of healing"] == 3


async def test_the_pack_of_the_gms_member_is_secret(room):
    await room.open({"Brann": BRANN}, initiative=None)
    await room.do(room.gm, "encounter add", name="Tom", stats="Thief 1, 2 torches", side="Party")
    added = await room.do(room.gm, "pack change", item="stolen ring", who="Tom")
    assert "stolen ring" in added.private and not added.public
    assert (await packs(room))["Tom"] == {"torch": 2, "stolen ring": 1}
    assert (await packs(room, room.brann))["Tom"] is None
    assert "secret" in (await room.do(room.brann, "pack show", who="Tom")).refusal
    assert "stolen" not in str(await room.log(room.brann))


async def test_undo_across_a_thread_neither_mints_nor_loses(room):
    await camp(room)
    start, parent = await packs(room), room.channel
    await room.do(room.brann, "pack give", item="potion of healing", to="Sera")
    room.channel = thread = await room.thread()
    await room.open({}, "orc")
    await room.do(room.sera, "use", power="potion of healing")
    room.channel = parent
    assert "First undo Item (Sera)" in (await room.do(room.gm, "encounter undo")).refusal
    room.channel = thread
    await room.do(room.gm, "encounter undo")
    assert (await packs(room))["Sera"] == {"potion of healing": 1}
    room.channel = parent
    assert "is in a fight" in (await room.do(room.sera, "use", power="potion")).refusal
    await room.do(room.gm, "encounter undo")
    assert await packs(room) == start


async def test_forget_takes_a_display_name_out_of_a_gift(room):
    await room.do(room.gm, "party start")
    await room.do(room.brann, "encounter join", stats="Fighter 1, 6 torches")
    await room.do(room.sera, "encounter join", name="Ann", stats="Cleric 1")
    await room.do(room.brann, "pack give", item="torch", to="Ann")
    assert "Brann" in str(await room.log(fight="party"))
    asked = await room.do(room.brann, "forget")
    await room.click(room.brann, controls_of(asked.last)[0].label, asked.last)
    log = str(await room.log(fight="party"))
    assert "'give'" in log and "Brann" not in log


async def test_a_gift_that_does_not_stack_is_kept_apart_in_a_secret_pack(room):
    await room.open({"Brann": "Fighter 3, hp 9"}, "goblin", initiative=None)
    await room.do(room.gm, "encounter add", name="Porter", stats="Fighter 1, hp 4", side="Party")
    await room.do(room.gm, "pack change", who="Porter", item="potion of healing (heals 2d6)")
    await room.do(room.brann, "pack change", item="potion of healing (x)")
    seen = await room.do(room.brann, "pack give", item="potion of healing", to="Porter")
    assert "Porter" in seen.public and "2d6" not in seen.public + seen.private
    pack = (await room.do(room.gm, "pack show", who="Porter")).private
    assert "(heals 2d6)" in pack and "(x)" in pack


async def shown(room, who="Brann"):
    return (await room.do(room.gm, "pack show", who=who)).private


async def test_only_the_singular_and_the_plural_of_one_name_stack(room):
    await camp(room, "Fighter 1, hp 5")
    for item in ("cap", "3 capes", "Cape", "2 rubies", "ruby"):
        await change(room, item)
    assert (await packs(room))["Brann"] == {"cap": 1, "capes": 4, "rubies": 3}


async def test_two_wands_keep_their_own_charges(room):
    await camp(room, f"Magic-User 1, hp 5, {WAND}")
    await change(room, WAND)
    assert f"2 × {WAND}" in await shown(room)
    await room.open({}, {"Ogre": "HD 4, hp 90"}, system="d20")
    await room.do(room.brann, "use", power="wand", target="Ogre")
    assert f"\n{WAND}\n{WAND.replace('7', '6')}" in await shown(room)
    assert "Say which" in (await change(room, "wand of frost", count=2)).refusal
    await room.do(room.brann, "pack give", item=WAND, to="Sera")
    assert "8 charges left" in (await change(room, "wand of frost", count=2)).public
    assert (await packs(room))["Sera"] == {"wand of frost": 7}


async def test_plain_potions_stay_plain_beside_a_stronger_one(room):
    await camp(room, "Fighter 1, hp 5, 5 potions of healing")
    await room.do(room.sera, "pack change", item="potion of healing (heals 4d6)")
    await room.do(room.brann, "pack give", item="potion", to="Sera", count=5)
    assert "\npotion of healing (heals 4d6)\n5 potions of healing" in await shown(room, "Sera")
    assert (await packs(room))["Sera"] == {"potion of healing": 6}
    await room.do(room.gm, "hp", who="Sera", change="=1")
    assert (
        "heals 2" in (await room.do(room.sera, "use", power="potion of healing", faces=(1,))).public
    )
    strong = await room.do(room.sera, "use", power="potion of healing (heals 4d6)", faces=(1,) * 4)
    assert "heals 4" in strong.public


async def test_a_gift_tells_nothing_of_a_full_secret_stack(room):
    await room.open({"Brann": "Fighter 3, hp 9, 6 torches"}, "goblin", initiative=None)
    await room.do(
        room.gm, "encounter add", name="Porter", stats="Thief 1, 9999 torches", side="Party"
    )
    seen = await room.do(room.brann, "pack give", item="torch", to="Porter")
    assert "Brann gives Porter: torch" in seen.public and "999" not in seen.public + seen.private
    assert (await packs(room))["Porter"] == {"torch": 10_000}
