"""A card says all that happened, and its numbers can be checked from it."""

import pytest

from bot.cogs.story import story
from bot.engine import events
from bot.notation.text import listed
from bot.rules import OPTIONS, Options, rules_for
from tests.support.room import controls_of, shown
from tests.support.tables import BRANN, labels, parent_and_thread

HOB = "Fighter 1, hp 5, hireling"


def told(event):
    return shown("\n".join(story([event], rules_for(Options()))))


def headings(log):
    return [line.removeprefix("## ") for line in log.splitlines() if line.startswith("## ")]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Hob", "Hob 2"], "Hob, Hob 2"),
        (["Hob 2", "Hob", "Hob 3", "Hob 4"], "Hob 2-4, Hob"),
        (["Ogre", "Goblin 1", "Goblin 2", "Ogre"], "Ogre, Goblin 1, 2"),
    ],
)
def test_a_list_keeps_a_name_that_has_no_number(names, words):
    assert listed(names) == words


async def test_namesakes_both_join(room):
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    for name in ("Hob", "Hob 2"):
        await parent.do(room.brann, "encounter join", name=name, stats=HOB)
    assert "Brann, Hob, Hob 2 join Party" in (await parent.start()).public


async def test_a_number_and_a_distance_show_their_formulas(room):
    parent, _ = await parent_and_thread(room)
    faces = (3, 4, 4, 3, 3, 5, *[2] * 10)
    card = (await parent.start(monsters="1d10+5 goblins", faces=faces)).public
    assert "Distance: 110 ft (3d6×10: 3 4 4)" in card
    assert "Goblin 1-10 (1d10+5: 5 + 5 = 10) join Monsters" in card


@pytest.mark.parametrize(
    ("system", "gold", "shares", "hobs"),
    [
        ("2d6", 0, "1½ shares", "100 XP"),
        ("bx", 0, "2 shares", "75 XP"),
        ("bx", 300, "XP in 2 shares, gold in 1½ shares", "150 XP and 100 gp"),
    ],
)
async def test_an_award_names_what_it_divides_by(room, system, gold, shares, hobs):
    parent, _ = await parent_and_thread(room, Brann=BRANN, Wick=HOB)
    await parent.gm_does("rules set", option="system", value=system)
    card = (await parent.gm_does("party award", xp=300, gold=gold)).public
    assert f" · {shares}\n" in card and f"Wick: {hobs} (half)" in card


@pytest.mark.parametrize(
    ("system", "stats", "faces", "working"),
    [
        ("2d6", "Fighter 1, hp 7", (6, 5), "2d6: 6 + 5 = 11 · maximum 11, in place of 7"),
        ("2d6", "Fighter 1, hp 7", (2, 3), "2d6: 2 + 3 = 5, no better than 7 · maximum 7 + 1 = 8"),
        ("d20", "Fighter 1, hp 7", (5,), "1d8: 5 · maximum 7 + 5 = 12"),
        ("d20", "Fighter 1, hp 7, CON 13", (5,), "CON +1 a die: 5 → 6 · maximum 7 + 6 = 13"),
        ("d20", "Fighter 1, hp 7, CON 4", (1,), "CON -2 a die (at least 1): 1 · maximum 7 + 1"),
        ("d20", "Fighter 9, hp 40", (), "No roll at this level · maximum 40 + 2 = 42"),
    ],
)
async def test_a_level_shows_how_its_maximum_comes_about(room, system, stats, faces, working):
    parent, _ = await parent_and_thread(room, Brann=stats)
    await parent.gm_does("rules set", option="system", value=system)
    assert working in (await parent.gm_does("party level", who="Brann", faces=faces)).public


async def test_a_breath_shows_what_was_halved_and_only_the_gm_sees_why(room):
    party = {"Brann": "Fighter 9, hp 60", "Sera": "Cleric 9, hp 60", "Wick": "T9, hp 60"}
    await room.open(party, {"Drake": "HD 9, hp 45, breath (hp, fire)"}, initiative=(1, 6))
    await room.do(room.gm, "condition add", who="Wick", name="warded", effect="resists fire")
    seen = await room.do(
        room.gm, "use", power="breath", who="Drake", target="Party", faces=(20, 1, 20)
    )
    assert "Brann takes 22 (half of 45)" in seen.public and "Sera takes 45, now" in seen.public
    assert "Wick takes 18 (45 −9 warded, then half)" in seen.public
    assert "the user's hit points: **45**" in await room.log(format="markdown")
    assert "the user's hit points" not in await room.log(room.brann, format="markdown")


@pytest.mark.parametrize("is_exploring", [False, True])
async def test_the_end_of_a_fight_says_which_conditions_end_with_it(room, is_exploring):
    parent, _ = await parent_and_thread(room, Brann=BRANN, Sera="Cleric 1, hp 5")
    if is_exploring:
        await parent.gm_does("party explore")
    await parent.start()
    await parent.gm_does("condition add", who="Brann", name="paralyzed", rounds=3)
    await parent.gm_does("condition add", who="Sera", name="poisoned")
    card = (await parent.gm_does("encounter end")).public
    assert "Brann: 7/7 hp · no longer paralyzed" in card and card.count("paralyzed") == 1
    assert "Sera: 5/5 hp\n" in card and await parent.has("Sera", "conditions") == ["poisoned"]


