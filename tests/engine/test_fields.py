"""Each stored field says how long it lasts and what it can hold, and the rest follows from that."""

import ast
from pathlib import Path
from typing import Annotated, get_args, get_origin, get_type_hints

import pytest
from msgspec import Struct
from msgspec.structs import replace

import bot
from bot.engine import commands
from bot.engine.conditions import Condition
from bot.engine.events import AnyEvent
from bot.engine.lifetimes import Lasts, fields_lasting
from bot.engine.party import lending, undo
from bot.engine.personal import Holds, forgotten
from bot.engine.state import Combatant, Fight
from tests.support.skirmish import duel


def unmarked_strings(hint, where, seen):
    """Where a `str` is stored that does not say whether it can hold a name."""
    if get_origin(hint) is Annotated:
        if any(isinstance(each, Holds) for each in hint.__metadata__):
            return
    elif hint is str:
        yield where
    elif isinstance(hint, type) and hint.__module__.startswith("bot.engine") and hint not in seen:
        seen.add(hint)
        for name, inner in get_type_hints(hint, include_extras=True).items():
            yield from unmarked_strings(inner, f"{hint.__name__}.{name}", seen)
    for inner in get_args(hint):
        yield from unmarked_strings(inner, where, seen)


@pytest.mark.parametrize("kind", [Combatant, Fight])
def test_every_field_says_how_long_it_lasts(kind):
    said = [name for each in Lasts for name in fields_lasting(kind, each)]
    assert sorted(said) == sorted(kind.__struct_fields__)


def test_every_stored_string_says_whether_it_can_hold_a_name():
    class Careless(Struct):
        words: tuple[str, ...]

    Careless.__module__ = "bot.engine.state"
    assert list(unmarked_strings(Fight | AnyEvent | Careless, "", set())) == ["Careless.words"]


@pytest.mark.parametrize("name", fields_lasting(Combatant, Lasts.GOOD, Lasts.COUNT))
def test_every_lasting_field_goes_home_is_lent_again_and_is_undone(name):
    fight = duel("Fighter 1", "HD 1").fight
    before, _ = lending.give_back(None, fight, lending.new_camp(1, "2d6"), channel=1)
    changed = fight.copy()
    special = {
        "stats": replace(fight.combatants[1].stats, level=2),
        "conditions": (Condition("cursed", lasting=True),),
    }
    setattr(changed.combatants[1], name, value := special.get(name, 21))
    after, _ = lending.give_back(fight, changed, before, channel=1)
    assert getattr(lending.sync_members(fight, after).combatants[1], name) == value
    assert undo.taken_back(after, before, after, set()) == before


def test_forgetting_takes_names_and_leaves_the_games_own_words():
    fight = duel("Fighter 1, sword", "HD 1").fight
    fight.petitions = (commands.Petition(1, "hp", {"who": "A, D"}, "raises A from the dead"),)
    clean = forgotten(fight, 2, {"A": "Adventurer 1", "Party": "no", "who": "no"})
    one = clean.combatants[1]
    assert (one.name, one.kind, one.player, one.side) == ("Adventurer 1",) * 2 + (None, "Party")
    assert clean.petitions[0].options == {"who": "Adventurer 1, D"}
    assert clean.petitions[0].reason == "raises Adventurer 1 from the dead"
    assert list(clean.numbers) == ["adventurer 1", "d"] and clean.gm == 1


def comparisons_with_the_gm(source):
    """The lines that compare a user with a `gm`."""

    def is_gm(node):
        return isinstance(node, ast.Attribute) and node.attr == "gm"

    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            others = [side for side in sides if not (is_gm(side) or ast.unparse(side) == "None")]
            names = {
                each.attr for side in sides for each in ast.walk(side) if hasattr(each, "attr")
            }
            if others and "gm" in names and "co_gms" not in names:
                yield node.lineno


def test_only_the_state_compares_a_user_with_the_gm():
    """If this fails, ask `Fight.is_run_by`, or co-GMs are left out."""
    sample = "a == f.gm\nf.gm is None\na in (b, f.gm)\nf.gm == g.gm"
    assert list(comparisons_with_the_gm(sample)) == [1, 3]
    root = Path(bot.__file__).parent
    comparing = [
        path.relative_to(root).as_posix()
        for path in root.rglob("*.py")
        for _ in comparisons_with_the_gm(path.read_text("utf-8"))
    ]
    assert comparing == ["engine/state.py"]
