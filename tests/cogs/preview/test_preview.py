"""A line that is not certain is shown to its owner, and nothing is stored until they accept it."""

import asyncio

import pytest
from sqlalchemy import select, update

from bot import limits
from bot.cogs.preview.cards import preview_card
from bot.engine.commands import Recruit
from bot.engine.state import MONSTERS
from bot.errors import Refusal
from bot.notation.bestiary import built_in
from bot.notation.statline import Reading
from bot.rules import SYSTEMS, Options, rules_for
from bot.service.caller import Caller
from bot.service.previews import Adding, Gone, Pending
from bot.service.requests.encounter import Edit
from bot.service.views.preview import Look
from bot.storage.database import Write
from bot.storage.tables import previews
from tests.support.room import controls_of

SHEET = "Fighter 3, hp 13, STR 15, DEX 13, chain, sheild, sword, bow, 6 torches, 30 gp"
GUARD = "HD 3, AC 5 or 3, claw (1d8)"


def labels(seen):
    return [each.label for each in controls_of(seen.last)]


async def lines(room):
    return [each["stats"] for each in (await room.log())["combatants"]]


async def saved(room, name="Brann"):
    return (await room.do(room.brann, "character show", name=name)).private


async def kept(room):
    return await room.bot.services.database.read(select(previews.c.key))


async def test_nothing_is_saved_until_accept_which_works_after_a_restart(room):
    shown = await room.do(room.brann, "character save", name="Brann", stats=SHEET, faces=())
    played, unplayed = shown.refusal.split("Not played, and kept as notes")
    assert "Brann, as it will be played" in played and "sheild" in unplayed
    assert "Pack: 6 torches" in played and "Gold: 30 gp" in played and "torches" not in unplayed
    assert labels(shown) == ["Accept", "Edit"]
    assert "None yet" in (await room.do(room.brann, "character list")).private
    await room.restart()
    done = await room.click(room.brann, "Accept", shown.last)
    assert "Saved" in done.private and not labels(done) and not await kept(room)
    assert "chain, sword, bow" in await saved(room) and "sheild" in await saved(room)


async def test_a_certain_line_goes_ahead(room):
    done = await room.do(room.brann, "character save", name="Brann", stats="Fighter 1, chain")
    assert "Saved" in done.private and not labels(done) and not await kept(room)


@pytest.mark.parametrize(
    ("system", "said"),
    [
        ("2d6", ["13 hp\nAC 5 (chain) · shield\n", "Melee: sword (1d6)\n"]),
        ("d20", ["AC 3 (chain, shield, DEX +1) · THAC0 19", "sword (1d6), with +1 STR"]),
        ("bx", ["Melee: sword (1d8), with +1 STR", "Missile: bow (1d6)", "Saves: death 12, wa"]),
    ],
)
async def test_the_sheet_is_as_this_system_plays_it(room, system, said):
    await room.open({}, initiative=None, system=system)
    shown = await room.do(
        room.brann, "encounter join", name="Brann", stats=f"{SHEET}, shield, #AT 3/2"
    )
    assert [each for each in said if each not in shown.private] == []


async def test_spells_skills_and_specials_are_shown(room):
    caster = "Cleric 2, sheild, undead, ML 9, spells: cure light wounds"
    shown = (await room.do(room.sera, "character save", name="Sera", stats=caster)).private
    assert "spells: cure light wounds" in shown.lower() and "Also: undead, ML 9" in shown
    assert "hp by a roll of" in shown
    thief = await room.do(room.wick, "character save", name="Wick", stats="Thief 1, sheild")
    assert "open locks 15%" in thief.private


async def test_monsters_are_added_on_accept_and_no_secret_is_told(room):
    await room.open({}, initiative=None)
    shown = await room.do(room.gm, "encounter add", name="Guard", stats=GUARD, count="2")
    assert "AC 5 (as written)" in shown.refusal and not await lines(room)
    added = await room.click(room.gm, "Accept", shown.last)
    assert "AC 5" in added.private and "AC 5" not in added.public + room.board
    assert len(await lines(room)) == 2


async def test_of_two_accepts_only_one_gets_the_line_and_only_its_owners(services):
    owner, pending = Caller(1, 2, 3, 4), Pending(Adding("Guard"), {}, "", GUARD)
    key = await services.previews.keep(owner, pending)
    with pytest.raises(Gone):
        await services.previews.take(Caller(9, 2, 3, 4), key)
    takes = [services.previews.take(owner, key) for _ in range(2)]
    first, second = await asyncio.gather(*takes, return_exceptions=True)
    assert first == pending and isinstance(second, Gone)
    with pytest.raises(Gone):
        await services.previews.take(owner, key)


