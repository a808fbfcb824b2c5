import pytest

from tests.support.room import PARTY, controls_of, disabled_on


def labels(seen):
    return [each.label for message in seen.messages for each in controls_of(message)]


async def camp(room, characters=PARTY):
    await room.do(room.gm, "party start")
    for player, (name, stats) in zip(room.players, characters.items(), strict=False):
        await room.do(player, "encounter join", name=name, stats=stats)


async def figures(room, name, *keys):
    member = (await room.members())[name]
    return tuple(member[key] for key in keys)


async def test_an_evening_across_a_restart_with_no_number_retyped(room):
    await room.save_party()
    card = await room.do(room.gm, "party start")
    for player in room.players:
        assert f"{player.name} joins Party" in (await room.click(player, "Join", card.last)).private
    await room.open({}, {"Lich": "HD 9, hp 5, XP 6000"})
    await room.do(room.gm, "hp", who="Brann, Wick", change="-5")
    await room.do(room.gm, "hp", who="Lich", change="-5")
    end = await room.click(room.gm, "End")
    await room.restart()
    assert "Only the GM" in (await room.click(room.sera, "Award 6,000 XP", end.last)).refusal
    award = await room.click(room.gm, "Award 6,000 XP", end.last)
    assert await disabled_on(end.last) == ["Award 6,000 XP"]
    assert labels(award) == ["Level up: Sera", "Level up: Wick", "The party"]

    healed = await room.do(room.sera, "hp", who="Brann", change="+1d6+1", faces=(6,))
    assert "heals 5, 13/13" in healed.public
    await room.do(room.gm, "hp", who="Party", change="-1d4", faces=(1,))
    assert "slain" in (await room.do(room.gm, "party show")).public
    await room.do(room.gm, "encounter undo")
    await room.do(room.gm, "party rest", days=2, faces=(1, 2))
    await room.restart()
    assert "not yours" in (await room.click(room.sera, "Level up: Wick", award.last)).refusal
    level = await room.click(room.wick, "Level up: Wick", award.last, faces=(5, 4))
    assert "level 3 · 7/9 hp\n2d6: 5 + 4 = 9 · maximum 9, in place of 6" in level.public
    assert await disabled_on(award.last) == ["Level up: Wick"]
    assert "Thief 3, hp 9" in (await room.click(room.wick, "Update my sheet", level.last)).private

    await room.do(room.gm, "encounter start", monsters="orc")
    await room.do(room.mira, "encounter remove", who="Mira")
    assert "Wick 7/9" in room.board and "Mira" not in room.board
    assert await figures(room, "Mira", "hp", "xp") == (5, 4000)


async def test_shares(room):
    await camp(
        room, {"A": "F1, hp 5", "B": "F1, hp 5, XP +10%", "C": "T1, hp 4", "D": "F1, hireling"}
    )
    seen = await room.do(room.gm, "party award", xp=100, gold=250, reason="The *vault*")
    assert (
        "3½ shares" in seen.public and "Left over: 2 gp" in seen.public and "*vault*" in seen.public
    )
    members = (await room.members()).values()
    assert [(each["xp"], each["gold"]) for each in members] == [
        (100, 71),
        (110, 71),
        (100, 71),
        (50, 35),
    ]
    await room.do(room.gm, "rules set", option="gold-xp", value="off")
    await room.do(room.gm, "party award", gold=10, who="A")
    await room.do(room.brann, "party gold", change="-82")  # A has had the purse too.
    assert await figures(room, "A", "xp", "gold") == (100, 1)
    assert "only 1 gp" in (await room.do(room.brann, "party gold", change="-2")).refusal
    assert "not yours" in (await room.do(room.brann, "party gold", change="-1", who="B")).refusal
    assert "99,999,999" in (await room.do(room.gm, "party award", xp=10**9)).refusal


