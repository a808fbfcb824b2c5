"""Two fights that differ only in a secret look the same to a player, everywhere."""

import re

import pytest

from bot.rules import SYSTEMS
from tests.support.room import raw_text

USUAL = {
    "hp": 200,
    "morale": 11,
    "spare": "tail lash (1d4)",
    "reaction": 0,
    "spell": "polymorph",
    "order": "fighting",
    "set": 150,
}
OTHER = {
    "hp": 190,
    "morale": 12,
    "spare": "boulder (3d6)",
    "reaction": 5,
    "spell": "haste",
    "order": "flee",
    "set": 140,
}


async def seen_by_a_player(room, system, secret):
    room.channel = room.guild.create_text_channel("twin")
    room.rng.reseed(1)
    gm, player = room.gm, room.brann
    wyrm = f"HD 9, hp {secret['hp']}, AC 4, bite (1d6) or {secret['spare']}, ML {secret['morale']}"
    monsters = {"Wyrm": wyrm, "Witch": "MU 3, hp 9", "Rat": "HD 1, hp 1"}
    await room.open(
        {"Brann": "Fighter 9, hp 50, shield"}, monsters, system=system, reaction=secret["reaction"]
    )
    seen = []
    for user, command, options in [
        (player, "melee", {"target": "Wyrm"}),
        (gm, "hp", {"who": "Wyrm", "change": f"={secret['set']}"}),
        (gm, "cast", {"caster": "Witch", "spell": secret["spell"]}),
        (gm, "retreat", {"who": "Wyrm", "how": secret["order"]}),
        (player, "odds", {"target": "Wyrm"}),
        (player, "odds", {"target": "Brann", "attacker": "Wyrm", "weapon": "tail"}),
        (gm, "cancel", {"who": "Wyrm"}),
        (gm, "encounter undo", {}),
        (gm, "cancel", {"who": "Wyrm"}),
        (gm, "hp", {"who": "Rat, Witch", "change": "-1"}),
        (gm, "next", {}),
        (gm, "next", {}),
        (gm, "next", {}),
    ]:
        await room.do(user, command, **options)
        seen += [room.board, raw_text(room.tracker)]
        seen += [await room.suggest(player, "odds", option) for option in ("target", "attacker")]
    await room.do(gm, "encounter end")
    seen += [await room.log(player), await room.log(player, "markdown")]
    seen += map(raw_text, room.channel.history(viewer=player))
    return re.sub(r"<@\d+>", "", "\n".join(map(str, seen))).splitlines(), await room.log()


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_player_cannot_tell_them_apart(room, system):
    usual, truth = await seen_by_a_player(room, system, USUAL)
    other, other_truth = await seen_by_a_player(room, system, OTHER)
    assert usual == other and truth != other_truth
