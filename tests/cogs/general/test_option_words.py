"""An option's words fit its value."""

import pytest

from bot.rules import OPTIONS, SYSTEMS


@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.name)
def test_each_value_has_words_of_its_own_and_heart_is_explained(option):
    assert len(set(filter(None, option.explanations))) == len(option.values)
    for words in (option.meaning, *option.explanations):
        assert "HEART" not in words or "WIS or CHA" in words


def test_some_option_speaks_of_heart():
    assert any("HEART" in option.meaning for option in OPTIONS)


async def test_an_option_that_is_off_is_not_followed_by_the_rule_for_on(room):
    switches = [each for each in OPTIONS if set(each.values) == {"on", "off"}]
    for option in switches:
        card = (await room.do(room.gm, "rules set", option=option.name, value="on")).public
        assert option.meaning in card
        card = (await room.do(room.gm, "rules set", option=option.name, value="off")).public
        assert option.explain("off") in card and option.meaning not in card
    card = (await room.do(room.gm, "rules show")).private
    assert not any(each.meaning in card for each in switches)
    await room.do(room.gm, "rules set", option="spoil-spells", value="on")
    card = (await room.do(room.gm, "rules show")).private
    assert [each.name for each in switches if each.meaning in card] == ["spoil-spells"]


async def test_the_systems_are_explained_wherever_one_is_chosen(room):
    start = room.bot.tree.get_command("encounter").get_command("start")
    places = [
        " ".join(each.name for each in start.get_parameter("system").choices),
        " ".join((await room.suggest(room.gm, "rules set", "value", option="system")).values()),
        (await room.do(room.gm, "help", topic="system")).private,
    ]
    assert all(each.words.summary in place for each in SYSTEMS.values() for place in places)
