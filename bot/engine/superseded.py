"""The released fields that others have taken over from. Nothing else reads or writes them.

A state from an older format, or from a script, is converted before it is played. What `step` gives
back to a script has them filled in again.
"""

from collections import Counter

from msgspec.structs import replace

from bot.engine import commands
from bot.engine.casting import Casting, Resource, Spent, Stage
from bot.engine.commands import AnyCommand, Recruit
from bot.engine.conditions import Condition
from bot.engine.events import AnyEvent, ConditionAdded
from bot.engine.lifetimes import Lasts, reset
from bot.engine.state import Combatant, Fight

_ROOM = ""  # The key of the notes that are on no combatant.
_SLOT = "slot "
_PREFIXES = {
    Resource.SPELL: "spell ",
    Resource.POWER: "use of ",
    Resource.WEAPON_POWER: "power of ",
    Resource.SHIELD: "",
}


def converted(old: Fight, round_number: int | None = None) -> Fight:
    """With each successor set from its old field. Notes that are on nobody are dropped."""
    fight = old.copy()
    now = fight.round if round_number is None else round_number
    away = Counter({each.id: each.away for each in fight.combatants.values()})
    if away != Counter(member for seated in fight.seats.values() for member in seated):
        # A count does not say which fights, so they get numbers that no channel has.
        fight.seats = {-place: (member,) for place, member in enumerate(away.elements(), 1)}
    for each in fight.combatants.values():
        each.conditions = tuple(_converted_condition(one, now) for one in each.conditions)
        each.used_in_fight = tuple(map(_spent, each.spent))
        each.used_today = tuple(map(_spent, each.spent_today))
        each.notes = tuple(dict.fromkeys((*old.notes.get(each.notes_key, ()), *each.notes)))
        each.casting = _casting(each)
        reset(each, Lasts.SUPERSEDED)
    fight.hits = tuple(replace(each, riders=each.sting, sting=None) for each in fight.hits)
    fight.room_notes, fight.notes = old.notes.get(_ROOM, ()), {}
    fight.party_change, fight.wrote = old.wrote, 0
    fight.ambush = fight.ambush and converted(fight.ambush, now)
    return fight


def filled(new: Fight, round_number: int | None = None) -> Fight:
    """With each old field set from its successor."""
    fight = new.copy()
    now = fight.round if round_number is None else round_number
    notes = {_ROOM: fight.room_notes}
    for each in fight.combatants.values():
        each.conditions = tuple(_filled_condition(one, now) for one in each.conditions)
        each.spent = tuple(_mark(each, one) for one in each.used_in_fight)
        each.spent_today = tuple(_mark(each, one) for one in each.used_today)
        each.away = len(fight.fights_of(each))
        notes[each.notes_key] = tuple(dict.fromkeys((*notes.get(each.notes_key, ()), *each.notes)))
        if casting := each.casting:
            each.spell, each.spell_targets = casting.spell, casting.targets
            each.spell_cast, each.spell_told = casting.is_safe, casting.is_told
            each.unaimed = casting.spell if casting.waits else ""
    fight.hits = tuple(replace(each, sting=each.riders) for each in fight.hits)
    fight.notes = {key: each for key, each in notes.items() if each}
    fight.wrote = fight.party_change
    fight.ambush = fight.ambush and filled(fight.ambush, now)
    return fight


def converted_event(event: AnyEvent) -> AnyEvent:
    if isinstance(event, ConditionAdded):
        return replace(event, condition=_converted_condition(event.condition, event.round))
    return event


def filled_event(event: AnyEvent) -> AnyEvent:
    if isinstance(event, ConditionAdded):
        return replace(event, condition=_filled_condition(event.condition, event.round))
    return event


def converted_command(command: AnyCommand) -> AnyCommand:
    match command:
        case commands.Start() | commands.Add():
            return replace(command, recruits=tuple(map(_converted_recruit, command.recruits)))
        case commands.Unseen():
            return replace(command, command=converted_command(command.command))
    return command


def _converted_recruit(old: Recruit) -> Recruit:
    return replace(old, spent_today=(), used_today=tuple(map(_spent, old.spent_today)))


def _converted_condition(old: Condition, round_number: int) -> Condition:
    left = None if old.until is None else max(old.until - round_number, 0)
    return replace(old, until=None, brought=False, rounds_left=left, until_rest=old.brought)


def _filled_condition(new: Condition, round_number: int) -> Condition:
    until = None if new.rounds_left is None else round_number + new.rounds_left
    return replace(new, until=until, brought=new.until_rest)


def _spent(mark: str) -> Spent:
    if mark.startswith(_SLOT):
        return Spent(Resource.SPELL, level=int(mark.removeprefix(_SLOT)))
    resource = next(each for each, prefix in _PREFIXES.items() if mark.startswith(prefix))
    return Spent(resource, mark.removeprefix(_PREFIXES[resource]))


def _mark(owner: Combatant, spent: Spent) -> str:
    if spent.level and not (spent.name and owner.stats.spells):
        return f"{_SLOT}{spent.level}"
    return _PREFIXES[spent.resource] + spent.name


def _casting(old: Combatant) -> Casting | None:
    """The new field holds more than the old ones, so it stands unless a script has changed them."""
    new, said = old.casting, (old.spell, old.spell_targets, old.spell_cast, old.spell_told)
    if new and said == (new.spell, new.targets, new.is_safe, new.is_told):
        return new
    if old.unaimed and (old.spell_told or not old.spell):  # A camp kept only `unaimed`.
        stage = Stage.DOUBTED if old.spell_targets else Stage.UNAIMED
        spells = [each for each in old.used_today if each.resource == Resource.SPELL]
        return Casting(old.unaimed, old.spell_targets, stage, True, spells[-1] if spells else None)
    if not old.spell:
        return None
    if old.spell_told:
        stage = Stage.DONE if old.spell_cast else Stage.LOST
    else:
        stage = Stage.AIMING if old.unaimed else Stage.DECLARED
    return Casting(old.spell, old.spell_targets, stage, old.spell_cast)
