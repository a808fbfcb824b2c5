"""/help finds the page that was meant, and its pages say what the bot does."""

import re

import pytest
from discord import app_commands

from bot.cogs.general.help.cards import help_card, onward_buttons
from bot.cogs.general.help.catalog import all_topics
from bot.cogs.general.help.search import meanings
from bot.cogs.general.help.topic import InPlay
from bot.notation.bestiary import built_in
from bot.notation.spells import classic_spells
from bot.rules import OPTIONS, SYSTEMS, Options, rules_for
from bot.ui.markup import rows
from tests.support.room import controls_of, shown

MOST_ROWS = 30  # So many rows fit one screen of a phone, with the title and the buttons.
RELEASED_TOPICS = """
first fight, commands, encounter, round, 2d6, d6, d20, bx, stat lines, library, dice, gm, undo,
trust, opening, conditions, pace, rooms, options, spells, saves, specials, party, levels, privacy
"""
RELEASED_WORDS = """
start begin play tutorial join basics command help index slash add remove kick monster reinforcement
edit status tracker init next rules initiative turn order step combat attack melee shoot retreat
flee death dead shield cancel stats statline class paste armor heart character bestiary sheet import
importing export file csv upload new create generate ability scores kit equipment roll macro
advantage check skill blind listen search door lock climb loyalty dm referee log forecast odds
secret end mistake slip revert refused confirm decline request approve cheat surprise distance range
move reaction parley wait broken surrender backstab charge prone cover rear rank front bonus declare
details done auto pass speed fast slow waiting prepare prepared ambush hidden hide reveal ally
neutral side magic cast memorize haste sleep fireball cure undead cleric saving throw trap poison
breath unconscious dying power use paralysis drain troll dragon regeneration morale rest heal
healing camp gold hireling henchman retainer wounds money pack item inventory gear potion scroll
wand torch arrow ammunition dungeon expedition wandering lantern level leveling levelling xp
experience award treasure loot settings setting house variant crits system forget data delete gdpr
"""


def in_play(system="2d6", **changed):
    options = Options(system=system, **changed)
    return InPlay(rules_for(options), options)


def markdown(typed, system="2d6", **changed):
    (embed,) = help_card(meanings(typed)[0], in_play(system, **changed))
    return embed.description


def page(typed, system="2d6", **changed):
    return shown(markdown(typed, system, **changed))


def labels(seen):
    return [each.label for each in controls_of(seen.last)]


LIKELIEST = {
    "commands": ["help", "/help", "command"],
    "encounter": ["remove", "add monster", "/encounter add"],
    "library": ["import", "importing"],
    "stat lines": ["HEART", "statline", "stat-lines"],
    "options": ["rules", "settings"],
    "trust": ["decline"],
    "house rules": ["crit", "4d6"],
    "armor": ["AC", "what is thac0?"],
    "saves": ["save", "saving throws"],
    "conditions": ["condition"],
    "levels": ["XP"],
    "treasure": ["loot", "purse", "platinum", "gems"],
    "rooms": ["ambush", "ambushes", "notes"],
    "opening": ["surprise"],
    "hit points": ["heal", "healing"],
    "spells": ["magic", "casting"],
    "thief": ["THIEVES", "theif", "backstab", "hide", "climbing"],
    "dungeon": ["exploring", "explore", "dungoen"],
    "try": [
        "grapple",
        "grappling",
        "shove",
        "shoving",
        "disarm",
        "stunt",
        "tripping",
        "Rule on it",
    ],
    "subdue": ["subduing"],
    "ranks": ["doorway", "Front…"],
    "tables": ["/table", "table"],
    "wanderers": ["omens", "wandering monsters"],
    "my sheet": ["My sheet"],
    "rest": ["resting"],
    "sleep (spell)": ["sleep", " Sleep! ", "slep", "sleep spell", "spell sleep"],
    "fireball (spell)": ["fire ball", "fierball", "fireb", "what does fireball do?"],
    "cure light wounds (spell)": ["cure", "cure l w", "cure light wonds"],
    "cause light wounds (spell)": ["cause light wonds"],
    "silence 15' radius (spell)": ["silence 15’ radius"],
    "paralyzed (condition)": ["paralysed"],
    "torch (item)": ["Torches"],
    "plate (item)": ["plate mail", "full plate"],
    "shield (item)": ["shield item"],
    "death (option)": ["death"],
    "declare (option)": ["declare first"],
    "spoil-spells (option)": ["spoil_spells", "spoil spells"],
}


@pytest.mark.parametrize("topic", LIKELIEST)
def test_a_likely_word_opens_its_page(topic):
    for typed in LIKELIEST[topic]:
        assert meanings(typed)[0].full_name == topic, typed


def test_every_topic_opens_by_its_full_name_and_is_found_by_each_of_its_words():
    for name, topic in all_topics().items():
        assert meanings(name.upper())[0] is topic
        for word in (topic.name, *topic.words):
            assert topic in meanings(word), word


