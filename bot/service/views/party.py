"""A party as one reader may see it."""

from typing import NamedTuple

import msgspec

from bot.engine.conditions import Condition
from bot.engine.dungeon.turns import light_left
from bot.engine.events import Health
from bot.engine.magic.slots import daily_powers, spells_left
from bot.engine.party.camp import next_level, xp_needed
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant, Spoils
from bot.notation.coins import GP
from bot.notation.pack import Pack
from bot.notation.stats import Stats
from bot.notation.tidy import class_text, stat_line
from bot.service.access import Access, Who
from bot.service.views.secrets import Audience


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
    money: int
    spells: str  # Those that are left today.
    daily_powers: dict[str, int]
    stats: Stats | None
    pack: Pack | None


class PartyView(NamedTuple):
    number: int
    gm: int | None
    co_gms: tuple[int, ...]
    rules: RuleSet
    members: list[MemberView]
    purse: int = 0
    spoils: tuple[Spoils, ...] = ()  # The latest fight whose XP still waits, if there is one.
    is_exploring: bool = False
    turn: int = 0
    light: int = 0
    at_home: tuple[int, ...] = ()

    def as_json(self) -> bytes:
        """Returns the party as JSON, leaving out what is secret."""
        members = (
            {"name": member.name, "level": member.level, "health": member.health.word}
            | {
                "hp": member.health.hp,
                "max_hp": member.health.max_hp,
                "xp": member.xp,
                "gold": member.money // GP,
                "copper": member.money % GP or None,
            }
            | {"conditions": [condition.name for condition in member.conditions]}
            | {"stats": member.stats and stat_line(member.stats)}
            | {"pack": None if member.pack is None else _counts(member.pack)}
            for member in self.members
        )
        known = [
            {key: value for key, value in member.items() if value is not None} for member in members
        ]
        party = {"format": 1, "members": known, "turn": self.turn, "light": self.light}
        party["purse"], party["purse_copper"] = divmod(self.purse, GP)
        return msgspec.json.format(msgspec.json.encode(party))


def party_view(number: int, access: Access, is_private: bool, who: Who | None = None) -> PartyView:
    """Returns the party as the caller may see it in private, or else as the whole channel may.

    `who` narrows it to some members, which only their player and the GM may do.
    """
    camp, options = access.fight, access.rules.options
    audience = Audience.of(camp, options, access.caller.user_id if is_private else None)

    def seen(member: Combatant) -> MemberView:
        known = audience.knows(member)
        return MemberView(
            id=member.id,
            name=member.name,
            player=member.player,
            level=member.stats.level if known else None,
            calling=class_text(member.stats) if known else "",
            health=audience.health(Health.of(member)),
            conditions=member.conditions,
            xp=member.xp if known else None,
            xp_needed=xp_needed(member, options) if known else None,
            next_level=next_level(member, options) if known else None,
            money=member.money,
            spells=spells_left(member) if known else "",
            daily_powers=daily_powers(member) if known else {},
            stats=member.sheet if known else None,
            pack=member.pack if known else None,
        )

    members = list(map(seen, access.own(who, prefer=bool) if who else camp.combatants.values()))
    view = PartyView(
        number, camp.gm, camp.co_gms, access.rules, members, camp.purse, camp.spoils[-1:]
    )
    if not (out := camp.expedition):
        return view
    return view._replace(
        is_exploring=True, turn=out.turn, light=light_left(camp), at_home=out.at_home
    )


def _counts(pack: Pack) -> dict[str, int]:
    """Returns how many there are under each name. Wands are counted by their charges."""
    counts: dict[str, int] = {}
    for stack in pack:
        each = 1 if stack.item.charges is None else stack.item.charges
        counts[stack.name] = counts.get(stack.name, 0) + stack.count * each
    return counts
