import pytest

from bot.cogs.clicks import ACTIONS
from bot.service.access import Expired, Stamp
from bot.ui import control_ids as ids

RELEASED = [
    (ids.Next(), "next", ""),
    (ids.JoinParty(1), "enroll", "1"),
    (ids.PickValue("1456074443980800031"), "value", "1456074443980800031"),
    (ids.Meet("parley"), "meet", "parley"),
    (ids.Attacker("missile", "g4"), "attacker", "missile.g4"),
    (ids.Leave(3, "fighting"), "leave", "3.fighting"),
    (ids.Details(7), "details", "7"),
    (ids.Shield(9), "shield", "9"),
    (ids.QuickShield("145", 2), "quickshield", "145.2"),
    (ids.Deed(3), "deed", "3"),
    (ids.CastAt(3, 0), "castat", "3.0"),
    (ids.EdgeAttack(3, "melee", "cover"), "edge", "3.melee.cover"),
    (ids.Aim(caster=3, party=0), "aim", "3.0"),
    (ids.Person(caster=3, party=1, answer="no"), "person", "3.1.no"),
    (ids.Power(user=3, power=1), "power", "3.1"),
    (ids.Award(party=1, spoils=5), "award", "1.5"),
    (ids.LevelUp(party=1, member=3, level=2), "level", "1.3.2"),
    (ids.Grant(party=1, petition=4), "grant", "1.4"),
    (ids.UpdateSheet(party=1, member=3), "sheet", "1.3"),
    (ids.UpdateParty(channel=145, party=1, member=3), "update", "145.1.3"),
    (ids.ConfirmUndo(6), "undoit", "6"),
    (ids.ConfirmUndo(6, "party"), "undoit", "6.party"),
]


@pytest.mark.parametrize(("control", "action", "detail"), RELEASED)
def test_a_released_id_is_written_and_read_as_it_was(control, action, detail):
    assert ids.encode(control, Stamp(2, None)) == f"bc:{action}:2::{detail}"
    assert ids.decode(type(control), detail) == control


def test_an_old_button_for_a_form_or_a_fix_is_still_read():
    assert ids.decode(ids.CharacterForm, "") == ids.CharacterForm()
    assert ids.decode(ids.Fix, "1456074443980800031") == ids.Fix()


def test_a_menus_place_is_ignored():
    assert ids.decode(ids.Melee, ".1") == ids.Melee()
    assert ids.decode(ids.Deed, "3.1") == ids.Deed(3)


@pytest.mark.parametrize("detail", ["", "3", "x.flee", "3.free"])
def test_a_malformed_id_has_expired(detail):
    with pytest.raises(Expired):
        ids.decode(ids.Leave, detail)


def test_every_control_has_an_action_of_its_own_and_a_handler():
    assert sorted(map(ids.action_of, ids.Control.__subclasses__())) == sorted(ACTIONS)
