"""A party as one reader may see it."""

from typing import NamedTuple

import msgspec

from bot.engine.actions.camp import next_level, xp_needed
from bot.engine.conditions import Condition
from bot.engine.events import Health
from bot.engine.ruleset import RuleSet
from bot.engine.slots import daily_powers, empty_slots, spells_left, spells_of_level, uncast
from bot.engine.state import Combatant
from bot.notation.pack import Pack
from bot.notation.spells import read_spell
from bot.notation.stats import Stats
from bot.notation.tidy import class_text, stat_line
from bot.service.access import Access, Who
from bot.service.views.secrets import Reader


class EmptySlots(NamedTuple):
    level: int
    free: int
    spells: list[str]  # Those that could fill them.


class MemberView(NamedTuple):
    id: int
    name: str
    player: int | None
    level: int | None
    calling: str  # Empty where it is secret.
    health: Health
    conditions: tuple[Condition, ...]
    xp: int | None
    xp_needed: int | None
    next_level: int | None
    gold: int
    spells: str  # Those that are left today.
    daily_powers: dict[str, int]
    stats: Stats | None
    notes: tuple[str, ...]
    pack: Pack | None
    to_memorize: list[EmptySlots]  # This and the next are only on a whole sheet.
    to_forget: list[str]


class PartyView(NamedTuple):
    number: int
    gm: int | None
    rules: RuleSet
    members: list[MemberView]
    is_exploring: bool = False
    turn: int = 0
    light: int = 0
    at_home: tuple[int, ...] = ()

    def as_json(self) -> bytes:
        """What is secret is left out."""
        members = (
            {"name": each.name, "level": each.level, "health": each.health.word}
            | {"hp": each.health.hp, "max_hp": each.health.max_hp, "xp": each.xp, "gold": each.gold}
            | {"conditions": [condition.name for condition in each.conditions]}
            | {"stats": each.stats and stat_line(each.stats)}
            | {"pack": None if each.pack is None else {one.name: one.count for one in each.pack}}
            for each in self.members
        )
        known = [
            {key: value for key, value in each.items() if value is not None} for each in members
        ]
        party = {"format": 1, "members": known, "turn": self.turn, "light": self.light}
        return msgspec.json.format(msgspec.json.encode(party))


def party_view(number: int, access: Access, is_private: bool, who: Who | None = None) -> PartyView:
    """`who` is for whole sheets, which only their player and the GM may ask for."""
    camp, options = access.fight, access.rules.options
    reader = Reader.of(camp, options, access.caller.user_id if is_private else None)

    def seen(each: Combatant) -> MemberView:
        known = reader.knows(each)
        return MemberView(
            id=each.id,
            name=each.name,
            player=each.player,
            level=each.stats.level if known else None,
            calling=class_text(each.stats) if known else "",
            health=reader.health(Health.of(each)),
            conditions=each.conditions,
            xp=each.xp if known else None,
            xp_needed=xp_needed(each, options) if known else None,
            next_level=next_level(each, options) if known else None,
            gold=each.gold,
            spells=spells_left(each) if known else "",
            daily_powers=daily_powers(each) if known else {},
            stats=each.sheet if known else None,
            notes=each.notes if known else (),
            pack=each.pack if known else None,
            to_memorize=_to_memorize(each) if who and not each.lifeless else [],
            to_forget=_to_forget(each) if who and not each.lifeless else [],
        )

    members = access.own(who, prefer=bool) if who else camp.combatants.values()
    view = PartyView(number, camp.gm, access.rules, [seen(each) for each in members])
    if not (out := camp.expedition):
        return view
    return view._replace(is_exploring=True, turn=out.turn, light=out.light, at_home=out.at_home)


def _to_memorize(member: Combatant) -> list[EmptySlots]:
    slots = empty_slots(member).items()
    found = (EmptySlots(level, free, spells_of_level(member, level)) for level, free in slots)
    return [each for each in found if each.free and each.spells]


def _to_forget(member: Combatant) -> list[str]:
    """One with no slots could not memorize a spell again, so it forgets none."""
    names = uncast(member) if empty_slots(member) else []
    return list(dict.fromkeys(read_spell(each).name for each in names))
