"""With the option `trust` on `gm`, some of a player's commands wait for the GM's click."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from msgspec import structs

from bot.engine import commands
from bot.engine.actions import petitions
from bot.engine.commands import Origin, Petition
from bot.engine.state import Fight
from bot.errors import AgainstTheRules, Refusal
from bot.notation.tidy import stat_line
from bot.service.access import Access
from bot.service.requests import ambush, effects, magic, pack, party, roster
from bot.service.requests.privilege import Privilege, privilege_of
from bot.service.requests.request import Request, Resolved, Scope, scope_of
from bot.service.scene import Scene

# By the name of its command, which is stored with its options.
_WATCHED: dict[str, Any] = {
    "hp": effects.ChangeHp,
    "condition add": effects.AddCondition,
    "condition remove": effects.RemoveCondition,
    "encounter join": roster.Rejoin,
    "encounter edit": roster.Edit,
    "encounter remove": roster.Remove,
    "save": magic.Save,
    "cast": magic.Cast,
    "memorize": magic.Memorize,
    "use": magic.Use,
    "party level": party.LevelUp,
    "party update": party.Update,
    "party leave": party.Leave,
    "pack change": pack.Change,
}


@dataclass(frozen=True)
class Verdict:
    """Confirm or Decline. On a yes, `resolved` puts the petition's own request in its place."""

    scope: ClassVar = Scope.PARTY
    petition: int
    fight: int  # The one that it was asked in, or 0.
    is_granted: bool

    def resolve(self, access: Access) -> Resolved:
        petition = self.find(access)
        if access.caller.user_id != petition.origin.asker:
            access.require_gm("decline that")
        return Resolved(commands.Decline(petition))

    def find(self, access: Access) -> Petition:
        for each in access.camp.petitions:
            is_here = not self.fight or each.origin.channel == access.caller.channel_id
            if (each.id, each.origin.fight) == (self.petition, self.fight) and is_here:
                return each
        raise AgainstTheRules("That request is already confirmed or declined, or has expired.")


def resolved(scene: Scene, request: Request) -> tuple[Access, Resolved]:
    """The command to run, and what to run it on."""
    if isinstance(request, Verdict) and request.is_granted:
        return _granted(scene, request.find(scene.access(Scope.PARTY)))
    access = scene.access(scope_of(request))
    result = ambush.done_to_the_hidden(access, request) or request.resolve(access)
    if access.is_gm or not access.is_strict:
        return access, result
    request = _as_asked(request, access.fight, result.command)
    name = next((name for name, kind in _WATCHED.items() if isinstance(request, kind)), None)
    if not name or not (privilege := privilege_of(access, result.command)):
        return access, result
    options = {key: value for key, value in vars(request).items() if value not in (None, "")}
    if options.pop("player", None):
        raise AgainstTheRules("That needs the GM. Hand the character over in a command of its own.")
    options.pop("accepted", None)
    caller = scene.caller
    origin = Origin(caller.user_id, caller.channel_id, scene.fight_number, privilege.members)
    ask = commands.Ask(name, options, privilege.reason, origin)
    return scene.access(Scope.PARTY), result._replace(command=ask, remarks=())


def _as_asked(request: Any, fight: Fight, command: commands.AnyCommand) -> Request:
    """With all that the player left unsaid spelled out, so that it means the same later."""
    if isinstance(command, commands.Add):
        (recruit,) = command.recruits
        notes = "\n".join(recruit.notes)
        return roster.Rejoin(recruit.name, stat_line(recruit.stats), recruit.side, notes)
    if isinstance(
        command,
        commands.LevelUp
        | commands.Save
        | commands.Cast
        | commands.Use
        | commands.ChangePack
        | commands.Memorize,
    ):
        who = ", ".join(each.name for each in fight.these(command.who))
        if isinstance(command, commands.Cast):
            request = replace(request, spell=command.spell, caster=who)
        else:
            request = replace(request, who=who)
    same: Request = request
    return same


def _granted(scene: Scene, petition: Petition) -> tuple[Access, Resolved]:
    """It is read afresh as its player's, and must still do just what the GM was told.

    The petition leaves the scene, so that it goes with the commit that carries it out.
    """
    request: Request = _WATCHED[petition.command](**petition.options)
    origin, scope = petition.origin, scope_of(request)
    is_same_fight = origin.fight and origin.fight == scene.fight_number
    scene.camp = scene.camp.copy()
    petitions.drop(scene.camp, petition)
    access = scene.access(scope if is_same_fight else Scope.PARTY)
    access.require_gm("confirm that")
    if scope == Scope.FIGHT and not is_same_fight:
        raise _out_of_date("Its fight is over.")
    caller = structs.replace(access.caller, user_id=origin.asker or access.caller.user_id)
    as_asker = replace(access, caller=caller, is_confirmed=True)
    try:
        result = request.resolve(as_asker)
        privilege = privilege_of(as_asker, result.command)
    except Refusal as refusal:
        raise _out_of_date(str(refusal)) from None
    # An older format did not keep the reason.
    if petition.reason and privilege != Privilege(petition.reason, origin.members):
        raise _out_of_date("Things have changed since it was asked.")
    return access, result


def _out_of_date(why: str) -> AgainstTheRules:
    return AgainstTheRules(
        f"That request is out of date. {why} Decline it, and they can ask again."
    )
