"""What a stat line would come to, and what it would replace. Nothing is changed by looking."""

from hashlib import blake2s
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.engine import commands
from bot.engine.commands import Recruit
from bot.engine.ruleset import RuleSet
from bot.engine.state import MONSTERS, PARTY, Combatant
from bot.errors import Refusal
from bot.notation.bestiary import built_in
from bot.notation.sheet import Sheet
from bot.notation.statline import NOTE, Reading
from bot.notation.stats import Stats
from bot.notation.text import fold, listed, read_name
from bot.notation.tidy import stat_line
from bot.service.access import NoFight, Stamp
from bot.service.caller import Caller
from bot.service.carried import with_belongings
from bot.service.library import block, library_owners, with_nature
from bot.service.previews import Adding, Editing, Joining, Purpose, Rolling, Saving
from bot.service.requests import ambush, encounter
from bot.service.requests.progress import with_spells_of
from bot.service.requests.request import Scope
from bot.service.scene import Scene
from bot.service.services import Services
from bot.service.views.quick import typed_fighter
from bot.service.views.sheet import as_played


class Replaced(NamedTuple):
    """A sheet or a combatant that a line would be written over."""

    what: str  # Such as "your saved Brann".
    stats: Stats
    notes: tuple[str, ...] = ()


class Look(NamedTuple):
    """A stat line as it reads for its purpose, just now."""

    name: str
    reading: Reading
    rules: RuleSet
    recruit: Recruit  # With no belongings, its notes do not fill a pack.
    line: str  # Typed in the place of the text, it gives just what is shown.
    editable: str  # The same, but that its unread pieces would be read again.
    replaces: tuple[Replaced, ...] = ()
    places: tuple[tuple[int, int], ...] = ()  # The fight and party of each place it may be for.
    remark: str = ""

    @property
    def basis(self) -> str:
        """A digest that changes if the line would now go elsewhere, or replace something else."""
        return _digest(self.replaces, self.places)

    @property
    def form_basis(self) -> str:
        """The same for a blank form, which is for whatever is being played when it is sent."""
        return form_basis(self.replaces)

    def played(self) -> Combatant:
        """Returns one copy as it would stand in a fight, with its pack filled."""
        return as_played(self.recruit, self.rules)


def form_basis(replaces: tuple[Replaced, ...] = ()) -> str:
    return _digest(replaces, ())


def saved_over(old: Sheet | None) -> tuple[Replaced, ...]:
    return (Replaced(f"your saved {old.name}", old.stats, old.notes),) if old else ()


async def look_at(
    services: Services, caller: Caller, purpose: Purpose, text: str, user_name: str
) -> Look | None:
    """Reads a text for its purpose, and refuses one that the caller could not use at all.

    Returns None for a quick roll's fighter that is a saved name, and so no stat line.
    """
    match purpose:
        case Adding():
            return await _adding(services, caller, purpose, text)
        case Joining():
            return await _joining(services, caller, purpose, text, user_name)
        case Editing():
            return await _editing(services, caller, purpose, text)
        case Saving():
            return await _saving(services, caller, purpose, text)
        case Rolling():
            return await _rolling(services, caller, purpose, text)


async def _adding(services: Services, caller: Caller, adding: Adding, text: str) -> Look:
    scene = await services.lookup.scene(caller, Scope.FIGHT)
    access = scene.access(Scope.FIGHT)
    bestiary = await services.stock.monsters(library_owners(scene.camp, caller.user_id), built_in())
    request = encounter.Add(bestiary, adding.name, text, adding.count, adding.side)
    request.resolve(access)
    recruit, reading = request.typed(access)
    return _whole(reading, access.rules, recruit)._replace(places=_places([scene]))


async def _joining(
    services: Services, caller: Caller, joining: Joining, text: str, user_name: str
) -> Look:
    at = Stamp.of_party(joining.party) if joining.party else None
    scenes = await services.lookup.scenes(caller, Scope.EITHER, at)
    rules = scenes[0].access(Scope.EITHER).rules
    reading = block(text, rules).reading()
    name = read_name(joining.name or reading.name or user_name)
    recruit = Recruit(name, reading.stats, PARTY, caller.user_id, notes=reading.notes)
    look = _whole(reading, rules, with_belongings(recruit))._replace(places=_places(scenes))
    replaces: tuple[Replaced, ...] = ()
    for scene in sorted(scenes, key=lambda scene: scene.party.number):
        access, member = scene.access(Scope.EITHER), scene.camp.namesake(name)
        is_free = member and not (member.is_slain or scene.camp.fights_of(member))
        if member and is_free and access.may_act_for(member):
            replaces += (Replaced(f"the party's {member.name}", _unhurt(member)),)
            look = look._replace(
                recruit=replace(recruit, stats=with_spells_of(member, recruit.stats)),
                remark=f"{member.name} keeps the XP, the gold and the pack that the party has.",
            )
    if joining.saves:
        own = await services.library.own(caller.user_id, "character")
        replaces += saved_over(own.get(fold(name)))
    return look._replace(replaces=replaces)


