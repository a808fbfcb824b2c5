"""The fight as a player knows it, which is what their odds are worked out on."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.combat.targets import hostile
from bot.engine.commands import Attack
from bot.engine.shown import Facts
from bot.engine.state import Combatant
from bot.notation.stats import UNARMORED, HitDice, Stats
from bot.notation.text import listed
from bot.service.access import Access
from bot.service.views.secrets import Audience

# A player's odds take these stats for whatever no card has shown.
_STAND_IN = Stats(hit_dice=HitDice(1), ac=UNARMORED)


class _Assumed(NamedTuple):
    """What an attack's odds need of a combatant, but no card has shown of it."""

    models: list[str]  # These are of its kind, and have been shown some of it.
    unshown: list[str]  # The stand-in supplies these.


class Known:
    """A copy of the fight, in which the GM's combatants have only what the caller could know.

    What no card has shown of one is taken from another of its kind, and failing that from the
    stand-in. The other's is used even if the two differ, since to say so would give it away.
    """

    def __init__(self, access: Access) -> None:
        self._rules = access.rules
        self.fight = fight = access.fight.copy()
        audience = Audience.of(fight, access.rules.options, access.caller.user_id)
        self.secret = {
            each.id: each for each in fight.combatants.values() if not audience.knows(each)
        }
        self._models: dict[str, dict[str, Combatant]] = {}  # By kind, and then by field.
        for combatant in self.secret.values():
            models = self._models.setdefault(combatant.kind, {})
            for field in combatant.shown.fields:
                models.setdefault(field, combatant)
        for combatant in self.secret.values():
            combatant.stats = _stats_with(self._facts(combatant))
            combatant.weapon, combatant.dealt, combatant.pack = None, (), ()
            # A blade does a sleeper as much damage as it has left.
            combatant.hp = min(combatant.hp, 1)
        fight.held = fight.held if audience.sees_all else ()

    @property
    def stand_in(self) -> str:
        return f"a stand-in ({self._rules.line(_STAND_IN)})"

    def caveat(self, attack: Attack) -> str:
        """Returns the words that follow a chance to hit, if the stand-in has a part in it."""
        attacker, target = self._fighters(attack)
        striking, struck = self._rules.fields_needed(attack.kind)
        if self._assumed(target, struck).unshown:
            return f" {self.stand_in}"
        return f", by {self.stand_in}" if self._assumed(attacker, striking).unshown else ""

    def remarks(self, attack: Attack) -> tuple[str, ...]:
        """Returns what the odds of an attack assume of its two fighters."""
        needs = self._rules.fields_needed(attack.kind)
        if attack.kind == "melee":  # Its odds go both ways.
            needs = (needs[0] | needs[1],) * 2
        remarks = []
        for fighter, needed in zip(self._fighters(attack), needs, strict=True):
            models, unshown = self._assumed(fighter, needed)
            if models:
                remarks.append(f"{fighter.name} is taken to be like {listed(models)}.")
            if unshown:
                remarks.append(
                    f"No card has shown {fighter.name}'s {', '.join(unshown)}, "
                    f"so {self.stand_in} fills that in."
                )
        return tuple(remarks)

    def _fighters(self, attack: Attack) -> tuple[Combatant, Combatant]:
        attacker = self.fight.combatants[attack.who[0]]
        return attacker, hostile(self.fight, attacker.side, attack.targets)[0]

    def _facts(self, combatant: Combatant) -> Facts:
        models = self._models[combatant.kind].items()
        of_its_kind = {field: getattr(model.shown.stats, field) for field, model in models}
        return of_its_kind | combatant.shown.facts

    def _assumed(self, combatant: Combatant, needed: dict[str, str]) -> _Assumed:
        if combatant.id not in self.secret:
            return _Assumed([], [])
        models = self._models[combatant.kind]
        missing = [field for field in needed if field not in combatant.shown.fields]
        return _Assumed(
            list(dict.fromkeys(models[field].name for field in missing if field in models)),
            [needed[field] for field in missing if field not in models],
        )


def _stats_with(facts: Facts) -> Stats:
    # It saves as HD 1 does, whatever class or size a card has hinted at.
    stats = replace(_STAND_IN, saves_as=("Fighter", 1), **facts)
    if stats.shield is None or stats.ac is None:
        return stats
    # A system that shows a shield shows AC without it, but a stat line's AC counts it.
    return replace(stats, ac=stats.ac - 1)
