"""With the option `trust` on `gm`, some of a player's commands wait for the GM's click."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.engine import commands
from bot.engine.conditions import DECIDING
from bot.engine.state import Combatant, Fight
from bot.engine.step import execute
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.spells import key_of, known_spells, read_spell
from bot.service.access import Access, Expired
from bot.service.requests import ambush, effects, magic, party, roster
from bot.service.requests.request import Request, Resolved, Scope, scope_of
from bot.service.scene import Scene

# By the name of its command, which is stored with its options.
_WATCHED: dict[str, Any] = {
    "hp": effects.ChangeHp,
    "condition add": effects.AddCondition,
    "condition remove": effects.RemoveCondition,
    "encounter edit": roster.Edit,
    "encounter remove": roster.Remove,
    "save": magic.Save,
    "cast": magic.Cast,
    "party level": party.LevelUp,
    "party update": party.Update,
    "party leave": party.Leave,
}


@dataclass(frozen=True)
class Grant:
    """The GM's click. `resolved` puts the petition's own request in its place."""

    petition: int
    scope: Scope

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("confirm that")
        raise Expired


class _Loaded(NamedTuple):
    """For trying a command out without throwing any real dice."""

    high: bool

    def randint(self, a: int, b: int, /) -> int:
        return b if self.high else a


def resolved(scene: Scene, request: Request) -> tuple[Access, Resolved]:
    """The command to run, and what to run it on."""
    if isinstance(request, Grant) and scene.access(request.scope).is_gm:
        request = _granted(scene, request)
    access = scene.access(scope_of(request))
    result = ambush.done_to_the_hidden(access, request) or request.resolve(access)
    if access.is_gm or access.rules.options.trust != "gm":
        return access, result
    name = next((name for name, kind in _WATCHED.items() if isinstance(request, kind)), None)
    if not name or not (reason := _privilege(access, result.command)):
        return access, result
    options = {key: value for key, value in asdict(request).items() if value not in (None, "")}  # type: ignore[call-overload]
    if options.pop("player", None):
        raise AgainstTheRules("That needs the GM. Hand the character over in a command of its own.")
    options |= _implied(access.fight, result.command)
    return scene.access(Scope.EITHER), Resolved(commands.Ask(name, options, reason))


def _implied(fight: Fight, command: commands.AnyCommand) -> dict[str, str]:
    """What the player could leave unsaid, and would mean something else from the GM."""
    if not isinstance(command, commands.LevelUp | commands.Save | commands.Cast):
        return {}
    who = ", ".join(each.name for each in fight.these(command.who))
    if isinstance(command, commands.Cast):
        return {"spell": command.spell, "caster": who}
    return {"who": who}


def _granted(scene: Scene, grant: Grant) -> Request:
    """The petition leaves the scene, so that it goes with the commit that carries it out."""
    place = "fight" if scene.fight and grant.scope == Scope.FIGHT else "camp"
    fight: Fight = getattr(scene, place)
    for each in fight.petitions:
        if each.id == grant.petition:
            rest = tuple(one for one in fight.petitions if one is not each)
            setattr(scene, place, replace(fight, petitions=rest))
            request: Request = _WATCHED[each.command](**each.options)
            return request
    raise AgainstTheRules("That request is already confirmed, or has expired.")


def _privilege(access: Access, command: commands.AnyCommand) -> str:
    """Judged by what the command would do, and not by how it is typed."""
    if isinstance(command, commands.LevelUp) and command.max_hp is None:
        return ""
    if isinstance(command, commands.Cast) and not access.fight.is_camp:
        return ""  # It goes off only when the GM closes the round's last step.
    dice = Dice(_Loaded(high=not isinstance(command, commands.Save)))
    after, _ = execute(access.fight, command, access.rules, dice)
    if isinstance(command, commands.Cast):
        return _spell_privilege(command.spell)
    for old in access.fight.combatants.values():
        if (new := after.combatants.get(old.id)) is None:
            if old.away or old.foes or _deciding(old) or old.out == "slain":
                return f"takes {old.name} out of harm's way"
        elif old.out == "slain" != new.out:
            return f"raises {old.name} from the dead"
        elif new.max_hp > old.max_hp:
            return f"raises {old.name}'s maximum hit points"
        elif _deciding(old) != _deciding(new) and not isinstance(command, commands.ChangeHp):
            return f"changes whether {old.name} can act or be attacked"
        elif isinstance(command, commands.Edit) and _standing(old) != _standing(new):
            return f"changes {old.name}'s class, level or XP"
    return ""


def _spell_privilege(text: str) -> str:
    """Judged by the spell alone, since its targets can be picked afterwards."""
    effect, known = read_spell(text).effect, known_spells().get(key_of(text))
    if not effect:
        return ""
    if not known or effect != known.effect:
        return "casts a home-made spell"
    is_hostile = effect.damage or effect.condition in DECIDING
    return "casts a spell that harms or hinders" if is_hostile else ""


def _standing(combatant: Combatant) -> tuple[object, ...]:
    """XP that an edit gives is still on the line, and not yet the member's own."""
    stats = combatant.stats
    xp = combatant.xp if stats.xp is None else stats.xp
    return stats.calling, stats.level, stats.hit_dice, stats.xp_bonus, xp


def _deciding(combatant: Combatant) -> set[tuple[str, int | None]]:
    return {(each.name, each.until) for each in combatant.conditions if each.name in DECIDING}
