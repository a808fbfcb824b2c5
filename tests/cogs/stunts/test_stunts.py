"""/try and Try something, as orders, and the GM's Rule on it."""

import pytest

from bot.rules import SYSTEMS
from tests.support.room import controls_of, disabled_on, raw_text

HEROES = {
    "Brann": "Fighter 3, hp 13, STR 15, DEX 9, plate, shield, sword (1d8)",
    "Sera": "Cleric 2, hp 8, chain, mace",
}
ALONE = {"Brann": HEROES["Brann"]}
OGRE = {"Ogre": "HD 4, hp 20, AC 6, club (1d6)"}
KICK = "kick the brazier"
HITS = {"2d6": (1, 2), "d6": (5,), "d20": (18,), "bx": (18,)}
MISSES = {"2d6": (6, 5), "d6": (1,), "d20": (2,), "bx": (2,)}


async def kick(room, **options):
    return await room.do(room.brann, "try", **{"what": KICK, "target": "Ogre"} | options)


async def rule(room, card, how, effect="", faces=(), by=None):
    form = await room.click(by or room.gm, "Rule on it", card.last)
    return await room.submit(by or room.gm, form, faces, how=[how], effect=effect)


def fields(form):
    return {each["component"]["custom_id"]: each for each in form.result.modal["components"]}


def entries(form, key):
    return {each["label"]: each["value"] for each in fields(form)[key]["component"]["options"]}


async def logged(room, kind, user=None):
    return [each for each in (await room.log(user))["events"] if each["type"] == kind]


async def test_a_stunt_is_posted_ruled_on_and_logged(room):
    await room.open(HEROES, OGRE)
    card = await kick(room)
    assert "🎭 Brann tries: “kick the brazier” · target: Ogre" in card.public
    assert "Brann's stunt waits for the GM" in room.board and "tried a stunt" in room.board
    assert "has tried a stunt" in (await room.do(room.brann, "melee", target="Ogre")).refusal
    assert "Only the GM" in (await room.click(room.brann, "Rule on it", card.last)).refusal

    await room.restart()
    ruled = await rule(room, card, "works", "1d6 fire, prone for 1 round", (4,))
    assert ruled.public.splitlines()[1:] == [
        "✅ Brann's stunt works on Ogre: “kick the brazier”",
        "💥 Ogre takes 4, wounded · 1d6: 4",
        "🌀 Ogre: prone through round 2",
    ]
    assert await disabled_on(card.last) == ["Rule on it"] and "waits for" not in room.board
    (tried,), (ruling,) = await logged(room, "try"), await logged(room, "ruling", room.sera)
    assert (tried["names"], tried["words"], tried["targets"]) == (["Brann"], KICK, ["Ogre"])
    assert (ruling["by"], ruling["works"], ruling["targets"]) == ("works", True, ["Ogre"])
    assert KICK in await room.log(format="markdown")


@pytest.mark.parametrize("system", SYSTEMS)
async def test_an_attack_roll_is_the_systems_own_with_no_weapon_damage(room, system):
    await room.do(room.gm, "party start")
    await room.do(room.gm, "rules set", option="specials", value="off")
    await room.open(HEROES, OGRE, system=system)
    hit = await rule(room, await kick(room), "attack", "grappled", HITS[system])
    assert "works on Ogre" in hit.public and "Ogre: grappled" in hit.public
    assert "“grappled” is only a note. It changes no roll." in hit.public
    card = await room.do(room.sera, "try", what="trip it", target="Ogre")
    missed = await rule(room, card, "attack", "prone", MISSES[system])
    assert "stunt fails" in missed.public and "grappled" in room.board and "prone" not in room.board
    assert [each["damage"] for each in await logged(room, "attack")] == [0, 0]


