"""A second party in the channel never displaces the first, nor gets in its way."""

import pytest

from tests.cogs.general.test_options_of_a_party import set_rule, shown
from tests.cogs.general.test_table import stored_text
from tests.support.room import PARTY


@pytest.fixture
async def table(room):
    """The GM's party has Brann and has been paid. Wick is a passer-by."""
    await room.do(room.gm, "party start")
    await room.do(room.brann, "encounter join", name="Brann", stats=f"{PARTY['Brann']}, 3 torches")
    await room.do(room.gm, "party award", xp=10)
    return room


async def offer(room, receiver, has_ended=True):
    await room.do(room.wick, "encounter start")
    await room.do(room.wick, "encounter join", name="Vex", stats="Thief 1")
    if has_ended:
        await room.do(room.wick, "encounter end")
    return await room.do(room.wick, "encounter gm", user=receiver)


@pytest.mark.parametrize("has_ended", [False, True])
@pytest.mark.parametrize("name", ["gm", "brann"])
async def test_a_hand_over_waits_for_one_who_has_a_party_here(table, name, has_ended):
    receiver = getattr(table, name)
    card = await offer(table, receiver, has_ended)
    assert f"<@{receiver.id}> is asked" in card.public
    assert list(await table.members(receiver)) == ["Brann"]
    assert "Only the user who" in (await table.click(table.wick, "Accept", card.last)).refusal
    accepted = await table.click(receiver, "Accept", card.last)
    assert f"The GM is now <@{receiver.id}>" in accepted.public
    assert list(await table.members(receiver)) == ["Vex"]


async def test_and_for_one_who_has_only_set_options(room):
    await set_rule(room, room.gm, "trust", "gm")
    assert "Accept" in (await offer(room, room.gm)).public
    await room.do(room.gm, "encounter start", monsters="orc")
    assert await shown(room, "trust") == "gm" and "Vex" not in room.board


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "replaced", "handed to another"])
async def test_an_offer_does_not_stand_for_ever(table, ending):
    card = await offer(table, table.gm)
    if ending in ("declined", "withdrawn"):
        user = table.gm if ending == "declined" else table.wick
        assert "Declined: /encounter gm" in (await table.click(user, "Decline", card.last)).public
        assert "Vex" not in await table.members()
        return
    other = table.brann if ending == "replaced" else table.mira
    await table.do(table.wick, "encounter gm", user=other)
    assert "expired" in (await table.click(table.gm, "Accept", card.last)).refusal


async def test_forgetting_reaches_an_offer(table):
    await offer(table, table.brann)
    assert str(table.brann.id) in await stored_text(table)
    await table.click(table.brann, "Forget me", (await table.do(table.brann, "forget")).last)
    assert str(table.brann.id) not in await stored_text(table)


async def test_a_gm_with_two_parties_is_asked_whose_rule_to_set(table):
    await table.click(table.gm, "Accept", (await offer(table, table.gm)).last)
    question = await set_rule(table, table.gm, "trust", "gm")
    await table.click(table.gm, "Party 1: Brann", question.last)
    assert "Confirm" in (await table.do(table.brann, "hp", who="Brann", change="=50")).public
    assert "Confirm" not in (await table.do(table.wick, "hp", who="Vex", change="=50")).public


async def test_anothers_fight_leaves_a_party_its_commands(table):
    await table.do(table.wick, "encounter start")
    assert "The party rests" in (await table.do(table.gm, "party rest")).public
    assert "Brann" in (await table.do(table.gm, "party award", gold=7)).public
    assert "Only the GM" in (await table.click(table.gm, "Undo")).refusal
    assert "took back: Award" in (await table.do(table.gm, "encounter undo")).public
    assert "3 torches" in (await table.do(table.brann, "pack show")).private
    assert "Your own party's rules" in (await set_rule(table, table.gm, "trust", "gm")).private
    assert "Confirm" in (await table.do(table.brann, "hp", who="Brann", change="=50")).public
    refusal = (await table.do(table.gm, "encounter start")).refusal
    assert "thread" in refusal and "Manage Channels" in refusal


async def test_but_joining_is_for_that_fight_and_gives_a_part_in_it(table):
    await table.do(table.wick, "encounter start")
    await table.do(table.brann, "encounter join", name="Odo", stats="Thief 1")
    assert "Odo" in table.board and list(await table.members(table.brann)) == ["Odo"]


async def test_an_empty_party_draws_no_newcomer_and_the_reply_names_the_gm(table):
    joining = {"name": "Odo", "stats": "Thief 1"}
    assert "whose GM" not in (await table.do(table.mira, "encounter join", **joining)).public
    await table.do(table.wick, "encounter start")
    await table.do(table.wick, "encounter end")
    card = await table.do(table.sera, "encounter join", **joining)
    assert "Admit" in card.public and f"whose GM is <@{table.gm.id}>" in card.public