async def _editing(services: Services, caller: Caller, editing: Editing, text: str) -> Look:
    """Looks at an edit. Its line is the text as typed, since a whole one would change the rest."""
    request = encounter.Edit(editing.who, text, editing.side, editing.player)
    scenes = await services.lookup.scenes(caller, Scope.EITHER)
    scenes = [scene for scene in scenes if _can_edit(scene, request)] or scenes[:1]
    accesses = [ambush.access_to(scene.access(Scope.EITHER), editing.who) for scene in scenes]
    access = accesses[0]
    command = request.resolve(access).command
    assert isinstance(command, commands.Edit)
    everyone, changes = access.own(editing.who), block(text, access.rules)
    readings = encounter.readings_over(everyone, changes)
    first = next((each for each in everyone if readings[each.id].doubts), everyone[0])
    reading = readings[first.id]
    # Wounds are kept unless the edit gives them, so only then do they count as a change.
    replaces = tuple(
        Replaced(combatant.name, combatant.sheet if changes.gives_wounds else _unhurt(combatant))
        for each in accesses
        for combatant in each.own(editing.who)
    )
    recruit = Recruit(first.name, command.stats[first.id], first.side, notes=reading.notes)
    others = listed(each.name for each in everyone if each is not first)
    remark = f"The same change is made to {others}." if others else ""
    return Look(
        first.name, reading, access.rules, recruit, text, text, replaces, _places(scenes), remark
    )


async def _saving(services: Services, caller: Caller, saving: Saving, text: str) -> Look:
    name, rules = read_name(saving.name), await services.lookup.rules(caller)
    reading = block(text, rules).reading(name=name)
    side = PARTY if saving.shelf == "character" else MONSTERS
    recruit = Recruit(name, with_nature(name, reading.stats), side, notes=reading.notes)
    own = await services.library.own(caller.user_id, saving.shelf)
    look = _whole(reading, rules, with_belongings(recruit))
    return look._replace(replaces=saved_over(own.get(fold(name))))


async def _rolling(services: Services, caller: Caller, rolling: Rolling, text: str) -> Look | None:
    try:
        await services.lookup.access(caller)
    except NoFight:
        pass
    else:
        raise Refusal("That was for a quick roll, and a fight has begun here since.")
    characters = await services.library.own(caller.user_id, "character")
    bestiary = await services.library.readable(caller.user_id, "monster")
    rules = await services.lookup.rules(caller)
    if not (typed := typed_fighter(text, characters, bestiary, rules)):
        return None
    reading, count = typed
    name = reading.name or ("Attacker" if rolling.is_attacker else "Target")
    recruit = Recruit(read_name(name), reading.stats, MONSTERS, notes=reading.notes)
    look = _whole(reading, rules, recruit)
    heading = f"{count or ''} {name}: ".lstrip() if reading.name or count else ""
    # A quick roll keeps no notes.
    return look._replace(line=heading + stat_line(reading.stats), editable=heading + look.editable)


def _whole(reading: Reading, rules: RuleSet, recruit: Recruit) -> Look:
    """Returns the look of a text that describes a whole combatant."""
    tidy, unread = stat_line(reading.stats), set(map(fold, reading.ignored))
    line = [tidy, *(NOTE + note for note in reading.notes)]
    editable = [tidy, *(note if fold(note) in unread else NOTE + note for note in reading.notes)]
    return Look(recruit.name, reading, rules, recruit, "\n".join(line), "\n".join(editable))


def _can_edit(scene: Scene, request: encounter.Edit) -> bool:
    try:
        request.resolve(ambush.access_to(scene.access(Scope.EITHER), request.who))
    except Refusal:
        return False
    return True


def _unhurt(combatant: Combatant) -> Stats:
    return replace(combatant.sheet, hp=combatant.max_hp)


def _places(scenes: list[Scene]) -> tuple[tuple[int, int], ...]:
    return tuple(sorted((scene.fight_number, scene.party.number) for scene in scenes))


def _digest(replaces: tuple[Replaced, ...], places: tuple[tuple[int, int], ...]) -> str:
    return blake2s(msgspec.json.encode((replaces, places)), digest_size=8).hexdigest()