async def test_a_group_saves_one_by_one_and_the_slain_are_not_prone(room):
    await room.open(HEROES, initiative=None)
    await room.do(room.gm, "encounter add", name="Orc", stats="HD 1, hp 4, ML 8", count="3")
    await room.do(room.gm, "hp", who="Orc 3", change="=9")
    await room.do(room.gm, "init", faces=(6, 1))
    card = await kick(room, target="the orcs")
    ruled = await rule(room, card, "breath", "1d6 fire, half, prone", (5, 20, 1, 1))
    assert "works on Orc 2" in ruled.public and "Orc 1 takes 2 (half of 5)" in ruled.public
    assert "Orc 2 takes 5, slain" in ruled.public and "🌀 Orc 3: prone" in ruled.public
    assert "morale" in (await room.do(room.gm, "next")).public
    assert "10 XP" in (await room.do(room.gm, "encounter end")).public


@pytest.mark.parametrize(("how", "faces"), [("works", ()), ("spells", ()), ("attack", (1, 2))])
async def test_the_immune_are_unaffected_and_roll_no_save(room, how, faces):
    await room.open(HEROES, {"Ogre": "HD 4, hp 20, undead"})
    ruled = await rule(room, await kick(room), how, "held for 2 rounds", faces)
    assert "Ogre: no effect" in ruled.public


async def test_immunity_to_one_part_leaves_the_others(room):
    await room.open(HEROES, {"Ogre": "HD 4, hp 20, undead, immune to fire"})
    ruled = await rule(room, await kick(room), "breath", "3 fire, held, prone", (1,))
    assert all(each in ruled.public for each in ("no harm", "no effect", "Ogre: prone"))


async def test_harm_spoils_a_spell(room):
    await room.open(HEROES, {"Ogre": "MU 3, hp 9"})
    await room.do(room.gm, "cast", caster="Ogre", spell="sleep")
    assert "spell is spoiled" in (await rule(room, await kick(room), "works", "2")).public


async def test_with_no_target_the_form_offers_less_and_it_falls_on_the_actor(room):
    await room.open(HEROES, OGRE)
    card = await room.do(room.brann, "try", what="leap on the table")
    form = await room.click(room.gm, "Rule on it", card.last)
    assert list(entries(form, "how").values()) == ["works", "fails", "STR", "DEX"]
    assert fields(form)["effect"]["description"] == "With no target, it falls on Brann."
    ruled = await room.submit(room.gm, form, (9,), how=["DEX"], effect="attack +2 for 1 round")
    assert "DEX: success" in ruled.public and "Brann: aided" in ruled.public


@pytest.mark.parametrize(("how", "faces"), [("fails", ()), ("STR", (16,)), ("wands", (20,))])
async def test_nothing_follows_from_a_failure(room, how, faces):
    await room.open(HEROES, OGRE)
    ruled = await rule(room, await kick(room), how, "dies", faces)
    assert "❌ Brann's stunt fails" in ruled.public and "Ogre unhurt" in room.board


async def test_an_unreadable_effect_loses_nothing(room):
    await room.open(HEROES, OGRE)
    card = await kick(room)
    refused = await rule(room, card, "breath", "1d6 fier")
    assert "I can't read “1d6 fier”" in refused.refusal and not await disabled_on(card.last)
    form = await room.click(room.gm, "Mend it", refused.last)
    picked = [e["value"] for e in fields(form)["how"]["component"]["options"] if e["default"]]
    assert (picked, fields(form)["effect"]["component"]["value"]) == (["breath"], "1d6 fier")
    ruled = await room.submit(room.gm, form, how=["works"], effect="pron")
    assert "Did you mean prone?" in ruled.public
    assert await disabled_on(card.last) == ["Rule on it"]


async def test_try_something_needs_no_typed_command(room):
    await room.open(HEROES, "3 orcs, ogre")
    more = await room.click(room.brann, "More…")
    form = await room.pick(room.brann, "Action", "Try something", more.last)
    targets = entries(form, "target")
    assert "Sera" in targets and "Brann" not in targets
    card = await room.submit(room.brann, form, what=KICK, target=[targets["Orc (all 3)"]])
    assert "target: Orc 1-3" in card.public

    more = await room.click(room.sera, "More…")
    form = await room.pick(room.sera, "Action", "Try something", more.last)
    await room.do(room.gm, "next")
    assert "order held: try “hide”" in (await room.submit(room.sera, form, what="hide")).public


