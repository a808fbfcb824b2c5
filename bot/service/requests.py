"""What users type and click, checked for permission and turned into the engine's commands."""

import re
from typing import NamedTuple

from bot import limits
from bot.engine import commands
from bot.engine.commands import ORDINARY, How, Ids, Situation
from bot.engine.conditions import KNOWN, OUT, usual_condition
from bot.engine.rolls import Kind
from bot.engine.shields import answerable
from bot.engine.state import Combatant
from bot.engine.weapons import choose
from bot.errors import AgainstTheRules, NotAllowed, Unreadable, quoted
from bot.notation.expression import read_amount
from bot.notation.statline import read_stats
from bot.notation.stats import CASTERS
from bot.notation.text import fold, nearest, one_line, plain, read_name
from bot.service.seat import Seat, Who
from bot.storage.database import Write


class Request(NamedTuple):
    """A command, with what its giver should be told and anything that must commit with it."""

    command: commands.Command
    remarks: tuple[str, ...] = ()
    also: tuple[Write, ...] = ()


class Strike(NamedTuple):
    """The options of /melee, /shoot and /odds."""

    kind: Kind
    target: Who | None = None
    attacker: Who | None = None
    weapon: str | None = None
    situation: Situation = ORDINARY
    force: bool = False


def _ids(combatants: list[Combatant]) -> Ids:
    return tuple(each.id for each in combatants)


def initiative(seat: Seat) -> Request:
    if not seat.is_gm and not seat.mine():
        raise NotAllowed("Only someone in the fight can roll initiative. Press Join first.")
    return Request(commands.Initiative())


def next_step(seat: Seat) -> Request:
    seat.require_gm("close a step", "Tell them when you are done.")
    return Request(commands.Next())


def all_attack(seat: Seat) -> Request:
    seat.require_gm("order All attack", "Pick your own target under Melee… or Shoot…")
    return Request(commands.AllAttack(_ids(seat.mine())))


def attack(seat: Seat, strike: Strike) -> Request:
    if strike.force:
        seat.require_gm("force a roll", "Leave force out.")
    targets = seat.find(strike.target) if strike.target else []

    def suits(each: Combatant) -> bool:
        if not targets:
            return any(foe not in each.fought for foe in each.foes)
        free = strike.kind == "melee" or not (each.foes or choose(each, "missile") is None)
        return free and any(target.side != each.side for target in targets)

    attackers = seat.actors(strike.attacker, suits)
    weapon = one_line(strike.weapon or "")[: limits.STAT_LINE.most]
    return Request(
        commands.Attack(
            strike.kind, _ids(attackers), _ids(targets), weapon, strike.situation, strike.force
        )
    )


def retreat(seat: Seat, who: Who | None, how: How) -> Request:
    if how == "free":
        seat.require_gm("part fighters without dice", "Choose fighting or flee.")
    return Request(commands.Retreat(_ids(seat.actors(who, lambda each: each.foes)), how))


def parry(seat: Seat, who: Who | None, ally: str | None) -> Request:
    seat.rules.admit_parry(None, None)
    parriers = seat.actors(who, lambda each: not each.parry)
    return Request(commands.Parry(_ids(parriers), seat.one(ally).id if ally else None))


def cast(seat: Seat, spell: str, caster: Who | None) -> Request:
    casters = seat.actors(caster, lambda each: each.stats.calling in CASTERS)
    return Request(commands.Cast(_ids(casters), read_name(spell, limits.TITLE)))


def cancel(seat: Seat, who: Who | None) -> Request:
    waiting = {actor for order in seat.fight.held for actor in order.who}
    actors = seat.actors(who, lambda each: each.id in waiting or each.spell)
    return Request(commands.Cancel(_ids(actors)))


