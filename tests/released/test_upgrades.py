"""An old row loads as it did in the last release."""

import json

import pytest

from bot.engine.casting import Casting, Resource, Spent, Stage
from bot.storage.codec import FIGHT
from tests.released.loaded import RECORD, digests
from tests.released.restore import NAMES


@pytest.mark.parametrize("name", NAMES)
async def test_every_recorded_row_loads_as_it_did(name, database_url):
    recorded = json.loads(RECORD.read_text())
    known = set(recorded["fields"])
    assert await digests(name, database_url, known.__contains__) == recorded[name]


def from_format_2(fight=None, **combatant):
    mira = {"id": 1, "name": "Mira", "kind": "Mira", "side": "Party", "stats": {}, "hp": 4}
    data = {"title": "", "gm": 1, "system": "2d6", "round": 3} | (fight or {})
    data["combatants"] = {"1": mira | {"max_hp": 4} | combatant}
    return FIGHT.load(json.dumps({"format": 2, "data": data}))


SLOT = Spent(Resource.SPELL, level=2)


@pytest.mark.parametrize(
    ("old", "casting"),
    [
        ({"spell": "web"}, Casting("web")),
        ({"spell": "web", "unaimed": "web"}, Casting("web", stage=Stage.AIMING)),
        ({"spell": "web", "spell_told": True}, Casting("web", stage=Stage.LOST)),
        (
            {"spell": "web", "spell_told": True, "spell_cast": True},
            Casting("web", stage=Stage.DONE, is_safe=True),
        ),
        (
            {"unaimed": "web", "spent_today": ["slot 2", "use of breath"]},
            Casting("web", stage=Stage.UNAIMED, is_safe=True, spent=SLOT),
        ),
        (
            {"unaimed": "web", "spell_targets": [2]},
            Casting("web", (2,), Stage.DOUBTED, is_safe=True),
        ),
    ],
)
def test_a_spell_under_way_in_format_2_keeps_its_stage(old, casting):
    assert from_format_2(**old).combatants[1].casting == casting


def test_the_hidden_of_format_2_count_their_rounds_by_the_fights():
    wight = {"id": 1, "name": "Wight", "kind": "Wight", "side": "Monsters", "stats": {}, "hp": 9}
    wight |= {"max_hp": 9, "conditions": [{"name": "prone", "until": 5}]}
    ambush = {"title": "", "gm": None, "system": "2d6", "combatants": {"1": wight}}
    fight = from_format_2({"ambush": ambush, "notes": {"": ["damp"], "Gone": ["lost"]}})
    assert fight.ambush.combatants[1].conditions[0].rounds_left == 2
    assert (fight.room_notes, fight.combatants[1].notes) == (("damp",), ())
