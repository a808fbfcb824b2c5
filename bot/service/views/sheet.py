"""A character's whole sheet, and what its player can do from it between fights."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.engine import commands
from bot.engine.commands import Recruit
from bot.engine.conditions import MUTE
from bot.engine.events import Health
from bot.engine.magic import slots
from bot.engine.pack import using
from bot.engine.pack.items import Usable, ready_items
from bot.engine.party.camp import next_level, xp_needed
from bot.engine.ruleset import RuleSet
from bot.engine.state import PARTY, Combatant, Fight
from bot.errors import Refusal
from bot.notation.item_text import distinct_name
from bot.notation.sheet import Sheet
from bot.notation.spells import read_spell, spell_key
from bot.notation.stats import Effect
from bot.service.access import Access, Who
from bot.service.caller import Caller
from bot.service.carried import with_belongings
from bot.service.requests.magic import works_between_fights
from bot.service.requests.privilege import try_out
from bot.service.requests.request import Scope
from bot.service.scene import FightScene, Scene
from bot.service.views.magic import Choice, item_targets, target_choices
from bot.service.views.secrets import Audience


class EmptySlots(NamedTuple):
    level: int
    free: int
    spells: list[str]  # Those that could fill them.


class Feat(NamedTuple):
    """A spell, a power or an item that a member has ready."""

    kind: Literal["spell", "power", "item"]
    name: str  # As its request takes it.
    label: str
    left: int | None  # None if it has no count of its own.
    effect: Effect | None  # None if it takes no target.
    item: Usable | None = None

    @property
    def key(self) -> str:
        return f"{self.kind} {self.name}"


class Targets(NamedTuple):
    choices: list[Choice]
    takes_one: bool
    health: dict[str, Health]  # That of each member, by the value of its choice.


class SheetView(NamedTuple):
    party: int
    member: Combatant  # As the camp has it.
    present: Combatant  # As it stands in the channel's fight if it is there, or else the same.
    rules: RuleSet
    xp_needed: int | None
    next_level: int | None
    is_in_a_fight: bool  # It is in one, or its party has one running in this channel.
    feats: list[Feat]
    to_memorize: list[EmptySlots]
    to_forget: list[str]


def as_played(recruit: Recruit, rules: RuleSet) -> Combatant:
    """Returns one copy of a recruit as it would stand in a fight, with its pack filled."""
    stats = replace(recruit.stats, hp_each=())
    recruit = replace(recruit, name="Someone", stats=stats, count=None)
    scratch = Access(Caller(0, 0, 0, 0), Fight("", 0, rules.name), rules)
    (combatant,) = try_out(scratch, commands.Add((recruit,))).combatants.values()
    return combatant


def saved_as_played(sheet: Sheet, rules: RuleSet) -> Combatant:
    recruit = Recruit(sheet.name, sheet.stats, PARTY, notes=sheet.notes)
    return as_played(with_belongings(recruit), rules)


def sheet_views(scene: Scene, who: Who) -> list[SheetView]:
    """Returns the sheets of those named. Only their player and the GM may see them."""
    access = scene.access(Scope.PARTY)
    camp, options = access.fight, access.rules.options
    fighters = scene.fight.combatants.values() if isinstance(scene, FightScene) else ()
    seated = {each.member: each for each in fighters}

    def seen(member: Combatant) -> SheetView:
        is_in_a_fight = isinstance(scene, FightScene) or bool(camp.fights_of(member))
        return SheetView(
            party=scene.party.number,
            member=member,
            present=seated.get(member.id, member),
            rules=access.rules,
            xp_needed=xp_needed(member, options),
            next_level=next_level(member, options),
            is_in_a_fight=is_in_a_fight,
            feats=[] if is_in_a_fight else _feats(camp, member),
            to_memorize=[] if member.lifeless else _to_memorize(member),
            to_forget=[] if member.lifeless else _to_forget(member),
        )

    return [seen(member) for member in access.own(who, prefer=bool)]


def targets_of(access: Access, user: Combatant, feat: Feat) -> Targets:
    """Returns whom a feat can be aimed at, with the hurt first if it heals."""
    camp, effect = access.fight, feat.effect
    if feat.item:
        choices, takes_one = item_targets(camp, user, feat.item)
    elif effect:
        choices, takes_one = target_choices(camp, user, effect), effect.takes_one
    else:
        choices, takes_one = [], False
    audience = Audience.of(camp, access.rules.options, access.caller.user_id)
    members = {str(member.id): member for member in camp.combatants.values()}
    health = {key: audience.health(Health.of(member)) for key, member in members.items()}
    if effect and effect.heals:
        hurt = {key for key, left in health.items() if (left.hp or 0) < (left.max_hp or 0)}
        choices.sort(key=lambda choice: choice.value not in hurt)
    return Targets(choices, takes_one, health)


def _feats(camp: Fight, member: Combatant) -> list[Feat]:
    """Returns all that a member could cast or use just now."""
    if not member.able:
        return []
    feats = [*_spells(member), *_powers(member), *_items(camp, member)]
    beside = (each for each in camp.combatants.values() if each.is_slain)
    has_dead = any(camp.goes_along(each) == camp.goes_along(member) for each in beside)
    return [feat for feat in feats if has_dead or not (feat.effect and feat.effect.raises)]


def _spells(caster: Combatant) -> Iterator[Feat]:
    if caster.condition_among(MUTE) or (caster.casting and caster.casting.waits):
        return
    uncast = [spell_key(each) for each in slots.uncast(caster)]
    for name in slots.castable(caster):
        spell = read_spell(name)
        effect = spell.effect or spell.note  # One that the GM applies leaves its name on a target.
        aimed = None if effect and effect.on_caster else effect
        yield Feat("spell", name, spell.name, uncast.count(spell_key(name)) or None, aimed)


def _powers(user: Combatant) -> Iterator[Feat]:
    for power in filter(works_between_fights, slots.ready_powers(user)):
        yield Feat("power", power.name, power.name, slots.uses_left(user, power), power.effect)


def _items(camp: Fight, user: Combatant) -> Iterator[Feat]:
    for item in ready_items(user):
        with suppress(Refusal):
            using.admit(camp, user, item, ())
            name = distinct_name(item.stack, user.pack)
            yield Feat("item", name, name, item.stack.uses, item.effect, item)


def _to_memorize(member: Combatant) -> list[EmptySlots]:
    found = (
        EmptySlots(level, free, slots.spells_of_level(member, level))
        for level, free in slots.empty_slots(member).items()
    )
    return [each for each in found if each.free and each.spells]


def _to_forget(member: Combatant) -> list[str]:
    """Returns the uncast spells that a member could forget.

    One with no slots could not memorize a spell again, so it forgets none.
    """
    names = slots.uncast(member) if slots.empty_slots(member) else []
    return list(dict.fromkeys(read_spell(each).name for each in names))
