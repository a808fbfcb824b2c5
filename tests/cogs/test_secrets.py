import json
import re

import pytest

from tests.support.room import raw_text

LINE = "HD 21, hp 137, AC 4, bite (1d6) or 1 × tail lash (1d4), ML 11"


async def everything_a_player_can_see(room):
    player = room.brann
    seen = [json.dumps(await room.log(player)), await room.log(player, "markdown")]
    for command, option in [
        *(("melee", option) for option in ("target", "attacker", "weapon")),
        *(("odds", option) for option in ("target", "attacker")),
        ("hp", "who"),
        ("parry", "ally"),
        ("shield", "hit"),
    ]:
        seen += (await room.suggest(player, command, option)).values()
    seen += (await room.suggest(player, "odds", "weapon", attacker="Wyrm")).values()
    await room.do(player, "odds", target="Wyrm")
    await room.do(player, "odds", target="Brann", attacker="Wyrm", weapon="x")
    await room.do(player, "encounter edit", who="Wyrm", stats="hp 1")
    seen += map(raw_text, room.channel.history(viewer=player))
    return re.sub(r"<@\d+>", "", "\n".join(seen))


async def test_the_gms_numbers_and_plans_reach_no_player(room):
    await room.open({"Brann": "Fighter 9, hp 50"}, {"Wyrm": LINE, "Witch": "MU 3, hp 9"})
    await room.do(room.brann, "melee", target="Wyrm", faces=(6, 6, 1, 2, 6))
    await room.do(room.gm, "hp", who="Wyrm", change="-2")
    await room.do(room.gm, "encounter edit", who="Wyrm", stats="hp 128/137")
    await room.do(room.gm, "hp", who="Wyrm", change="=127")
    await room.do(room.gm, "encounter undo")
    await room.do(room.gm, "cast", caster="Witch", spell="polymorph self")
    await room.do(room.gm, "retreat", who="Wyrm", how="flee")
    secrets = ["137", "131", "129", "128", "127", "ML 11", "tail lash", "polymorph", "flee\n"]
    secrets += ["held", "eaction", "HD 21"]

    view = (await room.click(room.gm, "GM view")).private
    assert all(each in view for each in ("128/137", "ML 11", "polymorph", "held: flee", "Reaction"))
    assert "Only the GM" in (await room.click(room.brann, "GM view")).refusal
    visible = await everything_a_player_can_see(room)
    assert "Wyrm" in visible and [each for each in secrets if each in visible] == []

    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "rules set", option="secrets", value="open")
    visible = await everything_a_player_can_see(room)
    assert [each for each in secrets if each in visible] == []
    assert '"hp": 128' in json.dumps(await room.log(room.gm))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("encounter add", {"name": "Wyrm", "stats": LINE}),
        ("encounter edit", {"who": "Ogre", "stats": "hp 137"}),
        ("hp", {"who": "Ogre", "change": "=137"}),
        ("cast", {"spell": "137"}),
    ],
)
async def test_commands_whose_options_are_secret_reply_privately_and_announce_apart(
    room, command, options
):
    await room.open(monsters="ogre")
    seen = await room.do(room.gm, command, **options)
    assert seen.result.response.ephemeral and not seen.result.followups
    assert "137" in seen.private and seen.public and "137" not in seen.public


async def test_morale_is_rolled_for_the_gm_alone(room):
    await room.open(monsters="3 goblins")
    await room.do(room.gm, "hp", who="Goblin 1", change="=0")
    seen = await room.click(room.gm, "Next", faces=(4, 4))
    assert "Goblin morale breaks" in seen.public and "v 7" not in seen.public
    assert "Goblin morale breaks · 4 4 = 8 v 7" in seen.private


async def test_open_secrets_show_the_numbers(room):
    await room.do(room.gm, "rules set", option="secrets", value="open")
    await room.open(monsters={"Wyrm": LINE})
    assert "Wyrm 137/137" in room.board
    assert (await room.log(room.brann))["combatants"][-1]["stats"] == LINE
