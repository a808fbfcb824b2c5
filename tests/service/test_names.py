import pytest

from bot.errors import UnknownName
from bot.notation.text import listed
from bot.service.names import Names
from tests.support.skirmish import Skirmish

PARTY = ["Dan", "Daniel", "D’Arcy", "Sir Kay"]
MONSTERS = [*(f"Goblin {n}" for n in range(1, 12)), "Bear, Cave", "Wolf 1", "Wolf 2"]


@pytest.fixture(scope="module")
def names():
    return Names(Skirmish(dict.fromkeys(PARTY, "F1"), dict.fromkeys(MONSTERS, "HD 1")).fight)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("dan", "Dan"),
        ("dani", "Daniel"),
        ("D'ARCY", "D’Arcy"),
        ("kay", "Sir Kay"),
        ("goblin 1", "Goblin 1"),
        ("gob10", "Goblin 10"),
        ("Goblin", "Goblin 1-11"),
        ("goblins 1–3", "Goblin 1-3"),
        ("Goblin 1-3, 5, dan", "Goblin 1-3, 5, Dan"),
        ("wolves", "Wolf 1, 2"),
        ("bear, cave, wolf 2", "Bear, Cave, Wolf 2"),
        ("party", "Dan, Daniel, D’Arcy, Sir Kay"),
    ],
)
def test_found(names, typed, found):
    assert listed(each.name for each in names.find(typed)) == found


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("da", "could be Dan, Daniel"), ("Danial", "Did you mean Daniel"), ("Goblin 12", "Goblin")],
)
def test_the_nearest_candidates_are_named(names, typed, hint):
    with pytest.raises(UnknownName, match=hint):
        names.find(typed)