def test_what_the_release_documented_still_opens():
    names = [name.strip() for name in RELEASED_TOPICS.replace("\n", " ").split(",")]
    assert [meanings(name)[0].full_name for name in names] == names
    assert [word for word in RELEASED_WORDS.split() if not meanings(word)] == []


def test_a_word_of_the_prose_finds_nothing():
    assert "duelists" in page("round") and not meanings("duelists")


async def test_plain_help_is_a_first_fight_in_five_lines(room):
    seen = await room.do(room.mira, "help")
    assert [line[0] for line in seen.last.embeds[0].description.splitlines()] == list("12345")
    assert labels(seen) == ["commands", "dungeon", "topics"] and not seen.public


@pytest.mark.parametrize(
    ("word", "likeliest", "others"),
    [
        ("sleep", "sleep (spell)", ["asleep (condition)"]),
        ("light", "light (spell)", ["dungeon light", "light (condition)"]),
        ("shield", "shield", ["shield (spell)", "shield (item)"]),
        ("web", "web (spell)", ["entangled (condition)"]),
        ("bless", "bless (spell)", ["blessed (condition)"]),
        ("pace", "pace", ["pace (option)"]),
    ],
)
async def test_a_words_other_meanings_are_one_click_away(room, word, likeliest, others):
    for other in others:
        seen = await room.do(room.mira, "help", topic=word)
        assert seen.last.embeds[0].title == f"Help · {likeliest}"
        opened = await room.click(room.mira, other, seen.last)
        assert opened.last.embeds[0].title == f"Help · {other}" and not opened.public
        assert likeliest in labels(opened)


async def test_a_miss_offers_the_nearest_topics(room):
    seen = await room.do(room.mira, "help", topic="lanthorne")
    assert "There is no topic “lanthorne”" in seen.refusal
    opened = await room.click(room.mira, "lantern (item)", seen.last)
    assert "24 turns" in opened.private


@pytest.mark.parametrize("typed", ["zzz", "/", "<@1> [q](https://q.q)", "qq " * 1_000])
async def test_nonsense_is_offered_the_index(room, typed):
    seen = await room.do(room.mira, "help", topic=typed)
    assert "There is no topic" in seen.refusal and labels(seen)[-1] == "topics"
    assert "<@1>" not in seen.last.content


async def test_a_monsters_name_is_told_why_it_has_no_page(room):
    seen = await room.do(room.mira, "help", topic="Goblins")
    assert "Monsters have no pages" in seen.refusal and "specials" in labels(seen)


def test_no_monster_has_a_page():
    assert "goblin" in built_in()
    names = {topic.name for topic in all_topics().values()}
    assert names & set(built_in()) == {"invisible stalker"}  # It is a spell too.


async def test_suggestions_say_their_kind_and_open_what_they_say(room):
    opening = await room.suggest(room.gm, "help", "topic")
    assert len(opening) == 25 and next(iter(opening)) == "first fight"
    offered = await room.suggest(room.gm, "help", "topic", "shie")
    assert [shown(label) for label in offered.values()][:3] == [
        "shield · guide",
        "shield (spell) · magic-user 1",
        "shield (item) · shield",
    ]
    for value, label in offered.items():
        kind = meanings(value)[0].kind
        assert kind in label
        title = (await room.do(room.gm, "help", topic=label)).last.embeds[0].title
        assert title == f"Help · {meanings(value)[0].full_name}"
    for typed, label in (("grap", "try · guide · grapple"), ("fierbal", "fireball · spell")):
        first, *_ = (await room.suggest(room.gm, "help", "topic", typed)).values()
        assert shown(first).startswith(label)


async def test_every_commands_name_finds_a_page_that_mentions_it(room):
    for command in room.bot.tree.walk_commands():
        name = command.qualified_name
        for typed in (name, f"/{name}"):
            assert re.search(rf"/{name}\b", page(typed)), typed
        if isinstance(command, app_commands.Command):
            assert re.search(rf"/(\w+ )?{command.name}\b", page(command.name)), name


async def test_the_list_of_commands_is_whole(room):
    listed = set(re.findall(r"`/(\w+)`", markdown("commands")))
    assert listed == {each.name for each in room.bot.tree.get_commands()}


async def test_every_command_and_option_that_a_page_shows_is_real(room):
    commands = {each.qualified_name: each for each in room.bot.tree.walk_commands()}
    unreal = set()
    for name in all_topics():
        for example in re.findall(r"`/([^`]+)`", markdown(name)):
            words = example.split()
            command = commands.get(" ".join(words[:2])) or commands.get(words[0])
            takes = {each.display_name for each in getattr(command, "parameters", ())}
            if not command or not set(re.findall(r"(\w+):", example)) <= takes:
                unreal.add(example)
    assert unreal == set()


