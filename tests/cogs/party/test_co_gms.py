"""A co-GM does and sees all that the GM does in one party, and has no say in who runs it."""

import json

import pytest

from tests.cogs.general.test_options_of_a_party import set_rule, shown
from tests.cogs.general.test_table import stored_text
from tests.support.tables import BRANN, parent_and_thread

GRUE = "HD 3, hp 137, 1 × claw (1d6)"


async def give(room, user, role, by=None):
    return await room.do(by or room.gm, "encounter gm", user=user, role=role)


async def appoint(room, outsider, by=None):
    return await room.click(outsider, "Accept", (await give(room, outsider, "co-gm", by)).last)


async def runs(room, user):
    """Does the party's card name the user as a co-GM?"""
    return f"Co-GM: <@{user.id}>" in (await room.do(room.brann, "party show")).public


async def forget(room, user):
    await room.click(user, "Forget me", (await room.do(user, "forget")).last)


async def own_party(room, user):
    await room.do(user, "party start")
    await room.do(user, "encounter join", name="Vex", stats="Thief 1")


@pytest.fixture
async def places(room):
    """Brann's party has begun to play. Its GM has a monster and a room, and Mira as a co-GM."""
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await parent.gm_does("party award", xp=10)
    await parent.gm_does("bestiary save", name="Grue", stats=GRUE)
    await parent.gm_does("encounter prepare", name="Crypt", monsters="grue", notes="A brass key")
    assert f"<@{room.mira.id}> is now a co-GM." in (await appoint(parent, room.mira)).public
    return parent, thread


@pytest.fixture
def table(places):
    return places[0]


async def test_a_co_gm_runs_a_fight_from_the_gms_room_in_a_thread(places):
    _, thread = places
    mira = thread.mira
    opened = await thread.do(mira, "encounter start", monsters="crypt", surprised="nobody")
    assert "brass key" in opened.private and "brass" not in opened.public
    assert f"whose GM is <@{thread.gm.id}>" in opened.public and "Brann" in thread.board
    await thread.do(mira, "encounter add", name="orc", hidden=True)
    assert "Hidden Orc" in await thread.suggest(mira, "encounter reveal", "who")
    assert "Hidden Orc" in (await thread.do(mira, "hp", who="Hidden Orc", change="+1")).private
    await thread.do(mira, "init", faces=(6, 1))
    for user in (mira, thread.gm):
        assert "137" in (await thread.click(user, "GM view")).private
    await thread.do(mira, "next")
    assert "took back" in (await thread.do(mira, "encounter undo")).public
    await thread.do(mira, "encounter end")
    assert "137" in json.dumps(await thread.log(mira))
    assert "hp 137" not in json.dumps(await thread.log(thread.brann))


async def test_a_co_gm_admits_sets_options_and_sees_blind_rolls(table):
    mira = table.mira
    asked = await table.do(table.sera, "encounter join", name="Sera", stats="Cleric 1")
    await table.click(mira, "Admit", asked.last)
    await set_rule(table, mira, "trust", "gm")
    assert await shown(table, "trust") == "gm"
    await table.do(mira, "encounter join", name="Mira", stats="Thief 1")
    assert list(await table.members()) == ["Brann", "Sera", "Mira"]
    blind = await table.do(table.brann, "roll", dice="d100", blind=True, faces=[71])
    assert "71" in (await table.click(mira, "Result", blind.last)).private


async def test_a_monster_that_is_handed_to_a_co_gm_keeps_its_secrets(table):
    await table.start(monsters="grue")
    await table.gm_does("encounter edit", who="Grue", player=table.mira)
    assert "137" not in table.board
    await table.gm_does("encounter edit", who="Grue", player=table.brann)
    assert "137" in table.board


async def test_a_co_gm_has_both_libraries_and_the_gms_name_counts(table):
    mira = table.mira
    await table.do(mira, "bestiary save", name="Grue", stats="HD 1, hp 5")
    await table.do(mira, "bestiary save", name="Gruffalo", stats="HD 1, hp 44")
    assert "Crypt" in await table.suggest(mira, "encounter start", "monsters", "cry")
    await table.do(mira, "encounter start")
    suggested = await table.suggest(mira, "encounter add", "name", "gru")
    assert list(suggested) == ["Grue", "Gruffalo"] and "137" in suggested["Grue"]
    added = await table.do(mira, "encounter add", name="grue, gruffalo")
    assert "137" in added.private and "44" in added.private
    assert "137" in (await table.do(mira, "encounter add", name="Big", stats="grue")).private
    assert "Gruffalo" not in await table.suggest(table.gm, "encounter add", "name", "gru")


