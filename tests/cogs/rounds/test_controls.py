"""A control is offered only where it can work, does what it says, and looks used afterwards."""

import random

import pytest

from bot.delivery.response import Response
from bot.errors import AgainstTheRules
from bot.service.caller import Caller
from bot.service.requests import encounter, rounds
from tests.support.room import PARTY, controls_of, disabled_on

SAFE = (6, 6)
DUO = {name: PARTY[name] for name in ("Brann", "Sera")}
ATTACKS = {"Melee…", "Shoot…", "GM: Melee…", "GM: Shoot…", "Order ahead", "All attack"}


def offered(message):
    return [getattr(each, "label", None) or each.placeholder for each in controls_of(message)]


def entries(message):
    return [each.label for each in controls_of(message)[0].options]


async def state(room):
    return (await room.bot.services.channels.peek(room.channel.id)).head.fight


def named(fight, ids):
    return [each.name for each in fight.by_ids(ids)]


async def ended(room):
    await room.open(DUO, {"Orc": "HD 1, hp 1"})
    await room.do(room.gm, "hp", who="Orc", change="-1")
    return (await room.do(room.gm, "encounter end")).last


async def test_the_opening_offers_each_choice_once_it_can_work(room):
    await room.open({}, "ogre", None)
    assert offered(room.tracker) == ["Join", "Undo", "GM view", "End"]
    await room.do(room.brann, "encounter join", name="Brann", stats=PARTY["Brann"])
    assert offered(room.tracker)[:5] == ["Join", "Initiative", "Flee", "Parley", "Wait"]


async def test_a_decided_fight_offers_no_attack_but_the_helpless_can_be_finished_off(room):
    await room.open(DUO, {"Orc": "HD 1, hp 1"})
    assert "advantage" in (await room.click(room.brann, "More…")).private
    await room.do(room.gm, "condition add", who="Orc", name="asleep")
    assert not {*ATTACKS, "Retreat", "Done"} & set(offered(room.tracker))
    assert "advantage" not in (await room.click(room.brann, "More…")).private
    await room.do(room.brann, "melee", target="Orc")
    assert (await state(room)).namesake("Orc").is_slain


async def test_in_the_monsters_step_a_player_is_offered_only_foes(room):
    await room.open(DUO, "ogre", initiative=(1, 6))
    assert ATTACKS - set(offered(room.tracker)) == {"Melee…", "Shoot…"}
    mistaken = await room.pick(room.brann, "GM: Melee…", "Sera", faces=())
    assert entries(mistaken.last) == ["Ogre"] and not (await state(room)).held
    ahead = await room.click(room.brann, "Order ahead")
    assert offered(ahead.last) == ["Melee…", "Shoot…"] and entries(ahead.last) == ["Ogre"]
    await room.pick(room.brann, "Melee…", "Ogre", ahead.last, faces=())
    fight = await state(room)
    assert [named(fight, each.who + each.targets) for each in fight.held] == [["Brann", "Ogre"]]
    assert "nobody" in (await room.click(room.wick, "Order ahead")).refusal


async def test_a_players_pick_of_an_ally_attacks_nobody(room):
    await room.open(DUO, "ogre", None)
    await room.do(room.gm, "encounter add", name="Guard", stats="HD 1", side="Watch")
    await room.do(room.gm, "encounter side", name="Watch", stance="ally")
    await room.do(room.gm, "init", faces=(1, 6, 2))
    mistaken = await room.pick(room.brann, "GM: Melee…", "Guard", faces=())
    assert entries(mistaken.last) == ["Ogre"] and not (await state(room)).held


async def test_shoot_goes_once_all_are_engaged_and_all_attack_is_for_the_gms_own(room):
    await room.open({"Brann": PARTY["Brann"]}, "ogre", system="d6")
    assert ATTACKS & set(offered(room.tracker)) == {"Melee…", "Shoot…"}
    assert "advantage" in (await room.click(room.brann, "More…")).private
    await room.pick(room.brann, "Melee…", "Ogre", faces=(1,))
    assert not ATTACKS & set(offered(room.tracker))
    assert "advantage" not in (await room.click(room.brann, "More…")).private
    await room.click(room.gm, "Next")
    assert ATTACKS & set(offered(room.tracker)) == {"GM: Melee…", "Order ahead", "All attack"}


@pytest.mark.parametrize("stats", ["HD 2", "HD 2, bow", "HD 2, no attacks", "Fighter 2"])
async def test_the_controls_tell_nothing_of_a_secret_stat_line(room, stats):
    await room.open(DUO, {"Thing": stats}, initiative=(1, 6))
    assert ATTACKS - set(offered(room.tracker)) == {"Melee…", "Shoot…"}


@pytest.mark.parametrize("system", ["2d6", "d6", "d20"])
async def test_with_no_secrets_all_attack_is_shown_just_when_it_works(room, system):
    await room.do(room.gm, "rules set", option="secrets", value="open")
    party = dict.fromkeys(DUO, "Fighter 3, hp 60")
    await room.open(party, {"Orc": "HD 1, hp 40", "Archer": "HD 1, hp 40, bow"}, system=system)
    rng = random.Random(1)
    for number in range(1, 25):
        if "All attack" in offered(room.tracker):
            assert (await room.click(room.gm, "All attack")).public
            if "All attack" in offered(room.tracker):
                continue
        with pytest.raises(AgainstTheRules):
            caller = Caller(room.gm.id, room.channel.id, number, 0, room.guild.id)
            await room.bot.services.combat.play(caller, rounds.AllAttack())
        if rng.random() < 0.5:
            await room.do(rng.choice(room.players[:2]), "melee", target="Monsters")
        await room.click(room.gm, "Next")


