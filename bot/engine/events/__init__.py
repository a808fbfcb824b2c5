"""What happened. Events are stored and never rewritten, and they are the JSON log.

They hold the whole truth. One marked `secret` is about the GM's own combatants, and
`service.views.secrets` decides how much of it a reader gets.
"""

from bot.engine.events.base import Event, Health, HealthWord, Names
from bot.engine.events.checks import BlindResult, Checked, RolledBlind, is_blind
from bot.engine.events.dungeon import Lit, Returned, SetOut, TurnsPassed, WanderingChecked
from bot.engine.events.effects import (
    ConditionAdded,
    ConditionEnded,
    Drained,
    Felled,
    HpChanged,
    HpRolled,
    PowerUsed,
    Reminded,
    Saved,
    SpellDeclared,
    SpellResolved,
    SpellWaits,
    Turned,
    Unaffected,
)
from bot.engine.events.fight import (
    Attacked,
    Edited,
    Ended,
    Engaged,
    Fate,
    HandedOver,
    Joined,
    Lapsed,
    Met,
    MoraleChecked,
    OrderHeld,
    Parried,
    Passed,
    ReactionRolled,
    Removed,
    Renamed,
    Retreated,
    RoundOpened,
    Shielded,
    StanceSet,
    Started,
    StepOpened,
    Undone,
    Wielded,
    Withdrawn,
)
from bot.engine.events.pack import AmmunitionSpent, ItemGiven, ItemUsed, Lingered, PackChanged
from bot.engine.events.party import (
    Asked,
    Awarded,
    Declined,
    GoldChanged,
    Left,
    Leveled,
    Recovery,
    Rested,
    Share,
)

__all__ = [
    "AmmunitionSpent",
    "AnyEvent",
    "Asked",
    "Attacked",
    "Awarded",
    "BlindResult",
    "Checked",
    "ConditionAdded",
    "ConditionEnded",
    "Declined",
    "Drained",
    "Edited",
    "Ended",
    "Engaged",
    "Event",
    "Fate",
    "Felled",
    "GoldChanged",
    "HandedOver",
    "Health",
    "HealthWord",
    "HpChanged",
    "HpRolled",
    "ItemGiven",
    "ItemUsed",
    "Joined",
    "Lapsed",
    "Left",
    "Leveled",
    "Lingered",
    "Lit",
    "Met",
    "MoraleChecked",
    "Names",
    "OrderHeld",
    "PackChanged",
    "Parried",
    "Passed",
    "PowerUsed",
    "ReactionRolled",
    "Recovery",
    "Reminded",
    "Removed",
    "Renamed",
    "Rested",
    "Retreated",
    "Returned",
    "RolledBlind",
    "RoundOpened",
    "Saved",
    "SetOut",
    "Share",
    "Shielded",
    "SpellDeclared",
    "SpellResolved",
    "SpellWaits",
    "StanceSet",
    "Started",
    "StepOpened",
    "Turned",
    "TurnsPassed",
    "Unaffected",
    "Undone",
    "WanderingChecked",
    "Wielded",
    "Withdrawn",
    "is_blind",
]

AnyEvent = (
    Started
    | ReactionRolled
    | Joined
    | Renamed
    | Edited
    | Removed
    | HandedOver
    | RoundOpened
    | Lit
    | Returned
    | SetOut
    | TurnsPassed
    | WanderingChecked
    | StepOpened
    | MoraleChecked
    | Attacked
    | Shielded
    | Engaged
    | Retreated
    | Parried
    | OrderHeld
    | Withdrawn
    | Lapsed
    | SpellDeclared
    | SpellResolved
    | HpRolled
    | HpChanged
    | ConditionAdded
    | ConditionEnded
    | Ended
    | SpellWaits
    | PowerUsed
    | Turned
    | Saved
    | Unaffected
    | Drained
    | Felled
    | Reminded
    | Passed
    | Wielded
    | Met
    | Checked
    | RolledBlind
    | StanceSet
    | Asked
    | Declined
    | Rested
    | Awarded
    | GoldChanged
    | PackChanged
    | ItemGiven
    | ItemUsed
    | AmmunitionSpent
    | Lingered
    | Leveled
    | Left
    | Undone
)
