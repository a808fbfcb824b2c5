"""/odds and /encounter forecast."""

import pytest


async def test_odds_give_both_directions_and_what_a_shield_would_change(room):
    await room.open({"Cal": "Fighter 3, hp 10, leather, shield"}, {"Andog": "Fighter 3, STR 15"})
    await room.do(room.brann, "melee", target="Andog", faces=(6, 6, 6, 6))
    seen = await room.do(room.brann, "odds", target="Andog", faces=())
    assert seen.refusal.splitlines()[1:9] == [
        "Cal against Andog · prowess 3 v 4 (Andog: base 3 +1 STR)",
        "Andog rolls 2d6 +1 prowess v 8",
        "████░░░░░░ hit 41.7% (15/36) · critical 2.8% (1/36) · "
        "mean damage 1.56 if it can be harmed",
        "",
        "Andog against Cal · prowess 4 v 3 (Andog: base 3 +1 STR)",
        "Cal rolls 2d6 −1 prowess +1 leather v 8",
        "██████░░░░ hit 58.3% (21/36) · critical 2.8% (1/36) · for each plain blow",
        "🛡️ With a shield use: hit 31.9% (69/216) · critical 0.5% (1/216) · for each plain blow",
    ]


async def test_odds_need_no_fight(room):
    await room.do(room.gm, "rules set", option="system", value="d6")
    seen = await room.do(
        room.gm, "odds", attacker="Fighter 8", target="HD 13, AC 2", kind="missile"
    )
    assert "−1 against heavy armor −1 tier" in seen.private and "(1/6)" in seen.private


async def test_autocomplete_shows_the_chance_to_hit_each_foe(room):
    await room.do(room.gm, "rules set", option="secrets", value="open")
    await room.open(monsters="goblin, ogre")
    labels = await room.suggest(room.brann, "melee", "target")
    assert labels["Goblin"].endswith("58% to hit") and labels["Ogre"].endswith("28% to hit")
    assert set(labels) == {"Monsters", "Goblin", "Ogre"}
    labels = await room.suggest(room.brann, "melee", "target", advantage=1)
    assert labels["Ogre"].endswith("42% to hit")


async def test_a_forecast_is_private_changes_nothing_and_uses_none_of_the_tables_dice(room):
    await room.open(monsters="2 goblins")
    log = await room.log()
    card = (await room.do(room.gm, "encounter forecast", faces=())).refusal
    for part in ("% Party", "% Monsters", "% The whole party", "% Mira", "Rounds to go", " runs; "):
        assert part in card
    assert "±" in card and "Spells, retreats" in card
    assert await room.log() == log


async def test_a_player_learns_nothing_of_attacks_that_the_table_has_not_seen(room):
    shown = []
    for attacks in ("bite (1d4)", "2 claws (2d6), sting (3d6)"):
        room.channel = room.guild.create_text_channel("twin")
        await room.open({"Cal": "Fighter 3, hp 10"}, {"Beast": f"HD 4, hp 20, {attacks}"})
        shown.append((await room.do(room.brann, "odds", target="Beast")).private)
    assert shown[0] == shown[1]


async def test_odds_are_refused_where_they_would_mislead(room):
    await room.open({"Cal": "Fighter 3, hp 10"}, {"Orc 1": "HD 1", "Orc 2": "HD 5", "Rat": "HD 1"})
    await room.do(room.gm, "condition add", who="Rat", name="asleep")
    for options, cause in [
        ({"attacker": "Rat", "target": "Cal"}, "asleep"),
        ({"target": "Rat"}, "attacker"),
    ]:
        refusal = (await room.do(room.gm, "odds", **options)).refusal
        assert cause in refusal and "%" not in refusal
    group = await room.do(room.gm, "odds", attacker="Cal", target="Orc")
    assert "Orc 1 stands for the group" in group.private and "%" in group.private


async def test_one_shield_use_is_shown_against_one_of_several_attacks(room):
    await room.do(room.gm, "rules set", option="system", value="d6")
    seen = await room.do(room.gm, "odds", attacker="troll", target="Fighter 3, shield")
    assert "hit 0.0%" not in seen.private and seen.private.count("🛡️") == 1
    seen = await room.do(room.gm, "odds", attacker="ogre", target="Fighter 3, shield")
    assert "hit 0.0%" in seen.private


@pytest.mark.parametrize("special", ["", ", half damage"])
async def test_a_blade_on_a_sleeper_does_not_tell_its_hit_points(room, special):
    foes = {name: f"HD 4, hp {hp}{special}" for name, hp in (("Ogre", 23), ("Troll", 31))}
    await room.open({"Brann": "Fighter 3, hp 20, sword"}, foes, system="bx")
    await room.do(room.gm, "condition add", who="Ogre, Troll", name="asleep")
    ogre, troll = [(await room.do(room.brann, "odds", target=each)).private for each in foes]
    assert ogre.replace("Ogre", "Troll") == troll
    seen = await room.do(room.brann, "melee", target="Ogre", faces=(2,))
    assert ("blade on a sleeper" in seen.public) == ("slain" in seen.public) == (not special)