async def test_parley_rolls_once_a_fight(room):
    await room.open(DUO, "ogre", None)
    await room.click(room.brann, "Parley", faces=(1, 2))
    assert "Parley" not in offered(room.tracker)
    with pytest.raises(AgainstTheRules, match="/reaction"):
        caller = Caller(room.sera.id, room.channel.id, 1, 0, room.guild.id)
        await room.bot.services.combat.play(caller, encounter.Meet("parley"))
    await room.do(room.gm, "encounter undo")
    assert "Parley" in offered(room.tracker)


async def test_one_player_can_flee_without_the_others(room):
    await room.open(DUO, "ogre", None)
    asked = await room.click(room.brann, "Flee", faces=())
    assert offered(asked.last) == ["All have agreed", "Only Brann"]
    assert not (await state(room)).held
    await room.click(room.brann, "Only Brann", asked.last, faces=())
    await room.click(room.sera, "Initiative", faces=(6, 1))
    assert [each.out for each in (await state(room)).members("Party")] == ["fled", ""]


@pytest.mark.parametrize(("who", "party"), [("gm", DUO), ("brann", {"Brann": PARTY["Brann"]})])
async def test_flee_asks_nothing_of_whoever_speaks_for_all(room, who, party):
    await room.open(party, "ogre", None)
    await room.click(getattr(room, who), "Flee", faces=(6, 1))
    assert {each.out for each in (await state(room)).members("Party")} == {"fled"}


async def test_on_a_totals_card_the_gm_is_asked_whose_shield(room):
    party = dict.fromkeys(DUO, "Fighter 1, hp 500, shield")
    await room.open(party, "70 goblins", initiative=(1, 6), system="d6")
    card = (await room.click(room.gm, "All attack")).last
    asked = await room.click(room.gm, "Shield", card, faces=())
    assert sorted(offered(asked.last)) == ["Brann", "Sera"]
    await room.click(room.gm, "Brann", asked.last)
    assert [len(each.used_in_fight) for each in (await state(room)).members("Party")] == [1, 0]
    assert offered((await room.do(room.gm, "shield", faces=())).last) == ["Sera"]
    assert (await room.click(room.sera, "Shield", card)).public


async def test_a_used_button_is_disabled_by_the_clicks_own_answer(room):
    card = await ended(room)
    await room.click(room.brann, "Award 10 XP", card)
    assert not await disabled_on(card)
    before = len(room.env.http_requests)
    assert (await room.click(room.gm, "Award 10 XP", card)).public
    assert not [each for each in room.env.http_requests[before:] if "/channels/" in each.path]
    assert await disabled_on(card) == ["Award 10 XP"]


async def test_a_used_button_is_disabled_after_a_slow_command_too(room, monkeypatch):
    card, send = await ended(room), Response.send

    async def late(response, reply):
        response.defer()
        await send(response, reply)

    monkeypatch.setattr(Response, "send", late)
    assert (await room.click(room.gm, "Award 10 XP", card)).public
    assert await disabled_on(card) == ["Award 10 XP"]


async def test_if_the_card_cannot_be_edited_the_award_is_told_and_made_once(room):
    card = await ended(room)
    xp = (await room.members())["Brann"]["xp"]
    room.env.inject_error("POST", "*/callback", status=404, code=10062, times=1)
    await room.gm.click(card, label="Award 10 XP")
    assert room.channel.last_message.id != card.id
    assert "already" in (await room.click(room.gm, "Award 10 XP", card)).refusal
    assert (await room.members())["Brann"]["xp"] == xp + 5


async def test_decline_disables_confirm_too(room):
    await room.do(room.gm, "rules set", option="trust", value="gm")
    await room.open(DUO, "ogre")
    asked = await room.do(room.brann, "hp", who="Brann", change="=99")
    await room.click(room.gm, "Decline", asked.last)
    assert await disabled_on(asked.last) == ["Confirm", "Decline"]


async def test_more_offers_a_weapons_power_while_it_can_be_used(room):
    await room.do(room.gm, "rules set", option="magic", value="daily-hit")
    party = {"Brann": "Fighter 3, hp 40, sword +1", "Sera": "Fighter 3, hp 40, spear, sword +1"}
    await room.open(party, {"Ogre": "HD 4, hp 40"}, system="d6")
    assert "power" not in (await room.click(room.sera, "More…")).private
    menu = await room.click(room.brann, "More…")
    label = "Melee with the weapon's power (1 left)"
    targets = await room.pick(room.brann, "Action", label, menu.last)
    await room.pick(room.brann, "Target", "Ogre", targets.last, faces=(3,))
    assert len((await state(room)).namesake("Brann").used_today) == 1
    await room.click(room.gm, "Next")
    more = (await room.click(room.brann, "More…")).private
    assert "advantage" in more and "power" not in more


async def test_more_shows_the_uses_left_of_a_daily_power(room):
    await room.open(DUO, "red dragon", initiative=(1, 6))
    assert "(3 left today)" in entries((await room.click(room.gm, "More…")).last)[0]
