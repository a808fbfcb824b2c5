"""Anyone may join a party until it begins to play. After that, the GM says who sits."""

import pytest

from bot import limits
from tests.cogs.general.test_table import stored_text
from tests.support.room import PARTY, controls_of, disabled_on

PAIR = {name: PARTY[name] for name in ("Brann", "Sera")}
LICH = "Magic-User 36, hp 99, dagger, 3 potions of healing"


async def begin(room, how="initiative"):
    if how == "initiative":
        await room.open(PAIR, {"Orc": "HD 1, hp 5"})
        return
    await room.do(room.gm, "party start")
    await room.do(room.brann, "encounter join", name="Brann", stats=PARTY["Brann"])
    if how == "explore":
        await room.do(room.gm, "party explore")
    elif how == "award":
        await room.do(room.gm, "party award", xp=10)


async def ask(room, user, name="Vex"):
    return await room.do(user, "encounter join", name=name, stats=LICH)


def labels(seen):
    return [each.label for each in controls_of(seen.last)]


async def test_anyone_joins_a_party_that_has_not_begun(room):
    await begin(room, "not yet")
    await ask(room, room.wick)
    assert "Vex" in await room.members()


@pytest.mark.parametrize("how", ["initiative", "explore", "award"])
async def test_a_newcomer_then_waits_with_their_sheet_for_the_gm(room, how):
    await begin(room, how)
    card = await ask(room, room.wick)
    assert "Vex asks to join Party" in card.public and "Magic-User 36" in card.public
    assert "3 potions of healing" in card.public and f"<@{room.wick.id}>" in card.last.content
    assert labels(card)[:2] == ["Admit", "Decline"] and "Vex" not in await room.members()
    for user in (room.wick, room.brann):
        assert "Only the GM can admit" in (await room.click(user, "Admit", card.last)).refusal
    await room.click(room.gm, "Admit", card.last)
    assert (await room.members())["Vex"]["pack"] == {"potion of healing": 3}
    assert await disabled_on(card.last) == ["Admit", "Decline"]


async def test_every_way_of_joining_asks(room):
    await begin(room)
    await room.do(room.wick, "character save", name="Wick", stats=PARTY["Wick"])
    assert "Admit" in labels(await room.click(room.wick, "Join"))
    form = await room.join_form(room.mira)
    typed = await room.submit(room.mira, form, name="Mira", **{"class": "Magic-User 1"})
    assert "Admit" in labels(typed)
    other_side = await room.do(
        room.member("Spy"), "encounter join", name="Spy", stats="Thief 1", side="Monsters"
    )
    assert "Spy asks to join Monsters" in other_side.public
    roller = room.member("Roller")
    question = await room.click(roller, "Join")
    scores = await room.click(roller, "Roll one up", question.last)
    name = await room.click(roller, "Fighter", scores.last)
    assert "Admit" in labels(await room.submit(roller, name, name="Odo"))
    assert set(await room.members()) == set(PAIR)


async def test_a_player_cannot_hand_a_character_to_a_newcomer(room):
    await begin(room)
    handing = {"who": "Brann", "player": room.wick}
    assert "new to the party" in (await room.do(room.brann, "encounter edit", **handing)).refusal
    await room.do(room.gm, "encounter edit", **handing)
    await ask(room, room.wick)
    await ask(room, room.brann, "Brand")
    assert {"Vex", "Brand"} <= set(await room.members())


async def test_one_is_admitted_for_good_until_the_gm_takes_their_last_character_out(room):
    await begin(room, "award")
    await room.click(room.gm, "Admit", (await ask(room, room.wick)).last)
    await room.do(room.wick, "party leave", who="Vex")
    await room.restart()
    await ask(room, room.wick, "Hex")
    await ask(room, room.wick, "Rex")
    await room.do(room.gm, "party leave", who="Hex")
    await ask(room, room.wick, "Tex")
    assert set(await room.members()) == {"Brann", "Rex", "Tex"}
    await room.do(room.gm, "party leave", who="Rex, Tex")
    assert "Admit" in labels(await ask(room, room.wick))


async def test_undo_takes_back_an_admission_and_the_initiative_that_closed_the_party(room):
    await begin(room)
    await room.click(room.gm, "Admit", (await ask(room, room.wick)).last)
    await room.do(room.gm, "encounter undo")
    assert "Admit" in labels(await ask(room, room.wick))
    await room.do(room.gm, "encounter undo")
    await ask(room, room.mira, "Hex")
    assert "Hex" in await room.members()


