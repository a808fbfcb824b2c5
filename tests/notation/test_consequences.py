import pytest

from bot.errors import OverLimit, Unreadable
from bot.notation.consequences import Consequences, read_consequences
from bot.notation.stats import Damage, Duration, Effect

D6 = Damage(((1, 6),))
FIRE, NOTHING = Effect(damage=D6, type="fire"), Effect()


def named(name, **more):
    return Effect(condition=name, **more)


@pytest.mark.parametrize(
    ("text", "at_once", "conditions"),
    [
        ("", NOTHING, []),
        ("Nothing.", NOTHING, []),
        ("1d6 fire", FIRE, []),
        ("takes 1d6 points of fire damage", FIRE, []),
        ("1D6, Fire", FIRE, []),
        ("1d6 falling damage", Effect(damage=D6), []),
        ("3 hp", Effect(damage=Damage(bonus=3)), []),
        ("1d6 + 1", Effect(damage=Damage(((1, 6),), 1)), []),
        ("1d6 fire, prone", FIRE, [named("prone")]),
        ("1d6 fire and knocked prone", FIRE, [named("prone")]),
        ("1d6 fire + prone", FIRE, [named("prone")]),
        ("1d6, half on a save", Effect(damage=D6, half=True), []),
        ("1d6, save breath half", Effect("breath", damage=D6, half=True), []),
        ("save paralysis -2 or held", Effect("paralysis", -2), [named("held")]),
        ("heals 1d6", Effect(heals=D6), []),
        ("lifts grappled", Effect(lifts="grappled"), []),
        ("dies", Effect(kills=True), []),
        ("poison", NOTHING, [named("poisoned")]),
        ("knocked out", NOTHING, [named("unconscious")]),
        ("prone for 1 round", NOTHING, [named("prone", rounds=1)]),
        ("prone (1 round)", NOTHING, [named("prone", rounds=1)]),
        ("Prone, 1 round", NOTHING, [named("prone", rounds=1)]),
        ("held for two rounds", NOTHING, [named("held", rounds=2)]),
        ("blind for 1d6 rounds", NOTHING, [named("blinded", lasts=Duration(D6, "round"))]),
        ("is knocked down", NOTHING, [named("prone")]),
        ("is knocked out", NOTHING, [named("unconscious")]),
        ("loses 1d6 hp and falls over", Effect(damage=D6), [named("prone")]),
        ("loses next attack", NOTHING, [named("loses next attack")]),
        ("falls down the well", NOTHING, [named("falls down the well")]),
        ("flees", NOTHING, [named("fled")]),
        ("Surrenders!", NOTHING, [named("surrendered")]),
        ("held until he breaks free", NOTHING, [named("held")]),
        ("prone until the end of next round", NOTHING, [named("prone", rounds=1)]),
        ("+2 to hit him", NOTHING, [Effect(modifiers=(("attackers", 2),))]),
        ("-2 on attack rolls", NOTHING, [Effect(modifiers=(("attack", -2),))]),
        ("-1 to attacks and saves", NOTHING, [Effect(modifiers=(("attack", -1), ("saves", -1)))]),
        ("grappled", NOTHING, [named("grappled")]),
        ("drops his sword and shield", NOTHING, [named("drops his sword and shield")]),
        ("pushed back 10 feet", NOTHING, [named("pushed back 10 feet")]),
        ("prone; disarmed for a round", NOTHING, [named("prone"), named("disarmed", rounds=1)]),
        ("attack -2 for 1 round", NOTHING, [Effect(modifiers=(("attack", -2),), rounds=1)]),
        ("−2 to hit for 1 round", NOTHING, [Effect(modifiers=(("attack", -2),), rounds=1)]),
        ("grappled, attack -2", NOTHING, [named("grappled", modifiers=(("attack", -2),))]),
    ],
)
def test_what_a_referee_types(text, at_once, conditions):
    assert read_consequences(text) == Consequences(at_once, tuple(conditions))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1d6 fier", "can't read “1d6 fier”"),
        ("AC -2 for 1 round", "better or worse"),
        ("attack -20", "can't read"),
        ("prone for many rounds", "can't read"),
        ("prone until next round", "can't read"),
        ("???", "can't read"),
        ("2 targets", "can't read"),
        ("1d6 fire, 1d4 cold", "second of its kind"),
        ("1d6 fire for 2 rounds", "Only a condition can last"),
        ("fire", "how much damage"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, why):
    with pytest.raises(Unreadable, match=why):
        read_consequences(text)


@pytest.mark.parametrize("text", ["x" * 41, "prone, " * 30])
def test_too_much_is_refused(text):
    with pytest.raises(OverLimit):
        read_consequences(text)
