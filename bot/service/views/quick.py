"""Quick rolls and odds. With no fight running, two stat lines meet in one that is thrown away."""

import dataclasses
from itertools import cycle
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.engine import commands, events
from bot.engine.combat.attacks import hostile
from bot.engine.ruleset import RuleSet
from bot.engine.state import MONSTERS, PARTY, Combatant, Fight, Place
from bot.engine.step import step
from bot.errors import AgainstTheRules, NotAllowed, Refusal, Unreadable
from bot.notation.dice import Dice
from bot.notation.expression import roll_amount
from bot.notation.meeting import counted
from bot.notation.statline import split_name
from bot.notation.stats import UNARMORED, HitDice, Stats
from bot.notation.text import one_line, read_name
from bot.rules import rules_for
from bot.rules.odds import Odds, odds
from bot.service.access import Access, NoFight
from bot.service.caller import Caller
from bot.service.lanes import in_lane
from bot.service.library import Library, Sheets, block, find_sheet, named_sheet
from bot.service.requests.ambush import as_if_revealed
from bot.service.requests.combat import Attack, Shield
from bot.service.requests.request import ids
from bot.service.views.combat import shield_offers
from bot.service.views.lookup import Lookup
from bot.service.views.secrets import Audience
from bot.service.write.report import Report

# With no hit points given, nobody can be slain, and nothing is said of what is left.
_UNCOUNTED = 10**12
# A player's odds take a monster to have these stats, until a roll has shown its kind.
_STAND_IN = Stats(hit_dice=HitDice(1), ac=UNARMORED)


class Quick:
    def __init__(self, lookup: Lookup, library: Library, dice: Dice) -> None:
        self._lookup = lookup
        self._library = library
        self._dice = dice

    async def roll(self, caller: Caller, strike: Attack) -> tuple[Report, Access]:
        """Rolls an attack outside any fight, and stores nothing.

        Returns the report, and the unstored fight in which a shield could still answer a hit.
        """
        access, strike, remarks = await self._meeting(caller, strike)
        fight, targets = access.fight, access.fight.members(MONSTERS)
        if strike.kind == "melee" and len(targets) > len(attackers := fight.members(PARTY)):
            # Everyone is in the melee, so that one fighter against three rolls against each.
            for target, attacker in zip(targets, cycle(attackers)):
                fight.engage(target, attacker)
            strike = dataclasses.replace(strike, target=None)
        report, after = self._run(access, strike)
        report.remarks = remarks
        return report, after

    def shield(self, access: Access, hit: int) -> tuple[Report, Access]:
        return self._run(access, Shield(None, str(hit)))

    def _run(self, access: Access, request: Attack | Shield) -> tuple[Report, Access]:
        command = request.resolve(access).command
        fight, happened = step(access.fight, command, access.rules, self._dice)
        for event in happened:
            is_told = isinstance(event, events.Attacked | events.Shielded)
            if is_told and event.health and event.health.secret:  # type: ignore[union-attr]
                event.health = None  # type: ignore[union-attr]
        shown = Audience(sees_all=False).events(happened)
        report = Report(f"Quick {request.action.lower()}", shown, access.rules)
        if isinstance(command, commands.Attack):
            report.shields = shield_offers(fight, access.rules, fight.hits)
        return report, Access(access.caller, fight, access.rules)

    async def reaction(self, caller: Caller, modifier: int) -> Report:
        """Rolls a reaction for a GM with no fight or party here, and stores nothing."""
        rules = await self._lookup.rules(caller)
        _, happened = step(
            Fight("", caller.user_id, rules.name), commands.React(modifier), rules, self._dice
        )
        return Report("Reaction", [], rules, happened)

    async def odds(
        self, caller: Caller, strike: Attack
    ) -> tuple[list[Odds], RuleSet, tuple[str, ...]]:
        """Returns an attack's odds, the rules that they are under, and any remarks on them."""
        remarks: tuple[str, ...] = ()
        try:
            access = await self._lookup.access(caller)
        except NoFight:
            access, strike, remarks = await self._meeting(caller, strike)
        access, strike = as_if_revealed(access, strike)
        attack, fight = supposed(access, strike), as_known(access)
        if (
            strike.attacker
            and len(group := access.find(strike.attacker, lambda attacker: attacker.able)) > 1
        ):
            remarks += (f"{group[0].name} stands for the group of attackers.",)
        if len(attack.targets) > 1:
            remarks += (
                f"{fight.combatants[attack.targets[0]].name} stands for the group of targets.",
            )
        found = await in_lane("odds", odds, fight, access.rules, attack)
        audience = Audience.of(fight, access.rules.options, caller.user_id)
        unknown = {each.name for each in fight.combatants.values() if not audience.knows(each)}
        found = [
            pairing._replace(
                is_vague=pairing.attacker in unknown, may_be_proof=pairing.defender in unknown
            )
            for pairing in found
        ]
        return found, access.rules, remarks + _guesses_stated(access, fight, attack)

    async def _meeting(
        self, caller: Caller, strike: Attack
    ) -> tuple[Access, Attack, tuple[str, ...]]:
        characters = await self._library.own(caller.user_id, "character")
        bestiary = await self._library.readable(caller.user_id, "monster")
        attacker = strike.attacker or (next(iter(characters)) if len(characters) == 1 else None)
        if not isinstance(attacker, str) or not isinstance(strike.target, str):
            raise Refusal(
                "No fight is running here. Open one with /encounter start, or for a quick roll "
                "give both attacker and target, each a stat line or a saved name."
            )
        options = await self._lookup.options(caller)
        fight = Fight(
            "", caller.user_id, options.system, order=(Place(PARTY),), acting=PARTY, step=1
        )
        rules, remarks = rules_for(options), list[str]()
        for text, role, side in (
            (attacker, "Attacker", PARTY),
            (strike.target, "Target", MONSTERS),
        ):
            remarks += _enter(
                fight, role, side, *_group(text, characters, bestiary, rules, self._dice), rules
            )
        access = Access(caller, fight, rules)
        return (
            access,
            dataclasses.replace(
                strike, attacker=ids(fight.members(PARTY)), target=ids(fight.members(MONSTERS))
            ),
            tuple(remarks),
        )


