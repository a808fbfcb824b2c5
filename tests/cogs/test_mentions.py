"""A mention in an embed can show as a raw id, so users are named in the content."""

import pytest

from bot.cogs.party import rolling_up
from tests.cogs.party.test_lasting import BRANN, parent_and_thread
from tests.cogs.party.test_rolling_up import SCORES, finish


def above(seen):
    embeds = [embed.to_dict() for message in seen.messages for embed in message.embeds]
    assert embeds and "<@" not in str(embeds)
    return "\n".join(each.content for each in seen.messages if not each.flags.ephemeral)


async def test_the_party_card_names_its_gm(room):
    assert above(await room.do(room.gm, "party start")) == f"GM: <@{room.gm.id}>"


async def test_a_card_names_a_new_player_once_and_a_new_gm(room):
    await room.open(monsters="3 goblins")
    handed = await room.do(room.gm, "encounter edit", who="Monsters", player=room.mira)
    assert above(handed) == f"Now run by <@{room.mira.id}>."
    handed = await room.do(room.gm, "encounter gm", user=room.sera)
    assert above(handed) == f"The GM is now <@{room.sera.id}>."
    assert "<@" not in await room.log(format="markdown")


async def test_a_card_says_whose_party_it_changed(room):
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    card = await parent.do(room.mira, "party start")
    form = await parent.join_form(room.brann, card.last)
    await parent.submit(room.brann, form, name="Tolla", **{"class": "Thief 1"})
    paid = await parent.do(room.brann, "party gold", change="+3", who="Brann")
    assert above(paid) == f"Party 1, whose GM is <@{room.gm.id}>."


async def test_the_cards_for_rolling_up_name_the_roller(room):
    scores = await room.do(room.brann, "character roll", faces=SCORES)
    assert above(scores) == f"Rolled by <@{room.brann.id}>."
    assert (await finish(room, scores.last)).last.content == above(scores)


async def test_any_test_fails_whose_card_has_a_mention_in_an_embed(room, monkeypatch):
    monkeypatch.setattr(rolling_up, "score_lines", lambda *_: [f"<@{room.brann.id}> rolls."])
    with pytest.raises(AssertionError):
        await room.do(room.brann, "character roll")