async def test_xp_is_for_the_slain_and_the_fled_even_if_they_were_removed(room):
    await room.open({"Brann": "Fighter 1"}, {"6 Imp": "HD 1-1", "Brute": "HD 4+1", "Rat": "HD 1"})
    await room.do(room.gm, "hp", who="Imp", change="=0")
    await room.do(room.gm, "encounter remove", who="Imp 1-2")
    await room.do(room.gm, "condition add", who="Brute", name="fled")
    assert "Foes beaten: 155 XP" in (await room.do(room.gm, "encounter end")).public


@pytest.mark.parametrize(
    ("system", "line", "faces", "max_hp"),
    [
        ("2d6", "Fighter 1, hp 7", (1, 2), 8),
        ("d6", "Fighter 1, hp 7, CON 15", (4, 5), 11),
        ("d20", "Fighter 1, hp 7, CON 16", (3,), 12),
        ("d20", "Thief 1, hp 4, CON 3", (1,), 5),
        ("d20", "Fighter 9, hp 50, CON 18", (), 52),
    ],
)
async def test_a_new_level_rolls_by_the_last_fights_system_and_keeps_wounds(
    room, system, line, faces, max_hp
):
    await room.open({"Brann": line}, initiative=None, system=system)
    await room.do(room.gm, "hp", who="Brann", change="-2")
    await room.do(room.gm, "encounter end")
    assert "next level takes" in (await room.do(room.brann, "party level")).refusal
    await room.do(room.gm, "party level", who="Brann", faces=faces)
    assert await figures(room, "Brann", "hp", "max_hp") == (max_hp - 2, max_hp)


async def test_a_level_cap_and_given_hit_points(room):
    await camp(room, {"Brann": "Fighter 6, hp 30, XP 500000"})
    assert "Level up: Brann" in labels(await room.do(room.brann, "party level", hp=33, faces=()))
    await room.do(room.gm, "encounter undo")
    await room.do(room.gm, "rules set", option="level-cap", value="7")
    assert "Level up: Brann" not in labels(
        await room.do(room.brann, "party level", hp=33, faces=())
    )
    assert await figures(room, "Brann", "level", "max_hp") == (7, 33)
    assert "stop at 7" in (await room.do(room.gm, "party level", who="Brann")).refusal


async def test_a_saved_sheet_and_its_member_never_differ_in_silence(room):
    await camp(room, {"Brann": "Fighter 1, hp 7, shield, bow, XP 50"})
    await room.do(room.gm, "hp", who="Brann", change="-3")
    dungeon, room.channel = room.channel, room.guild.create_text_channel("sheets")
    saved = await room.do(room.brann, "character save", name="Brann", stats="Fighter 2, hp 13")
    assert "The party's Brann differs" in saved.private
    assert not (await room.click(room.brann, "Update the party", saved.last)).public
    room.channel = dungeon
    assert await figures(room, "Brann", "stats", "xp") == ("Fighter 2, hp 10/13", 50)
    assert "differs" not in (await room.do(room.brann, "character show", name="Brann")).private


async def test_sitting_a_fight_out_loses_nothing(room):
    await room.save_party()
    await room.open({}, "orc", None)
    await room.click(room.brann, "Join")
    await room.do(room.gm, "hp", who="Brann", change="-4")
    await room.do(room.brann, "encounter edit", who="Brann", stats="Fighter 4, hp 20")
    await room.do(room.brann, "encounter remove", who="Brann")
    await room.do(room.gm, "encounter end")
    await room.open({"Stranger": "Thief 1"}, "orc", None, party="none")
    await room.do(room.gm, "encounter end")
    await room.open({}, "orc", None, party="none")
    joined = await room.click(room.brann, "Join")
    joined = await room.pick(room.brann, "Your characters", "Brann", joined.last)
    assert "as the party has them" in joined.private and "saved sheet differs" in joined.private
    assert "Brann 16/20" in room.board
    assert "Fighter 4, hp 16/20" in (await room.do(room.brann, "party show", who="Brann")).private


