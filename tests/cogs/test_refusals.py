"""A refusal is private, changes nothing, and says what to do instead."""

import pytest

DAYS = 24 * 3600
REFUSALS = [
    ("brann", "next", {}, "Only the GM"),
    ("brann", "encounter add", {"name": "orc"}, "use /encounter join"),
    ("brann", "encounter undo", {}, "Only the GM"),
    ("brann", "encounter end", {}, "Manage Channels"),
    ("brann", "encounter forecast", {}, "Try /odds"),
    ("brann", "encounter edit", {"who": "Brann", "side": "Monsters"}, "Only the GM"),
    ("brann", "encounter remove", {"who": "Ogre"}, "not yours"),
    ("brann", "encounter start", {}, "thread"),
    ("brann", "encounter join", {"name": "sera", "stats": "F1"}, "already in this fight"),
    ("brann", "encounter join", {"name": "Nib", "stats": "AC 5"}, "needs a class or hit dice"),
    ("brann", "encounter join", {"name": "Nib"}, "/character save"),
    ("brann", "melee", {"target": "Ogre", "attacker": "Sera"}, "not yours"),
    ("brann", "melee", {"target": "Ogre", "force": True}, "Leave force out"),
    ("brann", "melee", {"target": "Ogr3"}, "Did you mean Ogre"),
    ("brann", "melee", {"target": "Sera"}, "own side"),
    ("brann", "melee", {}, "Name a target"),
    ("brann", "melee", {"target": "Ogre", "weapon": "lance"}, "Brann has: sword (1d8)"),
    ("brann", "melee", {"target": "Ogre", "power": True}, "belongs to the d6 system"),
    ("wick", "melee", {"target": "Ogre", "weapon": "bow"}, "/shoot"),
    ("brann", "parry", {}, "belongs to the d6 system"),
    ("brann", "retreat", {}, "not engaged"),
    ("brann", "retreat", {"how": "free"}, "Only the GM"),
    ("brann", "shield", {}, "no such hit"),
    ("mira", "shield", {}, "nothing that answers a hit"),
    ("brann", "cancel", {}, "no held order"),
    ("brann", "hp", {"who": "Brann", "change": "5"}, "-5 for damage"),
    ("brann", "hp", {"who": "Ogre", "change": "-5"}, "not yours"),
    ("brann", "condition remove", {"who": "Brann", "name": "prone"}, "can't find"),
    ("brann", "rules set", {"option": "soak", "value": "on"}, "Manage Channels"),
    ("brann", "roll", {"dice": "1d0"}, "at least one face"),
    ("brann", "help", {"topic": "zzz"}, "Try one of these"),
    ("stranger", "melee", {"target": "Ogre"}, "Press Join"),
    ("stranger", "init", {}, "Press Join"),
    ("gm", "init", {}, "Party 6, then Monsters 1"),
    ("gm", "encounter add", {"name": "gobiln"}, "Did you mean Goblin"),
    ("gm", "encounter edit", {"who": "Ogre"}, "Say what to change"),
    ("gm", "encounter log", {"fight": "#9"}, "#1 Encounter"),
    ("gm", "rules set", {"option": "fireworks", "value": "on"}, "spoil-spells"),
    ("gm", "rules set", {"option": "crits", "value": "yes"}, "off, simplest, simpler"),
    ("gm", "encounter add", {"name": "orc", "count": "999"}, "200 combatants"),
    ("gm", "encounter add", {"name": "x" * 41, "stats": "HD 1"}, "40 characters"),
    ("gm", "encounter add", {"name": "x", "stats": "HD 1, 21 claws"}, "20 attacks"),
    ("gm", "encounter add", {"name": "x", "stats": "HD 1," * 801}, "4,000 characters"),
    ("gm", "roll", {"dice": "1" * 201}, "200 characters"),
    ("gm", "roll", {"dice": "1001d6"}, "1,000 dice"),
    ("gm", "roll", {"dice": "d10001"}, "10,000 faces"),
    ("gm", "roll", {"dice": "(" * 21 + "1" + ")" * 21}, "20 nested"),
    ("gm", "bestiary import", {"file": ("big.txt", b"x" * 2_200_000)}, "2 MB"),
]


async def test_each_kind(room):
    await room.open(monsters="ogre")
    room.stranger = room.member("Stranger")
    log, board = await room.log(), room.board
    for user, command, options, advice in REFUSALS:
        seen = await room.do(getattr(room, user), command, faces=(), **options)
        assert advice in seen.refusal, command
    assert (await room.log(), room.board) == (log, board)


@pytest.mark.parametrize("command", ["init", "next", "melee", "encounter status", "encounter undo"])
async def test_with_no_fight(room, command):
    assert "/encounter start" in (await room.do(room.gm, command)).refusal


async def test_a_second_start_names_the_gm_and_pings_nobody(room):
    await room.do(room.gm, "encounter start")
    seen = await room.do(room.brann, "encounter start")
    assert room.gm.mention in seen.refusal and not room.pings


async def test_manage_channels_may_hand_over_end_and_set_rules(room):
    await room.open(monsters="ogre")
    moderator = room.member("Moderator", manage_channels=True)
    assert (await room.do(moderator, "rules set", option="Merge Weak", value="OFF")).public
    assert (await room.do(moderator, "encounter gm", user=room.sera)).public
    assert (await room.do(room.gm, "next")).refusal
    assert (await room.do(room.sera, "next")).public
    assert (await room.do(moderator, "next")).refusal
    assert "ended" in (await room.do(moderator, "encounter end")).public


async def test_anyone_may_end_a_fight_after_thirty_idle_days(room):
    await room.open(monsters="ogre")
    await room.env.advance_time(29 * DAYS)
    assert (await room.do(room.mira, "encounter end")).refusal
    await room.env.advance_time(DAYS + 60)
    assert "ended" in (await room.do(room.mira, "encounter end")).public


async def test_a_character_can_be_handed_to_another_player(room):
    await room.open(monsters="ogre")
    await room.do(room.brann, "encounter edit", who="Brann", player=room.sera)
    assert (await room.do(room.brann, "hp", who="Brann", change="-1")).refusal
    assert (await room.do(room.sera, "hp", who="Brann", change="-1")).public