def shield(seat: Seat, who: Who | None, hit: str | None) -> Request:
    if not hit:
        struck = [each.victim for each, _ in answerable(seat.fight, seat.rules, seat.fight.hits)]
        if seat.is_gm and not who and struck and not set(struck) & set(_ids(seat.mine())):
            who = (struck[-1],)
        return Request(commands.Shield(_ids(seat.actors(who, lambda each: each.id in struck))))
    victims = seat.own(who) if who else filter(seat.may_act_for, seat.fight.combatants.values())
    typed, mine = fold(hit).lstrip("#"), {each.id for each in victims}
    numbered = [each for each in seat.fight.hits if str(each.id) == typed and not who]
    named = [
        each
        for each in seat.fight.hits
        if each.victim in mine and typed in (str(each.id), fold(each.attacker))
    ]
    for found in numbered + named:
        return Request(commands.Shield(_ids(seat.own((found.victim,))), found.id))
    raise AgainstTheRules(
        "That hit is not open. A hit can be answered once, in its own step or the next."
    )


def change_hp(seat: Seat, who: str, change: str, half: str | None) -> Request:
    everyone, halved = seat.own(who), seat.own(half) if half else []
    typed = one_line(plain(change))
    parts = re.fullmatch(r"([-+=]) ?(.+)", typed)
    if not parts:
        amount = read_amount(typed)
        raise Unreadable(
            f"Is {quoted(typed)} damage or healing? Write -{amount} for damage, "
            f"+{amount} to heal, or ={amount} to set the hit points."
        )
    sign, amount = parts[1], read_amount(parts[2])
    return Request(commands.ChangeHp(_ids(everyone), sign, amount, _ids(halved)))  # type: ignore[arg-type]


def add_condition(
    seat: Seat, who: str, name: str, rounds: int | None, prowess: int | None, defense: int | None
) -> Request:
    everyone, usual, remark = seat.own(who), usual_condition(read_name(name)), ""
    if any(each.condition_among(OUT) == usual.name for each in everyone):
        seat.require_gm("bring someone back into the fight")
    if usual.name not in KNOWN and not (prowess or defense):
        near = nearest(usual.name, KNOWN, cutoff=0.75)
        remark = f"That is only a note. Did you mean {near[0]}?" if near else ""
    try:
        seat.rules.admit_situation(Situation(prowess=usual.prowess or None))
    except AgainstTheRules as refusal:
        remark = f"Here it is only a note. {refusal}"
    command = commands.AddCondition(_ids(everyone), usual.name, rounds, prowess, defense)
    return Request(command, (remark,))


def remove_condition(seat: Seat, who: str, name: str) -> Request:
    everyone, name = seat.own(who, lambda each: each.hp > 0), read_name(name)
    if any(each.condition_among(OUT).startswith(fold(name)) for each in everyone):
        seat.require_gm("bring someone back into the fight")
    return Request(commands.RemoveCondition(_ids(everyone), name))


def edit(seat: Seat, who: str, stats: str | None, side: str | None, player: int | None) -> Request:
    everyone = seat.own(who)
    if not (stats or side or player):
        raise Unreadable("Say what to change: give stats, a side or a player.")
    if side:
        seat.require_gm("move a combatant to another side")
    readings = {each.id: read_stats(stats, each.sheet) for each in everyone if stats}
    changed = {each.id: readings[each.id].stats if stats else each.sheet for each in everyone}
    remarks = tuple({reading.remark for reading in readings.values()})
    return Request(commands.Edit(changed, read_name(side) if side else None, player), remarks)


def remove(seat: Seat, who: str) -> Request:
    return Request(commands.Remove(_ids(seat.own(who, prefer=bool))))


def hand_over(seat: Seat, user_id: int) -> Request:
    if not seat.caller.manages_channel and not seat.is_gm:
        raise NotAllowed("Only the GM, or someone with Manage Channels, can hand the fight over.")
    return Request(commands.HandOver(user_id))


def end(seat: Seat) -> Request:
    if not seat.caller.manages_channel and not seat.is_abandoned:
        seat.require_gm(
            "end the fight", "So can someone with Manage Channels, or anyone after 30 idle days."
        )
    return Request(commands.End())