async def test_an_edit_that_waited_through_an_upgrade_is_not_played_unseen(room):
    await room.open({"Brann": "Fighter 1, hp 8"}, initiative=None)
    access = await room.bot.services.lookup.access(Caller(room.brann.id, room.channel.id, 1, 1))
    access.is_confirmed = True
    assert Edit("Brann", "plate").resolve(access)
    with pytest.raises(Refusal, match="must see a preview"):
        Edit("Brann", "plate, sheild").resolve(access)


async def test_the_hidden_stay_hidden(room):
    await room.open({}, initiative=None)
    shown = await room.do(room.gm, "encounter add", name="Lurker", stats=GUARD, hidden=True)
    added = await room.click(room.gm, "Accept", shown.last)
    assert "Lurker" in added.private and not added.public and "Lurker" not in room.board


async def test_whoever_may_not_add_gets_no_preview(room):
    await room.open({}, initiative=None)
    seen = await room.do(room.brann, "encounter add", name="Guard", stats=GUARD)
    assert "Only the GM" in seen.refusal and not await kept(room)


async def test_a_refused_accept_loses_nothing_and_another_fight_is_asked_about(room):
    await room.open({}, initiative=None)
    shown = await room.do(room.gm, "encounter add", name="Guard", stats=GUARD)
    await room.do(room.gm, "encounter end")
    refused = await room.click(room.gm, "Accept", shown.last)
    assert "No fight is running" in refused.refusal
    await room.open({}, initiative=None)
    again = await room.click(room.gm, "Accept", refused.last)
    assert "Things have changed" in again.refusal and not await lines(room)
    assert "Guard joins" in (await room.click(room.gm, "Accept", again.last)).public


async def test_a_sheet_saved_since_is_not_overwritten_unasked(room):
    shown = await room.do(room.brann, "character save", name="Brann", stats=SHEET)
    await room.do(room.brann, "character save", name="Brann", stats="Fighter 4, hp 20")
    again = await room.click(room.brann, "Accept", shown.last)
    assert "your saved Brann: Fighter 4, hp 20" in again.private
    assert "Fighter 4" in await saved(room)
    await room.click(room.brann, "Accept", again.last)
    assert "Fighter 3" in await saved(room)


async def test_a_member_who_has_changed_since_is_not_replaced_unasked(room):
    await room.do(room.gm, "party start")
    shown = await room.do(room.brann, "encounter join", name="Brann", stats=SHEET)
    await room.do(room.brann, "encounter join", name="Brann", stats="Thief 1, hp 3")
    again = await room.click(room.brann, "Accept", shown.last)
    assert "the party's Brann: Thief 1" in again.private and "Pack:" not in again.private
    assert "Thief 1" in (await room.members())["Brann"]["stats"]


async def test_an_edit_changes_only_what_was_typed_and_keeps_later_wounds_and_levels(room):
    await room.open({"Brann": "Fighter 1, hp 8, sword"}, initiative=None)
    shown = await room.do(room.brann, "encounter edit", who="Brann", stats="plate, sheild")
    assert "AC 3 (plate)" in shown.refusal and "plate" not in (await lines(room))[0]
    await room.do(room.gm, "encounter edit", who="Brann", stats="Fighter 2, hp 14")
    again = await room.click(room.brann, "Accept", shown.last)
    assert "Things have changed" in again.private and "Fighter 2 · 14 hp" in again.private
    await room.do(room.gm, "hp", who="Brann", change="-3")
    await room.click(room.brann, "Accept", again.last)
    assert await lines(room) == ["Fighter 2, hp 11/14, plate, sword"]


async def test_an_edit_of_a_group_leaves_each_its_own_stats(room):
    await room.open({}, {"Imp": "HD 1, hp 4", "Hag": "HD 4, hp 20"}, None)
    shown = await room.do(room.gm, "encounter edit", who="Monsters", stats="AC 5 or 3")
    assert "The same change is made to Hag" in shown.refusal
    await room.click(room.gm, "Accept", shown.last)
    assert await lines(room) == ["HD 1, hp 4, AC 5", "HD 4, hp 20, AC 5"]


async def test_a_newcomer_sees_the_preview_before_the_gm_is_asked(room):
    await room.open({"Brann": "Fighter 1"}, "orc")
    shown = await room.do(room.sera, "encounter join", name="Sera", stats=SHEET)
    assert "sheild" in shown.refusal
    asked = await room.click(room.sera, "Accept", shown.last)
    admitted = await room.click(room.gm, "Admit", asked.last)
    assert "as it will be played" not in admitted.private and "Sera 13/13" in room.board