def guesses(access: Access) -> dict[int, Combatant | None]:
    """Maps each secret combatant that has not rolled to one of its kind that has, or to None.

    No roll has shown the caller its numbers, so the other's stand for them. They are used even if
    the two differ, since to say that they do would give it away.
    """
    audience = Audience.of(access.fight, access.rules.options, access.caller.user_id)
    secret = [each for each in access.fight.combatants.values() if not audience.knows(each)]
    shown = {each.kind: each for each in reversed(secret) if each.has_rolled}
    return {each.id: shown.get(each.kind) for each in secret if not each.has_rolled}


def stand_in(rules: RuleSet) -> str:
    return f"a stand-in ({rules.line(_STAND_IN)})"


def as_known(access: Access) -> Fight:
    """Returns a copy of the fight for the caller's odds, with only what the caller could know.

    Of the GM's combatants, a player knows only what rolls have shown. They strike one plain blow,
    and have no specials.
    """
    fight = access.fight.copy()
    audience = Audience.of(fight, access.rules.options, access.caller.user_id)
    for guessed, model in guesses(access).items():
        fight.combatants[guessed].stats = model.stats if model else _STAND_IN
    for combatant in fight.combatants.values():
        if not audience.knows(combatant):
            plain: dict[str, Any] = {"harmed_only_by": (), "immune": (), "half_damage": ()}
            plain |= {"saves": (), "saves_as": None, "person": None}
            combatant.stats = replace(
                combatant.stats, routines=(), harmless=False, undead=False, **plain
            )
            combatant.weapon, combatant.dealt = None, ()
            combatant.hp = min(
                combatant.hp, 1
            )  # A blade does a sleeper as much damage as it has left.
    fight.held = fight.held if audience.sees_all else ()
    return fight


