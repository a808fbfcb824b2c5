"""A condition as a combatant has it, and the known ones that the rules refer to."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.personal import Text
from bot.notation.conditions import Mark, condition_key, known_conditions
from bot.notation.stats import Damage

_ROUNDS_IN_A_LONG_FIGHT = 30


class Condition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Text
    from_spell: bool = False
    side: Text = ""  # The side of whoever charmed its bearer.

    rounds_left: int | None = None  # The present round is not counted.
    lasting: bool = False  # A member of the party keeps it from fight to fight.
    until_rest: bool = False  # It was given between fights, and ends with a rest or the next one.

    attack: int = 0
    advantage: int = 0  # It applies to its bearer's own melee attacks.
    damage: int = 0
    extra_damage: Damage | None = None
    prowess: int = 0
    heart: int = 0
    morale: int = 0
    saves: int = 0

    defense: int = 0
    attackers: int = 0  # It is added to the rolls of those who attack its bearer.
    ac: int | None = None
    missile_ac: int | None = None
    resists: Text = ""  # A type of damage.
    images: int = 0  # How many of its bearer's images are left.

    double_attacks: int = 0  # This and the next two are 1 or 0, as modifiers are numbers.
    magic_weapon: int = 0
    stops_missiles: int = 0

    @property
    def goes_home(self) -> bool:
        """Does a member have it outside the fight too?"""
        return self.lasting or self.until_rest

    @property
    def wears_off_soon(self) -> bool:
        """Will it end within a fight? One that lasts for turns will not."""
        return self.rounds_left is not None and self.rounds_left < _ROUNDS_IN_A_LONG_FIGHT


def with_modifiers(condition: Condition, modifiers: Mapping[str, Any]) -> Condition:
    return replace(condition, **modifiers)


def usual_condition(name: str) -> Condition:
    """Returns the condition that the rules know by this name, or else one that is only a note."""
    return KNOWN.get(condition_key(name), Condition(name))


def _marked(mark: Mark) -> frozenset[str]:
    return frozenset(name for name, each in known_conditions().items() if mark in each.marks)


KNOWN = {
    name: with_modifiers(Condition(name, lasting=Mark.LASTING in known.marks), known.modifiers)
    for name, known in known_conditions().items()
}
HELPLESS, OUT, BEATEN = _marked(Mark.HELPLESS), _marked(Mark.OUT), _marked(Mark.BEATEN)
UNSEEN, MUTE, SHINING = _marked(Mark.UNSEEN), _marked(Mark.MUTE), _marked(Mark.SHINING)
DECIDING = HELPLESS | OUT | BEATEN  # These conditions decide who can act or be attacked.
BANDAGED, BROKEN, CHARMED = KNOWN["bandaged"], KNOWN["broken"], KNOWN["charmed"]
FLED, PETRIFIED, SURRENDERED = KNOWN["fled"], KNOWN["petrified"], KNOWN["surrendered"]
CHARGING, REAR = KNOWN["charging"], KNOWN["rear"]
LIGHT, CONTINUAL_LIGHT = KNOWN["light"], KNOWN["continual light"]
DOWN = replace(KNOWN["unconscious"], lasting=True)  # Its bearer is alive at 0 hp or fewer.