async def test_the_gms_library_is_not_the_co_gms_to_keep_or_to_take_elsewhere(table, room):
    mira = table.mira
    for command, options in [
        ("bestiary show", {"name": "Grue"}),
        ("bestiary delete", {"name": "Grue"}),
        ("encounter prepare", {"name": "Mine", "monsters": "grue"}),
        ("melee", {"attacker": "Grue", "target": "orc"}),
    ]:
        assert "can't tell which" in (await table.do(mira, command, **options)).refusal, command
    assert "no room" in (await table.do(mira, "encounter prepared", delete="Crypt")).refusal
    assert await table.suggest(table.gm, "encounter prepare", "monsters", "grue")
    assert not await table.suggest(mira, "encounter prepare", "monsters", "grue")
    room.channel = room.guild.create_text_channel("elsewhere")
    assert not await room.suggest(mira, "encounter start", "monsters", "crypt")
    assert "can't tell" in (await room.do(mira, "encounter start", monsters="grue")).refusal


async def test_nor_to_use_in_their_own_party_in_the_same_channel(table):
    wick = table.wick
    await own_party(table, wick)
    await table.click(wick, "Accept", (await give(table, wick, "co-gm")).last)
    listed = await table.do(wick, "party explore", wanderers="crypt")
    assert "Brann" in listed.public and "Vex" not in listed.public
    asked = await table.do(wick, "encounter start", monsters="grue")
    assert "can't tell" in (await table.click(wick, "Party 2: Vex", asked.last)).private
    asked = await table.do(wick, "encounter start", monsters="grue")
    await table.click(wick, "Party 1: Brann", asked.last)
    assert "Grue" in table.board


async def test_who_may_give_which_role(table):
    gm, mira, sera = table.gm, table.mira, table.sera
    keeper = table.member("Keeper", manage_channels=True)
    for by, user, role, words in [
        (mira, sera, "co-gm", "can't appoint"),
        (table.brann, table.brann, "co-gm", "Only the GM"),
        (keeper, keeper, "co-gm", "Only the GM"),
        (table.brann, mira, "player", "Only the GM"),
        (mira, gm, "player", "Only the GM"),
        (gm, gm, "co-gm", "That is the GM"),
        (gm, gm, "player", "That is the GM"),
        (gm, mira, "co-gm", "already"),
        (gm, sera, "player", "no co-GM"),
        (gm, table.guild.add_member(table.env.create_user("Robot", bot=True)), "co-gm", "A bot"),
    ]:
        assert words in (await give(table, user, role, by)).refusal
    assert "can't hand" in (await table.do(mira, "encounter gm", user=mira)).refusal
    for by in (gm, mira, keeper):
        assert await runs(table, mira)
        assert "no longer a co-GM" in (await give(table, mira, "player", by)).public
        assert not await runs(table, mira)
        await table.undo()


async def test_the_limit(table):
    for number in range(4):
        await appoint(table, table.member(f"Aide {number}"))
    assert "limit is 5 co-GMs" in (await give(table, table.sera, "co-gm")).refusal


async def test_a_player_is_appointed_at_once_and_an_outsiders_game_stays_their_own(table):
    assert "is now a co-GM" in (await give(table, table.brann, "co-gm")).public
    assert "is asked to be a co-GM" in (await give(table, table.sera, "co-gm")).public
    await table.do(table.sera, "encounter start", monsters="ogre")
    assert "Only the GM" in (await table.click(table.gm, "GM view")).refusal


async def test_one_who_has_a_party_here_must_accept(table):
    wick = table.wick
    await own_party(table, wick)
    offer = await give(table, table.brann, "co-gm", by=wick)
    assert "is asked to be a co-GM" in offer.public
    assert list(await table.members(table.brann)) == ["Brann"]
    assert "Only the user who" in (await table.click(wick, "Accept", offer.last)).refusal
    assert "Declined" in (await table.click(table.brann, "Decline", offer.last)).public
    offer = await give(table, wick, "co-gm")
    assert "can't withdraw" in (await table.click(table.mira, "Decline", offer.last)).refusal
    await table.click(wick, "Accept", offer.last)
    assert await runs(table, wick)
    await give(table, wick, "player", by=wick)
    assert "stepped down" in (await table.undo()).refusal and not await runs(table, wick)


async def test_a_removed_co_gms_buttons_and_logs_give_nothing(places):
    parent, thread = places
    mira = parent.mira
    await parent.start(monsters="grue")
    await parent.gm_does("encounter end")
    await thread.start()
    await thread.gm_does("encounter add", name="orc", hidden=True)
    await thread.gm_does("init", faces=(6, 1))
    blind = await thread.do(thread.brann, "roll", dice="d100", blind=True)
    view = await thread.click(mira, "GM view")
    undo = await thread.click(mira, "Undo")
    await give(parent, mira, "player")
    assert "hp 137" not in json.dumps(await parent.log(mira))
    assert "Only the GM" in (await thread.click(mira, "Undo it", undo.last)).private
    assert "Only the GM" in (await thread.click(mira, "Result", blind.last)).refusal
    assert "Only the GM" in (await thread.click(mira, "GM view")).refusal
    menu = view.last.components[0].children[0]
    await thread.pick(mira, menu.placeholder, menu.options[0].label, view.last)
    assert "Orc" not in thread.board
    assert not await thread.suggest(mira, "encounter add", "name", "grue")
    assert "Admit" in (await thread.do(mira, "encounter join", name="Mira", stats="F1")).public
    await appoint(parent, parent.sera)
    assert "hp 137" in json.dumps(await parent.log(parent.sera))