async def test_out_of_turn_it_is_held_replaced_withdrawn_and_released(room):
    await room.open(HEROES, OGRE, initiative=(1, 6))
    held = await kick(room)
    assert "order held: try “kick the brazier” on Ogre" in held.public
    assert not controls_of(held.last)
    assert "the new order replaces that" in (await kick(room, what="trip it")).public
    assert "will not try “trip it”" in (await room.do(room.brann, "cancel")).public
    await kick(room)
    await room.do(room.sera, "try", what="pray")
    opened = await room.do(room.gm, "next")
    form = await room.click(room.gm, "Rule on it: Sera", opened.last)
    await room.submit(room.gm, form, how=["works"])
    assert await disabled_on(opened.last) == ["Rule on it: Sera"]


async def test_a_held_stunt_lapses_with_its_reason_and_the_helpless_are_refused(room):
    await room.open(HEROES, OGRE, initiative=(1, 6))
    await kick(room)
    await room.do(room.gm, "condition add", who="Brann", name="asleep")
    assert "Brann is asleep" in (await kick(room, what="snore")).refusal
    assert "lapses. Brann is asleep" in (await room.do(room.gm, "next")).public
    assert "Brann is asleep" in (await kick(room)).refusal


async def test_in_2d6_the_foe_still_strikes_and_gets_no_blow_back(room):
    await room.open(ALONE, OGRE)
    await room.do(room.brann, "melee", (6, 5, 6, 5), target="Ogre")
    assert "order held" in (await kick(room)).public
    await room.do(room.gm, "next")
    opened = await room.do(room.gm, "next", (6, 1))
    await rule(room, opened, "fails")
    await room.do(room.gm, "next", (6, 5))
    assert [e["attacker"] for e in await logged(room, "attack") if e["round"] == 2] == ["Ogre"]


async def test_pace_auto_waits_for_the_ruling_and_then_closes_the_step(room):
    await room.open(ALONE, OGRE)
    await room.do(room.gm, "rules set", option="pace", value="auto")
    card = await kick(room)
    assert "Party to act: all done. The GM presses Rule on it" in room.board
    view = await room.click(room.gm, "GM view")
    assert "Monsters to act" in (await rule(room, view, "works")).public
    assert await disabled_on(card.last) == ["Rule on it"]


@pytest.mark.parametrize("command", ["next", "encounter end"])
async def test_it_lapses_unruled_even_while_the_form_is_open(room, command):
    await room.open(HEROES, OGRE)
    card = await kick(room)
    form = await room.click(room.gm, "Rule on it", card.last)
    assert "lapses. The GM has not ruled on it." in (await room.do(room.gm, command)).public
    assert await disabled_on(card.last) == ["Rule on it"]
    late = await room.submit(room.gm, form, (), how=["works"], effect="1d6")
    assert ("no longer waits" if command == "next" else "expired") in late.private


@pytest.mark.parametrize(
    ("command", "options", "says"),
    [
        ("hp", {"who": "Ogre", "change": "-50"}, "lapses. Ogre: out of the fight (slain)."),
        ("encounter remove", {"who": "Ogre"}, "lapses. The target has been removed."),
        ("cancel", {"who": "Brann"}, "Brann will not try “kick the brazier”"),
    ],
)
async def test_a_stunt_that_is_called_off_gives_the_action_back(room, command, options, says):
    await room.open(HEROES, OGRE | {"Rat": "HD 1, hp 40"})
    await kick(room)
    assert says in (await room.do(room.gm, command, **options)).public
    assert "Rat" in (await room.do(room.brann, "melee", target="Rat")).public


async def test_it_lapses_when_its_actor_has_left(room):
    await room.open(HEROES, OGRE)
    await kick(room)
    left = await room.do(room.gm, "encounter remove", who="Brann")
    assert "Nobody is left to try it" in left.public


