"""The one place where secrets are removed. Nothing above the service sees the whole truth."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine import events
from bot.engine.events import AnyEvent, Health
from bot.engine.options import Options
from bot.engine.state import Combatant, Fight


@dataclass(frozen=True, slots=True)
class Reader:
    sees_all: bool

    @classmethod
    def of(cls, fight: Fight, options: Options, user_id: int | None = None) -> "Reader":
        """With no user, the whole channel."""
        is_open = fight.ended_open if fight.ended else options.secrets == "open"
        return cls(is_open or (user_id is not None and user_id == fight.gm))

    def knows(self, combatant: Combatant) -> bool:
        return self.sees_all or combatant.player is not None

    def health(self, health: Health) -> Health:
        return (
            replace(health, hp=None, max_hp=None) if health.secret and not self.sees_all else health
        )

    def events(self, happened: list[AnyEvent]) -> list[AnyEvent]:
        if self.sees_all:
            return happened
        return [seen for event in happened if (seen := self._event(event))]

    def _event(self, event: AnyEvent) -> AnyEvent | None:
        match event:
            case (
                events.Attacked(health=Health() as health)
                | events.Shielded(health=Health() as health)
                | events.HpChanged(health=health)
            ):
                return replace(event, health=self.health(health))
            case events.Ended():
                fates = (replace(fate, health=self.health(fate.health)) for fate in event.fates)
                return replace(event, fates=tuple(fates))
            case events.Joined(secret=True):
                return replace(event, stats=None, hit_points=(), hp_dice=())
            case events.Edited(secret=True):
                return replace(event, stats=None)
            case events.MoraleChecked(secret=True):
                return replace(event, dice=(), morale=None)
            case (
                events.SpellDeclared(secret=True) | events.SpellResolved(secret=True, spoiled=True)
            ):
                return replace(event, spell=None)
            case events.SpellResolved():
                return event
            case events.ReactionRolled():
                return None
        return None if getattr(event, "secret", False) else event
