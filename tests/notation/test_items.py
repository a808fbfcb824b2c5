"""The table of items, and the ways from a name to its row."""

import pytest

from bot.notation.items import KINDS, kind_spelled
from bot.notation.read_item import read_item
from bot.notation.statline import read_stats


@pytest.mark.parametrize("kind", KINDS.values(), ids=lambda kind: kind.key)
def test_every_row_is_whole(kind):
    assert kind_spelled(kind.key) == kind
    assert not kind.takes or kind.takes in KINDS
    assert kind.category != "flask" or kind.dice
    assert kind.category != "light" or kind.turns
    assert not kind.spell or read_item(kind.key).item.spell == kind.spell


@pytest.mark.parametrize(
    ("name", "key"),
    [("2-Handed Swords", "two-handed sword"), ("quarrels", "bolt"), ("knives", "dagger")],
)
def test_a_spelling_finds_its_row(name, key):
    assert kind_spelled(name).key == key


@pytest.mark.parametrize(
    ("name", "kind", "material", "is_two_handed"),
    [
        ("bowie knife", "dagger", "", False),
        ("silver short sword", "short sword", "silver", False),
        ("halberd", "pole arm", "", True),
        ("light crossbow", "crossbow", "", True),
        ("Sting", "", "", False),
    ],
)
def test_a_weapon_knows_its_row(name, kind, material, is_two_handed):
    ((weapon,),) = read_stats(f"Fighter 1, {name} (1d6)").stats.routines
    assert (weapon.kind, weapon.material) == (kind, material)
    assert ("two-handed" in weapon.traits) == is_two_handed


def test_a_power_knows_its_kind():
    powers = read_stats("HD 5, icy breath (2d6), gaze (petrify), song (charm)").stats.powers
    assert [power.kind for power in powers] == ["breath", "gaze", ""]