async def test_one_who_asked_between_fights_is_seated_in_the_fight_that_has_begun(room):
    await begin(room, "award")
    card = await ask(room, room.wick)
    await room.do(room.gm, "encounter start", monsters="orc")
    await room.click(room.gm, "Admit", card.last)
    assert "Vex" in room.board


async def test_a_newcomer_has_one_card_and_pushes_out_no_members_request(room):
    await begin(room, "award")
    await room.do(room.gm, "rules set", option="trust", value="gm")
    request = await room.do(room.brann, "hp", who="Brann", change="=50")
    first, second = await ask(room, room.wick), await ask(room, room.wick, "Hex")
    assert "expired" in (await room.click(room.gm, "Admit", first.last)).refusal
    assert "a seat for Hex" in (await room.click(room.gm, "Decline", second.last)).public
    for number in range(limits.PETITIONS.most + 1):
        await ask(room, room.member(f"Stranger {number}"))
    await room.click(room.gm, "Confirm", request.last)
    assert {name: each["hp"] for name, each in (await room.members()).items()} == {"Brann": 50}


async def test_forgetting_a_newcomer_takes_their_request_and_their_id(room):
    await begin(room, "award")
    card = await ask(room, room.wick)
    assert str(room.wick.id) in await stored_text(room)
    await room.click(room.wick, "Forget me", (await room.do(room.wick, "forget")).last)
    assert str(room.wick.id) not in await stored_text(room)
    assert "out of date" in (await room.click(room.gm, "Admit", card.last)).refusal


@pytest.mark.parametrize("has_left", [False, True])
async def test_with_trust_gm_a_further_character_waits(room, has_left):
    await begin(room, "not yet")
    await room.do(room.gm, "rules set", option="trust", value="gm")
    if has_left:
        await room.do(room.brann, "party leave", who="Brann")
    name = "Brann" if has_left else "Mule"
    asked = await room.do(
        room.brann, "encounter join", name=name, stats="Fighter 1, 99 potions of healing"
    )
    assert "99 potions" in asked.public and name not in await room.members()
    await room.click(room.gm, "Confirm", asked.last)
    assert (await room.members())[name]["pack"] == {"potion of healing": 99}


async def test_leaving_before_the_party_has_begun_earns_nothing(room):
    await begin(room, "not yet")
    await ask(room, room.wick)
    await room.do(room.wick, "party leave", who="Vex")
    await room.do(room.gm, "party award", xp=10)
    assert "Admit" in labels(await ask(room, room.wick, "Lich"))


async def test_nor_does_having_been_its_gm(room):
    await begin(room, "award")
    await room.do(room.gm, "encounter gm", user=room.mira)
    assert "Admit" in labels(await ask(room, room.gm))


async def test_the_table_is_told_of_a_player_who_comes_back_in_a_fight(room):
    await begin(room)
    assert not (await ask(room, room.sera, "Mule")).public
    await room.do(room.brann, "party leave", who="Brann")
    assert "Magic-User 36" in (await ask(room, room.brann)).public


async def test_the_gm_withdraws_the_admission_of_one_who_has_left(room):
    await begin(room)
    await room.do(room.sera, "party leave", who="Sera")
    assert "Sera" in await room.suggest(room.gm, "party leave", "who")
    assert "Nobody here" in (await room.do(room.brann, "party leave", who="Sera")).refusal
    assert "newcomer" in (await room.do(room.gm, "party leave", who="sera")).public
    assert "Admit" in labels(await ask(room, room.sera))
    await room.do(room.gm, "encounter undo")
    await ask(room, room.sera)
    assert "Vex" in await room.members()


async def test_forgetting_one_who_has_left_takes_the_name_that_they_last_had(room):
    await begin(room, "award")
    await room.admit(room.wick, stats="Thief 1")
    await room.do(room.wick, "party leave", who="Wick")
    assert "Wick" in await stored_text(room)
    await room.click(room.wick, "Forget me", (await room.do(room.wick, "forget")).last)
    assert "Wick" not in await stored_text(room)


async def test_a_players_requests_push_out_only_their_own_oldest(room):
    await begin(room)
    await room.do(room.gm, "rules set", option="trust", value="gm")
    other = await room.do(room.brann, "hp", who="Brann", change="=50")
    flood = [
        await room.do(room.sera, "hp", who="Sera", change=f"={60 + number}")
        for number in range(limits.PETITIONS.most + 1)
    ]
    assert "expired" in (await room.click(room.gm, "Confirm", flood[0].last)).refusal
    for card in (other, flood[1]):
        await room.click(room.gm, "Confirm", card.last)
    assert [each["hp"] for each in (await room.members()).values()] == [50, 61]
