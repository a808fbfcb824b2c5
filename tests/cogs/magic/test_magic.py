from tests.support.room import controls_of

CASTERS = {"Sera": "Cleric 4, hp 30, shield", "Mira": "Magic-User 5, hp 30"}


async def test_a_spell_with_no_target_offers_its_caster_a_menu(room):
    await room.open(CASTERS, "3 goblins")
    await room.do(room.sera, "cast", spell="sleep")
    await room.click(room.gm, "Next")
    await room.click(room.gm, "Next")
    await room.restart()
    prompt = "Mira casts sleep on…"
    assert "not yours" in (await room.pick(room.brann, prompt, "Monsters (all 3)")).refusal
    seen = await room.pick(room.sera, prompt, "Monsters (all 3)", faces=(2, 1, 1, 2, 3, 4))
    assert "Goblin 1-3: asleep for 10 turns" in seen.public
    assert "Spells left: 1 first-level, 2 second, 1 third" in seen.public
    await room.click(room.gm, "Next")
    offered = {
        getattr(each, "label", None) or each.placeholder for each in controls_of(room.tracker)
    }
    assert "End" in offered and not {"Melee…", "Shoot…", "All attack"} & offered
    ended = (await room.click(room.gm, "End")).public
    assert "Goblin 1-3: asleep" in ended and "15 XP" in ended


async def test_between_fights_a_spell_goes_off_at_once_and_lasts_through_the_next(room):
    await room.open(CASTERS, initiative=None)
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "save", vs="breath", who="Mira", damage="9", faces=(1,))
    cure = await room.do(room.brann, "cast", spell="cure light wounds", target="Mira", faces=(4,))
    assert "Mira heals 5, 26/30 hp" in cure.public
    bless = await room.do(room.brann, "cast", spell="bless")
    aimed = await room.pick(room.brann, "Sera casts bless on…", "Party (all 2)", bless.last)
    assert "Sera, Mira: blessed for 6 turns" in aimed.public + aimed.private
    assert "Spells: 1 first-level\n" in (await room.do(room.gm, "party show")).public
    await room.open({}, "orc")
    assert room.board.count("blessed") == 2
    assert "+1 blessed" in (await room.do(room.brann, "odds", target="Orc")).private
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "party rest")
    shown = (await room.do(room.gm, "party show")).public
    assert "blessed" not in shown and "Spells: 2 first-level, 1 second\n" in shown


async def test_the_gm_gets_a_button_for_a_breath_and_one_undo_takes_it_all_back(room):
    await room.open(CASTERS, {"Wyrm": "HD 9, hp 21, breath (hp, fire, 3/day)"})
    before, opened = await room.members(), await room.click(room.gm, "Next")
    assert "reath" not in opened.public
    asked = await room.click(room.gm, "Breath: Wyrm", opened.last)
    seen = await room.pick(room.gm, "Targets", "Party (all 2)", asked.last, faces=(20, 1))
    assert "Sera takes 10 (half of 21), now 20/30 hp · saves against breath 20 v 16" in seen.public
    assert "Mira takes 21, now 9/30 hp · fails to save against breath 1 v 16" in seen.public
    assert "2 left" in await room.log(format="markdown") and "left" not in seen.public
    saves = [each for each in (await room.log(room.brann))["events"] if each["type"] == "save"]
    assert {
        "who": "Sera",
        "vs": "breath",
        "dice": [20],
        "bonus": 0,
        "target": 16,
        "saved": True,
    }.items() <= saves[0].items()
    await room.do(room.gm, "encounter undo")
    assert await room.members() == before


async def test_a_drain_lasts_and_players_are_not_told_why_a_blow_did_nothing(room):
    await room.open({"Sera": "Cleric 4, hp 20, XP 7000"}, "wight", system="d20")
    seen = await room.do(room.brann, "melee", target="Wight", faces=(20, 3))
    odds = (await room.do(room.brann, "odds", target="Wight")).private
    assert "no harm" in seen.public and "silver" not in seen.public
    assert "silver" in (await room.click(room.gm, "GM view")).private
    assert "drain" not in odds and "each plain blow" in odds.split("Wight against")[1]
    assert "drain 1" in (await room.do(room.gm, "odds", attacker="Wight", target="Sera")).private
    await room.do(room.gm, "melee", attacker="Wight", target="Sera", force=True, faces=(20,))
    await room.do(room.gm, "encounter end")
    sera = (await room.members())["Sera"]
    assert (sera["level"], sera["max_hp"], sera["xp"]) == (3, 15, 3000)


async def test_the_gm_alone_is_reminded_of_what_the_bot_cannot_play(room):
    await room.open(CASTERS, "stirge", system="d20")
    seen = await room.do(
        room.gm, "melee", attacker="Stirge", target="Sera", force=True, faces=(20, 1)
    )
    assert "clings" in seen.private and "clings" not in seen.public + str(await room.log(room.sera))


async def test_the_unconscious_stay_so_after_the_fight(room):
    await room.do(room.gm, "rules set", option="death", value="-10")
    await room.open(CASTERS, "orc")
    assert "unconscious" in (await room.do(room.gm, "hp", who="Mira", change="-33")).public
    await room.do(room.brann, "condition add", who="Mira", name="bandaged")
    await room.do(room.gm, "encounter end")
    assert (await room.members())["Mira"]["conditions"] == ["unconscious", "bandaged"]
    await room.do(room.brann, "cast", spell="cure light wounds", target="Mira", faces=(3,))
    assert (await room.members())["Mira"]["conditions"] == []


async def test_a_pasted_monster_takes_its_nature_from_the_built_in_one(room):
    saved = await room.do(room.gm, "bestiary save", name="Skeleton", stats="HD 2, AC 5")
    assert "undead" in saved.private


async def test_a_reaction_is_private_with_or_without_a_fight(room):
    assert (
        "= 8, uncertain" in (await room.do(room.gm, "reaction", modifier=1, faces=(3, 4))).refusal
    )
    await room.open(CASTERS, "orc")
    assert "friendly" in (await room.do(room.gm, "reaction", faces=(6, 6))).refusal
    assert "Only the GM" in (await room.do(room.sera, "morale")).refusal