async def test_undo_takes_back_the_ruling_and_then_the_stunt(room):
    await room.open(HEROES, OGRE)
    await rule(room, await kick(room), "works", "dies")
    undone = await room.do(room.gm, "encounter undo")
    assert "Ruling (Brann)" in undone.public and "Ogre unhurt" in room.board
    await rule(room, undone, "fails")
    await room.do(room.gm, "encounter undo")
    assert "Stunt (Brann)" in (await room.do(room.gm, "encounter undo")).public
    assert "Waiting for Brann" in room.board


async def test_a_co_gm_rules_and_strict_trust_asks_nothing_more(room):
    await room.open(HEROES, OGRE)
    await room.do(room.gm, "rules set", option="trust", value="gm")
    await room.do(room.gm, "encounter gm", user=room.sera, role="co-gm")
    assert "works" in (await rule(room, await kick(room), "works", by=room.sera)).public


async def test_the_gms_held_and_hidden_stunts_are_secret_until_they_are_tried(room):
    await room.open(HEROES, OGRE)
    await room.do(room.gm, "encounter add", name="Imp", stats="HD 1, STR 7", hidden=True)
    assert "Imp" not in (await kick(room, target="Im")).refusal
    held = await room.do(room.gm, "try", what="drop the net", who="Imp", target="Brann")
    assert "drop the net" in held.private
    seen = [*map(raw_text, room.channel.history(viewer=room.brann)), await room.log(room.brann)]
    assert "drop the net" not in str(seen)
    ruled = await rule(room, await room.do(room.gm, "next"), "STR", "entangled", (3,))
    assert "STR 7" in ruled.private and "STR 7" not in ruled.public
    assert "Brann: entangled" in ruled.public


async def test_a_shield_takes_back_what_an_attack_roll_brought(room):
    await room.open(HEROES, OGRE, initiative=(1, 6))
    card = await room.do(room.gm, "try", what="bowl him over", who="Ogre", target="Brann")
    await rule(room, card, "attack", "3, prone", (1, 2))
    assert "10/13" in room.board and "prone" in room.board
    await room.do(room.brann, "shield", (6,))
    assert "13/13" in room.board and "prone" not in room.board


async def test_one_whom_an_attack_roll_only_knocks_out_is_not_called_slain(room):
    await room.open(HEROES, OGRE, initiative=(1, 6))
    await room.do(room.gm, "rules set", option="death", value="-10")
    card = await room.do(room.gm, "try", what="sit on her", who="Ogre", target="Sera")
    ruled = await rule(room, card, "attack", "9", (1, 2))
    assert "Sera takes 9, now −1/8 hp, unconscious" in ruled.public


async def test_outside_a_fight_it_is_only_posted(room):
    alone = await room.do(room.brann, "try", what="lift it", target="the gate")
    assert alone.public == "Stunt\n🎭 “lift it (the gate)”"
    await room.open(HEROES, OGRE)
    await room.do(room.gm, "encounter end")
    card = await room.do(room.brann, "try", what="lift it", target="the gate")
    assert card.public == "Stunt\n🎭 Brann tries: “lift it (the gate)”\nThe party"
    assert "stranger" in (await room.do(room.mira, "try", what="a stranger waves")).public
    assert [each["words"] for each in await logged(room, "try")] == ["lift it (the gate)"]


async def test_the_words_stay_text_and_have_a_limit(room):
    await room.open(HEROES, OGRE)
    assert "limit is 200" in (await kick(room, what="a" * 201)).refusal
    assert "Say what you try" in (await kick(room, what="\u200b")).refusal
    card = await kick(room, what="**up** @everyone\n[a](b)")
    escaped = r"\*\*up\*\* \@everyone \[a\](b)"
    assert escaped in raw_text(card.last) and escaped in raw_text(room.tracker)
    assert escaped in raw_text((await rule(room, card, "works")).last)
    assert escaped in await room.log(format="markdown")