async def test_hirelings_stay_secret_and_carry_over_and_a_charm_does_not(room):
    await room.open({"Brann": "Fighter 1, hp 7"}, "orc", None)
    await room.do(room.gm, "encounter add", name="Hob", stats="HD 1, hp 61, hireling", side="Party")
    await room.do(room.gm, "hp", who="Hob", change="-2")
    await room.do(room.gm, "encounter edit", who="Brann", side="Monsters")
    await room.do(room.gm, "encounter end")
    assert (await room.members())["Hob"]["hp"] == 59
    assert "hp" not in (await room.members(room.brann))["Hob"]
    shown = [await room.do(room.gm, "party show"), await room.do(room.gm, "party rest", faces=(1,))]
    assert not any("61" in each.public for each in shown)
    assert "61" not in str(await room.log(room.brann))
    assert "61" in (await room.do(room.gm, "party show", who="Hob")).private
    assert "61" in str(await room.log())
    assert "not yours" in (await room.do(room.brann, "party show", who="Hob")).refusal
    await room.open({}, "orc", None)
    sides = {each["name"]: (each["side"], each["hp"]) for each in (await room.log())["combatants"]}
    assert (sides["Brann"], sides["Hob"]) == (("Party", 7), ("Party", 60))


async def test_the_dead_stay_dead_until_they_are_raised(room):
    await room.save_party()
    await room.open({}, "orc", None)
    await room.click(room.mira, "Join")
    await room.do(room.gm, "hp", who="Mira", change="-9")
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "party rest", full=True)
    await room.open({}, "orc", None, party="rested")
    assert (await room.join_form(room.mira)).result.modal
    assert "is dead" in (await room.do(room.mira, "encounter join", name="Mira")).refusal
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "hp", who="Mira", change="=1")
    await room.open({}, "orc", None)
    assert "Mira 1/5" in room.board


async def test_which_conditions_last(room):
    await camp(room)
    await room.do(room.gm, "condition add", who="Brann", name="lame")
    await room.do(room.gm, "condition add", who="Brann", name="dizzy", rounds=9)
    await room.open({}, "orc")
    assert "dizzy" in room.board
    for name, options in (("prone", {}), ("cursed", {}), ("marked", {"lasting": True})):
        await room.do(room.gm, "condition add", who="Brann", name=name, **options)
    await room.do(room.gm, "encounter end")
    assert await figures(room, "Brann", "conditions") == (["lame", "cursed", "marked"],)


async def test_undo_walks_back_through_the_party_the_award_and_the_end(room):
    await room.open({"Brann": "Fighter 1, hp 7"}, {"Orc": "HD 1, hp 1"})
    await room.do(room.gm, "hp", who="Brann, Orc", change="-1")
    end = await room.do(room.gm, "encounter end")
    await room.click(room.gm, "Award 10 XP", end.last)
    await room.do(room.brann, "party leave", who="Brann")
    assert "Only the GM" in (await room.do(room.brann, "encounter undo")).refusal
    asked = await room.click(room.gm, "Undo", end.last)
    assert "Leaving (Brann)" in (await room.click(room.gm, "Undo it", asked.last)).public
    assert await figures(room, "Brann", "xp") == (10,)
    await room.do(room.gm, "encounter undo")
    assert await figures(room, "Brann", "xp") == (0,)
    events = [(each["type"], each.get("undone")) for each in (await room.log())["events"]]
    assert events[-5:-2] == [("end", None), ("award", True), ("leave", True)]
    assert "End" in (await room.do(room.gm, "encounter undo")).public and "Orc" in room.board
    assert await disabled_on(end.last) == ["Award 10 XP"]
    await room.do(room.gm, "encounter undo")
    assert await figures(room, "Brann", "hp") == (7,)