async def test_the_gm_confirms_an_accepted_edit_with_no_second_preview(room):
    await room.open({"Brann": "Fighter 1, hp 8"}, initiative=None)
    await room.do(room.gm, "rules set", option="trust", value="gm")
    shown = await room.do(room.brann, "encounter edit", who="Brann", stats="hp 12, sheild")
    asked = await room.click(room.brann, "Accept", shown.last)
    assert "stats:hp 12, sheild\n" in asked.public
    await room.click(room.gm, "Confirm", asked.last)
    assert "Brann 12/12" in room.board


async def test_a_line_keeps_its_own_name_or_takes_the_users(room):
    await room.open({}, initiative=None)
    for user, stats in ((room.brann, f"Tolla: {SHEET}"), (room.sera, SHEET)):
        shown = await room.do(user, "encounter join", stats=stats)
        await room.click(user, "Accept", shown.last)
    assert "Tolla 13/13" in room.board and "Sera 13/13" in room.board


async def test_a_quick_roll_shows_each_uncertain_fighter_before_any_die_is_thrown(room):
    first = await room.do(room.brann, "melee", attacker=SHEET, target=f"2 Imp: {GUARD}", faces=())
    assert "Attacker, as it will be played" in first.refusal
    second = await room.click(room.brann, "Accept", first.last, faces=())
    assert "Imp, as it will be played" in second.refusal
    await room.restart()
    rolled = await room.click(room.brann, "Accept", second.last)
    assert "Quick melee" in rolled.public and "Imp 2" in rolled.public


async def test_quick_odds_have_a_preview_and_a_fight_since_stops_it(room):
    shown = await room.do(room.brann, "odds", attacker="ogre", target=GUARD)
    other = await room.do(room.brann, "odds", attacker="ogre", target=GUARD)
    assert "%" in (await room.click(room.brann, "Accept", shown.last)).private
    await room.open({}, initiative=None)
    assert "a fight has begun" in (await room.click(room.brann, "Accept", other.last)).refusal


async def test_previews_are_limited_expire_and_are_forgotten(room):
    shown = [
        await room.do(room.brann, "character save", name=f"B{'r' * place}", stats=SHEET)
        for place in range(limits.PREVIEWS.most + 1)
    ]
    assert len(await kept(room)) == limits.PREVIEWS.most
    assert "expired" in (await room.click(room.brann, "Accept", shown[0].last)).refusal
    assert "Saved" in (await room.click(room.brann, "Accept", shown[1].last)).private
    services = room.bot.services
    await services.database.write(Write(update(previews).values(at=0)))
    assert "expired" in (await room.click(room.brann, "Edit", shown[2].last)).refusal
    await room.do(room.brann, "character save", name="Brann", stats=SHEET)
    await services.retention.sweep(lambda guild: True, 30 * 24 * 3600)
    assert len(await kept(room)) == 1
    asked = await room.do(room.brann, "forget")
    await room.click(room.brann, "Forget me", asked.last)
    assert not await kept(room)


async def test_accept_does_not_loop_on_a_line_that_is_already_tidy(room):
    stats = "Fighter 1, hp 8, STR 16, sword (1d8+2)\nsheild"
    shown = await room.do(room.brann, "character save", name="Brann", stats=stats)
    assert "Saved" in (await room.click(room.brann, "Accept", shown.last)).private


async def test_a_long_sheet_is_shown_whole_and_as_text(room):
    notes = [f"Note: a *{place}* @everyone {'_' * 80}" for place in range(38)]
    stats = "\n".join([SHEET, *notes])
    shown = await room.do(room.brann, "character save", name="B_r_n", stats=stats)
    assert [note for note in notes if note.removeprefix("Note: ") not in shown.private] == []
    assert "Saved" in (await room.click(room.brann, "Accept", shown.last)).private


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_built_in_monster_can_be_shown_with_its_attacks_and_powers(system):
    rules = rules_for(Options(), system)
    for sheet in built_in().values():
        recruit = Recruit(sheet.name, sheet.stats, MONSTERS)
        (card,) = preview_card(Look(sheet.name, Reading(sheet.stats), rules, recruit, "", ""))
        weapons = [weapon for routine in sheet.stats.routines for weapon in routine]
        assert all(each.name in card.description for each in (*weapons, *sheet.stats.powers))