def test_every_option_and_topic_that_a_guide_names_is_real():
    values = {option.name: option.values for option in OPTIONS}
    text = "\n".join(markdown(name) for name in all_topics())
    settings = re.findall(r"`/rules set ([\w-]+) ([\w-]+)`", text)
    assert ("pace", "auto") in settings
    assert [each for each in settings if each[1] not in values.get(each[0], ())] == []
    assert set(re.findall(r"`([\w-]+)`", markdown("house rules"))) <= set(values)
    assert all(map(meanings, re.findall(r"`/help ([^`]+)`", text)))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_page_fits_a_phone_and_leads_only_to_real_ones(system):
    for name, topic in all_topics().items():
        (embed,) = help_card(topic, in_play(system))
        assert 0 < rows(embed.description) <= MOST_ROWS, name
        assert len(onward_buttons(topic, ())) <= 5


def test_a_spell_gives_its_level_duration_and_effect():
    assert page("sleep").splitlines() == [
        "Level: magic-user 1",
        "Lasts: 4d4 turns (a turn is 10 minutes)",
        "Effect: The target is asleep. They can't act, strike back or use a shield. "
        "They roll at −2 to avoid blows.",
        "Affects: 2d8 hit dice of creatures, the weakest first. Each may have up to 4 hit dice, "
        "or a lone one of 4+1",
        "Spares: the undead, and those immune to sleep",
        "Save: none",
        "",
        "The bot plays this spell.",
        "/cast spell:sleep",
    ]


def test_each_spell_says_its_effect_and_who_applies_it():
    for spell in classic_spells():
        for system in SYSTEMS:
            text = page(f"{spell.name} (spell)", system)
            assert "Effect: " in text and bool(spell.effect) == ("The GM applies" not in text)


@pytest.mark.parametrize(
    ("typed", "system", "words"),
    [
        ("light", "2d6", "6 turns + 1 for each of the caster's levels, or 12 turns for a cleric"),
        ("fireball", "2d6", "1d6 fire damage for each of the caster's levels"),
        ("fireball", "2d6", "against spells, for half damage"),
        ("hold person", "2d6", "A lone target saves at −2"),
        ("web", "d6", "With 8 hit dice or more, they break free in 2 rounds"),
        ("knock", "bx", "Effect: It opens a door"),
        ("thac0", "bx", "THAC0 19 hits AC 5 on a 14"),
        ("teleport", "d6", "Lasts: an instant"),
        ("quest", "d6", "Lasts: until it is ended"),
        ("bless", "2d6", "blessed. They have +1 prowess. They have +1 morale."),
        ("bless", "d6", "blessed. They have +1 morale. Their hits do +1 damage."),
        ("bless", "d20", "blessed. They attack at +1. Their hits do +1 damage."),
        ("prone", "2d6", "They roll at −1 to avoid blows"),
        ("prone", "d6", "Attacks on them are at +1"),
        ("prone", "d20", "Attacks on them are at +2"),
        ("high ground", "2d6", "+1 prowess"),
        ("high ground", "d20", "It is a note"),
        ("blinded", "bx", "They can't attack"),
        ("asleep", "bx", "hit with no roll. A blade kills them"),
        ("cursed", "bx", "from fight to fight"),
        ("sword", "bx", "It does 1d8 in bx"),
        ("sword", "d20", "It does 1d6 in d20"),
        ("halberd", "bx", "It is slow"),
        ("halberd", "2d6", "+1 prowess in melee against armor"),
        ("banded", "d20", "AC 4, and counts as chain"),
        ("plate", "2d6", "adds 3 to your roll"),
        ("plate", "d6", "attacks on you are at −1"),
        ("oil", "d6", "1d8 fire damage"),
        ("holy water", "d6", "only the undead"),
        ("potion of healing", "d6", "heals 1d6+1"),
        ("potion of speed", "d6", "1d6+6 turns"),
        ("torch", "d6", "Price: 1 gp for 6 torches"),
        ("backpack", "d6", "Price: 5 gp"),
        ("armor-class", "d6", "Counts in: d20 and bx only"),
    ],
)
def test_a_page_says_what_the_system_does(typed, system, words):
    assert words in page(typed, system)


def test_pages_follow_the_tables_options():
    assert "AAC 16" in page("plate", "d20", armor_class="ascending")
    assert "AAC 15, and AAC 17 against" in page("shield spell", "bx", armor_class="ascending")
    assert "It does 1d6, as every" in page("sword", "bx", damage="d6")


async def test_an_option_gives_its_values_and_the_tables_own(room):
    before = (await room.do(room.mira, "help", topic="death")).private
    assert "zero (the default)" in before and "At this table: zero" in before
    await room.open(monsters="ogre")
    await room.do(room.gm, "rules set", option="death", value="-10")
    after = (await room.do(room.brann, "help", topic="death")).private
    assert "until bandaged" in after and "At this table: -10" in after


async def test_a_running_fights_system_is_the_one_in_play(room):
    await room.open(monsters="ogre", system="d20")
    assert "In d20" in (await room.do(room.brann, "help", topic="prone")).private