async def test_a_fight_in_a_thread_and_the_camp_in_its_parent_lose_nothing(room):
    await camp(room, {"Brann": "Fighter 3, hp 30"})
    parent, thread = room.channel, await room.thread()
    room.channel = thread
    await room.open({}, "orc")
    await room.do(room.gm, "hp", who="Brann", change="-5")
    room.channel = parent
    await room.do(room.gm, "hp", who="Brann", change="-2")
    await room.do(room.gm, "party award", gold=40)
    room.channel = thread
    await room.do(room.gm, "encounter undo")
    assert "Brann 28/30" in room.board
    await room.do(room.gm, "party award", xp=1)
    await room.do(room.gm, "encounter end")
    assert await figures(room, "Brann", "hp", "gold", "xp") == (28, 40, 4041)


async def test_a_party_passes_on_and_forgets(room):
    await camp(room)
    await room.do(room.gm, "encounter gm", user=room.sera)
    assert "Only the GM" in (await room.do(room.gm, "party rest")).refusal
    history = room.bot.services.channels.parties.history
    assert room.brann.id in (await history.version(room.channel.id, 1, 3)).fight.users()
    await room.click(room.brann, "Forget me", (await room.do(room.brann, "forget")).last)
    await room.do(room.sera, "encounter start")
    assert "Brann unhurt" in room.board and "Wick 6/6" in room.board
    assert not await history.with_user(room.brann.id)
    assert room.brann.id not in (await history.version(room.channel.id, 1, 3)).fight.users()


async def test_cards_say_what_changed_and_half_is_of_those_named(room):
    await room.open({"Brann": "Fighter 1, hp 4/5"}, {"Orc": "HD 1, hp 9"})
    stray = await room.do(room.gm, "hp", who="Orc", change="-6", half="Brann")
    assert "not in who" in stray.refusal
    assert "heals 1," in (await room.do(room.gm, "hp", who="Brann", change="+7")).public
    assert (
        "no change" in (await room.do(room.gm, "hp", who="Brann", change="-1", half="Brann")).public
    )
    assert "not yours" in (await room.do(room.brann, "hp", who="Orc", change="+1")).refusal


@pytest.mark.parametrize(
    ("before", "command", "options", "after"),
    [
        ("=0", "hp", {"change": "=99"}, "Brann 99/99"),
        ("=0", "hp", {"change": "+1d4+20"}, "Brann 9/9"),
        ("=9", "encounter edit", {"stats": "hp 30"}, "Brann 30/30"),
        ("paralyzed", "condition remove", {"name": "para"}, "no longer paralyzed"),
        ("=9", "condition add", {"name": "fled"}, "Brann fled"),
        ("paralyzed", "encounter remove", {}, "Removed"),
    ],
)
async def test_with_trust_on_gm_a_player_asks(room, before, command, options, after):
    await room.do(room.gm, "rules set", option="trust", value="gm")
    await room.open({"Brann": "Fighter 1, hp 9"}, "orc")
    setup = ("hp", "change") if "=" in before else ("condition add", "name")
    await room.do(room.gm, setup[0], who="Brann", **{setup[1]: before})
    board = room.board
    asked = await room.do(room.brann, command, who="Brann", faces=(), **options)
    await room.restart()
    assert "Only the GM" in (await room.click(room.brann, "Confirm", asked.last)).refusal
    assert room.board == board
    assert after in (await room.click(room.gm, "Confirm", asked.last)).public + room.board
    assert await disabled_on(asked.last) == ["Confirm", "Decline"]


async def test_with_trust_on_gm_ordinary_changes_go_through_and_the_camp_asks_too(room):
    await room.do(room.gm, "rules set", option="trust", value="gm")
    await camp(room, {"Brann": "Fighter 1, hp 3/9"})
    await room.do(room.brann, "hp", who="Brann", change="+2")
    await room.do(room.brann, "condition add", who="Brann", name="prone")
    asked = await room.do(room.brann, "hp", who="Brann", change="=12")
    assert await figures(room, "Brann", "hp", "conditions") == (5, ["prone"])
    await room.click(room.gm, "Confirm", asked.last)
    assert await figures(room, "Brann", "max_hp") == (12,)