def _guesses_stated(access: Access, fight: Fight, attack: commands.Attack) -> tuple[str, ...]:
    """Returns a remark for the attacker and for its target, if the odds guess at its numbers."""
    guessed, remarks = guesses(access), []
    attacker = fight.combatants[attack.who[0]]
    for combatant in (attacker, hostile(fight, attacker.side, attack.targets)[0]):
        if combatant.id not in guessed:
            continue
        if model := guessed[combatant.id]:
            remarks.append(
                f"{combatant.name} is taken to be like {model.name}, whom a roll has shown."
            )
        else:
            remarks.append(
                f"No roll has shown {combatant.name} yet, "
                f"so these odds use {stand_in(access.rules)}."
            )
    return tuple(remarks)


def supposed(access: Access, strike: Attack) -> commands.Attack:
    """Returns an attack that is only asked about, so anyone may name any attacker for it."""
    targets = access.find(strike.target or "")
    if strike.attacker:
        attacker = access.find(strike.attacker, lambda combatant: combatant.able)[0]
    else:
        attacker = access.actors(None, lambda combatant: combatant.side != targets[0].side)[0]
        if access.is_gm and attacker.side == targets[0].side:
            raise AgainstTheRules(f"Say who attacks {targets[0].name}, with attacker.")
    if not attacker.able:
        why = attacker.out or attacker.helpless
        raise AgainstTheRules(f"{attacker.name} can't attack ({why}), so there are no odds.")
    is_secret = attacker.player is None and access.rules.options.secrets == "hidden"
    if (strike.weapon or strike.situation.power) and is_secret and not access.is_gm:
        raise NotAllowed(f"The weapons of {attacker.name} are the GM's secret. Leave weapon out.")
    ids = tuple(each.id for each in targets)
    return commands.Attack(strike.kind, (attacker.id,), ids, strike.weapon or "", strike.situation)


class _Fighter(NamedTuple):
    name: str
    stats: Stats
    secret: bool
    remark: str = ""


def _group(
    text: str, characters: Sheets, bestiary: Sheets, rules: RuleSet, dice: Dice
) -> tuple[_Fighter, int]:
    """Reads a fighter and how many of it there are, as in `3 orcs` or `3 Assassins: HD 2`.

    The 4 of `4 HD` is no count.
    """
    name, count = counted(one_line(text[: limits.BLOCK.most + 1]))
    if (
        not count
        or named_sheet(characters | bestiary, text)
        or not (named_sheet(bestiary, name) or split_name(name)[0])
    ):
        return _fighter(text, characters, bestiary, rules), 1
    copies = max(roll_amount(count, dice).total, 1)
    limits.COMBATANTS.check(2 * copies, "Use fewer.")
    return _fighter(name, characters, bestiary, rules), copies


def _fighter(text: str, characters: Sheets, bestiary: Sheets, rules: RuleSet) -> _Fighter:
    limits.BLOCK.check(len(text), "Leave out the description.")
    sheet = named_sheet(characters, text) or named_sheet(bestiary, text)
    if sheet is None:
        try:
            reading = block(text, rules).reading()
        except Unreadable:
            if any(char.isdigit() for char in text):
                raise
            sheet = find_sheet(bestiary | characters, text, "monster")
        else:
            name = read_name(reading.name) if reading.name else ""
            return _Fighter(
                name, reading.stats, False, f"{reading.warning} {reading.remark}".strip()
            )
    return _Fighter(sheet.name, sheet.stats, sheet not in characters.values())


def _enter(
    fight: Fight, role: str, side: str, fighter: _Fighter, copies: int, rules: RuleSet
) -> list[str]:
    """Puts copies of a fighter into the fight, and returns the echo of their stat line."""
    kind, stats = fighter.name or role, fighter.stats
    taken = sum(each.kind == kind for each in fight.combatants.values())
    for number in range(taken + 1, taken + copies + 1):
        name = f"{kind} {number}" if taken or copies > 1 else kind
        combatant = Combatant(fight.new_id(), name, kind, side, stats, _UNCOUNTED, _UNCOUNTED)
        if stats.hp is not None and stats.max_hp and not fighter.secret:
            combatant.hp, combatant.max_hp, combatant.player = stats.hp, stats.max_hp, fight.gm
        fight.combatants[combatant.id] = combatant
    shown = kind if copies > 1 else name
    return [] if fighter.secret else [f"{shown}: {rules.line(stats)}", fighter.remark]
