"""A condition as a combatant has it, and the known ones that the rules refer to."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.personal import Text
from bot.notation.conditions import Mark, condition_key, known_conditions
from bot.notation.stats import Damage


class Condition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Text
    from_spell: bool = False
    side: Text = ""  # Of whoever charmed it.

    rounds_left: int | None = None  # After the present one.
    lasting: bool = False  # A member of the party keeps it from fight to fight.
    until_rest: bool = False  # It was given between fights, and ends with a rest or the next one.

    attack: int = 0
    advantage: int = 0  # On its own melee attacks.
    damage: int = 0
    extra_damage: Damage | None = None
    prowess: int = 0
    heart: int = 0
    morale: int = 0
    saves: int = 0

    defense: int = 0
    attackers: int = 0  # To the rolls of those who attack it.
    ac: int | None = None
    missile_ac: int | None = None
    resists: Text = ""  # A type of damage.
    images: int = 0  # Those that are left.

    double_attacks: int = 0  # This and the next two are 1 or 0, as modifiers are numbers.
    magic_weapon: int = 0
    stops_missiles: int = 0

    @property
    def goes_home(self) -> bool:
        """Does a member have it outside the fight too?"""
        return self.lasting or self.until_rest


def with_modifiers(condition: Condition, modifiers: Mapping[str, Any]) -> Condition:
    return replace(condition, **modifiers)


def usual_condition(name: str) -> Condition:
    """The one that the rules know by this name, or else a plain note."""
    return KNOWN.get(condition_key(name), Condition(name))


def _marked(mark: Mark) -> frozenset[str]:
    return frozenset(name for name, each in known_conditions().items() if mark in each.marks)


KNOWN = {
    name: with_modifiers(Condition(name, lasting=Mark.LASTING in each.marks), each.modifiers)
    for name, each in known_conditions().items()
}
HELPLESS, OUT, BEATEN = _marked(Mark.HELPLESS), _marked(Mark.OUT), _marked(Mark.BEATEN)
UNSEEN, MUTE = _marked(Mark.UNSEEN), _marked(Mark.MUTE)
DECIDING = HELPLESS | OUT | BEATEN  # They decide who can act or be attacked.
BANDAGED, BROKEN, CHARMED = KNOWN["bandaged"], KNOWN["broken"], KNOWN["charmed"]
FLED, PETRIFIED, SURRENDERED = KNOWN["fled"], KNOWN["petrified"], KNOWN["surrendered"]
CHARGING, REAR = KNOWN["charging"], KNOWN["rear"]
DOWN = replace(KNOWN["unconscious"], lasting=True)  # At 0 hit points or fewer, and alive.
