"""What is for the GM reaches the GM, whoever's click brought it about."""

import pytest

from tests.support.room import controls_of

BRANN = {"Brann": "Fighter 9, hp 900, plate"}
DRAGON = {"Dragon": "HD 9, hp 40, bite (1d4), breath (2d6, fire, 3/day)"}
MONSTERS_FIRST = (1, 6)


async def opened_by_a_player(room, monsters, **options):
    await room.open(BRANN, monsters, initiative=None, **options)
    return await room.click(room.brann, "Initiative", faces=MONSTERS_FIRST)


async def test_all_attack_first_offers_a_power_that_the_gm_has_not_been_shown(room):
    await opened_by_a_player(room, DRAGON)
    offer = await room.click(room.gm, "All attack", faces=())
    assert [each.label for each in controls_of(offer.last)] == ["Breath: Dragon", "All attack"]
    assert "Dragon ⚔️ Brann" in (await room.click(room.gm, "All attack", offer.last)).public


@pytest.mark.parametrize("shown_by", ["GM view", "Initiative"])
async def test_it_goes_ahead_once_they_have_been(room, shown_by):
    await room.open(BRANN, DRAGON, initiative=None)
    roller = room.gm if shown_by == "Initiative" else room.brann
    seen = await room.click(roller, "Initiative", faces=MONSTERS_FIRST)
    if shown_by == "GM view":
        seen = await room.click(room.gm, "GM view")
    assert "Breath: Dragon" in seen.private
    assert "Dragon ⚔️ Brann" in (await room.click(room.gm, "All attack")).public


async def test_a_player_who_presses_all_attack_learns_of_no_power(room):
    await opened_by_a_player(room, DRAGON)
    refusal = (await room.click(room.brann, "All attack")).refusal
    assert refusal.startswith("Only the GM") and "\n" not in refusal


async def test_gm_view_has_a_power_in_the_partys_step_too(room):
    await room.open(BRANN, DRAGON)
    view = await room.click(room.gm, "GM view")
    menu = await room.click(room.gm, "Breath: Dragon", view.last)
    assert "order held" in (await room.pick(room.gm, "Targets", "Brann", menu.last)).private


@pytest.mark.parametrize(("monster", "round_after"), [(DRAGON["Dragon"], 1), ("HD 9, hp 40", 2)])
async def test_pace_auto_closes_no_step_over_a_ready_power(room, monster, round_after):
    await room.do(room.gm, "rules set", option="pace", value="auto")
    await room.open(BRANN, {"Dragon": monster})
    await room.do(room.brann, "melee", target="Dragon")
    assert f"round {round_after}" in room.board
    if round_after == 1:
        offer = await room.click(room.gm, "Next", faces=())
        assert "Breath: Dragon" in offer.private
        await room.click(room.gm, "Next", offer.last)
        assert "round 2" in room.board


async def test_gm_view_has_the_morale_dice_and_a_slain_trolls_rising(room):
    await room.open(BRANN, "troll, 3 goblins", initiative=None)
    await room.do(room.gm, "hp", who="Troll", change="=0")
    public = (await room.click(room.brann, "Initiative", faces=(*MONSTERS_FIRST, 2, 3))).public
    view = (await room.click(room.gm, "GM view")).private
    assert "Goblin morale holds" in public and "2 3 = 5" not in public
    assert "Goblin morale holds · 2 3 = 5 v 7 · round 1" in view
    assert "Troll is slain, but it regenerates. Unless it is burned, it rises again" in view
    await room.do(room.gm, "encounter undo")
    assert "2 3 = 5" not in (await room.click(room.gm, "GM view")).private


async def test_gm_view_says_why_an_order_lapsed_in_a_step_that_a_player_opened(room):
    await room.open(BRANN | {"Sera": "Cleric 1"}, {"Orc": "HD 1, hp 5"}, initiative=None)
    await room.do(room.gm, "melee", attacker="Orc", target="Sera")
    await room.do(room.gm, "hp", who="Sera", change="=0")
    await room.click(room.brann, "Initiative", faces=MONSTERS_FIRST)
    assert "the order to melee Sera lapses" in (await room.click(room.gm, "GM view")).private


async def test_private_replies_keep_the_word_hidden(room):
    await room.open(BRANN, "2 goblins")
    added = await room.do(room.gm, "encounter add", name="goblin", count="2", hidden=True)
    hurt = await room.do(room.gm, "hp", who="hidden goblin 1", change="-1")
    refused = await room.do(room.gm, "condition remove", who="hidden goblin 1", name="prone")
    assert "Hidden Goblin 1, 2 join" in added.private and "Hidden Goblin 1 takes 1" in hurt.private
    assert "on Hidden Goblin 1" in refused.refusal


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("shoot", {"attacker": "Hidden Goblin 6", "target": "Brann"}),
        ("encounter reveal", {"who": "Hidden Goblin 6"}),
        ("melee", {"attacker": "Orc", "target": "Brann", "weapon": "sword +3", "force": True}),
        ("morale", {"modifier": -3}),
    ],
)
async def test_no_public_card_hangs_on_a_command_whose_options_hold_a_secret(
    room, command, options
):
    await room.open(BRANN, {"Orc": "HD 1, sword +3, ML 12"})
    await room.do(room.gm, "encounter add", name="goblin", count="6", hidden=True)
    seen = await room.do(room.gm, command, **options)
    cards = [each for each in seen.messages if not each.flags.ephemeral]
    assert seen.result.response.ephemeral and cards
    assert [each.interaction_metadata for each in cards] == [None] * len(cards)