@pytest.mark.parametrize("in_a_fight", [False, True])
async def test_only_the_gm_undoes_a_role_and_a_hand_over_ends_them(table, in_a_fight):
    mira, sera = table.mira, table.sera
    if in_a_fight:
        await table.start()
    await appoint(table, sera)
    assert "co-GM can't take back" in (await table.do(mira, "encounter undo")).refusal
    await table.undo()
    assert await runs(table, mira) and not await runs(table, sera)
    assert "no co-GMs now" in (await table.gm_does("encounter gm", user=sera)).public
    assert "Only the GM" in (await table.do(mira, "party rest")).refusal
    await table.do(sera, "encounter undo")
    assert await runs(table, mira)
    roles = [each for each in (await table.log())["events"] if each["type"] == "role"]
    assert roles[-1] == {"type": "role", "role": "co-gm", "round": 0, "undone": True}


async def test_undoing_a_hand_over_leaves_the_old_gm_none_of_the_new_ones_co_gms(places):
    parent, thread = places
    sera, wick = parent.sera, parent.wick
    await own_party(parent, wick)
    await give(parent, parent.mira, "player")
    await thread.start()
    await thread.gm_does("encounter gm", user=sera)
    await appoint(parent, parent.mira, by=sera)
    assert "First undo New co-GM" in (await thread.do(sera, "encounter undo")).refusal
    await parent.do(sera, "encounter undo")
    offer = await give(parent, wick, "co-gm", by=sera)
    assert "took back" in (await thread.do(sera, "encounter undo")).public
    assert "expired" in (await parent.click(wick, "Accept", offer.last)).refusal


async def test_forgetting_a_co_gm_reaches_a_fight_that_only_saw_them_go(places):
    parent, thread = places
    await thread.start()
    await appoint(parent, parent.sera)
    await give(thread, parent.sera, "player")
    for user in (parent.sera, parent.mira):
        assert str(user.id) in await stored_text(thread)
        await forget(thread, user)
        assert str(user.id) not in await stored_text(thread)
    assert "Co-GM" not in (await parent.gm_does("party show")).public


async def test_forgetting_reaches_a_newcomer_who_asked_during_a_fight(table):
    await table.start()
    assert "Admit" in (await table.do(table.sera, "encounter join", name="S", stats="F1")).public
    await forget(table, table.sera)
    assert str(table.sera.id) not in await stored_text(table)


async def test_co_gms_carry_on_when_the_gm_is_forgotten(table):
    brann, mira = table.brann, table.mira
    await forget(table, table.gm)
    await table.do(mira, "encounter start", monsters="ogre")
    assert "for the GM's eyes" in (await table.do(brann, "check", what="listen")).public
    assert "Only the GM" in (await table.do(brann, "encounter end")).refusal
    assert "Only the GM" in (await table.do(brann, "encounter gm", user=brann)).refusal
    assert "The GM is now" in (await table.do(mira, "encounter gm", user=mira)).public


async def meet(table, user):
    met = await table.do(user, "party explore", turns=2, faces=(1,))
    return await table.click(user, "Start", next(e for e in met.messages if e.flags.ephemeral))


@pytest.mark.parametrize("wanderer", ["Crypt", "2 grues"])
@pytest.mark.parametrize("lister", ["gm", "mira"])
async def test_wanderers_still_open_after_a_hand_over(table, wanderer, lister):
    sera = table.sera
    await table.do(sera, "encounter prepare", name="Crypt", monsters="orc")
    await table.do(getattr(table, lister), "party explore", wanderers=wanderer)
    await table.gm_does("encounter gm", user=sera)
    await table.restart()
    assert "137" in (await meet(table, sera)).private and "Grue" in table.board
    assert "can't tell" in (await table.do(sera, "encounter add", name="grue")).refusal


async def test_the_gm_meets_a_co_gms_own_wanderer_until_they_are_forgotten(table):
    await table.do(table.mira, "bestiary save", name="Snark", stats="HD 1, hp 44")
    await table.do(table.mira, "party explore", wanderers="snark")
    assert "Snark" in (await meet(table, table.gm)).private
    await table.gm_does("encounter end")
    await forget(table, table.mira)
    assert str(table.mira.id) not in await stored_text(table)
    assert "can't tell" in (await meet(table, table.gm)).private
