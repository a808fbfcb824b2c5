import pytest

from tests.support.room import PARTY

PAIR = {name: PARTY[name] for name in ("Brann", "Sera")}


async def paid(room, xp=200):
    """Brann and Sera between fights, with 4,100 and 1,600 XP."""
    await room.open(PAIR, "orc")
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "party award", xp=xp)


async def start_alone(room, monsters="orc"):
    return await room.do(room.gm, "encounter start", monsters=monsters, party="none")


async def test_a_fight_is_not_reopened_past_its_award(room):
    await room.open(PAIR, {"Orc": "HD 1, hp 5, XP 100"})
    await room.do(room.gm, "hp", who="Orc", change="=0")
    await room.click(room.gm, "Award 100 XP", (await room.do(room.gm, "encounter end")).last)
    parent, room.channel = room.channel, await room.thread()
    await room.do(room.gm, "encounter start", monsters="orc")
    await room.do(room.gm, "encounter end")
    room.channel = parent
    assert "can't be reopened" in (await room.do(room.gm, "encounter undo")).refusal
    assert (await room.members())["Brann"]["xp"] == 4_050


async def test_a_monster_that_comes_over_does_not_overwrite_its_namesake(room):
    await room.open(PAIR, "ogre")
    await room.do(room.gm, "encounter edit", who="Ogre", side="Party")
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "party award", gold=30)
    first = (await room.members())["Ogre"]
    await start_alone(room, "ogre")
    assert "Ogre 2" in (await room.do(room.gm, "encounter edit", who="Ogre", side="Party")).public
    await room.do(room.gm, "hp", who="Ogre", change="=1")
    await room.do(room.gm, "encounter end")
    members = await room.members()
    assert members["Ogre"] == first
    assert (members["Ogre 2"]["hp"], members["Ogre 2"]["gold"]) == (1, 0)


async def test_added_hirelings_are_numbered_after_those_at_home(room):
    for hp in (5, 15):
        await start_alone(room)
        stats = f"HD 3, hp {hp}, hireling"
        await room.do(room.gm, "encounter add", name="Guard", stats=stats, count="2", side="Party")
        await room.do(room.gm, "encounter end")
    hit_points = {name: each["hp"] for name, each in (await room.members()).items()}
    assert hit_points == {"Guard 1": 5, "Guard 2": 5, "Guard 3": 15, "Guard 4": 15}


async def test_a_guest_does_not_overwrite_a_member_who_has_come_home(room):
    await room.open(PAIR, "orc")
    parent, thread = room.channel, await room.thread()
    room.channel = thread
    await start_alone(room)
    await room.do(room.brann, "encounter join", name="Brann", stats="Thief 1, hp 2")
    for room.channel in (parent, thread):
        await room.do(room.gm, "encounter end")
    assert (await room.members())["Brann"]["hp"] == 13


@pytest.mark.parametrize("heir", ["brann", "gm"])
async def test_only_their_player_or_the_gm_replaces_the_dead(room, heir):
    await paid(room)
    await room.do(room.gm, "hp", who="Brann", change="-30")
    await start_alone(room)
    again = {"name": "Brann", "stats": "Thief 1"}
    assert "has a Brann already" in (await room.do(room.sera, "encounter join", **again)).refusal
    assert (await room.members())["Brann"]["xp"] == 4_100
    await room.do(getattr(room, heir), "encounter join", **again)
    assert (await room.members())["Brann"]["xp"] == 0


async def test_the_gm_s_typed_join_leaves_a_member_with_its_player(room):
    await paid(room)
    await start_alone(room)
    await room.do(room.gm, "encounter join", name="Sera", stats="Cleric 3, hp 12")
    await room.do(room.sera, "hp", who="Sera", change="-1")
    assert (await room.members())["Sera"]["hp"] == 11


async def test_typed_xp_on_joining_does_not_replace_a_member_s(room):
    await paid(room)
    await start_alone(room)
    stats = "Fighter 3, hp 13, XP 4000"
    joined = await room.do(room.brann, "encounter join", name="Brann", stats=stats)
    assert "4,100 XP, not 4,000" in joined.public + joined.private
    assert (await room.members())["Brann"]["xp"] == 4_100


async def test_a_gm_with_two_parties_is_asked_which_and_can_hand_one_back(room):
    await paid(room)
    await room.do(room.mira, "encounter start", monsters="orc")
    await room.do(room.wick, "encounter join", name="Wick", stats=PARTY["Wick"])
    await room.hand_over(room.mira, room.gm)
    await room.do(room.gm, "encounter end")
    question = await room.do(room.gm, "party award", xp=100)
    assert "Party 1: Brann, Sera" in question.refusal and "Party 2: Wick" in question.refusal
    question = await room.do(room.gm, "encounter gm", user=room.mira)
    await room.click(room.gm, "Party 2: Wick", question.last)
    assert list(await room.members()) == ["Brann", "Sera"]


@pytest.mark.parametrize(
    ("command", "options"),
    [("party rest", {"full": True}), ("encounter start", {"monsters": "orc", "party": "rested"})],
)
async def test_a_rest_leaves_out_those_in_another_fight(room, command, options):
    await room.open(PAIR, "orc")
    await room.do(room.gm, "hp", who="Party", change="-5")
    await room.do(room.gm, "encounter remove", who="Sera")
    room.channel = await room.thread()
    rest = await room.do(room.gm, command, **options)
    assert "in another fight: Brann" in rest.public + rest.private
    assert [each["hp"] for each in (await room.members()).values()] == [8, 8]
    assert "Brann" not in room.board


async def test_only_the_gm_learns_a_hireling_s_level(room):
    await start_alone(room)
    stats = "Cleric 3, hp 17, hireling"
    await room.do(room.gm, "encounter add", name="Hob", stats=stats, side="Party")
    await room.do(room.gm, "encounter end")
    award = await room.do(room.gm, "party award", xp=20_000)
    assert "level 4 is due" in award.private and "level" not in award.public.lower()
    assert "level" not in (await room.do(room.brann, "party show")).public.lower()
    level = await room.do(room.gm, "party level", who="Hob")
    assert "is now level 4" in level.private
    assert "Hob gains a level" in level.public and "Level up" not in level.public
    log = await room.log(room.brann, "markdown", fight="party")
    assert "gains a level" in log and "is due" not in log
    await room.admit(room.sera, name="Sera", stats="Cleric 1")
    assert "Level up" in (await room.do(room.gm, "party award", xp=2_000, who="Sera")).public


async def test_a_player_names_a_gm_for_a_party_that_has_none(room):
    await paid(room)
    assert "Only the GM" in (await room.do(room.sera, "encounter gm", user=room.sera)).refusal
    await room.click(room.gm, "Forget me", (await room.do(room.gm, "forget")).last)
    assert "any of its players can name one" in (await room.do(room.sera, "party rest")).refusal
    assert "Only the GM" in (await room.do(room.mira, "encounter gm", user=room.mira)).refusal
    await room.do(room.sera, "encounter gm", user=room.mira)
    assert "The party rests" in (await room.do(room.mira, "party rest")).public
