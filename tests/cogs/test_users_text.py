"""Names, titles, spells and comments show as typed, ping nobody and break no layout."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.support.room import raw_text

AWKWARD = [
    "`a` ```b",
    "@everyone <@&1> <@2>",
    "a||b|| ~~c~~ __d__ *e",
    "# big",
    "- 1. > item",
    "[a](http://b) **c** [d](http://e)",
    "<t:1:R> <:x:1> <b>&amp;\\",
]


@pytest.mark.parametrize("typed", AWKWARD)
async def test_in_cards_and_in_the_log(room, typed):
    await room.open({typed: "Fighter 1, hp 9, shield"}, None, None, title=typed, distance="9 ft")
    await room.do(room.gm, "encounter add", name="ogre", side=f"{typed}!")
    await room.do(room.gm, "init", faces=(6, 1))
    for command, options in [
        ("condition add", {"who": typed, "name": typed}),
        ("cast", {"spell": typed}),
        ("cancel", {}),
        ("melee", {"target": "Ogre"}),
        ("roll", {"dice": f"1d6 for {typed}"}),
        ("character save", {"name": typed, "stats": "F1"}),
        ("odds", {"target": "Ogre"}),
        ("melee", {"target": f"x{typed}"}),
    ]:
        seen = await room.do(room.brann, command, **options)
        assert typed.casefold() in (seen.public + seen.private).casefold(), command
    assert room.board.count(typed) >= 4
    assert room.pings == [room.brann.mention]

    for message in room.channel.history(viewer=room.brann):
        # An old tracker's small print is the bot's own Markdown.
        content = message.content.removeprefix("-# ")
        markdown = [content, *(each.description for each in message.embeds)]
        live = re.sub(r"\\.|<@\d{15,}>", "", "\n".join(markdown))
        assert not re.search(r"(?m)[<>@|\[]|__|```|://|^[#-]", live), raw_text(message)

    page = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = page.parse(await room.log(format="markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {each.type for each in inline} <= {"text", "code_inline"} | {
        f"{style}_{end}" for style in ("strong", "em") for end in ("open", "close")
    }
    assert sum(typed in each.content for each in inline) >= 8
    assert [each.tag for each in tokens if each.type == "heading_open"] == ["h1", "h2", "h2"]
    assert [each.type for each in tokens].count("td_open") == 8


async def test_names_in_any_script_case_or_apostrophe(room):
    names = ["D’Arcy", "Dan", "Daniel", "Ωμέγα", "龍王", "Straße"]
    await room.open({}, "ogre", None)
    for name in names:
        await room.do(room.brann, "encounter join", name=name, stats="Fighter 1, hp 9")
    for name, typed in zip(names, ["d'arcy", "DAN", "dani", "ωμ", "龍", "STRASSE"], strict=True):
        seen = await room.do(room.brann, "hp", who=typed, change="-1")
        assert seen.public.splitlines()[1] == f"💥 {name} takes 1, now 8/9 hp"
    assert list(await room.suggest(room.brann, "hp", "who", "d'a")) == ["D’Arcy"]


async def test_an_autocomplete_label_works_in_place_of_its_value(room):
    await room.save_party()
    await room.open(monsters="12 goblins")
    await room.do(
        room.gm, "melee", target="Sera", attacker="Goblin 2", force=True, faces=(6, 6, 1, 3, 1)
    )
    for user, command, option, typed, filled, expected in [
        (room.wick, "shoot", "target", "goblin 1", {}, "Wick shoots Goblin 1 "),
        (room.brann, "melee", "weapon", "sw", {"target": "Goblin 3"}, "⚔️ Goblin 3"),
        (room.sera, "shield", "hit", "", {}, "Sera's shield stops Goblin 2's hit"),
        (room.gm, "encounter add", "name", "2 wolves", {}, "Wolf 1, 2 join Monsters"),
        (room.gm, "rules set", "option", "expl", {"value": "on"}, "exploding is now on"),
        (room.mira, "character show", "name", "", {}, "Magic-User 2"),
        (room.gm, "encounter log", "fight", "", {}, "The log of"),
    ]:
        value, label = next(
            iter((await room.suggest(user, command, option, typed, **filled)).items())
        )
        assert label != value
        seen = await room.do(user, command, **filled, **{option: label})
        assert expected in seen.public + seen.private