async def test_a_forecast_leaves_a_waiting_stunt_alone(room):
    await room.open(HEROES, OGRE)
    card = await kick(room)
    assert "%" in (await room.do(room.gm, "encounter forecast")).private
    assert "works" in (await rule(room, card, "works")).public


async def test_the_gm_is_pinged_for_a_stunt_that_keeps_the_table_waiting(room):
    await room.open(ALONE, OGRE)
    await room.do(room.gm, "rules set", option="pace", value="auto")
    await kick(room)
    assert str(room.gm.id) not in "".join(room.pings)
    await room.env.advance_time(11 * 60)
    assert str(room.gm.id) in room.pings[-1]


async def test_forget_takes_a_display_name_out_of_a_stunt(room):
    await room.open({}, OGRE, initiative=None)
    await room.do(room.brann, "encounter join", stats=HEROES["Brann"])
    await room.do(room.gm, "init", faces=(6, 1))
    await kick(room, what="Brann roars")
    await kick(room, what="Brann roars again")
    assert "Brann roars" in room.board
    await room.click(room.brann, "Forget me", (await room.do(room.brann, "forget")).last)
    left = f"{room.board} {await room.log()}"
    assert "roars again" in left and "Brann" not in left


async def test_a_group_of_actors_has_one_stunt_and_rolls_an_attack_each(room):
    await room.open(HEROES, "2 orcs", initiative=(1, 6), system="d20")
    card = await room.do(room.gm, "try", what="pile on", who="Orc", target="Brann")
    ruled = await rule(room, card, "attack", "pinned", (2, 20))
    assert "Orc 1 misses Brann" in ruled.public and "Brann: pinned" in ruled.public


async def test_the_totals_of_a_great_many_attack_rolls_claim_no_damage(room):
    await room.open(HEROES, "30 orcs", system="d20")
    ruled = await rule(room, await kick(room, target="Orc"), "attack", "", (20,) * 30)
    assert "Orc is hit · 30 of 30 blows hit" in ruled.public


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_modifier_that_the_system_does_not_count_is_pointed_out(room, system):
    await room.open(HEROES, OGRE, system=system)
    ruled = await rule(room, await kick(room), "works", "attack -2 for 1 round")
    assert ("attack -2 changes no roll" in ruled.public) == (system == "d6")


async def test_gm_view_fits_a_ruling_beside_many_powers_and_both_menus(room):
    wyrms = {f"Wyrm {letter}": "HD 4, AC 6, breath (1d6, fire)" for letter in "ABCDEFGHIJKLMNOP"}
    await room.open(ALONE, wyrms)
    await room.do(room.gm, "encounter add", name="goblin", hidden=True)
    await kick(room, target="Wyrm A")
    controls = controls_of((await room.click(room.gm, "GM view")).last)
    labels = [getattr(each, "label", None) or each.placeholder for each in controls]
    assert labels[-3:] == ["Rule on it", "Reveal…", "Front…"] and len(labels) == 17


@pytest.mark.parametrize("system", SYSTEMS)
async def test_something_thrown_is_rolled_as_a_shot_is(room, system):
    await room.open({"Brann": "Fighter 3, hp 13, STR 18, DEX 16"}, OGRE, system=system)
    await room.do(room.brann, "shoot", target="Ogre", faces=MISSES[system])
    await room.do(room.gm, "encounter undo")
    ruled = await rule(room, await kick(room), "missile", "blinded", HITS[system])
    assert "Ogre: blinded" in ruled.public
    shot, thrown = await logged(room, "attack")
    assert (thrown["kind"], thrown.get("modifiers")) == ("missile", shot.get("modifiers"))


@pytest.mark.parametrize(("system", "marker"), [("2d6", "🌀"), ("bx", "🌀"), ("d6", "📝")])
async def test_a_condition_is_marked_as_a_note_only_if_it_changes_no_roll(room, system, marker):
    await room.open(HEROES, OGRE, system=system)
    ruled = await rule(room, await kick(room), "works", "-2 to hit")
    assert f"{marker} Ogre: hindered" in ruled.public
