"""A fight as one reader may see it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.combat import shields, slow, subduing
from bot.engine.combat.front import Front
from bot.engine.commands import Order, Stance
from bot.engine.conditions import Condition
from bot.engine.effects.wounds import is_spoiled
from bot.engine.encounter.opening import reaction_in
from bot.engine.events import Health
from bot.engine.magic import spells
from bot.engine.magic.slots import daily_powers
from bot.engine.rounds import briefing, orders, pace
from bot.engine.ruleset import RuleSet
from bot.engine.state import PARTY, Combatant, Fight, MoraleRoll, Place, Reminder
from bot.notation.stats import Stats
from bot.service.access import Access, Stamp
from bot.service.requests.ambush import marked
from bot.service.views.combat import AttackOffer, ShieldOffer, attack_offer, shield_offers
from bot.service.views.magic import AimOffer, PowerOffer, aim_offers, power_offers
from bot.service.views.secrets import Audience
from bot.service.views.stunts import StuntView, waiting_stunts

THE_GM = "the GM"


class CombatantView(Struct):
    id: int
    name: str
    side: str
    player: int | None
    health: Health
    out: str
    able: bool
    shield_uses: int
    foes: tuple[str, ...]
    conditions: tuple[Condition, ...]
    deed: str  # What it has done this round.
    parrying: str
    casting: bool
    spell: str | None
    spoiled: bool
    order: str | None
    kind: str
    power_uses: int | None  # How often its weapons can still be used with `power`.
    daily_powers: dict[str, int]
    stats: Stats | None
    notes: tuple[str, ...]
    acts: bool  # This is its step.
    strikes_last: bool  # Its held order is for a slow weapon.
    is_subduing: bool
    is_behind: bool  # Others fill the front, so the party cannot reach it in melee.


@dataclass(slots=True)
class FightView:
    at: Stamp
    title: str
    rules: RuleSet
    distance: str
    reaction: str | None
    surprised: str
    round: int
    order: tuple[Place, ...]
    acting: str | None
    sides: list[str]
    fighting: list[str]
    combatants: list[CombatantView]
    ended: bool
    aims: list[AimOffer]
    stunts: list[StuntView]
    shields: Callable[[], list[ShieldOffer]]  # Worked out once, and only if it is asked for.
    declaring: bool
    decided: bool
    stances: dict[str, Stance]
    front: int | None
    fallen_to_answer: list[str]
    awaited: list[str]  # The GM's combatants are one name.
    mentioned: list[int]  # The users whom the tracker mentions.
    foes: set[str]  # The sides that the acting side may attack.
    hidden: list[CombatantView]  # Empty for all but the GM.
    notes: tuple[str, ...]
    powers: list[PowerOffer]  # This and the next two are for the GM alone, too.
    morale_rolls: tuple[MoraleRoll, ...]
    reminders: list[Reminder]
    attacks: Callable[[], AttackOffer]  # Worked out only if it is asked for.
    choices: tuple[str, ...]  # Those that the party has made before initiative.
    steps: list[str]  # Whose step is open, and whose are still to come.
    is_all_seated: bool = False  # Nobody more is expected to join.

    @property
    def begun(self) -> bool:
        return bool(self.at.step)


def view_of(
    number: int, fight: Fight, rules: RuleSet, audience: Audience, with_stats: bool = False
) -> FightView:
    held, fighting = orders.held_orders(fight), fight.contending_sides()
    places = Front(fight)

    def seen(combatant: Combatant) -> CombatantView:
        known, order = audience.knows(combatant), held.get(combatant.id)
        spoiled = is_spoiled(combatant, rules.options)
        casting = combatant.casting
        is_spell_known = casting and (known or casting.is_safe)
        return CombatantView(
            id=combatant.id,
            name=combatant.name,
            side=combatant.side,
            player=combatant.player,
            health=audience.health(Health.of(combatant)),
            out=combatant.out,
            able=combatant.able,
            shield_uses=len(shields.uses_left(rules, combatant)) if known else 0,
            foes=tuple([foe.name for foe in fight.by_ids(sorted(combatant.foes))]),
            conditions=combatant.conditions,
            deed=_deed(combatant),
            parrying=_parrying(fight, combatant),
            casting=bool(casting and not casting.is_told),
            spell=spells.spell_of(combatant).name if is_spell_known else None,
            spoiled=spoiled,
            order=_order(fight, order) if order and known else None,
            kind=combatant.kind,
            power_uses=rules.power_uses(combatant) if known else None,
            daily_powers=daily_powers(combatant) if known else {},
            stats=combatant.sheet if known and with_stats else None,
            notes=combatant.notes if known and with_stats else (),
            acts=fight.acts(combatant),
            strikes_last=known and slow.is_slow(order),
            is_subduing=subduing.subdues(fight, combatant) if known else combatant.is_subduing,
            is_behind=places.is_behind(combatant),
        )

    placed = [place.side for place in fight.order]
    present = fight.sides()
    sides = [side for side in dict.fromkeys(placed + present) if side in present]
    return FightView(
        at=Stamp(number, fight.step),
        title=fight.title,
        rules=rules,
        distance=fight.distance,
        reaction=f"{fight.reaction}, {reaction_in(fight)}" if audience.sees_all else None,
        surprised=fight.surprised if fight.round == 0 else "",
        round=fight.round,
        order=fight.order,
        acting=fight.acting,
        sides=sides,
        fighting=[side for side in sides if side in fighting],
        combatants=[seen(each) for each in fight.combatants.values()],
        ended=fight.ended,
        aims=aim_offers(fight, audience) if fight.step else [],
        stunts=waiting_stunts(fight),
        shields=cache(lambda: shield_offers(fight, rules, fight.hits, audience)),
        declaring=fight.declaring,
        decided=bool(fight.step) and fight.is_decided(),
        stances=fight.stances,
        front=fight.front,
        fallen_to_answer=[each.name for each in fight.fallen_to_answer()],
        awaited=[
            *dict.fromkeys(
                each.name if each.player else THE_GM for each in pace.awaited(fight, rules)
            )
        ],
        mentioned=_mentioned(fight, rules),
        foes={side for side in sides if fight.are_foes(side, fight.acting or PARTY)},
        hidden=_hidden(fight, rules, audience),
        notes=fight.room_notes if audience.is_gm else (),
        powers=power_offers(fight, rules) if audience.is_gm else [],
        morale_rolls=fight.morale_rolls if audience.is_gm else (),
        reminders=briefing.reminders(fight) if audience.is_gm else [],
        attacks=lambda: attack_offer(fight, rules, audience),
        choices=fight.choices,
        steps=_steps(fight, fighting),
    )


def _mentioned(fight: Fight, rules: RuleSet) -> list[int]:
    """Returns the players who are awaited or newly hurt, and the GMs once they are pinged."""
    characters = [*pace.awaited_characters(fight, rules), *pace.newly_hurt(fight, rules)]
    users = [*(each.player for each in characters), *(fight.gms() if fight.mentions_gm else ())]
    return [user for user in dict.fromkeys(users) if user]


class WaitView(NamedTuple):
    characters: list[str]  # With none, the fight waits for the GM.
    since: int


def wait_of(access: Access) -> WaitView | None:
    """Returns whom a fight waits for and since when, or None if it has not begun."""
    fight = access.fight
    if not fight.step:
        return None
    characters = [each.name for each in pace.awaited_characters(fight, access.rules)]
    return WaitView(characters, fight.wait.since if fight.wait else access.last_change)


def is_all_seated(camp: Fight, fight: Fight) -> bool:
    """Is every player's character who could come in the fight?

    Until a party has begun to play, there is no telling who else is at the table.
    """
    seated = {each.member for each in fight.combatants.values()}
    expected = [each for each in camp.combatants.values() if each.player and camp.goes_along(each)]
    living = {each.player for each in expected if not each.is_slain}
    return (
        camp.is_closed
        and bool(expected)
        and all(each.player in living if each.is_slain else each.id in seated for each in expected)
    )


def _steps(fight: Fight, fighting: set[str]) -> list[str]:
    if not (places := fight.places_left()):
        return []
    able = [each for each in fight.combatants.values() if each.able and each.side in fighting]
    later = (place for place in places[1:] if any(map(place.holds, able)))
    return [place.called for place in (places[0], *later)]


def _hidden(fight: Fight, rules: RuleSet, audience: Audience) -> list[CombatantView]:
    """Returns the hidden for the GM alone, under names that tell them from those in sight."""
    if not (fight.ambush and audience.is_gm):
        return []
    own = fight.ambush.combatants
    named = {each.id: replace(each, side=own[each.id].side) for each in marked(fight)}
    return view_of(0, replace(fight.ambush, combatants=named), rules, audience, True).combatants


def look_alikes(combatants: list[CombatantView]) -> list[list[CombatantView]]:
    """Groups monsters of one side and kind that have the same word for health and conditions.

    Those behind the front are apart from those at it. A player's character is always by itself.
    """
    groups: dict[object, list[CombatantView]] = {}
    for combatant in combatants:
        looks = combatant.side, combatant.kind, combatant.health.word, combatant.conditions
        groups.setdefault(
            combatant.id if combatant.player else (looks, combatant.is_behind), []
        ).append(combatant)
    return list(groups.values())


def _order(fight: Fight, order: Order) -> str:
    words = orders.describe(fight, order)
    return f"{words} (gone: pick another)" if slow.has_lost_its_target(fight, order) else words


def _deed(combatant: Combatant) -> str:
    if combatant.retreated:
        return "retreated"
    if (combatant.attacked and not combatant.busy) or combatant.has_fought_its_foes:
        return "fought"
    return combatant.busy_deed if combatant.busy else "shot" if combatant.shot else ""


def _parrying(fight: Fight, combatant: Combatant) -> str:
    if combatant.parry is None:
        return "gives up next attack" if combatant.attacks_owed else ""
    allies = fight.by_ids([combatant.parry.ally] if combatant.parry.ally else [])
    return f"parrying, covering {allies[0].name}" if allies else "parrying"