async def test_a_rest_says_that_it_puts_the_light_out(room):
    parent, _ = await parent_and_thread(room, Brann=f"{BRANN}, 2 torches")
    card = (await parent.gm_does("party explore")).last
    await parent.click(room.brann, "Light", card)
    assert "The light has gone out" in (await parent.gm_does("party rest")).public
    assert "light" not in (await parent.gm_does("party rest")).public
    await parent.click(room.brann, "Light", card)
    assert "put the light out" in (await parent.start(party="rested")).private


async def test_the_return_names_each_fight_that_is_not_yet_awarded(room):
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    await parent.gm_does("party explore")
    for monster in ("ogre", "goblin"):
        await parent.start(monsters=monster)
        await parent.gm_does("hp", who=monster, change="-99")
        await parent.gm_does("encounter end")
    home = await parent.gm_does("party return")
    assert "Not yet awarded: 125 XP for Encounter (Ogre)" in home.public
    assert labels(home)[:-1] == ["Award 125 XP: Encounter (Ogre)", "Award 5 XP: Encounter (Goblin)"]
    await parent.click(room.gm, labels(home)[0], home.last)
    assert await parent.has("Brann", "xp") == 125


async def test_a_parry_gives_its_effect_and_its_cost(room):
    await room.open(monsters={"Guard": "HD 1, chain, shield"}, system="d6")
    card = (await room.do(room.wick, "parry")).public
    assert "gives up the next attack" in card and "melee attacks on Wick are at −1." in card
    await room.do(room.gm, "rules set", option="shield-parry", value="ally")
    card = (await room.do(room.sera, "parry", ally="Mira")).public
    assert "melee attacks on Sera are at −2, and on Mira at −1." in card
    card = (await room.do(room.gm, "parry", who="Guard")).public
    assert "melee attacks on Guard are less likely to hit." in card


def test_a_value_of_an_option_is_explained_without_the_others():
    openings = {words.split()[0].strip(",") for each in OPTIONS for words in each.explanations}
    assert "Parrying" in openings and openings.isdisjoint({"That", "It", "They", "Until", "As"})


async def test_a_modifier_stays_on_one_row_but_the_log_has_plain_spaces(room):
    await room.open(monsters={"Ogre": "HD 4, hp 30, leather"}, system="d6")
    card = (await room.do(room.brann, "melee", target="Ogre")).last.embeds[0].description
    assert "+1\xa0against\xa0light\xa0armor" in card and "**\xa0v\xa0" in card
    assert "+1 against light armor" in await room.log(format="markdown")


async def test_the_tracker_offers_a_shield_while_a_hit_is_open(room):
    await room.open(monsters="goblin", system="d6", initiative=(1, 6))
    assert "can answer" not in room.board
    await room.do(room.gm, "melee", attacker="Goblin", target="Brann", faces=(6, 2))
    assert room.board.endswith("Brann can answer a hit: Shield, or /shield.")
    assert "13/13 hp" in (await room.click(room.brann, "Shield")).public
    assert "can answer" not in room.board
    assert "Shield" not in [getattr(each, "label", "") for each in controls_of(room.tracker)]


async def test_the_tracker_calls_on_players_to_join_only_while_some_may(room):
    await room.do(room.gm, "encounter start", monsters="ogre")
    assert "Players press Join" in room.board
    await room.do(room.brann, "encounter join", name="Brann", stats=BRANN)
    assert "Anyone missing presses Join. To fight, press Initiative." in room.board
    await room.do(room.sera, "encounter join", name="Sera", stats=BRANN)
    await room.do(room.gm, "init")
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "encounter start", monsters="ogre")
    assert "To fight, press Initiative." in room.board and "Join" not in room.board
    await room.do(room.gm, "encounter remove", who="Sera")
    assert "Anyone missing presses Join" in room.board


async def test_a_log_files_what_follows_a_fight_apart_from_it(room):
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    await parent.gm_does("party explore")
    await parent.start(title="Den")
    await parent.gm_does("encounter end")
    assert headings(await parent.log(format="markdown")) == ["The meeting", "The end"]
    await parent.gm_does("party explore", turns=1)
    await parent.gm_does("party return")
    later = ["After the fight", "At home"]
    assert headings(await parent.log(format="markdown")) == ["The meeting", "The end", *later]
    whole = await parent.log(format="markdown", fight="party")
    assert headings(whole) == ["At home", "Exploring", "A fight: Den", *later]
    file = (await parent.gm_does("encounter log", fight="party")).last.attachments[0]
    assert file.filename == "party-log.md"


def test_events_that_were_stored_with_less_claim_no_more():
    health = events.Health(events.HealthWord.UNHURT, 8, 8, False)
    goblins = events.Joined(("Goblin 1", "Goblin 2"), "Monsters", None, (), (), (1,), True)
    assert told(goblins) == "Goblin 1, 2 (dice for the number: 1) join Monsters"
    level = events.Leveled("Brann", 1, 2, "2d6", (2, 3), 1, health, None)
    assert told(level).endswith("2d6: 2 3 · maximum 7 + 1 = 8")
    assert "takes 3 (half)" in told(events.HpChanged("Brann", -3, True, health))
    assert told(events.Parried("Sera", None)).endswith("on Sera are less likely to hit.")
