"""Ambushes, bystanders and prepared rooms."""

import re

import pytest

from tests.support.room import PARTY, controls_of, raw_text

SAFE = (6, 6)
DUO = {name: PARTY[name] for name in ("Brann", "Sera")}


async def seen_by_a_player(room, is_ambushed):
    room.channel = room.guild.create_text_channel("twin")
    await room.open(DUO, {"Orc": "HD 1, hp 5"})
    if is_ambushed:
        await room.do(room.gm, "encounter add", name="Lurker", stats="HD 2, hp 9", hidden=True)
        await room.do(room.gm, "hp", who="Lurker", change="-1")
        await room.do(room.gm, "condition add", who="Lurker", name="prone")
        await room.do(room.gm, "encounter undo")
    seen = [room.board, list((await room.suggest(room.brann, "melee", "target")).items())]
    for command, options in [
        ("melee", {"target": "Lurker"}),
        ("odds", {"target": "Lurker"}),
        ("hp", {"who": "Lurker", "change": "-1"}),
        ("encounter reveal", {"who": "Lurker"}),
    ]:
        seen += [(await room.do(room.brann, command, **options)).refusal]
    await room.do(room.gm, "hp", who="Orc", change="=0")
    seen += [room.board]
    await room.do(room.gm, "encounter end")
    seen += [await room.log(room.brann), await room.log(room.brann, "markdown")]
    seen += map(raw_text, room.channel.history(viewer=room.brann))
    return re.sub(r"<@\d+>", "", "\n".join(map(str, seen))).splitlines()


async def test_a_player_cannot_tell_that_anyone_is_hidden(room):
    room.rng.reseed(1)
    plain = await seen_by_a_player(room, False)
    room.rng.reseed(1)
    assert await seen_by_a_player(room, True) == plain
    assert "Lurker" in str(await room.log())


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("encounter reveal", {"who": "goblins"}),
        ("melee", {"attacker": "goblins", "target": "Sera"}),
    ],
)
async def test_the_hidden_appear_when_they_are_revealed_or_act(room, command, options):
    await room.open(DUO, "orc")
    await room.do(room.gm, "encounter add", name="goblin", count="2", hidden=True)
    await room.restart()
    assert "Goblin" not in room.board and "Goblin" in (await room.click(room.gm, "GM view")).private
    await room.do(room.gm, command, **options)
    assert "Goblin" in room.board
    await room.do(room.gm, "encounter undo")
    assert "Goblin" not in room.board


@pytest.mark.parametrize("stance", ["ally", "neutral"])
async def test_friends_and_bystanders_are_not_foes(room, stance):
    await room.open(DUO, {"Orc": "HD 1, hp 1, XP 10"}, None)
    await room.do(room.gm, "encounter add", name="Guard", stats="HD 3, hp 9", side="Watch")
    await room.do(room.gm, "encounter side", name="watch", stance=stance)
    await room.do(room.gm, "init", faces=(6, 3, 1))
    assert [each.label for each in controls_of(room.tracker)[0].options] == ["Orc"]
    await room.do(room.gm, "hp", who="Orc", change="=0")
    assert "🏁" in room.board
    await room.do(room.gm, "hp", who="Guard", change="=0")
    assert "10 XP" in (await room.click(room.gm, "End")).public


async def test_an_ally_attacks_the_monsters_and_not_the_party(room):
    await room.open(DUO, "orc", None)
    await room.do(room.gm, "encounter add", name="Guard", stats="HD 3", count="3", side="Watch")
    await room.do(room.gm, "encounter side", name="Watch", stance="ally")
    await room.do(room.gm, "init", faces=(1, 3, 6))
    card = (await room.click(room.gm, "All attack", faces=SAFE * 6)).public
    assert card.count("⚔️ Orc") == 3 and "Brann" not in card


async def test_a_prepared_room_starts_by_name_and_its_notes_are_the_gms(room):
    crypt = {"name": "Crypt", "monsters": "some skeletons, wight", "notes": "A loose flagstone"}
    assert not (await room.do(room.gm, "encounter prepare", **crypt)).public
    await room.restart()
    assert "Crypt" in (await room.do(room.gm, "encounter prepared")).private
    assert "Crypt" not in (await room.do(room.brann, "encounter prepared")).private
    seen = await room.do(room.gm, "encounter start", monsters="crypt")
    assert "flagstone" in seen.private and "flagstone" not in seen.public + room.board
    assert "flagstone" not in str(await room.log(room.brann))
    assert "Crypt" not in room.board and "Wight" in room.board
    assert 3 <= sum("Skeleton" in each["name"] for each in (await room.log())["combatants"]) <= 12


async def test_a_room_is_checked_when_saved_and_can_be_deleted_or_forgotten(room):
    typo = await room.do(room.gm, "encounter prepare", name="Den", monsters="2 gobblins")
    assert "oblin" in typo.refusal
    for name in ("Den", "Pit"):
        await room.do(room.gm, "encounter prepare", name=name, monsters="orc")
    assert "Den" in (await room.do(room.gm, "encounter prepared")).private
    await room.do(room.gm, "encounter prepared", delete="den")
    listed = (await room.do(room.gm, "encounter prepared")).private
    assert "Pit" in listed and "Den" not in listed
    question = await room.do(room.gm, "forget")
    await room.click(room.gm, controls_of(question.last)[0].label, question.last)
    assert "Pit" not in (await room.do(room.gm, "encounter prepared")).private


async def test_a_pure_ambush_is_sprung_from_the_gm_view(room):
    await room.open(DUO, None, None)
    await room.do(room.gm, "encounter add", name="bugbear", count="3", hidden=True)
    refusal = (await room.do(room.gm, "init")).refusal
    assert "GM view" in refusal and "hidden" in refusal
    assert "hidden" not in (await room.do(room.brann, "init")).refusal
    view = await room.click(room.gm, "GM view")
    await room.pick(room.gm, "Reveal…", "Hidden Bugbear 1-3", view.last)
    assert "Bugbear 1-3" in room.board and "Hidden" not in room.board
