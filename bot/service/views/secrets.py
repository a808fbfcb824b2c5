"""The one place where secrets are removed. Nothing above the service sees the whole truth."""

from dataclasses import dataclass
from typing import assert_never

from msgspec.structs import replace

from bot.engine import events
from bot.engine.events import AnyEvent, Attacked, Health, Recovery
from bot.engine.options import SharedOptions
from bot.engine.state import Combatant, Fight


@dataclass(frozen=True, slots=True)
class Audience:
    sees_all: bool
    is_gm: bool = False  # Open secrets open neither an ambush nor a blind roll.

    @classmethod
    def of(cls, fight: Fight, options: SharedOptions, user_id: int | None = None) -> "Audience":
        """Returns the audience that a user is in this fight, or with no user the whole channel."""
        is_open = fight.ended_open if fight.ended else options.secrets == "open"
        is_gm = fight.is_run_by(user_id)
        return cls(is_open or is_gm, is_gm)

    def knows(self, combatant: Combatant) -> bool:
        return self.sees_all or combatant.player is not None

    def health(self, health: Health) -> Health:
        return (
            replace(health, hp=None, max_hp=None) if health.secret and not self.sees_all else health
        )

    def events(self, happened: list[AnyEvent]) -> list[AnyEvent]:
        happened = [each for each in happened if self.is_gm or not each.hidden]
        if not self.is_gm:
            happened = [_without_blind_result(each) for each in happened]
        if self.sees_all:
            return happened
        return [seen for event in happened if (seen := self._event(event))]

    def _recovery(self, recovery: Recovery) -> Recovery:
        if not recovery.health.secret:
            return recovery
        return replace(recovery, dice=(), healed=0, health=self.health(recovery.health))

    def _blow(self, blow: Attacked) -> Attacked:
        """Leaves out what the card of a blow does not show.

        An open hit would tell of a shield, and a blow with no roll shows nothing that it needed.
        """
        health = blow.health and self.health(blow.health)
        hit = None if health and health.secret else blow.hit
        return replace(blow, health=health, hit=hit, needed=blow.needed if blow.dice else None)

    def _event(self, event: AnyEvent) -> AnyEvent | None:
        """Returns what a player sees of an event, or None if it is all secret.

        Every type of event must be named here, or mypy fails.
        """
        match event:
            case events.Attacked():
                return self._blow(event)
            case events.Shielded():
                return replace(event, health=event.health and self.health(event.health))
            case events.HpChanged() if _tells_what_was_missing(event):
                health = self.health(event.health)
                return replace(event, change=None, cause=event.cause or "heals", health=health)
            case events.HpChanged() | events.Drained() | events.Felled():
                return replace(event, health=self.health(event.health))
            case events.Ended():
                fates = (replace(fate, health=self.health(fate.health)) for fate in event.fates)
                return replace(event, fates=tuple(fates))
            case events.Rested():
                return replace(event, recoveries=tuple(map(self._recovery, event.recoveries)))
            case events.Leveled():
                health = self.health(event.health)
                unrolled = replace(event, dice="", faces=(), total=None, gained=None, health=health)
                return replace(unrolled, level=None, next_level=None) if health.secret else event
            case events.Awarded():
                return replace(event, shares=tuple(map(_without_level, event.shares)))
            case events.Joined():
                hidden = replace(event, stats=None, hit_points=(), hp_dice=(), notes=())
                return replace(hidden, is_first_die_max=False) if event.secret else event
            case events.Edited():
                return replace(event, stats=None) if event.secret else event
            case events.MoraleChecked():
                return replace(event, dice=(), morale=None, modifier=0) if event.secret else event
            case events.Checked():
                verdict = replace(event, dice=None, target=None, chance=None, source=None)
                return verdict if event.secret else event
            case events.SpellDeclared():
                return replace(event, spell=None, targets=()) if event.secret else event
            case events.SpellResolved():
                spell = None if event.spoiled else event.spell
                return (
                    replace(event, spell=spell, had_none=False, left="") if event.secret else event
                )
            case events.PowerUsed() | events.ItemUsed():
                return replace(event, left=None) if event.secret else event
            case events.OrderHeld() | events.Withdrawn() | events.Lapsed() | events.HpRolled():
                return None if event.secret else event
            case (
                events.Wielded()
                | events.PackChanged()
                | events.AmmunitionSpent()
                | events.Recovered()
                | events.ShieldTakenUp()
            ):
                return None if event.secret else event
            case events.Parried():  # Its size would tell of a shield.
                return replace(event, modifier=0) if event.secret else event
            case events.Lit():
                return replace(event, left=None) if event.secret else event
            case events.ReactionRolled() | events.Reminded() | events.WanderingChecked():
                return None
            case events.WanderersListed():
                return None
            case (
                events.Started()
                | events.Renamed()
                | events.Removed()
                | events.HandedOver()
                | events.RoleGiven()
                | events.RoundOpened()
                | events.StepOpened()
                | events.Engaged()
                | events.Subduing()
                | events.FrontSet()
                | events.AtTheFront()
                | events.Retreated()
                | events.ConditionAdded()
                | events.ConditionEnded()
                | events.SpellWaits()
                | events.Turned()
                | events.Saved()
                | events.Unaffected()
                | events.Passed()
                | events.Met()
                | events.RolledBlind()
                | events.StanceSet()
                | events.Asked()
                | events.AskedToSit()
                | events.Offered()
                | events.Declined()
                | events.GoldChanged()
                | events.ItemGiven()
                | events.Lingered()
                | events.Tried()
                | events.Ruled()
                | events.Left()
                | events.SetOut()
                | events.TurnsPassed()
                | events.Returned()
                | events.Undone()
            ):
                return event
            case _:
                assert_never(event)


def _without_blind_result(event: AnyEvent) -> AnyEvent:
    if isinstance(event, events.Checked) and event.blind:
        return replace(event, dice=None, success=None)
    if isinstance(event, events.RolledBlind):
        return replace(event, results=None)
    return event


def _tells_what_was_missing(event: events.HpChanged) -> bool:
    """Is it healing that stops at a secret maximum, and so tells how much was missing?"""
    health = event.health
    return health.secret and (event.change or 0) > 0 and health.hp == health.max_hp


def _without_level(share: events.Share) -> events.Share:
    """Hides the total XP and next level of one whom the GM runs, which would tell its level."""
    return replace(share, total_xp=None, next_level=None) if share.secret else share
